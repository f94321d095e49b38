// tests/codegen/cxx/argument-order.cpp: a struct argument has the value that it had before the arguments after it.
// RUN: %S/../run_everywhere.sh %clef %s
struct Small { int x, y; } small = {1};
struct Large { int x, y[20]; } large = {2};

static int change() { return small.x = large.x = 9; }
static int digits(Small a, Small b) { return a.x * 10 + b.x; }

struct Both {
    int x;
    Both(Small a, Large b, int c) : x(a.x * 100 + b.x * 10 + c) {}
};

int main()
{
    Both both{small, large, change()};
    return both.x != 129 || digits((small.x = 1, small), (small.x = 2, small)) != 12;
}
