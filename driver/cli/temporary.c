/* driver/cli/temporary.c: the list of temporary files, and the signal handler that removes them.
 * The list only grows and is never freed, so a handler may walk it at any time, and threads may add to it without a
 * lock. */
#define _GNU_SOURCE /* mkostemps() */
#include "driver/cli/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/toolchain/programs.h"
#include "support/host/host.h"
#include "support/text.h"

struct Temporary {
    Temporary *next;
    atomic_bool exists;
    pid_t writer;
    char path[];
};

static _Atomic(Temporary *) temporaries;
static atomic_uint names_used;
static mode_t new_file_mode;

void temporary_remove(Temporary *file)
{
    if (atomic_exchange(&file->exists, false))
        unlink(file->path);
}

void temporaries_remove_all(void)
{
    for (Temporary *file = temporaries; file; file = file->next) {
        pid_t writer = file->writer;
        if (writer)
            host_stop_program(writer);
        temporary_remove(file);
    }
}

void temporaries_init(void)
{
    /* The umask can be read only by setting it, which is safe only before there are threads. */
    mode_t mask = umask(0);
    umask(mask);
    new_file_mode = 0666 & ~mask;
    host_survive_failed_writes();
}

/* Most runs make one file, and need malloc() for nothing else: starting it would be a fiftieth of their time. */
static Temporary *new_temporary(unsigned number, size_t path_size)
{
    static union {
        Temporary file;
        char bytes[256];
    } first;
    size_t size = sizeof(Temporary) + path_size;
    return number == 0 && size <= sizeof first ? &first.file : calloc(1, size);
}

static Temporary *add_to_list(Job *job, const char *beside, const char *extension)
{
    unsigned number = names_used++;
    if (number == 0)
        host_clean_up_on_signals(temporaries_remove_all);

    Buffer path = {.heap = &job->context.heap};
    if (beside) {
        buffer_bytes(&path, beside, (size_t)(path_base_name(beside) - beside));
        buffer_char(&path, '.');
    } else {
        const char *folder = getenv("TMPDIR");
        buffer_format(&path, "%s/", folder && *folder ? folder : "/tmp");
    }
    buffer_string(&path, "clef-XXXXXX");
    buffer_string(&path, extension);

    Temporary *file = new_temporary(number, buffer_size(&path) + 1);
    if (!file)
        heap_escape(&job->context.heap, OUTCOME_OUT_OF_MEMORY);
    memcpy(file->path, path.start, buffer_size(&path));
    buffer_free(&path);
    file->next = temporaries;
    while (!atomic_compare_exchange_weak(&temporaries, &file->next, file))
        continue;
    return file;
}

Temporary *temporary_create(Job *job, const char *beside, const char *extension, int *descriptor)
{
    Temporary *file = add_to_list(job, beside, extension);
    file->exists = true; /* before it does, in case a signal comes in between */
    *descriptor = mkostemps(file->path, (int)strlen(extension), O_CLOEXEC);
    if (*descriptor < 0) {
        file->exists = false;
        return NULL;
    }
    if (beside) /* it will be an output, which is not private as mkostemps() leaves it */
        fchmod(*descriptor, new_file_mode);
    return file;
}

Temporary *temporary_create_empty(Job *job, const char *extension)
{
    int descriptor;
    Temporary *file = temporary_create(job, NULL, extension, &descriptor);
    if (!file)
        JOB_REPORT(job, cannot_make_temporary, .text = strerror(errno));
    close(descriptor);
    return file;
}

const char *temporary_path(const Temporary *file)
{
    return file->path;
}

void temporary_run_writer(Job *job, Temporary *file, Strings command)
{
    if (!program_announce(job, &command))
        return;
    host_keep_endings();
    pid_t unwatched = 0, *writer = file ? &file->writer : &unwatched;
    program_start(job, command, writer);
    pid_t process = *writer;
    host_await_program(process);
    *writer = 0;
    program_finish(job, &command, process);
}

bool temporary_rename(Temporary *file, const char *path)
{
    if (rename(file->path, path) != 0)
        return false;
    file->exists = false;
    return true;
}
