/* The rules for one op that its signature cannot state. */
#include "ir/verify.h"
#include "matrix/matrix.h"
#include "stablehlo/info.h"
#include "text/syntax.h"

#include <inttypes.h>
#include <string.h>

bool kp_op_reject(const kp_op *op, kp_error **error, const char *format, ...)
{
    if (!error)
        return false;

    kp_text *message = kp_text_create();
    va_list list;
    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_op_fail(op, error, KP_ERROR_INVALID, "'%s' %s", kp_op_name(op), kp_text_data(message));
    kp_text_free(message);
    return false;
}

bool kp_op_reject_type(const kp_op *op, kp_error **error, const char *what, uint32_t index,
                       kp_type wanted, kp_type found)
{
    kp_text *types = kp_text_create();

    kp_type_print(wanted, types);
    kp_text_add(types, ", not ");
    kp_type_print(found, types);
    kp_op_reject(op, error, "needs %s %u to be %s", what, index, kp_text_data(types));
    kp_text_free(types);
    return false;
}

static bool is_alignment(int64_t number)
{
    return number > 0 && number <= KP_HIGHEST_ALIGNMENT && (number & (number - 1)) == 0;
}

static bool is_size(int64_t number)
{
    return number >= 0 && number <= KP_MAX_OBJECT_BYTES;
}

/* Whether the attribute is absent or has that form. */
static bool may_be(const kp_attributes *attributes, const char *name, uint32_t form)
{
    uint32_t found = kp_attribute_form(attributes, name);
    return found == KP_ATTRIBUTE_ABSENT || found == form;
}

static bool verify_alignment_attribute(const kp_op *op, kp_error **error)
{
    return is_alignment(kp_attribute_int(&op->attributes, "alignment", 0)) ||
           kp_op_reject(op, error, "needs an 'alignment' that is a power of two, up to 2^30");
}

static bool verify_global(const kp_op *op, kp_error **error)
{
    int64_t space = kp_attribute_int(&op->attributes, "space", -1);
    int64_t size = kp_attribute_int(&op->attributes, "size", -1);
    size_t bytes;

    if (space != KP_SPACE_GLOBAL && space != KP_SPACE_SHARED && space != KP_SPACE_CONSTANT)
        return kp_op_reject(op, error, "needs a 'space' of 1, 3 or 4");
    if (!is_size(size))
        return kp_op_reject(op, error, "needs a 'size' from 0 to 2^44");
    if (kp_attribute_has(&op->attributes, "data")) {
        if (!kp_attribute_bytes(&op->attributes, "data", &bytes) || bytes != (uint64_t)size)
            return kp_op_reject(op, error, "needs 'data' to be a string of 'size' bytes");
        if (space == KP_SPACE_SHARED)
            return kp_op_reject(op, error, "cannot have 'data' in shared space");
    }
    return verify_alignment_attribute(op, error);
}

static const char *kernel_parameter_fault(const kp_value *parameter)
{
    const kp_attributes *attributes = &parameter->attributes;

    if (kp_type_is_tensor(parameter->type))
        return "cannot be a tensor in a kernel";
    if (kp_type_is_matrix(parameter->type))
        return "cannot be a matrix in a kernel";
    if (kp_type_lanes(parameter->type) || parameter->type == KP_I1 ||
        parameter->type == kp_type_pointer(KP_SPACE_PRIVATE))
        return "cannot be a vector, an i1 or a private pointer in a kernel";
    if (!may_be(attributes, "kp.name", KP_ATTRIBUTE_BYTES) ||
        !may_be(attributes, "kp.type", KP_ATTRIBUTE_BYTES))
        return "needs 'kp.name' and 'kp.type' to be strings";
    if (!kp_attribute_has(attributes, "kp.by_value"))
        return NULL;
    if (parameter->type != kp_type_pointer(KP_SPACE_CONSTANT))
        return "needs to be a constant-space pointer, as it has 'kp.by_value'";
    if (!is_size(kp_attribute_int(attributes, "kp.by_value", -1)))
        return "needs 'kp.by_value' to be a size in bytes";
    if (!is_alignment(kp_attribute_int(attributes, "kp.alignment", 0)))
        return "needs a 'kp.alignment' that is a power of two, as it has 'kp.by_value'";
    return NULL;
}

static bool is_block_shape(const kp_attributes *attributes)
{
    size_t count;
    const int64_t *shape = kp_attribute_ints(attributes, "kp.block", &count);
    int64_t threads = 1;

    for (size_t i = 0; i < count; i++) {
        if (shape[i] < 1 || shape[i] > INT32_MAX / threads)
            return false;
        threads *= shape[i];
    }
    return count == 3;
}

static bool verify_kernel(const kp_op *op, kp_error **error)
{
    const kp_attributes *attributes = &op->attributes;
    int64_t max_threads = kp_attribute_int(attributes, "kp.max_block_threads", 0);

    if (op->result_count || !op->regions[0]->first)
        return kp_op_reject(op, error, "is a kernel, so it needs a body and no results");
    if (kp_attribute_has(attributes, "kp.block") && !is_block_shape(attributes))
        return kp_op_reject(op, error,
                            "needs 'kp.block' to be 3 positive sizes, under 2^31 in all");
    if (!may_be(attributes, "kp.max_block_threads", KP_ATTRIBUTE_INT) || max_threads < 0 ||
        max_threads > UINT32_MAX)
        return kp_op_reject(op, error, "needs 'kp.max_block_threads' to be a count");
    if (!may_be(attributes, "kp.shared_bytes", KP_ATTRIBUTE_INT) ||
        kp_attribute_int(attributes, "kp.shared_bytes", 0) < 0)
        return kp_op_reject(op, error, "needs 'kp.shared_bytes' to be a size");
    return true;
}

static bool verify_function(const kp_op *op, kp_error **error)
{
    const kp_region *body = op->regions[0];
    bool is_kernel = kp_op_is_kernel(op);

    if (op->operand_count)
        return kp_op_reject(op, error, "takes no operands");
    for (uint32_t i = 0; i < body->argument_count; i++) {
        const char *fault = is_kernel ? kernel_parameter_fault(body->arguments[i]) : NULL;
        for (const kp_attribute *at = body->arguments[i]->attributes.first; at; at = at->next) {
            if (!strchr(at->name, '.'))
                fault = "needs a prefix, such as 'kp.', on each of its attributes";
        }
        if (fault)
            return kp_op_reject(op, error, "parameter %u %s", i, fault);
    }
    return !is_kernel || verify_kernel(op, error);
}

static bool same_types(kp_value *const *left, kp_value *const *right, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (left[i]->type != right[i]->type)
            return false;
    }
    return true;
}

static bool operands_match(const kp_op *op, uint32_t first, kp_value *const *values, uint32_t count)
{
    if (op->operand_count != first + count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (kp_operand(op, first + i)->type != values[i]->type)
            return false;
    }
    return true;
}

static bool verify_if(const kp_op *op, kp_error **error)
{
    if (op->operand_count != 1 || kp_operand(op, 0)->type != KP_I1)
        return kp_op_reject(op, error, "needs one operand, an i1");
    return (!op->regions[0]->argument_count && !op->regions[1]->argument_count) ||
           kp_op_reject(op, error, "takes no region arguments");
}

static bool verify_for(const kp_op *op, kp_error **error)
{
    const kp_region *body = op->regions[0];

    if (!operands_match(op, 3, op->results, op->result_count))
        return kp_op_reject(op, error, "needs bounds, a step, and an operand like each result");
    if (body->argument_count != op->result_count + 1 ||
        !same_types(body->arguments + 1, op->results, op->result_count))
        return kp_op_reject(op, error, "needs a counter, and a region argument like each result");

    kp_type counter = body->arguments[0]->type;
    if (!kp_type_is_int(counter) || kp_type_lanes(counter))
        return kp_op_reject(op, error, "needs its counter to be a scalar integer");
    for (uint32_t i = 0; i < 3; i++) {
        if (kp_operand(op, i)->type != counter)
            return kp_op_reject_type(op, error, "operand", i, counter, kp_operand(op, i)->type);
    }
    return true;
}

static bool verify_while(const kp_op *op, kp_error **error)
{
    const kp_region *head = op->regions[0];
    const kp_region *body = op->regions[1];

    if (!operands_match(op, 0, head->arguments, head->argument_count))
        return kp_op_reject(op, error, "needs its first region's arguments to match its operands");
    return (body->argument_count == op->result_count &&
            same_types(body->arguments, op->results, op->result_count)) ||
           kp_op_reject(op, error, "needs its second region's arguments to match its results");
}

static bool verify_atomic(const kp_op *op, kp_error **error)
{
    kp_type type = op->results[0]->type;
    bool is_float = op->immediate >= KP_ATOMIC_FADD && op->immediate <= KP_ATOMIC_FMIN;

    return op->immediate == KP_ATOMIC_EXCHANGE ||
           (is_float ? kp_type_is_float(type) : kp_type_is_int(type)) ||
           kp_op_reject(op, error, "needs %s for this operation",
                        is_float ? "a float" : "an integer");
}

/* The result has the lanes of those of the first `count` operands that are vectors. */
static bool verify_optional_lanes(const kp_op *op, uint32_t count, kp_error **error)
{
    uint32_t lanes = kp_type_lanes(op->results[0]->type);
    bool has_source = !lanes;

    for (uint32_t i = 0; i < count; i++) {
        kp_type type = kp_operand(op, i)->type;
        if (kp_type_lanes(type) && kp_type_lanes(type) != lanes)
            return kp_op_reject_type(op, error, "operand", i, kp_type_vector(type, lanes), type);
        has_source |= kp_type_lanes(type) != 0;
    }
    return has_source || kp_op_reject(op, error, "cannot make a vector from scalars");
}

static bool verify_from_elements(const kp_op *op, kp_error **error)
{
    if (op->result_count != 1 || !op->operand_count ||
        kp_type_lanes(op->results[0]->type) != op->operand_count)
        return kp_op_reject(op, error, "needs one result, with a lane for each operand");

    kp_type element = kp_type_element(op->results[0]->type);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (kp_operand(op, i)->type != element)
            return kp_op_reject_type(op, error, "operand", i, element, kp_operand(op, i)->type);
    }
    return true;
}

static bool verify_rearrange(const kp_op *op, kp_error **error)
{
    size_t count;
    const int64_t *mask = kp_attribute_ints(&op->attributes, "mask", &count);
    int64_t limit = 2 * (int64_t)kp_type_lanes(kp_operand(op, 0)->type);

    if (count != kp_type_lanes(op->results[0]->type))
        return kp_op_reject(op, error, "needs a mask with an entry for each lane of the result");
    for (size_t i = 0; i < count; i++) {
        if (mask[i] < 0 || mask[i] >= limit)
            return kp_op_reject(op, error, "has no lane %" PRId64 " to read", mask[i]);
    }
    return true;
}

static bool verify_foreign(const kp_op *op, kp_error **error)
{
    if (kp_kind_named(op->symbol) != KP_OP_FOREIGN)
        return kp_op_reject(op, error, "is a core op, but was built as a foreign one");
    return strncmp(op->symbol, "kp.", 3) != 0 || kp_op_reject(op, error, "is not a known op");
}

static bool verify_printf(const kp_op *op, kp_error **error)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_type type = kp_operand(op, i)->type;
        if (kp_type_lanes(type) || kp_type_is_matrix(type) || type == KP_F16 || type == KP_BF16)
            return kp_op_reject(op, error, "takes only integers, pointers, f32 and f64");
    }
    return (op->result_count == 1 && op->results[0]->type == KP_I1) ||
           kp_op_reject(op, error, "needs one result, an i1");
}

static bool verify_particulars(const kp_op *op, kp_error **error)
{
    if (kp_is_matrix_op(op) || kp_is_fragment_op(op))
        return kp_verify_matrix_op(op, error);
    if (kp_is_tensor_op(op))
        return kp_verify_tensor_op(op, error);
    switch (op->kind) {
    case KP_OP_FOREIGN:
        return verify_foreign(op, error);
    case KP_OP_FUNCTION:
        return verify_function(op, error);
    case KP_OP_GLOBAL:
        return verify_global(op, error);
    case KP_OP_IF:
        return verify_if(op, error);
    case KP_OP_FOR:
        return verify_for(op, error);
    case KP_OP_WHILE:
        return verify_while(op, error);
    case KP_OP_CONDITION:
        return (op->operand_count && kp_operand(op, 0)->type == KP_I1) ||
               kp_op_reject(op, error, "needs operand 0 to be i1");
    case KP_OP_SELECT:
        return verify_optional_lanes(op, 3, error);
    case KP_OP_ADDRESS:
        return verify_optional_lanes(op, 2, error);
    case KP_OP_ATOMIC:
        return verify_atomic(op, error);
    case KP_OP_PRIVATE:
        return verify_alignment_attribute(op, error);
    case KP_OP_FROM_ELEMENTS:
        return verify_from_elements(op, error);
    case KP_OP_REARRANGE:
        return verify_rearrange(op, error);
    case KP_OP_PRINTF:
        return verify_printf(op, error);
    case KP_OP_MASK_BITS:
        return kp_type_lanes(kp_operand(op, 0)->type) <= 64 ||
               kp_op_reject(op, error, "takes at most 64 lanes");
    default:
        return true;
    }
}

static bool immediate_is_in_range(const kp_op *op)
{
    const char *name = kp_op_table[op->kind].immediate;

    if (op->kind == KP_OP_CONSTANT)
        return op->immediate <= kp_low_bits(kp_type_bits(op->results[0]->type));
    if (!name)
        return !op->immediate || op->kind == KP_OP_FOREIGN;
    if (kp_immediate_words(op->kind).count)
        return op->immediate < kp_immediate_words(op->kind).count;
    if (strcmp(name, "scale") == 0)
        return op->immediate <= INT64_MAX;
    if (strcmp(name, "alignment") == 0)
        return is_alignment((int64_t)op->immediate);
    if (strcmp(name, "dimension") == 0)
        return op->immediate < 3;
    if (strcmp(name, "scope") == 0)
        return op->immediate <= KP_SCOPE_DEVICE;
    return is_size((int64_t)op->immediate);
}

static bool verify_fields(const kp_op *op, kp_error **error)
{
    const char *immediate = kp_op_table[op->kind].immediate;
    bool needs_symbol = op->kind == KP_OP_FOREIGN || kp_symbol_attribute(op->kind);

    if (!immediate_is_in_range(op))
        return kp_op_reject(op, error, "cannot have %" PRId64 " as its %s", (int64_t)op->immediate,
                            immediate ? immediate : "immediate");
    if (op->flags >> KP_FLAG_COUNT)
        return kp_op_reject(op, error, "has unknown flags");
    if (needs_symbol ? !op->symbol || !*op->symbol : op->symbol != NULL)
        return kp_op_reject(op, error, needs_symbol ? "needs a symbol" : "takes no symbol");
    for (const kp_attribute *at = op->attributes.first; at; at = at->next) {
        if (!*at->name || kp_attribute_is_reserved(op->kind, at->name))
            return kp_op_reject(op, error, "cannot have an attribute called '%s'", at->name);
    }
    return true;
}

static bool verify_types(const kp_op *op, kp_value *const *values, uint32_t count, kp_error **error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (kp_type_is_valid(values[i]->type))
            continue;
        kp_text *type = kp_text_create();
        kp_type_print(values[i]->type, type);
        kp_op_reject(op, error, "has the type %s, which is not supported", kp_text_data(type));
        kp_text_free(type);
        return false;
    }
    return true;
}

static uint32_t regions_of(kp_kind kind)
{
    if (kind == KP_OP_IF || kind == KP_OP_WHILE)
        return 2;
    return kind == KP_OP_FUNCTION || kind == KP_OP_FOR || kind == KP_OP_EACH_THREAD;
}

bool kp_op_verify_alone(const kp_op *op, kp_error **error)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_operand(op, i))
            return kp_op_reject(op, error, "has no value for operand %u", i);
    }
    if (op->kind != KP_OP_FOREIGN && !kp_is_tensor_op(op) &&
        op->region_count != regions_of(op->kind))
        return kp_op_reject(op, error, "needs %u region%s, not %u", regions_of(op->kind),
                            regions_of(op->kind) == 1 ? "" : "s", op->region_count);
    for (uint32_t i = 0; i < op->region_count; i++) {
        if (!verify_types(op, op->regions[i]->arguments, op->regions[i]->argument_count, error))
            return false;
    }
    if (op->result_count && kp_has_trait(op, KP_TRAIT_TERMINATOR))
        return kp_op_reject(op, error, "gives no results");
    return verify_types(op, op->results, op->result_count, error) &&
           kp_op_verify_signature(op, error) && verify_fields(op, error) &&
           verify_particulars(op, error);
}
