// tests/sema/cxx/programs/constants.cpp: a choice between constants is an object and a constant, and enumerations may be declared again.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

const int one = 1, two = 2, three = 3;
int variable = 5;
char sized[one > two ? one : two ? three : two];
static_assert((false ? variable : two) == 2, "only the chosen operand is read");

enum class Colour : char;
enum class Colour : char { red = 4 };
enum class Colour : char;
enum class Plain;
enum class Plain : int { first = 6 };

enum Wide { wide = 1LL << 40 };
enum Top { top = 0xffffffffu };
enum Huge { huge = ~0ULL };

typedef int newton;
typedef long deleted;
struct Force { operator newton() const { return 7; } explicit operator deleted() const { return 8; } };

int main() {
    const int &bound = variable ? one : two;
    SHOW(&bound == &one);
    SHOW(&(variable ? two : one) == &two);
    SHOW(&(true ? one : two) == &one);
    decltype(true ? one : two) reference = three;
    SHOW(&reference == &three);
    SHOW(sizeof sized);
    SHOW((int)Colour::red + (int)Plain::first);
    SHOW(wide > -1);
    SHOW(top > -1);
    SHOW(huge > 0 && sizeof +huge == 8);
    SHOW((newton)Force() * (deleted)Force());
}
