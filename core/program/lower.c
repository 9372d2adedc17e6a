/* Turns a program into host code and a module of kernels, for one platform. */
#include "program/program.h"
#include "runtime/compile.h"
#include "runtime/trace.h"

typedef struct linker {
    kp_program *program;
    kp_map *globals; /* from an op to its index plus one */
    kp_map *slots;   /* from a function to its slot */
    kp_status status;
    kp_error **error;
} linker;

static kp_status run_front_of_pipeline(const kp_module *module, kp_ir *ir, const char *name,
                                       const kp_platform *platform, kp_error **error)
{
    kp_pipeline *pipeline;
    kp_status status =
        kp_pipeline_build(module->context->loader, platform->backend->name, &platform->target,
                          *module->pipeline ? module->pipeline : NULL, &pipeline, error);

    if (status)
        return status;
    kp_pipeline_end_before(pipeline, "drop-programs");
    /* A bundle's kernels were made with no device at hand, and must come out the same. */
    if (platform->compute_units && !module->bundle.binaries)
        kp_pipeline_set_units(pipeline, platform->compute_units);
    status = kp_pipeline_select(pipeline, name, NULL, error);
    if (!status)
        status = kp_trace_pipeline(module->context, name, pipeline, ir, error);
    kp_pipeline_free(pipeline);
    return status;
}

static void read_block(const kp_op *launch, uint32_t block[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        uint64_t size;
        if (!kp_value_as_uint(kp_operand(launch, 3 + i), &size) || !size || size > INT32_MAX) {
            memset(block, 0, 3 * sizeof *block);
            return;
        }
        block[i] = (uint32_t)size;
    }
}

static kp_status link_launch(const linker *l, kp_op *op)
{
    kp_module *kernels = l->program->kernels;
    kp_kernel_slot *slot = kp_map_get(l->slots, kp_ir_find(kernels->ir, op->symbol));
    kp_status status = KP_OK;

    if (!slot)
        return kp_op_fail(op, l->error, KP_ERROR_INVALID, "kernel '%s' has no body", op->symbol);
    pthread_mutex_lock(&kernels->owner->lock);
    if (!slot->kernel)
        status = kp_kernel_create(kernels, slot, l->error);
    pthread_mutex_unlock(&kernels->owner->lock);

    kp_launch_site site = {.kernel = slot->kernel};
    read_block(op, site.block);
    op->immediate = kp_array_count(l->program->sites);
    KP_PUSH(l->program->sites, site);
    return status;
}

static kp_status link_global(const linker *l, kp_op *op)
{
    kp_program *program = l->program;
    const kp_op *global = kp_ir_find(program->kernels->ir, op->symbol);

    if (kp_global_space(global) == KP_SPACE_SHARED)
        return kp_op_fail(op, l->error, KP_ERROR_INVALID, "the host has no shared memory");
    if (kp_global_is_state(global) && !kp_attribute_has(&global->attributes, "state_offset"))
        return kp_op_fail(op, l->error, KP_ERROR_INTERNAL, "a pass added the variable '%s'",
                          op->symbol);
    if (!kp_map_get(l->globals, global)) {
        KP_PUSH(program->globals, (kp_program_global){.op = global});
        kp_map_set(l->globals, global, (void *)(uintptr_t)kp_array_count(program->globals));
    }
    op->immediate = (uintptr_t)kp_map_get(l->globals, global) - 1;
    return KP_OK;
}

static bool is_host_op(const kp_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (kp_type_lanes(op->results[i]->type) || kp_type_description(op->results[i]->type))
            return false;
    }
    switch (op->kind) {
    case KP_OP_RETURN:
    case KP_OP_IF:
    case KP_OP_FOR:
    case KP_OP_WHILE:
    case KP_OP_YIELD:
    case KP_OP_CONDITION:
    case KP_OP_CONSTANT:
    case KP_OP_UNDEFINED:
    case KP_OP_NULL_POINTER:
    case KP_OP_LOAD:
    case KP_OP_STORE:
    case KP_OP_PRIVATE:
    case KP_OP_ADDRESS_OF:
    case KP_OP_PRINTF:
    case KP_OP_TRAP:
        return true;
    default:
        return kp_op_table[op->kind].evaluate || kp_has_trait(op, KP_TRAIT_HOST | KP_TRAIT_HINT);
    }
}

static bool link_op(kp_op *op, void *data)
{
    linker *l = data;
    kp_program *program = l->program;
    const char *reason = kp_attribute_bytes(&op->attributes, "reason", NULL);

    if (l->status)
        return false;
    if (op->operand_count > program->most_operands)
        program->most_operands = op->operand_count;
    if (op->kind == KP_OP_SCRATCH && op->immediate > program->scratch_bytes)
        program->scratch_bytes = op->immediate;
    if (op->kind == KP_OP_LAUNCH)
        l->status = link_launch(l, op);
    else if (op->kind == KP_OP_ADDRESS_OF)
        l->status = link_global(l, op);
    else if (op->kind == KP_OP_UNSUPPORTED && reason)
        l->status = kp_op_fail(op, l->error, KP_ERROR_UNSUPPORTED, "%s", reason);
    else if (!is_host_op(op))
        l->status = kp_op_fail(op, l->error, KP_ERROR_UNSUPPORTED, "'%s' cannot run on the host",
                               kp_op_name(op));
    return false;
}

static kp_status link_host_code(kp_program *program, const kp_op *function, kp_error **error)
{
    linker l = {program, kp_map_create(), kp_map_create(), KP_OK, error};
    kp_kernel_slot *slots = program->kernels->kernels;
    kp_map *values = kp_map_create();

    program->host = kp_ir_create();
    kp_builder b = kp_at_end(&program->host->body);
    program->function = kp_build_clone(&b, function, values);
    for (size_t i = 0; i < kp_array_count(slots); i++)
        kp_map_set(l.slots, slots[i].function, &slots[i]);
    kp_region_walk(program->function->regions[0], link_op, &l);
    kp_map_free(values);
    kp_map_free(l.slots);
    kp_map_free(l.globals);
    return l.status;
}

kp_status kp_program_lower(kp_module *module, kp_ir *ir, kp_hash ir_hash, const char *name,
                           const kp_platform *platform, kp_program **program, kp_error **error)
{
    kp_program *made = kp_allocate(1, sizeof *made);
    kp_status status = run_front_of_pipeline(module, ir, name, platform, error);
    const kp_op *function = status ? NULL : kp_ir_find(ir, name);

    made->kernels = kp_instance_create(module->owner);
    made->kernels->raise = NULL;
    made->kernels->ir = ir;
    made->kernels->ir_hash = ir_hash;
    if (function) {
        kp_module_list_kernels(made->kernels);
        status = link_host_code(made, function, error);
    } else if (!status) {
        status = kp_fail(error, KP_ERROR_INVALID, "the pipeline removed program '%s'", name);
    }
    if (status) {
        kp_module_quote(module, error);
        kp_program_free(made);
    }
    *program = status ? NULL : made;
    return status;
}

kp_status kp_program_lower_entry(const kp_kernel *entry, const kp_platform *platform,
                                 kp_program **program, kp_error **error)
{
    const char *name = entry->info.name;
    kp_module *module = entry->module;
    kp_hash parts[] = {module->ir_hash, kp_hash_of(name, strlen(name))};

    return kp_program_lower(module, kp_ir_extract(kp_ir_find(module->ir, name)),
                            kp_hash_of(parts, sizeof parts), name, platform, program, error);
}

void kp_program_free(kp_program *program)
{
    if (!program)
        return;
    for (size_t i = 0; i < kp_array_count(program->globals); i++)
        kp_buffer_release(program->globals[i].buffer);
    kp_array_free(program->globals);
    kp_array_free(program->sites);
    kp_ir_free(program->host);
    kp_instance_destroy(program->kernels);
    kp_device_release(program->device);
    kp_free(program);
}
