// tests/sema/expr/unevaluated-uses.c: a static function needs no definition if only its type is used (C17 6.9p3).
// RUN: %clef -verify %s
// RUN: %clef -verify -x c++ %s
static int measured(void);
static int called(void); // expected-warning {{static and used, but never defined}}

int f(void)
{
    __typeof__(measured()) sum = called() + sizeof called() + sizeof(sizeof measured() + measured());
#ifdef __cplusplus
    return (decltype(measured()))sum;
#else
    return _Generic(measured(), int: sum);
#endif
}
