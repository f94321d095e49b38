/* ir/passes/lanes/shuffles.c: cuts, joins and transposes vectors. */
#include "ir/passes/lanes/plan.h"

enum { LONGEST_VECTOR = MOST_LANES * MOST_PARTS };

IrValue *slice_vector(IrBuilder *builder, IrValue *vector, unsigned first, unsigned count)
{
    if (first == 0 && count == vector->type->count)
        return vector;
    int picked[LONGEST_VECTOR];
    for (unsigned i = 0; i < count; i++)
        picked[i] = first + i < vector->type->count ? (int)(first + i) : 0;
    return ir_shuffle(builder, vector, NULL, picked, count);
}

IrValue *concatenate_vectors(IrBuilder *builder, IrValue **vectors, unsigned count)
{
    int all[LONGEST_VECTOR];
    for (int i = 0; i < LONGEST_VECTOR; i++)
        all[i] = i;
    for (; count > 1; count /= 2)
        for (size_t i = 0; i < count / 2; i++)
            vectors[i] = ir_shuffle(builder, vectors[2 * i], vectors[2 * i + 1], all, 2 * vectors[2 * i]->type->count);
    return vectors[0];
}

/* Each round takes the even elements to the first half of the vectors, and the odd ones to the second. That rotates the
 * bits of an element's position by one, so after enough rounds the component's number has come to the top. */
void deinterleave_vectors(IrBuilder *builder, IrValue **vectors, unsigned count)
{
    size_t width = vectors[0]->type->count;
    for (unsigned round = 1; round < count; round *= 2) {
        IrValue *next[MOST_PARTS];
        for (size_t i = 0; i < count; i++) {
            size_t pair = i % (count / 2), is_odd = i / (count / 2);
            int picked[MOST_LANES];
            for (size_t lane = 0; lane < width; lane++)
                picked[lane] = (int)(2 * lane + is_odd);
            next[i] = ir_shuffle(builder, vectors[2 * pair], vectors[2 * pair + 1], picked, width);
        }
        memcpy(vectors, next, count * sizeof *next);
    }
}

void interleave_vectors(IrBuilder *builder, IrValue **vectors, unsigned count)
{
    size_t width = vectors[0]->type->count;
    for (unsigned round = 1; round < count; round *= 2) {
        IrValue *next[MOST_PARTS];
        for (size_t i = 0; i < count; i++) {
            int picked[MOST_LANES];
            for (size_t lane = 0; lane < width; lane++)
                picked[lane] = (int)(lane / 2 + i % 2 * width / 2 + lane % 2 * width);
            next[i] = ir_shuffle(builder, vectors[i / 2], vectors[count / 2 + i / 2], picked, width);
        }
        memcpy(vectors, next, count * sizeof *next);
    }
}
