/* support/word_list.h: short lists of words that are kept as one string. */
#ifndef CLEF_SUPPORT_WORD_LIST_H
#define CLEF_SUPPORT_WORD_LIST_H

#include "support/vec.h"

typedef VEC(const char *) Strings;

/* Which of "a|b|c" `value` is, counting from 0; -1 for none. */
int find_choice(const char *choices, const char *value);

/* The items of a list such as "a,b,c", leaving out empty ones. */
Strings split_list(Arena *arena, const char *list, char separator);

#endif
