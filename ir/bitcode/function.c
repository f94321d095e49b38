/* ir/bitcode/function.c: a function's block (LLVM Bitcode File Format, "FUNCTION_BLOCK Contents"): its instructions
 * with their locations, and after them their names and attachments. */
#include "ir/bitcode/writer.h"

enum { BLOCK_COUNT_RECORD = 1, SAME_LOCATION_RECORD = 33, LOCATION_RECORD = 35 };
enum { VALUE_NAME_RECORD = 1, BLOCK_NAME_RECORD = 2, ATTACHMENTS_RECORD = 11 };

/* What is known once the instructions are written. */
typedef struct Progress {
    const IrValue *location;
    bool has_names, has_attachments;
} Progress;

static void write_notes(BitcodeWriter *writer, Progress *progress, const IrInstruction *instruction)
{
    const IrNotes *notes = ir_find_notes(writer->function, instruction);
    progress->has_names |= notes->name != NULL;
    progress->has_attachments |= notes->attachments != NULL;
    if (!notes->debug_location)
        return;
    if (notes->debug_location != progress->location)
        bitcode_push_location(writer, notes->debug_location);
    bitcode_finish(writer, notes->debug_location != progress->location ? LOCATION_RECORD : SAME_LOCATION_RECORD);
    progress->location = notes->debug_location;
}

/* The text has debug records before the instruction that they belong to, and bitcode has them after it. */
static void write_block(BitcodeWriter *writer, Progress *progress, const IrBlock *block)
{
    progress->has_names |= block->name != NULL;
    const IrInstruction *unwritten = block->first;
    IR_FOR_EACH_INSTRUCTION (instruction, block) {
        if (UNLIKELY(ir_is_debug_record(instruction)))
            continue;
        writer->next_value = writer->first_local + instruction->value.number;
        bitcode_write_instruction(writer, instruction);
        if (UNLIKELY(instruction->value.flags & IR_HAS_NOTES))
            write_notes(writer, progress, instruction);
        for (; UNLIKELY(unwritten != instruction); unwritten = unwritten->next)
            bitcode_write_instruction(writer, unwritten);
        unwritten = instruction->next;
    }
}

static void write_name(BitcodeWriter *writer, const IrValue *value, const Name *name)
{
    if (!name)
        return;
    bitcode_push(writer, value->kind == IR_BLOCK ? value->number : bitcode_value(writer, value));
    bitcode_push_text(writer, name);
    bitcode_finish(writer, value->kind == IR_BLOCK ? BLOCK_NAME_RECORD : VALUE_NAME_RECORD);
}

/* Names may repeat: LLVM gives them the same suffixes as the text writer does. */
static void write_names(BitcodeWriter *writer, const IrFunction *function)
{
    size_t names = stream_enter_block(&writer->stream, BLOCK_VALUE_NAMES);
    for (size_t i = 0; i < function->global.value_type->count; i++)
        write_name(writer, &function->arguments[i].value, function->arguments[i].name);
    IR_FOR_EACH_BLOCK (block, function) {
        write_name(writer, &block->value, block->name);
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            const IrNotes *notes = ir_find_notes(function, instruction);
            if (notes && ir_has_result(instruction))
                write_name(writer, &instruction->value, notes->name);
        }
    }
    stream_leave_block(&writer->stream, names);
}

static void write_instruction_attachments(BitcodeWriter *writer, const IrFunction *function)
{
    uint32_t place = 0;
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            const IrNotes *notes = ir_find_notes(function, instruction);
            if (notes && notes->attachments) {
                bitcode_push(writer, place);
                bitcode_push_attachments(writer, notes->attachments);
                bitcode_finish(writer, ATTACHMENTS_RECORD);
            }
            place += !ir_is_debug_record(instruction);
        }
    }
}

static void write_attachments(BitcodeWriter *writer, const IrFunction *function, bool instructions_have_some)
{
    size_t attachments = stream_enter_block(&writer->stream, BLOCK_ATTACHMENTS);
    if (function->global.attachments) {
        bitcode_push_attachments(writer, function->global.attachments);
        bitcode_finish(writer, ATTACHMENTS_RECORD);
    }
    if (instructions_have_some)
        write_instruction_attachments(writer, function);
    stream_leave_block(&writer->stream, attachments);
}

void bitcode_write_function(BitcodeWriter *writer, const IrFunction *function)
{
    writer->function = function;
    size_t body = stream_enter_block(&writer->stream, BLOCK_FUNCTION);
    bitcode_define_instruction_abbreviations(writer);
    RECORD(&writer->stream, BLOCK_COUNT_RECORD, function->last_block->value.number + 1);
    bitcode_write_local_metadata(writer);

    Progress progress = {0};
    for (size_t i = 0; i < function->global.value_type->count; i++)
        progress.has_names |= function->arguments[i].name != NULL;
    IR_FOR_EACH_BLOCK (block, function)
        write_block(writer, &progress, block);
    if (progress.has_names)
        write_names(writer, function);
    if (progress.has_attachments || function->global.attachments)
        write_attachments(writer, function, progress.has_attachments);
    stream_leave_block(&writer->stream, body);
}
