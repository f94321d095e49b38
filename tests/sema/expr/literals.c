// tests/sema/expr/literals.c: the types of constants, and strings that cannot be joined.
// RUN: %clef -verify %s
#define IS(e, T) _Static_assert(_Generic((e), T: 1, default: 0), #e)
IS(2147483647, int); IS(2147483648, long); IS(0x80000000, unsigned); IS(1ull, unsigned long long);
IS(1.0f, float); IS(1.0L, long double); IS(2.0i, double _Complex); IS('a', int); IS(u'a', unsigned short);
IS(18446744073709551615, unsigned long long); // expected-warning {{too large for any signed type}}
_Static_assert(sizeof("a" L"b") == 12, "");
const void *mixed = u"a" L"b"; // expected-error {{different prefixes}}
int named __asm__(L"wide"); // expected-error {{must be a string literal with no prefix}}
