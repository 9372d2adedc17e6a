// What CUDA has and C lacks. The right results are in formulas.c and launches.c.
#include "common.h"

template <typename T, int Count> struct window {
    T items[Count];

    template <typename Combine> __device__ T fold(Combine combine) const
    {
        T result = items[0];
        for (int i = 1; i < Count; i++)
            result = combine(result, items[i]);
        return result;
    }
};

template <int N> __device__ u32 power(u32 x)
{
    return x * power<N - 1>(x);
}

template <> __device__ u32 power<0>(u32)
{
    return 1;
}

KERNEL(templates_and_lambdas, ANY_BLOCK)
{
    window<u32, 3> w = {{in[g], in[g + 1], in[g + 2]}};
    out[g] = w.fold([=](u32 a, u32 b) { return a * n + b; }) + power<3>(g);
}

class tally
{
    u32 &target;
    u32 count = 0;

  public:
    __device__ explicit tally(u32 &where) : target(where)
    {
    }
    __device__ ~tally()
    {
        target = count;
    }
    __device__ tally &operator+=(u32 amount)
    {
        count += amount;
        return *this;
    }
};

KERNEL(destructors_run_on_every_path, ANY_BLOCK)
{
    tally total(out[g]);
    total += 1;
    if (in[g] & 1)
        return;
    (total += 10) += g;
}

template <typename T> __device__ T neighbour(T value, int t)
{
    __shared__ T s[64];
    s[t] = value;
    __syncthreads();
    return s[t ^ 1];
}

KERNEL(shared_memory_of_each_instance, ANY_BLOCK)
{
    out[t] = neighbour<u32>(in[t], t) + neighbour<u8>(t, t);
}

KERNEL(vectors_in_memory, ANY_BLOCK)
{
    uint4 v = ((const uint4 *)in)[g];
    if (g < n)
        ((uint4 *)out)[g] = make_uint4(v.w, v.z, v.y, v.x);
}

KERNEL(vectors_of_three, ANY_BLOCK)
{
    int3 v = ((const int3 *)in)[g];
    ((int3 *)out)[g] = make_int3(v.y, v.z, v.x);
}

KERNEL(vectors_of_bytes_through_shared, ANY_BLOCK)
{
    __shared__ uchar4 s[100];
    s[t] = ((const uchar4 *)in)[t];
    __syncthreads();
    uchar4 v = s[99 - t];
    ((uchar4 *)out)[t] = make_uchar4(v.w, v.z, v.y, v.x);
}

KERNEL(active_lanes, ANY_BLOCK)
{
    out[t] = __activemask();
}

__global__ void restricted(const u32 *__restrict__ in, u32 *__restrict__ out, int n)
{
    out[threadIdx.x] = 0;
    for (int i = 0; i < n; i++)
        out[threadIdx.x] += __ldg(&in[threadIdx.x + 100 * i]);
}

__global__ void scalars(i8 a, u64 b, u16 c, double d, bool e, float f, i16 h, u8 i, i64 *out)
{
    i64 values[] = {a, (i64)b, c, (i64)(d * 4), e, (i64)(f * 4), h, i};
    out[threadIdx.x] = values[threadIdx.x];
}

struct settings {
    i8 bias;
    double scale;
    const u32 *source;
    u16 table[150];
};

// Each thread changes its own copy.
__global__ void by_value(u8 tag, settings s, int4 v, u32 *out)
{
    u32 t = threadIdx.x;
    s.table[t] += tag;
    out[t] = s.table[t] + s.table[t + 1] + s.bias + (u32)(s.scale * 2) + s.source[t] + v.x * v.w;
}

struct node {
    const node *next;
    u64 value;
};

__global__ void chase(const node *nodes, u32 *out)
{
    u32 sum = 0;
    for (const node *p = nodes + threadIdx.x; p; p = p->next)
        sum += (u32)p->value;
    out[threadIdx.x] = sum;
}

__global__ void scaled(const u32 *in, u32 *out, int count, float factor)
{
    u32 sum = 0;
    for (int i = 0; i < count; i++)
        sum += (in ? in[i] : 1) * threadIdx.x;
    out[threadIdx.x] = sum + (u32)(factor * 2);
}

__device__ u32 counter = 100;
__device__ u32 history[8];

__global__ void count_up(u32 amount)
{
    atomicAdd(&counter, amount);
    history[threadIdx.x % 8] = amount;
}

__global__ void read_counter(u32 *out)
{
    out[threadIdx.x] = counter + 1000 * history[threadIdx.x];
}

__global__ void overlapping(const u32 *in, u32 *out, u32 *const *table)
{
    int i = 8 * (blockIdx.x * blockDim.x + threadIdx.x);
    out[i] = in[i] + 1;
    out[i + 1] = in[i] + in[i + 1];
    table[0][i + 2] = 7;
    out[i + 2] = in[i + 2] + 2;
    out[i + 3] = in[i + 3] + in[i + 1];
}

__global__ void apart_or_not(const u32 *in, u32 *out)
{
    int i = 8 * (blockIdx.x * blockDim.x + threadIdx.x);
    for (int j = 4; j < 8; j++)
        out[i + j] = in[i + j - 1] + 3;
}
