/* board.c: the vector table, the code that runs before main(), and output by semihosting. It fits any Cortex-M. */
#include "board.h"

#include <arm_acle.h>

/* board.ld gives these their addresses. */
extern uint32_t data_start[], data_end[], data_image[], bss_start[], bss_end[], stack_top[];

int main(void);
void reset_handler(void);

enum { WRITE_TEXT = 0x04, EXIT_WITH_STATUS = 0x20, PROGRAM_ENDED = 0x20026 };

static void call_host(uint32_t operation, const void *argument)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void print(const char *text)
{
    call_host(WRITE_TEXT, text);
}

void print_number(uint32_t number)
{
    char digits[11] = "", *first = &digits[10];
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    print(first);
}

void stop(int status)
{
    for (;;)
        call_host(EXIT_WITH_STATUS, (uint32_t[]){PROGRAM_ENDED, (uint32_t)status});
}

void reset_handler(void)
{
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88 |= 0xFU << 20; /* the CPACR: the FPU is off after a reset */
    __dsb(0xF);
    __isb(0xF);
#endif
    const uint32_t *image = data_image;
    for (uint32_t *word = data_start; word < data_end; word++)
        *word = *image++;
    for (uint32_t *word = bss_start; word < bss_end; word++)
        *word = 0;
    stop(main());
}

static void unexpected_exception(void)
{
    print("unexpected exception\n");
    stop(1);
}

void supervisor_call_handler(void) __attribute__((weak, alias("unexpected_exception")));
void systick_handler(void) __attribute__((weak, alias("unexpected_exception")));

typedef void Handler(void);

/* At a reset the core loads its stack pointer from word 0. Word n has the handler of exception n. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    Handler *reset, *non_maskable, *hard_fault, *disabled[7], *supervisor_call, *unused[3], *systick;
} vectors = {
    .stack = stack_top,
    .reset = reset_handler,
    .non_maskable = unexpected_exception,
    .hard_fault = unexpected_exception,
    .supervisor_call = supervisor_call_handler,
    .systick = systick_handler,
};
