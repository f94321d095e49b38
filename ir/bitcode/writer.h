/* ir/bitcode/writer.h: what the parts of the bitcode writer share (LLVM Bitcode File Format, "LLVM IR Encoding").
 * Records refer to everything by number, so a survey of the module numbers it all before anything is written:
 *   a value      the symbols in their order, then the constants, then a function's arguments and results;
 *   a block      its place in its function;
 *   metadata     the strings, the constants that nodes hold, the nodes, then a function's own.
 * A local value's `number` counts from the function's first argument. */
#ifndef CLEF_IR_BITCODE_WRITER_H
#define CLEF_IR_BITCODE_WRITER_H

#include "ir/bitcode/stream.h"
#include "ir/module.h"

typedef enum BitcodeBlock {
    BLOCK_MODULE = 8,
    BLOCK_ATTRIBUTE_LISTS = 9,
    BLOCK_ATTRIBUTE_GROUPS = 10,
    BLOCK_CONSTANTS = 11,
    BLOCK_FUNCTION = 12,
    BLOCK_IDENTIFICATION = 13,
    BLOCK_VALUE_NAMES = 14,
    BLOCK_METADATA = 15,
    BLOCK_ATTACHMENTS = 16,
    BLOCK_TYPES = 17,
    BLOCK_BUNDLE_TAGS = 21,
    BLOCK_METADATA_KINDS = 22,
    BLOCK_STRING_TABLE = 23,
    BLOCK_SYNC_SCOPES = 26,
} BitcodeBlock;

/* Numbers things from 0, in the order in which they are first met. */
typedef struct Numbering {
    Map numbers;
    VEC(const void *) items;
} Numbering;

typedef struct AttributeGroup {
    const IrAttributeSet *set;
    uint32_t position; /* 0 for the result, from 1 for parameters, and all ones for the function */
} AttributeGroup;

typedef struct SurveyedNode {
    const IrMetadata *node;
    uint32_t place; /* in the order of writing, where a node follows those that it holds */
} SurveyedNode;

typedef struct NodeVisit {
    const IrMetadata *node;
    uint32_t next_field;
} NodeVisit;

typedef struct NodeLayout NodeLayout;

typedef struct BitcodeWriter {
    IrModule *module;
    Arena *arena;
    IrPointerStyle style;
    Bitstream stream;
    VEC(uint64_t) record; /* the operands of the next one */
    bool has_failed;

    uint32_t *type_numbers; /* by IrType.index */
    VEC(const IrValue *) constants;
    Map assembly_types; /* the function type of each piece of inline assembly, which an opaque pointer does not tell */
    const IrValue *one; /* the count of an alloca that has none */
    uint32_t first_local;
    Numbering sections, collectors, comdats, bundle_tags, sync_scopes;
    Buffer symbol_names;

    IrInternTable lists_by_content;
    Map list_numbers, group_numbers;
    VEC(const IrAttributes *) attribute_lists;
    VEC(AttributeGroup) attribute_groups;

    Numbering strings, held_constants, attachment_kinds;
    VEC(SurveyedNode) surveyed_nodes; /* by IrValue.number */
    VEC(const IrMetadata *) nodes;
    VEC(NodeVisit) node_path;
    Map layouts;
    /* The values and lists of values that functions pass as metadata, in the order of their use. */
    VEC(const IrValue *) local_metadata;
    uint32_t *local_metadata_ends; /* by IrGlobal.index */

    /* The function that is being written. */
    const IrFunction *function;
    uint32_t next_value;
    uint32_t first_local_metadata, next_local_metadata;
    unsigned value_bits, type_bits;
} BitcodeWriter;

static inline void bitcode_push(BitcodeWriter *writer, uint64_t operand)
{
    VEC_PUSH(writer->arena, writer->record, operand);
}

/* Writes a record of the operands that were pushed. */
static inline void bitcode_finish(BitcodeWriter *writer, unsigned code)
{
    stream_record(&writer->stream, code, writer->record.items, writer->record.count);
    writer->record.count = 0;
}

static inline uint32_t bitcode_type(const BitcodeWriter *writer, const IrType *type)
{
    return writer->type_numbers[type->index];
}

static inline uint32_t bitcode_value(const BitcodeWriter *writer, const IrValue *value)
{
    return value->number + (ir_is_local(value) ? writer->first_local : 0);
}

/* survey.c */

void bitcode_survey(BitcodeWriter *writer);
void bitcode_survey_constant(BitcodeWriter *writer, const IrValue *constant);
/* The item's number, which is new if the item is. */
uint32_t bitcode_number(BitcodeWriter *writer, Numbering *numbering, const void *item);
/* The same from 1, and 0 for NULL. */
uint32_t bitcode_optional_number(BitcodeWriter *writer, Numbering *numbering, const void *item);

/* write.c */

void bitcode_push_text(BitcodeWriter *writer, const Name *text);
/* "bitcode has no encoding for `what` 'name'" */
COLD void bitcode_refuse(BitcodeWriter *writer, const char *what, const char *name);

/* type.c */

void bitcode_write_types(BitcodeWriter *writer);

/* attribute.c */

/* From 1, and 0 for a list with nothing in it. */
uint32_t bitcode_attribute_list(BitcodeWriter *writer, const IrAttributes *attributes);
uint32_t bitcode_variable_attributes(BitcodeWriter *writer, const IrVariable *variable);
void bitcode_write_attributes(BitcodeWriter *writer);

/* constant.c */

void bitcode_write_constants(BitcodeWriter *writer);
/* The number of a cast or of a binary operation. */
unsigned bitcode_operation(IrOpcode opcode);
/* The flags of an instruction or an expression. */
unsigned bitcode_flags(const IrValue *operation);

/* metadata.c */

void bitcode_survey_metadata(BitcodeWriter *writer, const IrValue *metadata);
void bitcode_survey_attachments(BitcodeWriter *writer, const IrAttachment *list);
/* For the operand of an instruction, which may hold local values. */
void bitcode_survey_metadata_operand(BitcodeWriter *writer, const IrValue *metadata);
/* From 1, and 0 for NULL. */
uint32_t bitcode_metadata(BitcodeWriter *writer, const IrValue *metadata);
/* From 0. It must be called for a function's operands in the order in which they were surveyed. */
uint32_t bitcode_metadata_operand(BitcodeWriter *writer, const IrValue *metadata);
void bitcode_push_attachments(BitcodeWriter *writer, const IrAttachment *list);
void bitcode_write_metadata(BitcodeWriter *writer);
void bitcode_write_local_metadata(BitcodeWriter *writer);

/* debug.c */

/* The constant that a field is written as, if it is a number in a place that could hold a node. Otherwise itself. */
const IrValue *bitcode_field_value(BitcodeWriter *writer, const IrMetadata *node, uint32_t index);
/* Pushes the operands of a specialised node, and returns its record's code. */
unsigned bitcode_push_debug_node(BitcodeWriter *writer, const IrMetadata *node);
/* Pushes a DILocation as an instruction has it. */
void bitcode_push_location(BitcodeWriter *writer, const IrValue *location);

/* function.c and instruction.c */

void bitcode_write_function(BitcodeWriter *writer, const IrFunction *function);
void bitcode_define_instruction_abbreviations(BitcodeWriter *writer);
void bitcode_write_instruction(BitcodeWriter *writer, const IrInstruction *instruction);

#endif
