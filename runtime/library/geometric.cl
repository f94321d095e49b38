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
#if IS_REAL(element)
    element sum = LANE(p, 0) * LANE(q, 0);
    for (int i = 1; i < WIDTH; i++)
        sum = mad(LANE(p, i), LANE(q, i), sum);
    return sum;
#else
    int4 products = convert_int4(p) * convert_int4(q);
    return products.x + products.y + products.z + products.w;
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
    if (WIDTH == 1 ? isinf(LANE(p, 0)) : any(isinf(p)))
        p = isinf(p) ? copysign((gentype)1, p) : 0 * p;
    SHAPED(double) wide = CONVERT(SHAPED(double), p);
    double scale = IS_DOUBLE ? scale_for_squares(dot(wide, wide)) : 1;
    double sum = dot(wide * scale, wide * scale);
    /* Scaling up first, or down last, keeps the small components from underflowing on the way. */
    return sum == 0 ? p : CONVERT(gentype, wide * max(scale, 1.0) * rsqrt(sum) * min(scale, 1.0));
}

BUILTIN(fast_length)(p) { return sqrt(dot(p, p)); }

BUILTIN(fast_distance)(p, q) { return fast_length(p - q); }

BUILTIN(fast_normalize)(p)
{
    float sum = dot(p, p);
    return sum == 0 ? p : p * rsqrt(sum);
}
