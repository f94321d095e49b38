; tests/ir/verify/types.ll: each instruction whose types do not fit is reported, with its function and its text.
; RUN: %clef verify -verify %s

define i32 @operations(i32 %n, float %x, i32* %p, i32 addrspace(1)* %far, <2 x i32> %v) {
  %a = add float %x, %x                       ; expected-error {{function 'operations': the operation does not take this type: %a = add float %x, %x}}
  %b = load float, i32* %p                    ; expected-error {{does not point to the type that is accessed}}
  store float %x, i32* %p                     ; expected-error {{does not point to the type that is accessed}}
  %c = getelementptr i8, i32* %p, i32 1       ; expected-error {{does not point to the type that is indexed}}
  %d = zext i32 %n to i8                      ; expected-error {{cannot go between these types}}
  %e = bitcast i32 %n to i64                  ; expected-error {{of the same size}}
  %f = bitcast i32 addrspace(1)* %far to i32* ; expected-error {{that needs addrspacecast}}
  %g = addrspacecast i32* %p to i8*           ; expected-error {{must change the address space}}
  %h = select i32 %n, i32 1, i32 2            ; expected-error {{the condition is not an i1}}
  %i = insertelement <2 x i32> %v, i8 0, i8 0 ; expected-error {{a vector, its element and an integer index}}
  %j = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> ; expected-error {{a lane that does not exist}}
  %k = load atomic i32, i32* %p release, align 4 ; expected-error {{cannot have this ordering}}
  %l = atomicrmw fadd i32* %p, i32 1 seq_cst  ; expected-error {{cannot be atomic on this type}}
  %m = load i32, i32* %p, !range !{i8 0, i8 2} ; expected-error {{!range needs pairs}}
  %o = alloca %unknown                        ; expected-error {{the type has no size}}
  br i32 %n, label %cases, label %cases       ; expected-error {{a branch needs an i1}}
cases:
  switch i32 %n, label %end [ i32 1, label %end i32 1, label %end ] ; expected-error {{two cases have the same value}}
end:
  ret float %x                                ; expected-error {{does not have the function's return type}}
}

%unknown = type opaque

define void @calls(i8* %p, i1 %flag) {
  call void (i8*, i1) @calls(i8* %p)          ; expected-error {{wrong number of arguments}}
  call void (i8*, i1) @calls(i8* %p, i8 0)    ; expected-error {{does not have its parameter's type}}
  call void @calls(i8* signext %p, i1 true)   ; expected-error {{an attribute does not fit}}
  %r = call i32 @llvm.sqrt.i32(i32 4)         ; expected-error {{the intrinsic does not have this signature}}
  %z = call i8 @llvm.ctlz.i8(i8 1, i1 %flag)  ; expected-error {{must be a literal}}
  %t = ptrtoint i8 (i8, i1)* @llvm.ctlz.i8 to i64 ; expected-error {{an intrinsic can only be called}}
  ret void
}

declare i32 @llvm.sqrt.i32(i32)
declare i8 @llvm.ctlz.i8(i8, i1)
