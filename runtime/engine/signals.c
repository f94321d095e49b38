/* runtime/engine/signals.c: a process has one handler for each signal, so the engine's stands in for the host's. It
 * calls the host's as the system would have, with the mask, the stack and the flags asked for (POSIX, sigaction()). */
#include "runtime/engine/signals.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct HostAction {
    int number;
    struct sigaction action;
    atomic_bool has_run;
} HostAction;

static HostAction host_actions[] = {
    {.number = SIGSEGV}, {.number = SIGBUS}, {.number = SIGILL}, {.number = SIGFPE}, {.number = SIGTRAP}};
enum { FAULT_SIGNAL_COUNT = sizeof host_actions / sizeof host_actions[0] };

static SignalHandler *engine_handler;

/* The signal that resend_on_ordinary_stack() has sent again, or one whose number is 0. Most of a siginfo_t is padding,
 * and with all of it musl would have to map memory for thread-local variables whenever clef starts. */
enum { SIGNAL_INFO_SIZE = 48 };
static _Thread_local struct {
    int number;
    char info[SIGNAL_INFO_SIZE];
} resent __attribute__((tls_model("initial-exec")));

static bool has_handler(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static void install_engine_handler(const HostAction *host, int stack_flag)
{
    int restart_flag = has_handler(&host->action) ? host->action.sa_flags & SA_RESTART : SA_RESTART;
    struct sigaction action = {.sa_flags = SA_SIGINFO | SA_NODEFER | stack_flag | restart_flag};
    action.sa_sigaction = engine_handler;
    sigaction(host->number, &action, NULL);
}

void catch_fault_signals(SignalHandler *handler)
{
    engine_handler = handler;
    for (HostAction *host = host_actions; host < host_actions + FAULT_SIGNAL_COUNT; host++) {
        sigaction(host->number, NULL, &host->action);
        install_engine_handler(host, SA_ONSTACK);
    }
}

void fill_with_all_but_fault_signals(sigset_t *set)
{
    sigfillset(set);
    for (size_t i = 0; i < FAULT_SIGNAL_COUNT; i++)
        sigdelset(set, host_actions[i].number);
}

/* The signal arrives as the handler returns, so a debugger or a core dump shows the place that was interrupted. */
static void raise_on_return(int number)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    raise(number);
}

/* If the host has since put in a handler that calls the engine's, that one has chosen the stack. */
static bool is_on_wrong_stack(const HostAction *host)
{
    stack_t stack;
    struct sigaction current;
    return !(host->action.sa_flags & SA_ONSTACK) && sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_ONSTACK &&
           sigaction(host->number, NULL, &current) == 0 && current.sa_sigaction == engine_handler;
}

/* A signal stack may be too small for a handler that did not ask for it, and only the system can change stacks. So the
 * signal is sent again, and the engine's handler goes without SA_ONSTACK until it has arrived. */
static void resend_on_ordinary_stack(const HostAction *host, const siginfo_t *info)
{
    raise_on_return(host->number);
    resent.number = host->number;
    memcpy(resent.info, info, sizeof resent.info);
    install_engine_handler(host, 0);
}

static void restore_after_resending(const HostAction *host, siginfo_t *info)
{
    install_engine_handler(host, SA_ONSTACK);
    memcpy(info, resent.info, sizeof resent.info);
    resent.number = 0;
}

static void call_host_handler(const HostAction *host, siginfo_t *info, void *context)
{
    sigset_t blocked = host->action.sa_mask;
    if (!(host->action.sa_flags & SA_NODEFER))
        sigaddset(&blocked, host->number);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL); /* until the engine's handler returns */
    if (host->action.sa_flags & SA_SIGINFO)
        host->action.sa_sigaction(host->number, info, context);
    else
        host->action.sa_handler(host->number);
}

/* SA_RESETHAND resets only the host's action: the engine's handler must stay, for the kernels. */
static bool is_used_up(HostAction *host)
{
    return host->action.sa_flags & SA_RESETHAND && atomic_exchange(&host->has_run, true);
}

void pass_signal_to_host(int number, siginfo_t *info, void *context)
{
    HostAction *host = host_actions;
    while (host->number != number)
        host++;
    if (host->action.sa_handler == SIG_IGN && info->si_code <= 0) /* a real fault cannot be ignored */
        return;
    if (resent.number == number) {
        restore_after_resending(host, info);
    } else if (has_handler(&host->action) && is_on_wrong_stack(host)) {
        resend_on_ordinary_stack(host, info);
        return;
    }
    if (has_handler(&host->action) && !is_used_up(host)) {
        call_host_handler(host, info, context);
    } else {
        signal(number, SIG_DFL);
        raise_on_return(number);
    }
}
