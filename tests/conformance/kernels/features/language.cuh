/* C++ on a device, CUDA's vectors and variables, printf and assert. */
#include "feature.h"

#include <algorithm>
#include <assert.h>
#include <limits>
#include <stdio.h>

#define HAS_VARIABLES
__constant__ int given[4];
__device__ int taken[4];
static __constant__ float weights[3] = {0.5f, 1.5f, 2.5f};
__device__ double numbers[3] = {1, 2, 4};
__device__ double *second_number = &numbers[1];
__device__ const char *const names[] = {"ab", "cd"};

FEATURE(variables)
{
    atomicAdd(&taken[t % 4], given[t % 4]);
    CHECK(given[H(3)], 11);
    CHECK(weights[t % 3], t % 3 + 0.5f);
    CHECK(second_number[1], 4);
    CHECK(names[t % 2][1], "bd"[t % 2]);
}

FEATURE(structs_by_value, __launch_bounds__(64, 2))
{
    by_value copy = value;
    copy.list[t % 3] += 10;
    CHECK(value.letter, 'k');
    CHECK(value.number, 2.5);
    CHECK(value.list[t % 3], t % 3 == 0 ? -1 : t % 3 == 1 ? 2 : 300);
    CHECK(copy.list[0] + copy.list[1] + copy.list[2], 311);
}

template <class Function> __device__ int apply_twice(Function f, int x)
{
    return f(f(x));
}

FEATURE(lambdas)
{
    int calls = 0;
    auto generic = [](auto a, auto b) { return a * b; };
    CHECK(apply_twice([&calls, t](int x) { return ++calls * x + t; }, 5), 10 + 3 * t);
    CHECK(calls, 2);
    CHECK(generic(H(1.5f), 4), 6);
    CHECK(generic(t, 3), 3 * t);
}

FEATURE(vector_types)
{
    float4 *vectors = (float4 *)scratch;
    vectors[t] = make_float4(t, 1, 2, -t - 1);
    __syncthreads();
    CHECK(vectors[t ^ 1].w, -(t ^ 1) - 1);
    CHECK(make_uchar4(1, 2, 3, t), (uchar4{1, 2, 3, (unsigned char)t}));
    CHECK(bits_of(make_short2(-1, H(2))), 0x0002ffff);
    CHECK(make_double2(1, H(2.5)).y, 2.5);
    CHECK(make_ulonglong3(1, 2, H(1ull << 40)).z, 1ull << 40);
    CHECK(sizeof(float3) * 100 + alignof(float3), 1204);
    CHECK(sizeof(int4) * 100 + alignof(int4), 1616);
    CHECK(sizeof(char2) * 100 + alignof(char2), 202);
    CHECK(sizeof(short4) * 100 + alignof(short4), 808);
    CHECK(sizeof(double2) * 100 + alignof(double2), 1616);
    dim3 shape(H(5));
    CHECK(shape.x * 100 + shape.y * 10 + shape.z, 511);
    CHECK(blockDim.x * 1000 + blockDim.y * 100 + gridDim.x * 10 + gridDim.z, 16421);
    CHECK(warpSize + 0, 32);
}

FEATURE(copies_and_fills)
{
    extern __shared__ unsigned dynamic[];
    unsigned char *own = (unsigned char *)scratch + 16 * t;
    unsigned words[2] = {0x04030201, 0x08070605};

    memset(own, 0xee, H(11));
    memcpy(own + 1, words, H(6));
    CHECK(*(uint64_t *)own, 0xee060504030201ee);
    CHECK(*(unsigned *)(own + 8), 0x00eeeeee);
    memset(&dynamic[t], t, 4);
    __syncthreads();
    memcpy(words, &dynamic[63 - t], 3);
    CHECK(words[0], 0x04000000 + 0x010101 * (63 - t));
}

FEATURE(standard_library)
{
    CHECK(std::min(t, 7), t < 7 ? t : 7);
    CHECK(std::max(H(1.5f), 2.5f), 2.5f);
    CHECK(std::abs(H(-3)), 3);
    CHECK(std::abs(H(-1.5f)), 1.5f);
    CHECK(std::numeric_limits<short>::max(), 32767);
    CHECK(std::floor(H(-1.5)), -2);
    CHECK(sizeof(std::sqrt(1.0f)) * 10 + sizeof(std::sqrt(1.0)), 48);
    NEAR(std::sqrt(H(2.0f)), 1.41421356f, 3);
    NEAR(std::exp(H(1.0f)), 2.71828183f, 3);
    NEAR(std::pow(H(1.5f), H(2.0f)), 2.25f, 16);
    CHECK(std::isnan(H(NAN)) != 0, true);
    CHECK(std::isinf(H(1.0f)) != 0, false);
}

FEATURE(printing)
{
    int count = 5;
    if (t == 3 && blockIdx.x == 1)
        count = printf("%d %5.2f %s %llx %c\n", H(-7), H(1.5f), "text", H(1ull << 40), value.letter);
    CHECK(count, 5);
    assert(t < 64);
}

FEATURE(failed_assertion)
{
    assert(t != 9 || blockIdx.x == 0);
}
