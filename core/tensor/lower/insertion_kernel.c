/* The first round of a sort of which only the start is read, as in a top-k. A thread goes through
 * a chunk and keeps its best elements in order. Most elements cost one comparison, with the worst
 * of those. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

enum { GPU_THREADS = 64 };

typedef struct inserter {
    kp_draft *d;
    const kp_node *node;
    const kp_index *row;
    kp_value *start; /* of the chunk, in the row */
    uint32_t variables;
} inserter;

static const kp_index *place(inserter *s, kp_value *in_chunk)
{
    kp_builder *b = s->d->b;
    kp_indices *all = s->d->g->indices;
    const kp_index *column = kp_index_variable(all, s->node, NULL, s->variables++, s->node->length);

    kp_bind_variable(s->d, column, PLUS(s->start, in_chunk));
    return kp_index_add(all, column, s->row, s->node->length);
}

/* `pairs` has each part's new element, then a kept one. */
static void store_if_kept(inserter *s, kp_value *slot, kp_value *const *pairs, size_t side)
{
    kp_builder *b = s->d->b;
    kp_op *guard = kp_build_when(b, IS_INT(slot, SLT, s->node->kept));
    const kp_index *at = place(s, slot);

    for (size_t i = 0; i < s->node->part_count; i++)
        kp_store_element(b, pairs[2 * i + side],
                         kp_element_address(s->d, s->node->parts[i], at, true));
    kp_builder_after(b, guard);
}

static void load_kept(inserter *s, kp_value *slot, kp_value **pairs)
{
    const kp_index *at = place(s, slot);

    for (size_t i = 0; i < s->node->part_count; i++) {
        const kp_node *part = s->node->parts[i];
        pairs[2 * i + 1] =
            kp_load_element(s->d->b, part->type, kp_element_address(s->d, part, at, true));
    }
}

static void insert(inserter *s, kp_value *number)
{
    kp_builder *b = s->d->b;
    const kp_index *at = place(s, number);
    kp_value **pairs = kp_value_array(s->d, 2 * (size_t)s->node->part_count);
    kp_value *is_less;

    for (size_t i = 0; i < s->node->part_count; i++)
        pairs[2 * i] = kp_element(s->d, s->node->operands[i], at);

    kp_op *loop = kp_build_while(b, KP_VALUES(WITH_INT(SMIN, number, s->node->kept)));
    kp_value *slot = loop->regions[0]->arguments[0];
    kp_builder_at_end(b, loop->regions[0]);
    load_kept(s, WITH_INT(SMAX, PLUS_INT(slot, -1), 0), pairs);
    s->node->rule(b, s->node, pairs, &is_less);
    kp_build_condition(b, BINARY(AND, is_less, IS_INT(slot, SGT, 0)), 1, &slot);

    kp_builder_at_end(b, loop->regions[1]);
    slot = loop->regions[1]->arguments[0];
    load_kept(s, PLUS_INT(slot, -1), pairs);
    store_if_kept(s, slot, pairs, 1);
    kp_build_yield(b, KP_VALUES(PLUS_INT(slot, -1)));
    kp_builder_after(b, loop);
    store_if_kept(s, loop->results[0], pairs, 0);
}

void kp_launch_insertion(kp_host_code *host, const kp_fusion *fusion)
{
    kp_draft d = kp_draft_open(host, fusion);
    kp_builder *b = d.b;
    const kp_node *node = fusion->leader;
    int64_t chunks = (node->length - 1) / node->number + 1;
    int64_t threads = node->count / node->length * chunks;
    kp_division thread = kp_draft_tile(&d, threads, 1, kp_runs_blocks(d.g) ? 1 : GPU_THREADS, 1);
    kp_division chunk = kp_index_divide(d.g->indices, thread.remainder, chunks);
    inserter s = {&d, node, chunk.quotient,
                  TIMES(kp_index_value(&d, chunk.remainder), node->number), 0};
    kp_value *size = WITH_INT(SMIN, MINUS(INDEX(node->length), s.start), node->number);

    insert(&s, kp_gemm_open_loop(b, INDEX(0), size, 1, 0, NULL));
    kp_gemm_close_loop(b, 0, NULL);
    kp_draft_launch(&d);
}
