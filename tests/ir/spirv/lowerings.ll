; tests/ir/spirv/lowerings.ll: a declaration's attribute says what it becomes. One without is looked for among the builtins.
; RUN: %S/validate.sh %clef %s 2> warning | FileCheck %s
; RUN: grep -q "lowerings.ll:21:.*warning: '_Z3maxiii' is no overload of the builtin 'max'" warning
; RUN: %clef opt %s -o own.bc; opt-14 -passes=verify own.bc -o other.bc
; RUN: llvm-dis-14 other.bc -o - | grep -q '"spirv-lowering"="std s_clamp"'
; RUN: %clef link %s -o linked.spvasm 2> warning && grep -q s_clamp linked.spvasm
; RUN: for lowering in "rule conversion" "rule image_width" "rule ndrange_2D" "rule negated_AtomicIAdd" "op ImageRead" \
; RUN:     "op EnqueueKernel" "op AtomicIAdd" "op IAdd" "op Label" "variable WorkDim" "std sin" "std vstore_half_r"; do \
; RUN:   sed "s/std s_clamp/$lowering/" %s > bad.ll; not %clef bad.ll -o bad.spv 2> error; \
; RUN:   grep -q "bad.ll:27:.*error: 'limit' cannot be lowered to SPIR-V as" error; done
; RUN: for lowering in "" "std" "std nothing" "std s_clamp quickly" "rule ndrange_9D"; do \
; RUN:   sed "s/std s_clamp/$lowering/" %s > bad.ll; not %clef bad.ll -o bad.spv 2> error; \
; RUN:   grep -q "bad.ll:27:.*error: SPIR-V has no instruction for" error; done
target triple = "spir64-unknown-unknown"

; CHECK-NOT: "_Z3maxii" Import
; CHECK-DAG: "_Z3maxiii" Import
; CHECK-DAG: "_Z3minii" Import
declare spir_func i32 @limit(i32, i32, i32) "spirv-lowering"="std s_clamp"
declare spir_func i32 @_Z3maxii(i32, i32)
declare spir_func i32 @_Z3maxiii(i32, i32, i32)
declare spir_func i32 @_Z3minii(i32, i32) "spirv-lowering"="import min"

; CHECK: OpExtInst {{.*}} s_clamp
; CHECK: OpExtInst {{.*}} s_max
define spir_func i32 @use(i32 %n) {
  %a = call spir_func i32 @limit(i32 %n, i32 1, i32 9)
  %b = call spir_func i32 @_Z3maxii(i32 %a, i32 2)
  %c = call spir_func i32 @_Z3maxiii(i32 %b, i32 3, i32 4)
  %d = call spir_func i32 @_Z3minii(i32 %c, i32 5)
  ret i32 %d
}
