// tests/codegen/abi/empty-eightbytes.cpp: on x86-64, eight bytes that hold only an empty class take no register.
// RUN: %S/both_ways.sh %clef clang-14 %s
struct Empty {};
struct Long { Empty e; long n; };
struct Double { Empty e; double n; };
struct Odd { Empty e[8]; char n[3]; };

long take(Long a, Double b, Odd c, long after);
Long make_long(long n);
Double make_double(double n);
Odd make_odd(char n);

#ifdef CALLER
int main()
{
    Long a = make_long(1);
    Double b = make_double(2);
    Odd c = make_odd(3);
    return a.n != 1 || b.n != 2 || c.n[2] != 3 || take(a, b, c, 4) != 1234;
}
#else
long take(Long a, Double b, Odd c, long after) { return a.n * 1000 + b.n * 100 + c.n[2] * 10 + after; }
Long make_long(long n) { return {{}, n}; }
Double make_double(double n) { return {{}, n}; }
Odd make_odd(char n) { return {{}, {0, 0, n}}; }
#endif
