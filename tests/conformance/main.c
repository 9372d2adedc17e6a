/* The conformance suite as the tests run it: on the kernels' sources, and with more options than
 * `pipectl conform` has. */
#include "suite.h"

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: conformance [OPTION]... [NAME]...\n"
    "Runs the cases whose names contain a NAME, or all of them.\n"
    "  --backend B, --device N  the device to test (the best one here)\n"
    "  --all-shapes   run each mirrored kernel in every block shape, not in three\n"
    "  --one-shape N  or in one of those three, which N from 1 to 3 picks\n"
    "  --accuracy     try every math function, in f16 too, and on more inputs\n"
    "  --strict       count a refusal as a failure, not as a skip\n"
    "  --kernels DIR  the folder of the kernels' sources\n"
    "  --bundles DIR  load DIR/FILE.kpb in place of each source FILE\n"
    "  --passes P     compile with that pipeline string\n"
    "  --raise R      raise to tensor ops; with 'require', a kernel that stays one is a skip\n"
    "  --share I/N    run only every Nth of those cases, from the Ith, counting from 0\n"
    "  --seconds N    fail a case that takes longer (120)\n"
    "  --in-process   start no worker, for a debugger's sake\n"
    "  --list         print the names of the cases\n"
    "Exit status: 0 nothing failed, 1 a case failed, 2 wrong usage, 77 no such device.\n";

static void parse_options(int argc, char **argv, struct suite_options *suite)
{
    const struct option options[] = {
        {"backend", required_argument, NULL, 'b'},
        {"device", required_argument, NULL, 'd'},
        {"kernels", required_argument, NULL, 'k'},
        {"bundles", required_argument, NULL, 'u'},
        {"passes", required_argument, NULL, 'p'},
        {"raise", required_argument, NULL, 'r'},
        {"share", required_argument, NULL, 's'},
        {"accuracy", no_argument, &suite->accuracy, 1},
        {"seconds", required_argument, NULL, 't'},
        {"all-shapes", no_argument, &suite->all_shapes, 1},
        {"one-shape", required_argument, NULL, '1'},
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
            suite->folder = optarg;
            suite->suffix = option == 'u' ? ".kpb" : "";
        } else if (option == 'p') {
            suite->passes = optarg;
        } else if (option == 'r') {
            suite->raise = optarg;
        } else if (option == '1') {
            suite->turn = strtoul(optarg, NULL, 10);
        } else if (option == 't') {
            suite->seconds = strtoul(optarg, NULL, 10);
        } else if (option == 's') {
            if (!parse_share(optarg, suite))
                errx(2, "--share takes I/N, with I below N");
        } else if (option != 0) {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
    }
}

int main(int argc, char **argv)
{
    struct suite_options options = {.folder = KERNEL_FOLDER, .suffix = "", .plugins_may_refuse = 1};

    parse_options(argc, argv, &options);
    options.names = (const char *const *)argv + optind;
    return run_suite(&options);
}
