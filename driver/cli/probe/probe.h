/* driver/cli/probe/probe.h: holds another compiler to the table of builtins, for `clef builtins --probe` and
 * `--against`. */
#ifndef CLEF_DRIVER_CLI_PROBE_PROBE_H
#define CLEF_DRIVER_CLI_PROBE_PROBE_H

#include "driver/job.h"
#include "sema/builtin/builtin.h"
#include "support/json.h"

typedef VEC(const BuiltinCall *) Overloads;

/* probe.c */

/* Writes a source that compiles if each overload can be called, and gives the type that its row says. */
void probe_write(Sema *sema, Overloads overloads, Buffer *out);

/* Why a probe cannot call the overload, or NULL if it can. */
const char *probe_obstacle(Sema *sema, const BuiltinCall *call);
/* What must come before the first function. */
void probe_write_preamble(Sema *sema, Buffer *out);
/* Writes a #line that names the file `label`, and two lines: the function probe_NUMBER with the call, and the assertion
 * about its type. `last_statement` may use the call's type, as `result`; NULL stands for that assertion. */
void probe_write_function(Sema *sema, const BuiltinCall *call, uint32_t number, const char *label,
                          const char *last_statement, Buffer *out);
const Type *probe_expected_type(Sema *sema, const BuiltinCall *call);
/* The type as a source spells it; with a `name`, a declaration of that. */
const char *probe_spell(Sema *sema, const Type *type, const char *name);

/* against.c */

typedef struct Rival {
    const char *command; /* its words, as a shell would split them */
    unsigned most_seconds;
} Rival;

/* Runs the probe on another compiler, and writes where that differs: to `json` if it is given, otherwise as a table. */
void probe_against(Job *job, Sema *sema, Overloads overloads, Rival rival, Buffer *out, Json *json);

#endif
