/* driver/device/bodies.h: the bodies in files of rows, as templates of the device library. */
#ifndef CLEF_DRIVER_DEVICE_BODIES_H
#define CLEF_DRIVER_DEVICE_BODIES_H

#include "driver/device/templates.h"

/* `sema` is the catalogue's, and has read the files. */

/* The template for the row's body, or NULL if it has none. The first call fills `helpers`, whose shared text must be
 * compiled before any such template. */
const Template *body_template(Sema *sema, const BuiltinRow *row, TemplateFile *helpers);
/* Marks the functions that a round of the library has made from bodies and helpers. */
void bodies_mark(IrModule *module);
/* If `position`, in the library's source, lies in a body: reports `message` at that place of its file, and gives true.
 */
bool body_report_fault(Sema *sema, Context *program, Position position, const char *message);

#endif
