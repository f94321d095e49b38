/* runtime/interpreted/threadless/threads.c: the engine's threads.h and worker.h for WebAssembly, where every kernel is
 * interpreted and task_join() runs the tasks itself. Nothing can be waited for, and there is no one to lock out. */
#include "runtime/engine/threads.h"

#include <stdlib.h>

#include "runtime/engine/worker.h"
#include "support/compiler.h"

static Worker *adopted;

void mutex_init(MAYBE_UNUSED Mutex *mutex)
{
}

void mutex_destroy(MAYBE_UNUSED Mutex *mutex)
{
}

void mutex_lock(MAYBE_UNUSED Mutex *mutex)
{
}

void mutex_unlock(MAYBE_UNUSED Mutex *mutex)
{
}

void condition_init(MAYBE_UNUSED Condition *condition)
{
}

void condition_wait(MAYBE_UNUSED Condition *condition, MAYBE_UNUSED Mutex *mutex)
{
    abort();
}

void condition_wake_one(MAYBE_UNUSED Condition *condition)
{
}

void condition_wake_all(MAYBE_UNUSED Condition *condition)
{
}

void call_around_forks(MAYBE_UNUSED void (*before)(void), MAYBE_UNUSED void (*in_parent)(void),
                       MAYBE_UNUSED void (*in_child)(void))
{
}

unsigned thread_count(void)
{
    return 0;
}

void worker_adopt_caller(void)
{
    static Worker caller;
    adopted = &caller;
}

Worker *current_worker(void)
{
    return adopted;
}

bool worker_start(MAYBE_UNUSED void (*serve)(void))
{
    return false;
}

bool worker_reserve_item_memory(MAYBE_UNUSED Worker *worker, MAYBE_UNUSED size_t size, MAYBE_UNUSED size_t alignment)
{
    return false;
}

bool worker_has_overflowed(MAYBE_UNUSED const Worker *worker)
{
    return false;
}

/* The interpreter checks each access itself, and takes alignment from a buffer's start. */
void *map_guarded(size_t size, MAYBE_UNUSED size_t alignment)
{
    return calloc(1, MAX(size, 1));
}
