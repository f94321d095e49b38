// A generic pointer may point into any memory. to_global gives
// it back as a global pointer, or null if it points elsewhere.
// Click the call to see its instruction in SPIR-V.

int is_global(int *anywhere)
{
    return to_global(anywhere) != NULL;
}

kernel void where(global int *out)
{
    local int shared;
    int own;
    out[0] = is_global(out);
    out[1] = is_global(&shared);
    out[2] = is_global(&own);
}
