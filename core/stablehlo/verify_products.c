/* Infers the shapes of products and convolutions. */
#include "stablehlo/verify.h"

#include <inttypes.h>

static bool verify_pairs(const kp_op *op, kp_error **error, const char *left, const char *right,
                         uint64_t used[2])
{
    if (!kp_verify_length(op, error, right, kp_op_list(op, left).count) ||
        !kp_verify_dimensions(op, error, left, SHAPE(0).count, &used[0]) ||
        !kp_verify_dimensions(op, error, right, SHAPE(1).count, &used[1]))
        return false;
    for (uint32_t i = 0; i < kp_op_list(op, left).count; i++) {
        int64_t x = SHAPE(0).at[kp_op_list(op, left).at[i]];
        int64_t y = SHAPE(1).at[kp_op_list(op, right).at[i]];
        if (x != y)
            return REJECT("pairs a size of %" PRId64 " in '%s' with one of %" PRId64, x, left, y);
    }
    return true;
}

bool kp_verify_hlo_dot_general(const kp_op *op, kp_error **error)
{
    kp_list batch = kp_op_list(op, "lhs_batching_dimensions");
    uint64_t used[2] = {0};
    kp_sizes shape = {0};

    if (!verify_pairs(op, error, "lhs_batching_dimensions", "rhs_batching_dimensions", used) ||
        !verify_pairs(op, error, "lhs_contracting_dimensions", "rhs_contracting_dimensions", used))
        return false;
    for (uint32_t i = 0; i < batch.count; i++)
        kp_sizes_add(&shape, SHAPE(0).at[batch.at[i]]);
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < SHAPE(side).count; i++) {
            if (!(used[side] >> i & 1))
                kp_sizes_add(&shape, SHAPE(side).at[i]);
        }
    }
    return kp_verify_result(op, error, 0, KP_LIST_OF(shape));
}

bool kp_verify_hlo_dot(const kp_op *op, kp_error **error)
{
    kp_list left = SHAPE(0);
    kp_list right = SHAPE(1);
    kp_sizes shape = {0};

    if (left.count < 1 || left.count > 2 || right.count < 1 || right.count > 2)
        return REJECT("takes vectors and matrices");
    if (left.at[left.count - 1] != right.at[0])
        return REJECT("pairs a size of %" PRId64 " with one of %" PRId64, left.at[left.count - 1],
                      right.at[0]);
    kp_sizes_append(&shape, (kp_list){left.at, left.count - 1});
    kp_sizes_append(&shape, (kp_list){right.at + 1, right.count - 1});
    return kp_verify_result(op, error, 0, KP_LIST_OF(shape));
}

static int64_t size_at(const kp_op *op, uint32_t operand, const char *dimension)
{
    return SHAPE(operand).at[kp_op_number(op, dimension)];
}

static bool verify_groups(const kp_op *op, kp_error **error)
{
    int64_t features = kp_op_number(op, "feature_group_count");
    int64_t batches = kp_op_number(op, "batch_group_count");
    int64_t inputs = size_at(op, 0, "input_feature_dimension");
    int64_t taken = size_at(op, 1, "kernel_input_feature_dimension");

    if (features < 1 || batches < 1 || (features > 1 && batches > 1))
        return REJECT("needs positive group counts, of which one is 1");
    if (inputs % features || size_at(op, 0, "input_batch_dimension") % batches ||
        size_at(op, 1, "kernel_output_feature_dimension") % (features * batches))
        return REJECT("has a group count that does not divide its features or its batch");
    return inputs / features == taken ||
           REJECT("has %" PRId64 " input features in a group, and a kernel for %" PRId64,
                  inputs / features, taken);
}

bool kp_verify_hlo_convolution(const kp_op *op, kp_error **error)
{
    const kp_field *fields = kp_tensor_info_of(op->kind)->fields;
    uint32_t rank = SHAPE(0).count;
    uint64_t used[3] = {0};
    kp_sizes shape = {.count = rank};

    if (rank < 2 || SHAPE(1).count != rank)
        return REJECT("needs operands of one rank, which is at least 2");
    /* The input, the kernel and the output each have two numbers and a list. */
    for (uint32_t i = 0; i < 9; i++) {
        if (!kp_verify_dimensions(op, error, fields[i].name, rank, &used[i / 3]) ||
            (i % 3 == 2 && !kp_verify_length(op, error, fields[i].name, rank - 2)))
            return false;
    }
    if (!verify_groups(op, error))
        return false;
    shape.at[kp_op_number(op, "output_batch_dimension")] =
        size_at(op, 0, "input_batch_dimension") / kp_op_number(op, "batch_group_count");
    shape.at[kp_op_number(op, "output_feature_dimension")] =
        size_at(op, 1, "kernel_output_feature_dimension");
    for (size_t i = 0; i < rank - 2; i++)
        shape.at[kp_op_list(op, "output_spatial_dimensions").at[i]] = kp_window_places(
            SHAPE(0).at[kp_op_list(op, "input_spatial_dimensions").at[i]],
            kp_op_list(op, "lhs_dilation").at[i], kp_op_list(op, "padding").at + 2 * i,
            SHAPE(1).at[kp_op_list(op, "kernel_spatial_dimensions").at[i]],
            kp_op_list(op, "rhs_dilation").at[i], kp_op_list(op, "window_strides").at[i]);
    return kp_verify_result(op, error, 0, KP_LIST_OF(shape));
}
