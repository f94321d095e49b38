// tests/frontend/preprocessor/include-guards.c: a header is passed over only when reading it would give nothing.
// RUN: %clef -E -P %s | tr '\n' ' ' | FileCheck --match-full-lines %s
#include "inputs/guarded.h"
#include "inputs/guarded.h"
#include "inputs/trailing.h"
#include "inputs/trailing.h"
#include "inputs/else.h"
#include "inputs/else.h"
#include "inputs/once.h"
#include "inputs/once.h"
#undef GUARD
#include "inputs/guarded.h"
// CHECK: guarded trailing trailing otherwise once guarded
