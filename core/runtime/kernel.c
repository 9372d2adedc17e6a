/* Kernels: describing them, and the limits on their blocks. */
#include "program/program.h"
#include "raise/launch.h"
#include "runtime/compile.h"

#include <inttypes.h>

/* What a frontend could not import may never be reached, unless it is outside all branches. */
static const kp_op *certain_refusal(const kp_op *function)
{
    KP_EACH_OP (op, function->regions[0]) {
        if (op->kind == KP_OP_UNSUPPORTED && kp_attribute_has(&op->attributes, "reason"))
            return op;
    }
    return NULL;
}

static const char *describe_refusal(kp_module *module, const kp_op *refusal)
{
    const char *file = kp_location_file(module->ir, refusal->location);
    char *text =
        kp_format("%s:%u: %s", file ? file : module->name, kp_location_line(refusal->location),
                  kp_attribute_bytes(&refusal->attributes, "reason", NULL));
    const char *kept = kp_arena_copy(module->arena, text, strlen(text));

    kp_free(text);
    return kept;
}

kp_status kp_kernel_create(kp_module *module, kp_kernel_slot *slot, kp_error **error)
{
    const kp_op *function = slot->function;
    const kp_op *refusal = certain_refusal(function);
    kp_signature signature;

    if (refusal && kp_attribute_has(&function->attributes, "kp.name_only"))
        return kp_op_fail(refusal, error, KP_ERROR_INVALID, "%s",
                          kp_attribute_bytes(&refusal->attributes, "reason", NULL));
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
    kernel->is_generated = kp_attribute_has(&function->attributes, "kp.generated");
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
        .refusal = refusal ? describe_refusal(module, refusal) : NULL,
        .flags = kp_op_is_program(function) ? KP_KERNEL_PROGRAM : 0,
    };
    kp_kernel_fixed_block(function, kernel->info.required_block);
    pthread_mutex_init(&kernel->compiling, NULL);
    slot->kernel = kernel;
    return KP_OK;
}

kp_status kp_kernel_find(kp_module *module, const char *name, kp_kernel **kernel, kp_error **error)
{
    *kernel = NULL;
    if (kp_is_inherited(module->context))
        return kp_refuse_inherited(error);

    kp_status status = kp_kernel_look_up(module, name, kernel, error);
    if (!status)
        kp_retain(&module->references);
    return status;
}

void kp_kernel_release(kp_kernel *kernel)
{
    if (kernel)
        kp_module_release(kernel->module->owner);
}

void kp_kernel_destroy(kp_kernel *kernel)
{
    if (!kernel)
        return;
    kp_variants_free(kernel);
    kp_raised_launches_free(kernel->raised);
    for (kp_program *program = kernel->programs, *next; program; program = next) {
        next = program->next;
        kp_program_free(program);
    }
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
    kp_fail_at(error, status, info->file, info->line, info->column, "%s '%s' %s",
               info->flags & KP_KERNEL_PROGRAM ? "program" : "kernel", info->name,
               kp_text_data(cause));
    kp_module_quote(kernel->module, error);
    kp_text_free(cause);
    return status;
}

kp_status kp_refuse_argument(const kp_kernel *kernel, uint32_t index, kp_error **error,
                             const char *format, ...)
{
    const char *name = kernel->signature.parameters[index].info.name;
    kp_text *text = kp_text_create();
    va_list list;

    kp_text_format(text, "cannot take argument %u", index + 1);
    if (*name)
        kp_text_format(text, " ('%s')", name);
    kp_text_add(text, ": ");
    va_start(list, format);
    kp_text_format_list(text, format, list);
    va_end(list);
    kp_kernel_fail(kernel, error, KP_ERROR_INVALID, "%s", kp_text_data(text));
    kp_text_free(text);
    return KP_ERROR_INVALID;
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

    *threads = 0;
    if (kp_is_inherited(kernel->module->context))
        return kp_refuse_inherited(error);
    if (kernel->info.flags & KP_KERNEL_PROGRAM)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID, "has no block");
    *threads = target->max_block_threads;
    lower_limit(threads, kernel->info.max_block_threads);
    lower_limit(threads, (uint64_t)required[0] * required[1] * required[2]);
    /* Only where threads divide a register file between them does the code set a limit. A
     * block that is too large for one group is packed to fit. */
    if (target->execution >= KP_EXECUTION_BLOCKS || target->max_group_threads)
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
