/* Rewrites chlo.scan: as a reduce_window if it is a plain running total, and else as a loop. */
#include "expand/formula.h"
#include "stablehlo/decompose.h"

#include <math.h>

static const kp_list no_shape;

static uint32_t dimension_of(const kp_op *scan)
{
    return (uint32_t)kp_op_number(scan, "dimension");
}

/* Gives false for an op that is not associative. */
static bool find_identity(kp_kind kind, kp_type tensor, uint64_t *bits)
{
    kp_type type = kp_tensor_element(tensor);
    bool is_float = kp_type_is_float(type);
    uint64_t ones = kp_low_bits(kp_type_bits(type));
    uint64_t lowest = type == KP_I1 || kp_tensor_is_unsigned(tensor) ? 0 : sign_bit(type);

    switch (kind) {
    case KP_OP_HLO_MULTIPLY:
        *bits = is_float ? kp_float_to_bits(type, 1) : 1;
        return true;
    case KP_OP_HLO_MAXIMUM:
        *bits = is_float ? kp_float_to_bits(type, -INFINITY) : lowest;
        return true;
    case KP_OP_HLO_AND:
        *bits = ones;
        return true;
    case KP_OP_HLO_MINIMUM:
        *bits = is_float ? kp_float_to_bits(type, INFINITY) : ones ^ lowest;
        return true;
    default:
        *bits = 0;
        return kind == KP_OP_HLO_ADD || kind == KP_OP_HLO_OR || kind == KP_OP_HLO_XOR;
    }
}

/* Whether the body is one op on the element and the carried value, and may be regrouped. */
static bool is_running_total(const kp_op *op)
{
    const kp_region *body = op->regions[0];
    const kp_op *step = body->first;

    if (op->operand_count != 2 || op->result_count != 2 || kp_scan_input_count(op) != 1 ||
        step->next != body->last || step->operand_count != 2 || step->result_count != 1)
        return false;
    for (uint32_t i = 0; i < 2; i++) {
        if (kp_operand(step, i)->region != body || kp_operand(body->last, i) != step->results[0])
            return false;
    }
    return kp_operand(step, 0) != kp_operand(step, 1) &&
           (kp_op_number(op, "is_associative") || !kp_type_is_float(kp_tensor_element(TYPE(0))));
}

static void total_by_windows(kp_builder *b, const kp_op *op, uint64_t identity, kp_value **results)
{
    kp_kind kind = op->regions[0]->first->kind;
    uint32_t along = dimension_of(op);
    bool is_reverse = kp_op_number(op, "is_reverse");
    kp_list shape = SHAPE(0);
    kp_value *first = kp_hlo_bits(b, kp_reshaped(kp_operand(op, 0), no_shape), identity);
    kp_value *totals = kp_hlo_running_window(b, kp_operand(op, 0), first, along, is_reverse);
    kp_sizes others = {0};

    kp_hlo_add_combiner(totals->op, kind);
    for (uint32_t i = 0; i < shape.count; i++) {
        if (i != along)
            kp_sizes_add(&others, i);
    }
    kp_value *start = kp_hlo_broadcast(b, kp_operand(op, 1), shape, KP_LIST_OF(others));
    results[0] = kp_build_binary(b, kind, start, totals);
    results[1] = kp_hlo_reshape(
        b, kp_hlo_slice(b, results[0], along, is_reverse ? 0 : shape.at[along] - 1, 1), SHAPE(1));
}

/* The shape of one turn's part of a tensor, with its dimension kept. */
static kp_sizes slice_shape(const kp_value *whole, uint32_t along)
{
    kp_sizes shape = {0};

    kp_sizes_append(&shape, kp_shape_of(whole));
    shape.at[along] = 1;
    return shape;
}

static void add_starts(kp_value *slicing, uint32_t along, kp_value *position)
{
    kp_builder b = kp_before(slicing->op);
    kp_value *zero = kp_hlo_bits(&b, position->type, 0);

    for (uint32_t i = 0; i < kp_shape_of(slicing).count; i++)
        kp_op_add_operand(slicing->op, i == along ? position : zero);
}

/* The loop carries the turn's number, and then a value for each result of the scan. */
static void build_turn(const kp_op *op, kp_region *turn)
{
    kp_builder inside = kp_at_end(turn);
    kp_builder *b = &inside;
    kp_region *body = op->regions[0];
    uint32_t along = dimension_of(op);
    uint32_t inputs = kp_scan_input_count(op);
    uint32_t outputs = op->result_count - (op->operand_count - inputs);
    kp_value *counter = turn->arguments[0];
    kp_value *last = kp_hlo_bits(b, counter->type, (uint64_t)SHAPE(0).at[along] - 1);
    kp_value *position =
        kp_op_number(op, "is_reverse") ? BINARY(HLO_SUBTRACT, last, counter) : counter;
    kp_value **next = NULL;

    for (uint32_t i = 0; i < inputs; i++) {
        kp_value *input = kp_operand(op, i);
        kp_sizes shape = slice_shape(input, along);
        kp_value *part =
            kp_hlo_op(b, KP_OP_HLO_DYNAMIC_SLICE, kp_reshaped(input, KP_LIST_OF(shape)), 1, &input);
        kp_hlo_set_list(part, "slice_sizes", KP_LIST_OF(shape));
        add_starts(part, along, position);
        kp_value_replace_uses(body->arguments[i],
                              kp_hlo_reshape(b, part, kp_shape_of(body->arguments[i])));
    }
    for (uint32_t i = inputs; i < op->operand_count; i++)
        kp_value_replace_uses(body->arguments[i], turn->arguments[1 + outputs + i - inputs]);
    kp_build_splice(b, body);

    kp_value *one = kp_hlo_bits(b, counter->type, 1);
    KP_PUSH(next, BINARY(HLO_ADD, counter, one));
    for (uint32_t i = 0; i < op->result_count; i++) {
        kp_value *value = kp_operand(body->last, i);
        if (i < outputs) {
            kp_value *whole = turn->arguments[1 + i];
            kp_sizes shape = slice_shape(whole, along);
            kp_value *part = kp_hlo_reshape(b, value, KP_LIST_OF(shape));
            value =
                kp_hlo_op(b, KP_OP_HLO_DYNAMIC_UPDATE_SLICE, whole->type, KP_VALUES(whole, part));
            add_starts(value, along, position);
        }
        KP_PUSH(next, value);
    }
    kp_build_op(b, KP_OP_HLO_RETURN, 1 + op->result_count, next);
    kp_array_free(next);
}

/* `values` has what the results start as, and gets what they end as. */
static void run_in_a_loop(kp_builder *b, const kp_op *op, kp_value **values)
{
    kp_type number = kp_type_tensor(kp_op_ir(op), KP_I64, false, 0, &(int64_t){0});
    kp_value *zero = kp_hlo_bits(b, number, 0);
    kp_value *length = kp_hlo_bits(b, number, (uint64_t)SHAPE(0).at[dimension_of(op)]);
    kp_op *loop = kp_build_op(b, KP_OP_HLO_WHILE, 0, NULL);
    kp_builder head = kp_at_end(kp_op_add_region(loop));
    kp_region *turn = kp_op_add_region(loop);

    for (uint32_t i = 0; i <= op->result_count; i++) {
        kp_value *first = i ? values[i - 1] : zero;
        kp_op_add_operand(loop, first);
        kp_op_add_result(loop, first->type);
        kp_region_add_argument(head.region, first->type);
        kp_region_add_argument(turn, first->type);
    }

    kp_value *goes_on = kp_hlo_op(&head, KP_OP_HLO_COMPARE, kp_retyped(zero, KP_I1, false),
                                  KP_VALUES(head.region->arguments[0], length));
    kp_attribute_set_int(&goes_on->op->attributes, "comparison_direction", KP_DIRECTION_LT);
    kp_build_op(&head, KP_OP_HLO_RETURN, 1, &goes_on);
    build_turn(op, turn);
    for (uint32_t i = 0; i < op->result_count; i++)
        values[i] = loop->results[1 + i];
}

void kp_decompose_scan_op(kp_op *op)
{
    kp_builder b = kp_before(op);
    uint32_t inputs = kp_scan_input_count(op);
    uint32_t outputs = op->result_count - (op->operand_count - inputs);
    bool has_turns = SHAPE(0).at[dimension_of(op)] > 0;
    kp_value **values = kp_allocate(op->result_count + 2, sizeof *values);
    uint64_t identity;

    for (uint32_t i = 0; i < op->result_count; i++)
        values[i] = i < outputs ? kp_hlo_bits(&b, op->results[i]->type, 0)
                                : kp_operand(op, inputs + i - outputs);
    if (has_turns && is_running_total(op) &&
        find_identity(op->regions[0]->first->kind, TYPE(0), &identity))
        total_by_windows(&b, op, identity, values);
    else if (has_turns)
        run_in_a_loop(&b, op, values);
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_value_replace_uses(op->results[i], values[i]);
    kp_free(values);
    kp_op_erase(op);
}
