/* Compiles a module for architectures that need not be present. */
#include "program/program.h"
#include "runtime/compile.h"

typedef struct task {
    const kp_kernel *kernel;
    const kp_platform *platform;
    kp_specialization wanted;
} task;

typedef struct request {
    kp_module *module;
    kp_compile_options options;
    kp_arena *arena;
    kp_kernel **kernels;    /* a growing array */
    kp_platform *platforms; /* these are too */
    kp_program **programs;
    task *tasks;
    kp_map *seen; /* the kernels, and the keys of the tasks and binaries */
} request;

/* Frees the key. */
static bool is_new(const request *work, kp_text *key)
{
    bool is_known = kp_map_find(work->seen, kp_text_data(key), kp_text_size(key)) != NULL;

    kp_map_insert(work->seen, kp_text_data(key), kp_text_size(key), work->seen);
    kp_text_free(key);
    return !is_known;
}

static kp_status add_kernel(request *work, const char *name, kp_error **error)
{
    kp_kernel *kernel;
    kp_status status = kp_kernel_look_up(work->module, name, &kernel, error);

    if (!status && kernel->module != work->module && strcmp(work->options.format, "bundle") == 0)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "is not in the module's IR: to put it in a bundle, name it in "
                              "kp_module_options.kernels");
    if (status || kp_map_get(work->seen, kernel))
        return status;
    kp_map_set(work->seen, kernel, kernel);
    KP_PUSH(work->kernels, kernel);
    return KP_OK;
}

static kp_status choose_kernels(request *work, kp_error **error)
{
    const char *const *names = work->options.kernels;
    uint32_t count = kp_module_kernel_count(work->module);
    kp_status status = KP_OK;

    if (names && *names) {
        for (; *names && !status; names++)
            status = add_kernel(work, *names, error);
        return status;
    }
    if (!count)
        return add_kernel(work, NULL, error);
    for (uint32_t i = 0; i < count && !status; i++)
        status = add_kernel(work, kp_module_kernel_name(work->module, i), error);
    return status;
}

static kp_status add_platform(request *work, kp_platform platform, const char *arch,
                              kp_error **error)
{
    const kp_target *target;
    kp_status status = platform.backend->describe(arch, work->arena, &target, error);

    if (status)
        return status;
    kp_read_sized(&platform.target, sizeof platform.target, target);
    platform.target.size = sizeof platform.target;
    KP_PUSH(work->platforms, platform);
    return KP_OK;
}

static kp_status check_format(const kp_backend *backend, const char *format, kp_error **error)
{
    bool is_known = !strcmp(format, "bundle") || !strcmp(format, "ir") || !strcmp(format, "binary");
    kp_text *known = kp_text_create();

    for (const char *const *at = backend->formats; at && *at; at++) {
        is_known |= strcmp(*at, format) == 0;
        kp_text_format(known, ", %s", *at);
    }
    if (!is_known)
        kp_fail(error, KP_ERROR_UNSUPPORTED,
                "backend '%s' cannot emit '%s': it has bundle, ir, binary%s", backend->name, format,
                kp_text_data(known));
    kp_text_free(known);
    return is_known ? KP_OK : KP_ERROR_UNSUPPORTED;
}

static kp_status choose_platforms(request *work, kp_error **error)
{
    const char *const *archs = work->options.archs;
    kp_platform platform = {0};
    kp_status status = kp_loader_backend(work->module->context->loader, work->options.backend,
                                         &platform.backend, &platform.plugin, error);

    if (!status)
        status = check_format(platform.backend, work->options.format, error);
    if (!status && !(archs && *archs))
        return add_platform(work, platform, NULL, error);
    for (; !status && *archs; archs++)
        status = add_platform(work, platform, *archs, error);
    return status;
}

/* `given` is zeros where the caller leaves the shape open. */
static kp_status add_task(request *work, const kp_kernel *kernel, const kp_platform *platform,
                          const uint32_t given[3], kp_error **error)
{
    task plan = {.kernel = kernel, .platform = platform};
    uint32_t *block = plan.wanted.block;
    bool is_given = given[0] || given[1] || given[2];

    for (int i = 0; i < 3; i++)
        block[i] = !is_given ? kernel->info.required_block[i] : given[i] || i == 0 ? given[i] : 1;

    kp_text *key = kp_text_create();
    kp_text_format(key, "task %td %u %u %u %s", platform - work->platforms, block[0], block[1],
                   block[2], kernel->info.name);
    if (!is_new(work, key))
        return KP_OK;
    KP_PUSH(work->tasks, plan);
    return is_given || block[0] ? kp_kernel_check_block(kernel, platform, block, error) : KP_OK;
}

static kp_status add_program(request *work, const kp_kernel *entry, const kp_platform *platform,
                             kp_error **error)
{
    kp_program *program;
    kp_status status = kp_program_lower_entry(entry, platform, &program, error);

    if (status)
        return status;
    KP_PUSH(work->programs, program);
    for (size_t i = 0; i < kp_array_count(program->sites) && !status; i++)
        status = add_task(work, program->sites[i].kernel, platform, program->sites[i].block, error);
    return status;
}

static kp_status plan_tasks(request *work, kp_error **error)
{
    kp_status status = KP_OK;

    for (size_t i = 0; i < kp_array_count(work->platforms); i++) {
        for (size_t j = 0; j < kp_array_count(work->kernels) && !status; j++) {
            const kp_kernel *kernel = work->kernels[j];
            status = kernel->info.flags & KP_KERNEL_PROGRAM
                         ? add_program(work, kernel, &work->platforms[i], error)
                         : add_task(work, kernel, &work->platforms[i], work->options.block, error);
        }
    }
    return status;
}

static void add_binary(const request *work, kp_bundle *bundle, const kp_binary *binary)
{
    kp_text *key = kp_text_create();

    kp_binary_add_key(binary, key);
    if (is_new(work, key))
        KP_PUSH(bundle->binaries, *binary);
}

static kp_status write_bundle(const request *work, kp_text *out, kp_error **error)
{
    const kp_module *module = work->module;
    kp_bundle bundle = {.name = module->bundle.name ? module->bundle.name : module->name,
                        .pipeline = module->pipeline};
    kp_status status = KP_OK;

    for (size_t i = 0; i < kp_array_count(module->bundle.binaries); i++)
        add_binary(work, &bundle, &module->bundle.binaries[i]);
    for (size_t i = 0; i < kp_array_count(work->tasks) && !status; i++) {
        const task *plan = &work->tasks[i];
        kp_binary binary;
        status = kp_binary_obtain(plan->kernel, plan->platform, &plan->wanted, work->arena, &binary,
                                  error);
        if (!status)
            add_binary(work, &bundle, &binary);
    }
    if (!status) {
        kp_text *text = kp_text_create();
        kp_ir_print(module->ir, KP_PRINT_LOCATIONS, text);
        bundle.ir = (kp_bytes){kp_text_data(text), kp_text_size(text)};
        kp_bundle_write(&bundle, out);
        kp_text_free(text);
    }
    kp_bundle_clear(&bundle);
    return status;
}

static kp_status write_results(const request *work, kp_text *out, kp_error **error)
{
    const char *format = work->options.format;
    kp_text *result = kp_text_create();
    kp_status status = KP_OK;

    for (size_t i = 0; i < kp_array_count(work->tasks) && !status; i++) {
        const task *plan = &work->tasks[i];
        kp_text_truncate(result, 0);
        status = kp_compile_to_format(plan->kernel, plan->platform, &plan->wanted, format, result,
                                      error);
        if (!status && kp_array_count(work->tasks) > 1 &&
            memchr(kp_text_data(result), 0, kp_text_size(result)))
            status = kp_fail_at(error, KP_ERROR_INVALID, work->module->name, 0, 0,
                                "format '%s' holds one kernel for one architecture, and %zu were "
                                "asked for: choose one, or make a bundle",
                                format, kp_array_count(work->tasks));
        /* MLIR's tools read the parts of such a file one by one. */
        if (i && strcmp(format, "ir") == 0)
            kp_text_add(out, "// -----\n");
        kp_text_append(out, kp_text_data(result), kp_text_size(result));
    }
    kp_text_free(result);
    return status;
}

kp_status kp_module_compile(kp_module *module, const kp_compile_options *options, kp_text *out,
                            kp_error **error)
{
    request work = {.module = module};
    size_t start = kp_text_size(out);
    kp_status status = KP_OK;

    if (kp_is_inherited(module->context))
        return kp_refuse_inherited(error);
    kp_read_sized(&work.options, sizeof work.options, options);
    if (options && !options->size)
        return kp_fail(error, KP_ERROR_INVALID, "kp_compile_options.size is not set");
    if (!work.options.format)
        work.options.format = "bundle";
    bool is_bundle = strcmp(work.options.format, "bundle") == 0;
    if (!work.options.backend && !is_bundle)
        return kp_fail(error, KP_ERROR_INVALID, "format '%s' needs a backend", work.options.format);

    work.arena = kp_arena_create();
    work.seen = kp_map_create();
    if (work.options.backend)
        status = choose_platforms(&work, error);
    if (!status)
        status = choose_kernels(&work, error);
    if (!status)
        status = plan_tasks(&work, error);
    if (!status)
        status = is_bundle ? write_bundle(&work, out, error) : write_results(&work, out, error);
    if (status)
        kp_text_truncate(out, start);
    for (size_t i = 0; i < kp_array_count(work.programs); i++)
        kp_program_free(work.programs[i]);
    kp_array_free((void *)work.programs);
    kp_array_free(work.tasks);
    kp_array_free(work.kernels);
    kp_array_free(work.platforms);
    kp_map_free(work.seen);
    kp_arena_free(work.arena);
    return status;
}
