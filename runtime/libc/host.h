/* runtime/libc/host.h: what the C library of interpreted programs asks of driver/cli/run/c_services.c, which also has
 * malloc(), free(), clock() and _Exit().
 *
 * The library is interpreted like the program, so its accesses are checked in the same way. Its files are compiled as
 * one unit, and so their static names must differ. */
#ifndef CLEF_RUNTIME_LIBC_HOST_H
#define CLEF_RUNTIME_LIBC_HOST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ParsedReal {
    int length, is_out_of_range;
} ParsedReal;

void __put_byte(int descriptor, unsigned char byte);
void __flush(void);
int __get_byte(void);
/* As snprintf() with one conversion. `bits` are those of a long or of a double. */
int __format_number(char *text, size_t size, const char *flags, int conversion, int width, int precision,
                    unsigned long bits);
double __parse_real(const char *text, size_t size, int is_float, ParsedReal *parsed);
size_t __block_size(void *block);
long __time(void);
/* Reports a fault. The text follows "the program". */
_Noreturn void __fail(const char *text);

/* The host calls this when main() returns, if the program uses it. */
void __run_exit_handlers(void);

#endif
