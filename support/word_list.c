/* support/word_list.c: finding a word in a list, and taking a list apart. */
#include "support/word_list.h"

#include <string.h>

Strings split_list(Arena *arena, const char *list, char separator)
{
    Strings items = {0};
    while (*list) {
        size_t length = strcspn(list, (char[]){separator, '\0'});
        if (length > 0)
            VEC_PUSH(arena, items, arena_string(arena, list, length));
        list += length + (list[length] != '\0');
    }
    return items;
}

int find_choice(const char *choices, const char *value)
{
    const char *choice = choices;
    for (int index = 0;; index++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(value) && memcmp(choice, value, length) == 0)
            return index;
        if (!choice[length])
            return -1;
        choice += length + 1;
    }
}
