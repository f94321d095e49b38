/* ir/text/calls.c: writes a module's calls as lines, as JSON, or as a graph for Graphviz. This is `clef calls`.
 * It is a report on the call graph, not LLVM's text, and is in this folder because it uses the printer. */
#include "ir/text/calls.h"

#include "ir/text/printer.h"
#include "support/json.h"

typedef struct Lister {
    IrModule *module;
    Buffer *out;
    Buffer piece;
    IrPrinter printer; /* writes to `piece` */
    Json json;
    IrFunction *caller;
    Map drawn; /* for each callee, the last caller that got an edge to it */
} Lister;

typedef struct Call {
    const IrInstruction *instruction;
    const IrCall *details;
    const IrFunction *callee; /* NULL if there is none to name */
    const char *kind;
} Call;

/* The texts from this function and the next two share one buffer, so each lasts until the next is asked for. */
static const char *value_text(Lister *lister, const IrValue *value, void (*print)(IrPrinter *, const IrValue *))
{
    buffer_clear(&lister->piece);
    print(&lister->printer, value);
    return buffer_text(&lister->piece);
}

/* As in the IR, without the @. */
static const char *printed_name(Lister *lister, const IrFunction *function)
{
    return value_text(lister, &function->global.value, ir_print_value) + 1;
}

static const char *plain_name(Lister *lister, const IrFunction *function)
{
    return function->global.name ? function->global.name->text : printed_name(lister, function);
}

static const char *type_text(Lister *lister, IrType *type)
{
    return ir_type_text(lister->module, type, IR_TYPED_POINTERS).bytes;
}

static void write_line(Lister *lister, const Call *call)
{
    Buffer *out = lister->out;
    buffer_string(out, printed_name(lister, lister->caller));
    buffer_string(out, " -> ");
    if (call->callee) {
        buffer_string(out, printed_name(lister, call->callee));
    } else {
        buffer_format(out, "[%s] ", call->kind);
        buffer_string(out, value_text(lister, call->instruction->operands[0], ir_print_value));
    }
    buffer_char(out, '(');
    for (size_t i = 0; i < call->details->argument_count; i++) {
        buffer_string(out, i ? ", " : "");
        buffer_string(out, value_text(lister, call->instruction->operands[1 + i], ir_print_typed_value));
    }
    buffer_char(out, ')');
    if (call->callee && call->callee->global.value_type != call->details->function_type)
        buffer_format(out, "  [called as %s; declared as %s]", type_text(lister, call->details->function_type),
                      type_text(lister, call->callee->global.value_type));
    buffer_char(out, '\n');
}

static void write_object(Lister *lister, const Call *call)
{
    Json *json = &lister->json;
    json_open_object(json, NULL);
    json_string(json, "caller", plain_name(lister, lister->caller));
    json_string(json, "callee", call->callee ? plain_name(lister, call->callee) : NULL);
    json_string(json, "kind", call->kind);
    json_open_array(json, "arguments");
    for (size_t i = 0; i < call->details->argument_count; i++)
        json_string(json, NULL, value_text(lister, call->instruction->operands[1 + i], ir_print_typed_value));
    json_close_array(json);
    json_string(json, "called_as", type_text(lister, call->details->function_type));
    json_string(json, "declared_as", call->callee ? type_text(lister, call->callee->global.value_type) : NULL);
    if (call->instruction->loc)
        json_number(json, "line", sources_position(&lister->module->context->sources, call->instruction->loc).line);
    json_close_object(json);
}

static void write_dot_name(Buffer *out, const char *name)
{
    buffer_char(out, '"');
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            buffer_char(out, '\\');
        buffer_char(out, *name);
    }
    buffer_char(out, '"');
}

/* One edge stands for all the calls between two functions. */
static void write_edge(Lister *lister, const Call *call)
{
    uint64_t target = call->callee ? map_key(call->callee) : map_key(call->kind);
    void **last_caller = map_slot(&lister->module->scratch, &lister->drawn, target);
    if (*last_caller == lister->caller)
        return;
    *last_caller = lister->caller;
    buffer_string(lister->out, "  ");
    write_dot_name(lister->out, printed_name(lister, lister->caller));
    buffer_string(lister->out, " -> ");
    if (call->callee)
        write_dot_name(lister->out, printed_name(lister, call->callee));
    else
        buffer_format(lister->out, "\"[%s]\" [style=dashed]", call->kind);
    buffer_string(lister->out, ";\n");
}

static void visit_calls(Lister *lister, IrFunction *caller, void (*write)(Lister *, const Call *))
{
    lister->caller = caller;
    ir_printer_enter(&lister->printer, caller);
    IR_FOR_EACH_BLOCK (block, caller) {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            if (!ir_is_call(instruction))
                continue;
            const IrFunction *callee = ir_real_callee(instruction->operands[0]);
            bool is_assembly = instruction->operands[0]->kind == IR_INLINE_ASM;
            const char *kind = callee ? "direct" : is_assembly ? "assembly" : "indirect";
            write(lister, &(Call){instruction, ir_call_of(instruction), callee, kind});
        }
    }
}

static void visit_module(Lister *lister, void (*write)(Lister *, const Call *))
{
    VEC_FOR_EACH (global, lister->module->globals)
        if ((*global)->value.kind == IR_FUNCTION)
            visit_calls(lister, (IrFunction *)*global, write);
}

void ir_write_calls(IrModule *module, IrCallsFormat format, Buffer *out)
{
    ArenaMark mark = arena_mark(&module->scratch);
    Lister lister = {
        .module = module, .out = out, .piece.heap = module->arena->heap, .json = {.out = out, .spread_depth = 1}};
    lister.printer = ir_printer(module, IR_TYPED_POINTERS, &lister.piece);
    if (format == IR_CALLS_AS_JSON) {
        json_open_array(&lister.json, NULL);
        visit_module(&lister, write_object);
        json_close_array(&lister.json);
        buffer_char(out, '\n');
    } else if (format == IR_CALLS_AS_DOT) {
        buffer_string(out, "digraph calls {\n");
        visit_module(&lister, write_edge);
        buffer_string(out, "}\n");
    } else {
        visit_module(&lister, write_line);
    }
    buffer_free(&lister.piece);
    arena_rewind(&module->scratch, mark);
}
