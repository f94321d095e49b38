/* sema/builtin/check.c: the rules of irregular builtins that a signature cannot state (CHECKED_BY in builtins.def).
 * A checker sees the arguments before they are converted. It may say what gentype is, but never what the call gives. */
#include "sema/builtin/call.h"

#include "sema/builtin/pattern.h"
#include "sema/expr/convert.h"
#include "sema/scope.h"
#include "support/config/limits.h"

typedef struct Check {
    Sema *sema;
    const CallSite *site;
    Binding *binding;
} Check;

static Expr *argument(const Check *check, uint32_t index)
{
    return check->site->arguments.items[index];
}

/* A message about one argument: {name} is the builtin's, {count} the argument's place and {type} its type. False. */
#define REFUSE(check, index, ...)                                                                                      \
    (SEMA_REPORT((check)->sema, argument(check, index)->range.first, __VA_ARGS__, .name = (check)->binding->name,      \
                 .count = (index) + 1, .type = argument(check, index)->type, .range = argument(check, index)->range),  \
     false)

static bool require(const Check *check, uint32_t index, bool holds, const char *what)
{
    return holds || REFUSE(check, index, builtin_argument_must_be, .text = what);
}

static bool require_constant(const Check *check, uint32_t index, int64_t lowest, int64_t highest)
{
    const Expr *value = argument(check, index);
    if (value->kind == EXPR_INTEGER && type_is_integer(value->type) && value->integer >= lowest &&
        value->integer <= highest)
        return true;
    return REFUSE(check, index, builtin_constant_range,
                  .text = arena_format(&check->sema->tree, "%lld to %lld", (long long)lowest, (long long)highest));
}

/* OpenCL C, "Reinterpreting Types Using as_type() and as_typen()". */
static bool check_same_size(Check *check)
{
    const Type *from = argument(check, 0)->type;
    const Type *to = binding_intern(check->sema, check->binding)->signature->base;
    bool has_bits =
        (type_is_number(from) && from->kind != TYPE_BOOL) || from->kind == TYPE_VECTOR || from->kind == TYPE_POINTER;
    return require(check, 0, has_bits, "a number other than a bool, or a vector") &&
           (from->size == to->size || REFUSE(check, 0, reinterpretation_changes_size, .other_type = to));
}

/* A count or an index is not converted from a real, as an ordinary function's would be. */
static bool require_integers(const Check *check)
{
    for (uint32_t i = 0; i < check->binding->parameter_count; i++)
        if (type_is_integer(check->binding->parameters[i]) &&
            !require(check, i, type_is_integer(argument(check, i)->type), "an integer"))
            return false;
    return true;
}

static bool check_pointer(Check *check)
{
    return require(check, 0, argument(check, 0)->type->kind == TYPE_POINTER, "a pointer");
}

static bool check_format(Check *check)
{
    uint32_t format = check->binding->parameter_count - 1;
    return require(check, format, argument(check, format)->type->kind == TYPE_POINTER, "a string");
}

/* OpenCL C, "Pipe Functions". */
static bool check_pipe(Check *check)
{
    const Type *pipe = argument(check, 0)->type;
    Access wanted = check->binding->parameters[0]->access;
    return require(check, 0, pipe->kind == TYPE_PIPE, "a pipe") &&
           require(check, 0, pipe->access == wanted,
                   wanted == ACCESS_READ ? "a read_only pipe" : "a write_only pipe") &&
           require_integers(check);
}

static bool check_pipe_packet(Check *check)
{
    if (!check_pipe(check))
        return false;
    uint32_t last = check->binding->parameter_count - 1;
    const Type *packet = argument(check, 0)->type->base, *pointer = argument(check, last)->type;
    return (pointer->kind == TYPE_POINTER && types_are_compatible(pointer->base->plain, packet->plain)) ||
           REFUSE(check, last, wrong_pipe_packet, .other_type = packet);
}

/* Which parameter takes the block; their number if none does. */
static uint32_t block_position(const BuiltinRow *row)
{
    const Term *patterns[MAX_PARAMETERS];
    uint32_t count = row_parameters(row, patterns), position = 0;
    while (position < count && !term_is_block(*patterns[position]))
        position++;
    return position;
}

/* OpenCL C, "Arguments That are a Pointer Type to Local Address Space". */
static bool check_queried_block(Check *check)
{
    uint32_t position = block_position(check->binding->row);
    const Type *block = argument(check, position)->type;
    if (!require(check, position, block->kind == TYPE_BLOCK, "a block"))
        return false;
    if (!require(check, position, block->base->base->kind == TYPE_VOID, "a block that returns 'void'"))
        return false;
    bool takes_any_pointee = check->sema->language->is_enabled_by_pragma[FEATURE_cl_khr_device_enqueue_local_arg_types];
    for (uint32_t i = 0; i < block->base->parameter_count; i++) {
        const Type *parameter = block->base->parameters[i];
        if (parameter->kind != TYPE_POINTER || parameter->base->space != SPACE_LOCAL ||
            (parameter->base->kind != TYPE_VOID && !takes_any_pointee))
            return REFUSE(check, position, block_takes_only_local_memory, .other_type = parameter);
    }
    return expr_block_literal(argument(check, position)) || REFUSE(check, position, block_is_not_known);
}

static bool check_enqueued_block(Check *check)
{
    if (!check_queried_block(check))
        return false;
    ExprList arguments = check->site->arguments;
    uint32_t position = block_position(check->binding->row);
    uint32_t wanted = arguments.items[position]->type->base->parameter_count, given = arguments.count - position - 1;
    if (wanted != given) {
        SEMA_REPORT(check->sema, check->site->loc, wrong_number_of_local_sizes, .count = wanted, .other_count = given,
                    .range = arguments.items[position]->range);
        return false;
    }
    for (uint32_t i = position + 1; i < arguments.count; i++) {
        if (!require(check, i, type_is_integer(arguments.items[i]->type),
                     "an integer, the size of a block of local memory"))
            return false;
        arguments.items[i] = sema_convert(check->sema, arguments.items[i], check->sema->types.size_type);
    }
    for (uint32_t i = 0; i < position; i++) {
        const Type *parameter = check->binding->parameters[i], *type = arguments.items[i]->type;
        bool is_event_list = type->kind == TYPE_POINTER && type->base->kind == TYPE_CLK_EVENT;
        if (parameter->kind == TYPE_POINTER &&
            !require(check, i, is_event_list || expr_is_null_pointer(arguments.items[i]), "a pointer to clk_event_t"))
            return false;
    }
    return require_integers(check);
}

static bool check_real(Check *check)
{
    uint32_t last = check->binding->parameter_count - 1;
    return require(check, last, type_is_real(argument(check, last)->type), "a real floating-point number");
}

/* C17 7.12.14: the usual arithmetic conversions apply. */
static bool check_real_pair(Check *check)
{
    Sema *sema = check->sema;
    const Type *left = argument(check, 0)->type, *right = argument(check, 1)->type;
    const char *what = "a real floating-point number";
    if (!require(check, 0, type_is_number(left), what) || !require(check, 1, type_is_number(right), what) ||
        !require(check, 0, type_is_real(left) || type_is_real(right), what))
        return false;
    check->binding->gentype = sema_common_type(sema, left->plain, right->plain)->plain;
    return binding_instantiate(sema, check->binding);
}

static bool require_same_types(const Check *check)
{
    const Type *first = argument(check, 0)->type;
    return argument(check, 1)->type->plain == first->plain ||
           REFUSE(check, 1, builtin_types_differ, .other_type = first);
}

static bool check_complex_parts(Check *check)
{
    return require_same_types(check) && check_real(check);
}

static bool is_changeable(const Type *pointer)
{
    return pointer->kind == TYPE_POINTER && !(pointer->base->qualifiers & QUALIFIER_CONST) &&
           pointer->base->space != SPACE_CONSTANT;
}

static bool check_overflow(Check *check)
{
    const Type *result = argument(check, 2)->type;
    return require(check, 0, type_is_integer(argument(check, 0)->type), "an integer") &&
           require(check, 1, type_is_integer(argument(check, 1)->type), "an integer") &&
           require(check, 2, is_changeable(result) && type_is_integer(result->base) && result->base->kind != TYPE_BOOL,
                   "a pointer to an integer that can be changed");
}

/* othertype is a vector with a lane for each index. An index of -1 leaves its lane undefined. */
static bool check_shuffle(Check *check)
{
    const Type *vector = argument(check, 0)->type;
    if (!require(check, 0, vector->kind == TYPE_VECTOR, "a vector") || !require_same_types(check))
        return false;
    uint32_t lanes = check->site->arguments.count - 2;
    if (vector->is_gnu_vector ? !is_power_of_two(lanes) || lanes > LIMIT_VECTOR_LANES : !is_vector_width(lanes)) {
        SEMA_REPORT(check->sema, check->site->loc, shuffle_has_no_type, .count = lanes, .range = check->site->range);
        return false;
    }
    for (uint32_t i = 0; i < lanes; i++)
        if (!require_constant(check, i + 2, -1, 2 * vector->width - 1))
            return false;
    check->binding->othertype =
        (vector->is_gnu_vector ? type_gnu_vector : type_vector)(&check->sema->types, vector->base, lanes);
    return true;
}

/* After the address may come whether it will be written, and how long to keep it. */
static bool check_prefetch(Check *check)
{
    uint32_t count = check->site->arguments.count;
    return (count < 2 || require_constant(check, 1, 0, 1)) && (count < 3 || require_constant(check, 2, 0, 3)) &&
           (count < 4 || require(check, 3, false, "left out"));
}

static bool check_frame_level(Check *check)
{
    return require_constant(check, 0, 0, UINT16_MAX);
}

static bool check_object_size(Check *check)
{
    return require_constant(check, 1, 0, 3);
}

static bool check_stack_alignment(Check *check)
{
    return require_constant(check, 1, 8, 1 << 28) &&
           require(check, 1, is_power_of_two((uint64_t)argument(check, 1)->integer), "a power of two, in bits");
}

/* C17 7.16.1. A va_list that is an array has become a pointer already; of any other, the address is taken here. */
static bool pass_list_by_address(Check *check, uint32_t index)
{
    Expr *list = argument(check, index);
    const Type *type = sema_va_list_type(check->sema);
    if (type->kind == TYPE_ARRAY)
        return require(check, index, list->type->kind == TYPE_POINTER && list->type->base->plain == type->base->plain,
                       "a va_list");
    bool is_object = list->kind == EXPR_CONVERT && list->conversion == CONVERT_LOAD && list->type->plain == type->plain;
    if (!require(check, index, is_object, "a va_list"))
        return false;
    const Type *pointer = sema_pointer_to(check->sema, list->operand->type);
    check->site->arguments.items[index] = expr_unary(check->sema, EXPR_ADDRESS, list->loc, pointer, list->operand);
    return true;
}

static bool check_va_list(Check *check)
{
    return pass_list_by_address(check, 0) && (check->site->arguments.count < 2 || pass_list_by_address(check, 1));
}

static bool check_va_start(Check *check)
{
    const Function *function = check->sema->body ? check->sema->body->function : NULL;
    if (!function || !function->symbol->type->is_variadic) {
        SEMA_REPORT(check->sema, check->site->loc, va_start_needs_ellipsis, .range = check->site->range);
        return false;
    }
    const Expr *last = expr_as_written(argument(check, 1));
    if (function->parameters.count && (last->kind != EXPR_SYMBOL || last->symbol != VEC_LAST(function->parameters)))
        SEMA_REPORT(check->sema, last->loc, va_start_wants_last_parameter, .range = last->range);
    return pass_list_by_address(check, 0);
}

/* __builtin_va_arg_pack hands on a function's `...`, which clef has no way to do. So it is allowed only where, as in
 * glibc's wrappers, codegen can drop the definition and call the external function instead. */
static bool check_forwarding(Check *check)
{
    const Symbol *function = check->sema->body ? check->sema->body->function->symbol : NULL;
    if (function && function->is_inline_definition && function->type->is_variadic && !sema_is_opencl(check->sema))
        return true;
    SEMA_REPORT(check->sema, check->site->loc, cannot_forward_arguments, .name = check->binding->name,
                .range = check->site->range);
    return false;
}

/* The first argument points at the object, and any other pointer in the signature at something as large. */
static bool check_atomic_object(Check *check)
{
    const Type *pointer = argument(check, 0)->type;
    if (!require(check, 0, pointer->kind == TYPE_POINTER && pointer->base->size > 0, "a pointer to an object") ||
        !require(check, 0, check->binding->row->operation == OPERATION_atomic_load || is_changeable(pointer),
                 "a pointer to an object that can be changed"))
        return false;
    const Term *patterns[MAX_PARAMETERS];
    for (uint32_t i = 1, count = row_parameters(check->binding->row, patterns); i < count; i++) {
        const Type *other = argument(check, i)->type;
        bool fits =
            other->kind == TYPE_POINTER && (other->base->kind == TYPE_VOID || other->base->size == pointer->base->size);
        if (*patterns[i] == TERM_pointer && !require(check, i, fits, "a pointer to an object of the atomic one's size"))
            return false;
    }
    return true;
}

static bool check_atomic_value(Check *check)
{
    const Type *object = check->binding->gentype;
    return check_atomic_object(check) && require(check, 0, type_is_integer(object) || object->kind == TYPE_POINTER,
                                                 "a pointer to an integer or a pointer");
}

static bool check_atomic_number(Check *check)
{
    TypeKind kind = check->binding->gentype->kind;
    return kind == TYPE_FLOAT || kind == TYPE_DOUBLE ? check_atomic_object(check) : check_atomic_value(check);
}

/* Clang's __opencl_atomic builtins work only on atomic types. */
static bool check_opencl_atomic(Check *check)
{
    const Type *pointer = argument(check, 0)->type;
    if (!require(check, 0, pointer->kind == TYPE_POINTER && (pointer->base->qualifiers & QUALIFIER_ATOMIC),
                 "a pointer to an atomic object"))
        return false;
    switch (check->binding->row->operation) {
    case OPERATION_atomic_and:
    case OPERATION_atomic_or:
    case OPERATION_atomic_xor:
    case OPERATION_atomic_minimum:
    case OPERATION_atomic_maximum: return check_atomic_value(check);
    default: return check_atomic_number(check);
    }
}

bool builtin_check(Sema *sema, const CallSite *site, Binding *binding)
{
    static bool (*const checkers[])(Check *) = {
#define CHECKER(function) [CHECKER_##function] = function,
#include "sema/builtin/vocabulary.def"
    };
    /* Converting the arguments will report a wrong number of them. */
    return !binding_takes_count(binding, site->arguments.count) ||
           checkers[binding->row->checker](&(Check){sema, site, binding});
}

const Candidate *builtin_candidate_to_check(const Resolution *resolution)
{
    ExprList arguments = resolution->arguments;
    const Candidate *found = NULL;
    VEC_FOR_EACH (candidate, resolution->candidates) {
        if (!candidate->binding || !candidate->binding->row->checker)
            return NULL;
        if (!candidate_takes_count(candidate, arguments.count))
            continue;
        uint32_t position = block_position(candidate->binding->row);
        if (position < arguments.count && arguments.items[position]->type->kind == TYPE_BLOCK)
            return candidate;
        found = found ? found : candidate;
    }
    return found;
}
