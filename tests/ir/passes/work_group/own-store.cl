// tests/ir/passes/work_group/own-store.cl: a work-item sees its own stores, although LLVM gathers strided accesses into wide ones.
// RUN: for llc in '' llc-14; do CLEF_LLC=$llc %clef run %s --native -mcpu=native --kernel load_moves_up --global 32 --local 32 \
// RUN:     --kernel store_moves_down --global 32 --local 32 out=zeros:32 pairs=zeros:64 seen=zeros:32 one=1 \
// RUN:     --print out --print seen | FileCheck %s; done
// CHECK:      out ={{( 7){32}$}}
// CHECK-NEXT: seen ={{( 5){32}$}}
kernel void load_moves_up(global int *out, global int *pairs, int one)
{
    size_t i = get_global_id(0);
    int first = pairs[2 * i];
    pairs[2 * i + one] = 7;
    out[i] = first + pairs[2 * i + 1];
}

kernel void store_moves_down(global int *seen, global int *pairs, int one)
{
    size_t i = get_global_id(0);
    pairs[2 * i] = 5;
    int stored = pairs[2 * i + one - 1];
    pairs[2 * i + 1] = 6;
    seen[i] = stored;
}

// A loop whose work-items only load and then store needs no checks for overlap, even to gather.
// RUN: %clef --target=x86_64-linux-gnu -fwork-groups -emit-llvm %s | not grep parallel_accesses
// RUN: %clef --target=x86_64-linux-gnu -fwork-groups -emit-llvm -DLOOK_UP %s | grep -c parallel_accesses | grep -x 1
#ifdef LOOK_UP
kernel void look_up(global int *out, global const int *table) { out[get_global_id(0)] = table[out[get_global_id(0)]]; }
#endif
