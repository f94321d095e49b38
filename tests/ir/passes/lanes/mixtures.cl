// tests/ir/passes/lanes/mixtures.cl: lanes among the device's other features, with an offset and a smaller last group.
// RUN: for kernel in jumps switches arrays pointers edges collectives; do \
// RUN:     echo --kernel $kernel --global 40 --local 23 --offset 1000 $kernel.out=zeros:40; done > steps
// RUN: %clef run %s $(cat steps) in=range:0:48 one=1 > wanted
// RUN: %clef run %s --native -flanes=always -Rpass=lanes $(cat steps) in=range:0:48 one=1 2> remarks | diff wanted -
// RUN: not grep 'left to LLVM' remarks

#define PARAMETERS global long *out, global const int *in, int one
#define INDEX (int)(get_global_id(0) - get_global_offset(0))

// Lanes leave two loops at once, or only the inner one, and take both counters with them.
kernel void jumps(PARAMETERS)
{
    int i = INDEX, k = 0, j = 0, sum = 0;
    for (; k < 10; k++) {
        for (j = 0; j < k; j++) {
            if (in[j] * k == in[i] + one)
                goto done;
            if (j + i == 30)
                goto next;
            sum += in[j + i % 3];
        }
        sum ^= k;
    next:;
    }
done:
    out[i] = sum * 1000 + k * 30 + j;
}

kernel void switches(PARAMETERS)
{
    int i = INDEX, sum = 0;
    switch (in[i] % 6) {
    case 0: sum = 1; // falls through
    case 1: sum += in[i + 1]; break;
    case 3:
        for (int k = 0; k < i; k++) {
            if (k % 3 == one)
                continue;
            if (k > 20) {
                out[i] = -k;
                return;
            }
            sum += k;
        }
        break;
    case 5: return;
    default: sum = 7;
    }
    out[i] = sum;
}

// An inactive lane keeps its own elements.
kernel void arrays(PARAMETERS)
{
    int i = INDEX;
    short small[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    struct {
        int head, tail[3];
    } records[4] = {{1, {2, 3, i}}};
    for (int k = 0; k < in[i] % 7; k++)
        if (!(k & i))
            small[k + one] += i;
    records[in[i] % 4].tail[i % 3] = 9;
    records[2] = records[in[i] & 1];
    out[i] = *(small + 7 - in[i] % 8) * 10000 + records[2].tail[2] * 100 + records[one].tail[i % 3];
}

// The pointers are consecutive inside the loop, and not after it.
kernel void pointers(PARAMETERS)
{
    const int *at = in + INDEX;
    while (*at % 7)
        at += one;
    out[INDEX] = (at - (const int *)in) * 100 + *at;
}

// The indices are consecutive only in some vectors, and the first lane's may be far away.
kernel void edges(PARAMETERS)
{
    int i = INDEX, sum = in[clamp(i - 3, 0, 30)] + in[(i + 5) & 31] * 50;
    uint below = i - 7, falling = one + 8 - i;
    if (below < 20)
        sum += in[below] * 3000;
    if (falling < 30)
        sum += ((global const uchar *)in)[falling] * 100000;
    out[i] = sum;
}

kernel void collectives(PARAMETERS)
{
    local int tile[40];
    int i = INDEX, kept[4] = {i, 2 * i, 3 * i, 4};
    event_t copied = async_work_group_copy(tile, in, 40, 0);
    wait_group_events(1, &copied);
    for (int k = 0; k < i; k++)
        kept[k & 3] += tile[k];
    long sum = work_group_scan_inclusive_add(kept[i & 3]);
    out[i] = sum * 1000 + sub_group_reduce_add(in[i]);
}
