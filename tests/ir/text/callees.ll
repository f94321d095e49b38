; tests/ir/text/callees.ll: a callee is seen through casts and aliases, and other calls are marked.
; RUN: %clef calls %s | FileCheck %s --match-full-lines
; RUN: %clef calls --json %s | python3 -m json.tool --compact | FileCheck %s --check-prefix=JSON
; RUN: %clef calls --dot %s | FileCheck %s --check-prefix=DOT

; CHECK:      main -> target(i32 1)
; CHECK-NEXT: main -> target(i8 2)  [called as void (i8); declared as void (i32)]
; CHECK-NEXT: main -> target(i64 3)  [called as void (i64); declared as void (i32)]
; CHECK-NEXT: main -> [indirect] %pointer()
; CHECK-NEXT: main -> [assembly] asm "nop", ""()
; CHECK-NEXT: main -> "a\22b"()

; JSON: {"caller":"main","callee":"target","kind":"direct","arguments":["i8 2"],"called_as":"void (i8)","declared_as":"void (i32)"
; JSON: "callee":null,"kind":"indirect"
; JSON: "callee":"a\"b"

; DOT:      digraph calls {
; DOT-NEXT: "main" -> "target";
; DOT-NEXT: "main" -> "[indirect]" [style=dashed];
; DOT:      "main" -> "\"a\\22b\"";

@other_name = alias void (i8), bitcast (void (i32)* @target to void (i8)*)
declare void @"a\22b"()

define void @target(i32 %n) {
  ret void
}

define void @main(void ()* %pointer) {
  call void @target(i32 1)
  call void @other_name(i8 2)
  %cast = bitcast void (i32)* @target to void (i64)*
  call void %cast(i64 3)
  call void %pointer()
  call void asm "nop", ""()
  call void @"a\22b"()
  ret void
}
