; tests/ir/link/conflicts.ll: what cannot be linked gets an error that names both files, and no output.
; RUN: split-file-14 %s src && mv src/* . && not %clef link a.ll b.ll -o out.ll 2>&1 | FileCheck %s && test ! -e out.ll
; RUN: not %clef link a.ll c.ll 2>&1 | FileCheck %s --check-prefix=FLAG

; CHECK: error: cannot link for two targets: 'a.ll' is for spir64, and 'b.ll' is for armv7-none-eabi
; CHECK: error: 'g' is defined in both 'a.ll' and 'b.ll'
; CHECK: error: the elements of 'list' have different types in 'a.ll' and 'b.ll'
; FLAG: error: the module flag 'wchar_size' has different values in 'a.ll' and 'c.ll'

;--- a.ll
target triple = "spir64"
@g = global i32 1
@list = appending global [1 x i32] [i32 1]
!llvm.module.flags = !{!{i32 1, !"wchar_size", i32 4}}
;--- b.ll
target triple = "armv7-none-eabi"
@g = global i32 1
@list = appending global [1 x i64] [i64 1]
;--- c.ll
!llvm.module.flags = !{!{i32 1, !"wchar_size", i32 2}}
