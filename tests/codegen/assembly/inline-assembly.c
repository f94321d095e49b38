// tests/codegen/assembly/inline-assembly.c: operands of extended asm: outputs, ties, memory, names and fixed registers.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

int main(void)
{
    int sum = 1, copy, cell = 10;
#ifdef __x86_64__
    __asm__("addl %[more], %0" : "+r"(sum) : [more] "ri"(2) : "cc");
    __asm__("incl %0\n\tmovl %0, %k1" : "+m"(cell), "=&a"(copy));
    __asm__ volatile("jmp .Lover%=\n\tmovl $0, %0\n.Lover%=:" : "=c"(sum) : "0"(sum));
    register long fixed __asm__("r10") = 5;
    __asm__("leaq 1(%%r10), %0" : "=r"(fixed) : "r"(fixed));
    _Bool is_equal;
    __asm__("cmpl %1, %2" : "=@ccz"(is_equal) : "r"(cell), "r"(copy));
    CHECK(is_equal);
#else
    __asm__("add %0, %0, %[more]" : "+r"(sum) : [more] "I"(2) : "cc");
    __asm__("ldr %1, %0\n\tadd %1, %1, #1\n\tstr %1, %0" : "+m"(cell), "=&r"(copy));
    register long fixed __asm__("r2") = 5;
    __asm__("add %0, r2, #1" : "=r"(fixed) : "r"(fixed));
#endif
    __asm__ volatile("" ::: "memory");
    __asm__("nop");
    CHECK(sum == 3 && cell == 11 && copy == 11 && fixed == 6);
}
