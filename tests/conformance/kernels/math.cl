// One kernel for each function and type. math.c has their references and error bounds.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define TYPED(kernel_name, T, expression)                                     \
    kernel void kernel_name(global const T *as, global const T *bs, global T *out) \
    {                                                                         \
        size_t i = get_global_id(0);                                          \
        T a = as[i], b = bs[i];                                               \
        int n = convert_int_sat(b);                                           \
        out[i] = expression;                                                  \
    }
#ifdef RARE
#define HALVES(name, expression) TYPED(name##_f16, half, expression)
#else
#define HALVES(name, expression)
TYPED(fma_f16, half, fma(a, b, a))
TYPED(fmod_f16, half, fmod(a, b))
#endif
#define MATH(name, expression, reference, float_ulps, double_ulps) \
    TYPED(name##_f32, float, expression) TYPED(name##_f64, double, expression) \
    HALVES(name, expression)

#include "math.def"
