/* The thread pool. It runs streams of jobs: a stream's jobs one after the other, and the items of
 * one job on all threads. Any thread may make any call. */
#ifndef CPU_POOL_H
#define CPU_POOL_H

#include <kernpipe/support.h>
#include <stdalign.h>
#include <stdatomic.h>

#define CPU_CACHE_LINE 128
#define CPU_JOB_BYTES 512

typedef struct cpu_pool cpu_pool;
typedef struct cpu_stream cpu_stream;
typedef struct cpu_job cpu_job;

/* A point in a stream: it is reached when that many jobs are done. */
typedef struct cpu_point {
    cpu_stream *stream;
    uint64_t jobs;
} cpu_point;

/* The start of a block of CPU_JOB_BYTES, whose rest is the caller's. */
struct cpu_job {
    alignas(CPU_CACHE_LINE) _Atomic uint64_t next_item;
    cpu_job *next;
    uint32_t runners;

    /* The caller sets these. A job with no items only waits, or notes the time. */
    alignas(CPU_CACHE_LINE) uint64_t item_count;
    void (*run)(const cpu_job *job, void *scratch, uint64_t first, uint64_t count);
    uint64_t scratch_bytes; /* for each thread; it starts at a page */
    cpu_point after;        /* in another stream, or zeros */
    int64_t *time;          /* gets the time at which the job is done, or is NULL */
    void *owned;            /* is freed with the job */
};

/* Starts no thread until there is work. NULL if there is no memory. */
cpu_pool *cpu_pool_create(uint32_t thread_count);
/* Its streams are destroyed. */
void cpu_pool_destroy(cpu_pool *pool);

cpu_stream *cpu_stream_create(cpu_pool *pool);
/* It is idle, and no other stream waits for it. */
void cpu_stream_destroy(cpu_stream *stream);

/* These three are called for one stream by one thread at a time. */

/* The fields above are zeros. NULL if there is no memory. */
cpu_job *cpu_job_create(cpu_stream *stream);
/* Takes over the job, also if it fails. Waits only if the stream is very far behind. */
kp_status cpu_stream_submit(cpu_stream *stream, cpu_job *job, kp_error **error);
cpu_point cpu_stream_end(cpu_stream *stream);

/* With no timeout, the caller helps with the work that it waits for. A timeout sets no error. */
kp_status cpu_point_wait(cpu_point point, uint64_t timeout_ns, kp_error **error);

#endif
