// tests/ir/passes/work_group/many-barriers.cl: barriers under conditions make code in proportion to their number, whether the
// condition is an argument, comes from memory, or stands where only some work-items go.
// RUN: size() { %clef --target=x86_64-linux-gnu -fwork-groups -emit-llvm "$@" %s | wc -l; }; \
// RUN: for form in ARGUMENT LOADED IN_LOOPS AFTER_RETURN; do for around in ONCE LOOP; do \
// RUN:     [ $(size -D$form -DAROUND=$around -DMANY=TIMES_64) -lt $((9 * $(size -D$form -DAROUND=$around -DMANY=TIMES_8))) ]; done; done

// Each stage adds the next work-item's value, so 8 stages turn 1 0 0 0 into sums of binomial coefficients.
// RUN: for form in ARGUMENT LOADED IN_LOOPS AFTER_RETURN; do \
// RUN:     %clef run %s --native -D$form -DAROUND=ONCE -DMANY=TIMES_8 --local 4 out=1,0,0,0 items=4 sizes=4 | grep -x 'out = 72 64 56 64'; done

// With no barrier reached, some work-items may leave early, and the others go on alone.
// RUN: %clef run %s --native -DAFTER_RETURN -DALONE -DAROUND=LOOP -DMANY=TIMES_8 --local 4 out=1,99,3,99 items=1 sizes=1 \
// RUN:     | grep -x 'out = 256 99 768 99'

// But a barrier that only some reach is still a fault.
// RUN: not %clef run %s --native -DAFTER_RETURN -DAROUND=ONCE -DMANY=TIMES_8 --local 4 out=1,99,3,4 items=4 sizes=4 2>&1 \
// RUN:     | grep 'only some of its work-items reached the barrier on line 27'
void meet(uint items, global const uint *sizes)
{
#if defined(LOADED)
    if (*sizes > 1)
#elif defined(IN_LOOPS)
    for (uint i = 3; i < items; i++)
#else
    if (items > 1)
#endif
        barrier(CLK_LOCAL_MEM_FENCE);
}

uint stage(local uint *cells, uint value, uint items, global const uint *sizes)
{
    uint me = get_local_id(0);
    cells[me] = value;
    meet(items, sizes);
#ifdef ALONE
    value += cells[me];
#else
    value += cells[(me + 1) % items];
#endif
    meet(items, sizes);
    return value;
}

#define TWICE(s) s s
#define TIMES_8(s) TWICE(TWICE(TWICE(s)))
#define TIMES_64(s) TIMES_8(TIMES_8(s))
#define ONCE
#define LOOP for (uint i = 0; i < items; i++)
kernel void k(global uint *out, uint items, global const uint *sizes)
{
    local uint cells[4];
    uint value = out[get_global_id(0)];
#ifdef AFTER_RETURN
    if (value == 99)
        return;
#endif
    AROUND { MANY(value = stage(cells, value, items, sizes);) }
    out[get_global_id(0)] = value;
}
