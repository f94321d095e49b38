// tests/sema/cxx/arm-abi.cpp: where ARM differs from the Itanium ABI: `this` as a result, guards and array cookies.
// RUN: %clef --target=armv7-unknown-linux-gnueabihf -emit-llvm %s | FileCheck %s --check-prefixes=CHECK,ARM
// RUN: %clef --target=x86_64-pc-linux-gnu -emit-llvm %s | FileCheck %s --check-prefixes=CHECK,X86
// RUN: %clef -fno-threadsafe-statics -emit-llvm %s | not grep __cxa_guard
// RUN: not %clef --target=spir64 %s 2>&1 | grep "C++ for SPIR and SPIR-V is not supported"
struct S { S(); ~S(); int n[3]; };

// ARM: @_ZGVZ4oncevE1s = internal global i32 0
// X86: @_ZGVZ4oncevE1s = internal global i64 0
// CHECK: @_ZN1SC1Ev = {{.*}}alias {{.*}} @_ZN1SC2Ev

// ARM: define {{.*}}%struct.S* @_ZN1SC2Ev(%struct.S* %0)
// ARM: ret %struct.S* %0
// X86: define {{.*}}void @_ZN1SC2Ev(
S::S() {}

// CHECK-LABEL: define {{.*}}@_Z4oncev
// CHECK: load atomic i8
// ARM: and i32 {{.*}}, 1
// CHECK: call i32 @__cxa_guard_acquire
// CHECK: call i32 @__cxa_atexit
// CHECK: call void @__cxa_guard_release
void once() { static S s; }

// CHECK-LABEL: define {{.*}}@_Z4manyv
// ARM: call i8* @_Znaj(i32 68)
// ARM: store i32 12,
// ARM: store i32 5,
// X86: call i8* @_Znam(i64 68)
// X86-NOT: store i64 12,
// X86: store i64 5,
S *many() { return new S[5]; }
