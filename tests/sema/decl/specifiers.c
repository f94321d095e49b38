// tests/sema/decl/specifiers.c: specifiers that do not go together.
// RUN: %clef -verify --target=armv7-none-eabi %s
typedef int len;
long short a; // expected-error {{'short' cannot be combined with 'long'}}
long long long b; // expected-error {{'long' cannot be combined with 'long'}}
len int c; // expected-error {{already has the type 'len'}}
static extern int d; // expected-error {{'extern' cannot be combined with 'static'}}
static e; // expected-warning {{so it is 'int'}}
restrict int f; // expected-error {{cannot be qualified with 'restrict'}}
__int128 g; // expected-error {{has no '__int128'}}
auto int h; // expected-error {{cannot have this storage class}}
void i(void) { _Thread_local int n; } // expected-error {{must be static or extern}}
inline int j; // expected-error {{only for functions}}
__auto_type k; // expected-error {{__auto_type is only for}}
int; // expected-warning {{this declares nothing}}
_Alignas(3) int l; // expected-error {{a power of two}}
_Alignas(1) int m; // expected-error {{needs an alignment of at least 4}}
__auto_type n(void) { return 0; } // expected-error {{__auto_type is only for}}
__auto_type o(void); // expected-error {{__auto_type is only for}}
void p(__auto_type a); // expected-error {{__auto_type is only for}}
struct q { __auto_type a; }; // expected-error {{__auto_type is only for}}
int r = sizeof(__auto_type); // expected-error {{__auto_type is only for}}
