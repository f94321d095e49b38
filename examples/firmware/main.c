/* main.c: takes a sample at each tick of the timer, and then has OpenCL C filter the samples. */
#include <arm_acle.h>

#include "board.h"

/* In filter.cl. */
int32_t weighted_sum(const volatile int32_t *samples);

/* SysTick, the timer that is part of the core. Each access to a bit-field reads or writes its whole register. */
typedef struct Timer {
    uint32_t is_enabled : 1, interrupts : 1, uses_core_clock : 1, : 29;
    uint32_t reload, current;
} Timer;

#define SYSTICK ((volatile Timer *)0xE000E010)

enum { SAMPLE_COUNT = 4 };
static volatile int32_t samples[SAMPLE_COUNT];
static volatile int32_t ticks;

__attribute__((interrupt)) void systick_handler(void)
{
    int32_t tick = ticks;
    if (tick < SAMPLE_COUNT) {
        samples[tick] = 100 * (tick + 1); /* a real board would read a sensor */
        ticks = tick + 1;
    }
}

int main(void)
{
    SYSTICK->reload = 9999;
    SYSTICK->current = 0;
    SYSTICK->uses_core_clock = SYSTICK->interrupts = 1;
    SYSTICK->is_enabled = 1;
    while (ticks < SAMPLE_COUNT)
        __wfi();

    print_number((uint32_t)ticks);
    print(" interrupts; the weighted sum is ");
    print_number((uint32_t)weighted_sum(samples));
    print("\n");
    return 0;
}
