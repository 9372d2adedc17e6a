/* What a whole OpenCL work-group does together through shared memory: sums, broadcasts and copies.
 */
#include "builtins.h"

/* One value for each warp of the largest block, which has 1,024 threads. */
enum { SCRATCH_BYTES = KP_WARP_SIZE * sizeof(uint64_t) };

static kp_value *shared_variable(importer *im, const char *name, uint64_t size, uint32_t alignment)
{
    kp_op *variable = kp_ir_find(im->ir, name);

    if (!variable) {
        kp_builder_set_location(im->module_end, im->location);
        variable = kp_build_global(im->module_end, name, KP_SPACE_SHARED, size, alignment, NULL);
    }
    return kp_build_address_of(im->b, variable);
}

static kp_value *scratch(const call *c)
{
    return shared_variable(c->im, "kp.collective", SCRATCH_BYTES, sizeof(uint64_t));
}

static void build_barrier(kp_builder *b)
{
    kp_build_op(b, kp_kind_named("gpu.barrier"), 0, NULL);
}

/* The threads that meet the condition store, and then all wait. */
static void publish(kp_builder *b, kp_value *condition, kp_value *x, kp_value *address)
{
    kp_op *branch = kp_build_when(b, condition);

    kp_build_store(b, x, address, 0);
    kp_builder_after(b, branch);
    build_barrier(b);
}

/* The further arguments are the coordinates of the thread to read. */
static kp_value *broadcast(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *slot = scratch(c);
    kp_value *is_source = kp_build_int(b, KP_I1, 1);

    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        kp_value *wanted = x[dimension + 1] ? kp_build_resize(b, x[dimension + 1], KP_I32, false)
                                            : kp_build_zero(b, KP_I32);
        kp_value *own = nullary(b, "kp.thread_id", KP_I32, dimension);

        is_source = binary(b, "arith.andi", is_source, kp_build_compare(b, KP_EQ, own, wanted));
    }
    publish(b, is_source, x[0], slot);
    kp_value *result = kp_build_load(b, c->type, slot, 0);
    build_barrier(b);
    return result;
}

static kp_value *slot_of(const call *c, kp_value *warp)
{
    return kp_build_address(c->b, scratch(c), warp, kp_type_bytes(c->type));
}

/* Combines the totals that the warps before `end` have published. The loop has the same length for
 * all threads, which keeps it in vectors. */
static kp_value *total_of_warps(const call *c, kp_value *count, kp_value *end)
{
    kp_builder *b = c->b;
    kp_value *total = identity_by_name(c);
    kp_value *zero = kp_build_zero(b, KP_I32);
    kp_op *loop = kp_build_for(b, zero, count, kp_build_int(b, KP_I32, 1), 1, &total);
    kp_region *body = kp_op_region(loop, 0);
    kp_value *warp = kp_region_argument(body, 0);

    kp_builder_at_end(b, body);
    total = kp_region_argument(body, 1);
    kp_value *more = combine_by_name(c, total, kp_build_load(b, c->type, slot_of(c, warp), 0));
    if (end)
        more = kp_build_select(b, kp_build_compare(b, KP_ULT, warp, end), more, total);
    kp_build_yield(b, 1, &more);
    kp_builder_after(b, loop);
    return kp_op_result(loop, 0);
}

static kp_value *scan(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *previous;
    kp_value *own = scan_lanes(c, x[0], KP_WARP_SIZE, &previous);
    kp_value *index = thread_index(b);
    kp_value *last = binary_int(b, "arith.subi", block_threads(b), 1);
    kp_value *end_of_warp = binary_int(b, "arith.ori", index, KP_WARP_SIZE - 1);
    kp_value *is_last =
        kp_build_compare(b, KP_EQ, index, binary(b, "arith.minui", end_of_warp, last));
    kp_value *warp = binary_int(b, "arith.divui", index, KP_WARP_SIZE);
    kp_value *count =
        binary_int(b, "arith.addi", binary_int(b, "arith.divui", last, KP_WARP_SIZE), 1);

    publish(b, is_last, own, slot_of(c, warp));
    kp_value *others = total_of_warps(c, count, c->variant == REDUCTION ? NULL : warp);
    build_barrier(b);
    if (c->variant == REDUCTION)
        return others;
    if (c->variant == EXCLUSIVE_SCAN)
        own = total_before(c, own, KP_WARP_SIZE, previous);
    return combine_by_name(c, others, own);
}

typedef struct element {
    kp_type type;
    uint32_t lanes;
} element;

/* Pointers have no type of their own, so it is read from the mangled name. */
static element copied_element(const call *c)
{
    static const struct {
        const char *code;
        kp_type type;
    } codes[] = {{"c", KP_I8},  {"h", KP_I8},  {"s", KP_I16}, {"t", KP_I16},
                 {"i", KP_I32}, {"j", KP_I32}, {"l", KP_I64}, {"m", KP_I64},
                 {"f", KP_F32}, {"d", KP_F64}, {"Dh", KP_F16}};
    element found = {.lanes = 1};
    const char *code = element_code(c->parameters, &found.lanes);

    for (size_t i = 0; i < KP_COUNT_OF(codes); i++) {
        if (starts_with(code, codes[i].code))
            found.type = codes[i].type;
    }
    found.lanes += found.lanes == 3;
    return found;
}

/* The address of a copy's scalar `index`. A stride counts for the side that is not shared. */
static kp_value *copy_address(const call *c, kp_value *start, kp_value *index, element unit)
{
    kp_builder *b = c->b;
    uint32_t bytes = kp_type_bytes(unit.type);

    if (c->variant && kp_type_space(kp_value_type(start)) != KP_SPACE_SHARED) {
        kp_value *whole = binary_int(b, "arith.divui", index, unit.lanes);
        kp_value *stride = kp_build_resize(b, lane_of(c, 3, 0), KP_I64, false);

        whole = binary(b, "arith.muli", kp_build_resize(b, whole, KP_I64, false), stride);
        start = kp_build_address(b, start, whole, (uint64_t)unit.lanes * bytes);
        index = binary_int(b, "arith.remui", index, unit.lanes);
    }
    return flagged(kp_build_address(b, start, index, bytes), KP_FLAG_IN_BOUNDS);
}

/* The threads copy at once, each one scalar at a time, and waiting is a barrier. One side is
 * shared memory, so the count is small. */
static void copy(const call *c, kp_value **out)
{
    kp_builder *b = c->b;
    element unit = copied_element(c);

    if (!unit.type || !unit.lanes) {
        refuse(c->im, "'%s' is not supported for this type", c->name);
        return;
    }

    kp_value *to = writable(c->im, lane_of(c, 0, 0));
    kp_value *count = kp_build_resize(b, lane_of(c, 2, 0), KP_I32, false);
    count = binary_int(b, "arith.muli", count, unit.lanes);
    kp_value *step = block_threads(b);
    kp_op *loop = kp_build_for(b, kp_build_zero(b, KP_I32), count, step, 0, NULL);
    kp_region *body = kp_op_region(loop, 0);

    kp_builder_at_end(b, body);
    kp_value *index = flagged(binary(b, "arith.addi", kp_region_argument(body, 0), thread_index(b)),
                              KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP);
    kp_op *branch = kp_build_when(b, kp_build_compare(b, KP_SLT, index, count));
    kp_value *x = kp_build_load(b, unit.type, copy_address(c, lane_of(c, 1, 0), index, unit), 0);
    kp_build_store(b, x, copy_address(c, to, index, unit), 0);
    kp_builder_after(b, branch);
    kp_build_yield(b, 0, NULL);
    kp_builder_after(b, loop);
    out[0] = lane_of(c, c->count - 1, 0);
}

/* Stands for a `local` variable in a place where clang takes none. The arguments are a number that
 * names it, its size and its alignment. */
static kp_value *local_variable(const call *c, kp_value **x)
{
    uint64_t number, size, alignment;

    if (!kp_value_as_uint(x[0], &number) || !kp_value_as_uint(x[1], &size) ||
        !kp_value_as_uint(x[2], &alignment) || size == 0) {
        refuse(c->im, "a local variable needs a constant size above zero");
        return NULL;
    }

    char *name = kp_format("kp.local.%llu", (unsigned long long)number);
    kp_value *address = shared_variable(c->im, name, size, (uint32_t)alignment);
    kp_free(name);
    return address;
}

const builtin work_group_builtins[] = {
    {"work_group_broadcast", "NNi*", .lane = broadcast},
    {EACH_OPERATION("work_group_reduce_"), "NN", .lane = scan, .traits = REDUCTION},
    {EACH_OPERATION("work_group_scan_inclusive_"), "NN", .lane = scan, .traits = INCLUSIVE_SCAN},
    {EACH_OPERATION("work_group_scan_exclusive_"), "NN", .lane = scan, .traits = EXCLUSIVE_SCAN},
    {"async_work_group_copy", "PppiP", .whole = copy},
    {"async_work_group_strided_copy", "PppiiP", .whole = copy, .traits = true},
    {"__kp_local_variable", "piii", .lane = local_variable},
    {0},
};
