/* What HIP adds to the device functions that every file has already. */
#pragma once

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

/* HIP's vectors have arithmetic. As templates, these give way to a file's own operators. */
template <class V> struct __kp_vector {};
#define __KP_IS_VECTOR(V, count) \
    template <> struct __kp_vector<V> { typedef decltype(V::x) element; enum { lanes = count }; };
#define __KP_ARE_VECTORS(name) \
    __KP_IS_VECTOR(name##1, 1) __KP_IS_VECTOR(name##2, 2) __KP_IS_VECTOR(name##3, 3) __KP_IS_VECTOR(name##4, 4)
__KP_ARE_VECTORS(char) __KP_ARE_VECTORS(uchar) __KP_ARE_VECTORS(short) __KP_ARE_VECTORS(ushort)
__KP_ARE_VECTORS(int) __KP_ARE_VECTORS(uint) __KP_ARE_VECTORS(long) __KP_ARE_VECTORS(ulong)
__KP_ARE_VECTORS(longlong) __KP_ARE_VECTORS(ulonglong) __KP_ARE_VECTORS(float) __KP_ARE_VECTORS(double)

#define __KP_EACH_LANE(statement)                            \
    statement(x);                                            \
    if constexpr (__kp_vector<V>::lanes > 1) statement(y);   \
    if constexpr (__kp_vector<V>::lanes > 2) statement(z);   \
    if constexpr (__kp_vector<V>::lanes > 3) statement(w);
#define __KP_FOR_VECTORS template <class V, int = __kp_vector<V>::lanes> __KP_BOTH
#define __KP_ELEMENT typename __kp_vector<V>::element

#define __KP_SET(lane) v.lane = element
__KP_FOR_VECTORS V __kp_splat(__KP_ELEMENT element) { V v; __KP_EACH_LANE(__KP_SET) return v; }

#define __KP_ADD(lane) a.lane += b.lane
#define __KP_SUBTRACT(lane) a.lane -= b.lane
#define __KP_MULTIPLY(lane) a.lane *= b.lane
#define __KP_DIVIDE(lane) a.lane /= b.lane
#define __KP_VECTOR_OPERATOR(sign, statement)                                                   \
    __KP_FOR_VECTORS V operator sign(V a, V b) { __KP_EACH_LANE(statement) return a; }          \
    __KP_FOR_VECTORS V operator sign(V a, __KP_ELEMENT b) { return a sign __kp_splat<V>(b); }   \
    __KP_FOR_VECTORS V operator sign(__KP_ELEMENT a, V b) { return __kp_splat<V>(a) sign b; }   \
    __KP_FOR_VECTORS V &operator sign##=(V &a, V b) { return a = a sign b; }                    \
    __KP_FOR_VECTORS V &operator sign##=(V &a, __KP_ELEMENT b) { return a = a sign b; }
__KP_VECTOR_OPERATOR(+, __KP_ADD)
__KP_VECTOR_OPERATOR(-, __KP_SUBTRACT)
__KP_VECTOR_OPERATOR(*, __KP_MULTIPLY)
__KP_VECTOR_OPERATOR(/, __KP_DIVIDE)
__KP_FOR_VECTORS V operator-(V a) { return a * -1; }
