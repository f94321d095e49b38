// tests/sema/cxx/programs/syntax.cpp: what looks like both a declaration and an expression is read as C++ says.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

struct G { int n; G(int n = 0) : n(n) { printf("G %d\n", n); } int first() const { return n; } G operator()(int) { return *this; } };
typedef int Int;
int x = 3;
G vexing(G()), also(Int(x)), object(G(1)), braced{G{}}, listed(Int(x) + 1);
int (*pointer)(int), (grouped)(int n), *(array)[2];
int (grouped)(int n) { return n + 1; }
int (*chooser(bool))(int) { return grouped; }
struct stat { int size; };
int stat(struct stat *s) { return s->size; }
struct Self { Self(); Self *next; static Self (*make)(); int Int; ::Int other; int final, override; };
Self::Self() : next(), Int(1), other{2}, final(3), override(4) {}
extern "C++" { [[nodiscard]] static int attributed([[maybe_unused]] int n) noexcept(true) { return 1; } }
void old() throw() {}
static_assert(sizeof(G) == sizeof(int), "");
using Function = int(int);
enum class Opaque : int;
enum class Opaque : int { value = 2 };
typedef struct { int n; int get() { return n; } } Unnamed;

int main() {
    G(x).first();
    { G(x); SHOW(x.n); }
    { G (y) = 5, z(6); G (copy)(z); SHOW(y.n + z.n + copy.n); }
    G(1); G(); G{2}; G(x + 1)(2); (G(x));
    Int(x) + 1; int(w) = 4; void(0); unsigned(x) > 1 && printf("big\n");
    int (*local)(int) = chooser(true); Function *other = local;
    SHOW(local(1) + other(w)); SHOW((Int)(x) + (Int(x)) + Int() + int{2} + sizeof(Int) + sizeof(int (*)[2]) + sizeof(G(1)));
    SHOW(x > 1 ? G(7).n : G(8).n); SHOW(((int (*)(int))other)(2));
    struct stat s = {9}; SHOW(stat(&s));
    Self self; SHOW(self.Int + self.other + self.final + self.override + attributed(0) + int(Opaque::value));
    { int G = 2, Int = 3; SHOW(G * Int); }
    SHOW(not x or (x and true)); SHOW(Unnamed{4}.get()); SHOW(sizeof(L'a') + sizeof(u'a') + sizeof(U"ab"));
    switch (x) { case 3: G(x + 2); [[fallthrough]]; default: old(); }
}
