/* codegen/debug/info.h: what the files that make debug metadata share. */
#ifndef CLEF_CODEGEN_DEBUG_INFO_H
#define CLEF_CODEGEN_DEBUG_INFO_H

#include "codegen/state.h"

typedef struct DebugInfo {
    IrValue *unit, *scope;
    IrValue *function_file;
    const char *last_path; /* with `last_file`, saves hashing a path for each statement */
    IrValue *last_file;
    const char *directory, *source_name;
    Map types;
    VEC(const Tag *) pending_tags;
    VEC(IrValue *) globals;
} DebugInfo;

#define NO_FLAGS "0"

/* DEBUG_NODE(gen, "DIFile", is_distinct, fields...) */
#define DEBUG_NODE(gen, kind, is_distinct, ...)                                                                        \
    ir_node((gen)->module, kind, (IrField[]){__VA_ARGS__}, COUNT_OF(((IrField[]){__VA_ARGS__})), is_distinct)

static inline IrField node_field(Codegen *gen, const char *label, IrValue *node)
{
    return ir_field(gen->module, label, node);
}

static inline IrField number_field(Codegen *gen, const char *label, int64_t number)
{
    return ir_field(gen->module, label, ir_metadata_number(gen->module, number));
}

static inline IrField word_field(Codegen *gen, const char *label, const char *word)
{
    return ir_field(gen->module, label, ir_metadata_word(gen->module, word));
}

static inline IrField text_field(Codegen *gen, const char *label, const char *text)
{
    return ir_field(gen->module, label, ir_metadata_string(gen->module, text, strlen(text)));
}

static inline IrField name_field(Codegen *gen, const Name *name)
{
    return text_field(gen, "name", name ? name->text : "");
}

/* Sets the last field of a distinct node, which is how a node comes to refer to those that refer to it. */
static inline void set_last_field(IrValue *node, IrValue *value)
{
    IrMetadata *metadata = (IrMetadata *)node;
    metadata->fields[metadata->count - 1].value = value;
}

/* codegen/debug/debug.c */
IrValue *debug_file(Codegen *gen, const char *path);

/* codegen/debug/macro.c: the unit's list of macros. */
IrValue *debug_macros(Codegen *gen);

/* codegen/debug/type.c: NULL for void. */
IrValue *debug_type(Codegen *gen, const Type *type);
/* Gives their members to the structs that have been described. */
void debug_finish_types(Codegen *gen);

#endif
