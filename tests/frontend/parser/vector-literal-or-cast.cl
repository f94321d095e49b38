// tests/frontend/parser/vector-literal-or-cast.cl: after a vector type, parentheses hold a literal unless they hold a type.
// RUN: %clef -verify %s
// expected-no-diagnostics
typedef float2 pair;
_Static_assert((int2)(1, 2).y == 2, "a literal, and then a swizzle");
_Static_assert(sizeof((pair)(1.0f, 2.0f).xyxy) == 16, "through a typedef too");
_Static_assert(((int2)(bool)7).y == -1, "two casts");
_Static_assert((int)(1, 2) == 2, "a scalar's cast takes a comma expression");
