// One kernel with a little of all that the backend maps to hardware.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__constant__ int primes[4] = {2, 3, 5, 7};

__global__ void __launch_bounds__(192) variety(float *__restrict__ floats, double *doubles,
                                               __half *halves, __nv_bfloat16 *brains, int *ints)
{
    __shared__ float tile[250];
    extern __shared__ int extra[];
    int t = threadIdx.x, exponent, own[400];

    for (int i = 0; i < ints[0]; i++)
        own[ints[i]] = i;
    tile[t] = expf(floats[t]) + logf(floats[t + 1]) * rsqrtf(frexpf(floats[t + 2], &exponent));
    extra[t] = own[ints[t]] / primes[t % 4];
    __syncthreads();

    float x = ldexpf(tile[t + 7], exponent);
    for (int step = 16; step > 0; step /= 2)
        x += __shfl_xor_sync(~0u, x, step);
    atomicAdd(floats, __shfl_down_sync(~0u, x, 1) + __shfl_sync(~0u, x, ints[1]));
    atomicAdd(doubles, rsqrt(doubles[t + 1]));
    atomicMax(ints, __ballot_sync(~0u, extra[t + 1] > 0));
    halves[t] = halves[t] * halves[t + 1];
    brains[t] = brains[t] + brains[t + 1];
}
