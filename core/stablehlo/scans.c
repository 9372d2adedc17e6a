/* JAX writes a cumulative sum as a reduce_window as long as its input, which is quadratic. Here it
 * becomes a scan inside short blocks, joined to a scan of the blocks' totals. */
#include "stablehlo/decompose.h"

enum { BLOCK = 16, SHORTEST = 4 * BLOCK };

typedef struct scan {
    kp_builder *b;
    const kp_op *op;
    uint32_t along;
    bool is_backward;
} scan;

/* The dimension of the only window that is longer than 1, if it makes a long scan; or -1. */
static int scanned_dimension(const kp_op *op)
{
    static const char *const steps[] = {"window_strides", "base_dilations", "window_dilations"};
    const int64_t *padding = kp_op_list(op, "padding").at;
    int along = -1;

    if (op->result_count != 1 || SHAPE(0).count == KP_MAX_RANK || TYPE(0) != op->results[0]->type)
        return -1;
    for (uint32_t i = 0; i < SHAPE(0).count; i++, padding += 2) {
        int64_t window = kp_op_list(op, "window_dimensions").at[i];
        for (size_t j = 0; j < KP_COUNT_OF(steps); j++) {
            if (kp_op_list(op, steps[j]).at[i] != 1)
                return -1;
        }
        if (padding[0] && padding[1])
            return -1;
        if (window == 1)
            continue;
        if (along >= 0 || window != SHAPE(0).at[i] || window < SHORTEST)
            return -1;
        along = (int)i;
    }
    return along;
}

/* The op's region as that of another op. */
static void copy_region(const scan *s, kp_value *result)
{
    const kp_region *from = s->op->regions[0];
    kp_builder inside = kp_at_end(kp_op_add_region(result->op));
    kp_map *values = kp_map_create();

    for (uint32_t i = 0; i < from->argument_count; i++)
        kp_map_set(values, from->arguments[i],
                   kp_region_add_argument(inside.region, from->arguments[i]->type));
    KP_EACH_OP (op, from)
        kp_build_clone(&inside, op, values);
    kp_map_free(values);
}

static kp_value *scan_along(const scan *s, kp_value *x, uint32_t along)
{
    kp_value *result = kp_hlo_running_window(s->b, x, kp_operand(s->op, 1), along, s->is_backward);

    copy_region(s, result);
    return result;
}

/* With the initial value, which StableHLO lets a reduction use any number of times. */
static kp_value *pad(const scan *s, kp_value *x, int64_t low, int64_t high)
{
    kp_sizes shape = {0};
    kp_sizes amounts = {.count = kp_shape_of(x).count};

    kp_sizes_append(&shape, kp_shape_of(x));
    shape.at[s->along] += low + high;
    kp_value *result = kp_hlo_op(s->b, KP_OP_HLO_PAD, kp_reshaped(x, KP_LIST_OF(shape)),
                                 KP_VALUES(x, kp_operand(s->op, 1)));
    kp_hlo_set_list(result, "interior_padding", KP_LIST_OF(amounts));
    amounts.at[s->along] = low;
    kp_hlo_set_list(result, "edge_padding_low", KP_LIST_OF(amounts));
    amounts.at[s->along] = high;
    kp_hlo_set_list(result, "edge_padding_high", KP_LIST_OF(amounts));
    return result;
}

bool kp_decompose_scan(kp_op *op)
{
    int along = scanned_dimension(op);
    kp_builder b = kp_before(op);

    if (along < 0)
        return false;

    scan s = {&b, op, (uint32_t)along, kp_op_list(op, "padding").at[2 * along + 1] != 0};
    int64_t length = SHAPE(0).at[along];
    kp_value *padded = pad(&s, kp_operand(op, 0), 0, -length & (BLOCK - 1));
    kp_sizes blocked = {0};
    kp_sizes all = {0};

    for (uint32_t i = 0; i < SHAPE(0).count; i++) {
        kp_sizes_add(&blocked, kp_shape_of(padded).at[i] / (i == s.along ? BLOCK : 1));
        if (i == s.along)
            kp_sizes_add(&blocked, BLOCK);
    }
    while (all.count < blocked.count)
        kp_sizes_add(&all, all.count);

    kp_value *inner = scan_along(&s, kp_hlo_reshape(&b, padded, KP_LIST_OF(blocked)), s.along + 1);
    kp_value *totals = kp_hlo_slice(&b, inner, s.along + 1, s.is_backward ? 0 : BLOCK - 1, 1);
    int64_t shift = s.is_backward ? -1 : 1;
    kp_value *outer = pad(&s, scan_along(&s, totals, s.along), shift, -shift);
    outer = kp_hlo_broadcast(&b, outer, KP_LIST_OF(blocked), KP_LIST_OF(all));

    kp_value *pair[] = {s.is_backward ? inner : outer, s.is_backward ? outer : inner};
    kp_value *joined = kp_hlo_op(&b, KP_OP_HLO_MAP, inner->type, 2, pair);
    copy_region(&s, joined);
    joined = kp_hlo_reshape(&b, joined, kp_shape_of(padded));
    kp_op_replace(op, kp_hlo_slice(&b, joined, s.along, 0, length));
    return true;
}
