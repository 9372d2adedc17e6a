/* Devices, buffers, arguments, and the checks of a launch. */
#include "rig.h"

#include <fenv.h>

static void test_devices(rig r)
{
    kp_device *again;
    uint64_t free_bytes;

    MUST(kp_device_open(r.context, rig_backend(), 0, &again, &problem));
    tap_ok(again == r.device, "opening a device twice gives one object");
    kp_device_release(again);
    tap_ok(failed(kp_device_open(r.context, rig_backend(), 64, &again, &problem),
                  KP_ERROR_NO_DEVICE, "no device 64") &&
               failed(kp_device_open(r.context, NULL, 99, &again, &problem), KP_ERROR_NO_DEVICE,
                      "no device 99"),
           "a device that is not there is refused");
    MUST(kp_device_free_memory(r.device, &free_bytes, &problem));
    tap_ok(free_bytes > 0 && free_bytes <= kp_device_describe(r.device)->memory_bytes,
           "free memory is part of all memory");
}

static void test_transfers(rig r)
{
    enum { COUNT = 700001 };
    const uint64_t pattern = UINT64_C(0x0102030405060708);
    const size_t size = COUNT * sizeof pattern;
    uint64_t *host = kp_allocate(COUNT, sizeof pattern);
    kp_buffer *from = zeros(r, size);
    kp_buffer *to = zeros(r, size);
    size_t wrong = 0;

    tap_ok(kp_buffer_address(from) % 128 == 0 && kp_buffer_address(to) % 128 == 0,
           "large buffers are aligned");
    if (is_on_cpu())
        tap_ok((kp_buffer_address(from) - kp_buffer_address(to)) % 4096 != 0, "they are staggered");
    for (size_t i = 0; i < COUNT; i++)
        host[i] = i;
    MUST(kp_queue_write(r.queue, from, 0, host, size, &problem));
    MUST(kp_queue_fill(r.queue, from, 80, UINT64_C(8) * 100001, &pattern, 8, &problem));
    MUST(kp_queue_copy(r.queue, to, 8, from, 16, size - 24, &problem));
    MUST(kp_queue_read(r.queue, to, 0, host, size, &problem));
    finish(r);
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t copied = i + 1 >= 10 && i + 1 < 100011 ? pattern : i + 1;
        wrong += host[i] != (i == 0 || i >= COUNT - 2 ? 0 : copied);
    }
    tap_ok(wrong == 0, "large writes, fills, copies and reads touch just their ranges");

    tap_ok(failed(kp_queue_read(r.queue, to, UINT64_MAX, host, 2, &problem), KP_ERROR_INVALID,
                  "past its end") &&
               failed(kp_queue_write(r.queue, to, 1, host, size, &problem), KP_ERROR_INVALID,
                      "past its end"),
           "a range past the end is refused");
    tap_ok(failed(kp_queue_copy(r.queue, to, 0, to, 7, 8, &problem), KP_ERROR_INVALID, "overlap"),
           "an overlapping copy is refused");
    tap_ok(failed(kp_queue_fill(r.queue, to, 0, 6, "abc", 3, &problem), KP_ERROR_INVALID, "1, 2") &&
               failed(kp_queue_fill(r.queue, to, 2, 4, "abc", 4, &problem), KP_ERROR_INVALID,
                      "multiples"),
           "an odd fill is refused");
    kp_buffer_release(from);
    kp_buffer_release(to);
    tap_ok(
        failed(kp_buffer_create(r.device, UINT64_MAX, &to, &problem), KP_ERROR_NO_MEMORY, "limit"),
        "a buffer that is too large is an error");
    kp_free(host);
}

static void test_grid(rig r)
{
    enum { WIDTH = 7, HEIGHT = 5, DEPTH = 11 };
    static int32_t out[DEPTH][HEIGHT][WIDTH];
    kp_buffer *buffer;
    size_t wrong = 0;

    if (wraps_host_memory(r))
        MUST(kp_buffer_wrap(r.device, out, sizeof out, &buffer, &problem));
    else
        buffer = zeros(r, sizeof out);
    kp_launch shape = {sizeof shape,
                       3,
                       {WIDTH, HEIGHT, DEPTH},
                       {1, 1, 1},
                       .arguments = ARGUMENTS(KP_BUFFER(buffer))};
    MUST(launch(r, "number_blocks", &shape));
    shape.grid[1] = 0;
    MUST(launch(r, "number_blocks", &shape));
    if (!wraps_host_memory(r))
        MUST(kp_queue_read(r.queue, buffer, 0, out, sizeof out, &problem));
    finish(r);
    for (int i = 0; i < WIDTH * HEIGHT * DEPTH; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH % HEIGHT;
        int z = i / WIDTH / HEIGHT;
        wrong += out[z][y][x] != x + 1000 * y + 1000000 * z + 1;
    }
    tap_ok(wrong == 0,
           "each block runs once, on wrapped memory if any, and an empty grid runs none");
    shape.grid[1] = 65536;
    tap_ok(failed(launch(r, "number_blocks", &shape), KP_ERROR_UNSUPPORTED, "65536 blocks in y"),
           "a grid that is too large is refused");
    shape.dimensions = 0;
    tap_ok(failed(launch(r, "number_blocks", &shape), KP_ERROR_INVALID, "dimensions is not set"),
           "sizes that would be ignored are refused");
    kp_buffer_release(buffer);
}

static void test_arguments(rig r, kp_buffer *out)
{
    static const int32_t large[600] = {[0] = 20, [599] = 300};
    kp_argument table = {sizeof table, .value = large, .bytes = sizeof large};
    kp_argument shifted = {sizeof shifted, .buffer = out, .offset = 40};
    int32_t amount = 5;
    kp_argument constant = {sizeof constant, KP_ARGUMENT_CONSTANT, .value = &amount, .bytes = 4};

    MUST(launch(r, "by_value",
                LINE(1, 1, KP_BUFFER(out), KP_VALUE(int8_t, 1), &table,
                     KP_VALUE(int64_t, INT64_C(4000) << 32))));
    tap_ok(element(r, out, 0) == 4321, "a large struct passes between scalars");

    MUST(launch(r, "pieces", LINE(1, 3, KP_BUFFER(out), KP_SHARED(3), KP_SHARED(12))));
    tap_ok(element(r, out, 0) == 202 && element(r, out, 1) == 101,
           "shared parameters get pieces of their own");

    MUST(launch(r, "add", LINE(1, 1, &shifted, &constant)));
    amount = -700;
    MUST(launch(r, "add", LINE(1, 1, &shifted, &constant)));
    amount = 5;
    MUST(launch(r, "add", LINE(1, 1, &shifted, &constant)));
    tap_ok(element(r, out, 10) == -690, "offsets work, and each constant gets its own code");

    kp_launch *offset = LINE(1, 1, KP_BUFFER(out), KP_VALUE(int32_t, 9));
    MUST(launch(r, "add", offset));
    offset->global_offset[0] = 12;
    MUST(launch(r, "add", offset));
    tap_ok(element(r, out, 12) == 9, "a global offset counts after a launch that had none");

    MUST(launch(r, "is_null", LINE(1, 1, KP_BUFFER(out), KP_BUFFER(NULL))));
    tap_ok(element(r, out, 0) == -1, "a null pointer passes");
    MUST(launch(r, "is_null",
                LINE(1, 1, KP_BUFFER(out), KP_VALUE(uint64_t, kp_buffer_address(out) + 40))));
    tap_ok(element(r, out, 0) == -690, "a raw address passes");

    MUST(launch(r, "fixed", LINE(1, 0, KP_BUFFER(out))));
    tap_ok(element(r, out, 0) == 8, "a block of zeros asks for the required shape");

    MUST(launch(r, "count", LINE(1, 1, KP_BUFFER(out))));
    MUST(launch(r, "count", LINE(1, 1, KP_BUFFER(out))));
    MUST(launch(r, "peek", LINE(1, 1, KP_BUFFER(out))));
    tap_ok(element(r, out, 0) == 42,
           "a module's variables are set once, and its kernels share them");
}

static void test_rounding(rig r, kp_buffer *out)
{
    kp_launch *shape = LINE(1, 1, KP_BUFFER(out), KP_VALUE(float, 1.0F), KP_VALUE(float, 0x1p-30F));

    MUST(launch(r, "sum", shape));
    finish(r);
    fesetround(FE_UPWARD);
    MUST(launch(r, "sum", shape));
    tap_ok(element(r, out, 0) == 0x3f800000 && fegetround() == FE_UPWARD,
           "kernels round to nearest, and the caller's mode is kept");
    fesetround(FE_TONEAREST);
}

static void test_refusals(rig r, kp_buffer *out)
{
    const kp_argument *data = KP_BUFFER(out);
    const kp_argument *one = KP_VALUE(int32_t, 1);
    const kp_argument past = {sizeof past, .buffer = out, .offset = kp_buffer_size(out) + 1};
    const struct {
        const char *kernel;
        const kp_launch *shape;
        kp_status status;
        const char *text;
    } cases[] = {
        {"add", LINE(1, 1, data), KP_ERROR_INVALID, "takes 2 arguments, but was given 1"},
        {"add", LINE(1, 1, data, one, one), KP_ERROR_INVALID, "kernels.cl:2:"},
        {"add", LINE(0, 1, data), KP_ERROR_INVALID, "\nkernel void add(global int *data"},
        {"add", LINE(1, 1, one, one), KP_ERROR_INVALID, "1 ('data'): it must be a buffer"},
        {"add", LINE(1, 1, KP_SHARED(8), one), KP_ERROR_INVALID, "not a size of shared memory"},
        {"add", LINE(1, 1, data, data), KP_ERROR_INVALID, "must be a value (i32), not a buffer"},
        {"add", LINE(1, 1, data, KP_VALUE(double, 1)), KP_ERROR_INVALID, "4 bytes (i32), not 8"},
        {"add", LINE(1, 1, &past, one), KP_ERROR_INVALID, "past the end"},
        {"add", LINE(1, 0, data, one), KP_ERROR_INVALID, "empty block"},
        {"add", LINE(1, 1 << 20, data, one), KP_ERROR_UNSUPPORTED, "too large"},
        {"add", LINE(1U << 31, 1, data, one), KP_ERROR_UNSUPPORTED, "2147483647"},
        {"fixed", LINE(1, 4, data), KP_ERROR_INVALID, "requires a block of 8x1x1, not 4x1x1"},
        {"pieces", LINE(1, 3, data, data, data), KP_ERROR_INVALID, "size of shared"},
        {"pieces", LINE(1, 3, data, KP_SHARED(UINT64_MAX), KP_SHARED(12)), KP_ERROR_UNSUPPORTED,
         "too much shared memory"},
    };

    for (size_t i = 0; i < KP_COUNT_OF(cases); i++)
        tap_ok(failed(launch(r, cases[i].kernel, cases[i].shape), cases[i].status, cases[i].text),
               "bad launch %zu of %s is refused with its cause", i, cases[i].kernel);

    rig other = open_rig();
    tap_ok(failed(launch(other, "add", LINE(1, 1, data, one)), KP_ERROR_INVALID, "another device"),
           "a buffer of another device is refused");
    close_rig(other);
}

int main(void)
{
    rig r = open_rig();
    kp_buffer *out = zeros(r, 64);

    test_devices(r);
    test_transfers(r);
    test_grid(r);
    test_arguments(r, out);
    test_rounding(r, out);
    test_refusals(r, out);
    kp_buffer_release(out);
    close_rig(r);
    return tap_done();
}
