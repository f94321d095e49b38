// tests/ir/passes/work_group/barriers.cl: each kind of private variable outlasts a barrier, wherever the barrier stands.
// RUN: for way in --check=all --target={x86_64-linux-gnu,armv7-linux-gnueabihf}; do %clef run %s $way \
// RUN:     --kernel kinds --local 4 --kernel nested --local 4 --kernel by_value --local 2 \
// RUN:     kept=zeros:4 rotated=range:0:8 tile=local:4 rounds=3 changed=zeros:2 pair=5,7 | FileCheck %s; done

// CHECK: kept = (0, 3, 0, 1, 10, 0, 5, 0) (2, 3, 1, 2, 11, 1, 6, 0) (4, 3, 3, 3, 12, 2, 5, 1) (6, 3, 6, 4, 13, 3, 6, 1){{$}}
kernel void kinds(global int8 *kept)
{
    int id = get_local_id(0), worked_out = 2 * id, agreed = 0, own = 0, taken = id, array[4] = {0};
    int *pointer = &taken, sometimes = 0;
    for (int i = 0; i <= id; i++)
        own += i; // the same code for each, but not as often
    if (id >= 2)
        sometimes = 1; // the same value for each, but not always
    array[id] = 10 + id;
    for (int i = 0; i < 3; i++, agreed++)
        barrier(CLK_LOCAL_MEM_FENCE);
    ++*pointer;
    int across = id + (barrier(CLK_LOCAL_MEM_FENCE), 0);
    kept[id] = (int8)(worked_out, agreed, own, taken, array[id], across, id % 2 ? 6 : 5, sometimes);
}

int from_neighbour(local int *tile, int value)
{
    tile[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = tile[(get_local_id(0) + 1) % get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

// CHECK-NEXT: rotated = 3 0 1 2 5 6 7 4{{$}}
kernel void nested(global int *rotated, local int *tile, int rounds)
{
    local int limit;
    if (get_local_id(0) == 0)
        limit = get_group_id(0) == 0 ? rounds : 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    int value = rotated[get_global_id(0)];
    for (int round = 0;; round++) {
        if (round == limit)
            break;
        value = from_neighbour(tile, value);
    }
    rotated[get_global_id(0)] = value;
}

typedef struct {
    int first, second;
} Pair;

// CHECK-NEXT: changed = 12 13{{$}}
kernel void by_value(global int *changed, Pair pair)
{
    pair.first += get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    changed[get_local_id(0)] = pair.first + pair.second;
}
