// tests/frontend/preprocessor/predefined-c.c: the predefined macros describe the target, and leave the names of OpenCL C free.
// RUN: %clef -E -P --target=x86_64-linux-gnu %s | FileCheck --check-prefix=X86 %s
// RUN: %clef -E -P --target=armv7-none-eabihf -std=c99 %s | FileCheck --check-prefix=ARM %s
__STDC_VERSION__ linux __ARM_PCS_VFP __CHAR_UNSIGNED__ __SIZEOF_LONG__ __LDBL_MANT_DIG__ __INT64_C(1) INT_MAX
// X86: 201710L 1 __ARM_PCS_VFP __CHAR_UNSIGNED__ 8 64 1L INT_MAX
// ARM: 199901L linux 1 1 4 53 1LL INT_MAX
__has_feature(c_atomic) __has_extension(__c_atomic__) __has_warning("-Wundef") __has_c_attribute(gnu::cold)
// X86: 1 1 1 0
// ARM: 0 1 1 0
