/* frontend/token_source.h: stands between the preprocessor and the grammar. It turns names into keywords, tells typedef
 * names from others, and looks one token ahead where LALR(1) cannot.
 * C cannot be parsed without knowing what its names mean: `a * b;` declares a pointer if `a` is a typedef name, and
 * multiplies if it is not. So each name goes to the parser as two tokens: NAME, and then IS_TYPE or IS_VALUE, by what
 * sema has declared so far. */
#ifndef CLEF_FRONTEND_TOKEN_SOURCE_H
#define CLEF_FRONTEND_TOKEN_SOURCE_H

#include "frontend/parse.h"
#include "sema/syntax.h"

typedef struct Bracket {
    Loc loc;
    uint8_t kind;     /* the TokenKind that opened it */
    bool holds_items; /* statements or members, between which the parser can recover */
    bool follows_for;
    bool is_in_specifier; /* in C++, as in `decltype(` */
    uint32_t scope_depth; /* of its items */
} Bracket;

/* What the next token depends on, beyond the source. */
typedef enum Pending {
    PENDING_NOTHING,
    PENDING_NAME_CLASS,     /* a NAME has gone out; IS_TYPE or IS_VALUE follows */
    PENDING_VECTOR_OPERAND, /* a vector type in parentheses has just ended */
    PENDING_OLD_STYLE,      /* a list of parameter names has just ended */
} Pending;

typedef struct TokenSource {
    Preprocessor *pp;
    Sema *sema;
    Token token, previous; /* the last two that were read */
    Pending pending;
    uint32_t literal_alignment; /* from tokens_type_name() to the compound literal that follows */
    VEC(Token) ahead;           /* read, or to be read again; the next is the last */
    VEC(Bracket) brackets;
    bool has_closed_bracket;     /* `token` is a bracket that matched */
    uint32_t attribute_depth;    /* the bracket depth of the open attribute's names, or 0 */
    uint32_t errors_before_item; /* the error count at the last `;` or brace */
    bool is_brace_missing;       /* an earlier message has said so */
    bool is_semicolon_missing;   /* the last syntax error was only that */
    bool is_token_spent;         /* in C++, `token` only ends a longer one, and so is no bracket to go by */
    Token following;             /* in C++, what came after the tokens that are being parsed again */
    struct Path *path;           /* in C++, the last name, with its qualifiers */
} TokenSource;

/* Moves to the next token of the source, past any pragma that only changes sema's state. */
void tokens_advance(TokenSource *source);
const Token *tokens_peek(TokenSource *source);
/* Puts the current token back. */
void tokens_unread(TokenSource *source);
/* Makes it the next token. */
void tokens_push(TokenSource *source, Token token);
/* The grammar's token for a keyword; 0 for any other token. */
int tokens_keyword(TokenSource *source, const Token *token);
/* The next token of C's grammar, for that of C++, which numbers them alike. */
typedef union TokenValue {
    Name *name;
    Spelling spelling;
    int number;
} TokenValue;
int tokens_next(TokenSource *source, TokenValue *value, Loc *loc);

/* The `{` that was just read opens a list of statements or members. */
void tokens_open_items(TokenSource *source);
/* The declaration or operand after an `__extension__` has ended. A syntax error in it has ended them all already. */
static inline void tokens_end_extension(TokenSource *source)
{
    Diagnostics *diagnostics = source->sema->diagnostics;
    diagnostics->extension_depth -= diagnostics->extension_depth > 0;
}
/* These make the next token depend on what has just been read. Both give their argument back, for the actions. */
const Type *tokens_after_type(TokenSource *source, const Type *type);
struct Parameters *tokens_after_name_list(TokenSource *source, struct Parameters *parameters);
/* sema_type_name(), but a compound literal's type name may have an _Alignas (C17 6.7.5p2). */
const Type *tokens_type_name(TokenSource *source, Specifiers *specifiers, Declarator *declarator);

/* frontend/recovery.c. After a syntax error, this skips to a place where parsing can go on, and closes the scopes that
 * the skipped text had opened. False if the source ended first. */
typedef enum Resumption { RESUME_AT_ITEM, RESUME_AFTER_SEMICOLON, RESUME_AFTER_CONDITION } Resumption;
bool tokens_recover(TokenSource *source, Resumption resumption);
/* `expected` lists the grammar's tokens that could have stood in the place of `found`. */
void tokens_report_syntax_error(TokenSource *source, int found, const bool *expected);

#endif
