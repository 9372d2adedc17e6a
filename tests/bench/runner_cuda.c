/* Runs jobs on CUDA's driver API, compiled by NVRTC. Both are opened at run time, so that a build
 * needs no CUDA toolkit. */
#include "runner.h"

#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COMPUTE_CAPABILITY_MAJOR = 75, COMPUTE_CAPABILITY_MINOR = 76 };

/* Handles and device addresses are both declared as pointers. Every function returns a status. */
#define DRIVER_FUNCTIONS(X)                                                                \
    X(cuInit, (unsigned))                                                                  \
    X(cuGetErrorString, (int, const char **))                                              \
    X(cuDeviceGet, (int *, int))                                                           \
    X(cuDeviceGetName, (char *, int, int))                                                 \
    X(cuDeviceGetAttribute, (int *, int, int))                                             \
    X(cuDevicePrimaryCtxRetain, (void **, int))                                            \
    X(cuDevicePrimaryCtxRelease_v2, (int))                                                 \
    X(cuCtxSetCurrent, (void *))                                                           \
    X(cuStreamSynchronize, (void *))                                                       \
    X(cuModuleLoadData, (void **, const void *))                                           \
    X(cuModuleUnload, (void *))                                                            \
    X(cuModuleGetFunction, (void **, void *, const char *))                                \
    X(cuMemAlloc_v2, (void **, size_t))                                                    \
    X(cuMemFree_v2, (void *))                                                              \
    X(cuMemcpyHtoD_v2, (void *, const void *, size_t))                                     \
    X(cuMemcpyDtoH_v2, (void *, void *, size_t))                                           \
    X(cuMemcpyDtoDAsync_v2, (void *, void *, size_t, void *))                              \
    X(cuLaunchKernel, (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
                       unsigned, void *, void **, void **))                                \
    X(cuEventCreate, (void **, unsigned))                                                  \
    X(cuEventRecord, (void *, void *))                                                     \
    X(cuEventElapsedTime, (float *, void *, void *))

#define COMPILER_FUNCTIONS(X)                                                               \
    X(nvrtcVersion, (int *, int *))                                                         \
    X(nvrtcCreateProgram,                                                                   \
      (void **, const char *, const char *, int, const char *const *, const char *const *)) \
    X(nvrtcAddNameExpression, (void *, const char *))                                       \
    X(nvrtcCompileProgram, (void *, int, const char *const *))                              \
    X(nvrtcGetProgramLogSize, (void *, size_t *))                                           \
    X(nvrtcGetProgramLog, (void *, char *))                                                 \
    X(nvrtcGetLoweredName, (void *, const char *, const char **))                           \
    X(nvrtcGetCUBINSize, (void *, size_t *))                                                \
    X(nvrtcGetCUBIN, (void *, char *))                                                      \
    X(nvrtcDestroyProgram, (void **))

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DECLARE(name, parameters) static int(*name) parameters;
DRIVER_FUNCTIONS(DECLARE)
COMPILER_FUNCTIONS(DECLARE)

struct program {
    const char *path;
    kp_map *kernels; /* by name */
    void **modules;  /* a growing array */
};

static int device;
static char architecture[32];
static bool flushes_denormals;
static void *events[2];

static void check(int status, const char *call)
{
    const char *reason = NULL;

    if (status == 0)
        return;
    if (strncmp(call, "cu", 2) == 0)
        cuGetErrorString(status, &reason);
    errx(strncmp(call, "cuInit", 6) == 0 ? 77 : 1, "%s gave %d: %s", call, status,
         reason ? reason : "failed");
}

#define CHECK(call) check(call, #call)

static void *open_library(const char *const *names)
{
    for (; *names; names++) {
        void *library = dlopen(*names, RTLD_NOW);

        if (library)
            return library;
    }
    errx(77, "no CUDA here: %s", dlerror());
}

static void *find_function(void *library, const char *name)
{
    void *function = dlsym(library, name);

    if (!function)
        errx(77, "this CUDA is too old: %s", dlerror());
    return function;
}

static void find_functions(void)
{
#define FIND(name, parameters) *(void **)&(name) = find_function(library, #name);
    void *library = open_library((const char *[]){"libcuda.so.1", NULL});
    DRIVER_FUNCTIONS(FIND)
    library = open_library((const char *[]){"libnvrtc.so.13", "libnvrtc.so.12", NULL});
    COMPILER_FUNCTIONS(FIND)
}

static const char *open_device(const struct runner_options *options)
{
    static char description[256];
    char name[128];
    void *context;
    int major, minor;

    (void)options;
    find_functions();
    CHECK(cuInit(0));
    CHECK(cuDeviceGet(&device, 0));
    CHECK(cuDevicePrimaryCtxRetain(&context, device));
    CHECK(cuCtxSetCurrent(context));
    CHECK(cuEventCreate(&events[0], 0));
    CHECK(cuEventCreate(&events[1], 0));
    CHECK(cuDeviceGetName(name, sizeof name, device));
    CHECK(cuDeviceGetAttribute(&major, COMPUTE_CAPABILITY_MAJOR, device));
    CHECK(cuDeviceGetAttribute(&minor, COMPUTE_CAPABILITY_MINOR, device));
    snprintf(architecture, sizeof architecture, "-arch=sm_%d%d", major, minor);
    flushes_denormals = kernpipe_flushes_denormals();
    CHECK(nvrtcVersion(&major, &minor));
    snprintf(description, sizeof description, "%s, NVRTC %d.%d, %s, denormals %s", name, major,
             minor, architecture, flushes_denormals ? "flushed" : "kept");
    return description;
}

static void close_device(void)
{
    CHECK(cuDevicePrimaryCtxRelease_v2(device));
}

static void *load_program(const char *path, const char *passes)
{
    struct program *program = kp_allocate(1, sizeof *program);

    (void)passes;
    *program = (struct program){path, kp_map_create(), NULL};
    return program;
}

static void release_program(void *data)
{
    struct program *program = data;

    for (size_t i = 0; i < kp_array_count(program->modules); i++)
        CHECK(cuModuleUnload(program->modules[i]));
    kp_array_free(program->modules);
    kp_map_free(program->kernels);
    kp_free(program);
}

/* Division and square root need only meet OpenCL's bounds in kernpipe, so NVRTC may use its quick
 * forms too. Neither side has fast math. */
static void *compile(const char *path, const char *kernel)
{
    const char *options[] = {architecture, "--prec-div=false", "--prec-sqrt=false",
                             flushes_denormals ? "--ftz=true" : "--ftz=false",
                             "-DINFINITY=__int_as_float(0x7f800000)"};
    char *source = read_text(path);
    void *unit;
    size_t size;

    CHECK(nvrtcCreateProgram(&unit, source, path, 0, NULL, NULL));
    free(source);
    CHECK(nvrtcAddNameExpression(unit, kernel));
    if (nvrtcCompileProgram(unit, KP_COUNT_OF(options), options) == 0)
        return unit;
    CHECK(nvrtcGetProgramLogSize(unit, &size));

    char *log = kp_allocate(size + 1, 1);

    CHECK(nvrtcGetProgramLog(unit, log));
    errx(1, "%s", log);
}

static void *find_kernel(void *data, const char *name)
{
    struct program *program = data;
    void *kernel = kp_map_find(program->kernels, name, strlen(name));

    if (kernel)
        return kernel;

    void *unit = compile(program->path, name), *module;
    const char *symbol;
    size_t size;

    CHECK(nvrtcGetCUBINSize(unit, &size));

    char *code = kp_allocate(size, 1);

    CHECK(nvrtcGetCUBIN(unit, code));
    CHECK(nvrtcGetLoweredName(unit, name, &symbol));
    CHECK(cuModuleLoadData(&module, code));
    CHECK(cuModuleGetFunction(&kernel, module, symbol));
    CHECK(nvrtcDestroyProgram(&unit));
    kp_free(code);
    KP_PUSH(program->modules, module);
    kp_map_insert(program->kernels, name, strlen(name), kernel);
    return kernel;
}

/* Its module owns it. */
static void release_kernel(void *kernel)
{
    (void)kernel;
}

static void *create_buffer(size_t bytes)
{
    void *buffer;

    CHECK(cuMemAlloc_v2(&buffer, bytes));
    return buffer;
}

static void release_buffer(void *buffer)
{
    CHECK(cuMemFree_v2(buffer));
}

static void finish(void)
{
    CHECK(cuStreamSynchronize(NULL));
}

static void write_buffer(void *buffer, const void *data, size_t bytes)
{
    CHECK(cuMemcpyHtoD_v2(buffer, data, bytes));
    finish();
}

static void read_buffer(void *buffer, void *data, size_t bytes)
{
    CHECK(cuMemcpyDtoH_v2(data, buffer, bytes));
}

static void launch_kernel(void *kernel, const struct launch *launch, void *const *buffers)
{
    void *values[MAX_ARGUMENTS];

    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const struct argument *argument = &launch->arguments[i];

        values[i] =
            argument->array ? (void *)&buffers[argument->array->index] : (void *)&argument->bits;
    }
    CHECK(cuLaunchKernel(kernel, launch->grid.x, launch->grid.y, 1, launch->block.x,
                         launch->block.y, 1, 0, NULL, values, NULL));
}

static void copy_buffer(void *to, void *from, size_t bytes)
{
    CHECK(cuMemcpyDtoDAsync_v2(to, from, bytes, NULL));
}

static void start_clock(void)
{
    CHECK(cuEventRecord(events[0], NULL));
}

static double stop_clock(void)
{
    float ms;

    CHECK(cuEventRecord(events[1], NULL));
    finish();
    CHECK(cuEventElapsedTime(&ms, events[0], events[1]));
    return 1e-3 * ms;
}

const struct runner cuda_runner = {
    .name = "cuda",
    .extension = "cu",
    .cache_variable = "CUDA_CACHE_PATH",
    .open = open_device,
    .close = close_device,
    .load_program = load_program,
    .release_program = release_program,
    .find_kernel = find_kernel,
    .release_kernel = release_kernel,
    .create_buffer = create_buffer,
    .release_buffer = release_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .launch = launch_kernel,
    .finish = finish,
    .copy = copy_buffer,
    .start_clock = start_clock,
    .stop_clock = stop_clock,
};
