// tests/sema/cxx/builtin-calls.cpp: a builtin is called exactly as a function is. A reference that it returns is an
// lvalue, and a class is copied by its constructor, built in place, and destroyed once.
// RUN: %clef -DDEFINE -c %s -o defined.o
// RUN: %clef --builtins=%S/builtin-calls.def %s defined.o -o builtins; ./builtins > builtins.out
// RUN: %clef -DDECLARE %s defined.o -o functions; ./functions | diff - builtins.out; FileCheck %s < builtins.out
// RUN: echo 'int f(void) { return cell(1) + ones(7); }' | %clef --builtins=%S/builtin-calls.def -x c -emit-llvm - | FileCheck --check-prefix=IN-C %s
// IN-C: call i32* @cell_at(i32 1)
// IN-C-NEXT: load i32
extern "C" int printf(const char *, ...);

struct Counter {
    int count;
    Counter *self;
    Counter(int count) : count(count), self(this) {}
    Counter(const Counter &other) : count(other.count + 100), self(this) { printf("copy\n"); }
    ~Counter() { printf("end %d %s\n", count, self == this ? "in place" : "moved"); }
    void bump() { count++; }
};

#ifdef DEFINE
Counter &pick(Counter *counter) { return *counter; }
int &pick(int *number) { return *number; }
Counter pass(Counter counter) { return Counter(counter.count + 10); }
extern "C" int &cell_at(int index) { static int cells[4]; return cells[index]; }
#else
#ifdef DECLARE
Counter &pick(Counter *);
int &pick(int *);
Counter pass(Counter);
extern "C" int &cell_at(int);
#define cell cell_at
#define ones __builtin_popcount
#endif

// CHECK:      2 2 1 5 3
// CHECK-NEXT: copy
// CHECK-NEXT: end 102 in place
// CHECK-NEXT: end 17 in place
// CHECK-NEXT: end 7 in place
// CHECK-NEXT: end 112 in place
// CHECK-NEXT: end 2 in place
int main()
{
    Counter counter(1);
    int number = 0;
    pick(&counter).bump();
    pick(&number) = 2;
    cell(1) += 5;
    Counter &same = pick(&counter);
    printf("%d %d %d %d %d\n", same.count, number, &pick(&number) == &number, cell(1), ones(7));
    Counter passed = pass(counter);
    pass(Counter(7));
}
#endif
