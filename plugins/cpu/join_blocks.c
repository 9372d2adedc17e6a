/* Runs neighbouring blocks along x together, where a kernel is one short pass over its threads. A
 * block of several rows touches a line or two in each of many distant places. With the loop over
 * blocks inside the loop over packs, each row of memory is streamed through instead. */
#include "compiler.h"

enum { RUN_THREADS = 2048, WIDEST_ELEMENT = 64 };
#define FAR (UINT64_C(1) << 30)

typedef struct survey {
    const kp_op *loop;
    kp_map *steps; /* from a value to about how much it grows from one block to the next */
    uint64_t largest_step;
} survey;

static uint64_t step_of(const survey *s, const kp_value *value)
{
    return (uintptr_t)kp_map_get(s->steps, value);
}

static uint64_t scaled(uint64_t step, uint64_t factor)
{
    return factor && factor < FAR && step * factor < FAR ? step * factor : step ? FAR : 0;
}

static uint64_t derive_step(const survey *s, const kp_op *op)
{
    uint64_t step = kp_op_is(op, "kp.block_id") && kp_op_immediate(op) == 0;
    uint64_t factor = FAR;

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        uint64_t own = step_of(s, kp_op_operand(op, i));
        own = i == 1 && kp_op_is(op, "llvm.getelementptr") ? scaled(own, kp_op_immediate(op)) : own;
        step = own > step ? own : step;
    }
    if (!kp_op_is(op, "arith.muli") && !kp_op_is(op, "arith.shli"))
        return step;
    kp_value_as_uint(kp_op_operand(op, 1), &factor);
    return scaled(step, kp_op_is(op, "arith.shli") && factor < 32 ? UINT64_C(1) << factor : factor);
}

static bool is_rarely_run(const kp_op *op)
{
    const kp_op *owner = kp_region_owner(kp_op_parent(op));
    return kp_attribute_has(kp_op_attributes(owner), "kp.likely") &&
           kp_op_parent(op) == kp_op_region(owner, 1);
}

static bool reaches_far(const survey *s, const kp_op *op)
{
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        kp_type type = kp_value_type(kp_op_operand(op, i));
        if (kp_type_is_pointer(type) && kp_type_space(type) != KP_SPACE_PRIVATE &&
            (kp_type_lanes(type) ? !is_rarely_run(op)
                                 : step_of(s, kp_op_operand(op, i)) > s->largest_step))
            return true;
    }
    return false;
}

static bool is_obstacle(kp_op *op, void *data)
{
    survey *s = data;
    bool is_inside = kp_op_contains(s->loop, op);
    uint32_t effects = kp_op_region_count(op) ? 0 : kp_op_effects(op);

    for (uint32_t i = 0; i < kp_op_result_count(op); i++) {
        kp_type type = kp_value_type(kp_op_result(op, i));
        if (kp_type_is_pointer(type) && kp_type_space(type) == KP_SPACE_SHARED)
            return true;
        kp_map_set(s->steps, kp_op_result(op, i), (void *)(uintptr_t)derive_step(s, op));
    }
    /* A block's own load would be repeated for each pack, after the stores of earlier ones. */
    if (!is_inside)
        return kp_op_region_count(op) || (effects & (KP_EFFECT_WRITES | KP_EFFECT_PINNED)) ||
               (effects && derive_step(s, op));
    return (op != s->loop && kp_op_is(op, "scf.while")) ||
           ((effects & (KP_EFFECT_READS | KP_EFFECT_WRITES)) && reaches_far(s, op));
}

/* The loop over packs, if the kernel ends with one that only counts, and does so alike in each
 * block. */
static kp_op *find_loop(const kp_region *body)
{
    kp_op *loop = kp_op_previous(kp_region_last(body));

    return loop && kp_op_is(loop, "scf.while") && kp_op_operand_count(loop) == 1 &&
                   kp_attribute_has(kp_op_attributes(loop), "kp.all_packs")
               ? loop
               : NULL;
}

static kp_value *open_loop_over_blocks(kp_builder *b, kp_value *first, kp_value *end)
{
    kp_op *loop = kp_build_while(b, 1, &first);
    kp_value *x = kp_region_argument(kp_op_region(loop, 0), 0);

    kp_builder_at_end(b, kp_op_region(loop, 0));
    kp_build_condition(b, kp_build_compare(b, KP_SLT, x, end), 1, &x);
    x = kp_region_argument(kp_op_region(loop, 1), 0);
    kp_builder_at_end(b, kp_op_region(loop, 1));
    kp_value *next = kp_build_binary_int(b, kp_kind_named("arith.addi"), x, 1);
    kp_op_set_flags(kp_value_op(next), KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP);
    kp_build_yield(b, 1, &next);
    kp_builder_at_start(b, kp_op_region(loop, 1));
    return x;
}

static bool rename_block(kp_op *op, void *x)
{
    if (kp_op_is(op, "kp.block_id") && kp_op_immediate(op) == 0)
        kp_op_replace(op, x);
    return false;
}

/* What depends on the block, or has an effect, moves into the new loop. */
static void move_in(const survey *s, kp_builder *b, kp_op *first, const kp_op *end)
{
    for (kp_op *op = first, *next; op != end; op = next) {
        next = kp_op_next(op);
        bool moves = kp_op_contains(s->loop, op) && kp_op_effects(op);
        for (uint32_t i = 0; i < kp_op_result_count(op); i++)
            moves |= step_of(s, kp_op_result(op, i)) != 0;
        for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
            moves |= step_of(s, kp_op_operand(op, i)) != 0;
        if (!moves && !kp_op_region_count(op))
            continue;
        kp_build_move(b, op);
        for (uint32_t i = 0; i < kp_op_result_count(op); i++)
            kp_map_set(s->steps, kp_op_result(op, i), (void *)1);
    }
}

static void join(const survey *s, kp_op *function)
{
    kp_builder *b = kp_builder_create(kp_op_ir(function));
    const kp_region *packs = kp_op_region(s->loop, 1);

    kp_builder_before(b, kp_region_last(packs));
    kp_value *first = kp_build_value(b, kp_kind_named("kp.block_id"), KP_I32, 0, 0, NULL);
    kp_value *end = kp_build_value(b, KP_KIND_FOREIGN, KP_I32, 0, 0, NULL);
    kp_op_set_symbol(kp_value_op(end), CPU_BLOCKS_END_OP);
    kp_value *x = open_loop_over_blocks(b, first, end);

    move_in(s, b, kp_region_first(kp_op_region(function, 0)), s->loop);
    move_in(s, b, kp_region_first(packs), kp_value_op(first));
    kp_region_walk(kp_value_region(x), rename_block, x);
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    uint32_t block[3];
    survey s = {.loop = find_loop(kp_op_region(function, 0))};

    (void)step;
    if (!s.loop || !kp_kernel_fixed_block(function, block) || block[1] * block[2] == 1)
        return KP_UNCHANGED;
    s.steps = kp_map_create();
    s.largest_step = (uint64_t)block[0] * WIDEST_ELEMENT;
    bool joins = !kp_region_walk(kp_op_region(function, 0), is_obstacle, &s);
    if (joins) {
        join(&s, function);
        kp_attribute_set_int(kp_op_attributes(function), CPU_MOST_BLOCKS, RUN_THREADS / block[0]);
    }
    kp_map_free(s.steps);
    return joins ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass cpu_pass_join_blocks = {
    .size = sizeof(kp_pass),
    .name = "cpu-join-blocks",
    .summary = "Runs neighbouring blocks of a simple kernel together, a row at a time",
    .run_function = run,
    .phase = "lower",
    .backend = "cpu",
};
