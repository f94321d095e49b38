// tests/codegen/expr/bit-fields.c: bit-fields keep their own bits, extend by their type, and leave their neighbours alone.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

struct mixed { char before; int small : 3; unsigned wide : 20; _Bool flag : 1; int : 0; long long huge : 40; char after; };
struct __attribute__((packed)) tight { unsigned low : 5; unsigned long long across : 63; int high : 4; };
union shared { unsigned bits : 9; unsigned char bytes[4]; };

struct mixed first = {1, -3, 0xabcde, 1, -0x123456789, 2};
struct tight second = {17, 0x7123456789abcdef, -2};
union shared third = {0x1ff};

int main(void)
{
    CHECK(first.before == 1 && first.small == -3 && first.wide == 0xabcde && first.flag && first.after == 2);
    CHECK(first.huge == -0x123456789);
    CHECK(second.low == 17 && second.across == 0x7123456789abcdef && second.high == -2);
    CHECK(third.bytes[0] == 0xff && third.bytes[1] == 1 && third.bytes[2] == 0);

    CHECK((first.small = 5) == -3);
    CHECK((first.wide += 0x60000) == 0xbcde);
    CHECK(first.small-- == -3 && --first.small == 3);
    first.flag = 4;
    CHECK(first.flag == 1 && first.before == 1 && first.wide == 0xbcde);
    second.across = 0;
    CHECK(second.low == 17 && second.high == -2);

    int n = 6;
    struct mixed local = {.wide = n, .huge = -n};
    CHECK(local.small == 0 && local.wide == 6 && local.huge == -6 && local.after == 0);
}
