/* Finds piglit's tests, shares them out among worker processes, and prints TAP. A crash or a hang
 * costs one verdict: another worker goes on with the next test. */
#include "piglit.h"

#include <err.h>
#include <fnmatch.h>
#include <fts.h>
#include <getopt.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TEST_SECONDS = 300, MAX_JOBS = 64, EXIT_NO_DEVICE = 77 };
enum { SAMPLED_FILE_STEP = 6, SAMPLED_TEST_STEP = 4, MAX_SAMPLED_TESTS = 3 };

static const char usage[] =
    "Usage: piglit [OPTION]... FOLDER [NAME]...\n"
    "Runs the OpenCL program tests in piglit's FOLDER whose 'FILE: TEST' contains a NAME, or all.\n"
    "  --backend B, --device N  the device to test (cpu, 0)\n"
    "  --jobs N       the number of worker processes (one for each CPU)\n"
    "  --known FILE   the tests that must fail, with their causes\n"
    "  --sample       run only a fixed sample from every folder\n"
    "Exit status: 0 all as expected, 1 not so, 2 wrong usage, 77 no such device.\n";

struct known {
    const char *pattern, *cause;
};

struct verdict {
    bool passed;
    char reason[400];
};

/* Shared with the workers. */
struct board {
    atomic_size_t next_program;
    bool flushes; /* denormals, on this device */
    size_t current[MAX_JOBS];
    struct verdict verdicts[];
};

struct suite {
    const char *backend, *known_path;
    uint32_t device;
    long jobs;
    bool samples;
    kp_arena *arena;
    struct test *tests;
    size_t *starts; /* the first test of each program */
    struct known *known;
    struct board *board;
};

static void parse_options(int argc, char **argv, struct suite *suite)
{
    static const struct option options[] = {
        {"backend", required_argument, NULL, 'b'},
        {"device", required_argument, NULL, 'd'},
        {"jobs", required_argument, NULL, 'j'},
        {"known", required_argument, NULL, 'k'},
        {"sample", no_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };

    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'b') {
            suite->backend = optarg;
        } else if (option == 'd') {
            suite->device = strtoul(optarg, NULL, 10);
        } else if (option == 'j') {
            suite->jobs = strtol(optarg, NULL, 10);
        } else if (option == 'k') {
            suite->known_path = optarg;
        } else if (option == 's') {
            suite->samples = true;
        } else {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
    }
    if (optind == argc || suite->jobs < 1)
        errx(2, "name piglit's folder, and at least one job; see --help");
    if (suite->jobs > MAX_JOBS)
        suite->jobs = MAX_JOBS;
}

/* Each line is "BACKENDS | PATTERN | CAUSE". */
static void read_known(struct suite *suite, char *rest, bool flushes)
{
    while (rest) {
        char *line = trim(strsep(&rest, "\n"));

        if (!*line || *line == '#')
            continue;

        const char *backends = trim(strsep(&line, "|"));
        char *pattern = strsep(&line, "|");
        if (!line || !*trim(line))
            errx(2, "%s: a line for '%s' has no cause", suite->known_path, backends);
        if (strcmp(backends, "all") == 0 || strstr(backends, suite->backend) ||
            strcmp(backends, flushes ? "flushing" : "not flushing") == 0)
            KP_PUSH(suite->known, {trim(pattern), trim(line)});
    }
}

static char *full_name(const struct test *test)
{
    return kp_format("%s: %s", test->program->name, test->name);
}

static bool is_named(const struct test *test, char **filters)
{
    char *name = full_name(test);
    bool found = !*filters;

    for (; *filters; filters++)
        found |= strstr(name, *filters) != NULL;
    kp_free(name);
    return found;
}

static void add_file(struct suite *suite, const char *name, size_t turn, char **filters)
{
    size_t first = kp_array_count(suite->tests);
    struct test *tests = NULL;

    read_tests(suite->arena, ".", kp_arena_copy(suite->arena, name, strlen(name)), &tests);
    size_t count = kp_array_count(tests);
    size_t step = count / MAX_SAMPLED_TESTS + SAMPLED_TEST_STEP;

    for (size_t i = 0; i < count && !tests[i].program->needs_images; i++) {
        bool is_sampled = i % step == turn % (count < step ? count : step);

        if ((is_sampled || !suite->samples) && is_named(&tests[i], filters))
            KP_PUSH(suite->tests, tests[i]);
    }
    if (kp_array_count(suite->tests) > first)
        KP_PUSH(suite->starts, first);
    kp_array_free(tests);
}

static int compare_names(const FTSENT **first, const FTSENT **second)
{
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

static void find_tests(struct suite *suite, char **filters)
{
    FTS *tree = fts_open((char *[]){"generated_tests/cl", "tests/cl/program", NULL},
                         FTS_LOGICAL | FTS_NOCHDIR, compare_names);

    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        const char *extension = strrchr(entry->fts_name, '.');

        if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR)
            errx(2, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        if (entry->fts_info != FTS_F || !extension ||
            (strcmp(extension, ".cl") != 0 && strcmp(extension, ".program_test") != 0))
            continue;

        size_t place = entry->fts_parent->fts_number++;
        if (!suite->samples || place % SAMPLED_FILE_STEP == 0)
            add_file(suite, entry->fts_path, place / SAMPLED_FILE_STEP, filters);
    }
    if (!suite->tests)
        errx(2, "there is no such test");
    fts_close(tree);
}

static bool goes_on_at(const struct suite *suite, size_t index)
{
    return index > 0 && index < kp_array_count(suite->tests) &&
           suite->tests[index].program == suite->tests[index - 1].program;
}

/* Finishes the program that `index` is in the middle of, if any, and then takes whole ones. */
static int work(const struct suite *suite, int job, size_t index)
{
    struct board *board = suite->board;
    struct bench bench = {0};
    kp_error *error = NULL;

    board->current[job] = SIZE_MAX;
    if (bench_open(&bench, suite->backend, suite->device, &error) != KP_OK)
        errx(1, "%s", kp_error_text(error));
    for (;; index++) {
        if (!goes_on_at(suite, index)) {
            size_t program = board->next_program++;

            if (program >= kp_array_count(suite->starts))
                break;
            index = suite->starts[program];
        }
        struct verdict *verdict = &board->verdicts[index];

        board->current[job] = index;
        alarm(TEST_SECONDS);
        verdict->passed = run_test(&bench, &suite->tests[index], &error) == KP_OK;
        snprintf(verdict->reason, sizeof verdict->reason, "%s", error ? kp_error_text(error) : "");
        kp_error_free(error);
        error = NULL;
    }
    board->current[job] = SIZE_MAX;
    bench_close(&bench);
    return 0;
}

static pid_t start_worker(const struct suite *suite, int job, size_t index)
{
    pid_t worker = fork();

    if (worker < 0)
        err(1, "fork");
    if (worker == 0)
        exit(work(suite, job, index));
    return worker;
}

/* False if a worker failed outside of any test. */
static bool supervise(const struct suite *suite)
{
    pid_t workers[MAX_JOBS] = {0};
    bool is_sound = true;
    int status;

    for (int job = 0; job < suite->jobs; job++)
        workers[job] = start_worker(suite, job, 0);
    for (pid_t ended; (ended = wait(&status)) > 0;) {
        int job = 0;

        while (job < MAX_JOBS - 1 && workers[job] != ended)
            job++;
        size_t index = suite->board->current[job];
        if (index == SIZE_MAX) {
            is_sound &= status == 0;
            continue;
        }
        snprintf(suite->board->verdicts[index].reason, sizeof suite->board->verdicts->reason,
                 "the process ended: %s",
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exit");
        workers[job] = start_worker(suite, job, index + 1);
    }
    return is_sound;
}

/* In a process of its own: a driver's threads would not survive the workers' forks. */
static int probe_device(const struct suite *suite)
{
    int status = 1;

    if (fork() == 0) {
        struct bench bench = {0};
        kp_error *error = NULL;
        kp_status opened = bench_open(&bench, suite->backend, suite->device, &error);
        bool is_absent = opened == KP_ERROR_NO_DEVICE;

        suite->board->flushes =
            opened == KP_OK &&
            (kp_device_describe(bench.device)->target->features & KP_FEATURE_FLUSHES_DENORMALS);
        if (opened == KP_OK)
            printf("# %s: %s\n", suite->backend, kp_device_describe(bench.device)->name);
        else
            printf("%s %s\n", is_absent ? "1..0 # SKIP no device:" : "Bail out!",
                   kp_error_message(error));
        _exit(is_absent ? EXIT_NO_DEVICE : opened != KP_OK);
    }
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

/* Whether the verdict is the expected one. TAP's TODO marks a failure that is known. */
static bool report_test(const struct suite *suite, size_t index)
{
    struct verdict *verdict = &suite->board->verdicts[index];
    char *name = full_name(&suite->tests[index]);
    const char *cause = NULL;

    for (size_t i = 0; i < kp_array_count(suite->known) && !cause; i++) {
        if (fnmatch(suite->known[i].pattern, name, 0) == 0)
            cause = suite->known[i].cause;
    }
    printf("%s %zu - %s%s%s\n", verdict->passed ? "ok" : "not ok", index + 1, name,
           cause ? " # TODO " : "", cause ? cause : "");
    for (char *rest = verdict->reason; rest && *rest;)
        printf("# %s\n", strsep(&rest, "\n"));
    kp_free(name);
    return verdict->passed == !cause;
}

static bool report(const struct suite *suite)
{
    size_t count = kp_array_count(suite->tests), passed = 0, surprises = 0;

    printf("1..%zu\n", count);
    for (size_t i = 0; i < count; i++) {
        passed += suite->board->verdicts[i].passed;
        surprises += !report_test(suite, i);
    }
    printf("# %s: %zu of %zu tests in %zu files pass (%.2f%%); %zu verdicts are not as listed\n",
           suite->backend, passed, count, kp_array_count(suite->starts), 100.0 * passed / count,
           surprises);
    return surprises == 0;
}

int main(int argc, char **argv)
{
    static struct suite suite = {.backend = "cpu"};

    setlinebuf(stdout);
    suite.jobs = sysconf(_SC_NPROCESSORS_ONLN);
    suite.arena = kp_arena_create();
    parse_options(argc, argv, &suite);
    char *known = suite.known_path ? read_file(suite.arena, suite.known_path) : NULL;
    /* The tests' own -I options count from there. */
    if (chdir(argv[optind]) != 0)
        err(2, "%s", argv[optind]);
    find_tests(&suite, argv + optind + 1);

    suite.board =
        mmap(NULL, sizeof(struct board) + kp_array_count(suite.tests) * sizeof(struct verdict),
             PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (suite.board == MAP_FAILED)
        err(1, "mmap");

    int status = probe_device(&suite);
    if (status != 0)
        return status;
    read_known(&suite, known, suite.board->flushes);

    bool is_sound = supervise(&suite);
    bool is_as_listed = report(&suite);
    if (!is_sound)
        puts("Bail out! A worker failed while opening or closing the device");
    return !is_sound || !is_as_listed;
}
