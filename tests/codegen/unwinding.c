// Under -fexceptions, clean-ups run when a thread exits or is cancelled: those in force at the call, once, inside out.
// RUN: for llc in "$CLEF_LLC" llc-14; do CLEF_LLC=$llc %S/run_everywhere.sh %clef -fexceptions -pthread %s; done
// RUN: %clef --target=armv7-linux-gnueabihf -O2 -g -mthumb -fexceptions -static -pthread %s -o arm; qemu-arm arm
// RUN: %clef -fexceptions -g -S -emit-llvm %s -o a.ll; %clef -O1 -pthread a.ll -o text; ./text
// Without the flag, nothing is there for the unwinder.
// RUN: %clef -fexceptions -fno-exceptions -S -emit-llvm %s -o - | not grep -E 'invoke|personality'
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char trace[32];

static void note(char *letter)
{
    strncat(trace, letter, 1);
}

static int leave(void)
{
    pthread_exit(0);
}

static void note_and_leave(char *letter)
{
    note(letter);
    leave();
}

#define GUARD(name, letter) char name __attribute__((cleanup(note))) = letter
#define LEAVING(name, letter) char name __attribute__((cleanup(note_and_leave))) = letter

static volatile int yes = 1;

static int without_clean_ups(void)
{
    return yes ? leave() : 0;
}

static void nested(void)
{
    GUARD(a, 'a');
    {
        GUARD(ended, 'e');
    }
    for (GUARD(b, 'b');;) {
        char array[yes + 1];
        array[0] = (char)without_clean_ups();
        GUARD(not_yet, array[0]);
    }
}

static void across_frames(void)
{
    GUARD(c, 'c');
    nested();
}

static void in_initialiser(void)
{
    GUARD(a, 'a'), __attribute__((cleanup(note))) b = (char)leave();
}

static void at_end_of_scope(void)
{
    GUARD(a, 'a');
    LEAVING(b, 'b');
    GUARD(c, 'c');
}

static void in_return(void)
{
    GUARD(a, 'a');
    LEAVING(b, 'b');
    if (yes)
        return;
    trace[0] = '!';
}

static void in_goto(void)
{
    GUARD(a, 'a');
    {
        GUARD(b, 'b');
        LEAVING(c, 'c');
        if (yes)
            goto out;
        trace[0] = '!';
    }
out:
    trace[0] = '!';
}

static void in_expression(void)
{
    GUARD(a, 'a');
    int (*volatile indirect)(void) = leave;
    trace[9] = yes && ({
        GUARD(b, 'b');
        yes ? indirect() : 0;
    });
}

static void note_pushed(void *letter)
{
    note(letter);
}

static void cancelled(void)
{
    GUARD(a, 'a');
    pthread_cleanup_push(note_pushed, "p");
    GUARD(b, 'b');
    pthread_cancel(pthread_self());
    sleep(100);
    pthread_cleanup_pop(0);
}

// LLVM takes it that no function of <stdio.h> unwinds.
static void cancelled_in_stdio(void)
{
    int ends[2];
    char line[8];
    FILE *empty = pipe(ends) == 0 ? fdopen(ends[0], "r") : 0;
    GUARD(a, 'a');
    pthread_cancel(pthread_self());
    trace[0] = !fgets(line, sizeof line, empty);
}

static void *start(void *body)
{
    ((void (*)(void))body)();
    return 0;
}

static int differs(void (*body)(void), const char *expected)
{
    pthread_t thread;
    memset(trace, 0, sizeof trace);
    pthread_create(&thread, 0, start, body);
    pthread_join(thread, 0);
    return strcmp(trace, expected) != 0 && printf("'%s', not '%s'\n", trace, expected);
}

int main(void)
{
    return differs(across_frames, "ebac") | differs(in_initialiser, "a") | differs(at_end_of_scope, "cba") |
           differs(in_return, "ba") | differs(in_goto, "cba") | differs(in_expression, "ba") |
           differs(cancelled, "bpa") | differs(cancelled_in_stdio, "a");
}
