// tests/runtime/undefined.cl: what a kernel uses, the program must define, even if the C library has that name.
// RUN: for way in --native --check=all; do not %clef run %s $way -DCARELESS out=0 2>&1 | FileCheck %s; done
// RUN: for way in --native --check=all; do %clef run %s $way out=5 | grep -x 'out = 1'; done

// CHECK-DAG: undefined.cl:[[@LINE+1]]:5: error: a kernel uses 'rand', which the program declares but does not define
int rand(void);
// CHECK-DAG: undefined.cl:[[@LINE+1]]:21: error: a kernel uses 'limit'
extern constant int limit;

int only_for_dead_code(void);
int dead(void) { return only_for_dead_code(); }

kernel void k(global int *out)
{
    char text[4] = {*out};
    *out = __builtin_strlen(text);
#ifdef CARELESS
    *out = rand() + limit;
#endif
}
