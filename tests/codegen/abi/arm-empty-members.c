// tests/codegen/abi/arm-empty-members.c: empty members leave a homogeneous aggregate one, but for the two that GCC counts.
// Each callee reads the registers as plain numbers, which stands in for code from another compiler.
// RUN: %clef --target=armv7-linux-gnueabihf -w -static %s -o a && qemu-arm a
typedef struct { struct {} none[2]; double v; } Array;
typedef struct { union {} none; int : 0; struct { struct {} inner[3]; } more[1]; double v; } Nested;
typedef union { double v; char : 0; } Union;
typedef struct { double v; double none[0]; } Spoilt;

static int in_d0(double d0) { return d0 == 2.5; }
static int in_r0_and_r1(unsigned long long bits) { return bits == 0x4004000000000000; }

#define PASSED(Type, callee) ({ int (*volatile call)(Type) = (int (*)(Type))callee; call((Type){.v = 2.5}); })

int main(void)
{
    return !(PASSED(Array, in_d0) && PASSED(Nested, in_d0) && PASSED(Union, in_r0_and_r1) &&
             PASSED(Spoilt, in_r0_and_r1));
}
