/* Prefetches what the processor's own prefetchers cannot foresee. A block of several rows touches a
 * line or two in each of many distant places, so it asks for the lines of a later block. So does
 * a block with barriers, as memory would lie idle while it works on what it has read. A loop that
 * strides across the grid asks for the lines of a later trip. */
#include "compiler.h"

enum { BLOCKS_AHEAD = 2, TRIPS_AHEAD = 4, LARGEST_ADDRESS = 32, MOST_PREFETCHES = 64 };

typedef struct prefetcher {
    kp_builder *b;
    bool has_rows;
    bool has_phases;
    uint32_t count;
    kp_map *asked; /* from an address to the region in which it was last prefetched */
} prefetcher;

/* An address as it will be when `variable` has grown by `step` times `distance`. */
typedef struct forecast {
    kp_builder *b;
    const kp_value *variable; /* NULL for the block's x */
    kp_value *step;
    uint64_t distance;
    int budget;
} forecast;

static bool is_variable(const forecast *f, const kp_value *value)
{
    const kp_op *op = kp_value_op(value);

    if (f->variable)
        return value == f->variable;
    return op && kp_op_is(op, "kp.block_id") && kp_op_immediate(op) == 0;
}

/* Gives `value` itself where it does not depend on the variable in a way that can be seen. */
static kp_value *foresee(forecast *f, kp_value *value)
{
    const kp_op *op = kp_value_op(value);
    kp_value *operands[3];
    bool differs = false;

    if (is_variable(f, value)) {
        kp_value *ahead = kp_build_int(f->b, kp_value_type(value), f->distance);
        if (f->step)
            ahead = kp_build_binary(f->b, kp_kind_named("arith.muli"), f->step, ahead);
        return kp_build_binary(f->b, kp_kind_named("arith.addi"), value, ahead);
    }
    if (!op || kp_op_region_count(op) || kp_op_effects(op) || kp_op_operand_count(op) > 3 ||
        kp_type_lanes(kp_value_type(value)) || f->budget-- <= 0)
        return value;
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        operands[i] = foresee(f, kp_op_operand(op, i));
        differs |= operands[i] != kp_op_operand(op, i);
    }
    if (!differs)
        return value;
    return kp_build_value(f->b, kp_op_kind(op), kp_value_type(value), kp_op_immediate(op),
                          kp_op_operand_count(op), operands);
}

static kp_op *loop_around(const kp_op *op)
{
    kp_op *outer = kp_region_owner(kp_op_parent(op));
    while (outer && !kp_op_is(outer, "scf.while") && !kp_op_is(outer, "scf.for"))
        outer = kp_region_owner(kp_op_parent(outer));
    return outer;
}

/* Finds a counter of a masked loop that grows by an amount known only at run time. */
static bool find_wide_stride(const kp_op *loop, const kp_op *access, forecast *f)
{
    if (!kp_op_is(loop, "scf.while"))
        return false;

    const kp_region *body = kp_op_region(loop, 1);
    const kp_op *yield = kp_region_last(body);
    for (uint32_t i = 0; i < kp_op_operand_count(yield); i++) {
        const kp_op *next = kp_value_op(kp_op_operand(yield, i));
        if (!next || !kp_op_is(next, "arith.addi") ||
            kp_type_lanes(kp_value_type(kp_op_operand(yield, i))))
            continue;
        for (uint32_t side = 0; side < 2; side++) {
            const kp_op *source = kp_value_op(kp_op_operand(next, 1 - side));
            f->variable = kp_op_operand(next, side);
            f->step = kp_op_operand(next, 1 - side);
            if (!kp_value_op(f->variable) && kp_value_region(f->variable) == body && source &&
                !kp_op_contains(loop, source) && !kp_op_is(source, "arith.constant"))
                return kp_op_contains(loop, access);
        }
    }
    return false;
}

/* Neighbours a few bytes apart share a line, and so a prefetch. */
static kp_value *line_of(kp_value *pointer)
{
    const kp_op *op = kp_value_op(pointer);
    int64_t index;

    if (op && kp_op_is(op, "llvm.getelementptr") && kp_value_as_int(kp_op_operand(op, 1), &index) &&
        index > -CPU_LINE_BYTES && index < CPU_LINE_BYTES && kp_op_immediate(op) == 1)
        return kp_op_operand(op, 0);
    return pointer;
}

static bool prefetch_for(kp_op *op, void *data)
{
    prefetcher *p = data;
    bool loads = kp_op_is(op, "llvm.load") || kp_op_is(op, "kp.masked_load");

    if (!loads && !kp_op_is(op, "llvm.store") && !kp_op_is(op, "kp.masked_store"))
        return false;

    kp_type type = kp_value_type(loads ? kp_op_result(op, 0) : kp_op_operand(op, 0));
    kp_value *pointer = line_of(kp_op_operand(op, !loads));
    const kp_op *loop = loop_around(op);
    if (!kp_type_lanes(type) || kp_type_space(kp_value_type(pointer)) != KP_SPACE_GLOBAL || !loop ||
        p->count == MOST_PREFETCHES || kp_map_get(p->asked, pointer) == kp_op_parent(op))
        return false;

    forecast f = {p->b, .distance = TRIPS_AHEAD, .budget = LARGEST_ADDRESS};
    if (!loop_around(loop) && (p->has_rows || p->has_phases)) {
        f.distance = BLOCKS_AHEAD;
    } else if (!loads || !find_wide_stride(loop, op, &f)) {
        if (p->has_rows || !p->has_phases)
            return false;
        f = (forecast){p->b, .distance = 1, .budget = LARGEST_ADDRESS};
    }

    kp_builder_before(p->b, op);
    kp_value *later = foresee(&f, pointer);
    if (later == pointer)
        return false;
    for (uint32_t offset = 0; offset < kp_type_bytes(type); offset += CPU_LINE_BYTES) {
        kp_value *line = kp_build_offset(p->b, later, offset);
        kp_op_set_symbol(kp_build_op(p->b, KP_KIND_FOREIGN, 1, &line), CPU_PREFETCH_OP);
    }
    kp_map_set(p->asked, pointer, kp_op_parent(op));
    p->count++;
    return true;
}

static kp_outcome prefetch(kp_step *step, kp_op *function)
{
    uint32_t block[3];
    prefetcher p = {.b = kp_builder_create(kp_op_ir(function)), .asked = kp_map_create()};

    (void)step;
    p.has_rows = kp_kernel_fixed_block(function, block) && block[1] * block[2] > 1;
    uint32_t loops = 0;
    for (kp_op *op = kp_region_first(kp_op_region(function, 0)); op; op = kp_op_next(op))
        loops += kp_op_is(op, "scf.while");
    p.has_phases = loops > 1;
    bool changed = kp_region_walk(kp_op_region(function, 0), prefetch_for, &p);
    kp_map_free(p.asked);
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass cpu_pass_prefetch = {
    .size = sizeof(kp_pass),
    .name = "cpu-prefetch",
    .summary = "Prefetches for later blocks, and for loops that stride across the grid",
    .run_function = prefetch,
    .phase = "lower",
    .backend = "cpu",
};
