/* Reads the ops that take sizes as operands, as the static ops that they are when those are known.
 */
#include "stablehlo/parse.h"
#include "stablehlo/verify.h"

typedef struct dynamic_op {
    const char *name;
    kp_kind kind;
    uint32_t kept;         /* of its operands */
    const char *fields[3]; /* that the others stand for; none for the result's shape */
} dynamic_op;

static const dynamic_op dynamic_ops[] = {
    {"stablehlo.dynamic_broadcast_in_dim", KP_OP_HLO_BROADCAST_IN_DIM, 1, {NULL}},
    {"stablehlo.dynamic_conv", KP_OP_HLO_CONVOLUTION, 2, {"padding"}},
    {"stablehlo.dynamic_gather", KP_OP_HLO_GATHER, 2, {"slice_sizes"}},
    {"stablehlo.dynamic_iota", KP_OP_HLO_IOTA, 0, {NULL}},
    {"stablehlo.dynamic_pad",
     KP_OP_HLO_PAD,
     2,
     {"edge_padding_low", "edge_padding_high", "interior_padding"}},
    {"stablehlo.dynamic_reshape", KP_OP_HLO_RESHAPE, 1, {NULL}},
    {"stablehlo.real_dynamic_slice",
     KP_OP_HLO_SLICE,
     1,
     {"start_indices", "limit_indices", "strides"}},
};

/* False unless the value is a short constant of integers. */
static bool read_sizes(const kp_value *value, kp_sizes *sizes)
{
    const kp_op *constant = kp_defined_by(value, KP_OP_HLO_CONSTANT);
    kp_type element = kp_tensor_element(value->type);
    kp_dense dense = {0};

    if (!constant || !kp_type_is_valid(value->type) || !kp_type_is_int(element) ||
        kp_tensor_count(value->type) > KP_LONGEST_LIST)
        return false;
    dense.data = (char *)kp_attribute_bytes(&constant->attributes, "value", &dense.size);
    if (!kp_verify_hlo_constant(constant, NULL))
        return false;
    while (sizes->count < kp_tensor_count(value->type)) {
        uint64_t bits = kp_dense_element(&dense, element, sizes->count);
        kp_sizes_add(sizes, kp_tensor_is_unsigned(value->type)
                                ? (int64_t)bits
                                : kp_sign_extend(bits, kp_type_bits(element)));
    }
    return true;
}

static bool is_static(const kp_value *value)
{
    return kp_shape_of(value).count <= KP_MAX_RANK &&
           kp_list_index(kp_shape_of(value), KP_DYNAMIC) < 0;
}

static void take_sizes(kp_parser *p, kp_op *op, const char *start, const dynamic_op *row)
{
    uint32_t count = row->fields[2] ? 3 : 1;

    if (op->operand_count != row->kept + count || op->result_count != 1)
        kp_parse_fail(p, start, "'%s' needs %u operands and a result", row->name,
                      row->kept + count);
    for (uint32_t i = 0; i < count && !p->failed; i++) {
        kp_sizes sizes = {0};
        if (!read_sizes(kp_operand(op, row->kept), &sizes) || !is_static(op->results[0]))
            kp_parse_fail(p, start, "cannot run '%s': dynamic shapes are not supported", row->name);
        else if (row->fields[i])
            kp_attribute_set_ints(&op->attributes, row->fields[i], sizes.at, sizes.count);
        else if (!kp_lists_equal(KP_LIST_OF(sizes), kp_shape_of(op->results[0])))
            kp_parse_fail(p, start, "'%s' is given another shape than its result's", row->name);
        kp_op_remove_operand(op, row->kept);
    }
}

bool kp_parse_dynamic_op(kp_parser *p, kp_op *op, const char *start, const char *name)
{
    for (size_t i = 0; i < KP_COUNT_OF(dynamic_ops); i++) {
        const dynamic_op *row = &dynamic_ops[i];
        if (strcmp(row->name, name) != 0)
            continue;
        /* A slice's own syntax has its ranges in brackets. */
        op->kind = row->kind == KP_OP_HLO_SLICE ? KP_OP_HLO_RESHAPE : row->kind;
        (*start == '"' ? kp_parse_generic_tensor_op : kp_parse_tensor_syntax)(p, op);
        op->kind = row->kind;
        take_sizes(p, op, start, row);
        return true;
    }
    return false;
}
