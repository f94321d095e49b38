// tests/driver/flags/contraction.c: the oldest and the newest LLVM fuse a product and a sum as asked, and say nothing of it.
// RUN: fused() { %clef -Werror -O2 -S %s -o out.s "$@"; grep -c 'vfma' out.s || true; }; \
// RUN: for llc in llc-14 ''; do export CLEF_LLC=$llc; \
// RUN:     for machine in -march=haswell '--target=armv7-linux-gnueabihf -mfpu=vfpv4'; do \
// RUN:         test $(fused $machine -ffast-math) = 2; test $(fused $machine -ffp-contract=fast) = 2; \
// RUN:         test $(fused $machine -ffp-contract=on) -le 1; test $(fused $machine -ffp-contract=off) = 0; \
// RUN:         test $(fused $machine -ffp-contract=fast -DPRAGMA_OFF) = 0; \
// RUN:     done; \
// RUN: done
#ifdef PRAGMA_OFF
#pragma STDC FP_CONTRACT OFF
#endif

float in_one_expression(float a, float b, float c) { return a * b + c; }

float in_two_statements(float a, float b, float c)
{
    float product = a * b;
    return c += product;
}
