/* Lays out a kernel's argument block and shared memory, and a module's state buffer. */
#include "ir/signature.h"

#include "text/syntax.h"

#include <string.h>

static const char *string_or(const kp_attributes *attributes, const char *name, const char *absent)
{
    const char *string = kp_attribute_bytes(attributes, name, NULL);
    return string ? string : absent;
}

static const char *scalar_name(kp_type type)
{
    const char *name = kp_scalar_name(type);
    return name ? name : "";
}

static bool is_valid_alignment(int64_t alignment)
{
    return alignment > 0 && alignment <= KP_MAX_ALIGNMENT && (alignment & (alignment - 1)) == 0;
}

/* Fills in the kind and size, and returns the alignment; or 0 if no launch can pass it. */
static uint32_t classify(const kp_value *parameter, kp_parameter_info *info)
{
    kp_type type = parameter->type;

    if (!kp_type_is_pointer(type)) {
        info->kind = KP_PARAMETER_SCALAR;
        info->bytes = kp_type_bytes(type);
        return info->bytes;
    }
    if (kp_attribute_has(&parameter->attributes, "kp.by_value")) {
        int64_t bytes = kp_attribute_int(&parameter->attributes, "kp.by_value", -1);
        int64_t alignment = kp_attribute_int(&parameter->attributes, "kp.alignment", 8);
        if (bytes < 0 || !is_valid_alignment(alignment) || kp_type_space(type) != KP_SPACE_CONSTANT)
            return 0;
        info->kind = KP_PARAMETER_VALUE;
        info->bytes = bytes < KP_MAX_ARGUMENT_BYTES ? (uint32_t)bytes : KP_MAX_ARGUMENT_BYTES;
        return (uint32_t)alignment;
    }
    bool shared = kp_type_space(type) == KP_SPACE_SHARED;
    info->kind = shared ? KP_PARAMETER_SHARED : KP_PARAMETER_BUFFER;
    info->bytes = shared ? sizeof(uint32_t) : sizeof(uint64_t);
    return info->bytes;
}

static kp_parameter_info describe(const kp_value *parameter)
{
    const kp_attributes *attributes = &parameter->attributes;
    kp_parameter_info info = {
        .size = sizeof info,
        .name = string_or(attributes, "kp.name", ""),
        .type = string_or(attributes, "kp.type", scalar_name(parameter->type)),
    };

    if (kp_attribute_has(attributes, "kp.read_only"))
        info.flags |= KP_PARAMETER_READ_ONLY;
    if (kp_attribute_has(attributes, "kp.no_alias"))
        info.flags |= KP_PARAMETER_NO_ALIAS;
    return info;
}

static const char *element_name(kp_type element, bool is_unsigned)
{
    static const char *const unsigned_names[] = {[1] = "u8", [2] = "u16", [4] = "u32", [8] = "u64"};

    if (element == KP_I1)
        return "bool";
    return is_unsigned ? unsigned_names[kp_type_bytes(element)] : scalar_name(element);
}

/* A tensor, or a number that a program returns, is passed in a buffer. Returns its alignment. */
static uint32_t describe_tensor(kp_type type, bool is_result, kp_parameter *parameter)
{
    static const int64_t no_sizes[1];
    kp_parameter_info *info = &parameter->info;
    bool is_tensor = kp_type_is_tensor(type);
    kp_type element = is_tensor ? kp_tensor_element(type) : type;

    if (kp_type_is_pointer(element) || kp_type_lanes(element))
        return 0;
    info->kind = KP_PARAMETER_BUFFER;
    info->bytes = sizeof(uint64_t);
    info->type = element_name(element, is_tensor && kp_tensor_is_unsigned(type));
    info->flags = is_result ? KP_PARAMETER_RESULT : KP_PARAMETER_READ_ONLY;
    info->rank = is_tensor ? kp_tensor_rank(type) : 0;
    info->shape = info->rank ? kp_tensor_shape(type) : no_sizes;
    parameter->tensor_bytes = kp_type_bytes(element) * (is_tensor ? kp_tensor_count(type) : 1);
    return info->bytes;
}

static uint32_t read_parameter(const kp_op *function, uint32_t index, kp_parameter *parameter)
{
    const kp_region *body = function->regions[0];
    bool is_result = index >= body->argument_count;
    const kp_value *value =
        is_result ? function->results[index - body->argument_count] : body->arguments[index];

    parameter->info = describe(value);
    if (is_result || kp_type_is_tensor(value->type))
        return describe_tensor(value->type, is_result, parameter);

    uint32_t alignment = kp_type_lanes(value->type) ? 0 : classify(value, &parameter->info);
    bool suits_host = parameter->info.kind <= KP_PARAMETER_BUFFER;
    return suits_host || kp_op_is_kernel(function) ? alignment : 0;
}

kp_status kp_signature_read(const kp_op *kernel, kp_arena *arena, kp_signature *signature,
                            kp_error **error)
{
    uint32_t count = kernel->regions[0]->argument_count + kernel->result_count;
    kp_parameter *parameters = kp_arena_allocate(arena, count, sizeof *parameters);
    const char *noun = kp_op_is_program(kernel) ? "program" : "kernel";
    uint32_t end = sizeof(kp_hidden_arguments);

    for (uint32_t i = 0; i < count; i++) {
        kp_parameter *parameter = &parameters[i];
        uint32_t alignment = read_parameter(kernel, i, parameter);
        if (!alignment)
            return kp_op_fail(kernel, error, KP_ERROR_UNSUPPORTED,
                              "parameter %u of %s '%s' has a type that a launch cannot pass", i + 1,
                              noun, kernel->symbol);
        parameter->offset = (uint32_t)kp_round_up(end, alignment);
        end = parameter->offset + parameter->info.bytes;
        if (end > KP_MAX_ARGUMENT_BYTES)
            return kp_op_fail(kernel, error, KP_ERROR_UNSUPPORTED,
                              "the parameters of %s '%s' take more than %zu bytes", noun,
                              kernel->symbol, KP_MAX_ARGUMENT_BYTES - sizeof(kp_hidden_arguments));
    }
    *signature = (kp_signature){parameters, count, (uint32_t)kp_round_up(end, 8)};
    return KP_OK;
}

typedef struct reach {
    kp_op **symbols;
    kp_map *seen;
} reach;

static void add_symbol(reach *reached, kp_op *symbol)
{
    if (!symbol || kp_map_get(reached->seen, symbol))
        return;
    kp_map_set(reached->seen, symbol, symbol);
    KP_PUSH(reached->symbols, symbol);
}

static bool follow_reference(kp_op *op, void *data)
{
    if (op->kind == KP_OP_CALL || op->kind == KP_OP_ADDRESS_OF || op->kind == KP_OP_LAUNCH)
        add_symbol(data, kp_ir_find(kp_op_ir(op), op->symbol));
    return false;
}

kp_op **kp_reached_symbols(const kp_op *function)
{
    reach reached = {.seen = kp_map_create()};

    add_symbol(&reached, (kp_op *)function);
    for (size_t i = 0; i < kp_array_count(reached.symbols); i++) {
        if (reached.symbols[i]->kind == KP_OP_FUNCTION)
            kp_region_walk(reached.symbols[i]->regions[0], follow_reference, &reached);
    }
    kp_map_free(reached.seen);
    return reached.symbols;
}

uint32_t kp_global_space(const kp_op *global)
{
    return (uint32_t)kp_attribute_int(&global->attributes, "space", KP_SPACE_GLOBAL);
}

uint64_t kp_global_size(const kp_op *global)
{
    /* Saturating keeps sums of sizes from wrapping to something that would fit. */
    uint64_t size = (uint64_t)kp_attribute_int(&global->attributes, "size", 0);
    return size < KP_MAX_VARIABLE_BYTES ? size : KP_MAX_VARIABLE_BYTES;
}

uint32_t kp_global_alignment(const kp_op *global)
{
    int64_t alignment = kp_attribute_int(&global->attributes, "alignment", 1);
    return is_valid_alignment(alignment) ? (uint32_t)alignment : KP_MAX_ALIGNMENT;
}

uint64_t kp_static_shared_bytes(const kp_op *function)
{
    kp_op **symbols = kp_reached_symbols(function);
    uint64_t end = 0;

    for (size_t i = 0; i < kp_array_count(symbols); i++) {
        const kp_op *symbol = symbols[i];
        if (symbol->kind == KP_OP_GLOBAL && kp_global_space(symbol) == KP_SPACE_SHARED)
            end = kp_round_up(end, kp_global_alignment(symbol)) + kp_global_size(symbol);
    }
    kp_array_free(symbols);
    return end;
}

bool kp_global_is_state(const kp_op *op)
{
    return op->kind == KP_OP_GLOBAL && !kp_attribute_has(&op->attributes, "read_only") &&
           (kp_global_space(op) == KP_SPACE_GLOBAL || kp_global_space(op) == KP_SPACE_CONSTANT);
}

/* Negative where the op has no place in the buffer. */
static int64_t state_offset(const kp_op *op)
{
    return kp_global_is_state(op) ? kp_attribute_int(&op->attributes, "state_offset", -1) : -1;
}

uint64_t kp_state_lay_out(kp_ir *ir)
{
    uint64_t end = 0;

    KP_EACH_OP (op, &ir->body) {
        if (state_offset(op) >= 0 && (uint64_t)state_offset(op) + kp_global_size(op) > end)
            end = (uint64_t)state_offset(op) + kp_global_size(op);
    }
    KP_EACH_OP (op, &ir->body) {
        if (!kp_global_is_state(op) || state_offset(op) >= 0)
            continue;
        uint64_t offset = kp_round_up(end, kp_global_alignment(op));
        kp_attribute_set_int(&op->attributes, "state_offset", (int64_t)offset);
        end = offset + kp_global_size(op);
    }
    /* An atomic on a narrow variable touches the whole word around it. */
    return kp_round_up(end, sizeof(uint32_t));
}
