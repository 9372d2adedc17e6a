/* Checks a launch, lays out its arguments, and hands it to the interpreter when its turn comes. */
#include "module.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAX_ARGUMENT_BYTES 4096

/* HSA's kernel dispatch packet. */
typedef struct packet {
    uint16_t header;
    uint16_t dimensions;
    uint16_t block[4];
    uint32_t threads[3];
    uint32_t scratch_size;
    uint32_t lds_size;
    uint64_t kernel;
    uint64_t arguments;
    uint64_t unused[2];
} packet;

typedef struct launch {
    dispatch dispatch;
    hip_function *function;
    uint32_t dynamic_lds;
    size_t argument_size;
    uint8_t storage[];
} launch;

static bool is_hidden(const argument *place)
{
    return !strncmp(place->kind, "hidden_", strlen("hidden_"));
}

static int check_shape(const dispatch *job, const kernel_facts *facts)
{
    uint64_t threads = 1;

    for (unsigned axis = 0; axis < 3; axis++) {
        if (!job->grid[axis] || !job->block[axis] || job->block[axis] > MAX_BLOCK ||
            (uint64_t)job->grid[axis] * job->block[axis] > UINT32_MAX)
            return refuse(hipErrorInvalidConfiguration, "an axis of %u blocks of %u is impossible",
                          job->grid[axis], job->block[axis]);
        if (facts->required_block[axis] && facts->required_block[axis] != job->block[axis])
            misuse("'%s' was compiled for another block shape", facts->name);
        threads *= job->block[axis];
    }
    if (threads > MAX_BLOCK)
        return refuse(hipErrorInvalidConfiguration, "a block has %" PRIu64 " threads", threads);
    if (threads > facts->max_block)
        return refuse(hipErrorLaunchFailure, "'%s' allows %" PRIu64 " threads in a block",
                      facts->name, facts->max_block);
    return hipSuccess;
}

static void copy_packed(uint8_t *to, const kernel_facts *facts, void **extra)
{
    uint64_t needed = 0;

    if ((uintptr_t)extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER ||
        (uintptr_t)extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE ||
        (uintptr_t)extra[4] != HIP_LAUNCH_PARAM_END)
        misuse("`extra` must be {1, buffer, 2, &size, 3}");
    for (size_t i = 0; i < facts->argument_count; i++) {
        if (!is_hidden(&facts->arguments[i]))
            needed = facts->arguments[i].offset + facts->arguments[i].size;
    }

    size_t given = *(const size_t *)extra[3];

    if (given < needed)
        misuse("'%s' takes %" PRIu64 " bytes of arguments, and got %zu", facts->name, needed,
               given);
    if (needed)
        memcpy(to, extra[1], needed);
}

static void copy_arguments(uint8_t *to, const kernel_facts *facts, void **parameters, void **extra)
{
    if (parameters && extra)
        misuse("it takes parameters or `extra`, not both");
    if (extra) {
        copy_packed(to, facts, extra);
        return;
    }
    for (size_t i = 0; i < facts->argument_count; i++) {
        const argument *place = &facts->arguments[i];

        if (is_hidden(place))
            continue;
        if (!parameters || !parameters[i])
            misuse("argument %zu of '%s' is missing", i, facts->name);
        memcpy(to + place->offset, parameters[i], place->size);
    }
}

static bool names_axis(const char *kind, const char *prefix, unsigned *axis)
{
    size_t length = strlen(prefix);

    if (strncmp(kind, prefix, length) != 0)
        return false;
    *axis = kind[length] - 'x';
    return *axis < 3;
}

/* The rest are zero: offsets, remainders, and the buffers of services that are not simulated. */
static uint64_t hidden_value(const launch *pending, const char *kind)
{
    const dispatch *job = &pending->dispatch;
    unsigned axis;

    if (names_axis(kind, "hidden_block_count_", &axis))
        return job->grid[axis];
    if (names_axis(kind, "hidden_group_size_", &axis))
        return job->block[axis];
    if (!strcmp(kind, "hidden_grid_dims"))
        return 3;
    if (!strcmp(kind, "hidden_dynamic_lds_size"))
        return pending->dynamic_lds;
    if (!strcmp(kind, "hidden_shared_base"))
        return SHARED_APERTURE;
    if (!strcmp(kind, "hidden_private_base"))
        return PRIVATE_APERTURE;
    return !strcmp(kind, "hidden_queue_ptr") ? job->queue : 0;
}

static void set_hidden_arguments(launch *pending)
{
    const kernel_facts *facts = &pending->function->facts;

    for (size_t i = 0; i < facts->argument_count; i++) {
        const argument *place = &facts->arguments[i];
        uint64_t value = hidden_value(pending, place->kind);

        if (is_hidden(place) && place->size <= sizeof value)
            memcpy(pending->storage + place->offset, &value, place->size);
    }
}

static uint64_t expose(void *data, size_t size)
{
    return region_add(
        (region){.size = size, .data = data, .constant_size = size, .kind = REGION_INTERNAL});
}

static void write_counts(const dispatch *job)
{
    FILE *file = fopen(runtime.counts_file, "ae");

    if (!file)
        fault("cannot open HIPSIM_COUNTS, '%s'", runtime.counts_file);
    fprintf(file, "%s %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", job->name, job->instructions,
            job->idle_instructions, job->waves);
    if (fclose(file))
        fault("cannot write HIPSIM_COUNTS, '%s'", runtime.counts_file);
}

static void execute(launch *pending)
{
    dispatch *job = &pending->dispatch;
    uint32_t queue[32] = {[16] = SHARED_APERTURE, [17] = PRIVATE_APERTURE};
    packet header = {.dimensions = 3, .scratch_size = job->scratch_size, .lds_size = job->lds_size};

    job->arguments = header.arguments = expose(pending->storage, pending->argument_size);
    job->queue = expose(queue, sizeof queue);
    job->packet = expose(&header, sizeof header);
    header.kernel = job->code->address + pending->function->descriptor_offset;
    for (unsigned axis = 0; axis < 3; axis++) {
        header.block[axis] = job->block[axis];
        header.threads[axis] = job->block[axis] * job->grid[axis];
    }
    set_hidden_arguments(pending);
    dispatch_run(job);
    region_remove(job->packet);
    region_remove(job->queue);
    region_remove(job->arguments);
    if (job->trapped)
        runtime.failure = hipErrorLaunchFailure;
    if (runtime.counts_file)
        write_counts(job);
}

static void perform_launch(void *data)
{
    launch *pending = data;

    if (!runtime.failure)
        execute(pending);
    pending->function->module->pending_launches--;
    kp_free(pending);
}

static int size_memory(dispatch *job, const kernel_facts *facts, uint32_t dynamic_lds)
{
    uint64_t scratch = facts->scratch_size;

    if (facts->dynamic_stack && scratch < runtime.stack_size)
        scratch = runtime.stack_size;
    if (facts->lds_size + dynamic_lds > MAX_LDS)
        return refuse(hipErrorInvalidValue, "'%s' needs more LDS than there is", facts->name);
    if (scratch > runtime.architecture->max_scratch ||
        facts->argument_size > MAX_ARGUMENT_BYTES + 256)
        return refuse(hipErrorLaunchOutOfResources,
                      "'%s' has too much scratch or too many arguments", facts->name);
    job->lds_size = facts->lds_size + dynamic_lds;
    job->scratch_size = (scratch + 3) / 4 * 4;
    return hipSuccess;
}

int hipModuleLaunchKernel(hip_function *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z,
                          unsigned shared_bytes, hip_stream *stream, void **parameters,
                          void **extra)
{
    API_CALL;
    handle_check(function, "function");
    stream = stream_resolve(stream);
    if (stream_device(stream) != function->module->device)
        misuse("the stream and the module belong to different devices");

    const kernel_facts *facts = &function->facts;
    dispatch job = {
        .name = facts->name,
        .code = &function->module->code,
        .descriptor = function->descriptor,
        .entry = function->descriptor_offset + function->descriptor.entry_offset,
        .grid = {grid_x, grid_y, grid_z},
        .block = {block_x, block_y, block_z},
        .instruction_limit = runtime.instruction_limit,
    };
    int status = check_shape(&job, facts);

    if (!status)
        status = size_memory(&job, facts, shared_bytes);
    if (status || runtime.failure)
        return status ? status : runtime.failure;

    /* Compilers count on a segment of whole 16-byte units, and a scalar load may be 64 wide. */
    size_t size = (facts->argument_size + 15) / 16 * 16;
    launch *pending = kp_allocate(1, sizeof *pending + size + 64);

    pending->dispatch = job;
    pending->function = function;
    pending->dynamic_lds = shared_bytes;
    pending->argument_size = size;
    copy_arguments(pending->storage, facts, parameters, extra);
    function->module->pending_launches++;
    stream_add(stream, perform_launch, pending);
    return hipSuccess;
}
