/* CUDA's built-ins in plain C, on top of the emulator. Threads never run at the same time there,
 * so an atomic is an ordinary update. */
#ifndef KP_CONFORMANCE_MIRROR_H
#define KP_CONFORMANCE_MIRROR_H

#include "emulator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define __device__
#define __constant__ static const
#define __shared__ static
#undef __noinline__
#define __noinline__
#define warpSize 32
#define kp_thread_invariant(x) (x)
#define EXTERN_SHARED(type, name) type *name = (type *)dynamic_shared
#define IN_STEP() __syncwarp(ALL_LANES)

static uint64_t dynamic_shared[1024];

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#define PUN(from_type, to_type, x) \
    (((union {                     \
         from_type from;           \
         to_type to;               \
     }){.from = (x)})              \
         .to)
#define __float_as_uint(x) PUN(float, uint32_t, x)
#define __uint_as_float(x) PUN(uint32_t, float, x)
#define __double_as_longlong(x) PUN(double, long long, x)

#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll
#define __clz(x) ((x) ? __builtin_clz(x) : 32)
#define __clzll(x) ((x) ? __builtin_clzll(x) : 64)
#define __umulhi(a, b) ((uint32_t)((uint64_t)(a) * (b) >> 32))
#define __mulhi(a, b) ((int)((int64_t)(int)(a) * (int)(b) >> 32))
#define __umul64hi(a, b) ((uint64_t)((unsigned __int128)(a) * (b) >> 64))

static inline uint32_t __brev(uint32_t x)
{
    uint32_t reversed = 0;

    for (int i = 0; i < 32; i++)
        reversed |= (x >> i & 1) << (31 - i);
    return reversed;
}

#define __threadfence()
#define __syncthreads() meet_block(false)
#define __syncthreads_count(p) meet_block(p)
#define __syncthreads_or(p) (meet_block(p) != 0)
#define __syncthreads_and(p) (meet_block(!(p)) == 0)
#define __syncwarp(mask) meet_warp(mask, false)
#define __ballot_sync(mask, p) meet_warp(mask, p)
#define __any_sync(mask, p) (meet_warp(mask, p) != 0)
#define __all_sync(mask, p) (meet_warp(mask, !(p)) == 0)

#define SHUFFLE(kind, mask, x, operand, width, ...) \
    PUN(uint64_t, __typeof__((x) + 0),              \
        shuffle_bits(kind, mask, PUN(__typeof__((x) + 0), uint64_t, x), operand, width))
#define __shfl_sync(...) SHUFFLE(SHUFFLE_INDEX, __VA_ARGS__, 32, 0)
#define __shfl_up_sync(...) SHUFFLE(SHUFFLE_UP, __VA_ARGS__, 32, 0)
#define __shfl_down_sync(...) SHUFFLE(SHUFFLE_DOWN, __VA_ARGS__, 32, 0)
#define __shfl_xor_sync(...) SHUFFLE(SHUFFLE_XOR, __VA_ARGS__, 32, 0)

#define UPDATE(address, operand, result)                                            \
    ({                                                                              \
        __typeof__(*(address)) given = (operand), *where = (address), was = *where; \
        *where = (result);                                                          \
        was;                                                                        \
    })
#define atomicAdd(p, v) UPDATE(p, v, was + given)
#define atomicSub(p, v) UPDATE(p, v, was - given)
#define atomicMin(p, v) UPDATE(p, v, min(was, given))
#define atomicMax(p, v) UPDATE(p, v, max(was, given))
#define atomicAnd(p, v) UPDATE(p, v, (was & given))
#define atomicOr(p, v) UPDATE(p, v, was | given)
#define atomicXor(p, v) UPDATE(p, v, was ^ given)
#define atomicExch(p, v) UPDATE(p, v, given)
#define atomicInc(p, v) UPDATE(p, v, was >= given ? 0 : was + 1)
#define atomicDec(p, v) UPDATE(p, v, was == 0 || was > given ? given : was - 1)
#define atomicCAS(p, expected, v) UPDATE(p, v, was == (expected) ? given : was)

#endif
