// tests/sema/cxx/expression-errors.cpp: conversions and operands that C allows, or that have no one meaning, are refused.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
struct S { int n; void change(); ~S(); };
struct Twice { operator int(); operator double(); };
struct Freed { void operator delete(void *, int, int); };
struct Incomplete;
enum Plain { plain };
enum class Scoped { scoped };
void over(long);
void over(double);
void gone(int) = delete;
int print(const char *, ...);
S make();
void f(S s, const S &fixed, void *memory, const int *constant, Incomplete *unknown, Freed *freed) {
    over(1);                           // expected-error {{this call of 'over' with (int) is ambiguous}}
    over("s", s);                      // expected-error {{no 'over' can be called with (const char[2], S)}}
    fixed.change();                    // expected-error {{on a const object}}
    gone(1);                           // expected-error {{'gone' of type 'void (int)' is deleted}}
    char c = Twice();                  // expected-error {{conversion from 'Twice' to 'char' is ambiguous}}
    print("", s);                      // expected-error {{cannot be passed through '...'}}
    if (s) {}                          // expected-error {{'S' cannot be converted to 'bool'}}
    int *pointer = memory;             // expected-error {{'void *'}}
    pointer = constant;                // expected-error {{'const int *'}}
    pointer = 1;                       // expected-error {{'int'}}
    Plain p = 0;                       // expected-error {{'Plain'}}
    int n = Scoped::scoped;            // expected-error {{'Scoped'}}
    n = Scoped::scoped + 1;            // expected-error {{'+'}}
    n = s + s;                         // expected-error {{'+'}}
    n = pointer == 1;                  // expected-error {{'=='}}
    p++;                               // expected-error {{'++'}}
    make().n = 1;                      // expected-error {{part of a temporary}}
    pointer = &make().n;               // expected-error {{a temporary}}
    static_cast<int *>(constant);      // expected-error {{static_cast cannot turn 'const int *' into 'int *'}}
    reinterpret_cast<long *>(constant); // expected-error {{reinterpret_cast cannot}}
    const_cast<long *>(constant);      // expected-error {{const_cast cannot}}
    (int)s;                            // expected-error {{a cast cannot}}
    char *text = "literal";            // expected-warning {{a string literal is const}}
    delete n;                          // expected-error {{'delete'}}
    delete unknown;                    // expected-warning {{no destructor is called}}
    delete freed;                      // expected-error {{no 'operator delete' that takes just the memory}}
    for (int i : n) {}                 // expected-error {{a loop cannot go over it}}
}
