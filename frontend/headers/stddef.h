/* stddef.h: common definitions (C17 7.19). A C library's header asks for only some by defining __need_NAME first. */
#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && !defined __need_NULL && \
    !defined __need_wint_t
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL
#ifndef __CLEF_STDDEF_H
#define __CLEF_STDDEF_H
#define offsetof(type, member) __builtin_offsetof(type, member)
#if (defined __STDC_VERSION__ && __STDC_VERSION__ >= 201112L) || defined __cplusplus
typedef struct {
    long long __long_long;
    long double __long_double;
} max_align_t;
#endif
#endif
#endif

/* OpenCL C has size_t and ptrdiff_t built in. */
#if defined __need_size_t && !defined _SIZE_T && !defined __OPENCL_VERSION__
#define _SIZE_T
typedef __SIZE_TYPE__ size_t;
#endif
#if defined __need_ptrdiff_t && !defined _PTRDIFF_T && !defined __OPENCL_VERSION__
#define _PTRDIFF_T
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
#if defined __need_wchar_t && !defined _WCHAR_T && !defined __cplusplus
#define _WCHAR_T
typedef __WCHAR_TYPE__ wchar_t;
#endif
#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif
#ifdef __need_NULL
#undef NULL
#ifdef __cplusplus
#define NULL 0L
#else
#define NULL ((void*)0)
#endif
#endif

#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
