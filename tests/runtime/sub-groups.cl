// tests/runtime/sub-groups.cl: each kind of sub-group function, in a whole sub-group and in a smaller last one.
// RUN: for way in --native --check=all --target=armv7-linux-gnueabihf; do %clef run %s $way \
// RUN:     --kernel ids --global 13,3 --local 7,3 --kernel combine --global 19 --local 19 \
// RUN:     --kernel move --global 32 --local 32 --kernel vote --global 19 --local 19 \
// RUN:     --kernel produce --global 20 --local 20 --kernel consume --global 20 --local 20 --kernel ask --global 1 \
// RUN:     --kernel relay --global 48 --local 48 \
// RUN:     wrong=0 packets=pipe:20 consumed=zeros:20 answers=zeros:4 order=zeros:3 | FileCheck %s; done

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// The line of the last check that failed.
// CHECK: wrong = 0{{$}}
#define EXPECT(condition) ((condition) ? 0 : atomic_max(wrong, __LINE__))
#define LANE get_sub_group_local_id()

kernel void ids(global int *wrong)
{
    uint id = get_local_linear_id(), count = get_group_id(0) ? 18 : 21;
    EXPECT(get_sub_group_id() == id / 16 && LANE == id % 16);
    EXPECT(get_sub_group_size() == (id < 16 ? 16 : count - 16));
    EXPECT(get_max_sub_group_size() == 16 && get_num_sub_groups() == 2 && get_enqueued_num_sub_groups() == 2);
}

kernel void combine(global int *wrong)
{
    int lane = LANE, size = get_sub_group_size();
    EXPECT(sub_group_reduce_add(lane + 0.5) == size * size / 2.0);
    EXPECT(sub_group_scan_inclusive_add(0.5h) == (lane + 1) / 2.0h && sub_group_reduce_max((half)-lane) == 0);
    EXPECT(sub_group_reduce_add((uchar)200) == (uchar)(200 * size));
    EXPECT(sub_group_scan_exclusive_min(1.0f - lane) == (lane ? 2.0f - lane : INFINITY));
    EXPECT(sub_group_scan_exclusive_max((char)-lane) == (lane ? 0 : CHAR_MIN));
    EXPECT(sub_group_scan_inclusive_add(1L << 40) == (lane + 1L) << 40);
    EXPECT(sub_group_non_uniform_reduce_mul((ushort)65535) == (size % 2 ? 65535 : 1));
    EXPECT(sub_group_non_uniform_scan_exclusive_and(5UL) == (lane ? 5 : ULONG_MAX));
    EXPECT(sub_group_non_uniform_scan_inclusive_logical_xor(lane + 1) == (lane + 1) % 2);
    EXPECT(sub_group_clustered_reduce_max(lane, 4) == min(lane | 3, size - 1));
    EXPECT(sub_group_all(lane - 2) == 0 && sub_group_all(lane + 2) && sub_group_any(lane == 2) && !sub_group_any(0));
    EXPECT(work_group_reduce_add(sub_group_reduce_add(work_group_scan_exclusive_add(1))) == 16 * 120 + 3 * 51);
}

kernel void move(global int *wrong)
{
    int lane = LANE, id = get_local_id(0), first = id - lane;
    EXPECT(all(sub_group_broadcast((long16)id << 33, 5) == (first + 5L) << 33));
    EXPECT(all(sub_group_non_uniform_broadcast((char3)(1, id, 3), 15) == (char3)(1, first + 15, 3)));
    EXPECT(all(sub_group_broadcast((half8)id, 1) == (half)(first + 1)));
    EXPECT(sub_group_shuffle((double)id, 15 - lane) == first + 15 - lane);
    EXPECT(sub_group_shuffle_xor((short)id, 6) == (id ^ 6));
    int below = sub_group_shuffle_up(id, 2), above = sub_group_shuffle_down(id, 3);
    EXPECT((lane < 2 || below == id - 2) && (lane > 12 || above == id + 3));
    EXPECT(sub_group_rotate(id, -35) == first + (lane + 13) % 16);
    EXPECT(sub_group_clustered_rotate(id, -1, 4) == (id & ~3) + (id + 3) % 4);
}

kernel void vote(global int *wrong)
{
    uint lane = LANE, own = 1 << lane;
    EXPECT(get_sub_group_eq_mask().x == own && get_sub_group_lt_mask().x == own - 1);
    EXPECT(get_sub_group_le_mask().x == 2 * own - 1 && all(get_sub_group_ge_mask() == (uint4)(65536 - own, 0, 0, 0)));
    EXPECT(get_sub_group_gt_mask().x == 65536 - 2 * own);
    uint4 bits = 0xf00f0024;
    EXPECT(sub_group_ballot_bit_count(bits) == 2 && sub_group_inverse_ballot(bits) == (lane == 2 || lane == 5));
    EXPECT(sub_group_ballot_find_lsb(bits) == 2 && sub_group_ballot_find_msb(bits) == 5);
    EXPECT(sub_group_ballot_inclusive_scan(bits) == (lane >= 2) + (lane >= 5));
    EXPECT(sub_group_ballot_exclusive_scan(bits) == (lane > 2) + (lane > 5) && sub_group_ballot_bit_extract(bits, 5));
    if (lane % 2 == 0)
        return;
    EXPECT(sub_group_ballot(lane != 3).x == (get_sub_group_id() ? 2 : 0xaaa2));
    EXPECT(sub_group_elect() == (lane == 1));
    EXPECT(sub_group_non_uniform_all(lane % 2) && !sub_group_non_uniform_any(lane == 2));
    EXPECT(sub_group_non_uniform_all_equal(lane == 1 ? 0.0f : -0.0f) && !sub_group_non_uniform_all_equal(NAN));
}

// CHECK-NEXT: consumed = 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0 19 18 17 16{{$}}
kernel void produce(write_only pipe int packets)
{
    int id = get_local_id(0);
    reserve_id_t reservation = sub_group_reserve_write_pipe(packets, get_sub_group_size());
    write_pipe(packets, reservation, get_sub_group_size() - 1 - LANE, &id);
    sub_group_commit_write_pipe(packets, reservation);
}

kernel void consume(read_only pipe int packets, global int *consumed)
{
    reserve_id_t reservation = sub_group_reserve_read_pipe(packets, get_sub_group_size());
    read_pipe(packets, reservation, LANE, &consumed[get_local_id(0)]);
    sub_group_commit_read_pipe(packets, reservation);
}

// CHECK-NEXT: answers = 3 16 1 5{{$}}
kernel void ask(global int *answers)
{
    void (^block)(void) = ^{ *answers = 0; };
    size_t whole[] = {14, 10}, part[] = {7, 5};
    answers[0] = get_kernel_sub_group_count_for_ndrange(ndrange_2D(whole, part), block);
    answers[1] = get_kernel_max_sub_group_size_for_ndrange(ndrange_2D(whole, part), block);
    answers[2] = get_kernel_sub_group_count_for_ndrange(ndrange_1D(5), block);
    answers[3] = get_kernel_max_sub_group_size_for_ndrange(ndrange_1D(10, 5), block);
}

// Each sub-group spins until the next one is done, and all of them then come to the same calls.
// CHECK-NEXT: order = 32 16 0{{$}}
kernel void relay(global int *order)
{
    local atomic_int done;
    if (get_local_id(0) == 0)
        atomic_init(&done, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    int awaited = 32 - 16 * get_sub_group_id();
    while (atomic_load(&done) != awaited)
        continue;
    int size = sub_group_reduce_add(1);
    if (sub_group_elect())
        order[get_sub_group_id()] = atomic_fetch_add(&done, size);
}
