/* libclc indexes its tables with floats converted to integers, and counts on a conversion that
 * saturates. Ours gives any value out of range, so each index is held within its table. */
#include "ir/signature.h"
#include "math/library.h"

static kp_value *clamp(kp_builder *b, kp_value *index, int64_t low, int64_t high)
{
    /* A narrow index also makes for a cheaper gather. */
    index = kp_build_resize(b, index, KP_I32, true);
    if (low == 0)
        return kp_build_binary_int(b, KP_OP_UMIN, index, (uint64_t)high);
    index = kp_build_binary_int(b, KP_OP_SMAX, index, (uint64_t)low);
    return kp_build_binary_int(b, KP_OP_SMIN, index, (uint64_t)high);
}

/* Returns true for a load whose address is more than a table, one index and a constant. */
static bool bound_load(kp_op *load, void *data)
{
    const kp_op *indexing = NULL;
    int64_t offset = 0;

    (void)data;
    if (load->kind != KP_OP_LOAD || kp_type_space(kp_operand(load, 0)->type) != KP_SPACE_CONSTANT)
        return false;
    kp_value *table = kp_operand(load, 0);
    for (; kp_defined_by(table, KP_OP_ADDRESS); table = kp_operand(table->op, 0)) {
        int64_t index;
        if (kp_value_as_int(kp_operand(table->op, 1), &index))
            offset += index * (int64_t)table->op->immediate;
        else if (!indexing && table->op->immediate > 0)
            indexing = table->op;
        else
            return true;
    }
    if (!kp_defined_by(table, KP_OP_ADDRESS_OF))
        return true;
    if (!indexing)
        return false;

    int64_t scale = (int64_t)indexing->immediate;
    int64_t size = (int64_t)kp_global_size(kp_ir_find(kp_op_ir(load), table->op->symbol));
    int64_t low = offset < 0 ? (scale - 1 - offset) / scale : -(offset / scale);
    int64_t high = (size - kp_type_bytes(load->results[0]->type) - offset) / scale;
    kp_builder b = kp_before(load);
    kp_value *index = clamp(&b, kp_operand(indexing, 1), low, high);
    kp_value *start = kp_build_offset(&b, table, offset);
    kp_op_set_operand(load, 0, kp_build_address(&b, start, index, (uint64_t)scale));
    return false;
}

bool kp_bound_table_reads(kp_region *region)
{
    return !kp_region_walk(region, bound_load, NULL);
}
