/* HIP's vectors have arithmetic. As templates, these give way to a file's own operators. */
#pragma once

template <class Vector> struct __kp_vector {};
#define __KP_IS_VECTOR(Vector, count) \
    template <> struct __kp_vector<Vector> { typedef decltype(Vector::x) element; enum { lanes = count }; };
#define __KP_ARE_VECTORS(name) \
    __KP_IS_VECTOR(name##1, 1) __KP_IS_VECTOR(name##2, 2) __KP_IS_VECTOR(name##3, 3) __KP_IS_VECTOR(name##4, 4)
__KP_ARE_VECTORS(char) __KP_ARE_VECTORS(uchar) __KP_ARE_VECTORS(short) __KP_ARE_VECTORS(ushort)
__KP_ARE_VECTORS(int) __KP_ARE_VECTORS(uint) __KP_ARE_VECTORS(long) __KP_ARE_VECTORS(ulong)
__KP_ARE_VECTORS(longlong) __KP_ARE_VECTORS(ulonglong) __KP_ARE_VECTORS(float) __KP_ARE_VECTORS(double)

#define __KP_EACH_LANE(statement)                            \
    statement(x);                                            \
    if constexpr (__kp_vector<Vector>::lanes > 1) statement(y);   \
    if constexpr (__kp_vector<Vector>::lanes > 2) statement(z);   \
    if constexpr (__kp_vector<Vector>::lanes > 3) statement(w);
#define __KP_FOR_VECTORS template <class Vector, int = __kp_vector<Vector>::lanes> __KP_BOTH
#define __KP_ELEMENT typename __kp_vector<Vector>::element

#define __KP_SET(lane) v.lane = element
__KP_FOR_VECTORS Vector __kp_splat(__KP_ELEMENT element) { Vector v; __KP_EACH_LANE(__KP_SET) return v; }

#define __KP_ADD(lane) a.lane += b.lane
#define __KP_SUBTRACT(lane) a.lane -= b.lane
#define __KP_MULTIPLY(lane) a.lane *= b.lane
#define __KP_DIVIDE(lane) a.lane /= b.lane
#define __KP_VECTOR_OPERATOR(sign, statement)                                                   \
    __KP_FOR_VECTORS Vector operator sign(Vector a, Vector b) { __KP_EACH_LANE(statement) return a; }          \
    __KP_FOR_VECTORS Vector operator sign(Vector a, __KP_ELEMENT b) { return a sign __kp_splat<Vector>(b); }   \
    __KP_FOR_VECTORS Vector operator sign(__KP_ELEMENT a, Vector b) { return __kp_splat<Vector>(a) sign b; }   \
    __KP_FOR_VECTORS Vector &operator sign##=(Vector &a, Vector b) { return a = a sign b; }                    \
    __KP_FOR_VECTORS Vector &operator sign##=(Vector &a, __KP_ELEMENT b) { return a = a sign b; }
__KP_VECTOR_OPERATOR(+, __KP_ADD)
__KP_VECTOR_OPERATOR(-, __KP_SUBTRACT)
__KP_VECTOR_OPERATOR(*, __KP_MULTIPLY)
__KP_VECTOR_OPERATOR(/, __KP_DIVIDE)
#define __KP_REMAINDER(lane) a.lane %= b.lane
#define __KP_AND(lane) a.lane &= b.lane
#define __KP_OR(lane) a.lane |= b.lane
#define __KP_XOR(lane) a.lane ^= b.lane
#define __KP_SHIFT_LEFT(lane) a.lane <<= b.lane
#define __KP_SHIFT_RIGHT(lane) a.lane >>= b.lane
__KP_VECTOR_OPERATOR(%, __KP_REMAINDER)
__KP_VECTOR_OPERATOR(&, __KP_AND)
__KP_VECTOR_OPERATOR(|, __KP_OR)
__KP_VECTOR_OPERATOR(^, __KP_XOR)
__KP_VECTOR_OPERATOR(<<, __KP_SHIFT_LEFT)
__KP_VECTOR_OPERATOR(>>, __KP_SHIFT_RIGHT)

#define __KP_SAME(lane) same &= a.lane == b.lane
__KP_FOR_VECTORS bool operator==(Vector a, Vector b) { bool same = true; __KP_EACH_LANE(__KP_SAME) return same; }
__KP_FOR_VECTORS bool operator!=(Vector a, Vector b) { return !(a == b); }
__KP_FOR_VECTORS Vector operator~(Vector a) { return a ^ -1; }
__KP_FOR_VECTORS Vector operator-(Vector a) { return a * -1; }
