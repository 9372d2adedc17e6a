/* Where the processor has no gather or scatter of the kind, LLVM goes through the lanes with a
 * branch for each one that may be off, and takes their addresses out of a vector. This pass keeps
 * it from that. */
#include "../math-common/formula.h"
#include "compiler.h"

typedef struct lowering {
    kp_builder *b;
    bool has_masks; /* and so gathers and scatters of words */
} lowering;

static kp_type like(const kp_value *vector, kp_type element)
{
    return kp_type_vector(element, kp_type_lanes(kp_value_type(vector)));
}

/* The op that adds a vector of indices to one base, if that is what the pointers are. */
static const kp_op *indexing_of(const kp_value *pointers)
{
    const kp_op *op = kp_value_op(pointers);
    return op && kp_op_is(op, "llvm.getelementptr") &&
                   !kp_type_lanes(kp_value_type(kp_op_operand(op, 0)))
               ? op
               : NULL;
}

/* Gathers the aligned words around bytes or halves. Such a word lies in the same page. */
static bool gather_words(kp_builder *b, kp_op *op)
{
    enum { WORD = 4 };
    const kp_op *address = indexing_of(kp_op_operand(op, 0));
    kp_type type = kp_value_type(kp_op_result(op, 0));

    if (!address || kp_op_immediate(op) * 8 < kp_type_bits(type))
        return false;

    kp_value *base = kp_op_operand(address, 0);
    kp_value *bytes = kp_op_operand(address, 1);
    uint32_t space = kp_type_space(kp_value_type(base));
    if (space != KP_SPACE_SHARED && space != KP_SPACE_PRIVATE)
        bytes = kp_build_resize(b, bytes, like(bytes, KP_I64), true);
    bytes = WITH_INT("arith.muli", bytes, kp_op_immediate(address));
    kp_value *skew = WITH_INT("arith.andi", CAST("llvm.ptrtoint", base, KP_I64), WORD - 1);
    base = kp_build_address(b, base, WITH_INT("arith.muli", skew, -1), 1);
    skew = kp_build_resize(b, skew, kp_type_element(kp_value_type(bytes)), false);
    bytes = BINARY("arith.addi", bytes, kp_build_broadcast(b, skew, kp_type_lanes(type)));

    kp_value *operands[] = {kp_build_address(b, base, WITH_INT("arith.andi", bytes, -WORD), 1),
                            kp_op_operand(op, 1)};
    kp_value *words = kp_build_value(b, kp_op_kind(op), like(bytes, KP_I32), WORD, 2, operands);
    kp_value *within = kp_build_resize(b, bytes, like(bytes, KP_I32), false);
    within = WITH_INT("arith.shli", WITH_INT("arith.andi", within, WORD - 1), 3);
    kp_value *result = kp_build_resize(b, BINARY("arith.shrui", words, within),
                                       like(bytes, kp_type_int(kp_type_bits(type))), false);
    kp_op_replace(op, kp_value_type(result) == type ? result : CAST("arith.bitcast", result, type));
    return true;
}

static bool is_constant(const kp_value *mask)
{
    uint64_t bits;
    return kp_value_as_uint(mask, &bits);
}

/* Sends the lanes that are off to memory that nothing else uses. */
static bool divert_idle_lanes(kp_builder *b, kp_op *op)
{
    uint32_t last = kp_op_operand_count(op) - 1;
    kp_value *mask = kp_op_operand(op, last);
    kp_value *pointers = kp_op_operand(op, last - 1);

    if (is_constant(mask))
        return false;

    kp_value *spare = CAST("llvm.ptrtoint", kp_build_private(b, sizeof(uint64_t), 8), KP_I64);
    spare = CAST("llvm.inttoptr", spare, kp_type_element(kp_value_type(pointers)));
    spare = kp_build_broadcast(b, spare, kp_type_lanes(kp_value_type(mask)));
    kp_op_set_operand(op, last - 1, SELECT(mask, pointers, spare));
    kp_op_set_operand(op, last, kp_build_int(b, kp_value_type(mask), 1));
    if (!kp_op_result_count(op))
        return true;

    kp_value *loaded = kp_op_result(op, 0);
    kp_builder_after(b, op);
    kp_value *zero = kp_build_zero(b, kp_value_type(loaded));
    kp_value *chosen = SELECT(mask, zero, zero);
    kp_value_replace_uses(loaded, chosen);
    kp_op_set_operand(kp_value_op(chosen), 1, loaded);
    return true;
}

/* Works a lane's address out from scalars where it can, as moving it out of a vector is slow. */
static kp_value *lane_of(kp_builder *b, kp_value *vector, uint32_t lane)
{
    const kp_op *op = kp_value_op(vector);
    kp_type element = kp_type_element(kp_value_type(vector));

    if (!kp_type_lanes(kp_value_type(vector)))
        return vector;
    if (op && kp_op_is(op, "vector.broadcast"))
        return kp_op_operand(op, 0);
    if (op && kp_op_is(op, "vector.from_elements"))
        return kp_op_operand(op, lane);
    if (op && kp_op_is(op, "vector.shuffle")) {
        size_t count;
        int64_t from = kp_attribute_ints(kp_op_attributes(op), "mask", &count)[lane];
        uint32_t width = kp_type_lanes(kp_value_type(kp_op_operand(op, 0)));
        if (from >= 0 && kp_type_is_pointer(element))
            return lane_of(b, kp_op_operand(op, from >= width), (uint32_t)from % width);
    }
    if (op && (kp_op_is(op, "arith.extsi") || kp_op_is(op, "arith.extui")))
        return kp_build_cast(b, kp_op_kind(op), lane_of(b, kp_op_operand(op, 0), lane), element);
    if (!op || !kp_op_is(op, "llvm.getelementptr"))
        return kp_build_extract(b, vector, lane);

    kp_value *base = lane_of(b, kp_op_operand(op, 0), lane);
    return kp_build_address(b, base, lane_of(b, kp_op_operand(op, 1), lane), kp_op_immediate(op));
}

static bool access_each_lane(kp_builder *b, kp_op *op)
{
    bool stores = !kp_op_result_count(op);
    kp_value *pointers = kp_op_operand(op, stores);
    kp_type type = kp_value_type(stores ? kp_op_operand(op, 0) : kp_op_result(op, 0));
    kp_value *loaded[CPU_MOST_LANES];
    uint64_t is_on;

    if (!kp_value_as_uint(kp_op_operand(op, stores + 1U), &is_on) || !is_on ||
        kp_type_lanes(type) > CPU_MOST_LANES)
        return false;
    for (uint32_t lane = 0; lane < kp_type_lanes(type); lane++) {
        kp_value *pointer = lane_of(b, pointers, lane);
        if (stores)
            kp_build_store(b, lane_of(b, kp_op_operand(op, 0), lane), pointer, kp_op_immediate(op));
        else
            loaded[lane] = kp_build_load(b, kp_type_element(type), pointer, kp_op_immediate(op));
    }
    if (stores)
        kp_op_erase(op);
    else
        kp_op_replace(op, kp_build_value(b, kp_kind_named("vector.from_elements"), type, 0,
                                         kp_type_lanes(type), loaded));
    return true;
}

static bool visit(kp_op *op, void *data)
{
    const lowering *l = data;
    bool gathers = kp_op_is(op, "kp.gather");

    if ((!gathers && !kp_op_is(op, "kp.scatter")) || (kp_op_flags(op) & KP_FLAG_VOLATILE))
        return false;
    kp_type type = kp_value_type(gathers ? kp_op_result(op, 0) : kp_op_operand(op, 0));
    if (l->has_masks && kp_type_bits(type) >= 32)
        return false;
    kp_builder_before(l->b, op);
    if (l->has_masks ? gathers && gather_words(l->b, op) : access_each_lane(l->b, op))
        return true;
    return divert_idle_lanes(l->b, op);
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    const kp_target *target = kp_step_target(step);
    lowering l = {kp_builder_create(kp_op_ir(function)),
                  target && (target->features & KP_FEATURE_CHEAP_MASKS)};

    return kp_region_walk(kp_op_region(function, 0), visit, &l) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass cpu_pass_lower_gathers = {
    .size = sizeof(kp_pass),
    .name = "cpu-lower-gathers",
    .summary = "Keeps the gathers and scatters that the processor lacks free of branches",
    .run_function = run,
    .phase = "lower",
    .backend = "cpu",
};
