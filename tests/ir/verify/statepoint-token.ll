; tests/ir/verify/statepoint-token.ll: gc.result and gc.relocate take a statepoint's token, or what an optimiser leaves
; in its place in dead code.
; RUN: %clef verify -verify %s

define void @collected(ptr addrspace(1) %object) gc "statepoint-example" personality ptr @work {
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32 ()) @work, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object) ]
          to label %returned unwind label %unwound
returned:
  %result = call i32 @llvm.experimental.gc.result.i32(token %token)
  ret void
unwound:
  %pad = landingpad token cleanup
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 0, i32 0)
  ret void
dead:
  %a = call i32 @llvm.experimental.gc.result.i32(token poison)
  %b = call i32 @llvm.experimental.gc.result.i32(token undef)
  %c = call i32 @llvm.experimental.gc.result.i32(token none) ; expected-error {{must come from a statepoint}}
  %d = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token poison, i32 0, i32 0)
  %e = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token none, i32 0, i32 0) ; expected-error {{statepoint}}
  unreachable
}

define i32 @uncollected() {
  %a = call i32 @llvm.experimental.gc.result.i32(token poison) ; expected-error {{has no 'gc'}}
  ret i32 %a
}

declare i32 @work()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare i32 @llvm.experimental.gc.result.i32(token)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
