# tests/driver/run/c-faults.py: a C program's fault is reported at its own line, even if it happens in the library.
# RUN: python3 %s %clef
import resource
import subprocess
import sys
from pathlib import Path

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdio", "stdlib", "string"))
FAULTS = [
    ("int a[4];", "for (int i = 0; i <= 4; i++) a[i] = i;", "writes a[4]; 'a' has 4 elements"),
    ("char s[4];", 'strcpy(s, "four");', "writes s[4]"),
    ("char s[4];", 'sprintf(s, "%d", 12345);', "writes s[4]"),
    ("char s[4];", 'scanf("%s", s);', "writes s[4]"),
    ("char s[2] = {65, 66};", "puts(s);", "reads s[2]"),
    ("char *s = \"text\";", "s[0] = 0;", "read-only"),
    ("int *p = malloc(8); free(p);", "*p = 1;", "after it was freed"),
    ("int *p = malloc(8), *q = realloc(p, 16);", "*p = 1;", "after it was freed"),
    ("int *p = malloc(8); free(p);", "free(p);", "freed already"),
    ('int *p = malloc(8); free(p); printf("%d", 1);', "*p = 1;", "after it was freed"),
    ("int *p = malloc(4); free(p); for (int i = 0; i < 61; i++) free(malloc(4)); malloc(4);", "*p = 1;", "was freed"),
    ("int *p; { int x; p = &x; }", "free(p);", "malloc() did not give"),
    ("int *p = calloc(1, 4); p = realloc(p, 8);", "if (p[0] == 0 && p[1]) abort();", "never set"),
    ("static int s; int x; memcpy(&s, &x, 4);", "if (s) abort();", "never set"),
    ("FILE *f = tmpfile(); fclose(f);", "fflush(f);", "after it was freed"),
    ("", 'fprintf(NULL, "a");', "null pointer"),
    ('rename("p.c", "moved.c");', 'fopen("moved.c", "w");', "the interpreter itself depends on"),
    ("int x;", "realloc(&x, 8);", "malloc() did not give"),
    ("int *p = NULL;", "*p = 1;", "null pointer"),
    ("int x;", "if (x) puts(\"\");", "never set"),
    ("int x;", 'printf("%d", x);', "never set"),
    ("double *p = malloc(8);", 'printf("%f", *p);', "never set"),
    ("char s[4];", "puts(s);", "never set"),
    ("char s[4];", 'strcat(s, "a");', "never set"),
    ("int *p;", 'scanf("%d", p);', "never set"),
    ("int x;", "putchar(x);", "never set"),
    ("int x;", "exit(x);", "never set"),
    ("", 'printf("%d %d", 1);', "takes more arguments than the call has given"),
    ("", "assert(argc == 2);", "fails the assertion 'argc == 2'"),
    ("", "abort();", "calls abort()"),
    ('FILE *f = fopen("absent", "r");', "fgetc(f);", "null pointer"),
    ("FILE *f = tmpfile(); fclose(f);", "fputc(1, f);", "after it was freed"),
    ("", 'fopen("p.c", "w");', "the interpreter itself depends on"),
    ("", 'fopen("/proc/self/mem", "r+");', "the interpreter itself depends on"),
    ("int v[argc];", "v[argc] = 1;", "writes v[1]; 'v' has 1 element"),
    ("int *p; { int x = 1; p = &x; }", "return *p;", "reads 'x' after its lifetime has ended"),
    ("int fork(void);", "fork();", "defines 'fork'"),
]


def run(source, *words):
    Path("p.c").write_text(source)
    return subprocess.run([sys.argv[1], "run", "-w", "p.c", *words], input="toolong", capture_output=True, text=True)


for setup, fault, message in FAULTS:
    result = run(f"{HEADERS}int main(int argc, char **argv) {{ {setup}\n{fault}\n}}\n")
    first = result.stderr.partition("\n")[0]
    assert result.returncode == 1 and first.startswith("p.c:6:") and message in first, (fault, result)

result = run(HEADERS + 'int main(void) { printf("before"); abort(); }')
assert (result.returncode, result.stdout) == (1, "before"), result
result = run(HEADERS + 'void bye(void) { puts("bye"); } int main(void) { atexit(bye); exit(7); }')
assert (result.returncode, result.stdout, result.stderr) == (7, "bye\n", ""), result
result = run('int puts(const char *); int strlen(int x) { return x; } int main(void) { puts("abc"); return strlen(2); }')
assert (result.returncode, result.stdout) == (2, "abc\n"), result
assert run("int main() {}").returncode == 0
assert "never set" in run("int main(void) { int x; return x; }").stderr
assert "steps" in run("int main(void) { for (;;); }", "--steps=1000").stderr
assert "--native" in run("int main(void) {}", "--native").stderr
assert "--gdb" in run("int main(void) {}", "--gdb").stderr
assert "defines no" in run("int main(void);").stderr

assert run("int f(void) { return f(); } int main(void) { return f(); }").stderr.count("note:") == 2
padded = "int main(void) { struct { char c; short s; } x; x.c = 65, x.s = 0x4242; fwrite(&x, sizeof x, 1, stdout); }"
assert run(HEADERS + padded).stdout[::2] == "AB"

# A pointer to a variable of a call that has returned matches no later variable, however many there have been.
stale = """int *address(void) { int x = 0, *p = &x; return p; }
int is_same(int *p) { int y; return p == &y; }
int main(void) { int *p = address(); for (int i = 0; i < 5000; i++) if (is_same(p)) return 2; }"""
assert run(stale).returncode == 0

# Large objects take memory only where they are touched.
sparse = """static char s[250 << 20];
int main(void) { char *m = malloc(sizeof s), *c = calloc(sizeof s, 1); m[9] = 2; s[9] = 3; return m[9] + s[9] + c[9]; }"""
assert run(HEADERS + sparse).returncode == 5
assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 400 << 10

# A .c file of kernels is still OpenCL C.
kernels = "/* main() */ kernel void k(global int *x) { x[0] = 5; }\n#ifdef HOST\nint main(void) {}\n#endif\n"
assert run(kernels, "x=0").stdout == "x = 5\n"
assert run("#define ENTRY __kernel\nENTRY void k(global int *x) { *x = 6; }", "x=0").stdout == "x = 6\n"
both = "#ifdef __OPENCL_VERSION__\nkernel void k(global int *x) { *x = 7; }\n#else\nint main(void) {}\n#endif\n"
assert run(both, "x=0").stdout == "x = 7\n"
assert "'y'" in run("kernel void k(global int *x) { *x = y; }", "x=0").stderr.partition("\n")[0]
assert run("#if 0\nkernel void k(void) {}\n#endif\n#define START main\nint START(void) { return 3; }").returncode == 3
assert run("typedef int kernel; kernel f(void) { return 4; } int main(void) { int local = f(); return local; }").returncode == 4
assert "'y'" in run("int main(void) { int global = y; }").stderr.partition("\n")[0]

# A program's own header wins over the library's.
Path("own").mkdir(exist_ok=True)
Path("own/time.h").write_text("#define HOUR 5\n")
Path("errno.h").write_text("#define MINUTE 1\n")
assert run('#include <time.h>\n#include "errno.h"\nint main(void) { return HOUR + MINUTE; }', "-Iown").returncode == 6
Path("errno.h").unlink()

# Each source has its own macros and static names, and its own places.
Path("q.c").write_text("#include <string.h>\nstatic int n = 2;\n#ifndef P\nint at(int *a, int i) { return a[i * n]; }\n#endif\n")
two = HEADERS + """#define P
static int n = 1;
int at(int *, int);
int main(int argc, char **argv) { int a[3] = {0, 0, 9}; puts(argv[argc - 1]); return at(a, argc - n); }"""
result = run(two, "q.c", "--", "q.c")
assert (result.returncode, result.stdout) == (9, "q.c\n"), result
assert run(two, "q.c", "one", "two").stderr.startswith("q.c:4:32: error: the program reads a[4]")
