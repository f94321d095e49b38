// Attributes for firmware are refused where they cannot be honoured.
// RUN: %clef --target=arm-none-eabi -mcpu=cortex-m4 -mfloat-abi=hard -fsyntax-only -verify=expected,hard %s
// RUN: %clef --target=arm-none-eabi -mcpu=cortex-m3 -fsyntax-only -verify=expected,soft %s
// RUN: echo '__attribute__((interrupt)) void f(void) {}' > f.c; not %clef -c f.c 2>&1 | grep "not support the attribute 'interrupt'"
// RUN: %clef --target=arm-none-eabi -mcpu=cortex-r5 -S f.c -o - | grep 'subs.*pc, lr, #4'
// RUN: echo '__attribute__((noinit)) int x = 1;' > x.c; not %clef -c x.c 2>&1 | grep "x.c:1:.*'noinit' with an initialiser"
__attribute__((interrupt("NMI"))) void handler(void); // expected-error {{"IRQ", "FIQ"}}
__attribute__((pcs("apcs"))) void old(void);          // expected-error {{"aapcs" or "aapcs-vfp"}}
__attribute__((pcs("aapcs-vfp"))) float fast(float);  // soft-error {{uses no FPU}}
__attribute__((pcs("aapcs"))) float base(float);
float (*pointer)(float) = base; // hard-warning {{pcs}}

void f(void)
{
    __attribute__((noinit)) int local; // expected-error {{a local variable}}
}
