/* SPIR-V's shared and private memory is typed. This picks an element type for each class of
 * pointers and makes all of its accesses use that type, or else gives shared memory views. */
#include "../compiler.h"
#include "classes.h"

typedef struct usage {
    uint32_t sizes;    /* the union of the accessed elements' sizes, which are powers of two */
    kp_type only_type; /* of all those elements, or 0 */
    kp_type summed;    /* by a float atomic, or 0 */
    uint32_t atomic_sizes;
    bool has_vectors;
    bool needs_integers; /* for an atomic */
} usage;

static usage usage_of(const vulkan_class *class)
{
    usage use = {0};

    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++) {
        vulkan_access access = vulkan_access_of(class->accesses[i]);
        kp_type element = kp_type_element(access.type);
        use.sizes |= kp_type_bytes(element);
        use.only_type = i == 0 || use.only_type == element ? element : 0;
        use.has_vectors |= element != access.type;
        use.atomic_sizes |= access.is_atomic ? access.bytes : 0;
        if (!vulkan_is_atomic(access.op, KP_ATOMIC_FADD))
            use.needs_integers |= access.is_atomic;
        else
            use.summed = element;
    }
    return use;
}

static bool has_one_size(const usage *use)
{
    return (use->sizes & (use->sizes - 1)) == 0;
}

static bool gains_from_views(const usage *use)
{
    return use->has_vectors || !has_one_size(use) || (use->summed && use->needs_integers);
}

static kp_type choose_element(const vulkan_traits *traits, const usage *use)
{
    if (use->only_type && kp_type_is_float(use->only_type))
        return use->only_type;
    if (use->sizes == 1 && VULKAN_HAS(traits, INT8))
        return KP_I8;
    if (use->sizes == 2 && VULKAN_HAS(traits, INT16))
        return KP_I16;

    bool is_wide = use->sizes == 8 || (use->atomic_sizes & 8);
    if (use->summed && !use->needs_integers && has_one_size(use))
        return use->summed;
    return is_wide ? KP_I64 : KP_I32;
}

static void fit_class(kp_builder *b, vulkan_class *class, kp_type element)
{
    uint32_t bytes = kp_type_bytes(element);

    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++) {
        vulkan_access access = vulkan_access_of(class->accesses[i]);
        bool is_foreign_sum = vulkan_is_atomic(access.op, KP_ATOMIC_FADD) && access.type != element;
        if (kp_type_lanes(access.type) || access.bytes > bytes)
            vulkan_split_access(b, access.op, bytes, &class->accesses);
        else if (access.bytes < bytes || is_foreign_sum)
            vulkan_widen_access(b, access.op, kp_type_int(8 * bytes));
        else
            vulkan_retype_access(b, access.op, element);
    }
}

static void fit_views(kp_builder *b, const vulkan_traits *traits, const vulkan_class *class)
{
    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++) {
        vulkan_access access = vulkan_access_of(class->accesses[i]);
        if ((access.bytes == 1 && !VULKAN_HAS(traits, SHARED_LAYOUT8)) ||
            (access.bytes == 2 && !VULKAN_HAS(traits, SHARED_LAYOUT16)))
            vulkan_widen_access(b, access.op, KP_I32);
    }
}

/* Vulkan lays out either all of a kernel's shared memory explicitly, or none of it. */
static bool wants_views(const vulkan_traits *traits, const vulkan_class *classes)
{
    for (size_t i = 0; VULKAN_HAS(traits, SHARED_LAYOUT) && i < kp_array_count(classes); i++) {
        usage use = usage_of(&classes[i]);
        if (gains_from_views(&use))
            return true;
    }
    return false;
}

/* Without views, an array that is the operand of 64-bit atomics has 64-bit elements. */
static const kp_op *find_impossible(const vulkan_traits *traits, const vulkan_class *class,
                                    kp_type element)
{
    if (element != KP_I64 || VULKAN_HAS(traits, SHARED_ATOMIC64))
        return NULL;
    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++) {
        vulkan_access access = vulkan_access_of(class->accesses[i]);
        if (access.is_atomic && access.bytes == 8)
            return access.op;
    }
    return NULL;
}

static kp_outcome fit_space(kp_step *step, kp_op *function, uint32_t space)
{
    vulkan_traits traits = vulkan_traits_of(kp_step_target(step));
    kp_builder *b = kp_builder_create(kp_op_ir(function));
    vulkan_class *classes = vulkan_classes_find(function, space);
    bool has_views = space == KP_SPACE_SHARED && wants_views(&traits, classes);
    const kp_op *impossible = NULL;

    for (size_t i = 0; !impossible && i < kp_array_count(classes); i++) {
        if (has_views) {
            fit_views(b, &traits, &classes[i]);
            continue;
        }
        usage use = usage_of(&classes[i]);
        kp_type element = choose_element(&traits, &use);
        impossible = find_impossible(&traits, &classes[i], element);
        if (!impossible)
            fit_class(b, &classes[i], element);
    }
    vulkan_classes_free(classes);
    if (has_views)
        kp_attribute_set_unit(kp_op_attributes(function), VULKAN_SHARED_VIEWS);
    if (!impossible)
        return KP_CHANGED;
    return kp_step_refuse(
        step, impossible,
        "a 64-bit atomic on shared memory that is also used as another type needs "
        "the Vulkan feature shaderSharedInt64Atomics ('%s'), which the device "
        "lacks",
        vulkan_feature_name(VULKAN_FEATURE(SHARED_ATOMIC64)));
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    if (fit_space(step, function, KP_SPACE_SHARED) == KP_FAILED)
        return KP_FAILED;
    return fit_space(step, function, KP_SPACE_PRIVATE);
}

const kp_pass vulkan_pass_fit_arrays = {
    .size = sizeof(kp_pass),
    .name = "vulkan-fit-arrays",
    .summary = "Gives shared and private memory element types, and fits the accesses to them",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};
