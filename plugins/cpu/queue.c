/* Queues and events: turns each command into a job for the pool. A queue is a stream. */
#include "device.h"
#include "program.h"

#include <stdlib.h>
#include <string.h>

enum {
    INLINE_ARGUMENT_BYTES = 224,
    LARGEST_ARGUMENT_ALIGNMENT = 4096,
    PIECE_BYTES = 256 << 10,
    PATTERN_RUN_BYTES = 4096,
};

typedef struct launch_job {
    cpu_job job;
    char inline_arguments[INLINE_ARGUMENT_BYTES];
    const void *arguments;
    const cpu_program *program;
    uint32_t width;
    uint32_t height;
} launch_job;

/* Its items are pieces of the range. */
typedef struct memory_job {
    cpu_job job;
    char *to;
    const char *from;
    uint64_t size;
    char pattern[8];
} memory_job;

_Static_assert(sizeof(launch_job) <= CPU_JOB_BYTES && sizeof(memory_job) <= CPU_JOB_BYTES,
               "a job must fit its block");

struct kp_driver_event {
    cpu_point point;
    int64_t time;
};

static cpu_stream *stream_of(kp_driver_queue *queue)
{
    return (cpu_stream *)queue;
}

static kp_status fail_for_memory(kp_error **error)
{
    return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory to queue more work");
}

kp_status cpu_queue_create(kp_driver_device *device, kp_driver_queue **queue, kp_error **error)
{
    (void)error;
    *queue = (kp_driver_queue *)cpu_stream_create(device->pool);
    return KP_OK;
}

void cpu_queue_destroy(kp_driver_queue *queue)
{
    cpu_stream_destroy(stream_of(queue));
}

static void run_blocks(const cpu_job *job, void *scratch, uint64_t first, uint64_t count)
{
    const launch_job *launch = (const launch_job *)job;
    const cpu_program program = *launch->program;
    const void *arguments = launch->arguments;
    uint32_t width = launch->width;
    uint32_t height = launch->height;
    uint32_t x = (uint32_t)(first % width);
    uint32_t y = (uint32_t)(first / width % height);
    uint32_t z = (uint32_t)(first / width / height);

    while (count) {
        uint64_t run = count < program.most_blocks ? count : program.most_blocks;
        uint32_t end = run < width - x ? x + (uint32_t)run : width;
        program.run_block(arguments, scratch, x, y, z, end);
        count -= end - x;
        x = end;
        if (x < width)
            continue;
        x = 0;
        if (++y < height)
            continue;
        y = 0;
        z++;
    }
}

kp_status cpu_queue_dispatch(kp_driver_queue *queue, const kp_dispatch *dispatch, kp_error **error)
{
    const cpu_program *program = (const cpu_program *)dispatch->program;
    void *copy = NULL;

    /* A short block has no room for a parameter that is aligned more strictly than a job is. */
    if (dispatch->argument_bytes > INLINE_ARGUMENT_BYTES &&
        posix_memalign(&copy, LARGEST_ARGUMENT_ALIGNMENT, dispatch->argument_bytes) != 0)
        return fail_for_memory(error);
    launch_job *launch = (launch_job *)cpu_job_create(stream_of(queue));
    if (!launch) {
        free(copy);
        return fail_for_memory(error);
    }

    launch->arguments = memcpy(copy ? copy : launch->inline_arguments, dispatch->arguments,
                               dispatch->argument_bytes);
    launch->program = program;
    launch->width = dispatch->grid[0];
    launch->height = dispatch->grid[1];
    launch->job.item_count = (uint64_t)dispatch->grid[0] * dispatch->grid[1] * dispatch->grid[2];
    launch->job.run = run_blocks;
    launch->job.scratch_bytes =
        program->scratch_bytes + dispatch->dynamic_shared_bytes + CPU_SCRATCH_MARGIN;
    launch->job.owned = copy;
    return cpu_stream_submit(stream_of(queue), &launch->job, error);
}

static void fill(char *to, uint64_t size, const char pattern[8])
{
    char run[PATTERN_RUN_BYTES];

    if (memcmp(pattern, pattern + 1, 7) == 0) {
        memset(to, pattern[0], size);
        return;
    }
    for (size_t at = 0; at < sizeof run && at < size; at += 8)
        memcpy(run + at, pattern, 8);
    for (uint64_t at = 0; at < size; at += sizeof run)
        memcpy(to + at, run, size - at < sizeof run ? size - at : sizeof run);
}

static void run_pieces(const cpu_job *job, void *scratch, uint64_t first, uint64_t count)
{
    const memory_job *range = (const memory_job *)job;
    uint64_t start = first * PIECE_BYTES;
    uint64_t size = first + count == job->item_count ? range->size - start : count * PIECE_BYTES;

    (void)scratch;
    if (range->from)
        memmove(range->to + start, range->from + start, size);
    else
        fill(range->to + start, size, range->pattern);
}

/* Copies `from`, or where that is NULL repeats eight bytes of `pattern`. */
static kp_status submit_range(kp_driver_queue *queue, char *to, const char *from,
                              const char *pattern, uint64_t size, kp_error **error)
{
    memory_job *range = (memory_job *)cpu_job_create(stream_of(queue));

    if (!range)
        return fail_for_memory(error);
    range->to = to;
    range->from = from;
    range->size = size;
    if (pattern)
        memcpy(range->pattern, pattern, sizeof range->pattern);
    /* Wrapped memory may overlap the host's side of a copy, which pieces would get wrong. */
    bool overlaps =
        from && (uintptr_t)to < (uintptr_t)from + size && (uintptr_t)from < (uintptr_t)to + size;
    range->job.item_count = overlaps ? 1 : (size + PIECE_BYTES - 1) / PIECE_BYTES;
    range->job.run = run_pieces;
    return cpu_stream_submit(stream_of(queue), &range->job, error);
}

kp_status cpu_queue_write(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                          const void *host, uint64_t size, kp_error **error)
{
    return submit_range(queue, memory->bytes + offset, host, NULL, size, error);
}

kp_status cpu_queue_read(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                         void *host, uint64_t size, kp_error **error)
{
    return submit_range(queue, host, memory->bytes + offset, NULL, size, error);
}

kp_status cpu_queue_copy(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                         kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                         kp_error **error)
{
    return submit_range(queue, to->bytes + to_offset, from->bytes + from_offset, NULL, size, error);
}

kp_status cpu_queue_fill(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                         uint64_t size, const void *pattern, uint32_t pattern_size,
                         kp_error **error)
{
    char repeated[8];

    for (uint32_t at = 0; at < sizeof repeated; at += pattern_size)
        memcpy(repeated + at, pattern, pattern_size);
    return submit_range(queue, memory->bytes + offset, NULL, repeated, size, error);
}

static kp_status submit_marker(kp_driver_queue *queue, cpu_point after, int64_t *time,
                               kp_error **error)
{
    cpu_job *job = cpu_job_create(stream_of(queue));

    if (!job)
        return fail_for_memory(error);
    job->after = after;
    job->time = time;
    return cpu_stream_submit(stream_of(queue), job, error);
}

kp_status cpu_queue_record(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                           kp_error **error)
{
    kp_driver_event *made = kp_allocate(1, sizeof *made);
    kp_status status = timed ? submit_marker(queue, (cpu_point){0}, &made->time, error) : KP_OK;

    if (status) {
        kp_free(made);
        return status;
    }
    made->point = cpu_stream_end(stream_of(queue));
    *event = made;
    return KP_OK;
}

kp_status cpu_queue_after(kp_driver_queue *queue, kp_driver_event *event, kp_error **error)
{
    return submit_marker(queue, event->point, NULL, error);
}

kp_status cpu_event_wait(kp_driver_event *event, uint64_t timeout_ns, kp_error **error)
{
    return cpu_point_wait(event->point, timeout_ns, error);
}

kp_status cpu_event_elapsed(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                            kp_error **error)
{
    (void)error;
    *ns = end->time - start->time;
    return KP_OK;
}

void cpu_event_destroy(kp_driver_event *event)
{
    kp_free(event);
}
