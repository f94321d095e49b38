/* driver/cli/output.c: writes to a temporary file beside the output, and renames it at the end. */
#include "driver/cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/cli/files_read.h"
#include "driver/toolchain/programs.h"
#include "support/text.h"

enum { LONGEST_LINK_CHAIN = 40, PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO };

static bool is_standard_output(const Output *output)
{
    return text_is(output->path, "-") || text_is(output->path, "/dev/stdout");
}

static void fail(const Output *output, int error)
{
    JOB_REPORT(output->job, cannot_write_file, .text = is_standard_output(output) ? "<stdout>" : output->path,
               .other_text = strerror(error));
}

static const char *follow_link(const Output *output, const char *link)
{
    Arena *arena = &output->job->context.arena;
    char *target = arena_alloc(arena, PATH_MAX);
    ssize_t length = readlink(link, target, PATH_MAX - 1);
    if (length < 0)
        fail(output, errno);
    target[length] = '\0';
    return *target == '/' ? target : arena_format(arena, "%.*s%s", (int)(path_base_name(link) - link), link, target);
}

/* The regular file, old or new, that the path leads to; NULL if it leads to something that must be written in place.
 * The links under /dev/fd and /proc stand for files that are open already. */
static const char *find_destination(Output *output)
{
    const char *path = output->path;
    for (int links = 0; links < LONGEST_LINK_CHAIN; links++) {
        struct stat status;
        if (lstat(path, &status) != 0) {
            if (errno != ENOENT || !*path_base_name(path))
                fail(output, errno);
            return path;
        }
        if (S_ISREG(status.st_mode)) {
            output->replaced = status;
            return path;
        }
        if (!S_ISLNK(status.st_mode) || text_starts_with(path, "/dev/fd/") || text_starts_with(path, "/proc/"))
            return NULL;
        path = follow_link(output, path);
    }
    return NULL;
}

/* Such as /dev/fd/3, which may stand for a regular file. */
static int open_in_place(Output *output)
{
    refuse_if_input(output->job, output->path);
    return open(output->path, O_WRONLY | O_TRUNC | O_CLOEXEC);
}

/* The mode is set before anything is written, since the older file may have been private. */
static void open_temporary(Output *output)
{
    output->temporary = temporary_create(output->job, output->destination, "", &output->descriptor);
    if (output->temporary && output->replaced.st_mode)
        fchmod(output->descriptor, output->replaced.st_mode & PERMISSIONS); /* a file system may have no modes */
}

static void open_file(Output *output)
{
    if (is_standard_output(output))
        output->descriptor = STDOUT_FILENO;
    else if ((output->destination = find_destination(output)))
        open_temporary(output);
    else
        output->descriptor = open_in_place(output);
    if (output->descriptor < 0)
        fail(output, errno);
    output->is_open = true;
}

static void write_to_file(void *context, const char *bytes, size_t size)
{
    Output *output = context;
    if (!output->is_open)
        open_file(output);
    int error = write_all(output->descriptor, bytes, size);
    if (error)
        fail(output, error);
}

Buffer *output_start(Output *output, Job *job, const char *path)
{
    *output = (Output){
        .job = job,
        .path = path,
        .buffer = {.heap = &job->context.heap, .sink = write_to_file, .sink_context = output},
    };
    return &output->buffer;
}

/* Returns 0 or an errno: some file systems report a full disk only now. */
static int close_file(Output *output)
{
    bool must_close = output->is_open && !is_standard_output(output);
    output->is_open = false;
    return must_close && close(output->descriptor) != 0 ? errno : 0;
}

/* `clef a.o -o main.c` is a slip, even though nothing reads main.c. */
static void refuse_if_source(const Output *output)
{
    if (output->replaced.st_mode && input_is_source(input_kind_of_path(output->destination)) &&
        stage_makes_objects(output->job->request.stage))
        JOB_REPORT(output->job, output_is_source, .text = output->path);
}

void output_from_program(Output *output, Job *job, const char *path, Strings command)
{
    output_start(output, job, path);
    output->is_from_program = true;
    if (!job->request.dry_run && !is_standard_output(output)) {
        refuse_if_input(job, path);
        if ((output->destination = find_destination(output))) {
            refuse_if_source(output);
            if (!(output->temporary = temporary_create(job, output->destination, "", &output->descriptor)))
                fail(output, errno);
            close(output->descriptor);
        }
    }
    COMMAND_ADD(job, &command, "-o", output->temporary ? temporary_path(output->temporary) : path);
    temporary_run_writer(job, output->temporary, command);
}

/* A program keeps the mode of the file that it replaces, except that whoever may read it may also run it. */
static void adopt_written_file(Output *output)
{
    const char *path = temporary_path(output->temporary);
    struct stat written;
    if (stat(path, &written) != 0 || written.st_size == 0) { /* `cc -Wl,--version` succeeds and writes nothing */
        temporary_remove(output->temporary);
        output->temporary = NULL;
        return;
    }
    mode_t mode = output->replaced.st_mode & PERMISSIONS, may_read = S_IRUSR | S_IRGRP | S_IROTH;
    if (written.st_mode & S_IXUSR && !(mode & S_IXUSR))
        mode |= (mode & may_read) / (S_IRUSR / S_IXUSR);
    if (output->replaced.st_mode)
        chmod(path, mode);
}

void output_prepare(Output *output)
{
    if (!output->path || output->is_prepared)
        return;
    output->is_prepared = true;
    if (!output->is_open && !output->is_from_program)
        open_file(output);
    buffer_flush(&output->buffer);
    int error = close_file(output);
    if (error)
        fail(output, error);
    if (output->replaced.st_mode) /* only now is it known which files are read */
        refuse_if_same_as_input(output->job, output->path, &output->replaced);
    if (output->is_from_program && output->temporary)
        adopt_written_file(output);
}

void output_commit(Output *output)
{
    output_prepare(output);
    if (output->temporary && !temporary_rename(output->temporary, output->destination))
        fail(output, errno);
}

void output_discard(Output *output)
{
    close_file(output);
    if (output->temporary)
        temporary_remove(output->temporary);
}
