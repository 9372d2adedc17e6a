/* The built-ins behind nvcuda::wmma and rocwmma. A fragment crosses them as a vector of the
 * thread's elements, with a constant that gives its rows, columns and use. */
#include "builtins.h"

#include <kernpipe/matrix.h>

/* As kernpipe_wmma.h packs it. */
typedef struct form {
    uint32_t rows;
    uint32_t columns;
    uint32_t use;
    bool column_major;
    bool is_unsigned;
    uint32_t alignment;
} form;

static form form_of(const call *c, uint32_t argument)
{
    uint64_t bits = 0;

    kp_value_as_uint(c->arguments[argument][0], &bits);
    return (form){bits & 0xff,    bits >> 8 & 0xff, bits >> 16 & 3,
                  bits >> 18 & 1, bits >> 19 & 1,   bits >> 24 & 0xff};
}

static kp_type checked_type(const call *c, form f, kp_type element, uint32_t count)
{
    kp_type type = kp_type_matrix(f.rows, f.columns, element, f.use);

    if (type && kp_matrix_length(type) == count)
        return type;
    refuse(c->im, "a %ux%u fragment of this element type is not supported", f.rows, f.columns);
    return 0;
}

/* An argument's elements, whose form is the next argument. */
static kp_value *gather(const call *c, uint32_t argument)
{
    kp_value **elements = c->arguments[argument];
    uint32_t count = lane_count(c, argument);
    kp_type type = checked_type(c, form_of(c, argument + 1), kp_value_type(elements[0]), count);

    return type ? kp_build_matrix_from_elements(c->b, type, count, elements) : NULL;
}

static void spread(const call *c, kp_value *matrix, kp_value **out)
{
    for (uint32_t i = 0; i < c->lanes; i++)
        out[i] = kp_build_matrix_element(c->b, matrix, i);
}

static void load(const call *c, kp_value **out)
{
    form f = form_of(c, 2);
    kp_type type = checked_type(c, f, c->type, c->lanes);

    if (type)
        spread(c,
               kp_build_matrix_load(c->b, type, c->arguments[0][0], c->arguments[1][0],
                                    f.column_major, f.alignment),
               out);
}

static void store(const call *c, kp_value **out)
{
    form f = form_of(c, 3);
    kp_value *matrix = gather(c, 2);

    (void)out;
    if (matrix)
        kp_build_matrix_store(c->b, matrix, writable(c->im, c->arguments[0][0]), c->arguments[1][0],
                              f.column_major, f.alignment);
}

static void multiply(const call *c, kp_value **out)
{
    kp_value *left = gather(c, 0);
    kp_value *right = gather(c, 2);
    kp_value *accumulator = gather(c, 4);

    if (!left || !right || !accumulator || c->lanes != lane_count(c, 4))
        return;
    kp_value *sum = kp_build_matrix_mul_add(c->b, left, right, accumulator);
    if (form_of(c, 1).is_unsigned)
        kp_attribute_set_unit(kp_op_attributes(kp_value_op(sum)), "unsigned");
    spread(c, sum, out);
}

static void convert(const call *c, kp_value **out)
{
    kp_value *matrix = gather(c, 0);
    kp_type type = checked_type(c, form_of(c, 2), c->type, c->lanes);

    if (matrix && type)
        spread(c, kp_build_matrix_convert(c->b, matrix, type), out);
}

static kp_value *native_subgroup(const call *c, kp_value **x)
{
    (void)x;
    return resize_to_result(c, nullary(c->b, "kp.native_subgroup", KP_I32, 0));
}

const builtin matrix_builtins[] = {
    {"__kp_matrix_load", "npii", .whole = load},
    {"__kp_matrix_store", "vpini", .whole = store},
    {"__kp_matrix_mul_add", "NniniNi", .whole = multiply},
    {"__kp_matrix_convert", "nnii", .whole = convert},
    {"kp_native_subgroup", "i", .lane = native_subgroup},
    {0},
};
