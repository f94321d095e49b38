/* ir/bitcode/attribute.c: attributes (LLVM Bitcode File Format, "PARAMATTR_BLOCK Contents" and "PARAMATTR_GROUP_BLOCK
 * Contents"). A group is a set of attributes at one position, and a list is the groups of a function or a call. */
#include <stdlib.h>

#include "ir/bitcode/writer.h"

enum { LIST_RECORD = 2, GROUP_RECORD = 3 };

/* What each attribute of a group starts with. */
typedef enum AttributeForm {
    FORM_KEYWORD = 0,
    FORM_NUMBER = 1,
    FORM_KEY = 3,
    FORM_KEY_AND_TEXT = 4,
    FORM_TYPE = 6,
    FORM_RANGE = 7,
    FORM_RANGES = 8,
} AttributeForm;

/* Numbering */

static size_t size_of_list(const IrAttributes *list)
{
    return list->parameter_count * sizeof list->parameters[0];
}

static bool lists_are_alike(const void *object, const void *key)
{
    const IrAttributes *a = object, *b = key;
    return a->function == b->function && a->result == b->result && a->parameter_count == b->parameter_count &&
           memcmp(a->parameters, b->parameters, size_of_list(a)) == 0;
}

static void push_group(BitcodeWriter *writer, const IrAttributeSet *set, uint32_t position)
{
    if (!set || !set->count)
        return;
    void **slot = map_slot(writer->arena, &writer->group_numbers, ((uint64_t)set->index + 1) << 32 | position);
    if (!*slot) {
        VEC_PUSH(writer->arena, writer->attribute_groups, (AttributeGroup){set, position});
        *slot = (void *)(uintptr_t)writer->attribute_groups.count;
    }
    bitcode_push(writer, (uintptr_t)*slot);
}

static void push_groups(BitcodeWriter *writer, const IrAttributes *list)
{
    push_group(writer, list->function, UINT32_MAX);
    push_group(writer, list->result, 0);
    for (uint32_t i = 0; i < list->parameter_count; i++)
        push_group(writer, list->parameters[i], i + 1);
}

/* Most calls share their list with others, so it is first looked up by its address. A list with a new address is
 * usually a copy of an earlier one, so it is then looked up by its contents. */
uint32_t bitcode_attribute_list(BitcodeWriter *writer, const IrAttributes *attributes)
{
    void *number = attributes ? map_get(&writer->list_numbers, map_key(attributes)) : NULL;
    if (number || !attributes)
        return (uint32_t)(uintptr_t)number;
    uint64_t hash = hash_mix_two(0, map_key(attributes->function), map_key(attributes->result));
    hash = ir_hash_words(hash, attributes->parameters, size_of_list(attributes));
    void **first = ir_intern_slot(writer->arena, &writer->lists_by_content, hash, attributes, lists_are_alike);
    if (*first)
        return (uint32_t)(uintptr_t)map_get(&writer->list_numbers, map_key(*first));
    *first = (void *)attributes;

    uint32_t mark = writer->record.count;
    push_groups(writer, attributes);
    if (writer->record.count == mark)
        return 0;
    writer->record.count = mark;
    VEC_PUSH(writer->arena, writer->attribute_lists, attributes);
    *map_slot(writer->arena, &writer->list_numbers, map_key(attributes)) =
        (void *)(uintptr_t)writer->attribute_lists.count;
    return writer->attribute_lists.count;
}

uint32_t bitcode_variable_attributes(BitcodeWriter *writer, const IrVariable *variable)
{
    if (!variable->attributes)
        return 0;
    IrAttributes *list = ARENA_NEW(writer->arena, IrAttributes);
    list->function = variable->attributes;
    return bitcode_attribute_list(writer, list);
}

/* The IR keeps an argument such as that of memory(read) as text, and bitcode wants numbers. Only IR that was read
 * from a file has such arguments, so speed does not matter. */

typedef struct Keyword {
    IrAttributeKind attribute;
    char word[16];
    uint16_t bits;
} Keyword;

/* A word with a colon after it is a mask for the words that follow. So memory(argmem: read) is 0x003 & 0x555. */
static const Keyword keywords[] = {
    {IR_ATTRIBUTE_UWTABLE, "sync", 1},
    {IR_ATTRIBUTE_UWTABLE, "async", 2},
    {IR_ATTRIBUTE_ALLOCKIND, "alloc", 1},
    {IR_ATTRIBUTE_ALLOCKIND, "realloc", 2},
    {IR_ATTRIBUTE_ALLOCKIND, "free", 4},
    {IR_ATTRIBUTE_ALLOCKIND, "uninitialized", 8},
    {IR_ATTRIBUTE_ALLOCKIND, "zeroed", 16},
    {IR_ATTRIBUTE_ALLOCKIND, "aligned", 32},
    {IR_ATTRIBUTE_CAPTURES, "none", 0},
    {IR_ATTRIBUTE_CAPTURES, "address_is_null", 0x11},
    {IR_ATTRIBUTE_CAPTURES, "address", 0x33},
    {IR_ATTRIBUTE_CAPTURES, "read_provenance", 0x44},
    {IR_ATTRIBUTE_CAPTURES, "provenance", 0xCC},
    {IR_ATTRIBUTE_CAPTURES, "ret", 0x0F},
    {IR_ATTRIBUTE_MEMORY, "none", 0},
    {IR_ATTRIBUTE_MEMORY, "read", 0x555},
    {IR_ATTRIBUTE_MEMORY, "write", 0xAAA},
    {IR_ATTRIBUTE_MEMORY, "readwrite", 0xFFF},
    {IR_ATTRIBUTE_MEMORY, "argmem", 0x003},
    {IR_ATTRIBUTE_MEMORY, "inaccessiblemem", 0x00C},
    {IR_ATTRIBUTE_MEMORY, "errnomem", 0x030},
    {IR_ATTRIBUTE_MEMORY, "target_mem0", 0x300},
    {IR_ATTRIBUTE_MEMORY, "target_mem1", 0xC00},
    {IR_ATTRIBUTE_NOFPCLASS, "snan", 0x001},
    {IR_ATTRIBUTE_NOFPCLASS, "qnan", 0x002},
    {IR_ATTRIBUTE_NOFPCLASS, "nan", 0x003},
    {IR_ATTRIBUTE_NOFPCLASS, "ninf", 0x004},
    {IR_ATTRIBUTE_NOFPCLASS, "nnorm", 0x008},
    {IR_ATTRIBUTE_NOFPCLASS, "nsub", 0x010},
    {IR_ATTRIBUTE_NOFPCLASS, "nzero", 0x020},
    {IR_ATTRIBUTE_NOFPCLASS, "pzero", 0x040},
    {IR_ATTRIBUTE_NOFPCLASS, "psub", 0x080},
    {IR_ATTRIBUTE_NOFPCLASS, "pnorm", 0x100},
    {IR_ATTRIBUTE_NOFPCLASS, "pinf", 0x200},
    {IR_ATTRIBUTE_NOFPCLASS, "zero", 0x060},
    {IR_ATTRIBUTE_NOFPCLASS, "sub", 0x090},
    {IR_ATTRIBUTE_NOFPCLASS, "norm", 0x108},
    {IR_ATTRIBUTE_NOFPCLASS, "inf", 0x204},
    {IR_ATTRIBUTE_NOFPCLASS, "all", 0x3FF},
};

static uint64_t bits_of_keyword(BitcodeWriter *writer, IrAttributeKind attribute, const char *word, size_t length)
{
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
        if (keyword->attribute == attribute && strlen(keyword->word) == length && !memcmp(keyword->word, word, length))
            return keyword->bits;
    bitcode_refuse(writer, "an attribute's argument", arena_string(writer->arena, word, length));
    return 0;
}

static uint64_t sum_of_keywords(BitcodeWriter *writer, IrAttributeKind attribute, const char *text)
{
    uint64_t sum = 0, place = UINT64_MAX;
    while (*text) {
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
        uint64_t bits = length ? bits_of_keyword(writer, attribute, text, length) : 0;
        if (length && text[length] == ':') {
            place = bits;
            sum &= ~place;
        } else {
            sum |= bits & place;
        }
        text += MAX(length, 1);
    }
    return sum;
}

/* False if there are no more. */
static bool next_number(const char **text, uint64_t *number)
{
    *text += strcspn(*text, "-0123456789");
    char *end;
    uint64_t found = strtoull(*text, &end, 10);
    if (end == *text)
        return false;
    *number = found;
    *text = end;
    return true;
}

/* range(i32 -1, 5) is a width and two bounds. initializes((0, 4), (8, 12)) is pairs of 64 bits, with their count. */
static void push_ranges(BitcodeWriter *writer, const char *text, bool is_list)
{
    uint32_t mark = writer->record.count;
    uint64_t width = 64, bound = 0;
    if (is_list)
        bitcode_push(writer, 0);
    else if (!next_number(&text, &width) || width > 64)
        bitcode_refuse(writer, "the range", text);
    bitcode_push(writer, width);
    while (next_number(&text, &bound))
        bitcode_push(writer, stream_signed((int64_t)bound));
    if (is_list)
        writer->record.items[mark] = (writer->record.count - mark - 2) / 2;
}

static uint64_t number_of_text(BitcodeWriter *writer, IrAttributeKind kind, const char *text)
{
    const uint64_t memory_version = (uint64_t)1 << 56;
    if (kind != IR_ATTRIBUTE_ALLOCSIZE && kind != IR_ATTRIBUTE_VSCALE_RANGE)
        return sum_of_keywords(writer, kind, text) | (kind == IR_ATTRIBUTE_MEMORY ? memory_version : 0);
    uint64_t first = 0;
    next_number(&text, &first);
    uint64_t second = kind == IR_ATTRIBUTE_ALLOCSIZE ? UINT32_MAX : first;
    next_number(&text, &second);
    return first << 32 | (uint32_t)second;
}

/* Writing */

static void push_terminated(BitcodeWriter *writer, const Name *text)
{
    bitcode_push_text(writer, text);
    bitcode_push(writer, 0);
}

static AttributeForm form_of(const IrAttribute *attribute)
{
    if (attribute->kind == IR_ATTRIBUTE_STRING)
        return attribute->text ? FORM_KEY_AND_TEXT : FORM_KEY;
    if (attribute->text && (attribute->kind == IR_ATTRIBUTE_RANGE || attribute->kind == IR_ATTRIBUTE_INITIALIZES))
        return attribute->kind == IR_ATTRIBUTE_RANGE ? FORM_RANGE : FORM_RANGES;
    if (attribute->text || ir_attribute_argument(attribute->kind) == IR_TAKES_NUMBER)
        return FORM_NUMBER;
    return attribute->type ? FORM_TYPE : FORM_KEYWORD;
}

static void push_attribute(BitcodeWriter *writer, const IrAttribute *attribute)
{
    static const uint8_t numbers[] = {
#define ATTRIBUTE(spelling, id, argument, number) number,
#include "ir/attributes.def"
#undef ATTRIBUTE
    };
    AttributeForm form = form_of(attribute);
    bitcode_push(writer, form);
    if (attribute->kind == IR_ATTRIBUTE_STRING) {
        push_terminated(writer, attribute->key);
        if (attribute->text)
            push_terminated(writer, attribute->text);
        return;
    }
    if (!numbers[attribute->kind])
        bitcode_refuse(writer, "the attribute", ir_attribute_spelling(attribute->kind));
    bitcode_push(writer, numbers[attribute->kind]);
    if (form == FORM_TYPE)
        bitcode_push(writer, bitcode_type(writer, attribute->type));
    else if (form == FORM_NUMBER)
        bitcode_push(writer, attribute->text ? number_of_text(writer, attribute->kind, attribute->text->text)
                                             : attribute->number);
    else if (form != FORM_KEYWORD)
        push_ranges(writer, attribute->text->text, form == FORM_RANGES);
}

void bitcode_write_attributes(BitcodeWriter *writer)
{
    if (!writer->attribute_lists.count)
        return;
    size_t block = stream_enter_block(&writer->stream, BLOCK_ATTRIBUTE_GROUPS);
    for (uint32_t i = 0; i < writer->attribute_groups.count; i++) {
        const AttributeGroup *group = &writer->attribute_groups.items[i];
        bitcode_push(writer, i + 1);
        bitcode_push(writer, group->position);
        for (uint32_t k = 0; k < group->set->count; k++)
            push_attribute(writer, &group->set->items[k]);
        bitcode_finish(writer, GROUP_RECORD);
    }
    stream_leave_block(&writer->stream, block);

    block = stream_enter_block(&writer->stream, BLOCK_ATTRIBUTE_LISTS);
    VEC_FOR_EACH (list, writer->attribute_lists) {
        push_groups(writer, *list);
        bitcode_finish(writer, LIST_RECORD);
    }
    stream_leave_block(&writer->stream, block);
}
