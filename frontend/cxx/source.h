/* frontend/cxx/source.h: stands between C's token source and the grammar of C++. It reads qualified names whole, scans
 * ahead where a declaration and an expression look alike, and puts tokens aside to be parsed later. */
#ifndef CLEF_FRONTEND_CXX_SOURCE_H
#define CLEF_FRONTEND_CXX_SOURCE_H

#include "frontend/token_source.h"
#include "sema/cxx/syntax.h"

typedef VEC(Token) Tokens;

/* What the grammar has said about the next token. */
typedef enum Expectation {
    EXPECT_ANYTHING,
    EXPECT_TYPE,           /* `T(` and `T{` start no expression here */
    EXPECT_AFTER_NAME,     /* a `(` starts an initialiser, or makes the declarator a function's */
    EXPECT_AFTER_GROUP,    /* a `(` starts an initialiser, or parameters */
    EXPECT_NAMESPACE_NAME, /* it is not looked up */
} Expectation;

typedef enum DeferredKind { DEFERRED_DEFAULT, DEFERRED_INITIALIZER, DEFERRED_BODY } DeferredKind;

typedef struct Deferred {
    DeferredKind kind;
    Tokens tokens;
    Region *region;
    const Declarator *declarator;
    DefaultArgument *argument;
} Deferred;

typedef struct CxxSource {
    TokenSource base;
    int first_token; /* says what a parser that has been entered again is to read */
    Expectation expectation;
    bool is_name_open, name_is_type; /* a NAME has gone out; and a type was expected there */
    bool is_friend, was_friend;      /* of this declaration, and of that which the last token was in */
    bool has_closed_specifier;       /* the last `)` ended one, such as `decltype(x)` */
    bool name_follows_void;          /* the last name, if it is being declared, is no variable */
    bool may_group;                  /* the last `(` may stand around a parameter's name */
    uint32_t function_depth;         /* 1 more than the brackets around a function's declarator that has not ended */
    const Region *object_class;      /* of what the last `.` or `->` followed */
    AttributeSet *enum_attributes;   /* those after the last `enum` */
    uint32_t nesting;                /* of parsers */
    VEC(Deferred) deferred;
    Initialization initialization; /* what was parsed */
    const Type *type;              /* likewise */
} CxxSource;

static inline CxxSource *cxx_source(TokenSource *source)
{
    return (CxxSource *)source;
}

/* 1 for a token that opens a bracket, and -1 for one that closes one. */
static inline int token_bracket_change(TokenKind kind)
{
    return (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE) -
           (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE);
}

/* frontend/cxx/tokens.c */
void parse_cxx_unit(Preprocessor *pp, Sema *sema);
/* These two give their argument back, for the grammar's actions. */
Expr *cxx_before_member(TokenSource *source, Expr *object);
Declarator *cxx_after_declarator(TokenSource *source, Declarator *declarator);
/* Whether the current token is in a list of statements, members or declarations, and in no bracket there. */
bool cxx_is_among_items(const TokenSource *source);
/* Whether the type that ends with the current token starts an expression. `before` is the token before the type. */
bool cxx_starts_cast(TokenSource *source, const Token *before);

/* frontend/cxx/path.c: reads the rest of the name that the current token starts, and gives its class as a token. */
int cxx_read_path(TokenSource *source);

/* frontend/cxx/scan.c. Each looks at what follows the current token, and leaves it unread. */
typedef enum DeclaratorShape {
    SHAPE_NONE,
    SHAPE_POINTER,   /* as `(*)` or `(*f)(int)`, which would hardly be an expression */
    SHAPE_STATEMENT, /* as `(x);` */
} DeclaratorShape;
DeclaratorShape cxx_scan_declarator(TokenSource *source);
bool cxx_scan_parameters(TokenSource *source);
/* Whether the parentheses that follow declare a variable, or have a statement before the condition. */
bool cxx_scan_declaring_condition(TokenSource *source);
/* How many tokens the `<...>` that follows has; 0 if it is nothing of the kind. */
uint32_t cxx_scan_template_arguments(TokenSource *source);

/* frontend/cxx/deferred.c */
/* Reads the next token; if that opens a bracket, also all up to the one that closes it. `tokens` may be NULL. */
void cxx_take_group(TokenSource *source, Tokens *tokens);
/* Parses the type that follows, up to the first token outside brackets for which `ends` holds. */
const Type *cxx_read_type(TokenSource *source, bool (*ends)(TokenSource *source, const Token *token));
Parameters *cxx_read_trailing_result(TokenSource *source, Parameters *parameters);
/* These follow a BODY, or the `=` or `{` that starts a value. */
void cxx_defer_body(TokenSource *source, const Declarator *function);
void cxx_defer_initializer(TokenSource *source, const Declarator *member);
Parameters *cxx_defer_default(TokenSource *source, Parameters *parameters);
/* At the end of a class: parses all that was put aside, unless another class is still open around it. */
void cxx_read_deferred(TokenSource *source);

/* frontend/cxx/refusal.c */
typedef enum Refusal { REFUSE_TEMPLATE, REFUSE_TRY, REFUSE_CATCH, REFUSE_THROW, REFUSE_TYPEID } Refusal;
/* Reports the keyword and skips what belongs to it. Gives the token that stands for all that, or 0 for none. */
int cxx_refuse_keyword(TokenSource *source, Refusal refusal);
void cxx_skip_lambda(TokenSource *source);

#endif
