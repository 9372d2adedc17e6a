/* The intrinsics that are made of others: warp matches and sums, cache hints, packed integers. */
#pragma once

/* Warps. Lanes with different masks may call together, so all of them read every lane. */
template <class T> __KP_DEVICE T __kp_read_lane(T x, int lane)
{
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &x, sizeof x);
    for (unsigned &word : words)
        word = __shfl(word, lane);
    __builtin_memcpy(&x, words, sizeof x);
    return x;
}
/* Numbers are shuffled whole, so that raising can follow them. */
#define __KP_READ_LANE(T) __KP_DEVICE T __kp_read_lane(T x, int lane) { return __shfl(x, lane); }
__KP_READ_LANE(int)
__KP_READ_LANE(unsigned)
__KP_READ_LANE(long)
__KP_READ_LANE(unsigned long)
__KP_READ_LANE(long long)
__KP_READ_LANE(unsigned long long)
__KP_READ_LANE(float)
__KP_READ_LANE(double)

template <class T> __KP_DEVICE __kp_lanes __match_any_sync(__kp_lanes mask, T x)
{
    std::conditional_t<(sizeof(T) > 4), unsigned long long, unsigned> bits = 0;
    unsigned same = 0;
    __builtin_memcpy(&bits, &x, sizeof x);
    for (int lane = 0; lane < warpSize; lane++)
        same |= (unsigned)(__shfl(bits, lane) == bits) << lane;
    return same & mask & __activemask();
}

template <class T> __KP_DEVICE __kp_lanes __match_all_sync(__kp_lanes mask, T x, int *all_same)
{
    *all_same = __match_any_sync(mask, x) == (mask & __activemask());
    return *all_same ? mask : 0;
}

/* Combines the values of the lanes in `members`, which is not empty, from the lowest up. */
template <class T, class Combine> __KP_DEVICE T __kp_fold_lanes(unsigned members, T x, Combine combine)
{
    int first = __ffs(members) - 1;
    T total = __kp_read_lane(x, first);
    for (int lane = 1; lane < warpSize; lane++) {
        T other = __kp_read_lane(x, lane);
        if (lane > first && (members >> lane & 1))
            total = combine(total, other);
    }
    return total;
}

#define __KP_WARP_REDUCTION(name, T, formula)                                       \
    __KP_DEVICE T __reduce_##name##_sync(__kp_lanes mask, T x)                      \
    {                                                                               \
        auto combine = [](T a, T b) -> T { return formula; };                       \
        unsigned members = mask & __activemask();                                   \
        if (!__all(members == ~0u))                                                 \
            return __kp_fold_lanes(members, x, combine);                            \
        for (int step = warpSize / 2; step > 0; step /= 2)                          \
            x = combine(x, __shfl_xor(x, step));                                    \
        return x;                                                                   \
    }
__KP_WARP_REDUCTION(add, int, (unsigned)a + b)
__KP_WARP_REDUCTION(min, int, min(a, b))
__KP_WARP_REDUCTION(max, int, max(a, b))
__KP_WARP_REDUCTION(add, unsigned, a + b)
__KP_WARP_REDUCTION(min, unsigned, min(a, b))
__KP_WARP_REDUCTION(max, unsigned, max(a, b))
__KP_WARP_REDUCTION(and, unsigned, a & b)
__KP_WARP_REDUCTION(or, unsigned, a | b)
__KP_WARP_REDUCTION(xor, unsigned, a ^ b)

/* Cache hints. Those that bypass a cache are used to see other blocks' writes. */
template <class T> struct __kp_same { typedef T type; };
template <class T> __KP_DEVICE T __kp_load_fresh(const T *pointer)
{
    typedef std::conditional_t<alignof(T) % 8 == 0, unsigned long long,
            std::conditional_t<alignof(T) % 4 == 0, unsigned,
            std::conditional_t<alignof(T) % 2 == 0, unsigned short, unsigned char>>> Word;
    struct { Word words[sizeof(T) / sizeof(Word)]; } copy;
    for (unsigned i = 0; i < sizeof(T) / sizeof(Word); i++)
        copy.words[i] = ((const volatile Word *)pointer)[i];
    return __builtin_bit_cast(T, copy);
}
#define __KP_HINTED_LOAD(name, value) \
    template <class T> __KP_DEVICE T name(const T *pointer) { return value; }
__KP_HINTED_LOAD(__ldca, *pointer)
__KP_HINTED_LOAD(__ldcs, *pointer)
__KP_HINTED_LOAD(__ldlu, *pointer)
__KP_HINTED_LOAD(__ldcg, __kp_load_fresh(pointer))
__KP_HINTED_LOAD(__ldcv, __kp_load_fresh(pointer))
#define __KP_HINTED_STORE(name) \
    template <class T> __KP_DEVICE void name(T *pointer, typename __kp_same<T>::type x) { *pointer = x; }
__KP_HINTED_STORE(__stwb)
__KP_HINTED_STORE(__stcg)
__KP_HINTED_STORE(__stcs)
__KP_HINTED_STORE(__stwt)

__KP_DEVICE float2 atomicAdd(float2 *to, float2 v) { return {atomicAdd(&to->x, v.x), atomicAdd(&to->y, v.y)}; }
__KP_DEVICE float4 atomicAdd(float4 *to, float4 v)
{
    return {atomicAdd(&to->x, v.x), atomicAdd(&to->y, v.y), atomicAdd(&to->z, v.z), atomicAdd(&to->w, v.w)};
}

/* Bits */
__KP_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return __kp_join(low, high) << min(shift, 32u) >> 32;
}
__KP_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return __kp_join(low, high) >> min(shift, 32u);
}
/* The place of the set bit that is `offset` such bits from `base`, counting that one. */
__KP_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    unsigned rest = offset > 0 ? mask >> base : __brev(mask) >> (31 - base);
    for (int skipped = 1; skipped < abs(offset) && rest; skipped++)
        rest &= rest - 1;
    return !rest ? ~0u : offset > 0 ? base + __ffs(rest) - 1 : base - __ffs(rest) + 1;
}

/* A clock that moves on each time a thread reads it: enough for seeds, orders and delays. */
__KP_DEVICE long long clock64()
{
    static unsigned long long ticks;
    return atomicAdd(&ticks, 1024);
}
__KP_DEVICE clock_t clock() { return clock64(); }

/* A launch starts after the one before it has ended, and nothing profiles it. */
__KP_DEVICE void cudaGridDependencySynchronize() {}
__KP_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}
__KP_DEVICE void __prof_trigger(int) {}

/* Names from before the underscores */
__KP_DEVICE int mul24(int x, int y) { return __mul24(x, y); }
__KP_DEVICE unsigned umul24(unsigned x, unsigned y) { return __umul24(x, y); }
__KP_DEVICE int float_as_int(float x) { return __float_as_int(x); }
__KP_DEVICE float int_as_float(int x) { return __int_as_float(x); }

/* Packed integers. A formula sees the lanes as the ints a and b, and c where there are three. */
template <class Lane> __KP_BOTH int __kp_lane(unsigned word, int index)
{
    return (Lane)(word >> 8 * sizeof(Lane) * index);
}
template <class Lane, class Formula>
__KP_BOTH unsigned __kp_packed(unsigned x, unsigned y, unsigned z, Formula formula)
{
    unsigned result = 0;
    for (int i = 0; i < 4 / sizeof(Lane); i++) {
        int lane = formula(__kp_lane<Lane>(x, i), __kp_lane<Lane>(y, i), __kp_lane<Lane>(z, i));
        result |= (unsigned)(std::make_unsigned_t<Lane>)lane << 8 * sizeof(Lane) * i;
    }
    return result;
}
template <class Lane> __KP_BOTH int __kp_clamp(int x)
{
    return min(max(x, (int)std::numeric_limits<Lane>::min()), (int)std::numeric_limits<Lane>::max());
}
#define __KP_PACKED(name, Type, formula, parameters, ...)                                 \
    __KP_BOTH unsigned name parameters                                                    \
    {                                                                                     \
        typedef Type Lane;                                                                \
        return __kp_packed<Lane>(__VA_ARGS__, [](int a, int b, int c) -> int { return formula; }); \
    }
#define __KP_VIDEO_1(name, formula)                                  \
    __KP_PACKED(__v##name##2, int16_t, formula, (unsigned x), x, 0, 0) \
    __KP_PACKED(__v##name##4, int8_t, formula, (unsigned x), x, 0, 0)
#define __KP_VIDEO_2(name, kind, formula)                                               \
    __KP_PACKED(__v##name##2, kind##16_t, formula, (unsigned x, unsigned y), x, y, 0)   \
    __KP_PACKED(__v##name##4, kind##8_t, formula, (unsigned x, unsigned y), x, y, 0)
#define __KP_VIDEO_SIGNS(name, formula) \
    __KP_VIDEO_2(name##s, int, formula) __KP_VIDEO_2(name##u, uint, formula)
#define __KP_VIDEO_ORDER(name, sign) \
    __KP_VIDEO_SIGNS(cmp##name, -(a sign b)) __KP_VIDEO_SIGNS(set##name, a sign b)
__KP_VIDEO_1(abs, a < 0 ? -a : a)
__KP_VIDEO_1(absss, __kp_clamp<Lane>(a < 0 ? -a : a))
__KP_VIDEO_1(neg, -a)
__KP_VIDEO_1(negss, __kp_clamp<Lane>(-a))
__KP_VIDEO_2(add, int, a + b)
__KP_VIDEO_2(sub, int, a - b)
__KP_VIDEO_2(addss, int, __kp_clamp<Lane>(a + b))
__KP_VIDEO_2(addus, uint, __kp_clamp<Lane>(a + b))
__KP_VIDEO_2(subss, int, __kp_clamp<Lane>(a - b))
__KP_VIDEO_2(subus, uint, __kp_clamp<Lane>(a - b))
__KP_VIDEO_2(haddu, uint, (a + b) >> 1)
__KP_VIDEO_2(cmpeq, uint, -(a == b))
__KP_VIDEO_2(cmpne, uint, -(a != b))
__KP_VIDEO_2(seteq, uint, a == b)
__KP_VIDEO_2(setne, uint, a != b)
__KP_VIDEO_SIGNS(avg, (a + b + (a + b >= 0)) >> 1)
__KP_VIDEO_SIGNS(absdiff, max(a, b) - min(a, b))
__KP_VIDEO_SIGNS(min, min(a, b))
__KP_VIDEO_SIGNS(max, max(a, b))
__KP_VIDEO_ORDER(lt, <)
__KP_VIDEO_ORDER(le, <=)
__KP_VIDEO_ORDER(gt, >)
__KP_VIDEO_ORDER(ge, >=)

/* Dot products */
template <class Wide, class Byte> __KP_BOTH unsigned __kp_dot(unsigned x, unsigned bytes, unsigned sum)
{
    for (int i = 0; i < 4 / sizeof(Wide); i++)
        sum += __kp_lane<Wide>(x, i) * __kp_lane<Byte>(bytes, i);
    return sum;
}
#define __KP_BITS_OF(vector) __builtin_bit_cast(unsigned, vector)
#define __KP_DOTS(T, Short, Byte, Shorts, Bytes)                                                        \
    __KP_BOTH T __dp4a(T x, T y, T sum) { return __kp_dot<Byte, Byte>(x, y, sum); }                     \
    __KP_BOTH T __dp2a_lo(T x, T y, T sum) { return __kp_dot<Short, Byte>(x, y, sum); }                 \
    __KP_BOTH T __dp2a_hi(T x, T y, T sum) { return __kp_dot<Short, Byte>(x, y >> 16, sum); }           \
    __KP_BOTH T __dp4a(Bytes x, Bytes y, T sum) { return __dp4a((T)__KP_BITS_OF(x), (T)__KP_BITS_OF(y), sum); } \
    __KP_BOTH T __dp2a_lo(Shorts x, Bytes y, T sum) { return __dp2a_lo((T)__KP_BITS_OF(x), (T)__KP_BITS_OF(y), sum); } \
    __KP_BOTH T __dp2a_hi(Shorts x, Bytes y, T sum) { return __dp2a_hi((T)__KP_BITS_OF(x), (T)__KP_BITS_OF(y), sum); }
__KP_DOTS(int, int16_t, int8_t, short2, char4)
__KP_DOTS(unsigned, uint16_t, uint8_t, ushort2, uchar4)
#define __KP_SUM_OF_DIFFERENCES(kind, Lane)                                          \
    __KP_BOTH unsigned __vsad##kind(unsigned x, unsigned y)                          \
    {                                                                                \
        return __kp_dot<Lane, uint8_t>(__vabsdiff##kind(x, y), 0x01010101, 0);       \
    }
__KP_SUM_OF_DIFFERENCES(s2, uint16_t)
__KP_SUM_OF_DIFFERENCES(u2, uint16_t)
__KP_SUM_OF_DIFFERENCES(s4, uint8_t)
__KP_SUM_OF_DIFFERENCES(u4, uint8_t)

/* Three-way minima and maxima, for dynamic programming */
#define __KP_THREE_WAY(name, formula)                                                                   \
    __KP_BOTH int __vi##name##_s32(int a, int b, int c) { typedef int Lane; return formula; }           \
    __KP_BOTH int __vi##name##_s32_relu(int a, int b, int c) { return max(__vi##name##_s32(a, b, c), 0); } \
    __KP_BOTH unsigned __vi##name##_u32(unsigned a, unsigned b, unsigned c) { typedef unsigned Lane; return formula; } \
    __KP_PACKED(__vi##name##_s16x2, int16_t, formula, (unsigned x, unsigned y, unsigned z), x, y, z)    \
    __KP_PACKED(__vi##name##_s16x2_relu, int16_t, max(formula, 0), (unsigned x, unsigned y, unsigned z), x, y, z) \
    __KP_PACKED(__vi##name##_u16x2, uint16_t, formula, (unsigned x, unsigned y, unsigned z), x, y, z)
__KP_THREE_WAY(max3, max(max(a, b), c))
__KP_THREE_WAY(min3, min(min(a, b), c))
__KP_THREE_WAY(addmax, max((Lane)((unsigned)a + b), c))
__KP_THREE_WAY(addmin, min((Lane)((unsigned)a + b), c))
