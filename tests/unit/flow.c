/* Random and very large graphs go through kp_flow and the loop passes. The structured result must
 * do what a direct walk of the graph does. An argument multiplies the number of random graphs. */
#include "../tap.h"
#include "flow_machine.h"

#include <kernpipe/flow.h>
#include <kernpipe/pipeline.h>
#include <stdlib.h>

enum { INPUTS = 6, MOST_RANDOM_BLOCKS = 40, MOST_EDGES = 5, LONG_RUN = 3000 };

typedef struct edge {
    kp_value *condition;
    size_t to;
    kp_value *arguments[2];
} edge;

typedef struct block {
    kp_region *region;
    edge *edges;
    kp_value *returned;
} block;

/* A function of an output pointer and two i64, with one i64 result. */
typedef struct graph {
    kp_ir *ir;
    kp_op *function;
    kp_builder *b;
    kp_flow *flow;
    block *blocks;
    kp_value *x;
    kp_value *y;
    size_t size; /* its ops and edges */
} graph;

static kp_context *context;
static uint64_t seed;

static uint32_t pick(uint32_t count)
{
    seed = seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(seed >> 33) % count;
}

static graph create_graph(void)
{
    graph g = {.ir = kp_ir_create()};

    g.b = kp_builder_create(g.ir);
    g.function = kp_build_function(g.b, "f");
    kp_op_add_result(g.function, KP_I64);
    kp_region_add_argument(kp_op_region(g.function, 0), kp_type_pointer(KP_SPACE_GLOBAL));
    g.x = kp_region_add_argument(kp_op_region(g.function, 0), KP_I64);
    g.y = kp_region_add_argument(kp_op_region(g.function, 0), KP_I64);
    g.flow = kp_flow_create(g.function);
    return g;
}

static void free_graph(graph *g)
{
    for (size_t i = 0; i < kp_array_count(g->blocks); i++)
        kp_array_free(g->blocks[i].edges);
    kp_array_free(g->blocks);
    kp_ir_free(g->ir);
}

static void add_block(graph *g, uint32_t arguments, kp_type type)
{
    kp_region *region = kp_flow_add_block(g->flow);

    for (uint32_t i = 0; i < arguments; i++)
        kp_region_add_argument(region, type);
    KP_PUSH(g->blocks, (block){.region = region});
}

static void add_edge(graph *g, size_t from, edge e)
{
    KP_PUSH(g->blocks[from].edges, e);
    kp_flow_add_edge(g->flow, g->blocks[from].region, e.condition, g->blocks[e.to].region,
                     e.arguments);
    g->size++;
}

static void add_return(graph *g, size_t from, kp_value *value)
{
    g->blocks[from].returned = value;
    kp_flow_add_return(g->flow, g->blocks[from].region, &value);
}

static void enter(graph *g, size_t index)
{
    kp_builder_at_end(g->b, g->blocks[index].region);
    kp_builder_set_location(g->b, kp_location_make(g->ir, "graph.c", (uint32_t)index + 1, 1));
}

static kp_value *with(graph *g, const char *name, kp_value *x, uint64_t y)
{
    return kp_build_binary_int(g->b, kp_kind_named(name), x, y);
}

static kp_value *combine(graph *g, const char *name, kp_value *x, kp_value *y)
{
    return kp_build_binary(g->b, kp_kind_named(name), x, y);
}

static kp_value *widen(graph *g, kp_value *x)
{
    return kp_build_resize(g->b, x, KP_I64, false);
}

static kp_value *emit(graph *g, kp_value *x)
{
    kp_value *output = kp_region_argument(kp_op_region(g->function, 0), 0);

    kp_op_set_flags(kp_build_store(g->b, x, output, 0), KP_FLAG_VOLATILE);
    return x;
}

/* Running */

typedef struct outcome {
    uint64_t output;
    uint64_t result;
    bool is_defined;
} outcome;

static machine start_machine(const graph *g, const uint64_t input[2])
{
    machine m = {.values = kp_allocate(kp_ir_value_limit(g->ir), sizeof(uint64_t))};

    set(&m, g->x, input[0]);
    set(&m, g->y, input[1]);
    return m;
}

static outcome stop_machine(machine *m, const kp_value *returned)
{
    outcome o = {m->output, returned && !has_stopped(m) ? m->values[kp_value_id(returned)] : 0,
                 !m->broke_promise && (returned || has_stopped(m))};
    kp_free(m->values);
    return o;
}

static outcome walk_graph(const graph *g, const uint64_t input[2])
{
    machine m = start_machine(g, input);
    const block *at = g->blocks;

    for (run_region(&m, at->region); at->edges && !has_stopped(&m); run_region(&m, at->region)) {
        const edge *e = at->edges;
        uint64_t bits[2] = {0};
        while (e->condition && !m.values[kp_value_id(e->condition)])
            e++;
        at = &g->blocks[e->to];
        for (uint32_t i = 0; i < kp_region_argument_count(at->region); i++)
            bits[i] = m.values[kp_value_id(e->arguments[i])];
        for (uint32_t i = 0; i < kp_region_argument_count(at->region); i++)
            set(&m, kp_region_argument(at->region, i), bits[i]);
    }
    return stop_machine(&m, at->returned);
}

static bool behaves(const graph *g, uint64_t inputs[INPUTS][2], const outcome *expected)
{
    const kp_region *body = kp_op_region(g->function, 0);

    for (int i = 0; i < INPUTS; i++) {
        if (!expected[i].is_defined)
            continue;
        machine m = start_machine(g, inputs[i]);
        run_region(&m, body);
        outcome got = stop_machine(&m, kp_op_operand(kp_region_last(body), 0));
        if (got.output != expected[i].output || got.result != expected[i].result) {
            printf("# wrong for %lu, %lu\n", inputs[i][0], inputs[i][1]);
            return false;
        }
    }
    return true;
}

typedef struct census {
    size_t ops; /* with their operands */
    size_t ifs;
    size_t fors;
    size_t whiles;
    size_t memories;
    size_t stores;
    size_t flags; /* the i1 results of ifs */
} census;

static bool count_op(kp_op *op, void *data)
{
    census *c = data;

    c->ops += 1 + kp_op_operand_count(op);
    c->ifs += kp_op_is(op, "scf.if");
    c->fors += kp_op_is(op, "scf.for");
    c->whiles += kp_op_is(op, "scf.while");
    c->memories += kp_op_is(op, "kp.private");
    c->stores += kp_op_is(op, "llvm.store");
    for (uint32_t i = 0; i < kp_op_result_count(op) && kp_op_is(op, "scf.if"); i++)
        c->flags += kp_value_type(kp_op_result(op, i)) == KP_I1;
    return false;
}

static census take_census(const graph *g)
{
    census c = {0};
    kp_region_walk(kp_op_region(g->function, 0), count_op, &c);
    return c;
}

static bool run_passes(graph *g, const char *passes, kp_error **error)
{
    kp_pipeline *pipeline = NULL;
    bool passed = kp_pipeline_create(context, NULL, NULL, passes, &pipeline, error) == KP_OK &&
                  kp_pipeline_run(pipeline, g->ir, NULL, error) == KP_OK;

    kp_pipeline_free(pipeline);
    return passed;
}

static void explain(const graph *g, const char *stage, kp_error *error)
{
    kp_text *text = kp_text_create();

    printf("# after %s: %s\n", stage, error ? kp_error_message(error) : "it does something else");
    kp_ir_print(g->ir, 0, text);
    fprintf(stderr, "%.20000s\n", kp_text_data(text));
    kp_text_free(text);
    kp_error_free(error);
}

/* The passes must take both what kp_flow gives and what folding makes of it. */
enum { STAGES = 4 };
static const char *const pipelines[2][STAGES] = {
    {"kp_flow", "promote", "recover-loops", "unroll"},
    {"kp_flow", "promote,fold,cse,dce", "recover-loops", "fold,cse,dce,licm,unroll"},
};

/* Frees the graph. */
static bool check(graph *g, census counts[STAGES])
{
    uint64_t inputs[INPUTS][2];
    outcome expected[INPUTS];
    const char *const *stages = pipelines[pick(2)];
    census before = {0};
    kp_error *error = NULL;
    bool passed = true;

    for (int i = 0; i < 2 * INPUTS; i++)
        inputs[i / 2][i % 2] = pick(2) ? pick(LONG_RUN) : pick(3) * 128 + pick(8) - UINT64_C(4);
    for (int i = 0; i < INPUTS; i++)
        expected[i] = walk_graph(g, inputs[i]);
    for (size_t i = 0; i < kp_array_count(g->blocks); i++)
        kp_region_walk(g->blocks[i].region, count_op, &before);
    g->size += before.ops;
    for (int i = 0; i < STAGES && passed; i++) {
        passed =
            i == 0 ? kp_flow_finish(g->flow, &error) == KP_OK : run_passes(g, stages[i], &error);
        passed = passed && kp_ir_verify(g->ir, &error) == KP_OK && behaves(g, inputs, expected);
        counts[i] = take_census(g);
        if (!passed)
            explain(g, stages[i], error);
    }
    free_graph(g);
    return passed && counts[0].stores <= before.stores;
}

/* Any graph */

typedef struct sketch {
    uint32_t count;
    uint32_t edge_counts[MOST_RANDOM_BLOCKS];
    uint32_t targets[MOST_RANDOM_BLOCKS][MOST_EDGES];
    uint64_t dominators[MOST_RANDOM_BLOCKS];
    kp_value *values[MOST_RANDOM_BLOCKS];
    kp_value *memory;
} sketch;

static void draw_sketch(sketch *s)
{
    uint32_t backwardness = pick(4);

    s->count = 2 + pick(pick(2) ? 8 : MOST_RANDOM_BLOCKS - 2);
    for (uint32_t i = 0; i < s->count; i++) {
        uint32_t ahead = s->count - 1 - i;
        s->edge_counts[i] = 1 + pick(pick(6) ? 2 : MOST_EDGES);
        if (ahead == 0 || (i > 0 && pick(12) == 0))
            s->edge_counts[i] = 0;
        for (uint32_t j = 0; j < s->edge_counts[i]; j++) {
            bool goes_back = i > 0 && pick(8) < backwardness;
            s->targets[i][j] = goes_back ? 1 + pick(i) : i + 1 + pick(1 + pick(ahead));
        }
        s->dominators[i] = i ? UINT64_MAX : 1;
    }
    for (uint32_t round = 0; round < s->count * s->count; round++) {
        uint32_t i = round % s->count;
        for (uint32_t j = 0; j < s->edge_counts[i]; j++)
            s->dominators[s->targets[i][j]] &= s->dominators[i] | UINT64_C(1) << s->targets[i][j];
    }
}

static kp_value *any_value(graph *g, const sketch *s, uint32_t index)
{
    const kp_region *region = g->blocks[index].region;
    uint32_t source = pick(index + 1);

    if (kp_region_argument_count(region) > 0 && pick(2))
        return kp_region_argument(region, pick(kp_region_argument_count(region)));
    if (s->values[index] && pick(2))
        return s->values[index];
    return (s->dominators[index] >> source & 1) && s->values[source] ? s->values[source] : g->x;
}

static kp_value *touch_memory(graph *g, const sketch *s, kp_value *value)
{
    kp_type type = kp_type_int(8U << pick(4));
    kp_value *pointer = kp_build_offset(g->b, s->memory, pick(PRIVATE_BYTES - 7));

    if (pick(2))
        return combine(g, "arith.addi", value, widen(g, kp_build_load(g->b, type, pointer, 1)));
    kp_build_store(g->b, kp_build_resize(g->b, value, type, false), pointer, 1);
    return value;
}

static void fill_block(graph *g, sketch *s, uint32_t index)
{
    uint32_t count = s->edge_counts[index];
    bool is_empty =
        index > 0 && pick(3) == 0 && (!count || (count == 1 && s->targets[index][0] > index));

    enter(g, index);
    if (!is_empty) {
        kp_value *sum = combine(g, "arith.addi", any_value(g, s, index), any_value(g, s, index));
        sum =
            with(g, "arith.muli", with(g, "arith.addi", sum, index), UINT64_C(0x9e3779b97f4a7c15));
        s->values[index] = emit(g, pick(2) ? sum : touch_memory(g, s, sum));
    }
    for (uint32_t j = 0; j < count; j++) {
        edge e = {NULL, s->targets[index][j], {any_value(g, s, index), any_value(g, s, index)}};
        if (j + 1 < count)
            e.condition = kp_build_compare_int(
                g->b, KP_EQ, with(g, "arith.andi", s->values[index], UINT64_C(1) << (40 + j)), 0);
        add_edge(g, index, e);
    }
    if (count == 0 && pick(8))
        add_return(g, index, any_value(g, s, index));
}

static void test_random_graphs(unsigned rounds)
{
    bool passed = true;
    size_t memories = 0;
    size_t loops = 0;
    double growth = 0;

    for (unsigned round = 0; round < rounds && passed; round++) {
        graph g = create_graph();
        sketch s = {0};
        census counts[STAGES] = {0};
        seed = round;
        draw_sketch(&s);
        add_block(&g, 0, KP_I64);
        for (uint32_t i = 1; i < s.count; i++)
            add_block(&g, pick(3), KP_I64);
        enter(&g, 0);
        s.memory = kp_build_private(g.b, PRIVATE_BYTES, 8);
        kp_build_store(g.b, g.x, s.memory, 0);
        kp_build_store(g.b, g.y, kp_build_offset(g.b, s.memory, 8), 0);
        for (uint32_t i = 0; i < s.count; i++)
            fill_block(&g, &s, i);
        passed = check(&g, counts);
        memories += counts[1].memories;
        loops += counts[0].whiles;
        if ((double)counts[0].ops > growth * (double)g.size)
            growth = (double)counts[0].ops / (double)g.size;
    }
    tap_ok(passed && loops > rounds / 4, "random graphs, with %zu loops, keep their meaning",
           loops);
    tap_ok(memories == 0, "their private memory is promoted");
    tap_ok(growth < 4, "none grows more than fourfold (%.1f)", growth);
}

/* Loops with a counter */

static kp_value *any_limit(graph *g, kp_value *parameter, kp_type type)
{
    kp_value *value = kp_build_resize(g->b, parameter, type, false);

    switch (pick(4)) {
    case 0:
        return kp_build_int(g->b, type, pick(3) * 128 + pick(24) - UINT64_C(8));
    case 1:
        return kp_build_int(g->b, type, pick(3));
    case 2:
        return with(g, "arith.andi", value, pick(2) ? 0x3f : 0x7c);
    default:
        return value;
    }
}

static kp_value *any_sum(graph *g, kp_value *counter)
{
    kp_type type = kp_value_type(counter);
    kp_value *step =
        kp_build_int(g->b, type, pick(2) ? 2 * pick(2) - UINT64_C(1) : pick(9) - UINT64_C(4));

    if (pick(5) == 0)
        step = with(g, "arith.addi",
                    with(g, "arith.andi", kp_build_resize(g->b, g->y, type, false), 7), pick(2));
    kp_value *sum = combine(g, pick(4) ? "arith.addi" : "arith.subi", counter, step);
    kp_op_set_flags(kp_value_op(sum), pick(3));
    return sum;
}

static kp_value *any_test(graph *g, kp_value *counter, kp_value *bound)
{
    uint32_t predicate = pick(4) ? pick(10) : KP_NE;

    counter = kp_build_resize(g->b, counter, kp_value_type(bound), pick(2));
    return pick(2) ? kp_build_compare(g->b, predicate, counter, bound)
                   : kp_build_compare(g->b, predicate, bound, counter);
}

static void branch(graph *g, size_t from, kp_value *condition, edge yes, edge no)
{
    bool is_swapped = pick(2);

    (is_swapped ? &no : &yes)->condition = condition;
    add_edge(g, from, is_swapped ? no : yes);
    add_edge(g, from, is_swapped ? yes : no);
}

static void build_counted_loop(graph *g)
{
    enum { ENTRY, HEADER, BODY, LATCH, END };
    kp_type type = pick(4) ? KP_I8 : KP_I64;
    bool is_rotated = pick(2);

    for (int i = ENTRY; i <= END; i++)
        add_block(g, i == HEADER || i == END ? 2 : 0, type);
    enter(g, ENTRY);
    kp_value *first = any_limit(g, g->x, type);
    kp_value *bound = any_limit(g, g->y, pick(4) ? type : KP_I64);
    edge in = {NULL, HEADER, {first, first}};
    if (is_rotated && pick(2))
        branch(g, ENTRY, any_test(g, first, bound), in, (edge){NULL, END, {first, first}});
    else
        add_edge(g, ENTRY, in);

    kp_value *counter = kp_region_argument(g->blocks[HEADER].region, 0);
    kp_value *total = kp_region_argument(g->blocks[HEADER].region, 1);
    edge out = {NULL, END, {counter, total}};
    enter(g, HEADER);
    if (is_rotated)
        add_edge(g, HEADER, (edge){.to = BODY});
    else
        branch(g, HEADER, any_test(g, counter, bound), (edge){.to = BODY}, out);

    enter(g, BODY);
    total = combine(g, "arith.addi", with(g, "arith.muli", total, 3), emit(g, counter));
    if (pick(4) == 0)
        branch(g, BODY, kp_build_compare_int(g->b, KP_ULT, total, 100), (edge){.to = LATCH}, out);
    else
        add_edge(g, BODY, (edge){.to = LATCH});

    enter(g, LATCH);
    kp_value *next = any_sum(g, counter);
    edge again = {NULL, HEADER, {next, total}};
    if (is_rotated)
        branch(g, LATCH, any_test(g, pick(3) ? next : counter, bound), again,
               (edge){NULL, END, {pick(2) ? next : counter, total}});
    else
        add_edge(g, LATCH, again);

    enter(g, END);
    emit(g, kp_region_argument(g->blocks[END].region, pick(2)));
    add_return(g, END, widen(g, kp_region_argument(g->blocks[END].region, 1)));
}

static void test_counted_loops(unsigned rounds)
{
    bool passed = true;
    size_t counted = 0;
    size_t unrolled = 0;

    for (unsigned round = 0; round < rounds && passed; round++) {
        graph g = create_graph();
        census counts[STAGES] = {0};
        seed = round;
        build_counted_loop(&g);
        passed = check(&g, counts);
        counted += counts[2].fors;
        unrolled += counts[3].fors + counts[3].whiles == 0;
    }
    tap_ok(passed, "random loops keep their meaning where counters wrap");
    tap_ok(counted > rounds / 8 && unrolled > rounds / 20,
           "%zu became scf.for, and %zu were unrolled", counted, unrolled);
}

/* Given shapes. Each block prints, and tests whether x is its number. */

static graph create_shape(size_t count)
{
    graph g = create_graph();

    for (size_t i = 0; i < count; i++) {
        add_block(&g, 0, KP_I64);
        enter(&g, i);
        emit(&g, with(&g, "arith.addi", g.y, i));
    }
    add_return(&g, count - 1, g.x);
    return g;
}

static void lead(graph *g, size_t from, size_t number, size_t to)
{
    enter(g, from);
    add_edge(g, from,
             (edge){.condition = kp_build_compare_int(g->b, KP_EQ, g->x, number), .to = to});
}

/* `successors` has a word for each block but the last, with a digit for each edge. */
static void test_flags(const char *name, const char *successors, size_t flags, size_t ifs)
{
    size_t count = 2;
    census counts[STAGES] = {0};

    for (const char *c = successors; *c; c++)
        count += *c == ' ';
    graph g = create_shape(count);
    size_t from = 0;
    for (const char *c = successors; *c; c++) {
        if (*c == ' ')
            from++;
        else if (c[1] > ' ')
            lead(&g, from, from, (size_t)(*c - '0'));
        else
            add_edge(&g, from, (edge){.to = (size_t)(*c - '0')});
    }
    bool passed = check(&g, counts);
    tap_ok(passed && counts[0].flags == flags && counts[0].ifs == ifs,
           "%s takes %zu flags and %zu ifs", name, counts[0].flags, counts[0].ifs);
}

typedef enum run { IFS, RETURNS, ELSE_IFS, CASES, FALLING_CASES, LOOPS, NESTED_IFS } run;

static void link_run(graph *g, run kind, size_t i, size_t last)
{
    bool is_switch = kind == CASES || kind == FALLING_CASES;

    if (is_switch) {
        lead(g, 0, i, i + 1);
        lead(g, 0, i + 1, i + 2);
        add_edge(g, i + 1, (edge){.to = kind == CASES ? last : i + 2});
        if (i + 2 < last)
            add_edge(g, i + 2, (edge){.to = last});
        else
            add_edge(g, 0, (edge){.to = last});
    } else if (kind == NESTED_IFS) {
        lead(g, i / 2, i, last - i / 2);
        add_edge(g, i / 2, (edge){.to = i / 2 + 1});
        add_edge(g, last - i / 2 - 1, (edge){.to = last - i / 2});
    } else {
        lead(g, i, i, i + 1);
        add_edge(g, i, (edge){.to = i + 2});
        if (kind == RETURNS)
            add_return(g, i + 1, g->y);
        else
            add_edge(g, i + 1, (edge){.to = kind == IFS ? i + 2 : kind == LOOPS ? i : last});
    }
}

static void test_run(const char *name, run kind)
{
    graph g = create_shape(LONG_RUN + 1);
    census counts[STAGES] = {0};

    for (size_t i = 0; i < LONG_RUN; i += 2)
        link_run(&g, kind, i, LONG_RUN);
    bool passed = check(&g, counts);
    tap_ok(passed && counts[0].ops < 3 * g.size && (kind != IFS || counts[0].flags == 0),
           "a long run of %s stays linear (%zu from %zu)", name, counts[0].ops, g.size);
}

static graph create_nest(size_t depth)
{
    graph g = create_shape(2 * depth + 1);

    for (size_t i = 0; i < depth; i++) {
        add_edge(&g, i, (edge){.to = i + 1});
        lead(&g, depth + i, i, depth - 1 - i);
        add_edge(&g, depth + i, (edge){.to = depth + i + 1});
    }
    return g;
}

static void test_nests(void)
{
    census counts[STAGES] = {0};
    graph g = create_nest(200);

    tap_ok(check(&g, counts) && counts[0].whiles == 200, "200 loops nest");
    for (size_t depth = 255; depth < 5000; depth *= 16) {
        kp_error *error = NULL;
        g = create_nest(depth);
        bool is_refused = kp_flow_finish(g.flow, &error) == KP_ERROR_UNSUPPORTED;
        tap_ok(is_refused && strstr(kp_error_text(error), "graph.c:25") &&
                   strstr(kp_error_text(error), "nest more than 256 deep"),
               "%zu loops are refused at a line", depth);
        kp_error_free(error);
        free_graph(&g);
    }
}

int main(int argc, char **argv)
{
    unsigned scale = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1;

    if (kp_context_create(NULL, &context, NULL) != KP_OK)
        return 1;
    test_random_graphs(1000 * scale);
    test_counted_loops(4000 * scale);
    test_flags("if-else", "12 3 3", 0, 1);
    test_flags("a && b", "13 23 3", 0, 2);
    test_flags("a && b with an else", "13 23 4 4", 1, 3);
    test_flags("a || b", "21 23 3", 1, 2);
    test_flags("a return from two ifs deep", "12 32 3", 1, 2);
    test_flags("a while loop", "1 23 1", 0, 1);
    test_flags("a loop with continue", "1 25 43 4 1", 0, 2);
    test_flags("a loop with a break that does work", "1 25 34 5 1", 1, 2);
    test_run("ifs", IFS);
    test_run("early returns", RETURNS);
    test_run("else-ifs", ELSE_IFS);
    test_run("cases", CASES);
    test_run("cases that fall through", FALLING_CASES);
    test_run("loops", LOOPS);
    test_run("nested ifs", NESTED_IFS);
    test_nests();
    kp_context_release(context);
    return tap_done();
}
