/* Lets one block of the device run several neighbouring blocks of the grid, where their threads
 * have nothing to do with each other. A GPU starts only so many blocks a second, and a short kernel
 * is otherwise bound by that. The source's blocks lie along the z axis of the merged one. */
#include "ir/signature.h"
#include "passes/passes.h"

enum { MOST_BLOCKS = 8 };

typedef struct merging {
    const uint32_t *block;
    kp_value *block_id;
} merging;

/* A loop makes a block live long enough, and a trap reports the ids. */
static bool stands_in_the_way(kp_op *op, void *data)
{
    int pointer = kp_op_pointer_index(op);

    (void)data;
    if (pointer >= 0) {
        uint32_t space = kp_type_space(kp_operand(op, (uint32_t)pointer)->type);
        return space == KP_SPACE_SHARED || space == KP_SPACE_GENERIC;
    }
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE || op->kind == KP_OP_TRAP ||
           op->kind == KP_OP_EACH_THREAD || op->kind == KP_OP_THREAD_INDEX ||
           kp_has_trait(op, KP_EFFECT_BARRIER | KP_EFFECT_CONVERGENT | KP_TRAIT_UNIFORM);
}

static bool replace_id(kp_op *op, void *data)
{
    const merging *m = data;
    kp_builder b = kp_before(op);

    if (op->kind == KP_OP_BLOCK_ID && op->immediate == 0)
        kp_op_replace(op, m->block_id);
    else if (op->kind == KP_OP_THREAD_ID && op->immediate == 2)
        kp_op_replace(op, kp_build_zero(&b, KP_I32));
    else if (op->kind == KP_OP_BLOCK_SIZE)
        kp_op_replace(op, kp_build_int(&b, KP_I32, m->block[op->immediate]));
    return false;
}

static void merge(kp_op *kernel, const uint32_t block[3], uint32_t count)
{
    kp_region *body = kernel->regions[0];
    kp_builder b = kp_at_start(body);
    kp_value *first = kp_build_binary_int(
        &b, KP_OP_MUL, kp_build_value(&b, KP_OP_BLOCK_ID, KP_I32, 0, 0, NULL), count);
    kp_value *id = kp_build_binary(&b, KP_OP_ADD, first,
                                   kp_build_value(&b, KP_OP_THREAD_ID, KP_I32, 2, 0, NULL));
    kp_value *width = kp_build_value(&b, KP_OP_GRID_SIZE, KP_I32, 0, 0, NULL);
    kp_op *guard = kp_build_when(&b, kp_build_compare(&b, KP_ULT, id, width));

    while (guard->next != body->last)
        kp_build_move(&b, guard->next);
    kp_region_walk(guard->regions[0], replace_id, &(merging){block, id});
    kp_attribute_set_ints(&kernel->attributes, "kp.block", (int64_t[]){block[0], block[1], count},
                          3);
    kp_attribute_set_int(&kernel->attributes, "kp.merged_blocks", count);
}

static kp_outcome run(kp_step *step, kp_op *kernel)
{
    const kp_target *target = kp_step_target(step);
    uint64_t threads = kp_step_number(step, "threads");
    uint32_t count = MOST_BLOCKS;
    uint32_t block[3];

    if (!target || !(target->features & KP_FEATURE_MERGED_BLOCKS) || !kp_op_is_kernel(kernel) ||
        !kp_kernel_fixed_block(kernel, block) || block[2] > 1 ||
        (uint64_t)kp_attribute_int(&kernel->attributes, "kp.most_items", INT64_MAX) <
            kp_step_number(step, "fill") ||
        kp_region_height(kernel->regions[0]) + 2 > KP_MAX_NESTING ||
        kp_region_walk(kernel->regions[0], stands_in_the_way, NULL))
        return KP_UNCHANGED;
    if (threads > target->max_group_threads)
        threads = target->max_group_threads;
    while (count > 1 && (uint64_t)count * block[0] * block[1] > threads)
        count /= 2;
    if (count > 1)
        merge(kernel, block, count);
    return kp_changed_if(count > 1);
}

const kp_pass kp_pass_merge_blocks = {
    .size = sizeof(kp_pass),
    .name = "merge-blocks",
    .summary = "Run neighbouring blocks that share nothing as one, of up to `threads` threads",
    .run_function = run,
    .options = (const char *const[]){"threads=256", "fill=4", NULL},
};
