// A core that lacks the instructions for an atomic operation calls the same functions as with GCC, whichever llc runs.
// RUN: for core in m0 m3 m23; do arm-none-eabi-gcc -mcpu=cortex-$core -c %s -o gcc.o; \
// RUN:     for llc in '' llc-14; do CLEF_LLC=$llc %clef --target=arm-none-eabi -mcpu=cortex-$core -c %s -o clef.o; \
// RUN:         diff <(nm -u gcc.o) <(nm -u clef.o); done; done
// RUN: %clef --target=thumbv6m-none-eabi -O1 -S %s -o - | FileCheck %s
// CHECK-LABEL: publish:
// CHECK: dmb
// CHECK-NEXT: {{movs|str}}

void publish(int *flag, int value)
{
    __atomic_store_n(flag, value, __ATOMIC_RELEASE);
}

#define USE(T)                                                                                                         \
    __atomic_store_n((T *)object, __atomic_load_n((T *)other, __ATOMIC_ACQUIRE), __ATOMIC_SEQ_CST);                    \
    sum += __atomic_add_fetch((T *)object, 1, __ATOMIC_RELAXED) + __atomic_fetch_nand((T *)object, 3, __ATOMIC_ACQUIRE); \
    sum += __atomic_exchange_n((T *)object, 2, __ATOMIC_ACQ_REL);                                                      \
    sum += __atomic_compare_exchange_n((T *)object, (T *)other, 5, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)

int use(void *object, void *other)
{
    int sum = 0;
    USE(char);
    USE(short);
    USE(int);
    USE(long long);
    return sum;
}

_Static_assert(__atomic_always_lock_free(4, 0) == (__GCC_ATOMIC_INT_LOCK_FREE == 2), "");
_Static_assert(!__atomic_always_lock_free(8, 0), "");
