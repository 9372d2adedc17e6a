/* Pipeline objects: their stages, and the options of those. */
#include "loader/descriptor.h"
#include "pipeline/stage.h"
#include "runtime/context.h"

#include <inttypes.h>
#include <string.h>

static const char specialize_name[] = "specialize";

static const char *copy_string(kp_pipeline *pipeline, const char *string)
{
    return kp_arena_copy(pipeline->arena, string, strlen(string));
}

static size_t option_count(const kp_pass *pass)
{
    size_t count = 0;
    while (pass->options && pass->options[count])
        count++;
    return count;
}

int kp_option_index(const kp_pass *pass, const char *name)
{
    size_t length = strlen(name);

    for (int i = 0; pass->options && pass->options[i]; i++)
        if (strncmp(pass->options[i], name, length) == 0 && pass->options[i][length] == '=')
            return i;
    return -1;
}

const char *kp_option_default(const kp_pass *pass, size_t index)
{
    return strchr(pass->options[index], '=') + 1;
}

bool kp_option_number(const char *value, uint64_t *number)
{
    *number = 0;
    for (const char *digit = value; *digit; digit++)
        if (*digit < '0' || *digit > '9' || __builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, *digit - '0', number))
            return false;
    return *value != '\0';
}

static void refresh_text(kp_pipeline *pipeline, kp_stage *stage)
{
    kp_text *text = kp_text_create();
    kp_stage_print(stage, text);
    stage->info.text = copy_string(pipeline, kp_text_data(text));
    kp_text_free(text);
}

kp_stage *kp_pipeline_insert(kp_pipeline *pipeline, size_t index, const kp_pass_info *pass,
                             const char *phase)
{
    size_t count = option_count(pass->pass);
    kp_stage stage = {
        .info = {.size = sizeof stage.info, .pass = pass, .phase = phase, .text = pass->pass->name},
        .values = (const char **)kp_arena_allocate(pipeline->arena, count + 1, sizeof(char *)),
    };

    for (size_t i = 0; i < count; i++)
        stage.values[i] = kp_option_default(pass->pass, i);
    KP_PUSH(pipeline->stages, stage);
    for (size_t i = kp_array_count(pipeline->stages); i-- > index;) {
        pipeline->stages[i] = i > index ? pipeline->stages[i - 1] : stage;
        pipeline->stages[i].info.index = (uint32_t)i;
    }
    return &pipeline->stages[index];
}

static kp_status fail_unknown_option(const kp_pass *pass, const char *option, kp_error **error)
{
    kp_text *known = kp_text_create();

    for (size_t i = 0; i < option_count(pass); i++)
        kp_text_format(known, "%s%.*s", i ? ", " : "", (int)kp_name_length(pass->options[i]),
                       pass->options[i]);
    kp_fail(error, KP_ERROR_INVALID, "pass '%s' has no option '%s'; it takes %s", pass->name,
            option, kp_text_size(known) ? kp_text_data(known) : "none");
    kp_text_free(known);
    return KP_ERROR_INVALID;
}

kp_status kp_stage_set(kp_pipeline *pipeline, kp_stage *stage, const char *option,
                       const char *value, kp_error **error)
{
    const kp_pass *pass = stage->info.pass->pass;
    int index = kp_option_index(pass, option);
    uint64_t number;

    if (index < 0)
        return fail_unknown_option(pass, option, error);
    if (kp_option_number(kp_option_default(pass, (size_t)index), &number) &&
        !kp_option_number(value, &number))
        return kp_fail(error, KP_ERROR_INVALID,
                       "option '%s' of pass '%s' takes a whole number from 0 to 2^64-1, not '%s'",
                       option, pass->name, value);
    stage->values[index] = copy_string(pipeline, value);
    refresh_text(pipeline, stage);
    return KP_OK;
}

kp_status kp_pipeline_build(kp_loader *loader, const char *backend, const kp_target *target,
                            const char *string, kp_pipeline **pipeline, kp_error **error)
{
    const kp_backend *found;

    if (!string && (!backend || !target))
        return kp_fail(error, KP_ERROR_INVALID, "a default pipeline needs a backend and a target");
    if (backend && kp_loader_backend(loader, backend, &found, NULL, error))
        return KP_ERROR_NO_DEVICE;

    kp_pipeline *made = kp_allocate(1, sizeof *made);
    made->loader = loader;
    made->arena = kp_arena_create();
    made->backend = backend ? copy_string(made, backend) : NULL;
    if (target) {
        kp_target *copy = kp_arena_allocate(made->arena, 1, sizeof *copy);
        kp_read_sized(copy, sizeof *copy, target);
        copy->size = sizeof *copy;
        made->target = copy;
    }

    kp_status status = string ? kp_pipeline_parse(made, string, NULL, error)
                              : kp_pipeline_add_defaults(made, error);
    if (status) {
        kp_pipeline_free(made);
        return status;
    }
    *pipeline = made;
    return KP_OK;
}

void kp_pipeline_free(kp_pipeline *pipeline)
{
    if (!pipeline)
        return;
    kp_array_free(pipeline->stages);
    kp_arena_free(pipeline->arena);
    kp_free(pipeline);
}

const kp_stage_info *kp_pipeline_stage(const kp_pipeline *pipeline, uint32_t index)
{
    return index < kp_array_count(pipeline->stages) ? &pipeline->stages[index].info : NULL;
}

void kp_pipeline_end_before(kp_pipeline *pipeline, const char *pass)
{
    size_t end = 0;

    for (size_t i = kp_array_count(pipeline->stages); i-- > 0;) {
        if (strcmp(pipeline->stages[i].info.pass->pass->name, pass) == 0)
            end = i;
    }
    kp_array_truncate(pipeline->stages, end);
}

void kp_pipeline_set_units(kp_pipeline *pipeline, uint32_t units)
{
    char *value = kp_format("%u", units);

    for (size_t i = 0; i < kp_array_count(pipeline->stages); i++) {
        kp_stage *stage = &pipeline->stages[i];
        if (strcmp(stage->info.pass->pass->name, "lower-tensors") == 0)
            kp_stage_set(pipeline, stage, "units", value, NULL);
    }
    kp_free(value);
}

void kp_pipeline_drop_guests(kp_pipeline *pipeline)
{
    size_t kept = 0;

    for (size_t i = 0; i < kp_array_count(pipeline->stages); i++) {
        const kp_pass_info *info = pipeline->stages[i].info.pass;
        if (info->owner && !info->pass->backend)
            continue;
        pipeline->stages[kept] = pipeline->stages[i];
        pipeline->stages[kept].info.index = (uint32_t)kept;
        kept++;
    }
    kp_array_truncate(pipeline->stages, kept);
}

kp_status kp_pipeline_specialize(kp_pipeline *pipeline, const char *option, const char *value,
                                 kp_error **error)
{
    const kp_pass_info *pass = kp_loader_pass(pipeline->loader, NULL, specialize_name);

    if (!pass)
        return kp_fail(error, KP_ERROR_INTERNAL, "there is no pass '%s'", specialize_name);
    for (size_t i = 0; i < kp_array_count(pipeline->stages); i++)
        if (pipeline->stages[i].info.pass == pass)
            return kp_stage_set(pipeline, &pipeline->stages[i], option, value, error);
    return kp_stage_set(pipeline, kp_pipeline_insert(pipeline, 0, pass, NULL), option, value,
                        error);
}

kp_status kp_pipeline_select(kp_pipeline *pipeline, const char *kernel, const uint32_t block[3],
                             kp_error **error)
{
    kp_status status = kernel ? kp_pipeline_specialize(pipeline, "kernel", kernel, error) : KP_OK;

    if (status || !block || !(block[0] | block[1] | block[2]))
        return status;
    char *shape = kp_format("%ux%ux%u", block[0], block[1], block[2]);
    status = kp_pipeline_specialize(pipeline, "block", shape, error);
    kp_free(shape);
    return status;
}

kp_status kp_pipeline_set_constants(kp_pipeline *pipeline, const kp_pipeline_constant *constants,
                                    size_t count, kp_error **error)
{
    kp_text *text = kp_text_create();

    for (size_t i = 0; i < count; i++)
        kp_text_format(text, "%s%u:%" PRIx64, i ? "+" : "", constants[i].parameter,
                       constants[i].bits);
    kp_status status = kp_pipeline_specialize(pipeline, "constants", kp_text_data(text), error);
    kp_text_free(text);
    return status;
}
