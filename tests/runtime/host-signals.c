// tests/runtime/host-signals.c: a host's handler sees the same with the driver as without it, whatever its flags.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ASAN_OPTIONS=handle_segv=0:use_sigaltstack=0; ulimit -c 0; \
// RUN:     ./host > alone; ./host driver > with-driver; diff alone with-driver; FileCheck %s < alone
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host.h"

static void describe(int number, siginfo_t *info, void *context)
{
    (void)context;
    static int calls;
    sigset_t blocked;
    stack_t stack;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    sigaltstack(NULL, &stack);
    printf("code %d, blocked %d %d %d, stack %d; ", info->si_code, sigismember(&blocked, number),
           sigismember(&blocked, SIGUSR1), sigismember(&blocked, SIGUSR2), stack.ss_flags);
    if (++calls == 3)
        _exit(3);
}

static void crash(struct sigaction action, int uses_driver)
{
    static char stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    sigaddset(&action.sa_mask, SIGUSR1);
    sigaction(SIGSEGV, &action, NULL);
    const char *faulty = "kernel void k(global int *out) { *out = *(volatile global int *)0; }";
    if (uses_driver && run_kernel(faulty, "-w") >= 0)
        _exit(1);
    kill(getpid(), SIGSEGV);
    printf("goes on; ");
    if (uses_driver && run_kernel(faulty, "-w") >= 0)
        _exit(1);
    _exit(*(volatile int *)8);
}

// CHECK:      code 0, blocked 1 1 0, stack 0; goes on; code 1, blocked 1 1 0, stack 0; code 1, {{.*}} exit 3
// CHECK-NEXT: code 0, blocked 1 1 0, stack 0; goes on; signal 11
// CHECK-NEXT: code 0, blocked 0 1 0, stack 0; {{.*}} exit 3
// CHECK-NEXT: code 0, blocked 1 1 0, stack 1; {{.*}} exit 3
// CHECK-NEXT: {{^}}goes on; signal 11
// CHECK-NEXT: {{^}}signal 11
int main(int argc, char **argv)
{
    (void)argv;
    const struct sigaction actions[] = {{.sa_sigaction = describe, .sa_flags = SA_SIGINFO},
                                        {.sa_sigaction = describe, .sa_flags = SA_SIGINFO | SA_RESETHAND},
                                        {.sa_sigaction = describe, .sa_flags = SA_SIGINFO | SA_NODEFER},
                                        {.sa_sigaction = describe, .sa_flags = SA_SIGINFO | SA_ONSTACK},
                                        {.sa_handler = SIG_IGN},
                                        {.sa_handler = SIG_DFL}};
    setbuf(stdout, NULL);
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        int status;
        if (fork() == 0)
            crash(actions[i], argc > 1);
        wait(&status);
        printf(WIFSIGNALED(status) ? "signal %d\n" : "exit %d\n",
               WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    }
}
