// tests/runtime/ids.cl: the work-item functions, with offsets and with groups that do not divide the range.
// RUN: for way in --native --check=all; do \
// RUN:     %clef run %s $way --global 3,3 --local 2,2 --offset 10,20 out=zeros:9 beyond=zeros:1 | FileCheck %s; done
// CHECK:      out = (10, 20, 0, 0, 2, 2, 0, 2) (11, 20, 1, 0, 2, 2, 1, 2) (12, 20, 0, 1, 1, 2, 0, 2)
// CHECK-SAME: (10, 21, 0, 0, 2, 2, 2, 2) (11, 21, 1, 0, 2, 2, 3, 2) (12, 21, 0, 1, 1, 2, 1, 2)
// CHECK-SAME: (10, 22, 0, 0, 2, 1, 0, 2) (11, 22, 1, 0, 2, 1, 1, 2) (12, 22, 0, 1, 1, 1, 0, 2){{$}}
// CHECK-NEXT: beyond = (2, 0, 0, 1, 1, 1, 0, 0){{$}}
kernel void ids(global int8 *out, global int8 *beyond)
{
    out[get_global_linear_id()] =
        (int8)(get_global_id(0), get_global_id(1), get_local_id(0), get_group_id(0), get_local_size(0),
               get_local_size(1), get_local_linear_id(), get_enqueued_local_size(0));
    if (get_global_linear_id() == 8)
        *beyond = (int8)(get_work_dim(), get_global_id(7), get_local_id(3), get_global_size(3), get_local_size(9),
                         get_num_groups(3), get_group_id(3), get_global_offset(3));
}
