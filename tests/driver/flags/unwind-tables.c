// backtrace() finds its way through functions that have unwind tables. ARM has none unless a flag asks.
// RUN: arm() { %clef --target=armv7-linux-gnueabihf -static "$@" %s -o arm; qemu-arm arm; }; \
// RUN:     not arm; arm -funwind-tables; arm -O2 -mthumb -fasynchronous-unwind-tables; arm -fexceptions; \
// RUN:     arm -funwind-tables -fno-asynchronous-unwind-tables; not arm -funwind-tables -fno-unwind-tables
// RUN: host() { %clef "$@" %s -o host; ./host; }; \
// RUN:     host; host -fno-unwind-tables; not host -fno-asynchronous-unwind-tables
#include <execinfo.h>

__attribute__((noinline)) static int depth(int more)
{
    void *frames[16];
    volatile int found = more ? depth(more - 1) : backtrace(frames, 16);
    return found;
}

int main(void)
{
    return depth(5) < 7;
}
