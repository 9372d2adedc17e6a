/* The kernel library through the application API. */
#include "../unit/rig.h"

#include <kernpipe/library.h>

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static kp_buffer *upload(rig r, const float *values, size_t size)
{
    kp_buffer *buffer = zeros(r, size);

    MUST(kp_queue_write(r.queue, buffer, 0, values, size, &problem));
    return buffer;
}

static kp_status shape(const kp_kernel *kernel, const kp_argument *const *arguments)
{
    return kp_kernel_shape(kernel, &(kp_launch){sizeof(kp_launch), .arguments = arguments},
                           &problem);
}

static void test_product(rig r, kp_kernel *kernel, kp_buffer *x, kp_buffer *c)
{
    kp_launch launch = {.size = sizeof launch,
                        .arguments = ARGUMENTS(KP_BUFFER(x), KP_BUFFER(x), KP_BUFFER(c),
                                               KP_VALUE(int32_t, 3), KP_VALUE(float, 2))};
    float got[6];

    MUST(kp_kernel_shape(kernel, &launch, &problem));
    MUST(kp_queue_launch(r.queue, kernel, &launch, &problem));
    MUST(kp_queue_read(r.queue, c, 0, got, sizeof got, &problem));
    finish(r);
    bool is_right = true;
    for (size_t i = 0; i < KP_COUNT_OF(got); i++)
        is_right &= got[i] == (float[]){14, 20, 30, 44, 46, 68}[i];
    tap_ok(is_right, "a kernel made for 4096 rows multiplies 3");
}

static void test_arguments(const kp_kernel *kernel, kp_buffer *x, kp_buffer *c)
{
    const kp_argument *in = KP_BUFFER(x);
    const kp_argument *out = KP_BUFFER(c);
    const kp_argument *three = KP_VALUE(int32_t, 3);
    const kp_argument *alpha = KP_VALUE(float, 1);
    const kp_argument *late = &(kp_argument){sizeof(kp_argument), .buffer = c, .offset = 4};

    tap_ok(failed(shape(kernel, ARGUMENTS(in, in, out, three)), KP_ERROR_INVALID, "takes 5"),
           "a missing argument is refused");
    tap_ok(failed(shape(kernel, ARGUMENTS(in, in, out, in, alpha)), KP_ERROR_INVALID, "('m')"),
           "so is a buffer for a size");
    tap_ok(failed(shape(kernel, ARGUMENTS(in, in, out, KP_VALUE(int32_t, -1), alpha)),
                  KP_ERROR_INVALID, "sizes from 0"),
           "and a negative size");
    tap_ok(failed(shape(kernel, ARGUMENTS(in, in, late, three, alpha)), KP_ERROR_INVALID,
                  "more elements in c"),
           "and a result that would end past its buffer");
    tap_ok(failed(shape(kernel, ARGUMENTS(in, KP_BUFFER(NULL), out, three, alpha)),
                  KP_ERROR_INVALID, "more elements in b"),
           "and a null pointer");
}

/* Only the two rows are ever touched. */
static void test_far_row(rig r, kp_buffer *c)
{
    static const uint16_t halves[] = {0x3c00, 0x4000, 0x4200}; /* 1, 2, 3 */
    const uint64_t far = UINT64_C(2) * 2147483656U;
    kp_kernel *kernel;
    kp_buffer *a;
    float got[2];

    MUST(kp_buffer_create(r.device, far + 4, &a, &problem));
    MUST(kp_queue_write(r.queue, a, 0, halves, 4, &problem));
    MUST(kp_queue_write(r.queue, a, far, halves + 1, 4, &problem));
    MUST(kp_library_load(r.device, "gemm",
                         SETTINGS("type=f16", "result=f32", "m=2", "n=1", "k=2", "lda=2147483656"),
                         &kernel, &problem));
    kp_launch launch = {.size = sizeof launch,
                        .arguments = ARGUMENTS(KP_BUFFER(a), KP_BUFFER(a), KP_BUFFER(c))};
    MUST(kp_kernel_shape(kernel, &launch, &problem));
    MUST(kp_queue_launch(r.queue, kernel, &launch, &problem));
    MUST(kp_queue_read(r.queue, c, 0, got, sizeof got, &problem));
    finish(r);
    tap_ok(got[0] == 5 && got[1] == 8, "a row past 2^31 elements is found");
    kp_kernel_release(kernel);
    kp_buffer_release(a);
}

int main(void)
{
    static const float values[] = {1, 2, 3, 4, 5, 6};
    rig r = {.context = create_context()};
    kp_kernel *kernel;

    MUST(kp_device_open(r.context, rig_backend(), 0, &r.device, &problem));
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    MUST(kp_library_load(r.device, "gemm", SETTINGS("n=2", "k=2", "alpha=any"), &kernel, &problem));
    kp_buffer *x = upload(r, values, sizeof values);
    kp_buffer *c = zeros(r, sizeof values);
    test_product(r, kernel, x, c);
    test_arguments(kernel, x, c);
    test_far_row(r, c);
    kp_kernel_release(kernel);
    tap_ok(failed(kp_library_load(r.device, NULL, NULL, &kernel, &problem), KP_ERROR_INVALID,
                  "has no kernel") &&
               !kernel,
           "a kernel needs a name");
    kp_buffer_release(x);
    kp_buffer_release(c);
    close_rig(r);
    return tap_done();
}
