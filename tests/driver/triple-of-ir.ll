; tests/driver/triple-of-ir.ll: IR is compiled for the triple that it names, however that is spaced, and not for one in
; a comment.
; RUN: %clef %s -o triple.spv
; target triple = "x86_64-pc-linux-gnu"
target  triple="spir64-unknown-unknown"

define spir_func void @f() {
  ret void
}
