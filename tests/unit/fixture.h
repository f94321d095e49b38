/* tests/unit/fixture.h: cmocka, and a fresh Context for each test. */
#ifndef CLEF_TESTS_FIXTURE_H
#define CLEF_TESTS_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/context.h"

int fixture_setup(void **state);
int fixture_teardown(void **state);

/* The test finds its Context in `*state`. */
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

#endif
