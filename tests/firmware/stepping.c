// At -Og gdb stops at each line in turn and shows true values, and with -g3 it knows the macros of that line.
// The status of gdb is ignored, since qemu may be gone before it has answered `kill`.
// RUN: . %S/inputs/run.sh %clef %root; use_core m3; \
// RUN: printf '%b\n' 'break main' continue step next next 'print total' next next next 'info locals' 'print STEP + GIVEN' \
// RUN:     'print SQUARE(count)' 'print INT8_MAX' backtrace kill > commands; \
// RUN: debug() { { timeout 60 gdb-multiarch -nx -batch "$@" -x commands t.elf 2>&1 || true; } | FileCheck %s; }; \
// RUN: for way in '-gdwarf-2 llc-14' -g '-Wa,-alms=t.lst'; do set -- $way; CLEF_LLC=$2 build -Og -g3 $1 -DGIVEN=100 %s; \
// RUN:     debug -ex "target remote | exec qemu-system-arm -M $machine -display none -serial none -monitor none -S -gdb stdio -kernel t.elf"; done; \
// RUN: %clef -Og -g3 -DGIVEN=100 %s -o t.elf; debug -ex starti
#include <stdint.h>

#define STEP 2
#define SQUARE(x) ((x) * (x))

static inline __attribute__((always_inline)) void needs_constant(int number)
{
    __asm__ volatile("" : : "i"(number));
}

static int sum(int count)
{
    int total = 1;
    total += count;
    int unused = total * STEP;
    total = unused + 1;
    unused = 0;
    total *= 3;
    needs_constant(STEP);
    return total;
}

#undef STEP
#define STEP 7

int main(void)
{
    return sum(5) != 39;
}

// CHECK: sum (count=5)
// CHECK: $1 = 6
// CHECK: total *= 3;
// CHECK-NEXT: total = 13
// CHECK-NEXT: unused = 0
// CHECK-NEXT: $2 = 102
// CHECK-NEXT: $3 = 25
// CHECK-NEXT: $4 = 127
// CHECK: #1 {{.*}} main
