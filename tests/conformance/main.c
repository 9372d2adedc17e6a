/* The conformance suite: runs every case on one device, and prints TAP. A worker process runs the
 * cases, so that a crash or a hang costs one verdict and not the rest. */
#include "conformance.h"

#include <err.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define CASE_SECONDS 120
#define EXIT_RESTART 75 /* a worker whose device is lost */
#define EXIT_NO_DEVICE 77

static const char usage[] =
    "Usage: conformance [OPTION]... [NAME]...\n"
    "Runs the cases whose names contain a NAME, or all of them.\n"
    "  --backend B, --device N  the device to test (the best one here)\n"
    "  --all-shapes   run each mirrored kernel in every block shape, not in three\n"
    "  --accuracy     try every math function, in f16 too, and on more inputs\n"
    "  --strict       count a refusal as a failure, not as a skip\n"
    "  --kernels DIR  the folder of the kernels' sources\n"
    "  --bundles DIR  load DIR/FILE.kpb in place of each source FILE\n"
    "  --passes P     compile with that pipeline string\n"
    "  --share I/N    run only every Nth of those cases, from the Ith, counting from 0\n"
    "  --seconds N    fail a case that takes longer (120)\n"
    "  --in-process   start no worker, for a debugger's sake\n"
    "  --list         print the names of the cases\n"
    "Exit status: 0 nothing failed, 1 a case failed, 2 wrong usage, 77 no such device.\n";

struct suite {
    const char *backend;
    uint32_t device, seconds;
    size_t share, shares;
    int accuracy, all_shapes, strict, in_process, list;
    struct session session;
    struct test_case *cases;
};

/* Shared with the worker. */
struct progress {
    size_t done;
    size_t failures;
    bool planned;
};

static void parse_options(int argc, char **argv, struct suite *suite)
{
    const struct option options[] = {
        {"backend", required_argument, NULL, 'b'},
        {"device", required_argument, NULL, 'd'},
        {"kernels", required_argument, NULL, 'k'},
        {"bundles", required_argument, NULL, 'u'},
        {"passes", required_argument, NULL, 'p'},
        {"share", required_argument, NULL, 's'},
        {"accuracy", no_argument, &suite->accuracy, 1},
        {"seconds", required_argument, NULL, 't'},
        {"all-shapes", no_argument, &suite->all_shapes, 1},
        {"strict", no_argument, &suite->strict, 1},
        {"in-process", no_argument, &suite->in_process, 1},
        {"list", no_argument, &suite->list, 1},
        {"help", no_argument, NULL, 'h'},
        {0},
    };

    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'b') {
            suite->backend = optarg;
        } else if (option == 'd') {
            suite->device = strtoul(optarg, NULL, 10);
        } else if (option == 'k' || option == 'u') {
            suite->session.folder = optarg;
            suite->session.suffix = option == 'u' ? ".kpb" : "";
        } else if (option == 'p') {
            suite->session.passes = optarg;
        } else if (option == 't') {
            suite->seconds = strtoul(optarg, NULL, 10);
        } else if (option == 's') {
            char *slash;

            suite->share = strtoul(optarg, &slash, 10);
            suite->shares = *slash == '/' ? strtoul(slash + 1, NULL, 10) : 0;
            if (suite->share >= suite->shares)
                errx(2, "--share takes I/N, with I below N");
        } else if (option != 0) {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
    }
}

static void select_cases(struct suite *suite, char **filters)
{
    size_t kept = 0, named = 0;

    add_formula_cases(&suite->cases);
    add_launch_cases(&suite->cases);
    add_mirrored_cases(&suite->cases, suite->all_shapes);
    add_matrix_cases(&suite->cases);
    add_message_cases(&suite->cases);
    add_feature_cases(&suite->cases);
    add_math_cases(&suite->cases, suite->accuracy);
    for (size_t i = 0; i < kp_array_count(suite->cases); i++) {
        bool selected = !*filters;

        for (char **filter = filters; *filter; filter++)
            selected |= strstr(suite->cases[i].name, *filter) != NULL;
        if (selected && named++ % suite->shares == suite->share)
            suite->cases[kept++] = suite->cases[i];
        else
            kp_free(suite->cases[i].name);
    }
    if (kept == 0)
        errx(2, "no case has such a name");
    kp_array_truncate(suite->cases, kept);
}

static void report(const struct suite *suite, struct progress *progress, enum verdict verdict,
                   const char *reason)
{
    const char *name = suite->cases[progress->done++].name;

    if (verdict == VERDICT_PASSED) {
        printf("ok %zu - %s\n", progress->done, name);
    } else if (verdict == VERDICT_UNSUPPORTED && !suite->strict) {
        printf("ok %zu - %s # SKIP unsupported: %.*s\n", progress->done, name,
               (int)strcspn(reason, "\n"), reason);
    } else {
        progress->failures++;
        printf("not ok %zu - %s\n", progress->done, name);
        for (const char *line = reason; *line; line += *line == '\n') {
            size_t length = strcspn(line, "\n");

            printf("# %.*s\n", (int)length, line);
            line += length;
        }
    }
}

static bool can_queue(const struct session *session)
{
    kp_queue *queue = NULL;
    bool works = kp_queue_create(session->device, &queue, NULL) == KP_OK &&
                 kp_queue_finish(queue, KP_FOREVER, NULL) == KP_OK;

    kp_queue_release(queue);
    return works;
}

/* Runs the cases that are left, and returns an exit status. */
static int work(const struct suite *suite, struct progress *progress)
{
    struct session session = suite->session;
    kp_error *error = NULL;
    kp_status status = session_open(&session, suite->backend, suite->device, &error);

    if (status != KP_OK) {
        bool absent = status == KP_ERROR_NO_DEVICE && !progress->planned;

        printf("%s %s\n", absent ? "1..0 # SKIP no device:" : "Bail out!", kp_error_message(error));
        kp_error_free(error);
        session_close(&session);
        return absent ? EXIT_NO_DEVICE : 1;
    }
    if (!progress->planned)
        printf("1..%zu\n# %s: %s\n", kp_array_count(suite->cases),
               kp_device_backend(session.device), kp_device_describe(session.device)->name);
    progress->planned = true;
    while (progress->done < kp_array_count(suite->cases)) {
        const struct test_case *test = &suite->cases[progress->done];
        struct trial trial = trial_begin(&session);

        alarm(suite->in_process ? 0 : suite->seconds);
        test->run(&trial, test);
        report(suite, progress, trial.verdict, trial.reason);
        trial_end(&trial);
        if (trial.verdict == VERDICT_FAILED && !suite->in_process && !can_queue(&session))
            _exit(EXIT_RESTART);
    }
    session_close(&session);
    return 0;
}

static int supervise(const struct suite *suite, struct progress *progress)
{
    for (;;) {
        int status;
        pid_t worker = fork();

        if (worker == 0)
            exit(work(suite, progress));
        if (worker < 0 || waitpid(worker, &status, 0) < 0)
            err(1, "worker");
        if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_RESTART)
            continue;

        bool in_a_case = progress->planned && progress->done < kp_array_count(suite->cases);

        if (WIFEXITED(status) && !in_a_case)
            return WEXITSTATUS(status);

        const char *cause = WIFEXITED(status)             ? "The process exited"
                            : WTERMSIG(status) == SIGALRM ? "Timed out"
                                                          : strsignal(WTERMSIG(status));

        if (!in_a_case) {
            printf("Bail out! %s while opening or closing the device\n", cause);
            return 1;
        }
        report(suite, progress, VERDICT_FAILED, cause);
    }
}

int main(int argc, char **argv)
{
    struct suite suite = {
        .shares = 1, .seconds = CASE_SECONDS, .session = {.folder = KERNEL_FOLDER, .suffix = ""}};
    struct progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int status = 0;

    if (progress == MAP_FAILED)
        err(1, "mmap");
    setlinebuf(stdout);
    parse_options(argc, argv, &suite);
    select_cases(&suite, argv + optind);
    if (!suite.list)
        status = suite.in_process ? work(&suite, progress) : supervise(&suite, progress);
    for (size_t i = 0; i < kp_array_count(suite.cases); i++) {
        if (suite.list)
            puts(suite.cases[i].name);
        kp_free(suite.cases[i].name);
    }
    kp_array_free(suite.cases);
    return status != 0 ? status : progress->failures > 0;
}
