// Arithmetic and conversions whose results are exact. Mirrored: the host runs this text too.
#include "common.h"

// The result is widened by its own sign, so that a wrong extension shows. Signed overflow is
// avoided by computing in the unsigned type W, which is at least as wide as int.
#define INTEGER_OPERATIONS(T, W)                                                        \
    T a = (T)((u64)EDGE(1) << 32 | EDGE(0)), b = (T)((u64)EDGE(3) << 32 | EDGE(2));     \
    T divisor = b == 0 || b == (T) - 1 ? (T)3 : b;                                      \
    int shift = IN(0) % (8 * sizeof(T));                                                \
    OUT(0) = fold64((T)((W)a + (W)b));                                                  \
    OUT(1) = fold64((T)((W)a - (W)b));                                                  \
    OUT(2) = fold64((T)((W)a * (W)b));                                                  \
    OUT(3) = fold64((T)(a / divisor));                                                  \
    OUT(4) = fold64((T)(a % divisor));                                                  \
    OUT(5) = fold64((T)((W)a << shift));                                                \
    OUT(6) = fold64((T)(a >> shift));                                                   \
    OUT(7) = fold64((T)((a & b) ^ (a | ~b)));                                           \
    OUT(8) = (a < b) | (a <= b) << 1 | (a > b) << 2 | (a >= b) << 3 | (a == b) << 4;    \
    OUT(9) = fold64(a < b ? a : b) + 3 * fold64(a > b ? a : b);                         \
    OUT(10) = fold64((T)(a / 7)) + 3 * fold64((T)(a % 10));                             \
    OUT(11) = fold64((T)(a / 8)) + 3 * fold64((T)(a % 16));                             \
    OUT(12) = fold64((T)(a / (T)(n % 100 + 1))) + 3 * fold64((T)(a % (T)(n % 50 + 1))); \
    OUT(13) = __float_as_uint((float)a);                                                \
    OUT(14) = fold64(__double_as_longlong((double)a));

KERNEL(operations_on_i8, ANY_BLOCK){INTEGER_OPERATIONS(i8, u32)}

KERNEL(operations_on_u8, ANY_BLOCK){INTEGER_OPERATIONS(u8, u32)}

KERNEL(operations_on_i16, ANY_BLOCK){INTEGER_OPERATIONS(i16, u32)}

KERNEL(operations_on_u16, ANY_BLOCK){INTEGER_OPERATIONS(u16, u32)}

KERNEL(operations_on_i32, ANY_BLOCK){INTEGER_OPERATIONS(int, u32)}

KERNEL(operations_on_u32, ANY_BLOCK){INTEGER_OPERATIONS(u32, u32)}

KERNEL(operations_on_i64, ANY_BLOCK){INTEGER_OPERATIONS(i64, u64)}

KERNEL(operations_on_u64, ANY_BLOCK){INTEGER_OPERATIONS(u64, u64)}

KERNEL(chains_of_casts, ANY_BLOCK)
{
    u32 x = EDGE(0);
    OUT(0) = (u16)(i8)x;
    OUT(1) = (i8)(u16)x;
    OUT(2) = fold64((u64)(u32)(i16)x);
    OUT(3) = fold64((u64)(x + 1)) + 3 * fold64((u64)x + 1);
    OUT(4) = fold64((i64)(int)(x * 2));
    OUT(5) = (char)x + (bool)(x & 0x100) - (int)(x > 5);
    OUT(6) = (u8)((u8)x + (u8)EDGE(1)) / 2 + ((u8)x + (u8)EDGE(1)) / 2 * 256;
}

KERNEL(bit_functions, ANY_BLOCK)
{
    u32 x = EDGE(0) ^ (t & 1 ? IN(0) >> t % 32 : 0), y = EDGE(1);
    u64 wide = (u64)y << 32 | x;
    OUT(0) = __popc(x) | __clz(x) << 8 | __ffs(x) << 16;
    OUT(1) = __popcll(wide) | __clzll(wide) << 8 | __ffsll(wide) << 16;
    OUT(2) = __brev(x);
    OUT(3) = __umulhi(x, y);
    OUT(4) = __mulhi(x, y);
    OUT(5) = fold64(__umul64hi(wide, wide + 12345));
    OUT(6) = x << (y & 31) | x >> (-y & 31);
    OUT(7) = x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

KERNEL(idioms_that_compilers_know, ANY_BLOCK)
{
    u32 a = EDGE(0), b = EDGE(1);
    int sum = (i16)a + (i16)b;
    OUT(0) = a > b ? a - b : 0;
    OUT(1) = min(max(sum, -32768), 32767);
    OUT(2) = (int)a < 0 ? 0 - a : a;
    OUT(3) = (a > b) - (a < b) + 4 * (((int)a > (int)b) - ((int)a < (int)b));
    OUT(4) = (a & (a - 1)) == 0;
}

KERNEL(overflow_of_a_sum, ANY_BLOCK)
{
    u32 a = EDGE(0), b = EDGE(1);
    OUT(0) = a + b < a ? 0xffffffffu : a + b;
}

KERNEL(overflow_of_a_wide_product, ANY_BLOCK)
{
    OUT(0) = (u64)EDGE(0) * EDGE(1) > 0xffffffffu;
}

KERNEL(overflow_seen_by_division, ANY_BLOCK)
{
    u32 a = EDGE(0), b = EDGE(1);
    OUT(0) = b != 0 && a * b / b != a;
}

// Division is left to the math cases, as it need not be correctly rounded.
#define FLOAT_OPERATIONS(T, f, bits)                                                    \
    T a = (T)(int)IN(0) * (T)0x1p-20, b = (T)(int)EDGE(0) * (T)0.25, c = (T)(int)IN(1); \
    OUT(0) = bits(a + b);                                                               \
    OUT(1) = bits(a - b);                                                               \
    OUT(2) = bits(a * c);                                                               \
    OUT(3) = bits(fma##f(a, c, -(a * c)));                                              \
    OUT(4) = bits(-b) + 3 * bits(fabs##f(b));                                           \
    OUT(5) = bits(fmin##f(a, c)) + 3 * bits(fmax##f(a, c));                             \
    OUT(6) = bits(floor##f(b)) + 3 * bits(ceil##f(b));                                  \
    OUT(7) = bits(trunc##f(b)) + 3 * bits(rint##f(b));                                  \
    OUT(8) = bits(round##f(b)) + 3 * bits(copysign##f(a, b));                           \
    OUT(9) = (int)a + 3 * (u32)(i16)a + 5 * (u8)fabs##f(a * (T)0.0625);                 \
    OUT(10) = (u32)((T)(IN(2) >> 8) * 256);                                             \
    OUT(11) = fold64((i64)(c * 1024)) + 3 * fold64((u64)((T)(IN(3) >> 8) * (T)0x1p40)); \
    OUT(12) = bits((c + (T)0x1p60) - (T)0x1p60);
#define DOUBLE_BITS(x) fold64(__double_as_longlong(x))

KERNEL(operations_on_float, ANY_BLOCK){FLOAT_OPERATIONS(float, f, __float_as_uint)}

KERNEL(operations_on_double, ANY_BLOCK)
{
    FLOAT_OPERATIONS(double, , DOUBLE_BITS)
    OUT(13) = __float_as_uint((float)(a * c));
    OUT(14) = DOUBLE_BITS((double)(float)c);
}

__constant__ u32 special_floats[] = {0,          0x80000000, 0x3f800000, 0xbf800000,
                                     0x7f800000, 0xff800000, 0x7fc00000, 0x7f7fffff};

KERNEL(infinities_and_nans, ANY_BLOCK)
{
    float a = __uint_as_float(special_floats[IN(0) % 8]);
    float b = __uint_as_float(special_floats[IN(1) % 8]);
    float zero = a * 0.0f, same = a + 0.0f, none = a - a;
    OUT(0) = (a < b) | (a <= b) << 1 | (a > b) << 2 | (a >= b) << 3 | (a == b) << 4 | (a != b) << 5;
    OUT(1) = !(a < b) | !(a >= b) << 1 | (a < b || a > b) << 2 | (a == a) << 3;
    OUT(2) = !!isnan(a) | !!isinf(a) << 1 | !!isfinite(a) << 2 | !!signbit(a) << 3;
    OUT(3) = isnan(zero) ? 1 : __float_as_uint(zero);
    OUT(4) = isnan(same) ? 1 : __float_as_uint(same);
    OUT(5) = isnan(none) ? 1 : __float_as_uint(none);
    OUT(6) = __float_as_uint(a < b ? a : b);
    OUT(7) = __float_as_uint(fmaxf(a, 0.5f)) + 3 * __float_as_uint(fminf(0.5f, b));
}

KERNEL(sums_keep_their_order, ANY_BLOCK)
{
    float sum = 0, compensation = 0, plain = 0;
    for (int i = 0; i < n % 9 + 24; i++) {
        float value = (float)(int)in[g + i];
        float corrected = value - compensation, next = sum + corrected;
        compensation = (next - sum) - corrected;
        sum = next;
        plain += value;
    }
    OUT(0) = __float_as_uint(sum);
    OUT(1) = __float_as_uint(compensation);
    OUT(2) = __float_as_uint(plain);
}

/* AMD GPUs multiply 24 bits in an instruction that ignores the rest. The masks still count. */
KERNEL(products_of_24_bits, ANY_BLOCK)
{
    u64 wide = (u64)IN(2) << 32 | IN(3);
    OUT(0) = fold64((u64)(IN(0) & 0xffffff) * (IN(1) & 0xffffff) + wide);
    OUT(1) = fold64((u64)(IN(2) & 0xffffff) * 1000 + wide);
    OUT(2) = fold64((u64)(IN(3) << 4 & 0xffffff) * (IN(1) >> 8) + wide);
    OUT(3) = fold64((i64)((int)IN(0) >> 8) * ((int)IN(1) >> 8) + wide);
    OUT(4) = (IN(0) & 0xffffff) * (IN(1) & 0xffffff) + IN(2);
}

KERNEL(largest_word_by_a_short, ANY_BLOCK)
{
    i64 divisor = (i16)IN(0) * 4 + 2;
    OUT(0) = (u16)(0xffffffffLL % divisor);
    OUT(1) = fold64(0xfffffff0LL / divisor);
}
