/* The launch's sizes, the thread's index, barriers that vote, and hints. */
#include "expand/formula.h"
#include "ir/signature.h"

static size_t hidden_offset(kp_kind kind)
{
    switch (kind) {
    case KP_OP_BLOCK_SIZE:
        return offsetof(kp_hidden_arguments, block);
    case KP_OP_GRID_SIZE:
        return offsetof(kp_hidden_arguments, grid);
    case KP_OP_GLOBAL_OFFSET:
        return offsetof(kp_hidden_arguments, global_offset);
    default:
        return offsetof(kp_hidden_arguments, dimensions);
    }
}

kp_value *kp_expand_launch_value(kp_expansion *e, kp_op *op)
{
    kp_type type = op->results[0]->type;
    uint64_t offset = hidden_offset(op->kind) + op->immediate * kp_type_bytes(type);
    uint32_t block[3];

    if (op->kind == KP_OP_BLOCK_SIZE && kp_kernel_fixed_block(kp_op_function(op), block))
        return kp_build_int(e->b, type, block[op->immediate]);
    return kp_build_value(e->b, KP_OP_ARGUMENT, type, offset, 0, NULL);
}

static kp_value *without_wrap(kp_value *x)
{
    x->op->flags = KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP;
    return x;
}

kp_value *kp_expand_thread_index(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *index = NULL;
    uint32_t block[3];

    kp_kernel_fixed_block(kp_op_function(op), block);
    for (uint32_t dimension = 3; dimension-- > 0;) {
        if (block[dimension] == 1)
            continue;
        kp_value *id = kp_build_value(b, KP_OP_THREAD_ID, KP_I32, dimension, 0, NULL);
        if (index) {
            kp_value *size = kp_build_value(b, KP_OP_BLOCK_SIZE, KP_I32, dimension, 0, NULL);
            id = without_wrap(BINARY(ADD, id, without_wrap(BINARY(MUL, index, size))));
        }
        index = id;
    }
    return index ? index : kp_build_zero(b, KP_I32);
}

static kp_value *address_of_tally(kp_builder *b, kp_op *function)
{
    static const char name[] = "kp.barrier_tally";
    kp_ir *ir = kp_op_ir(function);
    kp_op *tally = kp_ir_find(ir, name);

    if (!tally) {
        kp_builder outside = kp_at_start(&ir->body);
        tally = kp_build_global(&outside, name, KP_SPACE_SHARED, 4, 4, NULL);
    }
    return kp_build_address_of(b, tally);
}

/* Any thread may have returned, so none can be chosen to clear the tally: all do. The last
 * barrier keeps the next vote from clearing it before every thread has read it. */
kp_value *kp_expand_barrier_vote(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *tally = address_of_tally(b, kp_op_function(op));
    kp_value *one = kp_build_int(b, KP_I32, 1);
    bool counts = op->kind == KP_OP_BARRIER_COUNT;

    kp_build_store(b, kp_build_zero(b, KP_I32), tally, 0);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    kp_build_when(b, kp_operand(op, 0));
    if (counts)
        kp_build_value(b, KP_OP_ATOMIC, KP_I32, KP_ATOMIC_ADD, KP_VALUES(tally, one));
    else
        kp_build_store(b, one, tally, 0);
    kp_builder_before(b, op);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    kp_value *votes = kp_build_load(b, KP_I32, tally, 0);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    return counts ? votes : IS_INT(votes, NE, 0);
}

kp_value *kp_expand_hint(kp_expansion *e, kp_op *op)
{
    (void)e;
    return kp_operand(op, 0);
}
