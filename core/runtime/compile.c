/* Runs the pipeline and the emitter for one kernel, behind the second level of the cache. */
#include "runtime/compile.h"

#include "matrix/matrix.h"
#include "runtime/trace.h"
#include "store/cache.h"
#include "support/error.h"

#include <inttypes.h>

#define REPORT_PREFIX "report."

/* In the order of the bits of KP_LAUNCH_*. */
static const struct {
    const char *option, *value;
} facts[] = {{"aligned", "1"},
             {"distinct", "1"},
             {"most_items", "1"},
             {"most_items", "2"},
             {"most_items", "4"}};

static kp_status specialize(kp_pipeline *pipeline, const kp_kernel *kernel,
                            const kp_specialization *wanted, kp_error **error)
{
    kp_status status = kp_pipeline_select(pipeline, kernel->info.name,
                                          wanted->block[0] ? wanted->block : NULL, error);

    if (!status && wanted->has_offset)
        status = kp_pipeline_specialize(pipeline, "offset", "1", error);
    for (size_t i = 0; !status && i < KP_COUNT_OF(facts); i++) {
        if (wanted->facts >> i & 1)
            status = kp_pipeline_specialize(pipeline, facts[i].option, facts[i].value, error);
    }
    if (!status && wanted->constant_count)
        status =
            kp_pipeline_set_constants(pipeline, wanted->constants, wanted->constant_count, error);
    return status;
}

/* On success the caller frees `*ir`. */
static kp_status lower(const kp_kernel *kernel, const kp_platform *platform,
                       const kp_specialization *wanted, kp_ir **ir, kp_error **error)
{
    const kp_module *module = kernel->module;
    kp_pipeline *pipeline = NULL;
    kp_status status =
        kp_pipeline_build(module->context->loader, platform->backend->name, &platform->target,
                          *module->pipeline ? module->pipeline : NULL, &pipeline, error);

    if (status)
        return status;
    if (module->stage)
        kp_pipeline_drop_guests(pipeline);
    else
        status = specialize(pipeline, kernel, wanted, error);
    if (!status) {
        *ir = module->stage ? kp_ir_clone(module->stage)
                            : kp_ir_extract(kp_ir_find(module->ir, kernel->info.name));
        status = kp_trace_pipeline(module->context, kernel->info.name, pipeline, *ir, error);
        if (status)
            kp_ir_free(*ir);
    }
    kp_pipeline_free(pipeline);
    return status;
}

static kp_status emit(const kp_kernel *kernel, const kp_platform *platform, kp_ir *ir,
                      const char *format, kp_text *out, kp_error **error)
{
    kp_op *function = kp_ir_find(ir, kernel->info.name);

    if (!function || !kp_op_is_kernel(function))
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID, "was removed by the pipeline");
    int64_t start = kp_now_ns();
    kp_status status = platform->backend->emit(&platform->target, function, format, out, error);
    kp_trace_host(kernel->module->context, KP_SPAN_EMIT, kernel->info.name, start);
    if (status) {
        kp_kernel_fail(kernel, error, status, "was refused by backend '%s'",
                       platform->backend->name);
        kp_error_set_plugin(error, platform->plugin->plugin->name);
    }
    return status;
}

kp_status kp_compile_to_format(const kp_kernel *kernel, const kp_platform *platform,
                               const kp_specialization *wanted, const char *format, kp_text *out,
                               kp_error **error)
{
    kp_ir *ir;
    kp_status status = lower(kernel, platform, wanted, &ir, error);

    if (!status) {
        if (strcmp(format, "ir") == 0)
            kp_ir_print(ir, 0, out);
        else
            status = emit(kernel, platform, ir, format, out, error);
        kp_ir_free(ir);
    }
    if (status)
        kp_module_quote(kernel->module, error);
    return status;
}

static kp_bytes keep(kp_arena *arena, const char *data, size_t size)
{
    return (kp_bytes){kp_arena_copy(arena, data, size), size};
}

static kp_bytes keep_attribute(kp_arena *arena, const kp_attributes *attributes, const char *name)
{
    size_t size = 0;
    const char *data = kp_attribute_bytes(attributes, name, &size);
    return keep(arena, data, data ? size : 0);
}

static const kp_figure *const *read_figures(const kp_attributes *attributes, kp_arena *arena)
{
    size_t count = 0;

    for (const kp_attribute *at = attributes->first; at; at = at->next)
        count++;
    const kp_figure **figures = kp_arena_allocate(arena, count + 1, sizeof(kp_figure *));
    count = 0;
    for (const kp_attribute *at = attributes->first; at; at = at->next) {
        if (at->form != KP_ATTRIBUTE_INT ||
            strncmp(at->name, REPORT_PREFIX, strlen(REPORT_PREFIX)) != 0)
            continue;
        const char *name = at->name + strlen(REPORT_PREFIX);
        kp_figure *figure = kp_arena_allocate(arena, 1, sizeof *figure);
        *figure = (kp_figure){sizeof *figure, keep(arena, name, strlen(name)).data, at->number};
        figures[count++] = figure;
    }
    return figures;
}

static void read_results(const kp_op *function, const kp_text *code, kp_arena *arena,
                         kp_binary *binary)
{
    const kp_attributes *attributes = &function->attributes;

    binary->code = keep(arena, kp_text_data(code), kp_text_size(code));
    binary->tables = keep_attribute(arena, attributes, "kp.tables");
    binary->catalog = keep_attribute(arena, attributes, "kp.messages");
    binary->info.code_bytes = binary->code.size;
    binary->info.shared_bytes = (uint64_t)kp_attribute_int(attributes, "kp.shared_bytes", 0);
    binary->info.max_block_threads =
        (uint32_t)kp_attribute_int(attributes, "kp.max_block_threads", 0);
    binary->info.figures = read_figures(attributes, arena);
}

static kp_status compile(const kp_kernel *kernel, const kp_platform *platform,
                         const kp_specialization *wanted, kp_arena *arena, kp_binary *binary,
                         kp_error **error)
{
    kp_ir *ir;
    kp_status status = lower(kernel, platform, wanted, &ir, error);

    if (status)
        return status;
    kp_text *code = kp_text_create();
    status = emit(kernel, platform, ir, "binary", code, error);
    if (!status)
        read_results(kp_ir_find(ir, kernel->info.name), code, arena, binary);
    kp_text_free(code);
    kp_ir_free(ir);
    return status;
}

/* A binary that has only the fields of its key. */
static kp_binary label(const kp_kernel *kernel, const kp_platform *platform,
                       const kp_specialization *wanted, kp_arena *arena)
{
    kp_text *constants = kp_text_create();

    for (uint32_t i = 0; i < wanted->constant_count; i++)
        kp_text_format(constants, "%s%u=%" PRIu64, i ? ":" : "", wanted->constants[i].parameter,
                       wanted->constants[i].bits);
    if (wanted->has_offset)
        kp_text_add(constants, wanted->constant_count ? ":offset" : "offset");
    for (size_t i = 0; i < KP_COUNT_OF(facts); i++) {
        if (wanted->facts >> i & 1)
            kp_text_format(constants, "%s%s=%s", kp_text_size(constants) ? ":" : "",
                           facts[i].option, facts[i].value);
    }
    kp_binary binary = {
        .info = {.size = sizeof binary.info,
                 .block = {wanted->block[0], wanted->block[1], wanted->block[2]},
                 .backend = platform->backend->name,
                 .arch = platform->target.arch ? platform->target.arch : "",
                 .kernel = kernel->info.name,
                 .constants = keep(arena, kp_text_data(constants), kp_text_size(constants)).data},
        .build = platform->plugin->build_id,
        .pipeline = kernel->module->pipeline,
    };
    kp_text_free(constants);
    return binary;
}

void kp_binary_add_key(const kp_binary *binary, kp_text *key)
{
    const kp_binary_info *info = &binary->info;

    kp_key_add_list(key,
                    (const char *const[]){info->kernel, info->backend, info->arch, info->constants,
                                          binary->build, binary->pipeline, NULL});
    kp_key_add(key, info->block, sizeof info->block);
}

static bool same_key(const kp_binary *left, const kp_binary *right)
{
    const kp_binary_info *a = &left->info;
    const kp_binary_info *b = &right->info;

    return memcmp(a->block, b->block, sizeof a->block) == 0 && strcmp(a->kernel, b->kernel) == 0 &&
           strcmp(a->backend, b->backend) == 0 && strcmp(a->arch, b->arch) == 0 &&
           strcmp(a->constants, b->constants) == 0 && strcmp(left->build, right->build) == 0 &&
           strcmp(left->pipeline, right->pipeline) == 0;
}

static const kp_binary *find_in(const kp_bundle *bundle, const kp_binary *key)
{
    for (size_t i = 0; i < kp_array_count(bundle->binaries); i++) {
        if (same_key(&bundle->binaries[i], key))
            return &bundle->binaries[i];
    }
    return NULL;
}

const kp_binary *kp_binary_find_bundled(const kp_kernel *kernel, const kp_platform *platform,
                                        const kp_specialization *wanted)
{
    const kp_bundle *bundle = &kernel->module->bundle;
    uint32_t threads = wanted->block[0] * wanted->block[1] * wanted->block[2];
    kp_arena *arena = kp_arena_create();
    kp_binary key = label(kernel, platform, wanted, arena);
    const kp_binary *found = find_in(bundle, &key);

    kp_specialization plain = *wanted;

    plain.facts = 0;
    key = label(kernel, platform, &plain, arena);
    if (!found)
        found = find_in(bundle, &key);
    key.info.constants = "";
    if (!found && !wanted->has_offset)
        found = find_in(bundle, &key);
    memset(key.info.block, 0, sizeof key.info.block);
    if (!found)
        found = find_in(bundle, &key);
    kp_arena_free(arena);
    if (found && found->info.max_block_threads && threads > found->info.max_block_threads)
        return NULL;
    return found;
}

static void add_target(kp_text *key, const kp_target *target)
{
    _Static_assert(sizeof(kp_target) == offsetof(kp_target, matrices) + sizeof(void *),
                   "a new field must join the key, and a pointer by what it points to");
    uint64_t fields[] = {
        target->cache_bytes,       target->features,         target->execution,
        target->subgroup_size,     target->vector_bits,      target->vector_registers,
        target->max_block_threads, target->max_block[0],     target->max_block[1],
        target->max_block[2],      target->max_shared_bytes, target->max_private_bytes,
        target->max_group_threads};
    kp_key_add(key, fields, sizeof fields);
    kp_key_add_string(key, target->arch);
    kp_key_add_list(key, target->ops);
    for (const kp_matrix_shape *const *shape = kp_target_shapes(target); *shape; shape++) {
        kp_key_add(key, *shape, offsetof(kp_matrix_shape, layouts));
        for (uint32_t use = 0; use < KP_MATRIX_USES && (*shape)->layouts[use]; use++)
            kp_key_add_string(key, (*shape)->layouts[use]);
    }
}

static void add_data_file(kp_text *key, const char *name)
{
    char *path = kp_data_file(name);
    kp_hash contents = kp_dependency_read(path).contents;

    kp_key_add(key, &contents, sizeof contents);
    kp_free(path);
}

static kp_text *binary_key(const kp_module *module, const kp_platform *platform,
                           const kp_binary *binary)
{
    kp_text *key = kp_text_create();

    kp_key_add_string(key, "binary");
    kp_key_add(key, &module->ir_hash, sizeof module->ir_hash);
    kp_binary_add_key(binary, key);
    add_target(key, &platform->target);
    add_data_file(key, "math.mlir");
    kp_loader_identify_backend(module->context->loader,
                               *binary->pipeline ? NULL : binary->info.backend, key);
    if (platform->backend->identify)
        platform->backend->identify(key);
    return key;
}

static bool find_cached(kp_cache *cache, const kp_text *key, kp_arena *arena, kp_binary *binary)
{
    kp_bundle entry;
    const kp_binary *found =
        kp_cache_find(cache, key, arena, &entry) ? find_in(&entry, binary) : NULL;

    if (found)
        *binary = *found;
    kp_bundle_clear(&entry);
    return found != NULL;
}

kp_status kp_binary_obtain(const kp_kernel *kernel, const kp_platform *platform,
                           const kp_specialization *wanted, kp_arena *arena, kp_binary *binary,
                           kp_error **error)
{
    const kp_module *module = kernel->module;
    kp_cache *cache = module->stage ? NULL : module->context->cache;
    kp_status status = KP_OK;

    *binary = label(kernel, platform, wanted, arena);
    const kp_binary *bundled = find_in(&module->bundle, binary);
    if (bundled) {
        *binary = *bundled;
        return KP_OK;
    }

    kp_text *key = cache ? binary_key(module, platform, binary) : NULL;
    if (!find_cached(cache, key, arena, binary)) {
        kp_bundle entry = {0};
        status = compile(kernel, platform, wanted, arena, binary, error);
        KP_PUSH(entry.binaries, *binary);
        if (status)
            kp_module_quote(module, error);
        else
            kp_cache_store(cache, key, &entry);
        kp_bundle_clear(&entry);
    }
    kp_text_free(key);
    return status;
}
