/* errno.h: error numbers (C17 7.5), for interpreted programs. */
#ifndef __CLEF_ERRNO_H
#define __CLEF_ERRNO_H

extern int __errno;
#define errno __errno

#define ENOENT 2
#define EBADF 9
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define EMFILE 24
#define ENOSPC 28
#define EDOM 33
#define ERANGE 34
#define EILSEQ 84

#endif
