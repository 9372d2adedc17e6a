/* The affine dialect. */
#include "mlir/import.h"

static kp_value *divide(mlir_importer *m, int64_t code, kp_value *x, kp_value *y)
{
    int64_t divisor;

    if (code != MLIR_CEIL_DIVIDE && kp_value_as_int(y, &divisor) && divisor > 0 &&
        (divisor & (divisor - 1)) == 0)
        return code == MLIR_MODULO
                   ? mlir_binary_int(m, KP_OP_AND, x, divisor - 1)
                   : mlir_binary_int(m, KP_OP_SSHR, x, __builtin_ctzll((uint64_t)divisor));
    if (code == MLIR_MODULO)
        return mlir_modulo(m, x, y);
    return mlir_divide_rounding(m, x, y, code == MLIR_CEIL_DIVIDE);
}

static kp_value *operate(mlir_importer *m, const int64_t *step, kp_value *x, kp_value *y)
{
    switch (step[0]) {
    case MLIR_ADD:
        return mlir_add(m, x, y);
    case MLIR_SUBTRACT:
        return mlir_binary(m, KP_OP_SUB, x, y);
    case MLIR_MULTIPLY:
        return mlir_multiply(m, x, y);
    case MLIR_COMPARE:
        return mlir_compare(m, step[1] == KP_SGE || step[1] == KP_SLE ? step[1] : KP_EQ, x, y);
    default:
        return divide(m, step[0], x, y);
    }
}

mlir_values mlir_apply(mlir_importer *m, mlir_numbers map, mlir_values inputs)
{
    kp_value **stack = (kp_value **)kp_arena_allocate(m->p->arena, map.count, sizeof(kp_value *));
    uint32_t depth = 0;

    mlir_need(m, map.at[0] == inputs.count, "an operand for each input of its map");
    for (const int64_t *step = map.at + 1; step < map.at + map.count; step += 2) {
        if (step[0] == MLIR_NUMBER) {
            stack[depth++] = mlir_index(m, step[1]);
        } else if (step[0] == MLIR_INPUT && (uint64_t)step[1] < inputs.count) {
            stack[depth++] = inputs.at[step[1]];
        } else {
            mlir_need(m, depth >= 2, "an affine map");
            depth--;
            stack[depth - 1] = operate(m, step, stack[depth - 1], stack[depth]);
        }
    }
    return mlir_slice(m, (mlir_values){stack, depth}, 0, depth);
}

/* Applies a map to the operands from *next on. */
static mlir_values apply(mlir_importer *m, const char *name, uint32_t *next)
{
    mlir_numbers map = mlir_map(m, name);
    mlir_values inputs = mlir_indices(m, *next, (uint32_t)map.at[0]);

    *next += inputs.count;
    return mlir_apply(m, map, inputs);
}

static mlir_values apply_to_rest(mlir_importer *m, const char *name, uint32_t first)
{
    mlir_values results = apply(m, name, &first);

    mlir_need(m, first == m->op->operand_count, "an operand for each input of its map");
    return results;
}

static kp_value *fold_all(mlir_importer *m, kp_kind kind, mlir_values values)
{
    mlir_need(m, values.count, "a map with results");

    kp_value *result = values.at[0];
    for (uint32_t i = 1; i < values.count; i++)
        result = mlir_binary(m, kind, result, values.at[i]);
    return result;
}

static void lower_apply(mlir_importer *m)
{
    mlir_values results = apply_to_rest(m, "map", 0);
    mlir_give(m, m->variant ? MLIR_LIST(fold_all(m, m->variant, results)) : results);
}

static void lower_load(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 0);
    mlir_give(m, mlir_read_memory(m, &view, apply_to_rest(m, "map", 1), m->variant));
}

static void lower_store(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 1);
    mlir_write_memory(m, &view, apply_to_rest(m, "map", 2), m->variant);
}

static void lower_for(mlir_importer *m)
{
    uint32_t next = 0;
    kp_value *lower = fold_all(m, KP_OP_SMAX, apply(m, "lowerBoundMap", &next));
    kp_value *upper = fold_all(m, KP_OP_SMIN, apply(m, "upperBoundMap", &next));
    int64_t step = mlir_has(m, "step") ? mlir_number(m, "step") : 1;

    mlir_need(m, step > 0, "a positive step");
    kp_value *by = mlir_index(m, step);
    kp_op *loop = mlir_begin_for(m, lower, upper, by, mlir_rest(m, next));
    mlir_values arguments = mlir_arguments(loop->regions[0]);
    mlir_give(m, mlir_end(m, loop, mlir_body(m, mlir_region(m, 0), arguments, "affine.yield")));
}

static void read_bound(mlir_reader *r, uint32_t segment, const char *name)
{
    char next = kp_parse_peek(r->p);
    bool is_map = next != '%' && next != '-' && !kp_is_digit(next);
    int64_t *program = NULL;

    if (is_map)
        mlir_read_map(r->p, &program);
    else
        mlir_read_expression(r, segment, &program);
    mlir_set_integers(r->op, name, program);
    if (is_map)
        mlir_read(r, segment ? "$o1" : "$o0");
}

static void read_for(mlir_reader *r)
{
    mlir_read_argument(r, KP_I64);
    mlir_read(r, "= { max }");
    read_bound(r, 0, "lowerBoundMap");
    mlir_read(r, "to { min }");
    read_bound(r, 1, "upperBoundMap");
    mlir_read(r, "{ step $n:step }");
    if (kp_parse_accept(r->p, "iter_args")) {
        kp_parse_expect(r->p, "(");
        do {
            KP_PUSH(r->names, kp_parse_name(r->p, '%'));
            mlir_read(r, "= %2");
            KP_PUSH(r->types, mlir_last_type(r));
        } while (kp_parse_accept(r->p, ","));
        mlir_read(r, ") -> $R");
    }
    mlir_read(r, "$g $a");
}

static void lower_if(mlir_importer *m)
{
    mlir_values holds = apply_to_rest(m, "condition", 0);

    mlir_push(m, &holds, kp_build_int(&m->b, KP_I1, 1));
    kp_op *branch = mlir_begin_if(m, fold_all(m, KP_OP_AND, holds));
    mlir_else(m, branch, mlir_body(m, mlir_region(m, 0), MLIR_NONE, "affine.yield"));

    bool has_else = m->op->region_count > 1;
    mlir_values other =
        has_else ? mlir_body(m, mlir_region(m, 1), MLIR_NONE, "affine.yield") : MLIR_NONE;
    mlir_give(m, mlir_end(m, branch, other));
}

static mlir_values grouped_bounds(mlir_importer *m, mlir_values all, const char *name, kp_kind kind)
{
    mlir_numbers groups = mlir_list(m, name);
    mlir_values bounds = {0};

    for (uint32_t i = 0, next = 0; i < groups.count; next += (uint32_t)groups.at[i++])
        mlir_push(m, &bounds, fold_all(m, kind, mlir_slice(m, all, next, (uint32_t)groups.at[i])));
    return bounds;
}

static void lower_parallel(mlir_importer *m)
{
    uint32_t next = 0;
    mlir_values lower =
        grouped_bounds(m, apply(m, "lowerBoundsMap", &next), "lowerBoundsGroups", KP_OP_SMAX);
    mlir_values upper =
        grouped_bounds(m, apply(m, "upperBoundsMap", &next), "upperBoundsGroups", KP_OP_SMIN);
    mlir_values steps = mlir_has(m, "steps") ? mlir_mixed(m, "steps", &next) : MLIR_NONE;
    mlir_numbers kinds = m->op->result_count ? mlir_list(m, "reductions") : (mlir_numbers){0};
    mlir_values sums = {0};

    while (steps.count < upper.count)
        mlir_push(m, &steps, mlir_index(m, 1));
    for (uint32_t i = 0; i < kinds.count; i++)
        mlir_push(m, &sums,
                  mlir_neutral(m, mlir_atomic_word(m, kinds.at[i]), mlir_result_type(m, i)));

    mlir_nest nest = mlir_begin_nest(m, lower, upper, steps, sums);
    mlir_values own = mlir_body(m, mlir_region(m, 0), nest.counters, "affine.yield");
    mlir_need(m, own.count == kinds.count, "a value for each reduction");
    for (uint32_t i = 0; i < kinds.count; i++)
        own.at[i] =
            mlir_combine(m, mlir_atomic_word(m, kinds.at[i]), nest.carried.at[i], own.at[i]);
    mlir_give(m, mlir_end_nest(m, &nest, own));
}

static void read_bounds(mlir_reader *r, uint32_t segment, const char *map, const char *groups)
{
    kp_parser *p = r->p;
    int64_t *program = NULL;
    int64_t *sizes = NULL;

    KP_PUSH(program, 0);
    kp_parse_expect(p, "(");
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
        if (!kp_parse_accept(p, segment ? "min" : "max")) {
            mlir_read_expression(r, segment, &program);
            KP_PUSH(sizes, 1);
            continue;
        }
        kp_parse_expect(p, "(");
        KP_PUSH(sizes, mlir_read_expressions(r, segment, &program));
        kp_parse_expect(p, ")");
    }
    kp_parse_expect(p, ")");
    mlir_set_integers(r->op, map, program);
    mlir_set_integers(r->op, groups, sizes);
}

static void read_parallel(mlir_reader *r)
{
    int64_t *kinds = NULL;

    mlir_read_counters(r);
    mlir_read(r, "=");
    read_bounds(r, 0, "lowerBoundsMap", "lowerBoundsGroups");
    mlir_read(r, "to");
    read_bounds(r, 1, "upperBoundsMap", "upperBoundsGroups");
    mlir_read(r, "{ step $m2:steps }");
    if (kp_parse_accept(r->p, "reduce")) {
        kp_parse_expect(r->p, "(");
        do
            KP_PUSH(kinds, mlir_read_atomic_kind(r->p));
        while (kp_parse_accept(r->p, ","));
        kp_parse_expect(r->p, ")");
    }
    mlir_set_integers(r->op, "reductions", kinds);
    mlir_read(r, "{ -> $R } $g $a");
}

/* The strides of so many indices. The basis may lack the outermost size. */
static mlir_values basis_strides(mlir_importer *m, uint32_t first, uint32_t count)
{
    mlir_values basis = mlir_mixed(m, "static_basis", &first);
    mlir_values sizes = {0};

    if (basis.count + 1 == count)
        mlir_push(m, &sizes, mlir_index(m, 1));
    mlir_append(m, &sizes, basis);
    mlir_need(m, sizes.count == count, "a size for each index");
    return mlir_dense_strides(m, sizes);
}

static void lower_delinearize(mlir_importer *m)
{
    mlir_values strides = basis_strides(m, 1, m->op->result_count);
    kp_value *rest = mlir_indices(m, 0, 1).at[0];
    mlir_values results = {0};

    for (uint32_t i = 0; i < strides.count; i++) {
        mlir_push(m, &results, divide(m, MLIR_FLOOR_DIVIDE, rest, strides.at[i]));
        rest = divide(m, MLIR_MODULO, rest, strides.at[i]);
    }
    mlir_give(m, results);
}

static void lower_linearize(mlir_importer *m)
{
    mlir_values indices = mlir_segment(m, 0);
    mlir_view view = {.offset = mlir_index(m, 0),
                      .strides = basis_strides(m, indices.count, indices.count)};

    mlir_give_one(m, mlir_element_offset(m, &view, indices));
}

void mlir_lower_nothing(mlir_importer *m)
{
    (void)m;
}

static const char applied[] = "$M:map $o0 $a $i";

const mlir_op mlir_affine_ops[] = {
    {"affine.apply", applied, lower_apply},
    {"affine.min", applied, lower_apply, KP_OP_SMIN},
    {"affine.max", applied, lower_apply, KP_OP_SMAX},
    {"affine.load", "%0 $x1:map $a : $t0 $e0", lower_load},
    {"affine.store", "%0 , %1 $x2:map $a : $t1", lower_store},
    {"affine.vector_load", "%0 $x1:map $a : $t0 , $r", lower_load, true},
    {"affine.vector_store", "%0 , %1 $x2:map $a : $t1 , $t0", lower_store, true},
    {"affine.prefetch", "%0 $x1:map , $w:use , locality < $n:locality > , $w:cache $a : $t0",
     mlir_lower_nothing},
    {"affine.for", "", lower_for, .read = read_for},
    {"affine.if", "$M:condition $o0 { -> $R } $g { else $g } $a", lower_if},
    {"affine.parallel", "", lower_parallel, .read = read_parallel},
    {"affine.yield", "$a { *0 : $t0 }"},
    {"affine.delinearize_index", "%0 into $m1:static_basis $a : $R", lower_delinearize},
    {"affine.linearize_index", "{ disjoint } [ *0 ] by $m1:static_basis $a : $r", lower_linearize},
    {0},
};
