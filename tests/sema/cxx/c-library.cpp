// tests/sema/cxx/c-library.cpp: the C library's headers can be read as C++, and `clef` links the C++ runtime if needed.
// RUN: %clef -Wall -Werror %s -o %t && %t | grep -x "3 1.41 42"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

struct Pair { char first; int second; };

static void say(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

int main() {
    int *answer = new int(42);
    assert(answer != NULL && offsetof(Pair, second) == 4 && isdigit('1') && !isnan(1.0) && wcslen(L"ab") == 2);
    static size_t length = strlen(strchr("a, b", ','));
    say("%zu %.2f %d\n", length, sqrt(2), *answer);
    delete answer;
}
