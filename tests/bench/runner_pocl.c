/* Runs jobs on PoCL's CPU device, through the OpenCL interface and with its default options. */
#include "runner.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static void require(cl_int result, const char *step)
{
    if (result != CL_SUCCESS)
        errx(1, "PoCL could not %s: OpenCL error %d", step, result);
}

static cl_platform_id find_platform(void)
{
    cl_platform_id platforms[16];
    cl_uint count;

    if (clGetPlatformIDs(KP_COUNT_OF(platforms), platforms, &count) != CL_SUCCESS)
        count = 0;
    for (cl_uint i = 0; i < count && i < KP_COUNT_OF(platforms); i++) {
        char name[256] = "";

        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strcmp(name, "Portable Computing Language") == 0)
            return platforms[i];
    }
    errx(77, "PoCL is not installed; --peer none runs kernpipe alone");
}

static const char *open_device(const struct runner_options *options)
{
    static char label[512];
    char name[256], version[128];

    (void)options;
    require(clGetDeviceIDs(find_platform(), CL_DEVICE_TYPE_CPU, 1, &device, NULL), "find a CPU");
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    require(status, "create a context");
    queue = clCreateCommandQueue(context, device, 0, &status);
    require(status, "create a queue");
    require(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL), "name its device");
    require(clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof version, version, NULL),
            "give its version");
    snprintf(label, sizeof label, "%s, version %s", name, version);
    return label;
}

static void close_device(void)
{
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

static void *load_program(const char *path, const char *passes)
{
    (void)passes;

    char *source = read_text(path), log[4096] = "";
    cl_program program =
        clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &status);

    free(source);
    require(status, "read a source");
    if (clBuildProgram(program, 1, &device, "", NULL, NULL) == CL_SUCCESS)
        return program;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    errx(1, "PoCL could not build %s\n%s", path, log);
}

static void release_program(void *program)
{
    clReleaseProgram(program);
}

static void *find_kernel(void *program, const char *name)
{
    cl_kernel kernel = clCreateKernel(program, name, &status);

    require(status, "find a kernel");
    return kernel;
}

static void release_kernel(void *kernel)
{
    clReleaseKernel(kernel);
}

static void *create_buffer(size_t bytes)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);

    require(status, "create a buffer");
    return buffer;
}

static void release_buffer(void *buffer)
{
    clReleaseMemObject(buffer);
}

static void write_buffer(void *buffer, const void *data, size_t bytes)
{
    require(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL), "write");
}

static void read_buffer(void *buffer, void *data, size_t bytes)
{
    require(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL), "read");
}

static void launch_kernel(void *kernel, const struct launch *launch, void *const *buffers)
{
    size_t block[] = {launch->block.x, launch->block.y};
    size_t global[] = {launch->grid.x * block[0], launch->grid.y * block[1]};
    cl_uint dimensions = global[1] > 1 ? 2 : 1;

    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const struct argument *argument = &launch->arguments[i];

        if (argument->array)
            status = clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[argument->array->index]);
        else
            status = clSetKernelArg(kernel, i, sizeof argument->bits, &argument->bits);
        require(status, "set an argument");
    }
    require(clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, block, 0, NULL, NULL),
            "launch a kernel");
}

static void finish(void)
{
    require(clFinish(queue), "finish its queue");
}

const struct runner pocl_runner = {
    .name = "pocl",
    .extension = "cl",
    .cache_variable = "POCL_CACHE_DIR",
    .open = open_device,
    .close = close_device,
    .load_program = load_program,
    .release_program = release_program,
    .find_kernel = find_kernel,
    .release_kernel = release_kernel,
    .create_buffer = create_buffer,
    .release_buffer = release_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .launch = launch_kernel,
    .finish = finish,
};
