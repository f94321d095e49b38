#ifndef ELSE
#define ELSE
#else
otherwise
#endif
