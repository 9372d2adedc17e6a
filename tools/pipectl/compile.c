/* pipectl compile: makes a bundle, or code in one of a backend's formats. */
#include "run.h"

#include <stdio.h>
#include <string.h>

static const option_spec option_emit = {
    "emit", 0, "KIND", "bundle (the default), ir, binary, stablehlo, or a backend's format"};

static int check_usage(const invocation *call, const kp_compile_options *options)
{
    bool is_bundle = strcmp(options->format, "bundle") == 0;

    if (!option_value(call, &option_output))
        return usage_error(call->command, "'compile' needs -o FILE, or -o - for standard output");
    if (strcmp(options->format, "stablehlo") == 0)
        return EXIT_DONE;

    const option_spec *const for_launches[] = {&option_grid, &option_global, &option_shared,
                                               &option_raise};
    for (size_t i = 0; i < KP_COUNT_OF(for_launches); i++)
        if (option_value(call, for_launches[i]))
            return usage_error(call->command, "--%s needs --emit=stablehlo", for_launches[i]->name);
    if (kp_array_count((void *)call->operands) > 1)
        return usage_error(call->command, "'compile' takes one file; '%s' needs --emit=stablehlo",
                           call->operands[1]);
    if (options->backend)
        return EXIT_DONE;
    if (!is_bundle)
        return usage_error(call->command, "--emit=%s needs --backend", options->format);

    const option_spec *const for_binaries[] = {&option_arch, &option_kernel, &option_block,
                                               &option_passes};
    for (size_t i = 0; i < KP_COUNT_OF(for_binaries); i++)
        if (option_value(call, for_binaries[i]))
            return usage_error(call->command, "--%s needs --backend", for_binaries[i]->name);
    return EXIT_DONE;
}

/* A backend's default architecture may be the least of all, which lacks what most devices have. */
static kp_status compile_or_widen(const invocation *call, kp_module *module,
                                  kp_compile_options options, kp_text *out, kp_error **error)
{
    kp_status status = kp_module_compile(module, &options, out, error);
    kp_device *device;

    if (status != KP_ERROR_UNSUPPORTED || !options.backend || *options.archs ||
        kp_device_open(call->context, options.backend, 0, &device, NULL) != KP_OK)
        return status;

    const kp_device_info *info = kp_device_describe(device);
    options.archs = (const char *[]){info->target->arch, NULL};
    kp_text_truncate(out, 0);
    kp_error_free(*error);
    *error = NULL;
    status = kp_module_compile(module, &options, out, error);
    if (status == KP_OK)
        (void)fprintf(stderr,
                      "note: the default architecture is not enough, so the code is for %s\n",
                      info->name);
    kp_device_release(device);
    return status;
}

static int write_stablehlo(const invocation *call)
{
    kp_text *out = kp_text_create();
    int status = export_stablehlo(call, out);

    if (!status)
        status = write_output(call, out);
    kp_text_free(out);
    return status;
}

static int run_compile(const invocation *call)
{
    const char *format = option_value(call, &option_emit);
    kp_compile_options options = {
        .size = sizeof options,
        .backend = option_value(call, &option_backend),
        .archs = option_values(call, &option_arch),
        .kernels = option_values(call, &option_kernel),
        .format = format ? format : "bundle",
    };
    kp_module *module;

    if (option_block_shape(call, options.block, NULL) || check_usage(call, &options))
        return EXIT_USAGE;
    if (strcmp(options.format, "stablehlo") == 0)
        return write_stablehlo(call);

    int status = load_module(call, &module);
    if (status)
        return status;

    kp_text *out = kp_text_create();
    kp_error *error = NULL;
    status = compile_or_widen(call, module, options, out, &error) ? report_error(error)
                                                                  : write_output(call, out);
    kp_text_free(out);
    kp_module_release(module);
    return status;
}

const command command_compile = {
    .name = "compile",
    .operands = "FILE [ARG]...",
    .summary = "compile to a bundle, or to a backend's own format",
    .details =
        "--arch and --kernel may be given several times; with no --kernel, all are compiled.\n"
        "With no --arch the code is for the backend's default, or for its first device if a\n"
        "kernel needs more.\n"
        "With no --backend the bundle holds IR alone. With no --block the code takes any shape.\n"
        "--emit=stablehlo raises one launch, and takes its grid and each ARG as 'run' does.",
    .options = (const option_spec *const[]){&option_backend, &option_arch, KERNEL_OPTIONS,
                                            &option_block, &option_grid, &option_global,
                                            &option_shared, &option_raise, &option_emit,
                                            &option_output, &option_passes, SOURCE_OPTIONS, NULL},
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_compile,
};
