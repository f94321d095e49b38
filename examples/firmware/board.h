/* board.h: what board.c offers. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* These reach the debugger, or qemu, by semihosting. */
void print(const char *text);
void print_number(uint32_t number);
_Noreturn void stop(int status);

/* The program may define these handlers. Any other exception stops it. */
void supervisor_call_handler(void);
void systick_handler(void);

#endif
