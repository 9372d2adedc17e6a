/* The benchmark: the same kernels on kernpipe and on a peer, in one run, with results checked. */
#include "bench.h"

#include <err.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: bench [OPTION]... [NAME]...\n"
    "Measures the kernels whose names contain a NAME, or all of them.\n"
    "  --backend B, --device N  kernpipe's device (the cpu backend's first)\n"
    "  --peer P        pocl (the default, where it was built in), cuda or none\n"
    "  --device-clock  time kernels by the device's clock, as the cuda peer implies\n"
    "  --passes NAME=PIPELINE  a further column: kernpipe with those passes; may be repeated\n"
    "  --raise R       a further column: kernpipe, raising under that policy\n"
    "  --side N        the side of the matrices in matmul_naive and matmul_tiled\n"
    "  --more          add the kernels of more/, which need --source cu or bundles\n"
    "  --share I/N     take only every Nth of the kernels, from the Ith, counting from 0\n"
    "  --lock FILE     take turns on the device with other runs that name this file\n"
    "  --only PART     kernels, bandwidth (by the device's clock), launch, startup, growth, or\n"
    "                  memory (the host's; only if named); may be repeated\n"
    "  --seconds S     repeat each kernel for about that long (1.2)\n"
    "  --size S        small, normal (the default) or large\n"
    "  --source EXT    kernpipe runs NAME.EXT: cl (the default), cu, hip or a bundle's\n"
    "  --kernels DIR   the folder of those files\n"
    "  --start-each    time the first result of each kernel, not only of the first\n"
    "  --json FILE     write the figures there too\n";

enum part { PART_KERNELS, PART_BANDWIDTH, PART_LAUNCH, PART_STARTUP, PART_GROWTH, PART_MEMORY };
static const char *const part_names[] = {"kernels", "bandwidth", "launch", "startup",
                                         "growth",  "memory",    NULL};
static const char *const size_names[] = {"small", "normal", "large", NULL};

static const struct runner *const peers[] = {
#ifdef HAVE_OPENCL
    &pocl_runner,
#endif
    NULL,
};

struct request {
    uint32_t parts; /* a bit for each */
    const char *json;
    const char *first_result;
    char **variants; /* a growing array of NAME=PIPELINE */
};

static uint32_t choose(const char *const *names, const char *name)
{
    for (uint32_t i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    errx(2, "'%s' is not one of the choices; see --help", name);
}

static const struct runner *choose_peer(const char *name)
{
    for (const struct runner *const *peer = peers; *peer; peer++)
        if (strcmp((*peer)->name, name) == 0)
            return *peer;
    if (strcmp(name, cuda_runner.name) == 0)
        return &cuda_runner;
    if (strcmp(name, "none") != 0)
        errx(77, "this build has no peer called '%s'", name);
    return NULL;
}

static void list_sides(struct bench *bench, char **variants)
{
    bench->runner_count = bench->side_count = bench->sides[1] ? 2 : 1;
    for (uint32_t side = 0; side < bench->side_count; side++)
        bench->names[side] = bench->sides[side]->name;
    bench->device_clock |= bench->sides[1] == &cuda_runner;
    if (bench->device_clock && bench->sides[1] && !bench->sides[1]->start_clock)
        errx(2, "%s has no device clock", bench->names[1]);
    for (size_t i = 0; i < kp_array_count(variants); i++) {
        char *equals = strchr(variants[i], '=');

        if (!equals || bench->side_count == MAX_SIDES)
            errx(2, "--passes takes NAME=PIPELINE, at most %d times", MAX_SIDES - 2);
        bench->sides[bench->side_count] = &kernpipe_runner;
        bench->passes[bench->side_count] = equals + 1;
        bench->names[bench->side_count++] =
            kp_format("%.*s", (int)(equals - variants[i]), variants[i]);
    }
}

static void parse_share(struct bench *bench, const char *text)
{
    char *slash;

    bench->share = strtoul(text, &slash, 10);
    bench->shares = *slash == '/' ? strtoul(slash + 1, NULL, 10) : 0;
    if (bench->share >= bench->shares)
        errx(2, "--share takes I/N, with I below N");
}

static int open_lock(const char *path)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

    if (file < 0)
        err(1, "%s", path);
    return file;
}

static struct request parse_options(int argc, char **argv, struct bench *bench)
{
    static const struct option options[] = {
        {"backend", required_argument, NULL, 'b'}, {"device", required_argument, NULL, 'd'},
        {"peer", required_argument, NULL, 'p'},    {"only", required_argument, NULL, 'o'},
        {"size", required_argument, NULL, 's'},    {"source", required_argument, NULL, 'e'},
        {"kernels", required_argument, NULL, 'k'}, {"start-each", no_argument, NULL, 'a'},
        {"json", required_argument, NULL, 'j'},    {"first-result", required_argument, NULL, 'f'},
        {"help", no_argument, NULL, 'h'},          {"passes", required_argument, NULL, 'v'},
        {"raise", required_argument, NULL, 'R'},   {"side", required_argument, NULL, 'S'},
        {"device-clock", no_argument, NULL, 'c'},  {"more", no_argument, NULL, 'm'},
        {"share", required_argument, NULL, 'r'},   {"lock", required_argument, NULL, 'l'},
        {"seconds", required_argument, NULL, 't'}, {0},
    };
    struct request request = {0};

    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'b')
            bench->options.backend = optarg;
        else if (option == 'd')
            bench->options.device = strtoul(optarg, NULL, 10);
        else if (option == 'p')
            bench->sides[1] = choose_peer(optarg);
        else if (option == 'o')
            request.parts |= 1u << choose(part_names, optarg);
        else if (option == 's')
            bench->size = choose(size_names, optarg);
        else if (option == 'e')
            bench->extension = optarg;
        else if (option == 'k')
            bench->folder = optarg;
        else if (option == 'a')
            bench->start_each = true;
        else if (option == 'c')
            bench->device_clock = true;
        else if (option == 'm')
            bench->takes_more = true;
        else if (option == 'r')
            parse_share(bench, optarg);
        else if (option == 'l')
            bench->lock = open_lock(optarg);
        else if (option == 'v')
            KP_PUSH(request.variants, optarg);
        else if (option == 'R')
            KP_PUSH(request.variants, kp_format("%s=--raise=%s", optarg, optarg));
        else if (option == 'S')
            product_side = strtoul(optarg, NULL, 10);
        else if (option == 't')
            bench->seconds = strtod(optarg, NULL);
        else if (option == 'j')
            request.json = optarg;
        else if (option == 'f')
            request.first_result = optarg;
        else {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
    }
    bench->filters = argv + optind;
    list_sides(bench, request.variants);
    kp_array_free(request.variants);
    if (!request.parts)
        request.parts =
            *bench->filters ? 1u << PART_KERNELS | 1u << PART_BANDWIDTH : ~(1u << PART_MEMORY);
    if (bench->start_each)
        request.parts |= 1u << PART_STARTUP;
    return request;
}

static json_t *measure(struct bench *bench, uint32_t parts)
{
    json_t *report = json_pack("{ss ss ss s{}}", "version", kp_version(), "source",
                               bench->extension, "size", size_names[bench->size], "devices");

    for (uint32_t side = 0; side < bench->runner_count; side++) {
        const char *device = bench->sides[side]->open(&bench->options);

        printf("%s: %s\n", bench->sides[side]->name, device);
        json_object_set_new(json_object_get(report, "devices"), bench->sides[side]->name,
                            json_string(device));
    }
    /* Other pipelines are compared on the kernels alone. */
    uint32_t side_count = bench->side_count;

    bench->side_count = bench->runner_count;
    if (parts & 1u << PART_LAUNCH)
        json_object_set_new(report, "launch", measure_launch(bench));
    bench->side_count = side_count;
    if (parts & 1u << PART_KERNELS)
        json_object_set_new(report, "kernels", measure_kernels(bench));
    for (; bench->side_count > bench->runner_count; bench->side_count--)
        kp_free((char *)bench->names[bench->side_count - 1]);
    if (parts & 1u << PART_BANDWIDTH && bench->device_clock)
        json_object_set_new(report, "bandwidth",
                            measure_bandwidth(bench, json_object_get(report, "kernels")));
    for (uint32_t side = 0; side < bench->runner_count; side++)
        bench->sides[side]->close();
    if (parts & 1u << PART_MEMORY)
        json_object_set_new(report, "memory_gb_s", measure_memory(bench));
    if (parts & 1u << PART_STARTUP)
        json_object_set_new(report, "startup", measure_startup(bench));
    if (parts & 1u << PART_GROWTH)
        json_object_set_new(report, "growth", measure_growth(bench));
    return report;
}

static bool selects_any(const struct bench *bench, const struct workload *workload)
{
    while (workload->name && !is_selected(bench, workload->name))
        workload++;
    return workload->name != NULL;
}

int main(int argc, char **argv)
{
    struct bench bench = {.argv = argv,
                          .sides = {&kernpipe_runner, peers[0]},
                          .options = {.backend = "cpu"},
                          .folder = KERNEL_FOLDER,
                          .extension = "cl",
                          .lock = -1,
                          .shares = 1,
                          .seconds = 1.2,
                          .size = SIZE_NORMAL};
    struct request request = parse_options(argc, argv, &bench);

    if (request.first_result) {
        run_first_result(&bench, request.first_result);
        return 0;
    }
    if (!selects_any(&bench, workloads) &&
        !(bench.takes_more && selects_any(&bench, more_workloads)))
        errx(2, "no kernel has such a name");
    setlinebuf(stdout);

    json_t *report = measure(&bench, request.parts);

    if (request.json &&
        json_dump_file(report, request.json, JSON_INDENT(2) | JSON_REAL_PRECISION(5)) != 0)
        err(1, "%s", request.json);
    json_decref(report);
    return saw_wrong_result();
}
