/* pipectl opt: runs passes on a file, and prints the IR, dumps, diffs and timings. */
#include "pipectl.h"

#include <stdio.h>
#include <string.h>

static const option_spec option_print_after = {
    "print-after", 0, "PASS", "also print the IR after each run of PASS, or of 'all'"};
static const option_spec option_diff = {"diff", 0, NULL,
                                        "print what each pass changes, in place of the IR"};
static const option_spec option_time_passes = {"time-passes", 0, NULL,
                                               "print each pass's time on standard error"};
static const option_spec option_locations = {"locations", 0, NULL,
                                             "print each op's place in the source"};
static const option_spec option_check = {"check", 0, NULL,
                                         "fail a pass that changes the IR and says it did not"};

typedef struct observer {
    const invocation *call;
    uint32_t print_flags;
    kp_text *timings;
    uint64_t pass_ns;
    uint64_t verify_ns;
} observer;

/* Whether a value of --print-after, which may list several passes, names this one. */
static bool names_pass(const char *list, const char *name)
{
    for (; *list; list += *list == ',') {
        size_t length = strcspn(list, ",");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
        list += length;
    }
    return false;
}

static bool is_watched(const invocation *call, const kp_stage_info *stage)
{
    for (const char *const *list = option_values(call, &option_print_after); *list; list++)
        if (names_pass(*list, "all") || names_pass(*list, stage->pass->pass->name))
            return true;
    return false;
}

static bool has_pass(const kp_pipeline *pipeline, const char *name, size_t length)
{
    const kp_stage_info *stage;

    for (uint32_t i = 0; (stage = kp_pipeline_stage(pipeline, i)); i++)
        if (strlen(stage->pass->pass->name) == length &&
            strncmp(stage->pass->pass->name, name, length) == 0)
            return true;
    return length == strlen("all") && strncmp(name, "all", length) == 0;
}

static int check_watched(const invocation *call, const kp_pipeline *pipeline)
{
    for (const char *const *list = option_values(call, &option_print_after); *list; list++) {
        const char *name = *list;
        do {
            size_t length = strcspn(name, ",");
            if (!has_pass(pipeline, name, length))
                return usage_error(call->command, "--print-after: the pipeline has no pass '%.*s'",
                                   (int)length, name);
            name += length;
        } while (*name++);
    }
    return EXIT_DONE;
}

static void add_timing(observer *self, uint64_t pass_ns, uint64_t verify_ns, const char *what)
{
    kp_text_format(self->timings, "%10.3f %10.3f  %s\n", (double)pass_ns / 1e6,
                   (double)verify_ns / 1e6, what);
}

static void observe(const kp_stage_report *report, void *data)
{
    observer *self = data;
    const char *name = report->stage->pass->pass->name;
    uint32_t step = report->stage->index + 1;

    self->pass_ns += report->pass_ns;
    self->verify_ns += report->verify_ns;
    add_timing(self, report->pass_ns, report->verify_ns, report->stage->text);
    if (!report->ir)
        return;
    if (report->diff && *report->diff)
        printf("--- before %s (step %u)\n+++ after %s (step %u)\n%s", name, step, name, step,
               report->diff);
    if (!is_watched(self->call, report->stage))
        return;

    kp_text *dump = kp_text_create();
    kp_ir_print(report->ir, self->print_flags, dump);
    printf("// after %s (step %u%s)\n%s// -----\n", name, step,
           report->outcome == KP_UNCHANGED ? ", no change" : "", kp_text_data(dump));
    /* The dumps so far matter most when the next pass crashes. */
    (void)fflush(stdout);
    kp_text_free(dump);
}

static int print_result(const invocation *call, const kp_ir *ir, uint32_t flags)
{
    if (option_value(call, &option_diff) && !option_value(call, &option_output))
        return EXIT_DONE;

    kp_text *text = kp_text_create();
    kp_ir_print(ir, flags, text);
    int status = write_output(call, text);
    kp_text_free(text);
    return status;
}

static int transform(const invocation *call, const kp_module *module, const kp_pipeline *pipeline)
{
    kp_ir *ir = kp_ir_clone(kp_module_ir(module));
    kp_error *error = NULL;
    observer self = {
        .call = call,
        .print_flags = option_value(call, &option_locations) ? KP_PRINT_LOCATIONS : 0,
        .timings = kp_text_create(),
    };
    kp_run_options options = {
        .size = sizeof options,
        .flags = (option_value(call, &option_diff) ? KP_RUN_DIFF : 0) |
                 (option_value(call, &option_check) ? KP_RUN_CHECK : 0),
        .observe = observe,
        .data = &self,
        .print_flags = self.print_flags,
    };

    if (kp_pipeline_run(pipeline, ir, &options, &error))
        kp_module_quote(module, &error);
    add_timing(&self, self.pass_ns, self.verify_ns, "total");
    if (option_value(call, &option_time_passes))
        (void)fprintf(stderr, "   pass ms  verify ms\n%s", kp_text_data(self.timings));

    int status = error ? report_error(error) : print_result(call, ir, self.print_flags);
    kp_text_free(self.timings);
    kp_ir_free(ir);
    return status;
}

static int run_opt(const invocation *call)
{
    const char *name = option_value(call, &option_kernel);
    kp_arena *arena = kp_arena_create();
    kp_pipeline *pipeline = NULL;
    kp_module *module = NULL;
    kp_kernel *kernel = NULL;
    kp_error *error = NULL;
    int status = load_module(call, &module);

    if (!status && name && kp_kernel_find(module, name, &kernel, &error))
        status = report_error(error);
    if (!status)
        status = create_pipeline(call, kernel ? kp_kernel_describe(kernel)->name : NULL, arena,
                                 &pipeline);
    if (!status)
        status = check_watched(call, pipeline);
    if (!status)
        status = transform(call, module, pipeline);
    kp_pipeline_free(pipeline);
    kp_kernel_release(kernel);
    kp_module_release(module);
    kp_arena_free(arena);
    return status;
}

const command command_opt = {
    .name = "opt",
    .operands = "FILE",
    .summary = "run passes on a source or bundle, and print the IR",
    .details =
        "With --backend and no --passes it runs that backend's pipeline; with neither, no pass.\n"
        "A pipeline reads like this: cse,unroll{limit=8},dce",
    .options = (const option_spec *const[]){&option_passes, &option_backend, &option_arch,
                                            KERNEL_OPTIONS, &option_block, &option_print_after,
                                            &option_diff, &option_time_passes, &option_locations,
                                            &option_check, &option_output, SOURCE_OPTIONS, NULL},
    .least_operands = 1,
    .most_operands = 1,
    .run = run_opt,
};
