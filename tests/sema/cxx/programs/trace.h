// What the programs here share: printing, a heap that reports its use, and a class that reports its life.
extern "C" int printf(const char *, ...);
extern "C" void *malloc(__SIZE_TYPE__);
extern "C" void free(void *);
typedef __SIZE_TYPE__ size_t;

void *operator new(size_t size) { printf("new %d\n", (int)size); return malloc(size); }
void *operator new[](size_t size) { printf("new[] %d\n", (int)size); return malloc(size); }
void operator delete(void *memory) noexcept { printf("delete\n"); free(memory); }
void operator delete[](void *memory) noexcept { printf("delete[]\n"); free(memory); }
inline void *operator new(size_t, void *place) noexcept { return place; }
inline void *operator new[](size_t, void *place) noexcept { return place; }
extern "C" void __cxa_pure_virtual() { printf("pure\n"); }

struct Noisy {
    int id;
    Noisy(int id = 0) : id(id) { printf("+%d\n", id); }
    Noisy(const Noisy &other) : id(other.id + 100) { printf("copy %d\n", other.id); }
    Noisy &operator=(const Noisy &other) { printf("%d = %d\n", id, other.id); id = other.id; return *this; }
    ~Noisy() { printf("-%d\n", id); }
    explicit operator bool() const { return id != 0; }
};
#define SHOW(...) printf("%d: %s = %lld\n", __LINE__, #__VA_ARGS__, (long long)(__VA_ARGS__))
