// RUN: pipectl opt %s | FileCheck %s
// Kernels have the source's names, and parameters their names, types and facts.
#include <cuda_fp16.h>

struct Pair {
    char tag;
    double number;
};
typedef unsigned char byte;

// CHECK-LABEL: func.func @plain(
// CHECK-SAME: !llvm.ptr<1> {kp.name = "in", kp.no_alias, kp.read_only, kp.type = "u8"}
// CHECK-SAME: !llvm.ptr<1> {kp.name = "out", kp.type = "f16"}
// CHECK-SAME: i8 {kp.name = "flag", kp.type = "bool"}
// CHECK-SAME: i64 {kp.name = "count", kp.type = "u64"}
// CHECK-SAME: !llvm.ptr<4> {kp.alignment = 8, kp.by_value = 16, kp.name = "pair"}
// CHECK-SAME: !llvm.ptr<4> {kp.alignment = 16, kp.by_value = 16, kp.name = "v", kp.type = "f32"}
// CHECK-SAME: kp.max_block_threads = 128
extern "C" __global__ void __launch_bounds__(128, 2)
    plain(const byte *__restrict__ in, half *out, bool flag, size_t count, Pair pair, float4 v)
{
    out[count] = in[0] + pair.number + v.x;
}

// CHECK-LABEL: func.func @cast_away(
// CHECK-SAME: {kp.name = "p", kp.type = "i32"}
__global__ void cast_away(const int *p)
{
    *(int *)p = 1;
}

// CHECK-DAG: func.func @"ns::twice(int*)"(
// CHECK-DAG: func.func @"ns::twice(float*)"(
namespace ns {
__global__ void twice(int *) {}
__global__ void twice(float *) {}
}

// CHECK-DAG: func.func @"reduce<float, 256>"(
template <class T, unsigned N> __global__ void reduce(T *) {}
void host(float *p)
{
    reduce<float, 256><<<1, 256>>>(p);
}
