/* support/buffer.h: bytes being written. A buffer grows in memory, or, given a sink, is emptied into it when full. */
#ifndef CLEF_SUPPORT_BUFFER_H
#define CLEF_SUPPORT_BUFFER_H

#include <string.h>

#include "support/heap.h"

/* `(Buffer){.heap = heap}` is empty and ready. */
typedef struct Buffer {
    char *start, *cursor, *limit;
    Heap *heap;
    void (*sink)(void *context, const char *bytes, size_t size); /* optional */
    void *sink_context;
} Buffer;

void buffer_make_room(Buffer *buffer, uint64_t size);

/* Room for `size` bytes at the cursor. The caller writes there and moves the cursor. */
static inline char *buffer_reserve(Buffer *buffer, uint64_t size)
{
    if (UNLIKELY(size >= (size_t)(buffer->limit - buffer->cursor)))
        buffer_make_room(buffer, size);
    return buffer->cursor;
}

static inline void buffer_bytes(Buffer *buffer, const void *bytes, size_t size)
{
    memcpy(buffer_reserve(buffer, size), bytes, size);
    buffer->cursor += size;
}

static inline void buffer_char(Buffer *buffer, char c)
{
    *buffer_reserve(buffer, 1) = c;
    buffer->cursor++;
}

static inline void buffer_string(Buffer *buffer, const char *text)
{
    buffer_bytes(buffer, text, strlen(text));
}

static inline size_t buffer_size(const Buffer *buffer)
{
    return (size_t)(buffer->cursor - buffer->start);
}

static inline void buffer_clear(Buffer *buffer)
{
    buffer->cursor = buffer->start;
}

void buffer_unsigned(Buffer *buffer, uint64_t value);
void buffer_signed(Buffer *buffer, int64_t value);
/* For messages and reports; too slow for the writers. */
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* The contents with a NUL after them, valid until the next write. */
const char *buffer_text(Buffer *buffer);
/* All of another buffer. If there is a sink, much goes to it without being copied. */
void buffer_append(Buffer *buffer, const Buffer *other);
/* Hands what is left to the sink, if there is one. */
void buffer_flush(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
