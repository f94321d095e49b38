/* strings.h: POSIX's strcasecmp() and strncasecmp(), for interpreted programs. */
#ifndef __CLEF_STRINGS_H
#define __CLEF_STRINGS_H

#include <string.h>

#endif
