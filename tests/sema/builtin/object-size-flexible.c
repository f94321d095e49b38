// tests/sema/builtin/object-size-flexible.c: an initialised flexible array is part of its object.
// RUN: %clef %s -o %t && %t
// RUN: %clef -O2 %s -o %t && %t
struct Text {
    int length;
    char bytes[];
} text = {7, "abcdefg"};

int main(void)
{
    volatile __SIZE_TYPE__ size = sizeof text + 8;
    __builtin___memset_chk(&text, 0, size, __builtin_object_size(&text, 0));
    return text.bytes[6] != 0 || __builtin_object_size(&text, 0) < size;
}
