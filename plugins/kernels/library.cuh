// What the library's sources share. docs/library.md says how a source describes itself.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

using f16 = __half;
using bf16 = __nv_bfloat16;
using f32 = float;
using i32 = int;

constexpr float log2_e = 1.44269504f;

using Words = unsigned __attribute__((ext_vector_type(4)));

// Neighbours in memory. If they fill 16 bytes, they move in one aligned access.
template <typename T, int count> struct Pack {
    T elements[count];

    __device__ T operator[](int i) const { return elements[i]; }
};

template <typename T, int count, typename Element> __device__ Pack<T, count> make_pack(Element element)
{
    Pack<T, count> pack;

    for (int i = 0; i < count; i++)
        pack.elements[i] = T(element(i));
    return pack;
}

template <int count, typename T> __device__ Pack<T, count> load_pack(const T *from)
{
    if constexpr (sizeof(T) * count == sizeof(Words))
        return __builtin_bit_cast(Pack<T, count>, Words(*(const Words *)from));
    else
        return make_pack<T, count>([&](int i) { return from[i]; });
}

template <int count, typename T> __device__ void store_pack(T *to, Pack<T, count> pack)
{
    if constexpr (sizeof(T) * count == sizeof(Words))
        *(Words *)to = __builtin_bit_cast(Words, pack);
    else
        for (int i = 0; i < count; i++)
            to[i] = pack[i];
}

struct Sum {
    __device__ float operator()(float a, float b) const { return a + b; }
};

struct Larger {
    __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

// Folds one value from each of `lanes` neighbours, a power of two, and gives all of them the result.
template <typename T, typename Fold> __device__ T fold_lanes(T value, int lanes, Fold fold)
{
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        value = fold(value, __shfl_xor_sync(~0u, value, distance));
    return value;
}

// The same for a block's row of whole warps. A block of several rows has one warp in each.
// `scratch` has an element for each warp, and is free again after the next barrier.
template <typename T, typename Fold> __device__ T fold_block(T value, T *scratch, Fold fold)
{
    int warps = blockDim.x / 32;

    value = fold_lanes(value, 32, fold);
    if (warps == 1)
        return value;
    if (threadIdx.x % 32 == 0)
        scratch[threadIdx.x / 32] = value;
    __syncthreads();
    value = scratch[0];
    for (int warp = 1; warp < warps; warp++)
        value = fold(value, scratch[warp]);
    return value;
}
