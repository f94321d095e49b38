; tests/ir/spirv/bools-as-integers.ll: an i1 is a bool in SPIR-V, so it is refused where only an integer will do.
; RUN: not %clef %s -o bools.spv 2> error
; RUN: grep -q 'a lane whose index is a bool' error
; RUN: grep -q 'an intrinsic that computes with bools' error
target triple = "spir64"

define spir_func i32 @lane(<4 x i32> %vector, i1 %index) {
  %lane = extractelement <4 x i32> %vector, i1 %index
  ret i32 %lane
}

define spir_func i1 @larger(i1 %a, i1 %b) {
  %larger = call i1 @llvm.smax.i1(i1 %a, i1 %b)
  ret i1 %larger
}

declare i1 @llvm.smax.i1(i1, i1)
