// tests/runtime/pipes.cl: a reservation's packets keep their place whenever it is committed, also around the ring.
// RUN: for way in --native --check=all; do \
// RUN:     %clef run %s $way --kernel fill --global 1 --kernel take --global 2 --local 2 --kernel refill --global 2 --local 2 \
// RUN:     out=pipe:4 in=out seen=zeros:4 taken=zeros:2 | FileCheck %s; done
// CHECK:      out = (3, 0) (20, 0.5) (21, 0.5){{$}}
// CHECK-NEXT: seen = 0 3 0 4{{$}}
// CHECK-NEXT: taken = 1 2{{$}}
typedef struct {
    char number;
    float weight;
} Packet;

kernel void fill(write_only pipe Packet out, global int *seen)
{
    reserve_id_t first = reserve_write_pipe(out, 2), second = reserve_write_pipe(out, 1);
    write_pipe(out, second, 0, &(Packet){3});
    commit_write_pipe(out, second);
    seen[0] = get_pipe_num_packets(out);
    write_pipe(out, first, 1, &(Packet){2});
    write_pipe(out, first, 0, &(Packet){1});
    commit_write_pipe(out, first);
    seen[1] = get_pipe_num_packets(out);
    seen[2] = is_valid_reserve_id(reserve_write_pipe(out, 2));
    seen[3] = get_pipe_max_packets(out);
}

kernel void take(read_only pipe Packet in, global int *taken)
{
    reserve_id_t run = work_group_reserve_read_pipe(in, 2);
    Packet packet;
    read_pipe(in, run, get_local_id(0), &packet);
    work_group_commit_read_pipe(in, run);
    taken[get_local_id(0)] = packet.number;
}

kernel void refill(write_only pipe Packet out)
{
    reserve_id_t run = work_group_reserve_write_pipe(out, 2);
    write_pipe(out, run, get_local_id(0), &(Packet){20 + get_local_id(0), 0.5f});
    work_group_commit_write_pipe(out, run);
}
