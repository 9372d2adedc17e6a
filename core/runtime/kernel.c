/* Kernels: finding them by name, describing them, and the limits on their blocks. */
#include "runtime/compile.h"

#include <inttypes.h>

enum { MOST_NAMES_LISTED = 40 };

typedef enum match { NO_MATCH, BARE_NAME, OTHER_SPACING, EXACT } match;

/* A bare name leaves out a template's arguments, or an overload's parameters. */
static match match_name(const char *wanted, const char *symbol)
{
    if (strcmp(wanted, symbol) == 0)
        return EXACT;
    for (;; wanted++, symbol++) {
        wanted += strspn(wanted, " \t");
        symbol += strspn(symbol, " \t");
        if (!*wanted && !*symbol)
            return OTHER_SPACING;
        if (!*wanted && (*symbol == '<' || *symbol == '('))
            return BARE_NAME;
        if (*wanted != *symbol)
            return NO_MATCH;
    }
}

/* Gives one of the best matches, and returns how many there are. */
static uint32_t best_matches(const kp_module *module, const char *name, uint32_t *index)
{
    match best = BARE_NAME;
    uint32_t count = 0;

    for (uint32_t i = 0; i < kp_module_kernel_count(module); i++) {
        match found = match_name(name, kp_module_kernel_name(module, i));
        if (found < best)
            continue;
        count = found > best ? 1 : count + 1;
        best = found;
        *index = i;
    }
    return count;
}

static kp_status fail_to_choose(const kp_module *module, const char *name, bool is_ambiguous,
                                kp_error **error)
{
    uint32_t count = kp_module_kernel_count(module);
    kp_text *text = kp_text_create();

    if (name)
        kp_text_format(
            text, "there is %s kernel named '%s': ", is_ambiguous ? "more than one" : "no", name);
    else if (count)
        kp_text_add(text, "name a kernel: ");
    kp_text_add(text, count ? "the module has " : "the module has no kernels");
    for (uint32_t i = 0; i < count && i < MOST_NAMES_LISTED; i++)
        kp_text_format(text, "%s'%s'", i ? ", " : "", kp_module_kernel_name(module, i));
    if (count > MOST_NAMES_LISTED)
        kp_text_format(text, " and %u more", count - MOST_NAMES_LISTED);
    kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0, "%s", kp_text_data(text));
    kp_text_free(text);
    return KP_ERROR_INVALID;
}

static kp_status create(kp_module *module, kp_kernel_slot *slot, kp_error **error)
{
    const kp_op *function = slot->function;
    kp_signature signature;
    kp_status status = kp_signature_read(function, module->arena, &signature, error);

    if (status)
        return status;
    const kp_parameter_info **parameters = kp_arena_allocate(
        module->arena, signature.parameter_count + 1, sizeof(kp_parameter_info *));
    for (uint32_t i = 0; i < signature.parameter_count; i++)
        parameters[i] = &signature.parameters[i].info;

    kp_kernel *kernel = kp_arena_allocate(module->arena, 1, sizeof *kernel);
    kernel->module = module;
    kernel->signature = signature;
    kernel->info = (kp_kernel_info){
        .size = sizeof kernel->info,
        .parameter_count = signature.parameter_count,
        .parameters = parameters,
        .name = function->symbol,
        .file = kp_location_file(module->ir, function->location),
        .line = kp_location_line(function->location),
        .column = kp_location_column(function->location),
        .max_block_threads =
            (uint32_t)kp_attribute_int(&function->attributes, "kp.max_block_threads", 0),
        .shared_bytes = kp_static_shared_bytes(function),
    };
    kp_kernel_fixed_block(function, kernel->info.required_block);
    pthread_mutex_init(&kernel->compiling, NULL);
    slot->kernel = kernel;
    return KP_OK;
}

kp_status kp_kernel_look_up(kp_module *module, const char *name, kp_kernel **kernel,
                            kp_error **error)
{
    uint32_t index = 0;
    uint32_t matches = !name && kp_module_kernel_count(module) == 1
                           ? 1
                           : best_matches(module, name ? name : "main", &index);

    *kernel = NULL;
    if (matches != 1)
        return fail_to_choose(module, name, matches > 1, error);

    kp_kernel_slot *slot = &module->kernels[index];
    pthread_mutex_lock(&module->lock);
    kp_status status = slot->kernel ? KP_OK : create(module, slot, error);
    *kernel = slot->kernel;
    pthread_mutex_unlock(&module->lock);
    if (status)
        kp_module_quote(module, error);
    return status;
}

kp_status kp_kernel_find(kp_module *module, const char *name, kp_kernel **kernel, kp_error **error)
{
    kp_status status = kp_kernel_look_up(module, name, kernel, error);

    if (!status)
        kp_retain(&module->references);
    return status;
}

void kp_kernel_release(kp_kernel *kernel)
{
    if (kernel)
        kp_module_release(kernel->module);
}

void kp_kernel_destroy(kp_kernel *kernel)
{
    if (!kernel)
        return;
    kp_variants_free(kernel);
    pthread_mutex_destroy(&kernel->compiling);
}

const kp_kernel_info *kp_kernel_describe(const kp_kernel *kernel)
{
    return &kernel->info;
}

kp_status kp_kernel_fail(const kp_kernel *kernel, kp_error **error, kp_status status,
                         const char *format, ...)
{
    const kp_kernel_info *info = &kernel->info;
    kp_text *cause = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(cause, format, list);
    va_end(list);
    kp_fail_at(error, status, info->file, info->line, info->column, "kernel '%s' %s", info->name,
               kp_text_data(cause));
    kp_module_quote(kernel->module, error);
    kp_text_free(cause);
    return status;
}

kp_status kp_kernel_check_block(const kp_kernel *kernel, const kp_platform *platform,
                                const uint32_t block[3], kp_error **error)
{
    const kp_target *target = &platform->target;
    const uint32_t *required = kernel->info.required_block;
    uint32_t bound = kernel->info.max_block_threads;
    uint64_t threads;

    if (__builtin_mul_overflow((uint64_t)block[0] * block[1], block[2], &threads))
        threads = UINT64_MAX;
    if (!threads)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "cannot have an empty block: it is %ux%ux%u", block[0], block[1],
                              block[2]);
    if (required[0] && memcmp(required, block, 3 * sizeof *block) != 0)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "requires a block of %ux%ux%u, not %ux%ux%u", required[0],
                              required[1], required[2], block[0], block[1], block[2]);
    if (bound && threads > bound)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "allows at most %u threads in a block, so %ux%ux%u is too large",
                              bound, block[0], block[1], block[2]);
    if (threads > target->max_block_threads)
        return kp_kernel_fail(
            kernel, error, KP_ERROR_UNSUPPORTED,
            "has a block of %ux%ux%u, which is too large: the limit on %s is %u threads", block[0],
            block[1], block[2], platform->backend->name, target->max_block_threads);
    for (int i = 0; i < 3; i++) {
        if (target->max_block[i] && block[i] > target->max_block[i])
            return kp_kernel_fail(
                kernel, error, KP_ERROR_UNSUPPORTED,
                "has a block of %ux%ux%u, which is too large: the limit on %s is %u in %c",
                block[0], block[1], block[2], platform->backend->name, target->max_block[i],
                "xyz"[i]);
    }
    return KP_OK;
}

static void lower_limit(uint32_t *limit, uint64_t bound)
{
    if (bound && bound < *limit)
        *limit = (uint32_t)bound;
}

kp_status kp_kernel_max_block(kp_kernel *kernel, kp_device *device, uint32_t *threads,
                              kp_error **error)
{
    const uint32_t *required = kernel->info.required_block;
    const kp_target *target = &device->platform.target;

    *threads = target->max_block_threads;
    lower_limit(threads, kernel->info.max_block_threads);
    lower_limit(threads, (uint64_t)required[0] * required[1] * required[2]);
    /* Only where threads divide a register file between them does the code set a limit. A
     * block that is too large for one group is packed to fit. */
    if (target->execution == KP_EXECUTION_BLOCKS || target->max_group_threads)
        return KP_OK;

    kp_specialization open = {.block = {required[0], required[1], required[2]}};
    kp_arena *arena = kp_arena_create();
    kp_binary binary;
    kp_status status = kp_binary_obtain(kernel, &device->platform, &open, arena, &binary, error);
    if (!status)
        lower_limit(threads, binary.info.max_block_threads);
    kp_arena_free(arena);
    return status;
}
