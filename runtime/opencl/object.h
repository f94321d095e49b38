/* runtime/opencl/object.h: what all the objects of the API have in common, and how entry points answer.
 * The entry points have the names and the prototypes of Khronos's headers; dispatch.c lists them for the loader. */
#ifndef CLEF_RUNTIME_OPENCL_OBJECT_H
#define CLEF_RUNTIME_OPENCL_OBJECT_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl_icd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "support/compiler.h"

typedef enum Kind {
    KIND_PLATFORM = 0x636c6566, /* unlikely to be there by chance */
    KIND_DEVICE,
    KIND_CONTEXT,
    KIND_QUEUE,
    KIND_MEMORY,
    KIND_PROGRAM,
    KIND_KERNEL,
    KIND_EVENT,
    KIND_SAMPLER,
} Kind;

typedef struct Destructor Destructor;
struct Destructor {
    void (*function)(void); /* takes the object and `data` */
    void *data;
    Destructor *next;
};

typedef struct Object Object;
struct Object {
    const cl_icd_dispatch *dispatch; /* the loader expects it first */
    Kind kind;
    atomic_uint references;
    atomic_bool is_spoiled;          /* by a kernel that was stopped; see command.c */
    cl_context context;              /* retained; NULL in a context itself */
    void (*destroy)(Object *object); /* frees what the object owns, but not the object */
    pthread_mutex_t lock;            /* guards what can change in it */
    Destructor *destructors;         /* the latest first */
};

extern const cl_icd_dispatch dispatch_table;

static inline bool is_a(Kind kind, const void *handle)
{
    const Object *object = handle;
    return object && object->dispatch == &dispatch_table && object->kind == kind;
}

/* `size` is that of a struct that starts with an Object; the rest of it is zeroed. NULL if memory runs out. */
void *object_new(Kind kind, size_t size, cl_context context, void (*destroy)(Object *object));
/* These two take NULL too. Retaining gives its argument. */
void *object_retain(void *handle);
void object_release(void *handle);
/* For a pointer that is not counted, and that the object's `destroy` clears: NULL once that has begun. */
void *object_retain_if_alive(void *handle);

static inline void object_lock(void *handle)
{
    pthread_mutex_lock(&((Object *)handle)->lock);
}

static inline void object_unlock(void *handle)
{
    pthread_mutex_unlock(&((Object *)handle)->lock);
}

/* The entry points that are the same for each kind. */
cl_int invalid_handle_error(Kind kind);
cl_int retain_handle(Kind kind, void *handle);
cl_int release_handle(Kind kind, void *handle);
cl_int add_destructor(Kind kind, void *handle, void (*function)(void), void *data);

/* The two ways in which a clCreate function ends. Given NULL, succeed() reports that memory has run out. */
void *succeed(void *object, cl_int *error_out);
void *fail(cl_int error, cl_int *error_out);

/* The last three parameters of a clGet...Info function. */
typedef struct Query {
    size_t size;
    void *value;
    size_t *size_out;
} Query;

cl_int answer_bytes(Query query, const void *bytes, size_t size);
cl_int answer_text(Query query, const char *text);
#define ANSWER(query, Type, ...) answer_bytes(query, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

/* Whether more than one of the bits of `mask` is set. */
static inline bool has_several(cl_bitfield flags, cl_bitfield mask)
{
    return __builtin_popcountll(flags & mask) > 1;
}

#endif
