; tests/ir/passes/edit.ll: opaque pointers and unreachable cycles are optimised; labels that are values are left alone.
; RUN: %clef opt -O2 --verify-each %s -o after.ll; FileCheck %s < after.ll; lli-14 -opaque-pointers after.ll
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
@pair = global { i32, i32 } { i32 3, i32 4 }

; CHECK-LABEL: @second(
; CHECK-NOT: {{alloca|phi}}
; CHECK: ret
define i32 @second(ptr %from) {
entry:
  %copy = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %from, i64 8, i1 false)
  br label %join
nowhere:
  %itself = getelementptr i8, ptr %itself, i64 1
  br i1 undef, label %nowhere, label %join
join:
  %base = phi ptr [%copy, %entry], [%itself, %nowhere]
  %member = getelementptr i8, ptr %base, i64 4
  %value = load i32, ptr %member
  ret i32 %value
}

; CHECK-LABEL: @jumps(
; CHECK: indirectbr
; CHECK: there:
define i32 @jumps() {
  indirectbr ptr blockaddress(@jumps, %there), [label %there]
there:
  ret i32 4
}

; CHECK-LABEL: @untouched(
; CHECK: add i32 1, 1
define i32 @untouched() noinline optnone {
  %two = add i32 1, 1
  ret i32 %two
}

define i32 @main() {
  %a = call i32 @second(ptr @pair)
  %b = call i32 @jumps()
  %difference = sub i32 %a, %b
  ret i32 %difference
}
