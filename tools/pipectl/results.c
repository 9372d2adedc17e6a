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

/* Passes may fuse operations and choose their own math functions. An error may be large beside an
 * element that came from cancelling, so the array's typical magnitude counts too. */
static bool is_rounding(kp_type type, double old, double new, double typical)
{
    int digits = type == KP_F64 ? 30 : type == KP_F32 ? 13 : type == KP_F16 ? 7 : 4;

    if (!isfinite(old))
        return isnan(old) && isnan(new);
    return fabs(new - old) <= ldexp(fabs(old) + typical, -digits);
}

static void add_element(kp_text *out, const element_type *type, const char *data, uint64_t index)
{
    uint32_t unused = 64 - 8 * type->bytes;
    uint64_t bits = 0;

    memcpy(&bits, data + index * type->bytes, type->bytes);
    if (NPY_HOST_ORDER == '>')
        bits >>= unused;
    if (type->float_type)
        kp_text_format(out, "%.9g", number_at(type, data, index));
    else if (type->kind == 'i')
        kp_text_format(out, "%" PRId64, (int64_t)(bits << unused) >> unused);
    else
        kp_text_format(out, "%" PRIu64, bits);
}

static bool elements_agree(const result_array *old, const char *new, kp_text *difference)
{
    const element_type *type = old->element ? old->element : element_type_of_kind('u', 1);
    uint64_t count = old->bytes / type->bytes;
    uint64_t wrong = 0;
    double typical = 0;

    for (uint64_t i = 0; type->float_type && i < count; i++) {
        double number = number_at(type, old->data, i);
        typical += isfinite(number) ? fabs(number) / (double)count : 0;
    }
    for (uint64_t i = 0; i < count; i++) {
        bool agrees = memcmp(old->data + i * type->bytes, new + i * type->bytes, type->bytes) == 0;
        if (!agrees && type->float_type)
            agrees = is_rounding(type->float_type, number_at(type, old->data, i),
                                 number_at(type, new, i), typical);
        if (agrees || wrong++)
            continue;
        kp_text_format(difference, "element %" PRIu64 " of %s is ", i, old->name);
        add_element(difference, type, new, i);
        kp_text_add(difference, ", and was ");
        add_element(difference, type, old->data, i);
    }
    if (wrong)
        kp_text_format(difference, " (%" PRIu64 " of %" PRIu64 " differ)", wrong, count);
    return !wrong;
}

bool results_agree(const result_array *old, const result_array *new, kp_text *difference)
{
    for (size_t i = 0; i < kp_array_count(old) && i < kp_array_count(new); i++) {
        if (memcmp(old[i].data, new[i].data, old[i].bytes) != 0 &&
            !elements_agree(&old[i], new[i].data, difference))
            return false;
    }
    return true;
}
