/* A kernel's own launch shape: formulas of its parameters, which it keeps as attributes. */
#include "library/formula.h"
#include "library/manifest.h"
#include "runtime/objects.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct call {
    const kp_kernel *kernel;
    const kp_argument *const *arguments;
} call;

static void keep_formulas(kp_manifest *manifest, kp_op *kernel, const char *name, const char *text)
{
    kp_text *out = kp_text_create();

    kp_formula_substitute(text, kp_manifest_constants, manifest, out);
    kp_attribute_set_string(&kernel->attributes, name, kp_text_data(out));
    kp_text_free(out);
}

void kp_manifest_keep_shape(kp_manifest *manifest, kp_op *kernel)
{
    if (!manifest->grid)
        return;

    kp_text *lines = kp_text_create();
    keep_formulas(manifest, kernel, "kp.grid", manifest->grid);
    keep_formulas(manifest, kernel, "kp.dynamic_bytes", manifest->shared);
    keep_formulas(manifest, kernel, "kp.array_alignment", manifest->align);
    for (kp_requirement **each = manifest->requirements; *each; each++) {
        const char *text = (*each)->formula;
        int64_t holds;
        if (kp_formula_evaluate(&text, kp_manifest_constants, manifest, &holds))
            continue;
        kp_formula_substitute((*each)->formula, kp_manifest_constants, manifest, lines);
        kp_text_format(lines, "#%s\n", (*each)->message);
    }
    kp_attribute_set_string(&kernel->attributes, "kp.requires", kp_text_data(lines));
    kp_text_free(lines);
}

static const char *attribute_of(const kp_kernel *kernel, const char *name, const char *absent)
{
    const kp_op *function = kp_ir_find(kernel->module->ir, kernel->info.name);
    const char *text = function ? kp_attribute_bytes(&function->attributes, name, NULL) : NULL;

    return text ? text : absent;
}

bool kp_kernel_has_shape(const kp_kernel *kernel)
{
    return attribute_of(kernel, "kp.grid", NULL) && kernel->info.required_block[0];
}

/* Nothing is known of the memory behind a bare address. */
static int64_t count_elements(const kp_parameter_info *parameter, const kp_argument *given)
{
    uint64_t bits = strtoul(parameter->type + strcspn(parameter->type, "0123456789"), NULL, 10);
    kp_argument argument;

    kp_read_sized(&argument, sizeof argument, given);
    if (!argument.buffer)
        return argument.value ? INT64_MAX : 0;
    if (argument.offset > argument.buffer->size)
        return 0;
    return (int64_t)((argument.buffer->size - argument.offset) / (bits > 8 ? bits / 8 : 1));
}

static bool argument_value(void *data, const char *name, size_t length, int64_t *value)
{
    const call *c = data;

    for (uint32_t i = 0; i < c->kernel->info.parameter_count; i++) {
        const kp_parameter_info *parameter = c->kernel->info.parameters[i];
        uint64_t bits = 0;
        if (strncmp(parameter->name, name, length) != 0 || parameter->name[length])
            continue;
        if (parameter->kind != KP_PARAMETER_SCALAR) {
            *value = count_elements(parameter, c->arguments[i]);
            return true;
        }
        memcpy(&bits, c->arguments[i]->value, parameter->bytes);
        *value =
            *parameter->type == 'u' ? (int64_t)bits : kp_sign_extend(bits, 8 * parameter->bytes);
        return true;
    }
    return false;
}

static kp_status check_arguments(const call *c, kp_error **error)
{
    const kp_kernel_info *info = &c->kernel->info;
    uint32_t count = 0;

    while (c->arguments && c->arguments[count])
        count++;
    if (count != info->parameter_count)
        return kp_fail(error, KP_ERROR_INVALID, "kernel '%s' takes %u arguments, but was given %u",
                       info->name, info->parameter_count, count);
    for (uint32_t i = 0; i < count; i++) {
        const kp_parameter_info *parameter = info->parameters[i];
        kp_argument argument;
        kp_read_sized(&argument, sizeof argument, c->arguments[i]);
        if (parameter->kind == KP_PARAMETER_SCALAR &&
            (!argument.value || argument.bytes != parameter->bytes))
            return kp_fail(error, KP_ERROR_INVALID,
                           "argument %u ('%s') of kernel '%s' must be a value of type %s", i + 1,
                           parameter->name, info->name, parameter->type);
    }
    return KP_OK;
}

static kp_status refuse_formula(const call *c, const char *text, kp_error **error)
{
    return kp_fail(error, KP_ERROR_INVALID, "kernel '%s' has a bad formula for its launch: %.*s",
                   c->kernel->info.name, (int)strcspn(text, "#\n"), text);
}

static kp_status check_requirements(call *c, kp_error **error)
{
    for (const char *line = attribute_of(c->kernel, "kp.requires", ""); *line;) {
        const char *at = line;
        int64_t holds;
        if (!kp_formula_evaluate(&at, argument_value, c, &holds) || !kp_formula_skip(&at, '#'))
            return refuse_formula(c, line, error);
        size_t length = strcspn(at, "\n");
        if (!holds)
            return kp_fail(error, KP_ERROR_INVALID, "kernel '%s' %.*s", c->kernel->info.name,
                           (int)length, at);
        line = at + length + (at[length] != '\0');
    }
    return KP_OK;
}

static kp_status evaluate_sizes(call *c, const char *text, uint32_t count, uint32_t *sizes,
                                kp_error **error)
{
    const char *at = text;

    for (uint32_t i = 0; i < count; i++) {
        int64_t size = 1;
        if ((i == 0 || *at) && ((i && !kp_formula_skip(&at, ',')) ||
                                !kp_formula_evaluate(&at, argument_value, c, &size)))
            return refuse_formula(c, text, error);
        if (size < 0 || size > INT32_MAX)
            return kp_fail(error, KP_ERROR_UNSUPPORTED,
                           "kernel '%s' cannot be launched with these arguments: %s is %" PRId64,
                           c->kernel->info.name, text, size);
        sizes[i] = (uint32_t)size;
    }
    return *at ? refuse_formula(c, text, error) : KP_OK;
}

static kp_status check_alignment(call *c, kp_error **error)
{
    const kp_kernel_info *info = &c->kernel->info;
    uint32_t bytes = 0;
    kp_status status =
        evaluate_sizes(c, attribute_of(c->kernel, "kp.array_alignment", "1"), 1, &bytes, error);

    for (uint32_t i = 0; !status && bytes > 1 && i < info->parameter_count; i++) {
        kp_argument argument;
        kp_read_sized(&argument, sizeof argument, c->arguments[i]);
        if (argument.buffer && (kp_buffer_address(argument.buffer) + argument.offset) % bytes)
            status = kp_fail(error, KP_ERROR_INVALID,
                             "kernel '%s' needs '%s' to start at a multiple of %u bytes",
                             info->name, info->parameters[i]->name, bytes);
    }
    return status;
}

kp_status kp_kernel_shape(const kp_kernel *kernel, kp_launch *launch, kp_error **error)
{
    uint32_t shared_bytes = 0;

    if (!KP_HAS_FIELD(launch, shared_bytes))
        return kp_fail(error, KP_ERROR_INVALID, "kp_launch.size is not set");
    if (!kp_kernel_has_shape(kernel))
        return kp_fail(error, KP_ERROR_INVALID, "kernel '%s' does not know its launch shape",
                       kernel->info.name);

    call c = {kernel, launch->arguments};
    kp_status status = check_arguments(&c, error);
    if (!status)
        status = check_requirements(&c, error);
    if (!status)
        status = check_alignment(&c, error);
    if (!status)
        status = evaluate_sizes(&c, attribute_of(kernel, "kp.grid", ""), 3, launch->grid, error);
    if (!status)
        status = evaluate_sizes(&c, attribute_of(kernel, "kp.dynamic_bytes", "0"), 1, &shared_bytes,
                                error);
    launch->dimensions = 3;
    launch->shared_bytes = shared_bytes;
    memcpy(launch->block, kernel->info.required_block, sizeof launch->block);
    return status;
}
