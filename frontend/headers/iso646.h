/* iso646.h: alternative spellings (C17 7.9). */
#ifndef __CLEF_ISO646_H
#define __CLEF_ISO646_H

#ifndef __cplusplus
#define and &&
#define and_eq &=
#define bitand &
#define bitor |
#define compl ~
#define not !
#define not_eq !=
#define or ||
#define or_eq |=
#define xor ^
#define xor_eq ^=
#endif

#endif
