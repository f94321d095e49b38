/* runtime/runner/main.c: the program that `clef run --native` links with the kernels and the engine.
 * Its two arguments are the paths of the plan and of the outcome (plan.h). */
#include <stdlib.h>

#include "runtime/runner/runner.h"

extern ProgramInfo clef_program;

int main(int count, char **words)
{
    FILE *plan = count == 3 ? fopen(words[1], "rb") : NULL, *outcome = plan ? fopen(words[2], "wb") : NULL;
    if (outcome) {
        program_connect(&clef_program);
        runner_carry_out(&clef_program, plan, outcome);
    }
    exit(!outcome || ferror(outcome) || fclose(outcome) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}
