/* Assembly with macros, though its name ends in a small s. */
    .syntax unified
    .section .text.answer, "ax"
    .global answer
    .thumb_func
answer:
    movs r0, #ANSWER
    bx lr
