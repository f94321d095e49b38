// A volatile bit-field's container is read once, and written once, with the width of its type (AAPCS, "Volatile
// bit-fields"), unless it overlaps another member.
// RUN: for llc in llc-14 ''; do CLEF_LLC=$llc %clef --target=arm-none-eabi -mcpu=cortex-m3 -O2 -S %s -o - | \
// RUN:     FileCheck %s --implicit-check-not='{{ldr|str[bhd]?[^a-z]}}'; done
struct Registers {
    volatile unsigned low : 8, high : 8, : 16;
    volatile unsigned whole : 32;
    volatile unsigned short half : 3, : 13;
    volatile unsigned short shared : 8;
    char neighbour;
};

// CHECK-LABEL: get:
// CHECK: ldr{{[[:space:]]}}
unsigned get(struct Registers *r) { return r->high; }

// CHECK-LABEL: set:
// CHECK: ldr{{[[:space:]]}}
// CHECK: str{{[[:space:]]}}
void set(struct Registers *r) { r->low = 1; }

// CHECK-LABEL: add:
// CHECK-COUNT-2: ldr{{[[:space:]]}}
// CHECK: str{{[[:space:]]}}
void add(struct Registers *r) { r->high++; }

// CHECK-LABEL: replace:
// CHECK: ldr{{[[:space:]]}}
// CHECK: str{{[[:space:]]}}
void replace(struct Registers *r) { r->whole = 1; }

// CHECK-LABEL: narrow:
// CHECK: ldrh
// CHECK: strh
void narrow(struct Registers *r) { r->half = 1; }

// CHECK-LABEL: beside:
// CHECK: ldrb
// CHECK: strb
void beside(struct Registers *r) { r->shared = 1; }
