; tests/ir/spirv/from-ir.ll: optimised IR has phis, selects and operations on bools that codegen does not make.
; RUN: %S/validate.sh %clef %s | FileCheck %s
; RUN: sed 's/i16/i24/' %s > odd.ll && not %clef odd.ll -o odd.spv 2> error
; RUN: grep -q "odd.ll:[0-9]*:.*SPIR-V has no type like 'i24'" error
; RUN: %clef --opaque-pointers %s -o opaque.ll && not %clef opaque.ll -o opaque.spv 2> error
; RUN: grep -q 'SPIR-V cannot express IR with opaque pointers' error
target triple = "spir64-unknown-unknown"

%A = type { %B addrspace(1)*, [2 x %A addrspace(1)*] addrspace(1)* }
%B = type { %A, i16 }

; CHECK: OpTypeForwardPointer
define spir_func { i32, i1 } @choose(%B addrspace(1)* %unused, i1 %flag, i32 %n, <2 x i32> %pair) {
entry:
  switch i32 %n, label %loop [ i32 1, label %done
                               i32 2, label %done ]
never:
  br label %done
; CHECK: %result = OpPhi %uint %uint_7 {{%[a-z0-9]+}} %next %loop{{$}}
done:
  %result = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %never ], [ %next, %loop ]
; CHECK: OpLogicalNotEqual
  %other = xor i1 %flag, true
  %less = icmp slt i1 %other, %flag
  %lanes = select i1 %less, <2 x i32> %pair, <2 x i32> zeroinitializer
  %whole = insertvalue { i32, i1 } zeroinitializer, i32 %result, 0
  %chosen = select i1 %flag, { i32, i1 } %whole, { i32, i1 } undef
  ret { i32, i1 } %chosen
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %count, 1
  %odd = trunc i32 %next to i1
  br i1 %odd, label %loop, label %done
}
