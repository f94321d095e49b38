// tests/codegen/abi/linkage.c: linkage, visibility and preemption, as the source and the flags say.
// RUN: %clef -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clef -fPIC -fcommon -fvisibility=hidden -fstack-protector-strong -O1 -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:     | FileCheck %s --check-prefix=LIBRARY
int tentative;
extern int elsewhere;
__attribute__((visibility("default"))) int exported = 1;
inline int only_inline(void) { return elsewhere; }
extern int real_getchar(void) __asm__("wrapped");
inline int wrapped(void) { return real_getchar(); }
int _setjmp(void *);
int use(void) { return only_inline() + wrapped() + _setjmp(0); }
// CHECK-DAG: @tentative = dso_local global i32 0
// CHECK-DAG: declare i32 @only_inline()
// CHECK-DAG: returns_twice
// CHECK-DAG: "PIE Level"
// LIBRARY-DAG: @tentative = common hidden global i32 0
// LIBRARY-DAG: @elsewhere = external global i32
// LIBRARY-DAG: @exported = global i32 1
// LIBRARY-DAG: define available_externally i32 @only_inline()
// LIBRARY-DAG: declare i32 @wrapped()
// LIBRARY-DAG: define hidden i32 @use()
// LIBRARY-DAG: sspstrong
