/* Modules: loading, what they hold, and the lines that errors quote. */
#include "runtime/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static const char *keep(kp_module *module, const char *string)
{
    return kp_arena_copy(module->arena, string, strlen(string));
}

static const char *const *keep_list(kp_module *module, const char *const *strings)
{
    size_t count = 0;

    while (strings && strings[count])
        count++;
    const char **kept = kp_arena_allocate(module->arena, count + 1, sizeof(char *));
    for (size_t i = 0; i < count; i++)
        kept[i] = keep(module, strings[i]);
    return kept;
}

/* In lower case; empty if the name has no extension. */
static const char *language_of(kp_module *module, const char *given)
{
    const char *dot = strrchr(module->name, '.');

    if (!given || !*given)
        given = dot && !strchr(dot, '/') ? dot : "";
    given += *given == '.';
    char *language = kp_arena_copy(module->arena, given, strlen(given));
    for (char *c = language; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    return language;
}

/* Ops with no location of their own get a place in `text`, so the name is part of the hash. */
static kp_status parse(kp_module *module, kp_bytes text, kp_error **error)
{
    kp_hash parts[] = {kp_hash_of(text.data, text.size),
                       kp_hash_of(module->name, strlen(module->name))};
    kp_ir *ir;
    kp_status status = (text.data == module->contents ? kp_ir_parse_in_place : kp_ir_parse)(
        module->name, text.data, text.size, &ir, error);

    module->ir = status ? NULL : ir;
    module->ir_hash = kp_hash_of(parts, sizeof parts);
    return status;
}

/* The text is kept only for errors to quote, which is not worth twice the size of large weights. */
static kp_status read_ir(kp_module *module, kp_error **error)
{
    enum { MOST_KEPT_BYTES = 16 << 20 };
    kp_status status = parse(module, (kp_bytes){module->contents, module->contents_size}, error);

    if (!status && module->contents_size > MOST_KEPT_BYTES) {
        kp_free(module->contents);
        module->contents = kp_allocate(1, 1);
        module->contents_size = 0;
    }
    return status;
}

static bool relax_op(kp_op *op, void *has_changed)
{
    const uint32_t relaxed =
        KP_FLAG_CONTRACT | KP_FLAG_REASSOCIATE | KP_FLAG_APPROXIMATE | KP_FLAG_RECIPROCAL;

    if (kp_has_trait(op, KP_TRAIT_FLOAT_FLAGS) && (op->flags & relaxed) != relaxed) {
        op->flags |= relaxed;
        *(bool *)has_changed = true;
    }
    return false;
}

/* Fast math for IR that no frontend made. A bundle's binaries are of the IR as it was. */
static void relax(kp_module *module)
{
    bool has_changed = false;

    kp_region_walk(&module->ir->body, relax_op, &has_changed);
    if (!has_changed)
        return;
    module->ir_hash = kp_hash_of(&module->ir_hash, sizeof module->ir_hash);
    kp_array_truncate(module->bundle.binaries, 0);
}

static kp_status read_bundle(kp_module *module, kp_error **error)
{
    kp_bytes data = {module->contents, module->contents_size};
    kp_status status = kp_bundle_read(module->name, data, module->arena, &module->bundle, error);

    if (status)
        return status;
    if (!module->bundle.name)
        return kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0,
                          "the bundle holds no IR: it is part of a cache");
    if (!*module->pipeline)
        module->pipeline = module->bundle.pipeline;
    status = parse(module, module->bundle.ir, error);
    if (status)
        kp_error_add_note(error, "note: in the bundle's IR, which a newer kernpipe may have made");
    return status;
}

static kp_status read_contents(kp_module *module, const kp_module_options *options,
                               kp_error **error)
{
    const char *language = language_of(module, options->language);

    if (kp_is_bundle((kp_bytes){module->contents, module->contents_size}))
        return read_bundle(module, error);
    if (strncmp(module->contents, "ML\xefR", 4) == 0)
        return kp_fail_at(error, KP_ERROR_UNSUPPORTED, module->name, 0, 0,
                          "MLIR bytecode is not supported: save the text, which JAX gives with "
                          "jax.jit(f).lower(*args).as_text() or exported.mlir_module()");
    if (strcmp(language, "kpb") == 0)
        return kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0, "not a bundle: %s",
                          module->contents_size ? "its first bytes are wrong" : "it is empty");
    if (!*language)
        return kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0,
                          "cannot tell the language: the name has no extension, and the contents "
                          "are not a bundle");

    kp_status status =
        kp_source_decode(module->name, &module->contents, &module->contents_size, error);
    if (status)
        return status;
    if (strcmp(language, "mlir") == 0)
        return read_ir(module, error);
    module->options = (kp_module_options){
        .flags = options->flags,
        .language = language,
        .defines = keep_list(module, options->defines),
        .include_folders = keep_list(module, options->include_folders),
        .options = keep_list(module, options->options),
    };
    return kp_module_import(module, language, options, error);
}

static kp_status check_options(const kp_module_options *options, kp_module_options *given,
                               kp_error **error)
{
    kp_read_sized(given, sizeof *given, options);
    if (options && !options->size)
        return kp_fail(error, KP_ERROR_INVALID, "kp_module_options.size is not set");
    if (given->flags & ~KP_MODULE_FAST_MATH)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "unknown module flags 0x%x",
                       given->flags & ~KP_MODULE_FAST_MATH);
    return KP_OK;
}

void kp_module_list_kernels(kp_module *module)
{
    kp_ir_number_symbols(module->ir);
    KP_EACH_OP (op, &module->ir->body) {
        if ((kp_op_is_kernel(op) || kp_op_is_program(op)) && op->regions[0]->first)
            KP_PUSH(module->kernels, (kp_kernel_slot){.function = op});
    }
}

void kp_module_destroy_kernels(kp_module *module)
{
    for (size_t i = 0; i < kp_array_count(module->kernels); i++)
        kp_kernel_destroy(module->kernels[i].kernel);
    kp_array_free(module->kernels);
}

kp_module *kp_instance_create(kp_module *owner)
{
    kp_module *instance = kp_allocate(1, sizeof *instance);

    *instance = (kp_module){.owner = owner,
                            .context = owner->context,
                            .arena = owner->arena,
                            .name = owner->name,
                            .pipeline = owner->pipeline,
                            .raise = owner->raise,
                            .contents = owner->contents,
                            .contents_size = owner->contents_size,
                            .bundle = owner->bundle};
    return instance;
}

void kp_instance_destroy(kp_module *instance)
{
    kp_module_destroy_kernels(instance);
    kp_ir_free(instance->ir);
    kp_free(instance);
}

static const char *string_attribute(const kp_op *op, const char *name)
{
    const char *string = kp_attribute_bytes(&op->attributes, name, NULL);
    return string ? string : "";
}

/* A frontend tells of templates and of what it left out by declaring functions. */
static void list_remarks(kp_module *module)
{
    KP_EACH_OP (op, &module->ir->body) {
        if (kp_attribute_has(&op->attributes, "kp.warning"))
            KP_PUSH(module->warnings, string_attribute(op, "kp.warning"));
        if (!kp_attribute_has(&op->attributes, "kp.template"))
            continue;
        kp_template_info *info = kp_arena_allocate(module->arena, 1, sizeof *info);
        *info = (kp_template_info){
            .size = sizeof *info,
            .line = kp_location_line(op->location),
            .file = kp_location_file(module->ir, op->location),
            .name = string_attribute(op, "kp.template"),
            .parameters = string_attribute(op, "kp.parameters"),
            .arguments = string_attribute(op, "kp.arguments"),
        };
        KP_PUSH(module->templates, info);
    }
}

/* Takes over `contents`. */
static kp_module *create(kp_context *context, const char *name, const char *pipeline,
                         char *contents, size_t size)
{
    kp_module *module = kp_allocate(1, sizeof *module);

    kp_retain(&context->references);
    module->references = 1;
    module->owner = module;
    module->context = context;
    module->arena = kp_arena_create();
    module->name = keep(module, name);
    module->pipeline = keep(module, pipeline ? pipeline : "");
    module->contents = contents;
    module->contents_size = size;
    pthread_mutex_init(&module->lock, NULL);
    pthread_mutex_init(&module->instantiating, NULL);
    return module;
}

static kp_status load(kp_context *context, const char *name, char *contents, size_t size,
                      const kp_module_options *options, kp_module **result, kp_error **error)
{
    kp_module_options given;
    kp_status status = check_options(options, &given, error);
    int64_t start = kp_now_ns();
    kp_module *module = create(context, name, given.pipeline, contents, size);

    if (given.raise && *given.raise && strcmp(given.raise, "off") != 0)
        module->raise = keep(module, given.raise);
    if (!status)
        status = read_contents(module, &given, error);
    if (!status && !module->options.language && given.flags & KP_MODULE_FAST_MATH)
        relax(module);
    if (!status) {
        list_remarks(module);
        status = kp_module_place_variables(module, error);
    }
    kp_trace_host(context, KP_SPAN_SOURCE, name, start);
    if (status) {
        kp_module_quote(module, error);
        kp_module_release(module);
        return status;
    }

    kp_module_list_kernels(module);
    *result = module;
    return KP_OK;
}

static kp_status fail_to_read(const char *name, int problem, kp_error **error)
{
    char reason[128];

    if (problem == EFBIG)
        return kp_fail_at(error, KP_ERROR_UNSUPPORTED, name, 0, 0,
                          "it is larger than the limit of %" PRIu64 " bytes", KP_MAX_FILE_BYTES);
    return kp_fail_at(error, problem == ENOMEM ? KP_ERROR_NO_MEMORY : KP_ERROR_SYSTEM, name, 0, 0,
                      "cannot read it: %s", strerror_r(problem, reason, sizeof reason));
}

kp_status kp_module_load_file(kp_context *context, const char *path,
                              const kp_module_options *options, kp_module **module,
                              kp_error **error)
{
    char *contents;
    size_t size;

    *module = NULL;
    if (kp_is_inherited(context))
        return kp_refuse_inherited(error);
    if (!path)
        return kp_fail(error, KP_ERROR_INVALID, "the module's path is NULL");
    int problem = kp_file_read(path, &contents, &size);
    if (problem)
        return fail_to_read(path, problem, error);
    return load(context, path, contents, size, options, module, error);
}

kp_status kp_module_load_memory(kp_context *context, const char *name, const void *data,
                                size_t size, const kp_module_options *options, kp_module **module,
                                kp_error **error)
{
    *module = NULL;
    name = name && *name ? name : "<memory>";
    if (kp_is_inherited(context))
        return kp_refuse_inherited(error);
    if (!data && size)
        return kp_fail(error, KP_ERROR_INVALID, "the module's data is NULL");
    if (size > KP_MAX_FILE_BYTES)
        return fail_to_read(name, EFBIG, error);
    char *contents = calloc(size + 1, 1);
    if (!contents)
        return fail_to_read(name, ENOMEM, error);
    if (size)
        memcpy(contents, data, size);
    return load(context, name, contents, size, options, module, error);
}

/* Copies a function with all that it reaches, and every variable of its module. */
static kp_ir *clone_with_variables(const kp_op *function)
{
    kp_op **reached = kp_reached_symbols(function);
    kp_map *values = kp_map_create();
    kp_ir *clone = kp_ir_create();
    kp_builder b = kp_at_end(&clone->body);

    KP_EACH_OP (op, &kp_op_ir(function)->body) {
        if (kp_global_is_state(op))
            kp_build_clone(&b, op, values);
    }
    for (size_t i = 0; i < kp_array_count((void *)reached); i++) {
        if (!kp_global_is_state(reached[i]))
            kp_build_clone(&b, reached[i], values);
    }
    kp_array_free((void *)reached);
    kp_map_free(values);
    return clone;
}

kp_status kp_kernel_from_stage(const kp_kernel *kernel, const kp_ir *ir, const kp_target *target,
                               kp_kernel **made, kp_error **error)
{
    const kp_module *source = kernel->module;
    const kp_op *function = kp_ir_find(ir ? ir : source->ir, kernel->info.name);

    *made = NULL;
    if (!function || !kp_op_is_kernel(function))
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID, "is not a kernel of that IR");

    kp_module *module = create(source->context, source->name, NULL, NULL, 0);
    module->ir = clone_with_variables(kp_ir_find(source->ir, kernel->info.name));
    module->stage = kp_ir_clone(ir ? ir : module->ir);
    if (ir)
        kp_attribute_set_int(&kp_ir_find(module->stage, kernel->info.name)->attributes,
                             "kp.target_subgroup", target->subgroup_size);
    kp_module_list_kernels(module);
    kp_status status = kp_module_place_variables(module, error);
    if (!status)
        status = kp_kernel_find(module, kernel->info.name, made, error);
    kp_module_release(module);
    return status;
}

kp_module *kp_kernel_module(const kp_kernel *kernel)
{
    return kernel->module->owner;
}

void kp_module_release(kp_module *module)
{
    if (!module || kp_is_inherited(module->context) || !kp_drop(&module->references))
        return;
    kp_module_destroy_kernels(module);
    for (size_t i = 0; i < kp_array_count(module->instances); i++)
        kp_instance_destroy(module->instances[i]);
    for (size_t i = 0; i < kp_array_count(module->states); i++)
        kp_buffer_release(module->states[i].memory.buffer);
    kp_array_free((void *)module->instances);
    kp_array_free((void *)module->templates);
    kp_array_free((void *)module->warnings);
    kp_array_free((void *)module->globals);
    kp_array_free((void *)module->variables);
    kp_array_free(module->states);
    kp_ir_free(module->ir);
    kp_ir_free(module->stage);
    kp_bundle_clear(&module->bundle);
    kp_free(module->contents);
    kp_arena_free(module->arena);
    pthread_mutex_destroy(&module->lock);
    pthread_mutex_destroy(&module->instantiating);
    kp_context_release(module->context);
    kp_free(module);
}

void kp_module_quote(const kp_module *module, kp_error **error)
{
    const char *file = error && *error && kp_error_line(*error) ? kp_error_file(*error) : NULL;
    char *text;
    size_t size;

    if (!file)
        return;
    if (strcmp(file, module->name) == 0) {
        if (module->bundle.version)
            kp_error_quote(error, module->bundle.ir.data, module->bundle.ir.size);
        else
            kp_error_quote(error, module->contents, module->contents_size);
        return;
    }
    if (kp_file_read_regular(file, &text, &size) == 0 &&
        kp_source_decode(file, &text, &size, NULL) == KP_OK)
        kp_error_quote(error, text, size);
    kp_free(text);
}

uint32_t kp_module_kernel_count(const kp_module *module)
{
    return (uint32_t)kp_array_count(module->kernels);
}

const char *kp_module_kernel_name(const kp_module *module, uint32_t index)
{
    return index < kp_module_kernel_count(module) ? module->kernels[index].function->symbol : NULL;
}

const char *kp_module_warning(const kp_module *module, uint32_t index)
{
    return index < kp_array_count(module->warnings) ? module->warnings[index] : NULL;
}

const kp_template_info *kp_module_template(const kp_module *module, uint32_t index)
{
    return index < kp_array_count(module->templates) ? module->templates[index] : NULL;
}

const kp_ir *kp_module_ir(const kp_module *module)
{
    return module->ir;
}

uint32_t kp_module_bundle_version(const kp_module *module)
{
    return module->bundle.version;
}

const kp_binary_info *kp_module_binary(const kp_module *module, uint32_t index)
{
    const kp_binary *binaries = module->bundle.binaries;
    return index < kp_array_count(binaries) ? &binaries[index].info : NULL;
}
