/* The matrix shapes of each processor, and the rule that multiplies them with WMMA or MFMA.
 *
 * The hardware computes the transposed product, with B as its first operand. An accumulator then
 * lies in the lanes as an A does, with consecutive columns in each. Where the hardware shuffles the
 * result's rows, B's layout undoes that. */
#include "emitter.h"

#include <kernpipe/matrix.h>
#include <string.h>

enum { MOST_WORDS = 8, WAVE = 64 };

#define ROWS_32 "r0 r1 r2 r3 c3"
#define ROWS_64 "r0 r1 r2 r3 c2 c3"
#define SHAPE(lanes, flags, input, sum, b)                                                         \
    &(const kp_matrix_shape){sizeof(kp_matrix_shape),        lanes, 16, 16, 16, flags, input, sum, \
                             {ROWS_##lanes, b, ROWS_##lanes}}
#define WMMA(b)                                                        \
    SHAPE(32, 0, KP_F16, KP_F32, b), SHAPE(32, 0, KP_BF16, KP_F32, b), \
        SHAPE(32, 0, KP_I8, KP_I32, b)
#define MFMA(flags, input, sum)                        \
    SHAPE(64, flags, input, sum, "c0 c1 c2 c3 r2 r3"), \
        SHAPE(32, flags, input, sum, "c0 c1 c3 c2 r3")
#define FIRST_MFMA \
    MFMA(0, KP_F16, KP_F32), MFMA(0, KP_F32, KP_F32), MFMA(KP_MATRIX_SIGNED_ONLY, KP_I8, KP_I32)

static const kp_matrix_shape *const gfx11[] = {WMMA("c3 c0 c1 c2 r3"), NULL};
static const kp_matrix_shape *const gfx12[] = {WMMA("c0 c1 c2 c3 r3"), NULL};
static const kp_matrix_shape *const gfx908[] = {FIRST_MFMA, NULL};
static const kp_matrix_shape *const gfx90a[] = {FIRST_MFMA, MFMA(0, KP_BF16, KP_F32), NULL};

static bool starts(const rocm_processor *processor, const char *prefix)
{
    return strncmp(processor->name, prefix, strlen(prefix)) == 0;
}

static bool has_long_byte_products(const rocm_processor *processor)
{
    return starts(processor, "gfx94") || starts(processor, "gfx95");
}

const kp_matrix_shape *const *rocm_matrix_shapes(const rocm_processor *processor)
{
    if (starts(processor, "gfx11"))
        return gfx11;
    if (starts(processor, "gfx12"))
        return gfx12;
    if (starts(processor, "gfx908"))
        return gfx908;
    return starts(processor, "gfx90a") || has_long_byte_products(processor) ? gfx90a : NULL;
}

/* The registers of one operand. */
typedef struct words {
    LLVMValueRef at[MOST_WORDS];
    uint32_t count;
} words;

static LLVMValueRef word(const llvm_translator *t, uint64_t bits)
{
    return llvm_int(t, KP_I32, bits);
}

/* The values' bits, as another type. */
static LLVMValueRef join(const llvm_translator *t, const LLVMValueRef *values, uint32_t count,
                         kp_type type)
{
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(values[0]), count));

    for (uint32_t i = 0; i < count; i++)
        vector = LLVMBuildInsertElement(t->builder, vector, values[i], word(t, i), "");
    return LLVMBuildBitCast(t->builder, vector, llvm_type(t, type), "");
}

static LLVMValueRef as_vector(const llvm_translator *t, const words *x, kp_type element)
{
    return join(t, x->at, x->count, kp_type_vector(element, x->count * 4 / kp_type_bytes(element)));
}

static words words_of(const llvm_translator *t, LLVMValueRef vector, uint32_t count)
{
    words x = {.count = count};

    vector = LLVMBuildBitCast(t->builder, vector, LLVMVectorType(llvm_type(t, KP_I32), count), "");
    for (uint32_t i = 0; i < count; i++)
        x.at[i] = LLVMBuildExtractElement(t->builder, vector, word(t, i), "");
    return x;
}

static words operand_words(const llvm_translator *t, const kp_op *op, uint32_t use)
{
    uint32_t length = kp_op_result_count(op);
    uint32_t count = length * kp_type_bytes(kp_value_type(kp_op_operand(op, use * length))) / 4;
    LLVMValueRef elements[MOST_WORDS] = {0};

    for (uint32_t i = 0; i < length; i++)
        elements[i] = llvm_operand(t, op, use * length + i);
    return words_of(t, join(t, elements, length, kp_type_vector(KP_I32, count)), count);
}

/* Given a plain count of all lanes, LLVM would use the thread's id, which a lane past the block's
 * end does not have. Empty assembly hides the mask. */
static LLVMValueRef lane_number(const llvm_translator *t)
{
    LLVMValueRef arguments[] = {rocm_hide(t, word(t, UINT32_MAX), "=s,0"), word(t, 0)};

    arguments[1] = llvm_intrinsic(t, "llvm.amdgcn.mbcnt.lo", NULL, 0, arguments, 2);
    if (rocm_emitter_of(t)->design->lanes != WAVE)
        return arguments[1];
    return llvm_intrinsic(t, "llvm.amdgcn.mbcnt.hi", NULL, 0, arguments, 2);
}

static LLVMValueRef is_in_upper_half(const llvm_translator *t)
{
    LLVMValueRef half = word(t, rocm_emitter_of(t)->design->lanes / 2);
    return LLVMBuildICmp(t->builder, LLVMIntUGE, lane_number(t), half, "");
}

static LLVMValueRef call_on_word(const llvm_translator *t, const char *name,
                                 LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef type = llvm_type(t, KP_I32);
    return llvm_intrinsic(t, name, &type, 1, arguments, count);
}

/* gfx11 wants all of k in both halves of the wave. */
static void replicate(const llvm_translator *t, words *x)
{
    LLVMValueRef is_upper = is_in_upper_half(t);

    for (uint32_t i = 0; i < x->count; i++) {
        LLVMValueRef own = x->at[i];
        LLVMValueRef no = llvm_int(t, KP_I1, 0);
        LLVMValueRef arguments[] = {own, own, word(t, 0x76543210), word(t, 0xfedcba98), no, no};
        LLVMValueRef other = call_on_word(t, "llvm.amdgcn.permlanex16", arguments, 6);
        x->at[i] = LLVMBuildSelect(t->builder, is_upper, other, own, "");
        x->at[x->count + i] = LLVMBuildSelect(t->builder, is_upper, own, other, "");
    }
    x->count *= 2;
}

static words build_wmma(const llvm_translator *t, words *x, kp_type input, bool is_signed)
{
    if (starts(rocm_emitter_of(t)->processor, "gfx11")) {
        replicate(t, &x[KP_MATRIX_A]);
        replicate(t, &x[KP_MATRIX_B]);
    }
    kp_type held = input == KP_I8 ? KP_I32 : input == KP_BF16 ? KP_I16 : input;
    LLVMValueRef a = as_vector(t, &x[KP_MATRIX_A], held);
    LLVMValueRef b = as_vector(t, &x[KP_MATRIX_B], held);
    LLVMValueRef c = as_vector(t, &x[KP_MATRIX_ACCUMULATOR], input == KP_I8 ? KP_I32 : KP_F32);
    LLVMTypeRef types[] = {LLVMTypeOf(c), LLVMTypeOf(a)};

    if (input == KP_I8) {
        LLVMValueRef sign = llvm_int(t, KP_I1, is_signed);
        LLVMValueRef arguments[] = {sign, b, sign, a, c, llvm_int(t, KP_I1, 0)};
        c = llvm_intrinsic(t, "llvm.amdgcn.wmma.i32.16x16x16.iu8", types, 2, arguments, 6);
    } else {
        c = llvm_intrinsic(t,
                           input == KP_F16 ? "llvm.amdgcn.wmma.f32.16x16x16.f16"
                                           : "llvm.amdgcn.wmma.f32.16x16x16.bf16",
                           types, 2, (LLVMValueRef[]){b, a, c}, 3);
    }
    return words_of(t, c, x[KP_MATRIX_ACCUMULATOR].count);
}

static LLVMValueRef call_mfma(const llvm_translator *t, const char *name, LLVMValueRef a,
                              LLVMValueRef b, LLVMValueRef c)
{
    LLVMValueRef arguments[] = {b, a, c, word(t, 0), word(t, 0), word(t, 0)};
    return llvm_intrinsic(t, name, NULL, 0, arguments, KP_COUNT_OF(arguments));
}

static words build_mfma(const llvm_translator *t, const words *x, kp_type input)
{
    const words *a = &x[KP_MATRIX_A];
    const words *b = &x[KP_MATRIX_B];
    LLVMValueRef c = as_vector(t, &x[KP_MATRIX_ACCUMULATOR], input == KP_I8 ? KP_I32 : KP_F32);

    if (input == KP_F32) {
        for (uint32_t i = 0; i < a->count; i++)
            c = call_mfma(t, "llvm.amdgcn.mfma.f32.16x16x4f32", join(t, &a->at[i], 1, KP_F32),
                          join(t, &b->at[i], 1, KP_F32), c);
    } else if (input == KP_F16) {
        c = call_mfma(t, "llvm.amdgcn.mfma.f32.16x16x16f16", as_vector(t, a, KP_F16),
                      as_vector(t, b, KP_F16), c);
    } else if (input == KP_BF16) {
        c = call_mfma(t, "llvm.amdgcn.mfma.f32.16x16x16bf16.1k", as_vector(t, a, KP_I16),
                      as_vector(t, b, KP_I16), c);
    } else if (has_long_byte_products(rocm_emitter_of(t)->processor)) {
        LLVMTypeRef wide = llvm_type(t, KP_I64);
        c = call_mfma(t, "llvm.amdgcn.mfma.i32.16x16x32.i8",
                      LLVMBuildZExt(t->builder, a->at[0], wide, ""),
                      LLVMBuildZExt(t->builder, b->at[0], wide, ""), c);
    } else {
        c = call_mfma(t, "llvm.amdgcn.mfma.i32.16x16x16i8", a->at[0], b->at[0], c);
    }
    return words_of(t, c, x[KP_MATRIX_ACCUMULATOR].count);
}

/* Swaps the upper half of the wave's `low` with the lower half of its `high`. */
static void trade(const llvm_translator *t, LLVMValueRef *low, LLVMValueRef *high)
{
    LLVMValueRef is_upper = is_in_upper_half(t);
    LLVMValueRef partner = LLVMBuildXor(t->builder, lane_number(t), word(t, KP_WARP_SIZE), "");
    LLVMValueRef arguments[] = {LLVMBuildShl(t->builder, partner, word(t, 2), ""),
                                LLVMBuildSelect(t->builder, is_upper, *low, *high, "")};
    LLVMValueRef got = llvm_intrinsic(t, "llvm.amdgcn.ds.bpermute", NULL, 0, arguments, 2);

    *low = LLVMBuildSelect(t->builder, is_upper, got, *low, "");
    *high = LLVMBuildSelect(t->builder, is_upper, *high, got, "");
}

/* Each warp's product is spread over the whole wave in turn. The other warp may be elsewhere, so
 * its lanes are switched on for the while. */
static words build_mfma_for_each_warp(const llvm_translator *t, words *x, kp_type input)
{
    words halves[2][KP_MATRIX_USES] = {0};

    for (uint32_t use = 0; use < KP_MATRIX_USES; use++) {
        uint32_t count = x[use].count / 2;
        for (uint32_t i = 0; i < x[use].count; i++) {
            LLVMValueRef arguments[] = {x[use].at[i], word(t, 0)};
            halves[i >= count][use].at[i < count ? i : i - count] =
                call_on_word(t, "llvm.amdgcn.set.inactive", arguments, 2);
        }
        for (uint32_t i = 0; i < count; i++)
            trade(t, &halves[0][use].at[i], &halves[1][use].at[i]);
        halves[0][use].count = halves[1][use].count = count;
    }

    words sum = build_mfma(t, halves[0], input);
    words second = build_mfma(t, halves[1], input);
    for (uint32_t i = 0; i < second.count; i++) {
        trade(t, &sum.at[i], &second.at[i]);
        sum.at[second.count + i] = second.at[i];
    }
    sum.count += second.count;
    for (uint32_t i = 0; i < sum.count; i++)
        sum.at[i] = call_on_word(t, "llvm.amdgcn.strict.wwm", &sum.at[i], 1);
    return sum;
}

static LLVMValueRef mul_add(llvm_translator *t, const kp_op *op, const void *detail)
{
    kp_type input = kp_matrix_element(kp_fragment_type(op, KP_MATRIX_A));
    words x[KP_MATRIX_USES];
    words sum;

    (void)detail;
    for (uint32_t use = 0; use < KP_MATRIX_USES; use++)
        x[use] = operand_words(t, op, use);
    if (rocm_emitter_of(t)->design->lanes != WAVE)
        sum = build_wmma(t, x, input, !kp_attribute_has(kp_op_attributes(op), "unsigned"));
    else if (kp_op_result_count(op) == MOST_WORDS)
        sum = build_mfma_for_each_warp(t, x, input);
    else
        sum = build_mfma(t, x, input);
    for (uint32_t i = 0; i < sum.count; i++)
        t->values[kp_value_id(kp_op_result(op, i))] =
            LLVMBuildBitCast(t->builder, sum.at[i], llvm_result_type(t, op), "");
    return NULL;
}

const llvm_rule rocm_matrix_rules[] = {
    {"kp.fragment_mul_add", mul_add, NULL},
    {NULL, NULL, NULL},
};
