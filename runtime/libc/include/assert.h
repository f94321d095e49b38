/* assert.h: assertions (C17 7.2), for interpreted programs. Each inclusion looks at NDEBUG anew. */
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
_Noreturn void __fail(const char *);
#define assert(...) ((__VA_ARGS__) ? (void)0 : __fail("fails the assertion '" #__VA_ARGS__ "'"))
#endif

#define static_assert _Static_assert
