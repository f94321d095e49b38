// tests/frontend/preprocessor/freestanding-headers.c: clef's own headers need no C library, and let one ask for a part of them.
// RUN: %clef -E -P -Werror -ffreestanding --target=armv7-none-eabi %s | FileCheck %s
#define __need_size_t
#include <stddef.h>
#if defined NULL || defined offsetof
#error more than was asked for
#endif
// CHECK: typedef unsigned int size_t;
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdnoreturn.h>
// CHECK-NOT: {{ size_t;}}
// CHECK: typedef long long int int64_t;
#if not defined NULL or CHAR_MAX != 255 or LONG_MAX != INT32_MAX or UINT64_C(1) << 63 < 0 or LDBL_DIG != 15 or not true
#error wrong values
#endif
