// The parts of other libraries that our headers supply.
#include <cuda/pipeline>
#include <cuda_fp8.h>
#include <curand_kernel.h>
#include <hiprand/hiprand_kernel.h>

#include "expect.h"

__global__ void random_numbers(int *report, int zero)
{
    // What cuRAND gives first in subsequences 0, 1 and 9 of the seed 1234
    curandState state, stepped;
    curand_init(1234, zero, 0, &state);
    EXPECT(fabsf(curand_uniform(&state) - 0.145468f) < 1e-6f);
    curand_init(1234, zero + 1, 0, &state);
    EXPECT(fabsf(curand_uniform(&state) - 0.820181f) < 1e-6f);
    hiprand_init(1234, zero + 9, 0, &state);
    EXPECT(fabsf(hiprand_uniform(&state) - 0.285450f) < 1e-6f);

    stepped = state;
    for (int i = zero; i < 1000; i++)
        curand(&stepped);
    skipahead(1000, &state);
    EXPECT(curand(&state) == curand(&stepped));

    float sum = 0, squares = 0;
    for (int i = zero; i < 10000; i++) {
        float x = curand_normal(&state);
        sum += x;
        squares += x * x;
    }
    EXPECT(fabsf(sum) < 400 && fabsf(squares - 10000) < 600);

    // Random123's known answer for a key and a counter of zero
    curandStatePhilox4_32_10_t philox;
    curand_init(zero, 0, 1, &philox);
    EXPECT(curand(&philox) == 0xe169c58d);
    uint4 words = curand4(&philox);
    EXPECT(words.x == 0xbc57ac4c && words.y == 0x9b00dbd8);
    EXPECT(sizeof state == 48 && sizeof philox == 64);
}

// The encodings are those of the OCP's specification of 8-bit floats.
__global__ void tiny_floats(int *report, int zero)
{
    auto e4m3 = [=](float x) { return __nv_fp8_e4m3(x + zero).__x; };
    auto e5m2 = [=](float x) { return __nv_fp8_e5m2(x + zero).__x; };

    EXPECT(e4m3(1) == 0x38 && e4m3(-448) == 0xfe && e4m3(INFINITY) == 0x7e && e4m3(NAN) == 0x7f);
    EXPECT(e4m3(0) == 0 && e4m3(0x1p-9f) == 1 && e4m3(0x1p-10f) == 0 && e4m3(0x3p-10f) == 2);
    EXPECT(e4m3(1.0625f) == 0x38 && e4m3(1.1875f) == 0x3a && e4m3(1.97f) == 0x40);
    EXPECT(e5m2(1) == 0x3c && e5m2(1e9f) == 0x7b && e5m2(0x1p-16f) == 1);
    EXPECT(__nv_cvt_float_to_fp8(zero + 1e9f, __NV_NOSAT, __NV_E5M2) == 0x7c);
    EXPECT(__nv_cvt_float_to_fp8(zero + 465, __NV_NOSAT, __NV_E4M3) == 0x7f);

    float4 back = float4(__nv_fp8x4_e4m3(make_float4(zero + 448, -0x1p-9f, 1.75f, NAN)));
    EXPECT(back.x == 448 && back.y == -0x1p-9f && back.z == 1.75f && isnan(back.w));
    EXPECT((float)__nv_fp8_e5m2(zero + 57344) == 57344);
}

__device__ int stages[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};

__global__ void pipelines(int *report, int zero)
{
    __shared__ int staged[4], last[4];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    auto block = cooperative_groups::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    int sum = 0;

    if (block.thread_rank() == 0)
        init(&barrier, block.size());
    for (int i = zero; i < 2; i++) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, staged, stages[i], cuda::aligned_size_t<4>(16), pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        sum += staged[3 - threadIdx.x];
        pipeline.consumer_release();
    }
    cuda::memcpy_async(&last[threadIdx.x], &stages[1][threadIdx.x], sizeof(int), barrier);
    barrier.arrive_and_wait();
    if (threadIdx.x == 0)
        EXPECT(sum == 4 + 8 && last[2] == 7);
}
