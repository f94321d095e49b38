first_wrapper __INCLUDE_LEVEL__
#if __has_include_next(<wrapped.h>)
#include_next <wrapped.h>
#endif
