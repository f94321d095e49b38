/* tests/unit/fixture.c: makes and releases each test's Context. */
#include "tests/unit/fixture.h"

#include <stdlib.h>

int fixture_setup(void **state)
{
    Context *context = malloc(sizeof *context);
    if (!context)
        return -1;
    context_init(context);
    *state = context;
    return 0;
}

int fixture_teardown(void **state)
{
    context_release(*state);
    free(*state);
    return 0;
}
