/* Finds the library's kernels, and makes modules of them. */
#include "ir/signature.h"
#include "library/formula.h"
#include "library/manifest.h"
#include "runtime/objects.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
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
        manifest->ir_text = kp_arena_copy(manifest->arena, text, size);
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
    for (const kp_generated_kernel *each = kp_generated_kernels; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            manifest->generate = each->generate;
            return kp_manifest_parse(manifest, each->manifest, error);
        }
    }

    kp_status status = read_file(manifest, error);
    return status ? status : kp_manifest_parse(manifest, manifest->ir_text, error);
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
static kp_op *find_kernel(const kp_manifest *manifest, const kp_ir *ir, kp_error **error)
{
    kp_text *name = kp_text_create();

    for (const char *at = manifest->kernel; *at; at++) {
        size_t length = strcspn(at + 1, "}");
        const kp_setting *setting =
            *at == '{' && at[length + 1] ? kp_manifest_find(manifest, at + 1, length) : NULL;
        if (!setting)
            kp_text_append(name, at, 1);
        else if (setting->word)
            kp_text_add(name, setting->word);
        else
            kp_text_format(name, "%" PRId64, setting->number);
        at += setting ? length + 1 : 0;
    }

    kp_op *kernel = kp_ir_find(ir, kp_text_data(name));
    if (!kernel || !kp_op_is_kernel(kernel)) {
        kp_manifest_fail(manifest, error, "has no variant '%s'", kp_text_data(name));
        kernel = NULL;
    }
    kp_text_free(name);
    return kernel;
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

/* Copies the kernel that the settings ask for into `ir`, under the library's name for it. */
static kp_status instantiate(kp_manifest *manifest, kp_ir *ir, kp_error **error)
{
    kp_ir *all;
    kp_status status =
        kp_ir_parse(manifest->name, manifest->ir_text, strlen(manifest->ir_text), &all, error);
    if (status)
        return status;

    kp_op *kernel = find_kernel(manifest, all, error);
    status = kernel ? fix_parameters(manifest, kernel, error) : KP_ERROR_INVALID;
    if (!status)
        status = fix_block(manifest, kernel, error);
    if (!status) {
        kp_op **symbols = kp_reached_symbols(kernel);
        kp_map *values = kp_map_create();
        kp_builder b = kp_at_end(&ir->body);
        kp_op_set_symbol(kernel, manifest->name);
        for (size_t i = 0; i < kp_array_count((void *)symbols); i++)
            kp_build_clone(&b, symbols[i], values);
        kp_map_free(values);
        kp_array_free((void *)symbols);
    }
    kp_ir_free(all);
    return status;
}

/* By way of text, which is what the cache and bundles know a module by. */
static kp_status make_module(kp_context *context, kp_manifest *manifest, const char *pipeline,
                             kp_module **module, kp_error **error)
{
    kp_module_options options = {.size = sizeof options, .language = "mlir", .pipeline = pipeline};
    kp_ir *ir = kp_ir_create();
    kp_status status = (manifest->generate ? manifest->generate : instantiate)(manifest, ir, error);

    if (!status) {
        kp_text *text = kp_text_create();
        char *name = kp_format("library:%s", manifest->name);
        kp_manifest_keep_shape(manifest, kp_ir_find(ir, manifest->name));
        kp_ir_print(ir, 0, text);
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

kp_status kp_library_load_module(kp_context *context, const char *name, const kp_target *target,
                                 uint32_t compute_units, const kp_module_options *options,
                                 kp_module **module, kp_error **error)
{
    kp_arena *arena = kp_arena_create();
    kp_module_options given;
    kp_target whole_target;
    kp_manifest manifest;
    kp_status status = open_manifest(arena, name, &manifest, error);

    *module = NULL;
    kp_read_sized(&given, sizeof given, options);
    kp_read_sized(&whole_target, sizeof whole_target, target);
    manifest.target = &whole_target;
    manifest.compute_units = compute_units;
    if (!status && !whole_target.arch)
        status = kp_manifest_fail(&manifest, error, "needs a target");
    if (!status)
        status = kp_manifest_resolve(&manifest, given.defines, error);
    if (!status)
        status = make_module(context, &manifest, given.pipeline, module, error);
    kp_arena_free(arena);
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
        status = kp_kernel_find(module, name, kernel, error);
    kp_module_release(module);
    return status;
}
