/* A comment may stand outside a guard. */
#if !defined(GUARD)
#define GUARD
guarded
#endif
