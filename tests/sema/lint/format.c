// tests/sema/lint/format.c: a printf format is set beside its arguments.
// RUN: %clef -verify %s
int printf(const char *format, ...);
__attribute__((format(printf, 2, 3))) void log_line(int level, const char *format, ...);
void f(int n, long l, float x, char *s)
{
    printf("%d %5ld %.*f %s %p %zu %hhx %%\n", n, l, n, x, s, s, sizeof n, n);
    printf("%d", l); // expected-warning {{'%d' is for 'int', but this argument is 'long'}}
    printf("%s", n); // expected-warning {{is for 'char *'}}
    log_line(0, "%f", n); // expected-warning {{is for 'double'}}
    printf("%d %d", n); // expected-warning {{no argument is left}}
    printf("%y", n); // expected-warning {{not a valid conversion}}
    printf("none", n); // expected-warning {{no conversion for this argument}}
}
