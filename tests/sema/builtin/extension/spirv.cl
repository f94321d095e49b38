// tests/sema/builtin/extension/spirv.cl: declared instructions make types, values and truths.
// RUN: %clef --builtins=%S/spirv.def %s -o a.spv && spirv-val a.spv && spirv-dis a.spv | FileCheck %s
// RUN: %clef --builtins=%S/spirv.def -O2 %s -o a.spv && spirv-val a.spv
// RUN: %clef --builtins=%S/spirv.def -DNEW --target=spirv64 -S %s -o - | FileCheck --check-prefixes=CHECK,NEW %s
// RUN: not %clef --builtins=%S/spirv.def -DMISFIT %s -o a.spv 2>&1 | grep 'spirv.cl:.*error.*misfit'
// CHECK: Version: 1.1
// CHECK: OpCapability NamedBarrier
// CHECK-NOT: OpCapability NamedBarrier
// NEW: OpExtension "SPV_INTEL_bfloat16_conversion"
// CHECK: [[TYPE:%[A-Za-z0-9_]+]] = OpTypeNamedBarrier
// CHECK: OpNamedBarrierInitialize [[TYPE]]
// CHECK: OpMemoryNamedBarrier
// CHECK: [[TRUTH:%[A-Za-z0-9_]+]] = OpINotEqual [[BOOL:%[a-z0-9]+]]
// CHECK: OpSubgroupAllKHR [[BOOL]] [[TRUTH]]
// NEW: OpConvertFToBF16INTEL
kernel void k(global int *p)
{
    meeting_t meeting = start(2);
    meet(meeting, CLK_LOCAL_MEM_FENCE);
    *p = vote(*p);
#ifdef NEW
    *p = to_bfloat16(*p);
#elif defined MISFIT
    misfit(1, 2);
#endif
}
