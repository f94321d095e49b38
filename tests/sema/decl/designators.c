// tests/sema/decl/designators.c: designators and left-out braces put each value where C17 6.7.9 says.
// RUN: %clef %s -o %t && %t
struct inner { int a[2]; union { int u; char c; }; };
struct outer { struct inner in[2]; char text[4]; int last; };
static const struct outer flat = {1, 2, 3, 4, 5, 6, "ab", 7};
static const struct outer named = {.in[1].a[1] = 5, 6, "xy", .in[0].c = 9, .text[2] = 'z'};
static const struct inner range[] = {[0 ... 2].a = {1, 2}, [1].a[0] = 8};
int main(void)
{
    return !(flat.in[1].u == 6 && flat.text[1] == 'b' && flat.last == 7 && named.in[1].u == 6 && named.in[0].c == 9 &&
             named.text[1] == 'y' && named.text[2] == 'z' && sizeof range == 3 * sizeof *range && range[0].a[0] == 1 &&
             range[1].a[0] == 8 && range[1].a[1] == 2 && range[2].a[0] == 1);
}
