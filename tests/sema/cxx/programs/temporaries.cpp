// tests/sema/cxx/programs/temporaries.cpp: temporaries and locals are destroyed on every way out, and copies are elided as Clang does.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

int use(const Noisy &a, const Noisy &b = Noisy(9)) { return a.id + b.id; }
int take(Noisy a, Noisy b) { return a.id - b.id; }
Noisy make(int id) { return Noisy(id); }
Noisy named(int id) { Noisy result(id); Noisy other(id + 1); if (id > 50) return result; result.id++; return result; }
Noisy either(bool first) { Noisy a(1), b(2); if (first) return a; return b; }
Noisy early(int n) { if (n) return Noisy(3); Noisy late(4); return late; }
Noisy inner(int n) { for (;; n++) { Noisy x(n); if (n > 2) return x; } }
Noisy through(Noisy given) { return given; }
Noisy chosen(bool b) { Noisy x(5); return b ? x : Noisy(6); }
Noisy listed() { return {7}; }
struct Holder { const Noisy &held; int n; };
struct Two { Noisy a, b; };
struct Row { Noisy items[2]; };
struct Echo { const Noisy &held; int n; int again = n; };
struct ByValue { Noisy n; void operator=(ByValue) {} };
Two two() { return {Noisy(11), 12}; }

void jumps(int n) {
    Noisy outer(20);
again:
    Noisy repeated(21);
    switch (n) {
    case 0: { Noisy in_case(22); break; }
    case 1: { Noisy in_case(23); n = 0; goto again; }
    default: { Noisy in_case(24); return; }
    }
    do { Noisy body(25); if (n == 0) continue; } while (Noisy(0));
    while (Noisy test = Noisy(2 - n++)) { if (n == 1) continue; printf("round\n"); }
    for (Noisy start(26); Noisy test = n; n--, printf("step %d\n", test.id)) Noisy alone(27);
    if (Noisy a = 0) printf("no\n"); else if (Noisy b = 28) printf("%d %d\n", a.id, b.id); else printf("no\n");
    if (Noisy first(29); first.id > 1) printf("yes\n");
    switch (Noisy s(30); s.id) { case 30: printf("thirty\n"); }
}

int main() {
    SHOW(use(1));
    SHOW(use(Noisy(2), make(3)));
    SHOW(take(4, make(5)));
    for (int i = 0; i < 3; i++) {
        SHOW(i && use(i) > 10 ? use(30, 31) : make(32).id);
        SHOW(i == 1 || Noisy(33));
    }
    { Noisy a = named(40), b = named(60), c = either(true), d = either(false), e = early(0), f = inner(1); }
    { Noisy a = through(make(1)), b = chosen(true), c = chosen(false), d = listed(), e(Noisy(Noisy(8))); }
    { const Noisy &kept = make(41); const int &part = make(42).id; Holder holder{Noisy(43), 1}; SHOW(kept.id + part + holder.held.id); }
    { const Noisy &member = two().b; SHOW(member.id); }
    { const Noisy &element = Row{{52, 53}}.items[1]; const int &deep = Row{{54, 55}}.items[0].id; SHOW(element.id + deep); }
    { const Noisy &last = (make(56), two().a); SHOW(last.id); }
    { const Noisy &brief = *Row{{57, 58}}.items; printf("gone\n"); }
    { Echo echo{Noisy(59), 1}, echoes[2] = {{Noisy(60), 2}, {Noisy(61), 3}}; SHOW(echo.held.id + echoes[1].again); }
    make(44);
    (void)make(45), make(46);
    { Noisy a = (printf("comma\n"), make(47)); a = make(48); a = 49; }
    { Noisy array[3] = {1, 2}; Noisy grid[2][2]; Two copy = two(), again = copy; again = copy; SHOW(array[1].id); }
    { Noisy slots[2]; slots[use(0, 1)] = make(50); }
    { ByValue slots[2]; slots[use(0, 1)] = ByValue{make(51)}; }
    for (int i = 0; i < 3; i++) jumps(i);
}
