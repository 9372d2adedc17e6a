/* Says which memory each barrier has to order. Ordering global memory makes a GPU wait for its
 * loads and stores in flight, and most barriers only guard shared memory.
 *
 * All threads of a block pass the same barriers by now. So two global accesses that conflict need
 * only one barrier between them to order them, and that is the last. */
#include "../compiler.h"
#include "access.h"

/* What code may do to global memory. A signal is a read that may show another block's progress. */
enum { READS = 1, WRITES = 2, SIGNALS = 4, WAITS = 8, FENCES = 16, ACCESSES = READS | WRITES };

typedef struct scoping {
    kp_builder *b;
    kp_map *added;
    kp_map *upcoming; /* by barrier: what may follow it, up to the next */
    kp_arena *arena;
    bool has_fence;
} scoping;

static uint32_t own_effects(const kp_op *op)
{
    vulkan_access access = vulkan_access_of(op);

    if (kp_op_is(op, "gpu.barrier"))
        return WAITS;
    if (kp_op_is(op, "kp.fence"))
        return kp_op_immediate(op) == KP_SCOPE_BLOCK ? 0 : FENCES;
    for (uint32_t i = 0; kp_op_kind(op) == KP_KIND_FOREIGN && i < kp_op_operand_count(op); i++) {
        if (kp_value_type(kp_op_operand(op, i)) == kp_type_pointer(KP_SPACE_GLOBAL))
            return ACCESSES;
    }
    if (access.space != KP_SPACE_GLOBAL || kp_attribute_has(kp_op_attributes(op), VULKAN_READ_ONLY))
        return 0;
    if (access.writes)
        return access.is_atomic ? WRITES | SIGNALS : WRITES;
    return kp_op_flags(op) & KP_FLAG_VOLATILE ? READS | SIGNALS : READS;
}

static bool add_effects(kp_op *op, void *effects)
{
    *(uint32_t *)effects |= own_effects(op);
    return false;
}

static uint32_t effects_inside(const kp_op *op)
{
    uint32_t effects = 0;

    for (uint32_t i = 0; i < kp_op_region_count(op); i++)
        kp_region_walk(kp_op_region(op, i), add_effects, &effects);
    return effects;
}

static bool is_loop(const kp_op *op)
{
    return kp_op_is(op, "scf.for") || kp_op_is(op, "scf.while");
}

/* One more barrier after a loop that only reads orders those reads once, not in each round. */
static void close_loops(scoping *s, const kp_region *region)
{
    for (kp_op *op = kp_region_first(region); op; op = kp_op_next(op)) {
        for (uint32_t i = 0; !is_loop(op) && i < kp_op_region_count(op); i++)
            close_loops(s, kp_op_region(op, i));
        if (!is_loop(op) || (effects_inside(op) & (ACCESSES | WAITS)) != (READS | WAITS))
            continue;
        kp_builder_after(s->b, op);
        kp_op *barrier = kp_build_op(s->b, kp_kind_named("gpu.barrier"), 0, NULL);
        kp_map_set(s->added, barrier, barrier);
    }
}

/* Takes what may follow the region before a barrier comes, and gives the same for its start. */
static uint32_t look_ahead(scoping *s, const kp_region *region, uint32_t upcoming)
{
    for (const kp_op *op = kp_region_last(region); op; op = kp_op_previous(op)) {
        if (kp_op_is(op, "gpu.barrier")) {
            uint32_t *noted = kp_arena_allocate(s->arena, 1, sizeof *noted);
            *noted = upcoming & ACCESSES;
            kp_map_set(s->upcoming, op, noted);
            upcoming = 0;
            continue;
        }
        uint32_t at_end = upcoming | (is_loop(op) ? effects_inside(op) : 0);
        upcoming |= own_effects(op);
        for (uint32_t i = 0; i < kp_op_region_count(op); i++)
            upcoming |= look_ahead(s, kp_op_region(op, i), at_end);
    }
    return upcoming;
}

/* Returns what stays unordered after it. */
static uint32_t scope_barrier(scoping *s, kp_op *barrier, uint32_t pending)
{
    uint32_t upcoming = *(const uint32_t *)kp_map_get(s->upcoming, barrier);

    /* CUDA's last-block reduction has a fence on the writers' side only. */
    if (s->has_fence && (pending & SIGNALS) && upcoming) {
        kp_attribute_set_unit(kp_op_attributes(barrier), VULKAN_DEVICE_WIDE);
        return 0;
    }
    if ((pending & ACCESSES) && upcoming && ((pending | upcoming) & WRITES))
        return 0;
    if (kp_map_get(s->added, barrier))
        kp_op_erase(barrier);
    else
        kp_attribute_set_unit(kp_op_attributes(barrier), VULKAN_SHARED_ONLY);
    return pending;
}

/* Takes what no barrier has ordered at the region's start, and gives the same for its end. */
static uint32_t scope_region(scoping *s, const kp_region *region, uint32_t pending)
{
    for (kp_op *op = kp_region_first(region), *next; op; op = next) {
        next = kp_op_next(op);
        if (kp_op_is(op, "gpu.barrier")) {
            pending = scope_barrier(s, op, pending);
            continue;
        }
        uint32_t at_start = pending | (is_loop(op) ? effects_inside(op) : 0);
        pending |= own_effects(op);
        for (uint32_t i = 0; i < kp_op_region_count(op); i++)
            pending |= scope_region(s, kp_op_region(op, i), at_start);
    }
    return pending;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    const kp_region *body = kp_op_region(function, 0);
    uint32_t effects = effects_inside(function);

    (void)step;
    if (!(effects & WAITS))
        return KP_UNCHANGED;

    scoping s = {
        .b = kp_builder_create(kp_op_ir(function)),
        .added = kp_map_create(),
        .upcoming = kp_map_create(),
        .arena = kp_arena_create(),
        .has_fence = effects & FENCES,
    };
    close_loops(&s, body);
    look_ahead(&s, body, 0);
    scope_region(&s, body, 0);
    kp_map_free(s.upcoming);
    kp_arena_free(s.arena);
    kp_map_free(s.added);
    return KP_CHANGED;
}

const kp_pass vulkan_pass_scope_barriers = {
    .size = sizeof(kp_pass),
    .name = "vulkan-scope-barriers",
    .summary = "Finds the barriers that need to order shared memory only",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};
