/* Replaces the masked accesses that a processor without mask registers lacks or is slow at. LLVM
 * would branch for each lane, and data often makes such branches impossible to predict. */
#include "../math-common/formula.h"
#include "compiler.h"
#include "program.h"

typedef struct access {
    kp_op *op;
    kp_value *stored; /* NULL for a load */
    kp_value *pointer;
    kp_value *mask;
    kp_type type;
} access;

typedef struct lowering {
    kp_builder *b;
    kp_region *body;
    bool masks_words; /* in one instruction */
    bool needs_margin;
    kp_value *spare; /* memory for lanes that are off */
} lowering;

/* With a lane on, the others lie within the scratch's margins. With none, the address may be wild.
 */
static kp_value *pointer_in_scratch(kp_builder *b, const access *a)
{
    kp_value *bits = CAST("kp.mask_bits", a->mask, KP_I64);
    kp_op *margin = kp_build_op(b, KP_KIND_FOREIGN, 0, NULL);

    kp_op_set_symbol(margin, CPU_SCRATCH_OP);
    kp_value *spare = kp_op_add_result(margin, kp_value_type(a->pointer));
    return SELECT(kp_build_compare_int(b, KP_NE, bits, 0), a->pointer, spare);
}

/* One host thread owns shared memory, so it can write back what a lane that is off would leave. */
static kp_value *blend(kp_builder *b, const access *a)
{
    kp_value *pointer = pointer_in_scratch(b, a);
    kp_value *old = kp_build_load(b, a->type, pointer, kp_op_immediate(a->op));

    if (!a->stored)
        return old;
    /* Or LLVM makes a masked store of it again. */
    kp_op_set_flags(kp_value_op(old), KP_FLAG_VOLATILE);
    kp_build_store(b, SELECT(a->mask, a->stored, old), pointer, kp_op_immediate(a->op));
    return NULL;
}

static kp_value *divert_idle_lanes(lowering *l, const access *a)
{
    kp_builder *b = l->b;
    kp_type element = kp_type_element(a->type);
    uint32_t lanes = kp_type_lanes(a->type);
    kp_value *loaded[CPU_MOST_LANES];

    if (!l->spare) {
        kp_builder_at_start(b, l->body);
        l->spare = CAST("llvm.ptrtoint", kp_build_private(b, CPU_SCRATCH_MARGIN, 8), KP_I64);
        kp_builder_before(b, a->op);
    }
    kp_value *distance = BINARY("arith.subi", CAST("llvm.ptrtoint", a->pointer, KP_I64), l->spare);
    kp_value *bits = CAST("kp.mask_bits", a->mask, KP_I64);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        /* LLVM would turn a select into a branch. */
        kp_value *is_on = WITH_INT("arith.shrsi", WITH_INT("arith.shli", bits, 63 - lane), 63);
        kp_value *start = BINARY("arith.addi", l->spare, BINARY("arith.andi", distance, is_on));
        kp_value *pointer =
            kp_build_offset(b, CAST("llvm.inttoptr", start, kp_value_type(a->pointer)),
                            (int64_t)lane * kp_type_bytes(element));
        if (a->stored)
            kp_build_store(b, kp_build_extract(b, a->stored, lane), pointer, 1);
        else
            loaded[lane] = kp_build_load(b, element, pointer, 1);
    }
    return a->stored ? NULL
                     : kp_build_value(b, kp_kind_named("vector.from_elements"), a->type, 0, lanes,
                                      loaded);
}

static bool lower(kp_op *op, void *data)
{
    lowering *l = data;
    kp_builder *b = l->b;
    bool stores = kp_op_is(op, "kp.masked_store");

    if (!stores && !kp_op_is(op, "kp.masked_load"))
        return false;

    access a = {op, stores ? kp_op_operand(op, 0) : NULL, kp_op_operand(op, stores),
                kp_op_operand(op, stores + 1U),
                kp_value_type(stores ? kp_op_operand(op, 0) : kp_op_result(op, 0))};
    bool is_shared = kp_type_space(kp_value_type(a.pointer)) == KP_SPACE_SHARED;
    const kp_op *made_by = kp_value_op(a.mask);
    if (kp_type_bytes(a.type) > CPU_SCRATCH_MARGIN || kp_type_lanes(a.type) > CPU_MOST_LANES ||
        (kp_op_flags(op) & KP_FLAG_VOLATILE) ||
        (l->masks_words && kp_type_bits(a.type) >= 32 && !(is_shared && stores)) ||
        (!is_shared && made_by && kp_op_is(made_by, "vector.from_elements")))
        return false;

    kp_builder_before(b, op);
    kp_value *loaded = is_shared ? blend(b, &a) : divert_idle_lanes(l, &a);
    l->needs_margin |= is_shared;
    if (loaded)
        kp_op_replace(op, SELECT(a.mask, loaded, kp_build_zero(b, a.type)));
    else
        kp_op_erase(op);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    const kp_target *target = kp_step_target(step);

    if (!target || (target->features & KP_FEATURE_CHEAP_MASKS))
        return KP_UNCHANGED;

    lowering l = {.b = kp_builder_create(kp_op_ir(function)),
                  .body = kp_op_region(function, 0),
                  .masks_words = target->vector_bits >= 256};
    bool changed = kp_region_walk(l.body, lower, &l);
    if (l.needs_margin)
        kp_attribute_set_int(kp_op_attributes(function), CPU_SCRATCH_BYTES, CPU_SCRATCH_MARGIN);
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass cpu_pass_lower_masks = {
    .size = sizeof(kp_pass),
    .name = "cpu-lower-masks",
    .summary = "Keeps the masked accesses that the processor lacks free of branches",
    .run_function = run,
    .phase = "lower",
    .backend = "cpu",
};
