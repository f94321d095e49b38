/* Runs the programs of programs.h on a Cortex-M, one after another. The core is reset after each, so that a crash or an
 * endless loop spoils no other. Output goes to the host through semihosting. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Program {
    int (*run)(int, char **);
    uint32_t ticks;
} Program;

#include "programs.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)
#define AIRCR REGISTER(0xe000ed0c)
#define CPACR REGISTER(0xe000ed88)

extern char data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
void initialise_monitor_handles(void);

/* QEMU starts with its memory clear, and leaves it alone at a reset. */
__attribute__((section(".noinit"))) static unsigned started;

static void finish(const char *how)
{
    SYST_CSR = 0;
    printf("%s\n====\n", how);
    fflush(stdout);
    AIRCR = 0x05fa0004;
    for (;;) {
    }
}

static void crash(void)
{
    finish("a crash");
}

static void time_out(void)
{
    finish("out of time");
}

void reset(void)
{
#ifdef __ARM_FP
    CPACR = 0xf << 20;
#endif
    memcpy(data_start, data_image, data_end - data_start);
    memset(bss_start, 0, bss_end - bss_start);
    initialise_monitor_handles();
    if (started == sizeof programs / sizeof *programs)
        _Exit(0);
    const Program *program = &programs[started++];
    SYST_RVR = program->ticks;
    SYST_CVR = 0;
    SYST_CSR = 7;
    finish(program->run(1, (char *[]){"program", NULL}) ? "a failure" : "");
}

__attribute__((section(".vectors"), used)) static void *const vectors[16] = {stack_top, reset, [2 ... 14] = crash,
                                                                             time_out};
