/* Checks a launch and builds its argument block. One of ordinary size allocates nothing. */
#include "raise/launch.h"
#include "program/program.h"
#include "runtime/compile.h"

#include <inttypes.h>
#include <kernpipe/raise.h>
#include <stdalign.h>

enum { USUAL_ARGUMENT_BYTES = 1024, USUAL_PARAMETERS = 64 };
/* The threads that keep a compute unit busy, and the units of a device that does not say. */
enum { UNIT_THREADS = 1024, USUAL_UNITS = 32 };

typedef struct packer {
    kp_kernel *kernel;
    kp_device *device;
    char *bytes;
    kp_buffer **buffers;
    uint32_t buffer_count;
    kp_pipeline_constant *constants;
    uint32_t constant_count;
    uint64_t shared_bytes;
    const kp_variant *variant;
    uint64_t address_bits; /* of all pointers together */
    bool has_bare_address;
    kp_error **error;
} packer;

static const char *kind_of(const kp_argument *argument)
{
    if (argument->buffer)
        return argument->value ? "both a buffer and a value" : "a buffer";
    if (argument->value)
        return "a value";
    return argument->bytes ? "a size of shared memory" : "a null pointer";
}

static kp_status pack_pointer(packer *p, uint32_t index, const kp_argument *argument, char *to)
{
    kp_buffer *buffer = argument->buffer;
    uint64_t address = 0;

    if (argument->value && !buffer) {
        if (argument->bytes != sizeof address)
            return kp_refuse_argument(p->kernel, index, p->error,
                                      "it must be a buffer, not a value of %" PRIu64 " bytes",
                                      argument->bytes);
        memcpy(&address, argument->value, sizeof address);
        p->has_bare_address = true;
    } else if (argument->value || (argument->bytes && !buffer)) {
        return kp_refuse_argument(p->kernel, index, p->error, "it must be a buffer, not %s",
                                  kind_of(argument));
    }
    if (!buffer && argument->offset)
        return kp_refuse_argument(p->kernel, index, p->error, "it has an offset, but no buffer");
    if (buffer) {
        if (buffer->device != p->device)
            return kp_refuse_argument(p->kernel, index, p->error,
                                      "the buffer belongs to another device or context");
        if (argument->offset > buffer->size)
            return kp_refuse_argument(p->kernel, index, p->error,
                                      "offset %" PRIu64 " is past the end of a buffer of %" PRIu64
                                      " bytes",
                                      argument->offset, buffer->size);
        address = buffer->address + argument->offset;
        p->buffers[p->buffer_count++] = buffer;
    }
    p->address_bits |= address;
    memcpy(to, &address, sizeof address);
    return KP_OK;
}

uint64_t kp_read_scalar(const void *value, uint32_t bytes)
{
    uint64_t bits = 0;

    memcpy(&bits, value, bytes);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bits >> (64 - 8 * bytes) : bits;
}

static kp_status pack_value(packer *p, uint32_t index, const kp_argument *argument, char *to)
{
    const kp_parameter_info *info = &p->kernel->signature.parameters[index].info;
    bool is_scalar = info->kind == KP_PARAMETER_SCALAR;
    const char *type = is_scalar ? info->type : "a struct or vector";

    if (argument->buffer || !argument->value)
        return kp_refuse_argument(p->kernel, index, p->error, "it must be a value (%s), not %s",
                                  type, kind_of(argument));
    if (argument->bytes != info->bytes)
        return kp_refuse_argument(p->kernel, index, p->error,
                                  "it must have %u bytes (%s), not %" PRIu64, info->bytes, type,
                                  argument->bytes);
    memcpy(to, argument->value, info->bytes);
    if (is_scalar && argument->flags & KP_ARGUMENT_CONSTANT)
        p->constants[p->constant_count++] =
            (kp_pipeline_constant){index, kp_read_scalar(to, info->bytes)};
    return KP_OK;
}

/* Saturates far above any device's limit, and far below where a sum would wrap. */
static uint64_t capped(uint64_t bytes)
{
    return bytes < KP_MAX_VARIABLE_BYTES ? bytes : KP_MAX_VARIABLE_BYTES;
}

static kp_status pack_shared(packer *p, uint32_t index, const kp_argument *argument, char *to)
{
    if (argument->buffer || argument->value)
        return kp_refuse_argument(p->kernel, index, p->error,
                                  "it must be a size of shared (local) memory, not %s",
                                  kind_of(argument));

    uint64_t start = kp_round_up(p->shared_bytes, KP_SHARED_PIECE_ALIGNMENT);
    uint32_t offset = (uint32_t)start;
    memcpy(to, &offset, sizeof offset);
    p->shared_bytes = start + capped(argument->bytes);
    return KP_OK;
}

static kp_status pack_argument(packer *p, uint32_t index, const kp_argument *given)
{
    const kp_parameter *parameter = &p->kernel->signature.parameters[index];
    char *to = p->bytes + parameter->offset;
    kp_argument argument;

    kp_read_sized(&argument, sizeof argument, given);
    if (!argument.size)
        return kp_refuse_argument(p->kernel, index, p->error, "kp_argument.size is not set");
    if (parameter->info.kind == KP_PARAMETER_BUFFER)
        return pack_pointer(p, index, &argument, to);
    if (parameter->info.kind == KP_PARAMETER_SHARED)
        return pack_shared(p, index, &argument, to);
    return pack_value(p, index, &argument, to);
}

static kp_status pack_arguments(packer *p, const kp_argument *const *arguments)
{
    uint32_t expected = p->kernel->signature.parameter_count;
    uint32_t count = 0;
    kp_status status = KP_OK;

    while (arguments && arguments[count])
        count++;
    if (count != expected)
        return kp_kernel_fail(p->kernel, p->error, KP_ERROR_INVALID,
                              "takes %u argument%s, but was given %u", expected,
                              expected == 1 ? "" : "s", count);
    for (uint32_t i = 0; i < count && !status; i++)
        status = pack_argument(p, i, arguments[i]);
    return status;
}

kp_status kp_launch_shape(const kp_kernel *kernel, const kp_platform *platform,
                          const kp_launch *launch, kp_hidden_arguments *shape, kp_error **error)
{
    static const uint32_t max_grid[] = {INT32_MAX, UINT16_MAX, UINT16_MAX};
    const uint32_t *required = kernel->info.required_block;
    const uint32_t *grid = launch->grid;
    const uint32_t *block = launch->block;

    if (launch->dimensions > 3)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "cannot be launched in %u dimensions: the limit is 3",
                              launch->dimensions);
    if (!launch->dimensions && (grid[1] > 1 || grid[2] > 1 || block[1] > 1 || block[2] > 1))
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "has sizes in y or z, but kp_launch.dimensions is not set");
    shape->dimensions = launch->dimensions ? launch->dimensions : 1;
    for (uint32_t i = 0; i < 3; i++) {
        bool counts = i < shape->dimensions;
        shape->grid[i] = counts ? grid[i] : 1;
        shape->block[i] = counts ? block[i] : 1;
        shape->global_offset[i] = counts ? launch->global_offset[i] : 0;
        if (shape->grid[i] > max_grid[i])
            return kp_kernel_fail(kernel, error, KP_ERROR_UNSUPPORTED,
                                  "has a grid of %u blocks in %c, which is too large: the limit is "
                                  "%u",
                                  shape->grid[i], "xyz"[i], max_grid[i]);
    }
    if (required[0] && !block[0] && !block[1] && !block[2])
        memcpy(shape->block, required, sizeof shape->block);
    return kp_kernel_check_block(kernel, platform, shape->block, error);
}

static kp_status check_shared(const packer *p, uint64_t static_bytes)
{
    const kp_platform *platform = &p->device->platform;

    if (static_bytes + p->shared_bytes <= platform->target.max_shared_bytes &&
        p->shared_bytes <= UINT32_MAX)
        return KP_OK;
    return kp_kernel_fail(p->kernel, p->error, KP_ERROR_UNSUPPORTED,
                          "needs too much shared memory: %" PRIu64 " static and %s%" PRIu64
                          " dynamic bytes, where the limit on %s is %" PRIu64,
                          static_bytes, p->shared_bytes >= KP_MAX_VARIABLE_BYTES ? "at least " : "",
                          p->shared_bytes, platform->backend->name,
                          platform->target.max_shared_bytes);
}

/* The code may need more than the source showed. */
static kp_status check_variant(const packer *p, const kp_variant *variant)
{
    const uint32_t *block = variant->block;
    uint32_t limit = variant->max_block_threads;

    if (limit && block[0] * block[1] * block[2] > limit)
        return kp_kernel_fail(p->kernel, p->error, KP_ERROR_UNSUPPORTED,
                              "has a block of %ux%ux%u, which is too large: its code for %s allows "
                              "%u threads",
                              block[0], block[1], block[2], p->device->info.name, limit);
    return check_shared(p, variant->shared_bytes);
}

static bool ranges_meet(uint64_t x, uint64_t x_size, uint64_t y, uint64_t y_size)
{
    return x - y < y_size || y - x < x_size;
}

/* Two wrappings of the same host memory may have different addresses. */
static bool share_memory(const kp_buffer *x, const kp_buffer *y)
{
    return ranges_meet(x->address, x->size, y->address, y->size) ||
           (x->host && y->host &&
            ranges_meet((uintptr_t)x->host, x->size, (uintptr_t)y->host, y->size));
}

static bool has_distinct_buffers(const packer *p)
{
    if (p->has_bare_address || p->buffer_count > USUAL_PARAMETERS)
        return false;
    for (uint32_t i = 0; i < p->buffer_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (share_memory(p->buffers[i], p->buffers[j]))
                return false;
        }
    }
    return true;
}

uint32_t kp_most_items(double threads, uint32_t units)
{
    double fill = threads / UNIT_THREADS / (units ? units : USUAL_UNITS);

    return fill < 2 ? 1 : fill < 4 ? 2 : fill < 8 ? 4 : 0;
}

static uint8_t notice_facts(const packer *p, const kp_hidden_arguments *shape)
{
    const kp_target *target = &p->device->platform.target;
    double threads = 1;

    if (p->kernel->is_generated)
        return 0;
    if (!(target->features & KP_FEATURE_MANY_THREADS))
        return target->vector_bits && has_distinct_buffers(p) ? KP_LAUNCH_DISTINCT : 0;
    for (int i = 0; i < 3; i++)
        threads *= (double)shape->grid[i] * shape->block[i];
    return (p->address_bits % KP_LAUNCH_ALIGNMENT == 0 ? KP_LAUNCH_ALIGNED : 0) |
           (has_distinct_buffers(p) ? KP_LAUNCH_DISTINCT : 0) |
           kp_most_items(threads, p->device->info.compute_units) * KP_LAUNCH_ONE_ITEM;
}

/* Leaves the dispatch's size 0 where the grid is empty, or the launch is raised. */
static kp_status prepare(packer *p, kp_raise_request *request, kp_dispatch *dispatch)
{
    const kp_launch *launch = request->launch;
    kp_hidden_arguments hidden = {0};
    bool is_raised = false;
    const kp_variant *variant;
    kp_status status = kp_launch_shape(p->kernel, &p->device->platform, launch, &hidden, p->error);

    if (!status)
        status = check_shared(p, p->kernel->info.shared_bytes);
    if (status || !hidden.grid[0] || !hidden.grid[1] || !hidden.grid[2])
        return status;
    if (p->kernel->module->raise || kp_runs_only_tensors(p->device)) {
        request->shape = hidden;
        status = kp_raise_submit(request, &is_raised, p->error);
    }
    if (status || is_raised)
        return status;

    kp_specialization wanted = {.constant_count = p->constant_count, .constants = p->constants};
    wanted.has_offset =
        hidden.global_offset[0] || hidden.global_offset[1] || hidden.global_offset[2];
    wanted.facts = notice_facts(p, &hidden);
    memcpy(wanted.block, hidden.block, sizeof wanted.block);
    status = kp_variant_obtain(p->kernel, p->device, &wanted, &variant, p->error);
    if (!status)
        status = check_variant(p, variant);
    if (status)
        return status;

    p->variant = variant;
    hidden.dynamic_shared_bytes = (uint32_t)p->shared_bytes;
    hidden.state = variant->state_address;
    hidden.tables = variant->tables.address;
    memcpy(p->bytes, &hidden, sizeof hidden);
    *dispatch = (kp_dispatch){.size = sizeof *dispatch,
                              .argument_bytes = p->kernel->signature.argument_bytes,
                              .arguments = p->bytes,
                              .program = variant->program,
                              .dynamic_shared_bytes = p->shared_bytes};
    memcpy(dispatch->grid, hidden.grid, sizeof dispatch->grid);
    memcpy(dispatch->block, hidden.block, sizeof dispatch->block);
    return KP_OK;
}

static kp_status submit(kp_queue *queue, kp_kernel *kernel, const kp_launch *given, bool runs,
                        kp_text *remark, kp_error **error)
{
    const kp_signature *signature = &kernel->signature;
    alignas(max_align_t) char bytes[USUAL_ARGUMENT_BYTES];
    kp_buffer *buffers[USUAL_PARAMETERS];
    kp_pipeline_constant constants[USUAL_PARAMETERS];
    packer p = {kernel,  kp_queue_device(queue), bytes,
                buffers, .constants = constants, .error = error};
    kp_arena *arena = NULL;
    kp_launch launch;

    if (kp_is_inherited(p.device->context))
        return kp_refuse_inherited(error);
    kp_read_sized(&launch, sizeof launch, given);
    if (!launch.size)
        return kp_fail(error, KP_ERROR_INVALID, "kp_launch.size is not set");
    if (kernel->module->context != p.device->context)
        return kp_kernel_fail(kernel, error, KP_ERROR_INVALID,
                              "belongs to another context than the queue");
    if (signature->argument_bytes > sizeof bytes || signature->parameter_count > USUAL_PARAMETERS) {
        arena = kp_arena_create();
        p.bytes = kp_arena_allocate(arena, signature->argument_bytes, 1);
        p.buffers = kp_arena_allocate(arena, signature->parameter_count, sizeof(kp_buffer *));
        p.constants = kp_arena_allocate(arena, signature->parameter_count, sizeof *constants);
    }
    memset(p.bytes, 0, signature->argument_bytes);
    p.shared_bytes = capped(launch.shared_bytes);

    kp_dispatch dispatch = {0};
    kp_status status = pack_arguments(&p, launch.arguments);
    if (!status)
        status = kernel->info.flags & KP_KERNEL_PROGRAM
                     ? kp_program_submit(queue, kernel, &launch, runs, error)
                     : prepare(&p,
                               &(kp_raise_request){kernel, &launch, .queue = queue, .runs = runs,
                                                   .remark = remark},
                               &dispatch);
    if (runs && dispatch.size)
        status = kp_queue_dispatch(queue, p.variant, &dispatch, p.bytes, p.buffers, p.buffer_count,
                                   error);
    kp_arena_free(arena);
    return status;
}

kp_status kp_queue_launch(kp_queue *queue, kp_kernel *kernel, const kp_launch *launch,
                          kp_error **error)
{
    return submit(queue, kernel, launch, true, NULL, error);
}

kp_status kp_queue_prepare(kp_queue *queue, kp_kernel *kernel, const kp_launch *launch,
                           kp_error **error)
{
    return submit(queue, kernel, launch, false, NULL, error);
}

kp_status kp_queue_explain(kp_queue *queue, kp_kernel *kernel, const kp_launch *launch,
                           kp_text *out, kp_error **error)
{
    size_t before = kp_text_size(out);
    kp_status status = submit(queue, kernel, launch, false, out, error);

    if (!status && kp_text_size(out) == before)
        kp_text_format(out, "'%s' is not raised: %s", kernel->info.name,
                       kernel->info.flags & KP_KERNEL_PROGRAM ? "it is a program"
                       : kernel->module->raise                ? "the grid is empty"
                                                              : "raising is off");
    return status;
}
