/* ir/intern.h: the hash set behind interned types, constants, nodes and attribute sets. To intern an object is to
 * look for an equal one before making it, so that equal objects have one address. The set uses linear probing. */
#ifndef CLEF_IR_INTERN_H
#define CLEF_IR_INTERN_H

#include "support/arena.h"
#include "support/hash.h"

typedef struct IrInternSlot {
    void *object;
    uint32_t hash;
} IrInternSlot;

/* A zeroed one is empty. */
typedef struct IrInternTable {
    IrInternSlot *slots;
    uint32_t count, capacity;
} IrInternTable;

void ir_intern_grow(Arena *arena, IrInternTable *table);

/* The place of the object that equals `key`. If it holds NULL, the caller stores a new object there, before anything
 * else is put in the table. */
static inline void **ir_intern_slot(Arena *arena, IrInternTable *table, uint64_t hash, const void *key,
                                    bool (*equals)(const void *object, const void *key))
{
    if (UNLIKELY(table->count * 2 >= table->capacity))
        ir_intern_grow(arena, table);
    for (uint32_t i = (uint32_t)hash;; i++) {
        IrInternSlot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->object) {
            slot->hash = (uint32_t)hash;
            table->count++;
            return &slot->object;
        }
        if (slot->hash == (uint32_t)hash && equals(slot->object, key))
            return &slot->object;
    }
}

/* A word here is as large as a pointer. */
static inline uintptr_t ir_word_at(const void *words, size_t offset)
{
    uintptr_t word;
    memcpy(&word, (const char *)words + offset, sizeof word);
    return word;
}

/* Mixes in `size` bytes, which are whole words. */
static inline uint64_t ir_hash_words(uint64_t hash, const void *words, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(uintptr_t))
        hash = hash_mix(hash, ir_word_at(words, i));
    return hash;
}

/* Compares `size` bytes, which are whole words. The memcmp() of some C libraries goes byte by byte, which is slower. */
static inline bool ir_words_are_equal(const void *words, const void *others, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(uintptr_t))
        if (ir_word_at(words, i) != ir_word_at(others, i))
            return false;
    return true;
}

#endif
