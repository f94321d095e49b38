// tests/builtins/argument-pack.c: a wrapper that hands on its `...` gives way to the external function of its name.
// RUN: %clef -O2 %s -o %t && %t | grep -x '1 two'
int __printf_chk(int level, const char *format, ...);

extern inline __attribute__((gnu_inline, always_inline)) int printf(const char *format, ...)
{
    return __printf_chk(1, format, __builtin_va_arg_pack());
}

int main(void)
{
    printf("%d %s\n", 1, "two");
}
