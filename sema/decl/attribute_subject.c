/* sema/decl/attribute_subject.c: whether an attribute fits what it is written on. The verdicts are Clang's: some
 * misplaced ones are ignored with a warning, and others are errors. */
#include "sema/decl/attribute.h"

static const char *describe(unsigned subject)
{
    switch (subject & ~(ON_CALLABLE | ON_THREAD_LOCAL | ON_KERNEL)) {
    case ON_FUNCTION: return "a function";
    case ON_STATIC: return "a static variable";
    case ON_LOCAL: return "a local variable";
    case ON_PARAMETER: return "a parameter";
    case ON_MEMBER: return "a member";
    case ON_TYPEDEF: return "a typedef name";
    case ON_RECORD: return "a struct or union";
    case ON_ENUMERATION: return "an enumeration";
    case ON_ENUMERATOR: return "an enumerator";
    default: return "a statement";
    }
}

static bool fits(Sema *sema, const WrittenAttribute *written, unsigned subject)
{
    const AttributeRow *row = written->row;
    if (row->subjects & subject)
        return true;
    if (row->is_strict || subject & (ON_STATEMENT | ON_EMPTY_STATEMENT))
        SEMA_REPORT(sema, written->loc, misplaced_attribute, .text = row->word, .other_text = describe(subject));
    else
        SEMA_REPORT(sema, written->loc, attribute_ignored, .text = row->word, .other_text = describe(subject));
    return false;
}

/* NULL unless it is a function, or a pointer to one, or a block. */
static const Type *called_type(const Type *type)
{
    if (type->kind == TYPE_POINTER || type->kind == TYPE_BLOCK || type->kind == TYPE_REFERENCE)
        type = type->base;
    return type->kind == TYPE_FUNCTION ? type : NULL;
}

/* What the attribute should have named, if a parameter of this type will not do; otherwise NULL. */
static const char *wanted_instead(AttributeReader reader, const Type *type)
{
    if (type_is_error(type))
        return NULL;
    if (reader == READ_INTEGER_POSITIONS)
        return type_is_integer(type) ? NULL : "the position of an integer parameter";
    if (reader == READ_POINTER_POSITIONS)
        return NULL;
    bool is_string = type->kind == TYPE_POINTER && type_is_integer(type->base) && type->base->size == 1;
    return is_string ? NULL : "the position of a string parameter";
}

static void check_positions(Sema *sema, const WrittenAttribute *written, const Type *function)
{
    AttributeReader reader = written->row->reader;
    uint32_t count = function->parameter_count;
    if (reader == READ_INTEGER_POSITIONS && function->base->kind != TYPE_POINTER) {
        SEMA_REPORT(sema, written->loc, attribute_ignored, .text = written->row->word,
                    .other_text = "a function that returns no pointer");
        return;
    }
    for (uint32_t i = 0; i < written->position_count; i++) {
        uint32_t position = written->positions[i];
        const char *wanted = NULL;
        if (!position) /* it was faulty, or is the 0 with which `format` checks no arguments */
            continue;
        if (reader == READ_FORMAT && i == 1)
            wanted = position == count + 1 || !function->is_variadic ? NULL : "the position of the '...', or 0";
        else if (position <= count)
            wanted = wanted_instead(reader, function->parameters[position - 1]);
        else if (reader != READ_POINTER_POSITIONS || !function->is_variadic)
            wanted = "the position of a parameter";
        if (wanted)
            SEMA_REPORT(sema, written->loc, bad_attribute_argument, .text = written->row->word, .other_text = wanted);
    }
}

/* `type` is NULL for a subject that has none. */
static uint32_t check_each(Sema *sema, const Attributes *attributes, unsigned subject, const Type *type)
{
    const Type *function = type ? called_type(type) : NULL;
    if (function || (type && type_is_error(type)))
        subject |= ON_CALLABLE;
    uint32_t dropped = 0;
    for (const WrittenAttribute *written = attributes->written; written; written = written->earlier) {
        if (!fits(sema, written, subject))
            dropped |= written->row->reader == READ_RESTRAINT ? 0 : written->row->flag;
        else if (written->position_count && function && function->has_prototype && !sema->language->is_cplusplus)
            check_positions(sema, written, function);
    }
    return dropped;
}

void sema_check_attributes(Sema *sema, const AttributeSet *attributes, Subject subject, const Type *type)
{
    if (attributes)
        check_each(sema, &attributes->of_symbol, subject, type);
}

/* Whether a function is a kernel is for sema/opencl/kernel.c to ask. */
static unsigned subject_of(Sema *sema, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_FUNCTION)
        return ON_FUNCTION | (sema_is_opencl(sema) ? ON_KERNEL : 0);
    if (symbol->kind == SYMBOL_TYPEDEF)
        return ON_TYPEDEF;
    if (symbol->is_parameter)
        return ON_PARAMETER;
    if (symbol->duration == DURATION_AUTOMATIC)
        return ON_LOCAL;
    return ON_STATIC | (symbol->duration == DURATION_THREAD ? ON_THREAD_LOCAL : 0);
}

uint32_t check_symbol_attributes(Sema *sema, const Symbol *symbol, const Attributes *attributes)
{
    unsigned subject = subject_of(sema, symbol);
    uint32_t dropped = check_each(sema, attributes, subject, symbol->type);
    /* Only a name that the linker sees can be weak; a weak reference, though, stands for another name. */
    uint32_t weakness = attributes->flags & ~dropped & (ATTRIBUTE_WEAK | ATTRIBUTE_WEAKREF);
    if (weakness == ATTRIBUTE_WEAK && symbol->linkage != LINKAGE_EXTERNAL && subject != ON_PARAMETER)
        SEMA_REPORT(sema, symbol->loc, misplaced_attribute, .text = "weak",
                    .other_text = "a name that only this file sees");
    if (weakness & ATTRIBUTE_WEAKREF && symbol->linkage == LINKAGE_EXTERNAL)
        SEMA_REPORT(sema, symbol->loc, misplaced_attribute, .text = "weakref",
                    .other_text = "a name that is not static");
    return dropped;
}
