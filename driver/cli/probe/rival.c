/* driver/cli/probe/rival.c: the compiler's three streams are files in memory, which unlike pipes need no one to drain
 * them. */
#define _GNU_SOURCE /* memfd_create(), environ */
#include "driver/cli/probe/rival.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driver/toolchain/programs.h"
#include "support/file.h"

enum { STREAM_COUNT = 3, CHECKS_PER_SECOND = 100, MOST_BYTES_QUOTED = 1000 };

const char *rival_quote(Job *job, const char *messages)
{
    size_t length = strnlen(messages, MOST_BYTES_QUOTED);
    while (length > 0 && messages[length - 1] == '\n')
        length--;
    return length ? arena_format(&job->context.arena, ":\n%.*s", (int)length, messages) : "";
}

/* Each of these gives 0 or an errno. */
static int start(const Strings *command, const int *streams, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int i = 0; i < STREAM_COUNT && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!error)
        error = posix_spawnp(process, command->items[0], &actions, NULL, (char *const *)command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int wait_or_stop(pid_t process, unsigned most_seconds, int *status)
{
    for (uint64_t check = 0; check < (uint64_t)most_seconds * CHECKS_PER_SECOND; check++) {
        pid_t ended = waitpid(process, status, WNOHANG);
        if (ended != 0)
            return ended < 0 ? errno : 0;
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / CHECKS_PER_SECOND}, NULL);
    }
    kill(process, SIGKILL);
    waitpid(process, status, 0);
    return ETIMEDOUT;
}

static int read_stream(int descriptor, Buffer *out)
{
    return lseek(descriptor, 0, SEEK_SET) != 0 ? errno : file_read(descriptor, SIZE_UNKNOWN, SIZE_MAX, out);
}

static int open_streams(int *streams, const Buffer *input)
{
    for (int i = 0; i < STREAM_COUNT; i++)
        if ((streams[i] = memfd_create("clef", MFD_CLOEXEC)) < 0)
            return errno;
    int error = write_all(streams[STDIN_FILENO], input->start, buffer_size(input));
    return error || lseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0 ? error : errno;
}

RivalAnswer rival_run(Job *job, Strings command, const Buffer *input, unsigned most_seconds)
{
    const char *name = command.items[0];
    RivalAnswer answer = {.output.heap = &job->context.heap, .messages.heap = &job->context.heap};
    int streams[STREAM_COUNT] = {-1, -1, -1}, status = 0;
    pid_t process = 0;
    program_announce(job, &command);
    VEC_PUSH(&job->context.arena, command, NULL);
    int error = open_streams(streams, input);
    error = error ? error : start(&command, streams, &process);
    error = error ? error : wait_or_stop(process, most_seconds, &status);
    error = error ? error : read_stream(streams[STDOUT_FILENO], &answer.output);
    error = error ? error : read_stream(streams[STDERR_FILENO], &answer.messages);
    for (int i = 0; i < STREAM_COUNT && streams[i] >= 0; i++)
        close(streams[i]);

    if (error == ETIMEDOUT)
        JOB_REPORT(job, compiler_hangs, .text = name, .count = most_seconds);
    if (error)
        JOB_REPORT(job, cannot_run_program, .text = name, .other_text = strerror(error));
    if (WIFSIGNALED(status))
        JOB_REPORT(job, program_killed, .text = name, .count = WTERMSIG(status),
                   .other_text = rival_quote(job, buffer_text(&answer.messages)));
    answer.exit_status = WEXITSTATUS(status);
    return answer;
}
