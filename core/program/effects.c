/* The host ops that use memory, the queue or the printer. */
#include "messages/messages.h"
#include "program/interpreter.h"

#include <inttypes.h>

static kp_status access_memory(kp_interpreter *in, const kp_op *op, uint64_t *result)
{
    bool writes = op->kind == KP_OP_STORE;
    kp_type type = writes ? kp_operand(op, 0)->type : op->results[0]->type;
    const kp_value *pointer = kp_operand(op, writes);
    uint32_t size = kp_type_bytes(type);
    char *bytes;

    /* Host pointers mean nothing to a kernel, nor a device's to the host. */
    if (kp_type_is_pointer(type) && kp_type_space(pointer->type) != KP_SPACE_PRIVATE)
        return kp_fail(&in->error, KP_ERROR_UNSUPPORTED,
                       "host code can keep pointers in private memory only");

    kp_status status =
        kp_host_access(&in->memory, in->operands[writes], size, writes, &bytes, &in->error);
    if (!status && writes)
        memcpy(bytes, kp_bytes_of_bits(in->operands, size), size);
    else if (!status)
        *result = kp_bits_of_bytes(bytes, size);
    return status;
}

static kp_status add_global(kp_interpreter *in, const kp_program_global *global, uint64_t *pointer)
{
    const kp_program *program = in->program;
    kp_object object = {.size = kp_global_size(global->op), .buffer = global->buffer};

    if (global->buffer) {
        object.bytes = (char *)kp_attribute_bytes(&global->op->attributes, "data", NULL);
        object.is_constant = object.bytes != NULL;
        object.is_read_only = true;
    } else {
        kp_upload state;
        kp_status status =
            kp_module_state(program->kernels->owner, program->device, &state, &in->error);
        if (status)
            return status;
        object.buffer = state.buffer;
        object.buffer_offset =
            state.address - state.buffer->address +
            (uint64_t)kp_attribute_int(&global->op->attributes, "state_offset", 0);
    }
    return kp_host_add(&in->memory, &object, pointer, &in->error);
}

static kp_status take_address(kp_interpreter *in, const kp_op *op, uint64_t *result)
{
    uint64_t *pointer = &in->globals[op->immediate];
    kp_status status =
        *pointer ? KP_OK : add_global(in, &in->program->globals[op->immediate], pointer);

    *result = *pointer;
    return status;
}

static kp_status allocate(kp_interpreter *in, uint64_t size, uint64_t *pointer)
{
    return kp_host_add(&in->memory, &(kp_object){.size = size, .is_own = true}, pointer,
                       &in->error);
}

static kp_status pass_argument(kp_interpreter *in, const kp_parameter_info *parameter,
                               const uint64_t *bits, kp_argument *argument)
{
    *argument = (kp_argument){.size = sizeof *argument};
    if (parameter->kind == KP_PARAMETER_BUFFER)
        return kp_host_pass(&in->memory, *bits, !(parameter->flags & KP_PARAMETER_READ_ONLY),
                            argument, &in->error);
    if (parameter->kind != KP_PARAMETER_SCALAR)
        return kp_fail(&in->error, KP_ERROR_UNSUPPORTED,
                       "a program can pass only numbers and pointers to a kernel");
    argument->bytes = parameter->bytes;
    argument->value = kp_bytes_of_bits(bits, parameter->bytes);
    return KP_OK;
}

/* A kernel may name any of the module's variables, so those that the host has used move too. */
static kp_status pass_variables(kp_interpreter *in)
{
    const kp_program_global *globals = in->program->globals;
    kp_status status = KP_OK;

    for (size_t i = 0; i < kp_array_count(globals) && !status; i++) {
        if (!globals[i].buffer)
            status = kp_host_pass(&in->memory, in->globals[i], true, &(kp_argument){0}, &in->error);
    }
    return status;
}

static kp_status launch_kernel(kp_interpreter *in, const kp_op *op)
{
    kp_kernel *kernel = in->program->sites[op->immediate].kernel;
    kp_launch launch = {.size = sizeof launch,
                        .dimensions = 3,
                        .arguments = in->passed,
                        .shared_bytes = in->operands[KP_LAUNCH_SIZES - 1]};
    uint32_t count = kernel->info.parameter_count;
    kp_status status = pass_variables(in);

    for (uint32_t i = 0; i < 6; i++) {
        if (in->operands[i] > UINT32_MAX)
            return kp_fail(&in->error, KP_ERROR_INVALID, "a %s cannot have %" PRId64 " in %c",
                           i < 3 ? "grid" : "block", (int64_t)in->operands[i], "xyz"[i % 3]);
        (i < 3 ? launch.grid : launch.block)[i % 3] = (uint32_t)in->operands[i];
    }
    for (uint32_t i = 0; i < count && !status; i++) {
        in->passed[i] = &in->arguments[i];
        status = pass_argument(in, kernel->info.parameters[i], &in->operands[KP_LAUNCH_SIZES + i],
                               &in->arguments[i]);
    }
    in->passed[count] = NULL;
    in->memory.has_queued_work = true;
    return status ? status : kp_queue_launch(in->memory.queue, kernel, &launch, &in->error);
}

/* Adds a string to a record, and replaces its pointer by its length. */
static kp_status append_string(kp_interpreter *in, uint64_t *slot, kp_text *strings)
{
    uint64_t pointer = *slot;

    for (*slot = 0; pointer && *slot < KP_LONGEST_PRINTED_STRING; ++*slot) {
        char *byte;
        kp_status status =
            kp_host_access(&in->memory, pointer + *slot, 1, false, &byte, &in->error);
        if (status || !*byte)
            return status;
        kp_text_append(strings, byte, 1);
    }
    return KP_OK;
}

static kp_status print(kp_interpreter *in, const kp_op *op)
{
    const kp_context *context = in->program->device->context;
    const char *format = kp_attribute_bytes(&op->attributes, "format", NULL);
    char *types = kp_printf_types(op);
    size_t slots = (size_t)op->operand_count * KP_MESSAGE_SLOT;
    kp_text *record = kp_text_create();
    kp_text *text = kp_text_create();
    /* What kernels printed comes first. */
    kp_status status = kp_host_wait(&in->memory, &in->error);

    kp_text_append(record, in->operands, slots);
    for (uint32_t i = 0; i < op->operand_count && !status; i++) {
        if (types[i] == 's')
            status = append_string(in, &in->operands[i], record);
    }
    kp_text_append(record, &(uint64_t){0}, KP_MESSAGE_SLOT);
    memcpy(kp_text_data(record), in->operands, slots);
    if (!status && context->print &&
        kp_record_print(&(kp_message){.types = types, .text = format ? format : ""},
                        &(kp_bytes){kp_text_data(record), kp_text_size(record)}, text))
        context->print(context->print_data, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
    kp_text_free(record);
    kp_free(types);
    return status;
}

static kp_status trap(kp_interpreter *in, const kp_op *op)
{
    const char *reason = kp_attribute_bytes(&op->attributes, "reason", NULL);
    kp_status status = kp_host_wait(&in->memory, &in->error);

    return status ? status : kp_fail(&in->error, KP_ERROR_KERNEL, "%s", reason ? reason : "trap");
}

kp_status kp_interpret_effect(kp_interpreter *in, const kp_op *op, uint64_t *result)
{
    const uint64_t *x = in->operands;

    switch (op->kind) {
    case KP_OP_LOAD:
    case KP_OP_STORE:
        return access_memory(in, op, result);
    case KP_OP_ADDRESS_OF:
        return take_address(in, op, result);
    case KP_OP_PRIVATE:
        /* Its memory from the last turn of a loop is free again. */
        return *result ? KP_OK : allocate(in, op->immediate, result);
    case KP_OP_ALLOCATE:
        return allocate(in, x[0], result);
    case KP_OP_FREE:
        return kp_host_free(&in->memory, x[0], &in->error);
    case KP_OP_SCRATCH:
        *result = in->scratch;
        return KP_OK;
    case KP_OP_COPY:
        return kp_host_copy(&in->memory, x[0], x[1], x[2], &in->error);
    case KP_OP_FILL: {
        uint32_t width = kp_type_bytes(kp_operand(op, 1)->type);
        return kp_host_fill(&in->memory, x[0], kp_bytes_of_bits(&x[1], width), width, x[2],
                            &in->error);
    }
    case KP_OP_LAUNCH:
        return launch_kernel(in, op);
    case KP_OP_PRINTF:
        *result = true;
        return print(in, op);
    default:
        return trap(in, op);
    }
}
