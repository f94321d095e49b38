/* support/name.c: the hash table of names. A name whose slot is taken goes into the next free one (open addressing).
 * The table is at most a quarter full, so few searches go past their first slot. */
#include "support/name.h"

#include "support/hash.h"
#include "support/text.h"

enum { FIRST_CAPACITY = 512, SECOND_CAPACITY = 4096 }; /* enough for most small kernels, and for most large ones */

static COLD void grow(NameTable *table)
{
    NameTable old = *table;
    uint32_t capacity = old.capacity ? MAX(old.capacity * 2, (uint32_t)SECOND_CAPACITY) : FIRST_CAPACITY;
    table->slots = arena_zeroed(table->arena, capacity * sizeof(Name *)); /* for its huge pages: access is at random */
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i])
            continue;
        uint32_t index = old.slots[i]->hash & (capacity - 1);
        while (table->slots[index])
            index = (index + 1) & (capacity - 1);
        table->slots[index] = old.slots[i];
    }
}

/* The text is filled up with zeros to a whole TextBlock, so that it can be compared a block at a time. */
static NOINLINE Name *add_name(NameTable *table, Name **slot, const char *text, size_t length, uint32_t hash)
{
    size_t last_block = length / sizeof(TextBlock) * sizeof(TextBlock);
    Name *name = arena_alloc(table->arena, offsetof(Name, text) + last_block + sizeof(TextBlock));
    memset(name, 0, offsetof(Name, text));
    memset(name->text + last_block, 0, sizeof(TextBlock));
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    *slot = name;
    if (++table->count * 4 > table->capacity)
        grow(table);
    return name;
}

static inline bool is_block_at(TextBlock block, const char *text)
{
    return ((block.low ^ load_8_bytes(text)) | (block.high ^ load_8_bytes(text + 8))) == 0;
}

static inline bool has_text(const Name *name, const char *text, size_t length, bool is_padded)
{
    for (size_t i = 0; i < length; i += sizeof(TextBlock))
        if (!is_block_at(text_block(text + i, length - i, is_padded), name->text + i))
            return false;
    return true;
}

static inline ALWAYS_INLINE Name *intern(NameTable *table, const char *text, size_t length, bool is_padded)
{
    if (UNLIKELY(!table->slots))
        grow(table);
    uint32_t hash = hash_blocks(text, length, is_padded);
    for (uint32_t index = hash;; index++) {
        Name **slot = &table->slots[index & (table->capacity - 1)];
        Name *name = *slot;
        if (!name)
            return add_name(table, slot, text, length, hash);
        if (name->hash == hash && name->length == length && has_text(name, text, length, is_padded))
            return name;
    }
}

Name *name_intern(NameTable *table, const char *text, size_t length)
{
    return intern(table, text, length, false);
}

static NOINLINE Name *intern_padded(NameTable *table, const char *text, size_t length)
{
    return intern(table, text, length, true);
}

/* A short name that is known, and in its first slot, is found without a loop or a call. */
Name *name_intern_padded(NameTable *table, const char *text, size_t length)
{
    if (LIKELY(length < sizeof(TextBlock) && table->slots)) {
        TextBlock block = text_block(text, length, true);
        Name *name = table->slots[hash_blocks(text, length, true) & (table->capacity - 1)];
        if (LIKELY(name && is_block_at(block, name->text)))
            return name;
    }
    return intern_padded(table, text, length);
}

const Name *name_without_underscores(NameTable *table, const Name *name)
{
    bool is_wrapped =
        name->length > 4 && text_starts_with(name->text, "__") && text_is(name->text + name->length - 2, "__");
    return is_wrapped ? name_intern(table, name->text + 2, name->length - 4) : name;
}

void names_forget_meanings(NameTable *table)
{
    for (uint32_t i = 0; i < table->capacity; i++) {
        Name *name = table->slots[i];
        if (name)
            memcpy(name, &(Name){.hash = name->hash, .length = name->length}, offsetof(Name, text));
    }
}
