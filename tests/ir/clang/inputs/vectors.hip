#include <hip/hip_runtime.h>

#include "expect.h"

// A file's own operator is preferred.
__device__ int2 operator+(int2, int2)
{
    return {-1, -1};
}

__global__ void vectors(int *report, int zero)
{
    float3 v = make_float3(zero + 1, 2, 3);

    v += 12 / v - v * 2;
    EXPECT(v.x == 11 && v.y == 4 && (-v).z == -1);
    EXPECT((make_int2(zero, 1) + make_int2(2, 3)).y == -1);
}
