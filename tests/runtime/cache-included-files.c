// tests/runtime/cache-included-files.c: a change to a file that only the assembler reads is never missed.
// RUN: export CLEF_CACHE_DIR=cache; for form in 1 2 3; do %clef -DFORM=$form -S -emit-llvm %s -o a.ll; \
// RUN:     for letter in a b; do printf $letter > data; echo ".ascii \"$letter\"" > lines; \
// RUN:         %clef -fcache -DFORM=$form %s -o program; ./program | grep -x $letter; \
// RUN:         %clef -fcache a.ll -o program; ./program | grep -x $letter; \
// RUN: done; done
#include <stdio.h>

extern const char letter;
#define DEFINE_LETTER(directive) __asm__(".pushsection .rodata\nletter: " directive "\n.popsection")

#if FORM == 1
DEFINE_LETTER(".incbin \"data\"");
#elif FORM == 2
DEFINE_LETTER(".include \"lines\"");
#endif

int main(void)
{
#if FORM == 3
    DEFINE_LETTER(".INCBIN \"data\"");
#endif
    printf("%c\n", letter);
}
