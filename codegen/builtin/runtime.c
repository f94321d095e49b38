/* codegen/builtin/runtime.c: the builtins that work on any type, and so have no mangled name: pipes, enqueue_kernel,
 * the kernel queries and to_global. Each calls one function of the runtime, with the arguments that Clang 14 gives it:
 *   a pointer to gentype   as a pointer to bytes;
 *   a pipe                 as it is, and at the end its packet's size and alignment;
 *   a block                as its kernel and its literal, and after that the sizes of its local memory, in an array. */
#include "codegen/builtin/builtin.h"

#include "codegen/debug/debug.h"
#include "codegen/opencl/block.h"
#include "sema/builtin/pattern.h"

enum { MOST_RUNTIME_ARGUMENTS = 2 * MAX_PARAMETERS + 4 };

typedef struct RuntimeArguments {
    IrValue *values[MOST_RUNTIME_ARGUMENTS];
    size_t count;
} RuntimeArguments;

static void pass(RuntimeArguments *arguments, IrValue *value)
{
    arguments->values[arguments->count++] = value;
}

/* One runtime function serves every type, so the pointee's type is "erased" to bytes. The address space is kept. */
static IrType *erased_pointer(Codegen *gen, const Type *pointer)
{
    return byte_pointer_type(gen, lower_space(pointer->base->space));
}

static bool points_at_gentype(const Term *pattern)
{
    return (*pattern == TERM_pointer_to || *pattern == TERM_pointer) && pattern_end(pattern)[-1] == TERM_gentype;
}

static void pass_block(Codegen *gen, RuntimeArguments *arguments, const Expr *block, IrValue *value)
{
    const Function *literal = expr_block_literal(block);
    IrType *generic = byte_pointer_type(gen, IR_GENERIC);
    pass(arguments, convert_pointer(gen, &block_kernel(gen, literal)->global.value, generic));
    pass(arguments, convert_pointer(gen, block_origin(gen, literal, value), generic));
}

static void pass_local_sizes(Codegen *gen, RuntimeArguments *arguments, IrValue *const *sizes, uint32_t count)
{
    const Type *size_type = gen->types->size_type;
    Address array = emit_temporary(gen, type_array(gen->types, size_type, count));
    for (uint32_t i = 0; i < count; i++)
        emit_store(gen, sizes[i], address_of_part(gen, array, i), size_type);
    pass(arguments, ir_i32(gen->module, (int32_t)count));
    pass(arguments, address_of_part(gen, array, 0).pointer);
}

IrValue *emit_runtime_builtin(Codegen *gen, const Expr *call)
{
    const BuiltinCall *builtin = call->call.builtin;
    const BuiltinRow *row = builtin->row;
    const ExprList *written = &call->call.arguments;
    IrValue **values = emit_arguments(gen, written);
    set_location(gen, call->loc);

    const Term *patterns[MAX_PARAMETERS];
    uint32_t count = row_parameters(row, patterns);
    RuntimeArguments arguments = {0};
    const Type *packet = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = argument_type(call, i);
        if (term_is_block(*patterns[i])) {
            pass_block(gen, &arguments, written->items[i], values[i]);
            if (row->is_variadic) {
                pass_local_sizes(gen, &arguments, values + i + 1, written->count - i - 1);
                break;
            }
        } else {
            pass(&arguments, points_at_gentype(patterns[i]) ? convert_pointer(gen, values[i], erased_pointer(gen, type))
                                                            : values[i]);
        }
        packet = type->kind == TYPE_PIPE ? type->base : packet;
    }
    if (packet) {
        pass(&arguments, ir_i32(gen->module, (int32_t)packet->size));
        pass(&arguments, ir_i32(gen->module, (int32_t)packet->align));
    }

    bool is_result_erased = points_at_gentype(row->result);
    IrType *type = value_type(gen, referee_of(call) ? type_pointer(gen->types, referee_of(call)) : call->type);
    IrValue *result = emit_runtime_call(gen, row->llvm_name, is_result_erased ? erased_pointer(gen, call->type) : type,
                                        arguments.values, arguments.count);
    set_lowering(gen, builtin, ir_find_global(gen->module, ir_name(gen->module, row->llvm_name)));
    return is_result_erased ? convert_pointer(gen, result, type) : result;
}
