/* A kernel's parameters become reads of the launch's argument block. */
#include "ir/signature.h"
#include "passes/passes.h"

static kp_value *read_argument(kp_builder *b, kp_type type, uint64_t offset)
{
    return kp_build_value(b, KP_OP_ARGUMENT, type, offset, 0, NULL);
}

static kp_value *argument_address(kp_builder *b, uint32_t offset)
{
    return kp_build_value(b, KP_OP_ARGUMENT_ADDRESS, kp_type_pointer(KP_SPACE_CONSTANT), offset, 0,
                          NULL);
}

typedef struct field {
    kp_value *pointer;
    uint64_t offset; /* from the start of the parameter */
} field;

static void read_field(kp_op *load, const kp_parameter *parameter, uint64_t offset)
{
    kp_type type = load->results[0]->type;
    uint32_t size = kp_type_bytes(type);

    if (kp_type_lanes(type) || (load->flags & KP_FLAG_VOLATILE) || offset > parameter->info.bytes ||
        size > parameter->info.bytes - offset || (parameter->offset + offset) % size != 0)
        return;
    kp_builder b = kp_before(load);
    kp_op_replace(load, read_argument(&b, type, parameter->offset + offset));
}

/* Backends keep arguments in registers, so a struct's fields are better read as such. */
static void read_fields(kp_value *start, const kp_parameter *parameter)
{
    field *fields = NULL;

    KP_PUSH(fields, {start, 0});
    for (size_t i = 0; i < kp_array_count(fields); i++) {
        field at = fields[i];
        for (kp_use *use = at.pointer->uses, *next; use; use = next) {
            kp_op *user = use->op;
            int64_t index;
            next = use->next;
            if (user->kind == KP_OP_LOAD)
                read_field(user, parameter, at.offset);
            else if (user->kind == KP_OP_SPACE_CAST)
                KP_PUSH(fields, {user->results[0], at.offset});
            else if (user->kind == KP_OP_ADDRESS && kp_value_as_int(kp_operand(user, 1), &index))
                KP_PUSH(fields, {user->results[0], at.offset + (uint64_t)index * user->immediate});
        }
    }
    kp_array_free(fields);
}

static kp_value *read_parameter(kp_builder *b, kp_value *value, const kp_parameter *parameter)
{
    kp_type type = value->type;

    if (parameter->info.kind == KP_PARAMETER_SHARED) {
        kp_value *start = kp_build_value(b, KP_OP_DYNAMIC_SHARED, type, 0, 0, NULL);
        return kp_build_address(b, start, read_argument(b, KP_I32, parameter->offset), 1);
    }
    if (parameter->info.kind == KP_PARAMETER_VALUE) {
        read_fields(value, parameter);
        return argument_address(b, parameter->offset);
    }

    kp_value *argument = read_argument(b, type, parameter->offset);
    if (parameter->info.flags & KP_PARAMETER_NO_ALIAS)
        kp_attribute_set_unit(&argument->op->attributes, "no_alias");
    if (parameter->info.flags & KP_PARAMETER_READ_ONLY)
        kp_attribute_set_unit(&argument->op->attributes, "read_only");
    if (kp_attribute_has(&value->attributes, "kp.alignment"))
        kp_attribute_set_int(&argument->op->attributes, "alignment",
                             kp_attribute_int(&value->attributes, "kp.alignment", 1));
    return argument;
}

static kp_outcome run(kp_step *step, kp_op *kernel)
{
    kp_region *body = kernel->regions[0];
    kp_signature signature;

    if (!kp_op_is_kernel(kernel) || kp_attribute_has(&kernel->attributes, "kp.argument_bytes"))
        return KP_UNCHANGED;
    if (kp_signature_read(kernel, body->ir->arena, &signature, kp_step_error(step)) != KP_OK)
        return KP_FAILED;

    /* Reading fields erases loads, so the cursor needs an op of its own to stand before. */
    kp_builder b = kp_at_start(body);
    kp_op *anchor = kp_build_undefined(&b, KP_I1)->op;
    b = kp_before(anchor);
    for (uint32_t i = 0; i < signature.parameter_count; i++) {
        kp_value *value = body->arguments[i];
        if (value->uses)
            kp_value_replace_uses(value, read_parameter(&b, value, &signature.parameters[i]));
    }
    kp_op_erase(anchor);
    while (body->argument_count > 0)
        kp_region_remove_argument(body, body->argument_count - 1);
    kp_attribute_set_int(&kernel->attributes, "kp.argument_bytes", signature.argument_bytes);
    return KP_CHANGED;
}

const kp_pass kp_pass_lower_arguments = {
    .size = sizeof(kp_pass),
    .name = "lower-arguments",
    .summary = "Turn a kernel's parameters into reads of the argument block",
    .run_function = run,
};
