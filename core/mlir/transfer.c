/* The ops that move vectors to and from memory, a lane at a time. */
#include "mlir/import.h"

/* The indices of a lane: its position moves them along `dimensions`, where -1 stands for none. */
static mlir_values lane_indices(mlir_importer *m, mlir_values start, mlir_numbers dimensions,
                                const int64_t *position)
{
    mlir_values indices = mlir_tail(m, start, 0);

    for (uint32_t i = 0; i < dimensions.count; i++) {
        int64_t along = dimensions.at[i];
        mlir_need(m, along < start.count, "an index for each dimension");
        if (along >= 0)
            indices.at[along] = mlir_add(m, indices.at[along], mlir_index(m, position[i]));
    }
    return indices;
}

static mlir_numbers last_dimensions(mlir_importer *m, uint32_t count, uint32_t rank)
{
    int64_t *dimensions = NULL;

    for (uint32_t i = 0; i < count; i++)
        KP_PUSH(dimensions, (int64_t)rank - count + i);
    return mlir_keep(m, dimensions);
}

/* The addresses of a vector's lanes along a memref's last dimensions. */
static mlir_values lane_addresses(mlir_importer *m, const mlir_view *view, mlir_values start,
                                  kp_type type)
{
    kp_mlir_shape shape = mlir_vector(m, type);
    mlir_numbers dimensions = last_dimensions(m, shape.rank, start.count);
    mlir_values addresses = {0};
    int64_t position[KP_MAX_RANK];

    mlir_need(m, shape.element == view->element && (shape.rank <= start.count || shape.count == 1),
              "a vector that fits its memref");
    for (uint32_t lane = 0; lane < shape.count; lane++) {
        mlir_position(&shape, lane, position);
        mlir_push(m, &addresses,
                  mlir_address(m, view, lane_indices(m, start, dimensions, position)));
    }
    return addresses;
}

/* A condition of NULL always holds. */
static mlir_values load_if(mlir_importer *m, kp_value *condition, kp_type type, kp_value *pointer,
                           mlir_values otherwise)
{
    if (!condition)
        return mlir_load(m, type, pointer);

    kp_op *branch = mlir_begin_if(m, condition);
    mlir_else(m, branch, mlir_load(m, type, pointer));
    return mlir_end(m, branch, otherwise);
}

static void store_if(mlir_importer *m, kp_value *condition, kp_type type, kp_value *pointer,
                     mlir_values lanes)
{
    kp_op *branch = condition ? mlir_begin_if(m, condition) : NULL;

    mlir_store(m, type, lanes, pointer);
    if (branch)
        mlir_end(m, branch, MLIR_NONE);
}

static mlir_values load_lanes(mlir_importer *m, kp_type element, mlir_values addresses,
                              mlir_values mask, mlir_values otherwise)
{
    mlir_values lanes = {0};

    mlir_need(m, !mask.count || mask.count == addresses.count, "a mask of its vector's shape");
    for (uint32_t i = 0; i < addresses.count; i++)
        mlir_append(m, &lanes,
                    mask.count ? load_if(m, mask.at[i], element, addresses.at[i],
                                         mlir_slice(m, otherwise, i, 1))
                               : mlir_load(m, element, addresses.at[i]));
    return lanes;
}

static void store_lanes(mlir_importer *m, kp_type element, mlir_values addresses, mlir_values mask,
                        mlir_values lanes)
{
    mlir_need(m, !mask.count || mask.count == addresses.count, "a mask of its vector's shape");
    for (uint32_t i = 0; i < addresses.count; i++)
        store_if(m, mask.count ? mask.at[i] : NULL, element, addresses.at[i],
                 mlir_slice(m, lanes, i, 1));
}

mlir_values mlir_read_memory(mlir_importer *m, const mlir_view *view, mlir_values indices,
                             bool spans)
{
    kp_type type = mlir_result_type(m, 0);

    if (!spans || type == view->element)
        return mlir_load(m, view->element, mlir_address(m, view, indices));
    return load_lanes(m, view->element, lane_addresses(m, view, indices, type), MLIR_NONE,
                      MLIR_NONE);
}

void mlir_write_memory(mlir_importer *m, const mlir_view *view, mlir_values indices, bool spans)
{
    kp_type type = mlir_type(m, 0);
    mlir_values lanes = mlir_get(m, 0);

    if (!spans || type == view->element)
        mlir_store(m, view->element, lanes, mlir_address(m, view, indices));
    else
        store_lanes(m, view->element, lane_addresses(m, view, indices, type), MLIR_NONE, lanes);
}

static kp_value *both(mlir_importer *m, kp_value *one, kp_value *other)
{
    return one && other ? mlir_binary(m, KP_OP_AND, one, other) : one ? one : other;
}

typedef struct transfer {
    mlir_view view;
    mlir_values start;
    kp_mlir_shape shape; /* without the dimensions of an element that is a vector */
    uint32_t width;      /* of an element, in lanes */
    mlir_numbers dimensions;
    mlir_numbers in_bounds;
    mlir_values masks[2];
} transfer;

/* The segments are the memref's, its indices', and as the fourth the mask's. */
static transfer begin_transfer(mlir_importer *m, uint32_t memref, kp_type type)
{
    transfer t = {mlir_get_view(m, memref), mlir_segment(m, memref + 1), mlir_vector(m, type)};
    kp_mlir_shape element = kp_mlir_shape_of(t.view.element);

    mlir_need(m,
              element.element == t.shape.element && element.rank <= t.shape.rank &&
                  t.start.count == t.view.sizes.count,
              "a vector and indices that fit its memref");
    t.width = element.count;
    t.shape.rank -= element.rank;
    t.shape.count /= t.width;
    t.dimensions = mlir_has(m, "permutation_map")
                       ? mlir_projection(m, mlir_map(m, "permutation_map"))
                       : last_dimensions(m, t.shape.rank, t.start.count);
    t.in_bounds = mlir_has(m, "in_bounds") ? mlir_list(m, "in_bounds") : (mlir_numbers){0};
    t.masks[0] = mlir_segment(m, 3);
    t.masks[1] = mlir_take_mask(m, 0);
    mlir_need(m, t.dimensions.count == t.shape.rank, "a map with a result for each dimension");
    return t;
}

/* A mask has the memref's order of dimensions, and none for a broadcast. */
static uint32_t mask_lane(const transfer *t, const int64_t *position)
{
    int64_t lane = 0;

    for (int64_t along = 0; along < t->start.count; along++) {
        for (uint32_t i = 0; i < t->dimensions.count; i++)
            lane = t->dimensions.at[i] == along ? lane * t->shape.size[i] + position[i] : lane;
    }
    return (uint32_t)lane;
}

/* Returns the address, and sets the condition under which the lane takes part. */
static kp_value *transfer_lane(mlir_importer *m, const transfer *t, uint32_t lane,
                               kp_value **condition)
{
    int64_t position[KP_MAX_RANK];

    mlir_position(&t->shape, lane, position);
    mlir_values indices = lane_indices(m, t->start, t->dimensions, position);
    *condition = NULL;
    for (uint32_t i = 0; i < t->dimensions.count; i++) {
        int64_t along = t->dimensions.at[i];
        if (along >= 0 && !(i < t->in_bounds.count && t->in_bounds.at[i]))
            *condition = both(m, *condition,
                              mlir_compare(m, KP_SLT, indices.at[along], t->view.sizes.at[along]));
    }
    for (int i = 0; i < 2; i++) {
        if (t->masks[i].count)
            *condition =
                both(m, *condition, mlir_slice(m, t->masks[i], mask_lane(t, position), 1).at[0]);
    }
    return mlir_address(m, &t->view, indices);
}

static void lower_transfer_read(mlir_importer *m)
{
    transfer t = begin_transfer(m, 0, mlir_result_type(m, 0));
    mlir_values padding = mlir_segment(m, 2);
    mlir_values lanes = {0};

    for (uint32_t lane = 0; lane < t.shape.count; lane++) {
        kp_value *condition;
        kp_value *pointer = transfer_lane(m, &t, lane, &condition);
        mlir_append(m, &lanes, load_if(m, condition, t.view.element, pointer, padding));
    }
    mlir_give(m, lanes);
}

static void lower_transfer_write(mlir_importer *m)
{
    transfer t = begin_transfer(m, 1, mlir_type(m, 0));
    mlir_values lanes = mlir_get(m, 0);

    for (uint32_t lane = 0; lane < t.shape.count; lane++) {
        kp_value *condition;
        kp_value *pointer = transfer_lane(m, &t, lane, &condition);
        store_if(m, condition, t.view.element, pointer,
                 mlir_slice(m, lanes, lane * t.width, t.width));
    }
}

enum { CONSECUTIVE, GATHERED, PACKED };

/* These ops take a memref, its indices, any offsets, a mask and a vector. */
static void lower_masked(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 0);
    mlir_values start = mlir_indices(m, 1, view.sizes.count);
    uint32_t next = 1 + start.count;
    mlir_values offsets = m->variant == GATHERED ? mlir_get(m, next++) : MLIR_NONE;
    mlir_values mask = mlir_tail(m, mlir_get(m, next), 0);
    mlir_values outer = mlir_take_mask(m, mask.count);
    mlir_values lanes = mlir_get(m, next + 1);
    mlir_values addresses = {0};
    kp_value *first = mlir_address(m, &view, start);
    kp_value *packed = mlir_index(m, 0);

    mlir_need(m, mask.count == lanes.count, "a mask of its vector's shape");
    for (uint32_t i = 0; i < outer.count; i++)
        mask.at[i] = both(m, mask.at[i], outer.at[i]);
    if (m->variant == CONSECUTIVE)
        addresses = lane_addresses(m, &view, start, mlir_type(m, next + 1));
    for (uint32_t i = 0; m->variant != CONSECUTIVE && i < lanes.count; i++) {
        kp_value *offset = m->variant == PACKED ? packed : mlir_slice(m, offsets, i, 1).at[0];
        mlir_push(m, &addresses,
                  kp_build_address(&m->b, first, mlir_convert(m, offset, KP_I64, true),
                                   mlir_element_bytes(m, view.element)));
        packed = mlir_add(m, packed, mlir_convert(m, mask.at[i], KP_I64, false));
    }
    if (m->op->result_count)
        mlir_give(m, load_lanes(m, view.element, addresses, mask, lanes));
    else
        store_lanes(m, view.element, addresses, mask, lanes);
}

/* AMD's buffer accesses. A lane past the end loads zero, and stores nothing. */
static void lower_buffer_access(mlir_importer *m)
{
    uint32_t memref = m->variant;
    mlir_view view = mlir_get_view(m, memref);
    kp_mlir_shape shape = kp_mlir_shape_of(memref ? mlir_type(m, 0) : mlir_result_type(m, 0));
    mlir_values indices = mlir_segment(m, memref + 1);
    mlir_values shifts = mlir_segment(m, memref + 2);
    kp_value *end = mlir_view_bytes(m, &view);
    mlir_values addresses = {0};
    mlir_values inside = {0};
    mlir_values zeros = {0};

    for (uint32_t i = 0; i < indices.count; i++)
        indices.at[i] = mlir_convert(m, indices.at[i], KP_I64, true);
    kp_value *first = mlir_element_offset(m, &view, indices);
    first = mlir_binary_int(m, KP_OP_ADD, first,
                            kp_attribute_int(&m->op->attributes, "indexOffset", 0));
    if (shifts.count)
        first = mlir_add(m, first, mlir_convert(m, shifts.at[0], KP_I64, true));
    first = mlir_binary_int(m, KP_OP_MUL, first, mlir_element_bytes(m, view.element));
    for (int64_t i = 0; i < shape.count; i++) {
        kp_value *offset =
            mlir_binary_int(m, KP_OP_ADD, first, i * mlir_element_bytes(m, shape.element));
        mlir_push(m, &addresses, kp_build_address(&m->b, view.base, offset, 1));
        mlir_push(m, &inside, mlir_compare(m, KP_ULT, offset, end));
        mlir_push(m, &zeros, kp_build_zero(&m->b, shape.element));
    }
    if (memref)
        store_lanes(m, shape.element, addresses, inside, mlir_get(m, 0));
    else
        mlir_give(m, load_lanes(m, shape.element, addresses, inside, zeros));
}

static const char masked_load[] = "%0 [ *1 ] , %2 , %3 $a : $t0 , $t2 , $t3 into $r";
static const char masked_store[] = "%0 [ *1 ] , %2 , %3 $a : $t0 , $t2 , $t3";

const mlir_op mlir_transfer_ops[] = {
    {"vector.transfer_read", "%0 [ *1 ] , %2 { , %3 } $a : $t0 , $r", lower_transfer_read},
    {"vector.transfer_write", "%0 , %1 [ *2 ] { , %3 } $a : $t0 , $t1", lower_transfer_write},
    {"vector.maskedload", masked_load, lower_masked, CONSECUTIVE},
    {"vector.maskedstore", masked_store, lower_masked, CONSECUTIVE},
    {"vector.expandload", masked_load, lower_masked, PACKED},
    {"vector.compressstore", masked_store, lower_masked, PACKED},
    {"vector.gather", "%0 [ *1 ] [ %2 ] , %3 , %4 $a : $t0 , $t2 , $t3 , $t4 into $r", lower_masked,
     GATHERED},
    {"vector.scatter", "%0 [ *1 ] [ %2 ] , %3 , %4 $a : $t0 , $t2 , $t3 , $t4", lower_masked,
     GATHERED},
    {"amdgpu.raw_buffer_load",
     "{ boundsCheck ( $n:boundsCheck ) } $a %0 [ *1 ] { sgprOffset %2 } : $t0 { , $t1 } -> $r",
     lower_buffer_access, 0},
    {"amdgpu.raw_buffer_store",
     "{ boundsCheck ( $n:boundsCheck ) } $a %0 -> %1 [ *2 ] { sgprOffset %3 } : $t0 -> $t1 { , $t2 "
     "}",
     lower_buffer_access, 1},
    {0},
};
