/* The thread pool.
 *
 * For N processors there are N - 1 workers. The last processor is for the thread that waits,
 * which helps: so a small job and the wait for it involve no second thread. Since the caller may
 * never wait, a reserve thread looks in at every tick, and takes that place while it is free.
 *
 * The lock guards everything but the atomic fields. A thread takes it once to join a job and once
 * to leave; between the two it claims items with atomics. The last to leave ends the job. */
#include "pool.h"

#include <fenv.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum {
    SECOND_NS = 1000000000,
    SPIN_NS = 50000,
    TICK_NS = 400000,
    IDLE_TICKS = 25,
    MOST_QUEUED_JOBS = 16384,
    MOST_SPARE_JOBS = 512,
    STACK_BYTES = 8 << 20,
};

typedef struct scratch {
    void *memory;
    uint64_t size;
} scratch;

/* Something that threads wait for: first by watching the count, then asleep. */
typedef struct notice {
    alignas(CPU_CACHE_LINE) _Atomic uint64_t count;
    alignas(CPU_CACHE_LINE) pthread_cond_t condition;
    uint32_t sleepers;
} notice;

struct cpu_stream {
    cpu_pool *pool;
    cpu_job *first;
    cpu_job *last;
    cpu_stream *next_busy;
    cpu_job *spare; /* done, and fit to be used again */
    uint32_t spare_count;
    _Atomic uint64_t done;
    _Atomic uint64_t failed_job; /* the first, counted from 1; or 0 */
    uint64_t failed_bytes;

    /* The submitting thread's own. */
    uint64_t submitted;
    cpu_job *at_hand;
};

struct cpu_pool {
    notice offer;    /* for workers: there is a job to share */
    notice progress; /* for those that wait: a job is done */
    pthread_mutex_t lock;
    uint32_t thread_count;
    cpu_stream *busy; /* the streams that have jobs, oldest first */
    pthread_t *workers;
    scratch *spare_scratch; /* for helpers */
    _Atomic uint32_t helpers;
    bool is_closing;

    pthread_t reserve;
    pthread_cond_t reserve_alarm;
    bool has_reserve;
    bool reserve_sleeps; /* with no timer */
    bool was_used;       /* since the reserve's last tick */
};

static int64_t now_ns(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * SECOND_NS + time.tv_nsec;
}

static void sleep_until(cpu_pool *pool, pthread_cond_t *condition, int64_t deadline)
{
    struct timespec time = {deadline / SECOND_NS, deadline % SECOND_NS};

    if (deadline == INT64_MAX)
        pthread_cond_wait(condition, &pool->lock);
    else
        pthread_cond_clockwait(condition, &pool->lock, CLOCK_MONOTONIC, &time);
}

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static void spin(const notice *awaited, uint64_t seen)
{
    for (int64_t end = now_ns() + SPIN_NS; now_ns() < end;) {
        for (int i = 0; i < 32; i++) {
            if (atomic_load_explicit(&awaited->count, memory_order_relaxed) != seen)
                return;
            relax();
        }
    }
}

/* Unless it says otherwise, each static function from here on needs the lock. */

/* May return early. */
static void await(cpu_pool *pool, notice *awaited, bool spins, int64_t deadline)
{
    uint64_t seen = awaited->count;

    if (spins) {
        pthread_mutex_unlock(&pool->lock);
        spin(awaited, seen);
        pthread_mutex_lock(&pool->lock);
    }
    if (awaited->count != seen)
        return;
    awaited->sleepers++;
    sleep_until(pool, &awaited->condition, deadline);
    awaited->sleepers--;
}

static void announce(notice *news, uint64_t wanted)
{
    uint64_t count = atomic_load_explicit(&news->count, memory_order_relaxed);

    atomic_store_explicit(&news->count, count + 1, memory_order_relaxed);
    if (news->sleepers && wanted >= news->sleepers)
        pthread_cond_broadcast(&news->condition);
    for (uint64_t i = 0; wanted < news->sleepers && i < wanted; i++)
        pthread_cond_signal(&news->condition);
}

/* Signals are the application's business, so the thread takes none but those of its own faults. */
static int start_thread(cpu_pool *pool, void *(*body)(void *), pthread_t *thread)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
    pthread_attr_t attributes;
    sigset_t blocked;

    sigfillset(&blocked);
    for (size_t i = 0; i < KP_COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int problem = pthread_attr_setsigmask_np(&attributes, &blocked);
    if (!problem)
        problem = pthread_create(thread, &attributes, body, pool);
    pthread_attr_destroy(&attributes);
    return problem;
}

static void *work(void *data);

static void call_workers(cpu_pool *pool, uint64_t wanted)
{
    pthread_t thread;

    if (wanted > pool->thread_count - 1)
        wanted = pool->thread_count - 1;
    if (!wanted)
        return;
    announce(&pool->offer, wanted);
    /* With fewer threads than it asked for, the pool is only slower. */
    while (kp_array_count(pool->workers) < wanted && start_thread(pool, work, &thread) == 0)
        KP_PUSH(pool->workers, thread);
}

static void call_reserve(cpu_pool *pool)
{
    pool->reserve_sleeps = false;
    pthread_cond_signal(&pool->reserve_alarm);
}

/* Needs no lock. */
static bool is_reached(cpu_point point)
{
    return atomic_load_explicit(&point.stream->done, memory_order_acquire) >= point.jobs;
}

/* Needs no lock, once the point is reached. */
static bool has_failed(cpu_point point)
{
    uint64_t failed_job = point.stream->failed_job;
    return failed_job && failed_job <= point.jobs;
}

static void fail_first_job(cpu_stream *stream, uint64_t missing_bytes)
{
    if (stream->failed_job)
        return;
    stream->failed_bytes = missing_bytes;
    stream->failed_job = stream->done + 1;
}

static void end_first_job(cpu_stream *stream)
{
    cpu_job *job = stream->first;

    if (job->after.stream && has_failed(job->after))
        fail_first_job(stream, job->after.stream->failed_bytes);
    if (job->time)
        *job->time = now_ns();
    stream->first = job->next;
    free(job->owned);
    if (stream->spare_count < MOST_SPARE_JOBS) {
        job->next = stream->spare;
        stream->spare = job;
        stream->spare_count++;
    } else {
        free(job);
    }
    atomic_store_explicit(&stream->done, stream->done + 1, memory_order_release);
    announce(&stream->pool->progress, UINT64_MAX);
    if (stream->first && stream->first->item_count)
        call_workers(stream->pool, stream->first->item_count - 1);
}

/* Ends the jobs with no items whose time has come, and forgets the streams that are idle. */
static void settle(cpu_pool *pool)
{
    for (cpu_stream **link = &pool->busy; *link;) {
        const cpu_job *job = (*link)->first;
        if (!job) {
            *link = (*link)->next_busy;
        } else if (!job->item_count && (!job->after.stream || is_reached(job->after))) {
            end_first_job(*link);
            link = &pool->busy;
        } else {
            link = &(*link)->next_busy;
        }
    }
}

static bool has_items_left(const cpu_stream *stream)
{
    const cpu_job *job = stream->first;
    return job && atomic_load_explicit(&job->next_item, memory_order_relaxed) < job->item_count;
}

static cpu_stream *find_work(const cpu_pool *pool)
{
    cpu_stream *stream = pool->busy;

    while (stream && !has_items_left(stream))
        stream = stream->next_busy;
    return stream;
}

/* Needs no lock. */
static void free_scratch(scratch *own)
{
    if (own->size)
        munmap(own->memory, own->size);
    *own = (scratch){0};
}

/* Needs no lock. */
static bool reserve_scratch(scratch *own, uint64_t size)
{
    if (size <= own->size)
        return true;
    free_scratch(own);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    *own = (scratch){memory, size};
    return true;
}

/* Needs no lock. Chunks shrink with what is left: long runs of neighbouring items come first,
 * and all threads end at nearly the same time. */
static void run_chunks(const cpu_pool *pool, cpu_job *job, void *memory, bool gives_way)
{
    uint64_t first = atomic_load_explicit(&job->next_item, memory_order_relaxed);

    while (first < job->item_count && !(gives_way && pool->helpers)) {
        uint64_t count = (job->item_count - first - 1) / (UINT64_C(2) * pool->thread_count) + 1;
        if (!atomic_compare_exchange_weak_explicit(&job->next_item, &first, first + count,
                                                   memory_order_relaxed, memory_order_relaxed))
            continue;
        job->run(job, memory, first, count);
        first = atomic_load_explicit(&job->next_item, memory_order_relaxed);
    }
}

/* Works on the stream's first job, with the lock released. */
static void join_job(cpu_stream *stream, scratch *own, bool gives_way)
{
    cpu_pool *pool = stream->pool;
    cpu_job *job = stream->first;

    job->runners++;
    pthread_mutex_unlock(&pool->lock);
    bool has_scratch = reserve_scratch(own, job->scratch_bytes);
    if (has_scratch)
        run_chunks(pool, job, own->memory, gives_way);
    pthread_mutex_lock(&pool->lock);

    if (!has_scratch && atomic_exchange(&job->next_item, job->item_count) < job->item_count)
        fail_first_job(stream, job->scratch_bytes);
    if (--job->runners == 0 && !has_items_left(stream)) {
        end_first_job(stream);
        settle(pool);
    }
}

/* Needs no lock. A new thread inherits the floating-point environment of its maker. */
static void begin_thread(void)
{
    fesetenv(FE_DFL_ENV);
    pthread_setname_np(pthread_self(), "kernpipe-cpu");
}

static void *work(void *data)
{
    cpu_pool *pool = data;
    scratch own = {0};

    begin_thread();
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        cpu_stream *stream = find_work(pool);
        if (stream)
            join_job(stream, &own, false);
        else
            await(pool, &pool->offer, true, INT64_MAX);
    }
    pthread_mutex_unlock(&pool->lock);
    free_scratch(&own);
    return NULL;
}

/* A job that nobody has joined, though helpers are at work on other streams. */
static cpu_stream *find_neglected_work(const cpu_pool *pool)
{
    cpu_stream *stream = pool->busy;

    while (stream && (stream->first->runners || !has_items_left(stream)))
        stream = stream->next_busy;
    return stream;
}

static void *stand_by(void *data)
{
    cpu_pool *pool = data;
    scratch own = {0};
    uint32_t idle_ticks = 0;

    begin_thread();
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (idle_ticks >= IDLE_TICKS && !find_neglected_work(pool)) {
            pool->reserve_sleeps = true;
            sleep_until(pool, &pool->reserve_alarm, INT64_MAX);
            idle_ticks = 0;
            continue;
        }
        sleep_until(pool, &pool->reserve_alarm, now_ns() + TICK_NS);
        idle_ticks = pool->was_used ? 0 : idle_ticks + 1;
        pool->was_used = false;
        for (cpu_stream *stream; !pool->helpers && (stream = find_work(pool)); idle_ticks = 0)
            join_job(stream, &own, true);
        cpu_stream *neglected = find_neglected_work(pool);
        if (neglected && pool->busy->next_busy)
            join_job(neglected, &own, false);
    }
    pthread_mutex_unlock(&pool->lock);
    free_scratch(&own);
    return NULL;
}

/* The stream whose first job must end before this one can go on. */
static cpu_stream *find_cause(cpu_stream *stream)
{
    while (stream->first->after.stream)
        stream = stream->first->after.stream;
    return stream;
}

static void help_until(cpu_point point)
{
    cpu_pool *pool = point.stream->pool;
    size_t spare_count = kp_array_count(pool->spare_scratch);
    scratch own = spare_count ? pool->spare_scratch[spare_count - 1] : (scratch){0};

    kp_array_truncate(pool->spare_scratch, spare_count ? spare_count - 1 : 0);
    pool->helpers++;
    while (!is_reached(point)) {
        cpu_stream *cause = find_cause(point.stream);
        if (has_items_left(cause))
            join_job(cause, &own, false);
        else
            await(pool, &pool->progress, true, INT64_MAX);
    }
    pool->helpers--;
    KP_PUSH(pool->spare_scratch, own);
    if (pool->reserve_sleeps && pool->busy)
        call_reserve(pool);
}

static void watch_until(cpu_point point, uint64_t timeout_ns)
{
    cpu_pool *pool = point.stream->pool;
    int64_t start = now_ns();
    int64_t deadline =
        timeout_ns < (uint64_t)(INT64_MAX - start) ? start + (int64_t)timeout_ns : INT64_MAX;

    call_reserve(pool);
    while (!is_reached(point) && now_ns() < deadline)
        await(pool, &pool->progress, false, deadline);
}

kp_status cpu_point_wait(cpu_point point, uint64_t timeout_ns, kp_error **error)
{
    cpu_stream *stream = point.stream;
    pthread_mutex_t *lock = &stream->pool->lock;

    if (timeout_ns == KP_FOREVER && !is_reached(point)) {
        fenv_t callers;
        fegetenv(&callers);
        fesetenv(FE_DFL_ENV);
        pthread_mutex_lock(lock);
        help_until(point);
        pthread_mutex_unlock(lock);
        fesetenv(&callers);
    } else if (timeout_ns && !is_reached(point)) {
        pthread_mutex_lock(lock);
        watch_until(point, timeout_ns);
        pthread_mutex_unlock(lock);
    }
    if (!is_reached(point))
        return KP_ERROR_TIMEOUT;
    if (!has_failed(point))
        return KP_OK;
    return kp_fail(error, KP_ERROR_NO_MEMORY,
                   "a kernel did not run: no memory for the %" PRIu64
                   " bytes of private and shared variables of a block",
                   stream->failed_bytes);
}

cpu_job *cpu_job_create(cpu_stream *stream)
{
    cpu_job *job = stream->at_hand;

    if (job)
        stream->at_hand = job->next;
    else
        job = aligned_alloc(CPU_CACHE_LINE, CPU_JOB_BYTES);
    if (job)
        *job = (cpu_job){0};
    return job;
}

static void append(cpu_stream *stream, cpu_job *job)
{
    cpu_pool *pool = stream->pool;

    if (stream->first) {
        stream->last = stream->last->next = job;
        return;
    }
    cpu_stream **link = &pool->busy;
    while (*link)
        link = &(*link)->next_busy;
    *link = stream;
    stream->next_busy = NULL;
    stream->first = stream->last = job;
    /* Beside another stream's work, even a single item is worth a worker. */
    if (job->item_count)
        call_workers(pool, job->item_count - (pool->busy == stream));
    else
        settle(pool);
}

kp_status cpu_stream_submit(cpu_stream *stream, cpu_job *job, kp_error **error)
{
    cpu_pool *pool = stream->pool;
    char reason[128];

    if (stream->submitted - stream->done >= MOST_QUEUED_JOBS)
        cpu_point_wait((cpu_point){stream, stream->submitted - MOST_QUEUED_JOBS / 2}, KP_FOREVER,
                       NULL);

    pthread_mutex_lock(&pool->lock);
    int problem = pool->has_reserve ? 0 : start_thread(pool, stand_by, &pool->reserve);
    if (problem) {
        pthread_mutex_unlock(&pool->lock);
        free(job->owned);
        free(job);
        return kp_fail(error, KP_ERROR_SYSTEM, "cannot start a thread to run kernels: %s",
                       strerror_r(problem, reason, sizeof reason));
    }
    pool->has_reserve = true;
    pool->was_used = true;
    stream->submitted++;
    append(stream, job);
    if (pool->reserve_sleeps && pool->busy)
        call_reserve(pool);
    if (!stream->at_hand) {
        stream->at_hand = stream->spare;
        stream->spare = NULL;
        stream->spare_count = 0;
    }
    pthread_mutex_unlock(&pool->lock);
    return KP_OK;
}

cpu_point cpu_stream_end(cpu_stream *stream)
{
    return (cpu_point){stream, stream->submitted};
}

cpu_stream *cpu_stream_create(cpu_pool *pool)
{
    cpu_stream *stream = kp_allocate(1, sizeof *stream);
    stream->pool = pool;
    return stream;
}

/* Needs no lock. */
static void free_jobs(cpu_job *job)
{
    for (cpu_job *next; job; job = next) {
        next = job->next;
        free(job);
    }
}

void cpu_stream_destroy(cpu_stream *stream)
{
    /* The thread that ended the last job may still be looking at the stream. */
    pthread_mutex_lock(&stream->pool->lock);
    pthread_mutex_unlock(&stream->pool->lock);
    free_jobs(stream->spare);
    free_jobs(stream->at_hand);
    kp_free(stream);
}

cpu_pool *cpu_pool_create(uint32_t thread_count)
{
    cpu_pool *pool = aligned_alloc(alignof(cpu_pool), sizeof *pool);

    /* An adaptive lock spins before it sleeps, which suits one that is held so briefly. */
    if (pool)
        *pool = (cpu_pool){.offer.condition = PTHREAD_COND_INITIALIZER,
                           .progress.condition = PTHREAD_COND_INITIALIZER,
                           .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                           .thread_count = thread_count,
                           .reserve_alarm = PTHREAD_COND_INITIALIZER};
    return pool;
}

void cpu_pool_destroy(cpu_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    announce(&pool->offer, UINT64_MAX);
    call_reserve(pool);
    pthread_mutex_unlock(&pool->lock);

    for (size_t i = 0; i < kp_array_count(pool->workers); i++)
        pthread_join(pool->workers[i], NULL);
    if (pool->has_reserve)
        pthread_join(pool->reserve, NULL);
    for (size_t i = 0; i < kp_array_count(pool->spare_scratch); i++)
        free_scratch(&pool->spare_scratch[i]);
    kp_array_free(pool->workers);
    kp_array_free(pool->spare_scratch);
    pthread_cond_destroy(&pool->offer.condition);
    pthread_cond_destroy(&pool->progress.condition);
    pthread_cond_destroy(&pool->reserve_alarm);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
