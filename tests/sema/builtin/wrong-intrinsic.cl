// tests/sema/builtin/wrong-intrinsic.cl: a row that does not fit the intrinsic it names is blamed at the call.
// RUN: echo 'BUILTIN(probe, RETURNS(int), TAKES(float), LOWER_TO_INTRINSIC(bitreverse))' > %t.def
// RUN: not %clef --builtins=%t.def %s -o %t.ll 2> %t.log && test "$(grep -c error: %t.log)" = 1
// RUN: grep -F ":7:12: error: the row of 'probe' cannot be lowered to 'llvm.bitreverse'" %t.log
int reversed(float x)
{
    return probe(x);
}
