/* ir/spirv/async_copy.c: the copies of cl_khr_extended_async_copies, in two and three dimensions. SPIR-V has no
 * instruction for them, so each becomes a loop with an OpGroupAsyncCopy for each line:
 *
 *     event = copy(to, from, 0 bytes, event)
 *     for (i = 0; i < lines * planes; i++)
 *         copy(the line in `to`, the line in `from`, the bytes of a line, event)
 *
 * The first copy makes an event, even where there are no lines. The others share it. */
#include "ir/spirv/writer.h"

/* The places of the arguments that both forms have. */
enum { TO, TO_OFFSET, FROM, FROM_OFFSET, ELEMENT_SIZE, LINE_WIDTH, LINE_COUNT, ARGUMENTS_IN_2D = 10 };

/* The source or the destination. The numbers count elements. */
typedef struct Side {
    IrType *type;
    Id bytes, offset, line_length, plane_area;
} Side;

typedef struct Copy {
    SpirvWriter *writer;
    IrType *size_type, *event_type;
    Id element_size;
    Side to, from;
} Copy;

static Id add(const Copy *copy, Id left, Id right)
{
    return COMPUTE(copy->writer, SpvOpIAdd, copy->size_type, left, right);
}

static Id multiply(const Copy *copy, Id left, Id right)
{
    return COMPUTE(copy->writer, SpvOpIMul, copy->size_type, left, right);
}

static Side side_at(SpirvWriter *writer, const IrValue *pointer, const IrValue *offset)
{
    IrType *byte = writer->module->i8;
    Side side = {.type = ir_pointer_type(writer->module, byte, pointer->type->address_space)};
    side.bytes = spirv_pointer_to(writer, pointer, byte);
    side.offset = spirv_value(writer, offset);
    return side;
}

static Id start_of_line(const Copy *copy, const Side *side, Id line, Id plane)
{
    Id element = add(copy, side->offset, multiply(copy, line, side->line_length));
    if (side->plane_area)
        element = add(copy, element, multiply(copy, plane, side->plane_area));
    return COMPUTE(copy->writer, SpvOpPtrAccessChain, side->type, side->bytes,
                   multiply(copy, element, copy->element_size));
}

static Id copy_bytes(const Copy *copy, Id to, Id from, Id count, Id event)
{
    SpirvWriter *writer = copy->writer;
    Id scope = spirv_word(writer, SpvScopeWorkgroup), stride = spirv_integer(writer, copy->size_type, 1);
    return COMPUTE(writer, SpvOpGroupAsyncCopy, copy->event_type, scope, to, from, count, stride, event);
}

Id spirv_copy_lines(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    IrValue *const *arguments = call->arguments, *const *rest = arguments + LINE_COUNT + 1;
    bool has_planes = call->count > ARGUMENTS_IN_2D;
    IrType *size_type = arguments[ELEMENT_SIZE]->type;
    Copy copy = {writer, size_type, call->result, .element_size = spirv_value(writer, arguments[ELEMENT_SIZE])};
    copy.to = side_at(writer, arguments[TO], arguments[TO_OFFSET]);
    copy.from = side_at(writer, arguments[FROM], arguments[FROM_OFFSET]);
    Id line_bytes = multiply(&copy, spirv_value(writer, arguments[LINE_WIDTH]), copy.element_size);
    Id lines = spirv_value(writer, arguments[LINE_COUNT]);
    Id total = has_planes ? multiply(&copy, lines, spirv_value(writer, *rest++)) : lines;
    copy.from.line_length = spirv_value(writer, *rest++);
    copy.from.plane_area = has_planes ? spirv_value(writer, *rest++) : 0;
    copy.to.line_length = spirv_value(writer, *rest++);
    copy.to.plane_area = has_planes ? spirv_value(writer, *rest++) : 0;
    Id zero = spirv_zero(writer, size_type), one = spirv_integer(writer, size_type, 1);
    Id event = copy_bytes(&copy, copy.to.bytes, copy.from.bytes, zero, spirv_value(writer, *rest));

    Id before = writer->frame.label, test = spirv_new_id(writer), body = spirv_new_id(writer);
    Id after = spirv_new_id(writer), next = spirv_new_id(writer);
    EMIT(writer, Branch, test);
    spirv_begin_block(writer, test);
    Id index = COMPUTE(writer, SpvOpPhi, size_type, zero, before, next, body);
    Id goes_on = spirv_compare(writer, SpvOpULessThan, size_type, index, total);
    EMIT(writer, BranchConditional, goes_on, body, after);

    spirv_begin_block(writer, body);
    Id line = has_planes ? COMPUTE(writer, SpvOpUMod, size_type, index, lines) : index;
    Id plane = has_planes ? COMPUTE(writer, SpvOpUDiv, size_type, index, lines) : 0;
    Id to = start_of_line(&copy, &copy.to, line, plane), from = start_of_line(&copy, &copy.from, line, plane);
    copy_bytes(&copy, to, from, line_bytes, event);
    EMIT(writer, IAdd, spirv_value_type(writer, size_type), next, index, one);
    EMIT(writer, Branch, test);
    spirv_begin_block(writer, after);
    return event;
}
