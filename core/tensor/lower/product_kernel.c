/* Hands a product to the GEMM generator: operands that lie in memory as matrices by their strides,
 * any others as code, and the rest of the fusion as the code that writes a result. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

#include "ir/signature.h"

/* The variables of a batch of matrices, and the position that they name. */
typedef struct matrices {
    kp_draft *d;
    const kp_node *node;
    const kp_index *batch;
    const kp_index *row;
    const kp_index *column;
    const kp_index *at;
    const kp_index *depth; /* an operand's row or column */
} matrices;

static matrices matrices_of(kp_draft *d, const kp_node *node, int64_t rows, int64_t columns)
{
    kp_indices *all = d->g->indices;
    matrices m = {d,
                  node,
                  kp_index_variable(all, d->fusion, NULL, 0, node->count / rows / columns),
                  kp_index_variable(all, d->fusion, NULL, 1, rows),
                  kp_index_variable(all, d->fusion, NULL, 2, columns),
                  NULL,
                  NULL};

    m.at = kp_index_add(all, m.column, kp_index_add(all, m.row, m.batch, rows), columns);
    return m;
}

static void enter(const matrices *m, kp_builder *b, kp_gemm_index at)
{
    m->d->b = b;
    kp_draft_forget(m->d);
    kp_bind_variable(m->d, m->batch, at.batch);
    kp_bind_variable(m->d, m->row, at.row);
    kp_bind_variable(m->d, m->column, at.column);
}

static kp_value *read_element(kp_builder *b, void *data, kp_gemm_index at)
{
    const matrices *m = data;

    enter(m, b, at);
    return kp_element(m->d, m->node, m->at);
}

static void write_element(kp_builder *b, void *data, kp_gemm_index at, kp_value *sum)
{
    const matrices *m = data;
    const kp_index *place = kp_view_apply(m->d->g, &m->node->view, m->at);

    enter(m, b, at);
    kp_note_element(m->d, m->node, place,
                    sum->type == m->node->type ? sum : CAST(FTRUNCATE, sum, m->node->type));
    kp_build_members(m->d, place);
}

/* Whether all elements of a matrix have the same starts. */
static bool moves_as_one(const matrices *m, const kp_node *node, const kp_index *at)
{
    for (uint32_t i = 1; i < node->operand_count; i++) {
        const kp_node *start = node->operands[i];
        bool is_view = start->kind == KP_NODE_VIEW && !start->is_stored;
        const kp_index *source = is_view ? kp_operand_index(m->d->g, start, 0, at) : at;
        if (start->kind != KP_NODE_SCALAR &&
            (kp_index_uses(source, m->row) || kp_index_uses(source, m->column)))
            return false;
    }
    return true;
}

/* Follows views to a stored node and gives the position in it, or returns NULL. */
static const kp_node *find_memory(const matrices *m, bool binds_starts, const kp_index **at)
{
    const kp_node *node = m->node;

    for (*at = m->at; !node->is_stored; node = node->operands[0]) {
        if ((node->kind != KP_NODE_VIEW && node->kind != KP_NODE_GATHER) ||
            !moves_as_one(m, node, *at))
            return NULL;
        for (uint32_t i = 0; binds_starts && i < node->starts.rank; i++)
            kp_bind_variable(m->d, kp_own_variable(m->d->g, node, *at, i),
                             kp_element(m->d, node->operands[1 + i], *at));
        *at = kp_operand_index(m->d->g, node, 0, *at);
    }
    return node;
}

static const kp_index *matrix_start(const matrices *m, const kp_index *at)
{
    at = kp_index_add(m->d->g->indices, at, m->row, -kp_index_factor(at, m->row));
    return kp_index_add(m->d->g->indices, at, m->column, -kp_index_factor(at, m->column));
}

static kp_value *build_start(kp_builder *b, void *data, kp_value *batch)
{
    const matrices *m = data;
    const kp_index *at;

    enter(m, b, (kp_gemm_index){batch, batch, batch});
    find_memory(m, true, &at);
    return kp_build_resize(b, kp_index_value(m->d, matrix_start(m, at)), KP_I64, true);
}

static bool describe_plainly(matrices *m, kp_gemm_operand *operand)
{
    const kp_index *at;
    const kp_node *memory = find_memory(m, false, &at);
    const kp_index *start = matrix_start(m, at);
    int64_t down = kp_index_factor(at, m->row);
    int64_t across = kp_index_factor(at, m->column);
    int64_t bytes = kp_type_bytes(m->node->type);

    if (!memory || kp_index_uses(start, m->row) || kp_index_uses(start, m->column) || down < 1 ||
        across < 1 || (down != 1 && across != 1))
        return false;

    int64_t alignment = kp_common_divisor(KP_LAUNCH_ALIGNMENT, start->constant * bytes);
    for (size_t i = 0; i < start->count; i++)
        alignment = kp_common_divisor(alignment, start->terms[i].factor * bytes);
    operand->pointer = kp_draft_pointer(m->d, memory, false);
    operand->is_transposed = across != 1;
    operand->stride.count = across == 1 ? down : across;
    operand->batch_offset = build_start;
    operand->alignment = (uint32_t)alignment;
    return true;
}

/* The terms of a position that move with the depth. NULL if any also moves with something else. */
static const kp_index *depth_part(const matrices *m, const kp_index *at)
{
    const kp_index *line = m->depth == m->row ? m->column : m->row;
    const kp_index *part = kp_index_part(m->d->g->indices, at, m->depth);

    return kp_index_uses(part, line) || kp_index_uses(part, m->batch) ? NULL : part;
}

static kp_value *build_line_start(kp_builder *b, void *data, kp_value *batch, kp_value *line)
{
    const matrices *m = data;
    const kp_index *at;
    const kp_node *memory = find_memory(m, false, &at);

    enter(m, b, (kp_gemm_index){batch, line, line});
    return kp_element_address(m->d, memory,
                              kp_index_add(m->d->g->indices, at, depth_part(m, at), -1), false);
}

static kp_value *build_depth_offset(kp_builder *b, void *data, kp_value *depth)
{
    const matrices *m = data;
    const kp_index *at;

    enter(m, b, (kp_gemm_index){depth, depth, depth});
    find_memory(m, false, &at);
    return kp_index_value(m->d, depth_part(m, at));
}

static bool is_separable(const matrices *m)
{
    const kp_index *at;

    for (const kp_node *node = m->node; !node->is_stored; node = node->operands[0]) {
        if (node->kind != KP_NODE_VIEW)
            return false;
    }
    find_memory(m, false, &at);
    at = depth_part(m, at);
    return at && at->high - at->low <= INT32_MAX;
}

static bool runs_down(const matrices *m, const kp_index *at)
{
    return kp_index_run(at, m->row) > kp_index_run(at, m->column);
}

static kp_gemm_operand describe_operand(matrices *m)
{
    kp_gemm_operand operand = {.type = m->node->type, .data = m};

    if (describe_plainly(m, &operand))
        return operand;
    operand.read = read_element;
    if (is_separable(m)) {
        operand.line_start = build_line_start;
        operand.depth_offset = build_depth_offset;
    }
    operand.is_transposed = runs_down(m, kp_likely_address(m->d->g, m->node, m->at));
    return operand;
}

kp_status kp_launch_product(kp_host_code *host, const kp_fusion *fusion)
{
    const kp_node *product = fusion->leader;
    kp_draft d = kp_draft_open(host, fusion);
    kp_builder *b = d.b;
    matrices left = matrices_of(&d, product->operands[0], product->rows, product->length);
    matrices right = matrices_of(&d, product->operands[1], product->length, product->columns);
    matrices result = matrices_of(&d, product, product->rows, product->columns);
    kp_gemm gemm = {
        .m = {.count = product->rows},
        .n = {.count = product->columns},
        .k = {.count = product->length},
        .batch = {.count = product->count / product->rows / product->columns},
        .sum_type = is_small_float(product->type) ? KP_F32 : product->type,
        .write = write_element,
        .data = &result,
        .writes_transposed = runs_down(&result, kp_view_apply(d.g, &product->view, result.at)),
    };
    kp_gemm_plan plan = {0};
    kp_error *cause = NULL;

    left.depth = left.column;
    right.depth = right.row;
    gemm.a = describe_operand(&left);
    gemm.b = describe_operand(&right);
    kp_status status = kp_gemm_choose(&gemm, d.g->target, d.g->units, &plan, &cause);
    if (status) {
        kp_op_fail(product->origin, host->error, status, "%s", kp_error_message(cause));
        kp_error_free(cause);
        kp_draft_free(&d);
        return status;
    }
    kp_gemm_build(b, &gemm, &plan);
    d.blocks = (int64_t)plan.blocks;
    kp_draft_launch(&d);
    return KP_OK;
}
