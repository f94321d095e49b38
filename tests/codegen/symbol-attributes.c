// tests/codegen/symbol-attributes.c: aliases, weak symbols, sections, constructors and asm labels reach the linker.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

static int order;

__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor)) static void third(void) { order = order * 10 + 3; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }

static int hidden_work(int n) { return n + 1; }
int public_work(int) __attribute__((alias("later_alias")));
int later_alias(int) __attribute__((alias("hidden_work")));
int soft_work(int) __attribute__((weak, alias("hidden_work")));
int firm_work(int) __attribute__((alias("soft_work")));
int counter = 5;
extern int same_counter __attribute__((alias("counter")));

extern int absent(void) __attribute__((weak));
static int also_absent(void) __attribute__((weakref("nobody_defines_this")));
extern int magnitude(int) __asm__("abs");

__attribute__((used, section("entries"))) static const int entry = 77;
extern const int __start_entries[];

int main(void)
{
    CHECK(order == 123 && public_work(1) == 2 && firm_work(2) == 3 && same_counter == 5);
    CHECK(!absent && !also_absent && magnitude(-4) == 4 && __start_entries[0] == 77);
}
