// A volatile member of 8 bytes that is not aligned gets none of the instructions that would fault on it.
// RUN: for llc in '' llc-14; do for flags in '-mcpu=cortex-m3 -O0' '-mcpu=cortex-m3 -O2' '-mcpu=cortex-m7 -mfloat-abi=hard -O2'; do \
// RUN:     CLEF_LLC=$llc %clef --target=arm-none-eabi $flags -S %s -o code.s; \
// RUN:     not grep -E '(ldrd|strd|ldm|stm|vldr|vstr)[^[]*(\[r|r[0-9]+!?, \{)' code.s; done; done
// RUN: CLEF_LLC=llc-14 %clef --target=armv7-linux-gnueabihf -mfpu=neon -O1 -static %s; qemu-arm a.out
struct __attribute__((packed)) Packed {
    char first;
    volatile long long whole;
    volatile double real;
};

__attribute__((noinline)) void copy(struct Packed *to, struct Packed *from)
{
    to->whole = from->whole + 1;
    to->real = from->real;
}

#ifdef __linux__
int main(void)
{
    struct Packed from = {0, 0x1ffffffff, 2.5}, to;
    copy(&to, &from);
    return to.whole != 0x200000000 || to.real != 2.5;
}
#endif
