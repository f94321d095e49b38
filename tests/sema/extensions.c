// tests/sema/extensions.c: each extension is silent by default, a warning under -pedantic, and an error under -pedantic-errors.
// RUN: %clef -verify -std=c17 -pedantic -Wno-unused-value %s
// RUN: %clef -fsyntax-only -Werror -Wno-unused-value -Wextra -Wno-unused-parameter %s
// RUN: not %clef -fsyntax-only -ferror-limit=0 -std=c17 -pedantic-errors %s 2> %t; test $(grep -c ": error:" %t) = $(grep -c "[e]xpected-warning" %s)
; // expected-warning {{this ';' ends no declaration}}
struct spare { int a;; }; // expected-warning {{this ';' ends no declaration}}
struct hollow {}; // expected-warning {{'struct hollow' has no named member}}
struct padding { int : 3; }; // expected-warning {{'struct padding' has no named member}}
struct open { int a, rest[]; };
union either { struct open open; int b; };
struct around { int a; union either inner; }; // expected-warning {{'union either' has a flexible array, so it cannot be a struct's member}}
struct open several[2]; // expected-warning {{'struct open' has a flexible array, so it cannot be an array's element}}
struct open filled = {1, {2}}; // expected-warning {{initialising a flexible array is a GNU extension}}
enum later *forward; // expected-warning {{'enum later' is used before its enumerators are listed}}
enum { WIDE = 0x80000000, WIDER }; // expected-warning {{the value of 'WIDE' does not fit in 'int'}}
int none[0]; // expected-warning {{an array of length 0 is a GNU extension}}
static struct undefined tentative; // expected-warning {{'tentative' is static, so it needs a complete type here, not 'struct undefined'}}
struct undefined { int a; };
int empty[2] = {}; // expected-warning {{' needs C23}}
int ranged[2] = {[0 ... 1] = 1}; // expected-warning {{a range in a designator is a GNU extension}}
int unassigned[2] = {[1] 1}; // expected-warning {{a designator without '=' is a GNU extension}}
struct spare colon = {a: 1}; // expected-warning {{a designator without '=' is a GNU extension}}
int wrapped = {{1}}; // expected-warning {{a scalar takes only one pair of braces}}
int copied[1] = (int[1]){1}; // expected-warning {{initialising an array by a compound literal is a GNU extension}}
_Complex int gaussian; // expected-warning {{'_Complex' needs 'float' or 'double'}}
__int128 huge; // expected-warning {{'__int128' is a GNU extension}}
_Static_assert(1); // expected-warning {{an assertion without a message needs C23}}
typedef void Procedure(void);
const Procedure constant_procedure; // expected-warning {{a function's type cannot be qualified}}
const void constant_result(void) {} // expected-warning {{the result 'void' cannot be qualified}}
int narrow(char);
int narrow(c) char c; { return c; } // expected-warning {{an old-style definition receives 'c' promoted, but the prototype says 'char'}}
void main(void); // expected-warning {{'main' should return 'int'}}
static int hidden;
inline int uses(void) { return hidden; } // expected-warning {{'hidden' is static, so the inline definition of 'uses' cannot have it}}
inline int keeps(void) { static int calls; return ++calls; } // expected-warning {{'calls' is static, so the inline definition of 'keeps' cannot have it}}
inline int external(void) { return hidden; }
extern int external(void);
const int two = 2;
int by_variable[two]; // expected-warning {{this array's length can be computed, but is no integer constant expression}}
enum { BY_REAL = (int)(1.5 + 1) }; // expected-warning {{an enumerator's value can be computed, but is no integer constant expression}}
enum { BY_COMMA = (1, 2) }; // expected-warning {{an enumerator's value can be computed, but is no integer constant expression}}
enum { BY_SHORTCUT = 1 || two }; // expected-warning {{an enumerator's value can be computed, but is no integer constant expression}}
enum { BY_OVERFLOW = 2147483647 + 1 }; // expected-warning {{an enumerator's value can be computed, but is no integer constant expression}}
enum { BY_SHIFT = -1 << 1 }; // expected-warning {{an enumerator's value can be computed, but is no integer constant expression}}
enum { STRICT = (int)1.5 + sizeof hidden + __builtin_offsetof(struct open, rest[1]) + (1 ? 2 : (3, 4)), SIGN = 1 << 31 };
enum { UNEVALUATED = sizeof(int) == 8 ? 1 << 40 : 1 || 2147483647 + 1 };
extern void nothing;
union number { int i; };
void f(int n, int *p, void *v, struct spare s, _Complex double z)
{
    int variable[two];
    int initialised[two] = {1}; // expected-warning {{this array's length can be computed, but is no integer constant expression}}
    struct { int member[two]; } local; // expected-warning {{this array's length can be computed, but is no integer constant expression}}
    register int fast[2];
    fast[0]; // expected-warning {{standard C does not allow a subscript on a register array}}
    ({ 1; }); // expected-warning {{a statement expression is a GNU extension}}
    n ?: 1; // expected-warning {{leaving out the middle of ?: is a GNU extension}}
    n ? (void)0 : 1; // expected-warning {{standard C does not allow a ?: with only one 'void' arm}}
    0b1; // expected-warning {{a binary constant is a GNU extension}}
    1.0i; // expected-warning {{an imaginary constant is a GNU extension}}
    1.0q; // expected-warning {{standard C does not allow this suffix}}
    '\e'; // expected-warning {{standard C does not allow the escape '\e'}}
    _Alignof(n); // expected-warning {{_Alignof of an expression is a GNU extension}}
    (union number)n; // expected-warning {{a cast to a union is a GNU extension}}
    (struct spare)s; // expected-warning {{standard C does not allow a cast to a struct or union}}
    ~z; // expected-warning {{standard C does not allow '~' on a complex number}}
    z++; // expected-warning {{standard C does not allow ++ and -- on a complex number}}
    &nothing; // expected-warning {{standard C does not allow the address of a 'void' expression}}
    p > 0; // expected-warning {{standard C does not allow an order between a pointer and zero}}
    p < v; // expected-warning {{standard C does not allow an order between 'void *' and another pointer}}
    f < f; // expected-warning {{standard C does not allow an order between pointers to functions}}
    v = f; // expected-warning {{standard C does not allow a function's address as 'void *'}}
    n = v == f; // expected-warning {{a function's address as 'void *'}}
    n ? v : f; // expected-warning {{standard C does not allow a function's address as 'void *'}}
    f == (void *)0;
    switch (n) { case 1 ... 3: break; } // expected-warning {{a range of cases is a GNU extension}}
again:
    v = &&again; // expected-warning {{a label's address is a GNU extension}}
    goto *v; // expected-warning {{'goto *' is a GNU extension}}
    return f(n, p, v, s, z); // expected-warning {{standard C does not allow an expression after 'return' in a 'void' function}}
}

__extension__ typedef struct {} Excused;
struct excused { __extension__ int none[0]; int after[0]; }; // expected-warning {{an array of length 0 is a GNU extension}}
__extension__ int whole(void) { return ({ 0b1; }); }
int operand(int n)
{
    __extension__ __extension__ int none[0], more[0];
    for (__extension__ __int128 i = 0; i < 1; i++)
        n = __extension__ ({ n ?: 0b1; });
    return __extension__ 0b1 + 0b1; // expected-warning {{a binary constant is a GNU extension}}
}
int __VA_ARGS__; // expected-warning {{'__VA_ARGS__' can only stand in a macro with '...'}}
#ifdef __VA_ARGS__ // expected-warning {{'__VA_ARGS__' can only stand in a macro with '...'}}
#endif
#define PASS_ON(...) __VA_ARGS__
PASS_ON(int passed_on;)
#pragma GCC diagnostic ignored "-Winteger-overflow"
int overflowing[] = {1, 2147483647 + 1}; // expected-warning {{this overflows, so it is no constant expression}}
int not_evaluated = 0 ? 2147483647 + 1 : 2147483647u + 1 > 0;
struct spare from_literal = (struct spare){1}; // expected-warning {{the value of a compound literal as a constant}}
struct spare *pointed_at = &(struct spare){1};
char enclosed[] = ("ab"); // expected-warning {{parentheses around an array's string}}
inline int never_defined(void); // expected-warning {{'never_defined' is inline, so this file must define it}}
struct known;
struct known;
const struct known; // expected-warning {{a declaration that only mentions a known tag}}
const struct linked { struct linked *next; };
void mixes_arrays(int (*plain)[2], const int (*fixed)[2])
{
    fixed = plain; // expected-warning {{mixing pointers to arrays with different qualifiers needs C23}}
    (void)(fixed == plain); // expected-warning {{mixing pointers to arrays with different qualifiers needs C23}}
    fixed - plain; // expected-warning {{mixing pointers to arrays with different qualifiers needs C23}}
    plain ? fixed : plain; // expected-warning {{mixing pointers to arrays with different qualifiers needs C23}}
    for (struct counter { int n; } c = {0}; c.n;) // expected-warning {{a 'for' to declare a tag or an enumerator}}
        ;
}
