/* ir/passes/constructors/operations.c: the evaluator's operations without effects. Numbers go to ir/fold.c; what is
 * known about addresses before they have numbers is here (LLVM, "Instruction Reference"). */
#include "ir/passes/constructors/machine.h"

IrValue *ir_machine_known(IrMachine *machine, IrValue *folded, const char *operation)
{
    if (!folded || folded->kind == IR_EXPRESSION)
        ir_give_up(machine, "the result of '%s' is undefined, or not known until the program runs", operation);
    return folded;
}

uint64_t ir_machine_number(IrMachine *machine, const IrValue *integer)
{
    if (integer->kind != IR_INTEGER)
        ir_give_up(machine, "it uses an address as a number");
    return ir_unsigned_value(integer);
}

uint64_t ir_address_size(IrMachine *machine, const IrAddress *address)
{
    const IrGlobal *global = address->object->global;
    return ir_size_type(machine->module, global ? global->value.type->address_space : 0)->bits / 8;
}

IrValue *ir_machine_aggregate(IrMachine *machine, IrType *type, IrValue *const *members)
{
    ir_spend_steps(machine, type->count / 4);
    machine->memory += type->count * sizeof *members;
    return ir_aggregate(machine->module, type, members);
}

static IrValue *member_of(IrMachine *machine, const IrValue *whole, uint64_t index)
{
    if (index >= whole->type->count)
        ir_give_up(machine, "it uses a lane that does not exist");
    return ir_machine_constant(machine, ir_element(machine->module, whole, index));
}

static IrValue *evaluate_parts(IrMachine *machine, IrValue *constant)
{
    bool is_expression = constant->kind == IR_EXPRESSION;
    const IrInstruction *expression = (const IrInstruction *)constant;
    size_t count = is_expression ? expression->operand_count : constant->type->count;
    IrValue *const *parts = is_expression ? expression->operands : ((const IrAggregate *)constant)->elements;
    ir_machine_descend(machine);
    ArenaMark mark = arena_mark(&machine->frames);
    IrValue **values = ARENA_ARRAY(&machine->frames, IrValue *, count);
    for (size_t i = 0; i < count; i++)
        values[i] = ir_machine_constant(machine, parts[i]);
    IrValue *result = is_expression ? ir_machine_compute(machine, expression, values)
                                    : ir_aggregate(machine->module, constant->type, values);
    arena_rewind(&machine->frames, mark);
    machine->depth--;
    return result;
}

static IrValue *alias_target(IrMachine *machine, const IrVariable *alias)
{
    if (ir_may_be_replaced(&alias->global))
        ir_give_up(machine, "it uses '%s', whose definition may be replaced", ir_symbol_name(&alias->global));
    ir_machine_descend(machine);
    IrValue *target = ir_machine_constant(machine, alias->initializer);
    machine->depth--;
    return target;
}

IrValue *ir_machine_constant(IrMachine *machine, IrValue *constant)
{
    switch (constant->kind) {
    case IR_ZERO:
    case IR_UNDEF:
    case IR_POISON:
        return ir_is_pointer(constant->type) ? ir_address(machine, NULL, 0) : ir_zero(machine->module, constant->type);
    case IR_AGGREGATE:
    case IR_EXPRESSION: return evaluate_parts(machine, constant);
    case IR_ALIAS: return alias_target(machine, (const IrVariable *)constant);
    case IR_VARIABLE:
    case IR_FUNCTION:
    case IR_IFUNC: return ir_address_of_global(machine, (IrGlobal *)constant);
    case IR_BLOCK_ADDRESS: ir_give_up(machine, "it uses the address of a label");
    case IR_INLINE_ASM: ir_give_up(machine, "it uses inline assembly");
    default: return constant;
    }
}

/* Offsets wrap as the target's pointers do. */
static IrValue *moved(IrMachine *machine, const IrAddress *address, uint64_t distance, uint64_t bits)
{
    unsigned unused = 64 - (unsigned)MIN(bits, 64);
    return ir_address(machine, address->object, (int64_t)(((uint64_t)address->offset + distance) << unused) >> unused);
}

static IrValue *element_address(IrMachine *machine, const IrInstruction *gep, IrValue *const *operands)
{
    IrModule *module = machine->module;
    IrType *type = ir_named_type(gep);
    uint64_t distance = 0;
    for (size_t i = 1; i < gep->operand_count; i++) {
        ir_machine_number(machine, operands[i]);
        uint64_t index = (uint64_t)ir_signed_value(operands[i]);
        distance += i == 1 ? index * ir_size_of(module, type) : ir_offset_of(module, type, index);
        type = i == 1 ? type : ir_member_type(type, index);
    }
    return moved(machine, ir_as_address(operands[0]), distance, ir_bits_of(module, ir_scalar_type(gep->value.type)));
}

static IrValue *cast_address(IrMachine *machine, const IrInstruction *cast, IrAddress *address)
{
    IrModule *module = machine->module;
    IrType *from = ir_scalar_type(cast->operands[0]->type);
    IrType *to = ir_scalar_type(cast->value.type);
    if (!address->object && cast->value.opcode == IR_PTRTOINT) {
        IrValue *number = ir_integer(module, ir_size_type(module, from->address_space), address->offset);
        return ir_fold_cast(module, IR_ZEXT, number, to);
    }
    /* Whether null stays null in another address space is up to the target. */
    return address->object && !ir_is_floating(to) && ir_bits_of(module, from) == ir_bits_of(module, to)
               ? &address->value
               : NULL;
}

static IrValue *cast_lane(IrMachine *machine, const IrInstruction *cast, IrValue *value)
{
    IrType *to = ir_scalar_type(cast->value.type);
    if (ir_as_address(value))
        return cast_address(machine, cast, ir_as_address(value));
    if (cast->value.opcode == IR_INTTOPTR)
        return moved(machine, &machine->nowhere->start, ir_unsigned_value(value), ir_bits_of(machine->module, to));
    return ir_fold_cast(machine->module, cast->value.opcode, value, to);
}

static IrValue *binary_lane(IrMachine *machine, IrOpcode opcode, IrType *type, IrValue *left, IrValue *right)
{
    const IrAddress *a = ir_as_address(left);
    const IrAddress *b = ir_as_address(right);
    if (!a && !b)
        return ir_fold_binary(machine->module, opcode, left, right);
    if (a && b)
        return opcode == IR_SUB && a->object == b->object ? ir_integer(machine->module, type, a->offset - b->offset)
                                                          : NULL;
    if (opcode == IR_ADD)
        return moved(machine, a ? a : b, ir_unsigned_value(a ? right : left), type->bits);
    return opcode == IR_SUB && a ? moved(machine, a, -ir_unsigned_value(right), type->bits) : NULL;
}

/* An address that is just past its object may be that of the next one, and a symbol may turn out to be null, or to be
 * merged with another. */
static bool has_own_place(const IrAddress *address)
{
    const IrGlobal *global = address->object->global;
    if (global && (ir_may_be_replaced(global) || global->unnamed_address == IR_UNNAMED_ADDR))
        return false;
    return !address->object->is_dead && ((uint64_t)address->offset < address->object->size ||
                                         (address->offset == 0 && global && global->value.kind == IR_FUNCTION));
}

static bool is_null(const IrValue *value)
{
    const IrAddress *address = ir_as_address(value);
    return address ? !address->object && address->offset == 0 : ir_is_zero(value);
}

static bool is_never_null(const IrAddress *address)
{
    const IrObject *object = address ? address->object : NULL;
    return object && (uint64_t)address->offset <= object->size &&
           !(object->global && object->global->linkage == IR_LINKAGE_EXTERN_WEAK);
}

static IrValue *compare_lane(IrMachine *machine, IrPredicate predicate, IrValue *left, IrValue *right)
{
    IrModule *module = machine->module;
    const IrAddress *a = ir_as_address(left);
    const IrAddress *b = ir_as_address(right);
    if (!a && !b)
        return ir_fold_compare(module, predicate, left, right);
    if (a && b && a->object == b->object) {
        uint64_t base = a->object ? (uint64_t)1 << 62 : 0; /* so that an offset of -1 comes before the object */
        return ir_fold_compare(module, predicate, ir_scalar(module, module->i64, base + (uint64_t)a->offset),
                               ir_scalar(module, module->i64, base + (uint64_t)b->offset));
    }
    bool differ = (is_null(left) && is_never_null(b)) || (is_null(right) && is_never_null(a)) ||
                  (a && b && a->object && b->object && has_own_place(a) && has_own_place(b));
    return differ && ir_is_integer_equality(predicate) ? ir_bool(module, predicate == IR_ICMP_NE) : NULL;
}

static IrValue *compute_lane(IrMachine *machine, const IrInstruction *operation, IrValue *const *operands)
{
    IrOpcode opcode = operation->value.opcode;
    switch (opcode) {
    case IR_GETELEMENTPTR: return element_address(machine, operation, operands);
    case IR_FNEG: return ir_fold_fneg(machine->module, operands[0]);
    case IR_ICMP:
    case IR_FCMP: return compare_lane(machine, operation->detail, operands[0], operands[1]);
    case IR_SELECT: return operands[ir_machine_number(machine, operands[0]) ? 1 : 2];
    default: break;
    }
    if (ir_opcode_class(opcode) == IR_CLASS_CAST)
        return cast_lane(machine, operation, operands[0]);
    if (ir_opcode_class(opcode) != IR_CLASS_INTEGER_BINARY && ir_opcode_class(opcode) != IR_CLASS_FLOAT_BINARY)
        ir_give_up(machine, "it uses '%s'", ir_opcode_spelling(opcode));
    return binary_lane(machine, opcode, ir_scalar_type(operation->value.type), operands[0], operands[1]);
}

static IrValue *compute_by_lanes(IrMachine *machine, const IrInstruction *operation, IrValue *const *operands)
{
    const char *spelling = ir_opcode_spelling(operation->value.opcode);
    IrType *type = operation->value.type;
    if (!ir_is_vector(type))
        return ir_machine_known(machine, compute_lane(machine, operation, operands), spelling);
    ArenaMark mark = arena_mark(&machine->frames);
    IrValue **results = ARENA_ARRAY(&machine->frames, IrValue *, type->count);
    IrValue **lanes = ARENA_ARRAY(&machine->frames, IrValue *, operation->operand_count);
    for (size_t lane = 0; lane < type->count; lane++) {
        for (size_t i = 0; i < operation->operand_count; i++)
            lanes[i] = ir_is_vector(operands[i]->type) ? member_of(machine, operands[i], lane) : operands[i];
        results[lane] = ir_machine_known(machine, compute_lane(machine, operation, lanes), spelling);
    }
    IrValue *result = ir_machine_aggregate(machine, type, results);
    arena_rewind(&machine->frames, mark);
    return result;
}

static IrValue *with_member(IrMachine *machine, IrValue *whole, IrValue *member, IrValue *const *indices, size_t count)
{
    if (count == 0)
        return member;
    uint64_t index = ir_machine_number(machine, indices[0]);
    ir_machine_descend(machine);
    member = with_member(machine, member_of(machine, whole, index), member, indices + 1, count - 1);
    machine->depth--;
    ir_spend_steps(machine, whole->type->count);
    machine->memory += whole->type->count * sizeof(IrValue *);
    return ir_fold_insert(machine->module, whole, member, index);
}

IrValue *ir_machine_compute(IrMachine *machine, const IrInstruction *operation, IrValue *const *operands)
{
    IrValue *first = operation->operand_count ? operands[0] : NULL;
    switch (operation->value.opcode) {
    case IR_FREEZE: return first;
    case IR_BITCAST: return ir_reinterpret(machine, first, operation->operands[0]->type, operation->value.type);
    case IR_EXTRACTELEMENT:
    case IR_EXTRACTVALUE:
        for (size_t i = 1; i < operation->operand_count; i++)
            first = member_of(machine, first, ir_machine_number(machine, operands[i]));
        return first;
    case IR_INSERTELEMENT:
    case IR_INSERTVALUE: return with_member(machine, first, operands[1], operands + 2, operation->operand_count - 2);
    case IR_SHUFFLEVECTOR: return ir_fold_shuffle(machine->module, first, operands[1], operands[2]);
    default: return compute_by_lanes(machine, operation, operands);
    }
}
