/* driver/cli/run/arguments.c: fits each NAME=VALUE to the parameter of that name. */
#include <stdnoreturn.h>

#include "driver/cli/run/run.h"
#include "runtime/engine/pipe.h"
#include "support/text.h"

typedef enum Form { FORM_NUMBERS, FORM_BUFFER, FORM_LOCAL, FORM_PIPE, FORM_QUEUE } Form;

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
    if (type->kind == TYPE_POINTER)
        return type->base->space == SPACE_LOCAL ? FORM_LOCAL : FORM_BUFFER;
    return type->kind == TYPE_PIPE ? FORM_PIPE : type->kind == TYPE_QUEUE ? FORM_QUEUE : FORM_NUMBERS;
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

static void read_buffer(const Parameter *parameter, Buffer *contents)
{
    RunValue *value = parameter->value;
    const char *text = value->text;
    value->shape = shape_of(parameter->run->module, parameter->type->base);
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
        if (text_is(path_extension(text), ".npy"))
            read_array_from(parameter, text, contents);
        else
            read_numbers_from(parameter, text, contents);
    } else {
        check(parameter, read_numbers(&value->shape, text, contents));
    }
    value->length = buffer_size(contents) / value->shape.size;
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
    PlanObject kind = parameter->form == FORM_PIPE ? PLAN_PIPE : PLAN_BUFFER;
    value->may_change |= !kernel_argument_is_const(parameter->type);
    if (value->is_object) {
        check(parameter, value->kind == kind ? NULL : "it cannot be both a buffer and a pipe");
        return;
    }
    Buffer contents = {.heap = &run->job->context.heap};
    if (kind == PLAN_PIPE)
        read_pipe(parameter);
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

uint64_t plan_arguments(Run *run, const IrKernel *kernel, Buffer *plan)
{
    const Type *function = type_of_kernel(run, kernel);
    uint64_t first_length = 0;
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
        } else {
            plan_object(&parameter);
            plan_bytes(plan, &parameter.value->index, sizeof(uint64_t));
            first_length = first_length ? first_length : parameter.value->length;
        }
    }
    return MAX(first_length, 1);
}
