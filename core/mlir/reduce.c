/* The ops of vector that combine lanes. Each sums in the order of its lanes. */
#include "mlir/import.h"

static const char *kind_of(mlir_importer *m)
{
    return mlir_has(m, "kind") ? mlir_word(m, "kind") : "add";
}

/* `next`, if the mask's lane is on. */
static kp_value *masked(mlir_importer *m, mlir_values mask, uint32_t lane, kp_value *next,
                        kp_value *old)
{
    return mask.count ? mlir_select(m, mask.at[lane], next, old) : next;
}

static void lower_reduction(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 0));
    const char *kind = kind_of(m);
    mlir_values mask = mlir_take_mask(m, shape.count);
    mlir_values lanes = mlir_get(m, 0);
    bool has_start = m->op->operand_count > 1;
    uint32_t first = !has_start && !mask.count;
    kp_value *sum = has_start ? mlir_scalar(m, 1)
                    : first   ? lanes.at[0]
                              : mlir_neutral(m, kind, shape.element);

    for (uint32_t i = first; i < lanes.count; i++)
        sum = masked(m, mask, i, mlir_combine(m, kind, sum, lanes.at[i]), sum);
    mlir_give_one(m, sum);
}

static void lower_multi_reduction(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 0));
    kp_mlir_shape kept = kp_mlir_shape_of(mlir_type(m, 1));
    mlir_numbers reduced = mlir_list(m, "reduction_dims");
    const char *kind = kind_of(m);
    mlir_values mask = mlir_take_mask(m, shape.count);
    mlir_values lanes = mlir_get(m, 0);
    mlir_values sums = mlir_slice(m, mlir_get(m, 1), 0, kept.count);
    uint64_t is_reduced = 0;

    for (uint32_t i = 0; i < reduced.count; i++)
        is_reduced |= (uint64_t)reduced.at[i] < shape.rank ? UINT64_C(1) << reduced.at[i] : 0;
    mlir_need(m, kept.rank + (uint32_t)__builtin_popcountll(is_reduced) == shape.rank,
              "an accumulator with the dimensions that are left");
    for (uint32_t lane = 0; lane < shape.count; lane++) {
        int64_t position[KP_MAX_RANK];
        mlir_position(&shape, lane, position);
        for (uint32_t i = 0, count = 0; i < shape.rank; i++) {
            if (!(is_reduced >> i & 1))
                position[count++] = position[i];
        }
        kp_value **sum = &sums.at[mlir_lane(m, &kept, position)];
        *sum = masked(m, mask, lane, mlir_combine(m, kind, *sum, lanes.at[lane]), *sum);
    }
    mlir_give(m, sums);
}

static void lower_scan(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 0));
    uint64_t along = (uint64_t)mlir_number(m, "reduction_dim");
    bool is_inclusive = mlir_number(m, "inclusive");
    const char *kind = kind_of(m);
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};
    uint32_t stride = 1;

    mlir_need(m, along < shape.rank, "a dimension of its vector");
    for (uint32_t i = (uint32_t)along + 1; i < shape.rank; i++)
        stride *= (uint32_t)shape.size[i];

    uint32_t length = (uint32_t)shape.size[along];
    mlir_values sums = mlir_slice(m, mlir_get(m, 1), 0, shape.count / length);
    for (uint32_t lane = 0; lane < shape.count; lane++) {
        kp_value **sum = &sums.at[lane / stride / length * stride + lane % stride];
        if (lane / stride % length)
            *sum = mlir_combine(m, kind, *sum, source.at[is_inclusive ? lane : lane - stride]);
        else if (is_inclusive)
            *sum = source.at[lane];
        mlir_push(m, &lanes, *sum);
    }
    mlir_append(m, &lanes, sums);
    mlir_give(m, lanes);
}

static kp_value *accumulate(mlir_importer *m, const char *kind, kp_value *x, kp_value *y,
                            kp_value *sum)
{
    x = mlir_convert(m, x, sum->type, true);
    y = mlir_convert(m, y, sum->type, true);
    if (kp_type_is_float(sum->type) && strcmp(kind, "add") == 0)
        return kp_build_value(&m->b, m->variant, sum->type, 0, KP_VALUES(x, y, sum));
    return mlir_combine(m, kind, sum, mlir_combine(m, "mul", x, y));
}

static void lower_fma(mlir_importer *m)
{
    mlir_values x = mlir_get(m, 0);
    mlir_values y = mlir_slice(m, mlir_get(m, 1), 0, x.count);
    mlir_values sums = mlir_slice(m, mlir_get(m, 2), 0, x.count);

    for (uint32_t i = 0; i < x.count; i++)
        sums.at[i] = accumulate(m, "add", x.at[i], y.at[i], sums.at[i]);
    mlir_give(m, sums);
}

static void lower_outer_product(mlir_importer *m)
{
    mlir_values x = mlir_get(m, 0);
    mlir_values y = mlir_get(m, 1);
    mlir_values sums = mlir_rest(m, 2);
    const char *kind = kind_of(m);
    uint32_t count = mlir_vector(m, mlir_result_type(m, 0)).count;
    mlir_values mask = mlir_take_mask(m, count);
    mlir_values lanes = {0};

    mlir_need(m, (uint64_t)x.count * y.count == count && (!sums.count || sums.count == count),
              "a result with a lane for each pair");
    for (uint32_t i = 0; i < count; i++) {
        kp_value *left = x.at[i / y.count];
        kp_value *right = y.at[i % y.count];
        mlir_push(m, &lanes,
                  sums.count
                      ? masked(m, mask, i, accumulate(m, kind, left, right, sums.at[i]), sums.at[i])
                      : mlir_combine(m, "mul", left, right));
    }
    mlir_give(m, lanes);
}

static void read_outer_product(mlir_reader *r)
{
    kp_mlir_shape shape = kp_mlir_shape_of(kp_operand(r->op, 0)->type);
    kp_mlir_shape right = kp_mlir_shape_of(kp_operand(r->op, 1)->type);

    if (shape.rank != 1 || right.rank > 1 || (uint64_t)shape.count * right.count > UINT16_MAX + 1)
        kp_parse_fail(r->p, r->p->cursor.at,
                      "an outer product needs short vectors of one dimension");
    else if (right.rank)
        shape.size[shape.rank++] = right.count;
    kp_op_add_result(r->op, kp_mlir_shaped(r->p->ir, &shape));
}

static void read_indexing_maps(mlir_importer *m, mlir_numbers dimensions[3])
{
    mlir_numbers maps[3];
    kp_cursor back;

    mlir_need(m, kp_parse_revisit(m->p, &m->op->attributes, "indexing_maps", &back),
              "'indexing_maps'");
    for (int i = 0; i < 3; i++) {
        int64_t *program = NULL;
        kp_parse_expect(m->p, i ? "," : "[");
        mlir_read_map(m->p, &program);
        maps[i] = mlir_keep(m, program);
    }
    mlir_return(m, back);
    for (int i = 0; i < 3; i++)
        dimensions[i] = mlir_projection(m, maps[i]);
}

static kp_mlir_shape iteration_space(mlir_importer *m, const kp_mlir_shape *shapes,
                                     const mlir_numbers *dimensions)
{
    kp_mlir_shape space = {.count = 1};

    for (int i = 0; i < 3; i++) {
        mlir_need(m, dimensions[i].count == shapes[i].rank, "maps that fit its operands");
        for (uint32_t j = 0; j < shapes[i].rank; j++) {
            int64_t along = dimensions[i].at[j];
            mlir_need(m,
                      along >= 0 && (!space.size[along] || space.size[along] == shapes[i].size[j]),
                      "operands whose sizes agree");
            space.size[along] = shapes[i].size[j];
            space.rank = along < space.rank ? space.rank : (uint32_t)along + 1;
        }
    }
    for (uint32_t i = 0; i < space.rank; i++) {
        mlir_need(m, space.size[i], "maps that use each dimension");
        mlir_check_size(m, space.count * (uint64_t)space.size[i]);
        space.count *= (uint32_t)space.size[i];
    }
    return space;
}

static void lower_contract(mlir_importer *m)
{
    mlir_numbers dimensions[3];
    kp_mlir_shape shapes[3];
    mlir_values lanes[3];
    const char *kind = kind_of(m);

    read_indexing_maps(m, dimensions);
    for (uint32_t i = 0; i < 3; i++) {
        shapes[i] = kp_mlir_shape_of(mlir_type(m, i));
        lanes[i] = mlir_slice(m, mlir_get(m, i), 0, shapes[i].count);
    }

    kp_mlir_shape space = iteration_space(m, shapes, dimensions);
    mlir_values mask = mlir_take_mask(m, space.count);
    for (uint32_t point = 0; point < space.count; point++) {
        int64_t position[KP_MAX_RANK];
        kp_value **x[3];
        mlir_position(&space, point, position);
        for (int i = 0; i < 3; i++) {
            int64_t own[KP_MAX_RANK];
            for (uint32_t j = 0; j < shapes[i].rank; j++)
                own[j] = position[dimensions[i].at[j]];
            x[i] = &lanes[i].at[mlir_lane(m, &shapes[i], own)];
        }
        *x[2] = masked(m, mask, point, accumulate(m, kind, *x[0], *x[1], *x[2]), *x[2]);
    }
    mlir_give(m, lanes[2]);
}

static void read_contract(mlir_reader *r)
{
    kp_cursor back;
    bool is_alias = kp_parse_enter_alias(r->p, &back);

    mlir_read(r, "$a");
    if (is_alias)
        kp_parse_return(r->p, back);
    mlir_read(r, "%0 , %1 , %2 $a : $t0 , $t1 into $r");
}

const mlir_op mlir_reduce_ops[] = {
    {"vector.reduction", "< $w:kind > , %0 { , %1 } $f $a : $t0 into $r", lower_reduction},
    {"vector.multi_reduction", "< $w:kind > , %0 , %1 $a $l:reduction_dims : $t0 to $r",
     lower_multi_reduction},
    {"vector.scan", "< $w:kind > , %0 , %1 $a : $t0 , $t1 $=0 $=1", lower_scan},
    {"vector.fma", "%0 , %1 , %2 $a : $t0 $=0", lower_fma, KP_OP_FMA},
    {"vector.outerproduct", "%0 , %1 { , %2 } $a : $t0 , $t1", lower_outer_product, KP_OP_MUL_ADD,
     read_outer_product},
    {"vector.contract", "", lower_contract, KP_OP_MUL_ADD, read_contract},
    {0},
};
