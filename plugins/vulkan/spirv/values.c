/* How values are held, and the rules that only make or move them. */
#include "emitter.h"

#include <kernpipe/matrix.h>

static bool is_offset(kp_type type)
{
    return kp_type_space(type) == KP_SPACE_SHARED || kp_type_space(type) == KP_SPACE_PRIVATE;
}

static uint32_t held_bits(kp_type type)
{
    if (kp_type_is_pointer(type))
        return is_offset(type) ? 32 : 64;
    return kp_type_bits(type) == 64 ? 64 : 32;
}

static spirv_id scalar_type(spirv_emitter *e, kp_type type)
{
    if (kp_type_is_matrix(type))
        return spirv_matrix_type(e, type);
    if (type == KP_I1)
        return spirv_bool_type(e->module);
    if (type == KP_F16)
        spirv_capability(e->module, SpvCapabilityFloat16);
    if (kp_type_is_float(type))
        return spirv_float_type(e->module, kp_type_bits(type));
    return spirv_int_type(e->module, held_bits(type));
}

spirv_id spirv_type(spirv_emitter *e, kp_type type)
{
    spirv_id element = scalar_type(e, kp_type_element(type));
    uint32_t lanes = kp_type_lanes(type);

    return lanes ? spirv_vector_type(e->module, element, lanes) : element;
}

spirv_id spirv_result_type(spirv_emitter *e, const kp_op *op)
{
    return spirv_type(e, kp_value_type(kp_op_result(op, 0)));
}

spirv_id spirv_constant(spirv_emitter *e, kp_type type, uint64_t bits)
{
    if (type == KP_I1)
        return spirv_intern(e->module, bits & 1 ? SpvOpConstantTrue : SpvOpConstantFalse,
                            spirv_type(e, type), 0, NULL);
    if (kp_type_bits(type) < 32)
        bits &= (1U << kp_type_bits(type)) - 1;

    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    return spirv_intern(e->module, SpvOpConstant, spirv_type(e, type), held_bits(type) / 32, words);
}

spirv_id spirv_value(const spirv_emitter *e, const kp_value *value)
{
    return e->values[kp_value_id(value)];
}

spirv_id spirv_operand(const spirv_emitter *e, const kp_op *op, uint32_t index)
{
    return spirv_value(e, kp_op_operand(op, index));
}

void spirv_define(spirv_emitter *e, const kp_value *value, spirv_id id)
{
    e->values[kp_value_id(value)] = id;
}

spirv_id spirv_reinterpret(spirv_emitter *e, spirv_id value, kp_type from, kp_type to)
{
    spirv_module *m = e->module;
    spirv_id type = spirv_type(e, to);

    if (type == spirv_type(e, from))
        return value;
    if (from != KP_F16 && to != KP_F16)
        return SPIRV_VALUE(m, SpvOpBitcast, type, value);

    /* An f16 is the low half of the word that holds its bits. */
    spirv_id pair = spirv_type(e, kp_type_vector(KP_F16, 2));
    if (to == KP_F16)
        return SPIRV_VALUE(m, SpvOpCompositeExtract, type,
                           SPIRV_VALUE(m, SpvOpBitcast, pair, value), 0);
    spirv_id zero = spirv_constant(e, KP_F16, 0);
    return SPIRV_VALUE(m, SpvOpBitcast, type,
                       SPIRV_VALUE(m, SpvOpCompositeConstruct, pair, value, zero));
}

/* lavapipe drops sums and products with a zero, whatever the other operand is. It also takes a
 * choice between -1.0 and 0 for one between -1.0 and -0.0, even among integers with those bits. */
static bool is_misfolded(kp_type type, uint64_t bits)
{
    uint64_t magnitude = bits & ~(UINT64_C(1) << (kp_type_bits(type) - 1));

    if (kp_type_is_float(type))
        return magnitude == 0;
    return magnitude == (type == KP_I64 ? UINT64_C(0x3ff) << 52 : UINT64_C(0x7f) << 23);
}

spirv_id spirv_hide(spirv_emitter *e, spirv_id value, kp_type integer)
{
    spirv_id held = spirv_type(e, integer);
    spirv_id nothing = spirv_hidden_zero(e);

    /* Through an xor, the driver could still take the two halves apart. */
    if (integer == KP_I64)
        return SPIRV_VALUE(e->module, SpvOpShiftRightLogical, held, value, nothing);
    return SPIRV_VALUE(e->module, SpvOpBitwiseXor, held, nothing, value);
}

static spirv_id hidden_constant(spirv_emitter *e, kp_type type, uint64_t bits)
{
    kp_type integer = kp_type_int(kp_type_bits(type));

    return spirv_reinterpret(e, spirv_hide(e, spirv_constant(e, integer, bits), integer), integer,
                             type);
}

static spirv_id constant(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));

    (void)detail;
    if (VULKAN_HAS(e->traits, MISFOLDS_FLOATS) && is_misfolded(type, kp_op_immediate(op)))
        return hidden_constant(e, type, kp_op_immediate(op));
    return spirv_constant(e, type, kp_op_immediate(op));
}

/* Drivers take a branch on OpUndef for unreachable, and it need not fit 8 or 16 bits. */
static spirv_id zero(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));

    (void)detail;
    if (kp_type_lanes(type))
        return spirv_intern(e->module, SpvOpConstantNull, spirv_type(e, type), 0, NULL);
    return spirv_constant(e, type, 0);
}

static spirv_id bitcast(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    (void)detail;
    return spirv_reinterpret(e, spirv_operand(e, op, 0), kp_value_type(kp_op_operand(op, 0)),
                             kp_value_type(kp_op_result(op, 0)));
}

/* An instruction that takes the op's operands as they are. */
static spirv_id direct(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    uint32_t count = kp_op_operand_count(op);
    spirv_id operands[4];

    if (count > KP_COUNT_OF(operands))
        return spirv_refuse(e, op, "a Vulkan vector has at most 4 lanes");
    for (uint32_t i = 0; i < count; i++)
        operands[i] = spirv_operand(e, op, i);
    return spirv_compute(e->module, opcode, spirv_result_type(e, op), count, operands);
}

static spirv_id extract(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    uint64_t lane;

    (void)detail;
    if (!kp_value_as_uint(kp_op_operand(op, 1), &lane))
        return spirv_refuse(e, op, "the pipeline left a vector with a lane that is not constant");
    return SPIRV_VALUE(e->module, SpvOpCompositeExtract, spirv_result_type(e, op),
                       spirv_operand(e, op, 0),
                       (uint32_t)lane % kp_type_lanes(kp_value_type(kp_op_operand(op, 0))));
}

static spirv_id broadcast(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_id x = spirv_operand(e, op, 0);
    uint32_t lanes = kp_type_lanes(kp_value_type(kp_op_result(op, 0)));
    const spirv_id copies[] = {x, x, x, x};

    (void)detail;
    if (lanes > KP_COUNT_OF(copies))
        return spirv_refuse(e, op, "a Vulkan vector has at most 4 lanes");
    return spirv_compute(e->module, SpvOpCompositeConstruct, spirv_result_type(e, op), lanes,
                         copies);
}

const spirv_rule spirv_value_rules[] = {
    {"arith.constant", constant, 0},
    {"llvm.mlir.zero", zero, 0},
    {"llvm.mlir.undef", zero, 0},
    {"arith.bitcast", bitcast, 0},
    {"arith.select", direct, SpvOpSelect},
    {"vector.from_elements", direct, SpvOpCompositeConstruct},
    {"vector.broadcast", broadcast, 0},
    {"llvm.extractelement", extract, 0},
    {NULL, NULL, 0},
};
