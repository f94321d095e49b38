/* sema/syntax.h: the pieces of source that have no meaning until more has been read. The parser collects them, through
 * sema's functions, in the scratch arena. */
#ifndef CLEF_SEMA_SYNTAX_H
#define CLEF_SEMA_SYNTAX_H

#include "sema/tree.h"

/* A literal as it was written. */
typedef struct Spelling {
    const char *text;
    uint32_t length;
    Loc loc;
} Spelling;

typedef VEC(Spelling) Spellings;

/* Of _Generic; the type is NULL for `default`. */
typedef struct Association {
    Loc loc;
    const Type *type;
    Expr *value;
} Association;

typedef struct Associations {
    VEC(Association) all;
    Map exact_types;               /* by their canonical form */
    VEC(const Type *) loose_types; /* those that can be compatible with a different type */
    bool has_default;
} Associations;

/* Exactly one of the three is set. A lone word is not looked up, since it may mean nothing outside the attribute. */
typedef struct AttributeArgument {
    Loc loc;
    Name *word;
    Expr *expr;
    const Type *type;
} AttributeArgument;

typedef VEC(AttributeArgument) AttributeArguments;

/* What the attributes at one place say. Zero means that nothing was said. */
typedef struct AttributeSet {
    Attributes of_symbol;
    Loc loc;
    Loc kernel_loc; /* of one that only a kernel may have */
    uint32_t vector_size, vector_width;
    uint8_t mode_size;  /* of mode(QI) and its kin */
    bool mode_is_real;  /* it is SF or DF */
    bool has_other_pcs; /* see Type */
    AddressSpace space;
    Unrolling unrolling;
    uint32_t unroll_count;
} AttributeSet;

typedef enum __attribute__((packed)) StorageClass {
    STORAGE_NONE,
    STORAGE_TYPEDEF,
    STORAGE_EXTERN,
    STORAGE_STATIC,
    STORAGE_AUTO,
    STORAGE_REGISTER,
} StorageClass;

static inline bool storage_is_automatic(StorageClass storage)
{
    return storage == STORAGE_AUTO || storage == STORAGE_REGISTER;
}

/* The keywords that may stand in a list of specifiers, other than those that start something longer. */
typedef enum Word {
    WORD_VOID,
    WORD_BOOL,
    WORD_CHAR,
    WORD_INT,
    WORD_INT128,
    WORD_HALF,
    WORD_FLOAT,
    WORD_DOUBLE,
    WORD_FLOAT128,
    WORD_AUTO_TYPE,
    WORD_SHORT, /* the first that only changes another type */
    WORD_LONG,
    WORD_SIGNED,
    WORD_UNSIGNED,
    WORD_COMPLEX,
    WORD_TYPEDEF, /* in the order of StorageClass */
    WORD_EXTERN,
    WORD_STATIC,
    WORD_AUTO,
    WORD_REGISTER,
    WORD_CONST, /* in the order of the qualifiers' bits */
    WORD_VOLATILE,
    WORD_RESTRICT,
    WORD_ATOMIC,
    WORD_PRIVATE, /* in the order of AddressSpace */
    WORD_GLOBAL,
    WORD_CONSTANT,
    WORD_LOCAL,
    WORD_GENERIC,
    WORD_READ_ONLY, /* in the order of Access */
    WORD_WRITE_ONLY,
    WORD_READ_WRITE,
    WORD_THREAD_LOCAL,
    WORD_INLINE,
    WORD_NORETURN,
    WORD_KERNEL,
    WORD_PIPE,
    WORD_BLOCK_STORAGE,
    WORD_CONSTEXPR, /* the first that only C++ has */
    WORD_EXPLICIT,
    WORD_FRIEND,
    WORD_MUTABLE,
    WORD_VIRTUAL,
    WORD_OVERRIDE,
    WORD_FINAL,
} Word;

/* Sets of words, with a bit for each. Only these sets and the functions after them rely on the order. */
#define WORD_BIT(word) ((uint64_t)1 << (word))
#define WORD_RANGE(first, last) (2 * WORD_BIT(last) - WORD_BIT(first))
#define BASE_WORDS WORD_RANGE(WORD_VOID, WORD_AUTO_TYPE) /* a type has at most one of these */
#define TYPE_WORDS WORD_RANGE(WORD_VOID, WORD_COMPLEX)
#define SIGN_WORDS WORD_RANGE(WORD_SIGNED, WORD_UNSIGNED)
#define STORAGE_WORDS WORD_RANGE(WORD_TYPEDEF, WORD_REGISTER)
#define QUALIFIER_WORDS WORD_RANGE(WORD_CONST, WORD_ATOMIC)
#define SPACE_WORDS WORD_RANGE(WORD_PRIVATE, WORD_GENERIC)
#define ACCESS_WORDS WORD_RANGE(WORD_READ_ONLY, WORD_READ_WRITE)
#define FUNCTION_WORDS WORD_RANGE(WORD_INLINE, WORD_KERNEL)

static inline bool word_is_in(Word word, uint64_t words)
{
    return words & WORD_BIT(word);
}

static inline StorageClass word_storage(Word word)
{
    return (StorageClass)(STORAGE_TYPEDEF + word - WORD_TYPEDEF);
}

static inline unsigned word_qualifier(Word word)
{
    return QUALIFIER_CONST << (word - WORD_CONST);
}

static inline AddressSpace word_space(Word word)
{
    return (AddressSpace)(SPACE_PRIVATE + word - WORD_PRIVATE);
}

static inline Access word_access(Word word)
{
    return (Access)(ACCESS_READ + word - WORD_READ_ONLY);
}

/* Declaration specifiers (C17 6.7), or the qualifiers after a `*` or `[`. */
typedef struct Specifiers {
    Loc loc;
    uint64_t words; /* a bit for each Word */
    uint8_t long_count, qualifiers;
    StorageClass storage;
    AddressSpace space;
    Access access;
    bool is_faulty;
    uint32_t align;           /* by _Alignas */
    const Type *named;        /* by a typedef name, a tag, typeof or _Atomic() */
    const Type *resolved;     /* remembers sema_specified_type() */
    AttributeSet *attributes; /* or NULL */
} Specifiers;

static inline bool specifiers_have(const Specifiers *specifiers, Word word)
{
    return specifiers->words >> word & 1;
}

/* Unlike the others, _Thread_local can stand beside a second storage class. */
static inline bool specifiers_have_storage(const Specifiers *specifiers)
{
    return specifiers->storage || specifiers_have(specifiers, WORD_THREAD_LOCAL);
}

typedef struct Parameters {
    VEC(Symbol *) symbols;
    Map by_name;            /* only of a list of names */
    VEC(Symbol *) bindings; /* all that their scope held, to be bound again for a body */
    ExprList lengths;       /* of their variable arrays, to be evaluated on entry */
    Loc star_loc;           /* of a `[*]` in one of them */
    bool is_variadic;
    bool is_name_list; /* as in the old-style f(a, b) */
    bool has_prototype;
    struct FunctionTraits *traits; /* in C++, or NULL */
} Parameters;

typedef enum DerivationKind {
    DERIVE_POINTER,
    DERIVE_BLOCK,
    DERIVE_ARRAY,
    DERIVE_FUNCTION,
    DERIVE_REFERENCE,
    DERIVE_RVALUE_REFERENCE
} DerivationKind;

static inline bool derives_reference(DerivationKind kind)
{
    return kind == DERIVE_REFERENCE || kind == DERIVE_RVALUE_REFERENCE;
}

/* One `*`, `[]` or `()` of a declarator: a step from the specifiers' type towards the declared one. */
typedef struct Derivation {
    struct Derivation *next;
    DerivationKind kind;
    Loc loc;
    Specifiers *qualifiers; /* or NULL */
    Expr *length;           /* or NULL */
    bool has_star_length;
    Parameters *parameters;
} Derivation;

/* What a declaration says of one name, apart from the specifiers: the `*a[3]` of `int *a[3]` (C17 6.7.6). */
typedef struct Declarator {
    Name *name; /* NULL if it is abstract, as in the cast (int *) */
    Loc loc;
    uint32_t derivation_count;
    bool is_parameter;
    bool has_folded_length;  /* to standard C, an array in it has a variable length */
    Derivation *derivations; /* in the order of applying them, which is from the outside in */
    Specifiers *specifiers;
    AttributeSet *attributes; /* or NULL */
    Symbol *symbol;           /* once it is declared */
    struct Path *path;        /* in C++, the name with its qualifiers */
} Declarator;

/* `.name`, `[first]` or `[first ... last]`. */
typedef struct Designator {
    struct Designator *next;
    Loc loc;
    const Name *name;
    Expr *first, *last;
} Designator;

typedef struct InitializerItem {
    Designator *designators; /* or NULL */
    Expr *expr;              /* or NULL, for `braced` */
    struct Initializer *braced;
} InitializerItem;

/* A list in braces. */
typedef struct Initializer {
    Loc loc;
    VEC(InitializerItem) items;
} Initializer;

#endif
