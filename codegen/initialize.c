/* codegen/initialize.c: gives automatic objects their first values (C17 6.7.9). A table of numbers is copied from a
 * constant; anything else is cleared, if it has gaps, and then stored piece by piece. */
#include "codegen/cxx/cxx.h"
#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"
#include "codegen/global.h"

/* Up to this many bytes, storing each number is cheaper than copying them from a constant. */
enum { LARGEST_STORED_TABLE = 16 };

/* What a first look at an initialiser finds: how much of the object it covers, and whether all its values are
 * numbers. */
typedef struct Survey {
    uint64_t given_bytes;
    bool has_only_numbers;
} Survey;

static uint64_t string_bytes(const Expr *string)
{
    return MIN(string->string.size, string->type->size);
}

static const Member *initialized_member(const Expr *list, const InitialValue *item)
{
    return list->type->kind == TYPE_ARRAY ? NULL : &list->type->tag->members.items[item->index];
}

static void survey_value(Survey *survey, const Expr *value)
{
    switch (value->kind) {
    case EXPR_ZERO: break;
    case EXPR_STRING: survey->given_bytes += string_bytes(value); break;
    case EXPR_VECTOR:
        VEC_FOR_EACH (part, value->list)
            survey->has_only_numbers &= (*part)->kind == EXPR_INTEGER || (*part)->kind == EXPR_REAL;
        survey->given_bytes += value->type->size;
        break;
    case EXPR_INITIALIZER:
        VEC_FOR_EACH (item, value->initializer) {
            const Member *member = initialized_member(value, item);
            uint64_t before = survey->given_bytes;
            survey_value(survey, item->value);
            /* A bit-field counts as a gap, since writing it reads the bytes around it. */
            if (member && member->is_bit_field)
                survey->given_bytes = before;
        }
        break;
    default:
        survey->has_only_numbers &= value->kind == EXPR_INTEGER || value->kind == EXPR_REAL;
        survey->given_bytes += value->type->size;
    }
}

static NOINLINE void copy_constant(Codegen *gen, IrValue *constant, Address object, uint64_t size)
{
    IrVariable *source = private_constant(gen, ir_name(gen->module, "__const"), constant, object.align);
    emit_copy(gen, object, (Address){&source->global.value, object.align, false}, size);
}

/* How the values of an initialiser list are being stored. */
typedef struct Filling {
    bool is_cleared; /* the object is all zeros already, so a 0 need not be stored */
    Map *evaluated;  /* under a range, as in [0 ... 9] = f(), from an Expr to its value; otherwise NULL */
} Filling;

/* GNU C evaluates the value of a range once, however many elements get it (GNU, "Designated Initializers"). */
static IrValue *value_once(Codegen *gen, const Expr *value, Filling filling)
{
    if (!filling.evaluated)
        return emit_value(gen, value);
    void **known = map_slot(&gen->scratch, filling.evaluated, map_key(value));
    if (!*known)
        *known = emit_lasting_value(gen, value);
    return *known;
}

static void fill(Codegen *gen, const Expr *value, Address object, Filling filling);

static void fill_parts(Codegen *gen, const Expr *list, Address object, Filling filling)
{
    if (list->has_range && !filling.evaluated)
        filling.evaluated = ARENA_NEW(&gen->scratch, Map);
    VEC_FOR_EACH (item, list->initializer) {
        const Expr *value = item->value;
        if (value->kind == EXPR_ZERO || (filling.is_cleared && value->kind == EXPR_INTEGER && !value->integer))
            continue;
        const Member *member = initialized_member(list, item);
        if (!member) {
            fill(gen, value, address_of_part(gen, object, item->index), filling);
            continue;
        }
        Place place = member_place(gen, object, list->type, member);
        if (place.bit_width)
            write_place(gen, &place, value_once(gen, value, filling));
        else
            fill(gen, value, place.address, filling);
    }
}

static void fill(Codegen *gen, const Expr *value, Address object, Filling filling)
{
    if (value->kind == EXPR_INITIALIZER) {
        fill_parts(gen, value, object, filling);
    } else if (value->kind == EXPR_STRING) {
        if (string_bytes(value))
            copy_constant(gen, lower_string(gen, value, string_bytes(value) / value->type->base->size), object,
                          string_bytes(value));
    } else if (filling.evaluated) {
        object = address_as(gen, object, memory_type(gen, value->type));
        emit_store(gen, value_once(gen, value, filling), object, value->type);
    } else {
        emit_initialization(gen, value, object);
    }
}

/* What the list leaves out is zero (C17 6.7.9p21). A table that is mostly zeros, as `int a[100] = {1}` is, is
 * cleared and then stored into, which saves a large constant. */
static NOINLINE void initialize_from_list(Codegen *gen, const Expr *value, Address object, uint64_t size)
{
    Survey survey = {.has_only_numbers = true};
    survey_value(&survey, value);
    bool is_table = survey.has_only_numbers && (size > LARGEST_STORED_TABLE || value->kind == EXPR_STRING);
    if (is_table && survey.given_bytes > size / 4) {
        copy_constant(gen, lower_constant(gen, value), object, size);
        return;
    }
    bool has_gaps = survey.given_bytes < size;
    if (has_gaps)
        emit_clear(gen, object, size);
    fill(gen, value, object, (Filling){.is_cleared = has_gaps});
}

/* For `struct S s = other;` or `struct S s = f();`. A call that returns its result in memory is given the new
 * object's address if that will do, which saves a copy. */
static NOINLINE void initialize_aggregate(Codegen *gen, const Expr *value, Address object, uint64_t size)
{
    const Type *type = value->type;
    bool is_load = value->kind == EXPR_CONVERT && value->conversion == CONVERT_LOAD;
    if (is_load && !(value->operand->type->qualifiers & QUALIFIER_ATOMIC)) {
        emit_copy(gen, object, emit_place(gen, value->operand).address, size);
        return;
    }
    bool is_call = value->kind == EXPR_CALL || (value->kind == EXPR_BUILTIN && stays_in_memory(type));
    bool can_hold_result = is_call && object.pointer->type->address_space == IR_PRIVATE &&
                           object.align >= type->plain->align && !object.is_volatile &&
                           (size == type->size || stays_in_memory(type));
    IrValue *result = can_hold_result ? emit_call(gen, value, object.pointer) : emit_value(gen, value);
    if (!can_hold_result || result != object.pointer)
        emit_copy(gen, object, address_of(result, type->plain), size);
}

void emit_initialization_within(Codegen *gen, const Expr *value, Address object, uint64_t size)
{
    object = address_as(gen, object, memory_type(gen, value->type));
    if (!type_is_aggregate(value->type))
        emit_store(gen, emit_value(gen, value), object, value->type);
    else if (value->kind == EXPR_ZERO)
        emit_clear(gen, object, size);
    else if (value->kind == EXPR_INITIALIZER || value->kind == EXPR_STRING)
        initialize_from_list(gen, value, object, size);
    else if (value->kind == EXPR_IN_PLACE)
        emit_in_place(gen, value, object);
    else
        initialize_aggregate(gen, value, object, size);
}

void emit_initialization(Codegen *gen, const Expr *value, Address object)
{
    emit_initialization_within(gen, value, object, value->type->size);
}

IrValue *emit_lasting_value(Codegen *gen, const Expr *value)
{
    if (!type_is_aggregate(value->type))
        return emit_value(gen, value);
    Address copy = emit_temporary(gen, value->type);
    emit_initialization(gen, value, copy);
    return copy.pointer;
}
