// tests/runtime/advertised.c: the device's extensions work in each version that has them, and it has no other's macro.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so; \
// RUN:     sed -n 's/^EXTENSION(\([^,]*\).*/\1/p; s/^OPTIONAL_FEATURE(\([^,]*\).*/__opencl_c_\1/p' %root/support/config/features.def > all; \
// RUN:     { echo '#include "runtime/device.h"'; echo '#define NAME(name) name'; echo 'DEVICE_EXTENSIONS(NAME) DEVICE_FEATURES(NAME)'; } | \
// RUN:         %clef -E -P -I %root -x c - | tr ' ' '\n' | grep . > advertised; \
// RUN:     ./host "$(grep -vxFf advertised all | sed 's/.*/#ifdef &\n#error &\n#endif/'; \
// RUN:               grep '^EXTENSION' %root/support/config/features.def | grep -wFf advertised | \
// RUN:                   sed 's/.*(\(.*\), CL_\(.\)_\(.\))/#if __OPENCL_C_VERSION__ >= \2\30 || \2\3 == 10\n#ifndef \1\n#error \1\n#endif\n#pragma OPENCL EXTENSION \1 : enable\n#endif/')"
#include "host.h"

static const char kernel[] =
    "kernel void k(global int *out) {\n"
    "    local long wide; local int narrow;\n"
    "    wide = narrow = *out;\n"
    "    atom_add(&wide, 3); atom_max(&wide, 4); atom_inc(&narrow); atom_xor(&narrow, 2); atom_inc(out); atom_or(out, "
    "2);\n"
    "    uint bits = bit_reverse((uchar)*out) + bitfield_insert(0u, 1u, 2, 1) + bitfield_extract_unsigned(12, 2, 2);\n"
    "    uint dots = dot_4x8packed_uu_uint(*out, 2u) + dot((uchar4)*out, (uchar4)1) + dot_acc_sat((char4)1, (char4)1, "
    "1);\n"
    "    *out = wide == 4 && narrow == 3 && bits == 199 && dots == 23 && sqrt((double)wide) == 2;\n"
    "}";

int main(int argc, char **argv)
{
    const char *options[] = {"", "-cl-std=CL1.0", "-cl-std=CL1.1", "-cl-std=CL2.0", "-cl-std=CL3.0", "-cl-std=CL3.1"};
    char source[20000];
    snprintf(source, sizeof source, "%s\n%s", argv[argc - 1], kernel);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (run_kernel(source, options[i]) != 1)
            return 1;
    /* A program may have used an extension's name for a function of its own. */
    return run_kernel("uint bit_reverse(uint x, int n) { return x + n; }\n"
                      "kernel void k(global int *out) { *out = bit_reverse(1, 2); }",
                      "") != 3;
}
