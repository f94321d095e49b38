; tests/ir/link/struct-types.ll: equal structs are merged, and an opaque one takes the other's definition, so a call
; needs a cast only where the types really differ.
; RUN: split-file-14 %s %t && %clef link %t/user.ll %t/library.ll -o %t.ll && llvm-as-14 --disable-output %t.ll
; RUN: FileCheck %s --implicit-check-not=' = type ' --implicit-check-not=bitcast < %t.ll
; RUN: %clef link %t/library.ll %t/user.ll | grep -c bitcast | grep -qx 1
; RUN: %clef calls %t.ll | FileCheck %s --check-prefix=CALLS

; CHECK-DAG: %struct.handle = type { i32, %struct.node* }
; CHECK-DAG: %struct.node = type { %struct.node*, i8 }
; CHECK-DAG: %struct.s = type { i32 }
; CHECK-DAG: %struct.s.0 = type { double }
; CHECK: call void @open(%struct.handle* %h, %struct.node* %n)
; CHECK: call void bitcast (void (%struct.s.0*)* @differs to void (%struct.s*)*)(%struct.s* %s)
; CALLS: user -> differs(%struct.s* %s)  [called as void (%struct.s*); declared as void (%struct.s.0*)]

;--- user.ll
%struct.handle = type opaque
%struct.node = type { %struct.node*, i8 }
%struct.s = type { i32 }
declare void @open(%struct.handle*, %struct.node*)
declare void @differs(%struct.s*)
define void @user(%struct.handle* %h, %struct.node* %n, %struct.s* %s) {
  call void @open(%struct.handle* %h, %struct.node* %n)
  call void @differs(%struct.s* %s)
  ret void
}

;--- library.ll
%struct.handle = type { i32, %struct.node.68* }
%struct.node.68 = type { %struct.node.68*, i8 }
%struct.s = type { double }
define void @open(%struct.handle* %h, %struct.node.68* %n) {
  ret void
}
define void @differs(%struct.s* %s) {
  ret void
}
