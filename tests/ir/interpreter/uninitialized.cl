// tests/ir/interpreter/uninitialized.cl: an unset value is reported where it matters, and copying one is no fault.
// RUN: %S/both-ways.sh %clef %s --global 1 out=zeros:8

int set_if_right(void)
{
    int value;
    if (!WRONG)
        value = 1;
    return value;
}

kernel void branch(global int *out)
{
    if (set_if_right() + 1 > 0)
        *out = 1;
}

kernel void address(global int *out) { out[set_if_right()] = 1; }

kernel void stored(global int *out) { out[2] = 3 * set_if_right(); }

kernel void through_builtin(global int *out) { *out = sin((float)set_if_right()); }

kernel void lane(global int *out)
{
    int4 lanes;
    lanes.xyw = 1;
    if (!WRONG)
        lanes.z = 1;
    vstore4(lanes, 0, out);
}

kernel void local_memory(global int *out)
{
    local int tile[2];
    tile[0] = 1;
    *out = tile[WRONG];
}

typedef struct {
    char small;
    int set, unset;
} Padded;

kernel void struct_copy(global int *out)
{
    Padded first, second;
    first.small = first.set = 1;
    *(global Padded *)out = second = first;
    out[4] = WRONG ? second.unset : second.set;
}

kernel void masked(global int *out)
{
    int bits;
    *out = (bits << 8 | 5) & (WRONG ? 0x1ff : 0xff);
}

kernel void copied_padding(global int *out)
{
    local int3 three;
    local int2 two;
    three.x = three.y = three.z = two.x = 1;
    if (!WRONG)
        two.y = 1;
    event_t copied = async_work_group_copy((global int3 *)out, &three, 1, 0);
    copied = async_work_group_copy((global int2 *)out + 2, &two, 1, copied);
    wait_group_events(1, &copied);
}

kernel void printed(global int *out) { printf("%d\n", set_if_right()); }

kernel void printed_lane(global int *out)
{
    char3 narrow;
    double8 wide = 0;
    narrow.xy = 1;
    narrow.z = 2;
    wide.s6 = set_if_right();
    printf("%v3hhd %v8lf\n", narrow, wide);
}
