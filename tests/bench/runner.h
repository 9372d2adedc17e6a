/* What the benchmark needs of kernpipe or a peer. A call that fails prints why and exits. */
#ifndef KP_BENCH_RUNNER_H
#define KP_BENCH_RUNNER_H

#include "job.h"

struct runner_options {
    const char *backend; /* these two choose kernpipe's device */
    uint32_t device;
    bool no_cache;
};

/* Each runner keeps one device open, with one queue. */
struct runner {
    const char *name;
    const char *extension;      /* of the sources that it takes; NULL for those the user chose */
    const char *cache_variable; /* the environment variable that moves its cache of binaries */
    /* Returns the device's name. */
    const char *(*open)(const struct runner_options *options);
    void (*close)(void);
    /* `passes` is NULL, or for kernpipe a pipeline in place of its own, or "--raise=POLICY". */
    void *(*load_program)(const char *path, const char *passes);
    void (*release_program)(void *program);
    void *(*find_kernel)(void *program, const char *name);
    void (*release_kernel)(void *kernel);
    void *(*create_buffer)(size_t bytes);
    void (*release_buffer)(void *buffer);
    /* Both wait for the copy. */
    void (*write)(void *buffer, const void *data, size_t bytes);
    void (*read)(void *buffer, void *data, size_t bytes);
    /* Optional. Compiles for a launch, and may be called from several threads. */
    void (*prepare)(void *kernel, const struct launch *launch, void *const *buffers);
    /* Does not wait. `buffers` is indexed as the job's arrays are. */
    void (*launch)(void *kernel, const struct launch *launch, void *const *buffers);
    void (*finish)(void);
    /* For the device's clock, and NULL in a peer that has none. Only the last waits: it returns the
     * seconds that the work queued since start_clock took. */
    void (*copy)(void *to, void *from, size_t bytes);
    void (*start_clock)(void);
    double (*stop_clock)(void);
};

extern const struct runner kernpipe_runner;
extern const struct runner pocl_runner;
extern const struct runner cuda_runner;

/* Whether kernpipe_runner has a device open that may flush f32 denormals. */
bool kernpipe_flushes_denormals(void);
/* The caller frees it. */
char *read_text(const char *path);

#endif
