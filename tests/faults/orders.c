/* orders [COUNT [FIRST]]: compiles kernels with COUNT seeded pipelines whose passes are left out,
 * repeated or out of order. Each may be refused, but none may crash or hang. */
#include "../unit/rig.h"

#include <kernpipe/pipeline.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_PIPELINE = 128, PATIENCE_SECONDS = 120 };

static const char *const files[] = {
    "tests/faults/orders.cu",
    "tests/programs/host.mlir",
};

/* The last one stands for pipectl opt with no backend. rocm's machine code is made by lld. */
static const struct {
    const char *backend, *arch, *format;
} targets[] = {{"cpu", NULL, "binary"},
               {"vulkan", NULL, "binary"},
               {"rocm", "gfx1100", "llvm"},
               {NULL, NULL, NULL}};

typedef struct subject {
    char *kernel;
    kp_text *ir;
} subject;

/* Shared with the process that does the work, which may not live to tell. */
typedef struct progress {
    uint32_t trial, compiled, refused;
    char description[4096];
} progress;

static kp_context *context;
static subject *subjects;
static uint64_t seed;

static uint32_t draw(size_t bound)
{
    if (!bound)
        abort();
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((seed >> 33) % bound);
}

static void add_subjects(const char *file)
{
    char *path = kp_format("%s/%s", getenv("KP_SOURCE"), file);
    kp_module *module;

    MUST(kp_module_load_file(context, path, NULL, &module, &problem));
    for (uint32_t i = 0; i < kp_module_kernel_count(module); i++) {
        subject added = {kp_format("%s", kp_module_kernel_name(module, i)), kp_text_create()};
        kp_ir *ir = kp_ir_clone(kp_module_ir(module));
        kp_pipeline *pipeline;
        MUST(kp_pipeline_create(context, NULL, NULL, "", &pipeline, &problem));
        MUST(kp_pipeline_select(pipeline, added.kernel, NULL, &problem));
        MUST(kp_pipeline_run(pipeline, ir, NULL, &problem));
        kp_ir_print(ir, 0, added.ir);
        KP_PUSH(subjects, added);
        kp_pipeline_free(pipeline);
        kp_ir_free(ir);
    }
    kp_module_release(module);
    kp_free(path);
}

/* Of any plugin, also another backend's. */
static const char *any_pass(void)
{
    const kp_pass_info *const *passes = kp_context_inventory(context)->passes;
    size_t count = 1;

    while (passes[count])
        count++;
    return passes[draw(count)]->pass->name;
}

/* An empty string is a place with no pass. */
static void disturb(const char **stages, uint32_t count)
{
    uint32_t one = draw(count);
    uint32_t other = draw(count);
    const char *moved = stages[one];

    switch (draw(5)) {
    case 0:
        stages[one] = any_pass();
        break;
    case 1:
        stages[one] = stages[other];
        stages[other] = moved;
        break;
    case 2:
        stages[other] = moved;
        break;
    case 3:
        for (uint32_t i = one; i <= other; i++)
            stages[i] = "";
        break;
    default:
        for (uint32_t i = 0; i < count; i++)
            stages[i] = strcmp(stages[i], moved) == 0 ? "" : stages[i];
    }
}

static void write_pipeline(const char *backend, const char *arch, kp_text *out)
{
    const char *stages[LONGEST_PIPELINE];
    kp_arena *arena = kp_arena_create();
    kp_pipeline *usual = NULL;
    uint32_t count = 0;

    if (backend && draw(4)) {
        const kp_backend *found;
        const kp_target *target;
        MUST(kp_context_backend(context, backend, &found, &problem));
        MUST(found->describe(arch, arena, &target, &problem));
        MUST(kp_pipeline_create(context, backend, target, NULL, &usual, &problem));
        for (; count < LONGEST_PIPELINE && kp_pipeline_stage(usual, count); count++)
            stages[count] = kp_pipeline_stage(usual, count)->text;
        for (uint32_t left = 1 + draw(4); count && left; left--)
            disturb(stages, count);
    } else {
        for (uint32_t length = 1 + draw(10); count < length; count++)
            stages[count] = count == 0 && draw(2) ? "inline" : any_pass();
    }
    kp_text_add(out, "specialize");
    for (uint32_t i = 0; i < count; i++)
        kp_text_format(out, "%s%s", *stages[i] ? "," : "", stages[i]);
    kp_pipeline_free(usual);
    kp_arena_free(arena);
}

static kp_status run_without_target(kp_module *module, const char *string, const uint32_t *block)
{
    kp_ir *ir = kp_ir_clone(kp_module_ir(module));
    kp_pipeline *pipeline;

    MUST(kp_pipeline_create(context, NULL, NULL, string, &pipeline, &problem));
    MUST(kp_pipeline_select(pipeline, NULL, block, &problem));
    kp_status status = kp_pipeline_run(pipeline, ir, NULL, &problem);
    kp_pipeline_free(pipeline);
    kp_ir_free(ir);
    return status;
}

static void run_trial(progress *now)
{
    seed = now->trial * UINT64_C(0x9e3779b97f4a7c15);
    const subject *chosen = &subjects[draw(kp_array_count(subjects))];
    size_t target = draw(KP_COUNT_OF(targets));
    const kp_backend *backend;
    kp_compile_options wanted = {.size = sizeof wanted,
                                 .backend = targets[target].backend,
                                 .archs = (const char *const[]){targets[target].arch, NULL},
                                 .kernels = (const char *const[]){chosen->kernel, NULL},
                                 .format = targets[target].format};

    if (wanted.backend && kp_context_backend(context, wanted.backend, &backend, NULL))
        wanted.backend = NULL;
    if (draw(3))
        memcpy(wanted.block, (uint32_t[]){32U << draw(3), 1 + draw(2), 1}, sizeof wanted.block);

    kp_text *string = kp_text_create();
    kp_text *out = kp_text_create();
    kp_module *module;
    write_pipeline(wanted.backend, wanted.archs[0], string);
    snprintf(now->description, sizeof now->description,
             "--kernel %s --backend %s --block %u,%u -p %s", chosen->kernel,
             wanted.backend ? wanted.backend : "none", wanted.block[0], wanted.block[1],
             kp_text_data(string));
    kp_module_options options = {.size = sizeof options, .pipeline = kp_text_data(string)};
    MUST(kp_module_load_memory(context, "subject.mlir", kp_text_data(chosen->ir),
                               kp_text_size(chosen->ir), &options, &module, &problem));
    kp_status status = wanted.backend ? kp_module_compile(module, &wanted, out, &problem)
                                      : run_without_target(module, options.pipeline, wanted.block);
    MUST(status && !problem);
    if (status == KP_ERROR_INTERNAL)
        printf("# %u: %s\n", now->trial, kp_error_message(problem));
    *(status ? &now->refused : &now->compiled) += 1;
    kp_error_free(problem);
    problem = NULL;
    kp_module_release(module);
    kp_text_free(string);
    kp_text_free(out);
}

/* Returns at the first crash. */
static bool run_trials(progress *now, uint32_t end)
{
    int status;

    fflush(stdout);
    if (fork() == 0) {
        context = create_context();
        for (; now->trial < end; now->trial++) {
            alarm(PATIENCE_SECONDS);
            run_trial(now);
            fflush(stdout);
        }
        exit(0);
    }
    if (wait(&status) > 0 && status == 0)
        return true;
    printf("# trial %u ended with wait status %d: %s\n", now->trial++, status, now->description);
    return false;
}

int main(int count, char **words)
{
    progress *now =
        mmap(NULL, sizeof *now, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    uint32_t usual = getenv("KP_SANITIZED") ? 150 : 1400;
    uint32_t trials = count > 1 ? (uint32_t)strtoul(words[1], NULL, 10) : usual;
    bool survives = true;

    MUST(now == MAP_FAILED);
    close_rig(open_rig());
    context = create_context();
    for (size_t i = 0; i < KP_COUNT_OF(files); i++)
        add_subjects(files[i]);
    kp_context_release(context);
    now->trial = count > 2 ? (uint32_t)strtoul(words[2], NULL, 10) : 0;
    for (uint32_t end = now->trial + trials; now->trial < end;)
        survives &= run_trials(now, end);
    tap_ok(survives && now->compiled + now->refused == trials,
           "no order of passes crashes: %u compiled, and %u were refused", now->compiled,
           now->refused);
    return tap_done();
}
