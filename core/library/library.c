/* Finds the library's kernels, and makes modules of them. */
#include "ir/signature.h"
#include "library/formula.h"
#include "library/manifest.h"
#include "runtime/objects.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

static const char extension[] = ".mlir";

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* A growing array. */
static const char **list_names(kp_arena *arena)
{
    const char **names = NULL;
    char *path = kp_data_file("library");
    DIR *folder = opendir(path);

    for (const kp_generated_kernel *each = kp_generated_kernels; each->name; each++)
        KP_PUSH(names, each->name);
    for (const struct dirent *file; folder && (file = readdir(folder));) {
        size_t length = strcspn(file->d_name, ".");
        if (length && strcmp(file->d_name + length, extension) == 0)
            KP_PUSH(names, kp_arena_copy(arena, file->d_name, length));
    }
    if (folder)
        closedir(folder);
    kp_free(path);
    if (names)
        qsort((void *)names, kp_array_count((void *)names), sizeof *names, compare_names);
    return names;
}

static kp_status refuse_name(kp_arena *arena, const char *name, kp_error **error)
{
    const char **names = list_names(arena);
    kp_text *list = kp_text_create();

    for (size_t i = 0; i < kp_array_count((void *)names); i++)
        kp_text_format(list, " %s", names[i]);
    kp_fail(error, KP_ERROR_INVALID, "the library has no kernel '%s'", name);
    kp_error_add_note(error, "note: it has:%s", kp_text_data(list));
    kp_text_free(list);
    kp_array_free((void *)names);
    return KP_ERROR_INVALID;
}

static kp_status read_file(kp_manifest *manifest, kp_error **error)
{
    char *name = kp_format("library/%s%s", manifest->name, extension);
    char *path = kp_data_file(name);
    char *text = NULL;
    size_t size;
    int problem = strchr(manifest->name, '/') ? ENOENT : kp_file_read_regular(path, &text, &size);
    char reason[128];

    if (problem == ENOENT)
        refuse_name(manifest->arena, manifest->name, error);
    else if (problem)
        kp_fail_at(error, KP_ERROR_SYSTEM, path, 0, 0, "cannot read it: %s",
                   strerror_r(problem, reason, sizeof reason));
    else
        manifest->text = kp_arena_copy(manifest->arena, text, size);
    kp_free(text);
    kp_free(path);
    kp_free(name);
    return !problem ? KP_OK : problem == ENOENT ? KP_ERROR_INVALID : KP_ERROR_SYSTEM;
}

static kp_status open_manifest(kp_arena *arena, const char *name, kp_manifest *manifest,
                               kp_error **error)
{
    name = name ? name : "";
    *manifest = (kp_manifest){.arena = arena, .name = kp_arena_copy(arena, name, strlen(name))};
    if (kp_names_source(name))
        return kp_manifest_read_source(manifest, error);
    for (const kp_generated_kernel *each = kp_generated_kernels; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            manifest->text = each->manifest;
            manifest->generate = each->generate;
            return kp_manifest_parse(manifest, each->manifest, error);
        }
    }

    kp_status status = read_file(manifest, error);
    return status ? status : kp_manifest_parse(manifest, manifest->text, error);
}

kp_status kp_library_describe(kp_arena *arena, const char *name, const kp_library_entry **entry,
                              kp_error **error)
{
    kp_manifest manifest;
    kp_status status = open_manifest(arena, name, &manifest, error);
    size_t count = 0;

    if (status)
        return status;
    while (manifest.settings[count])
        count++;
    const kp_setting_info **settings =
        (const kp_setting_info **)kp_arena_allocate(arena, count + 1, sizeof(void *));
    kp_library_entry *made = kp_arena_allocate(arena, 1, sizeof *made);
    *made = (kp_library_entry){sizeof *made, manifest.name, manifest.summary, manifest.details,
                               settings};
    for (size_t i = 0; i < count; i++) {
        if (manifest.settings[i]->info.kind != KP_SETTING_DERIVED)
            *settings++ = &manifest.settings[i]->info;
    }
    *entry = made;
    return KP_OK;
}

kp_status kp_library_list(kp_arena *arena, const kp_library_entry *const **entries,
                          kp_error **error)
{
    const char **names = list_names(arena);
    size_t count = kp_array_count((void *)names);
    const kp_library_entry **list =
        (const kp_library_entry **)kp_arena_allocate(arena, count + 1, sizeof(void *));
    kp_status status = KP_OK;

    for (size_t i = 0; i < count && !status; i++)
        status = kp_library_describe(arena, names[i], &list[i], error);
    kp_array_free((void *)names);
    *entries = list;
    return status;
}

/* The manifest's "kernel" line, with each {NAME} replaced by that setting. */
static const char *kernel_name(const kp_manifest *manifest)
{
    kp_text *name = kp_text_create();

    for (const char *at = manifest->kernel; *at; at++) {
        size_t length = strcspn(at + 1, "}");
        const kp_setting *setting =
            *at == '{' && at[length + 1] ? kp_manifest_find(manifest, at + 1, length) : NULL;
        if (!setting)
            kp_text_append(name, at, 1);
        else
            kp_setting_spell(setting, name);
        at += setting ? length + 1 : 0;
    }

    const char *kept = kp_arena_copy(manifest->arena, kp_text_data(name), kp_text_size(name));
    kp_text_free(name);
    return kept;
}

static kp_status fix_parameters(const kp_manifest *manifest, kp_op *kernel, kp_error **error)
{
    kp_region *body = kernel->regions[0];
    kp_builder b = kp_at_start(body);

    for (uint32_t i = body->argument_count; i-- > 0;) {
        kp_value *parameter = body->arguments[i];
        const char *name = kp_attribute_bytes(&parameter->attributes, "kp.name", NULL);
        const kp_setting *setting = name ? kp_manifest_find(manifest, name, strlen(name)) : NULL;
        if (!setting || setting->is_parameter || kp_type_is_pointer(parameter->type))
            continue;
        kp_value *constant =
            kp_manifest_build_constant(&b, manifest, setting, parameter->type, error);
        if (!constant)
            return KP_ERROR_INVALID;
        kp_value_replace_uses(parameter, constant);
        kp_region_remove_argument(body, i);
    }
    return KP_OK;
}

static kp_status fix_block(kp_manifest *manifest, kp_op *kernel, kp_error **error)
{
    const char *at = manifest->block;
    int64_t block[] = {1, 1, 1};

    for (int i = 0; i < 3 && *at; i++) {
        if ((i && !kp_formula_skip(&at, ',')) ||
            !kp_formula_evaluate(&at, kp_manifest_constants, manifest, &block[i]) || block[i] < 1 ||
            block[i] > manifest->target->max_block_threads)
            return kp_manifest_fail(manifest, error, "cannot have a block of '%s' on %s",
                                    manifest->block, manifest->target->arch);
    }
    kp_attribute_set_ints(&kernel->attributes, "kp.block", block, 3);
    return KP_OK;
}

/* Fixes the kernel's settings, and copies it into `ir` with all that it reaches. */
static kp_status adopt(kp_manifest *manifest, kp_op *kernel, kp_ir *ir, kp_error **error)
{
    if (fix_parameters(manifest, kernel, error) ||
        (manifest->block && fix_block(manifest, kernel, error)))
        return KP_ERROR_INVALID;

    if (manifest->grid && !kp_attribute_has(&kernel->attributes, "kp.block"))
        return kp_manifest_fail(manifest, error, "has a grid line, and so needs a block line");

    kp_op **symbols = kp_reached_symbols(kernel);
    kp_map *values = kp_map_create();
    kp_builder b = kp_at_end(&ir->body);
    KP_EACH_OP (op, kernel->parent) {
        if (kp_attribute_has(&op->attributes, "kp.warning"))
            KP_PUSH(symbols, op);
    }
    for (size_t i = 0; i < kp_array_count((void *)symbols); i++)
        kp_build_clone(&b, symbols[i], values);
    kp_map_free(values);
    kp_array_free((void *)symbols);
    return KP_OK;
}

/* The variant that the settings ask for takes the library's name for it. */
static kp_status instantiate(kp_manifest *manifest, kp_ir *ir, kp_error **error)
{
    kp_ir *all;
    kp_status status =
        kp_ir_parse(manifest->name, manifest->text, strlen(manifest->text), &all, error);
    if (status)
        return status;

    const char *name = kernel_name(manifest);
    kp_op *kernel = kp_ir_find(all, name);
    if (kernel && kp_op_is_kernel(kernel)) {
        kp_op_set_symbol(kernel, manifest->name);
        /* Its tunables already say how much a thread and a block take. */
        kp_attribute_set_int(&kernel->attributes, "kp.most_items", 1);
        status = adopt(manifest, kernel, ir, error);
    } else {
        status = kp_manifest_fail(manifest, error, "has no variant '%s'", name);
    }
    kp_ir_free(all);
    return status;
}

static kp_status instantiate_source(kp_manifest *manifest, kp_context *context,
                                    const kp_module_options *options, kp_ir *ir,
                                    const char **symbol, kp_error **error)
{
    const char *name = options->kernels && *options->kernels ? *options->kernels
                       : manifest->kernel                    ? kernel_name(manifest)
                                                             : NULL;
    kp_module *source;
    kp_kernel *kernel;
    kp_status status = kp_manifest_load_source(manifest, context, *options, &source, error);

    if (!status)
        status = kp_kernel_look_up(source, name, &kernel, error);
    if (!status) {
        *symbol = kp_arena_copy(manifest->arena, kernel->info.name, strlen(kernel->info.name));
        status = adopt(manifest, kp_ir_find(kernel->module->ir, *symbol), ir, error);
    }
    kp_module_release(source);
    return status;
}

/* By way of text, which is what the cache and bundles know a module by. */
static kp_status make_module(kp_context *context, kp_manifest *manifest,
                             const kp_module_options *given, kp_module **module, kp_error **error)
{
    kp_module_options options = {
        .size = sizeof options, .language = "mlir", .pipeline = given->pipeline};
    const char *symbol = manifest->name;
    kp_ir *ir = kp_ir_create();
    kp_status status =
        manifest->path
            ? instantiate_source(manifest, context, given, ir, &symbol, error)
            : (manifest->generate ? manifest->generate : instantiate)(manifest, ir, error);

    if (!status) {
        kp_text *text = kp_text_create();
        char *name = kp_format("library:%s", manifest->name);
        kp_manifest_keep_shape(manifest, kp_ir_find(ir, symbol));
        kp_manifest_note_tunables(manifest, kp_ir_find(ir, symbol));
        kp_ir_print(ir, manifest->path ? KP_PRINT_LOCATIONS : 0, text);
        status = kp_module_load_memory(context, name, kp_text_data(text), kp_text_size(text),
                                       &options, module, error);
        /* No user wrote this text, so errors do not quote it. */
        if (!status)
            (*module)->contents_size = 0;
        kp_free(name);
        kp_text_free(text);
    }
    kp_ir_free(ir);
    return status;
}

typedef struct request {
    kp_manifest manifest; /* free its arena */
    kp_target target;
    kp_module_options options;
} request;

static kp_status open_request(const char *name, const kp_target *target, uint32_t compute_units,
                              const kp_module_options *options, request *r, kp_error **error)
{
    kp_status status = open_manifest(kp_arena_create(), name, &r->manifest, error);

    kp_read_sized(&r->options, sizeof r->options, options);
    kp_read_sized(&r->target, sizeof r->target, target);
    r->manifest.target = &r->target;
    r->manifest.compute_units = compute_units;
    if (!status && !r->target.arch)
        status = kp_manifest_fail(&r->manifest, error, "needs a target");
    return status ? status : kp_manifest_resolve(&r->manifest, r->options.defines, error);
}

kp_status kp_library_load_module(kp_context *context, const char *name, const kp_target *target,
                                 uint32_t compute_units, const kp_module_options *options,
                                 kp_module **module, kp_error **error)
{
    request r;
    kp_status status = open_request(name, target, compute_units, options, &r, error);

    *module = NULL;
    if (!status) {
        kp_manifest_apply_tuned(&r.manifest, context, &r.options);
        status = make_module(context, &r.manifest, &r.options, module, error);
    }
    kp_arena_free(r.manifest.arena);
    return status;
}

kp_status kp_library_keep_tuned(kp_device *device, const char *name,
                                const kp_module_options *options, kp_error **error)
{
    request r;
    kp_status status =
        open_request(name, device->info.target, device->info.compute_units, options, &r, error);

    if (!status)
        status = kp_manifest_keep_tuned(&r.manifest, device->context, &r.options, error);
    kp_arena_free(r.manifest.arena);
    return status;
}

kp_status kp_library_load(kp_device *device, const char *name, const char *const *settings,
                          kp_kernel **kernel, kp_error **error)
{
    kp_module_options options = {.size = sizeof options, .defines = settings};
    kp_module *module;
    kp_status status = kp_library_load_module(device->context, name, device->info.target,
                                              device->info.compute_units, &options, &module, error);

    *kernel = NULL;
    if (!status)
        status = kp_kernel_find(module, NULL, kernel, error);
    kp_module_release(module);
    return status;
}
