// In SSA form each value is defined once, yet `a` and `b` change
// at every turn. Press First: they start in memory. Then step
// with Next, until the pass `ssa` turns them into phis, which
// choose a value by the block that control came from.

int gcd(int a, int b)
{
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
