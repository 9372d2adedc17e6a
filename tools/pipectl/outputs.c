/* Compares what two launches left in a job's output arrays. */
#include "run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

double number_at(const element_type *type, const char *data, uint64_t index)
{
    union {
        uint16_t half;
        uint32_t word;
        float single;
        double wide;
    } x = {.wide = 0};

    memcpy(&x, data + index * type->bytes, type->bytes);
    if (type->float_type == KP_BF16)
        x.word = (uint32_t)x.half << 16;
    if (type->float_type != KP_F16)
        return type->bytes == sizeof x.wide ? x.wide : x.single;

    int exponent = x.half >> 10 & 31;
    int fraction = x.half & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return x.half >> 15 ? -size : size;
}

/* Other tiles add in another order. */
static double usual_tolerance(kp_type type)
{
    return type == KP_F64 ? 1e-10 : type == KP_F32 ? 1e-4 : type == KP_F16 ? 4e-3 : 3e-2;
}

static kp_status compare(const argument *output, const char *got, const char *wanted,
                         double tolerance, kp_error **error)
{
    const element_type *type = output->array.element;
    double largest = 0;

    if (memcmp(got, wanted, output->array.bytes) == 0)
        return KP_OK;
    if (!type || !type->float_type)
        return kp_fail(error, KP_ERROR_KERNEL, "wrong results: '%s' differs", output->output);

    uint64_t count = output->array.bytes / type->bytes;
    for (uint64_t i = 0; i < count; i++) {
        double size = fabs(number_at(type, wanted, i));
        largest = isfinite(size) && size > largest ? size : largest;
    }
    double bound = largest * (isnan(tolerance) ? usual_tolerance(type->float_type) : tolerance);
    for (uint64_t i = 0; i < count; i++) {
        double x = number_at(type, got, i);
        double y = number_at(type, wanted, i);
        if (x != y && !(fabs(x - y) <= bound) && !(isnan(x) && isnan(y)))
            return kp_fail(error, KP_ERROR_KERNEL,
                           "wrong results: element %" PRIu64 " of '%s' is %g, not %g", i,
                           output->output, x, y);
    }
    return KP_OK;
}

kp_status read_outputs(const job *work, outputs *copies, kp_error **error)
{
    for (uint32_t i = 0; i < work->argument_count; i++) {
        const argument *each = &work->arguments[i];
        if (!each->output)
            continue;
        char *data = malloc(each->array.bytes + 1);
        if (!data)
            return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for a copy of '%s'", each->output);
        KP_PUSH(copies->arrays, data);
        if (kp_queue_read(work->queue, each->passed.buffer, 0, data, each->array.bytes, error) ||
            kp_queue_finish(work->queue, KP_FOREVER, error))
            return kp_error_status(*error);
    }
    return copies->arrays ? KP_OK
                          : kp_fail(error, KP_ERROR_INVALID,
                                    "there is no out: or inout: array by which to check results");
}

kp_status check_outputs(const job *work, const outputs *expected, kp_error **error)
{
    outputs got = {0};
    kp_status status = read_outputs(work, &got, error);

    for (uint32_t i = 0, next = 0; i < work->argument_count && !status && got.arrays; i++) {
        if (!work->arguments[i].output)
            continue;
        status = compare(&work->arguments[i], got.arrays[next], expected->arrays[next],
                         expected->tolerance, error);
        next++;
    }
    free_outputs(&got);
    return status;
}

void free_outputs(outputs *copies)
{
    for (size_t i = 0; i < kp_array_count((void *)copies->arrays); i++)
        free(copies->arrays[i]);
    kp_array_free((void *)copies->arrays);
}
