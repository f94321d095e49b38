// Variables can read sp and lr, and assembly can name registers as it does with GCC.
// RUN: . %S/inputs/run.sh %clef %root; \
// RUN: for way in 'm0 -Os' 'm3 -O0 llc-14' 'm3 -O2'; do set -- $way; use_core $1; \
// RUN:     CLEF_LLC=$3 build $2 -g %s; run | grep -x passed; done
#include <stdint.h>

#include "inputs/check.h"

register char *stack_ptr __asm__("sp");
register char *stack_ptr __asm__("sp");

__attribute__((noinline)) static uintptr_t link_register(void)
{
    register uintptr_t lr __asm__("r14");
    return lr;
}

__attribute__((noinline)) static uintptr_t depth_with_array(unsigned size)
{
    char *before = stack_ptr;
    volatile char array[size];
    array[0] = 0;
    return (uintptr_t)(before - stack_ptr) + array[0];
}

static volatile uint32_t numbers[] = {1, 2, 4, 8};

__attribute__((noinline)) static uint32_t sum_across_clobbers(void)
{
    uint32_t a = numbers[0], b = numbers[1], c = numbers[2], d = numbers[3];
    __asm__ volatile("movs r0, #0\n mov r1, r0\n mov r2, r0\n mov r3, r0\n mov ip, r0\n mov lr, r0\n mov r4, r0"
                     :
                     :
                     : "a1", "a2", "a3", "a4", "ip", "r14", "v1", "cc", "memory");
    return a + b + c + d;
}

int main(void)
{
    register char *own __asm__("sp");
    char *truth;
    __asm__ volatile("mov %0, sp" : "=r"(truth));
    CHECK(stack_ptr == truth && own == truth);
    CHECK(depth_with_array(numbers[3] * 10) >= 80);
    CHECK(link_register() - (uintptr_t)main < 1000);
    CHECK(sum_across_clobbers() == 15);

    register uint32_t in_ip __asm__("ip") = 42;
    uint32_t copy;
    __asm__("mov %0, r12" : "=l"(copy) : "r"(in_ip));
    CHECK(copy == 42);
    print("passed\n");
    return 0;
}
