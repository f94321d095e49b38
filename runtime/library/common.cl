/* runtime/library/common.cl: OpenCL C, "Common Functions". max, min and clamp serve integers too. */

BUILTIN(max)(x, y) { return x < y ? y : x; }

BUILTIN(min)(x, y) { return y < x ? y : x; }

BUILTIN(clamp)(x, low, high)
{
#if IS_REAL(element)
    return fmin(fmax(x, low), high);
#else
    return min(max(x, low), high);
#endif
}

BUILTIN(degrees)(radians) { return (element)(180 / M_PI) * radians; }

BUILTIN(radians)(degrees) { return (element)(M_PI / 180) * degrees; }

BUILTIN(mix)(x, y, blend) { return mad(y - x, blend, x); }

BUILTIN(step)(edge, x) { return x < edge ? (gentype)0 : (gentype)1; }

BUILTIN(smoothstep)(low, high, x)
{
    gentype t = clamp((x - low) / (high - low), (gentype)0, (gentype)1);
    return t * t * (3 - 2 * t);
}

BUILTIN(sign)(x) { return x > 0 ? (gentype)1 : x < 0 ? (gentype)-1 : x == 0 ? x : (gentype)0; }
