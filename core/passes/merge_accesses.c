/* Merges loads or stores of neighbouring elements into one of 2 or 4 lanes, where the address is
 * proved to be a multiple of the whole size. Loads move up to the first, and stores down to the
 * last. */
#include "analysis/neighbours.h"
#include "ir/signature.h"
#include "passes/passes.h"

enum { WIDEST = 16, MOST_LANES = 4, DEEPEST_POINTER = 12 };

/* Alignment */

static uint64_t common_alignment(uint64_t x, uint64_t y)
{
    uint64_t both = x | y | WIDEST;
    return both & -both;
}

static uint64_t step_alignment(const kp_ranges *ranges, const kp_op *address)
{
    uint64_t index;

    if (!kp_value_as_uint(kp_operand(address, 1), &index))
        index = ~kp_known_zeros(ranges, kp_operand(address, 1));
    return common_alignment((index & -index) * address->immediate, 0);
}

static uint64_t alignment_of(const kp_ranges *ranges, const kp_value *pointer, int depth);

/* What an scf.while's test passes on, as that result or argument of its body. */
static const kp_value *passed_on(const kp_op *loop, const kp_value *value)
{
    return kp_operand(loop->regions[0]->last, value->index + 1);
}

/* For an argument of a loop's first region: the alignment of its start and of its steps. */
static uint64_t carried_alignment(const kp_ranges *ranges, const kp_op *loop,
                                  const kp_value *carried, int depth)
{
    bool is_for = loop->kind == KP_OP_FOR;
    const kp_region *body = loop->regions[!is_for];
    uint32_t index = carried->index - is_for;
    const kp_value *next = kp_operand(body->last, index);
    uint64_t steps = WIDEST;

    for (; kp_defined_by(next, KP_OP_ADDRESS); next = kp_operand(next->op, 0))
        steps = common_alignment(steps, step_alignment(ranges, next->op));
    if (!is_for && !next->op && next->region == body)
        next = passed_on(loop, next);
    if (next != carried)
        return 1;
    return common_alignment(
        steps, alignment_of(ranges, kp_operand(loop, (is_for ? KP_FOR_BOUNDS : 0) + index), depth));
}

static uint64_t alignment_of(const kp_ranges *ranges, const kp_value *pointer, int depth)
{
    const kp_op *op = pointer->op ? pointer->op : pointer->region->owner;

    if (depth-- == 0)
        return 1;
    switch (op->kind) {
    case KP_OP_ADDRESS:
        return common_alignment(step_alignment(ranges, op),
                                alignment_of(ranges, kp_operand(op, 0), depth));
    case KP_OP_FOR:
        return carried_alignment(
            ranges, op, pointer->op ? op->regions[0]->arguments[pointer->index + 1] : pointer,
            depth);
    case KP_OP_WHILE:
        if (!pointer->op && pointer->region == op->regions[0])
            return carried_alignment(ranges, op, pointer, depth);
        return alignment_of(ranges, passed_on(op, pointer), depth);
    case KP_OP_ARGUMENT:
        return (uint64_t)kp_attribute_int(&op->attributes, "alignment", 1);
    case KP_OP_ADDRESS_OF:
        return kp_global_alignment(kp_ir_find(kp_op_ir(op), op->symbol));
    case KP_OP_DYNAMIC_SHARED:
        return WIDEST;
    default:
        return 1;
    }
}

/* Merging */

/* Fills `lanes` with the members that follow lanes[0] in memory. */
static bool find_lanes(kp_access *members, size_t member_count, uint32_t count, kp_access **lanes)
{
    for (uint32_t lane = 1; lane < count; lane++) {
        lanes[lane] = NULL;
        for (size_t i = 0; i < member_count && !lanes[lane]; i++) {
            if (members[i].op && members[i].offset == lanes[0]->offset + lane * lanes[0]->size)
                lanes[lane] = &members[i];
        }
        if (!lanes[lane])
            return false;
    }
    return true;
}

static void merge(kp_access *const *lanes, uint32_t count)
{
    const kp_access *place = lanes[0];
    bool stores = place->op->kind == KP_OP_STORE;
    kp_type type = kp_type_vector(kp_access_type(place->op), count);
    kp_value *values[MOST_LANES];

    for (uint32_t lane = 1; lane < count; lane++)
        place = (lanes[lane] > place) == stores ? lanes[lane] : place;

    kp_builder b = kp_before(place->op);
    kp_value *pointer = (kp_value *)place->base;
    if (lanes[0]->offset)
        pointer = kp_build_offset(&b, pointer, (int64_t)lanes[0]->offset);

    kp_value *loaded = stores ? NULL : kp_build_load(&b, type, pointer, kp_type_bytes(type));
    for (uint32_t lane = 0; lane < count; lane++)
        values[lane] = stores ? kp_operand(lanes[lane]->op, 0) : kp_build_extract(&b, loaded, lane);
    if (stores)
        kp_build_store(&b, kp_build_value(&b, KP_OP_FROM_ELEMENTS, type, 0, count, values), pointer,
                       kp_type_bytes(type));
    for (uint32_t lane = 0; lane < count; lane++) {
        if (!stores)
            kp_value_replace_uses(lanes[lane]->op->results[0], values[lane]);
        kp_op_erase(lanes[lane]->op);
        lanes[lane]->op = NULL;
    }
}

static bool merge_group(kp_access *members, size_t member_count, void *ranges)
{
    uint64_t base = alignment_of(ranges, members[0].base, DEEPEST_POINTER);
    bool changed = false;

    for (uint32_t count = MOST_LANES; count > 1; count /= 2) {
        for (kp_access *first = members; first != members + member_count; first++) {
            kp_access *lanes[MOST_LANES] = {first};
            uint64_t bytes = count * first->size;
            if (!first->op || bytes > WIDEST ||
                (first->op->immediate < bytes && common_alignment(base, first->offset) < bytes) ||
                !find_lanes(members, member_count, count, lanes))
                continue;
            merge(lanes, count);
            changed = true;
        }
    }
    return changed;
}

/* Shared arrays get the widest alignment, unless the padding could push a launch past its limit. */
static bool align_shared(kp_op *kernel, const kp_target *target)
{
    kp_op **symbols = kp_reached_symbols(kernel);
    uint64_t padded = 0;
    bool changed = false;

    for (size_t i = 0; i < kp_array_count((void *)symbols); i++) {
        if (symbols[i]->kind == KP_OP_GLOBAL && kp_global_space(symbols[i]) == KP_SPACE_SHARED)
            padded = kp_round_up(padded, WIDEST) + kp_global_size(symbols[i]);
    }
    bool fits = padded == kp_static_shared_bytes(kernel) ||
                (target && padded <= target->max_shared_bytes / 2);
    for (size_t i = 0; fits && i < kp_array_count((void *)symbols); i++) {
        kp_op *global = symbols[i];
        if (global->kind != KP_OP_GLOBAL || kp_global_space(global) != KP_SPACE_SHARED ||
            kp_global_size(global) < WIDEST || kp_global_alignment(global) >= WIDEST)
            continue;
        kp_attribute_set_int(&global->attributes, "alignment", WIDEST);
        changed = true;
    }
    if (changed && kp_attribute_has(&kernel->attributes, "kp.shared_bytes"))
        kp_attribute_set_int(&kernel->attributes, "kp.shared_bytes",
                             (int64_t)kp_static_shared_bytes(kernel));
    kp_array_free((void *)symbols);
    return changed;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    const kp_ranges *ranges = kp_step_ranges(step, function);
    bool changed = kp_op_is_kernel(function) && align_shared(function, kp_step_target(step));

    return kp_changed_if(kp_visit_neighbours(function, merge_group, (void *)ranges) || changed);
}

const kp_pass kp_pass_merge_accesses = {
    .size = sizeof(kp_pass),
    .name = "merge-accesses",
    .summary = "Merge aligned loads and stores of neighbouring elements into wide ones",
    .run_function = run,
};
