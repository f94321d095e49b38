/* sema/specifiers.c: collects declaration specifiers, and finds the type that they name (C17 6.7.1 to 6.7.5). */
#include "sema/declaration.h"
#include "sema/opencl.h"

#define BIT(word) ((uint64_t)1 << (word))
#define BASE_WORDS (BIT(WORD_SHORT) - 1)
#define TYPE_WORDS (BIT(WORD_TYPEDEF) - 1)
#define SIGN_WORDS (BIT(WORD_SIGNED) | BIT(WORD_UNSIGNED))

const char *word_text(Word word)
{
    static const char texts[][14] = {
        "void",          "bool",        "char",      "int",      "__int128", "half",      "float",      "double",
        "__float128",    "__auto_type", "short",     "long",     "signed",   "unsigned",  "_Complex",   "typedef",
        "extern",        "static",      "auto",      "register", "const",    "volatile",  "restrict",   "_Atomic",
        "private",       "global",      "constant",  "local",    "generic",  "read_only", "write_only", "read_write",
        "_Thread_local", "inline",      "_Noreturn", "kernel",   "pipe",     "__block",   "constexpr",  "explicit",
        "friend",        "mutable",     "virtual",   "override", "final",
    };
    return texts[word];
}

static Specifiers *started(Sema *sema, Specifiers *specifiers, Loc loc)
{
    if (!specifiers) {
        specifiers = ARENA_NEW(&sema->scratch, Specifiers);
        specifiers->loc = loc;
    }
    return specifiers;
}

/* The words that `word` cannot stand with. */
static uint64_t rivals(Word word)
{
    const uint64_t integers = BIT(WORD_INT) | BIT(WORD_SHORT) | BIT(WORD_LONG) | SIGN_WORDS | BIT(WORD_COMPLEX);
    switch (word) {
    case WORD_CHAR:
    case WORD_INT128: return BASE_WORDS | BIT(WORD_SHORT) | BIT(WORD_LONG);
    case WORD_INT: return BASE_WORDS;
    case WORD_HALF:
    case WORD_FLOAT:
    case WORD_FLOAT128: return TYPE_WORDS & ~BIT(WORD_COMPLEX);
    case WORD_DOUBLE: return TYPE_WORDS & ~BIT(WORD_COMPLEX) & ~BIT(WORD_LONG);
    case WORD_SHORT: return (TYPE_WORDS & ~integers) | BIT(WORD_SHORT) | BIT(WORD_LONG);
    case WORD_LONG: return (TYPE_WORDS & ~integers & ~BIT(WORD_DOUBLE)) | BIT(WORD_SHORT);
    case WORD_SIGNED:
    case WORD_UNSIGNED:
        return (TYPE_WORDS & ~integers & ~BIT(WORD_CHAR) & ~BIT(WORD_INT128)) | (SIGN_WORDS & ~BIT(word));
    case WORD_COMPLEX: return BIT(WORD_VOID) | BIT(WORD_BOOL) | BIT(WORD_AUTO_TYPE);
    default: break;
    }
    if (word < WORD_TYPEDEF)
        return TYPE_WORDS;
    if (word <= WORD_REGISTER)
        return (BIT(WORD_CONST) - BIT(WORD_TYPEDEF)) & ~BIT(word);
    if (word >= WORD_PRIVATE && word <= WORD_GENERIC)
        return (BIT(WORD_READ_ONLY) - BIT(WORD_PRIVATE)) & ~BIT(word);
    if (word >= WORD_READ_ONLY && word <= WORD_READ_WRITE)
        return (BIT(WORD_THREAD_LOCAL) - BIT(WORD_READ_ONLY)) & ~BIT(word);
    return 0;
}

static COLD Specifiers *refuse_word(Sema *sema, Specifiers *specifiers, Loc loc, Word word, uint64_t clashing)
{
    if (clashing)
        SEMA_REPORT(sema, loc, specifiers_clash, .text = word_text(word),
                    .other_text = word_text(__builtin_ctzll(clashing)));
    else if (specifiers->named->tag && !specifiers->named->alias)
        SEMA_REPORT(sema, loc, second_type_after_tag, .type = specifiers->named);
    else if (!type_is_error(specifiers->named))
        SEMA_REPORT(sema, loc, second_type, .type = specifiers->named);
    specifiers->is_faulty |= word < WORD_TYPEDEF;
    return specifiers;
}

Specifiers *sema_add_word(Sema *sema, Specifiers *specifiers, Loc loc, Word word)
{
    specifiers = started(sema, specifiers, loc);
    uint64_t clashing = specifiers->words ? specifiers->words & rivals(word) : 0;
    if (word == WORD_LONG && specifiers->long_count == 2 - specifiers_have(specifiers, WORD_DOUBLE))
        clashing = BIT(WORD_LONG);
    if (word == WORD_DOUBLE && specifiers->long_count == 2)
        clashing = BIT(WORD_LONG);
    if (UNLIKELY(clashing || (specifiers->named && word < WORD_TYPEDEF)))
        return refuse_word(sema, specifiers, loc, word, clashing);

    specifiers->words |= BIT(word);
    specifiers->long_count += word == WORD_LONG;
    if (word >= WORD_TYPEDEF && word <= WORD_REGISTER)
        specifiers->storage = (StorageClass)(STORAGE_TYPEDEF + word - WORD_TYPEDEF);
    else if (word >= WORD_CONST && word <= WORD_ATOMIC)
        specifiers->qualifiers |= 1 << (word - WORD_CONST);
    else if (word >= WORD_PRIVATE && word <= WORD_GENERIC)
        specifiers->space = (AddressSpace)(SPACE_PRIVATE + word - WORD_PRIVATE);
    else if (word >= WORD_READ_ONLY && word <= WORD_READ_WRITE)
        specifiers->access = (Access)(ACCESS_READ + word - WORD_READ_ONLY);
    else if (word == WORD_BLOCK_STORAGE)
        SEMA_REPORT(sema, loc, block_storage);
    return specifiers;
}

Specifiers *sema_add_type(Sema *sema, Specifiers *specifiers, Loc loc, const Type *type)
{
    specifiers = started(sema, specifiers, loc);
    specifiers->named = type;
    return specifiers;
}

Specifiers *sema_add_attributes(Sema *sema, Specifiers *specifiers, Loc loc, AttributeSet *attributes)
{
    specifiers = started(sema, specifiers, loc);
    specifiers->attributes = sema_join_attributes(sema, specifiers->attributes, attributes);
    return specifiers;
}

Specifiers *sema_add_alignment(Sema *sema, Specifiers *specifiers, Loc loc, Expr *alignment)
{
    specifiers = started(sema, specifiers, loc);
    if (alignment->kind != EXPR_INTEGER || alignment->integer != 0) { /* _Alignas(0) says nothing (C17 6.7.5p6) */
        uint32_t align = sema_alignment(sema, alignment);
        specifiers->align = MAX(specifiers->align, align);
    }
    return specifiers;
}

const Type *sema_typedef_name(Sema *sema, Loc loc, Name *name)
{
    if (!name_is_type(name))
        sema_report_undeclared(sema, loc, name, true);
    Symbol *symbol = name->ordinary;
    symbol->is_used = true;
    if (symbol_has(symbol, ATTRIBUTE_DEPRECATED))
        SEMA_REPORT(sema, loc, deprecated, .name = name);
    return symbol->type;
}

static const Type *refuse_qualifier(Sema *sema, Loc loc, const char *qualifier, const Type *type)
{
    return SEMA_ERROR(sema, loc, bad_qualifier, .text = qualifier, .type = type)->type;
}

static bool can_be_atomic(const Type *type)
{
    return type->kind != TYPE_ARRAY && type_is_complete(type);
}

const Type *sema_atomic_type(Sema *sema, Loc loc, const Type *type)
{
    if (!can_be_atomic(type) || type->qualifiers)
        return refuse_qualifier(sema, loc, "_Atomic", type);
    return type_qualified(&sema->types, type, QUALIFIER_ATOMIC, SPACE_NONE);
}

const Type *sema_apply_qualifiers(Sema *sema, const Type *type, const Specifiers *written)
{
    AddressSpace space = written->space        ? written->space
                         : written->attributes ? written->attributes->space
                                               : SPACE_NONE;
    if ((!written->qualifiers && !space) || type_is_error(type))
        return type;
    const Type *element = type_without_arrays(type);
    if ((written->qualifiers & QUALIFIER_RESTRICT) &&
        ((element->kind != TYPE_POINTER && element->kind != TYPE_REFERENCE) || element->base->kind == TYPE_FUNCTION))
        return refuse_qualifier(sema, written->loc, "restrict", type);
    if ((written->qualifiers & QUALIFIER_ATOMIC) && !can_be_atomic(type))
        return refuse_qualifier(sema, written->loc, "_Atomic", type);
    if (space && ((type->space && type->space != space) || type->kind == TYPE_IMAGE || type->kind == TYPE_FUNCTION))
        return refuse_qualifier(sema, written->loc, space_name(space), type);
    if (space == SPACE_GENERIC && !sema_has_feature(sema, FEATURE_generic_address_space))
        return SEMA_ERROR(sema, written->loc, needs_feature, .text = "the generic address space",
                          .other_text = feature_macro(FEATURE_generic_address_space))
            ->type;
    return type_qualified(&sema->types, type, written->qualifiers, space);
}

static TypeKind kind_of_words(const Specifiers *specifiers)
{
    static const TypeKind bases[] = {
        [WORD_VOID] = TYPE_VOID,   [WORD_BOOL] = TYPE_BOOL,     [WORD_CHAR] = TYPE_CHAR,
        [WORD_INT] = TYPE_INT,     [WORD_INT128] = TYPE_INT128, [WORD_HALF] = TYPE_HALF,
        [WORD_FLOAT] = TYPE_FLOAT, [WORD_DOUBLE] = TYPE_DOUBLE, [WORD_FLOAT128] = TYPE_FLOAT128,
    };
    uint64_t words = specifiers->words;
    if ((words & TYPE_WORDS) == BIT(WORD_COMPLEX))
        return TYPE_DOUBLE;
    TypeKind kind = words & BASE_WORDS ? bases[__builtin_ctzll(words)] : TYPE_INT;
    if (kind == TYPE_CHAR)
        return words & BIT(WORD_UNSIGNED) ? TYPE_UCHAR : words & BIT(WORD_SIGNED) ? TYPE_SCHAR : TYPE_CHAR;
    if (kind == TYPE_DOUBLE)
        return specifiers->long_count ? TYPE_LONG_DOUBLE : TYPE_DOUBLE;
    if (words & BIT(WORD_SHORT))
        kind = TYPE_SHORT;
    return (TypeKind)(kind + 2 * specifiers->long_count + specifiers_have(specifiers, WORD_UNSIGNED));
}

static const Type *type_of_words(Sema *sema, const Specifiers *specifiers)
{
    if (specifiers_have(specifiers, WORD_AUTO_TYPE)) /* where it may stand, sema_declare() has seen to it */
        return SEMA_ERROR(sema, specifiers->loc, bad_auto_type)->type;
    if (!(specifiers->words & TYPE_WORDS) && specifiers_have(specifiers, WORD_KERNEL))
        return SEMA_ERROR(sema, specifiers->loc, kernel_without_void)->type;
    if (!(specifiers->words & TYPE_WORDS) && sema->language->c != C_89)
        SEMA_REPORT(sema, specifiers->loc, implicit_int);
    const Type *type = sema_type(sema, kind_of_words(specifiers));
    if (type->kind >= TYPE_DOUBLE && !sema_require_enabled_type(sema, specifiers->loc, type))
        return sema_error_type(sema);
    bool is_wide = type->kind == TYPE_INT128 || type->kind == TYPE_UINT128 || type->kind == TYPE_FLOAT128;
    if (is_wide && sema->target->pointer_size < 8)
        return SEMA_ERROR(sema, specifiers->loc, type_not_on_target, .type = type, .text = sema->target->triple)->type;
    return specifiers_have(specifiers, WORD_COMPLEX) ? type_complex(&sema->types, type) : type;
}

const Type *sema_specified_type(Sema *sema, Specifiers *specifiers)
{
    if (specifiers->resolved)
        return specifiers->resolved;
    const Type *type = specifiers->is_faulty ? sema_error_type(sema)
                       : specifiers->named   ? specifiers->named
                                             : type_of_words(sema, specifiers);
    if (sema_is_opencl(sema))
        opencl_check_named_type(sema, specifiers->loc, type);
    if (specifiers->attributes)
        type = sema_attributed_type(sema, type, specifiers->attributes);
    if (specifiers->access || type->kind == TYPE_IMAGE || specifiers_have(specifiers, WORD_PIPE))
        type = opencl_apply_access(sema, specifiers, type);
    return specifiers->resolved = sema_apply_qualifiers(sema, type, specifiers);
}
