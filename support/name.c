/* support/name.c: the table of names: open addressing, at most half full. */
#include "support/name.h"

#include "support/hash.h"

enum { FIRST_CAPACITY = 512 };

static void grow(NameTable *table)
{
    NameTable old = *table;
    uint32_t capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    table->slots = memset(heap_alloc(table->arena->heap, capacity * sizeof(Name *)), 0, capacity * sizeof(Name *));
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i])
            continue;
        uint32_t index = old.slots[i]->hash & (capacity - 1);
        while (table->slots[index])
            index = (index + 1) & (capacity - 1);
        table->slots[index] = old.slots[i];
    }
    heap_free(table->arena->heap, (void *)old.slots);
}

static NOINLINE Name *add_name(NameTable *table, Name **slot, const char *text, size_t length, uint32_t hash)
{
    Name *name = arena_alloc(table->arena, offsetof(Name, text) + length + 1);
    memset(name, 0, offsetof(Name, text));
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    name->text[length] = '\0';
    *slot = name;
    if (++table->count * 2 > table->capacity)
        grow(table);
    return name;
}

Name *name_intern(NameTable *table, const char *text, size_t length)
{
    if (UNLIKELY(!table->slots))
        grow(table);
    uint32_t hash = hash_text(text, length);
    for (uint32_t index = hash;; index++) {
        Name **slot = &table->slots[index & (table->capacity - 1)];
        Name *name = *slot;
        if (!name)
            return add_name(table, slot, text, length, hash);
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;
    }
}
