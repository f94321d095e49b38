/* codegen/opencl/kernel_metadata.c: what a runtime is told of a kernel (SPIR 1.2, "Kernel Arg Info" and "Optional
 * Attribute Qualifiers"), spelled as Clang 14 spells it. */
#include "codegen/global.h"

static void write_tag_name(Buffer *out, const Tag *tag)
{
    static const char keywords[][8] = {[TAG_STRUCT] = "struct ", [TAG_UNION] = "union ", [TAG_ENUM] = "enum "};
    if (tag->name || !tag->typedef_name)
        buffer_string(out, keywords[tag->kind]);
    buffer_string(out, tag->name ? tag->name->text : tag->typedef_name ? tag->typedef_name->text : "(unnamed)");
}

static void write_qualifiers(Buffer *out, const Type *type)
{
    if (type->qualifiers & QUALIFIER_CONST)
        buffer_string(out, "const ");
    if (type->qualifiers & QUALIFIER_VOLATILE)
        buffer_string(out, "volatile ");
    if (type->space != SPACE_NONE)
        buffer_format(out, "__%s ", space_name(type->space));
}

typedef enum NameStyle {
    WITH_TYPEDEFS = 1, /* as written; otherwise a vector is spelled with its attribute */
    IN_FULL = 2,       /* "unsigned int": only what starts the whole name is shortened to "uint" */
} NameStyle;

/* Without its own qualifiers. */
static void write_type_name(Buffer *out, const Type *type, unsigned style)
{
    bool is_atomic = type->qualifiers & QUALIFIER_ATOMIC && type->kind != TYPE_ARRAY; /* only its elements are */
    const Symbol *alias = is_atomic ? type->alias : type->unqualified->alias;
    if (alias && style & WITH_TYPEDEFS) {
        buffer_string(out, alias->name->text);
    } else if (is_atomic) {
        buffer_string(out, "_Atomic(");
        write_type_name(out, type->plain, style | IN_FULL);
        buffer_char(out, ')');
    } else if (type->tag) {
        write_tag_name(out, type->tag);
    } else if (type->kind == TYPE_VECTOR) {
        buffer_string(out, basic_type_name(type->base->kind, true));
        if (style & WITH_TYPEDEFS)
            buffer_unsigned(out, type->width);
    } else if (type->kind == TYPE_IMAGE) {
        buffer_string(out, image_name(type->shape));
        buffer_string(out, "_t");
    } else if (type->kind == TYPE_POINTER) {
        write_qualifiers(out, type->base);
        write_type_name(out, type->base, style | IN_FULL);
        buffer_string(out, " *");
    } else if (type->kind == TYPE_ARRAY) {
        if (style & WITH_TYPEDEFS)
            write_qualifiers(out, type);
        write_type_name(out, type_without_arrays(type), style & WITH_TYPEDEFS ? style | IN_FULL : style);
        for (; type->kind == TYPE_ARRAY; type = type->base)
            buffer_format(out, "[%llu]", (unsigned long long)type->length);
    } else if (!type_is_basic(type)) {
        type_write(out, type->plain);
    } else {
        bool is_short = !(style & IN_FULL);
        buffer_string(out, basic_type_name(is_short && type->kind == TYPE_SCHAR ? TYPE_CHAR : type->kind, is_short));
    }
}

static IrValue *take_string(Codegen *gen)
{
    IrValue *string = ir_metadata_string(gen->module, buffer_text(&gen->text), buffer_size(&gen->text));
    buffer_clear(&gen->text);
    return string;
}

static IrValue *argument_type_name(Codegen *gen, const Type *type, unsigned style)
{
    const Type *named = type->kind == TYPE_POINTER || type->kind == TYPE_PIPE ? type->base : type;
    write_type_name(&gen->text, named, style);
    while (named->kind == TYPE_ARRAY || named->kind == TYPE_POINTER)
        named = named->base;
    if (named->kind == TYPE_VECTOR && !(style & WITH_TYPEDEFS)) {
        buffer_string(&gen->text, " __attribute__((ext_vector_type(");
        buffer_unsigned(&gen->text, named->width);
        buffer_string(&gen->text, ")))");
    }
    if (type->kind == TYPE_POINTER)
        buffer_char(&gen->text, '*');
    return take_string(gen);
}

static IrValue *describe_type(Codegen *gen, const Symbol *parameter)
{
    return argument_type_name(gen, parameter->type, WITH_TYPEDEFS);
}

static IrValue *describe_base_type(Codegen *gen, const Symbol *parameter)
{
    return argument_type_name(gen, parameter->type, 0);
}

static IrValue *describe_space(Codegen *gen, const Symbol *parameter)
{
    return ir_i32(gen->module, (int32_t)lower_space(kernel_argument_space(parameter->type)));
}

static IrValue *describe_access(Codegen *gen, const Symbol *parameter)
{
    buffer_string(&gen->text, access_name(kernel_argument_access(parameter->type)));
    return take_string(gen);
}

static void add_word_if(Buffer *out, bool is_wanted, const char *word)
{
    if (!is_wanted)
        return;
    if (buffer_size(out))
        buffer_char(out, ' ');
    buffer_string(out, word);
}

static IrValue *describe_qualifiers(Codegen *gen, const Symbol *parameter)
{
    const Type *type = parameter->type;
    if (type->kind == TYPE_POINTER) {
        const Type *pointee = type->base;
        add_word_if(&gen->text, type->qualifiers & QUALIFIER_RESTRICT, "restrict");
        add_word_if(&gen->text, kernel_argument_is_const(type), "const");
        add_word_if(&gen->text, pointee->qualifiers & QUALIFIER_VOLATILE, "volatile");
    }
    add_word_if(&gen->text, type->kind == TYPE_PIPE, "pipe");
    return take_string(gen);
}

static IrValue *describe_name(Codegen *gen, const Symbol *parameter)
{
    buffer_string(&gen->text, parameter->name ? parameter->name->text : "");
    return take_string(gen);
}

static void attach_tuple(Codegen *gen, IrFunction *function, const char *kind, IrValue *const *items, size_t count)
{
    ir_attach(gen->module, &function->global.attachments, kind, ir_tuple(gen->module, items, count));
}

static void describe_arguments(Codegen *gen, const Function *kernel, IrFunction *function, const char *kind,
                               IrValue *(*describe)(Codegen *gen, const Symbol *parameter))
{
    uint32_t count = kernel->parameters.count;
    IrValue **items = arena_alloc(&gen->scratch, count * sizeof(IrValue *));
    for (uint32_t i = 0; i < count; i++)
        items[i] = describe(gen, kernel->parameters.items[i]);
    attach_tuple(gen, function, kind, items, count);
}

static uint32_t local_alignment(const Symbol *parameter)
{
    const Type *type = parameter->type;
    return type->kind == TYPE_POINTER && lower_space(kernel_argument_space(type)) == IR_LOCAL ? type->base->align : 0;
}

static IrValue *describe_local_alignment(Codegen *gen, const Symbol *parameter)
{
    return ir_i32(gen->module, (int32_t)local_alignment(parameter));
}

/* A driver aligns the memory of a `local` argument for the widest built-in type, long16, unless it is told more. */
static bool has_overaligned_local(const Function *kernel)
{
    enum { ALIGNMENT_OF_LONG16 = 128 };
    VEC_FOR_EACH (parameter, kernel->parameters)
        if (local_alignment(*parameter) > ALIGNMENT_OF_LONG16)
            return true;
    return false;
}

static void attach_sizes(Codegen *gen, IrFunction *function, const char *kind, const uint32_t *sizes, size_t count)
{
    if (!sizes[0])
        return;
    IrValue *items[3];
    for (size_t i = 0; i < count; i++)
        items[i] = ir_i32(gen->module, (int32_t)sizes[i]);
    attach_tuple(gen, function, kind, items, count);
}

/* The IR's types have lost what clGetKernelArgInfo must report, such as signs, typedef names and qualifiers. So each
 * kind of fact is attached as a list with one item for each parameter. */
void add_kernel_metadata(Codegen *gen, const Function *kernel, IrFunction *function)
{
    describe_arguments(gen, kernel, function, "kernel_arg_addr_space", describe_space);
    describe_arguments(gen, kernel, function, "kernel_arg_access_qual", describe_access);
    describe_arguments(gen, kernel, function, "kernel_arg_type", describe_type);
    describe_arguments(gen, kernel, function, "kernel_arg_base_type", describe_base_type);
    describe_arguments(gen, kernel, function, "kernel_arg_type_qual", describe_qualifiers);
    if (gen->options->kernel_arg_info)
        describe_arguments(gen, kernel, function, "kernel_arg_name", describe_name);
    if (gen->context->options.target.is_cpu && has_overaligned_local(kernel))
        describe_arguments(gen, kernel, function, "kernel_arg_local_alignment", describe_local_alignment);

    const Attributes *attributes = kernel->symbol->attributes;
    const Type *hint = attributes->vector_type_hint;
    if (hint) {
        IrValue *items[] = {ir_undef(gen->module, memory_type(gen, hint)), ir_i32(gen->module, hint->is_signed)};
        attach_tuple(gen, function, "vec_type_hint", items, 2);
    }
    attach_sizes(gen, function, "work_group_size_hint", attributes->work_group_size_hint, 3);
    attach_sizes(gen, function, "reqd_work_group_size", attributes->required_work_group_size, 3);
    attach_sizes(gen, function, "intel_reqd_sub_group_size", &attributes->required_sub_group_size, 1);
}
