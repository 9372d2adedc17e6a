/* Makes integer division safe, as the processor's own traps, and fast on vectors, for which the
 * processor has none. */
#include "compiler.h"

typedef struct division {
    const char *op;
    bool is_signed;
    bool is_remainder;
} division;

static const division divisions[] = {
    {"arith.divsi", true, false},
    {"arith.divui", false, false},
    {"arith.remsi", true, true},
    {"arith.remui", false, true},
};

static kp_value *binary(kp_builder *b, const char *name, kp_value *x, kp_value *y)
{
    return kp_build_binary(b, kp_kind_named(name), x, y);
}

static kp_value *to_double(kp_builder *b, kp_value *x, bool is_signed)
{
    kp_type type = kp_type_vector(KP_F64, kp_type_lanes(kp_value_type(x)));
    return kp_build_cast(b, kp_kind_named(is_signed ? "arith.sitofp" : "arith.uitofp"), x, type);
}

/* A double holds the quotient of 32-bit integers closely enough to truncate. With one divisor for
 * all lanes a product will do, once half a unit keeps its error clear of every integer. */
static kp_value *divide_as_doubles(kp_builder *b, kp_value *x, kp_value *y, bool is_signed)
{
    kp_value *dividend = to_double(b, x, is_signed);
    kp_type type = kp_value_type(dividend);
    const kp_op *spread = kp_value_op(y);
    kp_value *quotient;

    if (spread && kp_op_is(spread, "vector.broadcast")) {
        kp_value *divisor = to_double(b, kp_op_operand(spread, 0), is_signed);
        kp_value *inverse = binary(b, "arith.divf", kp_build_float(b, KP_F64, 1), divisor);
        kp_value *half = kp_build_float(b, type, 0.5);
        if (is_signed)
            half = binary(b, "math.copysign", half, dividend);
        quotient = binary(b, "arith.mulf", binary(b, "arith.addf", dividend, half),
                          kp_build_broadcast(b, inverse, kp_type_lanes(type)));
    } else {
        quotient = binary(b, "arith.divf", dividend, to_double(b, y, is_signed));
    }
    return kp_build_cast(b, kp_kind_named(is_signed ? "arith.fptosi" : "arith.fptoui"), quotient,
                         kp_value_type(x));
}

static kp_value *harmless_divisor(kp_builder *b, kp_value *x, kp_value *y, bool is_signed)
{
    kp_type type = kp_value_type(x);
    kp_value *traps = kp_build_compare_int(b, KP_EQ, y, 0);

    if (is_signed) {
        kp_value *lowest =
            kp_build_compare_int(b, KP_EQ, x, UINT64_C(1) << (kp_type_bits(type) - 1));
        kp_value *negates = kp_build_compare_int(b, KP_EQ, y, UINT64_MAX);
        traps = binary(b, "arith.ori", traps, binary(b, "arith.andi", lowest, negates));
    }
    return kp_build_select(b, traps, kp_build_int(b, type, 1), y);
}

static bool lower(kp_builder *b, kp_op *op, const division *kind)
{
    kp_value *x = kp_op_operand(op, 0);
    kp_value *y = kp_op_operand(op, 1);
    kp_type type = kp_value_type(x);
    int64_t constant;

    if (kp_value_as_int(y, &constant) && constant != 0 && constant != -1)
        return false;

    kp_builder_before(b, op);
    if (!kp_type_lanes(type) || kp_type_bits(type) > 32) {
        kp_op_set_operand(op, 1, harmless_divisor(b, x, y, kind->is_signed));
        return true;
    }
    kp_value *result = divide_as_doubles(b, x, y, kind->is_signed);
    if (kind->is_remainder)
        result = binary(b, "arith.subi", x, binary(b, "arith.muli", result, y));
    kp_op_replace(op, result);
    return true;
}

static bool visit(kp_op *op, void *b)
{
    for (size_t i = 0; i < KP_COUNT_OF(divisions); i++) {
        if (kp_op_is(op, divisions[i].op))
            return lower(b, op, &divisions[i]);
    }
    return false;
}

static kp_outcome lower_division(kp_step *step, kp_op *function)
{
    (void)step;
    kp_builder *b = kp_builder_create(kp_op_ir(function));
    return kp_region_walk(kp_op_region(function, 0), visit, b) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass cpu_pass_lower_division = {
    .size = sizeof(kp_pass),
    .name = "cpu-lower-division",
    .summary = "Keeps integer division from trapping, and divides vectors as doubles",
    .run_function = lower_division,
    .phase = "lower",
    .backend = "cpu",
};
