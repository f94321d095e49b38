// tests/ir/spirv/capabilities.cl: a module declares the capabilities that it uses and no others, and the lowest version.
// RUN: declared() { %S/validate.sh %clef --target=spirv32 %s "$@" | sed -n 's/^OpCapability //p; s/^OpExtension //p; s/^; Version: //p' | xargs; }; \
// RUN: base='Kernel Addresses Linkage'; \
// RUN: test "$(declared -DBODY=)" = "1.0 $base"; \
// RUN: test "$(declared -DBODY= --spirv-version=1.5)" = "1.5 $base"; \
// RUN: test "$(declared '-DBODY=*out = vload_half(0, (global half *)out)')" = "1.0 $base Float16Buffer"; \
// RUN: test "$(declared '-DBODY=*out = (half)*out')" = "1.0 $base Float16"; \
// RUN: test "$(declared '-DBODY=*out = (long)(double)*out')" = "1.0 $base Int64 Float64"; \
// RUN: test "$(declared '-DBODY=vstore8(0, 0, out)')" = "1.0 $base Vector16"; \
// RUN: test "$(declared '-DBODY=event_t event = 0; wait_group_events(1, &event)')" = "1.0 $base"; \
// RUN: test "$(declared -cl-std=CL2.0 '-DBODY=float *any = out')" = "1.0 $base GenericPointer"; \
// RUN: test "$(declared -cl-std=CL2.0 '-DBODY=sub_group_elect()')" = "1.3 $base GroupNonUniform"; \
// RUN: test "$(declared -cl-std=CL2.0 '-DBODY=*out = bit_reverse((int)*out)')" = "1.0 $base BitInstructions SPV_KHR_bit_instructions"
// RUN: not %clef --target=spirv64 -c -cl-std=CL2.0 '-DBODY=sub_group_elect()' --spirv-version=1.2 %s -o low.spv 2> error
// RUN: grep -q 'capabilities.cl:18:.* needs SPIR-V 1.3, for the capability GroupNonUniform, but --spirv-version is 1.2' error
// RUN: test ! -e low.spv
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void use(global float *out) { BODY; }
