/* ir/passes/lanes/widen.c: writes the widened function's control flow, as schedule.c has planned it. A mask has a bit
 * for each lane. For `if (x < 3) a = 1; else a = 2;` it writes
 *
 *     at_then = x < 3;  at_else = !(x < 3);
 *     if (any(at_then)) a = 1;
 *     if (any(at_else)) a = at_else ? 2 : a;
 *
 * Masks and phis are written as variables, which the pass `ssa` turns into values again. */
#include "ir/passes/lanes/widener.h"

/* The end of a turn takes the masks and the phis of its loop's header. */
static const Place *owner_of(const Place *place)
{
    return place->block || !place->header ? place : place->header;
}

static IrBlock *entrance_of(const Widener *widener, const Place *place)
{
    const Station *station = station_of(widener, place);
    return station->test ? station->test : station->body;
}

static IrValue *mask_of_all(const Widener *widener, bool is_active)
{
    return ir_integer(widener->module, lanes_type(widener, widener->module->i1), is_active);
}

static IrValue *current_mask(const Widener *widener)
{
    return active_mask(widener) ? active_mask(widener) : mask_of_all(widener, true);
}

static bool varies(const Widener *widener, const IrInstruction *phi)
{
    return !is_regular(facts_of(widener->plan, &phi->value)->shape);
}

static unsigned variable_count(const Widener *widener, const IrInstruction *phi)
{
    return varies(widener, phi) ? part_count(phi->value.type) : 1;
}

/* The lanes of `mask` go from the current place to `target`, where others may be waiting already. */
static void send_lanes(Widener *widener, const Place *target, IrValue *mask)
{
    IrBuilder *builder = &widener->builder;
    const Place *owner = owner_of(target);
    bool joins = has_place(&widener->place->waiting, target);
    IrValue *arrivals = station_of(widener, owner)->arrivals;
    write_variable(widener, joins ? ir_binary(builder, IR_OR, 0, read_variable(widener, arrivals), mask) : mask,
                   arrivals);
    if (!owner->block)
        return;
    IR_FOR_EACH_PHI (phi, owner->block) {
        IrValue *incoming = *ir_incoming(phi, widener->place->block);
        for (unsigned i = 0; i < variable_count(widener, phi); i++) {
            IrValue *variable = widener->values[phi->value.number].next[i];
            IrValue *value = varies(widener, phi) ? part_of(widener, incoming, i) : base_of(widener, incoming);
            write_variable(widener, joins ? ir_select(builder, mask, value, read_variable(widener, variable)) : value,
                           variable);
        }
    }
}

static void send_all_lanes(Widener *widener, const Place *target)
{
    send_lanes(widener, target, current_mask(widener));
    const Place *other = earliest_place(widener->plan, &widener->place->waiting);
    ir_br(&widener->builder,
          other && other->order < target->order ? entrance_of(widener, other) : station_of(widener, target)->body);
}

static void emit_uniform_branch(Widener *widener, const IrInstruction *terminator)
{
    IrBuilder *builder = &widener->builder;
    IrValue **operands = ARENA_ARRAY(widener->plan->arena, IrValue *, terminator->operand_count);
    for (uint32_t i = 0; i < terminator->operand_count; i++)
        operands[i] = terminator->operands[i]->kind == IR_BLOCK ? &ir_block(builder, "edge")->value
                                                                : base_of(widener, terminator->operands[i]);
    emit_like(widener, terminator, terminator->value.type, operands);
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
        if (operands[i]->kind != IR_BLOCK)
            continue;
        ir_start_block(builder, (IrBlock *)operands[i]);
        send_all_lanes(widener, target_of(widener->plan, widener->place, terminator->operands[i]));
    }
}

/* The lanes, active or not, for which a branch or a switch goes to this block. */
static IrValue *lanes_going_to(Widener *widener, const IrInstruction *terminator, const IrValue *block)
{
    IrBuilder *builder = &widener->builder;
    IrValue *const *operands = terminator->operands;
    IrValue *condition = part_of(widener, operands[0], 0);
    if (terminator->value.opcode == IR_BR)
        return ir_select(builder, condition, mask_of_all(widener, operands[1] == block),
                         mask_of_all(widener, operands[2] == block));
    bool is_default = operands[1] == block;
    IrValue *going = mask_of_all(widener, is_default);
    for (uint32_t i = 2; i < terminator->operand_count; i += 2)
        if ((operands[i + 1] == block) != is_default)
            going =
                ir_binary(builder, IR_XOR, 0, going,
                          ir_compare(builder, IR_ICMP_EQ, condition, ir_splat(builder, operands[i], widener->width)));
    return going;
}

static void emit_divergent_branch(Widener *widener, const IrInstruction *terminator)
{
    Places sent = {0}, occupied = widener->place->waiting;
    for (uint32_t i = 1; i < terminator->operand_count; i++) {
        const IrValue *block = terminator->operands[i];
        const Place *target = block->kind == IR_BLOCK ? target_of(widener->plan, widener->place, block) : NULL;
        if (!target || has_place(&sent, target))
            continue;
        add_place(&sent, target);
        add_place(&occupied, target);
        send_lanes(widener, target, restrict_mask(widener, lanes_going_to(widener, terminator, block)));
    }
    ir_br(&widener->builder, entrance_of(widener, earliest_place(widener->plan, &occupied)));
}

static void take_phi(Widener *widener, IrInstruction *phi)
{
    Widened *widened = &widener->values[phi->value.number];
    if (!varies(widener, phi)) {
        widened->base.value = read_variable(widener, widened->next[0]);
        check_wrapping(widener, &phi->value);
        return;
    }
    widened->parts = ARENA_ARRAY(widener->plan->arena, Made, variable_count(widener, phi));
    for (unsigned i = 0; i < variable_count(widener, phi); i++)
        widened->parts[i].value = read_variable(widener, widened->next[i]);
}

static void emit_block(Widener *widener, const Place *place)
{
    IrBuilder *builder = &widener->builder;
    Station *station = station_of(widener, place);
    station->mask = runs_all_lanes(widener->plan, place) ? NULL : read_variable(widener, station->arrivals);
    write_variable(widener, mask_of_all(widener, false), station->arrivals);
    IrInstruction *terminator = place->block->last;
    for (IrInstruction *instruction = place->block->first; instruction != terminator; instruction = instruction->next) {
        if (instruction->value.opcode == IR_PHI)
            take_phi(widener, instruction);
        else
            widen_instruction(widener, instruction);
    }
    station->epilogue = ir_suspend_block(builder);
    ir_start_block(builder, station->departure = ir_block(builder, "depart"));
    if (terminator->value.opcode == IR_RET)
        send_all_lanes(widener, VEC_LAST(widener->plan->places));
    else if (has_divergent_branch(widener->plan, place))
        emit_divergent_branch(widener, terminator);
    else
        emit_uniform_branch(widener, terminator);
}

static void emit_place(Widener *widener, const Place *place)
{
    IrBuilder *builder = &widener->builder;
    const Station *station = station_of(widener, place);
    widener->place = place;
    if (station->test) {
        ir_start_block(builder, station->test);
        IrValue *bits = mask_bits(widener, read_variable(widener, station_of(widener, owner_of(place))->arrivals));
        ir_cond_br(builder, ir_compare(builder, IR_ICMP_NE, bits, ir_zero(widener->module, bits->type)), station->body,
                   entrance_of(widener, earliest_place(widener->plan, &place->waiting)));
    }
    ir_start_block(builder, station->body);
    if (place->block)
        emit_block(widener, place);
    else if (place->header)
        ir_br(builder, station_of(widener, place->header)->body);
    else
        ir_ret(builder, ir_bool(widener->module, true));
}

static void prepare_station(Widener *widener, const Place *place)
{
    Station *station = station_of(widener, place);
    if (place->is_awaited && !runs_all_lanes(widener->plan, place))
        station->test = ir_block(&widener->builder, "any");
    station->body = ir_block(&widener->builder, "lanes");
    station->arrivals = new_variable(widener, mask_of_all(widener, false)->type);
    write_variable(widener, mask_of_all(widener, place->order == 0), station->arrivals);
    for (IrInstruction *phi = place->block ? ir_phi_from(place->block->first) : NULL; phi;
         phi = ir_phi_from(phi->next)) {
        IrValue **next = ARENA_ARRAY(widener->plan->arena, IrValue *, variable_count(widener, phi));
        for (unsigned i = 0; i < variable_count(widener, phi); i++)
            next[i] =
                new_variable(widener, varies(widener, phi) ? lanes_type(widener, phi->value.type) : phi->value.type);
        widener->values[phi->value.number].next = next;
    }
}

static IrFunction *declare_function(const Plan *plan, unsigned width)
{
    IrModule *module = plan->module;
    const IrFunction *old = plan->editor->function;
    const IrType *type = old->global.value_type;
    IrFunction *function = ir_function_new(module, ir_suffixed_name(module, old->global.name, "s", width),
                                           ir_function_type(module, module->i1, type->members, type->count, false));
    IrAttributes *attributes = ir_attributes_new(module, 0);
    attributes->function = IR_WITH(module, ir_function_attributes(old->attributes), ALWAYSINLINE);
    function->attributes = attributes;
    function->global.linkage = IR_LINKAGE_INTERNAL;
    function->global.loc = old->global.loc;
    return function;
}

IrFunction *widen_function(const Plan *plan, unsigned width)
{
    IrModule *module = plan->module;
    IrFunction *function = declare_function(plan, width);
    Widener widener = {plan,
                       module,
                       ir_begin_function(module, function),
                       width,
                       .values = ARENA_ARRAY(plan->arena, Widened, plan->editor->value_count),
                       .stations = ARENA_ARRAY(plan->arena, Station, plan->places.count)};
    IrBuilder *builder = &widener.builder;
    widener.give_up = ir_block(builder, "give_up");
    for (size_t i = 0; i < function->global.value_type->count; i++)
        widener.values[i].base.value = ir_argument(builder, i);
    VEC_FOR_EACH (place, plan->places)
        prepare_station(&widener, *place);
    VEC_FOR_EACH (place, plan->places)
        emit_place(&widener, *place);
    ir_start_block(builder, widener.give_up);
    ir_ret(builder, ir_bool(module, false));
    for (const Station *station = widener.stations; station < widener.stations + plan->places.count; station++) {
        ir_resume_block(builder, station->epilogue);
        ir_br(builder, station->departure);
    }
    return function;
}
