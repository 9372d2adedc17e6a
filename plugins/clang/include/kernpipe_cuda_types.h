/* CUDA's vector types, and the variables that place a thread in the launch. */
#pragma once

#define __KP_VECTORS(name, T)                                                         \
    struct name##1 { T x; };                                                          \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; };                              \
    struct name##3 { T x, y, z; };                                                    \
    struct __align__(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 { T x, y, z, w; };   \
    __KP_BOTH name##1 make_##name##1(T x) { return {x}; }                             \
    __KP_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; }                     \
    __KP_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }             \
    __KP_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

__KP_VECTORS(char, signed char)
__KP_VECTORS(uchar, unsigned char)
__KP_VECTORS(short, short)
__KP_VECTORS(ushort, unsigned short)
__KP_VECTORS(int, int)
__KP_VECTORS(uint, unsigned)
__KP_VECTORS(long, long)
__KP_VECTORS(ulong, unsigned long)
__KP_VECTORS(longlong, long long)
__KP_VECTORS(ulonglong, unsigned long long)
__KP_VECTORS(float, float)
__KP_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    __KP_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __KP_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __KP_BOTH constexpr operator uint3() const { return {x, y, z}; }
};

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
constexpr int warpSize = 32;

/* clang calls this for <<<...>>> in host code, which is how files instantiate their templates. */
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, void * = 0);
