// The expected values follow from CUDA's documentation and from C++.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <string.h>

#include "expect.h"

// These hide a constant from the compiler.
#define I(x) ((x) + zero)
#define F(x) __int_as_float(__float_as_int(x) + zero)

__global__ void intrinsics(int *report, int zero)
{
    EXPECT(__ffs(I(0)) == 0 && __ffsll(I(1ll << 40)) == 41 && __clzll(I(1)) == 63);
    EXPECT(__brev(I(1)) == 1u << 31 && __popcll(I(~0ull)) == 64);
    EXPECT(__mul24(I(0xffffff), 2) == -2 && __umul24(I(0x1ffffff), 2) == 0x1fffffe);
    EXPECT(__umulhi(I(~0u), ~0u) == ~0u - 1 && __mulhi(I(-1), 1) == -1 && __sad(I(-1), 2, 4) == 7);
    EXPECT(__byte_perm(I(0x33221100), 0x77665544, 0x0745) == 0x00774455);
    EXPECT(__funnelshift_l(I(1u << 31), 1, 33) == 3 && min(I(-1), 1u) == 1);
    EXPECT(__float2int_rn(F(2.5f)) == 2 && __float2int_ru(F(2.1f)) == 3);
    EXPECT(__float2uint_rz(F(-5.0f)) == 0 && __float2uint_rd(F(4e9f)) == 4000000000u);
    EXPECT(__uint2float_rz(I(~0u)) == 0x1.fffffep31f && __int2float_rn(I(-3)) == -3);
    EXPECT(__hiloint2double(I(0x3ff00000), 0) == 1 && __saturatef(F(NAN)) == 0);
    EXPECT(lroundf(F(-2.5f)) == -3 && lrintf(F(-2.5f)) == -2 && std::isinf(F(INFINITY)));
    EXPECT(sizeof(std::sqrt(1.0f)) == 4 && sizeof(sqrt(1)) == 8 && sqrt(I(9)) == 3);
    EXPECT(pow(F(-2.0f), 3) == -8 && pow(I(2), 2) == 4 && pow(F(2.0f), 2.0) == 4 && pow(3.0, 2) == 9);
    EXPECT(alignof(float4) == 16 && sizeof(float3) == 12 && alignof(double4) == 16);
}

__global__ void small_floats(int *report, int zero)
{
    half one = F(1.0f);
    half2 pair = __floats2half2_rn(F(2.0f), 3.0f);

    EXPECT(__half_as_ushort(one + one) == 0x4000 && __half_as_ushort(__float2half_rz(F(1e6f))) == 0x7bff);
    EXPECT(__half2float(one + __float2half(0x1p-11f)) == 1 && one < pair.x && !__hne(one, NAN));
    EXPECT(__high2float(__hfma2(pair, pair, pair)) == 12 && __half2int_rd(hsqrt(pair.y)) == 1);
    EXPECT(__bfloat16_as_ushort(__float2bfloat16(F(1.01171875f))) == 0x3f82);
    EXPECT(__bfloat162float(__hmul(__float2bfloat16(F(3.0f)), __float2bfloat16(1e30f))) > 2e30f);
}

__global__ void wide_integers(int *report, int zero)
{
    __int128 big = (__int128)I(-3ll) * 0x7fffffffffffffffll;
    unsigned __int128 ones = ~(unsigned __int128)I(0);

    EXPECT((long long)(big >> 64) == -2 && (unsigned long long)big == 0x8000000000000003ull);
    EXPECT(big < 0 && big + 1 > big && ones > 1 && ones + 1 == 0 && ones - ones == 0);
    EXPECT(ones >> I(100) == 0xfffffff && (long long)(big >> I(70)) == -1);
    EXPECT((unsigned long long)(ones << I(65) >> 64) == ~1ull);

    _BitInt(19) odd = I(-200000);
    EXPECT(odd / 7 == -28571 && (unsigned _BitInt(19))odd == 324288 && odd >> 4 == -12500);

    int sum;
    EXPECT(__builtin_add_overflow(I(INT_MAX), 1, &sum) && !__builtin_mul_overflow(I(-3), 5, &sum));
    EXPECT(sum == -15 && __builtin_bswap32(I(0x01020304)) == 0x04030201);
    EXPECT(__builtin_isfpclass(F(-0x1p-140f), 0x10) && !__builtin_isfpclass(F(0x1p-140f), 0x13));
}

struct Record {
    char tag;
    short numbers[3];
    unsigned low : 3, high : 18;
};

__constant__ Record table[2] = {{'a', {1, 2, 3}, 5, 70000}, {'b', {4, 5, 6}, 1, 2}};

__device__ Record changed(Record record)
{
    record.numbers[record.low] = -1;
    return record;
}

__global__ void memory(int *report, int zero)
{
    Record copy = changed(table[I(1)]);
    EXPECT(copy.tag == 'b' && copy.numbers[1] == -1 && table[1].numbers[1] == 5);
    EXPECT(table[I(0)].high == 70000);

    char text[700];
    memset(text, I('x'), sizeof text);
    memcpy(text, "abcdef", I(6));
    __builtin_memmove(text + 1, text, I(5));
    EXPECT(text[1] == 'a' && text[5] == 'e' && text[I(699)] == 'x');
    __builtin_memmove(text, text + 2, I(4));
    EXPECT(text[0] == 'b' && text[3] == 'e');

    const dim3 &shape = I(0) ? gridDim : blockDim;
    EXPECT((&shape.x)[I(2)] == 1);
}

// 40 threads: one whole warp and a short one.
__global__ void warps(int *all_reports, int zero)
{
    int report[2] = {0, 0};
    int lane = threadIdx.x % warpSize;
    unsigned mask = __activemask();

    EXPECT(mask == (threadIdx.x < 32 ? ~0u : 0xff));
    EXPECT(__shfl_sync(mask, lane, 5, 4) == (lane & ~3) + 1);
    EXPECT(__shfl_up_sync(mask, lane * 0x1p40, 2, 4) == (lane % 4 < 2 ? lane : lane - 2) * 0x1p40);
    EXPECT(__shfl_down_sync(mask, lane, 3, I(8)) == (lane % 8 < 5 ? lane + 3 : lane));
    EXPECT(__shfl_xor_sync(mask, lane, 4, 4) == (lane & ~4));
    EXPECT(__ballot_sync(mask, lane % 2) == (mask & 0xaaaaaaaa) && !__uni_sync(mask, lane));
    EXPECT(__syncthreads_count(lane < 3) == 6 && __syncthreads_and(lane < 32));

    int only_first;
    if (lane == 0)
        only_first = atomicAdd(all_reports + 1, 0) + __activemask() + 100;
    only_first = __shfl_sync(mask, only_first, 0);
    EXPECT(only_first == 101);
    atomicAdd(all_reports, report[0]);
    atomicMax(all_reports + 1, report[1]);
}

// These compute in double precision, which takes a software driver seconds to compile. The values
// are glibc's and Python's.
__global__ void long_math(int *report, int zero)
{
    EXPECT(fabs(erfcxf(I(0.75f)) / 0.50693765f - 1) < 4e-6);
    EXPECT(fabs(j0f(I(1.25f)) / 0.645906085f - 1) < 4e-6);
    EXPECT(fabs(y1f(I(1.25f)) / -0.584364037f - 1) < 4e-6);
    EXPECT(fabs(cyl_bessel_i0f(I(1.25f)) / 1.43046872f - 1) < 4e-6);
    EXPECT(fabs(pow(I(2.5), I(1.5)) / 3.952847075210474 - 1) < 4e-15);
    EXPECT(fabs(sin(I(0.75)) / 0.6816387600233341 - 1) < 4e-15);
    EXPECT(fabs(atan(I(0.75)) / 0.6435011087932844 - 1) < 4e-15);
    EXPECT(fabs(tanh(I(0.75)) / 0.6351489523872873 - 1) < 4e-15);
    EXPECT(fabs(erf(I(0.75)) / 0.7111556336535151 - 1) < 4e-15);
}
