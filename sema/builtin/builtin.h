/* sema/builtin/builtin.h: the builtin functions, as the rest of the compiler sees them. Their table is builtins.def. */
#ifndef CLEF_SEMA_BUILTIN_BUILTIN_H
#define CLEF_SEMA_BUILTIN_BUILTIN_H

#include "sema/sema.h"
#include "support/suggest.h"
#include "support/word_index.h"

typedef struct BuiltinRow BuiltinRow;

typedef enum __attribute__((packed)) Rounding {
    ROUND_BY_DEFAULT,
    ROUND_TO_EVEN,
    ROUND_TO_ZERO,
    ROUND_UP,
    ROUND_DOWN,
} Rounding;
enum { ROUNDING_COUNT = ROUND_DOWN + 1 };

/* One overload of a builtin. It is interned, and lasts as long as the unit: all the calls of an overload share it. */
struct BuiltinCall {
    const BuiltinRow *row;
    const Name *name;      /* as called, with its suffixes */
    const Type *gentype;   /* NULL if the row has none */
    const Type *othertype; /* likewise */
    const Type *signature; /* a function type, with the result as declared: sema_call_type() has dropped nothing yet */
    Rounding rounding;     /* by the name's _rte, _rtz, _rtp or _rtn */
    bool saturates;        /* by its _sat */
};

/* NO_ROW if the name is no builtin of this language. A builtin that is gated off has its row, so that a call of it can
 * be told what would turn it on; a declaration of the user's simply hides it. */
int builtin_first_row(Sema *sema, const Name *name);
/* Whether the name is a builtin that can be called here, as __has_builtin asks. */
bool builtin_is_available(Sema *sema, const Name *name);
/* Whether the builtin is a function of the C library, under its name without the __builtin_. */
bool builtin_is_library_function(Sema *sema, const Symbol *builtin);
/* What an OPAQUE_TYPE or a CONSTANT of a file of rows needs and this compilation lacks; otherwise NULL. */
const char *builtin_name_gate(Sema *sema, const Name *name);
/* Shows the names of the available builtins to `suggestion`. */
void builtin_suggest(Sema *sema, Suggestion *suggestion);
/* Writes the name of the function that LLVM's IR calls for it; nothing if it becomes instructions. */
void builtin_write_symbol(Buffer *out, Context *context, const BuiltinCall *call);

#endif
