// tests/sema/builtin/row-sections.cl: a file of rows may gate a section, and include a file that lies beside it.
// RUN: mkdir -p %t.rows
// RUN: echo 'BUILTIN(included, RETURNS(int))' > %t.rows/more.def
// RUN: %clef -cl-std=CL1.2 -verify --builtins=%S/row-sections.def %s
// RUN: %clef -cl-std=CL2.0 -fsyntax-only --builtins=%S/row-sections.def %s
// RUN: echo '#include "more.def"' > %t.rows/all.def
// RUN: %clef builtins --builtins=%t.rows/all.def included | grep -F 'int included(void)'
// RUN: echo '#include "all.def"' > %t.rows/more.def
// RUN: not %clef --builtins=%t.rows/all.def %s 2>&1 | grep 'more.def:1:10: error: .* cannot include another'
// RUN: rm %t.rows/more.def
// RUN: not %clef --builtins=%t.rows/all.def %s 2>&1 | grep 'all.def:1:10: .*more.def'
void f(void)
{
    before();
    first();  // expected-error {{'first' needs OpenCL C 2.0}}
    second(); // expected-error {{'second' needs OpenCL C 2.0}}
    after();
}
