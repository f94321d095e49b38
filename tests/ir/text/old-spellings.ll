; tests/ir/text/old-spellings.ll: unnamed parameters, a byval with no type, and a group that is never defined.
; RUN: %clef opt %s | FileCheck %s

; A ptr in a comment, a string or a name does not make pointers opaque.
@ptr = constant [5 x i8] c" ptr "

; CHECK: define i32 @f(i32 %0, i64* byval(i64) %1) {
; CHECK-NEXT: %3 = add i32 %0, 1
define i32 @f(i32, i64* byval) #7 {
  %3 = add i32 %0, 1
  ret i32 %3
}
