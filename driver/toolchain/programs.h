/* driver/toolchain/programs.h: finding and running other programs. No shell ever interprets their words. */
#ifndef CLEF_DRIVER_TOOLCHAIN_PROGRAMS_H
#define CLEF_DRIVER_TOOLCHAIN_PROGRAMS_H

#include <sys/types.h>

#include "driver/job.h"

/* Adds words to a command, whose first word is the program's path. */
#define COMMAND_ADD(job, command, ...)                                                                                 \
    command_add(job, command, (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
void command_add(Job *job, Strings *command, const char *const *words, size_t count);

/* The path of the first program of that name on PATH that is not clef itself, or NULL. On a host that
 * cannot start programs, asking is fatal. */
const char *program_find(Job *job, const char *name);

bool is_same_program(const char *path, const char *other_path);

/* Adds the command to the job's trace under -v or -###, and tells whether it is to be run. */
bool program_announce(Job *job, const Strings *command);

/* The program shares clef's standard streams. The C library holds signals back until it has set `*process`, so a
 * handler that looks there cannot miss the program. */
void program_start(Job *job, Strings command, pid_t *process);
/* Waits for it. Its failure is fatal. */
void program_finish(Job *job, const Strings *command, pid_t process);

/* Runs a program with `input` as its standard input, and appends what it writes to `out`. What it has to say becomes
 * a message. No file is made, so none can be left behind. */
void program_filter(Job *job, Strings command, const char *input, size_t size, Buffer *out);
/* What a program writes when it is given `input`, or nothing if it fails. It is run under -### too, and gives no
 * message. */
Buffer program_ask(Job *job, Strings command, const char *input, size_t size);

/* Returns 0 or an errno. */
int write_all(int descriptor, const char *bytes, size_t size);

#endif
