// On a core without Thumb-2, inline assembly is in the divided syntax unless a flag or a directive says otherwise.
// RUN: . %S/inputs/run.sh %clef %root; use_core m0; \
// RUN: for way in '-O0 llc-14' '-Os'; do set -- $way; CLEF_LLC=$2 build $1 -g3 %s; run | grep -x passed; done; \
// RUN: build -O2 -Wa,-a=t.lst -fstack-usage -save-temps %s; run | grep -x passed
// RUN: echo 'void f(void) { __asm__("subs r0, #1"); }' > u.c; cc="%clef --target=thumbv6m-none-eabi -c u.c"; \
// RUN: not $cc 2>&1 | grep subs; test ! -e u.o; $cc -masm-syntax-unified
#include <stdint.h>

#include "inputs/check.h"

__asm__(".text\n .thumb_func\n four: mov r0, #1\n lsl r0, r0, #2\n bx lr");
uint32_t four(void);

/* Both syntaxes have this `add`, but only in the divided one does it set the carry. */
static uint32_t carry_of(uint32_t a, uint32_t b)
{
    uint32_t carry = 0;
    __asm__("cmn %0, %0\n add %1, %2\n adc %0, %0" : "+&l"(carry), "+&l"(a) : "l"(b));
    return carry;
}

int main(void)
{
    uint32_t turns = 5;
    __asm__ volatile("1: sub %0, #1\n bne 1b" : "+l"(turns));
    __asm__ volatile(".syntax unified\n adds %0, #7" : "+l"(turns));
    CHECK(turns == 7 && four() == 4);
    CHECK(carry_of(0xFFFFFFFF, 1) == 1 && carry_of(1, 1) == 0);
    print("passed\n");
    return 0;
}
