/* runtime/library/relational.cl: OpenCL C, "Relational Functions".
 * The operators already give what these must: 1 for a true scalar, and -1 in each true lane. */

#define LEAST_NORMAL ((element)(IS_HALF ? HALF_MIN : IS_DOUBLE ? DBL_MIN : FLT_MIN))

BUILTIN(isequal)(x, y) { return x == y; }
BUILTIN(isnotequal)(x, y) { return x != y; }
BUILTIN(isgreater)(x, y) { return x > y; }
BUILTIN(isgreaterequal)(x, y) { return x >= y; }
BUILTIN(isless)(x, y) { return x < y; }
BUILTIN(islessequal)(x, y) { return x <= y; }
BUILTIN(islessgreater)(x, y) { return (x < y) | (x > y); }
BUILTIN(isordered)(x, y) { return (x == x) & (y == y); }
BUILTIN(isunordered)(x, y) { return (x != x) | (y != y); }

BUILTIN(isnan)(x) { return x != x; }
BUILTIN(isinf)(x) { return fabs(x) == (element)INFINITY; }
BUILTIN(isfinite)(x) { return fabs(x) < (element)INFINITY; }
BUILTIN(isnormal)(x) { return isfinite(x) & (fabs(x) >= LEAST_NORMAL); }
BUILTIN(signbit)(x) { return AS(igentype, x) < (igentype)0; }

BUILTIN(any)(x)
{
#if WIDTH == 1
    return x < 0;
#elif WIDTH == 3
    return (x.x | x.y | x.z) < 0;
#else
    return any((__typeof__(x.lo))(x.lo | x.hi));
#endif
}

BUILTIN(all)(x) { return !any((gentype)~x); }

BUILTIN(bitselect)(if_clear, if_set, mask)
{
    ugentype bits = (AS(ugentype, if_clear) & ~AS(ugentype, mask)) | (AS(ugentype, if_set) & AS(ugentype, mask));
    return AS(gentype, bits);
}

BUILTIN(select)(if_false, if_true, condition) { return condition ? if_true : if_false; }
