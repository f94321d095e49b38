/* sema/decl/pragma.c: two kinds of pragma. Those that name a symbol, such as `#pragma weak f`, may come before or after
 * its declaration, so they wait for the end of the unit. Those such as `#pragma GCC optimize` put restraints on how the
 * functions after them are compiled (see support/config/restraint.h). */
#include "sema/decl/declaration.h"

void sema_pragma_weak(Sema *sema, Loc loc, Name *name, const Name *target)
{
    Attributes attributes = {.flags = ATTRIBUTE_WEAK, .alias = target ? target->text : NULL};
    VEC_PUSH(sema->permanent, sema->symbol_pragmas, (SymbolPragma){loc, name, attributes});
}

void sema_pragma_rename(Sema *sema, Loc loc, Name *name, const Name *target)
{
    VEC_PUSH(sema->permanent, sema->symbol_pragmas, (SymbolPragma){loc, name, {.assembler_name = target->text}});
}

static Symbol *external_symbol(const Name *name)
{
    Symbol *symbol = sema_lookup(name);
    return symbol && symbol->linkage != LINKAGE_NONE ? symbol : NULL;
}

void sema_apply_symbol_pragmas(Sema *sema)
{
    VEC_FOR_EACH (pragma, sema->symbol_pragmas) {
        Symbol *symbol = external_symbol(pragma->name);
        const char *alias = pragma->attributes.alias;
        const Symbol *target = alias ? external_symbol(name_of(&sema->context->names, alias)) : NULL;
        if (!symbol && target) /* `#pragma weak new = old` declares the new name */
            symbol = sema_declare_linked(sema, target->kind,
                                         sema_specify(sema, NULL, sema_declarator(sema, pragma->loc, pragma->name)),
                                         target->type);
        if (symbol)
            sema_give_attributes(sema, symbol, &pragma->attributes);
    }
}

static void give_restraints(Sema *sema, Symbol *function, const Restraints *restraints)
{
    if (restraints->added || restraints->features || restraints->cpu)
        sema_give_attributes(sema, function,
                             &(Attributes){.restraints = restraints->added,
                                           .cpu = restraints->cpu,
                                           .cpu_features = restraints->features});
}

void sema_pragma_restrain(Sema *sema, const Restraints *restraints)
{
    if (sema->body) {
        give_restraints(sema, sema->body->function->symbol, restraints);
        return;
    }
    Restraints *current = &sema->restraints;
    current->added = (current->added & ~restraints->lifted) | restraints->added;
    current->features = join_features(sema->permanent, current->features, restraints->features);
    current->cpu = restraints->cpu ? restraints->cpu : current->cpu;
}

void sema_pragma_push_options(Sema *sema)
{
    VEC_PUSH(sema->permanent, sema->pushed_restraints, sema->restraints);
}

/* FENV_ACCESS is not one of GCC's options, so popping or resetting those leaves it as it is. */
static void restore_options(Sema *sema, Restraints saved)
{
    saved.added = (saved.added & ~RESTRAIN_FOR_FENV) | (sema->restraints.added & RESTRAIN_FOR_FENV);
    sema->restraints = saved;
}

void sema_pragma_pop_options(Sema *sema, Loc loc)
{
    if (sema->pushed_restraints.count)
        restore_options(sema, VEC_POP(sema->pushed_restraints));
    else
        SEMA_REPORT(sema, loc, pop_without_push, .text = "pop_options");
}

void sema_pragma_reset_options(Sema *sema)
{
    restore_options(sema, (Restraints){0});
}

void sema_restrain_function(Sema *sema, Symbol *function)
{
    give_restraints(sema, function, &sema->restraints);
}
