; tests/ir/passes/loops/invoke.ll: a loop that ends in its first turn keeps the result of its invoke.
; RUN: %S/../run.sh %clef unroll,ssa %s
declare i32 @may_throw()
declare i32 @personality(...)

; CHECK: ret i32 %result
define i32 @f() personality i32 (...)* @personality {
entry:
  br label %header
header:
  %i = phi i32 [0, %entry], [%next, %latch]
  %result = invoke i32 @may_throw() to label %latch unwind label %thrown
latch:
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, 1
  br i1 %again, label %header, label %done
done:
  ret i32 %result
thrown:
  %exception = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %exception
}
