/* ir/bitcode/debug.c: specialised metadata nodes. The IR holds their fields as the text does, by label and with words
 * for numbers; a record has them by position. debug.def says which goes where. */
#include <stdlib.h>

#include "ir/bitcode/debug.index.h"
#include "ir/bitcode/writer.h"
#include "support/hash.h"

enum { MOST_SLOTS = 24 };

typedef enum SlotKind {
    SLOT_METADATA = ' ',
    SLOT_NUMBER = '#',
    SLOT_NUMBER_PLUS_ONE = '+',
    SLOT_SIGNED = '-',
    SLOT_NODE_FROM_ZERO = '@',
    SLOT_BOUND = '%',
    SLOT_FIRST_OPERAND_BIT = '^',
} SlotKind;

typedef struct Slot {
    const Name *label;
    SlotKind kind;
    uint32_t position; /* among the record's operands */
} Slot;

/* A row of debug.def, made ready for use. */
struct NodeLayout {
    unsigned code;
    uint32_t slot_count, operand_count, required_count;
    bool has_bounds;
    Slot slots[MOST_SLOTS];
    uint64_t defaults[MOST_SLOTS];
};

static const char *add_slot(BitcodeWriter *writer, NodeLayout *layout, const char *text)
{
    SlotKind kind = strchr("#+-@%^", *text) ? (SlotKind)*text++ : SLOT_METADATA;
    size_t length = strcspn(text, " =");
    uint32_t position = kind == SLOT_FIRST_OPERAND_BIT ? 0 : layout->operand_count++;
    layout->slots[layout->slot_count++] =
        (Slot){name_intern(&writer->module->context->names, text, length), kind, position};
    layout->has_bounds |= kind == SLOT_BOUND;
    if (text[length] == '=')
        layout->defaults[position] = strtoull(text + length + 1, NULL, 10);
    return text + strcspn(text, " ");
}

static NodeLayout *new_layout(BitcodeWriter *writer, const Name *specialisation)
{
    static const struct {
        uint8_t code, version;
        const char *slots;
    } rows[] = {
#define NODE(name, code, version, slots) {code, version, slots},
#include "ir/bitcode/debug.def"
    };
    NodeLayout *layout = ARENA_NEW(writer->arena, NodeLayout);
    layout->operand_count = 1;
    int row = word_first_row(&NODE_index, specialisation);
    if (row == NO_ROW) {
        bitcode_refuse(writer, "the metadata", specialisation->text);
        return layout;
    }
    layout->code = rows[row].code;
    layout->defaults[0] = rows[row].version;
    for (const char *text = rows[row].slots; *text;) {
        if (*text == '|')
            layout->required_count = layout->operand_count;
        text = *text == ' ' || *text == '|' ? text + 1 : add_slot(writer, layout, text);
    }
    layout->required_count = layout->required_count ? layout->required_count : layout->operand_count;
    return layout;
}

static const NodeLayout *layout_of(BitcodeWriter *writer, const IrMetadata *node)
{
    void **slot = map_slot(writer->arena, &writer->layouts, map_key(node->text));
    if (!*slot)
        *slot = new_layout(writer, node->text);
    return *slot;
}

static const Slot *find_slot(const NodeLayout *layout, const Name *label)
{
    for (const Slot *slot = layout->slots; slot < layout->slots + layout->slot_count; slot++)
        if (slot->label == label)
            return slot;
    return NULL;
}

static uint64_t read_decimal(const char *text, size_t length)
{
    uint64_t magnitude = 0;
    for (size_t i = *text == '-'; i < length; i++)
        magnitude = magnitude * 10 + (uint64_t)(text[i] - '0');
    return *text == '-' ? -magnitude : magnitude;
}

static uint64_t number_of_word(BitcodeWriter *writer, const char *text, size_t length)
{
    static const uint32_t numbers[] = {
#define WORD(spelling, number) number,
#include "ir/bitcode/debug.def"
    };
    if (*text <= '9')
        return read_decimal(text, length);
    int row = word_index_find(&WORD_index, text, length, hash_text(text, length));
    if (row == NO_ROW)
        bitcode_refuse(writer, "the metadata", arena_string(writer->arena, text, length));
    return row == NO_ROW ? 0 : numbers[row];
}

/* A number, a word, or several with bars between them. */
static uint64_t number_of(BitcodeWriter *writer, const IrValue *value)
{
    if (!value || value->kind != IR_METADATA_WORD) {
        bitcode_refuse(writer, "anything else where there should be", "a number");
        return 0;
    }
    const Name *words = ((const IrMetadata *)value)->text;
    if (words->length <= 3 && words->text[0] <= '9') /* most lines and columns */
        return read_decimal(words->text, words->length);
    uint64_t number = 0;
    for (const char *text = words->text; *text; text += strspn(text, " \t\r\n|")) {
        size_t length = strcspn(text, " \t\r\n|");
        number |= number_of_word(writer, text, length);
        text += length;
    }
    return number;
}

/* To LLVM, an empty string in a specialised node is no string. */
const IrValue *bitcode_field_value(BitcodeWriter *writer, const IrMetadata *node, uint32_t index)
{
    const IrField *field = &node->fields[index];
    if (!node->text || !field->value)
        return field->value;
    if (field->value->kind == IR_METADATA_STRING)
        return ((const IrMetadata *)field->value)->text->length ? field->value : NULL;
    const NodeLayout *layout = field->value->kind == IR_METADATA_WORD ? layout_of(writer, node) : NULL;
    const Slot *slot = layout && layout->has_bounds ? find_slot(layout, field->label) : NULL;
    if (slot && slot->kind == SLOT_BOUND)
        return ir_integer(writer->module, writer->module->i64, (int64_t)number_of(writer, field->value));
    return field->value;
}

static uint64_t encode_field(BitcodeWriter *writer, SlotKind kind, const IrMetadata *node, uint32_t index)
{
    const IrValue *value = node->fields[index].value;
    switch (kind) {
    case SLOT_NUMBER: return number_of(writer, value);
    case SLOT_NUMBER_PLUS_ONE: return number_of(writer, value) + 1;
    case SLOT_SIGNED: return stream_signed((int64_t)number_of(writer, value));
    case SLOT_FIRST_OPERAND_BIT: return writer->record.items[0] | number_of(writer, value) << 1;
    case SLOT_NODE_FROM_ZERO: return bitcode_metadata(writer, value) - 1;
    default: return bitcode_metadata(writer, bitcode_field_value(writer, node, index));
    }
}

unsigned bitcode_push_debug_node(BitcodeWriter *writer, const IrMetadata *node)
{
    const NodeLayout *layout = layout_of(writer, node);
    VEC_RESERVE(writer->arena, writer->record, MOST_SLOTS);
    memcpy(writer->record.items, layout->defaults, sizeof layout->defaults);
    writer->record.items[0] |= node->value.flags & IR_DISTINCT;
    writer->record.count = layout->required_count;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrField *field = &node->fields[i];
        const Slot *slot = find_slot(layout, field->label);
        if (slot) {
            writer->record.items[slot->position] = encode_field(writer, slot->kind, node, i);
            writer->record.count =
                slot->position < layout->required_count ? writer->record.count : layout->operand_count;
        } else if (!field->label && !layout->slot_count) { /* an expression is just its operations */
            bitcode_push(writer, number_of(writer, field->value));
        } else {
            bitcode_refuse(writer, "the field", field->label ? field->label->text : "");
        }
    }
    return layout->code;
}

/* As its own record, but without the first operand, and with the scope numbered from 1. */
void bitcode_push_location(BitcodeWriter *writer, const IrValue *location)
{
    enum { SCOPE = 2 };
    const IrMetadata *node = (const IrMetadata *)location;
    if (!node->text || !name_is(node->text, "DILocation")) {
        bitcode_refuse(writer, "anything else where there should be", "DILocation");
        return;
    }
    bitcode_push_debug_node(writer, node);
    uint64_t *operands = writer->record.items;
    memmove(operands, operands + 1, --writer->record.count * sizeof *operands);
    operands[SCOPE]++;
}
