/* From a launch to the module that the raising passes make of it. */
#include "pipeline/pipeline.h"
#include "raise/launch.h"

#include <inttypes.h>
#include <kernpipe/raise.h>

kp_argument *kp_copy_arguments(const kp_kernel *kernel, const kp_launch *launch)
{
    kp_argument *arguments = kp_allocate(kernel->info.parameter_count, sizeof *arguments);

    for (uint32_t i = 0; launch->arguments && i < kernel->info.parameter_count; i++)
        kp_read_sized(&arguments[i], sizeof *arguments, launch->arguments[i]);
    return arguments;
}

static void describe_memory(const kp_parameter_info *parameter, const kp_argument *argument,
                            kp_text *out)
{
    const kp_buffer *buffer = argument->buffer;

    if (parameter->kind == KP_PARAMETER_VALUE) {
        for (uint64_t i = 0; i < argument->bytes; i++)
            kp_text_format(out, "%02x", ((const unsigned char *)argument->value)[i]);
    } else if (buffer) {
        kp_text_format(out, "%" PRIu64 "%s", buffer->size - argument->offset,
                       argument->offset ? "i" : "");
    } else if (parameter->kind == KP_PARAMETER_SHARED || (argument->bytes && !argument->value)) {
        kp_text_format(out, "%" PRIu64, argument->bytes);
    } else {
        kp_text_add(out, "null");
    }
}

/* Floats stay parameters, so that a new value compiles nothing. */
static void describe_arguments(const kp_raise_request *request, bool scalars, kp_text *out)
{
    const kp_kernel_info *info = &request->kernel->info;
    const kp_op *function = kp_ir_find(request->kernel->module->ir, info->name);
    const char *separator = "";

    kp_text_format(out, "%s%c", scalars ? "constants" : "memory", 0);
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        const kp_argument *argument = &request->arguments[i];
        if ((info->parameters[i]->kind == KP_PARAMETER_SCALAR) != scalars ||
            kp_type_is_float(function->regions[0]->arguments[i]->type))
            continue;
        kp_text_format(out, "%s%u:", separator, i);
        separator = "+";
        if (scalars)
            kp_text_format(out, "%" PRIx64,
                           kp_read_scalar(argument->value, (uint32_t)argument->bytes));
        else
            describe_memory(info->parameters[i], argument, out);
    }
    kp_text_append(out, "", 1);
}

void kp_describe_request(const kp_raise_request *request, kp_text *options)
{
    const kp_hidden_arguments *shape = &request->shape;
    const uint64_t *origin = shape->global_offset;

    if (request->kernel->info.flags & KP_KERNEL_PROGRAM)
        return;
    kp_text_format(options, "block%c%ux%ux%u%c", 0, shape->block[0], shape->block[1],
                   shape->block[2], 0);
    kp_text_format(options, "grid%c%ux%ux%u%c", 0, shape->grid[0], shape->grid[1], shape->grid[2],
                   0);
    kp_text_format(options, "origin%c%" PRIu64 "x%" PRIu64 "x%" PRIu64 "%c", 0, origin[0],
                   origin[1], origin[2], 0);
    kp_text_format(options, "dimensions%c%u%c", 0, shape->dimensions, 0);
    kp_text_format(options, "shared%c%" PRIu64 "%c", 0, request->launch->shared_bytes, 0);
    describe_arguments(request, true, options);
    describe_arguments(request, false, options);
}

static kp_status fix_launch(kp_pipeline *pipeline, const kp_raise_request *request,
                            kp_error **error)
{
    kp_text *options = kp_text_create();
    kp_status status = kp_pipeline_select(pipeline, request->kernel->info.name, NULL, error);

    kp_describe_request(request, options);
    for (const char *name = kp_text_data(options); *name && !status;) {
        const char *value = name + strlen(name) + 1;
        status = kp_pipeline_specialize(pipeline, name, value, error);
        name = value + strlen(value) + 1;
    }
    kp_text_free(options);
    return status;
}

kp_status kp_raise_request_run(const kp_raise_request *request, const kp_platform *platform,
                               const char *policy, kp_ir **ir, kp_error **error)
{
    const kp_kernel *kernel = request->kernel;
    kp_pipeline *pipeline = NULL;
    kp_status status = kp_pipeline_build_default(kernel->module->context->loader,
                                                 platform->plugin ? platform->backend->name : NULL,
                                                 &platform->target, &pipeline, error);

    if (!status)
        status = kp_pipeline_set_raising(pipeline, policy, error);
    if (!status)
        status = fix_launch(pipeline, request, error);
    if (!status) {
        if (platform->target.execution != KP_EXECUTION_TENSORS)
            kp_pipeline_end_after_raising(pipeline);
        *ir = kp_ir_extract(kp_ir_find(kernel->module->ir, kernel->info.name));
        status = kp_pipeline_run(pipeline, *ir, NULL, error);
        if (status)
            kp_ir_free(*ir);
    }
    kp_pipeline_free(pipeline);
    if (status)
        kp_module_quote(kernel->module, error);
    return status;
}

static const struct {
    kp_kind kind;
    const char *noun;
} notable_ops[] = {{KP_OP_HLO_DOT_GENERAL, "product"},
                   {KP_OP_HLO_REDUCE, "reduction"},
                   {KP_OP_HLO_GATHER, "gather"},
                   {KP_OP_HLO_SCATTER, "scatter"},
                   {KP_OP_HLO_WHILE, "loop"}};

static bool count_op(kp_op *op, void *counts)
{
    for (size_t i = 0; i < KP_COUNT_OF(notable_ops); i++)
        ((uint32_t *)counts)[i] += op->kind == notable_ops[i].kind;
    return false;
}

void kp_summarize_tensor_ops(const kp_op *program, kp_text *out)
{
    uint32_t counts[KP_COUNT_OF(notable_ops)] = {0};

    kp_region_walk(program->regions[0], count_op, counts);
    for (size_t i = 0; i < KP_COUNT_OF(notable_ops); i++) {
        if (counts[i])
            kp_text_format(out, "%u %s%s, ", counts[i], notable_ops[i].noun,
                           counts[i] > 1 ? "s" : "");
    }
    kp_text_add(out, "element-wise ops and slices");
}

static kp_status check_for_export(const kp_kernel *kernel, const kp_launch *launch,
                                  kp_error **error)
{
    uint32_t count = 0;

    if (!launch->size)
        return kp_fail(error, KP_ERROR_INVALID, "kp_launch.size is not set");
    if (kernel->info.flags & KP_KERNEL_PROGRAM)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "is no kernel, and cannot be raised");
    while (launch->arguments && launch->arguments[count])
        count++;
    if (count != kernel->info.parameter_count)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "takes %u arguments, but was given %u", kernel->info.parameter_count,
                              count);
    for (uint32_t i = 0; i < count; i++) {
        const kp_parameter_info *parameter = kernel->info.parameters[i];
        bool is_value =
            parameter->kind == KP_PARAMETER_SCALAR || parameter->kind == KP_PARAMETER_VALUE;
        kp_argument given;
        kp_read_sized(&given, sizeof given, launch->arguments[i]);
        if (is_value ? !given.value || given.buffer || given.bytes != parameter->bytes
                     : given.value || (given.buffer && given.offset > given.buffer->size))
            return kp_refuse_argument(kernel, i, error, "it must be %s",
                                      is_value ? "a value of the parameter's size"
                                               : "a buffer, or a size");
    }
    return KP_OK;
}

kp_status kp_kernel_to_stablehlo(kp_kernel *kernel, const kp_launch *given, kp_text *out,
                                 kp_error **error)
{
    const kp_platform platform = {
        .backend = &(kp_backend){.name = "StableHLO"},
        .target = {.size = sizeof(kp_target),
                   .features = KP_FEATURE_F16 | KP_FEATURE_BF16 | KP_FEATURE_F64,
                   .execution = KP_EXECUTION_TENSORS,
                   .subgroup_size = KP_WARP_SIZE,
                   .max_block_threads = UINT16_MAX}};
    kp_launch launch;
    kp_raise_request request = {.kernel = kernel, .launch = &launch};
    kp_ir *ir;

    kp_read_sized(&launch, sizeof launch, given);
    kp_status status = check_for_export(kernel, &launch, error);
    if (!status)
        status = kp_launch_shape(kernel, &platform, &launch, &request.shape, error);
    if (status)
        return status;
    if (!request.shape.grid[0] || !request.shape.grid[1] || !request.shape.grid[2])
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID, "computes nothing on an empty grid");
    request.arguments = kp_copy_arguments(kernel, &launch);
    status = kp_raise_request_run(&request, &platform, kernel->module->raise, &ir, error);
    kp_free(request.arguments);
    if (status)
        return status;

    kp_op *program = kp_ir_find(ir, kernel->info.name);
    if (program && kp_op_is_program(program)) {
        kp_op_set_symbol(program, "main");
        /* Read back, it is an ordinary function, whose results have buffers of their own. */
        size_t count = 0;
        const int64_t *targets = kp_attribute_ints(&program->attributes, "kp.targets", &count);
        kp_attribute_set_ints(&program->attributes, "kp.updates", targets, count);
        kp_attribute_remove(&program->attributes, "kp.targets");
        kp_ir_print(ir, 0, out);
    } else {
        status =
            kp_kernel_fail(kernel, error, KP_ERROR_UNSUPPORTED, "is not raised by those passes");
    }
    kp_ir_free(ir);
    return status;
}
