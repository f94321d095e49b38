/* sema/builtin/additions.c: makes the types, constants and features of files of rows known to the program. */
#include "sema/builtin/additions.h"

#include "sema/decl/predeclared.h"
#include "sema/scope.h"
#include "support/config/added_features.h"

static Gate closed_gate(const Sema *sema, const AddedName *added)
{
    return row_closed_gate(sema->language, &added->gated, NO_TERM);
}

static void declare_opaque_type(Sema *sema, AddedName *added)
{
    Name *name = name_of(&sema->context->names, added->gated.name);
    Tag *tag = type_new_tag(&sema->types, TAG_STRUCT, NULL, NO_LOC);
    tag->typedef_name = name;
    tag->handle_name = added->text;
    type_complete_tag(&sema->types, tag, TYPE_HANDLE, sema->target->pointer_size, sema->target->pointer_size);
    name->ordinary = symbol_new(sema, sema->permanent, SYMBOL_TYPEDEF, name, NO_LOC, tag->type);
    added->type = name->ordinary->aliased = tag->type;
}

/* The macros of added features and constants are defined as if by -D. They come before the command line's own flags, so
 * -U can undefine them. */
static void define_macros(Sema *sema, const Additions *additions)
{
    const Language *language = sema->language;
    Arena *arena = sema->permanent;
    PreprocessorOptions *options = &sema->context->options.preprocessor;
    PreprocessorOptions given = *options;
    options->macros = (PreprocessorOptions){0}.macros;
    for (Feature feature = FEATURE_COUNT; feature < language_feature_end(language); feature++)
        if (language->has_feature[feature])
            VEC_PUSH(arena, options->macros, (MacroOption){.text = language_feature_macro(language, feature)});
    VEC_FOR_EACH (constant, additions->constants)
        if (!gate_is_closed(closed_gate(sema, *constant)))
            VEC_PUSH(arena, options->macros,
                     (MacroOption){.text = arena_format(arena, "%s=%s", (*constant)->gated.name, (*constant)->text)});
    VEC_FOR_EACH (macro, given.macros)
        VEC_PUSH(arena, options->macros, *macro);
}

void additions_declare(Sema *sema)
{
    const Additions *additions = sema_builtins(sema)->additions;
    VEC_FOR_EACH (type, additions->opaque_types)
        if (!gate_is_closed(closed_gate(sema, *type)))
            declare_opaque_type(sema, *type);
    define_macros(sema, additions);
}

const char *builtin_name_gate(Sema *sema, const Name *name)
{
    const Additions *additions = sema_builtins(sema)->additions;
    const AddedName *added = additions ? map_get(&additions->names, map_key(name)) : NULL;
    Gate gate = added ? closed_gate(sema, added) : (Gate){0};
    return sema_missing_gate(sema, gate.version, gate.feature);
}
