/* support/buffer.c: growing and flushing a buffer, and writing numbers into it. */
#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>

/* A buffer with a sink stops growing at a size that stays in the cache. It hands over whole blocks while it can, since
 * Linux then caches the file in large pages. */
enum { FIRST_CAPACITY = 256, SINK_BLOCK = 64 << 10, SINK_CAPACITY = SINK_BLOCK + (1 << 10) };

void buffer_flush(Buffer *buffer)
{
    if (!buffer->sink || buffer_size(buffer) == 0)
        return;
    buffer->sink(buffer->sink_context, buffer->start, buffer_size(buffer));
    buffer_clear(buffer);
}

static void flush_whole_blocks(Buffer *buffer)
{
    size_t rest = buffer_size(buffer) % SINK_BLOCK;
    buffer->sink(buffer->sink_context, buffer->start, buffer_size(buffer) - rest);
    memmove(buffer->start, buffer->cursor - rest, rest);
    buffer->cursor = buffer->start + rest;
}

void buffer_make_room(Buffer *buffer, uint64_t size)
{
    if (buffer->sink && buffer_size(buffer) >= SINK_BLOCK)
        flush_whole_blocks(buffer);
    size_t used = buffer_size(buffer);
    uint64_t capacity = (size_t)(buffer->limit - buffer->start);
    if (used + size < capacity)
        return;
    size_t least = buffer->sink ? SINK_CAPACITY : FIRST_CAPACITY;
    capacity = MAX(MAX(capacity * 2, least), used + size + 1);
    buffer->start = heap_resize(buffer->heap, buffer->start, capacity);
    buffer->cursor = buffer->start + used;
    buffer->limit = buffer->start + capacity;
}

void buffer_append(Buffer *buffer, const Buffer *other)
{
    size_t size = buffer_size(other);
    if (buffer->sink && size >= SINK_BLOCK / 2) {
        buffer_flush(buffer);
        buffer->sink(buffer->sink_context, other->start, size);
    } else if (size) {
        buffer_bytes(buffer, other->start, size);
    }
}

void buffer_unsigned(Buffer *buffer, uint64_t value)
{
    char digits[20];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    buffer_bytes(buffer, first, (size_t)(digits + sizeof digits - first));
}

void buffer_signed(Buffer *buffer, int64_t value)
{
    if (value < 0)
        buffer_char(buffer, '-');
    buffer_unsigned(buffer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *room = buffer_reserve(buffer, length + 1);
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
    buffer->cursor += length;
}

const char *buffer_text(Buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->start;
}

void buffer_free(Buffer *buffer)
{
    heap_free(buffer->heap, buffer->start);
    buffer->start = buffer->cursor = buffer->limit = NULL;
}
