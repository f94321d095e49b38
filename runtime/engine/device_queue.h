/* runtime/engine/device_queue.h: kernels that enqueue kernels, and their events (OpenCL C, "Enqueuing Kernels").
 * A clk_event_t is a Task, and a block's kernel is its KernelInfo. Only a running kernel calls these functions. */
#ifndef CLEF_RUNTIME_ENGINE_DEVICE_QUEUE_H
#define CLEF_RUNTIME_ENGINE_DEVICE_QUEUE_H

#include "runtime/engine/launch.h"

/* A queue's size is in bytes, of which each command that is not yet complete counts as COMMAND_SIZE. */
enum { COMMAND_SIZE = 16, PREFERRED_QUEUE_SIZE = 1 << 20, LARGEST_QUEUE_SIZE = 16 << 20 };

typedef struct DeviceQueue {
    size_t size;
    atomic_size_t command_count;
} DeviceQueue;

/* The start of a block's literal, which its captures follow. */
typedef struct BlockHeader {
    int size, alignment;
} BlockHeader;

DeviceQueue *default_device_queue(void);

int enqueue_block(DeviceQueue *queue, int flags, const WorkRange *range, const KernelInfo *kernel,
                  const BlockHeader *literal);
int enqueue_block_with_events(DeviceQueue *queue, int flags, const WorkRange *range, unsigned wait_count,
                              Task *const *waited, Task **event, const KernelInfo *kernel, const BlockHeader *literal);
int enqueue_block_with_sizes(DeviceQueue *queue, int flags, const WorkRange *range, const KernelInfo *kernel,
                             const BlockHeader *literal, unsigned size_count, const KernelWord *sizes);
int enqueue_block_with_events_and_sizes(DeviceQueue *queue, int flags, const WorkRange *range, unsigned wait_count,
                                        Task *const *waited, Task **event, const KernelInfo *kernel,
                                        const BlockHeader *literal, unsigned size_count, const KernelWord *sizes);
int enqueue_device_marker(DeviceQueue *queue, unsigned wait_count, Task *const *waited, Task **event);

unsigned largest_group_of_block(const KernelInfo *kernel, const BlockHeader *literal);
unsigned preferred_multiple_of_block(const KernelInfo *kernel, const BlockHeader *literal);
unsigned sub_group_count_of_block(const WorkRange *range, const KernelInfo *kernel, const BlockHeader *literal);
unsigned largest_sub_group_of_block(const WorkRange *range, const KernelInfo *kernel, const BlockHeader *literal);

Task *device_event_new(void);
void device_event_retain(Task *event);
void device_event_release(Task *event);
void device_event_set_status(Task *event, int status);
/* Once it is complete, writes how long it took to end and to complete. */
void device_event_capture_times(Task *event, void *times);

#endif
