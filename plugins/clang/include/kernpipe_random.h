/* The generators XORWOW and Philox, seeded and laid out as in cuRAND, and their distributions. */
#pragma once
#include <kernpipe_cuda_all.h>

/* The second of each pair of normal numbers waits here. */
#define __KP_SPARE_NORMALS                     \
    int boxmuller_flag, boxmuller_flag_double; \
    float boxmuller_extra;                     \
    double boxmuller_extra_double;

/* Marsaglia, "Xorshift RNGs", 2003 */
struct curandStateXORWOW {
    unsigned d, v[5];
    __KP_SPARE_NORMALS
};

namespace __kp_random {
constexpr unsigned weyl_step = 362437;
struct bits { unsigned a, b, c, d, e; };

__KP_BOTH bits xorshift(bits v)
{
    unsigned t = v.a ^ v.a >> 2;
    return {v.b, v.c, v.d, v.e, v.e ^ v.e << 4 ^ t ^ t << 1};
}
__KP_BOTH bits add_if(bits x, bits y, unsigned bit)
{
    return {x.a ^ (y.a & -bit), x.b ^ (y.b & -bit), x.c ^ (y.c & -bit), x.d ^ (y.d & -bit), x.e ^ (y.e & -bit)};
}
__KP_BOTH bits shift(bits p)
{
    return {p.a << 1, p.b << 1 | p.a >> 31, p.c << 1 | p.b >> 31, p.d << 1 | p.c >> 31, p.e << 1 | p.d >> 31};
}
/* Modulo the characteristic polynomial of xorshift, which is x^160 plus these bits */
__KP_BOTH bits times_x(bits p)
{
    return add_if(shift(p), {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e}, p.e >> 31);
}
/* Horner's rule for a polynomial over GF(2) in the linear map `step`, applied to v */
template <bits step(bits)> __KP_BOTH bits evaluate(bits polynomial, bits v)
{
    bits sum = {};
    for (int i = 0; i < 160; i++, polynomial = shift(polynomial))
        sum = add_if(step(sum), v, polynomial.e >> 31);
    return sum;
}
/* Takes `count` jumps of n steps, where `power` is x^n (Haramoto et al., "Efficient jump ahead", 2008). */
__KP_BOTH void jump(unsigned *v, bits power, unsigned long long count)
{
    bits state = {v[0], v[1], v[2], v[3], v[4]};
    for (; count; count >>= 1, power = evaluate<times_x>(power, power)) {
        if (count & 1)
            state = evaluate<xorshift>(power, state);
    }
    __builtin_memcpy(v, &state, sizeof state);
}
}

__KP_BOTH unsigned curand(curandStateXORWOW *s)
{
    __kp_random::bits next = __kp_random::xorshift({s->v[0], s->v[1], s->v[2], s->v[3], s->v[4]});
    __builtin_memcpy(s->v, &next, sizeof next);
    return next.e + (s->d += __kp_random::weyl_step);
}
__KP_BOTH void skipahead(unsigned long long count, curandStateXORWOW *s)
{
    __kp_random::jump(s->v, {2}, count);
    s->d += __kp_random::weyl_step * (unsigned)count;
}
/* A subsequence has 2^67 numbers. */
__KP_BOTH void skipahead_sequence(unsigned long long count, curandStateXORWOW *s)
{
    __kp_random::jump(s->v, {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}, count);
}
__KP_BOTH void __kp_seed(unsigned long long seed, curandStateXORWOW *s)
{
    unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573, high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    *s = {6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
}

/* Salmon et al., "Parallel random numbers: as easy as 1, 2, 3", 2011 */
struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; /* how many words of the output are used */
    __KP_SPARE_NORMALS
};

__KP_BOTH uint4 curand_Philox4x32_10(uint4 c, uint2 key)
{
    for (int round = 0; round < 10; round++, key.x += 0x9e3779b9, key.y += 0xbb67ae85) {
        unsigned long long first = 0xd2511f53ull * c.x, second = 0xcd9e8d57ull * c.z;
        c = make_uint4(second >> 32 ^ c.y ^ key.x, second, first >> 32 ^ c.w ^ key.y, first);
    }
    return c;
}
__KP_BOTH void __kp_count(curandStatePhilox4_32_10 *s, unsigned long long low, unsigned long long high)
{
    unsigned long long before = (unsigned long long)s->ctr.y << 32 | s->ctr.x;
    low += before;
    high += ((unsigned long long)s->ctr.w << 32 | s->ctr.z) + (low < before);
    s->ctr = make_uint4(low, low >> 32, high, high >> 32);
    s->output = curand_Philox4x32_10(s->ctr, s->key);
}
__KP_BOTH unsigned curand(curandStatePhilox4_32_10 *s)
{
    uint4 all = s->output;
    unsigned used = s->STATE, word = used == 0 ? all.x : used == 1 ? all.y : used == 2 ? all.z : all.w;
    s->STATE = (used + 1) % 4;
    if (used == 3)
        __kp_count(s, 1, 0);
    return word;
}
__KP_BOTH uint4 curand4(curandStatePhilox4_32_10 *s)
{
    uint4 old = s->output;
    __kp_count(s, 1, 0);
    uint4 next = s->output;
    return s->STATE == 0   ? old
           : s->STATE == 1 ? uint4{old.y, old.z, old.w, next.x}
           : s->STATE == 2 ? uint4{old.z, old.w, next.x, next.y}
                           : uint4{old.w, next.x, next.y, next.z};
}
__KP_BOTH void skipahead(unsigned long long count, curandStatePhilox4_32_10 *s)
{
    unsigned used = s->STATE + count % 4;
    s->STATE = used % 4;
    __kp_count(s, count / 4 + used / 4, 0);
}
__KP_BOTH void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *s) { __kp_count(s, 0, count); }
__KP_BOTH void __kp_seed(unsigned long long seed, curandStatePhilox4_32_10 *s) { *s = {{}, {}, make_uint2(seed, seed >> 32)}; }

#define __KP_FOR_STATES template <class State, class = decltype(State::boxmuller_flag)> __KP_BOTH
__KP_FOR_STATES void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, State *s)
{
    __kp_seed(seed, s);
    skipahead_sequence(subsequence, s);
    skipahead(offset, s);
}

/* Uniform numbers are in (0, 1]. */
__KP_BOTH float _curand_uniform(unsigned x) { return x * 0x1p-32f + 0x1p-33f; }
__KP_BOTH double _curand_uniform_double(unsigned x) { return x * 0x1p-32 + 0x1p-32; }
__KP_BOTH double _curand_uniform_double_hq(unsigned x, unsigned y) { return (x ^ (unsigned long long)y << 21) * 0x1p-53 + 0x1p-54; }
__KP_FOR_STATES double __kp_uniform_53(State *s)
{
    unsigned first = curand(s);
    return _curand_uniform_double_hq(first, curand(s));
}
__KP_FOR_STATES float curand_uniform(State *s) { return _curand_uniform(curand(s)); }
__KP_BOTH double curand_uniform_double(curandStateXORWOW *s) { return __kp_uniform_53(s); }
__KP_BOTH double curand_uniform_double(curandStatePhilox4_32_10 *s) { return _curand_uniform_double(curand(s)); }
__KP_BOTH double2 curand_uniform2_double(curandStatePhilox4_32_10 *s) { return {__kp_uniform_53(s), __kp_uniform_53(s)}; }
__KP_BOTH float4 curand_uniform4(curandStatePhilox4_32_10 *s)
{
    uint4 x = curand4(s);
    return {_curand_uniform(x.x), _curand_uniform(x.y), _curand_uniform(x.z), _curand_uniform(x.w)};
}

/* Box and Muller's transform */
#define __KP_NORMALS(Real, suffix, uniform)                                                  \
    __KP_FOR_STATES Real##2 curand_normal2##suffix(State *s)                                 \
    {                                                                                        \
        Real radius = sqrt(-2 * log(uniform(s))), half_turns = 2 * uniform(s);               \
        return {radius * sinpi(half_turns), radius * cospi(half_turns)};                     \
    }                                                                                        \
    __KP_FOR_STATES Real curand_normal##suffix(State *s)                                     \
    {                                                                                        \
        s->boxmuller_flag##suffix = !s->boxmuller_flag##suffix;                              \
        if (!s->boxmuller_flag##suffix)                                                      \
            return s->boxmuller_extra##suffix;                                               \
        Real##2 pair = curand_normal2##suffix(s);                                            \
        s->boxmuller_extra##suffix = pair.y;                                                 \
        return pair.x;                                                                       \
    }                                                                                        \
    __KP_FOR_STATES Real##4 curand_normal4##suffix(State *s)                                 \
    {                                                                                        \
        Real##2 first = curand_normal2##suffix(s), second = curand_normal2##suffix(s);       \
        return {first.x, first.y, second.x, second.y};                                       \
    }                                                                                        \
    __KP_FOR_STATES Real curand_log_normal##suffix(State *s, Real mean, Real deviation)      \
    {                                                                                        \
        return exp(mean + deviation * curand_normal##suffix(s));                             \
    }
__KP_NORMALS(float, , curand_uniform)
__KP_NORMALS(double, _double, __kp_uniform_53)
