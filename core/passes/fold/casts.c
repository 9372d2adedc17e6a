/* Rules for casts. */
#include "passes/fold/fold.h"

enum { MAX_NARROWED_VALUES = 24 };

/* The leaves of a tree of ops whose low bits depend on their operands' low bits alone. */
typedef struct census {
    int values;
    int extensions;
    int others;
} census;

static bool keeps_low_bits(const kp_op *op, uint32_t bits)
{
    uint64_t amount;

    if (op->kind == KP_OP_SHL)
        return kp_value_as_uint(kp_operand(op, 1), &amount) && amount < bits;
    return op->kind == KP_OP_ADD || op->kind == KP_OP_SUB || op->kind == KP_OP_MUL ||
           op->kind == KP_OP_AND || op->kind == KP_OP_OR || op->kind == KP_OP_XOR;
}

static void count_leaves(const kp_value *value, uint32_t bits, census *leaves)
{
    if (++leaves->values > MAX_NARROWED_VALUES || kp_is_constant(value))
        return;
    if (kp_extension_of(value)) {
        leaves->extensions++;
    } else if (value->op && keeps_low_bits(value->op, bits)) {
        count_leaves(kp_operand(value->op, 0), bits, leaves);
        count_leaves(kp_operand(value->op, 1), bits, leaves);
    } else {
        leaves->others++;
    }
}

bool kp_fold_narrows_freely(const kp_value *value, uint32_t bits)
{
    census leaves = {0};

    count_leaves(value, bits, &leaves);
    return leaves.values <= MAX_NARROWED_VALUES && leaves.others <= leaves.extensions;
}

static bool cast_of_same(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_defined_by(kp_operand(op, 0), op->kind);

    return inner &&
           kp_fold_to(f, op,
                      kp_build_cast(f->b, op->kind, kp_operand(inner, 0), kp_result_type(op)));
}

static bool resize_extension(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_extension_of(kp_operand(op, 0));

    if (!inner || (op->kind == KP_OP_ZEXT && inner->kind == KP_OP_SEXT))
        return false;
    return kp_fold_to(
        f, op,
        kp_build_resize(f->b, kp_operand(inner, 0), kp_result_type(op), inner->kind == KP_OP_SEXT));
}

/* The truncation lost nothing. */
static bool extend_truncation(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_defined_by(kp_operand(op, 0), KP_OP_TRUNCATE);
    bool is_signed = op->kind == KP_OP_SEXT;

    if (!inner)
        return false;
    uint32_t bits = kp_type_bits(kp_result_type(inner));
    kp_interval bounds = kp_fold_facts(f, inner, 0).as_signed;
    return kp_interval_within(bounds,
                              is_signed ? kp_signed_limits(bits) : kp_unsigned_limits(bits)) &&
           kp_fold_to(f, op,
                      kp_build_resize(f->b, kp_operand(inner, 0), kp_result_type(op), is_signed));
}

/* ext(x + c) is ext(x) + ext(c) where the sum does not wrap. */
static bool extend_terms(kp_folder *f, kp_op *op)
{
    uint64_t constant;
    const kp_op *sum = kp_defined_with_constant(kp_operand(op, 0), KP_OP_ADD, &constant);
    kp_type type = kp_result_type(op);

    if (!sum || kp_type_bits(type) != 64)
        return false;
    bool as_signed = op->kind == KP_OP_SEXT || kp_fold_facts(f, op, 0).as_signed.low >= 0;
    bool as_unsigned = op->kind == KP_OP_ZEXT && (sum->flags & KP_FLAG_NO_UNSIGNED_WRAP);
    if (!as_unsigned && !(as_signed && (sum->flags & KP_FLAG_NO_SIGNED_WRAP)))
        return false;
    kp_value *x = kp_build_resize(f->b, kp_operand(sum, 0), type, !as_unsigned);
    kp_value *y = kp_build_resize(f->b, kp_operand(sum, 1), type, !as_unsigned);
    return kp_fold_to(f, op, kp_build_binary(f->b, KP_OP_ADD, x, y));
}

/* As in `(int)get_global_id(0)`. */
static bool truncate_operands(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_operand(op, 0)->op;
    kp_type type = kp_result_type(op);
    uint32_t bits = kp_type_bits(type);

    if (bits != 32 || !inner || !keeps_low_bits(inner, bits) ||
        !kp_fold_narrows_freely(inner->results[0], bits))
        return false;
    kp_value *x = kp_build_resize(f->b, kp_operand(inner, 0), type, false);
    kp_value *y = kp_build_resize(f->b, kp_operand(inner, 1), type, false);
    return kp_fold_to(f, op, kp_build_binary(f->b, inner->kind, x, y));
}

/* Hardware converts a signed i32 best. */
static bool convert_from_i32(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);
    kp_facts facts = kp_fold_facts(f, op, 0);
    bool is_signed = op->kind == KP_OP_SIGNED_TO_FLOAT;

    if (facts.bits < 32 || (facts.bits == 32 && is_signed) ||
        !kp_interval_within(is_signed ? facts.as_signed : facts.as_unsigned, kp_signed_limits(32)))
        return false;
    x = kp_build_resize(f->b, x, kp_int_type_like(x->type, 32), true);
    return kp_fold_to(f, op, kp_build_cast(f->b, KP_OP_SIGNED_TO_FLOAT, x, kp_result_type(op)));
}

static bool keeps_type(kp_folder *f, kp_op *op)
{
    return kp_operand(op, 0)->type == kp_result_type(op) && kp_fold_to(f, op, kp_operand(op, 0));
}

/* The op undoes a cast of kind `inverse`. */
static bool undo(kp_folder *f, kp_op *op, kp_kind inverse)
{
    const kp_op *inner = kp_defined_by(kp_operand(op, 0), inverse);

    return inner && kp_operand(inner, 0)->type == kp_result_type(op) &&
           kp_fold_to(f, op, kp_operand(inner, 0));
}

static bool undo_float_extension(kp_folder *f, kp_op *op)
{
    return undo(f, op, KP_OP_FEXT);
}

static bool undo_space_cast(kp_folder *f, kp_op *op)
{
    return undo(f, op, KP_OP_SPACE_CAST);
}

/* Pointers of the other spaces may be narrower than 64 bits, and differ from their generic form. */
static bool holds_device_address(kp_type pointer)
{
    uint32_t space = kp_type_space(pointer);
    return space == KP_SPACE_GENERIC || space == KP_SPACE_GLOBAL || space == KP_SPACE_CONSTANT;
}

static bool undo_int_to_pointer(kp_folder *f, kp_op *op)
{
    return holds_device_address(kp_operand(op, 0)->type) && undo(f, op, KP_OP_INT_TO_POINTER);
}

static bool undo_pointer_to_int(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_defined_by(kp_operand(op, 0), KP_OP_POINTER_TO_INT);
    kp_type type = kp_result_type(op);

    if (!inner)
        return false;
    kp_value *pointer = kp_operand(inner, 0);
    if (pointer->type == type)
        return kp_fold_to(f, op, pointer);
    return holds_device_address(pointer->type) && holds_device_address(type) &&
           kp_fold_to(f, op, kp_build_cast(f->b, KP_OP_SPACE_CAST, pointer, type));
}

kp_fold_rules kp_fold_casts = {
    [KP_OP_SEXT] = {resize_extension, extend_truncation, extend_terms},
    [KP_OP_ZEXT] = {resize_extension, extend_truncation, extend_terms},
    [KP_OP_TRUNCATE] = {cast_of_same, resize_extension, truncate_operands},
    [KP_OP_FEXT] = {cast_of_same},
    [KP_OP_FTRUNCATE] = {undo_float_extension},
    [KP_OP_SIGNED_TO_FLOAT] = {convert_from_i32},
    [KP_OP_UNSIGNED_TO_FLOAT] = {convert_from_i32},
    [KP_OP_BITCAST] = {keeps_type, cast_of_same},
    [KP_OP_POINTER_TO_INT] = {undo_int_to_pointer},
    [KP_OP_INT_TO_POINTER] = {undo_pointer_to_int},
    [KP_OP_SPACE_CAST] = {keeps_type, undo_space_cast},
};
