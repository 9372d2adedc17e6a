/* Expansions that have one right answer give C's. An argument multiplies the number of samples. */
#include "../tap.h"
#include "subject.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t samples = 4000;

static uint64_t low_bits(uint64_t bits, uint32_t count)
{
    return bits & (UINT64_MAX >> (64 - count));
}

static int64_t as_signed(uint64_t bits, uint32_t width)
{
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

/* Long runs of equal bits find carries and ties. */
static uint64_t patterned_bits(void)
{
    uint64_t bits = random_bits();
    uint64_t run = UINT64_MAX >> (random_bits() % 64) << (random_bits() % 64);
    const uint64_t choices[] = {bits, bits & run, bits | run, run, ~run, bits & ~run};
    return choices[random_bits() % KP_COUNT_OF(choices)];
}

static bool agrees(kp_type type, const uint64_t x[3], uint64_t got, uint64_t wanted)
{
    if (got == wanted ||
        (kp_type_is_float(type) && isnan(number_of(type, got)) && isnan(number_of(type, wanted))))
        return true;
    printf("# %" PRIx64 " %" PRIx64 " %" PRIx64 " gives %" PRIx64 ", not %" PRIx64 "\n", x[0], x[1],
           x[2], got, wanted);
    return false;
}

static const char *const integer_ops[] = {"arith.minsi", "arith.maxsi", "arith.minui",
                                          "arith.maxui", "math.absi",   "math.ctlz",
                                          "math.cttz",   "math.ctpop",  "llvm.intr.bitreverse"};

static uint64_t integer_result(size_t op, uint32_t width, uint64_t x, uint64_t y)
{
    bool is_less = as_signed(x, width) < as_signed(y, width);
    uint64_t reversed = 0;

    for (uint32_t i = 0; i < width; i++)
        reversed = reversed << 1 | (x >> i & 1);
    const uint64_t results[] = {is_less ? x : y,
                                is_less ? y : x,
                                x < y ? x : y,
                                x < y ? y : x,
                                as_signed(x, width) < 0 ? -x : x,
                                x ? __builtin_clzll(x) - (64 - width) : width,
                                x ? (uint32_t)__builtin_ctzll(x) : width,
                                __builtin_popcountll(x),
                                reversed};
    return low_bits(results[op], width);
}

static void test_integers(uint32_t width)
{
    kp_type type = kp_type_int(width);

    for (size_t op = 0; op < KP_COUNT_OF(integer_ops); op++) {
        subject *s = subject_create(
            &(subject_op){integer_ops[op], type, {type, op < 4 ? type : 0}, 0}, 0, NULL);
        bool passed = s != NULL;
        for (size_t i = 0; passed && i < samples / 4; i++) {
            uint64_t x[3] = {low_bits(i ? patterned_bits() : 0, width),
                             low_bits(patterned_bits(), width)};
            passed = agrees(type, x, subject_run(s, x), integer_result(op, width, x[0], x[1]));
        }
        tap_ok(passed, "%s on i%u", integer_ops[op], width);
        subject_free(s);
    }
}

static long double minimum(long double x, long double y)
{
    if (isnan(x) || isnan(y))
        return NAN;
    return x < y || (x == y && signbit(x)) ? x : y;
}

static long double maximum(long double x, long double y)
{
    return -minimum(-x, -y);
}

static const struct {
    const char *name;
    long double (*unary)(long double);
    long double (*binary)(long double, long double);
} float_ops[] = {
    {"math.absf", fabsl, NULL},         {"math.floor", floorl, NULL},
    {"math.ceil", ceill, NULL},         {"math.trunc", truncl, NULL},
    {"math.round", roundl, NULL},       {"math.roundeven", rintl, NULL},
    {"math.copysign", NULL, copysignl}, {"arith.minnumf", NULL, fminl},
    {"arith.maxnumf", NULL, fmaxl},     {"arith.minimumf", NULL, minimum},
    {"arith.maximumf", NULL, maximum},
};

static uint64_t float_sample(kp_type type)
{
    if (random_bits() % 2)
        return low_bits(patterned_bits(), kp_type_bits(type));
    return bits_of(type, ldexpl((int64_t)patterned_bits(), -(int)(random_bits() % 70)));
}

static void test_floats(kp_type type, size_t op)
{
    bool is_binary = float_ops[op].binary != NULL;
    subject *s =
        subject_create(&(subject_op){float_ops[op].name, type, {type, is_binary ? type : 0}, 0},
                       KP_FEATURE_F64, NULL);
    size_t pairs = (size_t)SPECIAL_COUNT * SPECIAL_COUNT;
    bool passed = s != NULL;

    for (size_t i = 0; passed && i < pairs + samples; i++) {
        uint64_t x[3] = {i < pairs ? special_bits(type, i % SPECIAL_COUNT) : float_sample(type),
                         i < pairs ? special_bits(type, i / SPECIAL_COUNT) : float_sample(type)};
        long double first = number_of(type, x[0]);
        long double second = number_of(type, x[1]);
        long double wanted =
            is_binary ? float_ops[op].binary(first, second) : float_ops[op].unary(first);
        bool either_zero = strstr(float_ops[op].name, "numf") && first == 0 && second == 0;
        passed = either_zero || agrees(type, x, subject_run(s, x), bits_of(type, wanted));
    }
    tap_ok(passed, "%s on f%u", float_ops[op].name, kp_type_bits(type));
    subject_free(s);
}

static uint64_t c_fma(kp_type type, const uint64_t x[3])
{
    double first = (double)number_of(type, x[0]);
    double second = (double)number_of(type, x[1]);
    double third = (double)number_of(type, x[2]);

    if (type == KP_F32)
        return bits_of(type, fmaf((float)first, (float)second, (float)third));
    return bits_of(type, fma(first, second, third));
}

static void test_fma(kp_type type, uint32_t features)
{
    subject *s =
        subject_create(&(subject_op){"math.fma", type, {type, type, type}, 0}, features, NULL);
    bool passed = s != NULL;

    for (size_t i = 0; passed && i < 10 * samples; i++) {
        uint64_t x[3];
        for (int j = 0; j < 3; j++)
            x[j] =
                i % 4 == 0 ? special_bits(type, random_bits() % SPECIAL_COUNT) : float_sample(type);
        long double product = number_of(type, x[0]) * number_of(type, x[1]);
        if (i % 4 == 1) /* cancels */
            x[2] = bits_of(type, -product) ^ (random_bits() % 4);
        if (i % 4 == 2) /* overlaps */
            x[2] = bits_of(type, ldexpl(product, (int)(random_bits() % 128) - 64)) ^
                   low_bits(patterned_bits(), 23);
        passed = agrees(type, x, subject_run(s, x), c_fma(type, x));
    }
    tap_ok(passed, "math.fma on f%u, %s f64", kp_type_bits(type), features ? "with" : "without");
    subject_free(s);
}

/* The nearest f16 or bf16, found by a search among all of them. */
static uint64_t nearest_small(kp_type type, long double number)
{
    uint64_t infinity = type == KP_F16 ? 0x7c00 : 0x7f80;
    uint64_t below = 0;

    if (isnan(number))
        return 0x7fff;
    for (uint64_t bit = 0x4000; bit; bit /= 2) {
        if ((below | bit) < infinity && number_of(type, below | bit) <= fabsl(number))
            below |= bit;
    }
    long double low = number_of(type, below);
    long double gap = below ? low - number_of(type, below - 1) : 0;
    long double middle =
        below + 1 < infinity ? (low + number_of(type, below + 1)) / 2 : low + gap / 2;
    below += fabsl(number) > middle || (fabsl(number) == middle && below % 2);
    return below | (signbit(number) ? 0x8000 : 0);
}

static const char *small_name(kp_type type)
{
    return type == KP_F16 ? "f16" : "bf16";
}

/* Each small float, and the three numbers around the midpoint to the next. */
static void test_small_conversions(kp_type small, kp_type large)
{
    subject *extend =
        subject_create(&(subject_op){"arith.extf", large, {small}, 0}, KP_FEATURE_F64, NULL);
    subject *truncate =
        subject_create(&(subject_op){"arith.truncf", small, {large}, 0}, KP_FEATURE_F64, NULL);
    bool passed = extend && truncate;

    for (uint64_t bits = 0; passed && bits < 0xffff; bits++) {
        uint64_t x[3] = {bits};
        long double number = number_of(small, bits);
        long double next = number_of(small, bits + 1);
        if (isinf(next))
            next = 2 * number - number_of(small, bits - 1);
        passed = agrees(large, x, subject_run(extend, x), bits_of(large, number));
        uint64_t middle = bits_of(large, (number + next) / 2);
        const uint64_t inputs[] = {middle - 1, middle, middle + 1,
                                   bits < SPECIAL_COUNT ? special_bits(large, bits)
                                                        : float_sample(large)};
        for (size_t i = 0; passed && i < KP_COUNT_OF(inputs); i++) {
            x[0] = inputs[i];
            passed = agrees(small, x, subject_run(truncate, x),
                            nearest_small(small, number_of(large, x[0])));
        }
    }
    tap_ok(passed, "%s to and from f%u", small_name(small), kp_type_bits(large));
    subject_free(extend);
    subject_free(truncate);
}

static void test_small_from_integer(kp_type small, uint32_t width, bool is_signed)
{
    const char *name = is_signed ? "arith.sitofp" : "arith.uitofp";
    subject *s = subject_create(&(subject_op){name, small, {kp_type_int(width)}, 0}, 0, NULL);
    bool passed = s != NULL;

    for (size_t i = 0; passed && i < samples; i++) {
        uint64_t x[3] = {low_bits(patterned_bits() + i % 3 - 1, width)};
        long double number = is_signed ? (long double)as_signed(x[0], width) : (long double)x[0];
        passed = agrees(small, x, subject_run(s, x), nearest_small(small, number));
    }
    tap_ok(passed, "%s from i%u to %s", name, width, small_name(small));
    subject_free(s);
}

static void test_small_arithmetic(kp_type type)
{
    static const char *const names[] = {"arith.addf", "arith.mulf", "arith.divf", "math.fma"};

    for (size_t op = 0; op < KP_COUNT_OF(names); op++) {
        subject *s =
            subject_create(&(subject_op){names[op], type, {type, type, op == 3 ? type : 0}, 0},
                           KP_FEATURE_F64, NULL);
        bool passed = s != NULL;
        for (size_t i = 0; passed && i < samples; i++) {
            uint64_t x[3] = {random_bits() >> 48, random_bits() >> 48, random_bits() >> 48};
            long double first = number_of(type, x[0]);
            long double second = number_of(type, x[1]);
            long double third = number_of(type, x[2]);
            long double fused = first * second + third;
            /* The reference must not round twice itself. */
            if (op == 3 && isfinite(fused) &&
                (fused - third != first * second || fused - first * second != third))
                continue;
            const long double results[] = {first + second, first * second, first / second, fused};
            passed = agrees(type, x, subject_run(s, x), nearest_small(type, results[op]));
        }
        tap_ok(passed, "%s on %s", names[op], small_name(type));
        subject_free(s);
    }
}

/* The last operation stands for a compare-and-swap that stores the complement of `x`. */
enum { COMPARE_EXCHANGE = KP_ATOMIC_DEC_WRAP + 1 };

static uint64_t atomic_result(uint32_t operation, kp_type type, uint64_t old, uint64_t x)
{
    uint32_t width = kp_type_bits(type);

    if (kp_type_is_float(type)) {
        long double first = number_of(type, old);
        long double second = number_of(type, x);
        long double extreme =
            operation == KP_ATOMIC_FMAX ? fmaxl(first, second) : fminl(first, second);
        long double result = operation == KP_ATOMIC_FADD ? first + second : extreme;
        return width == 16 ? nearest_small(type, result) : bits_of(type, result);
    }
    const uint64_t results[] = {x,
                                old + x,
                                old - x,
                                old & x,
                                old | x,
                                old ^ x,
                                integer_result(1, width, old, x),
                                integer_result(0, width, old, x),
                                old > x ? old : x,
                                old < x ? old : x,
                                [KP_ATOMIC_INC_WRAP] = old >= x ? 0 : old + 1,
                                old == 0 || old > x ? x : old - 1,
                                old == x ? ~x : old};
    return low_bits(results[operation], width);
}

static bool atomic_works(uint32_t operation, kp_type type)
{
    bool compares = operation == COMPARE_EXCHANGE;
    subject_op op = {compares ? "kp.compare_exchange" : "llvm.atomicrmw",
                     type,
                     {kp_type_pointer(KP_SPACE_GLOBAL), type, compares ? type : 0},
                     compares ? 0 : operation};
    subject *s = subject_create(&op, KP_FEATURE_F64, NULL);
    uint32_t size = kp_type_bytes(type);
    bool passed = s != NULL;

    for (size_t i = 0; passed && i < 200; i++) {
        uint64_t memory = patterned_bits();
        uint64_t wanted = memory;
        size_t offset = i * size % sizeof memory;
        uint64_t operand = low_bits(i % 5 ? patterned_bits() : memory >> 8 * offset, 8 * size);
        if (kp_type_is_float(type)) {
            operand = low_bits(random_bits(), 8 * size - 2);
            memory = wanted = memory & ~(UINT64_C(1) << (8 * (offset + size) - 2));
        }
        uint64_t old = low_bits(memory >> 8 * offset, 8 * size);
        uint64_t updated = atomic_result(operation, type, old, operand);
        uint64_t x[3] = {(uintptr_t)&memory + offset, operand, low_bits(~operand, 8 * size)};
        memcpy((char *)&wanted + offset, &updated, size);
        passed = agrees(type, x, subject_run(s, x), old) && agrees(KP_I64, x, memory, wanted);
    }
    subject_free(s);
    return passed;
}

static void test_atomics(kp_type type)
{
    bool passed = true;

    for (uint32_t operation = 0; operation <= COMPARE_EXCHANGE; operation++) {
        bool is_float = operation >= KP_ATOMIC_FADD && operation <= KP_ATOMIC_FMIN;
        if (is_float == kp_type_is_float(type))
            passed &= atomic_works(operation, type);
    }
    tap_ok(passed, "atomics on %u-bit %s", kp_type_bits(type),
           kp_type_is_float(type) ? "floats" : "integers");
}

/* Every loop over an i8 with this step, which is a constant or else an argument. */
static void test_loops(int step, bool is_constant)
{
    char *text = kp_format("func.func @f(%%lower: i8, %%upper: i8, %%given: i8) -> i8 {\n"
                           "  %%constant = arith.constant %d : i8\n"
                           "  %%sum = scf.for %%i = %%lower to %%upper step %%%s\n"
                           "      iter_args(%%s = %%given) -> (i8) : i8 {\n"
                           "    %%t = arith.addi %%s, %%i : i8\n"
                           "    scf.yield %%t : i8\n"
                           "  }\n"
                           "  return %%sum : i8\n"
                           "}\n",
                           step, is_constant ? "constant" : "given");
    kp_ir *ir;
    subject *s =
        kp_ir_parse("loop", text, strlen(text), &ir, NULL) ? NULL : subject_of_module(ir, 0, NULL);
    bool passed = s != NULL;

    for (int lower = -128; passed && lower < 128; lower += 15) {
        for (int upper = -128; passed && upper < 128; upper++) {
            uint64_t x[3] = {(uint8_t)lower, (uint8_t)upper, step};
            int sum = step;
            for (int i = lower; i < upper; i += step)
                sum += i;
            passed = agrees(KP_I8, x, subject_run(s, x), (uint8_t)sum);
        }
    }
    tap_ok(passed, "scf.for with %s step of %d", is_constant ? "a constant" : "an unknown", step);
    subject_free(s);
    kp_free(text);
}

static void test_entry(const char *entry, subject_op op, bool stays)
{
    subject *s = subject_create(&op, KP_FEATURE_F64, (const char *const[]){entry, NULL});
    tap_ok(s && subject_count(s, op.name) == stays, "\"%s\" %s this %s", entry,
           stays ? "accepts" : "does not accept", op.name);
    subject_free(s);
}

static void test_entries(void)
{
    subject_op floor = {"math.floor", KP_F32, {KP_F32}, 0};
    subject_op add = {
        "llvm.atomicrmw", KP_F32, {kp_type_pointer(KP_SPACE_GLOBAL), KP_F32}, KP_ATOMIC_FADD};

    test_entry("math.floor", floor, true);
    test_entry("math.floor:f32", floor, true);
    test_entry("math.floor:f64", floor, false);
    test_entry("math.floor:f32:approximate", floor, false);
    test_entry("math.floor:f32:from-the-future", floor, false);
    test_entry("llvm.atomicrmw:f32:fadd", add, true);
    test_entry("llvm.atomicrmw:f32:fmax", add, false);
    test_entry("llvm.atomicrmw:i32", add, false);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        samples *= strtoul(argv[1], NULL, 10);
    test_integers(1);
    for (uint32_t width = 8; width <= 64; width *= 2) {
        test_integers(width);
        test_atomics(kp_type_int(width));
    }
    for (int i = 0; i < 2; i++) {
        kp_type large = i ? KP_F64 : KP_F32;
        kp_type small = i ? KP_BF16 : KP_F16;
        for (size_t op = 0; op < KP_COUNT_OF(float_ops); op++)
            test_floats(large, op);
        test_fma(large, KP_FEATURE_F64);
        test_atomics(large);
        test_atomics(small);
        test_small_conversions(small, KP_F32);
        test_small_conversions(small, KP_F64);
        test_small_arithmetic(small);
        for (uint32_t width = 16; width <= 64; width *= 2) {
            test_small_from_integer(small, width, true);
            test_small_from_integer(small, width, false);
        }
        test_loops(1, i);
        test_loops(7, i);
        test_loops(127, i);
    }
    test_fma(KP_F32, 0);
    test_entries();
    return tap_done();
}
