/* tests/fuzz/mutate.c: changes an input by words and by lines. A change of bytes seldom gets past the parser. */
#include <ctype.h>

#include "tests/fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed);

typedef struct Piece {
    const uint8_t *start;
    size_t size;
} Piece;

typedef bool ByteClass(uint8_t byte);

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

static bool is_in_operator(uint8_t byte)
{
    return byte && strchr("+-*/%<>=!&|^~", byte);
}

static bool is_in_operand(uint8_t byte)
{
    return !strchr("(),;=[]{}\n", byte);
}

static bool is_in_statement(uint8_t byte)
{
    return !strchr(";{}\n", byte);
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

/* A run of bytes of one class, at or after a random place. */
static Piece pick(Piece text, ByteClass *is_in, unsigned *seed)
{
    const uint8_t *end = text.start + text.size, *first = text.start + rand_r(seed) % (text.size + 1);
    while (first < end && !is_in(*first))
        first++;
    const uint8_t *last = first;
    while (first > text.start && is_in(first[-1]))
        first--;
    while (last < end && is_in(*last))
        last++;
    return (Piece){first, (size_t)(last - first)};
}

/* Replaces a piece of `bytes` with one of the same class from `donor`, with a number at some edge, or with nothing. */
static size_t graft(uint8_t *bytes, size_t size, size_t most, Piece donor, unsigned seed)
{
    static ByteClass *const classes[] = {is_in_word,    is_in_word,      is_in_operator,
                                         is_in_operand, is_in_statement, is_in_line};
    static const char *const edges[] = {"", "0", "-1", "3", "128", "65536", "2147483648", "18446744073709551615"};
    ByteClass *is_in = classes[rand_r(&seed) % (sizeof classes / sizeof classes[0])];
    Piece old = pick((Piece){bytes, size - 1}, is_in, &seed); /* the last byte may be a mode */
    Piece new = pick(donor, is_in, &seed);
    if (rand_r(&seed) % 8 == 0) {
        const char *edge = edges[isdigit(*old.start) ? rand_r(&seed) % (sizeof edges / sizeof edges[0]) : 0];
        new = (Piece){(const uint8_t *)edge, strlen(edge)};
    }
    uint8_t copy[256];
    if (new.size > sizeof copy || size - old.size + new.size > most)
        return size;
    memcpy(copy, new.start, new.size);
    size_t before = (size_t)(old.start - bytes);
    memmove(bytes + before + new.size, old.start + old.size, size - before - old.size);
    memcpy(bytes + before, copy, new.size);
    return size - old.size + new.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    if (size < 2 || rand_r(&seed) % 3 == 0)
        return LLVMFuzzerMutate(bytes, size, most);
    return graft(bytes, size, most, (Piece){bytes, size - 1}, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed)
{
    if (size < 2 || size > most || other_size == 0)
        return 0;
    return graft(memcpy(out, bytes, size), size, most, (Piece){other, other_size}, seed);
}
