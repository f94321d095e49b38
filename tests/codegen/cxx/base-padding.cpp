// tests/codegen/cxx/base-padding.cpp: giving a base its value leaves alone the members that lie in its padding.
// RUN: %S/../run_everywhere.sh %clef %s
#define CHECK(...) if (!(__VA_ARGS__)) return __LINE__

struct A { int a[8]; };
struct B : A { char b; };
struct D : B { char d; };
struct Empty {};
struct F : Empty { char f; };

D full = {{{{1}}, 2}, 3};
F filled = {{}, 4};
const B &base = full;
const Empty &empty = filled;

static B whole_copy()
{
    B copy;
    __builtin_memcpy(&copy, &full, sizeof copy);
    return copy;
}

struct Holder { B b; ~Holder() {} };
static Holder hold() { return {whole_copy()}; }

struct Copies : B { Copies() : B(base) {} };
struct Chooses : B { Chooses() : B(full.d ? whole_copy() : whole_copy()) {} };
struct Delegates : A { char b; Delegates(); Delegates(int) : b(2) {} };
struct AfterDelegate : Delegates { char z; };
struct Sample : Delegates { char z = 3; Sample() : Delegates(0) {} } sample;
Delegates::Delegates() : Delegates(sample) {}
struct Destroyed : A { char b; ~Destroyed() {} };
struct AfterDestroyed : Destroyed { char z; } model = {{{}, 2}, 3};
static Destroyed slice() { return model; }
struct Cleared : Copies { char z; };
struct AlsoCleared : Chooses { char z; };

int main()
{
    D copied = {base}, zero = {base, 0}, called = {whole_copy()}, held = {hold().b};
    CHECK(copied.b == 2 && copied.d == 0 && zero.d == 0 && called.b == 2 && called.d == 0 && held.d == 0);
    D chosen = {full.d ? whole_copy() : base}, last = {(full.b = 2, whole_copy())};
    CHECK(chosen.b == 2 && chosen.d == 0 && last.b == 2 && last.d == 0);
    AfterDestroyed sliced = {slice()};
    CHECK(sliced.b == 2 && sliced.z == 0 && AfterDelegate().b == 2 && AfterDelegate().z == 0);
    F f = {empty};
    CHECK(f.f == 0);
    CHECK(Cleared().b == 2 && Cleared().z == 0 && AlsoCleared().b == 2 && AlsoCleared().z == 0);
}
