/* Runs every case on one device, and prints TAP. A worker process runs the cases, so that a crash
 * or a hang costs one verdict and not the rest. */
#include "suite.h"

#include "conformance.h"

#include <err.h>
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

struct suite {
    struct suite_options options;
    struct test_case *cases;
};

/* Shared with the worker. */
struct progress {
    size_t done;
    size_t unsupported;
    size_t failures;
    bool planned;
};

bool parse_share(const char *text, struct suite_options *options)
{
    char *end;

    options->share = strtoul(text, &end, 10);
    options->shares = end != text && *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    return !*end && options->share < options->shares;
}

static bool select_cases(struct suite *suite)
{
    const char *const *filters = suite->options.names;
    size_t kept = 0, named = 0;

    add_formula_cases(&suite->cases);
    add_launch_cases(&suite->cases);
    add_mirrored_cases(&suite->cases, suite->options.all_shapes, suite->options.turn);
    add_matrix_cases(&suite->cases);
    add_message_cases(&suite->cases);
    add_feature_cases(&suite->cases);
    add_math_cases(&suite->cases, suite->options.accuracy);
    for (size_t i = 0; i < kp_array_count(suite->cases); i++) {
        bool selected = !*filters;

        for (const char *const *filter = filters; *filter; filter++)
            selected |= strstr(suite->cases[i].name, *filter) != NULL;
        if (selected && named++ % suite->options.shares == suite->options.share)
            suite->cases[kept++] = suite->cases[i];
        else
            kp_free(suite->cases[i].name);
    }
    kp_array_truncate(suite->cases, kept);
    return kept > 0;
}

static void report(const struct suite *suite, struct progress *progress, enum verdict verdict,
                   const char *reason)
{
    const char *name = suite->cases[progress->done++].name;

    if (verdict == VERDICT_PASSED) {
        printf("ok %zu - %s\n", progress->done, name);
    } else if (verdict == VERDICT_UNSUPPORTED && !suite->options.strict) {
        progress->unsupported++;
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
    const struct suite_options *options = &suite->options;
    struct session session = {.folder = options->folder,
                              .suffix = options->suffix,
                              .passes = options->passes,
                              .raise = options->raise,
                              .plugins_may_refuse = options->plugins_may_refuse};
    kp_error *error = NULL;
    kp_status status =
        session_open(&session, suite->options.backend, suite->options.device, &error);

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

        alarm(suite->options.in_process ? 0 : suite->options.seconds);
        test->run(&trial, test);
        report(suite, progress, trial.verdict, trial.reason);
        trial_end(&trial);
        if (trial.verdict == VERDICT_FAILED && !suite->options.in_process && !can_queue(&session))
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

static int run_cases(const struct suite *suite)
{
    struct progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (progress == MAP_FAILED)
        err(1, "mmap");
    setlinebuf(stdout);

    int status = suite->options.in_process ? work(suite, progress) : supervise(suite, progress);

    if (progress->planned)
        printf("# %zu passed, %zu unsupported, %zu failed\n",
               progress->done - progress->unsupported - progress->failures, progress->unsupported,
               progress->failures);
    status = status != 0 ? status : progress->failures > 0;
    munmap(progress, sizeof *progress);
    return status;
}

int run_suite(const struct suite_options *options)
{
    struct suite suite = {.options = *options};
    int status = 0;

    suite.options.shares = options->shares ? options->shares : 1;
    suite.options.seconds = options->seconds ? options->seconds : CASE_SECONDS;
    if (!select_cases(&suite)) {
        warnx("no case has such a name");
        status = 2;
    } else if (!options->list) {
        status = run_cases(&suite);
    }
    for (size_t i = 0; i < kp_array_count(suite.cases); i++) {
        if (options->list)
            puts(suite.cases[i].name);
        kp_free(suite.cases[i].name);
    }
    kp_array_free(suite.cases);
    return status;
}
