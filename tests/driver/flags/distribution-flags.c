// The flags that Debian and Fedora build every package with.
// RUN: for llc in "$CLEF_LLC" llc-14; do export CLEF_LLC=$llc; \
// RUN:     %clef -O2 -flto=auto -ffat-lto-objects -fexceptions -g -grecord-gcc-switches -pipe -Wall -Werror \
// RUN:         -Werror=format-security -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=2 -fstack-protector-strong -m64 \
// RUN:         -march=x86-64 -mtune=generic -fasynchronous-unwind-tables -fstack-clash-protection -fcf-protection \
// RUN:         -mtls-dialect=gnu2 -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -ffile-prefix-map=$PWD=. -c %s -o a.o; \
// RUN:     %clef a.o -o program; ./program; readelf -n a.o | grep 'IBT, SHSTK'; objdump -d a.o | FileCheck %s; done
// CHECK: endbr64
// CHECK: sub $0x1000,%rsp
// RUN: not %clef --target=armv7-linux-gnueabihf -fcf-protection -c %s 2>&1 | grep "'-fcf-protection' does not apply"
// RUN: echo __CET__ | %clef -E -P -fcf-protection - | grep -x 3
#include <stdio.h>

int main(int count, char **words)
{
    char large[100000];
    return snprintf(large, sizeof large, "%d", count) != 1;
}
