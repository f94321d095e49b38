// tests/frontend/parser/old-style.c: old-style definitions, implicit int and implicit declarations run as C89 has them.
// RUN: %clef -std=c89 %s -o %t && %t
narrow(c, f, p) char c, *p; float f; { return c + (int)(f * 2) + *p + (sizeof f == 4); }
static count = 2;
main() { char one = 1; return narrow(256 + 3, 1.5, &one) + later(count) != 12; }
later(n) { return n * 2; }
