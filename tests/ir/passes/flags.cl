// tests/ir/passes/flags.cl: the levels apply to every output, and the flags that watch the passes work.
// RUN: ir() { %clef --verify-each -S -emit-llvm "$@" %s -o -; }; \
// RUN:     for level in -O1 -O2 -O3 -Os -Oz; do for target in spir spir64 x86_64-linux-gnu armv7-linux-gnueabihf; do \
// RUN:     ir $level --target=$target > out.ll; not grep -E 'alloca|@twice' out.ll; done; done; \
// RUN:     for flags in '' -O0 '-O2 -O0' '-O2 -disable-llvm-passes'; do ir $flags > out.ll; grep alloca out.ll; done; \
// RUN:     ir -O2 -fno-inline > out.ll; grep 'call.*@twice' out.ll; \
// RUN:     for flags in -O1 -Os '-O2 -fno-unroll-loops'; do ir $flags > out.ll; grep phi out.ll; done; \
// RUN:     ir -O2 > out.ll; not grep phi out.ll
// RUN: %clef -O2 -c -emit-llvm %s -o out.bc; llvm-dis-14 out.bc; grep store out.ll; not grep alloca out.ll
// RUN: for level in -O1 -O2 -O3 -Os; do %S/../spirv/validate.sh %clef $level %s > out.txt; not grep 'OpVariable.*Function' out.txt; done
// RUN: %clef %s -o plain.ll; %clef opt -O2 plain.ll -o out.ll; not grep alloca out.ll; %clef opt plain.ll | grep -c alloca

// RUN: %clef -O2 -Werror -Rpass=inline,unroll %s -o out.ll 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %clef -O2 -Rpass=licm %s -o out.ll 2>&1 | diff - /dev/null
// RUN: %clef -O2 %s -o quiet.ll; %clef -O2 --print-after=all -Rpass=all %s -o out.ll 2> log; cmp out.ll quiet.ll
// RUN: %clef -O2 --print-after=ssa %s -o out.ll 2>&1 | FileCheck %s --check-prefix=PRINT --implicit-check-not='after gvn'
// PRINT: ; after ssa
// PRINT: define {{.*}}@twice

// RUN: %clef opt --list-passes > list; FileCheck %s --check-prefix=LIST < list
// RUN: for pass in $(cut -d' ' -f1 list); do %clef opt --verify-each --passes=$pass plain.ll -o out.ll; done
// LIST: split-aggregates cut
// LIST: inline replace
// LIST: verify check

// RUN: not %clef opt --passes=ssa,inlin plain.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: for flag in -Rpass=inlin --print-after=inlin; do not %clef -O2 $flag %s -o out.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN; done
// UNKNOWN: error: {{.*}}'inlin'
// UNKNOWN: 'inline'
static int twice(int x) { return 2 * x; }

kernel void k(global int *p)
{
    // REMARK: flags.cl:[[#@LINE+3]]:{{.*}} remark: inlined 'twice' into 'k'
    // REMARK: flags.cl:[[#@LINE+1]]:{{.*}} remark: unrolled this loop
    for (int i = 0; i < 3; i++)
        p[i] = twice(p[i]);
}
