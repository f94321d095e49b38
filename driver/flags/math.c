/* driver/flags/math.c: adds up the flags about floating arithmetic, by GCC's rules. A liberty is one way in which code
 * may depart from IEEE 754, such as assuming that there are no NaNs. -Ofast counts only if it is the last -O. It then
 * gives every liberty that no other flag forbids, whether that flag comes before it or after. */
#include "driver/flags/math.h"

void math_allow(MathRequest *request, unsigned liberties)
{
    request->allowed |= liberties;
    request->forbidden &= ~liberties;
}

void math_forbid(MathRequest *request, unsigned liberties)
{
    request->forbidden |= liberties;
    request->allowed &= ~liberties;
}

void math_settle(MathRequest *request, CodeOptions *code)
{
    if (request->is_ofast)
        request->allowed |= (MATH_FAST | MATH_FLUSHES_AT_START) & ~request->forbidden;
    code->strict_floats = request->traps && !(request->allowed & MATH_NO_TRAPS);
    code->math = request->allowed;
    /* Another order of operations can change the sign of a zero, and which exceptions are raised. */
    if (code->strict_floats || !(code->math & MATH_NO_SIGNED_ZEROS))
        code->math &= ~MATH_REASSOCIATES;
    code->fast_math = allows_math(code, MATH_FAST & ~MATH_CONTRACTS);
    code->finite_math = allows_math(code, MATH_FINITE);
    if (!request->has_contract_flag)
        code->fp_contract = code->math & MATH_CONTRACTS ? FP_CONTRACT_FAST : FP_CONTRACT_ON;
}
