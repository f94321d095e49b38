/* driver/cli/subcommands.h: `clef NAME ...`. To add one, define its Subcommand in a file under this folder,
 * and name it in SUBCOMMANDS. It then has --help and -verify, and takes all the compile flags. */
#ifndef CLEF_DRIVER_CLI_SUBCOMMANDS_H
#define CLEF_DRIVER_CLI_SUBCOMMANDS_H

#include "driver/cli/task.h"
#include "driver/flags/flags.h"

typedef struct Subcommand {
    const char *name;
    const char *operands; /* for the usage line: "FILE..." */
    const char *summary;  /* one line for `clef --help` */
    const char *details;  /* NULL, or more for `clef NAME --help` */
    const OwnFlag *flags; /* NULL, or a list that ends with a zeroed row */
    /* The flags have been read, with no error; the operands are task->job.request.inputs. It writes to task_output(),
     * and fails by reporting an error. */
    void (*run)(Task *task);
} Subcommand;

/* X(name) stands for `const Subcommand name_subcommand`, in the order of --help. */
/* clang-format off */
#define SUBCOMMANDS(X) \
    X(run) \
    X(verify) \
    X(link) \
    X(opt) \
    X(calls) \
    X(builtins) \
    X(explain) \
    X(show) \
    X(reflect) \
    X(help) \
    /* end */
/* clang-format on */

#define DECLARE_SUBCOMMAND(name) extern const Subcommand name##_subcommand;
SUBCOMMANDS(DECLARE_SUBCOMMAND)
#undef DECLARE_SUBCOMMAND

/* NULL if there is none of that name. */
const Subcommand *subcommand_find(const char *name);
/* The name nearest to a misspelt one, or NULL. */
const char *subcommand_suggest(const char *written);

/* Given NULL, the help for clef as a whole. */
void write_help(Task *task, const Subcommand *subcommand);

#endif
