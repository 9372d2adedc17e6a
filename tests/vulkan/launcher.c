/* The launcher on the mock driver: memory, batches, clocks, the cache, and a lost device. */
#include "../unit/rig.h"
#include "mock.h"

#include <malloc.h>

#define KERNEL(name)                                                            \
    "func.func @" name "(%p: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {\n" \
    "  llvm.store %n, %p : i32, !llvm.ptr<1>\n  func.return\n}\n"
#define ONE_THREAD(n) LINE(1, 1, KP_BUFFER(NULL), KP_VALUE(int32_t, n))
#define MIB (UINT64_C(1) << 20)

enum { BEST, SECOND };

static const char source[] = KERNEL("quick") KERNEL("endless");

static void reset_mock(void)
{
    mock = (mock_gpu){.device_count = MOCK_DEVICES,
                      .objects = mock.objects,
                      .launch_ns = 2000,
                      .driver = VK_DRIVER_ID_MESA_RADV};
}

static kp_status try_opening(rig *r, kp_context *context, uint32_t index)
{
    *r = (rig){.context = context};
    MUST(kp_module_load_memory(context, "mock.mlir", source, strlen(source), NULL, &r->module,
                               &problem));
    kp_status status = kp_device_open(context, "vulkan", index, &r->device, &problem);
    return status ? status : kp_queue_create(r->device, &r->queue, &problem);
}

static rig open_mock(uint32_t index)
{
    rig r;

    reset_mock();
    MUST(try_opening(&r, create_context(), index));
    return r;
}

static bool is_refused(const char *text)
{
    rig r;
    bool matches = failed(try_opening(&r, create_context(), BEST), KP_ERROR_NO_DEVICE, text);

    close_rig(r);
    return matches;
}

static void test_devices(void)
{
    reset_mock();
    mock.device_count = 0;
    tap_ok(is_refused("drivers found no device"), "a driver with no device is an error");
    mock.device_count = MOCK_DEVICES;
    mock.lacks_addresses = true;
    tap_ok(is_refused("old mock has Vulkan 1.1, and 1.2 is needed") &&
               is_refused("discrete mock lacks buffer device addresses"),
           "each unsuitable device is named with what it lacks");

    rig best = open_mock(BEST);
    rig second = open_mock(SECOND);
    tap_ok(!strcmp(kp_device_describe(best.device)->name, "discrete mock") &&
               !strcmp(kp_device_describe(second.device)->name, "integrated mock"),
           "the best device comes first, and an unsuitable one is left out");
    close_rig(best);
    close_rig(second);
}

static void test_small_buffers(void)
{
    enum { COUNT = 5000 };
    static kp_buffer *buffers[COUNT];
    static uint32_t seen[COUNT];
    rig r = open_mock(BEST);
    bool right = true;

    /* The second round fills the holes that it makes with buffers of other sizes. */
    for (uint32_t step = 1; step <= 3; step += 2) {
        for (uint32_t i = 0; i < COUNT; i += step) {
            uint64_t size = 4 + UINT64_C(4) * (i * step * 37 % 500);
            kp_buffer_release(buffers[i]);
            MUST(kp_buffer_create(r.device, size, &buffers[i], &problem));
            MUST(kp_queue_fill(r.queue, buffers[i], 0, size, &i, sizeof i, &problem));
        }
        finish(r);
    }
    for (uint32_t i = 0; i < COUNT; i++)
        MUST(kp_queue_read(r.queue, buffers[i], i % 2 ? 0 : kp_buffer_size(buffers[i]) - 4,
                           &seen[i], 4, &problem));
    finish(r);
    for (uint32_t i = 0; i < COUNT; i++)
        right &= seen[i] == i && kp_buffer_address(buffers[i]) % 256 == 0;
    tap_ok(right && mock.allocations < 32, "small buffers share allocations, and do not overlap");
    tap_ok(mock.bytes[MOCK_LOCAL_MEMORY] && mock.bytes[MOCK_CACHED_MEMORY] &&
               !mock.bytes[MOCK_SYSTEM_MEMORY] && !mock.bytes[MOCK_INCOHERENT_MEMORY] &&
               !mock.bytes[MOCK_UNCACHED_MEMORY] && !mock.bytes[MOCK_WINDOW_MEMORY],
           "buffers are in the device's large heap, and staging is cached and coherent");
    for (uint32_t i = 0; i < COUNT; i++)
        kp_buffer_release(buffers[i]);
    close_rig(r);
}

static void test_large_buffer(uint32_t index)
{
    const uint64_t size = 40 * MIB;
    const uint64_t start = MOCK_ALLOCATION_BYTES - size / 2 + 3;
    rig r = open_mock(index);
    uint32_t *sent = kp_allocate(size, 1);
    uint32_t *seen = kp_allocate(size, 1);
    kp_buffer *large;
    kp_buffer *more;
    uint64_t free_bytes;

    for (uint32_t i = 0; i < size / sizeof i; i++)
        sent[i] = i;
    MUST(kp_buffer_create(r.device, 150 * MIB + 1, &large, &problem));
    MUST(kp_queue_write(r.queue, large, start, sent, size, &problem));
    MUST(kp_queue_read(r.queue, large, start, seen, size, &problem));
    finish(r);
    tap_ok(!memcmp(sent, seen, size), "device %u makes a buffer past its allocation limit", index);
    MUST(kp_device_free_memory(r.device, &free_bytes, &problem));
    tap_ok(free_bytes > 49 * MIB && free_bytes < 50 * MIB, "free memory follows the budget");
    tap_ok(failed(kp_buffer_create(r.device, 100 * MIB, &more, &problem), KP_ERROR_NO_MEMORY,
                  "104857600 bytes on") &&
               failed(kp_buffer_create(r.device, 60 * MIB, &more, &problem), KP_ERROR_NO_MEMORY,
                      "out of device memory"),
           "a buffer that does not fit is an error");
    kp_buffer_release(large);
    tap_ok(kp_buffer_create(r.device, MOCK_FREE_BYTES, &more, NULL) == KP_OK,
           "all memory can be had again after that");
    kp_buffer_release(more);
    kp_free(sent);
    kp_free(seen);
    close_rig(r);
}

static void test_host_memory(void)
{
    static char host[3 * MOCK_IMPORT_ALIGNMENT];
    char text[8] = "";
    rig r = open_mock(BEST);
    kp_buffer *plain = zeros(r, 8);
    kp_buffer *wrapped;

    MUST(kp_buffer_wrap(r.device, host + 4001, 5000, &wrapped, &problem));
    MUST(kp_queue_fill(r.queue, wrapped, 1, 6, "ab", 1, &problem));
    MUST(kp_queue_write(r.queue, plain, 0, host + 4002, 8, &problem));
    MUST(kp_queue_read(r.queue, plain, 3, text, 4, &problem));
    MUST(kp_queue_write(r.queue, wrapped, 4996, text, 4, &problem));
    finish(r);
    tap_ok(!host[4001] && !strcmp(host + 4002, "aaaaaa") && !strcmp(host + 8997, "aaa"),
           "memory is wrapped at any address, and copies see what earlier work left in it");
    kp_buffer_release(wrapped);
    mock.refuses_imports = true;
    tap_ok(failed(kp_buffer_wrap(r.device, host, 1, &wrapped, &problem), KP_ERROR_UNSUPPORTED,
                  "cannot wrap"),
           "memory that the driver does not take is refused as unsupported");
    kp_buffer_release(plain);
    close_rig(r);
}

static void test_two_queues(void)
{
    rig first = open_mock(BEST);
    rig second = first;
    kp_buffer *data = zeros(first, 4);
    kp_event *filled;

    MUST(kp_queue_create(first.device, &second.queue, &problem));
    MUST(kp_queue_fill(first.queue, data, 0, 4, &(int32_t){7}, 4, &problem));
    MUST(kp_queue_record(first.queue, &filled, &problem));
    MUST(kp_queue_after(second.queue, filled, &problem));
    tap_ok(element(second, data, 0) == 7, "a queue waits for another's event");
    kp_event_release(filled);
    kp_buffer_release(data);
    kp_queue_release(second.queue);
    close_rig(first);
}

static void launch_often(rig r, const char *name, int32_t argument, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        MUST(launch(r, name, ONE_THREAD(argument)));
    finish(r);
}

static void test_batches(void)
{
    rig r = open_mock(BEST);
    kp_event *events[2];
    int64_t ns;

    launch_often(r, "quick", 0, 1);
    mock.submissions = mock.launches = 0;
    launch_often(r, "quick", 0, 5000);
    tap_ok(mock.launches == 5000 && mock.submissions < 500, "short launches share submissions");

    mock.launch_ns = 50000000;
    launch_often(r, "endless", 0, 100);
    launch_often(r, "endless", 0, 100);
    tap_ok(mock.longest_submission_ns == mock.launch_ns, "long launches are submitted one by one");
    launch_often(r, "quick", 1, 200);
    tap_ok(!mock.is_lost, "a kernel that new arguments make slow does not wake the watchdog");

    mock.clock = (UINT64_C(1) << MOCK_CLOCK_BITS) - 5;
    MUST(kp_queue_record(r.queue, &events[0], &problem));
    MUST(launch(r, "endless", ONE_THREAD(0)));
    MUST(kp_queue_record(r.queue, &events[1], &problem));
    tap_ok(failed(kp_event_wait(events[1], 0, &problem), KP_ERROR_TIMEOUT, "not done") &&
               failed(kp_queue_finish(r.queue, 1000, &problem), KP_ERROR_TIMEOUT, "not done"),
           "waits for a running kernel time out");
    MUST(kp_event_elapsed(events[0], events[1], &ns, &problem));
    tap_ok(ns == 50000000, "events give nanoseconds, also where the clock wraps");
    kp_event_release(events[0]);
    kp_event_release(events[1]);
    close_rig(r);
}

static void test_loss(void)
{
    rig r = open_mock(BEST);
    kp_buffer *buffer = zeros(r, 4);
    kp_buffer *another;
    kp_queue *queue;
    int32_t value = 5;

    launch_often(r, "quick", 0, 1);
    mock.launch_ns = UINT64_C(2) * MOCK_WATCHDOG_NS;
    MUST(launch(r, "endless", ONE_THREAD(0)));
    MUST(kp_queue_read(r.queue, buffer, 0, &value, sizeof value, &problem));
    tap_ok(failed(kp_queue_finish(r.queue, KP_FOREVER, &problem), KP_ERROR_KERNEL,
                  "discrete mock was lost while running kernel 'endless':") &&
               value == 5,
           "a lost device is an error that names the kernel");
    tap_ok(failed(launch(r, "quick", ONE_THREAD(0)), KP_ERROR_KERNEL, "'endless'") &&
               failed(kp_queue_write(r.queue, buffer, 0, &value, 4, &problem), KP_ERROR_KERNEL,
                      "'endless'") &&
               failed(kp_buffer_create(r.device, 4, &another, &problem), KP_ERROR_KERNEL,
                      "'endless'") &&
               failed(kp_queue_create(r.device, &queue, &problem), KP_ERROR_KERNEL, "'endless'"),
           "later calls fail with that cause");
    kp_buffer_release(buffer);
    close_rig(r);
}

static void test_cache(void)
{
    kp_context_options options = {.size = sizeof options, .cache_folder = "pipelines"};
    uint64_t compilations[3];

    for (uint32_t i = 0; i < KP_COUNT_OF(compilations); i++) {
        kp_context *context;
        rig r;
        reset_mock();
        MUST(kp_context_create(&options, &context, &problem));
        MUST(try_opening(&r, context, i < 2 ? BEST : SECOND));
        launch_often(r, "quick", 0, 1);
        compilations[i] = mock.compilations;
        close_rig(r);
    }
    tap_ok(compilations[0] == 1 && compilations[1] == 0 && compilations[2] == 1,
           "a pipeline is kept for the next context, and not for another device");
}

/* Failures */

static kp_status do_everything(rig r, kp_buffer *buffers[2], kp_event **event, char *seen)
{
    kp_status status = kp_buffer_create(r.device, 100, &buffers[0], &problem);

    if (!status)
        status = kp_buffer_create(r.device, 100 * MIB, &buffers[1], &problem);
    if (!status)
        status = kp_queue_write(r.queue, buffers[0], 0, "right", 6, &problem);
    if (!status)
        status = launch(r, "quick", ONE_THREAD(0));
    if (!status)
        status = kp_queue_record(r.queue, event, &problem);
    if (!status)
        status = kp_queue_copy(r.queue, buffers[1], 90 * MIB, buffers[0], 0, 6, &problem);
    if (!status)
        status = kp_queue_read(r.queue, buffers[1], 90 * MIB, seen, 6, &problem);
    return status ? status : kp_queue_finish(r.queue, KP_FOREVER, &problem);
}

/* The work either gives the right result, or fails with the cause. */
static bool survives(VkResult failure, int64_t call)
{
    kp_buffer *buffers[2] = {NULL, NULL};
    kp_event *event = NULL;
    char seen[6] = "";
    rig r;

    reset_mock();
    mock.failure = failure;
    mock.calls_to_failure = call;
    kp_status status = try_opening(&r, create_context(), BEST);
    if (!status)
        status = do_everything(r, buffers, &event, seen);
    kp_event_release(event);
    kp_buffer_release(buffers[0]);
    kp_buffer_release(buffers[1]);
    close_rig(r);
    if (!status)
        return strcmp(seen, "right") == 0;
    if (failure == VK_ERROR_DEVICE_LOST)
        return failed(status, KP_ERROR_KERNEL, "was lost");
    /* The first call makes the instance, and the loader drops a driver that cannot. */
    if (call == 1)
        return failed(status, KP_ERROR_NO_DEVICE, "Vulkan");
    return failed(status, KP_ERROR_NO_MEMORY, "out of device memory");
}

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();

    return heap.uordblks + heap.hblkhd;
}

/* The first sweep is not weighed, as the C library keeps some things for good. */
static void test_failures(VkResult failure, const char *what)
{
    size_t before = 0;
    int64_t call = 0;
    bool right = true;

    for (int sweep = 0; sweep < 2; sweep++) {
        before = heap_in_use();
        call = 0;
        do
            right &= survives(failure, ++call);
        while (mock.calls_to_failure <= 0);
    }
    size_t after = heap_in_use();
    printf("# %d calls; %zu bytes in use before, and %zu after\n", (int)call - 1, before, after);
    tap_ok(right && call > 5, "each call in turn %s, and that is reported or made good", what);
    /* Blocks vary a little with where they land. A leak is 32 bytes or more each time. */
    tap_ok(after < before + 256 && mock.objects == 0, "nothing leaks then");
}

/* This comes last, as the instance then stays. */
static void test_lasting_instance(void)
{
    bool right = true;

    reset_mock();
    mock.driver = VK_DRIVER_ID_NVIDIA_PROPRIETARY;
    for (int i = 0; i < 3; i++) {
        rig r;
        MUST(try_opening(&r, create_context(), BEST));
        close_rig(r);
        right &= mock.objects == 1;
    }
    tap_ok(right, "with NVIDIA's driver, one instance serves every context, and all else is freed");
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "failures") == 0) {
        test_failures(VK_ERROR_OUT_OF_DEVICE_MEMORY, "runs out of memory");
        test_failures(VK_ERROR_DEVICE_LOST, "loses the device");
        test_loss();
    } else {
        test_devices();
        test_small_buffers();
        test_large_buffer(BEST);
        test_large_buffer(SECOND);
        test_host_memory();
        test_two_queues();
        test_batches();
        test_cache();
    }
    tap_ok(mock.objects == 0, "every object of the driver was destroyed");
    test_lasting_instance();
    return tap_done();
}
