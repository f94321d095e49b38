/* support/literal/powers.h: the powers of ten that a double holds exactly, for reading and writing decimal numbers. */
#ifndef CLEF_SUPPORT_LITERAL_POWERS_H
#define CLEF_SUPPORT_LITERAL_POWERS_H

static const double exact_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                             1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

#endif
