/* driver/workbench/reflect.c: the kernels of a source, their arguments and local memory, and the layout of its structs.
 * The fields are listed in docs/workbench.md. */
#include "driver/workbench/reflect.h"

#include "driver/compile.h"
#include "sema/walk.h"
#include "support/json.h"

/* What is remembered of a function, whose tree is kept only if it is a kernel. */
typedef struct Summary {
    VEC(const Symbol *) callees;
    VEC(const Symbol *) local_variables;
    const Function *reached_from; /* the last kernel that has counted it */
} Summary;

typedef struct Reflection {
    Context *context;
    Arena *arena;
    Json json;
    Buffer text;
    VEC(const Function *) kernels;
    Map summaries; /* from a function's symbol */
    Summary *summary;
    VEC(const Tag *) records;
    Map record_numbers; /* from a tag, to its place in `records` */
} Reflection;

static bool note_local_variable(Walk *walk, const Stmt *stmt)
{
    Reflection *reflection = walk->context;
    if (stmt->kind == STMT_DECLARE && stmt->variable->type->space == SPACE_LOCAL)
        VEC_PUSH(reflection->arena, reflection->summary->local_variables, stmt->variable);
    return true;
}

static bool note_callee(Walk *walk, const Expr *expr)
{
    Reflection *reflection = walk->context;
    if (expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_FUNCTION)
        VEC_PUSH(reflection->arena, reflection->summary->callees, expr->symbol);
    return true;
}

static bool summarize(void *context, Function *function)
{
    Reflection *reflection = context;
    reflection->summary = ARENA_NEW(reflection->arena, Summary);
    *map_slot(reflection->arena, &reflection->summaries, map_key(function->symbol)) = reflection->summary;
    walk_stmt(&(Walk){reflection->arena, reflection, .visit_stmt = note_local_variable, .visit_expr = note_callee},
              function->body);
    if (function->symbol->is_kernel)
        VEC_PUSH(reflection->arena, reflection->kernels, function);
    return function->symbol->is_kernel || reflection->summary->local_variables.count > 0;
}

static uint32_t record_number(Reflection *reflection, const Tag *tag)
{
    uint32_t **number = (uint32_t **)map_slot(reflection->arena, &reflection->record_numbers, map_key(tag));
    if (!*number) {
        *number = arena_copy(reflection->arena, &reflection->records.count, sizeof **number);
        VEC_PUSH(reflection->arena, reflection->records, tag);
    }
    return **number;
}

static void write_spelling(Reflection *reflection, const char *key, const Type *type)
{
    buffer_clear(&reflection->text);
    type_write(&reflection->text, type);
    json_string(&reflection->json, key, buffer_text(&reflection->text));
}

static void write_size(Json *json, uint64_t size, uint32_t align)
{
    json_number(json, "size", (int64_t)size);
    json_number(json, "alignment", align);
}

static const char *shape_kind(const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_BOOL: return "bool";
    case TYPE_POINTER: return "pointer";
    case TYPE_COMPLEX: return "complex";
    case TYPE_VECTOR: return "vector";
    case TYPE_ARRAY: return "array";
    case TYPE_STRUCT: return "struct";
    case TYPE_UNION: return "union";
    case TYPE_IMAGE: return "image";
    case TYPE_PIPE: return "pipe";
    case TYPE_SAMPLER: return "sampler";
    case TYPE_QUEUE: return "queue";
    default: return type_is_real(type) ? "float" : !type_is_integer(type) ? "opaque" : type->is_signed ? "int" : "uint";
    }
}

/* The type without its typedef names, so that a program need not parse C. */
static void write_shape(Reflection *reflection, const char *key, const Type *type)
{
    Json *json = &reflection->json;
    json_open_object(json, key);
    json_string(json, "kind", shape_kind(type));
    json_number(json, "size", (int64_t)type->size);
    if (type->kind == TYPE_VECTOR || (type->kind == TYPE_ARRAY && type->array_kind == ARRAY_FIXED))
        json_number(json, "length", type->kind == TYPE_VECTOR ? type->width : (int64_t)type->length);
    if (type->kind == TYPE_IMAGE)
        json_string(json, "image", image_name(type->shape));
    if (type_is_record(type) && type->tag->is_complete)
        json_number(json, "struct", record_number(reflection, type->tag));
    if (type->base && type->kind != TYPE_FUNCTION && type->kind != TYPE_BLOCK)
        write_shape(reflection, "of", type->base);
    json_close_object(json);
}

/* Leaves the object open. */
static void begin_object(Reflection *reflection, const Name *name, const Type *type)
{
    json_open_object(&reflection->json, NULL);
    json_string(&reflection->json, "name", name ? name->text : NULL);
    write_spelling(reflection, "type", type);
}

static void end_object(Reflection *reflection, const Type *type)
{
    write_shape(reflection, "shape", type);
    json_close_object(&reflection->json);
}

static void write_argument(Reflection *reflection, const Symbol *parameter)
{
    Json *json = &reflection->json;
    const Type *type = parameter->type;
    begin_object(reflection, parameter->name, type);
    json_string(json, "address_space", space_name(kernel_argument_space(type)));
    json_string(json, "access", access_name(kernel_argument_access(type)));
    json_bool(json, "const", kernel_argument_is_const(type));
    write_size(json, type->size, type->align);
    end_object(reflection, type);
}

static void write_sizes(Json *json, const char *key, const uint32_t sizes[3])
{
    if (!sizes[0])
        return;
    json_open_array(json, key);
    for (int i = 0; i < 3; i++)
        json_number(json, NULL, sizes[i]);
    json_close_array(json);
}

static void write_attributes(Reflection *reflection, const Attributes *attributes)
{
    Json *json = &reflection->json;
    json_open_object(json, "attributes");
    write_sizes(json, "reqd_work_group_size", attributes->required_work_group_size);
    write_sizes(json, "work_group_size_hint", attributes->work_group_size_hint);
    if (attributes->required_sub_group_size)
        json_number(json, "intel_reqd_sub_group_size", attributes->required_sub_group_size);
    if (attributes->vector_type_hint)
        write_spelling(reflection, "vec_type_hint", attributes->vector_type_hint);
    json_close_object(json);
}

/* A kernel also needs the local variables of any kernel that it calls. */
static void write_local_memory(Reflection *reflection, const Function *kernel)
{
    Json *json = &reflection->json;
    VEC(const Symbol *) pending = {0};
    VEC_PUSH(reflection->arena, pending, kernel->symbol);
    uint64_t size = 0;
    json_open_array(json, "local_variables");
    while (pending.count > 0) {
        Summary *summary = map_get(&reflection->summaries, map_key(VEC_POP(pending)));
        if (!summary || summary->reached_from == kernel)
            continue;
        summary->reached_from = kernel;
        VEC_FOR_EACH (entry, summary->local_variables) {
            const Symbol *variable = *entry;
            size = align_up(size, symbol_align(variable)) + variable->type->size;
            begin_object(reflection, variable->name, variable->type);
            write_size(json, variable->type->size, symbol_align(variable));
            end_object(reflection, variable->type);
        }
        VEC_FOR_EACH (callee, summary->callees)
            VEC_PUSH(reflection->arena, pending, *callee);
    }
    json_close_array(json);
    json_number(json, "local_memory_size", (int64_t)size);
}

static void write_kernel(Reflection *reflection, const Function *kernel)
{
    Json *json = &reflection->json;
    Position position = sources_position(&reflection->context->sources, kernel->symbol->loc);
    json_open_object(json, NULL);
    json_string(json, "name", kernel->symbol->name->text);
    json_string(json, "file", position.path);
    json_number(json, "line", position.line);
    json_open_array(json, "arguments");
    VEC_FOR_EACH (parameter, kernel->parameters)
        write_argument(reflection, *parameter);
    json_close_array(json);
    write_attributes(reflection, kernel->symbol->attributes);
    write_local_memory(reflection, kernel);
    json_close_object(json);
}

static void write_record(Reflection *reflection, const Tag *tag)
{
    Json *json = &reflection->json;
    json_open_object(json, NULL);
    if (tag->name || tag->typedef_name)
        write_spelling(reflection, "name", tag->type);
    else
        json_string(json, "name", NULL);
    json_string(json, "kind", shape_kind(tag->type));
    write_size(json, tag->type->size, tag->type->align);
    json_open_array(json, "members");
    VEC_FOR_EACH (member, tag->members) {
        begin_object(reflection, member->name, member->type);
        json_number(json, "offset", (int64_t)member->offset);
        json_number(json, "size", (int64_t)member->type->size);
        if (member->is_bit_field) {
            json_number(json, "bit_offset", member->bit_offset);
            json_number(json, "bit_width", member->bit_width);
        }
        end_object(reflection, member->type);
    }
    json_close_array(json);
    json_close_object(json);
}

/* A buffer is often passed as bytes and then cast, so a struct counts even if no argument leads to it. */
static void add_declared_records(Reflection *reflection, const Sema *sema)
{
    VEC_FOR_EACH (entry, sema->bindings) {
        const Symbol *symbol = *entry;
        bool names_type = symbol->kind == SYMBOL_TAG || symbol->kind == SYMBOL_TYPEDEF;
        if (names_type && symbol->loc && type_is_record(symbol->type) && symbol->type->tag->is_complete &&
            !sources_is_system(&reflection->context->sources, symbol->loc))
            record_number(reflection, symbol->type->tag);
    }
}

void reflect(Job *job, SourceFile *source, Buffer *out)
{
    Context *context = &job->context;
    Reflection reflection = {.context = context,
                             .arena = &context->arena,
                             .json = {.out = out, .spread_depth = 4},
                             .text.heap = &context->heap};
    Sema *sema = compile_start_sema(job);
    sema->listener = (SemaListener){&reflection, .function_defined = summarize};
    compile_parse(job, source, sema);
    if (job_has_errors(job))
        return;

    Json *json = &reflection.json;
    add_declared_records(&reflection, sema);
    json_open_object(json, NULL);
    json_string(json, "target", sema->target->triple);
    json_number(json, "pointer_size", sema->target->pointer_size);
    json_open_array(json, "kernels");
    VEC_FOR_EACH (kernel, reflection.kernels)
        write_kernel(&reflection, *kernel);
    json_close_array(json);
    json_open_array(json, "structs");
    for (uint32_t i = 0; i < reflection.records.count; i++) /* writing one may add others */
        write_record(&reflection, reflection.records.items[i]);
    json_close_array(json);
    json_close_object(json);
    buffer_char(out, '\n');
}
