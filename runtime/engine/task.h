/* runtime/engine/task.h: work for the thread pool, and the order among it. A command of the host, a kernel that another
 * has enqueued, and an event of either are all tasks (OpenCL, "Execution Model"). Any thread may call these. */
#ifndef CLEF_RUNTIME_ENGINE_TASK_H
#define CLEF_RUNTIME_ENGINE_TASK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/engine/threads.h"

/* A status only falls. The numbers are OpenCL's. */
enum {
    TASK_QUEUED = 3,
    TASK_SUBMITTED = 2,
    TASK_RUNNING = 1,
    TASK_COMPLETE = 0,
    TASK_FAULTED = -5,
    TASK_OUT_OF_MEMORY = -6,
    TASK_BLOCKER_FAILED = -14,
};

/* Whether a task with this status is over: it is complete, or has failed. */
static inline bool status_is_final(int status)
{
    return status <= TASK_COMPLETE;
}

/* A task has ended when its own work is done, and is complete when its children are too. */
typedef enum Moment { WHEN_QUEUED, WHEN_SUBMITTED, WHEN_STARTED, WHEN_ENDED, WHEN_COMPLETED, MOMENT_COUNT } Moment;

typedef struct Task Task;
typedef struct Dependent Dependent;

/* Called once, with no lock held, when the status has fallen to `status` or below. */
typedef struct Watcher Watcher;
struct Watcher {
    int status;
    void (*notify)(Watcher *watcher, Task *task);
    Watcher *next;
};

struct Task {
    /* The maker may set these before it submits the task. */
    size_t part_count;                                  /* parts may run at the same time */
    int (*run)(Task *task, size_t first, size_t count); /* gives TASK_COMPLETE or an error */
    void (*retire)(Task *task, int status);             /* just before anyone can see that it is over */
    void *owner;

    /* Any thread may read the status, and the times once it says that the task is over. */
    atomic_int status;
    uint64_t times[MOMENT_COUNT];
    atomic_uint references;

    /* The rest is under the scheduler's lock. */
    int error;
    size_t parts_taken, parts_done;
    unsigned blocker_count, unfinished_count;
    bool is_awaited, is_being_finished, is_over;
    Task *parent, *next;
    Dependent *dependents, *children;
    Watcher *watchers;
};

/* `size` is that of a struct that starts with a Task; the rest of it is zeroed. NULL if memory or threads run out. */
void *task_new(size_t size);
void task_retain(Task *task);
void task_release(Task *task);

/* These come before task_submit(). */
void task_wait_for(Task *task, Task *blocker, bool shares_failure);
/* The child starts when the running `parent` has ended, which is complete only when the child is. */
void task_adopt(Task *parent, Task *child);
void task_submit(Task *task);

/* In place of task_submit(), for a user event. One that `is_of_device` fails when no kernel is left to set it. */
void task_await_user(Task *task, bool is_of_device);
/* False if it has been done before, or the task is no user event. */
bool task_finish_for_user(Task *task, int status);

void task_watch(Task *task, Watcher *watcher);
/* Blocks until it is over, and gives its status. */
int task_join(Task *task);

uint64_t nanoseconds_now(void);

#endif
