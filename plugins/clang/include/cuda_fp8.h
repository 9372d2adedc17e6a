/* The 8-bit floats E4M3 and E5M2, which are only stored and converted. */
#pragma once
#include <cuda_bf16.h>

#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

/* Rounds to nearest, ties to even. E4M3 has no infinity, and one NaN of each sign. */
template <class Real> __KP_BOTH unsigned char __kp_to_fp8(Real x, __nv_saturation_t saturation, __nv_fp8_interpretation_t form)
{
    int fraction = form == __NV_E4M3 ? 3 : 2, least = form == __NV_E4M3 ? -6 : -14, largest = form == __NV_E4M3 ? 0x7e : 0x7b;
    Real size = fmin(fabs(x), Real(0x1p17));
    int exponent = max(ilogb(size), least);
    int code = ((exponent - least) << fraction) + (int)rint(ldexp(size, fraction - exponent));
    return x != x ? 0x7f : min(code, largest + (saturation == __NV_NOSAT)) | signbit(x) << 7;
}
__KP_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t form)
{
    if (form == __NV_E5M2)
        return {(ushort)(x << 8)};
    __half scaled = __ushort_as_half((x & 0x80) << 8 | (x & 0x7f) << 7);
    return (x & 0x7f) == 0x7f ? CUDART_NAN_FP16 : scaled * __half(256);
}
__KP_BOTH __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t form)
{
    return {__nv_cvt_fp8_to_halfraw(x, form).x, __nv_cvt_fp8_to_halfraw(x >> 8, form).x};
}
#define __KP_TO_FP8(name, One, Two, value)                                                                      \
    __KP_BOTH __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(One x, __nv_saturation_t s, __nv_fp8_interpretation_t form) \
    {                                                                                                           \
        return __kp_to_fp8(value(x), s, form);                                                                  \
    }                                                                                                           \
    __KP_BOTH __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(Two v, __nv_saturation_t s, __nv_fp8_interpretation_t form) \
    {                                                                                                           \
        return __nv_cvt_##name##_to_fp8(One{v.x}, s, form) | __nv_cvt_##name##_to_fp8(One{v.y}, s, form) << 8;  \
    }
__KP_TO_FP8(float, float, float2, )
__KP_TO_FP8(double, double, double2, )
__KP_TO_FP8(halfraw, __half_raw, __half2_raw, __half2float)
__KP_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __bfloat162float)

#define __KP_FP8(name, form)                                                                                    \
    struct __nv_fp8_##name {                                                                                    \
        __nv_fp8_storage_t __x;                                                                                 \
        __nv_fp8_##name() = default;                                                                            \
        template <class Number> __KP_BOTH explicit __nv_fp8_##name(Number x) : __nv_fp8_##name((float)x) {}     \
        __KP_BOTH explicit __nv_fp8_##name(float x) : __x(__kp_to_fp8(x, __NV_SATFINITE, form)) {}              \
        __KP_BOTH explicit __nv_fp8_##name(double x) : __x(__kp_to_fp8(x, __NV_SATFINITE, form)) {}             \
        __KP_BOTH explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, form); }               \
        __KP_BOTH explicit operator __nv_bfloat16() const { return (float)*this; }                              \
        template <class Number, class = __KP_IF(__is_arithmetic(Number), void)>                                 \
        __KP_BOTH explicit operator Number() const { return __half2float(operator __half()); }                  \
    };                                                                                                          \
    struct __nv_fp8x2_##name {                                                                                  \
        __nv_fp8x2_storage_t __x;                                                                               \
        __nv_fp8x2_##name() = default;                                                                          \
        template <class Pair, class = decltype(Pair::y)> __KP_BOTH explicit __nv_fp8x2_##name(Pair v)           \
            : __x(__nv_fp8_##name(v.x).__x | __nv_fp8_##name(v.y).__x << 8) {}                                  \
        __KP_BOTH explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, form); }           \
        __KP_BOTH explicit operator float2() const { return __half22float2(operator __half2()); }               \
    };                                                                                                          \
    struct __nv_fp8x4_##name {                                                                                  \
        __nv_fp8x4_storage_t __x;                                                                               \
        __nv_fp8x4_##name() = default;                                                                          \
        template <class Pair> __KP_BOTH explicit __nv_fp8x4_##name(Pair low, Pair high)                         \
            : __x(__nv_fp8x2_##name(low).__x | (unsigned)__nv_fp8x2_##name(high).__x << 16) {}                  \
        __KP_BOTH explicit __nv_fp8x4_##name(float4 v) : __nv_fp8x4_##name(float2{v.x, v.y}, float2{v.z, v.w}) {} \
        __KP_BOTH explicit __nv_fp8x4_##name(double4 v) : __nv_fp8x4_##name(double2{v.x, v.y}, double2{v.z, v.w}) {} \
        __KP_BOTH explicit operator float4() const                                                              \
        {                                                                                                       \
            __half2 low = __nv_cvt_fp8x2_to_halfraw2(__x, form), high = __nv_cvt_fp8x2_to_halfraw2(__x >> 16, form); \
            return {low.x, low.y, high.x, high.y};                                                              \
        }                                                                                                       \
    };
__KP_FP8(e4m3, __NV_E4M3)
__KP_FP8(e5m2, __NV_E5M2)
