/* OpenBLAS and cuBLAS, opened at run time. Groups are a loop of calls. */
#include "gemm.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *open_library(const char *const *names)
{
    for (; *names; names++) {
        void *library = dlopen(*names, RTLD_NOW);
        if (library)
            return library;
    }
    give_up("%s", dlerror());
}

static void find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);

    if (!address)
        give_up("%s", dlerror());
    memcpy(function, (void *)&address, sizeof address);
}

/* One call's share of a problem. */
typedef struct part {
    int rows;
    char *arrays[3];
    int strides[3];
} part;

static void each_group(const problem *p, void *const *arrays,
                       void (*multiply)(const problem *p, const part *x))
{
    part x = {.arrays = {arrays[A], arrays[B], arrays[C]},
              .strides = {p->transposes[A] ? p->m : p->k, p->transposes[B] ? p->k : p->n, p->n}};

    for (int group = 0; group < p->groups; group++) {
        x.rows = ((const int32_t *)p->arrays[SIZES])[group];
        multiply(p, &x);
        x.arrays[A] += element_bytes(p) * (size_t)x.rows * (size_t)p->k;
        x.arrays[B] += element_bytes(p) * (size_t)p->k * (size_t)p->n;
        x.arrays[C] += element_bytes(p) * (size_t)x.rows * (size_t)p->n;
    }
}

static void (*sgemm)(int order, int turn_a, int turn_b, int m, int n, int k, float alpha,
                     const void *a, int lda, const void *b, int ldb, float beta, void *c, int ldc);

static const char *open_openblas(void)
{
    const char *(*core_name)(void);
    int (*threads)(void);

    /* An OpenBLAS that does not know the processor would fall back to far older kernels. */
    unsetenv("OPENBLAS_L2_SIZE");
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl"))
        setenv("OPENBLAS_CORETYPE", "SkylakeX", 1);
    else if (__builtin_cpu_supports("avx2"))
        setenv("OPENBLAS_CORETYPE", "Haswell", 1);
#endif
    void *library = open_library((const char *[]){"libopenblas.so.0", NULL});
    find(library, "cblas_sgemm", (void *)&sgemm);
    find(library, "openblas_get_config", (void *)&core_name);
    find(library, "openblas_get_num_threads", (void *)&threads);
    return kp_format("%s, on %d thread%s", core_name(), threads(), threads() == 1 ? "" : "s");
}

static void multiply_on_host(const problem *p, const part *x)
{
    enum { BY_ROWS = 101, STRAIGHT = 111 };

    sgemm(BY_ROWS, STRAIGHT + p->transposes[A], STRAIGHT + p->transposes[B], x->rows, p->n, p->k, 1,
          x->arrays[A], x->strides[A], x->arrays[B], x->strides[B], 0, x->arrays[C], x->strides[C]);
}

static double measure_openblas(const problem *p, double seconds)
{
    double end = seconds_now() + seconds;
    double best = INFINITY;

    if (p->type != F32)
        give_up("OpenBLAS is a peer for f32 only");
    for (int run = 0; run < 2 || seconds_now() < end; run++) {
        double start = seconds_now();
        each_group(p, p->arrays, multiply_on_host);
        best = fmin(best, seconds_now() - start);
    }
    return best;
}

const gemm_peer openblas_peer = {"openblas", open_openblas, measure_openblas};

static struct {
    int (*allocate)(void **memory, size_t bytes);
    int (*release)(void *memory);
    int (*copy)(void *to, const void *from, size_t bytes);
    int (*record)(void *event, void *stream);
    int (*wait)(void *event);
    int (*elapsed)(float *milliseconds, void *start, void *end);
    int (*multiply)(void *handle, int turn_a, int turn_b, int m, int n, int k, const float *alpha,
                    const void *a, int a_type, int lda, const void *b, int b_type, int ldb,
                    const float *beta, void *c, int c_type, int ldc, int sum_type, int algorithm);
    void *handle;
    void *events[2];
} cuda;

static void check(int status, const char *call)
{
    if (status)
        give_up("%s gave %d", call, status);
}
#define CHECK(call) check((call), #call)

static void open_driver(void)
{
    void *driver = open_library((const char *[]){"libcuda.so.1", NULL});
    int (*start)(unsigned flags);
    int (*retain_context)(void **context, int device);
    int (*set_context)(void *context);
    int (*create_event)(void **event, unsigned flags);
    void *context;

    find(driver, "cuInit", (void *)&start);
    find(driver, "cuDevicePrimaryCtxRetain", (void *)&retain_context);
    find(driver, "cuCtxSetCurrent", (void *)&set_context);
    find(driver, "cuEventCreate", (void *)&create_event);
    find(driver, "cuMemAlloc_v2", (void *)&cuda.allocate);
    find(driver, "cuMemFree_v2", (void *)&cuda.release);
    find(driver, "cuMemcpy", (void *)&cuda.copy);
    find(driver, "cuEventRecord", (void *)&cuda.record);
    find(driver, "cuEventSynchronize", (void *)&cuda.wait);
    find(driver, "cuEventElapsedTime", (void *)&cuda.elapsed);
    CHECK(start(0));
    CHECK(retain_context(&context, 0));
    CHECK(set_context(context));
    CHECK(create_event(&cuda.events[0], 0));
    CHECK(create_event(&cuda.events[1], 0));
}

static const char *open_cublas(void)
{
    int (*create)(void **handle);
    int (*get_version)(void *handle, int *version);
    int version;

    open_driver();
    void *library = open_library((const char *[]){"libcublas.so.13", "libcublas.so.12", NULL});
    find(library, "cublasCreate_v2", (void *)&create);
    find(library, "cublasGetVersion_v2", (void *)&get_version);
    find(library, "cublasGemmEx", (void *)&cuda.multiply);
    CHECK(create(&cuda.handle));
    CHECK(get_version(cuda.handle, &version));
    return kp_format("cuBLAS %d, summing in f32 with no TF32", version);
}

/* cuBLAS stores by columns, so it is asked for the transposed product. */
static void multiply_on_gpu(const problem *p, const part *x)
{
    enum { COMPUTE_F32 = 68, DEFAULT_ALGORITHM = -1 };
    static const int types[] = {[F32] = 0, [F16] = 2, [BF16] = 14};
    int type = types[p->type];

    CHECK(cuda.multiply(cuda.handle, p->transposes[B], p->transposes[A], p->n, x->rows, p->k,
                        &(float){1}, x->arrays[B], type, x->strides[B], x->arrays[A], type,
                        x->strides[A], &(float){0}, x->arrays[C], type, x->strides[C], COMPUTE_F32,
                        DEFAULT_ALGORITHM));
}

static double measure_cublas(const problem *p, double seconds)
{
    void *arrays[SIZES];
    double best = INFINITY;
    float milliseconds;

    for (int i = 0; i < SIZES; i++) {
        CHECK(cuda.allocate(&arrays[i], p->bytes[i]));
        CHECK(cuda.copy(arrays[i], p->arrays[i], p->bytes[i]));
    }
    each_group(p, arrays, multiply_on_gpu);

    double end = seconds_now() + seconds;
    for (int run = 0; run < 2 || seconds_now() < end; run++) {
        CHECK(cuda.record(cuda.events[0], NULL));
        each_group(p, arrays, multiply_on_gpu);
        CHECK(cuda.record(cuda.events[1], NULL));
        CHECK(cuda.wait(cuda.events[1]));
        CHECK(cuda.elapsed(&milliseconds, cuda.events[0], cuda.events[1]));
        best = fmin(best, milliseconds / 1e3);
    }
    CHECK(cuda.copy(p->arrays[C], arrays[C], p->bytes[C]));
    for (int i = 0; i < SIZES; i++)
        CHECK(cuda.release(arrays[i]));
    return best;
}

const gemm_peer cublas_peer = {"cublas", open_cublas, measure_cublas};
