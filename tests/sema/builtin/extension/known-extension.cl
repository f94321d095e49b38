// tests/sema/builtin/extension/known-extension.cl: a file can give clef's device an extension that only the table had.
// RUN: echo 'EXTENSION(cl_amd_media_ops2, CL_1_0)' 'BUILTIN(amd_bfm, RETURNS(uint), TAKES(uint, uint), NEEDS_FEATURE(cl_amd_media_ops2))' \
// RUN:     'BODY(amd_bfm)(width, offset) { return ((1u << width) - 1) << offset; }' > amd.def
// RUN: %clef run --builtins=amd.def %s p=3 | grep -x 'p = 28'
kernel void k(global uint *p) { *p = amd_bfm(*p, 2u); }
