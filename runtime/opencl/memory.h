/* runtime/opencl/memory.h: buffers, pipes and shared virtual memory. The device's memory is the host's. */
#ifndef CLEF_RUNTIME_OPENCL_MEMORY_H
#define CLEF_RUNTIME_OPENCL_MEMORY_H

#include "runtime/engine/pipe.h"
#include "runtime/opencl/context.h"

#define KERNEL_ACCESS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)
#define HOST_ACCESS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)

typedef struct Mapping Mapping;
struct Mapping {
    void *address;
    Mapping *next;
};

struct _cl_mem {
    Object object;
    cl_mem_object_type type;
    cl_mem_flags flags;
    bool has_property_list; /* which can only be empty */
    size_t size;
    char *bytes;   /* of a buffer */
    cl_mem parent; /* of a sub-buffer */
    Mapping *mappings;
    Pipe *pipe;
    cl_uint packet_size;
};

static inline bool is_memory(cl_mem_object_type type, cl_mem memory)
{
    return is_a(KIND_MEMORY, memory) && memory->type == type;
}

/* That it is a buffer which `queue` may use. */
cl_int check_buffer(cl_command_queue queue, cl_mem buffer);
/* Aligned for any type; NULL if memory runs out. */
void *allocate_device_memory(size_t size, size_t alignment);

/* transfer.c. These take a command that has been checked, and check the rest. `used` may be NULL. */
cl_int enqueue_fill(const Command *command, char *start, size_t size, const void *pattern, size_t pattern_size,
                    cl_mem used);
cl_int enqueue_plain_copy(const Command *command, void *to, const void *from, size_t size);
bool are_map_flags(cl_map_flags flags);
bool are_migration_flags(cl_mem_migration_flags flags);

/* shared_memory.c */
bool is_shared_memory(cl_context context, const void *address);
/* Memory that clSVMAlloc did not give is the system's, whose bounds are not known, so any range of it fits. */
bool fits_its_allocation(cl_context context, const char *start, size_t size);
void free_all_shared_memory(cl_context context);

#endif
