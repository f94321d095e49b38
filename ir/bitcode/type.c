/* ir/bitcode/type.c: the table of types (LLVM Bitcode File Format, "TYPE_BLOCK Contents").
 * Only a named struct may be referred to before its record. The module has every other type after its parts, so those
 * keep their order, and the named structs go last. */
#include <stdlib.h>

#include "ir/bitcode/writer.h"

typedef enum TypeRecord {
    TYPES_COUNT = 1,
    TYPES_OPAQUE_STRUCT = 6,
    TYPES_INTEGER = 7,
    TYPES_POINTER = 8,
    TYPES_ARRAY = 11,
    TYPES_VECTOR = 12,
    TYPES_UNNAMED_STRUCT = 18,
    TYPES_NAME = 19,
    TYPES_NAMED_STRUCT = 20,
    TYPES_FUNCTION = 21,
    TYPES_OPAQUE_POINTER = 25,
    TYPES_TARGET = 26,
} TypeRecord;

static void push_members(BitcodeWriter *writer, const IrType *type)
{
    for (size_t i = 0; i < type->count; i++)
        bitcode_push(writer, bitcode_type(writer, type->members[i]));
}

static void write_struct(BitcodeWriter *writer, const IrType *type)
{
    bitcode_push(writer, type->is_packed);
    push_members(writer, type);
    bitcode_finish(writer, type->is_opaque ? TYPES_OPAQUE_STRUCT
                           : type->name    ? TYPES_NAMED_STRUCT
                                           : TYPES_UNNAMED_STRUCT);
}

static void write_target_type(BitcodeWriter *writer, const IrType *type)
{
    bitcode_push(writer, type->count);
    push_members(writer, type);
    for (const char *comma = type->suffix ? strchr(type->suffix->text, ',') : NULL; comma;
         comma = strchr(comma + 1, ','))
        bitcode_push(writer, strtoull(comma + 1, NULL, 10));
    bitcode_finish(writer, TYPES_TARGET);
}

static void write_type(BitcodeWriter *writer, const IrType *type)
{
    static const uint8_t simple_records[] = {
        [IR_TYPE_VOID] = 2,   [IR_TYPE_FLOAT] = 3,     [IR_TYPE_DOUBLE] = 4, [IR_TYPE_LABEL] = 5,
        [IR_TYPE_HALF] = 10,  [IR_TYPE_X86_FP80] = 13, [IR_TYPE_FP128] = 14, [IR_TYPE_METADATA] = 16,
        [IR_TYPE_TOKEN] = 22, [IR_TYPE_BFLOAT] = 23};
    Bitstream *stream = &writer->stream;
    if (type->name && !ir_is_struct_number(type->name))
        stream_text(stream, TYPES_NAME, type->name->text, type->name->length);
    switch (type->kind) {
    case IR_TYPE_INTEGER: RECORD(stream, TYPES_INTEGER, type->bits); break;
    case IR_TYPE_POINTER:
        if (writer->style == IR_OPAQUE_POINTERS || !type->element)
            RECORD(stream, TYPES_OPAQUE_POINTER, type->address_space);
        else
            RECORD(stream, TYPES_POINTER, bitcode_type(writer, type->element), type->address_space);
        break;
    case IR_TYPE_VECTOR: RECORD(stream, TYPES_VECTOR, type->count, bitcode_type(writer, type->element)); break;
    case IR_TYPE_ARRAY: RECORD(stream, TYPES_ARRAY, type->count, bitcode_type(writer, type->element)); break;
    case IR_TYPE_STRUCT: write_struct(writer, type); break;
    case IR_TYPE_FUNCTION:
        bitcode_push(writer, type->is_variadic);
        bitcode_push(writer, bitcode_type(writer, type->element));
        push_members(writer, type);
        bitcode_finish(writer, TYPES_FUNCTION);
        break;
    case IR_TYPE_TARGET: write_target_type(writer, type); break;
    default: stream_record(stream, simple_records[type->kind], NULL, 0);
    }
}

void bitcode_write_types(BitcodeWriter *writer)
{
    const IrModule *module = writer->module;
    uint32_t count = 0;
    const IrType **order = arena_alloc(writer->arena, module->types.count * sizeof *order);
    writer->type_numbers = arena_alloc(writer->arena, module->types.count * sizeof *writer->type_numbers);
    for (int wants_named = false; wants_named <= true; wants_named++) {
        VEC_FOR_EACH (type, module->types) {
            if (ir_is_named_struct(*type) != wants_named)
                continue;
            writer->type_numbers[(*type)->index] = count;
            order[count++] = *type;
        }
    }

    size_t block = stream_enter_block(&writer->stream, BLOCK_TYPES);
    stream_allow_text(&writer->stream);
    RECORD(&writer->stream, TYPES_COUNT, count);
    for (uint32_t i = 0; i < count; i++)
        write_type(writer, order[i]);
    stream_leave_block(&writer->stream, block);
}
