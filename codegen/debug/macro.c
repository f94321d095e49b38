/* codegen/debug/macro.c: the macros that -g3 describes (DWARF 4, 6.3), so that a debugger can print GPIOA->ODR.
 * Which definition holds depends on the line, so they form a tree: each file lists its own changes, and in their midst
 * the files that it includes. */
#include "codegen/debug/info.h"

typedef VEC(IrValue *) Nodes;

typedef struct Walk {
    Codegen *gen;
    const MacroChange *next, *end;
} Walk;

static const SourceFile *file_of(const Walk *walk, Loc loc)
{
    return loc == NO_LOC ? NULL : sources_file_at(&walk->gen->context->sources, loc);
}

/* The predefined macros, which are in no file, count as part of the command line. */
static bool is_command_line(const SourceFile *file)
{
    return !file || (file->included_from == NO_LOC && text_is(file->path, "<command line>"));
}

/* The command line is at line 0 of the main file. */
static uint32_t line_of(const Walk *walk, Loc loc)
{
    return is_command_line(file_of(walk, loc)) ? 0 : sources_position(&walk->gen->context->sources, loc).line;
}

/* NULL stands for the main file and the command line alike. */
static const SourceFile *header_of(const Walk *walk, Loc loc)
{
    const SourceFile *file = file_of(walk, loc);
    return file && file->included_from != NO_LOC ? file : NULL;
}

static IrValue *take_change(Walk *walk)
{
    Codegen *gen = walk->gen;
    const MacroChange *change = walk->next++;
    return DEBUG_NODE(gen, "DIMacro", false,
                      word_field(gen, "type", change->body ? "DW_MACINFO_define" : "DW_MACINFO_undef"),
                      number_field(gen, "line", line_of(walk, change->loc)), text_field(gen, "name", change->name),
                      text_field(gen, "value", change->body ? change->body : ""));
}

/* The header that `outer` includes on the way to `inner`; NULL if `inner` is not within `outer`. */
static const SourceFile *step_towards(const Walk *walk, const SourceFile *outer, const SourceFile *inner)
{
    while (inner && header_of(walk, inner->included_from) != outer)
        inner = header_of(walk, inner->included_from);
    return inner;
}

/* Takes changes for as long as they are in this header, or in one that it includes. */
static IrValue *take_file(Walk *walk, const SourceFile *header)
{
    Codegen *gen = walk->gen;
    Nodes nodes = {0};
    while (walk->next != walk->end) {
        const SourceFile *place = header_of(walk, walk->next->loc);
        const SourceFile *included = place == header ? NULL : step_towards(walk, header, place);
        if (place != header && !included)
            break;
        IrValue *node = included ? take_file(walk, included) : take_change(walk);
        VEC_PUSH(gen->arena, nodes, node);
    }
    return DEBUG_NODE(gen, "DIMacroFile", false,
                      number_field(gen, "line", header ? line_of(walk, header->included_from) : 0),
                      node_field(gen, "file", debug_file(gen, header ? header->path : gen->debug->source_name)),
                      node_field(gen, "nodes", ir_tuple(gen->module, nodes.items, nodes.count)));
}

IrValue *debug_macros(Codegen *gen)
{
    uint32_t count = gen->context->macro_changes.count;
    const MacroChange *first = gen->context->macro_changes.items;
    Walk walk = {gen, first, count ? first + count : first};
    Nodes nodes = {0};
    /* Those of -D come before the main file starts. */
    while (walk.next != walk.end && is_command_line(file_of(&walk, walk.next->loc))) {
        IrValue *change = take_change(&walk);
        VEC_PUSH(gen->arena, nodes, change);
    }
    IrValue *main_file = take_file(&walk, NULL);
    VEC_PUSH(gen->arena, nodes, main_file);
    return ir_tuple(gen->module, nodes.items, nodes.count);
}
