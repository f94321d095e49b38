/* tests/codegen/check.h: for programs that test themselves. In C a failed check prints its line and exits; in OpenCL C
 * it makes test() return that line, for run_opencl.c to print. */
#ifdef __OPENCL_C_VERSION__
#define CHECK(...) if (!(__VA_ARGS__)) return __LINE__
#else
int printf(const char *format, ...);
void exit(int status);
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))
#endif
