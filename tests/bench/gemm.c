/* Times the library's matrix products beside OpenBLAS or cuBLAS, and checks both sides' results. */
#include "gemm.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "Usage: gemm BACKEND openblas|cublas|none SECONDS [PROBLEM [+SETTINGS]...]...\n"
    "PROBLEM is MxNxK, then any of ,type=f16 ,type=bf16 ,transpose_a ,transpose_b and ,groups=N.\n"
    "With groups, each has from 16 to M rows. Each +SETTINGS, such as +tile_m=64,tile_n=64, is\n"
    "another run of the problem before it. SECONDS is the time for each side of each run.\n"
    "+raised=FILE runs the kernel (a, b, c, m, n, k) of FILE, raised, on blocks of 16 by 16.";

enum { SAMPLES = 400, SMALLEST_GROUP = 16, MOST_PARAMETERS = 8 };

/* A problem with one choice of settings. */
typedef struct trial {
    problem *problem;
    const char *settings;
    pthread_t thread;
    kp_kernel *kernel;
    kp_argument arguments[MOST_PARAMETERS];
    const kp_argument *list[MOST_PARAMETERS + 1];
    kp_launch launch;
    kp_error *error;
    double compile_seconds;
} trial;

static kp_context *context;
static kp_device *device;
static kp_queue *queue;
static kp_error *failure;

void give_up(const char *format, ...)
{
    va_list list;

    va_start(list, format);
    fprintf(stderr, "gemm: ");
    vfprintf(stderr, format, list);
    fprintf(stderr, "\n");
    va_end(list);
    exit(1);
}

static void must(kp_status status)
{
    if (status)
        give_up("%s", kp_error_text(failure));
}

double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static uint32_t random_bits(void)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

/* Any sign and fraction, with a magnitude from 1/16 to 1. */
static void fill(const problem *p, uint32_t *words, size_t bytes)
{
    static const uint32_t masks[] = {[F32] = 0x81ffffff, [F16] = 0x8fff8fff, [BF16] = 0x81ff81ff};
    static const uint32_t least[] = {[F32] = 0x3d800000, [F16] = 0x2c002c00, [BF16] = 0x3d803d80};

    for (size_t i = 0; i < (bytes + 3) / 4; i++)
        words[i] = (random_bits() & masks[p->type]) + least[p->type];
}

static double element(const problem *p, int array, size_t index)
{
    if (p->type == F32)
        return ((const float *)p->arrays[array])[index];

    int bits = ((const uint16_t *)p->arrays[array])[index];
    int fraction = p->type == F16 ? 10 : 7;
    int exponent = (bits & 0x7fff) >> fraction;
    int whole = (bits & ((1 << fraction) - 1)) | (exponent != 0) << fraction;
    int bias = p->type == F16 ? 15 : 127;
    return ldexp(bits & 0x8000 ? -whole : whole, (exponent ? exponent : 1) - bias - fraction);
}

static bool is_right_at(const problem *p, size_t row, size_t column)
{
    static const double precision[] = {[F32] = 0x1p-23, [F16] = 0x1p-10, [BF16] = 0x1p-7};
    const int32_t *size = p->arrays[SIZES];
    size_t m = (size_t)p->m;
    size_t n = (size_t)p->n;
    size_t k = (size_t)p->k;
    size_t part = 0;
    double sum = 0;
    double magnitude = 0;

    for (int64_t left = (int64_t)row; left >= *size; left -= *size++)
        part += k * n;
    for (size_t i = 0; i < k; i++) {
        double term = element(p, A, p->transposes[A] ? i * m + row : row * k + i) *
                      element(p, B, part + (p->transposes[B] ? column * k + i : i * n + column));
        sum += term;
        magnitude += fabs(term);
    }
    return fabs(element(p, C, row * n + column) - sum) <=
           fabs(sum) * precision[p->type] + magnitude * 4e-6;
}

/* Checks the corners and a sample, then spoils the result for the next side. */
static bool is_right(const problem *p)
{
    bool is_good = is_right_at(p, 0, 0) && is_right_at(p, (size_t)p->m - 1, (size_t)p->n - 1);

    for (int64_t work = 0; is_good && work < (int64_t)SAMPLES * 1024; work += p->k + 1024)
        is_good = is_right_at(p, random_bits() % (uint32_t)p->m, random_bits() % (uint32_t)p->n);
    memset(p->arrays[C], 0xff, p->bytes[C]);
    return is_good;
}

static int32_t read_size(const char **text, const char *before)
{
    char *end;
    long size =
        strncmp(*text, before, strlen(before)) == 0 ? strtol(*text + strlen(before), &end, 10) : 0;

    if (size < 1 || size > 1 << 24)
        give_up("a size from 1 to 2^24 should come at '%s'\n%s", *text, usage);
    *text = end;
    return (int32_t)size;
}

static void allocate(problem *p, int array, size_t bytes)
{
    p->bytes[array] = bytes;
    if (posix_memalign(&p->arrays[array], 64, bytes + 4))
        give_up("%s: out of memory", p->name);
    fill(p, p->arrays[array], bytes);
    must(kp_buffer_create(device, bytes, &p->buffers[array], &failure));
}

static problem *make_problem(const char *word)
{
    problem *p = kp_allocate(1, sizeof *p);
    const char *groups = strstr(word, ",groups=");

    *p = (problem){.name = word,
                   .type = strstr(word, "=f16")    ? F16
                           : strstr(word, "=bf16") ? BF16
                                                   : F32,
                   .is_grouped = groups != NULL,
                   .transposes = {strstr(word, "transpose_a"), strstr(word, "transpose_b")}};
    p->groups = groups ? read_size(&groups, ",groups=") : 1;
    int32_t most = read_size(&word, "");
    p->n = read_size(&word, "x");
    p->k = read_size(&word, "x");
    allocate(p, SIZES, (size_t)p->groups * sizeof(int32_t));
    for (int32_t i = 0, *sizes = p->arrays[SIZES]; i < p->groups; i++) {
        bool varies = p->is_grouped && most > SMALLEST_GROUP;
        sizes[i] =
            most - (varies ? (int32_t)(random_bits() >> 1) % (most - SMALLEST_GROUP + 1) : 0);
        p->m += sizes[i];
    }
    allocate(p, A, element_bytes(p) * (size_t)p->m * (size_t)p->k);
    allocate(p, B, element_bytes(p) * (size_t)p->k * (size_t)p->n * (size_t)p->groups);
    allocate(p, C, element_bytes(p) * (size_t)p->m * (size_t)p->n);
    for (int i = 0; i < ARRAYS; i++)
        must(kp_queue_write(queue, p->buffers[i], 0, p->arrays[i], p->bytes[i], &failure));
    return p;
}

static void bind_arguments(trial *t)
{
    const kp_kernel_info *info = kp_kernel_describe(t->kernel);
    const problem *p = t->problem;

    for (uint32_t i = 0; i < info->parameter_count && i < MOST_PARAMETERS; i++) {
        char letter = *info->parameters[i]->name;
        t->list[i] = &t->arguments[i];
        t->arguments[i] = (kp_argument){.size = sizeof(kp_argument)};
        if (info->parameters[i]->kind == KP_PARAMETER_BUFFER && i < ARRAYS) {
            t->arguments[i].buffer = p->buffers[i];
            continue;
        }
        t->arguments[i].bytes = sizeof(int32_t);
        t->arguments[i].value = letter == 'm'   ? &p->m
                                : letter == 'n' ? &p->n
                                : letter == 'k' ? &p->k
                                                : &p->groups;
    }
    t->launch = (kp_launch){.size = sizeof t->launch, .arguments = t->list};
}

static void raise_source(trial *t, const char *path)
{
    kp_module_options options = {.size = sizeof options, .raise = "require"};
    kp_module *module;

    if (kp_module_load_file(context, path, &options, &module, &t->error) ||
        kp_kernel_find(module, NULL, &t->kernel, &t->error))
        return;
    bind_arguments(t);
    t->launch.dimensions = 2;
    t->launch.block[0] = t->launch.block[1] = 16;
    t->launch.grid[0] = ((uint32_t)t->problem->n + 15) / 16;
    t->launch.grid[1] = ((uint32_t)t->problem->m + 15) / 16;
    kp_queue_prepare(queue, t->kernel, &t->launch, &t->error);
}

static void *compile(void *data)
{
    trial *t = data;
    const problem *p = t->problem;
    const char *options = strchr(p->name, ',');
    char *text = kp_format("m=any:%d,n=any:%d,k=any:%d%s,%s", p->m, p->n, p->k,
                           options ? options : "", t->settings);
    const char **settings = NULL;
    double start = seconds_now();

    for (char *rest = text; rest && *rest;)
        KP_PUSH(settings, strsep(&rest, ","));
    KP_PUSH(settings, NULL);
    if (strncmp(t->settings, "raised=", strlen("raised=")) == 0) {
        raise_source(t, t->settings + strlen("raised="));
    } else if (!kp_library_load(device, p->is_grouped ? "grouped_gemm" : "gemm", settings,
                                &t->kernel, &t->error)) {
        bind_arguments(t);
        if (!kp_kernel_shape(t->kernel, &t->launch, &t->error))
            kp_queue_prepare(queue, t->kernel, &t->launch, &t->error);
    }
    t->compile_seconds = seconds_now() - start;
    kp_array_free((void *)settings);
    kp_free(text);
    return NULL;
}

static double time_once(const trial *t, bool by_device)
{
    double start = seconds_now();
    kp_event *events[2] = {0};
    int64_t nanoseconds;

    must(by_device ? kp_queue_record(queue, &events[0], &failure) : KP_OK);
    must(kp_queue_launch(queue, t->kernel, &t->launch, &failure));
    must(by_device ? kp_queue_record(queue, &events[1], &failure) : KP_OK);
    must(kp_queue_finish(queue, KP_FOREVER, &failure));
    if (!by_device)
        return seconds_now() - start;
    must(kp_event_elapsed(events[0], events[1], &nanoseconds, &failure));
    kp_event_release(events[0]);
    kp_event_release(events[1]);
    return (double)nanoseconds / 1e9;
}

static double measure(const trial *t, double seconds, bool by_device)
{
    const problem *p = t->problem;
    double end = seconds_now() + seconds;
    double best = INFINITY;

    must(kp_queue_fill(queue, p->buffers[C], 0, p->bytes[C], "\xff", 1, &failure));
    for (int run = 0; run < 2 || seconds_now() < end; run++)
        best = fmin(best, time_once(t, by_device));
    must(kp_queue_read(queue, p->buffers[C], 0, p->arrays[C], p->bytes[C], &failure));
    must(kp_queue_finish(queue, KP_FOREVER, &failure));
    return best;
}

static bool report(const trial *t, const gemm_peer *peer, double seconds, double *peer_seconds)
{
    const problem *p = t->problem;
    double operations = 2e-9 * p->m * p->n * p->k;

    printf("%-56s", *t->settings ? t->settings - 1 : p->name);
    if (t->error) {
        printf(" %s\n", kp_error_message(t->error));
        return false;
    }
    double own = measure(t, seconds, peer == &cublas_peer);
    const char *verdict = is_right(p) ? "" : " WRONG";
    if (peer && !*t->settings) {
        *peer_seconds = peer->measure(p, seconds);
        verdict = is_right(p) ? verdict : " THE PEER IS WRONG";
        /* OpenBLAS's threads spin for a while. */
        if (peer == &openblas_peer)
            nanosleep(&(struct timespec){.tv_nsec = 150000000}, NULL);
    }
    printf(" %7.0f %9.4f %9.1f %9.1f %5.2f%s\n", t->compile_seconds * 1e3, own * 1e3,
           operations / own, operations / *peer_seconds, *peer_seconds / own, verdict);
    fflush(stdout);
    return !*verdict;
}

/* A GPU's driver is slow to compile, so its trials are prepared all at once. */
static trial *prepare_trials(char **words, bool at_once, const gemm_peer *peer)
{
    trial *trials = NULL;
    problem *p = NULL;

    for (; *words; words++) {
        p = **words == '+' && p ? p : make_problem(*words);
        KP_PUSH(trials, {.problem = p, .settings = **words == '+' ? *words + 1 : ""});
    }
    must(kp_queue_finish(queue, KP_FOREVER, &failure));
    for (size_t i = 0; i < kp_array_count(trials); i++) {
        if (!at_once)
            compile(&trials[i]);
        else if (pthread_create(&trials[i].thread, NULL, compile, &trials[i]))
            give_up("cannot start a thread");
    }
    printf("%s beside %s\n", kp_device_describe(device)->name, peer ? peer->open() : "no peer");
    for (size_t i = 0; at_once && i < kp_array_count(trials); i++)
        pthread_join(trials[i].thread, NULL);
    return trials;
}

int main(int count, char **words)
{
    kp_context_options options = {.size = sizeof options, .flags = KP_CONTEXT_NO_CACHE};
    double peer_seconds = NAN;
    bool is_good = true;

    if (count < 5)
        give_up("too few operands\n%s", usage);
    const gemm_peer *peer = strcmp(words[2], cublas_peer.name) == 0     ? &cublas_peer
                            : strcmp(words[2], openblas_peer.name) == 0 ? &openblas_peer
                                                                        : NULL;
    if (!peer && strcmp(words[2], "none") != 0)
        give_up("there is no peer '%s'\n%s", words[2], usage);
    must(kp_context_create(&options, &context, &failure));
    must(kp_device_open(context, words[1], 0, &device, &failure));
    must(kp_queue_create(device, &queue, &failure));

    bool is_host = kp_device_describe(device)->flags & KP_DEVICE_WRAPS_HOST_MEMORY;
    trial *trials = prepare_trials(words + 4, !is_host || peer == &cublas_peer, peer);
    printf("%-56s %7s %9s %9s %9s %5s\n", "", "made ms", "ms", "GFLOP/s", "peer", "ratio");
    for (size_t i = 0; i < kp_array_count(trials); i++)
        is_good &= report(&trials[i], peer, strtod(words[3], NULL), &peer_seconds);
    return !is_good;
}
