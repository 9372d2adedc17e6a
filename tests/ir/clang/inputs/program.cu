// A whole program as people write them. A comment's word names what a test expects on its line.
#include <cuda_runtime.h>
#include <cub/cub.cuh>
#include <cublas_v2.h> // missing-header
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>
#include <stdlib.h>

#if CUBLAS_VER_MAJOR < 11
#error "cuBLAS is too old"
#endif

#ifndef SCALE
#define SCALE 1
#endif
#define CHECK(call) do { if (auto status = (call)) { printf("%d\n", (int)status); exit(1); } } while (0)

static cublasHandle_t handle;
static const cublasOperation_t operations[] = {CUBLAS_OP_N, CUBLAS_OP_T};
static __constant__ int offsets[2] = {1, 2};
__device__ int total;
texture<float, 1> image;

struct Context {
    cublasHandle_t handle; // lost_layout
    int value;
};

class Pair {
  public:
    __host__ __device__ Pair(int a, int b) : first{a}, second(b) {}
    __device__ int sum() const { return first + second; }
    void log(nvtxRangeId_t range) const { nvtxRangeEnd(range); }
    void clear() { cublasDestroy(handle); }

  private:
    int first, second;
};

static __global__ void plain(int *out)
{
    *out = Pair(offsets[0], offsets[1]).sum() * SCALE;
    total += 10;
}

__global__ void twice(int *out) { *out = 11; }
__global__ void twice(unsigned *out) { *out = 12; }

namespace sums {
template <typename T, int Size = 4> __global__ void fill(T *out)
{
    static_assert(Size % 2 == 0, "the size must be even"); // odd-size
#pragma unroll
    for (int i = 0; i < Size; i++)
        *out += offsets[1];
}
}

__device__ int helper(int x)
{
#pragma unroll
    for (int i = 0; i < 2; i++)
        x += not_declared(x); // calls_broken
    return x;
}
__global__ void calls_broken(int *out) { *out = helper(1); }

__global__ void lost_layout(Context context, int *out) { *out = context.value; }

template <class T> __device__ int width() { return 1; }
template <> __device__ unknown_int width<char>() { return 2; } // lost_specialization
__global__ void lost_specialization(int *out) { *out = width<char>(); }

__global__ void uses_cub(int *out)
{
    *out = cub::WarpReduce<int>().Sum(1); // uses_cub
}

__global__ void uses_ptx(float *out)
{
    asm volatile("ex2.approx.f32 %0, %1;" : "=f"(*out) : "f"(1.0f)); // uses_ptx
}

__global__ void uses_texture(float *out)
{
    *out = tex1Dfetch(image, 0); // uses_texture
}

__global__ void uses_texture_object(float *out, cudaTextureObject_t object)
{
    *out = tex2D<float>(object, 0, 0); // uses_texture_object
}

__global__ void uses_malloc(int **out)
{
    *out = (int *)malloc(4); // uses_malloc
}

__global__ void uses_new(int **out)
{
    *out = new int[4]; // uses_new
}

__global__ void launches(int *out)
{
    plain<<<1, 1>>>(out); // launches
}

#include <cooperative_groups.h>
__global__ void uses_grid(int *out)
{
    cooperative_groups::this_grid().sync(); // uses_grid
}

// nvcc takes these, and clang does not.
struct Counter {
    int count = 0;
};
static __device__ unsigned atomicInc(unsigned *to, unsigned) { return *to += 20; }
__host__ __device__ int low_bits(int *pointer);
__device__ int low_bits(int *pointer) { return (unsigned)pointer % 4; }
__global__ void as_in_nvcc(int *out)
{
    __shared__ Counter counters[2][3];
#pragma unroll
    counters[1][*out + 2].count = sizeof counters;
    asm volatile("" ::: "memory");
    *out = counters[1][2].count + low_bits(out);
    atomicInc((unsigned *)out, 1);
}

template <int Value> __global__ void constant(int *out) { *out = Value; }
void multiply(const Context &context, int *data)
{
    cudaStream_t stream = context.stream();
    constant<7><<<1, 1, 0, stream>>>(data);
}

template <class Function> __global__ void apply(Function f, int *out) { f(out); }

int main(int argc, char **argv)
{
    int *out;
    const int blocks = cublasBlocks(argc);
    CHECK(cublasCreate(&handle));
    CHECK(cudaMalloc(&out, 4));
    for (int i = 0; i < 2; i++) {
        nvtxRangePushA(R"(a "range" })");
        sums::fill<int, 6><<<blocks, 1>>>(out);
    }
    auto broken = [] __device__(int *p) {
        *p = 1;
        *p += lacking; // apply
    };
    apply<<<1, 1>>>(broken, out);
    multiply({handle}, nullptr);
    return cudaDeviceSynchronize();
}
