/* frontend/preprocessor/token_list.c: the pool of lists in which tokens are gathered. */
#include "frontend/preprocessor/internal.h"

enum { FIRST_CAPACITY = 16 };

TokenList *list_borrow(Preprocessor *pp)
{
    TokenList *list = pp->spare_lists;
    if (UNLIKELY(!list)) {
        list = ARENA_NEW(pp_arena(pp), TokenList);
        list_grow(pp, list, FIRST_CAPACITY);
    }
    pp->spare_lists = list->next_spare;
    list->count = 0;
    return list;
}

void list_give_back(Preprocessor *pp, TokenList *list)
{
    list->next_spare = pp->spare_lists;
    pp->spare_lists = list;
}

void list_grow(Preprocessor *pp, TokenList *list, size_t extra)
{
    size_t capacity = MAX(list->count + extra, (size_t)list->capacity * 2);
    if (capacity > UINT32_MAX)
        heap_escape(&pp->context->heap, OUTCOME_OUT_OF_MEMORY);
    list->items = heap_resize(&pp->context->heap, list->items, capacity * sizeof(Token));
    list->capacity = (uint32_t)capacity;
}

void write_spellings(Buffer *out, TokenSpan tokens)
{
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        if (token != tokens.first && (token->flags & TOKEN_AFTER_SPACE))
            buffer_char(out, ' ');
        buffer_bytes(out, token_spelling(token), token_length(token));
    }
}
