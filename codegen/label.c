/* codegen/label.c: labels, the jump of a switch to its cases, and computed goto (C17 6.8.1, 6.8.4.2; GNU, "Labels as
 * Values" and "Case Ranges"). */
#include "codegen/stmt.h"

/* A longer case range is tested with a comparison. */
enum { LONGEST_LISTED_RANGE = 64 };

Destination *label_destination(Codegen *gen, Label *label)
{
    if (!label->lowered) {
        Destination *destination = ARENA_NEW(&gen->scratch, Destination);
        destination->name = label->name ? label->name->text : "case";
        label->lowered = destination;
    }
    return label->lowered;
}

static IrBlock *label_block(Codegen *gen, Label *label)
{
    return destination_block(gen, label_destination(gen, label));
}

IrValue *label_address(Codegen *gen, Label *label)
{
    gen->frame.label_address_count++;
    return ir_block_address(gen->module, gen->builder.function, label_block(gen, label));
}

void emit_label(Codegen *gen, Label *label)
{
    if (label->name && (label->is_used || label->is_address_taken)) /* the jump may come later */
        label_block(gen, label);
    if (label->lowered)
        emit_destination(gen, label->lowered);
}

bool holds_label(const Stmt *stmt)
{
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->branch.otherwise)
        if (holds_label(stmt->branch.then))
            return true;
    switch (stmt ? stmt->kind : STMT_EMPTY) {
    case STMT_LABEL: return stmt->label->name || stmt->label->lowered;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: return holds_label(stmt->loop->body);
    case STMT_SWITCH: return holds_label(stmt->selection.body);
    case STMT_COMPOUND:
        for (const Stmt *inner = stmt->compound.first; inner; inner = inner->next)
            if (holds_label(inner))
                return true;
        return false;
    default: return false;
    }
}

static UInt128 case_span(const Case *range)
{
    return (UInt128)range->high - (UInt128)range->low;
}

/* low <= value && value <= high takes one unsigned comparison, value - low <= high - low, because a value below
 * `low` wraps round to a large number. */
static void branch_on_range(Codegen *gen, IrValue *value, const Case *range)
{
    IrValue *low = ir_scalar(gen->module, value->type, (UInt128)range->low);
    IrValue *above_low = ir_binary(&gen->builder, IR_SUB, 0, value, low);
    IrValue *span = ir_scalar(gen->module, value->type, case_span(range));
    Destination next = {.name = "case.next"};
    branch_on_value(gen, ir_compare(&gen->builder, IR_ICMP_ULE, above_low, span), true,
                    label_destination(gen, range->label), &next);
}

void emit_case_selection(Codegen *gen, IrValue *value, Switch *cases)
{
    VEC(IrCase) listed = {0};
    VEC_FOR_EACH (range, cases->cases) {
        /* For a constant value each comparison is folded, so only the chosen case is jumped to. */
        if (value->kind == IR_INTEGER || case_span(range) >= LONGEST_LISTED_RANGE) {
            branch_on_range(gen, value, range);
            continue;
        }
        for (UInt128 step = 0; step <= case_span(range); step++) {
            IrCase listing = {ir_scalar(gen->module, value->type, range->low + step), label_block(gen, range->label)};
            VEC_PUSH(&gen->scratch, listed, listing);
        }
    }
    Label *otherwise = cases->default_label ? cases->default_label : &cases->exit;
    if (listed.count)
        ir_switch(&gen->builder, value, label_block(gen, otherwise), listed.items, listed.count);
    else
        emit_jump(gen, label_destination(gen, otherwise));
}

/* Every `goto *p` of a function jumps to one shared indirectbr. That has an edge to each label whose address is
 * taken, so one for each goto would multiply the edges. LLVM's back end gives each its own jump again. */
void emit_computed_goto(Codegen *gen, IrValue *address)
{
    address = convert_pointer(gen, address, byte_pointer_type(gen, IR_PRIVATE));
    IrIncoming incoming = {address, ir_current_block(&gen->builder)};
    VEC_PUSH(&gen->scratch, gen->frame.computed_gotos, incoming);
    emit_jump(gen, &gen->frame.dispatch);
}

static void emit_dispatch(Codegen *gen)
{
    Frame *frame = &gen->frame;
    VEC(IrBlock *) targets = {0};
    VEC_FOR_EACH (label, frame->function->labels)
        if ((*label)->is_address_taken)
            VEC_PUSH(&gen->scratch, targets, label_block(gen, *label));
    emit_destination(gen, &frame->dispatch);
    IrValue *address = ir_phi(&gen->builder, byte_pointer_type(gen, IR_PRIVATE), frame->computed_gotos.items,
                              frame->computed_gotos.count);
    ir_indirect_br(&gen->builder, address, targets.items, targets.count);
}

void finish_labels(Codegen *gen)
{
    if (gen->frame.computed_gotos.count)
        emit_dispatch(gen);
    /* A label in a dead statement expression was never met, but its address may have been taken. */
    VEC_FOR_EACH (label, gen->frame.function->labels) {
        Destination *destination = (*label)->lowered;
        if (destination && !destination->is_placed) {
            emit_destination(gen, destination);
            ir_unreachable(&gen->builder);
        }
    }
}
