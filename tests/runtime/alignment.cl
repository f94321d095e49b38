// tests/runtime/alignment.cl: every kind of variable has the alignment that it asks for, also above a page.
// RUN: for way in --check=all --target={x86_64-linux-gnu,armv7-linux-gnueabihf}; do for alignment in 256 16384 131072; do \
// RUN:     %clef run %s $way -DN=$alignment --global 4 --local 4 wrong=zeros:4 buffer=1,2 by_value=5 one=1 \
// RUN:         --print wrong | grep -x 'wrong = 0 0 0 0'; done; done
// RUN: not %clef run %s --native -DN=524288 wrong=0 buffer=1 by_value=5 one=1 2>&1 | grep 'needs more than the 262144 bytes'
#define ALIGNED __attribute__((aligned(N)))
typedef struct { int value; } ALIGNED Wide;

global char program_scope[3] ALIGNED;
constant char table[3] ALIGNED = {1, 2, 3};

int is_misaligned(size_t address)
{
    volatile size_t hidden = address;
    return hidden % N != 0;
}

__attribute__((noinline)) int in_a_helper(void)
{
    char own[3] ALIGNED;
    return is_misaligned((size_t)own);
}

kernel void k(global int *wrong, global Wide *buffer, Wide by_value, int one)
{
    local char first[7], shared[5] ALIGNED;
    int kept = one;
    char own[3] ALIGNED;
    first[one] = own[one] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    size_t addresses[] = {(size_t)own, (size_t)shared, (size_t)program_scope, (size_t)table, (size_t)buffer, (size_t)&by_value};
    int bits = in_a_helper() + (by_value.value != 5) + (kept != 1);
    for (int i = 0; i < 6; i++)
        bits = bits * 2 + is_misaligned(addresses[i]);
    wrong[get_global_id(0)] = bits;
}
