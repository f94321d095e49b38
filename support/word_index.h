/* support/word_index.h: finds a name's rows in a constant table, with no work at start-up.
 * For each kind of row `KIND(word, ...)` in dir/table.def, tools/index_words.c writes a WordIndex called KIND_index
 * to "dir/table.index.h". Rows of one kind are numbered from 0 in the order of the file. */
#ifndef CLEF_SUPPORT_WORD_INDEX_H
#define CLEF_SUPPORT_WORD_INDEX_H

#include "support/name.h"

enum { NO_ROW = -1 };

typedef struct WordSlot {
    uint32_t hash;
    uint16_t word; /* an offset in `words`; 0 marks an empty slot */
    int16_t first_row;
} WordSlot;

typedef struct WordIndex {
    const WordSlot *slots;
    uint32_t mask;
    const char *words;
    const int16_t *next_row; /* for each row, the next one with the same word, or NO_ROW */
} WordIndex;

/* `hash` is hash_text() of the text, which need not end with a NUL. */
static inline int word_index_find(const WordIndex *index, const char *text, size_t length, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        const WordSlot *slot = &index->slots[i & index->mask];
        if (!slot->word)
            return NO_ROW;
        const char *word = index->words + slot->word;
        if (slot->hash == hash && strncmp(word, text, length) == 0 && word[length] == '\0')
            return slot->first_row;
    }
}

static inline int word_first_row(const WordIndex *index, const Name *name)
{
    return word_index_find(index, name->text, name->length, name->hash);
}

#endif
