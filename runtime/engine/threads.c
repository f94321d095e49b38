/* runtime/engine/threads.c: threads.h for POSIX. */
#define _GNU_SOURCE /* sched_getaffinity() */
#include "runtime/engine/threads.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

void mutex_init(Mutex *mutex)
{
    pthread_mutex_init(mutex, NULL);
}

void mutex_destroy(Mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void condition_init(Condition *condition)
{
    pthread_cond_init(condition, NULL);
}

void condition_wait(Condition *condition, Mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void condition_wake_one(Condition *condition)
{
    pthread_cond_signal(condition);
}

void condition_wake_all(Condition *condition)
{
    pthread_cond_broadcast(condition);
}

void call_around_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

unsigned thread_count(void)
{
    const long most = sizeof(void *) == 4 ? 16 : 1024; /* their stacks must fit in the address space */
    const char *asked = getenv("CLEF_THREADS");
    long count = asked ? strtol(asked, NULL, 10) : 0;
#ifdef __linux__
    cpu_set_t allowed;
    if (count <= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#else
    count = count > 0 ? count : sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return (unsigned)(count < 1 ? 1 : count > most ? most : count);
}
