// tests/codegen/cxx/variadic-empty-class.cpp: va_arg takes no room for an empty class, alone or at a struct's start.
// RUN: %S/../run_everywhere.sh %clef %s
struct Empty {};
struct Long { Empty e; long n; };
struct Double { Empty e; double n; };

static long in_order(int first, ...)
{
    __builtin_va_list list;
    __builtin_va_start(list, first);
    Long a = __builtin_va_arg(list, Long);
    Double b = __builtin_va_arg(list, Double);
    return a.n * 100 + b.n * 10 + __builtin_va_arg(list, long);
}

static int after_empty(int skipped, ...)
{
    __builtin_va_list list;
    __builtin_va_start(list, skipped);
    while (skipped--)
        __builtin_va_arg(list, int);
    __builtin_va_arg(list, Empty);
    return __builtin_va_arg(list, int);
}

int main()
{
    if (in_order(0, Long{{}, 1}, Double{{}, 2}, 3L) != 123)
        return 1;
    return after_empty(0, Empty(), 6, 7) != 6 || after_empty(5, 1, 2, 3, 4, 5, Empty(), 6, 7) != 6;
}
