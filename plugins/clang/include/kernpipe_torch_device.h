/* What kernels take from PyTorch: its 16-bit floats, accessors, atomics and a few macros. */
#pragma once
#include <kernpipe_cuda_all.h>

#include <cuda_bf16.h>

#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_WARP_SIZE 32
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads)
#define CUDA_KERNEL_ASSERT(condition) assert(condition)

namespace c10 {
template <class Native> struct __small_float {
    unsigned short x;

    struct from_bits_t {};
    __KP_BOTH static constexpr from_bits_t from_bits() { return {}; }
    __small_float() = default;
    __KP_BOTH constexpr __small_float(unsigned short bits, from_bits_t) : x(bits) {}
    __KP_BOTH __small_float(const Native &value) : x(__builtin_bit_cast(unsigned short, value)) {}
    __KP_BOTH __small_float(float value) : __small_float(Native(value)) {}
    __KP_BOTH operator Native() const { return __builtin_bit_cast(Native, x); }
    __KP_BOTH operator float() const { return operator Native(); }
    friend __KP_BOTH __small_float operator-(__small_float a) { return -(float)a; }

/* With a float or a double the result is that, and with an integer it is small. */
#define __KP_BESIDE(Other) \
    template <class Other, class Result = std::conditional_t<__is_integral(Other), __small_float, Other>, \
              __KP_IF(__is_arithmetic(Other), int) = 0> friend __KP_BOTH
#define __KP_TORCH_OPERATOR(sign)                                                                              \
    friend __KP_BOTH __small_float operator sign(__small_float a, __small_float b) { return (float)a sign (float)b; } \
    __KP_BESIDE(Other) Result operator sign(__small_float a, Other b) { return (Result)(float)a sign (Result)b; } \
    __KP_BESIDE(Other) Result operator sign(Other a, __small_float b) { return (Result)a sign (Result)(float)b; } \
    friend __KP_BOTH __small_float &operator sign##=(__small_float &a, __small_float b) { return a = a sign b; }
    __KP_TORCH_OPERATOR(+) __KP_TORCH_OPERATOR(-) __KP_TORCH_OPERATOR(*) __KP_TORCH_OPERATOR(/)
#define __KP_TORCH_COMPARISON(sign)                                                                            \
    friend __KP_BOTH bool operator sign(__small_float a, __small_float b) { return (float)a sign (float)b; }   \
    __KP_BESIDE(Other) bool operator sign(__small_float a, Other b) { return (float)a sign b; }                \
    __KP_BESIDE(Other) bool operator sign(Other a, __small_float b) { return a sign (float)b; }
    __KP_TORCH_COMPARISON(==) __KP_TORCH_COMPARISON(!=) __KP_TORCH_COMPARISON(<)
    __KP_TORCH_COMPARISON(<=) __KP_TORCH_COMPARISON(>) __KP_TORCH_COMPARISON(>=)
};
typedef __small_float<__half> Half;
typedef __small_float<__nv_bfloat16> BFloat16;
}

namespace at {
using namespace c10;

template <class T> using opmath_type = std::conditional_t<__is_same(T, Half) || __is_same(T, BFloat16), float, T>;
template <class T, bool OnDevice> using acc_type =
    std::conditional_t<__is_integral(T) && !__is_same(T, bool), int64_t,
                       std::conditional_t<__is_same(T, float) && !OnDevice, double, opmath_type<T>>>;

template <class T> struct DefaultPtrTraits { typedef T *PtrType; };
template <class T> struct RestrictPtrTraits { typedef T *__restrict__ PtrType; };

/* `Row` holds the sizes, and the strides: as an array, or as a pointer into one. */
template <class T, size_t Rank, template <class> class Traits, class Index, class Row> struct __accessor {
    T *data_;
    Row sizes_, strides_;

    __KP_BOTH Index size(Index dimension) const { return sizes_[dimension]; }
    __KP_BOTH Index stride(Index dimension) const { return strides_[dimension]; }
    __KP_BOTH T *data() const { return data_; }
    __KP_BOTH decltype(auto) operator[](Index i) const
    {
        if constexpr (Rank == 1)
            return data_[strides_[0] * i];
        else
            return __accessor<T, Rank - 1, Traits, Index, const Index *>{data_ + strides_[0] * i, sizes_ + 1, strides_ + 1};
    }
};
#define __KP_ACCESSOR template <class T, size_t Rank, template <class> class Traits = DefaultPtrTraits
__KP_ACCESSOR, class Index = int64_t> using TensorAccessor = __accessor<T, Rank, Traits, Index, const Index *>;
__KP_ACCESSOR, class Index = int64_t> struct GenericPackedTensorAccessor : __accessor<T, Rank, Traits, Index, Index[Rank]> {};
__KP_ACCESSOR, class Index = int64_t> using PackedTensorAccessor = GenericPackedTensorAccessor<T, Rank, Traits, Index>;
__KP_ACCESSOR> using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, Rank, Traits, int32_t>;
__KP_ACCESSOR> using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, Rank, Traits, int64_t>;

template <class T> __KP_BOTH constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
}

/* As templates, these give way to a file's own. */
template <class Native> __KP_DEVICE c10::__small_float<Native> atomicAdd(c10::__small_float<Native> *to, float x)
{
    return atomicAdd((Native *)to, Native(x));
}
template <class T> __KP_DEVICE T gpuAtomicAdd(T *to, typename __kp_same<T>::type x)
{
    return atomicAdd((std::conditional_t<__is_integral(T) && sizeof(T) == 8, unsigned long long, T> *)to, x);
}
template <class T> __KP_DEVICE void gpuAtomicAddNoReturn(T *to, typename __kp_same<T>::type x) { gpuAtomicAdd(to, x); }

namespace at::native {
template <class T, class Index>
__KP_DEVICE void fastAtomicAdd(T *tensor, Index index, Index, typename __kp_same<T>::type x, bool) { gpuAtomicAdd(tensor + index, x); }
}
