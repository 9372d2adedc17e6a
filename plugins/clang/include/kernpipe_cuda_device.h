/* CUDA's device functions, apart from math. */
#pragma once

/* Barriers and fences. clang declares __syncthreads itself where it has built-ins. */
extern "C" __device__ void __syncthreads();
__device__ int __syncthreads_count(int);
__device__ int __syncthreads_and(int);
__device__ int __syncthreads_or(int);
__device__ void __syncwarp(unsigned long long = ~0u);
__device__ void __threadfence();
__device__ void __threadfence_block();
__device__ void __threadfence_system();
__device__ void __nanosleep(unsigned);
__attribute__((noreturn)) __device__ void __trap();
__device__ void __brkpt();

template <class T> __device__ T kp_thread_invariant(T);

/* Warps. HIP's masks have 64 bits. */
#ifdef __HIPCC__
typedef unsigned long long __kp_lanes;
#else
typedef unsigned __kp_lanes;
#endif
__device__ unsigned __lane_id();
__device__ __kp_lanes __activemask();
__device__ __kp_lanes __ballot(int);
__device__ int __any(int);
__device__ int __all(int);
__device__ __kp_lanes __ballot_sync(__kp_lanes, int);
__device__ int __any_sync(__kp_lanes, int);
__device__ int __all_sync(__kp_lanes, int);
__device__ int __uni_sync(__kp_lanes, int);

#define __KP_SHUFFLE(name, T, Amount)          \
    __device__ T name(T, Amount, int = 32); \
    __device__ T name##_sync(__kp_lanes, T, Amount, int = 32);
#define __KP_SHUFFLES(T)                    \
    __KP_SHUFFLE(__shfl, T, int)            \
    __KP_SHUFFLE(__shfl_up, T, unsigned)    \
    __KP_SHUFFLE(__shfl_down, T, unsigned)  \
    __KP_SHUFFLE(__shfl_xor, T, int)
__KP_SHUFFLES(int)
__KP_SHUFFLES(unsigned)
__KP_SHUFFLES(long)
__KP_SHUFFLES(unsigned long)
__KP_SHUFFLES(long long)
__KP_SHUFFLES(unsigned long long)
__KP_SHUFFLES(float)
__KP_SHUFFLES(double)

/* Atomics */
#define __KP_ATOMIC(name, T, ...)                \
    __device__ T name(T *, __VA_ARGS__);         \
    __device__ T name##_block(T *, __VA_ARGS__); \
    __device__ T name##_system(T *, __VA_ARGS__);
#define __KP_INTEGER_ATOMICS(T)   \
    __KP_ATOMIC(atomicAdd, T, T)  \
    __KP_ATOMIC(atomicSub, T, T)  \
    __KP_ATOMIC(atomicExch, T, T) \
    __KP_ATOMIC(atomicMin, T, T)  \
    __KP_ATOMIC(atomicMax, T, T)  \
    __KP_ATOMIC(atomicAnd, T, T)  \
    __KP_ATOMIC(atomicOr, T, T)   \
    __KP_ATOMIC(atomicXor, T, T)  \
    __KP_ATOMIC(atomicCAS, T, T, T)
__KP_INTEGER_ATOMICS(int)
__KP_INTEGER_ATOMICS(unsigned)
__KP_INTEGER_ATOMICS(unsigned long long)
__KP_ATOMIC(atomicMin, long long, long long)
__KP_ATOMIC(atomicMax, long long, long long)
__KP_ATOMIC(atomicInc, unsigned, unsigned)
__KP_ATOMIC(atomicDec, unsigned, unsigned)
__KP_ATOMIC(atomicAdd, float, float)
__KP_ATOMIC(atomicAdd, double, double)
__KP_ATOMIC(atomicExch, float, float)
__device__ unsigned short atomicCAS(unsigned short *, unsigned short, unsigned short);
__KP_ATOMIC(atomicAnd, long long, long long)
__KP_ATOMIC(atomicOr, long long, long long)
__KP_ATOMIC(atomicXor, long long, long long)

/* Memory */
template <class T> __KP_DEVICE T __ldg(const T *pointer) { return *pointer; }
__KP_DEVICE void *memcpy(void *to, const void *from, size_t size)
{
    return __builtin_memcpy(to, from, size);
}
__KP_DEVICE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

extern "C" {
__device__ int printf(const char *, ...);
__attribute__((noreturn)) __device__ void __assert_fail(const char *, const char *, unsigned, const char *);
}

/* Integers */
__KP_PURE int __popc(unsigned), __popcll(unsigned long long), __clz(int), __clzll(long long),
    __ffs(int), __ffsll(long long), __mul24(int, int), __mulhi(int, int), __rhadd(int, int);
__KP_PURE unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned);
__KP_PURE long long __mul64hi(long long, long long);
__KP_PURE unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);

__KP_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__KP_DEVICE unsigned long long __kp_join(unsigned low, unsigned high)
{
    return (unsigned long long)high << 32 | low;
}
__KP_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return __kp_join(low, high) << (shift & 31) >> 32;
}
__KP_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return __kp_join(low, high) >> (shift & 31);
}
__KP_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned selector)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (__kp_join(x, y) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

/* Conversions */
#define __KP_ROUNDINGS(To, name, From) \
    __KP_PURE To name##_rn(From), name##_rz(From), name##_ru(From), name##_rd(From);
#define __KP_TO_AND_FROM(F, I, name) \
    __KP_ROUNDINGS(I, __##F##2##name, F) __KP_ROUNDINGS(F, __##name##2##F, I)
__KP_TO_AND_FROM(float, int, int)
__KP_TO_AND_FROM(float, unsigned, uint)
__KP_TO_AND_FROM(float, long long, ll)
__KP_TO_AND_FROM(float, unsigned long long, ull)
__KP_TO_AND_FROM(double, int, int)
__KP_TO_AND_FROM(double, unsigned, uint)
__KP_TO_AND_FROM(double, long long, ll)
__KP_TO_AND_FROM(double, unsigned long long, ull)
__KP_ROUNDINGS(float, __double2float, double)

__KP_PURE int __float_as_int(float);
__KP_PURE unsigned __float_as_uint(float);
__KP_PURE float __int_as_float(int), __uint_as_float(unsigned);
__KP_PURE long long __double_as_longlong(double);
__KP_PURE double __longlong_as_double(long long);
__KP_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__KP_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__KP_DEVICE double __hiloint2double(int high, int low)
{
    return __longlong_as_double(__kp_join(low, high));
}
