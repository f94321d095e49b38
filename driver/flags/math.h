/* driver/flags/math.h: what -ffast-math, its parts and their opposites add up to. */
#ifndef CLEF_DRIVER_FLAGS_MATH_H
#define CLEF_DRIVER_FLAGS_MATH_H

#include "driver/job.h"

/* Each takes a set of MathLiberty. Of two flags about one liberty, the later counts. */
void math_allow(MathRequest *request, unsigned liberties);
void math_forbid(MathRequest *request, unsigned liberties);

/* After the last flag. */
void math_settle(MathRequest *request, CodeOptions *code);

#endif
