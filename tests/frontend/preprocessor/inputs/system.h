#pragma GCC system_header
#define ONLY_MACROS 2
in_system_header
