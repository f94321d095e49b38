/* errno.h: error numbers (C17 7.5), for interpreted programs. */
#ifndef __CLEF_ERRNO_H
#define __CLEF_ERRNO_H

extern int __errno;
#define errno __errno

#define ENOENT 2
#define ENOMEM 12
#define EINVAL 22
#define EDOM 33
#define ERANGE 34
#define EILSEQ 84

#endif
