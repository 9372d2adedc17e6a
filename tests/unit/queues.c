/* Order, events, timeouts, the lives of objects, and threads that share them. */
#include "rig.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define LONG_ENOUGH_NS UINT64_C(60000000000)

enum { THREADS = 4, ROUNDS = 300 };

static rig with_new_queue(rig r)
{
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    return r;
}

static kp_event *record(rig r)
{
    kp_event *event;

    MUST(kp_queue_record(r.queue, &event, &problem));
    return event;
}

static void follow(rig later, rig earlier)
{
    kp_event *event = record(earlier);

    MUST(kp_queue_after(later.queue, event, &problem));
    kp_event_release(event);
}

static void test_order(rig r)
{
    rig sides[] = {r, with_new_queue(r)};
    kp_buffer *data = zeros(r, sizeof(int32_t) * 64 * 32);
    uint32_t expected = 0;

    for (int32_t i = 0; i < ROUNDS; i++) {
        follow(sides[i / 3 % 2], sides[(i + 5) / 3 % 2]);
        MUST(launch(sides[i / 3 % 2], "twice_plus",
                    LINE(64, 32, KP_BUFFER(data), KP_VALUE(int32_t, i))));
        expected = 2 * expected + (uint32_t)i;
    }
    follow(r, sides[1]);
    tap_ok((uint32_t)element(r, data, 0) == expected &&
               (uint32_t)element(r, data, 64 * 32 - 1) == expected,
           "launches keep their order within a queue, and through events between two");

    int32_t before = element(r, data, 0);
    for (int i = 0; i < 40000; i++)
        MUST(launch(r, "add", LINE(1, 1, KP_BUFFER(data), KP_VALUE(int32_t, 1))));
    tap_ok((uint32_t)element(r, data, 0) - (uint32_t)before == 40000, "a long backlog all runs");
    kp_queue_release(sides[1].queue);
    kp_buffer_release(data);
}

static void test_waiting(rig r)
{
    rig other = with_new_queue(r);
    kp_buffer *flag = zeros(r, sizeof(int32_t));
    int64_t ns;

    MUST(launch(r, "raise_flag", LINE(1, 1, KP_BUFFER(flag))));
    MUST(kp_queue_fill(r.queue, flag, 0, sizeof(int32_t), "", 1, &problem));
    finish(r);
    kp_event *start = record(r);
    MUST(launch(r, "wait_for_flag", LINE(1, 1, KP_BUFFER(flag))));
    kp_event *end = record(r);
    tap_ok(failed(kp_event_wait(end, 0, &problem), KP_ERROR_TIMEOUT, "not done") &&
               failed(kp_queue_finish(r.queue, 20000000, &problem), KP_ERROR_TIMEOUT, "not done"),
           "waits for a running kernel time out");
    MUST(launch(other, "raise_flag", LINE(1, 1, KP_BUFFER(flag))));
    finish(other);
    tap_ok(kp_event_wait(end, LONG_ENOUGH_NS, NULL) == KP_OK, "another queue runs meanwhile");
    MUST(kp_event_elapsed(start, end, &ns, &problem));
    tap_ok(ns >= 20000000, "events give the time between them");
    kp_queue_release(other.queue);
    kp_event_release(start);
    kp_event_release(end);
    kp_buffer_release(flag);
}

static void test_start_without_wait(rig r)
{
    int32_t flag = 0;
    kp_buffer *buffer;
    bool started = true;

    MUST(kp_buffer_wrap(r.device, &flag, sizeof flag, &buffer, &problem));
    /* The second launch finds every thread asleep. */
    for (int32_t round = 1; round <= 2; round++) {
        MUST(launch(r, "raise_flag", LINE(1, 1, KP_BUFFER(buffer))));
        for (int i = 0; i < 30000 && __atomic_load_n(&flag, __ATOMIC_RELAXED) != round; i++)
            usleep(1000);
        started &= __atomic_load_n(&flag, __ATOMIC_RELAXED) == round;
        usleep(100000);
    }
    tap_ok(started, "work starts though nobody waits");
    finish(r);
    kp_buffer_release(buffer);
}

static bool is_mapped(uint64_t address)
{
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    unsigned char resident;

    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return mincore((void *)(uintptr_t)(address / page * page), 1, &resident) == 0;
}

static void test_prompt_release(rig r)
{
    kp_buffer *large = zeros(r, 32 << 20);
    uint64_t address = kp_buffer_address(large);
    bool was_mapped = is_mapped(address);
    kp_event *done = record(r);

    kp_buffer_release(large);
    MUST(kp_event_wait(done, KP_FOREVER, &problem));
    tap_ok(was_mapped && !is_mapped(address), "a released buffer goes when its work is done");
    kp_event_release(done);
}

typedef struct sharer {
    rig shared;
    kp_buffer *common;
    uint32_t block;
    int32_t result;
} sharer;

static void *share(void *data)
{
    sharer *self = data;
    rig own = self->shared;

    MUST(kp_device_open(own.context, rig_backend(), 0, &own.device, &problem));
    own = with_new_queue(own);
    kp_buffer *buffer = zeros(own, sizeof(int32_t) * 8 * self->block);
    for (int32_t i = 1; i <= ROUNDS; i++) {
        MUST(launch(own, "add", LINE(8, self->block, KP_BUFFER(buffer), KP_VALUE(int32_t, i))));
        MUST(
            launch(self->shared, "add", LINE(1, 1, KP_BUFFER(self->common), KP_VALUE(int32_t, 1))));
        if (i % 7 == 0)
            follow(own, self->shared);
        if (i % 11 == 0)
            finish(i % 2 ? own : self->shared);
    }
    self->result = element(own, buffer, 8 * self->block - 1);
    kp_buffer_release(buffer);
    kp_queue_release(own.queue);
    kp_device_release(own.device);
    return NULL;
}

static void test_threads(rig r)
{
    kp_buffer *common = zeros(r, sizeof(int32_t));
    pthread_t threads[THREADS];
    sharer sharers[THREADS];
    bool right = true;

    for (uint32_t i = 0; i < THREADS; i++) {
        sharers[i] = (sharer){r, common, 5 + i % 2, 0};
        MUST(pthread_create(&threads[i], NULL, share, &sharers[i]));
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        right &= sharers[i].result == ROUNDS * (ROUNDS + 1) / 2;
    }
    tap_ok(right && element(r, common, 0) == THREADS * ROUNDS,
           "threads share a module, a device and a queue");
    kp_buffer_release(common);
}

/* With work still queued, releases each kind of object in turn first, and each in turn last. */
static void test_release_order(void)
{
    enum { KINDS = 7 };
    bool right = true;

    for (int first = 0; first < KINDS; first++) {
        rig r = open_rig();
        kp_buffer *buffer = zeros(r, 256);
        kp_kernel *kernel;
        int32_t result = 0;

        MUST(kp_kernel_find(r.module, "add", &kernel, &problem));
        MUST(launch(r, "add", LINE(64, 1, KP_BUFFER(buffer), KP_VALUE(int32_t, 7))));
        MUST(kp_queue_read(r.queue, buffer, 252, &result, sizeof result, &problem));
        kp_event *event = record(r);
        for (int i = 0; i < KINDS; i++) {
            int kind = (first + i) % KINDS;
            kp_context_release(kind == 0 ? r.context : NULL);
            kp_device_release(kind == 1 ? r.device : NULL);
            kp_module_release(kind == 2 ? r.module : NULL);
            kp_kernel_release(kind == 3 ? kernel : NULL);
            kp_buffer_release(kind == 4 ? buffer : NULL);
            kp_queue_release(kind == 5 ? r.queue : NULL);
            kp_event_release(kind == 6 ? event : NULL);
        }
        right &= result == 7;
    }
    tap_ok(right, "objects can be released in any order, and queued work still ends");
}

static rlim_t address_space_in_use(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");

    MUST(!file || !fgets(line, sizeof line, file));
    fclose(file);
    return strtoull(line, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void test_no_scratch(void)
{
    rig r = open_rig();
    rig later = with_new_queue(r);
    kp_buffer *data = zeros(r, 8);
    const kp_launch *shape = LINE(1, 1024, KP_BUFFER(data));
    kp_kernel *kernel;
    struct rlimit usual;

    MUST(kp_kernel_find(r.module, "large_private", &kernel, &problem));
    MUST(kp_queue_prepare(r.queue, kernel, shape, &problem));
    finish(r);
    getrlimit(RLIMIT_AS, &usual);
    MUST(
        setrlimit(RLIMIT_AS, &(struct rlimit){address_space_in_use() + (8 << 20), usual.rlim_max}));
    MUST(kp_queue_launch(r.queue, kernel, shape, &problem));
    kp_status status = kp_queue_finish(r.queue, KP_FOREVER, &problem);
    MUST(setrlimit(RLIMIT_AS, &usual));
    tap_ok(failed(status, KP_ERROR_NO_MEMORY, "did not run"), "no memory for a block is an error");
    follow(later, r);
    tap_ok(failed(kp_queue_finish(later.queue, KP_FOREVER, &problem), KP_ERROR_NO_MEMORY,
                  "did not run"),
           "a queue that waits for that work reports it too");
    kp_kernel_release(kernel);
    kp_buffer_release(data);
    kp_queue_release(later.queue);
    close_rig(r);
}

static void test_any_device(rig r)
{
    test_order(r);
    if (wraps_host_memory(r))
        test_start_without_wait(r);
    test_threads(r);
}

/* These count on queues that run side by side, and on buffers in the host's address space. */
static void test_cpu(void)
{
    static const char *const thread_counts[] = {"1", "4"};

    for (size_t i = 0; i < KP_COUNT_OF(thread_counts); i++) {
        setenv("KERNPIPE_CPU_THREADS", thread_counts[i], 1);
        rig r = open_rig();
        tap_ok(kp_device_describe(r.device)->compute_units == (uint32_t)(*thread_counts[i] - '0'),
               "the pool has %s threads", thread_counts[i]);
        test_any_device(r);
        test_waiting(r);
        test_prompt_release(r);
        close_rig(r);
    }
    test_no_scratch();
}

int main(void)
{
    if (is_on_cpu()) {
        test_cpu();
    } else {
        rig r = open_rig();
        test_any_device(r);
        close_rig(r);
    }
    test_release_order();
    return tap_done();
}
