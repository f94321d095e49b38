/* sema/decl/enumeration.c: enumerators, and the integer type beneath an enumeration (C17 6.7.2.2). */
#include "sema/constant/fold.h"
#include "sema/decl/declaration.h"
#include "sema/decl/tag.h"
#include "sema/pedantic.h"

Symbol *sema_new_enumerator(Sema *sema, Name *name, Loc loc, const Type *type, Int128 value)
{
    Symbol *enumerator = symbol_new(sema, sema->permanent, SYMBOL_ENUMERATOR, name, loc, type);
    enumerator->initializer = ARENA_NEW(sema->permanent, Expr);
    *enumerator->initializer = (Expr){.kind = EXPR_INTEGER, .loc = loc, .type = type, .integer = value};
    return enumerator;
}

/* The first integer type, from `smallest` bytes up, that holds the range. It is unsigned unless a value is negative. */
static const Type *type_for_range(const Sema *sema, uint64_t smallest, Int128 lowest, Int128 highest)
{
    for (uint64_t size = smallest;; size *= 2) {
        const Type *type = type_integer_of_size(&sema->types, size, lowest < 0);
        if (size == 8 || (wrap_integer(type, lowest) == lowest && wrap_integer(type, highest) == highest))
            return type;
    }
}

static bool fits_int(const Sema *sema, Int128 value)
{
    return wrap_integer(sema_type(sema, TYPE_INT), value) == value;
}

/* GNU C lets an enumerator be wider than an int. Until the closing brace, it then has the type of what it came from. */
static const Type *enumerator_type(const Sema *sema, Int128 value, const Type *source)
{
    if (fits_int(sema, value))
        return sema_type(sema, TYPE_INT);
    return wrap_integer(source, value) == value ? sema_type(sema, source->kind) : type_for_range(sema, 4, value, value);
}

/* An enumerator with no value of its own is one more than the one before, and the first is 0 (C17 6.7.2.2p3). */
Symbol *sema_next_enumerator(Sema *sema, const Tag *tag, Loc loc, Name *name, Expr *value)
{
    const Symbol *previous = tag->enumerators.count ? VEC_LAST(tag->enumerators) : NULL;
    Int128 number = previous ? previous->initializer->integer + 1 : 0;
    const Type *source = previous ? previous->type : sema_type(sema, TYPE_INT);
    if (value && sema_integer_constant(sema, value, "an enumerator's value", &number))
        source = value->type;
    if (number < INT64_MIN || number > UINT64_MAX) {
        SEMA_REPORT(sema, loc, enumerator_too_large, .name = name);
        number = 0;
    } else if (!fits_int(sema, number) && (value || fits_int(sema, number - 1))) {
        REPORT_IN_C(sema, loc, enumerator_beyond_int, .name = name);
    }
    return sema_new_enumerator(sema, name, loc, enumerator_type(sema, number, source), number);
}

void sema_add_enumerator(Sema *sema, TagDefinition *definition, Loc loc, Name *name, Expr *value)
{
    Symbol *enumerator = sema_next_enumerator(sema, definition->tag, loc, name, value);
    VEC_PUSH(sema->permanent, definition->tag->enumerators, enumerator);
    if (sema_require_new_name(sema, loc, name))
        sema_bind(sema, enumerator);
}

/* The compiler may choose any integer type that holds all the values (C17 6.7.2.2p4), so the choice waits for the
 * closing brace. The enumerators themselves stay ints if they fit. */
const Type *sema_end_enumeration(Sema *sema, TagDefinition *definition, AttributeSet *attributes)
{
    Tag *tag = definition->tag;
    Int128 lowest = 0, highest = 0;
    VEC_FOR_EACH (enumerator, tag->enumerators) {
        lowest = MIN(lowest, (*enumerator)->initializer->integer);
        highest = MAX(highest, (*enumerator)->initializer->integer);
    }
    attributes = sema_join_attributes(sema, definition->attributes, attributes);
    sema_check_attributes(sema, attributes, ON_ENUMERATION, NULL);
    bool is_packed =
        sema->context->options.code.short_enums || (attributes && (attributes->of_symbol.flags & ATTRIBUTE_PACKED));
    if (attributes && (attributes->mode_size > 8 || attributes->mode_is_real))
        SEMA_REPORT(sema, attributes->loc, unsupported, .text = "an enumeration in the mode TI, SF or DF");
    uint64_t smallest = attributes && attributes->mode_size ? MIN(attributes->mode_size, 8) : is_packed ? 1 : 4;
    const Type *underlying = type_for_range(sema, smallest, lowest, highest);
    VEC_FOR_EACH (enumerator, tag->enumerators)
        if (!fits_int(sema, (*enumerator)->initializer->integer))
            (*enumerator)->type = underlying;
    type_complete_tag(&sema->types, tag, underlying->kind, underlying->size, underlying->align);
    tag->is_being_defined = false;
    return tag->type;
}
