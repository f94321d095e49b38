// tests/sema/cxx/unnamed-bit-fields.cpp: a list in braces passes over unnamed bit-fields.
// RUN: %clef %s -o %t && %t
struct S {
    int : 1, : 0;
    int a;
    int : 2, : 3, : 4;
    int b = 5;
    int : 1;
};

static int sum(S s) { return s.a * 10 + s.b; }

int main()
{
    S all[] = {1, 2, 3};
    return !(sum(all[0]) == 12 && sum(all[1]) == 35 && sum({6, 7}) == 67);
}
