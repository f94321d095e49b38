// tests/sema/builtin/inline-wrappers.c: a wrapper like glibc's gives way to the external function of its name.
// RUN: %clef -O2 %s -o %t && %t | grep -x '1 two'
int __printf_chk(int level, const char *format, ...);

extern inline __attribute__((gnu_inline, always_inline)) int printf(const char *format, ...)
{
    return __printf_chk(1, format, __builtin_va_arg_pack());
}

extern inline __attribute__((gnu_inline, always_inline)) char *strcpy(char *to, const char *from)
{
    return __builtin___strcpy_chk(to, from, __builtin_object_size(to, 1));
}

int main(int count, char **words)
{
    char copy[8];
    printf("%d %s\n", count, strcpy(copy, words[1] ? words[1] : "two"));
}
