// tests/ir/interpreter/domain.cl: outside its domain a function gives NaN, whichever C library clef was built with.
// RUN: %clef run %s x=-18419084.600097597,-300.5,0.5,1 | grep -qxE 'x = -?nan -?nan -?nan 0'
kernel void k(global double *x) { x[get_global_id(0)] = acosh(x[get_global_id(0)]); }
