/* runtime/engine/pipe.c: a ring of packets whose two ends work alike. An end reserves a run of the places that are
 * available to it, and commits the run; once all earlier runs are committed too, its places become available to the
 * other end. Packets are copied outside the lock, so a bad pointer in a kernel cannot leave it held. */
#include "runtime/engine/pipe.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/engine/threads.h"

typedef struct PipeEnd {
    uint32_t oldest; /* the first place of its runs */
    uint32_t reserved_count, available_count;
} PipeEnd;

/* Kept at a run's first place. */
typedef struct PacketRun {
    uint32_t length; /* 0 where no run starts */
    bool is_committed;
} PacketRun;

struct Pipe {
    Mutex lock;
    uint32_t packet_size, capacity;
    PipeEnd reading, writing;
    char *packets;
    PacketRun runs[];
};

Pipe *pipe_new(uint32_t packet_size, uint32_t capacity)
{
    uint64_t size = sizeof(Pipe) + (uint64_t)capacity * (sizeof(PacketRun) + packet_size);
    Pipe *pipe = capacity <= MOST_PACKETS && size == (size_t)size ? calloc(1, (size_t)size) : NULL;
    if (!pipe)
        return NULL;
    mutex_init(&pipe->lock);
    pipe->packet_size = packet_size;
    pipe->capacity = pipe->writing.available_count = capacity;
    pipe->packets = (char *)(pipe->runs + capacity);
    return pipe;
}

void pipe_free(Pipe *pipe)
{
    mutex_destroy(&pipe->lock);
    free(pipe);
}

uint32_t pipe_packet_count(Pipe *pipe)
{
    mutex_lock(&pipe->lock);
    uint32_t count = pipe->reading.available_count;
    mutex_unlock(&pipe->lock);
    return count;
}

uint32_t pipe_capacity(const Pipe *pipe)
{
    return pipe->capacity;
}

static Reservation reserve_run(Pipe *pipe, PipeEnd *end, uint32_t count)
{
    Reservation first = NO_RESERVATION;
    mutex_lock(&pipe->lock);
    if (count > 0 && count <= end->available_count) {
        first = (end->oldest + end->reserved_count) % pipe->capacity;
        pipe->runs[first] = (PacketRun){count, false};
        end->available_count -= count;
        end->reserved_count += count;
    }
    mutex_unlock(&pipe->lock);
    return first;
}

static void commit_run(Pipe *pipe, PipeEnd *end, PipeEnd *other, Reservation first)
{
    if (first >= pipe->capacity)
        return;
    mutex_lock(&pipe->lock);
    pipe->runs[first].is_committed = pipe->runs[first].length > 0;
    while (end->reserved_count > 0 && pipe->runs[end->oldest].is_committed) {
        uint32_t length = pipe->runs[end->oldest].length;
        pipe->runs[end->oldest] = (PacketRun){0};
        end->oldest = (end->oldest + length) % pipe->capacity;
        end->reserved_count -= length;
        other->available_count += length;
    }
    mutex_unlock(&pipe->lock);
}

static char *reserved_packet(Pipe *pipe, Reservation first, uint32_t index, uint32_t size)
{
    if (first >= pipe->capacity || index >= pipe->runs[first].length || size > pipe->packet_size)
        return NULL;
    return pipe->packets + (first + index) % pipe->capacity * (size_t)pipe->packet_size;
}

Reservation pipe_reserve_read(Pipe *pipe, uint32_t count)
{
    return reserve_run(pipe, &pipe->reading, count);
}

Reservation pipe_reserve_write(Pipe *pipe, uint32_t count)
{
    return reserve_run(pipe, &pipe->writing, count);
}

void pipe_commit_read(Pipe *pipe, Reservation reservation)
{
    commit_run(pipe, &pipe->reading, &pipe->writing, reservation);
}

void pipe_commit_write(Pipe *pipe, Reservation reservation)
{
    commit_run(pipe, &pipe->writing, &pipe->reading, reservation);
}

int pipe_read_reserved(Pipe *pipe, Reservation reservation, uint32_t index, void *packet, uint32_t size)
{
    const char *place = reserved_packet(pipe, reservation, index, size);
    if (place)
        memcpy(packet, place, size);
    return place ? 0 : -1;
}

int pipe_write_reserved(Pipe *pipe, Reservation reservation, uint32_t index, const void *packet, uint32_t size)
{
    char *place = reserved_packet(pipe, reservation, index, size);
    if (place)
        memcpy(place, packet, size);
    return place ? 0 : -1;
}

int pipe_read(Pipe *pipe, void *packet, uint32_t size)
{
    Reservation reservation = size <= pipe->packet_size ? pipe_reserve_read(pipe, 1) : NO_RESERVATION;
    int result = pipe_read_reserved(pipe, reservation, 0, packet, size);
    pipe_commit_read(pipe, reservation);
    return result;
}

int pipe_write(Pipe *pipe, const void *packet, uint32_t size)
{
    Reservation reservation = size <= pipe->packet_size ? pipe_reserve_write(pipe, 1) : NO_RESERVATION;
    int result = pipe_write_reserved(pipe, reservation, 0, packet, size);
    pipe_commit_write(pipe, reservation);
    return result;
}
