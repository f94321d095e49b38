/* driver/programs.c: starts programs with posix_spawn(), and turns the way that they end into messages. */
#define _GNU_SOURCE /* memfd_create(), environ */
#include "driver/programs.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/text.h"

enum { STREAM_COUNT = 3, MOST_BYTES_QUOTED = 2000 };
enum { STATUS_OF_FAILURE = EXIT_FAILURE << 8 }; /* as waitpid() gives it */

void command_add(Job *job, Strings *command, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&job->context.arena, *command, words[i]);
}

/* clef may be installed as `cc`, and must then not link through itself. */
static bool is_other_program(const char *path)
{
    struct stat program;
    struct stat self;
    if (stat(path, &program) != 0 || !S_ISREG(program.st_mode) || access(path, X_OK) != 0)
        return false;
    return stat("/proc/self/exe", &self) != 0 || self.st_dev != program.st_dev || self.st_ino != program.st_ino;
}

const char *program_find(Job *job, const char *name)
{
    if (strchr(name, '/'))
        return is_other_program(name) ? name : NULL;
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders;) {
        int length = (int)strcspn(folders, ":");
        const char *path = arena_format(&job->context.arena, "%.*s/%s", length, folders, name);
        if (length > 0 && is_other_program(path))
            return path;
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

bool program_announce(Job *job, const Strings *command)
{
    if (!job->request.verbose && !job->request.dry_run)
        return true;
    VEC_FOR_EACH (word, *command) {
        buffer_string(&job->trace, " \"");
        for (const char *at = *word; *at; at++) {
            if (strchr("\"\\$`", *at))
                buffer_char(&job->trace, '\\');
            buffer_char(&job->trace, *at);
        }
        buffer_char(&job->trace, '"');
    }
    buffer_char(&job->trace, '\n');
    buffer_flush(&job->trace);
    return !job->request.dry_run;
}

static void spawn(Job *job, Strings command, const int *streams, pid_t *process)
{
    VEC_PUSH(&job->context.arena, command, NULL);
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        for (int i = 0; streams && i < STREAM_COUNT && !error; i++)
            error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
        if (!error)
            error = posix_spawn(process, command.items[0], &actions, NULL, (char *const *)command.items, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    if (error)
        JOB_REPORT(job, cannot_run_program, .text = command.items[0], .other_text = strerror(error));
}

/* False if it has ended but its status is lost, as in a host that ignores SIGCHLD or waits for every child itself. */
static bool wait_for(pid_t process, int *status)
{
    while (waitpid(process, status, 0) < 0)
        if (errno != EINTR)
            return false;
    return true;
}

static void report_ending(Job *job, const Strings *command, int status, const char *remarks)
{
    const char *name = path_base_name(command->items[0]);
    if (WIFSIGNALED(status))
        JOB_REPORT(job, program_killed, .text = name, .count = WTERMSIG(status), .other_text = remarks);
    if (WEXITSTATUS(status) != 0)
        JOB_REPORT(job, program_failed, .text = name, .count = WEXITSTATUS(status), .other_text = remarks);
    if (*remarks)
        JOB_REPORT(job, program_warned, .text = name, .other_text = remarks);
}

void program_start(Job *job, Strings command, pid_t *process)
{
    spawn(job, command, NULL, process);
}

void program_finish(Job *job, const Strings *command, pid_t process)
{
    int status = 0;
    if (!wait_for(process, &status))
        JOB_REPORT(job, cannot_run_program, .text = command->items[0], .other_text = strerror(errno));
    report_ending(job, command, status, "");
}

int write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t count = write(descriptor, bytes, size);
        if (count < 0 && errno != EINTR)
            return errno;
        bytes += MAX(count, 0);
        size -= (size_t)MAX(count, 0);
    }
    return 0;
}

/* The three streams are files in memory, which unlike pipes need no one to drain them. */
typedef struct Filter {
    Job *job;
    Strings command;
    const char *input;
    size_t input_size;
    Buffer *out;
    int streams[STREAM_COUNT];
} Filter;

static void check_call(const Filter *filter, bool has_succeeded)
{
    if (!has_succeeded)
        JOB_REPORT(filter->job, cannot_run_program, .text = filter->command.items[0], .other_text = strerror(errno));
}

static void read_stream(const Filter *filter, int descriptor, Buffer *out, size_t most)
{
    enum { STEP = 32 << 10 };
    for (size_t offset = 0; offset < most;) {
        ssize_t count = pread(descriptor, buffer_reserve(out, STEP), MIN((size_t)STEP, most - offset), (off_t)offset);
        check_call(filter, count >= 0);
        if (count == 0)
            return;
        out->cursor += count;
        offset += (size_t)count;
    }
}

static const char *read_remarks(const Filter *filter)
{
    Buffer remarks = {.heap = &filter->job->context.heap};
    buffer_string(&remarks, ":\n");
    read_stream(filter, filter->streams[STDERR_FILENO], &remarks, MOST_BYTES_QUOTED);
    while (buffer_size(&remarks) > 0 && (remarks.cursor[-1] == '\n' || remarks.cursor[-1] == ':'))
        remarks.cursor--;
    return buffer_text(&remarks);
}

static bool has_written(const Filter *filter)
{
    return lseek(filter->streams[STDOUT_FILENO], 0, SEEK_END) > 0;
}

static void run_filter(void *context)
{
    Filter *filter = context;
    for (int i = 0; i < STREAM_COUNT; i++)
        check_call(filter, (filter->streams[i] = memfd_create("clef", MFD_CLOEXEC)) >= 0);
    int input = filter->streams[STDIN_FILENO];
    check_call(filter, write_all(input, filter->input, filter->input_size) == 0 && lseek(input, 0, SEEK_SET) == 0);
    int status = 0;
    pid_t process = 0;
    spawn(filter->job, filter->command, filter->streams, &process);
    if (!wait_for(process, &status))
        status = has_written(filter) ? 0 : STATUS_OF_FAILURE;
    report_ending(filter->job, &filter->command, status, read_remarks(filter));
    read_stream(filter, filter->streams[STDOUT_FILENO], filter->out, SIZE_MAX);
}

void program_filter(Job *job, Strings command, const char *input, size_t size, Buffer *out)
{
    if (!program_announce(job, &command))
        return;
    Filter filter = {job, command, input, size, out, {-1, -1, -1}};
    Outcome outcome = heap_guard(&job->context.heap, run_filter, &filter);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (filter.streams[i] >= 0)
            close(filter.streams[i]);
    if (outcome != OUTCOME_FINISHED)
        heap_escape(&job->context.heap, outcome);
}
