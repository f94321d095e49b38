// tests/codegen/abi/arm-vfp-registers.c: where VFP arguments go when one skips registers, or finds none (AAPCS32, C.1.vfp
// and C.2.vfp). Each callee reads plain numbers, which stands in for code from another compiler.
// RUN: for target in armv7-linux-gnueabihf "armv7-linux-gnueabihf -mfpu=neon"; do \
// RUN:   %clef --target=$target -w -static %s -o a && qemu-arm a || exit 1; done
typedef double Vector __attribute__((vector_size(16)));
typedef struct { _Alignas(8) float x; float y; } OverAligned;
typedef struct __attribute__((packed)) { double v; } Packed;

static int back_filled(float s0, float s1, double d1, double d2, double d3)
{
    return s0 == 1 && d2 == 2 && d3 == 3 && d1 == 4 && s1 == 5;
}

#define ALL_REGISTERS Vector q0, Vector q1, Vector q2, Vector q3
#define FILLING (Vector){0}, (Vector){0}, (Vector){0}, (Vector){0}

static int skips_a_word(ALL_REGISTERS, float first, float gap, float x, float y) { return first + x + y == 321; }
static int skips_none(ALL_REGISTERS, float first, float low, float high) { return first == 1 && low == 0 && high == 2; }

int main(void)
{
    int (*volatile vector)(float, Vector, double, float) = (void *)back_filled;
    int (*volatile over_aligned)(ALL_REGISTERS, float, OverAligned) = (void *)skips_a_word;
    int (*volatile packed)(ALL_REGISTERS, float, Packed) = (void *)skips_none;
    return !(vector(1, (Vector){2, 3}, 4, 5) && over_aligned(FILLING, 1, (OverAligned){20, 300}) &&
             packed(FILLING, 1, (Packed){2}));
}
