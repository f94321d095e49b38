"""Writes C programs that are very long, or nested nearly as deeply as clef allows, into the current folder."""

from pathlib import Path

LONG, DEEP = 30000, 1000


def in_function(body):
    return f"struct s {{ struct s *next; int a[2]; }}; int g(int); int f(int x, float y, int *p, struct s *s) {{ {body} }}"


def returning(expression):
    return in_function(f"return {expression};")


def each(pattern, count=LONG):
    return "".join(pattern.format(n=n, previous=n - 1) for n in range(1, count))


PROGRAMS = {
    "flat-sum": returning("x" + " + x - 1L + y * y" * LONG),
    "flat-logic": returning("x" + " && x < 3" * LONG + " || y" * LONG),
    "flat-condition": in_function("if (x" + " && x < 3" * LONG + " || !y" * LONG + ") return 1; return 0;"),
    "flat-comma": returning("x" + ", *s, g(x)" * LONG),
    "flat-else-if": in_function(each("if (x == {n}) return {n}; else ") + "return 0;"),
    "flat-constant-else-if": in_function(each("if (x == {n}) return {n}; else if (0) x++; else ") + "return 0;"),
    "flat-cases": in_function("switch (x) {" + each("case {n}: ") + "return 1; } return 0;"),
    "flat-calls": "static int f0(void) { return 0; }" + each("static int f{n}(void) {{ return f{previous}(); }}")
                  + f"int main(void) {{ return f{LONG - 1}(); }}",
    "flat-addresses": "static void *p0;" + each("static void *p{n} = &p{previous};") + f"void *last = &p{LONG - 1};",
    "flat-aliases": each('int a{previous}(void) __attribute__((alias("a{n}")));', 200000)
                    + "int a199999(void) { return 0; }",
    "flat-old-parameters": "int f(p0" + each(", p{n}", 200000) + ")" + each(" char p{n};", 200000) + " { return p1; }",
    "flat-pointed-structs": "struct s0 { int a; };" + each("struct s{n} {{ struct s{previous} *a; }};")
                            + f"struct s{LONG - 1} last;",
    "flat-clean-ups": in_function(each("int v{n}[x]; if (y) return {n}; ") + "return 0;"),
    "flat-gotos-out": in_function("{" + each("int v{n}[x]; if (y) goto out{n}; ") + "}"
                                  + each("out{n}: g({n}); ") + "return 0;"),
    "flat-falling-designators": "int a[] = {" + each("[1000000 - {n}] = {n}, ", 300000) + "};",
    "flat-scattered-designators": "struct { int a[300007]; } s = {" + each(".a[{n} * 7919L % 300007] = 1, ", 300000) + "};",
    "flat-local-labels": in_function(each("__label__ l{n}; ", 100000) + each("goto l{n}; l{n}: ", 100000) + "return 0;"),
    "flat-associations": returning("_Generic(x" + each(", char (*)[{n}]: {n}", 100000) + ", default: 0)"),
    "flat-gotos-back": in_function("int v[x]; again: " + each("int v{n}[x]; if (y) goto again; ", 60000) + "return 0;"),
    "flat-unnamed-bit-fields": "struct {" + "int : 0;" * 100000 + "int a; } s[] = {" + "1, " * 100000 + "};",
    "flat-range-switches": "enum e {" + each("e{n}, ") + "}; int f(enum e x) {"
                           + f"switch (x) {{ case e1 ... e{LONG - 1}: x++; }}" * LONG + "return 0; }",
    "flat-packs": "#pragma GCC diagnostic ignored \"-Wignored-pragmas\"\n" + "#pragma pack(push, 1)\n" * 100000
                  + "#pragma pack(pop, unknown)\n" * 100000 + "int x;",
    "flat-steps": f"int a[{LONG}];" + in_function("p = a;" + "*p++ = x;" * LONG + "return 0;"),
    "flat-empty-blocks": in_function(each("goto l{n}; l{n}: ") + "return x;"),
    "flat-phis": in_function(each("int v{n} = g(x);") + "if (x) { if (y) {" + each("v{n} = g(x);") + "} }"
                             + each("g(v{n});") + "return 0;"),
    "deep-doubling": "static int f0(int x) { return x; }"
                     + each("static int f{n}(int x) {{ return f{previous}(f{previous}(x)); }}", 40)
                     + "int last(int x) { return f39(x); }",
    "deep-unrolling": in_function(each('_Pragma("unroll") for (int i{n} = 0; i{n} < 200; i{n}++) ', 5) + "; return x;"),
    "deep-unions": "union u0 { float a; };" + each("union u{n} {{ union u{previous} a, b; }};", 100)
                   + "float f(union u99 u) { return 0; }",
    "deep-sum": returning("x + (" * DEEP + "x" + ")" * DEEP),
    "deep-calls": returning("g(" * DEEP + "y" + ")" * DEEP),
    "deep-index": returning("p[" * DEEP + "x" + "]" * DEEP),
    "deep-choice": returning("x ? y : " * DEEP + "x"),
    "deep-update": returning("x += " * DEEP + "y"),
    "deep-logic": returning("x && (y || (" * (DEEP // 2) + "x" + ")" * DEEP),
    "deep-members": returning("s" + "->next" * (DEEP // 2) + "->a[x]"),
    "deep-statements": in_function("while (x) if (y) { " * (DEEP // 3) + "x++;" + " }" * (DEEP // 3)),
    "deep-statement-expressions": returning("({ " * (DEEP // 3) + "x" + "; })" * (DEEP // 3)),
}

for name, text in PROGRAMS.items():
    Path(f"{name}.c").write_text(text + "\n")
Path("captures.cl").write_text("int f(int x) {" + each("int v{n} = x;", 10000)
                               + "return ^{ return 0" + each(" + v{n}", 10000) + "; }(); }\n")
