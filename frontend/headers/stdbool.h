/* stdbool.h: the Boolean type (C17 7.18). */
#ifndef __CLEF_STDBOOL_H
#define __CLEF_STDBOOL_H

#if !defined __cplusplus && !defined __OPENCL_VERSION__
#define bool _Bool
#define true 1
#define false 0
#endif
#define __bool_true_false_are_defined 1

#endif
