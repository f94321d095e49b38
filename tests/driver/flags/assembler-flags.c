// -Wa, and -Xassembler reach the assembler for C too.
// RUN: for llc in "$CLEF_LLC" llc-14; do export CLEF_LLC=$llc; \
// RUN:     %S/../../codegen/run_everywhere.sh %clef -Wa,--defsym,answer=42 %s; \
// RUN:     for debug in -g -gdwarf-5; do %S/../../codegen/run_everywhere.sh %clef $debug -Wa,--defsym,answer=42 %s; done; done
// RUN: %clef -c -MD -Xassembler --defsym=answer=42 -Wa,-al=listing %s -o a.o; grep main listing; test -s a.d
// RUN: not %clef -c -Wa,--banana %s -o b.o 2>&1 | grep banana; test ! -e b.o
// RUN: %clef -### -c -Wa,--noexecstack %s 2>&1 | not grep assembler
__asm__(".if answer < 0\n.error\n.endif\n");
__asm__(".pushsection .data\n.balign 4\n.globl stored\nstored: .long answer\n.popsection");
extern int stored;

int main(void)
{
    return stored != 42;
}
