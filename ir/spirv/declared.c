/* ir/spirv/declared.c: instructions that instructions.def lacks, and that a file of rows has declared. The IR holds
 * each one's definition (ir/lowering.h), in which a letter says where each operand comes from:
 *
 *     i  the next argument        b  whether the next argument is not 0      n  the next argument, as a literal
 *     x  the row's ACROSS         G  the row's COMBINES
 *     m  the last argument, a memory_scope, if no other operand takes it; otherwise as x
 *     a, r, o  the next argument, a cl_mem_fence_flags, as semantics that acquire, release or do both
 *
 * Instead, "-" takes each argument as it is. A "?" in front says that the result is a bool. */
#include <stdlib.h>

#include "ir/spirv/writer.h"
#include "support/text.h"

#define TAKES_AN_ARGUMENT "ibnaro"
enum { LATEST_MINOR_VERSION = 6 };

static char *take_field(SpirvWriter *writer, const char **text)
{
    size_t length = strcspn(*text, ":");
    char *field = arena_string(writer->arena, *text, length);
    *text += length + ((*text)[length] == ':');
    return field;
}

/* UINT32_MAX if the field is no number of 16 bits. */
static uint32_t take_number(SpirvWriter *writer, const char **text)
{
    char *field = take_field(writer, text), *end;
    unsigned long number = strtoul(field, &end, 10);
    return is_digit(*field) && !*end && number <= UINT16_MAX ? (uint32_t)number : UINT32_MAX;
}

/* NULL if it is faulty, as it can be in IR from a file. */
static SpirvDeclared *parse(SpirvWriter *writer, const char *text, SpirvYield yield)
{
    SpirvDeclared *declared = ARENA_NEW(writer->arena, SpirvDeclared);
    declared->definition = text;
    declared->name = take_field(writer, &text);
    declared->number = take_number(writer, &text);
    declared->yield = text_skip(&text, "?") && yield == YIELDS_VALUE ? YIELDS_TRUTH : yield;
    const char *operands = declared->operands = take_field(writer, &text);
    declared->capability = take_field(writer, &text);
    declared->capability_number = take_number(writer, &text);
    if (text_skip(&text, "1."))
        declared->minor_version = take_number(writer, &text);
    declared->extension = take_field(writer, &text);

    char *printed = arena_string(writer->arena, operands, strlen(operands));
    for (char *letter = printed; *letter; letter++)
        if (*letter != OPERAND_NUMBER && *letter != OPERAND_GroupOperation)
            *letter = OPERAND_ID;
    declared->printed_operands = printed;
    bool has_operands = text_is(operands, "-") || (*operands && !operands[strspn(operands, TAKES_AN_ARGUMENT "xGm")]);
    bool has_numbers = declared->number != UINT32_MAX && declared->capability_number != UINT32_MAX &&
                       declared->minor_version <= LATEST_MINOR_VERSION;
    return has_operands && has_numbers && !spirv_instruction(declared->number) ? declared : NULL;
}

/* SPIRV_CAPABILITY_COUNT if the writer does not have it. */
static SpirvCapability own_capability(const SpirvDeclared *declared)
{
    SpirvCapability capability = 0;
    while (capability < SPIRV_CAPABILITY_COUNT && spirv_capability(capability)->number != declared->capability_number)
        capability++;
    return capability;
}

/* NULL after a message. An opcode has one form in a module. */
static const SpirvDeclared *use(SpirvWriter *writer, const char *definition, SpirvYield yield)
{
    SpirvDeclared *declared = parse(writer, definition, yield);
    if (!declared) {
        SPIRV_ERROR(writer, spirv_no_such_operation, .text = definition);
        return NULL;
    }
    VEC_FOR_EACH (other, writer->declared) {
        if ((*other)->number != declared->number)
            continue;
        if (text_is((*other)->definition, definition) && (*other)->yield == declared->yield)
            return *other;
        spirv_refuse(writer, arena_format(writer->arena, "two forms of the instruction %u, %s", declared->number,
                                          declared->name));
        return NULL;
    }
    if (own_capability(declared) != SPIRV_CAPABILITY_COUNT)
        spirv_require(writer, own_capability(declared));
    spirv_require_version(writer, declared->minor_version,
                          arena_format(writer->arena, "the capability %s", declared->capability));
    VEC_PUSH(writer->arena, writer->declared, declared);
    return declared;
}

static bool fits(const SpirvDeclared *declared, const SpirvBuiltinCall *call)
{
    if (declared->yield == YIELDS_TRUTH && !ir_is_integer(ir_scalar_type(call->result)))
        return false;
    uint32_t next = 0;
    for (const char *letter = declared->operands; *letter; letter++) {
        if (!strchr(TAKES_AN_ARGUMENT, *letter))
            continue;
        if (next == call->count)
            return false;
        const IrValue *argument = call->arguments[next++];
        if ((*letter != 'i' && !ir_is_integer(argument->type)) || (*letter == 'n' && argument->kind != IR_INTEGER))
            return false;
    }
    bool has_scope =
        strchr(declared->operands, 'm') && next + 1 == call->count && ir_is_integer(call->arguments[next]->type);
    return next == call->count || has_scope || text_is(declared->operands, "-");
}

static uint32_t operand_from(SpirvWriter *writer, char letter, const IrValue *argument)
{
    switch (letter) {
    case 'n': return (uint32_t)ir_unsigned_value(argument);
    case 'a': return spirv_fence_semantics(writer, argument, SpvMemorySemanticsAcquireMask);
    case 'r': return spirv_fence_semantics(writer, argument, SpvMemorySemanticsReleaseMask);
    case 'o': return spirv_fence_semantics(writer, argument, SpvMemorySemanticsAcquireReleaseMask);
    default: break;
    }
    Id id = spirv_value(writer, argument);
    return letter == 'b' ? spirv_compare(writer, SpvOpINotEqual, argument->type, id, spirv_zero(writer, argument->type))
                         : id;
}

static void push_operands(SpirvWriter *writer, const char *letters, const SpirvBuiltinCall *call)
{
    uint32_t next = 0, taken = 0;
    for (const char *letter = letters; *letter; letter++)
        taken += strchr(TAKES_AN_ARGUMENT, *letter) != NULL;
    for (const char *letter = letters; *letter; letter++) {
        if (*letter == 'x')
            spirv_push(writer, spirv_word(writer, spirv_execution_scope(call->lowering)));
        else if (*letter == 'G')
            spirv_push(writer, spirv_group_operation(call->lowering));
        else if (*letter == 'm')
            spirv_push(writer, spirv_barrier_scope(writer, call, taken));
        else if (*letter != '-')
            spirv_push(writer, operand_from(writer, *letter, call->arguments[next++]));
    }
    for (; *letters == '-' && next < call->count; next++) {
        IrType *type = call->arguments[next]->type;
        Id id = spirv_value(writer, call->arguments[next]);
        if (call->lowering->flags & IR_SPLATS_SCALARS && (ir_is_integer(type) || ir_is_floating(type)))
            id = spirv_splat(writer, ir_shaped_like(writer->module, type, call->result), id);
        spirv_push(writer, id);
    }
}

Id spirv_call_declared(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    IrType *result = call->result;
    const SpirvDeclared *declared =
        use(writer, call->lowering->name, result->kind == IR_TYPE_VOID ? YIELDS_NOTHING : YIELDS_VALUE);
    if (!declared)
        return spirv_new_id(writer);
    const Name *callee = call->callee->global.name;
    if (!fits(declared, call))
        return SPIRV_ERROR(writer, spirv_lowering_misfits, .name = callee ? callee : ir_name(writer->module, ""),
                           .text = declared->name);
    uint32_t mark = writer->stack.count;
    push_operands(writer, declared->operands, call);
    SpirvInstruction instruction = {
        .number = (uint16_t)declared->number, .yield = declared->yield, .capability = SPIRV_Kernel};
    SpirvBuiltinCall lowered = *call;
    lowered.instruction = &instruction;
    return spirv_finish_builtin(writer, &lowered, mark);
}

Id spirv_declare_handle(SpirvWriter *writer, const IrType *handle)
{
    const SpirvDeclared *declared =
        use(writer, handle->element->name->text + strlen(SPIRV_DECLARED_TYPE_PREFIX), YIELDS_ID);
    Id id = spirv_new_id(writer);
    if (declared)
        spirv_emit(&writer->sections[SECTION_DECLARATIONS], declared->number, &id, 1);
    return id;
}

void spirv_write_declared_capabilities(SpirvWriter *writer)
{
    VEC_FOR_EACH (declared, writer->declared) {
        SpirvDeclared **first = writer->declared.items;
        while ((*first)->capability_number != (*declared)->capability_number)
            first++;
        if (first == declared && own_capability(*declared) == SPIRV_CAPABILITY_COUNT)
            EMIT_IN(writer, PREAMBLE, Capability, (*declared)->capability_number);
    }
}

static bool is_own_extension_in_use(const SpirvWriter *writer, const char *extension)
{
    for (SpirvCapability capability = 0; capability < SPIRV_CAPABILITY_COUNT; capability++)
        if (spirv_has(writer, capability) && text_is(spirv_capability(capability)->extension, extension))
            return true;
    return false;
}

void spirv_write_declared_extensions(SpirvWriter *writer)
{
    VEC_FOR_EACH (declared, writer->declared) {
        const char *extension = (*declared)->extension;
        SpirvDeclared **first = writer->declared.items;
        while (!text_is((*first)->extension, extension))
            first++;
        if (first != declared || !*extension || is_own_extension_in_use(writer, extension))
            continue;
        spirv_push_string(writer, extension, strlen(extension));
        spirv_emit_pushed(writer, &writer->sections[SECTION_PREAMBLE], SpvOpExtension, 0);
    }
}
