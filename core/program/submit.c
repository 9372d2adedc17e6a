/* A program as an entry point of a module: checks a call, and keeps its code for each device. */
#include "program/program.h"
#include "raise/launch.h"

#include <inttypes.h>

static uint64_t address_of(const kp_argument *argument)
{
    return argument->buffer->address + argument->offset;
}

/* Kernels were generated on these promises. */
static kp_status check_tensor(const kp_kernel *entry, const kp_argument *arguments, uint32_t index,
                              kp_error **error)
{
    const kp_parameter *parameters = entry->signature.parameters;
    const kp_argument *argument = &arguments[index];
    uint64_t bytes = parameters[index].tensor_bytes;
    uint64_t room = argument->buffer ? argument->buffer->size - argument->offset : 0;

    if (room < bytes)
        return kp_refuse_argument(entry, index, error,
                                  "it needs %" PRIu64 " bytes, and has %" PRIu64, bytes, room);
    if (bytes && address_of(argument) % KP_TENSOR_ALIGNMENT)
        return kp_refuse_argument(entry, index, error, "its address must be a multiple of %u",
                                  KP_TENSOR_ALIGNMENT);
    if (!bytes || !(parameters[index].info.flags & KP_PARAMETER_RESULT))
        return KP_OK;
    for (uint32_t i = 0; i < index; i++) {
        if (parameters[i].tensor_bytes &&
            address_of(&arguments[i]) < address_of(argument) + bytes &&
            address_of(argument) < address_of(&arguments[i]) + parameters[i].tensor_bytes)
            return kp_refuse_argument(entry, index, error,
                                      "it is a result, and overlaps argument %u", i + 1);
    }
    return KP_OK;
}

static kp_status check_call(const kp_kernel *entry, const kp_launch *launch, kp_argument *arguments,
                            kp_error **error)
{
    kp_status status = KP_OK;

    for (int i = 0; i < 3; i++) {
        if (launch->grid[i] > 1 || launch->block[i] > 1 || launch->shared_bytes)
            return kp_kernel_fail(
                entry, error, KP_ERROR_INVALID,
                "takes no grid, block or shared memory: it makes its own launches");
    }
    for (uint32_t i = 0; i < entry->info.parameter_count && !status; i++) {
        const kp_parameter_info *parameter = entry->info.parameters[i];
        kp_read_sized(&arguments[i], sizeof *arguments, launch->arguments[i]);
        if (parameter->kind == KP_PARAMETER_BUFFER && arguments[i].value)
            return kp_refuse_argument(entry, i, error, "it must be a buffer, not an address");
        if (parameter->shape)
            status = check_tensor(entry, arguments, i, error);
    }
    return status;
}

static const kp_program *find(const kp_kernel *entry, const kp_device *device)
{
    const kp_program *program = atomic_load_explicit(&entry->programs, memory_order_acquire);

    while (program && program->device != device)
        program = program->next;
    return program;
}

static kp_status add(kp_kernel *entry, kp_device *device, kp_error **error)
{
    kp_program *program;
    kp_status status = kp_program_lower_entry(entry, &device->platform, &program, error);

    if (!status)
        status = kp_program_load(program, device, error);
    if (status) {
        kp_program_free(program);
        return status;
    }
    program->next = atomic_load(&entry->programs);
    atomic_store(&entry->programs, program);
    return KP_OK;
}

kp_status kp_program_reserve(const kp_program *program, kp_queue *queue, kp_error **error)
{
    kp_buffer *scratch;
    kp_status status = kp_queue_claim_scratch(queue, program->scratch_bytes, &scratch, error);

    if (!status)
        kp_queue_yield_scratch(queue);
    return status;
}

kp_status kp_program_submit(kp_queue *queue, kp_kernel *entry, const kp_launch *launch, bool runs,
                            kp_error **error)
{
    kp_device *device = kp_queue_device(queue);
    kp_argument *arguments = kp_allocate(entry->info.parameter_count, sizeof *arguments);
    kp_status status = check_call(entry, launch, arguments, error);

    if (!status && kp_runs_only_tensors(device)) {
        kp_free(arguments);
        return kp_raise_submit(&(kp_raise_request){entry, launch, .queue = queue, .runs = runs},
                               &(bool){false}, error);
    }
    if (!status && !find(entry, device)) {
        pthread_mutex_lock(&entry->compiling);
        status = find(entry, device) ? KP_OK : add(entry, device, error);
        pthread_mutex_unlock(&entry->compiling);
    }
    if (!status)
        status = runs ? kp_program_call(find(entry, device), entry, queue, arguments, error)
                      : kp_program_reserve(find(entry, device), queue, error);
    kp_free(arguments);
    return status;
}
