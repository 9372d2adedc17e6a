/* Leaves no access through a generic pointer, and no pointer in memory but as an integer.
 *
 * A generic pointer to global memory has the global pointer's bits. One to shared or private memory
 * is that space's 32-bit address plus a tag, which no device address has in its high word. */
#include "../compiler.h"
#include "classes.h"

enum { TAG = 0x50000000 };

static bool keep_as_integer(kp_op *op, void *b)
{
    vulkan_access access = vulkan_access_of(op);

    if (!access.op || !kp_type_is_pointer(access.type))
        return false;
    vulkan_retype_access(b, op, KP_I64);
    return true;
}

/* A bit for each space that the class may point into. */
static uint32_t spaces_of(const vulkan_class *class)
{
    uint32_t spaces = 0;

    for (size_t i = 0; i < kp_array_count((void *)class->sources); i++) {
        const kp_op *source = class->sources[i];
        uint32_t space = kp_op_is(source, "llvm.addrspacecast")
                             ? kp_type_space(kp_value_type(kp_op_operand(source, 0)))
                             : KP_SPACE_GLOBAL;
        spaces |= 1U << (vulkan_is_local(space) ? space : KP_SPACE_GLOBAL);
    }
    return spaces ? spaces : 1U << KP_SPACE_GLOBAL;
}

static kp_value *build_access_in(kp_builder *b, const vulkan_access *access, uint32_t space)
{
    kp_value *pointer = kp_build_cast(b, kp_kind_named("llvm.addrspacecast"), access->pointer,
                                      kp_type_pointer(space));
    kp_map *values = kp_map_create();
    kp_op *copy = kp_build_clone(b, access->op, values);

    kp_map_free(values);
    kp_op_set_operand(copy, access->pointer_index, pointer);
    return kp_op_result_count(copy) ? kp_op_result(copy, 0) : NULL;
}

/* Tests the spaces from the highest down, so that global memory is what remains. */
static kp_value *build_dispatch(kp_builder *b, const vulkan_access *access, uint32_t spaces)
{
    uint32_t space = 31 - (uint32_t)__builtin_clz(spaces);
    uint32_t others = spaces & ~(1U << space);

    if (!others)
        return build_access_in(b, access, space);

    kp_value *high =
        kp_build_resize(b, WITH_INT("shrui", TO_INT(access->pointer), 32), KP_I32, false);
    kp_op *branch = kp_build_if(b, kp_build_compare_int(b, KP_EQ, high, TAG + space));
    for (uint32_t side = 0; side < 2; side++) {
        kp_builder_at_end(b, kp_op_region(branch, side));
        kp_value *result = build_dispatch(b, access, side == 0 ? 1U << space : others);
        kp_builder_at_end(b, kp_op_region(branch, side));
        kp_build_yield(b, result != NULL, &result);
    }
    return kp_op_result_count(access->op) ? kp_op_add_result(branch, access->type) : NULL;
}

static void dispatch_class(kp_builder *b, const vulkan_class *class)
{
    uint32_t spaces = spaces_of(class);

    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++) {
        vulkan_access access = vulkan_access_of(class->accesses[i]);
        kp_builder_before(b, access.op);
        kp_value *result = build_dispatch(b, &access, spaces);
        if (result)
            kp_op_replace(access.op, result);
        else
            kp_op_erase(access.op);
    }
}

static bool may_be_null(const kp_value *pointer)
{
    for (int depth = 0; depth < 8 && vulkan_defined_by(pointer, "llvm.getelementptr"); depth++)
        pointer = kp_op_operand(kp_value_op(pointer), 0);
    return !kp_value_op(pointer) || !vulkan_object_of(kp_value_op(pointer));
}

static kp_op *function_around(kp_op *op)
{
    while (!kp_op_is(op, "func.func"))
        op = kp_region_owner(kp_op_parent(op));
    return op;
}

/* The way back needs no test: a local pointer keeps only the low word of an integer. */
static bool lower_cast(kp_op *op, void *data)
{
    kp_builder *b = data;

    if (!kp_op_is(op, "llvm.addrspacecast"))
        return false;
    kp_value *pointer = kp_op_operand(op, 0);
    uint32_t from = kp_type_space(kp_value_type(pointer));
    uint32_t to = kp_type_space(kp_value_type(kp_op_result(op, 0)));
    kp_builder_before(b, op);
    kp_value *address = TO_INT(pointer);
    if (vulkan_is_local(from)) {
        kp_value *tagged = WITH_INT("addi", address, (uint64_t)(TAG + from) << 32);
        if (may_be_null(pointer))
            tagged =
                kp_build_select(b, kp_build_compare_int(b, KP_EQ, address, 0), address, tagged);
        address = tagged;
        kp_attribute_set_string(kp_op_attributes(function_around(op)), "kp.own_rules",
                                "shared and private pointers now have 32 bits and a tag");
    }
    kp_op_replace(op, TO_POINTER(address, to));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_builder *b = kp_builder_create(kp_op_ir(function));

    (void)step;
    kp_region_walk(kp_op_region(function, 0), keep_as_integer, b);
    vulkan_class *classes = vulkan_classes_find(function, KP_SPACE_GENERIC);
    for (size_t i = 0; i < kp_array_count(classes); i++)
        dispatch_class(b, &classes[i]);
    vulkan_classes_free(classes);
    kp_region_walk(kp_op_region(function, 0), lower_cast, b);
    return KP_CHANGED;
}

const kp_pass vulkan_pass_resolve_spaces = {
    .size = sizeof(kp_pass),
    .name = "vulkan-resolve-spaces",
    .summary = "Tags generic pointers, and branches on the tag at each access",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};
