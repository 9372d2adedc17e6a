/* Records a launch. To keep batches short, launches are timed now and then, and one whose cost is
 * not yet known ends its batch. */
#include "queue.h"

#include <string.h>

enum {
    LONG_LAUNCH_NS = 500000, /* beside which timing is free */
    /* With other arguments than were timed, a launch counts as at least this. */
    UNTRIED_NS = VULKAN_BATCH_NS / 32,
    LAUNCHES_PER_TIMING = 1021, /* a prime, so that each kernel of a cycle gets its turn */
    UPDATE_BYTES = 65536,       /* the most that vkCmdUpdateBuffer takes */
    SPILL_BYTES = 256 << 20,    /* a grid runs in parts that need no more, if it can */
};

/* Never 0, but for arguments in memory, which are too many to read. */
static uint64_t hash_arguments(const vulkan_binary *header, const uint32_t *push)
{
    uint64_t hash = 0;

    if (header->flags & VULKAN_BINARY_ARGUMENTS_IN_MEMORY)
        return 0;
    for (uint32_t i = 0; i < header->push_bytes / sizeof *push; i++)
        hash = (hash + push[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return hash << 1 | 1;
}

static uint64_t guess_ns(const vulkan_pipeline *pipeline, uint64_t blocks, uint64_t arguments)
{
    uint64_t timed_blocks = atomic_load_explicit(&pipeline->timed_blocks, memory_order_relaxed);
    double ns = (double)atomic_load_explicit(&pipeline->timed_ns, memory_order_relaxed);

    if (!timed_blocks)
        return VULKAN_BATCH_NS;
    if (blocks > timed_blocks)
        ns *= (double)blocks / (double)timed_blocks;
    if (ns < UNTRIED_NS && (!arguments || arguments != pipeline->timed_arguments))
        return UNTRIED_NS;
    return ns < VULKAN_BATCH_NS ? (uint64_t)ns : VULKAN_BATCH_NS;
}

/* For memory of the queue's that launches use in turn. */
static kp_status make_room(kp_driver_queue *queue, kp_driver_memory **memory, uint64_t bytes,
                           kp_error **error)
{
    uint64_t address;

    if (*memory && (*memory)->size >= bytes)
        return KP_OK;
    if (*memory) {
        kp_status status = vulkan_batch_drain(queue, error);
        if (status)
            return status;
        vulkan_memory_destroy(queue->device, *memory);
        *memory = NULL;
    }
    return vulkan_memory_create(queue->device, vulkan_round_up(bytes, UPDATE_BYTES), NULL, memory,
                                &address, error);
}

/* Every thread reads them, so they go to device memory. Launches run in order, and share it. */
static void upload_arguments(kp_driver_queue *queue, const kp_dispatch *dispatch, char *push)
{
    const kp_driver_memory *memory = queue->arguments;
    const char *bytes = dispatch->arguments;
    uint64_t address = memory->block->address + memory->offset;
    uint32_t whole = dispatch->argument_bytes / 4 * 4;
    uint32_t last = 0;
    PFN_vkCmdUpdateBuffer update = queue->device->vk.CmdUpdateBuffer;

    vulkan_batch_order(queue, false);
    for (uint64_t at = 0; at < whole; at += UPDATE_BYTES)
        update(queue->open->commands, memory->block->buffer, memory->offset + at,
               vulkan_least(whole - at, UPDATE_BYTES), bytes + at);
    if (whole < dispatch->argument_bytes) {
        memcpy(&last, bytes + whole, dispatch->argument_bytes - whole);
        update(queue->open->commands, memory->block->buffer, memory->offset + whole, sizeof last,
               &last);
    }
    memcpy(push + VULKAN_PUSH_ADDRESS, &address, sizeof address);
}

static void gather_pieces(const kp_dispatch *dispatch, char *push)
{
    const kp_driver_program *program = dispatch->program;

    for (uint32_t i = 0; i < program->header.piece_count; i++) {
        vulkan_piece piece = program->pieces[i];
        if (piece.block_offset < dispatch->argument_bytes)
            memcpy(push + piece.push_offset, (const char *)dispatch->arguments + piece.block_offset,
                   vulkan_least(piece.bytes, dispatch->argument_bytes - piece.block_offset));
    }
}

static void start_timing(kp_driver_queue *queue, vulkan_pipeline *pipeline, uint64_t blocks,
                         uint64_t arguments)
{
    vulkan_batch *batch = queue->open;

    batch->timed = pipeline;
    batch->timed_blocks = blocks;
    batch->timed_arguments = arguments;
    batch->timed_stamp = batch->stamp_count;
    queue->untimed_launches = 0;
    vulkan_batch_stamp(queue, NULL);
}

/* Records `width` blocks in x, from the base in `push`. Only the first part of a grid waits for
 * earlier work, unless the parts share spilled memory. */
static kp_status record_part(kp_driver_queue *queue, const kp_dispatch *dispatch,
                             vulkan_pipeline *pipeline, uint32_t *push, uint32_t width,
                             kp_error **error)
{
    const kp_driver_device *device = queue->device;
    const kp_driver_program *program = dispatch->program;
    uint64_t blocks = (uint64_t)width * dispatch->grid[1] * dispatch->grid[2];
    uint64_t arguments = hash_arguments(&program->header, push);
    uint64_t ns = guess_ns(pipeline, blocks, arguments);
    bool is_timed = (++queue->untimed_launches >= LAUNCHES_PER_TIMING || ns >= LONG_LAUNCH_NS) &&
                    device->adapter->timestamp_bits && !(queue->open && queue->open->timed);
    kp_status status =
        is_timed ? vulkan_batch_open_for_stamps(queue, 2, error) : vulkan_batch_open(queue, error);

    if (status)
        return status;
    vulkan_batch *batch = queue->open;
    if (!push[0] && program->header.flags & VULKAN_BINARY_ARGUMENTS_IN_MEMORY)
        upload_arguments(queue, dispatch, (char *)push);
    if (is_timed)
        start_timing(queue, pipeline, blocks, arguments);
    if (!push[0] || program->header.spilled_bytes)
        vulkan_batch_order(queue, true);
    if (batch->bound != pipeline->handle) {
        batch->bound = pipeline->handle;
        batch->kernels[batch->kernel_count++] = program->name;
        device->vk.CmdBindPipeline(batch->commands, VK_PIPELINE_BIND_POINT_COMPUTE, batch->bound);
    }
    if (program->header.push_bytes)
        device->vk.CmdPushConstants(batch->commands, device->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                    program->header.push_bytes, push);
    device->vk.CmdDispatch(batch->commands, width, dispatch->grid[1], dispatch->grid[2]);
    if (is_timed)
        vulkan_batch_stamp(queue, NULL);
    return vulkan_batch_count(queue, ns, error);
}

static uint64_t count_groups(const kp_dispatch *dispatch)
{
    uint64_t merged =
        dispatch->program->header.merged_blocks ? dispatch->program->header.merged_blocks : 1;
    return (dispatch->grid[0] + merged - 1) / merged;
}

/* Every driver takes the 65,535 that y and z can be, so parts are cut along x. */
static kp_status record_parts(kp_driver_queue *queue, const kp_dispatch *dispatch,
                              vulkan_pipeline *pipeline, uint64_t widest, kp_error **error)
{
    uint64_t groups = count_groups(dispatch);
    uint32_t push[VULKAN_PUSH_LIMIT / sizeof(uint32_t)] = {0};
    kp_status status = KP_OK;

    gather_pieces(dispatch, (char *)push);
    if (dispatch->program->header.flags & VULKAN_BINARY_ARGUMENTS_IN_MEMORY)
        status = make_room(queue, &queue->arguments, dispatch->argument_bytes, error);
    while (!status && push[0] < groups) {
        uint32_t width = (uint32_t)vulkan_least(groups - push[0], widest);
        status = record_part(queue, dispatch, pipeline, push, width, error);
        push[0] += width;
    }
    return status;
}

static kp_status record_spilling(kp_driver_queue *queue, kp_dispatch dispatch,
                                 vulkan_pipeline *pipeline, uint64_t widest, kp_error **error)
{
    const vulkan_binary *header = &dispatch.program->header;
    uint64_t column = (uint64_t)pipeline->constants[VULKAN_CONSTANT_WORKGROUP_SIZE] *
                      dispatch.grid[1] * dispatch.grid[2];

    if (column > queue->device->adapter->info.max_buffer_bytes / header->spilled_bytes)
        return kp_fail(error, KP_ERROR_NO_MEMORY,
                       "kernel '%s' has %u bytes of private memory a thread, which is too much for "
                       "a grid of that size in y and z",
                       dispatch.program->name, header->spilled_bytes);
    column *= header->spilled_bytes;
    uint64_t room = vulkan_least(SPILL_BYTES, queue->device->adapter->info.memory_bytes / 8);
    widest = vulkan_least(widest, column < room ? room / column : 1);
    kp_status status = make_room(queue, &queue->spill,
                                 column * vulkan_least(widest, count_groups(&dispatch)), error);
    if (status)
        return status;

    uint64_t address = queue->spill->block->address + queue->spill->offset;
    char *arguments = kp_allocate(dispatch.argument_bytes + sizeof address, 1);
    memcpy(arguments, dispatch.arguments, dispatch.argument_bytes);
    memcpy(arguments + dispatch.argument_bytes, &address, sizeof address);
    dispatch.arguments = arguments;
    dispatch.argument_bytes += sizeof address;
    status = record_parts(queue, &dispatch, pipeline, widest, error);
    kp_free(arguments);
    return status;
}

kp_status vulkan_queue_dispatch(kp_driver_queue *queue, const kp_dispatch *dispatch,
                                kp_error **error)
{
    uint32_t widest = queue->device->adapter->properties.limits.maxComputeWorkGroupCount[0];
    vulkan_pipeline *pipeline;
    kp_status status = vulkan_pipeline_for(queue->device, dispatch, &pipeline, error);

    if (status)
        return status;
    pthread_mutex_lock(&queue->lock);
    status = dispatch->program->header.spilled_bytes
                 ? record_spilling(queue, *dispatch, pipeline, widest, error)
                 : record_parts(queue, dispatch, pipeline, widest, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}
