/* runtime/library/enqueue.cl: OpenCL C, "Enqueuing Kernels": ranges, and the mangled names of the engine's services. */

queue_t __get_default_queue(void);
int __enqueue_marker(queue_t queue, uint wait_count, const clk_event_t *waited, clk_event_t *event);
clk_event_t __create_user_event(void);
void __retain_event(clk_event_t event);
void __release_event(clk_event_t event);
void __set_user_event_status(clk_event_t event, int status);
void __capture_event_times(clk_event_t event, global void *times);

BUILTIN(get_default_queue)() { return __get_default_queue(); }

BUILTIN(enqueue_marker)(queue, wait_count, waited, event) { return __enqueue_marker(queue, wait_count, waited, event); }

BUILTIN(create_user_event)() { return __create_user_event(); }

BUILTIN(retain_event)(event) { __retain_event(event); }

BUILTIN(release_event)(event) { __release_event(event); }

BUILTIN(set_user_event_status)(event, status) { __set_user_event_status(event, status); }

BUILTIN(capture_event_profiling_info)(event, name, value) { __capture_event_times(event, value); }

BUILTIN(is_valid_event)(event)
{
    size_t address = (size_t)__builtin_astype(event, void *);
    return address != 0 && address != __SIZE_MAX__;
}

/* `offset` and `local_size` may be null. A local size of 0 leaves the choice to the engine. */
static ndrange_t make_range(uint dimensions, const size_t *offset, const size_t *global_size, const size_t *local_size)
{
    ndrange_t range = {dimensions};
    for (uint i = 0; i < dimensions; i++) {
        range.globalWorkOffset[i] = offset ? offset[i] : 0;
        range.globalWorkSize[i] = global_size[i];
        range.localWorkSize[i] = local_size ? local_size[i] : 0;
    }
    return range;
}

#define RANGE(dimensions, ...) JOIN(RANGE_OF_, ARITY)(dimensions, __VA_ARGS__)
#define RANGE_OF_1(dimensions, global_size, ...) make_range(dimensions, 0, global_size, 0)
#define RANGE_OF_2(dimensions, global_size, local_size, ...) make_range(dimensions, 0, global_size, local_size)
#define RANGE_OF_3 make_range

BUILTIN(ndrange_1D)(first, second, third) { return RANGE(1, &first, &second, &third); }

BUILTIN(ndrange_2D)(first, second, third) { return RANGE(2, first, second, third); }

BUILTIN(ndrange_3D)(first, second, third) { return RANGE(3, first, second, third); }
