/* Kernels take a flat index apart with `i / n` and `i % n`. Where a run of threads lies within one
 * stretch of n, they share the quotient and their remainders are consecutive. The code that follows
 * gets a copy for that case, in which packing sees it. */
#include "analysis/shapes.h"
#include "passes/pack/layout.h"
#include "passes/passes.h"

enum { SHORT_RUN = 16, LONG_RUN = KP_WARP_SIZE, LARGEST_COPY = 800, MOST_DIVISIONS = 8 };

typedef struct shared {
    const kp_op *division;
    kp_value *result;
} shared;

typedef struct sharer {
    kp_shapes shapes;
    uint32_t run; /* threads */
    kp_op *choice;
    kp_builder b; /* before the choice */
    kp_value *holds;
    kp_map *firsts; /* from a remainder to that of the run's first thread */
    kp_map *places; /* and to the thread's place in the run */
    shared *found;
} sharer;

static bool is_remainder(const kp_op *op)
{
    return op->kind == KP_OP_SREM || op->kind == KP_OP_UREM;
}

static bool divides_by_common_value(const sharer *s, const kp_op *op)
{
    int64_t constant;

    return (is_remainder(op) || op->kind == KP_OP_SDIV || op->kind == KP_OP_UDIV) &&
           kp_type_bits(op->results[0]->type) >= 32 &&
           kp_shape_of(&s->shapes, op->results[0]).kind == KP_SHAPE_VARYING &&
           kp_shape_is_uniform(kp_shape_of(&s->shapes, kp_operand(op, 1))) &&
           !(kp_value_as_int(kp_operand(op, 1), &constant) && constant < 2 * (int64_t)s->run);
}

static bool counts_along_runs(const sharer *s, const kp_value *value)
{
    kp_shape shape = kp_shape_of(&s->shapes, value);
    return shape.kind == KP_SHAPE_STRIDED && shape.stride == 1 &&
           shape.zeros >= __builtin_ctz(s->run);
}

static bool divides_an_index(const sharer *s, const kp_op *op)
{
    return divides_by_common_value(s, op) && counts_along_runs(s, kp_operand(op, 0));
}

static kp_op *first_division(const sharer *s, const kp_region *region)
{
    KP_EACH_OP (op, region) {
        kp_op *found = divides_an_index(s, op) ? op : NULL;
        for (uint32_t i = 0; i < op->region_count && !found; i++)
            found = first_division(s, op->regions[i]);
        if (found)
            return found;
    }
    return NULL;
}

static bool is_before_choice(const sharer *s, const kp_value *value)
{
    return !kp_region_defines(s->choice->regions[1], value);
}

static bool can_stay_outside(const sharer *s, const kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!is_before_choice(s, kp_operand(op, i)))
            return false;
    }
    return !op->region_count && !kp_op_effects(op) && !divides_an_index(s, op);
}

static void move_rest_to_second_arm(sharer *s)
{
    kp_builder inside = kp_at_end(s->choice->regions[1]);

    while (s->choice->next->next)
        kp_build_move(can_stay_outside(s, s->choice->next) ? &s->b : &inside, s->choice->next);
}

static void require(sharer *s, kp_value *condition)
{
    s->holds = s->holds ? kp_build_binary(&s->b, KP_OP_AND, s->holds, condition) : condition;
}

static bool share(kp_op *op, void *data)
{
    sharer *s = data;
    kp_builder *b = &s->b;

    if (!divides_by_common_value(s, op) || !is_before_choice(s, kp_operand(op, 1)) ||
        kp_array_count(s->found) == MOST_DIVISIONS)
        return false;

    kp_value *index = kp_operand(op, 0);
    kp_value *first = kp_map_get(s->firsts, index);
    kp_value *place = kp_map_get(s->places, index);
    if (!first && (!counts_along_runs(s, index) || !is_before_choice(s, index)))
        return false;
    if (!first) {
        first = kp_build_binary_int(b, KP_OP_AND, index, -(uint64_t)s->run);
        place = kp_build_binary_int(b, KP_OP_AND, index, s->run - 1);
    }

    /* The kernel may have guarded its division. */
    kp_value *divisor = kp_build_binary_int(b, KP_OP_UMAX, kp_operand(op, 1), 1);
    kp_value *result = kp_build_binary(b, KP_OP_UDIV, first, divisor);
    kp_value *left =
        kp_build_binary(b, KP_OP_SUB, first, kp_build_binary(b, KP_OP_MUL, result, divisor));
    require(s, kp_build_compare_int(b, KP_SGE, kp_build_binary(b, KP_OP_OR, first, divisor), 0));
    require(s,
            kp_build_compare_int(b, KP_UGE, kp_build_binary(b, KP_OP_SUB, divisor, left), s->run));
    if (is_remainder(op)) {
        kp_map_set(s->firsts, op->results[0], left);
        kp_map_set(s->places, op->results[0], place);
        kp_builder inside = kp_at_end(s->choice->regions[0]);
        result = kp_build_binary(&inside, KP_OP_ADD, left, place);
        result->op->flags = KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP;
    }
    KP_PUSH(s->found, (shared){op, result});
    return true;
}

/* What the region's terminator took from the moved ops now comes out of the choice. */
static void fill_first_arm(const sharer *s)
{
    kp_builder arms[] = {kp_at_end(s->choice->regions[0]), kp_at_end(s->choice->regions[1])};
    kp_op *end = s->choice->next;
    kp_op *yield = kp_build_yield(&arms[1], 0, NULL);
    kp_map *copies = kp_map_create();

    for (uint32_t i = 0; i < end->operand_count; i++) {
        if (is_before_choice(s, kp_operand(end, i)))
            continue;
        kp_op_add_operand(yield, kp_operand(end, i));
        kp_op_set_operand(end, i, kp_op_add_result(s->choice, kp_operand(end, i)->type));
    }
    KP_EACH_OP (op, s->choice->regions[1])
        kp_build_clone(&arms[0], op, copies);
    for (size_t i = 0; i < kp_array_count(s->found); i++) {
        const kp_value *copy = kp_map_get(copies, s->found[i].division->results[0]);
        kp_op_replace(copy->op, s->found[i].result);
    }
    kp_map_free(copies);
}

static bool needs_long_run(kp_op *op, void *data)
{
    (void)data;
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE || kp_needs_warp(op, NULL);
}

static bool share_in_segment(sharer *s, kp_op *segment, uint32_t threads)
{
    kp_region *region = segment->regions[0];

    s->run = kp_region_walk(region, needs_long_run, NULL) ? LONG_RUN : SHORT_RUN;
    kp_shape along = {
        .kind = KP_SHAPE_STRIDED, .stride = 1, .zeros = (uint8_t)__builtin_ctz(s->run)};
    kp_shapes_solve(
        &s->shapes, region,
        &(kp_group){s->run, 1, {along, KP_UNIFORM_SHAPE, KP_UNIFORM_SHAPE}, .thread_index = along});

    kp_op *division = threads < s->run ? NULL : first_division(s, region);
    if (!division || kp_region_size(division->parent) > LARGEST_COPY)
        return false;

    s->b = kp_before(division);
    s->choice = kp_build_if(&s->b, kp_build_int(&s->b, KP_I1, 1));
    s->b = kp_before(s->choice);
    s->holds = NULL;
    kp_array_truncate(s->found, 0);
    move_rest_to_second_arm(s);
    kp_region_walk(s->choice->regions[1], share, s);
    kp_op_set_operand(s->choice, 0, s->holds);
    fill_first_arm(s);
    kp_attribute_set_unit(&s->choice->attributes, "kp.likely");
    kp_attribute_set_int(&segment->attributes, "most_lanes", s->run);
    return true;
}

static bool find_segment(kp_op *op, void *segments)
{
    if (op->kind == KP_OP_EACH_THREAD && !kp_attribute_has(&op->attributes, "most_lanes"))
        KP_PUSH(*(kp_op ***)segments, op);
    return false;
}

static kp_outcome share_divisions(kp_step *step, kp_op *kernel)
{
    const kp_target *target = kp_step_target(step);
    uint32_t block[3];
    kp_op **segments = NULL;
    bool changed = false;

    if ((target && !target->vector_bits) || !kp_op_is_kernel(kernel) ||
        !kp_kernel_fixed_block(kernel, block) || block[1] * block[2] != 1)
        return KP_UNCHANGED;

    sharer s = {.shapes = kp_shapes_create(kernel->regions[0]->ir, kp_step_ranges(step, kernel)),
                .firsts = kp_map_create(),
                .places = kp_map_create()};
    kp_region_walk(kernel->regions[0], find_segment, (void *)&segments);
    for (size_t i = 0; i < kp_array_count(segments); i++)
        changed |= share_in_segment(&s, segments[i], block[0]);
    kp_array_free(segments);
    kp_array_free(s.found);
    kp_map_free(s.firsts);
    kp_map_free(s.places);
    kp_free(s.shapes.of);
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass kp_pass_share_divisions = {
    .size = sizeof(kp_pass),
    .name = "share-divisions",
    .summary = "Divides a flat index once for a run of threads, where they share the quotient",
    .run_function = share_divisions,
};
