/* driver/cli/run/c_services.c: the streams and the exit of a C program. runtime/libc/host.h declares these services,
 * and runtime/interpreted/c_services.c has the others. A program may call them itself, so they trust no argument. */
#include <stdlib.h>
#include <unistd.h>

#include "driver/cli/run/c_program.h"
#include "runtime/interpreted/interpreted.h"
#include "support/text.h"

/* At most one stream holds text at a time, so that the two come out in the program's order. */
static void put_standard_byte(CProgram *program, Buffer *stream, char byte)
{
    if (stream != program->last_stream)
        buffer_flush(program->last_stream);
    program->last_stream = stream;
    buffer_char(stream, byte);
    if (byte == '\n' && (program->is_on_terminal || stream != program->out))
        buffer_flush(stream);
}

static void put_byte(VmCall *call)
{
    CProgram *program = call->host;
    uint64_t descriptor = call->arguments[0].bits;
    char byte = (char)call->arguments[1].bits;
    if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) {
        FILE *file = c_file_for(call, true); /* a struct is written with its padding, so bytes may be unset */
        c_give(call, file && fputc(byte, file) != EOF, 0);
    } else if (call->arguments[2].bits || is_argument_set(call, 1, "prints")) {
        put_standard_byte(program, descriptor == STDERR_FILENO ? &program->job->trace : program->out, byte);
    }
}

static void flush(VmCall *call)
{
    buffer_flush(((CProgram *)call->host)->last_stream);
    c_give(call, c_flush_files(call->host), 0);
}

/* A prompt must be seen before the program waits for its answer. */
static void get_byte(VmCall *call)
{
    enum { NO_MORE_BYTES = 256 };
    FILE *file = call->arguments[0].bits == STDIN_FILENO ? stdin : c_file_for(call, false);
    if (file == stdin)
        buffer_flush(((CProgram *)call->host)->last_stream);
    int byte = file ? fgetc(file) : EOF;
    c_give(call, byte != EOF || (file && !ferror(file)), byte == EOF ? NO_MORE_BYTES : byte);
    if (file && byte == EOF)
        clearerr(file);
}

static void read_environment(VmCall *call)
{
    const char *name = vm_string_at(call->vm, call->arguments[0]), *value = name ? getenv(name) : NULL;
    if (value)
        *call->result = vm_add_copy(call->vm, value, strlen(value) + 1, NULL);
}

static void leave(VmCall *call)
{
    CProgram *program = call->host;
    program->status = call->arguments[0];
    program->has_exited = true;
    is_argument_set(call, 0, "exits with");
    vm_stop(call->vm);
}

VmService find_c_service(void *host, const char *name)
{
    static const struct {
        const char *name;
        VmService service;
    } services[] = {
        {"__put_byte", {put_byte, 3}},
        {"__flush", {flush, 0}},
        {"__get_byte", {get_byte, 1}},
        {"__open_file", {c_open_file, 2}},
        {"__open_temporary_file", {c_open_temporary_file, 0}},
        {"__close_file", {c_close_file, 1}},
        {"__seek", {c_seek, 3}},
        {"__remove_file", {c_remove_file, 1}},
        {"__rename_file", {c_rename_file, 2}},
        {"getenv", {read_environment, 1}},
        {"_Exit", {leave, 1}},
    };
    (void)host;
    for (size_t i = 0; i < COUNT_OF(services); i++)
        if (text_is(services[i].name, name))
            return services[i].service;
    return find_c_library_service(name);
}
