/* bits/floatn.h: wraps glibc's header, which takes any GCC since 4.3 to have __float128 with its complex mode and
 * its builtins. clef has only the type. */
#include <features.h>

#pragma push_macro("__GNUC_PREREQ")
#undef __GNUC_PREREQ
#define __GNUC_PREREQ(major, minor) ((major) * 100 + (minor) < 403)
#include_next <bits/floatn.h>
#pragma pop_macro("__GNUC_PREREQ")
