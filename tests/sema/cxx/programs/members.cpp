// tests/sema/cxx/programs/members.cpp: members of every kind, bodies that use later members, and the implicit members.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

class Account {
  public:
    explicit Account(int start = opening) : balance(start), history{start, 1} { count++; }
    Account(const char *, int n) : Account(n * 2) { printf("delegated %d\n", total()); }
    ~Account() { count--; }
    int total() const { reads++; return balance + bonus() + Later::value; }
    Account &deposit(int n) { this->balance += n; return *this; }
    static int alive() { return count; }
    int how_often() const;
    struct Nested; friend struct Auditor; friend int peek(const Account &);
    enum Kind { plain, gold } kind = gold;
    typedef long Amount; using Pointer = Account *;
    Amount scaled(Amount by) const;
    static const int opening = 5;
    static constexpr double rate = 1.5;
    static int table[3];
    static inline int shared = 8;

  private:
    struct Later { static const int value = 1000; };
    int bonus() const { return kind == gold ? extra : 0; }
    int balance, extra = balance + 1, history[2];
    mutable int reads{};
    static int count;
};
int Account::count, Account::table[3] = {opening, 2, count};
const int Account::opening;
int Account::how_often() const { return reads; }
Account::Amount Account::scaled(Amount by) const { return balance * by * rate; }
struct Account::Nested { static int spy(Account &a) { return a.history[0]; } };
struct Auditor { int look(const Account &a) { return a.extra; } };
int peek(const Account &a) { return a.balance; }

struct Order { Noisy first{1}, second, third = 3; Order() : second(2) { printf("body\n"); } ~Order() { printf("end\n"); if (first) return; printf("no\n"); } };
struct Whole : Order { Noisy parts[2]; int bits : 3, more : 5; char name[4] = "abc"; };
struct Defaults { int a = 1, b = a + 1; const char *s = "s"; };
struct Plain { int a; double b; char c[3]; };
struct Wrapped { Plain plain; Noisy noisy; int last; };
struct Fixed { Fixed() = default; Fixed(const Fixed &) = delete; Fixed &operator=(const Fixed &) = delete; int n = 6; };
struct Late { Late(); Late(const Late &); ~Late(); Noisy n = 7; };
Late::Late() = default;
Late::Late(const Late &) = default;
Late::~Late() = default;
struct Referring { int &target; const int limit; Referring(int &t) : target(t), limit(3) {} void bump() const { target += limit; } };
struct Variant { int tag; union { int i; float f = 1; }; Variant() : tag(0) {} Variant(int n) : tag(1), i(n) {} };
struct Padded { int a; char b; Padded() : a(1), b(2) {} };
struct Tail : Padded { char c = 3; };
struct Empty {}; struct OnEmpty : Empty { int n; }; struct Clash : Empty { Empty e; int n; };
struct Inherits : Noisy { using Noisy::Noisy; int own = 4; };
struct List { int items[3]; int *begin() { return items; } int *end() { return items + 3; } };
Fixed fixed() { return Fixed(); }
int empties(Empty, int n, Empty) { return n; }

int main() {
    Account a, b(10), c("x", 3);
    SHOW(a.total()); SHOW(b.deposit(1).deposit(2).total()); SHOW(b.how_often()); SHOW(Account::alive()); SHOW(a.alive());
    SHOW(Account::Nested::spy(b)); SHOW(Auditor().look(b)); SHOW(peek(c)); SHOW(c.scaled(2)); SHOW(Account::table[0] + a.opening + Account::shared++);
    { Whole w; w.bits = 2; w.more = -3; Whole x = w; x = w; SHOW(x.bits + x.more + x.name[2]); }
    Defaults d, e{5}, f = {}, g[2] = {{7, 8}}; SHOW(d.b * 1000 + e.b * 100 + f.b * 10 + g[1].b + g[0].b);
    Plain zero{}, p = {1, 2, "ab"}, q = Plain(); q = p; SHOW(zero.a + q.c[1] + q.b);
    { Wrapped w = {1, 2, {3}, 4}, v = Wrapped(); SHOW(w.plain.c[0] + w.noisy.id + w.last + v.last + v.plain.a); }
    SHOW(fixed().n);
    { Late one, two(one); }
    int n = 1; const Referring r(n); Referring copy = r; copy.bump(); r.bump(); SHOW(n);
    SHOW(Variant().f); SHOW(Variant(4).i);
    Tail tail; tail.c = 9; static_cast<Padded &>(tail) = Padded(); SHOW(tail.c); SHOW(sizeof(Tail));
    SHOW(sizeof(Empty) * 10000 + sizeof(OnEmpty) * 100 + sizeof(Clash)); OnEmpty on{{}, 3}; SHOW(empties(on, on.n, {}));
    { Inherits i(5); SHOW(i.id + i.own); }
    for (auto &item : List{{1, 2, 3}}) SHOW(++item);
    static int outside = 4;
    struct Local { int n; int twice() const { return 2 * n + outside + later(); } static int later() { return 1; } } local{3};
    SHOW(local.twice());
}
