/* Builder calls for matrices. */
#include "matrix/matrix.h"

static kp_op *build_access(kp_builder *b, kp_kind kind, kp_type type, kp_value *pointer,
                           kp_value *stride, bool column_major, uint32_t alignment)
{
    kp_op *op = kp_build_op(b, kind, KP_VALUES(pointer, stride));

    op->immediate = alignment ? alignment : kp_type_bytes(kp_matrix_element(type));
    if (column_major)
        kp_attribute_set_unit(&op->attributes, "column_major");
    return op;
}

kp_value *kp_build_matrix_load(kp_builder *b, kp_type type, kp_value *pointer, kp_value *stride,
                               bool column_major, uint32_t alignment)
{
    return kp_op_add_result(
        build_access(b, KP_OP_MATRIX_LOAD, type, pointer, stride, column_major, alignment), type);
}

kp_op *kp_build_matrix_store(kp_builder *b, kp_value *matrix, kp_value *pointer, kp_value *stride,
                             bool column_major, uint32_t alignment)
{
    kp_op *store =
        build_access(b, KP_OP_MATRIX_STORE, matrix->type, pointer, stride, column_major, alignment);

    kp_op_add_operand(store, matrix);
    return store;
}

kp_value *kp_build_matrix_fill(kp_builder *b, kp_type type, kp_value *scalar)
{
    return kp_build_cast(b, KP_OP_MATRIX_FILL, scalar, type);
}

kp_value *kp_build_matrix_mul_add(kp_builder *b, kp_value *left, kp_value *right,
                                  kp_value *accumulator)
{
    return kp_build_value(b, KP_OP_MATRIX_MUL_ADD, accumulator->type, 0,
                          KP_VALUES(left, right, accumulator));
}

kp_value *kp_build_matrix_convert(kp_builder *b, kp_value *matrix, kp_type type)
{
    return matrix->type == type ? matrix : kp_build_cast(b, KP_OP_MATRIX_CONVERT, matrix, type);
}

kp_value *kp_build_matrix_element(kp_builder *b, kp_value *matrix, uint32_t index)
{
    return kp_build_value(b, KP_OP_MATRIX_ELEMENT, kp_matrix_element(matrix->type), index, 1,
                          &matrix);
}

kp_value *kp_build_matrix_from_elements(kp_builder *b, kp_type type, uint32_t count,
                                        kp_value *const *elements)
{
    return kp_build_value(b, KP_OP_MATRIX_FROM_ELEMENTS, type, 0, count, elements);
}

kp_value *kp_build_matrix_map(kp_builder *b, uint32_t count, kp_value *const *operands,
                              kp_element_builder *build, void *data)
{
    kp_value **elements = kp_allocate(count, sizeof(kp_value *));
    kp_value *results[KP_LONGEST_MATRIX];
    kp_type like = 0;
    kp_type element = 0;

    for (uint32_t i = 0; i < count; i++)
        like = kp_type_is_matrix(operands[i]->type) ? operands[i]->type : like;
    uint32_t length = kp_matrix_length(like);
    for (uint32_t index = 0; index < length; index++) {
        for (uint32_t i = 0; i < count; i++)
            elements[i] = kp_type_is_matrix(operands[i]->type)
                              ? kp_build_matrix_element(b, operands[i], index)
                              : operands[i];
        results[index] = build(b, elements, data);
        element = results[index]->type;
    }
    kp_free((void *)elements);

    kp_type type =
        kp_type_matrix(kp_matrix_rows(like), kp_matrix_columns(like), element, kp_matrix_use(like));
    return kp_build_matrix_from_elements(b, type, length, results);
}

static kp_value *build_binary(kp_builder *b, kp_value *const *elements, void *kind)
{
    return kp_build_binary(b, *(const kp_kind *)kind, elements[0], elements[1]);
}

kp_value *kp_build_matrix_binary(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y)
{
    return kp_build_matrix_map(b, KP_VALUES(x, y), build_binary, &kind);
}
