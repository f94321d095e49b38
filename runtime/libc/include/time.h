/* time.h: the two clocks of C17 7.27, for interpreted programs. */
#ifndef __CLEF_TIME_H
#define __CLEF_TIME_H

#include <stddef.h>

typedef long time_t;
typedef long clock_t;
#define CLOCKS_PER_SEC 1000000L

time_t time(time_t *);
clock_t clock(void);
double difftime(time_t, time_t);

#endif
