/* Runs a CUDA kernel on the best device here: cc saxpy.c $(pkg-config --cflags --libs kernpipe)
 * A program that goes on running would also release each object. */
#include <err.h>
#include <kernpipe.h>
#include <stdio.h>

static const char text[] = "__global__ void saxpy(float a, const float *x, float *y)"
                           "{ y[threadIdx.x] += a * x[threadIdx.x]; }";

int main(void)
{
    float x[] = {1, 2, 3, 4}, y[] = {10, 20, 30, 40};
    kp_error *error = NULL;
    kp_context *context;
    kp_device *device;
    kp_queue *queue;
    kp_module *module;
    kp_kernel *kernel;
    kp_buffer *xs, *ys;

    if (kp_context_create(NULL, &context, &error) ||
        kp_device_open(context, NULL, 0, &device, &error) ||
        kp_queue_create(device, &queue, &error) ||
        kp_module_load_memory(context, "saxpy.cu", text, sizeof text - 1, NULL, &module, &error) ||
        kp_kernel_find(module, "saxpy", &kernel, &error) ||
        kp_buffer_create(device, sizeof x, &xs, &error) ||
        kp_buffer_create(device, sizeof y, &ys, &error))
        errx(1, "%s", kp_error_text(error));

    const kp_argument *all[] = {KP_VALUE(float, 2), KP_BUFFER(xs), KP_BUFFER(ys), NULL};
    kp_launch run = {sizeof run, .dimensions = 1, .grid = {1}, .block = {4}, .arguments = all};

    if (kp_queue_write(queue, xs, 0, x, sizeof x, &error) ||
        kp_queue_write(queue, ys, 0, y, sizeof y, &error) ||
        kp_queue_launch(queue, kernel, &run, &error) ||
        kp_queue_read(queue, ys, 0, y, sizeof y, &error) ||
        kp_queue_finish(queue, KP_FOREVER, &error))
        errx(1, "%s", kp_error_text(error));
    printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
}
