// tests/codegen/abi/arm-empty-members.cpp: in C++ an empty class has a byte, and so takes a register. An empty base has none.
// Each callee reads the registers as plain numbers, which stands in for code from another compiler.
// RUN: %clef --target=armv7-linux-gnueabihf -w -c %s -o a.o && arm-linux-gnueabihf-gcc -static a.o -o a && qemu-arm a
struct Empty {};
struct Derived : Empty { float x, y; };

static bool in_r1(int, int r1) { return r1 == 7; }
static bool in_s0_and_s1(float s0, float s1) { return s0 == 1 && s1 == 2; }

int main()
{
    bool (*volatile after_empty)(Empty, int) = (bool (*)(Empty, int))in_r1;
    bool (*volatile derived)(Derived) = (bool (*)(Derived))in_s0_and_s1;
    Derived pair;
    pair.x = 1;
    pair.y = 2;
    return !(after_empty(Empty(), 7) && derived(pair));
}
