// tests/frontend/preprocessor/fast-integers.c: on Linux the fast types are glibc's, even without its headers.
// RUN: %clef -verify -ffreestanding --target=x86_64-linux-gnu %s
// RUN: %clef -verify -ffreestanding --target=armv7-linux-gnueabihf %s
// expected-no-diagnostics
#include <stdint.h>
_Static_assert(sizeof(int_fast8_t) == 1 && UINT_FAST8_MAX == 255, "");
_Static_assert(sizeof(int_fast16_t) == sizeof(long) && sizeof(uint_fast32_t) == sizeof(long), "");
