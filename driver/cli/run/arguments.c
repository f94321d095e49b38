/* driver/cli/run/arguments.c: fits each NAME=VALUE to the parameter of that name. */
#include <stdnoreturn.h>

#include "driver/cli/run/image.h"
#include "runtime/engine/pipe.h"
#include "support/text.h"

typedef enum Form { FORM_NUMBERS, FORM_BUFFER, FORM_LOCAL, FORM_PIPE, FORM_QUEUE, FORM_IMAGE, FORM_SAMPLER } Form;

typedef struct Parameter {
    Run *run;
    const IrKernel *kernel;
    const IrKernelArgument *argument;
    const Type *type;
    Form form;
    RunValue *value;
} Parameter;

static Form form_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_POINTER: return type->base->space == SPACE_LOCAL ? FORM_LOCAL : FORM_BUFFER;
    case TYPE_PIPE: return FORM_PIPE;
    case TYPE_QUEUE: return FORM_QUEUE;
    case TYPE_IMAGE: return FORM_IMAGE;
    case TYPE_SAMPLER: return FORM_SAMPLER;
    default: return FORM_NUMBERS;
    }
}

static const Type *type_of_kernel(const Run *run, const IrKernel *kernel)
{
    return map_get(&run->kernel_types, map_key(name_of(&run->job->context.names, kernel->name)));
}

/* Qualifiers that do not change what the parameter can be given are left out. */
static void write_parameter(Buffer *out, const Type *type, const char *name)
{
    if (type->kind == TYPE_PIPE) {
        buffer_format(out, "%s pipe ", access_name(kernel_argument_access(type)));
        type_write_declaration(out, type->base->unqualified, name);
    } else if (type->kind == TYPE_POINTER) {
        const Type *pointee = type->base;
        bool says_const = pointee->space != SPACE_CONSTANT && kernel_argument_is_const(type);
        buffer_format(out, "%s %s", space_name(pointee->space), says_const ? "const " : "");
        if ((pointee->qualifiers & QUALIFIER_ATOMIC) && pointee->alias) /* such as atomic_int */
            buffer_string(out, pointee->alias->name->text);
        else
            type_write(out, pointee->unqualified);
        buffer_format(out, " *%s", name);
    } else {
        type_write_declaration(out, type->unqualified, name);
    }
}

const char *kernel_signature(const Run *run, const IrKernel *kernel)
{
    const Type *function = type_of_kernel(run, kernel);
    Buffer out = {.heap = &run->job->context.heap};
    buffer_format(&out, "%s(", kernel->name);
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        buffer_string(&out, i > 0 ? ", " : "");
        write_parameter(&out, function->parameters[i], kernel->arguments[i].name);
    }
    buffer_char(&out, ')');
    return buffer_text(&out);
}

static noreturn void explain_and_stop(const Parameter *parameter)
{
    static const char *const forms[] = {
        [FORM_NUMBERS] = "a number, or one for each lane or field: 1,2,3",
        [FORM_BUFFER] = "1,2,3 or zeros:COUNT or range:START:END[:STEP] or file:PATH or bytes:PATH",
        [FORM_LOCAL] = "local:COUNT",
        [FORM_PIPE] = "pipe:CAPACITY",
        [FORM_IMAGE] = "file:PATH.png or like:NAME or image:SIZE[:ORDER:TYPE][:PIXELS], as in image:2x1:r:float:0.5,1",
        [FORM_SAMPLER] = "words such as linear,repeat,normalized or nearest,clamp_to_edge",
    };
    Job *job = parameter->run->job;
    JOB_REPORT(job, run_signature, .text = kernel_signature(parameter->run, parameter->kernel),
               .name = name_of(&job->context.names, parameter->argument->name), .other_text = forms[parameter->form]);
    heap_escape(&job->context.heap, OUTCOME_STOPPED);
}

static void check(const Parameter *parameter, const char *problem)
{
    if (!problem)
        return;
    Job *job = parameter->run->job;
    JOB_REPORT(job, run_bad_value, .name = name_of(&job->context.names, parameter->value->name),
               .text = parameter->value->text, .other_text = problem);
    explain_and_stop(parameter);
}

static RunValue *value_named(Run *run, const char *name)
{
    VEC_FOR_EACH (value, run->values)
        if (text_is(value->name, name))
            return value;
    return NULL;
}

/* KERNEL.NAME comes before NAME, and a value that is another's name stands for that one. */
static RunValue *find_value(const Parameter *parameter)
{
    Run *run = parameter->run;
    const char *name = parameter->argument->name;
    RunValue *value = value_named(run, arena_format(run->module->arena, "%s.%s", parameter->kernel->name, name));
    if (!value && !(value = value_named(run, name))) {
        JOB_REPORT(run->job, run_missing_value, .text = name);
        explain_and_stop(parameter);
    }
    RunValue *other = value_named(run, value->text);
    value->is_used = true;
    value = other ? other : value;
    value->is_used = true;
    return value;
}

/* Reads what follows a form's word, such as the 8 of zeros:8. */
static uint64_t read_length(const Parameter *parameter, const char **text, uint64_t element_size)
{
    uint64_t length;
    check(parameter, read_count(text, &length) && length > 0 ? NULL : "the count must be a whole number above 0");
    check(parameter, length > LARGEST_OBJECT / element_size ? "it passes the limit of 1 GiB" : NULL);
    return length;
}

static void expect_end(const Parameter *parameter, const char *text)
{
    check(parameter, *text ? "something follows the count" : NULL);
}

static void read_bytes_from(const Parameter *parameter, const char *path, Buffer *contents)
{
    int error = context_read_bytes(&parameter->run->job->context, path, LARGEST_OBJECT, contents);
    check(parameter, error ? strerror(error) : NULL);
    bool is_whole = buffer_size(contents) > 0 && buffer_size(contents) % parameter->value->shape.size == 0;
    check(parameter, is_whole ? NULL : "the file is not a whole number of elements");
}

static void read_numbers_from(const Parameter *parameter, const char *path, Buffer *contents)
{
    Context *context = &parameter->run->job->context;
    const SourceFile *file = context_add_file(context, path, NO_LOC);
    check(parameter, strlen(file->text) < file->size ? "the file is not text" : NULL);
    Elements elements = {&parameter->value->shape, contents, 0};
    if (!read_table(context, file, &elements))
        heap_escape(&context->heap, OUTCOME_STOPPED);
    check(parameter, check_whole_elements(&elements));
}

static void read_array_from(const Parameter *parameter, const char *path, Buffer *contents)
{
    enum { ROOM_FOR_HEADER = 1 << 16 };
    Context *context = &parameter->run->job->context;
    Buffer file = {.heap = &context->heap};
    int error = context_read_bytes(context, path, LARGEST_OBJECT + ROOM_FOR_HEADER, &file);
    check(parameter, error ? strerror(error) : NULL);
    Elements elements = {&parameter->value->shape, contents, 0};
    check(parameter, read_npy(file.start, buffer_size(&file), &elements, &parameter->value->axes));
    buffer_free(&file);
}

/* The value has its shape. */
static void read_elements(const Parameter *parameter, const char *text, Buffer *contents)
{
    RunValue *value = parameter->value;
    if (text_skip(&text, "zeros:")) {
        value->length = read_length(parameter, &text, value->shape.size);
        expect_end(parameter, text);
        return;
    }
    if (text_skip(&text, "range:")) {
        check(parameter, read_number_range(&value->shape, text, contents));
    } else if (text_skip(&text, "bytes:")) {
        read_bytes_from(parameter, text, contents);
    } else if (text_skip(&text, "file:")) {
        check(parameter, is_png_path(text) ? "only an image can be read from a PNG" : NULL);
        if (text_is(path_extension(text), ".npy"))
            read_array_from(parameter, text, contents);
        else
            read_numbers_from(parameter, text, contents);
    } else {
        check(parameter, read_numbers(&value->shape, text, contents));
    }
    value->length = buffer_size(contents) / value->shape.size;
}

static void read_buffer(const Parameter *parameter, Buffer *contents)
{
    parameter->value->shape = shape_of(parameter->run->module, parameter->type->base);
    read_elements(parameter, parameter->value->text, contents);
}

/* The other image may be a later parameter's, and so not have been read yet. */
static Image image_like(const Parameter *parameter, const char *name)
{
    Parameter other = *parameter;
    other.value = value_named(parameter->run, name);
    check(parameter, other.value ? NULL : "no value has that name");
    if (other.value->is_object) {
        check(parameter, other.value->kind == PLAN_IMAGE ? NULL : "that value is no image");
        return other.value->image;
    }
    Context *context = &parameter->run->job->context;
    const char *text = other.value->text;
    Buffer pixels = {.heap = &context->heap};
    Image image;
    other.value->is_used = true;
    check(&other, read_image(context, parameter->type, &text, &image, &pixels));
    buffer_free(&pixels);
    return image;
}

static void read_image_value(const Parameter *parameter, Buffer *contents)
{
    Context *context = &parameter->run->job->context;
    RunValue *value = parameter->value;
    const char *text = value->text;
    bool is_like_other = text_skip(&text, "like:");
    if (is_like_other)
        value->image = image_like(parameter, text);
    else
        check(parameter, read_image(context, parameter->type, &text, &value->image, contents));
    value->shape = shape_of_pixel(parameter->run->module, &value->image.format);
    value->length = pixel_count(&value->image);
    if (*text && !is_like_other)
        read_elements(parameter, text, contents);
    if (value->length != pixel_count(&value->image))
        check(parameter,
              arena_format(&context->arena, "the image has %llu pixels, but is given %llu",
                           (unsigned long long)pixel_count(&value->image), (unsigned long long)value->length));
    value->axes = axes_of_image(&context->arena, &value->image, &value->shape);
}

static void plan_image(Buffer *plan, const Image *image)
{
    plan_word(plan, (uint64_t)image->dimensions);
    plan_word(plan, (uint64_t)image->is_array);
    for (int axis = 0; axis < IMAGE_AXES; axis++)
        plan_word(plan, (uint64_t)image->sizes[axis]);
    buffer_bytes(plan, &image->format, sizeof image->format);
}

static void read_pipe(const Parameter *parameter)
{
    IrModule *module = parameter->run->module;
    RunValue *value = parameter->value;
    const char *text = value->text;
    const Type *packet = parameter->type->base;
    check(parameter, text_skip(&text, "pipe:") ? NULL : "it is no pipe");
    value->length = read_length(parameter, &text, 1);
    bool is_of_bytes = text_skip(&text, ":");
    uint64_t size = is_of_bytes ? read_length(parameter, &text, 1) : packet->size;
    expect_end(parameter, text);
    check(parameter, size == packet->size && size > 0 ? NULL : "its packets have another size");
    check(parameter, size > LARGEST_PACKET || value->length * size > LARGEST_OBJECT ? "it is too large" : NULL);
    value->shape = is_of_bytes ? shape_of_bytes(module, size) : shape_of(module, packet);
}

static void plan_object(const Parameter *parameter)
{
    Run *run = parameter->run;
    RunValue *value = parameter->value;
    PlanObject kind = parameter->form == FORM_PIPE    ? PLAN_PIPE
                      : parameter->form == FORM_IMAGE ? PLAN_IMAGE
                                                      : PLAN_BUFFER;
    value->may_change |= kind == PLAN_IMAGE ? kernel_argument_access(parameter->type) != ACCESS_READ
                                            : !kernel_argument_is_const(parameter->type);
    if (value->is_object) {
        if (value->kind != kind)
            check(parameter, kind == PLAN_IMAGE || value->kind == PLAN_IMAGE
                                 ? "an image cannot also be a buffer or a pipe"
                                 : "it cannot be both a buffer and a pipe");
        return;
    }
    Buffer contents = {.heap = &run->job->context.heap};
    if (kind == PLAN_PIPE)
        read_pipe(parameter);
    else if (kind == PLAN_IMAGE)
        read_image_value(parameter, &contents);
    else
        read_buffer(parameter, &contents);
    value->is_object = true;
    value->kind = kind;
    value->index = run->objects.count;
    VEC_PUSH(run->module->arena, run->objects, value);
    plan_word(&run->planned_objects, kind);
    plan_word(&run->planned_objects, value->shape.size);
    plan_word(&run->planned_objects, value->length);
    plan_bytes(&run->planned_objects, contents.start, buffer_size(&contents));
    if (kind == PLAN_IMAGE)
        plan_image(&run->planned_objects, &value->image);
    buffer_free(&contents);
}

static void plan_numbers(const Parameter *parameter, Buffer *plan)
{
    const char *text = parameter->value->text;
    Shape shape = shape_of(parameter->run->module, parameter->type);
    Heap *heap = &parameter->run->job->context.heap;
    Buffer lanes = {.heap = heap}, bytes = {.heap = heap};
    for (uint64_t i = strpbrk(text, ", ") ? 1 : parameter->type->width; i > 0; i--)
        buffer_format(&lanes, "%s ", text);
    check(parameter, read_numbers(&shape, buffer_text(&lanes), &bytes));
    check(parameter, buffer_size(&bytes) == shape.size ? NULL : "it has too many numbers");
    plan_bytes(plan, bytes.start, shape.size);
}

static uint64_t read_local_size(const Parameter *parameter)
{
    const char *text = parameter->value->text;
    uint64_t element_size = MAX(parameter->type->base->size, 1);
    check(parameter, text_skip(&text, "local:") ? NULL : "local memory has only a size");
    uint64_t length = read_length(parameter, &text, element_size);
    expect_end(parameter, text);
    return length * element_size;
}

static Sizes size_of_object(const RunValue *value)
{
    if (value->kind != PLAN_IMAGE)
        return (Sizes){{value->length}, 1};
    Sizes sizes = {.count = (unsigned)(value->image.dimensions + value->image.is_array)};
    for (unsigned axis = 0; axis < sizes.count; axis++)
        sizes.values[axis] = (uint64_t)value->image.sizes[axis];
    return sizes;
}

Sizes plan_arguments(Run *run, const IrKernel *kernel, Buffer *plan)
{
    const Type *function = type_of_kernel(run, kernel);
    const RunValue *first_object = NULL;
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const Type *type = function->parameters[i];
        Parameter parameter = {run, kernel, &kernel->arguments[i], type, form_of(type), NULL};
        if (parameter.form == FORM_QUEUE) {
            plan_bytes(plan, NULL, 0);
            continue;
        }
        parameter.value = find_value(&parameter);
        if (parameter.form == FORM_NUMBERS) {
            plan_numbers(&parameter, plan);
        } else if (parameter.form == FORM_LOCAL) {
            plan_bytes(plan, &(uint64_t){read_local_size(&parameter)}, sizeof(uint64_t));
        } else if (parameter.form == FORM_SAMPLER) {
            uint64_t flags;
            check(&parameter, read_sampler(run->module->arena, parameter.value->text, &flags));
            plan_bytes(plan, &flags, sizeof flags);
        } else {
            plan_object(&parameter);
            if (parameter.form == FORM_IMAGE)
                check(&parameter, check_image_fits(type, &parameter.value->image));
            plan_bytes(plan, &parameter.value->index, sizeof(uint64_t));
            first_object = first_object ? first_object : parameter.value;
        }
    }
    return first_object ? size_of_object(first_object) : (Sizes){{1}, 1};
}
