/* runtime/opencl/context.h: contexts, and the queues and events that order their commands. */
#ifndef CLEF_RUNTIME_OPENCL_CONTEXT_H
#define CLEF_RUNTIME_OPENCL_CONTEXT_H

#include "runtime/engine/device_queue.h"
#include "runtime/opencl/platform.h"

/* Contexts and queues each know two properties; a list has them in pairs, and then a 0. */
enum { LONGEST_PROPERTY_LIST = 5 };

typedef void ContextCallback(const char *message, const void *details, size_t size, void *data);

struct _cl_context {
    Object object;
    cl_context_properties properties[LONGEST_PROPERTY_LIST];
    size_t property_count;
    ContextCallback *notify;
    void *notify_data;
    cl_command_queue default_queue; /* not retained */
    struct SharedMemory *shared_memory;
    atomic_bool has_spoiled_objects;
};

/* Tells the context's callback, or else standard error. */
void context_report(cl_context context, const char *message);
/* Retained, or NULL. */
cl_command_queue context_default_queue(cl_context context);

struct _cl_command_queue {
    Object object;
    cl_command_queue_properties flags;
    cl_queue_properties properties[LONGEST_PROPERTY_LIST];
    size_t property_count;
    DeviceQueue on_device;
    Task *barrier; /* what each new command waits for; in order, that is the last command */
    Task *gate;    /* out of order: waits for all commands so far, and is submitted when that is wanted */
};

static inline bool is_host_queue(cl_command_queue queue)
{
    return is_a(KIND_QUEUE, queue) && !(queue->flags & CL_QUEUE_ON_DEVICE);
}

struct _cl_event {
    Object object;
    cl_command_queue queue; /* NULL for a user event */
    cl_command_type type;
    Task *task;
};

/* It retains `task`. NULL if memory runs out. */
cl_event event_new(cl_context context, cl_command_queue queue, cl_command_type type, Task *task);
/* `invalid_error` is for an item that is no event. */
cl_int check_events(cl_context context, cl_uint count, const cl_event *events, cl_int invalid_error);

/* The parameters that all the clEnqueue functions have. */
typedef struct Command {
    cl_command_queue queue;
    cl_command_type type;
    cl_uint wait_count;
    const cl_event *waited;
    cl_event *event_out;
    bool blocks;
} Command;

/* An object that a command needs, or NULL. A program stands for its variables, and a context for its shared virtual
 * memory. */
typedef struct Use {
    void *object;
    bool may_write;
} Use;

cl_int command_check(const Command *command);
/* Takes over the reference to `task`, which is NULL if memory has run out. The objects are retained until the command
 * is over. */
cl_int command_submit(const Command *command, Task *task, const Use *uses, size_t use_count);
/* For one that has nothing to do but take its place in the order. */
cl_int command_submit_empty(const Command *command, Use use);

#endif
