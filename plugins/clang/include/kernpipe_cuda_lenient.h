/* Calls that only some toolkits take. A repair turns to these, so they clash with no file's own. */
#pragma once

#define __KP_LENIENT_CHOICE(name)                                                           \
    template <class X, class Y, class Common = decltype(X() + Y())>                         \
    __KP_BOTH Common __kp_lenient_##name(X x, Y y) { return name((Common)x, (Common)y); }
__KP_LENIENT_CHOICE(min)
__KP_LENIENT_CHOICE(max)

/* Names from before the underscores */
#define __KP_OLD_NAME(name, now, T) __KP_DEVICE auto __kp_lenient_##name(T x) { return now(x); }
__KP_OLD_NAME(saturate, __saturatef, float)
__KP_OLD_NAME(any, __any, bool)
__KP_OLD_NAME(all, __all, bool)
__KP_OLD_NAME(ballot, __ballot, bool)
__KP_OLD_NAME(float2int, __float2int_rz, float)
__KP_OLD_NAME(float2uint, __float2uint_rz, float)
__KP_OLD_NAME(int2float, __int2float_rn, int)
__KP_OLD_NAME(uint2float, __uint2float_rn, unsigned)

/* Any integer of 64 bits */
#define __KP_LENIENT_ATOMIC(name, Signed)                                                   \
    template <class T, class... Values, __KP_IF(__is_integral(T) && sizeof(T) == 8, int) = 0> \
    __KP_DEVICE T __kp_lenient_##name(T *to, Values... values)                              \
    {                                                                                       \
        return name((std::conditional_t<__is_signed(T), Signed, unsigned long long> *)to, (T)values...); \
    }                                                                                       \
    template <class T, class... Values, __KP_IF(!__is_integral(T) || sizeof(T) != 8, int) = 0> \
    __KP_DEVICE auto __kp_lenient_##name(T *to, Values... values) -> decltype(name(to, values...)) \
    {                                                                                       \
        return name(to, values...);                                                         \
    }
__KP_LENIENT_ATOMIC(atomicMin, long long)
__KP_LENIENT_ATOMIC(atomicMax, long long)
__KP_LENIENT_ATOMIC(atomicAdd, unsigned long long)
__KP_LENIENT_ATOMIC(atomicSub, unsigned long long)
__KP_LENIENT_ATOMIC(atomicExch, unsigned long long)
__KP_LENIENT_ATOMIC(atomicAnd, unsigned long long)
__KP_LENIENT_ATOMIC(atomicOr, unsigned long long)
__KP_LENIENT_ATOMIC(atomicXor, unsigned long long)
__KP_LENIENT_ATOMIC(atomicCAS, unsigned long long)
