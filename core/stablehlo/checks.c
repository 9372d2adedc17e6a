/* Turns a check into one reduction that finds a pair of elements that differ, and host code that
 * prints the pair and fails. */
#include "expand/formula.h"
#include "stablehlo/decompose.h"

#include <math.h>

static kp_value *within_units(kp_builder *b, const kp_op *op, kp_value *x, kp_value *y)
{
    uint64_t magnitude = sign_bit(x->type) - 1;
    uint64_t most = kp_low_bits(kp_type_bits(x->type));
    uint64_t low = (uint64_t)kp_op_number(op, "min_ulp_difference");
    uint64_t high = (uint64_t)kp_op_number(op, "max_ulp_difference");
    kp_value *signs_differ = IS_INT(BINARY(XOR, bits_of(b, x), bits_of(b, y)), SLT, 0);
    kp_value *left = WITH_INT(AND, bits_of(b, x), magnitude);
    kp_value *right = WITH_INT(AND, bits_of(b, y), magnitude);
    kp_value *larger = BINARY(UMAX, left, right);
    kp_value *smaller = BINARY(UMIN, left, right);
    kp_value *units = SELECT(signs_differ, BINARY(ADD, left, right), BINARY(SUB, larger, smaller));

    /* A NaN is no distance from another. It and an infinity are 2^64 - 1 from all else. */
    units =
        SELECT(IS_INT(smaller, UGT, infinity_bits(x->type)), kp_build_zero(b, units->type), units);
    kp_value *is_far =
        BINARY(AND, IS_INT(larger, UGE, infinity_bits(x->type)), IS_INT(units, NE, 0));
    kp_value *is_between = BINARY(AND, IS_INT(units, UGE, low < most ? low : most),
                                  IS_INT(units, ULE, high < most ? high : most));
    return SELECT(is_far, kp_build_int(b, KP_I1, high == UINT64_MAX), is_between);
}

static kp_value *agrees(kp_builder *b, const kp_op *op, kp_value *x, kp_value *y)
{
    if (!kp_type_is_float(x->type))
        return IS(x, EQ, y);
    if (op->kind == KP_OP_HLO_EXPECT_CLOSE)
        return within_units(b, op, x, y);
    x = kp_widen_float(b, x);
    y = kp_widen_float(b, y);

    kp_value *both_nan = BINARY(AND, IS(x, FLOAT_UNO, x), IS(y, FLOAT_UNO, y));
    kp_value *is_equal = BINARY(OR, IS(x, FLOAT_OEQ, y), both_nan);
    if (op->kind == KP_OP_HLO_EXPECT_EQ)
        return is_equal;
    return BINARY(OR, is_equal,
                  IS_FLOAT(UNARY(FABS, BINARY(FSUB, x, y)), OLE, kp_op_float(op, "tolerance")));
}

/* Its results are whether any pair differs, and such a pair. */
static kp_op *find_difference(kp_builder *b, const kp_op *op)
{
    kp_value *inputs[] = {NULL, kp_operand(op, 0), kp_operand(op, 1)};
    kp_sizes all = {0};
    kp_builder inside;

    inputs[0] = kp_hlo_map(b, kp_retyped(inputs[1], KP_I1, false), 2, inputs + 1, &inside);
    kp_value **x = inside.region->arguments;
    kp_value *differs = kp_build_not(&inside, agrees(&inside, op, x[0], x[1]));
    kp_build_yield(&inside, 1, &differs);

    kp_op *search = kp_build_op(b, KP_OP_HLO_REDUCE, 3, inputs);
    kp_builder before = kp_before(search);
    inside = kp_at_end(kp_op_add_region(search));
    for (int i = 0; i < 3; i++) {
        kp_type type = kp_reshaped(inputs[i], (kp_list){0});
        kp_op_add_operand(search, kp_hlo_bits(&before, type, 0));
        kp_op_add_result(search, type);
    }
    while (all.count < SHAPE(0).count)
        kp_sizes_add(&all, all.count);
    kp_hlo_set_list(search->results[0], "dimensions", KP_LIST_OF(all));
    for (int i = 0; i < 6; i++)
        kp_region_add_argument(inside.region, kp_tensor_element(inputs[i % 3]->type));

    x = inside.region->arguments;
    kp_value *kept[] = {kp_build_binary(&inside, KP_OP_OR, x[0], x[3]),
                        kp_build_select(&inside, x[0], x[1], x[4]),
                        kp_build_select(&inside, x[0], x[2], x[5])};
    kp_build_yield(&inside, 3, kept);
    return search;
}

static kp_value *printable(kp_builder *b, kp_value *tensor)
{
    kp_value *x = kp_scalar_of(b, tensor);

    if (kp_type_is_float(x->type))
        return kp_widen_float(b, x);
    return kp_build_resize(b, x, KP_I64, x->type != KP_I1 && !kp_tensor_is_unsigned(tensor->type));
}

void kp_decompose_check(kp_op *op)
{
    kp_builder b = kp_before(op);
    kp_type element = kp_tensor_element(TYPE(0));
    const char *number = element == KP_F64                ? "%.17g"
                         : kp_type_is_float(element)      ? "%.9g"
                         : kp_tensor_is_unsigned(TYPE(0)) ? "%llu"
                                                          : "%lld";
    const kp_op *search = find_difference(&b, op);

    kp_build_when(&b, kp_scalar_of(&b, search->results[0]));
    kp_value *pair[] = {printable(&b, search->results[1]), printable(&b, search->results[2])};
    kp_op *print = kp_build_value(&b, KP_OP_PRINTF, KP_I1, 0, 2, pair)->op;
    char *format = kp_format("found %s where %s is expected\n", number, number);
    char *reason = kp_format("%s failed", kp_op_name(op));
    kp_attribute_set_string(&print->attributes, "format", format);
    kp_attribute_set_string(&kp_build_op(&b, KP_OP_TRAP, 0, NULL)->attributes, "reason", reason);
    kp_free(format);
    kp_free(reason);
    kp_op_erase(op);
}
