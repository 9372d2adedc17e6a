/* Turns a kernel's ops into instructions, and gives each value its rows. */
#include "machine.h"

#include <string.h>

typedef struct value_state {
    check_place place;
    uint32_t uses_left;
} value_state;

typedef struct decoder {
    kp_driver_program *program;
    check_objects *objects;
    check_handler **handlers; /* for each kind of op */
    kp_map *globals;          /* from a global to its object, and from an atomic to its update */
    value_state *values;      /* by id */
    const kp_value **dying;   /* a growing array of those whose last use has been seen */
    uint32_t *free_rows;      /* a growing array */
    bool recycles;
    uint32_t each_thread_depth;
    kp_status status;
    kp_error **error;
} decoder;

static const struct {
    const char *name;
    check_handler *run;
} handlers[] = {
    {"scf.if", check_run_if},
    {"scf.while", check_run_while},
    {"kp.each_thread", check_run_each_thread},
    {"arith.constant", check_run_constant},
    {"llvm.mlir.zero", check_run_constant},
    {"llvm.mlir.undef", check_run_constant},
    {"kp.address_of", check_run_constant},
    {"kp.dynamic_shared", check_run_constant},
    {"kp.argument_address", check_run_constant},
    {"kp.argument", check_run_argument},
    {"kp.private", check_run_private},
    {"llvm.load", check_run_load},
    {"kp.masked_load", check_run_load},
    {"kp.gather", check_run_load},
    {"llvm.store", check_run_store},
    {"kp.masked_store", check_run_store},
    {"kp.scatter", check_run_store},
    {"llvm.atomicrmw", check_run_atomic},
    {"kp.compare_exchange", check_run_atomic},
    {"kp.fence", check_run_fence},
    {"kp.thread_id", check_run_thread_id},
    {"kp.thread_index", check_run_thread_index},
    {"kp.block_id", check_run_block_id},
    {"gpu.barrier", check_run_barrier},
    {"kp.barrier_count", check_run_barrier},
    {"kp.barrier_any", check_run_barrier},
    {"kp.warp_barrier", check_run_warp_barrier},
    {"kp.shuffle", check_run_shuffle},
    {"kp.ballot", check_run_ballot},
    {"kp.thread_invariant", check_run_invariant},
    {"vector.broadcast", check_run_assemble},
    {"vector.from_elements", check_run_assemble},
    {"vector.shuffle", check_run_rearrange},
    {"llvm.extractelement", check_run_select_lanes},
    {"kp.permute", check_run_select_lanes},
    {"llvm.insertelement", check_run_insert},
    {"kp.mask_bits", check_run_mask_bits},
};

/* A region's arguments get new rows, as they are set all at once from others. */
static check_place define(decoder *d, const kp_value *value)
{
    value_state *state = &d->values[kp_value_id(value)];
    uint32_t lanes = kp_type_lanes(kp_value_type(value));
    size_t spare = kp_array_count(d->free_rows);

    state->place = (check_place){d->program->row_count, lanes};
    if (!lanes && spare && kp_value_op(value)) {
        state->place.row = d->free_rows[spare - 1];
        kp_array_truncate(d->free_rows, spare - 1);
    } else {
        d->program->row_count += lanes ? lanes : 1;
    }
    for (const kp_use *use = kp_value_first_use(value); use; use = kp_use_next(use))
        state->uses_left++;
    return state->place;
}

static check_place *use_operands(decoder *d, const kp_op *op)
{
    uint32_t count = kp_op_operand_count(op);
    check_place *places = kp_arena_allocate(d->program->arena, count, sizeof *places);

    for (uint32_t i = 0; i < count; i++) {
        const kp_value *value = kp_op_operand(op, i);
        value_state *state = &d->values[kp_value_id(value)];
        places[i] = state->place;
        if (--state->uses_left == 0 && d->recycles && !state->place.lanes && kp_value_op(value))
            KP_PUSH(d->dying, value);
    }
    return places;
}

/* A value of an outer region lasts until the op that uses it there ends, as that may be a loop. */
static void recycle_rows(decoder *d, const kp_region *region, size_t first)
{
    size_t kept = first;

    for (size_t i = first; i < kp_array_count((void *)d->dying); i++) {
        if (kp_value_region(d->dying[i]) == region)
            KP_PUSH(d->free_rows, d->values[kp_value_id(d->dying[i])].place.row);
        else
            d->dying[kept++] = d->dying[i];
    }
    kp_array_truncate((void *)d->dying, kept);
}

static check_object *add_object(decoder *d, check_object fields)
{
    check_object *object = NULL;

    if (!d->status)
        d->status = check_object_create(d->objects, fields, &object, d->error);
    if (object)
        KP_PUSH(d->program->objects, object);
    return object;
}

static check_object *object_of_global(decoder *d, const kp_op *global)
{
    const kp_attributes *attributes = kp_op_attributes(global);
    uint32_t space = (uint32_t)kp_attribute_int(attributes, "space", 0);
    check_object *object = kp_map_get(d->globals, global);
    size_t size = 0;
    const char *data = kp_attribute_bytes(attributes, "data", &size);

    if (object)
        return object;
    object = add_object(d, (check_object){.size = (uint64_t)kp_attribute_int(attributes, "size", 0),
                                          .space = space,
                                          .is_read_only = space != KP_SPACE_SHARED,
                                          .name = kp_op_symbol(global)});
    kp_map_set(d->globals, global, object);
    if (object && space != KP_SPACE_SHARED)
        d->status = check_object_allocate(object, 1, d->error);
    if (object && object->bytes && data)
        memcpy(object->bytes, data, size);
    return object;
}

static void decode_address(decoder *d, check_instruction *in)
{
    const kp_driver_program *program = d->program;
    const kp_op *op = in->op;

    if (kp_op_is(op, "kp.private"))
        in->object = add_object(
            d, (check_object){.size = in->immediate,
                              .space = KP_SPACE_PRIVATE,
                              .is_per_thread = !program->is_whole_block || d->each_thread_depth});
    else if (kp_op_is(op, "kp.address_of"))
        in->object = object_of_global(d, kp_ir_find(program->ir, kp_op_symbol(op)));
    else if (kp_op_is(op, "kp.dynamic_shared"))
        in->object = program->dynamic_shared;
    else if (kp_op_is(op, "kp.argument_address"))
        in->object = program->arguments;

    if (in->object && in->run == check_run_constant)
        in->immediate += in->object->address;
    /* Not zero, which would hide a use of it too often. */
    if (kp_op_is(op, "llvm.mlir.undef"))
        in->immediate = UINT64_C(0x5a5a5a5a5a5a5a5a) &
                        (UINT64_MAX >> (64 - kp_type_bits(kp_value_type(kp_op_result(op, 0)))));
}

static void decode_region(decoder *d, const kp_region *region, check_region *out, uint32_t depth);

static void decode_access(decoder *d, check_instruction *in, uint32_t depth)
{
    kp_driver_program *program = d->program;

    in->access = kp_arena_allocate(program->arena, 1, sizeof *in->access);
    check_decode_access(in, in->access);
    in->access->site = (uint32_t)kp_array_count((void *)program->sites);
    in->polls = in->access->kind >= CHECK_ATOMIC_READ && in->access->is_used;
    KP_PUSH(program->sites, in);
    if (in->access->site >> CHECK_SITE_BITS)
        d->status = kp_op_fail(in->op, d->error, KP_ERROR_UNSUPPORTED,
                               "the check device takes kernels of at most %d accesses",
                               1 << CHECK_SITE_BITS);
    if (!kp_op_is(in->op, "llvm.atomicrmw"))
        return;

    const kp_op *update = kp_map_get(d->globals, in->op);
    in->regions = kp_arena_allocate(program->arena, 1, sizeof *in->regions);
    decode_region(d, kp_op_region(update, 0), in->regions, depth + 1);
}

static void decode_regions(decoder *d, check_instruction *in, uint32_t depth)
{
    uint32_t count = kp_op_region_count(in->op);
    bool is_each_thread = in->run == check_run_each_thread;

    in->regions = kp_arena_allocate(d->program->arena, count, sizeof *in->regions);
    d->program->has_each_thread |= is_each_thread;
    d->each_thread_depth += is_each_thread;
    for (uint32_t i = 0; i < count; i++) {
        check_region *region = &in->regions[i];
        decode_region(d, kp_op_region(in->op, i), region, depth + 1);
        in->meets |= region->meets || is_each_thread;
        for (uint32_t j = 0; j < region->count; j++) {
            in->polls |= region->instructions[j].polls;
            in->may_wait |= region->instructions[j].may_wait;
        }
    }
    d->each_thread_depth -= is_each_thread;
    in->may_wait |= in->polls && in->run == check_run_while;
    d->program->may_wait |= in->may_wait;
}

static void decode_op(decoder *d, const kp_op *op, check_instruction *in, uint32_t depth)
{
    static const uint64_t any_operands[CHECK_MOST_OPERANDS];
    uint64_t ignored;

    *in = (check_instruction){.run = d->handlers[kp_op_kind(op)],
                              .op = op,
                              .immediate = kp_op_immediate(op),
                              .operands = use_operands(d, op),
                              .operand_count = kp_op_operand_count(op),
                              .result_count = kp_op_result_count(op)};
    in->results = kp_arena_allocate(d->program->arena, in->result_count, sizeof *in->results);
    for (uint32_t i = 0; i < in->result_count; i++)
        in->results[i] = define(d, kp_op_result(op, i));
    if (!in->run && in->operand_count <= CHECK_MOST_OPERANDS &&
        kp_op_evaluate(op, any_operands, &ignored))
        in->run = check_run_arithmetic;
    in->meets = in->run == check_run_barrier || in->run == check_run_invariant;

    if (!in->run)
        d->status = kp_op_fail(op, d->error, KP_ERROR_UNSUPPORTED,
                               "the check device cannot run '%s'", kp_op_name(op));
    else if (in->run == check_run_each_thread &&
             (!d->program->is_whole_block || d->each_thread_depth))
        d->status = kp_op_fail(op, d->error, KP_ERROR_UNSUPPORTED,
                               "'kp.each_thread' is in code that already runs for each thread");
    else if (kp_op_region_count(op))
        decode_regions(d, in, depth);
    else if (check_pointer_index(op) >= 0)
        decode_access(d, in, depth);
    else if (!in->operand_count)
        decode_address(d, in);
}

static void decode_region(decoder *d, const kp_region *region, check_region *out, uint32_t depth)
{
    kp_arena *arena = d->program->arena;
    uint32_t argument_count = kp_region_argument_count(region);
    size_t first_dying = kp_array_count((void *)d->dying);
    size_t count = 0;

    if (depth > d->program->depth)
        d->program->depth = depth;
    for (const kp_op *op = kp_region_first(region); op; op = kp_op_next(op))
        count++;
    out->instructions = kp_arena_allocate(arena, count, sizeof *out->instructions);
    out->arguments = kp_arena_allocate(arena, argument_count, sizeof *out->arguments);
    for (uint32_t i = 0; i < argument_count; i++)
        out->arguments[i] = define(d, kp_region_argument(region, i));
    for (const kp_op *op = kp_region_first(region); kp_op_next(op); op = kp_op_next(op)) {
        decode_op(d, op, &out->instructions[out->count], depth);
        out->meets |= out->instructions[out->count++].meets;
        recycle_rows(d, region, first_dying);
    }
    out->yields = use_operands(d, kp_region_last(region));
    recycle_rows(d, region, first_dying);
}

/* Warps that take turns need rows that nothing else uses meanwhile. */
static bool survey(kp_op *op, void *data)
{
    decoder *d = data;
    bool is_update = kp_op_is(op, "llvm.atomicrmw");

    if (is_update)
        kp_map_set(d->globals, op, (void *)check_build_update(d->program->ir, op));
    if (is_update || kp_op_is(op, "kp.compare_exchange") || kp_op_flags(op) & KP_FLAG_VOLATILE)
        d->recycles = false;
    return false;
}

static void read_attributes(kp_driver_program *program)
{
    const kp_attributes *attributes = kp_op_attributes(program->kernel);
    int64_t subgroup = kp_attribute_int(attributes, "kp.target_subgroup", 0);
    bool names_own_lanes = kp_attribute_has(attributes, "kp.whole_subgroups") &&
                           !kp_attribute_has(attributes, "kp.pack") && subgroup > 0 &&
                           KP_WARP_SIZE % subgroup == 0;

    program->is_whole_block =
        kp_attribute_has(attributes, "kp.whole_block") || kp_attribute_has(attributes, "kp.split");
    program->is_lowered = kp_attribute_has(attributes, "kp.target_subgroup");
    program->warp_size = names_own_lanes ? (uint32_t)subgroup : KP_WARP_SIZE;
}

static kp_status decode(kp_driver_program *program, check_objects *objects, kp_error **error)
{
    decoder d = {.program = program,
                 .objects = objects,
                 .handlers = kp_allocate(kp_kind_limit(), sizeof(check_handler *)),
                 .globals = kp_map_create(),
                 .recycles = true,
                 .error = error};
    kp_region *body = kp_op_region(program->kernel, 0);

    for (size_t i = 0; i < KP_COUNT_OF(handlers); i++)
        d.handlers[kp_kind_named(handlers[i].name)] = handlers[i].run;
    read_attributes(program);
    kp_region_walk(body, survey, &d);
    d.values = kp_allocate(kp_ir_value_limit(program->ir), sizeof *d.values);
    program->arguments = add_object(
        &d, (check_object){.space = KP_SPACE_CONSTANT, .is_read_only = true, .name = "arguments"});
    program->dynamic_shared = add_object(&d, (check_object){.space = KP_SPACE_SHARED});
    decode_region(&d, body, &program->body, 1);
    kp_array_free((void *)d.dying);
    kp_array_free(d.free_rows);
    kp_free(d.values);
    kp_free((void *)d.handlers);
    kp_map_free(d.globals);
    return d.status;
}

static const kp_op *find_kernel(const kp_ir *ir)
{
    const kp_op *op = kp_region_first(kp_ir_body(ir));

    while (op && !(kp_op_is_kernel(op) && kp_region_first(kp_op_region(op, 0))))
        op = kp_op_next(op);
    return op;
}

static const char *own_rules(const kp_op *kernel)
{
    return kp_attribute_bytes(kp_op_attributes(kernel), "kp.own_rules", NULL);
}

kp_status check_program_load(check_objects *objects, const char *text, size_t size,
                             kp_driver_program **program, kp_error **error)
{
    kp_ir *ir;
    kp_status status = kp_ir_parse("<binary>", text, size, &ir, error);

    if (status)
        return status;
    kp_driver_program *made = kp_allocate(1, sizeof *made);
    made->ir = ir;
    made->arena = kp_arena_create();
    made->kernel = find_kernel(ir);
    if (!made->kernel || kp_region_argument_count(kp_op_region(made->kernel, 0)))
        status = kp_fail(error, KP_ERROR_INVALID, "the binary holds no lowered kernel");
    else if (own_rules(made->kernel))
        status = kp_fail(error, KP_ERROR_UNSUPPORTED, "the IR follows a backend's own rules: %s",
                         own_rules(made->kernel));
    else
        status = decode(made, objects, error);
    if (status)
        check_program_destroy(objects, made);
    else
        *program = made;
    return status;
}

void check_program_destroy(check_objects *objects, kp_driver_program *program)
{
    for (size_t i = 0; i < kp_array_count((void *)program->objects); i++)
        check_object_destroy(objects, program->objects[i]);
    kp_array_free((void *)program->objects);
    kp_array_free((void *)program->sites);
    kp_arena_free(program->arena);
    kp_ir_free(program->ir);
    kp_free(program);
}
