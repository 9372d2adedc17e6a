/* One round of a merge sort. Each thread makes a piece of a merged run: it searches for how many
 * elements of the left run come before its piece, and merges on from there (Odeh et al., "Merge
 * Path", 2012). That is stable, and stays in bounds whatever the comparison says. The lengths are
 * arguments, so that all rounds are one kernel. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

enum { THREADS = 64, CPU_PIECE = 128, GPU_PIECE = 4 };

typedef struct merger {
    kp_draft *d;
    const kp_node *node;
    kp_type type; /* of positions */
    const kp_index *row;
    uint32_t variables;
    kp_value *starts[2]; /* of the left and the right run, in the row */
    kp_value *sizes[2];
} merger;

static kp_value *number(const merger *m, int64_t value)
{
    return kp_draft_argument(m->d, kp_build_int(&m->d->host->b, m->type, (uint64_t)value));
}

static const kp_index *place(merger *m, kp_value *column)
{
    kp_indices *all = m->d->g->indices;
    const kp_index *variable =
        kp_index_variable(all, m->node, NULL, m->variables++, m->node->length);

    kp_bind_variable(m->d, variable, column);
    return kp_index_add(all, variable, m->row, m->node->length);
}

/* Whether the right element goes first. `pairs` gets each part's right element, then its left. */
static kp_value *right_is_first(merger *m, kp_value *left, kp_value *right, kp_value **pairs)
{
    const kp_index *places[] = {place(m, right), place(m, left)};
    kp_value *is_less;

    for (uint32_t i = 0; i < 2 * m->node->part_count; i++)
        pairs[i] = kp_element(m->d, m->node->operands[i / 2], places[i % 2]);
    m->node->rule(m->d->b, m->node, pairs, &is_less);
    return is_less;
}

/* How many of the first `count` merged elements are from the left. */
static kp_value *search(merger *m, kp_value *count)
{
    kp_builder *b = m->d->b;
    kp_value *low = WITH_INT(SMAX, MINUS(count, m->sizes[1]), 0);
    kp_op *loop = kp_build_while(b, KP_VALUES(low, BINARY(SMIN, count, m->sizes[0])));
    kp_value **range = loop->regions[0]->arguments;

    kp_builder_at_end(b, loop->regions[0]);
    kp_build_condition(b, IS(range[0], SLT, range[1]), 2, range);
    kp_builder_at_end(b, loop->regions[1]);
    range = loop->regions[1]->arguments;

    kp_value *middle = WITH_INT(USHR, PLUS(range[0], range[1]), 1);
    kp_value *past = PLUS_INT(middle, 1);
    kp_value *right = PLUS(m->starts[1], MINUS(count, past));
    kp_value *is_less = right_is_first(m, PLUS(m->starts[0], middle), right,
                                       kp_value_array(m->d, 2 * (size_t)m->node->part_count));
    low = SELECT(is_less, range[0], past);
    kp_build_yield(b, KP_VALUES(low, SELECT(is_less, middle, range[1])));
    kp_builder_after(b, loop);
    return loop->results[0];
}

static void merge_piece(merger *m, kp_value *first, kp_value *end)
{
    kp_draft *d = m->d;
    kp_builder *b = d->b;
    kp_value **pairs = kp_value_array(d, 2 * (size_t)m->node->part_count);
    kp_value *before = search(m, first);
    kp_region *loop =
        kp_build_for(b, first, end, kp_build_int(b, m->type, 1), 1, &before)->regions[0];
    kp_value *heads[2];

    kp_builder_at_end(b, loop);
    kp_value *taken[] = {loop->arguments[1], MINUS(loop->arguments[0], loop->arguments[1])};
    for (int i = 0; i < 2; i++)
        heads[i] = PLUS(m->starts[i], BINARY(SMIN, taken[i], PLUS_INT(m->sizes[i], -1)));

    kp_value *takes_right = right_is_first(m, heads[0], heads[1], pairs);
    takes_right = BINARY(AND, takes_right, IS(taken[1], SLT, m->sizes[1]));
    takes_right = BINARY(OR, takes_right, IS(taken[0], SGE, m->sizes[0]));

    const kp_index *from = place(m, SELECT(takes_right, heads[1], heads[0]));
    const kp_index *to = place(m, PLUS(m->starts[0], loop->arguments[0]));
    for (size_t i = 0; i < m->node->part_count; i++) {
        kp_value *value = m->node->region->arguments[2 * i]->uses
                              ? SELECT(takes_right, pairs[2 * i], pairs[2 * i + 1])
                              : kp_element(d, m->node->operands[i], from);
        kp_store_element(b, value, kp_element_address(d, m->node->parts[i], to, true));
    }
    kp_build_yield(b, KP_VALUES(SELECT(takes_right, taken[0], PLUS_INT(taken[0], 1))));
}

void kp_launch_merge(kp_host_code *host, const kp_fusion *fusion)
{
    kp_draft d = kp_draft_open(host, fusion);
    kp_builder *b = d.b;
    const kp_node *node = fusion->leader;
    int64_t rows = node->count / node->length;
    int64_t wanted = (int64_t)least(2 * (uint64_t)node->number, (uint64_t)node->kept);
    int64_t piece = (int64_t)least((uint64_t)wanted, kp_runs_blocks(d.g) ? CPU_PIECE : GPU_PIECE);
    int64_t pieces = (wanted + piece - 1) / piece;
    int64_t in_row = pieces * ((node->length - 1) / (2 * node->number) + 1);
    merger m = {&d,
                node,
                node->count > INT32_MAX / 8 ? KP_I64 : KP_I32,
                kp_index_variable(d.g->indices, fusion, NULL, 0, rows),
                0,
                {0},
                {0}};

    d.blocks = (rows * in_row + THREADS - 1) / THREADS;
    kp_attribute_set_ints(&d.function->attributes, "kp.block", (int64_t[]){THREADS, 1, 1}, 3);

    kp_value *block = kp_build_value(b, KP_OP_BLOCK_ID, KP_I32, 0, 0, NULL);
    kp_value *thread = TIMES(kp_build_resize(b, block, m.type, true), THREADS);
    thread = PLUS(thread, kp_build_resize(b, THREAD(), m.type, true));
    kp_build_when(b, IS(thread, SLT, number(&m, rows * in_row)));
    if (rows > 1) {
        kp_value *divisor = number(&m, in_row);
        kp_bind_variable(&d, m.row, BINARY(UDIV, thread, divisor));
        thread = BINARY(UREM, thread, divisor);
    }

    kp_value *run = number(&m, node->number);
    kp_value *in_pair = number(&m, pieces);
    kp_value *step = number(&m, piece);
    kp_value *length = kp_build_int(b, m.type, (uint64_t)node->length);
    kp_value *first = BINARY(MUL, BINARY(UREM, thread, in_pair), step);
    m.starts[0] = BINARY(MUL, BINARY(UDIV, thread, in_pair), TIMES(run, 2));
    m.starts[1] = BINARY(SMIN, PLUS(m.starts[0], run), length);
    for (int i = 0; i < 2; i++)
        m.sizes[i] = WITH_INT(SMIN, BINARY(SMIN, MINUS(length, m.starts[i]), run), node->kept);

    kp_value *total = WITH_INT(SMIN, PLUS(m.sizes[0], m.sizes[1]), node->kept);
    merge_piece(&m, first, BINARY(SMIN, PLUS(first, step), total));
    kp_draft_launch(&d);
}
