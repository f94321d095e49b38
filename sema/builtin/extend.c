/* sema/builtin/extend.c: checks that a row given at run time makes sense, and puts it into the table. */
#include "sema/builtin/reader.h"

#include "sema/builtin/additions.h"
#include "sema/builtin/pattern.h"

bool families_are_equal(const Family *a, const Family *b)
{
    if (!a || !b)
        return a == b;
    return memcmp(a->elements, b->elements, sizeof a->elements) == 0 &&
           memcmp(a->widths, b->widths, sizeof a->widths) == 0 &&
           memcmp(a->accesses, b->accesses, sizeof a->accesses) == 0;
}

static bool take_the_same(const BuiltinRow *a, const BuiltinRow *b)
{
    return memcmp(a->parameters, b->parameters, sizeof a->parameters) == 0 && a->is_variadic == b->is_variadic &&
           families_are_equal(a->gentypes, b->gentypes) && families_are_equal(a->othertypes, b->othertypes);
}

static bool parameters_have(const BuiltinRow *row, Term term)
{
    return memchr(row->parameters, term, sizeof row->parameters);
}

static bool row_has(const BuiltinRow *row, Term term)
{
    return parameters_have(row, term) || memchr(row->result, term, sizeof row->result);
}

static const Term *without_qualifiers(const Term *pattern)
{
    while (*pattern == TERM_const_of || *pattern == TERM_volatile_of || *pattern == TERM_atomic_of)
        pattern++;
    return pattern;
}

static bool has_reference(const Term *terms)
{
    while (*terms && !term_is_reference(*terms))
        terms++;
    return *terms;
}

static const char *type_fault(const BuiltinRow *row)
{
    if (!row->result[0])
        return "it has no RETURNS";
    if (has_reference(row->parameters) || has_reference(row->result + 1))
        return "only the result itself can be a reference";
    if (term_is_reference(row->result[0]) &&
        *without_qualifiers(row->result + term_operand_count(row->result[0])) == TERM_void)
        return "nothing can refer to void";
    bool takes_nothing = row->parameters[0] == TERM_void && !row->parameters[1];
    for (const Term *pattern = row->parameters; *pattern && !takes_nothing; pattern = pattern_end(pattern))
        if (*without_qualifiers(pattern) == TERM_void)
            return "a parameter cannot be void, unless it is all that the row TAKES";
    return NULL;
}

static bool has_one_member(const Family *family)
{
    return !family_is_open(family) && !family->elements[1] && !family->widths[1] && !family->accesses[1];
}

static const char *variable_fault(const BuiltinRow *row)
{
    bool name_binds = row->suffixes & SUFFIXES_OF_GENTYPE;
    if (row_has(row, TERM_gentype) && !row->gentypes)
        return "it uses gentype, so it needs GENTYPE_IN";
    if (row_has(row, TERM_othertype) && !row->othertypes)
        return "it uses othertype, so it needs OTHERTYPE_IN";
    if (name_binds && (!row->gentypes || family_is_open(row->gentypes) || term_is_image(row->gentypes->elements[0])))
        return "its SUFFIXES spell out gentype, so it needs GENTYPE_IN a family of numbers";
    if (row->gentypes && !name_binds && !has_one_member(row->gentypes) && !parameters_have(row, TERM_gentype))
        return "neither its parameters nor its SUFFIXES say what gentype is";
    if (row->othertypes && !row->checker && !parameters_have(row, TERM_othertype))
        return "its parameters do not say what othertype is";
    return NULL;
}

/* A checker is written for certain parameters, and an operation also for its result and its fall-back. */
static bool has_precedent(const BuiltinTable *table, const BuiltinRow *row)
{
    for (const BuiltinRow *other = table->rows; other < table->rows + table->count; other++) {
        if (other->checker != row->checker || other->operation != row->operation || !take_the_same(other, row))
            continue;
        if (!row->operation ||
            (memcmp(other->result, row->result, sizeof row->result) == 0 && other->llvm == row->llvm &&
             other->is_by_address == row->is_by_address && other->never_returns == row->never_returns))
            return true;
    }
    return false;
}

const char *row_fault(const BuiltinTable *table, const BuiltinRow *row)
{
    const char *fault = type_fault(row);
    if (fault || (fault = variable_fault(row)))
        return fault;
    if ((row->checker || row->operation) && !has_precedent(table, row))
        return "its CHECKED_BY or COMPUTES was written for another signature; 'clef builtins' shows the rows that use "
               "it";
    bool has_block = parameters_have(row, TERM_plain_block) || parameters_have(row, TERM_local_block);
    if (row->llvm == TO_RUNTIME && !row->checker && (has_block || row->is_variadic))
        return "a runtime call with a block or with VARIADIC needs the CHECKED_BY of enqueue_kernel or of its queries";
    return NULL;
}

/* The compiled table is constant, so the first change is made to a copy with room to grow. */
static void make_editable(Sema *sema, BuiltinTable *table)
{
    if (table->editable_rows)
        return;
    size_t capacity = table->count + MOST_ADDED_ROWS;
    table->editable_rows = arena_alloc(sema->permanent, capacity * sizeof *table->rows);
    table->editable_next_row = arena_alloc(sema->permanent, capacity * sizeof *table->next_row);
    table->rows = memcpy(table->editable_rows, table->rows, table->count * sizeof *table->rows);
    table->next_row = memcpy(table->editable_next_row, table->next_row, table->count * sizeof *table->next_row);
    table->capacity = (uint32_t)capacity;
}

static void place_row(Sema *sema, const BuiltinRow *row, int index)
{
    Builtins *builtins = sema_builtins(sema);
    BuiltinRow *placed = &builtins->table.editable_rows[index];
    *placed = *row;
    placed->added = ARENA_NEW(sema->permanent, AddedRow);
    *placed->added = (AddedRow){.additions = builtins->additions, .index = index};
}

int table_first_row(Sema *sema, const char *text)
{
    const Name *name = name_of(&sema->context->names, text);
    const int *added = map_get(&sema_builtins(sema)->table.first_added_rows, map_key(name));
    return added ? *added : compiled_first_row(name->text, name->length, name->hash);
}

bool table_add_row(Sema *sema, const BuiltinRow *row)
{
    BuiltinTable *table = &sema_builtins(sema)->table;
    make_editable(sema, table);
    const Name *name = name_of(&sema->context->names, row->name);
    int first = table_first_row(sema, row->name);
    for (int i = first; i != NO_ROW; i = table->next_row[i]) {
        if (table->rows[i].suffixes == row->suffixes && take_the_same(&table->rows[i], row)) {
            place_row(sema, row, i);
            return true;
        }
    }
    if (table->count == table->capacity)
        return false;
    int index = (int)table->count++;
    place_row(sema, row, index);
    table->editable_next_row[index] = (int16_t)first;
    *map_slot(sema->permanent, &table->first_added_rows, map_key(name)) =
        arena_copy(sema->permanent, &index, sizeof index);
    return true;
}
