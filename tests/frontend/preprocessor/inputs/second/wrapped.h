second_wrapped __INCLUDE_LEVEL__ __has_include_next(<wrapped.h>)
#include "sibling.h"
