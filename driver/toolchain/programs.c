/* driver/toolchain/programs.c: finds and starts programs, and turns the way that they end into messages. */
#include "driver/toolchain/programs.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"
#include "support/host/host.h"
#include "support/text.h"

enum { STATUS_FILENO = 3, STREAM_COUNT, MOST_BYTES_QUOTED = 2000 };

void command_add(Job *job, Strings *command, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&job->context.arena, *command, words[i]);
}

bool is_same_program(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

/* clef may be installed as `cc`, and must then not link through itself. */
static bool is_other_program(const char *path)
{
    struct stat program;
    return stat(path, &program) == 0 && S_ISREG(program.st_mode) && access(path, X_OK) == 0 &&
           !is_same_program(path, "/proc/self/exe");
}

const char *program_find(Job *job, const char *name)
{
    if (!host_can_start_programs())
        JOB_REPORT(job, no_other_programs, .text = name);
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
    int error = host_start_program(command.items, streams, streams ? STREAM_COUNT : 0, process);
    if (error)
        JOB_REPORT(job, cannot_run_program, .text = command.items[0], .other_text = strerror(error));
}

static void report_ending(Job *job, const Strings *command, Ending ending, const char *remarks)
{
    const char *name = path_base_name(command->items[0]);
    if (ending.signal)
        JOB_REPORT(job, program_killed, .text = name, .count = ending.signal, .other_text = remarks);
    if (ending.exit_status)
        JOB_REPORT(job, program_failed, .text = name, .count = ending.exit_status, .other_text = remarks);
    if (*remarks)
        JOB_REPORT(job, program_warned, .text = name, .other_text = remarks);
}

void program_start(Job *job, Strings command, pid_t *process)
{
    spawn(job, command, NULL, process);
}

void program_finish(Job *job, const Strings *command, pid_t process)
{
    Ending ending = {0};
    if (!host_collect_program(process, &ending))
        JOB_REPORT(job, cannot_run_program, .text = command->items[0], .other_text = strerror(errno));
    report_ending(job, command, ending, "");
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

/* The streams are files in memory, which unlike pipes need no one to drain them. */
typedef struct Filter {
    Job *job;
    Strings command;
    const char *input;
    size_t input_size;
    Buffer *out;
    bool may_fail;
    int streams[STREAM_COUNT];
} Filter;

static void check_call(const Filter *filter, bool has_succeeded)
{
    if (!has_succeeded)
        JOB_REPORT(filter->job, cannot_run_program, .text = filter->command.items[0], .other_text = strerror(errno));
}

static void read_stream(const Filter *filter, int descriptor, Buffer *out, size_t most)
{
    check_call(filter, lseek(descriptor, 0, SEEK_SET) == 0);
    errno = file_read(descriptor, SIZE_UNKNOWN, most, out);
    check_call(filter, errno == 0 || errno == EFBIG);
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

/* A library's host may ignore SIGCHLD, or wait for every child itself, and a child's status is then lost. So the
 * program is the child of a shell, which writes that status to a fourth stream. The words are the shell's arguments,
 * and no part of its script. */
static Strings with_witness(Job *job, const Strings *command)
{
    Strings witnessed = {0};
    COMMAND_ADD(job, &witnessed, "/bin/sh", "-c", "\"$@\" 3>&-; echo $? >&3", "sh");
    command_add(job, &witnessed, command->items, command->count);
    return witnessed;
}

static Ending read_ending(const Filter *filter)
{
    char text[8] = "";
    if (pread(filter->streams[STATUS_FILENO], text, sizeof text - 1, 0) <= 0 || !strchr(text, '\n'))
        JOB_REPORT(filter->job, cannot_run_program, .text = filter->command.items[0],
                   .other_text = "the shell that waited for it did not say how it ended");
    return host_ending_of_shell_status((int)strtol(text, NULL, 10));
}

static void run_filter(void *context)
{
    Filter *filter = context;
    for (int i = 0; i < STREAM_COUNT; i++)
        check_call(filter, (filter->streams[i] = host_unnamed_file()) >= 0);
    int input = filter->streams[STDIN_FILENO];
    check_call(filter, write_all(input, filter->input, filter->input_size) == 0 && lseek(input, 0, SEEK_SET) == 0);
    pid_t shell = 0;
    spawn(filter->job, with_witness(filter->job, &filter->command), filter->streams, &shell);
    host_collect_program(shell, &(Ending){0});
    Ending ending = read_ending(filter);
    if (!filter->may_fail)
        report_ending(filter->job, &filter->command, ending, read_remarks(filter));
    if (!ending.signal && !ending.exit_status)
        read_stream(filter, filter->streams[STDOUT_FILENO], filter->out, SIZE_MAX);
}

static void run_and_close_streams(Filter filter)
{
    Heap *heap = &filter.job->context.heap;
    for (int i = 0; i < STREAM_COUNT; i++)
        filter.streams[i] = -1;
    Outcome outcome = heap_guard(heap, run_filter, &filter);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (filter.streams[i] >= 0)
            close(filter.streams[i]);
    if (outcome != OUTCOME_FINISHED)
        heap_escape(heap, outcome);
}

void program_filter(Job *job, Strings command, const char *input, size_t size, Buffer *out)
{
    if (program_announce(job, &command))
        run_and_close_streams((Filter){job, command, input, size, .out = out});
}

Buffer program_ask(Job *job, Strings command, const char *input, size_t size)
{
    Buffer answer = {.heap = &job->context.heap};
    run_and_close_streams((Filter){job, command, input, size, .out = &answer, .may_fail = true});
    return answer;
}
