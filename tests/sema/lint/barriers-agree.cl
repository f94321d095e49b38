// tests/sema/lint/barriers-agree.cl: over the work-item functions in the table, the warning is given where the
// work-group passes check the barrier at run time. Only the sizes of sub-groups may differ without being sure to.
// RUN: %clef builtins -cl-std=CL2.0 'get_*' | grep -oP '\bget_\w+\((uint|void)?\)' | sed 's/uint/0/; s/void//' | grep -v '_mask\|_queue' | sort -u > calls
// RUN: while read -r call; do \
// RUN:     %clef -cl-std=CL2.0 --target=x86_64-linux-gnu -fwork-groups -fno-discard-value-names -S -emit-llvm "-DCALL=$call" %s -o k.ll 2> said; \
// RUN:     if grep -q divergent-barrier said; then echo "$call" >> warned; fi; \
// RUN:     if grep -q '^check' k.ll; then echo "$call" >> checked; fi; \
// RUN: done < calls
// RUN: comm -3 warned checked | xargs
// OUT: get_max_sub_group_size() get_sub_group_size()
// RUN: test "$(grep -c . warned)" = 6
kernel void k(global int *out)
{
    if (CALL == 1)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = 1;
}
