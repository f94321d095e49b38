// tests/driver/workbench/explain-classes.cpp: what C++ adds to an expression is not taken for what was written.
// RUN: for line in 6 13 14 15 16 17 18 19; do %clef explain --overloads %s:$line; done > %t
// RUN: FileCheck %s < %t && not grep "of the type '\(int\|Box\) \*'" %t
struct Box {
    int size;
    int &get() { return size; }
    int get() const;
    Box(int);
    Box(double, int = 2);
    Box operator+(long) const;
    Box operator+(int) const;
};
int read(int &r, int extra = 3 * 4) { return r; }
int use(Box &box) { return box.get(); }
int with_default(int n) { return read(n); }
void make() { Box box(1); box.size = 2; }
Box add(const Box &box) { return box + 'a'; }
decltype(1 + 2L) wide;
static_assert(sizeof(Box(1.5)) == 4, "");
// CHECK: :6:25: size is an lvalue of the type 'int'
// CHECK: object none is named, so it is '*this'
// CHECK: 3 * 4 is a value of the type 'int'
// CHECK: : r is an lvalue of the type 'int'
// CHECK: reference declared as 'int &'
// CHECK: box.get() is an lvalue of the type 'int'
// CHECK: lost {{.*}}get({{.*}}) const
// CHECK-NEXT: because the object
// CHECK: box is an lvalue of the type 'Box'
// CHECK-NEXT: the parameter 'box'
// CHECK: : read(n) is a value of the type 'int'
// CHECK: argument 1 bound to the reference 'int &'
// CHECK: makes a call that is not written
// CHECK: argument 1, from 'int' to 'double', is a conversion; the winner has an exact fit
// CHECK: box.size = 2 is an lvalue of the type 'int'
// CHECK: box + 'a' is a value of the type 'Box'
// CHECK: operand 2, from 'char' to 'long', is a conversion; the winner has a promotion
// CHECK: 1 + 2L is a value of the type 'long'
// CHECK: (Box(1.5)) is a value of the type 'Box'
// CHECK: argument 1, from 'double' to 'int', is a conversion
