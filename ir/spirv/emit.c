/* ir/spirv/emit.c: instructions as words (SPIR-V, "Physical Layout of a SPIR-V Module and Instruction"), the
 * capabilities that they need, and errors. */
#include "ir/spirv/writer.h"

Id spirv_report(SpirvWriter *writer, const DiagArguments *arguments)
{
    Loc loc = writer->loc || !writer->frame.function ? writer->loc : writer->frame.function->global.loc;
    if (!writer->has_failed || loc != writer->refused_loc)
        diag_report(&writer->module->context->diagnostics, loc, arguments);
    writer->has_failed = true;
    writer->refused_loc = loc;
    return spirv_new_id(writer);
}

Id spirv_refuse(SpirvWriter *writer, const char *what)
{
    return SPIRV_ERROR(writer, spirv_cannot_express, .text = what);
}

void spirv_require_version(SpirvWriter *writer, uint32_t minor, const char *reason)
{
    uint32_t version = 0x10000 | minor << 8;
    if (writer->wanted_version && version > writer->wanted_version)
        SPIRV_ERROR(writer, spirv_version_too_low, .text = reason, .count = minor,
                    .other_count = writer->wanted_version >> 8 & 0xFF);
    writer->version = MAX(writer->version, version);
}

void spirv_require(SpirvWriter *writer, SpirvCapability capability)
{
    if (spirv_has(writer, capability))
        return;
    const SpirvCapabilityRow *row = spirv_capability(capability);
    if (row->minor_version > 0)
        spirv_require_version(writer, row->minor_version, arena_format(writer->arena, "the capability %s", row->name));
    writer->capabilities |= (uint64_t)1 << capability;
}

Id spirv_compute(SpirvWriter *writer, SpvOp opcode, IrType *type, const uint32_t *operands, size_t count)
{
    Id type_id = spirv_value_type(writer, type), id = spirv_new_id(writer);
    bool is_constant = writer->is_in_constant;
    uint32_t *words = UNLIKELY(is_constant)
                          ? spirv_begin(&writer->sections[SECTION_DECLARATIONS], SpvOpSpecConstantOp, count + 3)
                          : spirv_begin(&writer->frame.body, opcode, count + 2);
    *words++ = type_id;
    *words++ = id;
    if (UNLIKELY(is_constant))
        *words++ = opcode;
    for (size_t i = 0; i < count; i++)
        words[i] = operands[i];
    return id;
}

/* Takes the words off the stack. They stay where they are until the next push. */
static uint32_t pop_from(SpirvWriter *writer, uint32_t mark, uint32_t other_words)
{
    uint32_t count = writer->stack.count - mark;
    writer->stack.count = mark;
    if (count + other_words <= SPIRV_MOST_WORDS)
        return count;
    SPIRV_ERROR(writer, spirv_limit, .count = SPIRV_MOST_WORDS, .text = "words in an instruction");
    return 0;
}

void spirv_emit_pushed(SpirvWriter *writer, Buffer *section, SpvOp opcode, uint32_t mark)
{
    spirv_emit(section, opcode, writer->stack.items + mark, pop_from(writer, mark, 1));
}

Id spirv_compute_pushed(SpirvWriter *writer, SpvOp opcode, IrType *type, uint32_t mark)
{
    spirv_value_type(writer, type); /* declaring it uses the stack */
    return spirv_compute(writer, opcode, type, writer->stack.items + mark, pop_from(writer, mark, 4));
}

void spirv_push_string(SpirvWriter *writer, const char *text, size_t length)
{
    uint32_t mark = writer->stack.count, count = (uint32_t)(length / sizeof(uint32_t) + 1);
    VEC_RESERVE(writer->arena, writer->stack, (size_t)mark + count);
    writer->stack.count += count;
    VEC_LAST(writer->stack) = 0;
    memcpy(writer->stack.items + mark, text, length);
}

void spirv_emit_named(SpirvWriter *writer, SpirvSection section, SpvOp opcode, Id id, const char *text, size_t length)
{
    uint32_t mark = writer->stack.count;
    spirv_push(writer, id);
    spirv_push_string(writer, text, strnlen(text, length));
    spirv_emit_pushed(writer, &writer->sections[section], opcode, mark);
}

void spirv_name(SpirvWriter *writer, Id id, const Name *name)
{
    if (name && name->length)
        spirv_emit_named(writer, SECTION_NAMES, SpvOpName, id, name->text, name->length);
}

void spirv_link(SpirvWriter *writer, Id id, const char *name, SpvLinkageType linkage)
{
    uint32_t mark = writer->stack.count;
    spirv_require(writer, SPIRV_Linkage);
    spirv_push(writer, id);
    spirv_push(writer, SpvDecorationLinkageAttributes);
    spirv_push_string(writer, name, strlen(name));
    spirv_push(writer, linkage);
    spirv_emit_pushed(writer, &writer->sections[SECTION_DECORATIONS], SpvOpDecorate, mark);
}
