/* The verifier's rules for matrix ops, and for the fragment ops that they become. */
#include "ir/verify.h"

#include "matrix/matrix.h"

static kp_type operand_type(const kp_op *op, uint32_t index)
{
    return index < op->operand_count ? kp_operand(op, index)->type : 0;
}

static kp_type result_type(const kp_op *op)
{
    return op->result_count == 1 ? op->results[0]->type : 0;
}

static bool has_place(const kp_op *op)
{
    kp_type pointer = operand_type(op, 0);
    return kp_type_is_pointer(pointer) && !kp_type_lanes(pointer) && operand_type(op, 1) == KP_I32;
}

static bool has_form(kp_type type, uint32_t rows, uint32_t columns, uint32_t use)
{
    return kp_type_is_matrix(type) &&
           type == kp_type_matrix(rows, columns, kp_matrix_element(type), use);
}

static bool shapes_multiply(kp_type a, kp_type b, kp_type c)
{
    uint32_t m = kp_matrix_rows(a);
    uint32_t n = kp_matrix_columns(b);
    uint32_t k = kp_matrix_columns(a);

    return has_form(a, m, k, KP_MATRIX_A) && has_form(b, k, n, KP_MATRIX_B) &&
           has_form(c, m, n, KP_MATRIX_ACCUMULATOR);
}

static const char *product_fault(const kp_op *op)
{
    kp_type a = operand_type(op, 0);
    kp_type b = operand_type(op, 1);
    kp_type c = operand_type(op, 2);
    kp_type input = kp_matrix_element(a);
    kp_type sum = kp_matrix_element(c);

    if (op->operand_count != 3 || !shapes_multiply(a, b, c) || result_type(op) != c)
        return "an MxK a, a KxN b and an MxN accumulator, and a result like the last";
    if (input == kp_matrix_element(b) &&
        (input == KP_I8
             ? sum == KP_I32
             : kp_type_is_float(input) && (sum == KP_F32 || (sum == KP_F16 && sum == input))))
        return NULL;
    return "f16, bf16 or f32 into f32, f16 into f16, or i8 into i32";
}

static bool converts(kp_type from, kp_type to)
{
    return kp_type_is_matrix(from) &&
           has_form(to, kp_matrix_rows(from), kp_matrix_columns(from), kp_matrix_use(to));
}

static bool holds_elements(const kp_op *op, kp_type type)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (operand_type(op, i) != kp_matrix_element(type))
            return false;
    }
    return kp_type_is_matrix(type);
}

static const char *fragment_fault(const kp_op *op)
{
    kp_type a = kp_fragment_type(op, KP_MATRIX_A);
    kp_type b = kp_fragment_type(op, KP_MATRIX_B);
    kp_type c = kp_fragment_type(op, KP_MATRIX_ACCUMULATOR);

    if (op->kind == KP_OP_FRAGMENT_MUL_ADD) {
        uint64_t inputs = (uint64_t)kp_matrix_length(a) + kp_matrix_length(b);
        return shapes_multiply(a, b, c) && op->result_count &&
                       (uint64_t)op->operand_count * kp_matrix_length(c) ==
                           op->result_count * (inputs + kp_matrix_length(c))
                   ? NULL
                   : "three tiles that multiply, and the elements of each";
    }
    bool has_elements = op->kind == KP_OP_FRAGMENT_LOAD
                            ? op->operand_count == KP_MATRIX_PLACE && op->result_count
                            : op->operand_count > KP_MATRIX_PLACE && !op->result_count;
    return has_place(op) && has_elements && !a + !b + !c == 2
               ? NULL
               : "a pointer, an i32 stride, one tile and its elements";
}

/* What the op needs, or NULL if it has that. */
static const char *fault_of(const kp_op *op)
{
    kp_type first = operand_type(op, 0);
    kp_type result = result_type(op);

    switch (op->kind) {
    case KP_OP_MATRIX_LOAD:
        return has_place(op) && op->operand_count == 2 && kp_type_is_matrix(result)
                   ? NULL
                   : "a pointer and an i32 stride, and a matrix as its result";
    case KP_OP_MATRIX_STORE:
        return has_place(op) && op->operand_count == 3 && !op->result_count &&
                       kp_type_is_matrix(operand_type(op, 2))
                   ? NULL
                   : "a pointer, an i32 stride and a matrix, and no result";
    case KP_OP_MATRIX_FILL:
        return op->operand_count == 1 && holds_elements(op, result)
                   ? NULL
                   : "one element of the matrix that is its result";
    case KP_OP_MATRIX_MUL_ADD:
        return product_fault(op);
    case KP_OP_MATRIX_CONVERT:
        return op->operand_count == 1 && converts(first, result)
                   ? NULL
                   : "one matrix, and a result with as many rows and columns";
    case KP_OP_MATRIX_ELEMENT:
        return op->operand_count == 1 && kp_type_is_matrix(first) &&
                       result == kp_matrix_element(first) && op->immediate < kp_matrix_length(first)
                   ? NULL
                   : "one matrix, an index below rows * columns / 32, and its element as the "
                     "result";
    case KP_OP_MATRIX_FROM_ELEMENTS:
        return holds_elements(op, result) && op->operand_count == kp_matrix_length(result)
                   ? NULL
                   : "rows * columns / 32 elements of the matrix that is its result";
    default:
        return fragment_fault(op);
    }
}

bool kp_verify_matrix_op(const kp_op *op, kp_error **error)
{
    const char *fault = fault_of(op);
    return !fault || kp_op_reject(op, error, "needs %s", fault);
}
