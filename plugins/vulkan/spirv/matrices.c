/* Rules for SPV_KHR_cooperative_matrix. */
#include "../lower/access.h"
#include "emitter.h"

#include <kernpipe/matrix.h>

/* Older headers lack these. The IR numbers a matrix's uses as SPIR-V does. */
enum {
    OP_TYPE_MATRIX = 4456,
    OP_MATRIX_LOAD = 4457,
    OP_MATRIX_STORE = 4458,
    OP_MATRIX_MUL_ADD = 4459,
    CAPABILITY_MATRIX = 6022,
    CAPABILITY_BF16 = 5116,
    CAPABILITY_BF16_MATRIX = 5118,
    ENCODING_BF16 = 0,
    ALL_SIGNED = 0xf,
};

static spirv_id component_type(spirv_emitter *e, kp_type element)
{
    spirv_module *m = e->module;

    if (element == KP_I8) {
        spirv_capability(m, SpvCapabilityInt8);
        return spirv_int_type(m, 8);
    }
    if (element != KP_BF16)
        return spirv_type(e, element);
    spirv_extension(m, "SPV_KHR_bfloat16");
    spirv_capability(m, (SpvCapability)CAPABILITY_BF16);
    spirv_capability(m, (SpvCapability)CAPABILITY_BF16_MATRIX);
    return spirv_intern(m, SpvOpTypeFloat, 0, SPIRV_WORDS(16, ENCODING_BF16));
}

spirv_id spirv_matrix_type(spirv_emitter *e, kp_type type)
{
    spirv_module *m = e->module;
    spirv_id component = component_type(e, kp_matrix_element(type));
    spirv_id scope = spirv_u32(m, SpvScopeSubgroup);
    spirv_id rows = spirv_u32(m, kp_matrix_rows(type));
    spirv_id columns = spirv_u32(m, kp_matrix_columns(type));
    spirv_id use = spirv_u32(m, kp_matrix_use(type));

    spirv_extension(m, "SPV_KHR_cooperative_matrix");
    spirv_capability(m, (SpvCapability)CAPABILITY_MATRIX);
    return spirv_intern(m, (SpvOp)OP_TYPE_MATRIX, 0,
                        SPIRV_WORDS(component, scope, rows, columns, use));
}

/* The emitter holds i8, and bf16's bits, in 32 bits. */
static spirv_id convert_element(spirv_emitter *e, spirv_id x, kp_type element, bool to_component)
{
    spirv_module *m = e->module;
    spirv_id wanted = to_component ? component_type(e, element) : spirv_int_type(m, 32);

    if (element == KP_I8)
        return SPIRV_VALUE(m, SpvOpUConvert, wanted, x);
    if (element != KP_BF16)
        return x;
    spirv_capability(m, SpvCapabilityInt16);
    x = SPIRV_VALUE(m, to_component ? SpvOpUConvert : SpvOpBitcast, spirv_int_type(m, 16), x);
    return SPIRV_VALUE(m, to_component ? SpvOpBitcast : SpvOpUConvert, wanted, x);
}

static spirv_id emit_part(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    kp_type element = kp_matrix_element(kp_value_type(kp_op_operand(op, 0)));
    spirv_id x = SPIRV_VALUE(e->module, SpvOpCompositeExtract, component_type(e, element),
                             spirv_operand(e, op, 0), (uint32_t)kp_op_immediate(op));

    (void)detail;
    return convert_element(e, x, element, false);
}

/* Only a value on which the subgroup agrees may fill a matrix, so this starts from a constant. */
static spirv_id emit_join(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    kp_type element = kp_matrix_element(kp_value_type(kp_op_result(op, 0)));
    spirv_id type = spirv_result_type(e, op);
    uint64_t bits;
    spirv_id filler = kp_value_as_uint(kp_op_operand(op, 0), &bits)
                          ? spirv_operand(e, op, 0)
                          : spirv_constant(e, kp_value_type(kp_op_operand(op, 0)), 0);
    spirv_id matrix = SPIRV_VALUE(e->module, SpvOpCompositeConstruct, type,
                                  convert_element(e, filler, element, true));

    (void)detail;
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        if (spirv_operand(e, op, i) == filler)
            continue;
        spirv_id x = convert_element(e, spirv_operand(e, op, i), element, true);
        matrix = SPIRV_VALUE(e->module, SpvOpCompositeInsert, type, x, matrix, i);
    }
    return matrix;
}

/* SPIR-V's stride counts what the pointer points to. */
static spirv_id stride_of(spirv_emitter *e, const vulkan_access *access, kp_type matrix)
{
    spirv_module *m = e->module;
    uint32_t shift = __builtin_ctz(access->bytes / kp_type_bytes(kp_matrix_element(matrix)));
    uint64_t stride;

    if (kp_value_as_uint(kp_op_operand(access->op, 1), &stride))
        return spirv_u32(m, (uint32_t)stride >> shift);
    if (!shift)
        return spirv_operand(e, access->op, 1);
    spirv_id count = spirv_u32(m, shift);
    return SPIRV_VALUE(m, SpvOpShiftRightLogical, spirv_int_type(m, 32),
                       spirv_operand(e, access->op, 1), count);
}

static spirv_id emit_access(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    vulkan_access access = vulkan_access_of(op);
    const kp_value *matrix = access.writes ? kp_op_operand(op, 2) : kp_op_result(op, 0);
    uint32_t words[8] = {spirv_point_at(e, &access)};
    uint32_t count = 1;

    if (access.writes)
        words[count++] = spirv_value(e, matrix);
    words[count++] = spirv_u32(e->module, kp_attribute_has(kp_op_attributes(op), "column_major"));
    words[count++] = stride_of(e, &access, kp_value_type(matrix));
    count = spirv_add_memory_operands(e, &access, words, count);
    if (!access.writes)
        return spirv_compute(e->module, (SpvOp)opcode, spirv_result_type(e, op), count, words);
    spirv_write(e->module, SPIRV_CODE, (SpvOp)opcode, count, words);
    return 0;
}

static spirv_id emit_product(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    bool is_signed = kp_matrix_element(kp_value_type(kp_op_operand(op, 0))) == KP_I8 &&
                     !kp_attribute_has(kp_op_attributes(op), "unsigned");
    const uint32_t words[] = {spirv_operand(e, op, 0), spirv_operand(e, op, 1),
                              spirv_operand(e, op, 2), ALL_SIGNED};

    return spirv_compute(e->module, (SpvOp)opcode, spirv_result_type(e, op), 3 + is_signed, words);
}

const spirv_rule spirv_matrix_rules[] = {
    {"kp.matrix_load", emit_access, OP_MATRIX_LOAD},
    {"kp.matrix_store", emit_access, OP_MATRIX_STORE},
    {"kp.matrix_mul_add", emit_product, OP_MATRIX_MUL_ADD},
    {VULKAN_MATRIX_PART_OP, emit_part, 0},
    {VULKAN_MATRIX_JOIN_OP, emit_join, 0},
    {NULL, NULL, 0},
};
