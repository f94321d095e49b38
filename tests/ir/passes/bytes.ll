; tests/ir/passes/bytes.ll: on a big-endian machine the first byte of a number is not its lowest.
; RUN: %S/run.sh %clef split-aggregates,ssa,gvn %s
target datalayout = "E-p:32:32"
@text = constant [4 x i8] c"abcd"

; CHECK-LABEL: @first_byte(
; CHECK: load i8
define i8 @first_byte(i32 %x) {
  %word = alloca i32
  store i32 %x, i32* %word
  %bytes = bitcast i32* %word to i8*
  %first = load i8, i8* %bytes
  ret i8 %first
}

; CHECK-LABEL: @word_of_text(
; CHECK: load i32
define i32 @word_of_text() {
  %word = load i32, i32* bitcast ([4 x i8]* @text to i32*), align 1
  ret i32 %word
}
