/* runtime/engine/worker.c: threads, their memory and their signals. All address spaces are one memory on a CPU, so a
 * generic pointer is told by where it points: local memory is the worker's own, private memory is its stack or its
 * item memory, and the rest is global. */
#include "runtime/engine/worker.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/engine/signals.h"
#include "runtime/engine/threads.h"

enum { STACK_SIZE = sizeof(void *) << 22, GUARD_SIZE = 1 << 20, SIGNAL_STACK_SIZE = 64 << 10 };

/* With this model, reading it allocates nothing, which matters in a signal handler. */
static _Thread_local Worker *this_worker __attribute__((tls_model("initial-exec")));

Worker *current_worker(void)
{
    return this_worker;
}

/* A signal that some process has sent has a code of 0 or less, and is no fault of the kernel that it interrupts. */
static void handle_fault(int number, siginfo_t *info, void *context)
{
    Worker *worker = this_worker;
    if (!worker || !worker->catches_faults || info->si_code <= 0) {
        pass_signal_to_host(number, info, context);
        return;
    }
    worker->signal = number;
    worker->faulty_address = info->si_addr;
    /* Tools that wrap handlers, such as ThreadSanitizer, block signals until one returns, and this one never does. */
    pthread_sigmask(SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL);
    siglongjmp(worker->escape, 1);
}

static void catch_faults(void)
{
    catch_fault_signals(handle_fault);
}

void *map_guarded(size_t size, size_t alignment)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), unit = alignment > page ? alignment : page;
    size_t usable = round_up(size, unit), reserved = usable + unit + 2 * (size_t)GUARD_SIZE;
    char *start = mmap(NULL, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    char *first = start + (round_up((uintptr_t)start + GUARD_SIZE, unit) - (uintptr_t)start);
    if (mprotect(first, usable, PROT_READ | PROT_WRITE) == 0)
        return first + usable - round_up(size, alignment);
    munmap(start, reserved);
    return NULL;
}

/* The handler has a stack of its own, since the fault may be that a kernel has used up the thread's. */
static void *run_worker(void *argument)
{
    Worker *worker = argument;
    sigaltstack(&(stack_t){.ss_sp = worker + 1, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    worker->stack_top = __builtin_frame_address(0);
    this_worker = worker;
    fesetenv(FE_DFL_ENV); /* the host may have changed how it rounds, or have subnormals flushed */
    worker->serve();
    return NULL;
}

/* The host's signals go to the host's threads. */
static bool create_thread(Worker *worker)
{
    sigset_t blocked, before;
    fill_with_all_but_fault_signals(&blocked);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setguardsize(&attributes, GUARD_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool has_started = pthread_create(&thread, &attributes, run_worker, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

bool worker_start(void (*serve)(void))
{
    static pthread_once_t faults_caught = PTHREAD_ONCE_INIT;
    pthread_once(&faults_caught, catch_faults);
    Worker *worker = calloc(1, sizeof *worker + SIGNAL_STACK_SIZE);
    if (!worker)
        return false;
    worker->serve = serve;
    worker->local_memory = map_guarded(LOCAL_MEMORY_SIZE, LOCAL_MEMORY_SIZE);
    if (worker->local_memory && create_thread(worker))
        return true;
    free(worker);
    return false;
}

void worker_adopt_caller(void)
{
    static Worker caller;
    this_worker = &caller;
}

bool worker_reserve_item_memory(Worker *worker, size_t size, size_t alignment)
{
    enum { PAGE = 4096 };
    alignment = alignment > PAGE ? alignment : PAGE;
    if (size <= worker->item_memory_size && (uintptr_t)worker->item_memory % alignment == 0)
        return true;
    free(worker->item_memory);
    worker->item_memory = aligned_alloc(alignment, round_up(size, alignment));
    worker->item_memory_size = worker->item_memory ? size : 0;
    return worker->item_memory;
}

/* The place just past an array counts as the array's. */
static bool is_within(const void *pointer, const char *start, size_t size)
{
    return start && (uintptr_t)pointer - (uintptr_t)start <= size;
}

bool worker_has_overflowed(const Worker *worker)
{
    return (uintptr_t)worker->stack_top - (uintptr_t)worker->faulty_address < STACK_SIZE + GUARD_SIZE;
}

void *pointer_if_local(void *pointer)
{
    return is_within(pointer, this_worker->local_memory, LOCAL_MEMORY_SIZE) ? pointer : NULL;
}

void *pointer_if_private(void *pointer)
{
    const Worker *worker = this_worker;
    const char *stack = __builtin_frame_address(0);
    bool is_private = is_within(pointer, stack, (size_t)(worker->stack_top - stack)) ||
                      is_within(pointer, worker->item_memory, worker->item_memory_size);
    return is_private ? pointer : NULL;
}

void *pointer_if_global(void *pointer)
{
    return pointer_if_local(pointer) || pointer_if_private(pointer) ? NULL : pointer;
}
