// A C++ exception that passes through C runs its clean-ups, and is still caught further out.
// RUN: clang++-14 -c -fPIC -x c++ %s -o thrower.o
// RUN: for level in -O0 -O2; do %clef $level -fexceptions %s thrower.o -lstdc++ -o program; ./program; done
#ifdef __cplusplus
extern "C" int middle(int *count);

extern "C" int fail(void)
{
    throw 7;
}

int main()
{
    int count = 0;
    try {
        middle(&count);
    } catch (int thrown) {
        return !(thrown == 7 && count == 1);
    }
    return 1;
}
#else
int fail(void);

static void add_one(int **count)
{
    ++**count;
}

__attribute__((noinline)) static int inner(void)
{
    return fail() + 1;
}

int middle(int *count)
{
    int *guard __attribute__((cleanup(add_one))) = count;
    return inner();
}
#endif
