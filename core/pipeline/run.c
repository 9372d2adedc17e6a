/* The runner: steps, their analyses, and the checks after each pass. */
#include "analysis/analysis.h"
#include "pipeline/stage.h"
#include "runtime/trace.h"
#include "support/error.h"

#include <string.h>

typedef struct function_facts {
    kp_op *function;
    kp_ranges *ranges;
    kp_uniformity *uniformity;
} function_facts;

/* One step serves a whole run, so that analyses outlast a pass that changes nothing. */
struct kp_step {
    const kp_pipeline *pipeline;
    const kp_stage *stage;
    kp_run_options options;
    kp_ir *ir;
    kp_error *error;
    function_facts **facts; /* a growing array */
    kp_map *facts_of_function;
    kp_text *snapshot; /* the IR's text before the pass, for checks and diffs; or NULL */
};

const kp_target *kp_step_target(const kp_step *step)
{
    return step->pipeline->target;
}

kp_error **kp_step_error(kp_step *step)
{
    return &step->error;
}

const char *kp_step_option(const kp_step *step, const char *name)
{
    int index = kp_option_index(step->stage->info.pass->pass, name);
    return index < 0 ? "" : step->stage->values[index];
}

uint64_t kp_step_number(const kp_step *step, const char *name)
{
    uint64_t number;
    return kp_option_number(kp_step_option(step, name), &number) ? number : 0;
}

kp_outcome kp_step_refuse(kp_step *step, const kp_op *op, const char *format, ...)
{
    kp_text *message = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_op_fail(op, &step->error, KP_ERROR_UNSUPPORTED, "%s", kp_text_data(message));
    kp_text_free(message);
    return KP_FAILED;
}

static function_facts *facts_of(kp_step *step, kp_op *function)
{
    if (!step->facts_of_function)
        step->facts_of_function = kp_map_create();

    function_facts *facts = kp_map_get(step->facts_of_function, function);
    if (!facts) {
        facts = kp_allocate(1, sizeof *facts);
        facts->function = function;
        KP_PUSH(step->facts, facts);
        kp_map_set(step->facts_of_function, function, facts);
    }
    return facts;
}

const kp_ranges *kp_step_ranges(kp_step *step, kp_op *function)
{
    function_facts *facts = facts_of(step, function);

    if (!facts->ranges)
        facts->ranges = kp_ranges_compute(function, kp_step_target(step));
    return facts->ranges;
}

const kp_uniformity *kp_step_uniformity(kp_step *step, kp_op *function)
{
    function_facts *facts = facts_of(step, function);

    if (!facts->uniformity)
        facts->uniformity = kp_uniformity_compute(function, kp_step_ranges(step, function));
    return facts->uniformity;
}

void kp_step_invalidate(kp_step *step)
{
    for (size_t i = 0; i < kp_array_count((void *)step->facts); i++) {
        function_facts *facts = step->facts[i];
        if (facts->uniformity)
            kp_uniformity_free(facts->uniformity);
        if (facts->ranges)
            kp_ranges_free(facts->ranges);
        kp_free(facts);
    }
    kp_array_free((void *)step->facts);
    kp_map_free(step->facts_of_function);
    step->facts = NULL;
    step->facts_of_function = NULL;
}

/* Functions that the pass adds are not visited. */
static kp_outcome run_on_functions(kp_step *step, const kp_pass *pass)
{
    kp_op **functions = NULL;
    kp_outcome result = KP_UNCHANGED;

    KP_EACH_OP (op, &step->ir->body)
        if (kp_op_is(op, "func.func") && op->regions[0]->first)
            KP_PUSH(functions, op);
    for (size_t i = 0; i < kp_array_count((void *)functions); i++) {
        kp_outcome outcome =
            functions[i]->parent ? pass->run_function(step, functions[i]) : KP_UNCHANGED;
        if (outcome == KP_UNCHANGED)
            continue;
        result = outcome;
        if (outcome != KP_CHANGED)
            break;
        kp_step_invalidate(step);
    }
    kp_array_free((void *)functions);
    return result;
}

/* Fails with the name of the pass, at the place of `cause` if there is one. */
static void blame(kp_step *step, const char *fault, const kp_error *cause)
{
    const kp_stage_info *stage = &step->stage->info;
    const kp_plugin_info *owner = stage->pass->owner;

    kp_fail_at(&step->error, KP_ERROR_INTERNAL, cause ? kp_error_file(cause) : NULL,
               cause ? kp_error_line(cause) : 0, cause ? kp_error_column(cause) : 0,
               "pass '%s' %s%s", stage->pass->pass->name, fault,
               cause ? kp_error_message(cause) : "");
    kp_error_add_note(&step->error, "note: it is step %u of the pipeline, and comes from %s",
                      stage->index + 1, owner ? owner->path : "the core");
    if (cause && !stage->phase)
        kp_error_add_note(&step->error,
                          "note: it may need passes that the default pipeline runs before it");
}

static void verify(kp_step *step)
{
    kp_error *cause = NULL;

    if (kp_ir_verify(step->ir, &cause))
        blame(step, "broke the IR: ", cause);
    kp_error_free(cause);
}

static kp_text *take_snapshot(const kp_step *step)
{
    kp_text *text = kp_text_create();
    kp_ir_print(step->ir, step->options.print_flags, text);
    return text;
}

/* Returns the diff, where one is asked for. */
static kp_text *compare_with_snapshot(kp_step *step, kp_outcome outcome)
{
    kp_text *before = step->snapshot;
    kp_text *diff = NULL;

    step->snapshot = take_snapshot(step);
    if (step->options.flags & KP_RUN_CHECK && outcome == KP_UNCHANGED &&
        strcmp(kp_text_data(before), kp_text_data(step->snapshot)) != 0)
        blame(step, "changed the IR, and said that it had not", NULL);
    if (step->options.flags & KP_RUN_DIFF) {
        diff = kp_text_create();
        kp_diff(kp_text_data(before), kp_text_data(step->snapshot), diff);
    }
    kp_text_free(before);
    return diff;
}

static void run_stage(kp_step *step)
{
    const kp_pass_info *info = step->stage->info.pass;
    kp_stage_report report = {.size = sizeof report, .stage = &step->stage->info};
    uint64_t start = (uint64_t)kp_now_ns();

    report.outcome = info->pass->run_module ? info->pass->run_module(step, step->ir)
                                            : run_on_functions(step, info->pass);
    /* A plugin's word is not taken. */
    bool is_suspect = report.outcome != KP_UNCHANGED || info->owner;
    if (is_suspect)
        kp_step_invalidate(step);
    report.pass_ns = (uint64_t)kp_now_ns() - start;

    if (!step->error && report.outcome != KP_UNCHANGED && report.outcome != KP_CHANGED)
        blame(step, "failed, and gave no reason", NULL);
    if (!step->error && (is_suspect || step->options.flags & KP_RUN_CHECK))
        verify(step);
    if (info->owner)
        kp_error_set_plugin(&step->error, info->owner->plugin->name);
    report.verify_ns = (uint64_t)kp_now_ns() - start - report.pass_ns;

    kp_text *diff =
        !step->error && step->snapshot ? compare_with_snapshot(step, report.outcome) : NULL;
    report.diff = diff ? kp_text_data(diff) : NULL;
    report.ir = step->error ? NULL : step->ir;
    report.outcome = step->error ? KP_FAILED : report.outcome;
    if (step->options.observe)
        step->options.observe(&report, step->options.data);
    kp_text_free(diff);
}

kp_status kp_pipeline_run(const kp_pipeline *pipeline, kp_ir *ir, const kp_run_options *options,
                          kp_error **error)
{
    kp_step step = {.pipeline = pipeline, .ir = ir};

    kp_read_sized(&step.options, sizeof step.options, options);
    if (step.options.flags & (KP_RUN_CHECK | KP_RUN_DIFF))
        step.snapshot = take_snapshot(&step);
    for (size_t i = 0; !step.error && i < kp_array_count(pipeline->stages); i++) {
        step.stage = &pipeline->stages[i];
        run_stage(&step);
    }
    kp_step_invalidate(&step);
    kp_text_free(step.snapshot);

    return kp_error_pass_on(step.error, error);
}
