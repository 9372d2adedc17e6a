/* Warp matrices, which <mma.h> and <rocwmma/rocwmma.hpp> each put in their own namespace. */
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class V> __device__ V __kp_matrix_load(const void *, unsigned, unsigned);
template <class V> __device__ void __kp_matrix_store(void *, unsigned, V, unsigned);
template <class A, class B, class C>
__device__ C __kp_matrix_mul_add(A, unsigned, B, unsigned, C, unsigned);
template <class V, class From> __device__ V __kp_matrix_convert(From, unsigned, unsigned);
/* Asks that the hardware's whole subgroup hold the kernel's fragments, and gives its threads. */
__device__ int kp_native_subgroup();

namespace __kp_wmma {

struct matrix_a { static constexpr unsigned __use = 0; };
struct matrix_b { static constexpr unsigned __use = 1; };
struct accumulator { static constexpr unsigned __use = 2; };
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

template <class T> struct __bits { typedef T type; };
template <> struct __bits<__half> { typedef _Float16 type; };
template <> struct __bits<__nv_bfloat16> { typedef __bf16 type; };
template <class T> struct __given { typedef T type; };

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef T element_type;
    typedef T storage_element_type;
    static constexpr unsigned __rows = Use::__use == 1 ? K : M;
    static constexpr unsigned __columns = Use::__use == 0 ? K : N;
    static constexpr unsigned __form = __rows | __columns << 8 | Use::__use << 16 |
                                       __is_same(T, unsigned char) << 19;
    static constexpr int num_elements = __rows * __columns / 32;
    static constexpr int num_storage_elements = num_elements;
    static_assert(__rows >= 8 && __rows <= 64 && __columns >= 8 && __columns <= 64 &&
                      !(__rows & (__rows - 1)) && !(__columns & (__columns - 1)),
                  "each side of a fragment must be 8, 16, 32 or 64");
    typedef typename __bits<T>::type __vector __attribute__((ext_vector_type(num_elements)));

    T x[num_elements];

    __KP_DEVICE T &operator[](int i) { return x[i]; }
    __KP_DEVICE const T &operator[](int i) const { return x[i]; }
    __KP_BOTH static constexpr unsigned size() { return num_elements; }
    __KP_DEVICE __vector __get() const { return __builtin_bit_cast(__vector, x); }
    __KP_DEVICE void __set(__vector v) { *this = __builtin_bit_cast(fragment, v); }
};

#define __KP_FRAGMENT class Use, int M, int N, int K, class T, class Layout
#define __KP_THE_FRAGMENT fragment<Use, M, N, K, T, Layout>

template <__KP_FRAGMENT>
__KP_DEVICE void fill_fragment(__KP_THE_FRAGMENT &f, const typename __given<T>::type &value)
{
    f.__set(__builtin_bit_cast(typename __bits<T>::type, value));
}

/* The last parameter asks for saturation, which CUDA has deprecated. */
template <int M, int N, int K, class In, class Out, class LayoutA, class LayoutB, class LayoutC,
          class LayoutD>
__KP_DEVICE void mma_sync(fragment<accumulator, M, N, K, Out, LayoutD> &d,
                          const fragment<matrix_a, M, N, K, In, LayoutA> &a,
                          const fragment<matrix_b, M, N, K, In, LayoutB> &b,
                          const fragment<accumulator, M, N, K, Out, LayoutC> &c,
                          bool saturate = false)
    __attribute__((diagnose_if(saturate, "a saturating mma_sync is not supported", "error")))
{
    d.__set(__kp_matrix_mul_add(a.__get(), a.__form, b.__get(), b.__form, c.__get(), c.__form));
}

/* kernpipe's own: to another element type or use, with the same rows and columns. */
template <class To, __KP_FRAGMENT> __KP_DEVICE void convert_fragment(To &to, const __KP_THE_FRAGMENT &f)
{
    static_assert(To::__rows == __KP_THE_FRAGMENT::__rows &&
                      To::__columns == __KP_THE_FRAGMENT::__columns,
                  "the fragments must have the same rows and columns");
    to.__set(__kp_matrix_convert<typename To::__vector>(f.__get(), f.__form, To::__form));
}

template <unsigned Alignment, class F>
__KP_DEVICE void __load(F &f, const void *p, unsigned stride, bool by_columns)
{
    constexpr unsigned form = F::__form | Alignment << 24;
    if (by_columns)
        f.__set(__kp_matrix_load<typename F::__vector>(p, stride, form | 1 << 18));
    else
        f.__set(__kp_matrix_load<typename F::__vector>(p, stride, form));
}

/* Kernels read what other lanes stored with no barrier of their own, and reuse the memory. */
template <unsigned Alignment, class F>
__KP_DEVICE void __store(void *p, const F &f, unsigned stride, bool by_columns)
{
    constexpr unsigned form = F::__form | Alignment << 24;
    __syncwarp();
    if (by_columns)
        __kp_matrix_store(p, stride, f.__get(), form | 1 << 18);
    else
        __kp_matrix_store(p, stride, f.__get(), form);
    __syncwarp();
}

} // namespace __kp_wmma

/* The two interfaces differ in the alignment that they promise. */
#define __KP_WMMA(alignment)                                                                      \
    using namespace ::__kp_wmma;                                                                  \
    template <__KP_FRAGMENT>                                                                      \
    __KP_DEVICE void load_matrix_sync(__KP_THE_FRAGMENT &f, const typename __given<T>::type *p,   \
                                      unsigned stride, layout_t layout)                           \
    {                                                                                             \
        __load<alignment>(f, p, stride, layout == mem_col_major);                                 \
    }                                                                                             \
    template <__KP_FRAGMENT>                                                                      \
    __KP_DEVICE void load_matrix_sync(__KP_THE_FRAGMENT &f, const typename __given<T>::type *p,   \
                                      unsigned stride)                                            \
    {                                                                                             \
        static_assert(!__is_same(Layout, void), "this fragment needs a layout_t to be loaded");   \
        __load<alignment>(f, p, stride, __is_same(Layout, col_major));                            \
    }                                                                                             \
    template <__KP_FRAGMENT>                                                                      \
    __KP_DEVICE void store_matrix_sync(typename __given<T>::type *p, const __KP_THE_FRAGMENT &f,  \
                                       unsigned stride, layout_t layout)                          \
    {                                                                                             \
        __store<alignment>(p, f, stride, layout == mem_col_major);                                \
    }                                                                                             \
    template <__KP_FRAGMENT>                                                                      \
    __KP_DEVICE void store_matrix_sync(typename __given<T>::type *p, const __KP_THE_FRAGMENT &f,  \
                                       unsigned stride)                                           \
    {                                                                                             \
        static_assert(!__is_same(Layout, void), "this fragment needs a layout_t to be stored");   \
        __store<alignment>(p, f, stride, __is_same(Layout, col_major));                           \
    }
