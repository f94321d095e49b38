// tests/sema/cxx/programs/overloads.cpp: overloaded functions and operators, conversions, default arguments and namespaces.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

struct A {}; struct B : A {}; struct C : B {};
enum Colour { red, green = 5, blue };
enum class Mode : unsigned char { off, on = 200 };
enum Small : short { tiny = -1 };
int f(int) { return 1; } int f(long) { return 2; } int f(double) { return 3; } int f(char) { return 4; }
int f(bool) { return 5; } int f(const char *) { return 6; } int f(void *) { return 7; } int f(Mode) { return 8; }
int f(A *) { return 9; } int f(B *) { return 10; } int f(decltype(nullptr)) { return 11; } int f(unsigned) { return 12; }
int g(A &) { return 1; } int g(const A &) { return 2; } int g(const B &) { return 3; } int g(...) { return 4; }
int h(int *) { return 1; } int h(const int *) { return 2; } int h(const volatile void *) { return 3; }
int counter;
int next() { return ++counter; }
int defaults(int a, int b = next(), int c = 7);
int defaults(int a = 1, int b, int c) { return a * 100 + b * 10 + c; }

namespace geo {
struct Vec {
    int x = 0, y = 0;
    Vec() = default;
    Vec(int x, int y = 0) : x{x}, y{y} {}
    Vec operator-() const { return {-x, -y}; }
    Vec &operator+=(const Vec &o) { x += o.x; y += o.y; return *this; }
    Vec &operator++() { ++x; return *this; }
    Vec operator++(int) { Vec old = *this; ++*this; return old; }
    int &operator[](int i) { return i ? y : x; }
    int operator[](int i) const { return -(i ? y : x); }
    int operator()(int a, int b = 2) const { return x * a + y * b; }
    bool operator!() const { return !x && !y; }
    friend Vec operator+(Vec a, const Vec &b) { return a += b; }
    friend bool operator==(const Vec &, const Vec &);
};
bool operator==(const Vec &a, const Vec &b) { return a.x == b.x && a.y == b.y; }
Vec operator*(int k, const Vec &v) { return Vec(k * v.x, k * v.y); }
int length(Vec v) { return v.x + v.y; }
namespace detail { inline namespace v2 { int version = 2; int f(Vec) { return 13; } } }
}
namespace geo::detail { int twice(int); }
int geo::detail::twice(int n) { return n * version; }
namespace alias = geo::detail;
namespace { int hidden = 3; struct Private { int n = 4; }; }

struct Out {
    Out &operator<<(int n) { printf("%d", n); return *this; }
    Out &operator<<(const char *s) { printf("%s", s); return *this; }
    Out &operator<<(Out &(*change)(Out &)) { return change(*this); }
} out;
Out &endl(Out &o) { return o << "\n"; }
Out &operator<<(Out &o, const geo::Vec &v) { return o << "(" << v.x << ", " << v.y << ")"; }
Colour operator|(Colour a, Colour b) { return Colour(int(a) | int(b)); }
Colour &operator++(Colour &c) { return c = static_cast<Colour>(c + 1); }
struct Number { double value; operator double() const { return value; } };
struct Handle { geo::Vec *p; geo::Vec *operator->() const { return p; } geo::Vec &operator*() const { return *p; } operator bool() const { return p; } };
struct Outer { Handle h; Handle operator->() { return h; } };
struct Cell { int n; operator int &() { return n; } };
struct Text { const char *s; Text(const char *s) : s(s) {} operator const char *() const { return s; } };
struct ToVec { operator geo::Vec() const { return {8, 9}; } };
int &larger(int &a, int &b) { return a > b ? a : b; }
auto trailing(int a) -> decltype(a * 1.5) { return a * 1.5; }
auto deduced(short s) { return s; }
int sum(const int (&values)[3]) { int total = 0; for (auto v : values) total += v; return total; }

int main() {
    C c; const C fixed{}; A a; int n = 0; const int k = 0; short s = 0; float x = 0;
    SHOW(f(s)); SHOW(f(1L)); SHOW(f(x)); SHOW(f('c')); SHOW(f(n < 1)); SHOW(f("s")); SHOW(f(&n)); SHOW(f(Mode::on));
    SHOW(f(&a)); SHOW(f(&c)); SHOW(f(nullptr)); SHOW(f(red)); SHOW(f(tiny)); SHOW(f(1u)); SHOW(f(n ? 'a' : 'b')); SHOW(f(!n));
    SHOW(g(a)); SHOW(g(A())); SHOW(g(fixed)); SHOW(g(1)); SHOW(h(&n)); SHOW(h(&k)); SHOW(h(&x));
    SHOW(defaults()); SHOW(defaults(2)); SHOW(defaults(3, 4)); SHOW(defaults(5, 6, 8));
    geo::Vec v(1, 2), w = 3;
    const auto &frozen = v;
    out << v + w << -v << 2 * v << (v += 1) << v++ << ++v << 5 + v << endl;
    v[1] = 10;
    SHOW(v[1]); SHOW(frozen[1]); SHOW(v(1)); SHOW(!v); SHOW(v == w); SHOW(3 == w); SHOW(length(v)); SHOW(geo::length({4, 5}));
    { using namespace geo::detail; SHOW(version); SHOW(f(v)); SHOW(twice(4)); }
    { using geo::detail::f; SHOW(f(v)); SHOW(::f(1)); SHOW(alias::v2::version + hidden + Private().n); }
    Colour colour = green | red; ++colour;
    SHOW(colour); SHOW(sizeof(Mode)); SHOW(Mode::on > Mode::off); SHOW(blue - 7 < 0); SHOW(Colour::blue);
    Number number{2.5}; SHOW(number * 2); SHOW(number > 2); SHOW(int(number)); SHOW(f(number)); SHOW(-number * number);
    Handle handle{&v}; Outer outer{handle};
    if (handle) handle->x = 77;
    SHOW((*handle).x); SHOW(outer->y); SHOW(handle && !Handle{nullptr});
    Cell cell{1}; cell += 4; cell++; int &inner = cell; SHOW(inner);
    Text text = "abc"; SHOW(text[1]); SHOW(*(text + 2)); SHOW(f(text));
    geo::Vec made = ToVec(); made += ToVec(); out << made << endl;
    int p = 1, q = 2; larger(p, q) = 5; (p = 3) += 4; ++++p; (n ? p : q)++; (n, p) += 1; SHOW(p * 100 + q);
    int (*pick)(double) = f; auto *same = pick; SHOW(same(1)); SHOW(static_cast<int (*)(char)>(&f)(1));
    SHOW(trailing(3) * 2); SHOW(sizeof deduced(1)); SHOW(sizeof('a') + sizeof(true) + sizeof(1 < 2)); SHOW(sum({1, 2, 3}));
    const_cast<geo::Vec &>(frozen).x = 1; SHOW(reinterpret_cast<int *>(&v)[0]); SHOW(reinterpret_cast<const int &>(v));
}
