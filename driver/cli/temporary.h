/* driver/cli/temporary.h: files that are removed on every way out, a signal included. */
#ifndef CLEF_DRIVER_CLI_TEMPORARY_H
#define CLEF_DRIVER_CLI_TEMPORARY_H

#include "driver/job.h"

typedef struct Temporary Temporary;

/* Notes the umask, and makes a closed pipe and a file-size limit into errors of write(). Call it first of all. */
void temporaries_init(void);

/* Makes an empty file in the folder of the path `beside`, or, given NULL, in the system's folder for such files.
 * NULL, with errno set, if that fails. */
Temporary *temporary_create(Job *job, const char *beside, const char *extension, int *descriptor);
/* One in the system's folder, for another program to fill. A failure is fatal. */
Temporary *temporary_create_empty(Job *job, const char *extension);
const char *temporary_path(const Temporary *file);

/* Runs a program that writes the file, which may be NULL. If clef is interrupted, the program is ended first. */
void temporary_run_writer(Job *job, Temporary *file, Strings command);

/* Gives the file a lasting name. False, with errno set, if that fails. */
bool temporary_rename(Temporary *file, const char *path);
void temporary_remove(Temporary *file);
void temporaries_remove_all(void);

#endif
