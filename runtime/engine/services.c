/* runtime/engine/services.c: the table of services.def, through which kernels call the engine. */
#include "runtime/engine/device_queue.h"
#include "runtime/engine/pipe.h"
#include "runtime/engine/print.h"
#include "runtime/engine/program.h"
#include "runtime/engine/sub_groups.h"
#include "runtime/engine/worker.h"

/* These give the functions of pipe.h the parameters that kernels pass. Packets are copied as bytes, so their alignment
 * never matters. */

static void *as_reserve_id(Reservation reservation)
{
    return (void *)reservation;
}

static int read_packet(Pipe *pipe, void *packet, uint32_t size, uint32_t alignment)
{
    (void)alignment;
    return pipe_read(pipe, packet, size);
}

static int write_packet(Pipe *pipe, const void *packet, uint32_t size, uint32_t alignment)
{
    (void)alignment;
    return pipe_write(pipe, packet, size);
}

static int read_reserved_packet(Pipe *pipe, void *id, uint32_t index, void *packet, uint32_t size, uint32_t alignment)
{
    (void)alignment;
    return pipe_read_reserved(pipe, (Reservation)id, index, packet, size);
}

static int write_reserved_packet(Pipe *pipe, void *id, uint32_t index, const void *packet, uint32_t size,
                                 uint32_t alignment)
{
    (void)alignment;
    return pipe_write_reserved(pipe, (Reservation)id, index, packet, size);
}

static void *reserve_for_reading(Pipe *pipe, uint32_t count, uint32_t size, uint32_t alignment)
{
    (void)size, (void)alignment;
    return as_reserve_id(pipe_reserve_read(pipe, count));
}

static void *reserve_for_writing(Pipe *pipe, uint32_t count, uint32_t size, uint32_t alignment)
{
    (void)size, (void)alignment;
    return as_reserve_id(pipe_reserve_write(pipe, count));
}

static void commit_reading(Pipe *pipe, void *id, uint32_t size, uint32_t alignment)
{
    (void)size, (void)alignment;
    pipe_commit_read(pipe, (Reservation)id);
}

static void commit_writing(Pipe *pipe, void *id, uint32_t size, uint32_t alignment)
{
    (void)size, (void)alignment;
    pipe_commit_write(pipe, (Reservation)id);
}

static uint32_t count_packets(Pipe *pipe, uint32_t size, uint32_t alignment)
{
    (void)size, (void)alignment;
    return pipe_packet_count(pipe);
}

static uint32_t most_packets(const Pipe *pipe, uint32_t size, uint32_t alignment)
{
    (void)size, (void)alignment;
    return pipe_capacity(pipe);
}

/* Compiled code finds an entry by its number, as if this were an array. */
struct Services {
#define SERVICE(symbol, function, Result, ...) Result (*entry##symbol)(__VA_ARGS__);
#include "runtime/engine/services.def"
#undef SERVICE
};

/* Some compilers only warn of a function pointer of another type. A _Generic with no match is always an error. */
static const Services services = {
#define SERVICE(symbol, function, Result, ...) _Generic(&(function), Result(*)(__VA_ARGS__) : (function)),
#include "runtime/engine/services.def"
#undef SERVICE
};

void program_connect(ProgramInfo *program)
{
    program->services = &services;
}
