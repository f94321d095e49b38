typedef struct { int whole; float part; } Pair;
constant int scale = 3;

int twice(int value)
{
    return 2 * value;
}

int neighbour(local int *shared, int mine)
{
    int id = get_local_id(0);
    shared[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    int other = shared[(id + 1) % 4];
    return other;
}

kernel void k(global int *out)
{
    local int tile[4];
    int id = get_global_id(0);
    float4 vector = (float4)(id, 1, 2, 3);
    Pair pair = {id, 0.5f};
    int got = neighbour(tile, twice(id + 1));
    for (int turn = 0; turn < 2; turn++) {
        got += scale;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[id] = got;
}

// tests/runtime/debug/stepping.cl: gdb stops in a kernel and its helpers, steps, and reads and sets each work-item's
// variables across barriers. The second run takes its code from the cache, and the last ones from a binary and llc 14.
// RUN: cc $SANITIZE %S/host.c -lOpenCL -o host; sed -n 's|^// (gdb) ||p' %s > commands
// RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ASAN_OPTIONS=detect_leaks=0 CLEF_THREADS=1; \
// RUN:     debug() { timeout -s KILL 200 gdb -nx -q -batch -x commands --args ./host $1 "-g -cl-opt-disable $2" %s 2>&1 | FileCheck %s; }; \
// RUN:     debug source; debug source; debug binary; CLEF_LLC=llc-14 debug source; debug source -gdwarf-5
// (gdb) set breakpoint pending on
// (gdb) tbreak k
// (gdb) run
// CHECK: k (out=0x{{[0-9a-f]+}}) at program.cl:21
// CHECK-NEXT: 21 int id = get_global_id(0);
// (gdb) next
// CHECK-NEXT: 22 float4 vector
// (gdb) next 2
// (gdb) step
// CHECK: twice (value=1) at program.cl:6
// (gdb) finish
// CHECK: Value returned is $1 = 2
// (gdb) step
// CHECK-NEXT: neighbour (shared=0x{{[0-9a-f]+}}, mine=2) at program.cl:11
// (gdb) next 3
// CHECK: 18 kernel void k
// (gdb) step
// CHECK: 21 int id
// (gdb) print work_item.local_id[0]
// CHECK-NEXT: = 1
// (gdb) tbreak twice if work_item.global_id[0] == 6
// (gdb) continue
// CHECK: twice (value=7) at program.cl:6
// (gdb) print work_item
// CHECK: = {global_id = {6, 0, 0}, local_id = {2, 0, 0}, group_id = {1, 0, 0}}
// (gdb) tbreak 14 if id == 1
// (gdb) continue
// (gdb) backtrace 3
// CHECK: #0 neighbour (shared=0x{{[0-9a-f]+}}, mine=12) at program.cl:14
// CHECK-NEXT: #1 k (out=0x{{[0-9a-f]+}}) at program.cl:24
// CHECK-NEXT: #2 k.group ()
// (gdb) next
// (gdb) print other
// CHECK: = 14
// (gdb) finish
// (gdb) print tile
// CHECK: = {10, 12, 14, 16}
// (gdb) print vector[0] + scale
// CHECK-NEXT: = 8
// (gdb) print pair
// CHECK-NEXT: = {whole = 5, part = 0.5}
// (gdb) tbreak 26 if turn == 1 && id == 7
// (gdb) continue
// (gdb) print got
// CHECK: = 13
// (gdb) set variable got = 100
// (gdb) continue
// CHECK: 10 12 14 8 18 20 22 103
// CHECK: exited normally
