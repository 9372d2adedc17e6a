/* Fits a block to a device that runs one-dimensional groups of threads, and computes thread ids
 * from the index in the group.
 *
 * Where warps matter, the group is padded to whole subgroups. Where a warp is wider than a
 * subgroup, or the block larger than a group, "kp.pack" tells pack-work-items how many work-items
 * to give each thread. Padding skips the kernel's body: uniform-barriers then brings it to every
 * barrier, like any thread that has returned. */
#include "passes/passes.h"
#include "runtime/argument_block.h"

/* Each level of packing multiplies the code. */
enum { MOST_ITEMS = 16 };

typedef struct geometry {
    uint32_t block[3]; /* zeros if the shape is open */
    kp_value *size[3];
    kp_value *id[3];
    kp_value *index;
} geometry;

static bool is_volatile_in_shared(const kp_op *op)
{
    if (!(op->flags & KP_FLAG_VOLATILE) || kp_op_pointer_index(op) < 0)
        return false;
    uint32_t space = kp_type_space(kp_operand(op, (uint32_t)kp_op_pointer_index(op))->type);
    return space == KP_SPACE_SHARED || space == KP_SPACE_GENERIC;
}

static bool is_barrier(const kp_op *op)
{
    return op && (op->kind == KP_OP_WARP_BARRIER || op->kind == KP_OP_BARRIER);
}

/* Volatile shared memory is how older code counts on the lanes of a warp being in step. Loads may
 * pass each other, so it is enough to fence the stores in. */
static bool keep_in_step(kp_op *op, void *data)
{
    (void)data;
    if (op->kind != KP_OP_STORE || !is_volatile_in_shared(op))
        return false;

    kp_builder before = kp_before(op);
    kp_builder after = kp_after(op);
    if (!is_barrier(op->previous))
        kp_build_op(&before, KP_OP_WARP_BARRIER, 0, NULL);
    if (!is_barrier(op->next))
        kp_build_op(&after, KP_OP_WARP_BARRIER, 0, NULL);
    return true;
}

static bool is_warp_op(kp_op *op, void *data)
{
    (void)data;
    return op->kind != KP_OP_FOREIGN && kp_has_trait(op, KP_EFFECT_CONVERGENT);
}

static kp_value *build_size(kp_builder *b, const geometry *g, uint32_t axis)
{
    if (g->block[axis])
        return kp_build_int(b, KP_I32, g->block[axis]);

    uint64_t offset = offsetof(kp_hidden_arguments, block) + axis * sizeof(uint32_t);
    kp_value *size = kp_build_value(b, KP_OP_ARGUMENT, KP_I32, offset, 0, NULL);
    /* A quotient has a known range only where the divisor cannot be zero. */
    return kp_build_binary_int(b, KP_OP_UMAX, size, 1);
}

/* The last axis in use needs no remainder, as only padding goes past its end. */
static void build_ids(kp_builder *b, geometry *g)
{
    kp_value *rest = g->index;

    for (uint32_t axis = 0; axis < 3; axis++) {
        bool is_last = true;
        for (uint32_t later = axis + 1; later < 3; later++)
            is_last &= g->block[later] == 1;
        g->size[axis] = build_size(b, g, axis);
        g->id[axis] = is_last ? rest : kp_build_binary(b, KP_OP_UREM, rest, g->size[axis]);
        rest = is_last ? kp_build_zero(b, KP_I32)
                       : kp_build_binary(b, KP_OP_UDIV, rest, g->size[axis]);
    }
}

static bool replace_launch_value(kp_op *op, void *data)
{
    const geometry *g = data;

    if (op->kind == KP_OP_THREAD_ID && op != g->index->op)
        kp_op_replace(op, g->id[op->immediate]);
    else if (op->kind == KP_OP_THREAD_INDEX)
        kp_op_replace(op, g->index);
    else if (op->kind == KP_OP_BLOCK_SIZE)
        kp_op_replace(op, g->size[op->immediate]);
    return false;
}

/* Moves all that follows the cursor under a test for the block's own threads. */
static void skip_padding(kp_builder *b, const geometry *g)
{
    kp_op *first = b->before;
    kp_value *plane = kp_build_binary(b, KP_OP_MUL, g->size[0], g->size[1]);
    kp_value *threads = kp_build_binary(b, KP_OP_MUL, plane, g->size[2]);

    kp_build_when(b, kp_build_compare(b, KP_ULT, g->index, threads));
    for (kp_op *op = first, *next; op->next; op = next) {
        next = op->next;
        kp_build_move(b, op);
    }
}

static void rewrite_body(kp_op *kernel, geometry *g, bool has_padding)
{
    kp_builder b = kp_at_start(kernel->regions[0]);

    g->index = kp_build_value(&b, KP_OP_THREAD_ID, KP_I32, 0, 0, NULL);
    build_ids(&b, g);
    if (has_padding)
        skip_padding(&b, g);
    kp_region_walk(kernel->regions[0], replace_launch_value, g);
}

static uint64_t choose_items(const kp_target *target, uint64_t threads, bool has_warps)
{
    uint64_t items = 1;

    if (has_warps && target->subgroup_size && target->subgroup_size < KP_WARP_SIZE)
        items = KP_WARP_SIZE / target->subgroup_size;
    while (items * target->max_group_threads < threads)
        items *= 2;
    return items;
}

/* The ranges of ids come from this bound, so it must cover the padding. Code for open shapes is
 * good for one group's worth; a launch of more compiles the kernel again for its own shape. */
static void bound_open_block(kp_op *kernel, const kp_target *target, uint64_t items, uint64_t unit)
{
    uint64_t most = items * target->max_group_threads;
    uint64_t bound = (uint64_t)kp_attribute_int(&kernel->attributes, "kp.max_block_threads", 0);

    bound = kp_round_up(bound ? bound : target->max_block_threads, unit);
    kp_attribute_set_int(&kernel->attributes, "kp.max_block_threads",
                         (int64_t)(bound && bound < most ? bound : most));
}

static kp_outcome flatten_block(kp_step *step, kp_op *kernel)
{
    const kp_target *target = kp_step_target(step);
    kp_region *body = kernel->regions[0];
    geometry g;

    if (!kp_op_is_kernel(kernel) || !target || !target->max_group_threads)
        return KP_UNCHANGED;
    bool is_fixed = kp_kernel_fixed_block(kernel, g.block);
    uint64_t threads;
    if (__builtin_mul_overflow((uint64_t)g.block[0] * g.block[1], g.block[2], &threads) ||
        threads > (uint64_t)MOST_ITEMS * target->max_group_threads)
        return kp_step_refuse(step, kernel, "a block of %ux%ux%u does not fit groups of %u threads",
                              g.block[0], g.block[1], g.block[2],
                              (uint32_t)target->max_group_threads);

    kp_region_walk(body, keep_in_step, NULL);
    bool has_warps = kp_region_walk(body, is_warp_op, NULL);
    uint64_t items = choose_items(target, threads, has_warps);
    uint64_t unit = items * (has_warps && target->subgroup_size ? target->subgroup_size : 1);
    uint64_t padded = kp_round_up(threads, unit);

    rewrite_body(kernel, &g, is_fixed ? padded != threads : unit > 1);
    if (is_fixed) {
        kp_attribute_set_ints(&kernel->attributes, "kp.block", (int64_t[]){(int64_t)padded, 1, 1},
                              3);
        kp_attribute_remove(&kernel->attributes, "kp.max_block_threads");
    } else {
        bound_open_block(kernel, target, items, unit);
    }
    if (has_warps)
        kp_attribute_set_unit(&kernel->attributes, "kp.whole_subgroups");
    if (items > 1)
        kp_attribute_set_int(&kernel->attributes, "kp.pack", (int64_t)items);
    return KP_CHANGED;
}

const kp_pass kp_pass_flatten_block = {
    .size = sizeof(kp_pass),
    .name = "flatten-block",
    .summary = "Makes the block one-dimensional, and pads it to whole subgroups where warps matter",
    .run_function = flatten_block,
};
