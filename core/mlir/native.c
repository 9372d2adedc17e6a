/* Translates the IR's own ops, whose operands may be memrefs and vectors of any rank. */
#include "mlir/import.h"

static kp_op *copy_op(mlir_importer *m, mlir_values operands)
{
    kp_op *copy = kp_build_op(&m->b, m->op->kind, operands.count, operands.at);

    copy->flags = m->op->flags;
    copy->immediate = m->op->immediate;
    kp_drop_unread(&m->op->attributes);
    kp_attributes_copy(&copy->attributes, &m->op->attributes);
    if (m->op->symbol)
        kp_op_set_symbol(copy, m->op->symbol);
    return copy;
}

static bool has_same_shape(kp_type one, kp_type other)
{
    kp_mlir_shape x = kp_mlir_shape_of(one);
    kp_mlir_shape y = kp_mlir_shape_of(other);

    return x.rank == y.rank && memcmp(x.size, y.size, sizeof x.size) == 0;
}

static void lower_lanewise(mlir_importer *m)
{
    enum { MOST_OPERANDS = 3 };
    kp_type result = mlir_result_type(m, 0);
    mlir_numbers parts = mlir_parts(m, result);
    uint32_t count = m->op->operand_count;
    mlir_values operands[MOST_OPERANDS];
    mlir_values lanes = {0};

    mlir_need(m, count <= MOST_OPERANDS, "fewer operands");
    for (uint32_t i = 0; i < count; i++) {
        bool is_shared = m->op->kind == KP_OP_ADDRESS || (m->op->kind == KP_OP_SELECT && i == 0);
        operands[i] = mlir_get(m, i);
        if (is_shared && operands[i].count == 1)
            continue;
        mlir_need(m, operands[i].count == parts.count && has_same_shape(mlir_type(m, i), result),
                  "operands of its result's shape");
    }
    for (uint32_t lane = 0; lane < parts.count; lane++) {
        kp_value *scalars[MOST_OPERANDS];
        for (uint32_t i = 0; i < count; i++)
            scalars[i] = operands[i].at[operands[i].count > 1 ? lane : 0];
        kp_op *copy = copy_op(m, (mlir_values){scalars, count});
        mlir_push(m, &lanes, kp_op_add_result(copy, (kp_type)parts.at[lane]));
    }
    mlir_give(m, lanes);
}

static void lower_broadcast(mlir_importer *m)
{
    kp_mlir_shape from = kp_mlir_shape_of(mlir_type(m, 0));
    kp_mlir_shape to = mlir_vector(m, mlir_result_type(m, 0));
    mlir_values source = mlir_get(m, 0);
    mlir_values lanes = {0};
    int64_t position[KP_MAX_RANK];

    mlir_need(m, from.rank <= to.rank && source.count == from.count, "a smaller operand");
    for (uint32_t lane = 0; lane < to.count; lane++) {
        int64_t *inner = position + to.rank - from.rank;
        mlir_position(&to, lane, position);
        for (uint32_t i = 0; i < from.rank; i++)
            inner[i] = from.size[i] == 1 ? 0 : inner[i];
        mlir_push(m, &lanes, source.at[mlir_lane(m, &from, inner)]);
    }
    mlir_give(m, lanes);
}

static void lower_shuffle(mlir_importer *m)
{
    kp_mlir_shape shape = mlir_vector(m, mlir_type(m, 0));
    uint32_t row = shape.rank ? shape.count / (uint32_t)shape.size[0] : 1;
    mlir_numbers mask = mlir_list(m, "mask");
    mlir_values both = mlir_range(m, 0, 2);
    mlir_values lanes = {0};

    mlir_check_size(m, (uint64_t)mask.count * row);
    for (uint32_t i = 0; i < mask.count; i++) {
        uint64_t picked = mask.at[i] == -1 ? 0 : (uint64_t)mask.at[i];
        mlir_need(m, picked < both.count / row, "a mask within its operands");
        mlir_append(m, &lanes, mlir_slice(m, both, (uint32_t)picked * row, row));
    }
    mlir_give(m, lanes);
}

static void lower_call(mlir_importer *m)
{
    mlir_need(m, m->op->symbol != NULL, "a 'callee'");

    const mlir_symbol *callee = mlir_find_symbol(m, m->op->symbol);
    const kp_op *source = callee->source;
    if (callee->lowered->kind != KP_OP_FUNCTION)
        mlir_fail(m, "names '%s', which is not a function", m->op->symbol);
    mlir_check_arguments(m, source, 0, m->op->operand_count);

    kp_op *call = copy_op(m, mlir_rest(m, 0));
    kp_op_set_symbol(call, callee->lowered->symbol);
    mlir_give(m, mlir_add_results(m, call));
}

/* The IR's loops compare with sign, so an unsigned one runs with its sign bit flipped. */
static void lower_unsigned_for(mlir_importer *m)
{
    kp_value *lower = mlir_scalar(m, 0);
    int64_t sign = (int64_t)~kp_low_bits(kp_type_bits(lower->type) - 1);
    kp_value *first = mlir_binary_int(m, KP_OP_XOR, lower, sign);
    kp_value *end = mlir_binary_int(m, KP_OP_XOR, mlir_scalar(m, 1), sign);
    kp_value *step = mlir_scalar(m, 2);
    kp_op *loop = mlir_begin_for(m, first, end, step, mlir_rest(m, KP_FOR_BOUNDS));
    mlir_values arguments = mlir_tail(m, mlir_arguments(loop->regions[0]), 0);

    arguments.at[0] = mlir_binary_int(m, KP_OP_XOR, arguments.at[0], sign);
    mlir_give(m, mlir_end(m, loop, mlir_body(m, mlir_region(m, 0), arguments, "scf.yield")));
}

static void lower_with_regions(mlir_importer *m)
{
    const kp_op *op = m->op;
    kp_op *copy = copy_op(m, mlir_rest(m, 0));

    for (uint32_t i = 0; i < op->region_count; i++) {
        kp_region *from = op->regions[i];
        kp_region *to = kp_op_add_region(copy);
        bool is_own = from->last && kp_has_trait(from->last, KP_TRAIT_TERMINATOR);
        kp_kind ending = is_own ? from->last->kind : KP_OP_YIELD;
        mlir_values arguments = mlir_add_arguments(m, to, from->arguments, from->argument_count);
        m->b = kp_at_end(to);
        mlir_values passed = mlir_body(m, from, arguments, kp_kind_name(ending));
        m->b.location = is_own ? from->last->location : op->location;
        kp_build_op(&m->b, ending, passed.count, passed.at);
    }
    m->b = kp_after(copy);
    mlir_give(m, mlir_add_results(m, copy));
}

static bool is_own_vector(kp_type type)
{
    return !kp_type_description(type) && kp_type_lanes(type);
}

/* Any other op gets whole vectors again. */
static void lower_whole(mlir_importer *m)
{
    mlir_values operands = {0};
    mlir_values results = {0};

    for (uint32_t i = 0; i < m->op->operand_count; i++) {
        kp_type type = mlir_type(m, i);
        mlir_values lanes = mlir_get(m, i);
        mlir_push(m, &operands,
                  is_own_vector(type)
                      ? kp_build_value(&m->b, KP_OP_FROM_ELEMENTS, type, 0, lanes.count, lanes.at)
                      : mlir_scalar(m, i));
    }

    kp_op *copy = copy_op(m, operands);
    for (uint32_t i = 0; i < m->op->result_count; i++) {
        kp_value *result = kp_op_add_result(copy, mlir_result_type(m, i));
        if (!is_own_vector(result->type))
            mlir_push(m, &results, result);
        for (uint32_t j = 0; is_own_vector(result->type) && j < kp_type_lanes(result->type); j++)
            mlir_push(m, &results, kp_build_extract(&m->b, result, j));
    }
    mlir_give(m, results);
}

void mlir_lower_native(mlir_importer *m)
{
    const kp_op *op = m->op;

    if (op->kind == KP_OP_FUNCTION || op->kind == KP_OP_GLOBAL)
        mlir_fail(m, "belongs at the top of a module");
    if (op->kind == KP_OP_CALL)
        lower_call(m);
    else if (op->kind == KP_OP_BROADCAST)
        lower_broadcast(m);
    else if (op->kind == KP_OP_FROM_ELEMENTS)
        mlir_give(m, mlir_rest(m, 0));
    else if (op->kind == KP_OP_REARRANGE)
        lower_shuffle(m);
    else if (op->kind == KP_OP_BARRIER)
        kp_build_op(&m->b, KP_OP_BARRIER, 0, NULL);
    else if (op->kind == KP_OP_FOR && mlir_has(m, "unsignedCmp"))
        lower_unsigned_for(m);
    else if (op->region_count)
        lower_with_regions(m);
    else if (kp_has_trait(op, KP_TRAIT_LANEWISE))
        lower_lanewise(m);
    else
        lower_whole(m);
}
