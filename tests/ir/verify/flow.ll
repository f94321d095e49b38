; tests/ir/verify/flow.ll: terminators, phis and dominance; in unreachable code any definition dominates.
; RUN: %clef verify -verify %s

define void @ends() {
entry:
  %a = add i32 1, 2      ; expected-error {{does not end with a terminator}}
next:
  br label %entry        ; expected-error {{nothing may jump to the entry block}}
}

define i32 @dominance(i1 %c) {
entry:
  %early = add i32 %late, 1 ; expected-error {{does not dominate}}
  %late = add i32 %late, 1  ; expected-error {{does not dominate}}
  br i1 %c, label %left, label %join
left:
  %one = add i32 0, 1
  br label %join
join:
  %good = phi i32 [ %one, %left ], [ 0, %entry ], [ %ghost, %dead ]
  %swapped = phi i32 [ 0, %left ], [ %one, %entry ], [ 0, %dead ] ; expected-error {{does not dominate}}
  %short = phi i32 [ 0, %left ]                                   ; expected-error {{one entry for each edge}}
  %wrong = phi i32 [ 0, %left ], [ 0, %left ], [ 0, %dead ]       ; expected-error {{do not match the block's predecessors}}
  %sum = add i32 %one, 1                                          ; expected-error {{does not dominate}}
  %last = phi i32 [ 0, %left ], [ 0, %entry ], [ 0, %dead ]       ; expected-error {{phis must come first}}
  ret i32 %ghost                                                  ; expected-error {{does not dominate}}
dead:
  %ghost = add i32 %ghost, %sum
  br label %join
}

define i32 @unwinding() personality i32 ()* @unwinding {
  %r = invoke i32 @unwinding() to label %fine unwind label %pad
fine:
  ret i32 %r
pad:
  %e = landingpad i8 cleanup
  ret i32 %r             ; expected-error {{does not dominate}}
}
