// RUN: pipectl compile %s --backend vulkan --block 32 --emit=spirv -o plain.spv
// RUN: pipectl compile %s --backend vulkan --arch +fragile-overflow,+narrows-conversions,+f16,+specials-f16,+denormals-f16,+round-even-f16,+skips-narrowing --block 32 --emit=spirv -o hidden.spv
// RUN: ! spirv-dis plain.spv | grep 'OpBitwiseXor\|OpShiftRightLogical %ulong'
// RUN: spirv-dis hidden.spv | FileCheck %s

// Each value reaches its use through an xor or a shift by a zero that the driver cannot see.
extern "C" __global__ void idioms(volatile unsigned *out, unsigned a, unsigned b, float x)
{
    // CHECK: [[SUM:%[0-9]+]] = OpBitwiseXor
    // CHECK: OpULessThan %bool [[SUM]]
    out[0] = a + b < a;
    // CHECK: [[PRODUCT:%[0-9]+]] = OpShiftRightLogical %ulong
    // CHECK: OpUGreaterThan %bool [[PRODUCT]]
    out[1] = (unsigned long long)a * b > 0xffffffffu;
    // CHECK: OpConvertFToU %ulong
    // CHECK: [[WIDE:%[0-9]+]] = OpShiftRightLogical %ulong
    // CHECK: OpUConvert %uint [[WIDE]]
    out[2] = (unsigned long long)x;
    // CHECK: OpFConvert %half
    // CHECK: OpBitwiseXor %uint
    // CHECK: OpFConvert %float
    out[3] = (float)(_Float16)x == x;
}
