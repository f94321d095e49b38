/* runtime/library/vector.cl: OpenCL C, "Vector Data Load and Store Functions" and "Miscellaneous Vector Functions". */

/* The vector at `offset` in an array of its elements, which is aligned only as they are. */
#define UNALIGNED_AT(type, elements, offset)                                                                           \
    (*({                                                                                                               \
        typedef SHAPED(type) unaligned __attribute__((aligned(sizeof(type))));                                         \
        (pointer_space unaligned *)((elements) + (offset) * WIDTH);                                                    \
    }))

BUILTIN(vload)(offset, elements) { return UNALIGNED_AT(element, elements, offset); }

BUILTIN(vstore)(data, offset, elements) { UNALIGNED_AT(element, elements, offset) = data; }

#define WITH_ROUNDING(name) JOIN(name, JOIN(ROUNDING_SUFFIX_, ROUNDING))
#define ROUNDING_SUFFIX_0
#define ROUNDING_SUFFIX_1 _rte
#define ROUNDING_SUFFIX_2 _rtz
#define ROUNDING_SUFFIX_3 _rtp
#define ROUNDING_SUFFIX_4 _rtn

BUILTIN(vload_half)(offset, halves) { return CONVERT(gentype, UNALIGNED_AT(half, halves, offset)); }

BUILTIN(vstore_half)(x, offset, halves) { UNALIGNED_AT(half, halves, offset) = WITH_ROUNDING(SHAPED(convert_half))(x); }

/* The aligned forms differ only in that three halves take the room of four. */

BUILTIN(vloada_half)(offset, halves) { return SHAPED(vload_half)(0, halves + offset * vec_step(gentype)); }

BUILTIN(vstorea_half)(x, offset, halves)
{
    WITH_ROUNDING(SHAPED(vstore_half))(x, 0, halves + offset * vec_step(gentype));
}

BUILTIN(shuffle)(x, mask) { return shuffle2(x, x, mask); }

BUILTIN(shuffle2)(x, y, mask)
{
    JOIN(element, OTHER_WIDTH) result = 0;
    for (int i = 0; i < OTHER_WIDTH; i++)
        result[i] = mask[i] & WIDTH ? y[mask[i] % WIDTH] : x[mask[i] % WIDTH];
    return result;
}
