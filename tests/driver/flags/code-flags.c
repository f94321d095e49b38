// Flags that a running program can tell from their absence.
// RUN: %clef -O2 -falign-functions=200 -DALIGNED %s -o program; ./program
// RUN: %clef -O2 -DDEEP %s -o program; not ./program
// RUN: %clef -O2 -fno-optimize-sibling-calls -fno-inline -DDEEP %s -o program; ./program
// RUN: for flags in '-O2 -fsemantic-interposition' '-O2 -fno-plt -fsemantic-interposition'; do \
// RUN:     %clef $flags -fPIC -shared -DLIBRARY %s -o libanswer.so; %clef -DHOST %s ./libanswer.so -o program; ./program; done
// RUN: %clef -fno-plt -DHOST -c %s -o a.o; readelf -r a.o | grep 'GOTPCREL.* ask'
// RUN: %clef -fPIC -ftls-model=initial-exec -DLIBRARY -c %s -o a.o; readelf -r a.o | grep 'GOTTPOFF.* calls'
// RUN: not %clef -falign-functions=wide %s 2>&1 | grep "'-falign-functions=' takes a number up to 65536, not 'wide'"
#if defined(ALIGNED)
void first(void) {}
void second(void) {}

int main(void)
{
    void (*volatile both[])(void) = {first, second};
    return ((unsigned long)both[0] | (unsigned long)both[1]) % 256 != 0;
}
#elif defined(DEEP)
#include <execinfo.h>

static int depth(int more)
{
    static void *frames[32];
    return more ? depth(more - 1) : backtrace(frames, 32);
}

int main(int count, char **words)
{
    return depth(count + 9) < 12;
}
#elif defined(LIBRARY)
_Thread_local int calls;

int answer(void)
{
    return 1;
}

int ask(void)
{
    calls++;
    return answer();
}
#else
int ask(void);

int answer(void)
{
    return 2;
}

int main(void)
{
    return ask() != 2;
}
#endif
