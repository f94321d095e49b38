// tests/codegen/assembly/inline-assembly-ties.c: an input may be wider or narrower than the output whose register it
// shares.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

int main(void)
{
    struct { int low, guard; } pair = {0, 7};
    unsigned char byte;
    _Bool truth;
    __asm__("" : "=r"(byte), "=r"(truth) : "0"(0x1234), "1"(0x101));
    __asm__("" : "=r"(pair.low) : "0"(0x500000006LL));
    CHECK(byte == 0x34 && truth && pair.low == 6 && pair.guard == 7);
#ifdef __x86_64__
    int narrow;
    long wide;
    __asm__("shrq $32, %%rax" : "=a"(narrow) : "0"(1L << 40));
    CHECK(narrow == 256);
    __asm__("shrq $32, %1\n\tincl %0" : "=r"(narrow) : "0"(1L << 40));
    CHECK(narrow == 257);
    __asm__("negl %1\n\tshlq $32, %0" : "=r"(wide) : "0"(-3));
    CHECK(wide == 3L << 32);
    __asm__("movl (%1), %0" : "=r"(narrow) : "0"(&pair.guard));
    CHECK(narrow == 7);
#endif
}
