/* runtime/engine/task.c: the scheduler and its pool of threads, one for each processor, which start with the first
 * task. One lock guards all tasks. Threads take a kernel's groups in runs that shrink towards the end, so they seldom
 * meet. */
#include "runtime/engine/task.h"

#include <stdlib.h>
#include <time.h>

#include "runtime/engine/worker.h"

struct Dependent {
    Task *task;
    bool shares_failure;
    Dependent *next;
};

static struct {
    Mutex lock;
    Condition has_work, has_finished;
    Task *first_ready, *last_ready;
    Task *device_user_events;
    atomic_uint started_count; /* may be read without the lock */
    unsigned busy_count;
    atomic_bool knows_of_forks;
    bool has_no_pool;
} scheduler = {.lock = NEW_MUTEX, .has_work = NEW_CONDITION, .has_finished = NEW_CONDITION};

static void lock_tasks(void)
{
    mutex_lock(&scheduler.lock);
}

static void unlock_tasks(void)
{
    mutex_unlock(&scheduler.lock);
}

uint64_t nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void task_retain(Task *task)
{
    atomic_fetch_add(&task->references, 1);
}

void task_release(Task *task)
{
    if (atomic_fetch_sub(&task->references, 1) == 1)
        free(task);
}

/* From here to the public functions, the lock is held; it is let go around each call of someone else's code. */

static void note_error(Task *task, int error)
{
    if (!task->error)
        task->error = error;
}

static void unblock(Task *task)
{
    if (--task->blocker_count > 0)
        return;
    *(scheduler.first_ready ? &scheduler.last_ready->next : &scheduler.first_ready) = task;
    scheduler.last_ready = task;
    if (task->part_count > 1)
        condition_wake_all(&scheduler.has_work);
    else
        condition_wake_one(&scheduler.has_work);
}

static void add_dependent(Dependent **list, Task *task, bool shares_failure)
{
    Dependent *dependent = malloc(sizeof *dependent);
    if (!dependent) {
        note_error(task, TASK_OUT_OF_MEMORY);
        return;
    }
    *dependent = (Dependent){task, shares_failure, *list};
    *list = dependent;
    task->blocker_count++;
}

/* They go in the order in which they came. */
static void unblock_all(Dependent **list, bool has_failed)
{
    Dependent *oldest = NULL;
    while (*list) {
        Dependent *dependent = *list;
        *list = dependent->next;
        dependent->next = oldest;
        oldest = dependent;
    }
    while (oldest) {
        Dependent *dependent = oldest;
        oldest = dependent->next;
        if (has_failed && dependent->shares_failure)
            note_error(dependent->task, TASK_BLOCKER_FAILED);
        unblock(dependent->task);
        free(dependent);
    }
}

static void notify_watchers(Task *task)
{
    for (Watcher **link = &task->watchers; *link;) {
        Watcher *watcher = *link;
        if (watcher->status < task->status) {
            link = &watcher->next;
            continue;
        }
        *link = watcher->next;
        unlock_tasks();
        watcher->notify(watcher, task);
        lock_tasks();
        link = &task->watchers;
    }
}

/* Watchers come before dependents, which may read what they write. */
static void complete(Task *task)
{
    int status = task->error;
    task->times[WHEN_COMPLETED] = nanoseconds_now();
    if (task->retire) {
        unlock_tasks();
        task->retire(task, status);
        lock_tasks();
    }
    task->status = status;
    if (task->is_awaited)
        condition_wake_all(&scheduler.has_finished);
    notify_watchers(task);
    task->is_over = true;
    unblock_all(&task->dependents, status < 0);
}

static void end_task(Task *task)
{
    task->times[WHEN_ENDED] = nanoseconds_now();
    unblock_all(&task->children, task->error < 0);
    while (task && --task->unfinished_count == 0) {
        complete(task);
        Task *parent = task->parent;
        if (parent && task->error)
            note_error(parent, task->error);
        task_release(task);
        task = parent;
    }
}

static size_t take_parts(Task *task)
{
    size_t left = task->part_count - task->parts_taken;
    size_t count = task->error ? left : (left - 1) / (4 * (size_t)scheduler.started_count) + 1;
    task->parts_taken += count;
    if (count == left)
        scheduler.first_ready = task->next;
    return count;
}

static void run_some(Task *task)
{
    size_t first = task->parts_taken, count = take_parts(task);
    if (first == 0) {
        task->times[WHEN_STARTED] = nanoseconds_now();
        task->status = task->error ? TASK_SUBMITTED : TASK_RUNNING;
        notify_watchers(task);
    }
    if (task->run && !task->error) {
        unlock_tasks();
        int error = task->run(task, first, count);
        lock_tasks();
        note_error(task, error);
    }
    task->parts_done += count;
    if (task->parts_done == task->part_count)
        end_task(task);
}

static bool finish_for_user(Task *task, int status)
{
    if (task->part_count > 0 || task->is_being_finished)
        return false;
    task->is_being_finished = true;
    task->error = status;
    task_retain(task);
    end_task(task);
    return true;
}

/* With no kernel running or ready, whatever waits for such an event would wait for ever. */
static void abandon_device_user_event(void)
{
    Task *event = scheduler.device_user_events;
    scheduler.device_user_events = event->next;
    finish_for_user(event, TASK_BLOCKER_FAILED);
    task_release(event);
}

/* False if there is nothing to do. */
static bool serve_once(void)
{
    if (scheduler.first_ready) {
        scheduler.busy_count++;
        run_some(scheduler.first_ready);
        scheduler.busy_count--;
        return true;
    }
    if (scheduler.busy_count > 0 || !scheduler.device_user_events)
        return false;
    abandon_device_user_event();
    return true;
}

static void serve(void)
{
    lock_tasks();
    for (;;)
        if (!serve_once())
            condition_wait(&scheduler.has_work, &scheduler.lock);
}

/* A child of fork() has none of the threads, and starts its own. What was under way is the parent's to finish. */
static void forget_pool(void)
{
    scheduler.first_ready = NULL;
    scheduler.started_count = scheduler.busy_count = 0;
    condition_init(&scheduler.has_work);
    condition_init(&scheduler.has_finished);
    unlock_tasks();
}

static bool start_pool(void)
{
    if (!atomic_exchange(&scheduler.knows_of_forks, true))
        call_around_forks(lock_tasks, unlock_tasks, forget_pool);
    lock_tasks();
    for (unsigned count = thread_count(); scheduler.started_count < count && worker_start(serve);)
        scheduler.started_count++;
    unlock_tasks();
    return scheduler.started_count > 0;
}

void tasks_run_when_joined(void)
{
    worker_adopt_caller();
    scheduler.has_no_pool = true;
    scheduler.started_count = 1;
}

void *task_new(size_t size)
{
    Task *task = scheduler.started_count > 0 || start_pool() ? calloc(1, size) : NULL;
    if (!task)
        return NULL;
    atomic_init(&task->references, 1);
    atomic_init(&task->status, TASK_QUEUED);
    task->part_count = task->blocker_count = task->unfinished_count = 1;
    task->times[WHEN_QUEUED] = nanoseconds_now();
    return task;
}

void task_wait_for(Task *task, Task *blocker, bool shares_failure)
{
    lock_tasks();
    if (!blocker->is_over)
        add_dependent(&blocker->dependents, task, shares_failure);
    else if (blocker->error && shares_failure)
        note_error(task, TASK_BLOCKER_FAILED);
    unlock_tasks();
}

void task_adopt(Task *parent, Task *child)
{
    lock_tasks();
    child->parent = parent;
    parent->unfinished_count++;
    add_dependent(&parent->children, child, true);
    unlock_tasks();
}

void task_submit(Task *task)
{
    task_retain(task);
    lock_tasks();
    task->times[WHEN_SUBMITTED] = nanoseconds_now();
    task->status = TASK_SUBMITTED;
    unblock(task);
    unlock_tasks();
}

void task_await_user(Task *task, bool is_of_device)
{
    task->part_count = 0;
    task->status = TASK_SUBMITTED;
    if (!is_of_device)
        return;
    task_retain(task);
    lock_tasks();
    task->next = scheduler.device_user_events;
    scheduler.device_user_events = task;
    unlock_tasks();
}

bool task_finish_for_user(Task *task, int status)
{
    lock_tasks();
    bool is_first = finish_for_user(task, status);
    unlock_tasks();
    return is_first;
}

void task_watch(Task *task, Watcher *watcher)
{
    task_retain(task);
    lock_tasks();
    watcher->next = task->watchers;
    task->watchers = watcher;
    notify_watchers(task);
    unlock_tasks();
    task_release(task);
}

int task_join(Task *task)
{
    lock_tasks();
    task->is_awaited = true;
    while (scheduler.has_no_pool && serve_once())
        continue;
    while (!status_is_final(task->status))
        condition_wait(&scheduler.has_finished, &scheduler.lock);
    unlock_tasks();
    return task->status;
}
