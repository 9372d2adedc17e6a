/* Packs work-items into one thread of execution, as the lanes of vectors.
 *
 * In a kernel that has been split, each kp.each_thread becomes a loop over packs. In any other,
 * each thread takes over `lanes` neighbours along x and the block shrinks to match; `scalarize`
 * then turns the vectors into replicated scalar code for a device that wants that. With no
 * `lanes`, such a kernel is packed as flatten-block has asked, and only then may it use warps. */
#include "expand/loops.h"
#include "passes/pack/access.h"
#include "passes/pack/interleave.h"
#include "passes/pack/layout.h"
#include "passes/passes.h"

typedef struct census {
    const kp_shapes *shapes;
    kp_op **segments;
    uint32_t refused_effects;
    kp_op *obstacle;
} census;

static bool find_segment(kp_op *op, void *data)
{
    census *c = data;
    if (op->kind == KP_OP_EACH_THREAD)
        KP_PUSH(c->segments, op);
    return false;
}

static bool find_obstacle(kp_op *op, void *data)
{
    census *c = data;

    if (!c->obstacle && (!kp_can_pack(op) || kp_has_trait(op, c->refused_effects)))
        c->obstacle = op;
    return false;
}

static bool lower_divergent_for(kp_op *op, void *data)
{
    const census *c = data;

    if (op->kind != KP_OP_FOR || kp_control_is_uniform(c->shapes, op))
        return false;
    kp_for_to_while(op);
    return true;
}

static bool note_lane_stride(kp_op *op, void *data)
{
    (void)data;
    if (op->kind == KP_OP_PRIVATE)
        kp_attribute_set_int(&op->attributes, "lane_stride", (int64_t)kp_private_stride(op));
    return false;
}

static bool spread_private(kp_op *op, void *data)
{
    const kp_packer *p = data;

    if (op->kind != KP_OP_PRIVATE)
        return false;
    op->immediate = kp_private_spread(op, p->lanes);
    return true;
}

void kp_packer_open(kp_packer *p, kp_region *region, const kp_group *group)
{
    p->columns = group->columns;
    p->rows = group->rows;
    p->lanes = group->columns * group->rows;
    p->mask = NULL;
    p->arena = kp_arena_create();
    p->values = kp_map_create();
    if (kp_region_walk(region, spread_private, p))
        kp_shapes_solve(p->shapes, region, group);
}

void kp_packer_close(kp_packer *p)
{
    kp_map_free(p->values);
    kp_arena_free(p->arena);
}

/* The block as the loop over packs sees it. */
typedef struct block_sizes {
    kp_value *size[3];
    kp_value *width;
    kp_value *numbers;
} block_sizes;

static block_sizes build_sizes(kp_builder *b, const kp_layout *layout)
{
    block_sizes sizes;

    for (uint32_t i = 0; i < 3; i++)
        sizes.size[i] = layout->block[i] ? kp_build_int(b, KP_I32, layout->block[i])
                                         : kp_build_value(b, KP_OP_BLOCK_SIZE, KP_I32, i, 0, NULL);
    sizes.width = sizes.size[0];
    if (!layout->is_ragged) {
        uint64_t columns = layout->group.columns;
        kp_value *past = kp_build_binary_int(b, KP_OP_ADD, sizes.width, columns - 1);
        sizes.width = kp_build_binary_int(b, KP_OP_AND, past, -columns);
    }
    kp_value *lines = kp_build_binary(b, KP_OP_MUL, sizes.size[1], sizes.size[2]);
    sizes.numbers = kp_build_binary(b, KP_OP_MUL, sizes.width, lines);
    return sizes;
}

static kp_value *combine(kp_builder *b, kp_kind kind, kp_value *number, kp_value *size)
{
    uint32_t lanes = kp_type_lanes(number->type);
    return kp_build_binary(b, kind, number, lanes ? kp_build_broadcast(b, size, lanes) : size);
}

/* Gives x, y and z, then the thread's index, for a thread's number or a vector of them. */
static void locate(kp_builder *b, const kp_layout *layout, const block_sizes *sizes,
                   kp_value *number, kp_value *ids[4])
{
    bool is_line = layout->block[1] * layout->block[2] == 1;
    kp_value *zero = kp_build_zero(b, number->type);
    kp_value *line = is_line ? zero : combine(b, KP_OP_UDIV, number, sizes->width);

    ids[0] = is_line ? number : combine(b, KP_OP_UREM, number, sizes->width);
    ids[1] = layout->block[2] == 1 ? line : combine(b, KP_OP_UREM, line, sizes->size[1]);
    ids[2] = layout->block[2] == 1 ? zero : combine(b, KP_OP_UDIV, line, sizes->size[1]);
    ids[3] = number;
    if (layout->is_transposed) {
        kp_value *x = ids[1];
        kp_value *plane = combine(b, KP_OP_MUL, ids[2], sizes->size[0]);
        ids[1] = ids[0];
        ids[0] = x;
        line = kp_build_binary(b, KP_OP_ADD, ids[1], plane);
        ids[3] = kp_build_binary(b, KP_OP_ADD, x, combine(b, KP_OP_MUL, line, sizes->size[1]));
    } else if (!is_line && !layout->is_ragged &&
               (!layout->block[0] || layout->width != layout->block[0]))
        ids[3] = kp_build_binary(b, KP_OP_ADD, ids[0], combine(b, KP_OP_MUL, line, sizes->size[0]));
}

static void define_ids(kp_packer *p, const kp_layout *layout, const block_sizes *sizes,
                       kp_value *const *numbers)
{
    kp_packed *packed[] = {&p->thread_id[0], &p->thread_id[1], &p->thread_id[2], &p->thread_index};
    const kp_group *group = &layout->group;
    kp_shape shapes[] = {group->thread_id[0], group->thread_id[1], group->thread_id[2],
                         group->thread_index};
    kp_value *ids[4];

    for (uint32_t row = 0; row < p->rows; row++) {
        locate(&p->b, layout, sizes, numbers[row], ids);
        for (int i = 0; i < 4; i++)
            packed[i]->rows[row] = row && !shapes[i].per_row ? packed[i]->rows[0] : ids[i];
    }
    if (layout->is_ragged)
        locate(&p->b, layout, sizes, kp_pack_spread(p, numbers, 1), ids);
    for (int i = 0; i < 4; i++)
        packed[i]->vector = shapes[i].kind == KP_SHAPE_VARYING ? ids[i] : NULL;
}

static void mask_beyond(kp_packer *p, kp_value *const *rows, kp_value *limit)
{
    kp_value *limits = kp_build_broadcast(&p->b, limit, p->lanes);
    p->mask =
        kp_pack_running(p, kp_build_compare(&p->b, KP_SLT, kp_pack_spread(p, rows, 1), limits));
}

static void pack_segment(kp_packer *p, kp_op *segment, const uint32_t block[3], uint32_t lanes)
{
    kp_region *region = segment->regions[0];
    uint32_t outermost = block[2] > 1 ? 2 : block[1] > 1;
    kp_value *reach = block[0] && outermost < 2 ? kp_segment_reach(segment, outermost) : NULL;
    kp_layout layout = kp_choose_layout(p->shapes, region, block, p->target, lanes, reach != NULL);
    const uint32_t *laid_out = layout.block;

    kp_packer_open(p, region, &layout.group);
    p->b = kp_before(segment);
    block_sizes sizes = build_sizes(&p->b, &layout);
    kp_value *zero = kp_build_zero(&p->b, KP_I32);
    kp_value *end = sizes.numbers;
    if (reach && !layout.is_transposed) {
        reach = kp_build_binary_int(&p->b, KP_OP_MUL, reach, outermost ? layout.width : 1);
        end = kp_build_binary(&p->b, KP_OP_UMIN, reach, end);
    }
    kp_op *loop = kp_build_for(&p->b, zero, end, kp_build_int(&p->b, KP_I32, p->lanes), 0, NULL);

    loop->flags = KP_FLAG_NO_SIGNED_WRAP;
    if (end == sizes.numbers)
        kp_attribute_set_unit(&loop->attributes, "kp.all_packs");
    p->b = kp_at_end(loop->regions[0]);
    kp_value *numbers[KP_MOST_ROWS];
    for (uint32_t row = 0; row < p->rows; row++)
        numbers[row] = kp_build_binary_int(&p->b, KP_OP_ADD, loop->regions[0]->arguments[0],
                                           (uint64_t)row * p->columns);
    define_ids(p, &layout, &sizes, numbers);
    if (!layout.is_ragged && (!block[0] || layout.width != laid_out[0]))
        mask_beyond(p, p->thread_id[layout.is_transposed].rows, sizes.size[0]);
    if (block[0] ? layout.width * laid_out[1] * laid_out[2] % p->lanes != 0 : layout.is_ragged)
        mask_beyond(p, numbers, sizes.numbers);
    if (p->mask && laid_out[0] >= p->lanes && block[0])
        kp_pack_mostly_full(p, region);
    else
        kp_pack_region(p, region);
    kp_build_yield(&p->b, 0, NULL);
    kp_op_erase(segment);
    kp_packer_close(p);
}

static bool fix_block_size(kp_op *op, void *block)
{
    if (op->kind != KP_OP_BLOCK_SIZE)
        return false;
    kp_builder b = kp_before(op);
    kp_op_replace(op, kp_build_int(&b, KP_I32, ((const uint32_t *)block)[op->immediate]));
    return true;
}

static void pack_kernel(kp_step *step, kp_op *kernel, census *c, uint32_t block[3], uint32_t lanes)
{
    kp_region *body = kernel->regions[0];

    c->shapes = &kp_step_uniformity(step, kernel)->shapes;
    for (size_t i = 0; i < (c->segments ? kp_array_count(c->segments) : 1); i++) {
        kp_region *region = c->segments ? c->segments[i]->regions[0] : body;
        kp_region_walk(region, lower_divergent_for, c);
        kp_region_walk(region, note_lane_stride, NULL);
        if (c->segments)
            kp_collect_records(c->shapes, c->segments[i]);
    }
    if (block[0])
        kp_region_walk(body, fix_block_size, block);
    kp_step_invalidate(step);

    kp_shapes shapes = kp_shapes_create(body->ir, kp_step_ranges(step, kernel));
    kp_packer p = {
        .shapes = &shapes, .target = kp_step_target(step), .owns_block = c->segments != NULL};
    for (size_t i = 0; i < kp_array_count(c->segments); i++)
        pack_segment(&p, c->segments[i], block, lanes);
    if (!c->segments)
        kp_pack_coarsen(&p, kernel, block, lanes);
    kp_free(shapes.of);
}

static bool fits_a_warp(uint64_t lanes)
{
    return lanes > 0 && KP_WARP_SIZE % lanes == 0;
}

static kp_outcome pack_work_items(kp_step *step, kp_op *kernel)
{
    uint64_t lanes = kp_step_number(step, "lanes");
    uint32_t block[3];
    census c = {0};

    if (lanes > KP_MOST_LANES || (lanes & (lanes - 1)))
        return kp_step_refuse(step, kernel, "lanes must be a power of two up to %d", KP_MOST_LANES);
    if (!kp_op_is_kernel(kernel))
        return KP_UNCHANGED;
    kp_kernel_fixed_block(kernel, block);
    kp_region_walk(kernel->regions[0], find_segment, &c);
    c.refused_effects = c.segments ? KP_EFFECT_BARRIER : KP_EFFECT_CONVERGENT;
    if (!c.segments && !lanes && kp_attribute_has(&kernel->attributes, "kp.pack")) {
        lanes = (uint64_t)kp_attribute_int(&kernel->attributes, "kp.pack", 0);
        if (!kp_step_target(step) || !fits_a_warp(lanes) || block[0] % lanes != 0)
            return kp_step_refuse(step, kernel, "'kp.pack' is not as flatten-block leaves it");
        kp_attribute_remove(&kernel->attributes, "kp.pack");
        c.refused_effects = 0;
    } else if (!c.segments && (lanes < 2 || !block[0] || block[0] % lanes != 0)) {
        return KP_UNCHANGED;
    }

    for (size_t i = 0; i < (c.segments ? kp_array_count(c.segments) : 1); i++)
        kp_region_walk((c.segments ? c.segments[i] : kernel)->regions[0], find_obstacle, &c);
    kp_outcome outcome = KP_CHANGED;
    if (c.obstacle)
        outcome = kp_step_refuse(step, c.obstacle, "'%s' cannot run for a pack of work-items",
                                 kp_op_name(c.obstacle));
    else
        pack_kernel(step, kernel, &c, block, (uint32_t)lanes);
    kp_array_free(c.segments);
    return outcome;
}

const kp_pass kp_pass_pack_work_items = {
    .size = sizeof(kp_pass),
    .name = "pack-work-items",
    .summary = "Runs several work-items in one thread, as the lanes of vectors",
    .run_function = pack_work_items,
    .options = (const char *const[]){"lanes=0", NULL},
};
