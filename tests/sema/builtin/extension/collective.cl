// tests/sema/builtin/extension/collective.cl: a body can call work-group and sub-group functions, and is still checked.
// RUN: echo 'BUILTIN(total, RETURNS(int), TAKES(int), ACROSS(work_group)) BODY(total)(x) { return work_group_reduce_add(x); }' > a.def
// RUN: echo 'BUILTIN(most, RETURNS(int), TAKES(int), ACROSS(sub_group)) BODY(most)(x) { return sub_group_reduce_max(x); }' >> a.def
// RUN: for flag in -O0 -O2 --native; do %clef run $flag --builtins=a.def %s --local 4 p=1,2,3,4 | grep -x 'p = 104 104 104 104'; done
// RUN: not %clef run -DSOME --builtins=a.def %s --local 4 p=1,2,3,4 2>&1 | grep 'collective.cl:11:.*waits here'
kernel void k(global int *p)
{
    int own = p[get_global_id(0)];
#ifdef SOME
    if (own > 2)
        own = total(own);
#endif
    p[get_global_id(0)] = 10 * total(own) + most(own);
}
