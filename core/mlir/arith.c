/* The ops of arith, math, index and ub that the IR lacks. All work lane by lane. */
#include "mlir/import.h"

#include <math.h>

enum { MOST_OPERANDS = 3 };
enum { IS_INFINITE, IS_FINITE, IS_NAN, IS_NORMAL };

/* Builds one lane of one result. */
typedef kp_value *lane_builder(mlir_importer *m, kp_value *const *x, uint32_t result, kp_type type);

static void map_lanes(mlir_importer *m, uint32_t count, lane_builder *build)
{
    mlir_values operands[MOST_OPERANDS];
    mlir_values lanes = {0};

    mlir_need(m, m->op->operand_count == count, "another number of operands");
    for (uint32_t result = 0; result < m->op->result_count; result++) {
        kp_mlir_shape shape = kp_mlir_shape_of(mlir_result_type(m, result));
        mlir_need(m, kp_scalar_name(shape.element), "numbers as its results");
        for (uint32_t i = 0; i < count; i++) {
            operands[i] = mlir_get(m, i);
            mlir_need(m,
                      operands[i].count == shape.count && kp_scalar_name(operands[i].at[0]->type),
                      "numbers in its result's shape");
        }
        for (uint32_t lane = 0; lane < shape.count; lane++) {
            kp_value *x[MOST_OPERANDS];
            for (uint32_t i = 0; i < count; i++)
                x[i] = operands[i].at[lane];
            mlir_check_size(m, 0);
            mlir_push(m, &lanes, build(m, x, result, shape.element));
        }
    }
    mlir_give(m, lanes);
}

#define LANEWISE(name, count)                                             \
    static lane_builder name##_lane;                                      \
    static void lower_##name(mlir_importer *m)                            \
    {                                                                     \
        map_lanes(m, count, name##_lane);                                 \
    }                                                                     \
    static kp_value *name##_lane(mlir_importer *m, kp_value *const *x,    \
                                 __attribute__((unused)) uint32_t result, \
                                 __attribute__((unused)) kp_type type)

LANEWISE(binary, 2)
{
    return mlir_binary(m, m->variant, x[0], x[1]);
}

LANEWISE(resize, 1)
{
    mlir_need(m, kp_type_is_int(x[0]->type), "integers");
    return mlir_convert(m, x[0], type, m->variant);
}

LANEWISE(divide, 2)
{
    return mlir_divide_rounding(m, x[0], x[1], m->variant);
}

LANEWISE(divide_unsigned_up, 2)
{
    kp_value *is_inexact = mlir_compare_int(m, KP_NE, mlir_binary(m, KP_OP_UREM, x[0], x[1]), 0);
    kp_value *quotient = mlir_binary(m, KP_OP_UDIV, x[0], x[1]);

    return mlir_binary(m, KP_OP_ADD, quotient, mlir_convert(m, is_inexact, type, false));
}

LANEWISE(add_extended, 2)
{
    kp_value *sum = mlir_binary(m, KP_OP_ADD, x[0], x[1]);
    return result ? mlir_compare(m, KP_ULT, sum, x[0]) : sum;
}

LANEWISE(subtract_extended, 2)
{
    return result ? mlir_compare(m, KP_ULT, x[0], x[1]) : mlir_binary(m, KP_OP_SUB, x[0], x[1]);
}

static kp_value *high_half_of_64_bits(mlir_importer *m, kp_value *const *x, bool is_signed)
{
    kp_value *low[2];
    kp_value *high[2];

    for (int i = 0; i < 2; i++) {
        low[i] = mlir_binary_int(m, KP_OP_AND, x[i], UINT32_MAX);
        high[i] = mlir_binary_int(m, KP_OP_USHR, x[i], 32);
    }

    kp_value *sum = mlir_binary(m, KP_OP_MUL, high[0], high[1]);
    kp_value *middle =
        mlir_binary_int(m, KP_OP_USHR, mlir_binary(m, KP_OP_MUL, low[0], low[1]), 32);
    for (int i = 0; i < 2; i++) {
        kp_value *cross = mlir_binary(m, KP_OP_MUL, low[i], high[1 - i]);
        middle =
            mlir_binary(m, KP_OP_ADD, middle, mlir_binary_int(m, KP_OP_AND, cross, UINT32_MAX));
        sum = mlir_binary(m, KP_OP_ADD, sum, mlir_binary_int(m, KP_OP_USHR, cross, 32));
        if (!is_signed)
            continue;
        kp_value *sign = mlir_binary_int(m, KP_OP_SSHR, x[i], 63);
        sum = mlir_binary(m, KP_OP_SUB, sum, mlir_binary(m, KP_OP_AND, sign, x[1 - i]));
    }
    return mlir_binary(m, KP_OP_ADD, sum, mlir_binary_int(m, KP_OP_USHR, middle, 32));
}

LANEWISE(multiply_extended, 2)
{
    if (!result)
        return mlir_binary(m, KP_OP_MUL, x[0], x[1]);
    if (type == KP_I64)
        return high_half_of_64_bits(m, x, m->variant);

    kp_value *wide = mlir_convert(m, x[0], KP_I64, m->variant);
    kp_value *product = mlir_binary(m, KP_OP_MUL, wide, mlir_convert(m, x[1], KP_I64, m->variant));
    return mlir_convert(m, mlir_binary_int(m, KP_OP_USHR, product, kp_type_bits(type)), type,
                        false);
}

LANEWISE(classify, 1)
{
    kp_type from = x[0]->type;

    mlir_need(m, kp_type_is_float(from), "floats");
    /* By its bits, as a device may flush denormals. */
    kp_value *bits = mlir_bitcast(m, x[0], kp_type_int(kp_type_bits(from)));
    kp_value *size = mlir_binary_int(m, KP_OP_AND, bits, kp_low_bits(kp_type_bits(from) - 1));
    int64_t infinity = (int64_t)kp_float_to_bits(from, INFINITY);
    uint32_t predicate = m->variant == IS_INFINITE ? KP_EQ : m->variant == IS_NAN ? KP_UGT : KP_ULT;
    kp_value *holds = mlir_compare_int(m, predicate, size, infinity);
    if (m->variant != IS_NORMAL)
        return holds;
    return mlir_binary(m, KP_OP_AND, holds,
                       mlir_compare_int(m, KP_UGE, size, infinity & -infinity));
}

/* By repeated squaring, over the bits of the exponent's magnitude. */
static kp_value *raise_to(mlir_importer *m, kp_value *base, kp_value *exponent)
{
    kp_value *wide = mlir_convert(m, exponent, KP_I64, true);
    kp_value *rest = kp_build_unary(&m->b, KP_OP_ABS, wide);
    kp_value *zeros = kp_build_unary(&m->b, KP_OP_LEADING_ZEROS, rest);
    kp_value *bits = mlir_binary(m, KP_OP_SUB, mlir_index(m, 64), zeros);
    kp_value *one = mlir_neutral(m, "mul", base->type);
    mlir_nest nest =
        mlir_begin_nest(m, MLIR_NONE, MLIR_LIST(bits), MLIR_NONE, MLIR_LIST(one, base));
    kp_value *const *carried = nest.carried.at;
    kp_value *shifted = mlir_binary(m, KP_OP_USHR, rest, nest.counters.at[0]);
    kp_value *is_set = mlir_convert(m, shifted, KP_I1, false);
    kp_value *more =
        mlir_select(m, is_set, mlir_combine(m, "mul", carried[0], carried[1]), carried[0]);

    return mlir_end_nest(m, &nest, MLIR_LIST(more, mlir_combine(m, "mul", carried[1], carried[1])))
        .at[0];
}

LANEWISE(power, 2)
{
    kp_value *is_negative = mlir_compare_int(m, KP_SLT, x[1], 0);
    kp_value *power = raise_to(m, x[0], x[1]);

    if (kp_type_is_float(type))
        return mlir_select(m, is_negative,
                           mlir_binary(m, KP_OP_FDIV, mlir_neutral(m, "mul", type), power), power);

    /* Only 1 and -1 have an inverse. */
    kp_value *is_unit = mlir_compare_int(m, KP_EQ, kp_build_unary(&m->b, KP_OP_ABS, x[0]), 1);
    kp_value *inverse = mlir_select(m, is_unit, power, kp_build_zero(&m->b, type));
    return mlir_select(m, is_negative, inverse, power);
}

LANEWISE(clamp, 3)
{
    return mlir_binary(m, KP_OP_FMAXIMUM, mlir_binary(m, KP_OP_FMINIMUM, x[0], x[2]), x[1]);
}

LANEWISE(sine_and_cosine, 1)
{
    return kp_build_unary(&m->b, result ? KP_OP_COS : KP_OP_SIN, x[0]);
}

LANEWISE(compare, 2)
{
    return mlir_compare(m, mlir_choice(m, "pred", "eq ne slt sle sgt sge ult ule ugt uge"), x[0],
                        x[1]);
}

static void lower_constant(mlir_importer *m)
{
    int64_t number = m->variant == 64 ? 64 : mlir_number(m, "value");
    mlir_give_one(m, kp_build_int(&m->b, m->variant == 1 ? KP_I1 : KP_I64, (uint64_t)number));
}

static void lower_poison(mlir_importer *m)
{
    mlir_numbers parts = mlir_parts(m, mlir_result_type(m, 0));
    mlir_values values = {0};

    for (uint32_t i = 0; i < parts.count; i++)
        mlir_push(m, &values, kp_build_undefined(&m->b, (kp_type)parts.at[i]));
    mlir_give(m, values);
}

static void read_mask_result(mlir_reader *r)
{
    kp_mlir_shape shape = kp_mlir_shape_of(mlir_last_type(r));

    shape.element = KP_I1;
    kp_op_add_result(r->op, kp_mlir_shaped(r->p->ir, &shape));
}

static void read_poison(mlir_reader *r)
{
    if (kp_parse_peek(r->p) == '<')
        kp_parse_skip_brackets(r->p);
    mlir_read(r, "$a : $r");
}

static const char binary[] = "%0 , %1 $a : $t0 $=0";
static const char twice[] = "%0 , %1 $a : $t0 $=0 $=0";
static const char on_indices[] = "%0 , %1 $a $i";
static const char cast[] = "%0 { nneg } $a : $t0 to $r";
static const char test[] = "%0 $f $a : $t0";

const mlir_op mlir_arith_ops[] = {
    {"arith.index_cast", cast, lower_resize, true},
    {"arith.index_castui", cast, lower_resize, false},
    {"arith.ceildivsi", binary, lower_divide, true},
    {"arith.floordivsi", binary, lower_divide, false},
    {"arith.ceildivui", binary, lower_divide_unsigned_up},
    {"arith.addui_extended", "%0 , %1 $a : $t0 $=0 , $r", lower_add_extended},
    {"arith.subui_extended", "%0 , %1 $a : $t0 $=0 , $r", lower_subtract_extended},
    {"arith.mulsi_extended", twice, lower_multiply_extended, true},
    {"arith.mului_extended", twice, lower_multiply_extended, false},
    {"math.isinf", test, lower_classify, IS_INFINITE, read_mask_result},
    {"math.isfinite", test, lower_classify, IS_FINITE, read_mask_result},
    {"math.isnan", test, lower_classify, IS_NAN, read_mask_result},
    {"math.isnormal", test, lower_classify, IS_NORMAL, read_mask_result},
    {"math.ipowi", binary, lower_power},
    {"math.fpowi", "%0 , %1 $f $a : $t0 , $t1 $=0", lower_power},
    {"math.clampf", "%0 to [ %1 , %2 ] $f $a : $t0 $=0", lower_clamp},
    {"math.sincos", "%0 $f $a : $t0 $=0 $=0", lower_sine_and_cosine},
    {"index.add", on_indices, lower_binary, KP_OP_ADD},
    {"index.sub", on_indices, lower_binary, KP_OP_SUB},
    {"index.mul", on_indices, lower_binary, KP_OP_MUL},
    {"index.divs", on_indices, lower_binary, KP_OP_SDIV},
    {"index.divu", on_indices, lower_binary, KP_OP_UDIV},
    {"index.rems", on_indices, lower_binary, KP_OP_SREM},
    {"index.remu", on_indices, lower_binary, KP_OP_UREM},
    {"index.maxs", on_indices, lower_binary, KP_OP_SMAX},
    {"index.maxu", on_indices, lower_binary, KP_OP_UMAX},
    {"index.mins", on_indices, lower_binary, KP_OP_SMIN},
    {"index.minu", on_indices, lower_binary, KP_OP_UMIN},
    {"index.shl", on_indices, lower_binary, KP_OP_SHL},
    {"index.shrs", on_indices, lower_binary, KP_OP_SSHR},
    {"index.shru", on_indices, lower_binary, KP_OP_USHR},
    {"index.and", on_indices, lower_binary, KP_OP_AND},
    {"index.or", on_indices, lower_binary, KP_OP_OR},
    {"index.xor", on_indices, lower_binary, KP_OP_XOR},
    {"index.ceildivs", on_indices, lower_divide, true},
    {"index.floordivs", on_indices, lower_divide, false},
    {"index.ceildivu", on_indices, lower_divide_unsigned_up},
    {"index.casts", cast, lower_resize, true},
    {"index.castu", cast, lower_resize, false},
    {"index.cmp", "$w:pred ( %0 , %1 ) $a $b", lower_compare},
    {"index.constant", "$a $n:value $i", lower_constant},
    {"index.bool.constant", "$a $n:value $b", lower_constant, 1},
    {"index.sizeof", "$a $i", lower_constant, 64},
    {"ub.poison", "$a", lower_poison, .read = read_poison},
    {"ub.unreachable", "$a"},
    {0},
};
