/* The frame of a feature's kernel. nvcc reads these files too, so they are plain CUDA. */
#pragma once
#include "record.h"

#include <string.h>

#ifndef REGISTER
#define REGISTER(name)
#endif

struct empty {
};

template <class Value> __device__ __forceinline__ uint64_t bits_of(Value x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

/* Keeps a constant from being folded, so that the device has to compute. */
template <class Value> __device__ __forceinline__ Value hidden(Value x, int zero)
{
    uint64_t bits = bits_of(x) ^ (unsigned)zero;
    memcpy(&x, &bits, sizeof x);
    return x;
}
#define H(...) hidden(__VA_ARGS__, value.zero)

template <class Value> struct same_type {
    typedef Value type;
};
template <class Value>
__device__ __forceinline__ record make_record(unsigned line, Value found,
                                              typename same_type<Value>::type expected,
                                              unsigned tolerance)
{
    return {line, tolerance, bits_of(found), bits_of(expected)};
}
#define NEAR(found, expected, ulps) (*next++ = make_record(__LINE__, found, expected, ulps))
#define CHECK(found, expected) NEAR(found, expected, 0)

/* `t` is the thread's place in its block of 64, and `scratch` is its block's zeroed memory. */
#define FEATURE_PARAMETERS record *&next, char *scratch, const by_value &value, int t, int lane
#define FEATURE(name, ...)                                                                   \
    __device__ __forceinline__ void name##_body(FEATURE_PARAMETERS);                         \
    __global__ void __VA_ARGS__ name(record *records, empty, by_value value, char *scratch)  \
    {                                                                                        \
        int t = threadIdx.y * blockDim.x + threadIdx.x;                                      \
        record *next = records + (blockIdx.x * 64 + t) * MOST_RECORDS;                       \
        name##_body(next, scratch + blockIdx.x * (SCRATCH_BYTES / FEATURE_BLOCKS), value, t, \
                    t % 32);                                                                 \
        next->line = END_OF_RECORDS;                                                         \
    }                                                                                        \
    REGISTER(name)                                                                           \
    __device__ __forceinline__ void name##_body(FEATURE_PARAMETERS)

#define ALL 0xffffffffu
