/* sema/scope.h: scopes and the names bound in them (C17 6.2.1).
 * There is no table for each scope. A Name points straight at its innermost Symbol, and each Symbol at the one that it
 * hides, so looking a name up is one load. In `int x; void f(int x) {}`, within the braces:
 *
 *     Name "x"  --ordinary-->  the parameter  --hidden-->  the global
 *
 * A scope also says where `break` goes and what must be cleaned up, so closing it, even after a syntax error, puts all
 * of that back. */
#ifndef CLEF_SEMA_SCOPE_H
#define CLEF_SEMA_SCOPE_H

#include "sema/sema.h"

/* A function or a block literal whose body is being read. Here a block is always OpenCL C's closure, ^{ ... }. */
typedef struct Body {
    struct Body *outer; /* of a block: the body that it stands in */
    Function *function;
    const Type *result; /* NULL while a block's is still to be inferred */
    bool infers_result;
    Map labels;                            /* by name, the innermost */
    const struct LocalLabel *local_labels; /* those in `labels`; their scopes may have closed since */
    Map copies;                            /* of a block: from each captured variable to its copy */
    VEC(Stmt *) gotos;
    Map sealed_labels;    /* from a label in a ({ ... }) to the range of `gotos` that may jump to it */
    uint32_t scope_depth; /* of its parameters and outermost declarations */
    uint32_t block_depth;
} Body;

/* GNU C's `__label__`. */
typedef struct LocalLabel {
    const struct LocalLabel *next;
    const Name *name;
    Label *hidden; /* what the name meant before, or NULL */
} LocalLabel;

/* A switch statement that is being read. */
typedef struct Selection {
    Switch cases;
    Expr *value;
} Selection;

typedef struct Scope {
    uint32_t first_binding; /* in Sema.bindings */
    Stmt *first, *last;     /* its statements so far */
    bool is_prototype;
    bool is_in_declaration; /* it lies within a declaration, and closes if a syntax error drops that */
    uint16_t outer_deepest; /* see Sema.deepest */
    /* The rest starts as a copy from the scope around it. */
    bool may_contract; /* a * b + c may be fused into one operation (C17 6.5p8) */
    uint16_t statement_depth;
    Body *body;
    const Cleanup *cleanups;
    const LocalLabel *local_labels;
    Label *break_label, *continue_label;
    Selection *selection;
} Scope;

static inline Scope *sema_scope(const Sema *sema)
{
    return &VEC_LAST(sema->scopes);
}

static inline uint32_t sema_scope_depth(const Sema *sema)
{
    return sema->scopes.count;
}

static inline bool sema_is_at_file_scope(const Sema *sema)
{
    return sema_scope_depth(sema) == FILE_SCOPE;
}

/* The result is valid until the next scope opens. */
Scope *sema_open_scope(Sema *sema);
void sema_close_scope(Sema *sema);

Symbol *symbol_new(Sema *sema, Arena *arena, SymbolKind kind, Name *name, Loc loc, const Type *type);
/* Binds the symbol's name, as a tag or an ordinary name, in the innermost scope. */
void sema_bind(Sema *sema, Symbol *symbol);

static inline Symbol *sema_lookup(const Name *name)
{
    Symbol *symbol = name->ordinary;
    return symbol && symbol->kind == SYMBOL_REDECLARATION ? symbol->original : symbol;
}

/* The name's meaning, if the innermost scope itself declares it. */
static inline Symbol *sema_lookup_here(const Sema *sema, const Name *name)
{
    return name->ordinary && name->ordinary->scope_depth == sema_scope_depth(sema) ? sema_lookup(name) : NULL;
}

static inline bool name_is_type(const Name *name)
{
    return name->ordinary && name->ordinary->kind == SYMBOL_TYPEDEF;
}

/* Says that `name` is not declared, with a likely spelling, or with what would make the language predeclare it. */
COLD void sema_report_undeclared(Sema *sema, Loc loc, Name *name, bool wants_type);
/* Reports a message about `name`, with a note at its earlier declaration. */
COLD void sema_report_clash(Sema *sema, DiagId id, Loc loc, const Symbol *earlier, const Type *type);

#endif
