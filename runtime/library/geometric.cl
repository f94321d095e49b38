/* runtime/library/geometric.cl: OpenCL C, "Geometric Functions".
 * Lengths must survive the overflow and underflow of their squares: floats are squared as doubles, and doubles are
 * scaled first. */

/* A power of two that brings a point's squares into range, given their sum. */
static double scale_for_squares(double sum)
{
    return sum > DBL_MAX ? 0x1p-600 : sum < 0x1p-900 ? 0x1p600 : 1;
}

BUILTIN(dot)(p, q)
{
#pragma OPENCL FP_CONTRACT ON
#if !IS_REAL(element)
    int4 products = convert_int4(p) * convert_int4(q);
    return products.x + products.y + products.z + products.w;
#elif WIDTH == 1
    return p * q;
#elif WIDTH == 2
    return p.y * q.y + p.x * q.x;
#elif WIDTH == 3
    return p.z * q.z + (p.y * q.y + p.x * q.x);
#else
    return p.w * q.w + (p.z * q.z + (p.y * q.y + p.x * q.x));
#endif
}

BUILTIN(cross)(p, q)
{
    gentype product = 0;
    product.xyz = p.yzx * q.zxy - p.zxy * q.yzx;
    return product;
}

BUILTIN(length)(p)
{
#if WIDTH == 1
    return fabs(p);
#elif IS_DOUBLE
    double scale = scale_for_squares(dot(p, p));
    return sqrt(dot(p * scale, p * scale)) / scale;
#else
    SHAPED(double) wide = CONVERT(SHAPED(double), p);
    return sqrt(dot(wide, wide));
#endif
}

BUILTIN(distance)(p, q) { return length(p - q); }

BUILTIN(normalize)(p)
{
    /* Beside an infinite component, a finite one counts as 0. */
    gentype sign = copysign((gentype)1, p), infinite = isinf(p) ? sign : (gentype)0;
    gentype direction = isinf(p) ? sign : 0 * p;
    p = (gentype)dot(infinite, sign) > 0 ? direction : p;
    SHAPED(double) wide = CONVERT(SHAPED(double), p);
    double scale = IS_DOUBLE ? scale_for_squares(dot(wide, wide)) : 1;
    double sum = dot(wide * scale, wide * scale);
    /* Scaling up first, or down last, keeps the small components from underflowing on the way. */
    return CONVERT(gentype, wide * max(scale, 1.0) * rsqrt(sum == 0 ? 1 : sum) * min(scale, 1.0));
}

BUILTIN(fast_length)(p) { return sqrt(dot(p, p)); }

BUILTIN(fast_distance)(p, q) { return fast_length(p - q); }

BUILTIN(fast_normalize)(p)
{
    float sum = dot(p, p);
    return p * rsqrt(sum == 0 ? 1 : sum);
}
