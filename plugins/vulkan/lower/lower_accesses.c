/* Leaves only accesses that the device has: aligned ones, of sizes that it can store, and atomics
 * that it can do. What depends on an array's element type is left to vulkan-fit-arrays. */
#include "../compiler.h"
#include "classes.h"

enum { MAX_STEPS = 8, WIDEST_ACCESS = 16 };

typedef struct lowering {
    kp_step *step;
    kp_builder *b;
    vulkan_traits traits;
    kp_op **work;
} lowering;

static bool is_written(const vulkan_class *class)
{
    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++) {
        if (vulkan_access_of(class->accesses[i]).writes)
            return true;
    }
    return false;
}

/* Whether all of the class's pointers come from arguments, with that attribute if one is given. */
static bool is_from_arguments(const vulkan_class *class, const char *attribute)
{
    for (size_t i = 0; i < kp_array_count((void *)class->sources); i++) {
        if (!kp_op_is(class->sources[i], "kp.argument") ||
            (attribute && !kp_attribute_has(kp_op_attributes(class->sources[i]), attribute)))
            return false;
    }
    return true;
}

static bool is_carried(const kp_value *value)
{
    for (const kp_use *use = kp_value_first_use(value); use; use = kp_use_next(use)) {
        const kp_op *user = kp_use_op(use);
        if (kp_op_is(user, "scf.yield") ||
            (kp_op_is(user, "llvm.extractelement") && is_carried(kp_op_result(user, 0))))
            return true;
    }
    return false;
}

/* Whether the value follows from what its loop carries and constants, or a choice of them. */
static bool is_counted(const kp_value *value, const kp_region *body, int depth)
{
    const kp_op *op = kp_value_op(value);
    bool counted = op ? depth > 0 && !kp_op_effects(op) : kp_value_region(value) == body;

    if (op && !kp_op_operand_count(op))
        return kp_op_is(op, "arith.constant");
    for (uint32_t i = op && kp_op_is(op, "arith.select");
         counted && op && i < kp_op_operand_count(op); i++)
        counted = is_counted(kp_op_operand(op, i), body, depth - 1);
    return counted;
}

/* A driver unrolls such a loop into straight code, where it schedules loads well. */
static bool has_known_trips(const kp_region *body)
{
    const kp_op *yield = kp_region_last(body);

    for (uint32_t i = 0; i < kp_op_operand_count(yield); i++) {
        if (kp_value_type(kp_op_operand(yield, i)) == KP_I1)
            return is_counted(kp_op_operand(yield, i), body, 3);
    }
    return false;
}

/* A load for a loop's next trip. Were it read-only, a driver could move it past the barrier and the
 * work that was meant to hide its latency. */
static bool is_prefetch(const kp_op *load)
{
    const kp_op *later = load;

    if (!kp_op_result_count(load) || !is_carried(kp_op_result(load, 0)))
        return false;
    while (later && !kp_op_is(later, "gpu.barrier"))
        later = kp_op_next(later);
    return later && !has_known_trips(kp_op_parent(load));
}

/* `no_alias` may say only that arguments are apart: a pointer from memory can reach any of them. */
static void mark_read_only(kp_op *function)
{
    vulkan_class *classes = vulkan_classes_find(function, KP_SPACE_GLOBAL);
    bool writes_anywhere = false;

    for (size_t i = 0; i < kp_array_count(classes); i++)
        writes_anywhere |= is_written(&classes[i]) && !is_from_arguments(&classes[i], NULL);
    for (size_t i = 0; !writes_anywhere && i < kp_array_count(classes); i++) {
        if (is_written(&classes[i]) || !is_from_arguments(&classes[i], "no_alias"))
            continue;
        for (size_t j = 0; j < kp_array_count((void *)classes[i].accesses); j++) {
            if (!is_prefetch(classes[i].accesses[j]))
                kp_attribute_set_unit(kp_op_attributes(classes[i].accesses[j]), VULKAN_READ_ONLY);
        }
    }
    vulkan_classes_free(classes);
}

/* What follows from the object's own alignment. Copies often promise less than that. */
static uint64_t evident_alignment(const kp_value *pointer)
{
    uint64_t bits = WIDEST_ACCESS;

    for (int i = 0; i < MAX_STEPS && vulkan_defined_by(pointer, "llvm.getelementptr"); i++) {
        const kp_op *step = kp_value_op(pointer);
        uint64_t index;
        bits |=
            kp_op_immediate(step) * (kp_value_as_uint(kp_op_operand(step, 1), &index) ? index : 1);
        pointer = kp_op_operand(step, 0);
    }
    const kp_op *object = kp_value_op(pointer) ? vulkan_object_of(kp_value_op(pointer)) : NULL;
    if (!object)
        return 1;
    bits |= (uint64_t)kp_attribute_int(kp_op_attributes(object), "alignment", 16);
    return bits & -bits;
}

static bool can_store(const lowering *l, uint32_t bytes)
{
    return bytes >= 4 ||
           (bytes == 2 ? VULKAN_HAS(&l->traits, STORAGE16) : VULKAN_HAS(&l->traits, STORAGE8));
}

/* The least alignment at which an access can stay in one piece. */
static uint32_t needed_alignment(const lowering *l, const vulkan_access *access)
{
    uint32_t element_bytes = kp_type_bytes(kp_type_element(access->type));
    bool is_relaxed = !vulkan_is_local(access->space) && VULKAN_HAS(&l->traits, SCALAR_LAYOUT);

    return is_relaxed && element_bytes >= 4 ? element_bytes : access->bytes;
}

static void lower_plain(lowering *l, const vulkan_access *access)
{
    bool is_local = vulkan_is_local(access->space);
    uint32_t lanes = kp_type_lanes(access->type);
    bool is_odd = lanes == 1 || lanes == 3 || lanes > 4 || access->bytes > WIDEST_ACCESS;
    uint64_t alignment = kp_op_immediate(access->op);

    if (is_local && alignment < access->bytes && evident_alignment(access->pointer) > alignment) {
        alignment = evident_alignment(access->pointer);
        kp_op_set_immediate(access->op, alignment);
    }
    if (is_odd || alignment < needed_alignment(l, access)) {
        vulkan_split_access(l->b, access->op, (uint32_t)alignment, &l->work);
    } else if (access->bytes < 4 * lanes) {
        kp_op *packed = vulkan_pack_access(l->b, access->op);
        KP_PUSH(l->work, packed);
    } else if (!is_local && !can_store(l, access->bytes)) {
        vulkan_widen_access(l->b, access->op, KP_I32);
    }
}

static void lower_private_atomic(lowering *l, const vulkan_access *access)
{
    kp_builder *b = l->b;
    kp_op *op = access->op;
    kp_value *x = kp_op_operand(op, 1);

    kp_builder_before(b, op);
    kp_value *old = kp_build_load(b, access->type, access->pointer, 0);
    kp_value *updated =
        kp_op_is(op, "llvm.atomicrmw")
            ? kp_build_atomic_update(b, kp_op_immediate(op), old, x)
            : kp_build_select(b, kp_build_compare(b, KP_EQ, old, x), kp_op_operand(op, 2), old);
    kp_build_store(b, updated, access->pointer, 0);
    kp_op_replace(op, old);
}

static bool adds_floats(const vulkan_traits *traits, kp_type type, bool is_shared)
{
    if (type == KP_F32)
        return is_shared ? VULKAN_HAS(traits, SHARED_ATOMIC_ADD_F32)
                         : VULKAN_HAS(traits, ATOMIC_ADD_F32);
    return is_shared ? VULKAN_HAS(traits, SHARED_ATOMIC_ADD_F64)
                     : VULKAN_HAS(traits, ATOMIC_ADD_F64);
}

static bool needs_swap_loop(const vulkan_traits *traits, const vulkan_access *access)
{
    if (vulkan_is_atomic(access->op, KP_ATOMIC_EXCHANGE))
        return access->space == KP_SPACE_SHARED && VULKAN_HAS(traits, FRAGILE_EXCHANGE);
    return kp_op_is(access->op, "llvm.atomicrmw") && kp_op_immediate(access->op) > KP_ATOMIC_UMIN;
}

static kp_outcome lower_atomic(lowering *l, const vulkan_access *access)
{
    bool is_shared = access->space == KP_SPACE_SHARED;
    bool is_float_sum = vulkan_is_atomic(access->op, KP_ATOMIC_FADD);
    uint64_t wide = is_shared ? VULKAN_FEATURE(SHARED_ATOMIC64) : VULKAN_FEATURE(ATOMIC64);
    kp_type integer = kp_type_int(8 * access->bytes);

    if (access->space == KP_SPACE_PRIVATE) {
        lower_private_atomic(l, access);
        return KP_CHANGED;
    }
    if (access->bytes < 4) {
        vulkan_widen_access(l->b, access->op, KP_I32);
        return KP_CHANGED;
    }
    if (is_float_sum && adds_floats(&l->traits, access->type, is_shared))
        return KP_CHANGED;
    if (integer == KP_I64 && !(l->traits.features & wide))
        return kp_step_refuse(l->step, access->op,
                              "a 64-bit atomic in %s memory needs the Vulkan feature %s ('%s'), "
                              "which the device lacks",
                              is_shared ? "shared" : "global",
                              is_shared ? "shaderSharedInt64Atomics" : "shaderBufferInt64Atomics",
                              vulkan_feature_name(wide));
    if (needs_swap_loop(&l->traits, access))
        kp_op_expand_atomic(access->op, integer);
    else
        vulkan_retype_access(l->b, access->op, integer);
    return KP_CHANGED;
}

static bool collect(kp_op *op, void *data)
{
    lowering *l = data;

    if (vulkan_access_of(op).op)
        KP_PUSH(l->work, op);
    return false;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    lowering l = {
        .step = step,
        .b = kp_builder_create(kp_op_ir(function)),
        .traits = vulkan_traits_of(kp_step_target(step)),
    };
    kp_outcome outcome = KP_CHANGED;

    mark_read_only(function);
    kp_region_walk(kp_op_region(function, 0), collect, &l);
    for (size_t i = 0; outcome != KP_FAILED && i < kp_array_count((void *)l.work); i++) {
        vulkan_access access = vulkan_access_of(l.work[i]);
        if (access.is_atomic)
            outcome = lower_atomic(&l, &access);
        else if (!access.is_matrix)
            lower_plain(&l, &access);
    }
    kp_array_free((void *)l.work);
    return outcome;
}

const kp_pass vulkan_pass_lower_accesses = {
    .size = sizeof(kp_pass),
    .name = "vulkan-lower-accesses",
    .summary = "Rewrites unaligned and small accesses, and atomics that the device lacks",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};
