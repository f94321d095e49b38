// tests/codegen/cxx/const-functions.cpp: a `const` or `pure` function still uses the memory in which values are passed.
// RUN: %S/../run_everywhere.sh %clef %s
struct Copied {
    int n;
    Copied(int n) : n(n) {}
    Copied(const Copied &other) : n(other.n) {}
};
struct Large { int n[20]; };

__attribute__((const, noinline)) int of_object(Copied copied) { return copied.n; }
__attribute__((pure, noinline)) int changed(Copied copied) { return ++copied.n; }
__attribute__((const, noinline)) int of_copy(Large large) { return ++large.n[0]; }
__attribute__((const, noinline)) Large made(int n) { return {{n}}; }

int main()
{
    return of_object(1) != 1 || of_object(2) != 2 || changed(3) != 4 || of_copy(made(4)) != 5 || of_copy(made(5)) != 6;
}
