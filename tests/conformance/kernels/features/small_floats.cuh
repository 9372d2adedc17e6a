/* Half precision and bfloat16. */
#include "feature.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

FEATURE(halves)
{
    __half a = __float2half(H(1.5f)), b = __float2half(H(-0.25f));
    __half2 pair = __halves2half2(a, b);

    CHECK(bits_of(__float2half(H(0.1f))), 0x2e66);
    CHECK(bits_of(__float2half_ru(H(0.1f))), 0x2e67);
    CHECK(bits_of(__float2half(H(1e6f))), 0x7c00);
    CHECK(bits_of(__int2half_rz(H(2051))), 0x6801);
    CHECK(__half2int_rn(a), 2);
    CHECK(__half2float(a * b + a), 1.125f);
    CHECK(__half2float(__hadd(a, __float2half(0x1p-11f))), 1.5f);
    CHECK(__half2float(__hdiv(a, b)), -6);
    CHECK(__half2float(__hfma(a, a, b)), 2);
    CHECK(__half2float(__hadd_sat(a, a)), 1);
    CHECK(__half2float(__hmax(__hneg(a), b)), -0.25f);
    NEAR(__half_as_ushort(hsqrt(a)), 0x3ce6, 1);
    NEAR(__half_as_ushort(hexp(b)), 0x3a3b, 1);
    CHECK(__hlt(b, a) && a > b && !__hisnan(a), true);
    CHECK(bits_of(__hmul2(pair, pair)), 0x2c004080);
    CHECK(__half22float2(__hfma2(pair, pair, pair)).y, -0.1875f);
    CHECK(__low2float(__lowhigh2highlow(pair)), -0.25f);
    CHECK(bits_of(__hgt2(pair, __float2half2_rn(0))), 0x00003c00);
    CHECK(__half2float(__shfl_xor_sync(ALL, __int2half_rn(t), 1)), t ^ 1);
    atomicAdd((__half2 *)scratch, pair);
    atomicAdd((__half *)scratch + 3, a);
    __syncthreads();
    CHECK(*(uint64_t *)scratch, 0x56000000cc005600);
}

FEATURE(bfloat16s)
{
    __nv_bfloat16 a = __float2bfloat16(H(1.5f)), b = __float2bfloat16(H(-0.25f));
    __nv_bfloat162 pair = __floats2bfloat162_rn(H(1.5f), -0.25f);

    CHECK(bits_of(__float2bfloat16(H(0.1f))), 0x3dcd);
    CHECK(bits_of(__float2bfloat16_rz(H(0.1f))), 0x3dcc);
    CHECK(bits_of(__float2bfloat16(H(257.0f))), 0x4380);
    CHECK((float)(a * b + a), 1.125f);
    CHECK(__bfloat162float(__hfma(a, a, b)), 2);
    CHECK(__bfloat162float(__habs(b)), 0.25f);
    CHECK(__hge(a, b) && b < a, true);
    CHECK(bits_of(__hadd2(pair, pair)), 0xbf004040);
    CHECK(__bfloat1622float2(pair).y, -0.25f);
    CHECK(__bfloat162float(__shfl_down_sync(ALL, __int2bfloat16_rn(t), 1)), lane < 31 ? t + 1 : t);
    atomicAdd((__nv_bfloat16 *)scratch, b);
    __syncthreads();
    CHECK(*(unsigned *)scratch, 0xc180);
}
