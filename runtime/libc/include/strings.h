/* strings.h: POSIX's strcasecmp() and its neighbours, for interpreted programs. */
#ifndef __CLEF_STRINGS_H
#define __CLEF_STRINGS_H

#include <string.h>

void bzero(void *, size_t);
int bcmp(const void *, const void *, size_t);
char *index(const char *, int);
char *rindex(const char *, int);

#endif
