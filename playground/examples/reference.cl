// The row below adds a builtin that returns a `const short &`.
// Its call is a plain short: click `probe` to see why.
// Then change `short` to `float` in the row, and watch the
// call's type and the IR change.

kernel void test(global int *out)
{
    if (probe(1))
        *out = sizeof(probe(2));
}
