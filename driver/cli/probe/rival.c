/* driver/cli/probe/rival.c: runs the other compiler, and collects what it writes. Its three streams are files in
 * memory, which unlike pipes need no one to drain them. */
#include "driver/cli/probe/rival.h"

#include <errno.h>
#include <unistd.h>

#include "driver/toolchain/programs.h"
#include "support/file.h"
#include "support/host/host.h"

enum { STREAM_COUNT = 3, MOST_BYTES_QUOTED = 1000 };

const char *rival_quote(Job *job, const char *messages)
{
    size_t length = strnlen(messages, MOST_BYTES_QUOTED);
    while (length > 0 && messages[length - 1] == '\n')
        length--;
    return length ? arena_format(&job->context.arena, ":\n%.*s", (int)length, messages) : "";
}

/* Each of these gives 0 or an errno. */
static int read_stream(int descriptor, Buffer *out)
{
    return lseek(descriptor, 0, SEEK_SET) != 0 ? errno : file_read(descriptor, SIZE_UNKNOWN, SIZE_MAX, out);
}

static int open_streams(int *streams, const Buffer *input)
{
    for (int i = 0; i < STREAM_COUNT; i++)
        if ((streams[i] = host_unnamed_file()) < 0)
            return errno;
    int error = write_all(streams[STDIN_FILENO], input->start, buffer_size(input));
    return error || lseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0 ? error : errno;
}

RivalAnswer rival_run(Job *job, Strings command, const Buffer *input, unsigned most_seconds)
{
    const char *name = command.items[0];
    RivalAnswer answer = {.output.heap = &job->context.heap, .messages.heap = &job->context.heap};
    int streams[STREAM_COUNT] = {-1, -1, -1};
    Ending ending = {0};
    pid_t process = 0;
    if (!host_can_start_programs())
        JOB_REPORT(job, cannot_run_program, .text = name, .other_text = "clef starts no programs as WebAssembly");
    program_announce(job, &command);
    VEC_PUSH(&job->context.arena, command, NULL);
    int error = open_streams(streams, input);
    error = error ? error : host_start_program(command.items, streams, STREAM_COUNT, &process);
    error = error ? error : host_collect_program_within(process, most_seconds, &ending);
    error = error ? error : read_stream(streams[STDOUT_FILENO], &answer.output);
    error = error ? error : read_stream(streams[STDERR_FILENO], &answer.messages);
    for (int i = 0; i < STREAM_COUNT && streams[i] >= 0; i++)
        close(streams[i]);

    if (error == ETIMEDOUT)
        JOB_REPORT(job, compiler_hangs, .text = name, .count = most_seconds);
    if (error)
        JOB_REPORT(job, cannot_run_program, .text = name, .other_text = strerror(error));
    if (ending.signal)
        JOB_REPORT(job, program_killed, .text = name, .count = ending.signal,
                   .other_text = rival_quote(job, buffer_text(&answer.messages)));
    answer.exit_status = ending.exit_status;
    return answer;
}
