/* ir/link/link.h: joins modules into one (LLVM, "Linkage Types").
 * Start at link.c, which picks the definition of each symbol. copy.c, types.c and metadata.c bring what was picked
 * into the new module. */
#ifndef CLEF_IR_LINK_LINK_H
#define CLEF_IR_LINK_LINK_H

#include "ir/module.h"

typedef struct IrLinkInput {
    IrModule *module; /* verified; it may belong to another Context, and is needed only during the call */
    const char *path; /* for messages */
    bool is_library;  /* only what the others use is taken from it, and their definitions take precedence */
} IrLinkInput;

/* A new module, or NULL after an error. Its pointers are opaque if those of any input are. Locs are kept only for
 * inputs of the same Context. */
IrModule *ir_link(Context *context, const IrLinkInput *inputs, size_t count);

#endif
