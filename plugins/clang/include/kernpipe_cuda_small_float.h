/* A 16-bit float type, its pair and their functions. Included once for half and once for bfloat16:
 * __KP_ONE and __KP_TWO name the types, __KP_BITS is the compiler's own, and __KP_NAME(before,
 * after) joins a function's name around the type's. */

struct __KP_ONE {
    __KP_BITS __value;
    __KP_ONE() = default;
    template <class T, class = __KP_IF(__is_arithmetic(T), void)>
    __KP_BOTH constexpr __KP_ONE(T x) : __value(x) {}
    __KP_BOTH constexpr operator float() const { return __value; }
    __KP_BOTH operator float() const volatile { return __value; }
};

struct __align__(4) __KP_TWO {
    __KP_ONE x, y;
    __KP_TWO() = default;
    __KP_BOTH constexpr __KP_TWO(__KP_ONE x, __KP_ONE y) : x(x), y(y) {}
};

#define __KP_PAIRED_1(pair, one) \
    __KP_BOTH __KP_TWO pair(__KP_TWO a) { return {one(a.x), one(a.y)}; }
#define __KP_PAIRED_2(pair, one) \
    __KP_BOTH __KP_TWO pair(__KP_TWO a, __KP_TWO b) { return {one(a.x, b.x), one(a.y, b.y)}; }

/* Arithmetic. A float has enough bits that rounding twice gives the same as rounding once. */
#define __KP_ARITHMETIC(name, sign)                                                             \
    __KP_BOTH __KP_ONE name(__KP_ONE a, __KP_ONE b) { return (__KP_BITS)(a.__value sign b.__value); } \
    __KP_PAIRED_2(name##2, name)                                                                \
    __KP_BOTH __KP_ONE operator sign(__KP_ONE a, __KP_ONE b) { return name(a, b); }             \
    __KP_PAIRED_2(operator sign, name)                                                          \
    __KP_BOTH __KP_ONE &operator sign##=(__KP_ONE &a, __KP_ONE b) { return a = a sign b; }      \
    __KP_BOTH __KP_TWO &operator sign##=(__KP_TWO &a, __KP_TWO b) { return a = a sign b; }
__KP_ARITHMETIC(__hadd, +)
__KP_ARITHMETIC(__hsub, -)
__KP_ARITHMETIC(__hmul, *)
__KP_ARITHMETIC(__hdiv, /)
__KP_PAIRED_2(__h2div, __hdiv)

__KP_BOTH __KP_ONE __hneg(__KP_ONE a) { return (__KP_BITS)-a.__value; }
__KP_BOTH __KP_ONE operator-(__KP_ONE a) { return __hneg(a); }
__KP_BOTH __KP_ONE __habs(__KP_ONE a) { return fabsf(a); }
__KP_BOTH __KP_ONE __hmin(__KP_ONE a, __KP_ONE b) { return fminf(a, b); }
__KP_BOTH __KP_ONE __hmax(__KP_ONE a, __KP_ONE b) { return fmaxf(a, b); }
__KP_PURE_MATH __KP_BITS __kp_fma(__KP_BITS, __KP_BITS, __KP_BITS);
__KP_BOTH __KP_ONE __hfma(__KP_ONE a, __KP_ONE b, __KP_ONE c)
{
    return __kp_fma(a.__value, b.__value, c.__value);
}
__KP_BOTH __KP_TWO __hfma2(__KP_TWO a, __KP_TWO b, __KP_TWO c)
{
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
__KP_PAIRED_1(__hneg2, __hneg)
__KP_PAIRED_1(operator-, __hneg)
__KP_PAIRED_1(__habs2, __habs)
__KP_PAIRED_2(__hmin2, __hmin)
__KP_PAIRED_2(__hmax2, __hmax)

#define __KP_SMALL_MATH(name)                                      \
    __KP_BOTH __KP_ONE h##name(__KP_ONE a) { return name##f(a); } \
    __KP_PAIRED_1(h2##name, h##name)
__KP_SMALL_MATH(ceil) __KP_SMALL_MATH(cos) __KP_SMALL_MATH(exp) __KP_SMALL_MATH(exp2)
__KP_SMALL_MATH(exp10) __KP_SMALL_MATH(floor) __KP_SMALL_MATH(log) __KP_SMALL_MATH(log2)
__KP_SMALL_MATH(log10) __KP_SMALL_MATH(rint) __KP_SMALL_MATH(rsqrt) __KP_SMALL_MATH(sin)
__KP_SMALL_MATH(sqrt) __KP_SMALL_MATH(tanh) __KP_SMALL_MATH(trunc)
__KP_BOTH __KP_ONE hrcp(__KP_ONE a) { return 1 / (float)a; }
__KP_PAIRED_1(h2rcp, hrcp)

/* Comparisons. The functions are all false for a NaN. */
#define __KP_COMPARISON(name, sign)                                                         \
    __KP_BOTH bool operator sign(__KP_ONE a, __KP_ONE b) { return a.__value sign b.__value; } \
    __KP_BOTH bool name(__KP_ONE a, __KP_ONE b)                                             \
    {                                                                                       \
        return a sign b && !__builtin_isunordered((float)a, (float)b);                      \
    }                                                                                       \
    __KP_PAIRED_2(name##2, name)
__KP_COMPARISON(__heq, ==)
__KP_COMPARISON(__hne, !=)
__KP_COMPARISON(__hlt, <)
__KP_COMPARISON(__hle, <=)
__KP_COMPARISON(__hgt, >)
__KP_COMPARISON(__hge, >=)
__KP_BOTH bool __hisnan(__KP_ONE a) { return a != a; }
__KP_BOTH int __hisinf(__KP_ONE a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); }

/* Conversions */
__KP_BOTH float __KP_NAME(__, 2float)(__KP_ONE a) { return a; }
__KP_BOTH __KP_ONE __KP_NAME(__float2, )(float x) { return x; }
__KP_BOTH __KP_ONE __KP_NAME(__double2, )(double x) { return x; }
#define __KP_ROUNDED(mode)                                                                       \
    __KP_PURE_MATH __KP_BITS __KP_NAME(__kp_convert_, mode)(float), __KP_NAME(__kp_convert_, mode)(int); \
    __KP_BOTH __KP_ONE __KP_NAME(__float2, mode)(float x) { return __KP_NAME(__kp_convert_, mode)(x); } \
    __KP_BOTH __KP_ONE __KP_NAME(__int2, mode)(int x) { return __KP_NAME(__kp_convert_, mode)(x); } \
    __KP_DEVICE int __KP_NAME(__, 2int##mode)(__KP_ONE a) { return __float2int##mode(a); }
__KP_ROUNDED(_rn)
__KP_ROUNDED(_rz)
__KP_ROUNDED(_ru)
__KP_ROUNDED(_rd)
__KP_BOTH short __KP_NAME(__, _as_short)(__KP_ONE a) { return __builtin_bit_cast(short, a); }
__KP_BOTH ushort __KP_NAME(__, _as_ushort)(__KP_ONE a) { return __builtin_bit_cast(ushort, a); }
__KP_BOTH __KP_ONE __KP_NAME(__short_as_, )(short x) { return __builtin_bit_cast(__KP_BITS, x); }
__KP_BOTH __KP_ONE __KP_NAME(__ushort_as_, )(ushort x) { return __builtin_bit_cast(__KP_BITS, x); }

__KP_BOTH __KP_TWO __KP_NAME(make_, 2)(__KP_ONE x, __KP_ONE y) { return {x, y}; }
__KP_BOTH __KP_TWO __KP_NAME(__halves2, 2)(__KP_ONE x, __KP_ONE y) { return {x, y}; }
__KP_BOTH __KP_TWO __KP_NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
__KP_BOTH __KP_TWO __KP_NAME(__float2, 2_rn)(float x) { return {x, x}; }
__KP_BOTH __KP_TWO __KP_NAME(__float22, 2_rn)(float2 v) { return {v.x, v.y}; }
__KP_BOTH float2 __KP_NAME(__, 22float2)(__KP_TWO a) { return {a.x, a.y}; }
__KP_BOTH __KP_ONE __KP_NAME(__low2, )(__KP_TWO a) { return a.x; }
__KP_BOTH __KP_ONE __KP_NAME(__high2, )(__KP_TWO a) { return a.y; }
__KP_BOTH float __low2float(__KP_TWO a) { return a.x; }
__KP_BOTH float __high2float(__KP_TWO a) { return a.y; }

/* Shuffles and atomics */
#define __KP_SMALL_SHUFFLE(name, T, Bits, Amount)                                           \
    __KP_DEVICE T name(T a, Amount amount, int width = 32)                                  \
    {                                                                                       \
        return __builtin_bit_cast(T, (Bits)name(__builtin_bit_cast(Bits, a), amount, width)); \
    }                                                                                       \
    __KP_DEVICE T name##_sync(__kp_lanes, T a, Amount amount, int width = 32)               \
    {                                                                                       \
        return name(a, amount, width);                                                      \
    }
#define __KP_SMALL_SHUFFLES(name, Amount) \
    __KP_SMALL_SHUFFLE(name, __KP_ONE, short, Amount) __KP_SMALL_SHUFFLE(name, __KP_TWO, int, Amount)
__KP_SMALL_SHUFFLES(__shfl, int)
__KP_SMALL_SHUFFLES(__shfl_up, unsigned)
__KP_SMALL_SHUFFLES(__shfl_down, unsigned)
__KP_SMALL_SHUFFLES(__shfl_xor, int)

__device__ __KP_BITS atomicAdd(__KP_BITS *, __KP_BITS);
__KP_DEVICE __KP_ONE atomicAdd(__KP_ONE *to, __KP_ONE a) { return atomicAdd(&to->__value, a.__value); }
__KP_DEVICE __KP_TWO atomicAdd(__KP_TWO *to, __KP_TWO a)
{
    return {atomicAdd(&to->x, a.x), atomicAdd(&to->y, a.y)};
}

#undef __KP_ONE
#undef __KP_TWO
#undef __KP_BITS
#undef __KP_NAME
