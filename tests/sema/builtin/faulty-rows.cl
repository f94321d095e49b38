// tests/sema/builtin/faulty-rows.cl: each faulty row of --builtins gets one message, at its line.
// RUN: not %clef -ferror-limit=0 --builtins=%S/faulty-rows.def %s 2>&1 | grep -v " | " \
// RUN:   | FileCheck --implicit-check-not=error: %S/faulty-rows.def
// RUN: seq -f 'BUILTIN(row%g, RETURNS(int))' 5000 > %t.def
// RUN: not %clef --builtins=%t.def %s 2>&1 | grep ':4097:1: .*more than the limit of 4096 rows'
// RUN: printf 'BUILTIN(row,\xc2\xa0RETURNS(int))' > %t.def
// RUN: not %clef --builtins=%t.def %s 2>&1 | grep ':1:13: .*found U+00A0 (no-break space)'
// RUN: not %clef --builtins=%t.absent %s 2>&1 | grep "cannot read"
kernel void k(void) {}
