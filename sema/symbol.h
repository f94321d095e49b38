/* sema/symbol.h: what names are declared to be (C17 6.2.1, 6.2.2, 6.2.4).
 * All the declarations of one variable or function share one Symbol, whose type and attributes grow as they are read:
 * those of a symbol with linkage are final only at the end of the unit. */
#ifndef CLEF_SEMA_SYMBOL_H
#define CLEF_SEMA_SYMBOL_H

#include "sema/type/type.h"

typedef struct Expr Expr;
typedef struct Function Function;

typedef enum __attribute__((packed)) SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_BUILTIN,
    SYMBOL_ENUMERATOR,
    SYMBOL_TYPEDEF,
    SYMBOL_TAG,
    SYMBOL_REDECLARATION, /* an inner scope's name for `original`; lookup passes through it */
    SYMBOL_FIELD,         /* C++ */
    SYMBOL_NAMESPACE,     /* C++ */
} SymbolKind;

/* Variables in local and constant memory are static, even those declared in a kernel. */
typedef enum __attribute__((packed)) Duration { DURATION_AUTOMATIC, DURATION_STATIC, DURATION_THREAD } Duration;

typedef enum __attribute__((packed)) Linkage { LINKAGE_NONE, LINKAGE_INTERNAL, LINKAGE_EXTERNAL } Linkage;

/* The attributes that are only present or absent. */
typedef enum AttributeFlag {
    ATTRIBUTE_ALWAYS_INLINE = 1 << 0,
    ATTRIBUTE_COLD = 1 << 1,
    ATTRIBUTE_COMMON = 1 << 2,
    ATTRIBUTE_CONST = 1 << 3,
    ATTRIBUTE_CONSTRUCTOR = 1 << 4,
    ATTRIBUTE_DEPRECATED = 1 << 5,
    ATTRIBUTE_DESTRUCTOR = 1 << 6,
    ATTRIBUTE_FALLTHROUGH = 1 << 7,
    ATTRIBUTE_GNU_INLINE = 1 << 8,
    ATTRIBUTE_HOT = 1 << 9,
    ATTRIBUTE_MALLOC = 1 << 10,
    ATTRIBUTE_NAKED = 1 << 11,
    ATTRIBUTE_NOCOMMON = 1 << 12,
    ATTRIBUTE_NODUPLICATE = 1 << 13,
    ATTRIBUTE_NOINLINE = 1 << 14,
    ATTRIBUTE_NORETURN = 1 << 15,
    ATTRIBUTE_OVERLOADABLE = 1 << 16,
    ATTRIBUTE_PACKED = 1 << 17,
    ATTRIBUTE_PURE = 1 << 18,
    ATTRIBUTE_RETURNS_TWICE = 1 << 19,
    ATTRIBUTE_TRANSPARENT_UNION = 1 << 20,
    ATTRIBUTE_UNUSED = 1 << 21,
    ATTRIBUTE_USED = 1 << 22,
    ATTRIBUTE_WARN_UNUSED_RESULT = 1 << 23,
    ATTRIBUTE_WEAK = 1 << 24,
    ATTRIBUTE_WEAKREF = 1 << 25, /* of `alias` */
    ATTRIBUTE_NOTHROW = 1 << 26,
    ATTRIBUTE_RETAIN = 1 << 27,
    ATTRIBUTE_REALIGNS_STACK = 1 << 28,
    ATTRIBUTE_CALL_IS_ERROR = 1 << 29, /* of `complaint` */
    ATTRIBUTE_NOINIT = 1 << 30,
} AttributeFlag;

enum { DEFAULT_PRIORITY = 65535 };

/* Zero or NULL means that the attribute was not given. */
typedef struct Attributes {
    uint32_t flags;
    uint32_t align;
    Visibility visibility;
    uint16_t constructor_priority, destructor_priority;
    uint16_t format_index, first_formatted_index; /* format(printf, ...), from 1 */
    const char *section, *alias, *assembler_name;
    Symbol *cleanup;
    uint32_t required_work_group_size[3], work_group_size_hint[3], required_sub_group_size;
    uint16_t restraints; /* a set of Restraint */
    uint8_t tls_model;   /* a TlsModel */
    const Type *vector_type_hint;
    const char *cpu, *cpu_features;         /* target("...") */
    const char *interrupt;                  /* the kind of exception that it handles, such as "IRQ" */
    const char *complaint;                  /* what to say of a call that the optimiser leaves */
    const struct WrittenAttribute *written; /* only until they are given to a symbol; see sema/decl/attribute.h */
} Attributes;

struct Symbol {
    SymbolKind kind;
    Duration duration;
    Linkage linkage;
    bool is_defined : 1;   /* it has a body or an initialiser, or is a tentative definition */
    bool is_tentative : 1; /* C17 6.9.2 */
    bool is_used : 1, is_parameter : 1, is_register : 1, is_kernel : 1;
    bool is_inline : 1;            /* some declaration says so */
    bool is_inline_definition : 1; /* its body is only for inlining: another unit has the external one (C17 6.7.4p7) */
    bool is_declared_external : 1; /* some declaration rules that out */
    bool lacks_prototype : 1;      /* `type` has parameters only from an old-style definition (C17 6.9.1p7) */
    bool is_address_taken : 1;     /* by `&` */
    bool is_capture : 1;           /* a block's copy of a variable */
    bool is_implicit : 1;          /* no declaration of it was written */
    bool is_entity : 1;            /* it starts an Entity: see sema/cxx/entity.h. The next three are C++'s too */
    bool is_shared : 1;            /* each unit that uses it defines it, and the linker keeps one */
    bool is_written_at_run_time : 1; /* even if it is const */
    bool is_result : 1;              /* the variable is built where its function's result goes */
    Loc loc;
    int32_t evaluated_uses;       /* not those in operands such as that of sizeof */
    Name *name;                   /* NULL for an unnamed parameter, a compound literal or a hidden variable */
    const Type *type;             /* a parameter's is adjusted, and keeps its qualifiers */
    const Attributes *attributes; /* never NULL */
    union {
        Expr *initializer;    /* a variable's, converted to its type, or NULL; an enumerator's value */
        Function *definition; /* valid while the listener keeps it */
        Symbol *original;
        const Type *aliased; /* what a typedef name was declared as */
        int first_row;       /* a builtin's, in builtins.def */
    };
    void *lowered; /* codegen's own */

    Symbol *hidden;        /* the binding of the same name in an outer scope */
    Symbol *next_overload; /* the earlier functions of this name, and last, its builtin */
    uint32_t scope_depth;
    uint32_t block_depth; /* how many block literals are around its declaration */
};

static inline bool symbol_has(const Symbol *symbol, AttributeFlag flag)
{
    return symbol->attributes->flags & flag;
}

/* Whether its definition can be left out if nothing uses it. */
static inline bool symbol_is_discardable(const Symbol *symbol)
{
    const uint32_t kept = ATTRIBUTE_USED | ATTRIBUTE_CONSTRUCTOR | ATTRIBUTE_DESTRUCTOR;
    return (symbol->linkage != LINKAGE_EXTERNAL || symbol->is_inline_definition || symbol->is_shared) &&
           !symbol->is_kernel && !(symbol->attributes->flags & kept);
}

/* A typedef or an attribute may have raised it above the type's own. */
static inline uint32_t symbol_align(const Symbol *symbol)
{
    return MAX(symbol->type->align, symbol->attributes->align);
}

#endif
