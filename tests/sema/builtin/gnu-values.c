// tests/sema/builtin/gnu-values.c: a GNU builtin gives the same value when it is folded and when it runs.
// RUN: %clef %s -o %t -lm && %t
// RUN: %clef -O2 %s -o %t -lm && %t
int printf(const char *format, ...);

static int failures;
#define CHECK(condition) (void)((condition) || (failures++, printf("line %d: %s\n", __LINE__, #condition)))
#define HIDDEN(value) ({ volatile __typeof__(value) copy = (value); copy; })
#define BOTH(call, value, expected)                                                                                    \
    do {                                                                                                               \
        static const int folded = call(value) == (expected);                                                           \
        CHECK(folded && call(HIDDEN(value)) == (expected));                                                            \
    } while (0)

#define ROTATE_LEFT(value) __builtin_rotateleft8(value, 11)
#define ROTATE_RIGHT(value) __builtin_rotateright64(value, 4)
#define CLASSIFY(value) __builtin_fpclassify(10, 11, 12, 13, 14, value)
#define IS_LESS(value) __builtin_isless(value, 2)
#define IS_UNORDERED(value) __builtin_isunordered(1.0f, value)
#define COPY_SIGN(value) __builtin_copysignf(3, value)

static void bits(void)
{
    BOTH(__builtin_clz, 0x10000, 15);
    BOTH(__builtin_clzll, 1, 63);
    BOTH(__builtin_ctzl, 48, 4);
    BOTH(__builtin_clrsb, -2, 30);
    BOTH(__builtin_ffs, 0, 0);
    BOTH(__builtin_ffsll, 1LL << 40, 41);
    BOTH(__builtin_popcount, -1, 32);
    BOTH(__builtin_parity, 7, 1);
    BOTH(__builtin_bswap16, 0x1234, 0x3412);
    BOTH(__builtin_bswap64, 0x0102030405060708, 0x0807060504030201);
    BOTH(__builtin_bitreverse8, 3, 0xc0);
    BOTH(ROTATE_LEFT, 0x21, 0x09);
    BOTH(ROTATE_RIGHT, 0x1f, 0xf000000000000001);
    BOTH(__builtin_labs, -5, 5);
}

static void reals(void)
{
    BOTH(__builtin_isnan, __builtin_nanf(""), 1);
    BOTH(__builtin_isinf_sign, -__builtin_huge_vall(), -1);
    BOTH(__builtin_isfinite, __builtin_inf(), 0);
    BOTH(__builtin_isnormal, 1e-40f, 0);
    BOTH(__builtin_isnormal, 1e-40, 1);
    BOTH(__builtin_signbit, -0.0L, 1);
    BOTH(CLASSIFY, 1e-310, 13);
    BOTH(CLASSIFY, -0.0f, 14);
    BOTH(CLASSIFY, __builtin_nanl(""), 10);
    BOTH(IS_LESS, 1.5f, 1);
    BOTH(IS_UNORDERED, __builtin_nan(""), 1);
    BOTH(COPY_SIGN, -1.0f, -3);
    BOTH(__builtin_fabsl, -2.0L, 2);
    CHECK(__builtin_sqrtf(HIDDEN(9)) == 3 && __builtin_floor(HIDDEN(-0.5)) == -1 && __builtin_powi(HIDDEN(2), 5) == 32);
    CHECK(__builtin_cimag(__builtin_conj(__builtin_complex(1.0, HIDDEN(2.0)))) == -2);
}

static void overflow(void)
{
    int n;
    unsigned char byte;
    unsigned long long wide;
    CHECK(__builtin_sadd_overflow(0x7fffffff, 1, &n) && n == -0x7fffffff - 1);
    CHECK(!__builtin_add_overflow(-1, 256U, &byte) && byte == 255);
    CHECK(__builtin_sub_overflow(0U, 1, &wide) && wide == -1ULL);
    CHECK(!__builtin_mul_overflow(-1LL, -5, &wide) && wide == 5);
    CHECK(__builtin_mul_overflow(-1ULL, HIDDEN(-1LL), &wide) && wide == 1);
}

static void memory(void)
{
    struct { char head[6], tail[10]; } record = {"abcde", ""};
    _Static_assert(__builtin_object_size(&record.head[2], 0) == 14 && __builtin_object_size(record.head + 2, 1) == 4, "");
    _Static_assert(__builtin_strlen("abc") == 3 && __builtin_constant_p(1 + 2) && !__builtin_constant_p(failures), "");
    CHECK(__builtin_object_size(HIDDEN(&record), 0) == (__SIZE_TYPE__)-1);
    CHECK(__builtin_memmove(record.head + 1, record.head, 4) == record.head + 1);
    char *copy = __builtin_memcpy(__builtin_alloca(HIDDEN(6)), record.head, 6);
    CHECK(__builtin_strcmp(__builtin_memset(copy, 'x', 1), "xabcd") == 0 && __builtin_expect(failures + 7, 0) >= 7);
    CHECK(__builtin_strnlen(copy, 3) == 3 && __builtin_strnlen(copy, 6) == 5);
    __builtin___clear_cache(copy, copy + 6);
}

static void atomics(void)
{
    int n = 5, expected = 4, array[4];
    CHECK(__atomic_fetch_add(&n, 2, __ATOMIC_RELAXED) == 5 && __atomic_nand_fetch(&n, 3, HIDDEN(5)) == ~3);
    CHECK(!__atomic_compare_exchange_n(&n, &expected, 9, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE) && expected == ~3);
    CHECK(__sync_val_compare_and_swap(&n, ~3, 1) == ~3 && !__sync_bool_compare_and_swap(&n, 0, 2) && n == 1);
    CHECK(__atomic_max_fetch(&n, -1, __ATOMIC_SEQ_CST) == 1 && __sync_lock_test_and_set(&n, 8) == 1);
    __sync_lock_release(&n);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    CHECK(__atomic_load_n(&n, __ATOMIC_ACQUIRE) == 0);

    int *plain = array, *_Atomic scaled = array;
    CHECK(__atomic_add_fetch(&plain, sizeof(int), 0) == array + 1 && __atomic_add_fetch(&scaled, 1, 0) == array + 1);
    double real = 1, given = 2, old;
    __atomic_exchange(&real, &given, &old, __ATOMIC_SEQ_CST);
    CHECK(old == 1 && __atomic_add_fetch(&real, 0.5, __ATOMIC_SEQ_CST) == 2.5);
    _Bool flag = 0;
    CHECK(!__atomic_test_and_set(&flag, __ATOMIC_ACQUIRE) && __atomic_test_and_set(&flag, __ATOMIC_ACQUIRE));
    __atomic_clear(&flag, __ATOMIC_RELEASE);
    CHECK(!flag && __atomic_always_lock_free(sizeof n, 0));
}

int main(void)
{
    bits();
    reals();
    overflow();
    memory();
    atomics();
    return failures != 0;
}
