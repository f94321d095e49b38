// tests/ir/interpreter/c-builtins.cl: a kernel can call the C library through builtins, with the same checks.
// RUN: %clef run %s --global 1 out=zeros:6 last=0 > interpreted
// RUN: printf 'b-7\nplain 1,2\nout = 2 1 1 3 3 0\n' | diff - interpreted
// RUN: not %clef run %s --global 1 out=zeros:6 last=1 2>&1 | grep "c-builtins.cl:11:.* reads text.3.; 'text' has 3 el"

// The library has a function of this name too.
kernel void div(global int *out, char last)
{
    char text[3] = {'a', 'b', last}, other[8], *block = __builtin_malloc(4);
    __builtin_bzero(block, 4);
    out[0] = __builtin_strlen(text);
    out[1] = __builtin_memcmp(text, block, 2) > 0;
    out[2] = __builtin_strchr(text, 'b') - text;
    out[3] = __builtin_snprintf(other, sizeof other, "%s%d", text + 1, -7);
    out[4] = __builtin_stpcpy(block, other) - block;
    out[5] = __builtin_strcmp(block, other);
    __builtin_puts(block);
    __builtin_free(block);
    printf("plain %v2d\n", (int2)(1, 2));
}
