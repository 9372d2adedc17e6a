/* What the benchmark's kernels need of HIP's headers, for plain clang. Each name becomes the built-in
 * that AMD's headers and device library end in, at the accuracy that kernpipe keeps. */
#define __global__ extern "C" __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define INLINE static inline __attribute__((device, always_inline))
#define INFINITY __builtin_inff()

typedef __SIZE_TYPE__ size_t;

struct axes {
    unsigned x, y, z;
};

#define AXES(name)                                                       \
    (axes{__builtin_amdgcn_##name##_x(), __builtin_amdgcn_##name##_y(), \
          __builtin_amdgcn_##name##_z()})
#define threadIdx AXES(workitem_id)
#define blockIdx AXES(workgroup_id)
#define IMPLICIT(index) ((const __attribute__((address_space(4))) unsigned *)__builtin_amdgcn_implicitarg_ptr())[index]
#define gridDim (axes{IMPLICIT(0), IMPLICIT(1), IMPLICIT(2)})

/* With BLOCK_X and BLOCK_Y, clang knows the block's shape as kernpipe does. */
#ifdef BLOCK_X
#undef __global__
#define __global__ \
    extern "C" __attribute__((global, amdgpu_flat_work_group_size(BLOCK_X * BLOCK_Y, BLOCK_X * BLOCK_Y)))
#define blockDim (axes{BLOCK_X, BLOCK_Y, 1})
#else
#define blockDim AXES(workgroup_size)
#endif

struct alignas(8) float2 {
    float x, y;
};

struct alignas(16) float4 {
    float x, y, z, w;
};

#define make_float2(x, y) (float2{x, y})
#define make_float4(x, y, z, w) (float4{x, y, z, w})
#define min __builtin_elementwise_min
#define max __builtin_elementwise_max
#define expf __builtin_expf
#define fabsf __builtin_fabsf
#define fmaxf __builtin_fmaxf
#define logf __builtin_logf
#define sqrtf __builtin_sqrtf
#define atomicAdd(pointer, x) __hip_atomic_fetch_add(pointer, x, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)

INLINE float rsqrtf(float x)
{
    bool is_tiny = x < 0x1p-126f;
    float root = __builtin_amdgcn_rsqf(is_tiny ? x * 0x1p24f : x);
    return is_tiny ? root * 0x1p12f : root;
}

INLINE void __syncthreads()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

#define LANE __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#define FROM_LANE(x, lane) \
    __builtin_bit_cast(float, __builtin_amdgcn_ds_bpermute((lane) << 2, __builtin_bit_cast(int, x)))
#define __shfl_xor_sync(all, x, mask) FROM_LANE(x, LANE ^ (mask))
#define __shfl_down_sync(all, x, delta) FROM_LANE(x, LANE % 32 + (delta) < 32 ? LANE + (delta) : LANE)

/* The built-ins for these are bare approximations. */
extern "C" __device__ __attribute__((const)) float __ocml_sin_f32(float), __ocml_cos_f32(float);
#define sinf __ocml_sin_f32
#define cosf __ocml_cos_f32
