; tests/ir/text/typed-round-trip.ll: every kind of symbol, constant and instruction comes back as LLVM 14 reads it,
; writing is the identity on what was written, and --opaque-pointers leaves no typed pointer.
; RUN: %clef opt %s -o %t.ll
; RUN: llvm-as-14 < %s | llvm-dis-14 | sed 's/ *; preds.*//' > %t.expected
; RUN: llvm-as-14 < %t.ll | llvm-dis-14 | sed 's/ *; preds.*//' | diff %t.expected -
; RUN: %clef opt %t.ll | diff - %t.ll
; RUN: %clef opt --opaque-pointers %s -o %t.opaque.ll && ! grep '\*' %t.opaque.ll && %clef verify %t.opaque.ll
; RUN: %clef link %s | diff %t.ll -
source_filename = "caf\C3\A9 \22quoted\22.c"
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
module asm "\09.text"

%list = type { %list*, <{ i8, i32 }>, [0 x %"odd name"*] }
%"odd name" = type opaque
%0 = type {}

$shared = comdat any
$big = comdat largest

@0 = private unnamed_addr constant [5 x i8] c"a\5C\0A\22\00", section ".str", align 1
@head = dso_local global %list { %list* @head, <{ i8, i32 }> <{ i8 -1, i32 7 }>, [0 x %"odd name"*] zeroinitializer }
@empty = external global %0
@shared = linkonce_odr global i32 0, comdat, !note !0
@other = weak hidden global i64 add (i64 ptrtoint (i32* @shared to i64), i64 4), comdat($big)
@local = thread_local(initialexec) addrspace(3) externally_initialized global i1 true
@wide = global { i128, i200 } { i128 -170141183460469231731687303715884105728, i200 -803469022129495137770981046170581301261101496891396417650687 }
@reals = global { half, bfloat, float, float, double, x86_fp80, fp128 } { half 1.5, bfloat 0xR3F80, float 0x7FF4000000000000, float 1.0e+10, double 4.9e-324, x86_fp80 0xK4000C000000000000000, fp128 0xL00000000000000014000000000000000 }
@tail = global i8* getelementptr inbounds ([5 x i8], [5 x i8]* @0, i64 0, i64 2)
@targets = global [2 x i8*] [i8* blockaddress(@jumps, %first), i8* blockaddress(@jumps, %3)]
@choice = global i32 select (i1 icmp eq (i32* @maybe, i32* null), i32 1, i32 2)
@maybe = extern_weak global i32
@zeros = common global [4 x <2 x float>] zeroinitializer

@second = alias i32, i32* @shared
@bytes = weak alias i8, bitcast (i32* @shared to i8*)
@chosen = ifunc void (), void ()* ()* @resolver

define internal fastcc void ()* @resolver() {
  ret void ()* null
}

define i32 @jumps(i8* %0, i32 %n) {
  indirectbr i8* %0, [label %first, label %3]
first:
  switch i32 %n, label %3 [
    i32 -1, label %2
    i32 1, label %3
  ]
2:
  callbr void asm sideeffect "jmp ${0:l}", "i"(i8* blockaddress(@jumps, %3)) to label %dead [label %3]
dead:
  unreachable
3:
  %4 = phi i32 [ 0, %1 ], [ %n, %first ], [ %n, %first ], [ %5, %3 ], [ 2, %2 ]
  %5 = add nuw nsw i32 %4, 1
  %6 = icmp slt i32 %5, 9
  br i1 %6, label %3, label %"the end", !llvm.loop !1
"the end":
  ret i32 %5
}

define cc 99 signext i8 @memory(i32* noalias align 4 dereferenceable(8) %p, { i32, [2 x float] }* byval({ i32, [2 x float] }) %s, ...) unnamed_addr #0 section "hot" align 16 !note !0 {
  %slot = alloca i8*, i32 2, align 8
  %old = load atomic volatile i32, i32* %p syncscope("singlethread") acquire, align 4
  store atomic i32 %old, i32* %p release, align 4
  %pair = cmpxchg weak volatile i32* %p, i32 %old, i32 1 acq_rel monotonic, align 4
  %most = atomicrmw umax i32* %p, i32 3 seq_cst, align 4
  fence seq_cst
  %next = va_arg i8** %slot, i8
  %whole = load { i32, [2 x float] }, { i32, [2 x float] }* %s, align 4
  %part = extractvalue { i32, [2 x float] } %whole, 1, 0
  %new = insertvalue { i32, [2 x float] } %whole, float %part, 1, 1
  %far = addrspacecast i32* %p to i32 addrspace(4)*
  %out = call i32 asm alignstack inteldialect "nop", "=r"() #1
  ret i8 %next
}

define <2 x float> @lanes(<4 x float> %v, <2 x i32*> %p) {
  %a = fneg fast <4 x float> %v
  %b = fmul nnan contract <4 x float> %a, <float 1.0, float undef, float poison, float -0.0>
  %c = fcmp une <4 x float> %a, %b
  %d = select <4 x i1> %c, <4 x float> %a, <4 x float> %b
  %e = extractelement <4 x float> %d, i64 3
  %f = insertelement <4 x float> %d, float %e, i32 0
  %g = getelementptr i32, <2 x i32*> %p, <2 x i64> <i64 1, i64 2>
  %h = freeze <4 x float> %f
  %i = shufflevector <4 x float> %h, <4 x float> undef, <2 x i32> <i32 undef, i32 7>
  ret <2 x float> %i
}

define void @unwinds(i8* %type) gc "shadow-stack" personality i32 (...)* @personality {
  %r = invoke i32 (...) @personality(i8 zeroext 1) [ "deopt"(i32 1, i8* %type), "empty"() ] to label %fine unwind label %pad
fine:
  %s = tail call i32 @jumps(i8* null, i32 %r)
  ret void
pad:
  %e = landingpad { i8*, i32 } cleanup catch i8* null filter [0 x i8*] zeroinitializer
  resume { i8*, i32 } %e
}

declare i32 @personality(...)

attributes #0 = { noinline alignstack=16 "key" "quote\22"="back\5Cslash" }
attributes #1 = { nounwind }

!names\20with\20spaces = !{!0, !2}
!0 = !{!"text\00", null, i32* @shared, !{}}
!1 = distinct !{!1, !0}
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed, flags: DIFlagPublic | DIFlagArtificial)
