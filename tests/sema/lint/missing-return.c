// tests/sema/lint/missing-return.c: only a function whose end can be reached lacks a return.
// RUN: %clef -verify %s
enum side { LEFT, RIGHT };
_Noreturn void stop(void);
int a(int n) { if (n) return 1; } // expected-warning {{without returning the 'int'}}
int b(int n) { while (1) if (n) break; } // expected-warning {{without returning}}
int c(int n) { switch (n) { case 0: return 1; } } // expected-warning {{without returning}}
_Noreturn void d(int n) { if (n) stop(); } // expected-warning {{declared never to return}}
int e(int n) { if (n) return 1; else stop(); }
int f(int n) { for (;;) if (n) return 1; }
int g(enum side s) { switch (s) { case LEFT: return 0; break; case RIGHT: return 1; } }
int h(void) { do { return 1; } while (0); }
int i(int n) { again: if (n--) goto again; __builtin_unreachable(); }
int main(void) {}
