/* Runs a CUDA kernel on the best device here: cc saxpy.c $(pkg-config --cflags --libs kernpipe) */
#include <err.h>
#include <kernpipe.h>
#include <stdio.h>

int main(void)
{
    const char text[] = "__global__ void saxpy(float a, float *x, float *y)"
                        "{ y[threadIdx.x] += a * x[threadIdx.x]; }";
    float x[] = {1, 2, 3, 4}, y[] = {10, 20, 30, 40};
    kp_error *e = NULL;
    kp_context *context;
    kp_device *device;
    kp_queue *queue;
    kp_module *module;
    kp_kernel *kernel;
    kp_buffer *xs, *ys;

    if (kp_context_create(NULL, &context, &e) || kp_device_open(context, NULL, 0, &device, &e) ||
        kp_module_load_memory(context, "saxpy.cu", text, sizeof text - 1, NULL, &module, &e) ||
        kp_kernel_find(module, "saxpy", &kernel, &e) || kp_queue_create(device, &queue, &e) ||
        kp_buffer_create(device, 16, &xs, &e) || kp_queue_write(queue, xs, 0, x, 16, &e) ||
        kp_buffer_create(device, 16, &ys, &e) || kp_queue_write(queue, ys, 0, y, 16, &e))
        errx(1, "%s", kp_error_text(e));
    const kp_argument *all[] = {KP_VALUE(float, 2), KP_BUFFER(xs), KP_BUFFER(ys), NULL};
    kp_launch run = {sizeof run, .dimensions = 1, .grid = {1}, .block = {4}, .arguments = all};
    if (kp_queue_launch(queue, kernel, &run, &e) || kp_queue_read(queue, ys, 0, y, 16, &e) ||
        kp_queue_finish(queue, KP_FOREVER, &e))
        errx(1, "%s", kp_error_text(e));
    printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
}
