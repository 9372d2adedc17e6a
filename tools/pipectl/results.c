/* What a launch leaves in its buffers and its module's variables, and how two such results differ.
 */
#include "results.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static kp_status add_array(const job *work, result_array array, kp_buffer *buffer, uint64_t offset,
                           result_array **arrays, kp_error **error)
{
    array.data = malloc(array.bytes + 1);
    KP_PUSH(*arrays, array);
    if (!array.data)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for a copy of %s", array.name);
    return kp_queue_read(work->queue, buffer, offset, array.data, array.bytes, error);
}

kp_status read_results(const job *work, result_array **arrays, kp_error **error)
{
    const kp_kernel_info *kernel = kp_kernel_describe(work->kernel);
    const kp_variable_info *variable;
    kp_status status = KP_OK;

    for (uint32_t i = 0; i < work->argument_count && !status; i++) {
        const argument *each = &work->arguments[i];
        const char *name = kernel->parameters[i]->name;
        if (each->is_buffer)
            status = add_array(
                work,
                (result_array){*name ? kp_format("'%s'", name) : kp_format("argument %u", i + 1),
                               each->array.element, each->array.bytes, NULL},
                each->passed.buffer, 0, arrays, error);
    }
    for (uint32_t i = 0; !status && (variable = kp_module_variable(work->module, i)); i++) {
        kp_buffer *buffer;
        uint64_t offset;
        status =
            kp_variable_locate(work->module, variable->name, work->device, &buffer, &offset, error);
        if (!status && buffer)
            status =
                add_array(work,
                          (result_array){kp_format("'%s'", variable->name),
                                         element_type_named(variable->type, strlen(variable->type)),
                                         variable->bytes, NULL},
                          buffer, offset, arrays, error);
    }
    kp_status finished = kp_queue_finish(work->queue, KP_FOREVER, error);
    return status ? status : finished;
}

void free_results(result_array *arrays)
{
    for (size_t i = 0; i < kp_array_count(arrays); i++) {
        kp_free(arrays[i].name);
        free(arrays[i].data);
    }
    kp_array_free(arrays);
}

typedef struct comparison {
    const element_type *type;
    const kp_op *widening; /* from the type to f64, or NULL */
    double typical;        /* the mean magnitude of the old numbers */
} comparison;

static uint64_t bits_at(const comparison *c, const result_array *array, uint64_t index)
{
    uint64_t bits = 0;

    memcpy(&bits, array->data + index * c->type->bytes, c->type->bytes);
    return NPY_HOST_ORDER == '>' ? bits >> (64 - 8 * c->type->bytes) : bits;
}

static double as_number(const comparison *c, uint64_t bits)
{
    double number;

    if (c->widening)
        kp_op_evaluate(c->widening, (uint64_t[]){bits}, &bits);
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Passes may fuse operations and choose their own math functions. An error may be large beside an
 * element that came from cancelling, so the array's usual size counts too. */
static bool is_rounding(const comparison *c, uint64_t old_bits, uint64_t new_bits)
{
    kp_type type = c->type->float_type;

    if (!type)
        return false;
    double old = as_number(c, old_bits);
    double new = as_number(c, new_bits);
    int digits = type == KP_F64 ? 30 : type == KP_F32 ? 13 : type == KP_F16 ? 7 : 4;
    if (!isfinite(old))
        return isnan(old) && isnan(new);
    return fabs(new - old) <= ldexp(fabs(old) + c->typical, -digits);
}

static void add_element(kp_text *out, const comparison *c, uint64_t bits)
{
    uint32_t unused = 64 - 8 * c->type->bytes;

    if (c->type->float_type)
        kp_text_format(out, "%.9g", as_number(c, bits));
    else if (c->type->kind == 'i')
        kp_text_format(out, "%" PRId64, (int64_t)(bits << unused) >> unused);
    else
        kp_text_format(out, "%" PRIu64, bits);
}

static bool compare_elements(comparison *c, const result_array *old, const result_array *new,
                             kp_text *difference)
{
    uint64_t count = old->bytes / c->type->bytes;
    uint64_t wrong = 0;

    for (uint64_t i = 0; c->type->float_type && i < count; i++) {
        double number = as_number(c, bits_at(c, old, i));
        c->typical += isfinite(number) ? fabs(number) / (double)count : 0;
    }
    for (uint64_t i = 0; i < count; i++) {
        uint64_t old_bits = bits_at(c, old, i);
        uint64_t new_bits = bits_at(c, new, i);
        if (old_bits == new_bits || is_rounding(c, old_bits, new_bits) || wrong++)
            continue;
        kp_text_format(difference, "element %" PRIu64 " of %s is ", i, old->name);
        add_element(difference, c, new_bits);
        kp_text_add(difference, ", and was ");
        add_element(difference, c, old_bits);
    }
    if (wrong)
        kp_text_format(difference, " (%" PRIu64 " of %" PRIu64 " differ)", wrong, count);
    return !wrong;
}

bool results_agree(const result_array *old, const result_array *new, kp_text *difference)
{
    kp_ir *ir = kp_ir_create();
    kp_builder *b = kp_builder_create(ir);
    bool agree = true;

    for (size_t i = 0; agree && i < kp_array_count(old) && i < kp_array_count(new); i++) {
        comparison c = {.type = old[i].element ? old[i].element : element_type_of_kind('u', 1)};
        if (memcmp(old[i].data, new[i].data, old[i].bytes) == 0)
            continue;
        if (c.type->float_type && c.type->float_type != KP_F64)
            c.widening = kp_value_op(kp_build_cast(b, kp_kind_named("arith.extf"),
                                                   kp_build_zero(b, c.type->float_type), KP_F64));
        agree = compare_elements(&c, &old[i], &new[i], difference);
    }
    kp_ir_free(ir);
    return agree;
}
