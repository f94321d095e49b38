/* tests/coverage/trace_messages.c: linked around diag_report() by `make coverage`, to note each row that is raised. */
#include <stdio.h>
#include <stdlib.h>

#include "support/diagnostics/diag.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses the names. */
void __real_diag_report(Diagnostics *diagnostics, Loc loc, const DiagArguments *arguments);
void __wrap_diag_report(Diagnostics *diagnostics, Loc loc, const DiagArguments *arguments);

void __wrap_diag_report(Diagnostics *diagnostics, Loc loc, const DiagArguments *arguments)
{
    const char *path = getenv("RAISED_MESSAGES");
    FILE *raised = path ? fopen(path, "a") : NULL;
    if (raised) {
        fprintf(raised, "%s\n", diag_row(arguments->id)->id);
        fclose(raised);
    }
    __real_diag_report(diagnostics, loc, arguments);
}
/* NOLINTEND(bugprone-reserved-identifier) */
