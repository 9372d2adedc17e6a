/* The arguments of a program that have a shape: its tensors and its results. */
#include "run.h"

#include <inttypes.h>
#include <kernpipe/builder.h>
#include <stdio.h>
#include <string.h>

static npy_shape shape_of(const kp_parameter_info *parameter)
{
    npy_shape shape = {.rank = (uint32_t)parameter->rank};

    for (uint32_t i = 0; i < shape.rank; i++)
        shape.sizes[i] = (uint64_t)parameter->shape[i];
    return shape;
}

static char *type_text(const char *element, const npy_shape *shape)
{
    kp_text *text = kp_text_create();

    kp_text_add(text, element);
    for (uint32_t i = 0; i < shape->rank; i++)
        kp_text_format(text, "%c%" PRIu64, i ? 'x' : ':', shape->sizes[i]);
    char *result = kp_format("%s", kp_text_data(text));
    kp_text_free(text);
    return result;
}

char *parameter_type_text(const kp_parameter_info *parameter)
{
    npy_shape shape = shape_of(parameter);
    return type_text(parameter->type, &shape);
}

kp_status describe_tensor(const kp_parameter_info *parameter, npy_array *array, kp_error **error)
{
    npy_shape shape = shape_of(parameter);
    return npy_describe(element_type_named(parameter->type, strlen(parameter->type)), &shape, array,
                        error);
}

kp_status check_tensor(const kp_parameter_info *parameter, const npy_array *array,
                       const char *source, kp_error **error)
{
    npy_shape shape = shape_of(parameter);

    if (array->item_bytes != array->element->bytes)
        return kp_fail(error, KP_ERROR_INVALID, "the items of '%s' are not single numbers", source);
    if (array->shape.rank == shape.rank &&
        memcmp(array->shape.sizes, shape.sizes, shape.rank * sizeof *shape.sizes) == 0)
        return KP_OK;

    char *wanted = type_text(parameter->type, &shape);
    char *given = type_text(array->element->name, &array->shape);
    kp_fail(error, KP_ERROR_INVALID, "it takes %s, but '%s' holds %s", wanted, source, given);
    kp_free(wanted);
    kp_free(given);
    return KP_ERROR_INVALID;
}

kp_status read_tensor_word(const kp_parameter_info *parameter, const char *word, argument *given,
                           kp_error **error)
{
    npy_array *array = &given->array;

    if (parameter->flags & KP_PARAMETER_RESULT)
        return kp_fail(error, KP_ERROR_INVALID, "a result takes out:FILE.npy, not '%s'", word);
    if (strstr(word, ".npy"))
        return kp_fail(error, KP_ERROR_INVALID, "a tensor takes in:FILE.npy, not '%s'", word);
    if (describe_tensor(parameter, array, error) ||
        read_scalar(word, array->element, &given->number, error))
        return KP_ERROR_INVALID;
    return KP_OK;
}

kp_status omit_result(const kp_parameter_info *parameter, argument *omitted, kp_error **error)
{
    omitted->is_buffer = true;
    omitted->is_printed = parameter->rank == 0;
    return describe_tensor(parameter, &omitted->array, error);
}

/* The evaluator knows how to widen each float type. */
static double float_value(kp_type type, uint64_t bits)
{
    kp_ir *ir = kp_ir_create();
    kp_builder *b = kp_builder_create(ir);
    kp_value *wide = kp_build_cast(b, kp_kind_named("arith.extf"), kp_build_zero(b, type), KP_F64);
    double number;

    if (type != KP_F64)
        kp_op_evaluate(kp_value_op(wide), (uint64_t[]){bits}, &bits);
    memcpy(&number, &bits, sizeof number);
    kp_ir_free(ir);
    return number;
}

kp_status print_result(kp_queue *queue, const argument *result, kp_error **error)
{
    const element_type *type = result->array.element;
    uint32_t unused = 64 - 8 * type->bytes;
    uint64_t bits = 0;

    if (kp_queue_read(queue, result->passed.buffer, 0, &bits, type->bytes, error) ||
        kp_queue_finish(queue, KP_FOREVER, error))
        return kp_error_status(*error);
    if (NPY_HOST_ORDER == '>')
        bits >>= unused;
    if (type->float_type)
        printf("%.*e\n", type->bytes == 8 ? 16 : 6, float_value(type->float_type, bits));
    else if (type->kind == 'i')
        printf("%" PRId64 "\n", (int64_t)(bits << unused) >> unused);
    else
        printf("%" PRIu64 "\n", bits);
    return KP_OK;
}
