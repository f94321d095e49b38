// The types are newlib's, nano.specs picks its headers, and GCC links the object with no warning.
// RUN: %clef --target=thumbv7m-none-eabi -Wall -Werror -c %s -DREENT_SIZE=1064 -o full.o
// RUN: %clef --target=thumbv7m-none-eabi -Wall -Werror -c %s -DREENT_SIZE=96 -specs=nano.specs -o nano.o
// RUN: %clef --target=thumbv7m-none-eabi -S %s -DREENT_SIZE=96 --specs=nano.specs -o nano.s
// RUN: echo 'enum E { A }; _Static_assert(sizeof(enum E) == 4, ""); int size(void) { return sizeof(enum E); }' > size.cl
// RUN: %clef --target=thumbv7m-none-eabi -c size.cl; %clef --target=thumbv7m-none-eabi -fno-short-enums -xc -fsyntax-only size.cl
// RUN: for code in nano.o nano.s; do \
// RUN:     arm-none-eabi-gcc -mcpu=cortex-m3 -specs=nano.specs -specs=rdimon.specs -Wl,--fatal-warnings $code size.o; done
// RUN: readelf -S nano.o > sections; not grep exidx sections
// RUN: %clef --target=thumbv7m-none-eabi -funwind-tables -c %s -DREENT_SIZE=1064; readelf -S newlib.o | grep exidx
#include <inttypes.h>
#include <stdio.h>

enum Small { SMALL = 255 };
enum Signed { NEGATIVE = -1, POSITIVE = 128 };
_Static_assert(sizeof(enum Small) == 1 && sizeof(enum Signed) == 2, "");
_Static_assert(_Generic(UINT32_C(1), unsigned long : 1) && _Generic(U'a', uint_least32_t : 1), "");
_Static_assert(_Generic((int_fast32_t)0, int : 1), "");
_Static_assert(sizeof(struct _reent) == REENT_SIZE, "");

int main(void)
{
    return printf("%" PRIu32 " %" PRIdFAST16 "\n", (uint32_t)1, (int_fast16_t)2);
}
