/* ir/spirv/trace.c: remembers which part of the IR each SPIR-V instruction was made for, so that `clef show` can link
 * the two. In a function that goes by the instruction's place, and for a global variable by its id. */
#include "ir/spirv/writer.h"

/* From `offset` up to the next mark, the bytes are for `value`. */
typedef struct Mark {
    size_t offset;
    const IrFunction *function;
    const IrValue *value;
} Mark;

struct SpirvTrace {
    const SpirvObserver *observer;
    VEC(Mark) marks;      /* in SECTION_FUNCTIONS */
    VEC(Mark) body_marks; /* in the body that is being written */
    uint32_t passed_marks;
    const IrValue **globals; /* by id */
};

SpirvTrace *spirv_new_trace(SpirvWriter *writer, const SpirvObserver *observer)
{
    return arena_copy(writer->arena, &(SpirvTrace){.observer = observer}, sizeof(SpirvTrace));
}

/* An instruction may write to both places, since variables go to the function's start. */
void spirv_trace(SpirvWriter *writer, const IrValue *value)
{
    const SpirvFrame *frame = &writer->frame;
    VEC_PUSH(writer->arena, writer->trace->marks,
             (Mark){buffer_size(&writer->sections[SECTION_FUNCTIONS]), frame->function, value});
    VEC_PUSH(writer->arena, writer->trace->body_marks, (Mark){buffer_size(&frame->body), frame->function, value});
}

void spirv_trace_body(SpirvWriter *writer)
{
    SpirvTrace *trace = writer->trace;
    VEC_FOR_EACH (mark, trace->body_marks) {
        mark->offset += buffer_size(&writer->sections[SECTION_FUNCTIONS]);
        VEC_PUSH(writer->arena, trace->marks, *mark);
    }
    trace->body_marks.count = 0;
}

static const IrValue *global_with_id(SpirvWriter *writer, Id id)
{
    SpirvTrace *trace = writer->trace;
    if (!trace->globals) {
        trace->globals = ARENA_ARRAY(writer->arena, const IrValue *, writer->next_id);
        VEC_FOR_EACH (global, writer->module->globals)
            trace->globals[writer->symbols[(*global)->index].id] = &(*global)->value;
    }
    return id ? trace->globals[id] : NULL;
}

/* SECTION_FUNCTIONS is the module's last. */
void spirv_tell_observer(SpirvWriter *writer, size_t bytes_left, Id result)
{
    SpirvTrace *trace = writer->trace;
    size_t size = buffer_size(&writer->sections[SECTION_FUNCTIONS]);
    while (bytes_left <= size && trace->passed_marks < trace->marks.count &&
           trace->marks.items[trace->passed_marks].offset <= size - bytes_left)
        trace->passed_marks++;
    Mark mark = trace->passed_marks ? trace->marks.items[trace->passed_marks - 1]
                                    : (Mark){.value = global_with_id(writer, result)};
    trace->observer->before_line(trace->observer->context, mark.function, mark.value);
}
