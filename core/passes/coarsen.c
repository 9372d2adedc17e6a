/* Gives each thread of a GPU several work-items, where that should be faster, and shrinks the
 * block to match. More blocks then fit the device at once, each thread has more loads in flight,
 * and a load that the items have in common is done once. docs/tuning.md has the model. */
#include "analysis/shapes.h"
#include "ir/signature.h"
#include "matrix/matrix.h"
#include "passes/coarsen/items.h"
#include "passes/passes.h"

#include <string.h>

enum {
    BEST_COUNT = 4,
    FEWEST_THREADS = 64, /* smaller blocks cannot fill a compute unit */
    MOST_REGISTERS = 96,
    MOST_OPS = 4096,
    MOST_SHARED_BYTES = 128, /* for each thread that is left */
    BYTES_IN_FLIGHT = 96,    /* for each thread: more gains nothing */
    LOOP_WEIGHT = 8,
    HEAVIEST = 512,
};

typedef struct survey {
    const kp_items *items;
    bool is_barred;
    bool has_warps;
    bool has_dynamic_shared;
    bool has_private;
    bool has_loop;
    bool has_loop_in_turn;
    bool has_nested_load; /* an item's own, from global memory, in a loop within a loop */
    bool touches_global;
    uint64_t costly_ops;
    uint64_t loaded_bytes; /* from global memory, by one item; those in loops weigh more */
    uint64_t own_loads;    /* weighed likewise */
    uint64_t common_loads;
} survey;

typedef struct place {
    uint64_t weight;
    bool is_split;    /* the items may disagree on getting here */
    bool is_in_while; /* which may be waiting for another thread */
} place;

static void survey_op(survey *s, const kp_op *op, place at)
{
    bool is_collective = kp_has_trait(op, KP_EFFECT_BARRIER | KP_EFFECT_CONVERGENT);
    bool is_atomic = op->kind == KP_OP_ATOMIC || op->kind == KP_OP_COMPARE_EXCHANGE;
    bool may_wait =
        (op->flags & KP_FLAG_VOLATILE) ||
        (at.is_in_while && (op->kind == KP_OP_FENCE || (is_atomic && op->results[0]->uses)));
    int pointer = kp_op_pointer_index(op);

    s->is_barred |= kp_is_matrix_op(op) || may_wait || (is_collective && at.is_split) ||
                    op->kind == KP_OP_FOREIGN || op->kind == KP_OP_TRAP || op->kind == KP_OP_CALL ||
                    op->kind == KP_OP_EACH_THREAD || op->kind == KP_OP_BARRIER_ANY ||
                    op->kind == KP_OP_BARRIER_COUNT;
    s->has_warps |= kp_has_trait(op, KP_EFFECT_CONVERGENT);
    s->has_dynamic_shared |= op->kind == KP_OP_DYNAMIC_SHARED;
    s->has_private |= op->kind == KP_OP_PRIVATE;
    s->costly_ops += kp_has_trait(op, KP_TRAIT_COSTLY) && kp_items_repeat(s->items, op);
    if (pointer < 0)
        return;

    bool is_global = !kp_is_near_pointer(kp_operand(op, (uint32_t)pointer)->type);
    s->touches_global |= is_global;
    if (op->kind != KP_OP_LOAD)
        return;
    if (!kp_items_repeat(s->items, op)) {
        s->common_loads += at.weight;
        return;
    }
    s->own_loads += at.weight;
    s->has_nested_load |= is_global && at.weight > LOOP_WEIGHT;
    if (is_global)
        s->loaded_bytes += at.weight * kp_type_bytes(op->results[0]->type);
}

static void survey_region(survey *s, const kp_region *region, place at, bool is_in_turn)
{
    KP_EACH_OP (op, region) {
        survey_op(s, op, at);
        if (!op->region_count)
            continue;

        kp_passage passage = kp_items_passage(s->items, op);
        bool takes_turns = is_in_turn || passage == KP_PASS_IN_TURN;
        place inside = {at.weight, at.is_split || passage != KP_PASS_TOGETHER,
                        at.is_in_while || op->kind == KP_OP_WHILE};
        if (op->kind != KP_OP_IF) {
            s->has_loop = true;
            s->has_loop_in_turn |= takes_turns;
            inside.weight *= at.weight < HEAVIEST ? LOOP_WEIGHT : 1;
        }
        for (uint32_t i = 0; i < op->region_count; i++)
            survey_region(s, op->regions[i], inside, takes_turns);
    }
}

static bool has_shared_parameter(const kp_op *kernel)
{
    const kp_region *body = kernel->regions[0];

    for (uint32_t i = 0; i < body->argument_count; i++) {
        if (body->arguments[i]->type == kp_type_pointer(KP_SPACE_SHARED))
            return true;
    }
    return false;
}

static uint32_t threads_of(const kp_items *items)
{
    return items->block[0] * items->block[1] * items->block[2];
}

/* Each of the source's warps must stay one of the hardware's. */
static bool can_divide(const survey *s, uint32_t count)
{
    return s->items->block[s->items->axis] % count == 0 &&
           (!s->has_warps || threads_of(s->items) / count % KP_WARP_SIZE == 0);
}

/* Rows that share their loads gain from more items than it takes to hide latency. */
static uint64_t most_items(const survey *s, const kp_op *kernel, bool shares_rows)
{
    bool rereads = s->items->axis == 0 && s->has_nested_load;
    uint64_t grid_allows =
        (uint64_t)kp_attribute_int(&kernel->attributes, "kp.most_items", KP_MOST_ITEMS);
    uint64_t count = shares_rows ? 2 * BEST_COUNT : BEST_COUNT;

    if (s->has_loop_in_turn || s->has_private || !s->touches_global ||
        (s->has_loop && !s->own_loads && !s->common_loads))
        return 1;
    if (s->has_dynamic_shared || has_shared_parameter(kernel) || s->costly_ops > 1 || rereads)
        count = 2;
    while (count > 1 && count > grid_allows)
        count /= 2;
    return count;
}

static uint32_t choose_count(const survey *s, kp_op *kernel)
{
    bool shares_loads = 4 * s->common_loads >= s->own_loads && s->common_loads >= LOOP_WEIGHT;
    bool shares_rows = shares_loads && s->items->axis > 0;
    uint64_t registers = kp_items_registers(s->items, kernel);
    uint64_t ops = kp_region_size(kernel->regions[0]);
    uint64_t shared_bytes = kp_static_shared_bytes(kernel);
    uint64_t count = most_items(s, kernel, shares_rows);

    for (; count > 1; count /= 2) {
        uint64_t threads = threads_of(s->items) / count;
        if (threads >= (shares_rows ? KP_WARP_SIZE : FEWEST_THREADS) &&
            count * registers <= MOST_REGISTERS && count * ops <= MOST_OPS &&
            shared_bytes <= threads * MOST_SHARED_BYTES &&
            (shares_loads || count * s->loaded_bytes <= BYTES_IN_FLIGHT))
            break;
    }
    return (uint32_t)count;
}

/* These two would speak of the shrunken block. */
static bool fix_launch_value(kp_op *op, void *data)
{
    const uint32_t *block = data;
    kp_builder b = kp_before(op);

    if (op->kind != KP_OP_BLOCK_SIZE && op->kind != KP_OP_THREAD_INDEX)
        return false;
    kp_value *value =
        kp_build_int(&b, KP_I32, op->kind == KP_OP_BLOCK_SIZE ? block[op->immediate] : 0);
    for (uint32_t axis = 3; op->kind == KP_OP_THREAD_INDEX && axis-- > 0;) {
        value =
            kp_build_binary(&b, KP_OP_ADD, kp_build_binary_int(&b, KP_OP_MUL, value, block[axis]),
                            kp_build_value(&b, KP_OP_THREAD_ID, KP_I32, axis, 0, NULL));
    }
    kp_op_replace(op, value);
    return true;
}

/* A copy of a region for one item finds that item's id only if it is defined outside. */
static bool raise_thread_id(kp_op *op, void *body)
{
    kp_builder b = kp_at_start(body);

    if (op->kind != KP_OP_THREAD_ID || op->parent == body)
        return false;
    kp_build_move(&b, op);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *kernel)
{
    const char *layout = kp_step_option(step, "layout");
    uint64_t count = kp_step_number(step, "items");
    kp_region *body = kernel->regions[0];
    uint32_t block[3];

    if (count > KP_MOST_ITEMS || (count & (count - 1)))
        return kp_step_refuse(step, kernel, "items must be a power of two up to %d", KP_MOST_ITEMS);
    if (*layout && strcmp(layout, "adjacent") != 0 && strcmp(layout, "spread") != 0)
        return kp_step_refuse(step, kernel, "layout must be 'adjacent' or 'spread'");
    if (count == 1 || !kp_op_is_kernel(kernel) || !kp_kernel_fixed_block(kernel, block) ||
        2 * kp_region_height(body) + 2 > KP_MAX_NESTING || kp_region_size(body) > MOST_OPS)
        return KP_UNCHANGED;

    bool changed = kp_region_walk(body, fix_launch_value, block);
    changed |= kp_region_walk(body, raise_thread_id, body);
    uint32_t axis = block[2] > 1 ? 2 : block[1] > 1;
    kp_items items = kp_items_study(kernel, block, axis);
    survey s = {.items = &items};
    survey_region(&s, body, (place){.weight = 1}, false);
    if (!count)
        count = choose_count(&s, kernel);
    while (count > 1 && (s.is_barred || !can_divide(&s, (uint32_t)count)))
        count /= 2;

    /* Spread rows leave a warp the rows that the source gave it, and so its shared memory banks. */
    bool are_adjacent =
        *layout ? strcmp(layout, "adjacent") == 0 : axis > 0 && !kp_static_shared_bytes(kernel);
    if (count > 1)
        kp_items_jam(&items, kernel, (uint32_t)count, are_adjacent && !s.has_warps);
    kp_items_free(&items);
    return kp_changed_if(changed || count > 1);
}

const kp_pass kp_pass_coarsen = {
    .size = sizeof(kp_pass),
    .name = "coarsen",
    .summary = "Give each thread several work-items, and shrink the block to match",
    .run_function = run,
    .options = (const char *const[]){"items=0", "layout=", NULL},
};
