/* ir/intern.c: grows a table of interned objects, which is kept at most half full. */
#include "ir/intern.h"

void ir_intern_grow(Arena *arena, IrInternTable *table)
{
    IrInternTable old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 32;
    table->slots = ARENA_ARRAY(arena, IrInternSlot, table->capacity);
    uint32_t mask = table->capacity - 1;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i].object)
            continue;
        uint32_t place = old.slots[i].hash & mask;
        while (table->slots[place].object)
            place = (place + 1) & mask;
        table->slots[place] = old.slots[i];
    }
}
