; tests/ir/passes/constructors/order.ll: constructors run by priority, and none overtakes one that was left.
; RUN: %clef opt --passes=evaluate-ctors -v %s 2> %t.log | FileCheck %s && FileCheck %s --check-prefix=LOG < %t.log

; CHECK: @trace = global i32 12
; CHECK: @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] {{.*}} @fourth, {{.*}} @third,
; LOG:      evaluated 'first'
; LOG-NEXT: evaluated 'second'
; LOG-NEXT: left 'third': it calls 'outside', which is outside the module
; LOG-NEXT: left 'fourth': it must run after one that was left
@trace = global i32 0
@llvm.global_ctors = appending global [4 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 900, ptr @fourth, ptr null }, { i32, ptr, ptr } { i32 200, ptr @second, ptr null },
  { i32, ptr, ptr } { i32 200, ptr @third, ptr null }, { i32, ptr, ptr } { i32 101, ptr @first, ptr null }]

declare void @outside()
define internal void @note(i32 %digit) {
  %old = load i32, ptr @trace
  %shifted = mul i32 %old, 10
  %new = add i32 %shifted, %digit
  store i32 %new, ptr @trace
  ret void
}
define internal void @first() { call void @note(i32 1) ret void }
define internal void @second() { call void @note(i32 2) ret void }
define internal void @third() { call void @note(i32 3) call void @outside() ret void }
define internal void @fourth() { call void @note(i32 4) ret void }
