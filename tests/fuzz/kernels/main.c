/* Runs random kernels on each target, compares them with the host's compiler, and prints TAP. One
 * worker process takes many kernels a file. After a crash or a hang, another goes on from there. */
#include "targets.h"

#include <dlfcn.h>
#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BATCH = 100, MOST_TARGETS = 16, STEP_SECONDS = 300, EXIT_SET_UP = 3 };

static const char usage[] = "Usage: fuzz [OPTION]... [TARGET]...\n"
                            "  --first SEED  the first kernel (0)\n"
                            "  --count N     how many kernels (100)\n"
                            "  --seconds N   start no new batch after so long\n"
                            "  --print       write the kernels as CUDA, and run nothing\n"
                            "With no TARGET, all run:";

typedef struct plan {
    uint64_t first, end;
    time_t deadline; /* or 0 */
    bool prints;
    const fuzz_target_info *targets[MOST_TARGETS];
    size_t target_count;
} plan;

/* Shared with the worker. */
typedef struct progress {
    uint64_t seed;
    size_t target;
    bool is_in_kernel;
    uint64_t ran[MOST_TARGETS];
    uint64_t failed[MOST_TARGETS];
} progress;

static void give_up(const char *what, const kp_error *error)
{
    printf("Bail out! %s\n%s\n", what, kp_error_text(error));
    exit(EXIT_SET_UP);
}

static void count(const plan *p, progress *at, const char *failure)
{
    at->ran[at->target]++;
    at->failed[at->target] += failure != NULL;
    if (failure)
        printf("# seed %" PRIu64 " on %s: %s\n", at->seed, p->targets[at->target]->name, failure);
    at->is_in_kernel = false;
    at->target++;
}

static void import(const kp_text *kernels, kp_text *ir)
{
    kp_context_options options = {.size = sizeof options, .flags = KP_CONTEXT_NO_CACHE};
    char *source = kp_format("#include \"common.h\"\n%s", kp_text_data(kernels));
    kp_module_options reading = {.size = sizeof reading,
                                 .include_folders =
                                     LIST(SOURCE_FOLDER "/tests/conformance/kernels")};
    kp_context *context;
    kp_module *module = NULL;
    kp_error *error = NULL;

    if (kp_context_create(&options, &context, &error) ||
        kp_module_load_memory(context, "batch.cu", source, strlen(source), &reading, &module,
                              &error))
        give_up("the kernels cannot be imported", error);
    kp_ir_print(kp_module_ir(module), 0, ir);
    kp_module_release(module);
    kp_context_release(context);
    kp_free(source);
}

static void compare(fuzz_target *target, uint64_t seed, const fuzz_launch *launch,
                    const uint32_t *expected, kp_error **error)
{
    static uint32_t found[FUZZ_WORDS];

    if (fuzz_target_run(target, seed, launch, found, error))
        return;
    for (size_t i = 0; i < FUZZ_WORDS && !*error; i++) {
        if (found[i] != expected[i])
            kp_fail(error, KP_ERROR_INTERNAL, "word %zu of slot %zu is 0x%x, not 0x%x",
                    i % SLOT_WORDS, i / SLOT_WORDS, found[i], expected[i]);
    }
}

static void run_kernel(const plan *p, progress *at, fuzz_target **targets, void *library,
                       const fuzz_launch *launch)
{
    static uint32_t expected[FUZZ_WORDS];
    kp_error *error = NULL;

    if (fuzz_host_run(library, at->seed, launch, expected, &error))
        give_up("a kernel is wrong on the host", error);
    while (at->target < p->target_count) {
        at->is_in_kernel = true;
        alarm(STEP_SECONDS);
        compare(targets[at->target], at->seed, launch, expected, &error);
        alarm(0);
        count(p, at, error ? kp_error_message(error) : NULL);
        kp_error_free(error);
        error = NULL;
    }
    at->target = 0;
}

static void run_batch(const plan *p, progress *at, fuzz_target **targets)
{
    uint64_t size = p->end - at->seed < BATCH ? p->end - at->seed : BATCH;
    fuzz_launch launches[BATCH];
    kp_text *kernels = kp_text_create();
    kp_text *ir = kp_text_create();
    const char *compiler = getenv("CC");
    kp_error *error = NULL;
    void *library = NULL;

    for (uint64_t i = 0; i < size; i++)
        launches[i] = fuzz_generate(at->seed + i, kernels);
    if (fuzz_host_compile(compiler ? compiler : "cc", SOURCE_FOLDER, kernels, &library, &error))
        give_up("the host cannot compile the kernels", error);
    import(kernels, ir);
    for (size_t i = 0; i < p->target_count; i++)
        fuzz_target_load(targets[i], ir);
    for (uint64_t i = 0; i < size; i++, at->seed++)
        run_kernel(p, at, targets, library, &launches[i]);
    dlclose(library);
    kp_text_free(kernels);
    kp_text_free(ir);
}

static void work(const plan *p, progress *at)
{
    fuzz_target *targets[MOST_TARGETS];
    kp_error *error = NULL;

    for (size_t i = 0; i < p->target_count; i++) {
        if (fuzz_target_open(p->targets[i], &targets[i], &error))
            give_up(p->targets[i]->name, error);
    }
    while (at->seed < p->end && (!p->deadline || time(NULL) < p->deadline))
        run_batch(p, at, targets);
    for (size_t i = 0; i < p->target_count; i++)
        fuzz_target_close(targets[i]);
}

static bool supervise(const plan *p, progress *at)
{
    for (int status;;) {
        pid_t worker = fork();
        if (worker == 0) {
            work(p, at);
            exit(0);
        }
        if (worker < 0 || waitpid(worker, &status, 0) < 0)
            err(1, "worker");
        if (status && !at->is_in_kernel)
            printf("Bail out! the worker ended at seed %" PRIu64 ", between kernels\n", at->seed);
        if (!at->is_in_kernel)
            return status == 0;
        count(p, at, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the process exited");
    }
}

static void exit_with_usage(int status)
{
    FILE *out = status ? stderr : stdout;

    fputs(usage, out);
    for (const fuzz_target_info *info = fuzz_targets; info->name; info++)
        fprintf(out, " %s", info->name);
    fputs("\n", out);
    exit(status);
}

static uint64_t number(const char *text)
{
    char *end;
    uint64_t value = strtoull(text, &end, 10);

    if (*end || end == text || value > INT64_MAX)
        errx(2, "'%s' is not a whole number", text);
    return value;
}

static plan read_plan(int argc, char **argv)
{
    const struct option options[] = {
        {"first", required_argument, NULL, 'f'},   {"count", required_argument, NULL, 'c'},
        {"seconds", required_argument, NULL, 's'}, {"print", no_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    plan p = {.end = 100};

    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'f')
            p.first = number(optarg);
        else if (option == 'c')
            p.end = number(optarg);
        else if (option == 's')
            p.deadline = time(NULL) + (time_t)number(optarg);
        else if (option == 'p')
            p.prints = true;
        else
            exit_with_usage(option == 'h' ? 0 : 2);
    }
    p.end += p.first;
    for (const fuzz_target_info *info = fuzz_targets; info->name; info++) {
        bool is_wanted = optind == argc;
        for (int i = optind; i < argc; i++)
            is_wanted |= strcmp(argv[i], info->name) == 0;
        if (is_wanted)
            p.targets[p.target_count++] = info;
    }
    if (p.target_count < (size_t)(argc - optind))
        exit_with_usage(2);
    return p;
}

static void print_kernels(const plan *p)
{
    kp_text *kernels = kp_text_create();

    for (uint64_t seed = p->first; seed < p->end; seed++)
        fuzz_generate(seed, kernels);
    printf("#include \"common.h\"\n%s", kp_text_data(kernels));
    kp_text_free(kernels);
}

int main(int argc, char **argv)
{
    plan p = read_plan(argc, argv);
    progress *at =
        mmap(NULL, sizeof *at, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool passes = true;

    if (at == MAP_FAILED)
        err(1, "mmap");
    if (p.prints) {
        print_kernels(&p);
        return 0;
    }
    setlinebuf(stdout);
    /* Handing memory back after each kernel would take a sixth of the time. */
    mallopt(M_TRIM_THRESHOLD, 1 << 28);
    mallopt(M_MMAP_THRESHOLD, 1 << 25);
    at->seed = p.first;
    if (!supervise(&p, at))
        return 1;
    for (size_t i = 0; i < p.target_count; i++) {
        bool agrees = at->ran[i] && !at->failed[i];
        printf("%s %zu - %s: %" PRIu64 " of %" PRIu64 " kernels from seed %" PRIu64 " differ\n",
               agrees ? "ok" : "not ok", i + 1, p.targets[i]->name, at->failed[i], at->ran[i],
               p.first);
        passes &= agrees;
    }
    printf("1..%zu\n", p.target_count);
    return !passes;
}
