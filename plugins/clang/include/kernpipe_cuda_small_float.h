/* A 16-bit float type, its pair and their functions. Included once for half and once for bfloat16:
 * __KP_ONE and __KP_TWO name the types, __KP_BITS is the compiler's own, and __KP_NAME(before,
 * after) joins a function's name around the type's. */

#define __KP_RAW(type) __KP_PASTE(type, _raw)
#define __KP_PASTE(first, second) first##second

struct __KP_RAW(__KP_ONE) { unsigned short x; };
struct __align__(4) __KP_RAW(__KP_TWO) { unsigned short x, y; };

struct __KP_ONE {
    __KP_BITS __value;
    __KP_ONE() = default;
    __KP_BOTH constexpr __KP_ONE(__KP_RAW(__KP_ONE) raw) : __value(__builtin_bit_cast(__KP_BITS, raw.x)) {}
    __KP_BOTH operator __KP_RAW(__KP_ONE)() const { return {__builtin_bit_cast(ushort, __value)}; }
    /* From the other 16-bit type, and from a volatile one of this */
    template <class Small, class = decltype(Small::__value), class = __KP_IF(!__is_same(Small, __KP_ONE), void)>
    __KP_BOTH explicit __KP_ONE(const Small &x) : __value((float)x.__value) {}
    template <class Same, __KP_IF(__is_same(Same, __KP_ONE), int) = 0>
    __KP_BOTH __KP_ONE(const volatile Same &x) : __value(x.__value) {}
    /* As a template, this leaves the plain assignment trivial. */
    template <class = void> __KP_BOTH void operator=(__KP_ONE x) volatile { __value = x.__value; }
    template <class Number, class = __KP_IF(__is_arithmetic(Number) || __is_enum(Number), void)>
    __KP_BOTH constexpr __KP_ONE(Number x) : __value(x) {}
    template <class Number, class = __KP_IF(__is_arithmetic(Number), void)>
    __KP_BOTH constexpr __KP_ONE &operator=(Number x) { return __value = x, *this; }
    __KP_BOTH constexpr operator float() const { return __value; }
    __KP_BOTH operator float() const volatile { return __value; }
};

struct __align__(4) __KP_TWO {
    __KP_ONE x, y;
    __KP_TWO() = default;
    __KP_BOTH constexpr __KP_TWO(__KP_ONE x, __KP_ONE y) : x(x), y(y) {}
    __KP_BOTH __KP_TWO(__KP_RAW(__KP_TWO) raw) { *this = __builtin_bit_cast(__KP_TWO, raw); }
    __KP_BOTH operator __KP_RAW(__KP_TWO)() const { return __builtin_bit_cast(__KP_RAW(__KP_TWO), *this); }
};

#define __KP_PAIRED_1(pair, one) \
    __KP_BOTH __KP_TWO pair(__KP_TWO a) { return {one(a.x), one(a.y)}; }
#define __KP_PAIRED_2(pair, one) \
    __KP_BOTH __KP_TWO pair(__KP_TWO a, __KP_TWO b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define __KP_PAIRED_3(pair, one)                                \
    __KP_BOTH __KP_TWO pair(__KP_TWO a, __KP_TWO b, __KP_TWO c) \
    {                                                           \
        return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)};        \
    }

__KP_BOTH __KP_ONE __kp_saturate(__KP_ONE a) { return (float)a > 0 ? fminf(a, 1) : 0; }

/* Arithmetic. A float has enough bits that rounding twice gives the same as rounding once. */
#define __KP_ARITHMETIC(name, sign)                                                             \
    __KP_BOTH __KP_ONE name(__KP_ONE a, __KP_ONE b) { return (__KP_BITS)(a.__value sign b.__value); } \
    __KP_PAIRED_2(name##2, name)                                                                \
    __KP_BOTH __KP_ONE name##_rn(__KP_ONE a, __KP_ONE b)                                        \
    {                                                                                           \
        _Pragma("clang fp contract(off)") return (__KP_BITS)(a.__value sign b.__value);         \
    }                                                                                           \
    __KP_PAIRED_2(name##2_rn, name##_rn)                                                        \
    __KP_BOTH __KP_ONE name##_sat(__KP_ONE a, __KP_ONE b) { return __kp_saturate(name(a, b)); } \
    __KP_PAIRED_2(name##2_sat, name##_sat)                                                      \
    __KP_BOTH __KP_ONE operator sign(__KP_ONE a, __KP_ONE b) { return name(a, b); }             \
    __KP_PAIRED_2(operator sign, name)                                                          \
    __KP_BOTH __KP_ONE &operator sign##=(__KP_ONE &a, __KP_ONE b) { return a = a sign b; }      \
    __KP_BOTH __KP_TWO &operator sign##=(__KP_TWO &a, __KP_TWO b) { return a = a sign b; }
__KP_ARITHMETIC(__hadd, +)
__KP_ARITHMETIC(__hsub, -)
__KP_ARITHMETIC(__hmul, *)
__KP_ARITHMETIC(__hdiv, /)
__KP_PAIRED_2(__h2div, __hdiv)

/* Beside a number it counts as a float, as in toolkits and builds that give it no operators. */
#define __KP_BESIDE_NUMBER(sign)                                                                \
    template <class Small, class Number, __KP_IF(__is_same(Small, __KP_ONE) && __is_arithmetic(Number), int) = 0> \
    __KP_BOTH auto operator sign(Small a, Number b) { return (float)a sign b; }                 \
    template <class Number, class Small, __KP_IF(__is_same(Small, __KP_ONE) && __is_arithmetic(Number), long) = 0> \
    __KP_BOTH auto operator sign(Number a, Small b) { return a sign (float)b; }
__KP_BESIDE_NUMBER(+) __KP_BESIDE_NUMBER(-) __KP_BESIDE_NUMBER(*) __KP_BESIDE_NUMBER(/) __KP_BESIDE_NUMBER(==)
__KP_BESIDE_NUMBER(!=) __KP_BESIDE_NUMBER(<) __KP_BESIDE_NUMBER(<=) __KP_BESIDE_NUMBER(>) __KP_BESIDE_NUMBER(>=)

#define __KP_STEP(Type, sign, one)                                                  \
    __KP_BOTH Type &operator sign##sign(Type &a) { return a sign##= one; }          \
    __KP_BOTH Type operator sign##sign(Type &a, int) { Type old = a; return sign##sign a, old; }
__KP_STEP(__KP_ONE, +, __KP_ONE(1))
__KP_STEP(__KP_ONE, -, __KP_ONE(1))
__KP_STEP(__KP_TWO, +, __KP_TWO(1, 1))
__KP_STEP(__KP_TWO, -, __KP_TWO(1, 1))
__KP_BOTH __KP_ONE operator+(__KP_ONE a) { return a; }
__KP_BOTH __KP_TWO operator+(__KP_TWO a) { return a; }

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
__KP_BOTH __KP_ONE __hmin_nan(__KP_ONE a, __KP_ONE b) { return __builtin_elementwise_minimum((float)a, (float)b); }
__KP_BOTH __KP_ONE __hmax_nan(__KP_ONE a, __KP_ONE b) { return __builtin_elementwise_maximum((float)a, (float)b); }
__KP_BOTH __KP_ONE __hfma_sat(__KP_ONE a, __KP_ONE b, __KP_ONE c) { return __kp_saturate(__hfma(a, b, c)); }
__KP_BOTH __KP_ONE __hfma_relu(__KP_ONE a, __KP_ONE b, __KP_ONE c) { return __hmax_nan(__hfma(a, b, c), 0); }
__KP_BOTH __KP_TWO __hcmadd(__KP_TWO a, __KP_TWO b, __KP_TWO c)
{
    return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
__KP_PAIRED_3(__hfma2, __hfma)
__KP_PAIRED_3(__hfma2_sat, __hfma_sat)
__KP_PAIRED_3(__hfma2_relu, __hfma_relu)
__KP_PAIRED_2(__hmin2_nan, __hmin_nan)
__KP_PAIRED_2(__hmax2_nan, __hmax_nan)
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
__KP_BOTH __KP_ONE htanh_approx(__KP_ONE a) { return htanh(a); }
__KP_PAIRED_1(h2tanh_approx, htanh)
__KP_BOTH __KP_ONE hrcp(__KP_ONE a) { return 1 / (float)a; }
__KP_PAIRED_1(h2rcp, hrcp)

/* Comparisons. With a NaN, the functions that end in u are true and the others false. */
#define __KP_PAIRED_TESTS(name)                                                             \
    __KP_PAIRED_2(__h##name##2, __h##name)                                                  \
    __KP_BOTH bool __hb##name##2(__KP_TWO a, __KP_TWO b)                                    \
    {                                                                                       \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                  \
    }                                                                                       \
    __KP_BOTH unsigned __h##name##2_mask(__KP_TWO a, __KP_TWO b)                            \
    {                                                                                       \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u;           \
    }
#define __KP_COMPARISON(name, sign, paired)                                                 \
    __KP_BOTH bool operator sign(__KP_ONE a, __KP_ONE b) { return a.__value sign b.__value; } \
    __KP_BOTH bool __h##name(__KP_ONE a, __KP_ONE b)                                        \
    {                                                                                       \
        return a sign b && !__builtin_isunordered((float)a, (float)b);                      \
    }                                                                                       \
    __KP_BOTH bool __h##name##u(__KP_ONE a, __KP_ONE b)                                     \
    {                                                                                       \
        return a sign b || __builtin_isunordered((float)a, (float)b);                       \
    }                                                                                       \
    __KP_PAIRED_TESTS(name)                                                                 \
    __KP_PAIRED_TESTS(name##u)                                                              \
    __KP_BOTH bool operator sign(__KP_TWO a, __KP_TWO b) { return paired(a, b); }
__KP_COMPARISON(eq, ==, __hbeq2)
__KP_COMPARISON(ne, !=, __hbneu2)
__KP_COMPARISON(lt, <, __hblt2)
__KP_COMPARISON(le, <=, __hble2)
__KP_COMPARISON(gt, >, __hbgt2)
__KP_COMPARISON(ge, >=, __hbge2)
__KP_BOTH bool __hisnan(__KP_ONE a) { return a != a; }
__KP_PAIRED_1(__hisnan2, __hisnan)
__KP_BOTH int __hisinf(__KP_ONE a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); }

/* Conversions */
__KP_BOTH float __KP_NAME(__, 2float)(__KP_ONE a) { return a; }
__KP_BOTH __KP_ONE __KP_NAME(__float2, )(float x) { return x; }
__KP_BOTH __KP_ONE __KP_NAME(__double2, )(double x) { return x; }
#define __KP_ROUNDED_FROM(From, name, mode)                           \
    __KP_PURE_MATH __KP_BITS __KP_NAME(__kp_convert_, mode)(From);    \
    __KP_BOTH __KP_ONE __KP_NAME(__##name##2, mode)(From x) { return __KP_NAME(__kp_convert_, mode)(x); }
#define __KP_ROUNDED_INTEGER(Integer, name, mode) \
    __KP_ROUNDED_FROM(Integer, name, mode)        \
    __KP_PURE Integer __float2##name##mode(float); \
    __KP_DEVICE Integer __KP_NAME(__, 2##name##mode)(__KP_ONE a) { return __float2##name##mode(a); }
#define __KP_ROUNDED(mode)                               \
    __KP_ROUNDED_FROM(float, float, mode)                \
    __KP_ROUNDED_INTEGER(short, short, mode)             \
    __KP_ROUNDED_INTEGER(unsigned short, ushort, mode)   \
    __KP_ROUNDED_INTEGER(int, int, mode)                 \
    __KP_ROUNDED_INTEGER(unsigned, uint, mode)           \
    __KP_ROUNDED_INTEGER(long long, ll, mode)            \
    __KP_ROUNDED_INTEGER(unsigned long long, ull, mode)
__KP_ROUNDED_INTEGER(signed char, char, _rz)
__KP_ROUNDED_INTEGER(unsigned char, uchar, _rz)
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
__KP_BOTH __KP_TWO __KP_NAME(__low2, 2)(__KP_TWO a) { return {a.x, a.x}; }
__KP_BOTH __KP_TWO __KP_NAME(__high2, 2)(__KP_TWO a) { return {a.y, a.y}; }
__KP_BOTH __KP_TWO __KP_NAME(__lows2, 2)(__KP_TWO a, __KP_TWO b) { return {a.x, b.x}; }
__KP_BOTH __KP_TWO __KP_NAME(__highs2, 2)(__KP_TWO a, __KP_TWO b) { return {a.y, b.y}; }
__KP_BOTH __KP_TWO __lowhigh2highlow(__KP_TWO a) { return {a.y, a.x}; }
__KP_BOTH float __low2float(__KP_TWO a) { return a.x; }
__KP_BOTH float __high2float(__KP_TWO a) { return a.y; }

/* Shuffles and atomics */
#define __KP_SMALL_SHUFFLE(name, Type, Bits, Amount)                                           \
    __KP_DEVICE Type name(Type a, Amount amount, int width = 32)                                  \
    {                                                                                       \
        return __builtin_bit_cast(Type, (Bits)name(__builtin_bit_cast(Bits, a), amount, width)); \
    }                                                                                       \
    __KP_DEVICE Type name##_sync(__kp_lanes, Type a, Amount amount, int width = 32)               \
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
