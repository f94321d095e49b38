/* ir/link/types.c: finds which struct types of different modules are the same, and copies types.
 * Two structs are the same if their fields are, on the assumption that they themselves are: so a list node matches
 * another list node. An opaque struct matches any of its own name. */
#include "ir/link/linker.h"

/* A family such as struct.anon can have thousands of members; comparing them all would take quadratic time. */
enum { MOST_CANDIDATES = 256 };

/* The name without its numeric suffixes: struct.node for struct.node.12. */
static const Name *family_of(IrModule *module, const Name *name)
{
    size_t length = name->length;
    for (size_t end = length; end > 1; end--) {
        if (name->text[end - 1] == '.' && end < length)
            length = end - 1;
        else if (name->text[end - 1] < '0' || name->text[end - 1] > '9')
            break;
    }
    return name_intern(&module->context->names, name->text, length);
}

void ir_link_list_types(IrLinkUnit *unit)
{
    const IrModule *source = unit->input.module;
    unit->types = ARENA_ARRAY(unit->linker->arena, IrLinkType, source->types.count);
    for (size_t i = 0; i < source->types.count; i++) {
        IrType *type = source->types.items[i];
        unit->types[i] = (IrLinkType){.unit = unit, .source = type};
        if (ir_is_named_struct(type))
            unit->types[i].family = family_of(unit->linker->module, type->name);
    }
}

static IrLinkType *leader_of(IrLinkType *type)
{
    while (type->leader)
        type = type->leader;
    return type;
}

typedef struct Pair {
    IrLinkType *a, *b;
} Pair;

typedef struct Unifier {
    Arena *arena;
    bool ignores_pointees;
    VEC(Pair) pairs;          /* still to compare */
    VEC(IrLinkType *) joined; /* to undo */
} Unifier;

static void require_same(Unifier *unifier, Pair within, const IrType *a, const IrType *b)
{
    Pair pair = {&within.a->unit->types[a->index], &within.b->unit->types[b->index]};
    VEC_PUSH(unifier->arena, unifier->pairs, pair);
}

static void join(Unifier *unifier, Pair pair)
{
    bool a_leads = pair.a->source->is_opaque == pair.b->source->is_opaque ? pair.a->unit <= pair.b->unit
                                                                          : pair.b->source->is_opaque;
    IrLinkType *follower = a_leads ? pair.b : pair.a;
    follower->leader = a_leads ? pair.a : pair.b;
    VEC_PUSH(unifier->arena, unifier->joined, follower);
}

/* Compares the two types themselves, and queues their parts. Named structs are joined before their fields are
 * compared, which ends the walk round a cycle; ir_link_unify() undoes that if they turn out to differ. */
static bool compare(Unifier *unifier, Pair pair)
{
    const IrType *a = pair.a->source;
    const IrType *b = pair.b->source;
    if (a->kind != b->kind || ir_is_named_struct(a) != ir_is_named_struct(b))
        return false;
    if (ir_is_named_struct(a))
        join(unifier, pair);
    if (a->is_opaque || b->is_opaque)
        return pair.a->family == pair.b->family;
    if (a->count != b->count || a->bits != b->bits || a->address_space != b->address_space ||
        a->is_packed != b->is_packed || a->is_variadic != b->is_variadic)
        return false;
    if (a->kind == IR_TYPE_TARGET)
        return name_is(a->name, b->name->text) && name_is(a->suffix, b->suffix->text);
    if (a->element && !(ir_is_pointer(a) && unifier->ignores_pointees))
        require_same(unifier, pair, a->element, b->element);
    for (size_t i = 0; i < ir_member_count(a); i++)
        require_same(unifier, pair, a->members[i], b->members[i]);
    return true;
}

bool ir_link_unify(IrLinkUnit *unit, const IrType *type, IrLinkUnit *other_unit, const IrType *other)
{
    IrModule *module = unit->linker->module;
    ArenaMark mark = arena_mark(&module->scratch);
    Unifier unifier = {.arena = &module->scratch, .ignores_pointees = module->has_opaque_pointers};
    VEC_PUSH(unifier.arena, unifier.pairs, (Pair){&unit->types[type->index], &other_unit->types[other->index]});
    bool is_same = true;
    while (is_same && unifier.pairs.count > 0) {
        Pair pair = VEC_POP(unifier.pairs);
        pair = (Pair){leader_of(pair.a), leader_of(pair.b)};
        is_same = pair.a == pair.b || compare(&unifier, pair);
    }
    while (!is_same && unifier.joined.count > 0)
        VEC_POP(unifier.joined)->leader = NULL;
    arena_rewind(&module->scratch, mark);
    return is_same;
}

/* Joins a struct to one of its family in an earlier input, and returns whether there was one that is the same. */
static bool join_earlier_kin(IrLinkType *type, IrLinkType *kin)
{
    for (int tried = 0; kin && tried < MOST_CANDIDATES; kin = kin->next_of_kin, tried++)
        if (ir_link_unify(kin->unit, kin->source, type->unit, type->source))
            return true;
    return false;
}

void ir_link_unify_families(IrLinker *linker)
{
    Map families = {0};
    for (IrLinkUnit *unit = linker->units; unit < linker->units + linker->unit_count; unit++) {
        VEC(IrLinkType *) newcomers = {0};
        for (IrLinkType *type = unit->types; type < unit->types + unit->input.module->types.count; type++)
            if (type->family && !join_earlier_kin(type, map_get(&families, map_key(type->family))))
                VEC_PUSH(linker->arena, newcomers, type);
        VEC_FOR_EACH (type, newcomers) {
            void **first = map_slot(linker->arena, &families, map_key((*type)->family));
            (*type)->next_of_kin = *first;
            *first = *type;
        }
    }
}

static IrType *copy_type(IrLinkUnit *unit, const IrType *type);

static IrType **copy_members(IrLinkUnit *unit, const IrType *type)
{
    IrType **members = ARENA_ARRAY(unit->linker->arena, IrType *, ir_member_count(type));
    for (size_t i = 0; i < ir_member_count(type); i++)
        members[i] = copy_type(unit, type->members[i]);
    return members;
}

static IrType *copy_type(IrLinkUnit *unit, const IrType *type)
{
    IrLinker *linker = unit->linker;
    IrLinkType *entry = leader_of(&unit->types[type->index]);
    if (!entry->copy && ir_is_named_struct(type)) {
        entry->copy = ir_named_struct(linker->module, ir_link_name(entry->unit, entry->source->name));
        if (!entry->source->is_opaque)
            VEC_PUSH(linker->arena, linker->pending_structs, entry);
    } else if (!entry->copy) {
        bool keeps_element = type->element && !(ir_is_pointer(type) && linker->module->has_opaque_pointers);
        IrType *shape = arena_copy(linker->arena, type, sizeof *type);
        shape->element = keeps_element ? copy_type(unit, type->element) : NULL;
        shape->members = copy_members(unit, type);
        shape->name = ir_link_name(unit, type->name);
        shape->suffix = ir_link_name(unit, type->suffix);
        entry->copy = ir_type_like(linker->module, shape);
    }
    return unit->types[type->index].copy = entry->copy;
}

IrType *ir_link_type(IrLinkUnit *unit, const IrType *type)
{
    if (unit->types[type->index].copy)
        return unit->types[type->index].copy;
    IrLinker *linker = unit->linker;
    IrType *copy = copy_type(unit, type);
    while (linker->pending_structs.count > 0) {
        const IrLinkType *pending = VEC_POP(linker->pending_structs);
        ir_set_fields(linker->module, pending->copy, copy_members(pending->unit, pending->source),
                      pending->source->count, pending->source->is_packed);
    }
    return copy;
}
