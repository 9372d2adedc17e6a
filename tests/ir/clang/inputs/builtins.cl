/* The expected values follow from the definitions in the OpenCL C specification. */
#include "expect.h"

#define SAME(x, y) all((x) == (y))
#define NEAR(x, y) (fabs((x) - (y)) <= 1e-6f * fabs(y))

/* These hide a constant from the compiler. */
#define I(x) ((x) + zero)
#define F(x) as_float(as_int(x) + zero)
#define D(x) as_double(as_long(x) + zero)

kernel void integers(global int *report, int zero)
{
    EXPECT(abs(I(INT_MIN)) == 0x80000000u && abs(I(0xffffffffu)) == 0xffffffffu);
    EXPECT(abs_diff(I(INT_MIN), INT_MAX) == UINT_MAX);
    EXPECT(min(I(-1), 1) == -1 && min(I(~0u), 1u) == 1);
    EXPECT(SAME(clamp(I((int4)(-5, 0, 5, 9)), -1, 6), (int4)(-1, 0, 5, 6)));
    EXPECT(add_sat(I(INT_MAX), 1) == INT_MAX && add_sat(I(INT_MIN), -1) == INT_MIN);
    EXPECT(sub_sat(I(0), INT_MIN) == INT_MAX && sub_sat(I(-2), INT_MAX) == INT_MIN);
    EXPECT(sub_sat(I(1u), 2u) == 0 && add_sat((uchar)I(200), (uchar)100) == 255);
    EXPECT(add_sat(I(5), -7) == -2 && sub_sat(I(5), -7) == 12);
    EXPECT(hadd(I(INT_MAX), INT_MAX - 1) == INT_MAX - 1 && rhadd(I(-3), 0) == -1);
    EXPECT(mul_hi(I(-2L), 3L) == -1 && mul_hi(I(~0UL), ~0UL) == ~0UL - 1);
    EXPECT(mul_hi(I(LONG_MIN), LONG_MIN) == 1L << 62 && mad_hi(I(1u << 31), 6u, 1u) == 4);
    EXPECT(mad_sat(I(1 << 16), 1 << 15, -1) == INT_MAX && mad_sat(I(1 << 16), 1 << 15, -2) == INT_MAX - 1);
    EXPECT(mad_sat(I(LONG_MIN), 2L, 5L) == LONG_MIN && mad_sat(I(~0u), 1u, 1u) == ~0u);
    EXPECT(rotate(I(0x80000001u), 33u) == 3 && rotate((uchar)I(0x81), (uchar)0) == 0x81);
    EXPECT(clz(I(0)) == 32 && clz((short)I(1)) == 15 && popcount(I(-1L)) == 64 && ctz(I(8)) == 3);
    EXPECT(upsample((char)I(-1), (uchar)2) == -254 && mad24(I(-3), 4, 5) == -7);
    EXPECT(SAME(select((int2)1, (int2)2, I((int2)(1, -1))), (int2)(1, 2)) && select(1, 2, I(1)) == 2);
    EXPECT(bitselect(I(0xff00), 0x0ff0, 0x0ff0) == 0xfff0);
    EXPECT(any(I((int2)(1, -1))) && !all(I((int2)(1, -1))));
    EXPECT(SAME(shuffle2((int2)(1, 2), (int2)(3, 4), I((uint4)(3, 4, 6, 1))), (int4)(4, 1, 3, 2)));
    EXPECT(((int4)(5, 6, 7, 8))[I(2)] == 7 && (char)I(200) < 0);
}

kernel void extensions(global int *report, int zero)
{
    EXPECT(bitfield_insert(I(0xffffu), 0x15u, 8, 4) == 0xf5ff && bitfield_insert(I(7), 1, 32, 0) == 7);
    EXPECT(bitfield_insert(I(7), -2, 0, 32) == -2 && bitfield_extract_unsigned(I(-1L), 64, 0) == 0);
    EXPECT(bitfield_extract_signed(I(0xa0u), 4, 4) == -6 && bitfield_extract_unsigned(I(-1), 0, 32) == ~0u);
    EXPECT(dot((uchar4)I(200), (char4)(-1, 2, 3, 4)) == 1600 && dot((uchar4)I(255), (uchar4)255) == 260100);
    EXPECT(dot((char4)I(-2), (uchar4)255) == -2040 && dot((char4)I(-2), (char4)-3) == 24);
    EXPECT(dot_acc_sat((uchar4)I(9), (uchar4)9, ~0u - 1) == ~0u);
    EXPECT(dot_acc_sat((char4)I(-9), (char4)9, INT_MIN + 1) == INT_MIN);
    EXPECT(dot_4x8packed_su_int(I(0xff01u), 0xff02u) == -253 && dot_4x8packed_uu_uint(I(0xffu), 2u) == 510);
    EXPECT(dot_acc_sat_4x8packed_us_int(I(0xffu), 0xffu, 5) == -250);
}

/* In OpenCL C, long long has 128 bits. */
kernel void long_longs(global int *report, int zero)
{
    unsigned long long big = (unsigned long long)I(0x123456789abcdef0UL) << 40;

    EXPECT(I(1000UL) % 7ULL == 6 && I(-1000L) / 7LL == -142 && I(-1000L) % 7LL == -6);
    EXPECT((big + 5) / (1ULL << 40) == 0x123456789abcdef0UL && (big + 5) % 0x123456789abcdef0UL == 5);
    EXPECT((I(~0ULL)) / (1ULL << 127 | 1) == 1 && (I(~0ULL)) % (1ULL << 127 | 1) == (1ULL << 127) - 2);
    EXPECT((float)I(-3LL) == -3 && (double)I(1ULL << 127) == 0x1p127);
    EXPECT((float)I(1ULL << 100 | 1ULL << 76) == 0x1p100f);
    EXPECT((float)I(1ULL << 100 | 1ULL << 76 | 1) == 0x1.000002p100f);
    EXPECT((long long)D(-0x1.0001p70) == -(1LL << 70 | 1LL << 54) && (long long)F(-2.5f) == -2);
}

kernel void conversions(global int *report, int zero)
{
    EXPECT(convert_int(F(-1.7f)) == -1 && convert_int_rte(F(2.5f)) == 2);
    EXPECT(convert_int_rtp(F(1.1f)) == 2 && convert_int_rtn(F(-1.1f)) == -2);
    EXPECT(convert_int_sat(F(3e9f)) == INT_MAX && convert_int_sat(F(-3e9f)) == INT_MIN);
    EXPECT(convert_int_sat(F(NAN)) == 0 && convert_uint_sat(F(NAN)) == 0);
    EXPECT(convert_uchar_sat_rte(F(255.5f)) == 255 && convert_ulong_sat(F(-1.0f)) == 0);
    EXPECT(SAME(convert_uchar4_sat(I((int4)(-1, 7, 255, 256))), (uchar4)(0, 7, 255, 255)));
    EXPECT(convert_int_sat(I(~0u)) == INT_MAX && convert_ulong_sat(I(-1)) == 0);
    EXPECT(convert_char_sat(I(-200L)) == -128 && convert_long(I(~0u)) == 0xffffffffL);
    EXPECT(convert_float_rtz(I(INT_MAX)) == 0x1.fffffep30f && convert_float_rtp(I(16777217)) == 16777218);
    EXPECT(convert_float_rtn(I(-16777217)) == -16777218 && convert_float_rtp(I(-16777217)) == -16777216);
    EXPECT(convert_float_rtz(D(1e300)) == FLT_MAX && convert_float_rtp(D(1e-300)) == 0x1p-149f);
    EXPECT(SAME(as_uchar4(I(0x04030201)), (uchar4)(1, 2, 3, 4)));
    EXPECT(as_ulong(I((uint2)(1, 2))) == 0x200000001UL);

    ushort halves[8] = {0};
    vstore_half_rtz(F(1e6f), 0, (half *)halves);
    vstore_half_rtp(F(1.0001f), 1, (half *)halves);
    vstorea_half3((float3)(F(1.0f), 2, 3), 1, (half *)halves);
    EXPECT(halves[0] == 0x7bff && halves[1] == 0x3c01 && halves[4] == 0x3c00 && halves[7] == 0);
    EXPECT(SAME(vload_half2(I(2), (half *)halves), (float2)(1, 2)));

    int numbers[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    vstore3(vload3(I(2), numbers), 0, numbers);
    EXPECT(numbers[0] == 6 && numbers[2] == 8 && numbers[3] == 3);
}

kernel void floats(global int *report, int zero)
{
    int exponent;
    float whole;

    EXPECT(ldexp(F(0x1p-149f), 276) == 0x1p127f && ldexp(F(0x1p127f), -276) == 0x1p-149f);
    EXPECT(ldexp(F(0x1.000002p0f), -150) == 0x1p-149f && isinf(ldexp(F(1.0f), INT_MAX)));
    EXPECT(ldexp(D(1.5), -1074) == 0x1p-1073 && ldexp(F(1.0f), INT_MIN) == 0);
    EXPECT(frexp(F(-12.0f), &exponent) == -0.75f && exponent == 4);
    EXPECT(frexp(F(0x1.8p-140f), &exponent) == 0.75f && exponent == -139);
    EXPECT(frexp(D(0.0), &exponent) == 0 && exponent == 0);
    EXPECT(modf(F(-2.25f), &whole) == -0.25f && whole == -2 && modf(F(INFINITY), &whole) == 0);
    EXPECT(fract(F(-0x1p-40f), &whole) == 0x1.fffffep-1f && whole == -1);
    EXPECT(nextafter(F(0.0f), -1.0f) == -0x1p-149f && nextafter(F(-1.0f), 0.0f) == -0x1.fffffep-1f);
    EXPECT(SAME(isnan((float2)(F(NAN), 1)), (int2)(-1, 0)) && isnan(F(NAN)) == 1);
    EXPECT(!isnormal(F(0x1p-127f)) && isnormal(F(FLT_MAX)) && signbit(F(-0.0f)) && !isfinite(F(NAN)));
    EXPECT(sign(F(-3.0f)) == -1 && sign(F(NAN)) == 0 && signbit(sign(F(-0.0f))));
    EXPECT(mix(F(1.0f), 3.0f, 0.25f) == 1.5f && step(F(1.0f), 1.0f) == 1 && step(F(2.0f), 1.0f) == 0);
    EXPECT(smoothstep(F(0.0f), 4.0f, 1.0f) == 0.15625f && NEAR(degrees(F(M_PI_F)), 180.0f));
    EXPECT(fdim(F(1.0f), 3.0f) == 0 && maxmag(F(-3.0f), 2.0f) == -3 && minmag(F(-2.0f), 2.0f) == -2);
    EXPECT(dot((float4)(F(1.0f), 2, 3, 4), (float4)(5, 6, 7, 8)) == 70);
    EXPECT(SAME(cross((float3)(F(1.0f), 2, 3), (float3)(4, 5, 6)), (float3)(-3, 6, -3)));
    EXPECT(length((float2)(F(0x3p100f), 0x4p100f)) == 0x5p100f);
    EXPECT(length((float2)(F(0x3p-140f), 0x4p-140f)) == 0x5p-140f);
    EXPECT(distance((float2)(F(1.0f), 1), (float2)(4, 5)) == 5);
    EXPECT(NEAR(normalize((float2)(F(3e30f), 4e30f)).y, 0.8f) && normalize((float2)F(0.0f)).x == 0);
    EXPECT(NEAR(normalize((float2)(F(-INFINITY), 4)).x, -1.0f));
}

/* 40 threads: one whole warp and a short one. */
kernel void sub_groups(global int *all_reports, int zero)
{
    int report[2] = {0, 0};
    int lane = get_sub_group_local_id();
    int size = get_sub_group_id() ? 8 : 32;

    EXPECT(get_sub_group_size() == size && get_num_sub_groups() == 2);
    EXPECT(sub_group_reduce_add(lane) == size * (size - 1) / 2);
    EXPECT(sub_group_reduce_max(-1.0 * lane) == 0 && sub_group_reduce_min((uint)lane - 1) == 0);
    EXPECT(sub_group_scan_inclusive_add(1L << 32) == (lane + 1L) << 32);
    EXPECT(sub_group_scan_exclusive_max(lane) == (lane ? lane - 1 : INT_MIN));
    EXPECT(sub_group_broadcast(lane, 5) == 5 && sub_group_shuffle_xor(lane, 1) == (lane ^ 1));
    EXPECT(sub_group_any(lane == 20) == (size == 32) && sub_group_all(lane < 8) == (size == 8));
    EXPECT(work_group_any(lane == 20) && !work_group_all(lane < 8));
    EXPECT(get_local_size(I(0)) == 40 && get_local_size(I(7)) == 1 && get_global_id(I(3)) == 0);
    atomic_fetch_add((global atomic_int *)all_reports, report[0]);
    atomic_max(all_reports + 1, report[1]);
}
