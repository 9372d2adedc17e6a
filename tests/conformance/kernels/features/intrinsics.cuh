/* Bit, packed, rounded and fast intrinsics, and conversions. */
#include "feature.h"

FEATURE(bit_intrinsics)
{
    CHECK(__popc(H(0xf0f00001u)), 9);
    CHECK(__popcll(H(0xff000000000000ffull)), 16);
    CHECK(__clz(H(0)), 32);
    CHECK(__clz(H(0x10000)), 15);
    CHECK(__clzll(H(1ll << 40)), 23);
    CHECK(__ffs(H(0)), 0);
    CHECK(__ffsll(H(3ll << 40)), 41);
    CHECK(__brev(H(0x80000003u)), 0xc0000001);
    CHECK(__brevll(H(6ull)), 0x6000000000000000);
    CHECK(__byte_perm(H(0x33221100u), 0x77665544, H(0x7140)), 0x77114400);
    CHECK(__funnelshift_l(H(0x89abcdefu), 0x01234567, H(40)), 0x23456789);
    CHECK(__funnelshift_r(H(0x89abcdefu), 0x01234567, H(40)), 0x6789abcd);
    CHECK(__funnelshift_lc(H(0x89abcdefu), 0x01234567, H(40)), 0x89abcdef);
    CHECK(__funnelshift_rc(H(0x89abcdefu), 0x01234567, H(40)), 0x01234567);
    CHECK(__fns(H(0xaaaaaaaau), 3, 2), 5);
    CHECK(__fns(H(0xaaaaaaaau), 2, -1), 1);
    CHECK(__mul24(H(0x01ffffff), 3), -3);
    CHECK(__umul24(H(0x01000002u), 3), 6);
    CHECK(__mulhi(H(-2), 1 << 30), -1);
    CHECK(__umulhi(H(0x80000000u), 6), 3);
    CHECK(__mul64hi(H(-8ll), 1ll << 62), -2);
    CHECK(__umul64hi(H(1ull << 63), 10), 5);
    CHECK(__sad(H(-3), 4, 10), 17);
    CHECK(__usad(H(3u), 9, 1), 7);
    CHECK(__hadd(H(0x7fffffff), H(0x7ffffffc)), 0x7ffffffd);
    CHECK(__rhadd(H(-3), 0), -1);
    CHECK(__uhadd(H(0xffffffffu), 2), 0x80000000);
    CHECK(__urhadd(H(0xffffffffu), 2), 0x80000001);
    CHECK(min(H(-1), 1u), 1);
    CHECK(max(H(-1ll), 1ll), 1);
    CHECK(llabs(H(-5ll)), 5);
}

FEATURE(packed_integers)
{
    unsigned a = H(0x80ff0310u), b = H(0x7f02fe20u);

    CHECK(__vadd4(a, b), 0xff010130);
    CHECK(__vaddus4(a, b), 0xffffff30);
    CHECK(__vsubss4(a, b), 0x80fd05f0);
    CHECK(__vsub2(a, b), 0x01fd04f0);
    CHECK(__vabs4(a), 0x80010310);
    CHECK(__vabsss4(a), 0x7f010310);
    CHECK(__vabsdiffu4(a, b), 0x01fdfb10);
    CHECK(__vavgu4(a, b), 0x80818118);
    CHECK(__vmaxs2(a, b), 0x7f020310);
    CHECK(__vminu4(a, b), 0x7f020310);
    CHECK(__vcmpgts4(a, b), 0x0000ff00);
    CHECK(__vsetltu4(a, b), 0x00000101);
    CHECK(__vcmpeq4(a, 0x80000300), 0xff00ff00);
    CHECK(__vsadu4(a, b), 521);
    CHECK(__dp4a((int)a, (int)b, 100), -15652);
    CHECK(__dp4a(a, b, 100u), 18140);
    CHECK(__dp2a_lo(a, b, 0u), 8412930);
    CHECK(__dp2a_hi(a, b, 0u), 4195489);
}

FEATURE(conversions)
{
    CHECK(__float2int_rn(H(2.5f)), 2);
    CHECK(__float2int_rz(H(-2.7f)), -2);
    CHECK(__float2int_ru(H(2.1f)), 3);
    CHECK(__float2int_rd(H(-2.1f)), -3);
    CHECK(__float2int_rn(H(1e20f)), 0x7fffffff);
    CHECK(__float2uint_rz(H(-1.0f)), 0);
    CHECK(__float2ll_rd(H(-0x1p40f)), -(1ll << 40));
    CHECK(__double2int_rn(H(3.5)), 4);
    CHECK(__double2ull_ru(H(0x1p40 + 0.25)), (1ull << 40) + 1);
    CHECK(__int2float_rn(H(16777217)), 16777216);
    CHECK(__int2float_ru(H(16777217)), 16777218);
    CHECK(__int2float_rd(H(-16777217)), -16777218);
    CHECK(__uint2float_rz(H(0xffffffffu)), 4294967040.0f);
    CHECK(__ll2double_ru(H((1ll << 53) + 1)), 0x1p53 + 2);
    CHECK(__double2float_rd(H(0.1)), 0x1.999998p-4f);
    CHECK(__double2float_ru(H(0.1)), 0x1.99999ap-4f);
    CHECK(__float_as_int(H(-2.0f)), (int)0xc0000000);
    CHECK(__uint_as_float(H(0x3fc00000u)), 1.5f);
    CHECK(__double_as_longlong(H(1.0)), 0x3ff0000000000000);
    CHECK(__double2hiint(H(-2.0)), (int)0xc0000000);
    CHECK(__double2loint(H(1 + 0x1p-52)), 1);
    CHECK(__hiloint2double(H(0x40000000), 1), 2 + 0x1p-51);
}

FEATURE(rounded_arithmetic)
{
    float one = H(1.0f), above = H(1 + 0x1p-23f);

    CHECK(__fadd_rn(one, 0x1p-30f), 1);
    CHECK(__fadd_ru(one, 0x1p-30f), 1 + 0x1p-23f);
    CHECK(__fsub_rd(one, 0x1p-30f), 1 - 0x1p-24f);
    CHECK(__fsub_rd(one, one), -0.0f);
    CHECK(__fadd_rz(-one, 0x1p-30f), -1 + 0x1p-24f);
    CHECK(__fmul_ru(above, above), 1 + 0x3p-23f);
    CHECK(__fadd_rn(__fmul_rn(above, above), -1 - 0x1p-22f), 0);
    CHECK(__fmaf_rn(above, above, -1 - 0x1p-22f), 0x1p-46f);
    CHECK(__fmaf_rd(above, -above, 0), -1 - 0x3p-23f);
    CHECK(__fdiv_rn(one, 3), 0x1.555556p-2f);
    CHECK(__fdiv_rz(one, 3), 0x1.555554p-2f);
    CHECK(__frcp_rd(H(3.0f)), 0x1.555554p-2f);
    CHECK(__fsqrt_rn(H(2.0f)), 0x1.6a09e6p0f);
    CHECK(__fsqrt_ru(H(2.0f)), 0x1.6a09e8p0f);
    CHECK(__dadd_rn(H(1.0), 0x1p-60), 1);
    CHECK(__dadd_ru(H(1.0), 0x1p-60), 1 + 0x1p-52);
    CHECK(__ddiv_ru(H(1.0), 3), 0x1.5555555555556p-2);
    CHECK(__dsqrt_rd(H(2.0)), 0x1.6a09e667f3bccp0);
}

/* These may be approximate: 13 of a float's 24 bits are let go. */
FEATURE(fast_math)
{
    float sine, cosine;

    NEAR(__expf(H(1.5f)), 4.48168907f, 8192);
    NEAR(__exp10f(H(1.5f)), 31.6227766f, 8192);
    NEAR(__logf(H(5.0f)), 1.60943791f, 8192);
    NEAR(__log2f(H(5.0f)), 2.32192809f, 8192);
    NEAR(__log10f(H(5.0f)), 0.698970004f, 8192);
    NEAR(__sinf(H(1.0f)), 0.841470985f, 8192);
    NEAR(__cosf(H(1.0f)), 0.540302306f, 8192);
    NEAR(__tanf(H(1.0f)), 1.55740772f, 8192);
    NEAR(__powf(H(3.0f), 1.5f), 5.19615242f, 8192);
    NEAR(__fdividef(H(1.0f), H(3.0f)), 0.333333333f, 8192);
    __sincosf(H(0.75f), &sine, &cosine);
    NEAR(sine, 0.681638760f, 8192);
    NEAR(cosine, 0.731688869f, 8192);
    CHECK(__saturatef(H(1.5f)), 1);
    CHECK(__saturatef(H(NAN)), 0);
}
