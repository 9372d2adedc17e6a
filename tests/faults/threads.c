/* Eight threads load, compile and launch on one new context, whose cache starts empty. It is meant
 * for ThreadSanitizer, and checks its results too. */
#include "../folders.h"
#include "../unit/rig.h"

#include <pthread.h>

enum { THREADS = 8, LAUNCHES = 20 };

/* What tests/programs/host.sh derives for the program "turns". */
enum { SUM_OF_TURNS = 100 + 5 * 4095 + 11 * 4094 * 4095 / 2 + 6 + 40950 };

static const char source[] = "kernel void fill(global int *out) { out[get_global_id(0)] = NUMBER + "
                             "(int)cbrt(8.5f + out[99]); }\n"
                             "kernel void speak(int number) { printf(\"%d\", number); }\n";

static kp_context *context;
static kp_module *shared_module, *program_module;
static pthread_barrier_t start;
static _Atomic long printed;

typedef struct worker {
    pthread_t thread;
    int32_t number;
    bool own_is_right, shared_is_right, program_is_right;
} worker;

static void add_printed(void *data, const char *text, size_t size)
{
    (void)data;
    (void)size;
    printed += strtol(text, NULL, 10);
}

static kp_module *load(const char *name)
{
    char *path = kp_format("%s/tests/%s", getenv("KP_SOURCE"), name);
    kp_module *module;

    MUST(kp_module_load_file(context, path, NULL, &module, &problem));
    kp_free(path);
    return module;
}

/* Pairs of threads have the same source, and so race for the same entries of the cache. */
static bool use_own_module(rig r, int32_t number)
{
    char *define = kp_format("NUMBER=%d", number / 2);
    kp_module_options options = {.size = sizeof options,
                                 .defines = (const char *const[]){define, NULL}};
    kp_buffer *data = zeros(r, sizeof(int32_t) * 100);

    MUST(kp_module_load_memory(context, "own.cl", source, strlen(source), &options, &r.module,
                               &problem));
    MUST(launch(r, "fill", LINE(4, 16, KP_BUFFER(data))));
    MUST(launch(r, "speak", LINE(1, 1, KP_VALUE(int32_t, number))));
    kp_module_release(r.module);
    bool is_right = element(r, data, 63) == number / 2 + 2;
    kp_buffer_release(data);
    kp_free(define);
    return is_right;
}

static bool use_shared_module(rig r, int32_t number)
{
    uint32_t block = 4 + (uint32_t)number % 3;
    kp_buffer *data = zeros(r, sizeof(int32_t) * 8 * block);

    r.module = shared_module;
    for (int i = 0; i < LAUNCHES; i++)
        MUST(launch(r, "add", LINE(8, block, KP_BUFFER(data), KP_VALUE(int32_t, number))));
    MUST(launch(r, "peek", LINE(1, 1, KP_BUFFER(data))));
    bool is_right =
        element(r, data, 0) == 40 && element(r, data, 8 * block - 1) == LAUNCHES * number;
    kp_buffer_release(data);
    return is_right;
}

/* "turns" adds to a variable, so each call has its own module. */
static bool use_programs(rig r)
{
    kp_buffer *data = zeros(r, 64);
    kp_launch call = {.size = sizeof call,
                      .arguments =
                          ARGUMENTS(KP_BUFFER(data), KP_VALUE(int32_t, 3), KP_VALUE(int64_t, 4))};

    r.module = program_module;
    MUST(launch(r, "until", &call));
    bool is_right = element(r, data, 3) == 9;
    r.module = load("programs/host.mlir");
    call.arguments = ARGUMENTS(KP_BUFFER(data));
    MUST(launch(r, "turns", &call));
    is_right &= element(r, data, 0) == SUM_OF_TURNS;
    kp_module_release(r.module);
    kp_buffer_release(data);
    return is_right;
}

static void *work(void *data)
{
    worker *self = data;
    rig r = {.context = context};

    pthread_barrier_wait(&start);
    MUST(kp_device_open(context, rig_backend(), 0, &r.device, &problem));
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    self->own_is_right = use_own_module(r, self->number);
    pthread_barrier_wait(&start);
    self->shared_is_right = use_shared_module(r, self->number);
    pthread_barrier_wait(&start);
    self->program_is_right = use_programs(r);
    kp_queue_release(r.queue);
    kp_device_release(r.device);
    return NULL;
}

int main(void)
{
    char folder[] = "cache-XXXXXX";
    kp_context_options options = {
        .size = sizeof options, .cache_folder = mkdtemp(folder), .print = add_printed};
    worker workers[THREADS];
    worker all = {.own_is_right = true, .shared_is_right = true, .program_is_right = true};

    close_rig(open_rig());
    setenv("KERNPIPE_CPU_THREADS", "4", 1);
    MUST(kp_context_create(&options, &context, &problem));
    shared_module = load("unit/kernels.cl");
    program_module = load("programs/host.mlir");
    pthread_barrier_init(&start, NULL, THREADS);
    for (int32_t i = 0; i < THREADS; i++) {
        workers[i].number = i;
        MUST(pthread_create(&workers[i].thread, NULL, work, &workers[i]));
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        all.own_is_right &= workers[i].own_is_right;
        all.shared_is_right &= workers[i].shared_is_right;
        all.program_is_right &= workers[i].program_is_right;
    }
    tap_ok(all.own_is_right && printed == THREADS * (THREADS - 1) / 2,
           "each thread compiles a source of its own");
    tap_ok(all.shared_is_right, "all compile one module for several block shapes");
    tap_ok(all.program_is_right, "all call one program, and each lowers another");
    kp_module_release(shared_module);
    kp_module_release(program_module);
    kp_context_release(context);
    remove_folder(folder);
    return tap_done();
}
