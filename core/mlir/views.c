/* The ops of memref that describe the same memory anew. */
#include "mlir/import.h"

static void lower_cast(mlir_importer *m)
{
    const kp_description *from = mlir_memref(m, mlir_type(m, 0));
    const kp_description *to = mlir_memref(m, mlir_result_type(m, 0));
    mlir_view view = mlir_get_view(m, 0);

    if (from->rank == KP_UNRANKED && to->rank <= MLIR_UNRANKED_SIZES)
        view.sizes.count = view.strides.count = to->rank;
    for (uint32_t i = 0; from->rank == to->rank && to->rank != KP_UNRANKED && i < to->rank; i++)
        mlir_need(m, from->shape[i] == to->shape[i] || from->shape[i] < 0 || to->shape[i] < 0,
                  "shapes that agree");
    mlir_give_view(m, &view);
}

static void lower_dim(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 0);
    kp_value *dimension = mlir_indices(m, 1, 1).at[0];

    mlir_give_one(m, mlir_pick(m, view.sizes, dimension));
}

static void lower_rank(mlir_importer *m)
{
    mlir_give_one(m, mlir_get_view(m, 0).rank);
}

static void lower_subview(mlir_importer *m)
{
    const kp_description *to = mlir_memref(m, mlir_result_type(m, 0));
    mlir_view from = mlir_get_view(m, 0);
    uint32_t next = 1;
    mlir_values offsets = mlir_mixed(m, "static_offsets", &next);
    mlir_values sizes = mlir_mixed(m, "static_sizes", &next);
    mlir_values steps = mlir_mixed(m, "static_strides", &next);
    mlir_numbers known = mlir_list(m, "static_sizes");
    mlir_view view = {from.base, mlir_element_offset(m, &from, offsets), from.rank,
                      .element = from.element};

    mlir_need(
        m, sizes.count == offsets.count && steps.count == offsets.count && to->rank <= sizes.count,
        "an offset, a size and a stride for each dimension");
    for (uint32_t i = 0; i < sizes.count; i++) {
        uint32_t kept = view.sizes.count;
        /* The result may lack dimensions of size 1. */
        if (kept == to->rank || to->shape[kept] != known.at[i]) {
            mlir_need(m, known.at[i] == 1, "a result of the sizes that it takes");
            continue;
        }
        mlir_push(m, &view.sizes, sizes.at[i]);
        mlir_push(m, &view.strides, mlir_multiply(m, from.strides.at[i], steps.at[i]));
    }
    mlir_give_view(m, &view);
}

static void lower_view(mlir_importer *m)
{
    mlir_view from = mlir_get_view(m, 0);
    mlir_view view = mlir_fresh_view(m, mlir_result_type(m, 0), mlir_rest(m, 2));

    view.base = mlir_address(m, &from, mlir_indices(m, 1, 1));
    mlir_give_view(m, &view);
}

static void lower_reinterpret(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 0);
    uint32_t next = 1;

    view.offset = mlir_slice(m, mlir_mixed(m, "static_offsets", &next), 0, 1).at[0];
    view.sizes = mlir_mixed(m, "static_sizes", &next);
    view.strides = mlir_mixed(m, "static_strides", &next);
    mlir_give_view(m, &view);
}

/* The number of dimensions in the next group of a reassociation. */
static uint32_t take_group(mlir_importer *m, mlir_numbers *groups)
{
    uint32_t count = 0;

    while (count < groups->count && groups->at[count] != MLIR_GROUP_END)
        count++;
    mlir_need(m, count && count < groups->count, "a group for each dimension");
    *groups = (mlir_numbers){groups->at + count + 1, groups->count - count - 1};
    return count;
}

static void lower_expand(mlir_importer *m)
{
    mlir_view from = mlir_get_view(m, 0);
    mlir_numbers groups = mlir_list(m, "reassociation");
    mlir_view view = from;
    uint32_t next = 1;

    view.sizes = mlir_mixed(m, "static_output_shape", &next);
    view.strides = from.sizes.count ? MLIR_NONE : mlir_dense_strides(m, view.sizes);
    for (uint32_t i = 0; i < from.sizes.count; i++) {
        mlir_values sizes = mlir_slice(m, view.sizes, view.strides.count, take_group(m, &groups));
        mlir_values inner = mlir_dense_strides(m, sizes);
        for (uint32_t j = 0; j < inner.count; j++)
            mlir_push(m, &view.strides, mlir_multiply(m, inner.at[j], from.strides.at[i]));
    }
    mlir_give_view(m, &view);
}

static void lower_collapse(mlir_importer *m)
{
    mlir_view from = mlir_get_view(m, 0);
    mlir_numbers groups = mlir_list(m, "reassociation");
    mlir_view view = {from.base, from.offset, from.rank, .element = from.element};

    for (uint32_t first = 0; groups.count;) {
        mlir_values sizes = mlir_slice(m, from.sizes, first, take_group(m, &groups));
        kp_value *size = mlir_index(m, 1);
        kp_value *stride = from.strides.at[first];
        /* The stride of a dimension of size 1 means nothing. */
        for (uint32_t i = 0; i < sizes.count; i++, first++) {
            size = mlir_multiply(m, size, sizes.at[i]);
            stride = mlir_select(m, mlir_compare_int(m, KP_EQ, sizes.at[i], 1), stride,
                                 from.strides.at[first]);
        }
        mlir_push(m, &view.sizes, size);
        mlir_push(m, &view.strides, stride);
    }
    mlir_give_view(m, &view);
}

static void lower_transpose(mlir_importer *m)
{
    mlir_numbers map = mlir_map(m, "permutation");
    mlir_view view = mlir_get_view(m, 0);

    view.sizes = mlir_apply(m, map, view.sizes);
    view.strides = mlir_apply(m, map, view.strides);
    mlir_give_view(m, &view);
}

static void lower_reshape(mlir_importer *m)
{
    const kp_description *list = mlir_memref(m, mlir_type(m, 1));
    mlir_view shape = mlir_get_view(m, 1);
    mlir_view view = mlir_get_view(m, 0);

    mlir_need(m, list->rank == 1 && (uint64_t)list->shape[0] <= KP_MAX_RANK,
              "a shape of a static length");
    view.sizes = MLIR_NONE;
    for (int64_t i = 0; i < list->shape[0]; i++) {
        kp_value *pointer = mlir_address(m, &shape, MLIR_LIST(mlir_index(m, i)));
        mlir_push(m, &view.sizes,
                  mlir_convert(m, mlir_load(m, shape.element, pointer).at[0], KP_I64, true));
    }
    view.strides = mlir_dense_strides(m, view.sizes);
    view.rank = mlir_index(m, view.sizes.count);
    mlir_give_view(m, &view);
}

static void lower_metadata(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 0);
    mlir_values results = {0};

    mlir_append(m, &results, MLIR_LIST(view.base, view.offset));
    mlir_append(m, &results, view.sizes);
    mlir_append(m, &results, view.strides);
    mlir_give(m, results);
}

static void lower_pointer(mlir_importer *m)
{
    mlir_give_one(m, kp_build_cast(&m->b, KP_OP_POINTER_TO_INT, mlir_get_view(m, 0).base, KP_I64));
}

static void lower_same(mlir_importer *m)
{
    mlir_give(m, mlir_rest(m, 0));
}

static void lower_type_cast(mlir_importer *m)
{
    mlir_view from = mlir_get_view(m, 0);
    mlir_view view = mlir_fresh_view(m, mlir_result_type(m, 0), MLIR_NONE);

    view.base = from.base;
    mlir_give_view(m, &view);
}

static const char cast[] = "%0 $a : $t0 to $r";

const mlir_op mlir_view_ops[] = {
    {"memref.cast", cast, lower_cast},
    {"memref.memory_space_cast", cast, lower_cast},
    {"memref.dim", "$a %0 , %1 : $t0 $i", lower_dim},
    {"memref.rank", "%0 $a : $t0 $i", lower_rank},
    {"memref.subview", "%0 $m1:static_offsets $m2:static_sizes $m3:static_strides $a : $t0 to $r",
     lower_subview},
    {"memref.view", "%0 [ %1 ] [ *2 ] $a : $t0 to $r", lower_view},
    {"memref.reinterpret_cast",
     "%0 to offset : $m1:static_offsets , sizes : $m2:static_sizes , strides : $m3:static_strides "
     "$a : $t0 to $r",
     lower_reinterpret},
    {"memref.expand_shape",
     "%0 $l:reassociation output_shape $m1:static_output_shape $a : $t0 into $r", lower_expand},
    {"memref.collapse_shape", "%0 $l:reassociation $a : $t0 into $r", lower_collapse},
    {"memref.transpose", "%0 $M:permutation $a : $t0 to $r", lower_transpose},
    {"memref.reshape", "%0 ( %1 ) $a : ( $t0 , $t1 ) -> $R", lower_reshape},
    {"memref.extract_strided_metadata", "%0 : $t0 -> $R $a", lower_metadata},
    {"memref.extract_aligned_pointer_as_index", "%0 : $t0 -> $r $a", lower_pointer},
    {"memref.assume_alignment", "%0 , $n:alignment $a : $t0 $=0", lower_same},
    {"vector.type_cast", cast, lower_type_cast},
    {0},
};
