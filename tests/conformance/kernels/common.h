/* What the CUDA kernels share. mirror.h lets the host's C compiler read the same text. */
#ifndef KP_CONFORMANCE_COMMON_H
#define KP_CONFORMANCE_COMMON_H

#include "layout.h"

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef unsigned int u32;
typedef long long i64;
typedef unsigned long long u64;

#define ALL_LANES 0xffffffffu
#define THREADS ((int)(blockDim.x * blockDim.y * blockDim.z))
#define BLOCKS ((int)(gridDim.x * gridDim.y * gridDim.z))
#define BLOCK ((int)(blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z)))
#define IN(slot) in[(slot) * SLOT_WORDS + g]
#define EDGE(slot) IN(EDGE_SLOT + (slot))
#define OUT(slot) out[(slot) * SLOT_WORDS + g]

/* What a kernel needs of its launch. */
#define ANY_BLOCK 0u
#define POWER_OF_TWO 1u /* threads in a block */
#define WHOLE_WARPS 2u
#define ONE_DIMENSION 4u  /* of the block and of the grid */
#define DYNAMIC_SHARED 8u /* eight bytes for each thread */

#ifndef KERNEL
/* The body sees `t` and `g`, the thread's linear index in its block and in the grid. In mirrored
 * kernels `n` is about four fifths of the grid's threads, and at least 2. */
#define KERNEL(name, needs)                                                           \
    static __device__ void name##_body(const u32 *in, u32 *out, int n, int t, int g); \
    __global__ void name(const u32 *in, u32 *out, int n)                              \
    {                                                                                 \
        int t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);  \
        name##_body(in, out, n, t, BLOCK * THREADS + t);                              \
    }                                                                                 \
    static __device__ void name##_body(const u32 *in, u32 *out, int n, int t, int g)
#define EXTERN_SHARED(type, name) extern __shared__ type name[]
/* Marks where old code counts on a warp's lanes running in step. */
#define IN_STEP()
#endif

static inline __device__ u32 mix(u32 hash, u32 value)
{
    return (hash ^ value) * 16777619u + (hash >> 15);
}

static inline __device__ u32 fold64(u64 value)
{
    return (u32)value ^ (u32)(value >> 32) * 3u;
}

#endif
