/* runtime/libc/host.h: what the C library of interpreted programs asks of the two files called c_services.c, which also
 * have clock(), getenv() and _Exit().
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

enum { MOST_PUSHED_BACK = 8, NO_MORE_BYTES = 256 };

struct __stream {
    int descriptor;
    bool has_ended, has_failed;
    int pushed_count;
    unsigned char pushed[MOST_PUSHED_BACK];
};

/* These give an error's number negated. */
int __put_byte(int descriptor, unsigned char byte, int may_be_padding);
int __flush(void);
int __get_byte(int descriptor); /* or NO_MORE_BYTES */
int __open_file(const char *path, const char *mode);
int __open_temporary_file(void);
int __close_file(int descriptor);
long __seek(int descriptor, long offset, int origin);
int __remove_file(const char *path);
int __rename_file(const char *from, const char *to);

/* Turns such a result into -1, and sets errno. */
long __unless_failed(long result);

/* As snprintf() with one conversion. `bits` are those of a long or of a double. */
int __format_number(char *text, size_t size, const char *flags, int conversion, int width, int precision,
                    unsigned long bits);
double __parse_real(const char *text, size_t size, int is_float, ParsedReal *parsed);
void *__allocate(size_t size, int is_zeroed);
void __release(void *block);
size_t __block_size(void *block);
long __time(void);
/* Reports a fault. The text follows "the program". */
_Noreturn void __fail(const char *text);

/* The host calls this when main() returns, if the program uses it. */
void __run_exit_handlers(void);

#endif
