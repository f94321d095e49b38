// An attribute on the wrong subject is an error, or is ignored with a warning, as in Clang.
// RUN: %clef -verify -fsyntax-only %s
#define A(...) __attribute__((__VA_ARGS__))
int early A(constructor);                 // expected-warning {{'constructor' does not apply to a static variable}}
typedef struct { int x; } Loose A(packed); // expected-warning {{'packed' does not apply to a typedef name}}
int many A(overloadable);                 // expected-error {{'overloadable' cannot be applied to a static variable}}
int model A(tls_model("local-exec"));     // expected-error {{'tls_model' cannot be applied}}
_Thread_local int own A(tls_model("far")); // expected-error {{'tls_model' needs "global-dynamic"}}
struct A(section("s")) Placed {           // expected-error {{a struct or union}}
    int x A(alias("early"));              // expected-error {{a member}}
    void (*fail)(const char *, ...) A(noreturn, format(printf, 1, 2), nonnull(1));
};
enum { FIRST A(deprecated), SECOND A(flatten) }; // expected-error {{an enumerator}}
static void hidden(void) A(weak);         // expected-error {{a name that only this file sees}}
void seen(void) A(weakref("hidden"));     // expected-error {{a name that is not static}}
A(alias("hidden")) void twice(void) {}    // expected-error {{a function with a body}}
int again A(alias("early")) = 1;          // expected-error {{an alias}}
A(reqd_work_group_size(1, 1, 1)) void no_kernel(void); // expected-error {{cannot be applied to a function}}

void past(char *p) A(nonnull(2));                        // expected-error {{the position of a parameter}}
void *sized(char *p) A(alloc_size(1));                   // expected-error {{an integer parameter}}
void say(int level, ...) A(format(printf, 1, 2));        // expected-error {{a string parameter}}
void tell(const char *, int, ...) A(format(scanf, 1, 2)); // expected-error {{the position of the '...'}}
void old(void) A(deprecated(1));                         // expected-error {{string}}
A(optimize("trapv")) void checked(void);                 // expected-error {{'trapv' here}}
A(target("general-regs-only")) void plain(void);         // expected-error {{'general-regs-only' here}}
A(preserve_most) void careful(void);                     // expected-error {{the attribute 'preserve_most'}}
#pragma scalar_storage_order big-endian                  // expected-error {{this 'scalar_storage_order' pragma}}
#pragma scalar_storage_order default

void statements(int x)
{
    int local A(section("s")); // expected-error {{a local variable}}
    switch (x) {
    case 0: A(fallthrough);
    case 1: A(cold) break; // expected-error {{a statement}}
    }
rare: A(cold, unused);
}
