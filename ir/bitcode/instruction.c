/* ir/bitcode/instruction.c: the record of each instruction. An operand is the distance back to its value; if the value
 * is yet to come, the distance wraps around, and where the reader could not know the type, that follows. */
#include "ir/bitcode/writer.h"

typedef enum InstructionRecord {
    RECORD_BINARY = 2,
    RECORD_CAST = 3,
    RECORD_EXTRACTELEMENT = 6,
    RECORD_INSERTELEMENT = 7,
    RECORD_SHUFFLEVECTOR = 8,
    RECORD_RET = 10,
    RECORD_BR = 11,
    RECORD_SWITCH = 12,
    RECORD_INVOKE = 13,
    RECORD_UNREACHABLE = 15,
    RECORD_PHI = 16,
    RECORD_ALLOCA = 19,
    RECORD_LOAD = 20,
    RECORD_VA_ARG = 23,
    RECORD_EXTRACTVALUE = 26,
    RECORD_INSERTVALUE = 27,
    RECORD_COMPARISON = 28,
    RECORD_SELECT = 29,
    RECORD_INDIRECTBR = 31,
    RECORD_CALL = 34,
    RECORD_FENCE = 36,
    RECORD_RESUME = 39,
    RECORD_ATOMIC_LOAD = 41,
    RECORD_GEP = 43,
    RECORD_STORE = 44,
    RECORD_ATOMIC_STORE = 45,
    RECORD_CMPXCHG = 46,
    RECORD_LANDINGPAD = 47,
    RECORD_BUNDLE = 55,
    RECORD_UNARY = 56,
    RECORD_CALLBR = 57,
    RECORD_FREEZE = 58,
    RECORD_ATOMICRMW = 59,
    RECORD_DBG_VALUE = 61,
    RECORD_DBG_DECLARE = 62,
    RECORD_DBG_ASSIGN = 63,
    RECORD_DBG_LABEL = 65,
} InstructionRecord;

/* Bitcode names an operand by how many values ago it was defined, which is usually a small number. */
static inline uint32_t distance_to(const BitcodeWriter *writer, const IrValue *value)
{
    return writer->next_value - bitcode_value(writer, value);
}

/* Whether the operand is already defined. The distance to a later value is 0, or has wrapped round. */
static inline bool is_behind(const BitcodeWriter *writer, uint32_t distance)
{
    return distance - 1 < writer->next_value;
}

/* Abbreviations. Loads, stores and arithmetic are most of all code, and each is written as one field of bits. */

enum { SHORT_LOAD = FIRST_ABBREVIATION, SHORT_STORE, SHORT_BINARY, SHORT_CAST };
enum { ALIGNMENT_BITS = 6, OPERATION_BITS = 4, MOST_OPERAND_BITS = 22 };

static unsigned bits_for(uint32_t most)
{
    return MIN(32 - (unsigned)__builtin_clz(most), MOST_OPERAND_BITS);
}

void bitcode_define_instruction_abbreviations(BitcodeWriter *writer)
{
    writer->value_bits = bits_for(writer->first_local + writer->function->last_block->last->value.number);
    writer->type_bits = bits_for(writer->module->types.count);
    AbbreviationOperand value = {AS_FIXED, writer->value_bits}, type = {AS_FIXED, writer->type_bits};
    AbbreviationOperand alignment = {AS_FIXED, ALIGNMENT_BITS}, operation = {AS_FIXED, OPERATION_BITS};
    AbbreviationOperand not_volatile = {AS_LITERAL, 0};
    DEFINE_ABBREVIATION_OF(&writer->stream, {AS_LITERAL, RECORD_LOAD}, value, type, alignment, not_volatile);
    DEFINE_ABBREVIATION_OF(&writer->stream, {AS_LITERAL, RECORD_STORE}, value, value, alignment, not_volatile);
    DEFINE_ABBREVIATION_OF(&writer->stream, {AS_LITERAL, RECORD_BINARY}, value, value, operation);
    DEFINE_ABBREVIATION_OF(&writer->stream, {AS_LITERAL, RECORD_CAST}, value, type, operation);
}

/* All four have a value, then a value or a type, then a small number. False if those do not fit. */
static inline bool write_short(BitcodeWriter *writer, unsigned abbreviation, const IrValue *first,
                               const IrValue *second, const IrType *type, uint64_t last)
{
    uint64_t a = distance_to(writer, first), b = second ? distance_to(writer, second) : bitcode_type(writer, type);
    unsigned a_bits = writer->value_bits, b_bits = second ? writer->value_bits : writer->type_bits;
    if (UNLIKELY(!a || (second && !b) || a >> a_bits || b >> b_bits))
        return false;
    unsigned last_bits = abbreviation == SHORT_LOAD || abbreviation == SHORT_STORE ? ALIGNMENT_BITS : OPERATION_BITS;
    stream_bits(&writer->stream, abbreviation | (a | (b | last << b_bits) << a_bits) << ENTRY_BITS,
                ENTRY_BITS + a_bits + b_bits + last_bits);
    return true;
}

static inline bool write_abbreviated(BitcodeWriter *writer, const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    IrValue *const *operands = instruction->operands;
    if (instruction->value.flags & ~IR_HAS_NOTES)
        return false;
    if (opcode == IR_LOAD)
        return write_short(writer, SHORT_LOAD, operands[0], NULL, instruction->value.type, instruction->detail);
    if (opcode == IR_STORE)
        return write_short(writer, SHORT_STORE, operands[1], operands[0], NULL, instruction->detail);
    if (ir_is_binary_opcode(opcode))
        return write_short(writer, SHORT_BINARY, operands[0], operands[1], NULL, bitcode_operation(opcode));
    if (ir_is_cast_opcode(opcode))
        return write_short(writer, SHORT_CAST, operands[0], NULL, instruction->value.type, bitcode_operation(opcode));
    return false;
}

/* Plain records */

static inline void push_type(BitcodeWriter *writer, const IrType *type)
{
    bitcode_push(writer, bitcode_type(writer, type));
}

static inline void push_value(BitcodeWriter *writer, const IrValue *value)
{
    bitcode_push(writer, value->kind == IR_BLOCK ? value->number
                         : ir_is_metadata(value) ? writer->next_value - bitcode_metadata_operand(writer, value)
                                                 : distance_to(writer, value));
}

/* A reader knows the type of an earlier value, so only a forward reference is followed by its type. */
static inline void push_typed_value(BitcodeWriter *writer, const IrValue *value)
{
    uint32_t distance = distance_to(writer, value);
    bitcode_push(writer, distance);
    if (UNLIKELY(!is_behind(writer, distance)))
        push_type(writer, value->type);
}

static void push_values(BitcodeWriter *writer, const IrInstruction *instruction, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        push_value(writer, instruction->operands[i]);
}

static void push_typed_values(BitcodeWriter *writer, const IrInstruction *instruction, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        push_typed_value(writer, instruction->operands[i]);
}

static void push_flags_if_any(BitcodeWriter *writer, const IrInstruction *instruction)
{
    if (instruction->value.flags & ~IR_HAS_NOTES)
        bitcode_push(writer, bitcode_flags(&instruction->value));
}

/* The first operand with its type, the others without, then `detail` and the flags. */
static unsigned push_operation(BitcodeWriter *writer, const IrInstruction *instruction, unsigned detail, unsigned code)
{
    push_typed_value(writer, instruction->operands[0]);
    push_values(writer, instruction, 1, instruction->operand_count);
    if (code == RECORD_CAST)
        push_type(writer, instruction->value.type);
    bitcode_push(writer, detail);
    push_flags_if_any(writer, instruction);
    return code;
}

static void push_ordering(BitcodeWriter *writer, const IrInstruction *instruction)
{
    enum { WHOLE_SYSTEM = 1 };
    const IrAtomic *atomic = ir_atomic_of(instruction);
    bitcode_push(writer, atomic->ordering);
    bitcode_push(writer, atomic->scope ? bitcode_number(writer, &writer->sync_scopes, atomic->scope) : WHOLE_SYSTEM);
}

static unsigned push_load_or_store(BitcodeWriter *writer, const IrInstruction *access)
{
    bool is_load = access->value.opcode == IR_LOAD;
    push_typed_value(writer, access->operands[!is_load]);
    if (is_load)
        push_type(writer, access->value.type);
    else
        push_typed_value(writer, access->operands[0]);
    bitcode_push(writer, access->detail);
    bitcode_push(writer, (access->value.flags & IR_VOLATILE) != 0);
    if (!(access->value.flags & IR_ATOMIC))
        return is_load ? RECORD_LOAD : RECORD_STORE;
    push_ordering(writer, access);
    return is_load ? RECORD_ATOMIC_LOAD : RECORD_ATOMIC_STORE;
}

static unsigned push_atomic_update(BitcodeWriter *writer, const IrInstruction *update)
{
    bool compares = update->value.opcode == IR_CMPXCHG;
    push_typed_values(writer, update, 0, 2);
    if (compares)
        push_value(writer, update->operands[2]);
    else
        bitcode_push(writer, ir_atomic_of(update)->operation);
    bitcode_push(writer, (update->value.flags & IR_VOLATILE) != 0);
    push_ordering(writer, update);
    if (compares) {
        bitcode_push(writer, ir_atomic_of(update)->failure_ordering);
        bitcode_push(writer, (update->value.flags & IR_WEAK) != 0);
    }
    bitcode_push(writer, update->detail);
    return compares ? RECORD_CMPXCHG : RECORD_ATOMICRMW;
}

/* The count of elements is named by its value's number, not by a distance. One field holds the alignment's low five
 * bits, then three bits of flags, and then the rest of the alignment. */
static unsigned push_alloca(BitcodeWriter *writer, const IrInstruction *alloca)
{
    enum { HAS_OWN_TYPE = 1 << 6 };
    const IrValue *count = alloca->operand_count ? alloca->operands[0] : writer->one;
    push_type(writer, ir_named_type(alloca));
    push_type(writer, count->type);
    bitcode_push(writer, bitcode_value(writer, count));
    bitcode_push(writer, alloca->detail % 32U | HAS_OWN_TYPE | alloca->detail / 32U << 8);
    if (alloca->value.type->address_space)
        bitcode_push(writer, alloca->value.type->address_space);
    return RECORD_ALLOCA;
}

static unsigned push_phi(BitcodeWriter *writer, const IrInstruction *phi)
{
    push_type(writer, phi->value.type);
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        bitcode_push(writer, stream_signed((int32_t)distance_to(writer, phi->operands[i])));
        push_value(writer, phi->operands[i + 1]);
    }
    push_flags_if_any(writer, phi);
    return RECORD_PHI;
}

/* Also for indirectbr. Constants and targets are named by their numbers, not by distances. */
static unsigned push_switch(BitcodeWriter *writer, const IrInstruction *instruction, unsigned code)
{
    push_type(writer, instruction->operands[0]->type);
    push_value(writer, instruction->operands[0]);
    for (uint32_t i = 1; i < instruction->operand_count; i++)
        bitcode_push(writer, instruction->operands[i]->number);
    return code;
}

static unsigned push_member_access(BitcodeWriter *writer, const IrInstruction *access, uint32_t values, unsigned code)
{
    push_typed_values(writer, access, 0, values);
    for (uint32_t i = values; i < access->operand_count; i++)
        bitcode_push(writer, ir_unsigned_value(access->operands[i]));
    return code;
}

static unsigned push_landing_pad(BitcodeWriter *writer, const IrInstruction *pad)
{
    push_type(writer, pad->value.type);
    bitcode_push(writer, (pad->value.flags & IR_CLEANUP) != 0);
    bitcode_push(writer, pad->operand_count);
    for (uint32_t i = 0; i < pad->operand_count; i++) {
        bitcode_push(writer, pad->operands[i]->type->kind == IR_TYPE_ARRAY); /* a filter */
        push_typed_value(writer, pad->operands[i]);
    }
    return RECORD_LANDINGPAD;
}

/* A call's bundles have records before its own. Returns the place of the operand after theirs. */
static uint32_t write_bundles(BitcodeWriter *writer, const IrInstruction *instruction)
{
    const IrCall *call = ir_call_of(instruction);
    uint32_t next = 1 + call->argument_count;
    for (const IrBundle *bundle = call->bundles; bundle && bundle < call->bundles + call->bundle_count; bundle++) {
        bitcode_push(writer, bitcode_number(writer, &writer->bundle_tags, bundle->tag));
        push_typed_values(writer, instruction, next, next + bundle->operand_count);
        bitcode_finish(writer, RECORD_BUNDLE);
        next += bundle->operand_count;
    }
    return next;
}

static unsigned push_call(BitcodeWriter *writer, const IrInstruction *instruction)
{
    enum { INVOKE_HAS_TYPE = 1 << 13, HAS_TYPE = 1 << 15, HAS_FAST_MATH = 1 << 17 };
    static const uint32_t tail_marks[] = {[IR_TAIL] = 1, [IR_MUST_TAIL] = 1 | 1 << 14, [IR_NO_TAIL] = 1 << 16};
    const IrCall *call = ir_call_of(instruction);
    IrOpcode opcode = instruction->value.opcode;
    uint32_t first_target = write_bundles(writer, instruction), end = instruction->operand_count;
    bitcode_push(writer, bitcode_attribute_list(writer, call->attributes));
    if (opcode == IR_INVOKE) {
        bitcode_push(writer, call->convention | INVOKE_HAS_TYPE);
    } else if (opcode == IR_CALLBR) {
        bitcode_push(writer, (uint32_t)call->convention << 1 | HAS_TYPE);
        push_value(writer, instruction->operands[first_target++]);
        bitcode_push(writer, end - first_target);
    } else {
        bitcode_push(writer, (uint32_t)call->convention << 1 | HAS_TYPE | tail_marks[instruction->detail] |
                                 (instruction->value.flags & IR_FAST ? HAS_FAST_MATH : 0));
        push_flags_if_any(writer, instruction);
    }
    push_values(writer, instruction, first_target, end);
    push_type(writer, call->function_type);
    push_typed_value(writer, instruction->operands[0]);
    uint32_t first_variadic = 1 + (uint32_t)call->function_type->count;
    push_values(writer, instruction, 1, first_variadic);
    push_typed_values(writer, instruction, first_variadic, 1 + call->argument_count);
    return opcode == IR_CALL ? RECORD_CALL : opcode == IR_INVOKE ? RECORD_INVOKE : RECORD_CALLBR;
}

/* The text has the value, the variable, the expression, any others, and last the location. A record has the location
 * first, and the value after the expression. */
static unsigned push_debug_record(BitcodeWriter *writer, const IrInstruction *instruction, uint32_t count,
                                  unsigned code)
{
    if (instruction->operand_count != count) {
        bitcode_refuse(writer, "these operands of", ir_opcode_spelling(instruction->value.opcode));
        return code;
    }
    static const uint8_t positions[] = {3, 1, 2, 4, 6, 5};
    VEC_RESERVE(writer->arena, writer->record, count);
    writer->record.count = count;
    for (uint32_t i = 0; i < count; i++)
        writer->record.items[i == count - 1             ? 0
                             : code == RECORD_DBG_LABEL ? 1
                                                        : positions[i]] =
            bitcode_metadata_operand(writer, instruction->operands[i]);
    return code;
}

/* Pushes the operands, and returns the record's code. */
static unsigned push_instruction(BitcodeWriter *writer, const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    IrValue *const *operands = instruction->operands;
    uint32_t count = instruction->operand_count;
    switch (opcode) {
    case IR_RET: push_typed_values(writer, instruction, 0, count); return RECORD_RET;
    case IR_RESUME: push_typed_value(writer, operands[0]); return RECORD_RESUME;
    case IR_FREEZE: push_typed_value(writer, operands[0]); return RECORD_FREEZE;
    case IR_UNREACHABLE: return RECORD_UNREACHABLE;
    case IR_BR:
        push_values(writer, instruction, 1, count);
        push_value(writer, operands[0]);
        return RECORD_BR;
    case IR_SWITCH: return push_switch(writer, instruction, RECORD_SWITCH);
    case IR_INDIRECTBR: return push_switch(writer, instruction, RECORD_INDIRECTBR);
    case IR_CALL:
    case IR_INVOKE:
    case IR_CALLBR: return push_call(writer, instruction);
    case IR_ALLOCA: return push_alloca(writer, instruction);
    case IR_LOAD:
    case IR_STORE: return push_load_or_store(writer, instruction);
    case IR_GETELEMENTPTR:
        bitcode_push(writer, bitcode_flags(&instruction->value));
        push_type(writer, ir_named_type(instruction));
        push_typed_values(writer, instruction, 0, count);
        return RECORD_GEP;
    case IR_FENCE: push_ordering(writer, instruction); return RECORD_FENCE;
    case IR_CMPXCHG:
    case IR_ATOMICRMW: return push_atomic_update(writer, instruction);
    case IR_FNEG: return push_operation(writer, instruction, 0, RECORD_UNARY);
    case IR_ICMP:
    case IR_FCMP: return push_operation(writer, instruction, instruction->detail, RECORD_COMPARISON);
    case IR_PHI: return push_phi(writer, instruction);
    case IR_SELECT:
        push_typed_value(writer, operands[1]);
        push_value(writer, operands[2]);
        push_typed_value(writer, operands[0]);
        push_flags_if_any(writer, instruction);
        return RECORD_SELECT;
    case IR_VA_ARG:
        push_type(writer, operands[0]->type);
        push_value(writer, operands[0]);
        push_type(writer, instruction->value.type);
        return RECORD_VA_ARG;
    case IR_EXTRACTELEMENT: push_typed_values(writer, instruction, 0, 2); return RECORD_EXTRACTELEMENT;
    case IR_INSERTELEMENT:
    case IR_SHUFFLEVECTOR: /* the mask is a constant, so its type never follows */
        push_typed_value(writer, operands[0]);
        push_value(writer, operands[1]);
        push_typed_value(writer, operands[2]);
        return opcode == IR_INSERTELEMENT ? RECORD_INSERTELEMENT : RECORD_SHUFFLEVECTOR;
    case IR_EXTRACTVALUE: return push_member_access(writer, instruction, 1, RECORD_EXTRACTVALUE);
    case IR_INSERTVALUE: return push_member_access(writer, instruction, 2, RECORD_INSERTVALUE);
    case IR_LANDINGPAD: return push_landing_pad(writer, instruction);
    case IR_DBG_DECLARE: return push_debug_record(writer, instruction, 4, RECORD_DBG_DECLARE);
    case IR_DBG_VALUE: return push_debug_record(writer, instruction, 4, RECORD_DBG_VALUE);
    case IR_DBG_ASSIGN: return push_debug_record(writer, instruction, 7, RECORD_DBG_ASSIGN);
    case IR_DBG_LABEL: return push_debug_record(writer, instruction, 2, RECORD_DBG_LABEL);
    default:
        return push_operation(writer, instruction, bitcode_operation(opcode), count == 1 ? RECORD_CAST : RECORD_BINARY);
    }
}

static void write_plain(BitcodeWriter *writer, const IrInstruction *instruction)
{
    bitcode_finish(writer, push_instruction(writer, instruction));
}

void bitcode_write_instruction(BitcodeWriter *writer, const IrInstruction *instruction)
{
    if (!write_abbreviated(writer, instruction))
        write_plain(writer, instruction);
}
