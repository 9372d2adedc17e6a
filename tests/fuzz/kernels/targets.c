/* Runs generated kernels on devices, and on the check backend after a device's passes. */
#include "targets.h"

#include <inttypes.h>
#include <kernpipe/pipeline.h>
#include <stdlib.h>
#include <string.h>

const fuzz_target_info fuzz_targets[] = {
    {"check", "check", NULL, NULL, NULL},
    {"cpu", "cpu", NULL, NULL, NULL},
    {"vulkan", "vulkan", "KERNPIPE_VULKAN_TRAITS", "", NULL},
    {"vulkan-gpu", "vulkan", "KERNPIPE_VULKAN_TRAITS", "+gpu", NULL},
    {"rocm", "rocm", NULL, NULL, NULL},
    {"cpu-passes", "cpu", NULL, NULL, ""},
    {"vulkan-passes", "vulkan", NULL, NULL, "baseline,subgroup=8,+int8,+f64"},
    {"vulkan-gpu-passes", "vulkan", NULL, NULL, "baseline,+int8,+f64,+gpu"},
    {0},
};

struct fuzz_target {
    const fuzz_target_info *info;
    kp_arena *arena;
    kp_context *context;
    kp_device *device;
    kp_queue *queue;
    kp_buffer *in, *out;
    const kp_target *description;
    char *pipelines[FUZZ_VARIANTS];
    const kp_text *ir;
    kp_module *modules[FUZZ_VARIANTS]; /* each is loaded when it is needed */
};

/* Grids this small would not be coarsened or merged unasked. */
static const char *vary(const char *pass, uint32_t variant)
{
    if (variant && strcmp(pass, "coarsen") == 0)
        return variant == 1 ? "coarsen{items=4}" : "coarsen{items=2 layout=adjacent}";
    return variant && strcmp(pass, "merge-blocks") == 0 ? "merge-blocks{fill=0}" : pass;
}

static kp_status spell_pipelines(fuzz_target *t, kp_error **error)
{
    kp_pipeline *pipeline;
    kp_status status =
        kp_pipeline_create(t->context, t->info->backend, t->description, NULL, &pipeline, error);

    if (status)
        return status;
    for (uint32_t variant = 0; variant < FUZZ_VARIANTS; variant++) {
        kp_text *text = kp_text_create();
        const kp_stage_info *stage;
        for (uint32_t i = 0; (stage = kp_pipeline_stage(pipeline, i)); i++) {
            bool is_backends = stage->pass->owner || strcmp(stage->text, "check-legal") == 0;
            if (!t->info->arch || !is_backends)
                kp_text_format(text, "%s%s", i ? "," : "", vary(stage->text, variant));
        }
        t->pipelines[variant] = kp_arena_copy(t->arena, kp_text_data(text), kp_text_size(text));
        kp_text_free(text);
    }
    kp_pipeline_free(pipeline);
    return KP_OK;
}

static kp_status describe(fuzz_target *t, kp_error **error)
{
    const char *arch = t->info->arch;
    const kp_backend *backend;

    t->description = kp_device_describe(t->device)->target;
    if (!arch)
        return KP_OK;
    kp_status status = kp_context_backend(t->context, t->info->backend, &backend, error);
    return status ? status
                  : backend->describe(*arch ? arch : NULL, t->arena, &t->description, error);
}

kp_status fuzz_target_open(const fuzz_target_info *info, fuzz_target **target, kp_error **error)
{
    kp_context_options options = {.size = sizeof options, .flags = KP_CONTEXT_NO_CACHE};
    fuzz_target *t = *target = kp_allocate(1, sizeof *t);
    size_t input_bytes = WORDS * sizeof(uint32_t);

    t->info = info;
    t->arena = kp_arena_create();
    if (info->variable)
        setenv(info->variable, info->value, 1);
    if (kp_context_create(&options, &t->context, error) ||
        kp_device_open(t->context, info->arch ? "check" : info->backend, 0, &t->device, error) ||
        describe(t, error) || spell_pipelines(t, error) ||
        kp_queue_create(t->device, &t->queue, error) ||
        kp_buffer_create(t->device, input_bytes, &t->in, error) ||
        kp_buffer_create(t->device, FUZZ_WORDS * sizeof(uint32_t), &t->out, error) ||
        kp_queue_write(t->queue, t->in, 0, standard_input(), input_bytes, error))
        return kp_error_status(*error);
    return KP_OK;
}

void fuzz_target_load(fuzz_target *target, const kp_text *ir)
{
    for (uint32_t i = 0; i < FUZZ_VARIANTS; i++) {
        kp_module_release(target->modules[i]);
        target->modules[i] = NULL;
    }
    target->ir = ir;
}

void fuzz_target_close(fuzz_target *target)
{
    if (!target)
        return;
    fuzz_target_load(target, NULL);
    kp_queue_release(target->queue);
    kp_buffer_release(target->in);
    kp_buffer_release(target->out);
    kp_device_release(target->device);
    kp_context_release(target->context);
    kp_arena_free(target->arena);
    kp_free(target);
}

/* Replaces the kernel by what the passes make of it. */
static kp_status run_passes(const fuzz_target *t, const char *passes, const fuzz_launch *launch,
                            kp_kernel **kernel, kp_error **error)
{
    const uint32_t block[] = {launch->block.x, launch->block.y, launch->block.z};
    kp_kernel *source = *kernel;
    const char *name = kp_kernel_describe(source)->name;
    kp_pipeline *pipeline = NULL;
    kp_ir *ir = kp_ir_create();
    kp_map *values = kp_map_create();
    const kp_ir *batch = kp_module_ir(kp_kernel_module(source));

    for (kp_op *op = kp_region_first(kp_ir_body(batch)); op; op = kp_op_next(op)) {
        if (!kp_op_is_kernel(op) || op == kp_ir_find(batch, name))
            kp_build_clone(kp_builder_create(ir), op, values);
    }
    *kernel = NULL;
    if (!kp_pipeline_create(t->context, t->info->backend, t->description, passes, &pipeline,
                            error) &&
        !kp_pipeline_select(pipeline, name, block, error) &&
        !kp_pipeline_specialize(pipeline, "aligned", "1", error) &&
        !kp_pipeline_specialize(pipeline, "distinct", "1", error) &&
        !kp_pipeline_run(pipeline, ir, NULL, error))
        kp_kernel_from_stage(source, ir, t->description, kernel, error);
    kp_pipeline_free(pipeline);
    kp_map_free(values);
    kp_ir_free(ir);
    kp_kernel_release(source);
    return *error ? kp_error_status(*error) : KP_OK;
}

static kp_status find_kernel(fuzz_target *t, uint64_t seed, const fuzz_launch *launch,
                             kp_kernel **kernel, kp_error **error)
{
    const char *passes = t->pipelines[seed % FUZZ_VARIANTS];
    bool is_varied = !t->info->arch && strcmp(passes, t->pipelines[0]) != 0;
    kp_module **module = &t->modules[is_varied ? seed % FUZZ_VARIANTS : 0];
    kp_module_options options = {.size = sizeof options, .pipeline = is_varied ? passes : NULL};
    char *name = kp_format("k%" PRIu64, seed);
    kp_status status = KP_OK;

    if (!*module)
        status = kp_module_load_memory(t->context, "batch.mlir", kp_text_data(t->ir),
                                       kp_text_size(t->ir), &options, module, error);
    if (!status)
        status = kp_kernel_find(*module, name, kernel, error);
    kp_free(name);
    return status || !t->info->arch ? status : run_passes(t, passes, launch, kernel, error);
}

kp_status fuzz_target_run(fuzz_target *target, uint64_t seed, const fuzz_launch *launch,
                          uint32_t *out, kp_error **error)
{
    const uint32_t untouched = UNTOUCHED;
    size_t bytes = FUZZ_WORDS * sizeof *out;
    kp_launch shape = {
        .size = sizeof shape,
        .dimensions = 3,
        .grid = {launch->grid.x, launch->grid.y, launch->grid.z},
        .block = {launch->block.x, launch->block.y, launch->block.z},
        .arguments =
            ARGUMENTS(KP_BUFFER(target->in), KP_BUFFER(target->out), KP_VALUE(int, launch->n)),
    };
    kp_kernel *kernel = NULL;

    if (!find_kernel(target, seed, launch, &kernel, error) &&
        !kp_queue_fill(target->queue, target->out, 0, bytes, &untouched, sizeof untouched, error) &&
        !kp_queue_launch(target->queue, kernel, &shape, error))
        kp_queue_read(target->queue, target->out, 0, out, bytes, error);
    kp_queue_finish(target->queue, KP_FOREVER, error);
    kp_kernel_release(kernel);
    return *error ? kp_error_status(*error) : KP_OK;
}
