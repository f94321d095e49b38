; tests/ir/passes/constructors/calls-through-casts.ll: a call through a cast converts its arguments and its result, also for pure
; maths; the constructor and the list are then gone.
; RUN: %clef opt --passes=evaluate-ctors %s | FileCheck %s --implicit-check-not=setup --implicit-check-not=global_ctors
; RUN: not %clef opt --passes=evaluate-ctor %s 2>&1 | grep "there is no pass 'evaluate-ctor'; did you mean 'evaluate-ctors'"
target datalayout = "e-i64:64"

%point = type { i64, i64 }
%pair = type { i64, i64 }

; CHECK: @after = global %point* inttoptr (i64 24 to %point*)
; CHECK: @bits = global i32 1069547520
; CHECK: @real = global float 2.000000e+00
@after = global %point* null
@bits = global i32 0
@real = global float 0.0
@origin = available_externally global { i64, %pair }* null
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @setup, i8* null }]

define available_externally %pair* @find() {
  %base = load { i64, %pair }*, { i64, %pair }** @origin
  %field = getelementptr { i64, %pair }, { i64, %pair }* %base, i64 0, i32 1
  ret %pair* %field
}

define void @keep(float %x) {
  store float %x, float* @real
  ret void
}

declare float @fmodf(float, float)

define internal void @setup() {
  %found = call %point* bitcast (%pair* ()* @find to %point* ()*)()
  %next = getelementptr %point, %point* %found, i64 1
  store %point* %next, %point** @after
  %rest = call i32 bitcast (float (float, float)* @fmodf to i32 (float, float)*)(float 5.5, float 2.0)
  store i32 %rest, i32* @bits
  call void bitcast (void (float)* @keep to void (i32)*)(i32 1073741824)
  ret void
}
