// A kernel runs once for each work-item. Change anything: the
// messages and the IR follow as you type, and Run runs it again.
// Point at a name to learn its type, or click it to find its IR.

kernel void wave(global const float *x, global float *y, float a)
{
    size_t i = get_global_id(0);
    float fading = exp(-x[i] / 3);
    y[i] = a * fading * sin(4 * x[i]);
}
