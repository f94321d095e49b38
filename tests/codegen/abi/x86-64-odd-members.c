// tests/codegen/abi/x86-64-odd-members.c: where the psABI is silent, values are passed as GCC passes them.
// RUN: %S/both_ways.sh %clef gcc %s
typedef double OneDouble __attribute__((vector_size(8)));
typedef float Floats __attribute__((vector_size(16)));
typedef struct { float v; int none[0]; } NoInts;
typedef union { float v; char : 0; } NoBits;
typedef struct { Floats v; } Box;
typedef Box LooseBox __attribute__((aligned(1)));

float sum(OneDouble a, NoInts b, NoBits c, LooseBox d);

#ifdef CALLER
int main(void)
{
    _Alignas(16) char bytes[17];
    LooseBox *loose = (LooseBox *)(bytes + 1);
    *loose = (Box){{4000}};
    return sum((OneDouble){1}, (NoInts){20}, (NoBits){300}, *loose) != 4321;
}
#else
float sum(OneDouble a, NoInts b, NoBits c, LooseBox d) { return a[0] + b.v + c.v + d.v[0]; }
#endif
