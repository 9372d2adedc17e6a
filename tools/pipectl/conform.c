/* pipectl conform: the conformance suite, on the kernels that are installed as IR. */
#include "../../tests/conformance/suite.h"
#include "pipectl.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const option_spec option_strict = {"strict", 0, NULL, "count an unsupported case as failed"};
static const option_spec option_all_shapes = {"all-shapes", 0, NULL,
                                              "use every block shape of the suite, not three"};
static const option_spec option_share = {"share", 0, "I/N", "run every Nth case, from case I"};
static const option_spec option_seconds = {"seconds", 0, "N",
                                           "fail a case that takes longer (120)"};
static const option_spec option_in_process = {"in-process", 0, NULL,
                                              "start no worker process, for a debugger's sake"};
static const option_spec option_list = {"list", 0, NULL, "print the names of the cases"};

static int run_in_folder(const invocation *call, struct suite_options *options)
{
    const char **names = NULL;
    kp_error *error = NULL;

    if (!options->list && access(options->folder, R_OK) != 0) {
        kp_fail(&error, KP_ERROR_SYSTEM, "cannot read the suite's kernels in %s: %s",
                options->folder, strerror(errno));
        return report_error(error);
    }
    for (size_t i = 0; i < kp_array_count((void *)call->operands); i++)
        KP_PUSH(names, call->operands[i]);
    KP_PUSH(names, NULL);
    options->names = names;

    int status = run_suite(options);
    kp_array_free((void *)names);
    return status;
}

static int run_conform(const invocation *call)
{
    const char *share = option_value(call, &option_share);
    uint64_t device = 0;
    uint64_t seconds = 0;

    if (option_number(call, &option_device, UINT32_MAX, &device) ||
        option_number(call, &option_seconds, UINT32_MAX, &seconds))
        return EXIT_USAGE;

    struct suite_options options = {
        .backend = option_value(call, &option_backend),
        .device = (uint32_t)device,
        .seconds = (uint32_t)seconds,
        .suffix = ".mlir",
        .passes = option_value(call, &option_passes),
        .all_shapes = option_value(call, &option_all_shapes) != NULL,
        .strict = option_value(call, &option_strict) != NULL,
        .in_process = option_value(call, &option_in_process) != NULL,
        .list = option_value(call, &option_list) != NULL,
    };
    if (share && !parse_share(share, &options))
        return usage_error(call->command, "--share takes I/N, with I below N, and not '%s'", share);

    char *folder = kp_data_file("conformance");
    options.folder = folder;
    int status = run_in_folder(call, &options);
    kp_free(folder);
    return status;
}

const command command_conform = {
    .name = "conform",
    .operands = "[NAME]...",
    .summary = "run the conformance suite on a device, and print TAP",
    .details =
        "With names, only the cases whose names contain one are run. The cache is not used.\n"
        "A case that needs what the device's description lacks is skipped as unsupported.\n"
        "A plugin that refuses what its description accepts fails.",
    .options = (const option_spec *const[]){&option_backend, &option_device, &option_strict,
                                            &option_all_shapes, &option_share, &option_seconds,
                                            &option_passes, &option_in_process, &option_list, NULL},
    .most_operands = SIZE_MAX,
    .run = run_conform,
};
