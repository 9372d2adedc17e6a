/* The ops of vector that rearrange lanes, and those that make masks. */
#include "mlir/import.h"

kp_mlir_shape mlir_vector(mlir_importer *m, kp_type type)
{
    kp_mlir_shape shape = kp_mlir_shape_of(type);

    mlir_need(m, shape.is_vector, "a vector");
    mlir_parts(m, type);
    mlir_check_size(m, shape.count);
    return shape;
}

void mlir_position(const kp_mlir_shape *shape, uint32_t lane, int64_t position[KP_MAX_RANK])
{
    for (uint32_t i = shape->rank; i-- > 0; lane /= (uint32_t)shape->size[i])
        position[i] = lane % shape->size[i];
}

uint32_t mlir_lane(mlir_importer *m, const kp_mlir_shape *shape, const int64_t *position)
{
    int64_t lane = 0;

    for (uint32_t i = 0; i < shape->rank; i++) {
        mlir_need(m, position[i] >= 0 && position[i] < shape->size[i],
                  "positions within its vectors");
        lane = lane * shape->size[i] + position[i];
    }
    return (uint32_t)lane;
}

mlir_numbers mlir_projection(mlir_importer *m, mlir_numbers map)
{
    int64_t *dimensions = kp_arena_allocate(m->p->arena, map.count, sizeof *dimensions);

    for (uint32_t i = 0; i < map.count / 2; i++) {
        const int64_t *step = map.at + 1 + 2 * (size_t)i;
        mlir_need(m,
                  step[0] == MLIR_INPUT ? (uint64_t)step[1] < KP_MAX_RANK
                                        : step[0] == MLIR_NUMBER && !step[1],
                  "maps whose results are dimensions or 0");
        dimensions[i] = step[0] == MLIR_INPUT ? step[1] : -1;
    }
    return (mlir_numbers){dimensions, map.count / 2};
}

/* Which of the parts of `*size` lanes an extraction or insertion names. */
static kp_value *part_number(mlir_importer *m, const kp_mlir_shape *shape, uint32_t first,
                             uint32_t *size)
{
    mlir_values position = mlir_mixed(m, "static_position", &first);
    mlir_numbers known = mlir_list(m, "static_position");
    kp_value *number = mlir_index(m, 0);

    mlir_need(m, position.count <= shape->rank, "fewer indices");
    *size = shape->count;
    for (uint32_t i = 0; i < position.count; i++) {
        mlir_need(m, known.at[i] < shape->size[i], "positions within its vectors");
        number =
            mlir_add(m, mlir_multiply(m, number, mlir_index(m, shape->size[i])), position.at[i]);
        *size /= (uint32_t)shape->size[i];
    }
    return number;
}

static void lower_extract(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 0));
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};
    uint32_t size;
    kp_value *number = part_number(m, &shape, 1, &size);
    uint64_t known;

    if (kp_value_as_uint(number, &known)) {
        mlir_give(m, mlir_slice(m, source, known < shape.count / size ? (uint32_t)known * size : 0,
                                size));
        return;
    }
    for (uint32_t lane = 0; lane < size; lane++) {
        mlir_values choices = {0};
        for (uint32_t i = lane; i < shape.count; i += size)
            mlir_push(m, &choices, source.at[i]);
        mlir_push(m, &lanes, mlir_pick(m, choices, number));
    }
    mlir_give(m, lanes);
}

static void lower_insert(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 1));
    mlir_values part = mlir_get(m, 0);
    mlir_values lanes = mlir_tail(m, mlir_get(m, 1), 0);
    uint32_t size;
    kp_value *number = part_number(m, &shape, 2, &size);
    uint64_t known;
    bool is_known = kp_value_as_uint(number, &known);

    mlir_need(m, part.count == size, "a value of the shape that its position leaves");
    for (uint32_t i = 0; i < shape.count / size; i++) {
        if (is_known && known != i)
            continue;
        kp_value *is_here = mlir_compare_int(m, KP_EQ, number, i);
        for (uint32_t j = 0; j < size; j++)
            lanes.at[i * size + j] = mlir_select(m, is_here, part.at[j], lanes.at[i * size + j]);
    }
    mlir_give(m, lanes);
}

/* The lane of `whole` that a lane of its slice lies on. */
static uint32_t lane_in_whole(mlir_importer *m, const kp_mlir_shape *whole,
                              const kp_mlir_shape *slice, mlir_numbers offsets, uint32_t lane)
{
    int64_t position[KP_MAX_RANK] = {0};

    mlir_need(m, slice->rank <= whole->rank && offsets.count <= whole->rank,
              "a slice of a lower rank");
    mlir_position(slice, lane, position + whole->rank - slice->rank);
    for (uint32_t i = 0; i < offsets.count; i++)
        position[i] += offsets.at[i] < INT32_MAX ? offsets.at[i] : INT32_MAX;
    return mlir_lane(m, whole, position);
}

static void lower_extract_slice(mlir_importer *m)
{
    kp_mlir_shape whole = mlir_vector(m, mlir_type(m, 0));
    kp_mlir_shape slice = mlir_vector(m, mlir_result_type(m, 0));
    mlir_numbers offsets = mlir_list(m, "offsets");
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};

    for (uint32_t lane = 0; lane < slice.count; lane++)
        mlir_push(m, &lanes, source.at[lane_in_whole(m, &whole, &slice, offsets, lane)]);
    mlir_give(m, lanes);
}

static void lower_insert_slice(mlir_importer *m)
{
    kp_mlir_shape slice = mlir_vector(m, mlir_type(m, 0));
    kp_mlir_shape whole = mlir_vector(m, mlir_type(m, 1));
    mlir_numbers offsets = mlir_list(m, "offsets");
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = mlir_tail(m, mlir_get(m, 1), 0);

    for (uint32_t lane = 0; lane < slice.count; lane++)
        lanes.at[lane_in_whole(m, &whole, &slice, offsets, lane)] = source.at[lane];
    mlir_give(m, lanes);
}

static void lower_transpose(mlir_importer *m)
{
    kp_mlir_shape from = mlir_vector(m, mlir_type(m, 0));
    kp_mlir_shape to = mlir_vector(m, mlir_result_type(m, 0));
    mlir_numbers order = mlir_list(m, "permutation");
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};

    mlir_need(m, order.count == from.rank && to.rank == from.rank, "a place for each dimension");
    for (uint32_t lane = 0; lane < to.count; lane++) {
        int64_t position[KP_MAX_RANK];
        int64_t origin[KP_MAX_RANK] = {0};
        mlir_position(&to, lane, position);
        for (uint32_t i = 0; i < order.count; i++) {
            mlir_need(m, (uint64_t)order.at[i] < from.rank && from.size[order.at[i]] == to.size[i],
                      "a result of the permuted shape");
            origin[order.at[i]] = position[i];
        }
        mlir_push(m, &lanes, source.at[mlir_lane(m, &from, origin)]);
    }
    mlir_give(m, lanes);
}

static void lower_same_lanes(mlir_importer *m)
{
    mlir_give(m, mlir_get(m, 0));
}

static void lower_splat(mlir_importer *m)
{
    mlir_values lanes = {0};

    for (uint32_t count = mlir_vector(m, mlir_result_type(m, 0)).count; lanes.count < count;)
        mlir_push(m, &lanes, mlir_scalar(m, 0));
    mlir_give(m, lanes);
}

static void lower_interleave(mlir_importer *m)
{
    mlir_values halves[2] = {mlir_get(m, 0), mlir_get(m, 1)};
    mlir_values lanes = {0};

    mlir_need(m, halves[0].count == halves[1].count, "operands of one type");
    for (uint32_t i = 0; i < 2 * halves[0].count; i++)
        mlir_push(m, &lanes, halves[i % 2].at[i / 2]);
    mlir_give(m, lanes);
}

static void lower_deinterleave(mlir_importer *m)
{
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};

    for (uint32_t first = 0; first < 2; first++) {
        for (uint32_t i = first; i < source.count; i += 2)
            mlir_push(m, &lanes, source.at[i]);
    }
    mlir_give(m, lanes);
}

static void lower_bitcast(mlir_importer *m)
{
    kp_mlir_shape from = mlir_vector(m, mlir_type(m, 0));
    kp_mlir_shape to = mlir_vector(m, mlir_result_type(m, 0));
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};

    mlir_need(m, kp_scalar_name(from.element) && kp_scalar_name(to.element), "vectors of numbers");
    uint32_t had = kp_type_bits(from.element);
    uint32_t width = kp_type_bits(to.element);
    mlir_need(m, from.count * had == to.count * width, "as many bits as it gives");
    for (uint32_t lane = 0; lane < to.count; lane++) {
        kp_value *bits = kp_build_zero(&m->b, kp_type_int(width));
        for (uint32_t done = 0; done < width; done += had) {
            uint32_t bit = lane * width + done;
            kp_value *piece = mlir_bitcast(m, source.at[bit / had], kp_type_int(had));
            piece = mlir_convert(m, mlir_binary_int(m, KP_OP_USHR, piece, bit % had), bits->type,
                                 false);
            bits = mlir_binary(m, KP_OP_OR, bits, mlir_binary_int(m, KP_OP_SHL, piece, done));
        }
        mlir_push(m, &lanes, mlir_bitcast(m, bits, to.element));
    }
    mlir_give(m, lanes);
}

static void lower_step(mlir_importer *m)
{
    mlir_values lanes = {0};

    for (uint32_t count = mlir_vector(m, mlir_result_type(m, 0)).count; lanes.count < count;)
        mlir_push(m, &lanes, mlir_index(m, lanes.count));
    mlir_give(m, lanes);
}

static void lower_create_mask(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_result_type(m, 0));
    mlir_values ends =
        m->variant ? mlir_mixed(m, "mask_dim_sizes", &(uint32_t){0}) : mlir_rest(m, 0);
    mlir_values lanes = {0};

    mlir_need(m, ends.count == (shape.rank ? shape.rank : 1), "a size for each dimension");
    for (uint32_t lane = 0; lane < shape.count; lane++) {
        int64_t position[KP_MAX_RANK] = {0};
        mlir_position(&shape, lane, position);
        kp_value *is_on = mlir_compare_int(m, KP_SGT, ends.at[0], position[0]);
        for (uint32_t i = 1; i < ends.count; i++)
            is_on = mlir_binary(m, KP_OP_AND, is_on,
                                mlir_compare_int(m, KP_SGT, ends.at[i], position[i]));
        mlir_push(m, &lanes, is_on);
    }
    mlir_give(m, lanes);
}

mlir_values mlir_take_mask(mlir_importer *m, uint32_t count)
{
    mlir_values mask = m->mask;

    mlir_need(m, !count || !mask.count || mask.count == count, "a mask of another shape");
    m->mask = MLIR_NONE;
    return mask;
}

static void lower_mask(mlir_importer *m)
{
    kp_region *region = mlir_region(m, 0);
    mlir_values mask = mlir_get(m, 0);
    mlir_values otherwise = mlir_rest(m, 1);

    m->mask = mask;
    mlir_values results = mlir_body(m, region, MLIR_NONE, "vector.yield");
    m->mask = MLIR_NONE;
    /* In the op's own syntax, the inner op's results are yielded without a word. */
    for (uint32_t i = 0; region->last && i < region->last->result_count; i++)
        mlir_append(m, &results, m->bindings[region->last->results[i]->id].values);
    mlir_need(m, !otherwise.count || (otherwise.count == mask.count && results.count == mask.count),
              "vectors of its mask's shape");
    for (uint32_t i = 0; i < otherwise.count; i++)
        results.at[i] = mlir_select(m, mask.at[i], results.at[i], otherwise.at[i]);
    mlir_give(m, results);
}

static void print_lanes(mlir_importer *m, const kp_mlir_shape *shape, uint32_t dimension,
                        kp_value *const **next)
{
    mlir_print(m, "( ", MLIR_NONE);
    for (int64_t i = 0; i < (shape->rank ? shape->size[dimension] : 1); i++) {
        if (i)
            mlir_print(m, ", ", MLIR_NONE);
        if (dimension + 1 < shape->rank)
            print_lanes(m, shape, dimension + 1, next);
        else
            mlir_print_number(m, *(*next)++, mlir_has(m, "unsigned"));
    }
    mlir_print(m, " )", MLIR_NONE);
}

static void lower_print(mlir_importer *m)
{
    static const char *const marks[] = {"\n", ", ", "( ", " )"};
    uint32_t mark = mlir_has(m, "punctuation")
                        ? mlir_choice(m, "punctuation", "newline comma open close no_punctuation")
                        : 0;

    if (mlir_has(m, "stringLiteral")) {
        for (const char *at = mlir_word(m, "stringLiteral"); *at;) {
            size_t length = strcspn(at, "%");
            mlir_print(m, length ? kp_arena_copy(m->p->arena, at, length) : "%%", MLIR_NONE);
            at += length ? length : 1;
        }
        return;
    }
    if (m->op->operand_count && kp_mlir_shape_of(mlir_type(m, 0)).is_vector) {
        kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 0));
        print_lanes(m, &shape, 0, &(kp_value *const *){mlir_get(m, 0).at});
    } else if (m->op->operand_count) {
        mlir_print_number(m, mlir_scalar(m, 0), mlir_has(m, "unsigned"));
    }
    if (mark < KP_COUNT_OF(marks))
        mlir_print(m, marks[mark], MLIR_NONE);
}

static void read_elements(mlir_reader *r)
{
    kp_mlir_shape shape = kp_mlir_shape_of(mlir_last_type(r));

    for (uint32_t i = 0; i < shape.count; i++)
        kp_op_add_result(r->op, shape.element);
}

static void read_second_half(mlir_reader *r)
{
    kp_op_add_result(r->op, r->op->results[0]->type);
}

const mlir_op mlir_vector_ops[] = {
    {"vector.extract", "%0 $m1:static_position $a : $r from $t0", lower_extract},
    {"vector.insert", "%0 , %1 $m2:static_position $a : $t0 into $t1 $=1", lower_insert},
    {"vector.extract_strided_slice", "%0 $a : $t0 to $r", lower_extract_slice},
    {"vector.insert_strided_slice", "%0 , %1 $a : $t0 into $t1 $=1", lower_insert_slice},
    {"vector.transpose", "%0 , $l:permutation $a : $t0 to $r", lower_transpose},
    {"vector.shape_cast", "%0 $a : $t0 to $r", lower_same_lanes},
    {"vector.to_elements", "%0 $a : $t0", lower_same_lanes, .read = read_elements},
    {"vector.splat", "%0 $a : $r", lower_splat},
    {"vector.interleave", "%0 , %1 $a : $t0 -> $r", lower_interleave},
    {"vector.deinterleave", "%0 $a : $t0 -> $r", lower_deinterleave, .read = read_second_half},
    {"vector.bitcast", "%0 $a : $t0 to $r", lower_bitcast},
    {"vector.step", "$a : $r", lower_step},
    {"vector.create_mask", "*0 $a : $r", lower_create_mask},
    {"vector.constant_mask", "$l:mask_dim_sizes $a : $r", lower_create_mask, true},
    {"vector.mask", "%0 { , %1 } $g $a : $t0 { -> $R }", lower_mask},
    {"vector.yield", "$a { *0 : $t0 }"},
    {"vector.print", "{ *0 : $t0 } { str $q:stringLiteral } { punctuation < $w:punctuation > } $a",
     lower_print},
    {0},
};
