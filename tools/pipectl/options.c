/* The options that several commands take, and the objects that they stand for. */
#include "pipectl.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INPUT_BYTES = 256 << 20 };

const option_spec option_arch = {"arch", 0, "ARCH",
                                 "the architecture, in place of the backend's default"};
const option_spec option_backend = {"backend", 'b', "NAME", "the backend to use"};
const option_spec option_block = {"block", 0, "X[,Y[,Z]]", "the threads of one block"};
const option_spec option_define = {"define", 'D', "NAME[=TEXT]", "define a macro"};
const option_spec option_device = {"device", 0, "N", "the device's number, from 0"};
const option_spec option_entry = {"entry", 0, "NAME", "the same as --kernel"};
const option_spec option_fast_math = {"fast-math", 0, NULL,
                                      "allow reordered and approximate arithmetic"};
const option_spec option_frontend = {
    "option", 0, "OPTION", "pass it to the frontend; -std=... and -cl-... need no --option"};
const option_spec option_include = {"include", 'I', "FOLDER", "look there for included files"};
const option_spec option_json = {"json", 0, NULL, "print JSON"};
const option_spec option_kernel = {"kernel", 'k', "NAME", "the kernel to use"};
const option_spec option_language = {"language", 'x', "EXT",
                                     "read the file as if it had this extension"};
const option_spec option_no_cache = {"no-cache", 0, NULL, "neither read nor write the cache"};
const option_spec option_output = {"output", 'o', "FILE", "write there; - is standard output"};
const option_spec option_passes = {"passes", 'p', "PIPELINE",
                                   "the passes to run, in place of the backend's"};
const option_spec option_raise = {"raise", 0, "HOW",
                                  "raise to tensor ops: off, auto, require, or the passes for it"};

const char *const *option_values(const invocation *call, const option_spec *option)
{
    static const char *const none[] = {NULL};
    const char *const *values = (const char *const *)kp_map_get(call->values, option);
    return values ? values : none;
}

const char *option_value(const invocation *call, const option_spec *option)
{
    const char *last = NULL;
    for (const char *const *value = option_values(call, option); *value; value++)
        last = *value;
    return last;
}

/* Returns what follows the number, or NULL. */
static const char *read_number(const char *text, uint64_t most, uint64_t *number)
{
    char *end;

    errno = 0;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !errno && *number <= most ? end : NULL;
}

int option_number(const invocation *call, const option_spec *option, uint64_t most,
                  uint64_t *number)
{
    const char *text = option_value(call, option);
    const char *end = text ? read_number(text, most, number) : "";

    if (end && !*end)
        return EXIT_DONE;
    return usage_error(call->command, "--%s takes a whole number up to %" PRIu64 ", not '%s'",
                       option->name, most, text);
}

int option_sizes(const invocation *call, const option_spec *option, uint64_t most,
                 uint64_t sizes[3], uint32_t *dimensions)
{
    const char *text = option_value(call, option);
    const char *at = text;
    uint32_t count = 0;

    for (int i = 0; i < 3; i++)
        sizes[i] = text ? 1 : 0;
    while (at && count < 3 && (count == 0 || *at == ',' || *at == 'x')) {
        at = read_number(count ? at + 1 : at, most, &sizes[count]);
        count++;
    }
    if (dimensions)
        *dimensions = count;
    if (!text || (at && !*at))
        return EXIT_DONE;
    return usage_error(call->command,
                       "--%s takes X[,Y[,Z]], each a whole number up to %" PRIu64 ", not '%s'",
                       option->name, most, text);
}

int option_block_shape(const invocation *call, uint32_t block[3], uint32_t *dimensions)
{
    uint64_t sizes[3];
    int status = option_sizes(call, &option_block, UINT32_MAX, sizes, dimensions);

    for (int i = 0; i < 3; i++)
        block[i] = (uint32_t)sizes[i];
    if (!status && option_value(call, &option_block) && !(block[0] && block[1] && block[2]))
        return usage_error(call->command, "--block needs at least one thread in each dimension");
    return status;
}

kp_status read_standard_input(kp_text *text, kp_error **error)
{
    char chunk[BUFSIZ];

    while (!feof(stdin) && !ferror(stdin) && kp_text_size(text) <= MOST_INPUT_BYTES)
        kp_text_append(text, chunk, fread(chunk, 1, sizeof chunk, stdin));
    if (ferror(stdin))
        return kp_fail(error, KP_ERROR_SYSTEM, "cannot read standard input: %s", strerror(errno));
    if (kp_text_size(text) > MOST_INPUT_BYTES)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "standard input is longer than %d MiB",
                       MOST_INPUT_BYTES >> 20);
    return KP_OK;
}

static void load_operand(const invocation *call, kp_module_options options, kp_module **module,
                         kp_error **error)
{
    bool is_standard = strcmp(call->operands[0], "-") == 0;
    const char *name = is_standard ? "<stdin>" : call->operands[0];
    kp_text *text = kp_text_create();

    if (is_standard && !options.language)
        options.language = "mlir";
    if (call->text)
        kp_module_load_memory(call->context, name, call->text, call->text_size, &options, module,
                              error);
    else if (!is_standard)
        kp_module_load_file(call->context, name, &options, module, error);
    else if (!read_standard_input(text, error))
        kp_module_load_memory(call->context, name, kp_text_data(text), kp_text_size(text), &options,
                              module, error);
    kp_text_free(text);
}

kp_module_options source_options(const invocation *call)
{
    return (kp_module_options){
        .size = sizeof(kp_module_options),
        .flags = option_value(call, &option_fast_math) ? KP_MODULE_FAST_MATH : 0,
        .language = option_value(call, &option_language),
        .defines = option_values(call, &option_define),
        .include_folders = option_values(call, &option_include),
        .pipeline = option_value(call, &option_passes),
        .raise = option_value(call, &option_raise),
        .options = option_values(call, &option_frontend),
    };
}

void print_warnings(const kp_module *module)
{
    for (uint32_t i = 0; kp_module_warning(module, i); i++)
        (void)fprintf(stderr, "%s\n", kp_module_warning(module, i));
}

int load_module(const invocation *call, kp_module **module)
{
    const char **templates = NULL;
    kp_error *error = NULL;

    if (library_name(call))
        return load_from_library(call, NULL, option_values(call, &option_define), module);
    /* Other names would only split the cache's entries. */
    for (const char *const *name = option_values(call, &option_kernel); *name; name++) {
        if (strchr(*name, '<'))
            KP_PUSH(templates, *name);
    }
    KP_PUSH(templates, NULL);
    kp_module_options options = source_options(call);
    options.kernels = templates;

    load_operand(call, options, module, &error);
    kp_array_free((void *)templates);
    if (!error)
        print_warnings(*module);
    return report_error(error);
}

int open_device(const invocation *call, kp_device **device)
{
    kp_error *error = NULL;
    uint64_t index = 0;

    if (option_number(call, &option_device, UINT32_MAX, &index))
        return EXIT_USAGE;
    kp_device_open(call->context, option_value(call, &option_backend), (uint32_t)index, device,
                   &error);
    return report_error(error);
}

int create_pipeline(const invocation *call, const char *kernel, kp_arena *arena,
                    kp_pipeline **pipeline)
{
    const char *name = option_value(call, &option_backend);
    const char *arch = option_value(call, &option_arch);
    const char *passes = option_value(call, &option_passes);
    const kp_backend *backend;
    const kp_target *target = NULL;
    kp_error *error = NULL;
    uint32_t block[3];

    if (option_block_shape(call, block, NULL))
        return EXIT_USAGE;
    if (arch && !name)
        return usage_error(call->command, "--arch needs --backend");
    if (name && !kp_context_backend(call->context, name, &backend, &error) &&
        backend->describe(arch, arena, &target, &error))
        kp_fail(&error, KP_ERROR_INTERNAL, "backend '%s' cannot describe its target", name);
    if (!error &&
        !kp_pipeline_create(call->context, name, target, passes || name ? passes : "", pipeline,
                            &error) &&
        !kp_pipeline_set_raising(*pipeline, option_value(call, &option_raise), &error))
        kp_pipeline_select(*pipeline, kernel, block, &error);
    return report_error(error);
}
