/* Where a core runs a whole block, a loop of the host over tiny launches spends its time on the
 * launching. This makes such a loop of a lowered tensor program one kernel, in which each launch is
 * a loop over its threads. The loop's scalar results come back through the scratch memory. */
#include "passes/passes.h"
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

enum {
    LANES = 16,
    FEWEST_LANES = 8,  /* a shorter row is faster as scalars */
    MOST_STEPS = 6000, /* ops that one launch runs, about a launch's cost */
    MOST_OPS = 4000,
    MOST_ELEMENTS = 1024, /* of a copy or a fill */
    SLOT_BYTES = 8,
};

typedef struct outliner {
    kp_op *scratch;
    kp_op *loop;
    bool has_launch;
    size_t ops;
    kp_op *kernel;
    kp_map *values;
    kp_value **arguments; /* a growing array */
} outliner;

static uint64_t constant_operand(const kp_op *op, uint32_t index)
{
    uint64_t number;

    return kp_value_as_uint(kp_operand(op, index), &number) ? number : UINT64_MAX;
}

static const kp_op *kernel_of(const kp_op *launch)
{
    return kp_ir_find(kp_op_ir(launch), launch->symbol);
}

/* About how many ops a region runs. Threads that work together count as too many. */
static double count_steps(const kp_region *region)
{
    double steps = 0;

    KP_EACH_OP (op, region) {
        double turns = op->kind == KP_OP_FOR ? (double)constant_operand(op, 1) : 1;
        if (kp_has_trait(op, KP_EFFECT_BARRIER | KP_EFFECT_CONVERGENT) ||
            op->kind == KP_OP_ADDRESS_OF || op->kind == KP_OP_PRIVATE ||
            op->kind == KP_OP_EACH_THREAD)
            return MOST_STEPS + 1;
        steps += op->kind != KP_OP_CONSTANT;
        for (uint32_t i = 0; i < op->region_count; i++)
            steps += turns * count_steps(op->regions[i]);
    }
    return steps;
}

static bool is_small_launch(const kp_op *launch)
{
    uint64_t width = constant_operand(launch, 3);
    double rows = (double)constant_operand(launch, 0) * (double)constant_operand(launch, 4);
    double turns = (double)(width < FEWEST_LANES ? width : divide_up(width, LANES));

    return constant_operand(launch, 1) == 1 && constant_operand(launch, 2) == 1 &&
           constant_operand(launch, 5) == 1 && width != UINT64_MAX &&
           rows * turns * count_steps(kernel_of(launch)->regions[0]) <= MOST_STEPS;
}

static bool must_stay(kp_op *op, void *data)
{
    outliner *o = data;

    o->ops++;
    if (op->kind == KP_OP_LAUNCH) {
        o->has_launch = true;
        o->ops += kp_region_size(kernel_of(op)->regions[0]);
        return !is_small_launch(op);
    }
    if (op->kind == KP_OP_COPY || op->kind == KP_OP_FILL)
        return constant_operand(op, 2) >
               MOST_ELEMENTS * (op->kind == KP_OP_COPY ? sizeof(float) : 1);
    return !op->region_count && op->kind != KP_OP_LOAD &&
           (kp_op_effects(op) || kp_has_trait(op, KP_TRAIT_HOST));
}

/* What a loop's pointers are used for is a copy just after it, which moves into the kernel. */
static bool can_outline(outliner *o)
{
    bool stays = false;

    for (uint32_t i = 0; i < o->loop->region_count; i++)
        stays |= kp_region_walk(o->loop->regions[i], must_stay, o);
    for (uint32_t i = 0; i < o->loop->result_count; i++) {
        const kp_value *result = o->loop->results[i];
        for (const kp_use *use = result->uses; use && kp_type_is_pointer(result->type);
             use = use->next)
            stays |= use->op->kind != KP_OP_COPY || must_stay(use->op, o);
    }
    return !stays && o->has_launch && o->ops <= MOST_OPS;
}

/* Makes the values from outside the loop known in the kernel. */
static bool import_operands(kp_op *op, void *data)
{
    outliner *o = data;
    kp_builder start = kp_at_start(o->kernel->regions[0]);
    kp_builder host = kp_before(o->loop);

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *value = kp_operand(op, i);
        const kp_op *owner = value->op ? value->op : value->region->owner;
        if (kp_map_get(o->values, value) || kp_op_contains(o->loop, owner))
            continue;
        if (kp_defined_by(value, KP_OP_CONSTANT)) {
            kp_build_clone(&start, value->op, o->values);
            continue;
        }
        bool is_bool = value->type == KP_I1;
        kp_value *passed = is_bool ? kp_build_resize(&host, value, KP_I32, false) : value;
        kp_value *parameter = kp_region_add_argument(o->kernel->regions[0], passed->type);
        KP_PUSH(o->arguments, passed);
        kp_map_set(o->values, value,
                   is_bool ? kp_build_compare_int(&start, KP_NE, parameter, 0) : parameter);
    }
    return false;
}

/* Opens a loop over so many threads, and gives the thread's number. The cursor's region is empty.
 */
static kp_value *open_threads(kp_builder *b, uint64_t count, bool has_lanes)
{
    has_lanes &= count >= FEWEST_LANES;

    kp_op *loop = kp_build_for(b, INDEX(0), INDEX(count), INDEX(has_lanes ? LANES : 1), 0, NULL);
    kp_value *number = loop->regions[0]->arguments[0];
    kp_builder_at_end(b, loop->regions[0]);
    kp_builder_before(b, kp_build_yield(b, 0, NULL));
    if (!has_lanes)
        return number;
    kp_gemm_open_lanes(b);
    number = PLUS(number, THREAD());
    kp_build_when(b, count % LANES ? IS_INT(number, SLT, count) : kp_build_int(b, KP_I1, 1));
    return number;
}

typedef struct thread_ids {
    kp_value *block;
    kp_value *thread[2];
} thread_ids;

static bool replace_id(kp_op *op, void *data)
{
    const thread_ids *ids = data;

    if (op->kind == KP_OP_BLOCK_ID || op->kind == KP_OP_THREAD_ID)
        kp_op_replace(op, op->kind == KP_OP_BLOCK_ID ? ids->block : ids->thread[op->immediate]);
    return false;
}

static void expand_launch(kp_builder *b, const kp_op *launch, const kp_op *kernel)
{
    const kp_region *body = kernel->regions[0];
    kp_map *values = kp_map_create();
    thread_ids ids = {.block = open_threads(b, constant_operand(launch, 0), false)};

    ids.thread[1] = open_threads(b, constant_operand(launch, 4), false);
    ids.thread[0] = open_threads(b, constant_operand(launch, 3), true);
    for (uint32_t i = 0; i < body->argument_count; i++)
        kp_map_set(values, body->arguments[i], kp_operand(launch, KP_LAUNCH_SIZES + i));
    for (const kp_op *op = body->first; op != body->last; op = op->next)
        kp_build_clone(b, op, values);
    kp_region_walk(b->region, replace_id, &ids);
    kp_map_free(values);
}

static void expand_transfer(kp_builder *b, const kp_op *op)
{
    uint64_t count = constant_operand(op, 2);
    kp_value *source = kp_operand(op, 1);
    kp_type type = op->kind == KP_OP_FILL ? source->type : count % sizeof(float) ? KP_I8 : KP_I32;
    uint32_t bytes = kp_type_bytes(type);
    kp_value *number = open_threads(b, op->kind == KP_OP_FILL ? count : count / bytes, true);

    if (op->kind == KP_OP_COPY)
        source = kp_build_load(b, type, kp_build_address(b, source, number, bytes), 0);
    kp_build_store(b, source, kp_build_address(b, kp_operand(op, 0), number, bytes), 0);
}

static bool expand_host_op(kp_op *op, void *program)
{
    kp_builder b = kp_before(op);

    if (!kp_has_trait(op, KP_TRAIT_HOST))
        return false;
    if (op->kind == KP_OP_LAUNCH)
        expand_launch(&b, op, kp_ir_find(program, op->symbol));
    else
        expand_transfer(&b, op);
    kp_op_erase(op);
    return true;
}

static void move_to_kernel(outliner *o, kp_op *op)
{
    kp_builder end = kp_at_end(o->kernel->regions[0]);

    import_operands(op, o);
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], import_operands, o);
    kp_build_clone(&end, op, o->values);
}

static void pass_result(outliner *o, kp_value *result)
{
    while (result->uses && kp_type_is_pointer(result->type)) {
        kp_op *copy = result->uses->op;
        move_to_kernel(o, copy);
        kp_op_erase(copy);
    }
    if (!result->uses)
        return;

    kp_builder host = kp_before(o->loop);
    kp_builder end = kp_at_end(o->kernel->regions[0]);
    uint64_t offset = kp_round_up(o->scratch->immediate, SLOT_BYTES);
    kp_value *slot = kp_build_offset(&host, o->scratch->results[0], (int64_t)offset);

    o->scratch->immediate = offset + SLOT_BYTES;
    KP_PUSH(o->arguments, slot);
    kp_store_element(&end, kp_map_get(o->values, result),
                     kp_region_add_argument(o->kernel->regions[0], slot->type));
    host = kp_after(o->loop);
    kp_value_replace_uses(result, kp_load_element(&host, result->type, slot));
}

static void outline(outliner *o)
{
    kp_ir *program = kp_op_ir(o->loop);
    kp_builder end;

    o->kernel = kp_open_kernel(o->loop);
    o->values = kp_map_create();
    kp_attribute_set_unit(&o->kernel->attributes, "kp.whole_block");
    kp_attribute_set_ints(&o->kernel->attributes, "kp.block", (int64_t[]){LANES, 1, 1}, 3);
    move_to_kernel(o, o->loop);
    for (uint32_t i = 0; i < o->loop->result_count; i++)
        pass_result(o, o->loop->results[i]);
    end = kp_at_end(o->kernel->regions[0]);
    kp_build_return(&end, 0, NULL);
    kp_region_walk(o->kernel->regions[0], expand_host_op, program);

    kp_builder host = kp_before(o->loop);
    kp_build_launch(&host, kp_adopt_kernel(program, o->kernel, "while", NULL), 1, o->arguments);
    kp_op_erase(o->loop);
    kp_ir_free(kp_op_ir(o->kernel));
    kp_map_free(o->values);
    kp_array_free((void *)o->arguments);
}

static bool outline_in(kp_region *region, kp_op *scratch)
{
    bool changed = false;

    for (kp_op *op = region->last, *previous; op; op = previous) {
        outliner o = {.scratch = scratch, .loop = op};
        previous = op->previous;
        if (op->kind == KP_OP_WHILE && can_outline(&o)) {
            outline(&o);
            changed = true;
            continue;
        }
        for (uint32_t i = 0; i < op->region_count; i++)
            changed |= outline_in(op->regions[i], scratch);
    }
    return changed;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    bool changed = false;

    (void)step;
    KP_EACH_OP (op, &ir->body) {
        if (!kp_op_is_program(op) || !kp_attribute_has(&op->attributes, "kp.generated"))
            continue;
        kp_op *first = op->regions[0]->first;
        changed |= first && first->kind == KP_OP_SCRATCH && outline_in(op->regions[0], first);
    }
    return kp_changed_if(changed);
}

const kp_pass kp_pass_outline_small_loops = {
    .size = sizeof(kp_pass),
    .name = "outline-small-loops",
    .summary = "Make one kernel of a tensor program's loop over tiny launches",
    .run_module = run,
};
