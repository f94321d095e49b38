/* driver/device/instance.c: writes one overload of a template as OpenCL C: the macros that describe it (see
 * gentype.h), its signature from builtins.def, and a body. */
#include "driver/device/templates.h"

#include <ctype.h>

#include "sema/builtin/row.h"

typedef struct Instance {
    Buffer *out;
    Sema *sema;
    const BuiltinCall *call;
    const Type *gentype;
    const char *parameter_names[MAX_PARAMETERS];
} Instance;

static bool is_for_image(const BuiltinCall *call)
{
    return call->gentype && call->gentype->kind == TYPE_IMAGE;
}

static const Type *gentype_of(Sema *sema, const BuiltinCall *call)
{
    const Type *signature = call->signature;
    if (is_for_image(call))
        return signature->base->kind == TYPE_VOID ? signature->parameters[signature->parameter_count - 1]
                                                  : signature->base;
    if (call->gentype)
        return call->gentype;
    if (signature->parameter_count > 0 && signature->parameters[0]->kind == TYPE_VECTOR)
        return signature->parameters[0];
    return type_is_number(signature->base) ? signature->base : sema_type(sema, TYPE_INT);
}

static const Type *othertype_of(const Instance *instance)
{
    const BuiltinCall *call = instance->call;
    for (uint32_t i = 0; is_for_image(call) && i < call->signature->parameter_count; i++)
        if (type_is_number(type_element(call->signature->parameters[i])))
            return call->signature->parameters[i];
    return call->othertype ? call->othertype : instance->gentype;
}

static AddressSpace first_pointer_space(const Type *signature)
{
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (signature->parameters[i]->kind == TYPE_POINTER)
            return signature->parameters[i]->base->space;
    return SPACE_NONE;
}

static void define_text(Buffer *out, const char *macro, const char *text)
{
    buffer_format(out, "#undef %s\n#define %s %s\n", macro, macro, text);
}

static void define_number(const Instance *instance, const char *macro, unsigned number)
{
    define_text(instance->out, macro, arena_format(instance->sema->permanent, "%u", number));
}

static void define_macros(const Instance *instance)
{
    const BuiltinCall *call = instance->call;
    const Type *othertype = othertype_of(instance);
    if (is_for_image(call))
        define_text(instance->out, "IMAGE_SHAPE", image_name(call->gentype->shape));
    define_text(instance->out, "NAME", call->name->text);
    define_text(instance->out, "element", basic_type_name(type_element(instance->gentype)->kind, true));
    define_text(instance->out, "other_element", basic_type_name(type_element(othertype)->kind, true));
    define_text(instance->out, "pointer_space", space_name(first_pointer_space(call->signature)));
    define_number(instance, "WIDTH", instance->gentype->width);
    define_number(instance, "OTHER_WIDTH", othertype->width);
    define_number(instance, "ARITY", call->signature->parameter_count);
    define_number(instance, "ROUNDING", call->rounding);
    define_number(instance, "SATURATES", call->saturates);
}

static void name_parameters(Instance *instance, Span list)
{
    Arena *arena = instance->sema->permanent;
    for (uint32_t i = 0; i < instance->call->signature->parameter_count; i++) {
        Span name = span_take_name(&list);
        instance->parameter_names[i] = span_length(name) > 0 ? arena_string(arena, name.start, span_length(name))
                                                             : arena_format(arena, "unused_%u", i);
    }
}

/* OpenCL C has no references, so a body returns the address. */
static const Type *result_as_written(const Instance *instance)
{
    Types *types = &instance->sema->types;
    const Type *result = instance->call->signature->base;
    if (result->kind != TYPE_REFERENCE)
        return result;
    return type_pointer(types,
                        result->base->space ? result->base : type_qualified(types, result->base, 0, SPACE_PRIVATE));
}

/* The function has a name of its own, so that its body can still call the builtin's other overloads. */
static void write_heading(const Instance *instance, const Name *symbol)
{
    Buffer *out = instance->out;
    const Type *signature = instance->call->signature;
    type_write(out, result_as_written(instance));
    buffer_format(out, " instance%s(", symbol->text);
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        buffer_string(out, i > 0 ? ", " : "");
        type_write_declaration(out, signature->parameters[i], instance->parameter_names[i]);
    }
    buffer_string(out, signature->is_variadic ? ", ...)" : signature->parameter_count ? ")" : "void)");
}

static void write_cast(Buffer *out, const Type *type)
{
    buffer_char(out, '(');
    type_write(out, type);
    buffer_char(out, ')');
}

static void write_splatting_body(const Instance *instance)
{
    const Type *signature = instance->call->signature;
    buffer_string(instance->out, "{ return NAME(");
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        buffer_string(instance->out, i > 0 ? ", " : "");
        const Type *element = type_element(signature->parameters[i]);
        write_cast(instance->out, type_with_element(&instance->sema->types, instance->gentype, element));
        buffer_string(instance->out, instance->parameter_names[i]);
    }
    buffer_string(instance->out, "); }");
}

/* A lane of convert_int4_sat is convert_int_sat. */
static void write_scalar_name(Buffer *out, const BuiltinCall *call)
{
    for (const char *letter = call->name->text; *letter; letter++)
        if (!(call->row->suffixes & SUFFIX_type) || !isdigit((unsigned char)*letter))
            buffer_char(out, *letter);
}

static void write_lane_of_parameter(const Instance *instance, uint32_t index, unsigned lane)
{
    Types *types = &instance->sema->types;
    const Type *type = instance->call->signature->parameters[index];
    const char *name = instance->parameter_names[index];
    if (type->kind == TYPE_VECTOR) {
        buffer_format(instance->out, "%s.s%x", name, lane);
    } else if (type->kind == TYPE_POINTER) {
        write_cast(instance->out, type_pointer(types, type_qualified(types, type->base->base, 0, type->base->space)));
        buffer_format(instance->out, "%s + %u", name, lane);
    } else {
        buffer_string(instance->out, name);
    }
}

static void write_lanewise_body(const Instance *instance)
{
    Buffer *out = instance->out;
    const Type *signature = instance->call->signature;
    buffer_string(out, "{ return ");
    write_cast(out, signature->base);
    for (unsigned lane = 0; lane < instance->gentype->width; lane++) {
        buffer_char(out, lane > 0 ? ',' : '(');
        write_scalar_name(out, instance->call);
        for (uint32_t i = 0; i < signature->parameter_count; i++) {
            buffer_char(out, i > 0 ? ',' : '(');
            write_lane_of_parameter(instance, i, lane);
        }
        buffer_char(out, ')');
    }
    buffer_string(out, "); }");
}

static void write_own_body(Buffer *out, const Template *template)
{
    buffer_format(out, "\n#line %u \"%s\"\n", template->body_line, template->file->path);
    buffer_bytes(out, template->body.start, span_length(template->body));
}

static void write_overload(Instance *instance, const Template *template, const Name *symbol)
{
    define_macros(instance);
    name_parameters(instance, template->parameters);
    write_heading(instance, symbol);
    buffer_format(instance->out, " __asm__(\"%s\");\n", symbol->text);
    write_heading(instance, symbol);
    if (instance->call->row->splats_scalars)
        write_splatting_body(instance);
    else if (template->kind == TEMPLATE_LANEWISE && instance->gentype->width > 1)
        write_lanewise_body(instance);
    else
        write_own_body(instance->out, template);
}

void template_instantiate(Buffer *out, Sema *sema, const Template *template, const BuiltinCall *call,
                          const Name *symbol)
{
    if (call)
        write_overload(&(Instance){out, sema, call, .gentype = gentype_of(sema, call)}, template, symbol);
    else
        write_own_body(out, template);
    buffer_char(out, '\n');
}
