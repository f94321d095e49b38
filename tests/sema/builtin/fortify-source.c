// tests/sema/builtin/fortify-source.c: with _FORTIFY_SOURCE, glibc stops a copy that is too long, and only such a one.
// RUN: %clef -O2 -g -D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wall -Werror %s -o %t
// RUN: for way in 0 1 2 3; do %t $way 1234567 | grep -x 1234567; done
// RUN: for way in 0 1 2 3; do (%t $way 123456789 || true) 2>&1 | grep 'buffer overflow detected'; done
// RUN: %clef -O2 -D_FORTIFY_SOURCE=2 --target=armv7-linux-gnueabihf -static %s -o %t
// RUN: qemu-arm %t 0 1234567 | grep -x 1234567
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void copy(char *to, const char *from)
{
    memcpy(to, from, strlen(from) + 1);
}

int main(int count, char **words)
{
    static char text[8];
    char *(*volatile by_address)(char *, const char *) = strcpy;
    switch (atoi(words[1])) {
    case 0: strcpy(text, words[2]); break;
    case 1: copy(text, words[2]); break;
    case 2: strcat(text, words[2]); break;
    default:
        if (read(open("/dev/zero", O_RDONLY), text, strlen(words[2])) > 0)
            by_address(text, words[2]);
    }
    printf("%s\n", text);
}
