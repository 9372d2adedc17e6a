/* Checks the evaluator against C's own arithmetic, and against cases that are easy to get wrong. */
#include "../tap.h"

#include <float.h>
#include <kernpipe/builder.h>
#include <math.h>
#include <string.h>

static kp_builder *builder;
static unsigned faults;

static const uint32_t words[] = {0,          1,          2,          7,          31,
                                 0x7fffffff, 0x80000000, 0x80000001, 0xffffffff, 0xfffffff9,
                                 0x00ffffff, 0x01000001, 0x12345678, 0xdeadbeef};
static const float singles[] = {
    0,           -0.0F,         1,       -1,           0.1F,    2.5F,     -3.5F,     1e10F,
    FLT_EPSILON, 0x1.000002p0F, FLT_MIN, FLT_TRUE_MIN, FLT_MAX, INFINITY, -INFINITY, NAN};

static uint64_t single(float number)
{
    uint32_t bits;

    number = isnan(number) ? NAN : number;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t twice(double number)
{
    uint64_t bits;

    number = isnan(number) ? NAN : number;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void check(const char *name, kp_type from, kp_type to, uint64_t immediate, uint64_t expected,
                  const uint64_t x[3])
{
    kp_value *operand = kp_build_undefined(builder, from);
    kp_value *operands[] = {operand, operand, operand};
    kp_value *result = kp_build_value(builder, kp_kind_named(name), to, immediate, 3, operands);
    uint64_t actual = 0;

    if (kp_op_evaluate(kp_value_op(result), x, &actual) && actual == expected)
        return;
    faults++;
    printf("# %s(%#llx, %#llx, %#llx) is %#llx, not %#llx\n", name, (unsigned long long)x[0],
           (unsigned long long)x[1], (unsigned long long)x[2], (unsigned long long)actual,
           (unsigned long long)expected);
}

#define CAST(name, from, to, expected, ...) \
    check(name, from, to, 0, expected, (const uint64_t[3]){__VA_ARGS__})
#define SAME(name, type, expected, ...) CAST(name, type, type, expected, __VA_ARGS__)

static void conclude(const char *name)
{
    tap_ok(faults == 0, "%s", name);
    faults = 0;
}

static void check_words(uint32_t x, uint32_t y)
{
    int32_t a = (int32_t)x;
    int32_t b = (int32_t)y;
    const bool truths[] = {x == y,   x != y,  (a < b),  (a <= b), (a > b),
                           (a >= b), (x < y), (x <= y), (x > y),  (x >= y)};

    SAME("arith.addi", KP_I32, x + y, x, y);
    SAME("arith.subi", KP_I32, x - y, x, y);
    SAME("arith.muli", KP_I32, (uint32_t)(x * y), x, y);
    SAME("arith.andi", KP_I32, x & y, x, y);
    SAME("arith.ori", KP_I32, x | y, x, y);
    SAME("arith.xori", KP_I32, x ^ y, x, y);
    SAME("arith.minsi", KP_I32, a < b ? x : y, x, y);
    SAME("arith.maxsi", KP_I32, a > b ? x : y, x, y);
    SAME("arith.minui", KP_I32, x < y ? x : y, x, y);
    SAME("arith.maxui", KP_I32, x > y ? x : y, x, y);
    SAME("arith.shli", KP_I32, x << (y & 31), x, y & 31);
    SAME("arith.shrui", KP_I32, x >> (y & 31), x, y & 31);
    SAME("arith.shrsi", KP_I32, (uint32_t)(a >> (y & 31)), x, y & 31);
    for (uint32_t predicate = KP_EQ; predicate <= KP_UGE; predicate++)
        check("arith.cmpi", KP_I32, KP_I1, predicate, truths[predicate], (const uint64_t[3]){x, y});
    if (y != 0) {
        SAME("arith.divui", KP_I32, x / y, x, y);
        SAME("arith.remui", KP_I32, x % y, x, y);
        SAME("arith.divsi", KP_I32, (uint32_t)((int64_t)a / b), x, y);
        SAME("arith.remsi", KP_I32, (uint32_t)((int64_t)a % b), x, y);
    }

    uint64_t wide = (uint64_t)x << 32 | y;
    CAST("arith.extsi", KP_I32, KP_I64, (uint64_t)a, x);
    CAST("arith.trunci", KP_I64, KP_I16, (uint16_t)y, wide);
    CAST("arith.sitofp", KP_I64, KP_F32, single((float)(int64_t)wide), wide);
    CAST("arith.uitofp", KP_I64, KP_F32, single((float)wide), wide);
    CAST("arith.sitofp", KP_I64, KP_F64, twice((double)(int64_t)wide), wide);
    CAST("arith.uitofp", KP_I64, KP_F64, twice((double)wide), wide);
}

static void check_singles(float x, float y)
{
    bool unordered = isunordered(x, y);
    const bool ordered[] = {
        false, x == y, (x > y), (x >= y), (x < y), (x <= y), islessgreater(x, y), !unordered};

    SAME("arith.addf", KP_F32, single(x + y), single(x), single(y));
    SAME("arith.subf", KP_F32, single(x - y), single(x), single(y));
    SAME("arith.mulf", KP_F32, single(x * y), single(x), single(y));
    SAME("arith.divf", KP_F32, single(x / y), single(x), single(y));
    SAME("arith.remf", KP_F32, single(fmodf(x, y)), single(x), single(y));
    SAME("arith.divf", KP_F64, twice((double)x / y), twice(x), twice(y));
    SAME("math.sqrt", KP_F32, single(sqrtf(x)), single(x));
    SAME("math.floor", KP_F32, single(floorf(x)), single(x));
    SAME("math.round", KP_F32, single(roundf(x)), single(x));
    SAME("math.roundeven", KP_F32, single(rintf(x)), single(x));
    SAME("math.powf", KP_F64, twice(pow((double)x, (double)y)), twice(x), twice(y));
    if (x != y) {
        SAME("arith.minnumf", KP_F32, single(fminf(x, y)), single(x), single(y));
        SAME("arith.maximumf", KP_F32, single(unordered ? NAN : fmaxf(x, y)), single(x), single(y));
    }
    for (size_t i = 0; i < KP_COUNT_OF(singles); i++)
        SAME("math.fma", KP_F32, single(fmaf(x, y, singles[i])), single(x), single(y),
             single(singles[i]));
    for (uint32_t predicate = KP_FLOAT_OEQ; predicate < KP_FLOAT_ORD; predicate++) {
        const uint64_t operands[3] = {single(x), single(y)};
        check("arith.cmpf", KP_F32, KP_I1, predicate, ordered[predicate], operands);
        check("arith.cmpf", KP_F32, KP_I1, predicate + KP_FLOAT_ORD,
              ordered[predicate] || unordered, operands);
    }
}

static void check_roundings(void)
{
    /* Each is just past a tie, and would fall back onto it if it were first rounded to double. */
    SAME("math.fma", KP_F32, 0x3f801001, 0x3f800800, 0x3f800800, single(0x1p-80F));
    CAST("arith.uitofp", KP_I64, KP_F32, 0x5f000001, 0x8000008000000001);
    CAST("arith.sitofp", KP_I64, KP_BF16, 0x5e81, 0x4040000000000001);
    CAST("arith.truncf", KP_F64, KP_F16, 0x3c01, twice(0x1.0020000001p0));

    SAME("arith.addf", KP_F16, 0x6800, 0x6800, 0x3c00); /* 2048 + 1 ties to even */
    SAME("arith.addf", KP_F16, 0x7c00, 0x7bff, 0x4c00); /* 65504 + 16 overflows */
    SAME("arith.mulf", KP_F16, 0x0002, 0x0003, 0x3800); /* so do subnormals tie */
    SAME("arith.minimumf", KP_F32, 0x80000000, 0, 0x80000000);
    SAME("arith.negf", KP_F32, 0xff800001, 0x7f800001);
    CAST("arith.sitofp", KP_I1, KP_F32, single(-1), 1);
    CAST("arith.fptosi", KP_F32, KP_I8, 0xfd, single(-3.9F));
    CAST("arith.fptoui", KP_F64, KP_I64, 0x8000000000000000, twice(0x1p63));
}

static void check_corners(void)
{
    SAME("arith.divsi", KP_I64, 0x8000000000000000, 0x8000000000000000, UINT64_MAX);
    SAME("arith.remsi", KP_I64, 0, 0x8000000000000000, UINT64_MAX);
    SAME("arith.divui", KP_I8, 0xff, 7, 0);
    SAME("arith.remsi", KP_I8, 7, 7, 0);
    SAME("arith.shli", KP_I64, 0, 1, 64);
    SAME("arith.shrsi", KP_I16, 0xffff, 0x8000, 200);
    SAME("math.absi", KP_I8, 0x80, 0x80);
    SAME("math.ctlz", KP_I16, 16, 0);
    SAME("math.ctlz", KP_I16, 7, 0x100);
    SAME("math.cttz", KP_I32, 32, 0);
    SAME("math.ctpop", KP_I64, 33, 0x80000000ffffffff);
    SAME("llvm.intr.bitreverse", KP_I8, 0xb0, 0x0d);
    CAST("arith.fptosi", KP_F32, KP_I64, 0x8000000000000000, single(-INFINITY));
    CAST("arith.fptosi", KP_F32, KP_I32, 0, single(NAN));
}

int main(void)
{
    kp_ir *ir = kp_ir_create();

    builder = kp_builder_create(ir);
    for (size_t i = 0; i < KP_COUNT_OF(words) * KP_COUNT_OF(words); i++)
        check_words(words[i / KP_COUNT_OF(words)], words[i % KP_COUNT_OF(words)]);
    conclude("integer ops and casts agree with C");
    for (size_t i = 0; i < KP_COUNT_OF(singles) * KP_COUNT_OF(singles); i++)
        check_singles(singles[i / KP_COUNT_OF(singles)], singles[i % KP_COUNT_OF(singles)]);
    conclude("float ops agree with C");
    check_roundings();
    conclude("results are rounded once, to nearest even");
    check_corners();
    conclude("inputs that C leaves undefined are safe");
    kp_ir_free(ir);
    return tap_done();
}
