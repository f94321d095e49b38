; tests/ir/link/mixed-pointers.ll: typed pointers become opaque when they are linked with opaque ones.
; RUN: split-file-14 %s %t && %clef link %t/typed.ll %t/opaque.ll | FileCheck %s
; CHECK: @p = global ptr @g
; CHECK: @g = global { ptr } { ptr @p }

;--- typed.ll
@p = global i8* bitcast (i32* @g to i8*)
@g = external global i32
;--- opaque.ll
@g = global { ptr } { ptr @p }
@p = external global ptr
