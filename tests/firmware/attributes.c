// interrupt, naked, noinit, section, used and always_inline do their work on a running core, and address 0 can be read.
// RUN: . %S/inputs/run.sh %clef %root; \
// RUN: for way in 'm0 -O0 llc-14' 'm0 -Os' 'm3 -Og' 'm3 -O2 llc-14' 'm4f -O2'; do set -- $way; use_core $1; \
// RUN:     CLEF_LLC=$3 build $2 -masm-syntax-unified -fno-delete-null-pointer-checks -fdata-sections -Wl,--gc-sections %s; run | grep -x passed; done
// RUN: %clef --target=arm-none-eabi -I %root/examples/firmware -fno-zero-initialized-in-bss -c %s
// RUN: arm-none-eabi-objdump -t attributes.o | grep '\.noinit.* has_started'
// RUN: %clef --target=arm-none-eabi -I %root/examples/firmware -c %s; arm-none-eabi-readelf -SW attributes.o | grep '\.noinit\.log  *NOBITS'
// RUN: arm-none-eabi-readelf -S t.elf | grep '\.noinit  *NOBITS'
#include <arm_acle.h>

#include "inputs/check.h"

enum { MARK = 0x5EED };
static uint32_t has_started __attribute__((noinit));
static uint32_t resets __attribute__((section(".noinit")));
static uint32_t log_size __attribute__((section(".noinit.log"), used));
static volatile uint32_t cleared;

__attribute__((naked)) static uint32_t stack_pointer(void)
{
    __asm__("mov r0, sp\n bx lr");
}

__attribute__((used)) static uint32_t twice(uint32_t x)
{
    return 2 * x;
}

__attribute__((naked)) static uint32_t by_assembly(uint32_t x)
{
    __asm__("push {r4, lr}\n bl twice\n pop {r4, pc}");
}

__attribute__((section(".data.code"), noinline, long_call)) uint32_t from_ram(uint32_t x)
{
    return x + 1;
}

static volatile uint32_t handler_stack = 1;

__attribute__((interrupt("IRQ"))) void supervisor_call_handler(void)
{
    handler_stack = stack_pointer();
}

static inline __attribute__((always_inline)) uint32_t own_stack_pointer(void)
{
    uint32_t value;
    __asm__ volatile("mov %0, sp" : "=r"(value));
    return value;
}

/* The linker puts this at address 0. */
extern const uint32_t stack_top[], first_word[];
__asm__(".global first_word\n .set first_word, 0");

static int is_null(const uint32_t *pointer)
{
    return *pointer && !pointer;
}

int main(void)
{
    if (has_started != MARK) {
        has_started = MARK;
        resets = 41;
        cleared = 1;
        __dsb(0xF);
        *(volatile uint32_t *)0xE000ED0C = 0x05FA0004; /* asks for a reset */
        for (;;)
            __wfi();
    }
    CHECK(resets == 41 && cleared == 0);
    CHECK(by_assembly(21) == 42);
    CHECK(from_ram(1) == 2 && (uintptr_t)from_ram >= 0x20000000);
    CHECK(own_stack_pointer() == stack_pointer());

    __asm__ volatile("svc 0" : : : "memory");
    CHECK(handler_stack % 8 == 0);
    /* A caller whose stack is aligned to only 4 bytes. */
    handler_stack = 1;
    __asm__ volatile("push {r0}\n bl supervisor_call_handler\n pop {r0}" : : : "r0", "r1", "r2", "r3", "r12", "lr", "cc", "memory");
    CHECK(handler_stack % 8 == 0);

    CHECK(*(const uint32_t *)0 == (uintptr_t)stack_top);
    CHECK(is_null(0) && is_null(first_word) && first_word == 0);
    print("passed\n");
    return 0;
}
