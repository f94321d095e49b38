/* filter.cl: OpenCL C for the same core. C can call any of its functions that is not static. */

int weighted_sum(const volatile global int *samples)
{
    int4 values = (int4)(samples[0], samples[1], samples[2], samples[3]);
    int4 weighted = clamp(values, 0, 350) * (int4)(1, 3, 3, 1);
    int2 halves = weighted.lo + weighted.hi;
    return halves.x + halves.y;
}
