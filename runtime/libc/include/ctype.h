/* ctype.h: classes of characters (C17 7.4), for interpreted programs. */
#ifndef __CLEF_CTYPE_H
#define __CLEF_CTYPE_H

int isalnum(int);
int isalpha(int);
int isblank(int);
int iscntrl(int);
int isdigit(int);
int isgraph(int);
int islower(int);
int isprint(int);
int ispunct(int);
int isspace(int);
int isupper(int);
int isxdigit(int);
int tolower(int);
int toupper(int);

#endif
