/* runtime/opencl/memory.h: memory objects and shared virtual memory. The device's memory is the host's. */
#ifndef CLEF_RUNTIME_OPENCL_MEMORY_H
#define CLEF_RUNTIME_OPENCL_MEMORY_H

#include "runtime/engine/pipe.h"
#include "runtime/opencl/context.h"

#define KERNEL_ACCESS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)
#define HOST_ACCESS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)
#define HOST_POINTER_USE (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

typedef struct Mapping Mapping;
struct Mapping {
    cl_mem buffer; /* not retained */
    char *start;
    size_t size;
    bool is_for_writing;
    size_t origin[IMAGE_AXES], region[IMAGE_AXES]; /* in an image */
    Mapping *next;
};

struct _cl_mem {
    Object object;
    cl_mem_object_type type;
    cl_mem_flags flags;
    bool has_property_list; /* which can only be empty */
    size_t size;
    char *bytes;   /* of a buffer or an image */
    cl_mem parent; /* whose bytes it shares, as a sub-buffer does */
    bool is_in_shared_memory;
    Mapping *mappings; /* its sub-buffers' too, and under its lock */
    Pipe *pipe;
    cl_uint packet_size;
    Image image;      /* what a kernel is given; zeroed unless it is an image */
    size_t row_pitch; /* as the API gives it, which differs from the Image's in a 1D array */
};

static inline bool is_memory(cl_mem_object_type type, cl_mem memory)
{
    return is_a(KIND_MEMORY, memory) && memory->type == type;
}

static inline cl_mem whole_buffer(cl_mem memory)
{
    while (memory->parent)
        memory = memory->parent;
    return memory;
}

bool are_memory_flags(cl_mem_flags flags, cl_mem_flags allowed);
/* For an object that is to share its parent's bytes: adds the flags that it inherits. False if its own conflict. */
bool inherit_flags(cl_mem parent, cl_mem_flags *flags);
/* A buffer or an image, with bytes of its own or the host's, or with its parent's. NULL if memory runs out. */
cl_mem new_store(cl_context context, cl_mem_object_type type, cl_mem_flags flags, size_t size, void *host);
cl_mem new_view(cl_mem parent, cl_mem_object_type type, cl_mem_flags flags, size_t offset, size_t size);

/* That it is a buffer which `queue` may use. */
cl_int check_buffer(cl_command_queue queue, cl_mem buffer);
/* That the command is sound, and the range lies in such a buffer. */
cl_int check_range(const Command *command, cl_mem buffer, size_t offset, size_t size);
bool host_may(cl_mem buffer, bool read, bool write);
/* Aligned for any type; NULL if memory runs out. */
void *allocate_device_memory(size_t size, size_t alignment);

/* transfer.c. These take a command that has been checked, and check the rest. `buffer` is NULL for shared memory. */
cl_int enqueue_fill(const Command *command, char *start, size_t size, const void *pattern, size_t pattern_size,
                    cl_mem buffer);
cl_int enqueue_plain_copy(const Command *command, void *to, const void *from, size_t size);
bool are_migration_flags(cl_mem_migration_flags flags);

/* mapping.c */
bool are_map_flags(cl_map_flags flags);
cl_uint count_mappings(cl_mem memory);
void forget_all_mappings(cl_mem memory);

/* shared_memory.c */
bool is_shared_memory(cl_context context, const void *address);
/* Memory that clSVMAlloc did not give is the system's, whose bounds are not known, so any range of it fits. */
bool fits_its_allocation(cl_context context, const char *start, size_t size);
/* An array from malloc() with room for `*count` regions, and then one for each allocation, which are added to `*count`.
 */
Region *list_shared_memory(cl_context context, size_t *count);
void free_all_shared_memory(cl_context context);

#endif
