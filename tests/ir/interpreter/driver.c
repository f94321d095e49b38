// tests/ir/interpreter/driver.c: the driver interprets under CLEF_CHECK, and when it finds no LLVM.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: host() { env OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so CLEF_CACHE_DIR= "$@" 2>&1; }; \
// RUN:     host CLEF_CHECK=1 PATH= ./host 0 | diff - <(echo 7); \
// RUN:     host CLEF_CHECK=1 ./host 1 | FileCheck %s --check-prefix=FAULT --implicit-check-not=error; \
// RUN:     host CLEF_CHECK=races,bounds ./host 1 | FileCheck %s --check-prefix=FAULT --implicit-check-not=error; \
// RUN:     host CLEF_CHECK=races ./host 1 | grep "^program.cl:1:34: error: work-item 0 writes out.1.; .out. has 1 element$"; \
// RUN:     host CLEF_CHECK=rases ./host 0 | FileCheck %s --check-prefix=MISSPELT; \
// RUN:     host CLEF_LLC= PATH=/absent ./host 0 | FileCheck %s --check-prefix=ALONE --implicit-check-not=error
#include "../../runtime/host.h"

// FAULT: :1:34: error: work-item 0 writes out[1]; 'out' has 1 element [--check=bounds]
// FAULT: {{^}}-14{{$}}
// MISSPELT: error: {{.*}}CLEF_CHECK
// MISSPELT: {{^}}-11{{$}}
// ALONE: are not installed, so the kernels are interpreted
// ALONE: {{^}}7{{$}}
int main(int count, char **words)
{
    char options[32];
    snprintf(options, sizeof options, "-DPLACE=%s", words[count - 1]);
    printf("%d\n", run_kernel("kernel void k(global int *out) { out[PLACE] = 7; }", options));
    return 0;
}
