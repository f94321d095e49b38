/* runtime/engine/signals.h: the signals of faults, which the engine shares with the program that it runs in. */
#ifndef CLEF_RUNTIME_ENGINE_SIGNALS_H
#define CLEF_RUNTIME_ENGINE_SIGNALS_H

#include <signal.h>

typedef void SignalHandler(int number, siginfo_t *info, void *context);

/* Call it once. The handler runs on the thread's signal stack if it has one, and with nothing more blocked. */
void catch_fault_signals(SignalHandler *handler);
/* For that handler, which must then return: does what would have happened without it. */
void pass_signal_to_host(int number, siginfo_t *info, void *context);

void fill_with_all_but_fault_signals(sigset_t *set);

#endif
