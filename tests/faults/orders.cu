// Small kernels for orders.c, each with something that a pass has to lower.
#include <cuda_fp16.h>
#include <mma.h>

__device__ int total = 3;
__constant__ float weights[4] = {1, 2, 3, 4};

__device__ int smaller(const int *p, int i) { return p[i] < i ? p[i] : i; }

__global__ void streams(float *out, const float *__restrict__ in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] * weights[i % 4] + __expf(in[i + 1]);
}

__global__ void loops(int *out, int n)
{
    int own[4] = {0, 1, 2, 3};
    for (int i = 0; i < n; i++) {
        if (out[i] < 0)
            break;
        own[i & 3] += smaller(out, i + threadIdx.x) / n;
    }
    for (int i = 0; i < 4; i++)
        out[threadIdx.x] += own[i];
}

__global__ void barriers(int *out, int n)
{
    __shared__ int fixed[256];
    extern __shared__ int more[];
    if (threadIdx.x >= n)
        return;
    for (int i = 0; i < n; i++) {
        fixed[threadIdx.x] = out[i] + __syncthreads_count(i & threadIdx.y);
        __syncthreads();
        out[threadIdx.x] += (i & 1 ? fixed : more)[n - 1 - threadIdx.x];
    }
}

__global__ void warps(unsigned *out, float *sum)
{
    unsigned x = __shfl_xor_sync(~0u, out[threadIdx.x], 1);
    if (x & 1)
        x += __popc(__ballot_sync(__activemask(), x & 2));
    atomicAdd(sum, x);
    atomicMax(&total, x);
}

struct pair {
    double wide;
    short narrow;
};

__global__ void numbers(half *out, pair by_value, char **chased)
{
    out[threadIdx.x] = out[0] * half(fma(by_value.wide, 3.0, 1.0) + chased[1][by_value.narrow]);
}

__global__ void messages(int *in)
{
    printf("%d %s\n", in[threadIdx.x], "text");
    assert(in[0]);
}

__global__ void unsupported(int *out)
{
    if (out[threadIdx.x])
        asm volatile("exit;");
    __syncthreads();
}

__global__ void matrices(float *out, const half *in)
{
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0);
    load_matrix_sync(a, in, 16);
    load_matrix_sync(b, in, 16);
    mma_sync(sum, a, b, sum);
    store_matrix_sync(out, sum, 16, mem_row_major);
}
