/* pipectl inspect: what a plugin, a bundle or a source holds. */
#include "pipectl.h"

#include <elf.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *kind_name(const kp_parameter_info *parameter)
{
    static const char *const names[] = {
        [KP_PARAMETER_SCALAR] = "scalar",
        [KP_PARAMETER_BUFFER] = "buffer",
        [KP_PARAMETER_SHARED] = "shared",
        [KP_PARAMETER_VALUE] = "value",
    };

    if (parameter->shape)
        return parameter->flags & KP_PARAMETER_RESULT ? "result" : "tensor";
    return parameter->kind < KP_COUNT_OF(names) ? names[parameter->kind] : "unknown";
}

static json_t *block_json(const uint32_t block[3])
{
    return block[0] ? json_pack("[I, I, I]", (json_int_t)block[0], (json_int_t)block[1],
                                (json_int_t)block[2])
                    : json_null();
}

static json_t *shape_json(const kp_parameter_info *parameter)
{
    json_t *sizes = parameter->shape ? json_array() : json_null();

    for (uint64_t i = 0; parameter->shape && i < parameter->rank; i++)
        json_array_append_new(sizes, json_integer(parameter->shape[i]));
    return sizes;
}

static json_t *kernel_json(const kp_kernel_info *kernel)
{
    json_t *parameters = json_array();

    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const kp_parameter_info *parameter = kernel->parameters[i];
        json_array_append_new(
            parameters, json_pack("{s:o, s:s, s:o, s:I, s:b, s:b, s:o}", "name",
                                  json_text(parameter->name), "kind", kind_name(parameter), "type",
                                  json_text(parameter->type), "bytes", (json_int_t)parameter->bytes,
                                  "read_only", (int)(parameter->flags & KP_PARAMETER_READ_ONLY),
                                  "no_alias", (int)(parameter->flags & KP_PARAMETER_NO_ALIAS),
                                  "shape", shape_json(parameter)));
    }
    return json_pack(
        "{s:o, s:s, s:o, s:I, s:o, s:I, s:I, s:o, s:o}", "name", json_text(kernel->name), "kind",
        noun_of(kernel), "file", json_text(kernel->file), "line", (json_int_t)kernel->line,
        "required_block", block_json(kernel->required_block), "max_block_threads",
        (json_int_t)kernel->max_block_threads, "shared_bytes", (json_int_t)kernel->shared_bytes,
        "parameters", parameters, "refusal", json_text(kernel->refusal));
}

static json_t *binary_json(const kp_binary_info *binary)
{
    json_t *figures = json_object();

    for (const kp_figure *const *figure = binary->figures; *figure; figure++)
        json_object_set_new(figures, (*figure)->name, json_integer((*figure)->value));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:I, s:I, s:I, s:o}", "kernel",
                     json_text(binary->kernel), "backend", json_text(binary->backend), "arch",
                     json_text(binary->arch), "block", block_json(binary->block), "constants",
                     json_text(binary->constants), "code_bytes", (json_int_t)binary->code_bytes,
                     "shared_bytes", (json_int_t)binary->shared_bytes, "max_block_threads",
                     (json_int_t)binary->max_block_threads, "figures", figures);
}

static void print_resources(const uint32_t block[3], uint32_t max_threads, uint64_t shared_bytes)
{
    if (block[0])
        printf("  block: %u,%u,%u\n", block[0], block[1], block[2]);
    else if (max_threads)
        printf("  block: up to %u threads\n", max_threads);
    printf("  static shared memory: %" PRIu64 " bytes\n", shared_bytes);
}

static void print_kernel(const kp_kernel_info *kernel)
{
    printf("%s %s\n", noun_of(kernel), kernel->name);
    if (kernel->file)
        printf("  defined at: %s:%u\n", kernel->file, kernel->line);
    if (kernel->refusal)
        printf("  refused: %s\n", kernel->refusal);
    if (!(kernel->flags & KP_KERNEL_PROGRAM))
        print_resources(kernel->required_block, kernel->max_block_threads, kernel->shared_bytes);
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const kp_parameter_info *parameter = kernel->parameters[i];
        char *type = parameter_type_text(parameter);
        printf("  argument %u%s%s: %s%s%s", i + 1, *parameter->name ? " " : "", parameter->name,
               kind_name(parameter), *type ? " " : "", type);
        kp_free(type);
        if (parameter->kind == KP_PARAMETER_VALUE)
            printf(", %u bytes", parameter->bytes);
        printf("%s%s\n", parameter->flags & KP_PARAMETER_READ_ONLY ? ", read-only" : "",
               parameter->flags & KP_PARAMETER_NO_ALIAS ? ", no alias" : "");
    }
}

static void print_binary(const kp_binary_info *binary)
{
    printf("binary of %s for %s, arch %s\n", binary->kernel, binary->backend, binary->arch);
    printf("  code: %" PRIu64 " bytes\n", binary->code_bytes);
    print_resources(binary->block, binary->max_block_threads, binary->shared_bytes);
    if (*binary->constants)
        printf("  constants: %s\n", binary->constants);
    for (const kp_figure *const *figure = binary->figures; *figure; figure++)
        printf("  %s: %" PRId64 "\n", (*figure)->name, (*figure)->value);
}

static bool is_wanted(const invocation *call, kp_module *module, const char *name)
{
    const char *const *wanted = option_values(call, &option_kernel);
    bool found = !*wanted;

    for (kp_kernel *kernel; *wanted && !found; wanted++) {
        found = !kp_kernel_find(module, *wanted, &kernel, NULL) &&
                strcmp(kp_kernel_describe(kernel)->name, name) == 0;
        kp_kernel_release(kernel);
    }
    return found;
}

/* Adds to `kernels`, or prints if that is NULL. */
static kp_status show_kernel(kp_module *module, const char *name, json_t *kernels, kp_error **error)
{
    kp_kernel *kernel;
    kp_status status = kp_kernel_find(module, name, &kernel, error);

    if (status)
        return status;
    if (kernels)
        json_array_append_new(kernels, kernel_json(kp_kernel_describe(kernel)));
    else
        print_kernel(kp_kernel_describe(kernel));
    kp_kernel_release(kernel);
    return KP_OK;
}

/* One whose declaration has an error is known by its name alone. */
static void list_kernel(kp_module *module, const char *name, json_t *kernels)
{
    kp_error *error = NULL;

    if (!show_kernel(module, name, kernels, &error))
        return;
    char *refusal = kp_format("%s:%u: %s", kp_error_file(error) ? kp_error_file(error) : "",
                              kp_error_line(error), kp_error_message(error));
    if (kernels)
        json_array_append_new(kernels,
                              kernel_json(&(kp_kernel_info){.name = name, .refusal = refusal}));
    else
        printf("kernel %s\n  refused: %s\n", name, refusal);
    kp_free(refusal);
    kp_error_free(error);
}

static void show_templates(const kp_module *module, json_t *templates)
{
    const kp_template_info *info;

    for (uint32_t i = 0; (info = kp_module_template(module, i)); i++) {
        if (templates)
            json_array_append_new(
                templates,
                json_pack("{s:o, s:o, s:I, s:o, s:o}", "name", json_text(info->name), "file",
                          json_text(info->file), "line", (json_int_t)info->line, "parameters",
                          json_text(info->parameters), "arguments", json_text(info->arguments)));
        else
            printf("template %s<%s>\n  defined at: %s:%u\n  arguments: %s\n", info->name,
                   info->parameters, info->file ? info->file : "", info->line, info->arguments);
    }
}

static void show_variables(kp_module *module, json_t *variables)
{
    const kp_variable_info *info;

    for (uint32_t i = 0; (info = kp_module_variable(module, i)); i++) {
        int is_constant = (info->flags & KP_VARIABLE_CONSTANT) != 0;
        if (variables)
            json_array_append_new(variables,
                                  json_pack("{s:o, s:o, s:I, s:b}", "name", json_text(info->name),
                                            "type", json_text(info->type), "bytes",
                                            (json_int_t)info->bytes, "constant", is_constant));
        else
            printf("variable %s: %s%s%" PRIu64 " bytes%s\n", info->name, info->type,
                   *info->type ? ", " : "", info->bytes, is_constant ? ", constant" : "");
    }
}

static int show_module(const invocation *call, kp_module *module, uint32_t bundle_version)
{
    const char *const *names = option_values(call, &option_kernel);
    const char *kind = bundle_version ? "bundle" : "source";
    json_t *result = option_value(call, &option_json)
                         ? json_pack("{s:s, s:[], s:[], s:[], s:[]}", "kind", kind, "kernels",
                                     "templates", "variables", "binaries")
                         : NULL;
    json_t *kernels = json_object_get(result, "kernels");
    const kp_binary_info *binary;
    kp_error *error = NULL;

    if (bundle_version && result)
        json_object_set_new(result, "version", json_integer(bundle_version));
    else if (bundle_version)
        printf("bundle, format version %u\n", bundle_version);
    if (!result && !kp_module_kernel_count(module) && !kp_module_template(module, 0))
        printf("no kernels\n");
    for (uint32_t i = 0; !error && names[i]; i++)
        show_kernel(module, names[i], kernels, &error);
    for (uint32_t i = 0; !*names && i < kp_module_kernel_count(module); i++)
        list_kernel(module, kp_module_kernel_name(module, i), kernels);
    if (!*names) {
        show_templates(module, json_object_get(result, "templates"));
        show_variables(module, json_object_get(result, "variables"));
    }
    for (uint32_t i = 0; !error && (binary = kp_module_binary(module, i)); i++) {
        if (is_wanted(call, module, binary->kernel) && result)
            json_array_append_new(json_object_get(result, "binaries"), binary_json(binary));
        else if (is_wanted(call, module, binary->kernel))
            print_binary(binary);
    }
    if (result && !error)
        print_json(result);
    else
        json_decref(result);
    return report_error(error);
}

/* The emitter's figures come by way of a bundle, which takes the place of *module. */
static int add_binaries(const invocation *call, kp_compile_options *options, kp_module **module)
{
    kp_text *bundle = kp_text_create();
    kp_module *compiled = NULL;
    kp_error *error = NULL;

    if (!kp_module_compile(*module, options, bundle, &error) &&
        !kp_module_load_memory(call->context, call->operands[0], kp_text_data(bundle),
                               kp_text_size(bundle), NULL, &compiled, &error)) {
        kp_module_release(*module);
        *module = compiled;
    }
    kp_text_free(bundle);
    return report_error(error);
}

static int inspect_module(const invocation *call)
{
    kp_module *module = NULL;
    kp_compile_options options = {
        .size = sizeof options,
        .backend = option_value(call, &option_backend),
        .archs = option_values(call, &option_arch),
        .kernels = option_values(call, &option_kernel),
    };

    if (option_block_shape(call, options.block, NULL))
        return EXIT_USAGE;
    if (!options.backend && (options.archs[0] || options.block[0]))
        return usage_error(call->command, "--arch and --block need --backend");
    int status = load_module(call, &module);
    if (status)
        return status;

    uint32_t bundle_version = kp_module_bundle_version(module);
    if (options.backend)
        status = add_binaries(call, &options, &module);
    if (!status)
        status = show_module(call, module, bundle_version);
    kp_module_release(module);
    return status;
}

static int inspect_plugin(const invocation *call)
{
    const kp_plugin_info *info = kp_context_examine_plugin(call->context, call->operands[0]);
    kp_error *error = NULL;

    if (info->rejection) {
        kp_fail_at(&error, KP_ERROR_INVALID, call->operands[0], 0, 0, "rejected as a plugin: %s",
                   info->rejection);
    } else if (option_value(call, &option_json)) {
        json_t *result = json_pack("{s:s}", "kind", "plugin");
        json_object_update_new(result, plugin_json(info));
        print_json(result);
    } else {
        print_plugin(info);
    }
    return report_error(error);
}

static bool is_plugin(const char *path)
{
    const char *dot = strrchr(path, '.');
    char magic[SELFMAG];
    struct stat status;

    if (dot && strcmp(dot, ".so") == 0)
        return true;
    /* Reading from a pipe would take the bytes away. */
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool is_elf = fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, ELFMAG, SELFMAG) == 0;
    (void)fclose(file);
    return is_elf;
}

static int run_inspect(const invocation *call)
{
    return is_plugin(call->operands[0]) ? inspect_plugin(call) : inspect_module(call);
}

const command command_inspect = {
    .name = "inspect",
    .operands = "FILE",
    .summary = "show what a plugin, bundle or source holds",
    .details =
        "With --backend the kernels are compiled, and the code's size and registers are shown.\n"
        "Inspecting a plugin loads it, which runs its code.",
    .options = (const option_spec *const[]){&option_backend, &option_arch, KERNEL_OPTIONS,
                                            &option_block, &option_json, SOURCE_OPTIONS, NULL},
    .least_operands = 1,
    .most_operands = 1,
    .run = run_inspect,
};
