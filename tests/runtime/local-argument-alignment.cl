// tests/runtime/local-argument-alignment.cl: the memory of a `local` argument is aligned as its type asks.
// RUN: for way in --check=all --native; do \
// RUN:     %clef run %s $way --global 1 rest=1,1 {small,wide,big}=local:1 --print rest | grep -x 'rest = 0 0'; done
typedef struct __attribute__((aligned(4096))) { int x; } Big;
typedef int Wide __attribute__((aligned(512)));

kernel void k(global int *rest, local char *small, local Wide *wide, local Big *big)
{
    volatile size_t first = (size_t)wide, second = (size_t)big;
    rest[0] = first % 512;
    rest[1] = second % 4096;
}
