// tests/sema/exact-reals.c: constants of each floating type have all of its digits, and NaNs owe nothing to the host.
// RUN: %clef --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s

// CHECK: @tenth = {{.*}} fp128 0xL999999999999999A3FFB999999999999
__float128 tenth = 0.1q;
// CHECK: @third = {{.*}} fp128 0xL55555555555555553FFD555555555555
__float128 third = 1.0q / 3;
// CHECK: @least = {{.*}} fp128 0xL00000000000000010000000000000000
__float128 least = 0x1p-16494q;
// CHECK: @whole = {{.*}} i128 1267650600228229401496703205377
__int128 whole = (__float128)(((__int128)1 << 100) + 1);
// CHECK: @extended = {{.*}} x86_fp80 0xK3FFDAAAAAAAAAAAAAAAB
long double extended = 1.0L / 3;
// Going through 64 bits of significand would make a tie of this, and round it down.
// CHECK: @once = {{.*}} float 0x4630000020000000
float once = ((__int128)1 << 100) + ((__int128)1 << 76) + 1;
// CHECK: @invalid = {{.*}} double 0x7FF8000000000000
double invalid = __builtin_inf() - __builtin_inf();
// CHECK: @first = {{.*}} double 0xFFF8000000000000
double first = -__builtin_nan("") * __builtin_nan("");
// CHECK: @quotient = {{.*}} double 1.000000e+00, double 0.000000e+00
_Complex double quotient = (1e308 + 1e308i) / (1e308 + 1e308i);
