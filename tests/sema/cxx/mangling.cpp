// tests/sema/cxx/mangling.cpp: the linker's names are Clang's.
// RUN: names() { "$@" -fno-rtti -fno-exceptions -w -S -emit-llvm %s -o - | grep -o '@_Z[A-Za-z0-9_]*' | sort -u; }; \
// RUN:   for target in x86_64-pc-linux-gnu armv7-unknown-linux-gnueabihf; do \
// RUN:     diff <(names clang++-14 --target=$target) <(names %clef --target=$target); done
namespace outer { namespace inner {
struct S {
    struct Nested { void f(Nested, S *, const Nested &) const volatile; };
    enum class E { e };
    S(); S(const S &, E); virtual ~S();
    operator const char *() const; S operator-(); S operator-(int); S &operator<<=(long long); void operator()(int, int, int);
    void *operator new[](__SIZE_TYPE__);
    static int shared;
};
void S::Nested::f(Nested, S *, const Nested &) const volatile {}
S::S() {} S::S(const S &, E) {} S::~S() {} S::operator const char *() const { return 0; }
S S::operator-() { return S(); } S S::operator-(int) { return S(); } S &S::operator<<=(long long) { return *this; }
void S::operator()(int, int, int) {} void *S::operator new[](__SIZE_TYPE__) { return &shared; }
int S::shared, variable;
static int hidden;
int *use(S &, S::E, void (*)(S *, inner::S &), int (&)[3], const int (*)[2][3]) { return &hidden; }
} }
namespace std { struct thing { void f(thing); }; void thing::f(thing) {} void g(thing *, thing *) {} int v; }
namespace { struct Secret { int f() { return 1; } }; int unnamed; }
typedef struct { int n; } Named;
static int internal(int) { return 0; }
static int counter;
void types(bool, wchar_t, char16_t, char32_t, decltype(nullptr), signed char, unsigned long, long double, Named, Named *, ...) {}
void list(__builtin_va_list) {}
inline int locals(int n) {
    static int kept = internal(n) + counter + unnamed + Secret().f();
    { static int kept; kept++; }
    struct Local { int get(Local *) { static int deep; return deep++; } };
    return kept + Local().get(0);
}
int main() { static int in_main; return locals(in_main++); }
