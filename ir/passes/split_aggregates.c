/* ir/passes/split_aggregates.c: cuts a struct or an array into a variable for each part, so that the pass ssa can turn
 * those into values. It is known as scalar replacement of aggregates (Muchnick, "Advanced Compiler Design and
 * Implementation", 12.2).
 *
 *     %p = alloca { float, i32 }                       %p.1 = alloca i32
 *     %f = getelementptr %p, 0, 1          ->          store i32 7, %p.1
 *     store i32 7, %f
 *
 * A variable can be cut if every access to it is at a constant offset. The cuts follow the bytes that are accessed, and
 * not the declared type, so unions and casts are no obstacle. Accesses that overlap share one piece: v.y is a lane of
 * the piece that holds v. A memcpy or a memset becomes a store for each piece. */
#include <stdlib.h>

#include "ir/passes/analysis/alias.h"
#include "ir/passes/bytes.h"
#include "ir/passes/hints.h"

enum {
    MOST_COPIED_PIECES = 64, /* past that, a memcpy is better than its loads and stores */
    MOST_MEMBERS = 8,        /* of an aggregate that is loaded or stored as one value */
    MOST_ROUNDS = 6,
};

/* Some bytes of a variable. For a memcpy or a memset, `type` is NULL. */
typedef struct Piece {
    uint64_t offset, size;
    IrType *type;
    IrValue *address; /* of the piece's new variable */
} Piece;

typedef VEC(Piece) Pieces;

typedef struct Variable Variable;
struct Variable {
    IrInstruction *alloca;
    uint64_t size;
    Pieces accesses, fills, pieces;
    Pieces copied_out;           /* the fills that read it */
    VEC(Variable *) partners;    /* those that it is copied to or from */
    bool stays_whole, has_parts; /* it has none if it is accessed only as what it is */
    bool is_chosen;
};

typedef struct Pointer {
    Variable *variable;
    uint64_t offset;
} Pointer;

typedef struct Splitter {
    IrEditor *editor;
    IrModule *module;
    Pointer *pointers; /* by number */
    VEC(Variable *) variables;
} Splitter;

static Pointer pointer_of(const Splitter *splitter, const IrValue *value)
{
    return value && value->kind == IR_INSTRUCTION ? splitter->pointers[value->number] : (Pointer){0};
}

/* Finding the accesses. */

static bool note_bytes(Splitter *splitter, Pointer pointer, Pieces *list, uint64_t size, IrType *type)
{
    VEC_PUSH(splitter->editor->arena, *list, (Piece){pointer.offset, size, type, NULL});
    return size > 0 && size <= pointer.variable->size && pointer.offset <= pointer.variable->size - size;
}

/* An aggregate, as the ABI passes it, counts as an access to each member. */
static bool note_access(Splitter *splitter, Pointer pointer, IrType *type)
{
    IrModule *module = splitter->module;
    if (!ir_is_aggregate(type))
        return note_bytes(splitter, pointer, &pointer.variable->accesses, ir_stored_size_of(module, type), type);
    for (uint64_t i = 0; i < type->count; i++) {
        Pointer member = {pointer.variable, pointer.offset + ir_offset_of(module, type, i)};
        if (i == MOST_MEMBERS || ir_is_aggregate(ir_member_type(type, i)) ||
            !note_access(splitter, member, ir_member_type(type, i)))
            return false;
    }
    return true;
}

static bool note_fill(Splitter *splitter, Pointer pointer, const IrInstruction *fill, uint32_t operand)
{
    Variable *variable = pointer.variable;
    const IrValue *size = fill->operands[IR_FILL_SIZE];
    const IrValue *other = fill->operands[operand == IR_FILL_SOURCE ? IR_FILL_DESTINATION : IR_FILL_SOURCE];
    Variable *partner = pointer_of(splitter, other).variable;
    bool is_memset = ir_called_intrinsic(fill) == IR_INTRINSIC_MEMSET;
    if (size->kind != IR_INTEGER || partner == variable || (is_memset && !ir_is_zero(other)))
        return false;
    if (partner)
        VEC_PUSH(splitter->editor->arena, variable->partners, partner);
    if (operand == IR_FILL_SOURCE)
        note_bytes(splitter, pointer, &variable->copied_out, ir_unsigned_value(size), NULL);
    return note_bytes(splitter, pointer, &variable->fills, ir_unsigned_value(size), NULL);
}

/* False if this use keeps the variable whole. */
static bool note_use(Splitter *splitter, const IrInstruction *user, uint32_t operand, Pointer pointer)
{
    Variable *variable = pointer.variable;
    if (ir_is_plain_access(user)) {
        bool is_store = user->value.opcode == IR_STORE;
        IrType *type = is_store ? user->operands[0]->type : user->value.type;
        variable->has_parts |= type != ir_named_type(variable->alloca) || ir_is_aggregate(type);
        return operand == (is_store ? 1 : 0) && note_access(splitter, pointer, type);
    }
    variable->has_parts = true;
    if (ir_derives_pointer(&user->value)) {
        bool is_constant = ir_add_constant_offset(splitter->module, user, &pointer.offset);
        splitter->pointers[user->value.number] = pointer;
        return is_constant;
    }
    return ir_is_plain_fill(user) ? note_fill(splitter, pointer, user, operand) : ir_is_lifetime_marker(user);
}

static void note_uses(Splitter *splitter, const IrInstruction *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        Pointer pointer = pointer_of(splitter, user->operands[i]);
        if (pointer.variable && !note_use(splitter, user, i, pointer))
            pointer.variable->stays_whole = true;
    }
}

static void find_variables(Splitter *splitter)
{
    IrEditor *editor = splitter->editor;
    IR_FOR_EACH_INSTRUCTION (instruction, editor->function->first_block) {
        if (!ir_is_variable(&instruction->value))
            continue;
        if (!splitter->pointers)
            splitter->pointers = IR_TABLE(editor, Pointer);
        Variable *variable = splitter->pointers[instruction->value.number].variable =
            ARENA_NEW(editor->arena, Variable);
        variable->alloca = instruction;
        variable->size = ir_size_of(splitter->module, ir_named_type(instruction));
        VEC_PUSH(editor->arena, splitter->variables, variable);
    }
    if (splitter->variables.count == 0)
        return;
    IR_EDIT_EACH_INSTRUCTION (editor, instruction)
        note_uses(splitter, instruction);
    IR_FOR_EACH_BLOCK (block, editor->function) /* a phi may come before the pointer that it takes */
        IR_FOR_EACH_PHI (phi, block)
            note_uses(splitter, phi);
}

/* Choosing the pieces. */

/* By offset. Of those that start together, the largest is first, and of equals a vector: it can hold the most others.
 */
static int compare_pieces(const void *left, const void *right)
{
    const Piece *a = left, *b = right;
    if (a->offset != b->offset || a->size != b->size)
        return a->offset < b->offset || (a->offset == b->offset && a->size > b->size) ? -1 : 1;
    if (a->type == b->type)
        return 0;
    if (ir_is_vector(a->type) != ir_is_vector(b->type))
        return ir_is_vector(a->type) ? -1 : 1;
    return a->type->index < b->type->index ? -1 : 1;
}

static bool is_sorted(const Pieces *list)
{
    for (uint32_t i = 1; i < list->count; i++)
        if (compare_pieces(&list->items[i - 1], &list->items[i]) > 0)
            return false;
    return true;
}

/* Most lists are short, or in order already. */
static void sort_pieces(Pieces *list)
{
    enum { SHORT_LIST = 48 };
    if (list->count > SHORT_LIST && !is_sorted(list))
        qsort(list->items, list->count, sizeof *list->items, compare_pieces);
    for (uint32_t i = 1; i < list->count; i++) {
        Piece moved = list->items[i];
        uint32_t place = i;
        for (; place > 0 && compare_pieces(&list->items[place - 1], &moved) > 0; place--)
            list->items[place] = list->items[place - 1];
        list->items[place] = moved;
    }
}

static uint64_t end_of(const Piece *piece)
{
    return piece->offset + piece->size;
}

/* The first piece that ends after this offset; it may be past the last. */
static Piece *piece_from(const Pieces *pieces, uint64_t offset)
{
    uint32_t count;
    COUNT_BEFORE(count, pieces->count, end_of(&pieces->items[i]) <= offset);
    return pieces->items + count;
}

/* The number, vector or pointer that the declared type has around this offset. In padding, it has no type. */
static Piece declared_at(IrModule *module, IrType *type, uint64_t offset)
{
    uint64_t start = 0;
    while (ir_is_aggregate(type) && offset - start < ir_size_of(module, type)) {
        uint64_t index = ir_member_at(module, type, offset - start);
        start += ir_offset_of(module, type, index);
        type = ir_member_type(type, index);
    }
    bool is_padding = ir_is_aggregate(type) || offset - start >= ir_stored_size_of(module, type);
    return is_padding ? (Piece){0} : (Piece){start, ir_stored_size_of(module, type), type, NULL};
}

/* The bytes that a memcpy takes out must be kept, even if nothing else accesses them, and even padding: it may hold
 * another member of a union. They are moved as what is declared there, except that not every device can load a half. */
static bool add_copied_bytes(Splitter *splitter, Variable *variable, uint64_t offset, uint64_t end, uint32_t most)
{
    IrModule *module = splitter->module;
    while (offset < end) {
        Piece piece = declared_at(module, ir_named_type(variable->alloca), offset);
        bool is_usable = piece.type && piece.offset == offset && end_of(&piece) <= end &&
                         ir_scalar_type(piece.type)->kind != IR_TYPE_HALF &&
                         ir_bits_of(module, piece.type) == 8 * piece.size;
        if (!is_usable) {
            uint64_t size = sizeof(uint32_t);
            while (size > 1 &&
                   (offset % size != 0 || offset + size > end ||
                    declared_at(module, ir_named_type(variable->alloca), offset + size - 1).type != piece.type))
                size /= 2;
            piece = (Piece){offset, size, ir_integer_type(module, 8 * (unsigned)size), NULL};
        }
        if (variable->accesses.count >= most)
            return false;
        VEC_PUSH(splitter->editor->arena, variable->accesses, piece);
        offset += piece.size;
    }
    return true;
}

/* Makes a piece of each run of accesses that overlap. False if no type can hold one such run. */
static bool merge_accesses(Splitter *splitter, Variable *variable)
{
    IrModule *module = splitter->module;
    sort_pieces(&variable->accesses);
    const Piece *accesses = variable->accesses.items;
    variable->pieces.count = 0;
    for (uint32_t first = 0, next; first < variable->accesses.count; first = next) {
        Piece piece = accesses[first];
        for (next = first + 1; next < variable->accesses.count && accesses[next].offset < end_of(&piece); next++)
            piece.size = MAX(piece.size, end_of(&accesses[next]) - piece.offset);
        if (piece.size != accesses[first].size) {
            if (piece.size > sizeof(uint64_t) || !is_power_of_two(piece.size))
                return false;
            piece.type = ir_integer_type(module, 8 * (unsigned)piece.size);
        }
        for (uint32_t i = first; i < next; i++)
            if (!ir_is_part_of(module, accesses[i].type, accesses[i].offset - piece.offset, piece.type))
                return false;
        VEC_PUSH(splitter->editor->arena, variable->pieces, piece);
    }
    return true;
}

/* Adds accesses for the bytes of `copy` that no piece has yet. */
static bool cover_copy(Splitter *splitter, Variable *variable, const Piece *copy)
{
    uint32_t most = variable->accesses.count + MOST_COPIED_PIECES;
    const Piece *last = variable->pieces.items + variable->pieces.count;
    uint64_t offset = copy->offset;
    for (const Piece *next = piece_from(&variable->pieces, offset); offset < end_of(copy); offset = end_of(next++)) {
        if (next == last || next->offset >= end_of(copy))
            return add_copied_bytes(splitter, variable, offset, end_of(copy), most);
        if (!add_copied_bytes(splitter, variable, offset, next->offset, most))
            return false;
    }
    return true;
}

/* The type in which a fill moves its share of a piece, which is the piece's own if it has all of it; or NULL. */
static IrType *shared_type(IrModule *module, const Piece *piece, const Piece *fill)
{
    uint64_t start = MAX(piece->offset, fill->offset), size = MIN(end_of(piece), end_of(fill)) - start;
    if (size == piece->size)
        return ir_bits_of(module, piece->type) == 8 * size ? piece->type : NULL;
    IrType *type =
        size <= sizeof(uint64_t) && is_power_of_two(size) ? ir_integer_type(module, 8 * (unsigned)size) : NULL;
    return type && ir_is_part_of(module, type, start - piece->offset, piece->type) ? type : NULL;
}

#define FOR_EACH_PIECE_IN(piece, variable, fill)                                                                       \
    for (const Piece *piece = piece_from(&(variable)->pieces, (fill)->offset);                                         \
         piece != (variable)->pieces.items + (variable)->pieces.count && piece->offset < end_of(fill); piece++)

static bool can_split_fill(IrModule *module, const Variable *variable, const Piece *fill)
{
    uint32_t count = 0;
    FOR_EACH_PIECE_IN (piece, variable, fill)
        if (++count > MOST_COPIED_PIECES || !shared_type(module, piece, fill) || ir_is_handle(piece->type))
            return false;
    return true;
}

static bool choose_pieces(Splitter *splitter, Variable *variable)
{
    VEC_RESERVE(splitter->editor->arena, variable->pieces, 1);
    if (!merge_accesses(splitter, variable) || variable->copied_out.count > MOST_COPIED_PIECES)
        return false;
    VEC_FOR_EACH (copy, variable->copied_out) {
        uint32_t count = variable->accesses.count;
        if (!cover_copy(splitter, variable, copy) ||
            (variable->accesses.count > count && !merge_accesses(splitter, variable)))
            return false;
    }
    VEC_FOR_EACH (fill, variable->fills)
        if (!can_split_fill(splitter->module, variable, fill))
            return false;
    return true;
}

static bool has_chosen_partner(const Variable *variable)
{
    VEC_FOR_EACH (partner, variable->partners)
        if ((*partner)->is_chosen)
            return true;
    return false;
}

static void make_variables(Splitter *splitter, Variable *variable)
{
    IrEditor *editor = splitter->editor;
    const IrNotes *notes = ir_find_notes(editor->function, variable->alloca);
    for (Piece *piece = variable->pieces.items + variable->pieces.count; piece-- != variable->pieces.items;) {
        piece->address = ir_new_variable(editor, piece->type, ir_alignment_of(splitter->module, piece->type));
        ir_copy_place(editor, (IrInstruction *)piece->address, editor->function, variable->alloca);
        if (notes && notes->name)
            ir_notes(splitter->module, editor->function, (IrInstruction *)piece->address)->name =
                variable->pieces.count == 1 ? notes->name
                                            : ir_suffixed_name(splitter->module, notes->name, ".", piece->offset);
    }
}

/* Rewriting the accesses. */

static IrValue *load_piece(IrBuilder *builder, const Piece *piece)
{
    return ir_build_load(builder, piece->type, piece->address, ir_alignment((IrInstruction *)piece->address));
}

static IrValue *load_from(IrBuilder *builder, Pointer pointer, IrType *type)
{
    if (!ir_is_aggregate(type)) {
        const Piece *piece = piece_from(&pointer.variable->pieces, pointer.offset);
        return ir_extract_bytes(builder, load_piece(builder, piece), pointer.offset - piece->offset, type);
    }
    IrValue *whole = ir_undef(builder->module, type);
    for (unsigned i = 0; i < type->count; i++) {
        Pointer member = {pointer.variable, pointer.offset + ir_offset_of(builder->module, type, i)};
        whole = ir_insert_value(builder, whole, load_from(builder, member, ir_member_type(type, i)), i);
    }
    return whole;
}

static void store_to(IrBuilder *builder, Pointer pointer, IrValue *value)
{
    IrModule *module = builder->module;
    if (ir_is_aggregate(value->type)) {
        for (unsigned i = 0; i < value->type->count; i++)
            store_to(builder, (Pointer){pointer.variable, pointer.offset + ir_offset_of(module, value->type, i)},
                     ir_extract_value(builder, value, i));
        return;
    }
    const Piece *piece = piece_from(&pointer.variable->pieces, pointer.offset);
    if (value->type != piece->type) {
        bool is_all = ir_stored_size_of(module, value->type) == piece->size;
        IrValue *old = is_all ? ir_undef(module, piece->type) : load_piece(builder, piece);
        value = ir_insert_bytes(builder, old, pointer.offset - piece->offset, value);
    }
    ir_store(builder, value, piece->address, ir_alignment((IrInstruction *)piece->address), 0);
}

/* What is known of the address so many bytes after a fill's operand. */
static uint64_t alignment_at(const IrInstruction *fill, uint32_t operand, uint64_t distance)
{
    const IrAttribute *stated =
        ir_find_attribute(ir_parameter_attributes(ir_call_of(fill)->attributes, operand - 1), IR_ATTRIBUTE_ALIGN);
    uint64_t bits = (stated ? stated->number : 1) | distance;
    return bits & -bits;
}

/* `own` is the operand that points into the variable. */
static void split_fill(Splitter *splitter, IrInstruction *call, uint32_t own)
{
    IrBuilder *builder = ir_build(splitter->editor);
    Pointer start = pointer_of(splitter, call->operands[own]);
    uint32_t other = own == IR_FILL_SOURCE ? IR_FILL_DESTINATION : IR_FILL_SOURCE;
    Piece fill = {.offset = start.offset, .size = ir_unsigned_value(call->operands[IR_FILL_SIZE])};
    FOR_EACH_PIECE_IN (piece, start.variable, &fill) {
        IrType *type = shared_type(splitter->module, piece, &fill);
        Pointer part = {start.variable, MAX(piece->offset, fill.offset)};
        if (ir_called_intrinsic(call) == IR_INTRINSIC_MEMSET) {
            store_to(builder, part, ir_zero(splitter->module, type));
            continue;
        }
        uint64_t distance = part.offset - fill.offset, alignment = alignment_at(call, other, distance);
        IrValue *address = ir_build_offset(builder, call->operands[other], distance, type);
        if (own == IR_FILL_SOURCE)
            ir_store(builder, load_from(builder, part, type), address, alignment, 0);
        else
            store_to(builder, part, ir_build_load(builder, type, address, alignment));
    }
}

static bool is_chosen(const Splitter *splitter, const IrValue *pointer)
{
    const Variable *variable = pointer_of(splitter, pointer).variable;
    return variable && variable->is_chosen;
}

/* Whether the call has done its work, and can go. */
static bool rewrite_call(Splitter *splitter, IrInstruction *call)
{
    IrValue *described = ir_declared_address(call);
    if (is_chosen(splitter, described)) {
        const Variable *variable = pointer_of(splitter, described).variable;
        for (uint32_t i = 0; i < variable->pieces.count && described == &variable->alloca->value; i++)
            ir_describe_part(splitter->editor, call, variable->pieces.items[i].address,
                             variable->pieces.items[i].offset);
        return true;
    }
    for (uint32_t i = 1; i < call->operand_count; i++) {
        if (!is_chosen(splitter, call->operands[i]))
            continue;
        if (!ir_is_lifetime_marker(call))
            split_fill(splitter, call, i);
        return true;
    }
    return false;
}

static void rewrite(Splitter *splitter, IrInstruction *instruction)
{
    IrEditor *editor = splitter->editor;
    IrValue **operands = instruction->operands;
    IrOpcode opcode = instruction->value.opcode;
    if (opcode == IR_LOAD && is_chosen(splitter, operands[0])) {
        ir_replace(editor, instruction,
                   load_from(ir_build(editor), pointer_of(splitter, operands[0]), instruction->value.type));
    } else if (opcode == IR_STORE && is_chosen(splitter, operands[1])) {
        store_to(ir_build(editor), pointer_of(splitter, operands[1]), operands[0]);
        ir_erase(editor, instruction);
    } else if ((opcode == IR_CALL && rewrite_call(splitter, instruction)) ||
               (ir_derives_pointer(&instruction->value) && is_chosen(splitter, &instruction->value))) {
        ir_erase(editor, instruction);
    }
}

/* Of two variables that a memcpy joins, only one is cut in a round. The other then has plain loads or stores in place
 * of the copy, and waits for the next. Those that nothing is copied out of go first, since they need the fewest pieces.
 */
static bool split_some(IrEditor *editor)
{
    Splitter splitter = {editor, .module = editor->module};
    find_variables(&splitter);
    bool has_chosen = false, has_deferred = false;
    for (int is_copied_out = 0; is_copied_out <= 1; is_copied_out++) {
        VEC_FOR_EACH (item, splitter.variables) {
            Variable *variable = *item;
            if (variable->stays_whole || !variable->has_parts || (variable->copied_out.count > 0) != is_copied_out)
                continue;
            variable->is_chosen = !has_chosen_partner(variable) && choose_pieces(&splitter, variable);
            has_chosen |= variable->is_chosen;
            has_deferred |= !variable->is_chosen && variable->partners.count > 0;
            if (variable->is_chosen)
                make_variables(&splitter, variable);
        }
    }
    if (!has_chosen)
        return false;
    IR_EDIT_EACH_INSTRUCTION (editor, instruction)
        rewrite(&splitter, instruction);
    VEC_FOR_EACH (variable, splitter.variables)
        if ((*variable)->is_chosen)
            ir_erase(editor, (*variable)->alloca);
    return has_deferred;
}

void ir_split_aggregates(IrEditor *editor)
{
    for (int round = 0; round < MOST_ROUNDS && split_some(editor); round++)
        ir_settle(editor);
}
