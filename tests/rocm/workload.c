/* Runs one of the benchmark's workloads once on the simulator, and checks its results. It runs on
 * kernpipe from NAME.cu, or straight on HIP from NAME.hsaco. With no arguments it lists the
 * workloads, each with its block. */
#include "../bench/bench.h"
#include "../hipsim/runtime/hip.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) ((call) ? errx(1, "%s failed", #call) : (void)0)

static void *load_program(const char *path, const char *passes)
{
    FILE *file = fopen(path, "re");
    static char image[1 << 20];
    hip_module *module;

    (void)passes;
    CHECK(!file || !fread(image, 1, sizeof image, file) || !feof(file));
    fclose(file);
    CHECK(hipModuleLoadData(&module, image));
    return module;
}

static void *find_kernel(void *program, const char *name)
{
    hip_function *function;

    CHECK(hipModuleGetFunction(&function, program, name));
    return function;
}

static void *create_buffer(size_t bytes)
{
    void *buffer;

    CHECK(hipMalloc(&buffer, bytes));
    return buffer;
}

static void write_buffer(void *buffer, const void *data, size_t bytes)
{
    CHECK(hipMemcpy(buffer, data, bytes, hipMemcpyHostToDevice));
}

static void read_buffer(void *buffer, void *data, size_t bytes)
{
    CHECK(hipMemcpy(data, buffer, bytes, hipMemcpyDeviceToHost));
}

static void launch_kernel(void *kernel, const struct launch *launch, void *const *buffers)
{
    void *values[MAX_ARGUMENTS];

    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const struct argument *given = &launch->arguments[i];
        values[i] = given->array ? (void *)&buffers[given->array->index] : (void *)&given->bits;
    }
    CHECK(hipModuleLaunchKernel(kernel, launch->grid.x, launch->grid.y, 1, launch->block.x,
                                launch->block.y, 1, 0, NULL, values, NULL));
}

static void finish(void)
{
    CHECK(hipDeviceSynchronize());
}

/* Only what one run needs. */
static const struct runner hip_runner = {
    .load_program = load_program,
    .find_kernel = find_kernel,
    .create_buffer = create_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .launch = launch_kernel,
    .finish = finish,
};

static void list_workloads(const struct workload *workload)
{
    for (; workload->name; workload++) {
        struct job job = {.size = SIZE_SMALL};

        workload->describe(&job);
        printf("%s %u %u\n", workload->name, job.launches->block.x, job.launches->block.y);
        job_free(&job);
    }
}

static const struct workload *find_workload(const struct workload *workload, const char *name)
{
    while (workload->name && strcmp(workload->name, name) != 0)
        workload++;
    return workload->name ? workload : NULL;
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        list_workloads(workloads);
        list_workloads(more_workloads);
        return 0;
    }

    const struct workload *workload =
        find_workload(strchr(argv[1], '/') ? more_workloads : workloads, argv[1]);
    if (argc != 5 || !workload)
        errx(2, "usage: workload [NAME FOLDER cu|hsaco small|normal]");

    bool is_ours = strcmp(argv[3], "hsaco") != 0;
    struct bench bench = {.sides = {is_ours ? &kernpipe_runner : &hip_runner},
                          .names = {is_ours ? "kernpipe" : "the code object"},
                          .folder = argv[2],
                          .extension = argv[3]};
    struct job job = {.size = strcmp(argv[4], "small") ? SIZE_NORMAL : SIZE_SMALL};

    setenv("KERNPIPE_HIP_LIBRARY", HIPSIM_PATH, 1);
    if (is_ours)
        kernpipe_runner.open(&(struct runner_options){.backend = "rocm"});
    else
        CHECK(hipInit(0));
    workload->describe(&job);

    struct instance instance = instance_load(&bench, 0, workload->name, &job);
    instance_fill(&instance);
    instance_run(&instance);
    return !instance_check(&instance);
}
