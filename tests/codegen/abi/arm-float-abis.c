// tests/codegen/abi/arm-float-abis.c: softfp computes with the FPU, and soft without; both pass floats in core registers.
// RUN: %clef --target=armv7-linux-gnueabihf -O1 -S %s -o - | FileCheck %s --check-prefix=HARD
// RUN: %clef --target=armv7-linux-gnueabi -mfloat-abi=softfp -O1 -S %s -o - | FileCheck %s --check-prefix=SOFTFP
// RUN: %clef --target=armv7-none-eabi -mthumb -O1 -S %s -o - | FileCheck %s --check-prefix=SOFT
// RUN: %clef --target=armv7-linux-gnueabihf -mfpu=neon -S -emit-llvm %s -o - | grep '"target-features"=.*+neon'
float add(float a, float b) { return a + b; }
// HARD: vadd.f32 s0, s0, s1
// SOFTFP: vadd.f32
// SOFTFP: vmov r0, s
// SOFT: .code 16
// SOFT: __aeabi_fadd
