/* The default pipeline for a target, with the passes that plugins place in it. */
#include "loader/descriptor.h"
#include "pipeline/stage.h"

#include <string.h>

/* The execution models and the kinds of target that need a pass. */
enum {
    THREADS = 1U << KP_EXECUTION_THREADS,
    UNIFORM_BARRIERS = 1U << KP_EXECUTION_UNIFORM_BARRIERS,
    BLOCKS = 1U << KP_EXECUTION_BLOCKS,
    ALL = THREADS | UNIFORM_BARRIERS | BLOCKS,
    GROUPS = BLOCKS << 1, /* beside either of the first two, for a target with max_group_threads */
    TUNED = GROUPS << 1,  /* with KP_FEATURE_MANY_THREADS */
    UNTUNED = TUNED << 1,
    TUNED_GROUPS = UNTUNED << 1,
    WIDE = TUNED_GROUPS << 1,  /* with KP_FEATURE_WIDE_ACCESSES */
    SCALAR_BLOCKS = WIDE << 1, /* beside BLOCKS, with no vector_bits */
};

static const struct {
    const char *phase;
    uint32_t models;
    const char *pass;
} core_stages[] = {
    /* clang-format off */
    {"simplify", ALL, "specialize"},
    {"simplify", ALL, "inline"},
    {"simplify", ALL, "size-subgroups"},
    {"simplify", ALL, "scalarize"},
    {"simplify", ALL, "promote"},
    {"simplify", ALL, "fold"},
    {"simplify", ALL, "cse"},
    {"simplify", ALL, "dce"},
    {"simplify", ALL, "infer-spaces"},
    {"simplify", ALL, "promote"},
    {"simplify", ALL, "recover-loops"},
    {"simplify", ALL, "fold{min_max=1}"},
    {"simplify", ALL, "cse"},
    {"simplify", ALL, "dce"},
    {"tensor", ALL, "decompose-tensors"},
    {"tensor", ALL, "lower-tensors"},
    {"tensor", BLOCKS, "outline-small-loops"},
    {"optimize", ALL, "drop-programs"},
    {"optimize", ALL, "licm"},
    {"optimize", UNTUNED, "unroll"},
    {"optimize", TUNED, "unroll{barriers=1}"},
    {"optimize", ALL, "fold"},
    {"optimize", ALL, "promote"},
    {"optimize", ALL, "fold"},
    {"optimize", ALL, "cse"},
    {"optimize", ALL, "licm"},
    {"optimize", ALL, "dce"},
    {"optimize", TUNED_GROUPS, "coarsen"},
    {"optimize", TUNED_GROUPS, "fold"},
    {"optimize", TUNED_GROUPS, "cse"},
    {"optimize", TUNED_GROUPS, "licm"},
    {"optimize", TUNED_GROUPS, "dce"},
    {"optimize", TUNED, "step-pointers"},
    {"optimize", TUNED, "dce"},
    {"optimize", TUNED, "unroll-partly"},
    {"optimize", TUNED, "fold"},
    {"optimize", TUNED, "cse"},
    {"optimize", TUNED, "dce"},
    {"optimize", TUNED, "hoist-loads"},
    {"optimize", TUNED_GROUPS, "merge-blocks"},
    {"legalize", ALL, "lower-matrices"},
    {"legalize", ALL, "lower-small-floats"},
    {"legalize", ALL, "legalize{keep=threads}"},
    {"legalize", ALL, "lower-globals"},
    {"legalize", ALL, "lower-arguments"},
    {"legalize", ALL, "fold"},
    {"legalize", ALL, "cse"},
    {"legalize", ALL, "licm"},
    {"legalize", ALL, "dce"},
    {"legalize", GROUPS, "flatten-block"},
    {"legalize", UNIFORM_BARRIERS | BLOCKS | GROUPS, "uniform-barriers"},
    {"legalize", GROUPS, "pack-work-items"},
    {"legalize", GROUPS, "scalarize"},
    {"legalize", GROUPS, "fold"},
    {"legalize", GROUPS, "cse"},
    {"legalize", GROUPS, "dce"},
    {"legalize", BLOCKS, "split-at-barriers"},
    {"legalize", BLOCKS, "fold"},
    {"legalize", BLOCKS, "cse"},
    {"legalize", BLOCKS, "dce"},
    {"legalize", BLOCKS, "share-divisions"},
    {"legalize", BLOCKS, "pack-work-items"},
    {"legalize", SCALAR_BLOCKS, "scalarize"},
    {"legalize", BLOCKS, "dce"},
    {"legalize", BLOCKS, "fold"},
    {"legalize", BLOCKS, "cse"},
    {"legalize", BLOCKS, "licm"},
    {"legalize", BLOCKS, "dce"},
    {"legalize", ALL, "legalize"},
    {"legalize", ALL, "fold"},
    {"legalize", ALL, "cse"},
    {"legalize", ALL, "dce"},
    {"legalize", ALL, "check-legal"},
    {"lower", WIDE, "merge-accesses"},
    {"lower", WIDE, "dce"},
    /* clang-format on */
};

static const char *neighbour_of(const kp_pass *pass)
{
    return pass->before ? pass->before : pass->after;
}

static size_t end_of_phase(const kp_pipeline *pipeline, const char *phase)
{
    size_t index = 0;

    while (index < kp_array_count(pipeline->stages) &&
           kp_list_find(kp_phases, pipeline->stages[index].info.phase) <=
               kp_list_find(kp_phases, phase))
        index++;
    return index;
}

static bool follows(const kp_stage *stage, const kp_pass *pass)
{
    const char *after = stage->info.pass->pass->after;
    return after && strcmp(after, pass->after) == 0 && strcmp(stage->info.phase, pass->phase) == 0;
}

/* Before the neighbour's first run in the phase, or after its last. False if it has none. */
static bool place_beside(kp_pipeline *pipeline, const kp_pass_info *info)
{
    const kp_pass *pass = info->pass;
    size_t count = kp_array_count(pipeline->stages);
    size_t index = SIZE_MAX;

    for (size_t i = 0; i < count; i++) {
        const kp_stage_info *stage = &pipeline->stages[i].info;
        if (strcmp(stage->phase, pass->phase) == 0 &&
            strcmp(stage->pass->pass->name, neighbour_of(pass)) == 0 &&
            (pass->after || index == SIZE_MAX))
            index = pass->after ? i + 1 : i;
    }
    if (index == SIZE_MAX)
        return false;
    /* Passes that ask for one place keep their order. */
    while (pass->after && index < count && follows(&pipeline->stages[index], pass))
        index++;
    kp_pipeline_insert(pipeline, index, info, pass->phase);
    return true;
}

static void place_at_end(kp_pipeline *pipeline, const kp_pass_info *info)
{
    kp_pipeline_insert(pipeline, end_of_phase(pipeline, info->pass->phase), info,
                       info->pass->phase);
}

static bool waits_for_another(const kp_pass_info **waiting, size_t count, const kp_pass *pass)
{
    for (size_t i = 0; i < count; i++)
        if (waiting[i] && strcmp(waiting[i]->pass->name, neighbour_of(pass)) == 0)
            return true;
    return false;
}

/* Places the first pass whose neighbour is not itself waiting. False if there is none. */
static bool place_next(kp_pipeline *pipeline, const kp_pass_info **waiting, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!waiting[i] || waits_for_another(waiting, count, waiting[i]->pass))
            continue;
        /* Which passes a phase has depends on the target, so a missing neighbour is no fault. */
        if (!place_beside(pipeline, waiting[i]))
            place_at_end(pipeline, waiting[i]);
        waiting[i] = NULL;
        return true;
    }
    return false;
}

static kp_status place_neighbours(kp_pipeline *pipeline, const kp_pass_info **waiting,
                                  kp_error **error)
{
    size_t count = kp_array_count((void *)waiting);

    while (place_next(pipeline, waiting, count))
        continue;
    for (size_t i = 0; i < count; i++)
        if (waiting[i])
            return kp_fail(
                error, KP_ERROR_INTERNAL,
                "pass '%s' of %s has no place: it and its neighbour '%s' wait on a cycle",
                waiting[i]->pass->name, waiting[i]->owner->path, neighbour_of(waiting[i]->pass));
    return KP_OK;
}

static bool joins(const kp_pipeline *pipeline, const kp_pass_info *info)
{
    const kp_pass *pass = info->pass;
    return info->owner && pass->phase &&
           (!pass->backend || strcmp(pass->backend, pipeline->backend) == 0);
}

static kp_status place_plugin_passes(kp_pipeline *pipeline, kp_error **error)
{
    const kp_pass_info **passes = kp_loader_passes(pipeline->loader, pipeline->backend);
    const kp_pass_info **waiting = NULL;
    kp_status status = KP_OK;

    for (size_t i = 0; !status && i < kp_array_count((void *)passes); i++) {
        const kp_pass_info *info = passes[i];
        if (!joins(pipeline, info))
            continue;
        /* The printed pipeline would run the other pass. */
        const kp_pass_info *named =
            kp_loader_pass(pipeline->loader, pipeline->backend, info->pass->name);
        if (named != info)
            status = kp_fail(error, KP_ERROR_INTERNAL, "%s and %s both have a pass '%s'",
                             named->owner->path, info->owner->path, info->pass->name);
        else if (neighbour_of(info->pass))
            KP_PUSH(waiting, info);
        else
            place_at_end(pipeline, info);
    }
    if (!status)
        status = place_neighbours(pipeline, waiting, error);
    kp_array_free((void *)waiting);
    kp_array_free((void *)passes);
    return status;
}

/* These may drop, merge or move an access. */
static bool is_optimization(const char *stage)
{
    char *name = kp_format("%.*s", (int)kp_name_length(stage), stage);
    bool found = kp_words_hold(
        "scalarize promote fold cse dce infer-spaces recover-loops licm unroll", name);

    kp_free(name);
    return found;
}

static kp_status add_stages_for_tensors(kp_pipeline *pipeline, kp_error **error)
{
    for (size_t i = 0; strcmp(core_stages[i].phase, "simplify") == 0; i++)
        if (kp_pipeline_parse(pipeline, core_stages[i].pass, "simplify", error))
            return KP_ERROR_INTERNAL;
    if (kp_pipeline_parse(pipeline, "raise", "raise", error))
        return KP_ERROR_INTERNAL;
    return pipeline->backend ? place_plugin_passes(pipeline, error) : KP_OK;
}

kp_status kp_pipeline_add_defaults(kp_pipeline *pipeline, kp_error **error)
{
    uint32_t execution = pipeline->target->execution;

    if (execution > KP_EXECUTION_TENSORS)
        return kp_fail(error, KP_ERROR_UNSUPPORTED,
                       "backend '%s' asks for execution model %u, which this release lacks",
                       pipeline->backend, execution);
    if (execution == KP_EXECUTION_TENSORS)
        return add_stages_for_tensors(pipeline, error);
    uint32_t models = 1U << execution;
    if (pipeline->target->max_group_threads && models != BLOCKS)
        models |= GROUPS;
    models |= pipeline->target->features & KP_FEATURE_MANY_THREADS ? TUNED : UNTUNED;
    if (models & TUNED && models & GROUPS)
        models |= TUNED_GROUPS;
    if (pipeline->target->features & KP_FEATURE_WIDE_ACCESSES)
        models |= WIDE;
    if (models & BLOCKS && !pipeline->target->vector_bits)
        models |= SCALAR_BLOCKS;
    bool is_as_written = pipeline->target->features & KP_FEATURE_AS_WRITTEN;
    for (size_t i = 0; i != KP_COUNT_OF(core_stages); i++)
        if (core_stages[i].models & models &&
            !(is_as_written && is_optimization(core_stages[i].pass)) &&
            kp_pipeline_parse(pipeline, core_stages[i].pass, core_stages[i].phase, error))
            return KP_ERROR_INTERNAL;
    return place_plugin_passes(pipeline, error);
}

kp_status kp_pipeline_build_default(kp_loader *loader, const char *backend, const kp_target *target,
                                    kp_pipeline **pipeline, kp_error **error)
{
    kp_target simplified = *target;

    simplified.features &= ~KP_FEATURE_AS_WRITTEN;
    kp_status status = kp_pipeline_build(loader, backend, &simplified, "", pipeline, error);
    return status ? status : kp_pipeline_add_defaults(*pipeline, error);
}

void kp_pipeline_end_after_raising(kp_pipeline *pipeline)
{
    kp_array_truncate(pipeline->stages, end_of_phase(pipeline, "raise"));
}

static bool follows_raising(const kp_stage *stage)
{
    const char *after = stage->info.pass->pass->after;
    return after && strcmp(after, "raise") == 0;
}

kp_status kp_pipeline_set_raising(kp_pipeline *pipeline, const char *policy, kp_error **error)
{
    bool is_off = !policy || !*policy || strcmp(policy, "off") == 0;
    bool is_automatic = !is_off && strcmp(policy, "auto") == 0;
    bool is_string = !is_off && !is_automatic && strcmp(policy, "require") != 0;

    if (is_off)
        return KP_OK;
    if (!pipeline->target || !kp_array_count(pipeline->stages) || !pipeline->stages[0].info.phase)
        return kp_fail(error, KP_ERROR_INVALID, "only a default pipeline has a phase for raising");
    if (!is_string && pipeline->target->execution == KP_EXECUTION_TENSORS)
        return KP_OK;

    /* A string replaces the whole phase. Otherwise plugins' passes stay around the core's. */
    size_t start = end_of_phase(pipeline, "simplify");
    size_t end = end_of_phase(pipeline, "raise");
    kp_stage *rest = NULL;
    while (!is_string && start < end && !follows_raising(&pipeline->stages[start]))
        start++;
    for (size_t i = is_string ? end : start; i < kp_array_count(pipeline->stages); i++)
        KP_PUSH(rest, pipeline->stages[i]);
    kp_array_truncate(pipeline->stages, start);

    const char *passes = is_string ? policy : is_automatic ? "raise{least_gain=150}" : "raise";
    kp_status status = kp_pipeline_parse(pipeline, passes, "raise", error);
    for (size_t i = 0; i < kp_array_count(rest); i++) {
        rest[i].info.index = (uint32_t)kp_array_count(pipeline->stages);
        KP_PUSH(pipeline->stages, rest[i]);
    }
    kp_array_free(rest);
    return status;
}
