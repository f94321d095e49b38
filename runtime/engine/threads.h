/* runtime/engine/threads.h: all that the scheduler, pipes and the interpreter ask of the system's threads. On a host
 * with none, these do nothing: see runtime/interpreted/threadless/. Only native code needs worker.c's signals. */
#ifndef CLEF_RUNTIME_ENGINE_THREADS_H
#define CLEF_RUNTIME_ENGINE_THREADS_H

#include <pthread.h>
#include <stdbool.h>

typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
#define NEW_MUTEX PTHREAD_MUTEX_INITIALIZER
#define NEW_CONDITION PTHREAD_COND_INITIALIZER

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

void condition_init(Condition *condition);
void condition_wait(Condition *condition, Mutex *mutex);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);

void call_around_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
/* How many the pool should have. */
unsigned thread_count(void);

/* task.c. Call this before the first task, if all kernels are interpreted and no task waits for the host. Then no
 * thread is started and no signal is caught, and task_join() runs the tasks itself. */
void tasks_run_when_joined(void);
/* worker.c: makes the calling thread a worker for the interpreter, with no handlers and no memory for native code. */
void worker_adopt_caller(void);

#endif
