/* Verifies the tensor ops that have regions: reductions, sorting and control flow. */
#include "stablehlo/verify.h"

static const kp_list no_shape;

/* What a value of a region holds, if it is one element in the form that the region uses; or 0. */
static kp_type element_in(const kp_region *region, const kp_value *value)
{
    if (region->last->kind == KP_OP_YIELD)
        return kp_type_is_tensor(value->type) ? 0 : value->type;
    return kp_tensor_rank(value->type) ? 0 : kp_tensor_element(value->type);
}

/* Whether the value is one element of that tensor. */
static bool is_element_of(const kp_region *region, const kp_value *value, kp_type tensor)
{
    return element_in(region, value) == kp_tensor_element(tensor) &&
           (region->last->kind == KP_OP_YIELD ||
            kp_tensor_is_unsigned(value->type) == kp_tensor_is_unsigned(tensor));
}

static bool verify_counts(const kp_op *op, kp_error **error, const kp_region *region,
                          uint32_t takes, uint32_t gives)
{
    return (region->argument_count == takes && region->last->operand_count == gives) ||
           REJECT("needs a region that takes %u and returns %u", takes, gives);
}

static bool widens(kp_type from, kp_type to)
{
    return kp_type_is_float(from) == kp_type_is_float(to) && (from == KP_I1) == (to == KP_I1) &&
           kp_type_bits(from) <= kp_type_bits(to);
}

bool kp_verify_combiner(const kp_op *op, kp_error **error, uint32_t index, uint32_t count,
                        kp_list shape)
{
    const kp_region *region = op->regions[index];

    if (!verify_counts(op, error, region, 2 * count, count) ||
        !kp_verify_result_count(op, error, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        kp_type result = op->results[i]->type;
        if (!kp_verify_tensor(op, error, "result", i, result, 0, shape))
            return false;
        if (!is_element_of(region, region->arguments[i], result) ||
            !is_element_of(region, region->arguments[count + i], result) ||
            !is_element_of(region, kp_operand(region->last, i), result))
            return REJECT("needs its region to work on single elements of result %u", i);
        if (!widens(kp_tensor_element(TYPE(i)), kp_tensor_element(result)))
            return REJECT("cannot widen operand %u to the elements of its result", i);
    }
    return true;
}

static bool verify_comparator(const kp_op *op, kp_error **error, uint32_t count)
{
    const kp_region *region = op->regions[0];

    if (!verify_counts(op, error, region, 2 * count, 1))
        return false;
    for (uint32_t i = 0; i < 2 * count; i++) {
        if (!is_element_of(region, region->arguments[i], TYPE(i / 2)))
            return REJECT("needs region argument %u to be one element of operand %u", i, i / 2);
    }
    return element_in(region, kp_operand(region->last, 0)) == KP_I1 ||
           REJECT("needs its comparison to return one i1");
}

bool kp_verify_hlo_map(const kp_op *op, kp_error **error)
{
    const kp_region *region = op->regions[0];

    if (!kp_verify_result_count(op, error, 1) ||
        !verify_counts(op, error, region, op->operand_count, 1))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_verify_operand(op, error, i, 0, kp_shape_of(op->results[0])))
            return false;
        if (!is_element_of(region, region->arguments[i], TYPE(i)))
            return REJECT("needs region argument %u to be one element of its operand", i);
    }
    return is_element_of(region, kp_operand(region->last, 0), op->results[0]->type) ||
           REJECT("needs its region to return one element of its result");
}

static bool verify_inputs_and_initials(const kp_op *op, kp_error **error)
{
    uint32_t count = op->operand_count / 2;

    if (!count || op->operand_count % 2)
        return REJECT("needs inputs, and an initial value for each");
    for (uint32_t i = 0; i < count; i++) {
        if (!kp_verify_operand(op, error, i, 0, SHAPE(0)) ||
            !kp_verify_operand(op, error, count + i, TYPE(i), no_shape))
            return false;
    }
    return true;
}

bool kp_verify_hlo_reduce(const kp_op *op, kp_error **error)
{
    uint64_t reduced = 0;
    kp_sizes shape = {0};

    if (!verify_inputs_and_initials(op, error) ||
        !kp_verify_dimensions(op, error, "dimensions", SHAPE(0).count, &reduced))
        return false;
    for (uint32_t i = 0; i < SHAPE(0).count; i++) {
        if (!(reduced >> i & 1))
            kp_sizes_add(&shape, SHAPE(0).at[i]);
    }
    return kp_verify_combiner(op, error, 0, op->operand_count / 2, KP_LIST_OF(shape));
}

int64_t kp_window_places(int64_t size, int64_t dilation, const int64_t *padding, int64_t window,
                         int64_t window_dilation, int64_t stride)
{
    __extension__ typedef __int128 wide;
    wide room = (size ? (wide)(size - 1) * dilation + 1 : 0) + padding[0] + padding[1];
    wide span = window ? (wide)(window - 1) * window_dilation + 1 : 0;
    wide places = room < span ? 0 : (room - span) / stride + 1;

    return places > INT64_MAX ? INT64_MAX : (int64_t)places;
}

static kp_sizes window_shape(const kp_op *op)
{
    const int64_t *base = kp_op_list(op, "base_dilations").at;
    const int64_t *spread = kp_op_list(op, "window_dilations").at;
    kp_sizes shape = {0};

    for (size_t i = 0; i < SHAPE(0).count; i++)
        kp_sizes_add(&shape, kp_window_places(SHAPE(0).at[i], base ? base[i] : 1,
                                              kp_op_list(op, "padding").at + 2 * i,
                                              kp_op_list(op, "window_dimensions").at[i],
                                              spread ? spread[i] : 1,
                                              kp_op_list(op, "window_strides").at[i]));
    return shape;
}

bool kp_verify_hlo_reduce_window(const kp_op *op, kp_error **error)
{
    if (!verify_inputs_and_initials(op, error))
        return false;
    kp_sizes shape = window_shape(op);
    return kp_verify_combiner(op, error, 0, op->operand_count / 2, KP_LIST_OF(shape));
}

bool kp_verify_hlo_select_and_scatter(const kp_op *op, kp_error **error)
{
    kp_sizes shape = window_shape(op);

    return kp_verify_operand(op, error, 1, TYPE(0), KP_LIST_OF(shape)) &&
           kp_verify_operand(op, error, 2, TYPE(0), no_shape) && verify_comparator(op, error, 1) &&
           kp_verify_combiner(op, error, 1, 1, SHAPE(0));
}

bool kp_verify_hlo_barrier(const kp_op *op, kp_error **error)
{
    if (!kp_verify_result_count(op, error, op->operand_count))
        return false;
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (op->results[i]->type != TYPE(i))
            return kp_op_reject_type(op, error, "result", i, TYPE(i), op->results[i]->type);
    }
    return true;
}

bool kp_verify_hlo_sort(const kp_op *op, kp_error **error)
{
    if (!op->operand_count)
        return REJECT("needs an operand");
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_verify_operand(op, error, i, 0, SHAPE(0)))
            return false;
    }
    return kp_verify_dimensions(op, error, "dimension", SHAPE(0).count, NULL) &&
           kp_verify_hlo_barrier(op, error) && verify_comparator(op, error, op->operand_count);
}

static bool returns_results(const kp_op *op, kp_error **error, const kp_region *region)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        kp_type type = kp_operand(region->last, i)->type;
        if (type != op->results[i]->type)
            return kp_op_reject_type(region->last, error, "operand", i, op->results[i]->type, type);
    }
    return true;
}

bool kp_verify_hlo_while(const kp_op *op, kp_error **error)
{
    const kp_region *head = op->regions[0];
    uint32_t count = op->operand_count;

    if (!kp_verify_hlo_barrier(op, error) || !verify_counts(op, error, head, count, 1) ||
        !verify_counts(op, error, op->regions[1], count, count))
        return false;
    for (uint32_t i = 0; i < 2 * count; i++) {
        kp_type type = op->regions[i % 2]->arguments[i / 2]->type;
        if (type != TYPE(i / 2))
            return kp_op_reject_type(op, error, "region argument", i / 2, TYPE(i / 2), type);
    }
    if (element_in(head, kp_operand(head->last, 0)) != KP_I1)
        return REJECT("needs its condition to return a tensor<i1>");
    return returns_results(op, error, op->regions[1]);
}

uint32_t kp_scan_input_count(const kp_op *op)
{
    uint32_t count = op->operand_count;

    while (count && TYPE(count - 1) == op->regions[0]->arguments[count - 1]->type)
        count--;
    return count;
}

/* Checks that the tensor type `whole` is a part for each turn of the scan. */
static bool verify_scanned(const kp_op *op, kp_error **error, const char *what, uint32_t index,
                           kp_type whole, const kp_value *part)
{
    int64_t along = kp_op_number(op, "dimension");
    kp_list rest = kp_shape_of(part);
    kp_sizes shape = {0};

    if (!kp_type_is_tensor(part->type) || !kp_type_is_valid(part->type) || along > rest.count)
        return REJECT("needs its region to have a slice of %s %u", what, index);
    kp_sizes_append(&shape, (kp_list){rest.at, (uint32_t)along});
    kp_sizes_add(&shape, SHAPE(0).at[along]);
    kp_sizes_append(&shape, (kp_list){rest.at + along, rest.count - (uint32_t)along});
    return kp_verify_tensor(op, error, what, index, whole, part->type, KP_LIST_OF(shape));
}

bool kp_verify_hlo_scan(const kp_op *op, kp_error **error)
{
    const kp_region *body = op->regions[0];

    if (!verify_counts(op, error, body, op->operand_count, op->result_count))
        return false;

    uint32_t inputs = kp_scan_input_count(op);
    uint32_t carried = op->operand_count - inputs;
    if (!inputs || carried > op->result_count)
        return REJECT("needs an input, and a result for each initial value");
    if (!kp_verify_dimensions(op, error, "dimension", SHAPE(0).count, NULL))
        return false;
    for (uint32_t i = 0; i < inputs; i++) {
        if (!verify_scanned(op, error, "operand", i, TYPE(i), body->arguments[i]))
            return false;
    }
    for (uint32_t i = 0, outputs = op->result_count - carried; i < op->result_count; i++) {
        kp_type type = op->results[i]->type;
        const kp_value *given = kp_operand(body->last, i);
        if (i < outputs && !verify_scanned(op, error, "result", i, type, given))
            return false;
        if (i >= outputs && (type != TYPE(inputs + i - outputs) || type != given->type))
            return REJECT("needs result %u to keep the type of its initial value", i);
    }
    return true;
}

bool kp_verify_hlo_branch(const kp_op *op, kp_error **error)
{
    bool is_if = op->kind == KP_OP_HLO_IF;

    if (SHAPE(0).count || kp_tensor_element(TYPE(0)) != (is_if ? KP_I1 : KP_I32))
        return REJECT("needs its operand to be a tensor<%s>", is_if ? "i1" : "i32");
    for (uint32_t i = 0; i < op->region_count; i++) {
        if (!verify_counts(op, error, op->regions[i], 0, op->result_count) ||
            !returns_results(op, error, op->regions[i]))
            return false;
    }
    return op->region_count || REJECT("needs a branch");
}

/* The op around it checks the operands. */
bool kp_verify_hlo_return(const kp_op *op, kp_error **error)
{
    return kp_verify_result_count(op, error, 0);
}
