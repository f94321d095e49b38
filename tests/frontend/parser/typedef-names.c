// tests/frontend/parser/typedef-names.c: whether a name is a type depends on the scope at that very token.
// RUN: %clef -verify %s
// expected-no-diagnostics
#define IS(e, T) _Static_assert(_Generic((e), T: 1, default: 0), #e)
typedef int len;
void variables(void) { { len len; IS(len, int); } { unsigned len; IS(len, unsigned); } }
void same_declaration(void) { char len, n[sizeof len]; _Static_assert(sizeof n == 1, ""); }
void enumerator(void) { enum { len, two = len + 1 }; _Static_assert(two == 1, ""); }
void after_for(void) { for (int len = 0;;) if (len) return; len n; IS(n, int); }
void after_if(void) { if (sizeof(enum { len })) return; len n; IS(n, int); }
void prototype(int len); len after_prototype;
int n;
int (*nested(long len))(char n) { len = 1; IS(n, int); IS(len, long); return 0; }
void unnamed(int (len), len n);
IS(&unnamed, void (*)(int (*)(int), int));
struct s { unsigned len : 2; const len : 2; } bits = {.len = 1};
void label(void) { len: goto len; len n; IS(n, int); }
void grouped(void) { long (len); IS(len, long); }
