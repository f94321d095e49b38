/* runtime/libc/utilities.c: memory, sorting, random numbers and exiting (C17 7.22), and the time. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/libc/host.h"

typedef int Comparison(const void *, const void *);

static void *allocate(size_t size, bool is_zeroed)
{
    void *block = __allocate(size, is_zeroed);
    if (!block)
        errno = ENOMEM;
    return block;
}

void *malloc(size_t size)
{
    return allocate(size, false);
}

void *calloc(size_t count, size_t size)
{
    return allocate(size == 0 || count <= SIZE_MAX / size ? count * size : SIZE_MAX, true);
}

void free(void *block)
{
    __release(block);
}

/* The block always moves, so that any use of the old pointer is found. */
void *realloc(void *old, size_t size)
{
    void *block = old && size == 0 ? NULL : malloc(size);
    size_t old_size = __block_size(old);
    if (block && old)
        memcpy(block, old, old_size < size ? old_size : size);
    if (block || size == 0)
        free(old);
    return block;
}

static void merge_sort(char *items, size_t count, size_t size, Comparison *compare, char *spare)
{
    if (count < 2)
        return;
    char *middle = items + count / 2 * size, *end = items + count * size, *left = items, *right = middle, *to = spare;
    merge_sort(items, count / 2, size, compare, spare);
    merge_sort(middle, count - count / 2, size, compare, spare);
    for (; left < middle; to += size) {
        char **from = right < end && compare(left, right) > 0 ? &right : &left;
        __builtin_memcpy(to, *from, size);
        *from += size;
    }
    __builtin_memcpy(items, spare, (size_t)(to - spare));
}

void qsort(void *items, size_t count, size_t size, Comparison *compare)
{
    if (count < 2 || size == 0)
        return;
    char *spare = calloc(count, size);
    if (!spare)
        __fail("sorts more than there is memory for");
    merge_sort(items, count, size, compare, spare);
    free(spare);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, Comparison *compare)
{
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0)
            return item;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

/* Each number is the sum of those 3 and 31 places before it. That gives what a native program on GNU/Linux gets. */
enum { SHORT_LAG = 3, LONG_LAG = 31, WARM_UP = 10 * LONG_LAG };

static struct {
    uint32_t words[LONG_LAG];
    unsigned at;
    bool is_seeded;
} generator;

static int next_random(void)
{
    uint32_t sum = generator.words[(generator.at + SHORT_LAG) % LONG_LAG] += generator.words[generator.at];
    generator.at = (generator.at + 1) % LONG_LAG;
    return (int)(sum >> 1);
}

/* The first words come from Park and Miller's "minimal standard" generator. */
void srand(unsigned seed)
{
    long word = seed ? (int)seed : 1;
    for (int i = 0; i < LONG_LAG; i++) {
        generator.words[i] = (uint32_t)word;
        word = (word * 16807 % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    generator.at = 0;
    generator.is_seeded = true;
    for (int i = 0; i < WARM_UP; i++)
        next_random();
}

int rand(void)
{
    if (!generator.is_seeded)
        srand(1);
    return next_random();
}

enum { MOST_EXIT_HANDLERS = 32 };

static void (*exit_handlers[MOST_EXIT_HANDLERS])(void), (*before_exit)(void);
static int exit_handler_count;

void __run_exit_handlers(void)
{
    while (exit_handler_count > 0)
        exit_handlers[--exit_handler_count]();
}

/* Naming __run_exit_handlers() here links it into just those programs that need it. */
int atexit(void (*handler)(void))
{
    if (exit_handler_count == MOST_EXIT_HANDLERS)
        return -1;
    exit_handlers[exit_handler_count++] = handler;
    before_exit = __run_exit_handlers;
    return 0;
}

void exit(int status)
{
    if (before_exit)
        before_exit();
    _Exit(status);
}

void abort(void)
{
    __fail("calls abort()");
}

time_t time(time_t *place)
{
    time_t now = __time();
    if (place)
        *place = now;
    return now;
}

double difftime(time_t later, time_t earlier)
{
    return (double)(later - earlier);
}
