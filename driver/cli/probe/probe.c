/* driver/cli/probe/probe.c: writes a function for each overload, which calls it with arguments of exactly its
 * parameters' types, branches on the result, and asserts the call's type. Only C11 and two of GNU C's keywords are
 * used. */
#include "driver/cli/probe/probe.h"

#include "sema/builtin/pattern.h"
#include "sema/expr/call.h"
#include "support/config/added_features.h"
#include "support/text.h"

const char *probe_spell(Sema *sema, const Type *type, const char *name)
{
    Buffer text = {.heap = &sema->context->heap};
    type_write_declaration(&text, type, name);
    const char *spelling = arena_string(sema->permanent, text.start, buffer_size(&text));
    buffer_free(&text);
    return spelling;
}

static const Type *pair_of_floats(Sema *sema)
{
    return (sema_is_opencl(sema) ? type_vector : type_gnu_vector)(&sema->types, sema_type(sema, TYPE_FLOAT), 2);
}

const Type *probe_expected_type(Sema *sema, const BuiltinCall *call)
{
    bool shuffles = call->row->checker == CHECKER_check_shuffle; /* whose checker chooses the type */
    return shuffles ? pair_of_floats(sema) : sema_call_type(sema, call->signature->base);
}

static bool is_reserved_in_opencl(const Type *type)
{
    while (type->kind == TYPE_POINTER)
        type = type->base;
    return type->kind == TYPE_LLONG || type->kind == TYPE_ULLONG || type->kind == TYPE_LONG_DOUBLE ||
           type->kind == TYPE_COMPLEX;
}

const char *probe_obstacle(Sema *sema, const BuiltinCall *call)
{
    const BuiltinRow *row = call->row;
    const Type *signature = call->signature;
    if (row->checker == CHECKER_check_va_start || row->checker == CHECKER_check_forwarding)
        return "it works only in a variadic function";
    if (!sema_is_opencl(sema))
        return NULL;
    if (strchr((const char *)row->parameters, TERM_va_list) || row->checker == CHECKER_check_va_list)
        return "OpenCL C has no va_list";
    if (row->checker == CHECKER_check_opencl_atomic && sema->language->opencl < CL_2_0)
        return "atomic types need OpenCL C 2.0";
    bool is_reserved = is_reserved_in_opencl(signature->base);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        is_reserved |= is_reserved_in_opencl(signature->parameters[i]);
    return is_reserved ? "OpenCL C reserves one of its types" : NULL;
}

void probe_write_preamble(Sema *sema, Buffer *out)
{
    const Language *language = sema->language;
    buffer_string(out,
                  "/* Written by 'clef builtins --probe'. A message about an overload has it for a file name. */\n");
    for (Feature feature = 1; feature < language_feature_end(language); feature++) {
        const char *macro = language_feature_macro(language, feature);
        bool is_of_types = feature == FEATURE_cl_khr_fp16 || feature == FEATURE_cl_khr_fp64;
        if (language->has_feature[feature] && (is_of_types || feature >= FEATURE_COUNT) &&
            !text_starts_with(macro, "__"))
            buffer_format(out, "#pragma OPENCL EXTENSION %s : enable\n", macro);
    }
    buffer_string(out, "void probe_taken(void);\n");
}

/* A row that takes `any` leaves it to its checker to say what will do. */
static const Type *argument_type(Sema *sema, const BuiltinCall *call, const Term *pattern, const Type *parameter)
{
    const Type *real = sema_type(sema, TYPE_FLOAT);
    /* A row may have a generic pointer even where a source cannot write one. */
    if (parameter->kind == TYPE_POINTER && parameter->base->space == SPACE_GENERIC)
        parameter = sema_pointer_to(
            sema, type_requalified(&sema->types, parameter->base, parameter->base->qualifiers, SPACE_NONE));
    switch (call->row->checker) {
    case CHECKER_check_same_size: return call->signature->base;
    case CHECKER_check_shuffle: return *pattern == TERM_int ? parameter : pair_of_floats(sema);
    case CHECKER_check_opencl_atomic:
        if (*pattern != TERM_pointer)
            return parameter;
        return sema_pointer_to(sema,
                               type_qualified(&sema->types, call->gentype,
                                              pattern == call->row->parameters ? QUALIFIER_ATOMIC : 0, SPACE_NONE));
    case CHECKER_check_real_pair:
    case CHECKER_check_real: return *pattern == TERM_any || *pattern == TERM_gentype ? real : parameter;
    default: return parameter;
    }
}

/* The text of an argument that must be written out, or NULL if a variable will do. */
static const char *literal_argument(const BuiltinCall *call, const Term *pattern, const Type *parameter, bool is_last)
{
    const BuiltinRow *row = call->row;
    if (term_is_block(*pattern))
        return *pattern == TERM_plain_block ? "^{}" : "^(local void *memory) {}";
    if (row->checker == CHECKER_check_format && is_last)
        return "\"text\"";
    bool wants_constant = row->checker == CHECKER_check_shuffle || row->checker == CHECKER_check_frame_level ||
                          row->checker == CHECKER_check_object_size || row->operation == OPERATION_expectation ||
                          row->operation == OPERATION_first_argument || row->operation == OPERATION_always_lock_free;
    if (row->checker == CHECKER_check_stack_alignment && is_last)
        return "64";
    if (row->combination == COMBINE_clusters && is_last)
        return "2u";
    return wants_constant && type_is_number(parameter) ? "1" : NULL;
}

/* Writes the probe's parameters, and gives the text of the call. */
static const char *write_parameters(Sema *sema, const BuiltinCall *call, Buffer *out)
{
    Arena *arena = sema->permanent;
    const Term *patterns[MAX_PARAMETERS];
    unsigned count = row_parameters(call->row, patterns), declared = 0;
    const char *arguments = "";
    for (unsigned i = 0; i < count; i++) {
        const Type *type = argument_type(sema, call, patterns[i], call->signature->parameters[i]);
        const char *argument = literal_argument(call, patterns[i], type, i + 1 == count);
        if (!argument) {
            argument = arena_format(arena, "a%u", i);
            bool is_list = *patterns[i] == TERM_va_list || *patterns[i] == TERM_va_list_address;
            buffer_format(out, "%s%s", declared++ ? ", " : "",
                          is_list ? arena_format(arena, "__builtin_va_list %s", argument)
                                  : probe_spell(sema, type, argument));
        }
        arguments = arena_format(arena, "%s%s%s", arguments, i ? ", " : "", argument);
    }
    buffer_string(out, declared ? "" : "void");
    const char *more = call->row->checker == CHECKER_check_shuffle ? ", 0" : ""; /* no vector has one lane */
    return arena_format(arena, "%s(%s%s)", call->name->text, arguments, more);
}

void probe_write_function(Sema *sema, const BuiltinCall *call, uint32_t number, const char *label,
                          const char *last_statement, Buffer *out)
{
    const Type *type = probe_expected_type(sema, call);
    buffer_format(out, "#line 1 \"%s\"\nvoid probe_%u(", label, number);
    const char *text = write_parameters(sema, call, out);
    /* A program can branch on a scalar, but not on a vector. */
    if (!last_statement && type_is_scalar(type))
        buffer_format(out, ") { if (%s) probe_taken();\n", text);
    else
        buffer_format(out, ") { (void)%s;\n", text);
    if (last_statement)
        buffer_format(out, "typedef __typeof__(%s) result; %s }\n", text, last_statement);
    else
        buffer_format(out, "_Static_assert(__builtin_types_compatible_p(__typeof__(%s), %s), \"%s\"); }\n", text,
                      probe_spell(sema, type, NULL), probe_spell(sema, call->signature, call->name->text));
}

void probe_write(Sema *sema, Overloads overloads, Buffer *out)
{
    probe_write_preamble(sema, out);
    for (uint32_t i = 0; i < overloads.count; i++) {
        const BuiltinCall *call = overloads.items[i];
        const char *name = probe_spell(sema, call->signature, call->name->text), *obstacle = probe_obstacle(sema, call);
        if (obstacle)
            buffer_format(out, "// Left out, since %s: %s\n", obstacle, name);
        else
            probe_write_function(sema, call, i, name, NULL, out);
    }
}
