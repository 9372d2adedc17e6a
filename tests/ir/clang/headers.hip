// RUN: pipectl opt %s | FileCheck %s
// Our headers stand beside the host's own.
#include <hip/hip_runtime.h>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cmath>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __CUDA_ARCH__
#error HIP has no CUDA architecture
#endif

// CHECK-LABEL: func.func @k(
// CHECK: "kp.thread_id"() {dimension = 1}
// CHECK: math.absf
// CHECK: math.exp {{.*}} : f32
__global__ void k(float *p)
{
    p[0] = std::min(std::exp(std::abs(p[hipThreadIdx_y])), FLT_MAX);
}

int main()
{
    return abs(-1) + sqrt(2.0) + std::abs(1.0f);
}
