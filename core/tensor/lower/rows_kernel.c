/* The kernel for folds whose threads share a row. It sweeps the row once for each stage, so a
 * softmax or a normalisation is one kernel. A thread meets the same elements in every sweep. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

enum {
    GPU_THREADS = 128,
    NOT_UNROLLED_BYTES = 1088,
    BLOCK_ELEMENTS = 8192, /* on a CPU */
};

typedef struct sweeper {
    kp_draft *d;
    const kp_node *leader;
    const kp_index *row;
    const kp_index *lane;
    uint32_t stage;
} sweeper;

#define EACH_MEMBER(node, s)                                                            \
    for (kp_node *const *next = (s)->d->fusion->members,                                \
                        *const *end = next + kp_array_count((const void *)next), *node; \
         next < end && (node = *next); next++)

static bool is_swept_fold(const sweeper *s, const kp_node *node)
{
    return node->stage == s->stage && node->lanes && !node->part;
}

static void combine(const sweeper *s, const kp_node *fold, kp_value **sums, kp_value *const *others)
{
    kp_value **in = kp_value_array(s->d, 2 * (size_t)fold->part_count);

    for (uint32_t i = 0; i < fold->part_count; i++) {
        in[i] = sums[i];
        in[fold->part_count + i] = others[i];
    }
    fold->rule(s->d->b, fold, in, sums);
}

static void combine_in_warp(const sweeper *s, const kp_node *fold, kp_value **sums)
{
    kp_builder *b = s->d->b;
    uint32_t width = (uint32_t)least(fold->lanes, KP_WARP_SIZE);
    kp_value *thread = kp_build_value(b, KP_OP_THREAD_INDEX, KP_I32, 0, 0, NULL);
    kp_value **others = kp_value_array(s->d, fold->part_count);

    for (uint32_t bit = width / 2; bit > 0; bit /= 2) {
        for (uint32_t i = 0; i < fold->part_count; i++)
            others[i] = kp_gemm_shuffle(b, sums[i], WITH_INT(XOR, thread, bit));
        combine(s, fold, sums, others);
    }
    /* The lanes must agree even where the program's rule does not quite commute. */
    for (uint32_t i = 0; !fold->operation && i < fold->part_count; i++)
        sums[i] = kp_gemm_shuffle(b, sums[i], WITH_INT(AND, thread, -(int64_t)width));
}

static void combine_in_block(const sweeper *s, const kp_node *fold, kp_value **sums)
{
    kp_builder *b = s->d->b;
    uint32_t warps = fold->lanes / KP_WARP_SIZE;
    kp_value **memory = kp_value_array(s->d, fold->part_count);
    kp_value **others = kp_value_array(s->d, fold->part_count);

    for (uint32_t i = 0; i < fold->part_count; i++)
        memory[i] = kp_gemm_shared(b, warps * sizeof(uint64_t));

    kp_op *guard = kp_build_when(b, IS_INT(WITH_INT(UREM, THREAD(), KP_WARP_SIZE), EQ, 0));
    for (uint32_t i = 0; i < fold->part_count; i++)
        kp_store_element(b, sums[i],
                         kp_build_address(b, memory[i], WITH_INT(UDIV, THREAD(), KP_WARP_SIZE),
                                          kp_type_bytes(sums[i]->type)));
    kp_builder_after(b, guard);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    for (uint32_t warp = 0; warp < warps; warp++) {
        for (uint32_t i = 0; i < fold->part_count; i++) {
            kp_type type = fold->parts[i]->type;
            (warp ? others : sums)[i] = kp_load_element(
                b, type, kp_build_offset(b, memory[i], (int64_t)warp * kp_type_bytes(type)));
        }
        if (warp)
            combine(s, fold, sums, others);
    }
}

static void visit_element(const sweeper *s, const kp_index *at, kp_value **sums)
{
    kp_draft *d = s->d;

    EACH_MEMBER(node, s)
    {
        if (is_swept_fold(s, node)) {
            kp_fold_element(d, node, at, sums);
            sums += node->part_count;
        } else if (node->stage == s->stage && kp_is_row_element(d->fusion, node)) {
            kp_value *value = kp_compute_element(d, node, at);
            if (node->storage || node->is_reread)
                kp_store_element(d->b, value, kp_element_address(d, node, at, true));
        }
    }
}

static void sweep_row(const sweeper *s, uint32_t count, kp_value **sums)
{
    kp_draft *d = s->d;
    kp_builder *b = d->b;
    kp_indices *all = d->g->indices;
    int64_t turns = kp_row_turns(s->leader);
    const kp_index *turn = kp_index_variable(all, s->leader, NULL, s->stage, turns);
    kp_bound column = {kp_index_add(all, s->lane, turn, s->leader->lanes), s->leader->length};
    bool is_ragged = column.limit % s->leader->lanes != 0;
    kp_value **unchanged = kp_value_array(d, count + 1);

    d->turn = kp_gemm_open_loop(b, INDEX(0), INDEX(turns), 1, count, sums);
    kp_bind_variable(d, turn, d->turn);
    for (uint32_t i = 0; i < count; i++)
        unchanged[i] = sums[i];
    if (is_ragged)
        kp_build_when(b, kp_build_bound(d, column));
    visit_element(
        s,
        kp_index_add(all, kp_index_narrow(all, column.value, column.limit), s->row, column.limit),
        sums);
    if (is_ragged)
        kp_gemm_close_when(b, count, sums, unchanged);
    kp_gemm_close_loop(b, count, sums);
}

static void run_stage(const sweeper *s)
{
    kp_draft *d = s->d;
    kp_value **sums = kp_value_array(d, kp_array_count((void *)d->fusion->members));
    uint32_t count = 0;

    EACH_MEMBER(node, s)
    {
        if (node->stage == s->stage && !node->lanes && !kp_is_row_element(d->fusion, node))
            kp_compute_element(d, node, s->row);
        for (uint32_t i = 0; is_swept_fold(s, node) && i < node->part_count; i++)
            sums[count++] = kp_element(d, node->operands[node->part_count + i],
                                       kp_index_constant(d->g->indices, 0));
    }
    sweep_row(s, count, sums);
    EACH_MEMBER(node, s)
    {
        if (!is_swept_fold(s, node))
            continue;
        combine_in_warp(s, node, sums);
        if (node->lanes > KP_WARP_SIZE)
            combine_in_block(s, node, sums);
        for (uint32_t i = 0; i < node->part_count; i++)
            kp_note_element(d, node->parts[i], s->row, *sums++);
    }
}

static int64_t rows_in_a_block(const kp_graph *g, const kp_node *fold)
{
    int64_t threads =
        (int64_t)least(kp_runs_blocks(g) ? UINT32_MAX : GPU_THREADS, g->target->max_block_threads);
    int64_t most = threads / fold->lanes;

    if (kp_runs_blocks(g) && most * fold->length > BLOCK_ELEMENTS)
        most = BLOCK_ELEMENTS / fold->length;
    if (fold->lanes > KP_WARP_SIZE || most < 1)
        return 1;
    return kp_fit_side(fold->count, most,
                       fold->lanes < KP_WARP_SIZE ? KP_WARP_SIZE / fold->lanes : 1);
}

/* The sweeps over a small array are unrolled to keep it in registers, which a CPU has too few of.
 */
static uint64_t row_bytes(const kp_graph *g, const kp_node *fold, uint32_t element_bytes)
{
    uint64_t bytes = (uint64_t)kp_row_turns(fold) * element_bytes;

    return kp_runs_blocks(g) && kp_row_turns(fold) > 2 && bytes < NOT_UNROLLED_BYTES
               ? NOT_UNROLLED_BYTES
               : bytes;
}

void kp_launch_rows(kp_host_code *host, const kp_fusion *fusion)
{
    kp_draft d = kp_draft_open(host, fusion);
    kp_builder *b = d.b;
    const kp_node *fold = fusion->leader;
    sweeper s = {.d = &d, .leader = fold};
    uint32_t last_stage = 0;

    EACH_MEMBER(node, &s)
    {
        uint32_t bytes = kp_type_bytes(node->type);
        last_stage = node->stage > last_stage ? node->stage : last_stage;
        if (node->is_reread && !node->storage)
            kp_note_element(&d, node, NULL,
                            kp_build_private(b, row_bytes(d.g, fold, bytes), bytes));
    }

    kp_division place =
        kp_draft_tile(&d, fold->lanes, fold->count, fold->lanes, rows_in_a_block(d.g, fold));
    s.row = place.quotient;
    s.lane = place.remainder;
    for (; s.stage <= last_stage; s.stage++)
        run_stage(&s);
    kp_build_when(b, IS_INT(THREAD(), EQ, 0));
    EACH_MEMBER(node, &s)
    {
        if (node->storage && !kp_is_row_element(fusion, node))
            kp_store_element(b, kp_element(&d, node, s.row),
                             kp_element_address(&d, node, s.row, true));
    }
    kp_draft_launch(&d);
}
