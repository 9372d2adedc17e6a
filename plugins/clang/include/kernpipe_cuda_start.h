/* What depends on the user's macros, which are defined after the other headers are read. */
#ifdef assert
#include <assert.h>
#endif

/* A warp has 32 lanes, which files expect of NVIDIA's platform and not of the other. */
#if defined __HIPCC__ && !defined __HIP_PLATFORM_AMD__ && !defined __HIP_PLATFORM_HCC__
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_PLATFORM_NVCC__ 1
#endif

/* Makes an instance of a kernel template, for host code that was left out. */
template <class Kernel> __host__ __device__ void __kp_keep(Kernel *);

/* Stands in host code for a value or a type that has an error. */
struct __kp_unknown {
    template <class... Any> __host__ __device__ __kp_unknown(const Any &...);
    template <class Any> __host__ __device__ operator Any() const;
};
