/* One call of a program: its arguments, its temporaries and its results. */
#include "program/interpreter.h"

static kp_status add_buffer(kp_interpreter *in, const kp_argument *argument, uint64_t *pointer)
{
    kp_buffer *buffer = argument->buffer;

    *pointer = 0;
    if (!buffer)
        return KP_OK;
    /* Two arguments in one buffer must be one object, or each would miss the other's writes. */
    for (size_t i = 0; i < kp_array_count(in->memory.objects); i++) {
        if (in->memory.objects[i].buffer == buffer)
            *pointer = kp_host_pointer(&in->memory, &in->memory.objects[i]);
    }
    kp_object object = {.size = buffer->size, .buffer = buffer};
    kp_status status = *pointer ? KP_OK : kp_host_add(&in->memory, &object, pointer, &in->error);
    *pointer += argument->offset;
    return status;
}

static kp_status bind_parameters(kp_interpreter *in, const kp_argument *arguments)
{
    const kp_region *body = in->program->function->regions[0];
    kp_status status = KP_OK;

    for (uint32_t i = 0; i < body->argument_count && !status; i++) {
        const kp_value *parameter = body->arguments[i];
        uint64_t *value = &in->values[parameter->id];
        if (kp_type_is_pointer(parameter->type))
            status = add_buffer(in, &arguments[i], value);
        else
            *value = kp_bits_of_bytes(arguments[i].value, kp_type_bytes(parameter->type)) &
                     kp_low_bits(kp_type_bits(parameter->type));
    }
    return status;
}

static kp_status store_results(kp_interpreter *in, const kp_argument *results)
{
    const kp_op *function = in->program->function;
    kp_status status = KP_OK;

    for (uint32_t i = 0; i < function->result_count && !status; i++) {
        uint32_t size = kp_type_bytes(function->results[i]->type);
        uint64_t pointer;
        status = add_buffer(in, &results[i], &pointer);
        if (!status)
            status = kp_host_fill(&in->memory, pointer, kp_bytes_of_bits(&in->operands[i], size),
                                  size, 1, &in->error);
    }
    return status;
}

static kp_status run(kp_interpreter *in, kp_buffer *scratch, const kp_argument *arguments)
{
    const kp_region *body = in->program->function->regions[0];
    kp_status status = add_buffer(in, &(kp_argument){.buffer = scratch}, &in->scratch);

    if (!status)
        status = bind_parameters(in, arguments);
    if (!status)
        status = kp_interpret(in, body);
    if (!status)
        status = store_results(in, arguments + body->argument_count);

    kp_status closed = kp_host_close(&in->memory, &in->error);
    return status ? status : closed;
}

/* A kernel's own error has its place already. */
static void report(const kp_interpreter *in, const kp_kernel *entry, kp_error **error)
{
    if (!in->failed || kp_error_file(in->error)) {
        kp_error_pass_on(in->error, error);
        return;
    }
    kp_op_fail(in->failed, error, kp_error_status(in->error), "%s", kp_error_message(in->error));
    kp_module_quote(entry->module, error);
    kp_error_free(in->error);
}

kp_status kp_program_call(const kp_program *program, const kp_kernel *entry, kp_queue *queue,
                          const kp_argument *arguments, kp_error **error)
{
    kp_buffer *scratch;
    kp_status status = kp_queue_claim_scratch(queue, program->scratch_bytes, &scratch, error);

    if (status)
        return status;

    size_t values = program->host->value_limit;
    size_t globals = kp_array_count(program->globals);
    size_t operands = program->most_operands + 1;
    kp_interpreter in = {
        .program = program,
        .memory = {.queue = queue},
        .values = kp_allocate(values + globals + operands, sizeof(uint64_t)),
        .arguments = kp_allocate(operands, sizeof(kp_argument)),
        .passed = (const kp_argument **)kp_allocate(operands, sizeof(kp_argument *)),
    };
    in.globals = in.values + values;
    in.operands = in.globals + globals;
    status = run(&in, scratch, arguments);
    kp_queue_yield_scratch(queue);
    if (status)
        report(&in, entry, error);
    kp_free(in.values);
    kp_free(in.arguments);
    kp_free((void *)in.passed);
    return status;
}
