// tests/sema/type/records.c: members and tags.
// RUN: %clef -verify %s
struct a { int n; }; // expected-note {{declared here}}
union a *other; // expected-error {{already the tag of 'struct a'}}
void f(struct inner *p); // expected-warning {{unknown outside this function}}
struct b { struct b itself; }; // expected-error {{needs a complete object type}}
struct c { int n; struct { char n; }; }; // expected-error {{already a member 'n'}} expected-note {{declared here}}
struct d { int rest[]; int n; }; // expected-error {{must be the last member}}
struct e { float f : 2; int wide : 33; int named : 0; }; // expected-error {{must be an integer}} expected-error {{from 1 to 32}} expected-error {{from 1 to 32}}
enum { LAST = 0xffffffffffffffff, BEYOND }; // expected-error {{does not fit in 64 bits}}
struct only_flexible { int rest[]; }; // expected-error {{a named member must come before it}}
struct only_padding { int : 3; int rest[]; }; // expected-error {{a named member must come before it}}
struct after_anonymous { struct {}; int rest[]; };
void bit_field_types(void)
{
    struct { int bits : 3; } flags = {0};
    typeof(flags.bits) a; // expected-error {{typeof cannot take the type of a bit-field}}
    __auto_type b = flags.bits; // expected-error {{__auto_type cannot take the type of a bit-field}}
    typeof((int)flags.bits) c = 0;
    typeof(+flags.bits) d = 0;
    typeof((void)0, flags.bits) e = 0;
    __auto_type f = (int)flags.bits;
}
