// What nvcc or hipcc takes, and clang does not.
#include <cuda_fp16.h>

#include "expect.h"

struct Counter {
    int count = 0;
};

// Stand-ins for built-ins that older devices lack
__device__ half htanh(half x) { return tanhf(x); }
__device__ void atomicAdd(float2 *to, float2 v)
{
    atomicAdd(&to->x, v.x);
    atomicAdd(&to->y, v.y);
}

template <class T> __device__ T early(T x) { return late(x); }
__device__ int late(int x) { return x + 1; }

template <class T> struct Box {
    typedef T type;
    static const float scale = 0.5f;
    template <int N> __device__ T Box::times() const { return N * value; }
    T value;
};
template <class T> __device__ T unbox(const Box<T> *box, const __restrict__ int *more)
{
    Box<T>::type twice = box->times<2>();
    return twice * Box<T>::scale + *more;
}

__device__ int jumps(int x);
__host__ __device__ [[nodiscard]] inline int jumps(int x)
{
    switch (x) {
    case 0:
        const int next = x + 5;
        x = next;
    case 1:
        x++;
    }
    return x;
}

__device__ long total;
__device__ float2 pair;
extern __constant__ int elsewhere[2];

__global__ void vendor_forms(int *report, int zero)
{
    __shared__ Counter first, more[2];
    __device__ __shared__ int both;
    extern __shared__ int sized[4];

    first.count = 1;
    more[zero + 1].count = 2;
    both = 3;
#pragma unroll zero
    for (int i = 0; i < 4; i++)
        sized[i] = 4;
    EXPECT(first.count + more[1].count + both + sized[3] == 10);
    EXPECT(report > 0 && early(zero) == 1 && elsewhere[1] == 0);

    atomicAdd(&pair, {1, 2});
    EXPECT(htanh(zero) == 0 && pair.y == 2);
    EXPECT(half(zero + 3) * 0.5f == 1.5f && 2 < half(3));

    atomicAdd(&total, -5);
    atomicMax(&total, 2);
    EXPECT(total == 2 && min(1L << 40, zero - 1) == -1 && ::max(0.5f, zero) == 0.5f);
    EXPECT(saturate(zero + 1.5f) == 1 && float2int(zero - 1.9f) == -1 && all(zero == 0));

    static __shared__ alignas(16) char aligned[3];
    Box<int> box = {zero + 7};
    EXPECT(unbox(&box, &zero) == 7 && jumps(zero) == 6 && jumps(zero + 1) == 2 && __alignof__(aligned) == 16);
}
