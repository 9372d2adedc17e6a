/* Places shared memory, and private memory that the stack cannot be trusted with, in the scratch
 * of the host thread that runs the block. */
#include "compiler.h"
#include "program.h"

/* The thread may be the application's own, with a small stack. */
enum { STACK_BYTES = 16 << 10 };

typedef struct placement {
    kp_builder *b;
    kp_map *shared; /* from a global to the address that stands for it */
    kp_region *body;
    uint64_t scratch_bytes;
    uint64_t stack_bytes;
} placement;

static uint64_t align_up(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static kp_value *build_scratch(placement *p, kp_type type, uint64_t offset)
{
    kp_builder_at_start(p->b, p->body);
    kp_op *op = kp_build_op(p->b, KP_KIND_FOREIGN, 0, NULL);
    kp_op_set_symbol(op, CPU_SCRATCH_OP);
    kp_attribute_set_int(kp_op_attributes(op), "offset", (int64_t)offset);
    return kp_op_add_result(op, type);
}

static kp_value *reserve(placement *p, kp_type type, uint64_t size, const kp_op *owner)
{
    uint64_t alignment = (uint64_t)kp_attribute_int(kp_op_attributes(owner), "alignment", 1);
    uint64_t offset = align_up(p->scratch_bytes, CPU_SCRATCH_ALIGNMENT);

    if (alignment <= CPU_LINE_BYTES)
        offset = align_up(p->scratch_bytes, CPU_LINE_BYTES);
    if (alignment <= CPU_SCRATCH_ALIGNMENT) {
        p->scratch_bytes = offset + size;
        return build_scratch(p, type, offset);
    }

    p->scratch_bytes = offset + size + alignment;
    kp_value *start = build_scratch(p, type, offset);
    kp_value *address = kp_build_cast(p->b, kp_kind_named("llvm.ptrtoint"), start, KP_I64);
    kp_value *negated =
        kp_build_binary(p->b, kp_kind_named("arith.subi"), kp_build_zero(p->b, KP_I64), address);
    kp_value *gap = kp_build_binary_int(p->b, kp_kind_named("arith.andi"), negated, alignment - 1);
    return kp_build_address(p->b, start, gap, 1);
}

static bool place_private(placement *p, kp_op *op)
{
    uint64_t size = kp_op_immediate(op);

    if (p->stack_bytes + size <= STACK_BYTES) {
        p->stack_bytes += align_up(size, CPU_LINE_BYTES);
        return false;
    }
    kp_op_replace(op, reserve(p, kp_value_type(kp_op_result(op, 0)), size, op));
    return true;
}

static bool place_shared(placement *p, kp_op *op)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    if (kp_type_space(type) != KP_SPACE_SHARED)
        return false;

    const kp_op *global = kp_ir_find(kp_op_ir(op), kp_op_symbol(op));
    uint64_t size = (uint64_t)kp_attribute_int(kp_op_attributes(global), "size", 0);
    if (!kp_map_get(p->shared, global))
        kp_map_set(p->shared, global, reserve(p, type, size, global));
    kp_op_replace(op, kp_map_get(p->shared, global));
    return true;
}

static bool place_fixed(kp_op *op, void *data)
{
    if (kp_op_is(op, "kp.private"))
        return place_private(data, op);
    return kp_op_is(op, "kp.address_of") && place_shared(data, op);
}

static bool place_dynamic(kp_op *op, void *data)
{
    placement *p = data;

    if (!kp_op_is(op, "kp.dynamic_shared"))
        return false;
    kp_op_replace(op, build_scratch(p, kp_value_type(kp_op_result(op, 0)), p->scratch_bytes));
    return true;
}

static kp_outcome place_memory(kp_step *step, kp_op *function)
{
    placement p = {
        .b = kp_builder_create(kp_op_ir(function)),
        .shared = kp_map_create(),
        .body = kp_op_region(function, 0),
        .scratch_bytes =
            (uint64_t)kp_attribute_int(kp_op_attributes(function), CPU_SCRATCH_BYTES, 0),
    };

    (void)step;
    kp_region_walk(p.body, place_fixed, &p);
    p.scratch_bytes = align_up(p.scratch_bytes, CPU_SCRATCH_ALIGNMENT);
    kp_region_walk(p.body, place_dynamic, &p);
    kp_attribute_set_int(kp_op_attributes(function), CPU_SCRATCH_BYTES, (int64_t)p.scratch_bytes);
    kp_map_free(p.shared);
    return KP_CHANGED;
}

const kp_pass cpu_pass_place_memory = {
    .size = sizeof(kp_pass),
    .name = "cpu-place-memory",
    .summary = "Places shared and large private memory in the host thread's scratch",
    .run_function = place_memory,
    .phase = "lower",
    .backend = "cpu",
};
