/* The ops of scf that the IR lacks, and those of cf and async. Parallel loops and asynchronous
 * regions run in order. */
#include "mlir/import.h"

static void lower_execute_region(mlir_importer *m)
{
    mlir_give(m, mlir_body(m, mlir_region(m, 0), MLIR_NONE, "scf.yield"));
}

/* Each case has an scf.if of its own, so that many cases do not nest deep. */
static void lower_index_switch(mlir_importer *m)
{
    kp_value *selector = mlir_scalar(m, 0);
    mlir_numbers cases = mlir_list(m, "cases");
    kp_value *is_other = kp_build_int(&m->b, KP_I1, 1);
    mlir_values results = {0};

    for (uint32_t i = 0; i < m->op->result_count; i++) {
        mlir_numbers parts = mlir_parts(m, mlir_result_type(m, i));
        for (uint32_t j = 0; j < parts.count; j++)
            mlir_push(m, &results, kp_build_undefined(&m->b, (kp_type)parts.at[j]));
    }
    for (uint32_t i = 0; i <= cases.count; i++) {
        bool is_case = i < cases.count;
        kp_value *matches = is_case ? mlir_compare_int(m, KP_EQ, selector, cases.at[i]) : is_other;
        is_other = mlir_binary(m, KP_OP_AND, is_other, kp_build_not(&m->b, matches));
        kp_op *branch = mlir_begin_if(m, matches);
        mlir_else(m, branch,
                  mlir_body(m, mlir_region(m, is_case ? i + 1 : 0), MLIR_NONE, "scf.yield"));
        results = mlir_end(m, branch, results);
    }
    mlir_give(m, results);
}

static void read_cases(mlir_reader *r)
{
    kp_op *op = r->op;
    int64_t *cases = NULL;

    while (kp_parse_accept(r->p, "case")) {
        KP_PUSH(cases, kp_parse_integer(r->p, 64));
        mlir_read(r, "$g");
    }
    mlir_set_integers(op, "cases", cases);
    mlir_read(r, "default $g");
    /* The generic form has the default first. */
    for (uint32_t i = op->region_count; i > 1; i--) {
        kp_region *later = op->regions[i - 1];
        op->regions[i - 1] = op->regions[i - 2];
        op->regions[i - 2] = later;
    }
}

static mlir_values reduce(mlir_importer *m, kp_op *reduction, mlir_values carried)
{
    kp_op *outer = mlir_enter(m, reduction);
    mlir_values results = {0};

    for (uint32_t i = 0; i < reduction->operand_count; i++) {
        mlir_values own = mlir_get(m, i);
        mlir_values both = mlir_slice(m, carried, results.count, own.count);
        mlir_append(m, &both, own);
        mlir_append(m, &results, mlir_body(m, mlir_region(m, i), both, "scf.reduce.return"));
    }
    mlir_enter(m, outer);
    return results;
}

static void lower_parallel(mlir_importer *m)
{
    kp_region *body = mlir_region(m, 0);
    mlir_values lower = mlir_segment(m, 0);
    mlir_values upper = mlir_segment(m, 1);
    mlir_values steps = mlir_segment(m, 2);
    mlir_nest nest = mlir_begin_nest(m, lower, upper, steps, mlir_segment(m, 3));
    mlir_values next = {0};

    mlir_body(m, body, nest.counters, "scf.reduce");
    if (body->last && mlir_is(body->last, "scf.reduce"))
        next = reduce(m, body->last, nest.carried);
    mlir_give(m, mlir_end_nest(m, &nest, next));
}

static void read_parallel(mlir_reader *r)
{
    mlir_read_counters(r);
    mlir_read(r, "= ( *0 ) to ( *1 ) step ( *2 ) { init ( *3 ) } { -> $R } $g $a");
}

static void read_reductions(mlir_reader *r)
{
    for (uint32_t i = 0; i < r->op->operand_count; i++)
        mlir_read(r, i ? ", $g" : "$g");
    mlir_read(r, "$a");
}

static void lower_forall(mlir_importer *m)
{
    uint32_t next = 0;
    mlir_values lower = mlir_mixed(m, "staticLowerBound", &next);
    mlir_values upper = mlir_mixed(m, "staticUpperBound", &next);
    mlir_values steps = mlir_mixed(m, "staticStep", &next);
    mlir_nest nest = mlir_begin_nest(m, lower, upper, steps, MLIR_NONE);

    mlir_need(m, next == m->op->operand_count, "memrefs in place of shared tensors");
    mlir_body(m, mlir_region(m, 0), nest.counters, "scf.forall.in_parallel");
    mlir_end_nest(m, &nest, MLIR_NONE);
}

static void read_forall(mlir_reader *r)
{
    mlir_read_counters(r);
    mlir_set_integers(r->op, "staticLowerBound", NULL);
    mlir_set_integers(r->op, "staticStep", NULL);
    if (kp_parse_accept(r->p, "in"))
        mlir_read(r, "$m1:staticUpperBound");
    else
        mlir_read(r, "= $m0:staticLowerBound to $m1:staticUpperBound step $m2:staticStep");
    mlir_read(r, "$g $a");
}

static void read_switch_cases(mlir_reader *r)
{
    int64_t *values = NULL;
    int64_t *sizes = NULL;

    while (kp_parse_accept(r->p, ",")) {
        uint32_t before = r->op->operand_count;
        KP_PUSH(values, kp_parse_integer(r->p, 64));
        mlir_read(r, ": $^2");
        KP_PUSH(sizes, r->op->operand_count - before);
    }
    mlir_set_integers(r->op, "case_values", values);
    mlir_set_integers(r->op, "case_operand_segments", sizes);
    mlir_read(r, "] $a");
}

static void lower_assert(mlir_importer *m)
{
    kp_op *branch = mlir_begin_if(m, mlir_compare_int(m, KP_EQ, mlir_scalar(m, 0), 0));
    const char *message = mlir_word(m, "msg");
    char *reason = kp_format("assertion failed: %s", message);

    kp_attribute_set_string(&kp_build_op(&m->b, KP_OP_TRAP, 0, NULL)->attributes, "reason", reason);
    kp_free(reason);
    mlir_end(m, branch, MLIR_NONE);
}

static void lower_async(mlir_importer *m)
{
    mlir_give(m, mlir_body(m, mlir_region(m, 0), mlir_rest(m, 0), "async.yield"));
}

static void lower_await(mlir_importer *m)
{
    mlir_give(m, mlir_get(m, 0));
}

/* The type in an !async.value, or 0. */
static kp_type awaited_type(kp_ir *ir, kp_type type)
{
    const kp_description *d = kp_type_of_family(type, KP_FAMILY_FOREIGN);
    kp_parser p = mlir_text_parser(ir, d ? d->text : "");
    kp_type inner = kp_parse_accept(&p, "!async.value<") ? kp_parse_type(&p) : 0;

    kp_map_free(p.aliases);
    return inner;
}

static void read_awaited(mlir_reader *r)
{
    kp_type type = r->p->failed ? 0 : awaited_type(r->p->ir, mlir_last_type(r));

    if (type)
        kp_op_add_result(r->op, type);
}

static void read_async(mlir_reader *r)
{
    const kp_description token = {.family = KP_FAMILY_FOREIGN, .text = "!async.token"};
    kp_parser *p = r->p;

    kp_op_add_result(r->op, kp_type_describe(p->ir, &token));
    if (kp_parse_accept(p, "(")) {
        for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
            mlir_read(r, "%1 as");
            kp_type inner = p->failed ? 0 : awaited_type(p->ir, mlir_last_type(r));
            if (!inner)
                kp_parse_fail(p, p->cursor.at, "only an !async.value can be unwrapped");
            mlir_read_argument(r, inner);
            kp_parse_expect(p, ":");
            kp_parse_operand_type(p, r->op, r->op->operand_count - 1);
        }
        kp_parse_expect(p, ")");
    }
    mlir_read(r, "{ -> $R } $A $g");
}

const mlir_op mlir_flow_ops[] = {
    {"scf.execute_region", "{ -> $R } { no_inline } $g $a", lower_execute_region},
    {"scf.index_switch", "%0 $a { -> $R }", lower_index_switch, .read = read_cases},
    {"scf.parallel", "", lower_parallel, .read = read_parallel},
    {"scf.reduce", "{ ( *0 : $t0 ) }", .read = read_reductions},
    {"scf.reduce.return", "%0 $a : $t0"},
    {"scf.forall", "", lower_forall, .read = read_forall},
    {"scf.forall.in_parallel", "$g $a"},
    {"cf.br", "$^0 $a"},
    {"cf.cond_br", "%0 { weights ( $l:branch_weights ) } , $^1 , $^2 $a"},
    {"cf.switch", "%0 : $t0 , [ default : $^1", .read = read_switch_cases},
    {"cf.assert", "%0 , $q:msg $a", lower_assert},
    {"async.execute", "{ [ *0 ] }", lower_async, .read = read_async},
    {"async.yield", "{ *0 : $t0 } $a"},
    {"async.await", "%0 : $t0 $a", lower_await, .read = read_awaited},
    {0},
};
