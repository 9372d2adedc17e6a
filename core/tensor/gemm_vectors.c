/* GEMM for a device whose threads are SIMD lanes. The kernel is written for a whole block, with one
 * vector's worth of threads: the products are vector code, and callbacks stand in kp.each_thread
 * regions, which pack-work-items widens.
 *
 * For each step of k, the tile's columns are packed into panels that stay in the second-level
 * cache. A few rows at a time then meet each panel in turn, with their sums in registers. */
#include "tensor/gemm_vectors.h"

typedef struct layout {
    const kp_gemm_tile *t;
    uint32_t lanes;
    uint32_t bytes;
    kp_type vector;
    kp_gemm_panels sizes;
    kp_value *panels;  /* NULL if the columns are read in place */
    kp_value *group;   /* a copy of some rows; NULL if they are read in place */
    kp_value *offsets; /* of this step's depths, for rows in place that have a line_start */
    kp_value *sums;
    kp_value *row_count; /* of this tile */
    kp_value *column_count;
    kp_value *step; /* the first depth of the present step, and how many it has */
    kp_value *depth_count;
} layout;

static kp_value *element_at(kp_builder *b, const layout *l, kp_value *memory, kp_value *index)
{
    return kp_build_address(b, memory, index, l->bytes);
}

/* Copies a vector that runs along memory from (outer, depth), with zeros past the matrix. */
static void copy_vector(kp_builder *b, const layout *l, const kp_gemm_side *side, kp_value *outer,
                        kp_value *depth, kp_value *to, uint32_t span)
{
    const kp_gemm_tile *t = l->t;
    kp_op *lanes = kp_gemm_open_lanes(b);
    kp_value *lane = THREAD();
    kp_value *is_inside = NULL;

    if (side->runs_along_depth) {
        depth = PLUS(depth, lane);
        is_inside = is_multiple(t->gemm->k, l->lanes) ? NULL : IS(depth, SLT, t->depth);
    } else {
        outer = PLUS(outer, lane);
        is_inside = is_multiple(side->size, span) ? NULL : IS(outer, SLT, side->extent);
    }
    kp_value *value = kp_gemm_read_if(b, t, side, outer, depth, t->sum_type, is_inside);
    kp_build_store(b, value, element_at(b, l, to, lane), 0);
    kp_builder_after(b, lanes);
}

static kp_value *panel_address(kp_builder *b, const layout *l, kp_value *column, kp_value *depth)
{
    uint32_t width = l->t->columns.part;
    kp_value *panel = TIMES(WITH_INT(UDIV, column, width), l->sizes.panel_elements);
    return element_at(b, l, l->panels,
                      PLUS(PLUS(panel, WITH_INT(UREM, column, width)), TIMES(depth, width)));
}

static void pack_by_rows(kp_builder *b, const layout *l)
{
    const kp_gemm_side *side = &l->t->columns;
    kp_value *depth = kp_gemm_open_loop(b, INDEX(0), l->depth_count, 1, 0, NULL);
    kp_value *panel = kp_gemm_open_loop(b, INDEX(0), l->column_count, side->part, 0, NULL);
    kp_value *start = panel_address(b, l, panel, depth);
    /* Loads are few enough to copy out, but a callback's code may be long. */
    uint32_t unrolled = side->start && is_multiple(side->size, side->part) ? side->part : l->lanes;
    kp_value *column = kp_gemm_open_loop(b, INDEX(0), INDEX(side->part), unrolled, 0, NULL);

    for (uint32_t i = 0; i < unrolled; i += l->lanes)
        copy_vector(b, l, side, PLUS_INT(PLUS(PLUS(side->first, panel), column), i),
                    PLUS(l->step, depth), element_at(b, l, start, PLUS_INT(column, i)), side->part);
    for (int i = 0; i < 3; i++)
        kp_gemm_close_loop(b, 0, NULL);
}

/* Squares of a vector's side are copied as they lie, and turned in registers. */
static void pack_by_columns(kp_builder *b, const layout *l)
{
    const kp_gemm_side *side = &l->t->columns;
    uint32_t vector_bytes = l->lanes * l->bytes;
    kp_value *square = kp_gemm_shared(b, (uint64_t)l->lanes * vector_bytes);
    kp_value *padded =
        TIMES(WITH_INT(UDIV, PLUS_INT(l->column_count, side->part - 1), side->part), side->part);
    kp_value *column = kp_gemm_open_loop(b, INDEX(0), padded, l->lanes, 0, NULL);
    kp_value *depth = kp_gemm_open_loop(b, INDEX(0), l->depth_count, l->lanes, 0, NULL);
    kp_value *line = kp_gemm_open_loop(b, INDEX(0), INDEX(l->lanes), 1, 0, NULL);
    kp_value *outer = kp_gemm_clamp(b, side, PLUS(PLUS(side->first, column), line));
    kp_value *vectors[KP_GEMM_MOST_LANES];

    copy_vector(b, l, side, outer, PLUS(l->step, depth),
                element_at(b, l, square, TIMES(line, l->lanes)), l->lanes);
    kp_gemm_close_loop(b, 0, NULL);
    for (uint32_t i = 0; i < l->lanes; i++)
        vectors[i] =
            kp_build_load(b, l->vector, kp_build_offset(b, square, (int64_t)i * vector_bytes), 0);
    kp_build_transpose(b, l->lanes, vectors);
    kp_value *to = panel_address(b, l, column, depth);
    for (uint32_t i = 0; i < l->lanes; i++)
        kp_build_store(b, vectors[i], element_at(b, l, to, INDEX(i * side->part)), 0);
    kp_gemm_close_loop(b, 0, NULL);
    kp_gemm_close_loop(b, 0, NULL);
}

/* The copy keeps the operand's own orientation, as single elements are read from it. */
static void copy_group(kp_builder *b, const layout *l, kp_value *first_row)
{
    const kp_gemm_side *side = &l->t->rows;
    bool is_deep = side->runs_along_depth;
    kp_value *rows = INDEX(l->sizes.group_rows);
    kp_value *line = kp_gemm_open_loop(b, INDEX(0), is_deep ? rows : l->depth_count, 1, 0, NULL);
    kp_value *along =
        kp_gemm_open_loop(b, INDEX(0), is_deep ? l->depth_count : rows, l->lanes, 0, NULL);
    kp_value *outer = PLUS(PLUS(side->first, first_row), is_deep ? line : along);
    kp_value *to = element_at(b, l, l->group, PLUS(TIMES(line, l->sizes.group_stride), along));
    uint32_t span = side->tile % l->sizes.group_rows ? INT32_MAX : l->sizes.group_rows;

    copy_vector(b, l, side, is_deep ? kp_gemm_clamp(b, side, outer) : outer,
                PLUS(l->step, is_deep ? along : line), to, span);
    kp_gemm_close_loop(b, 0, NULL);
    kp_gemm_close_loop(b, 0, NULL);
}

/* The address of a row's first element of this step. */
static kp_value *row_start(kp_builder *b, const layout *l, kp_value *first_row, kp_value *in_group)
{
    const kp_gemm_side *side = &l->t->rows;

    if (l->group)
        return element_at(b, l, l->group,
                          TIMES(in_group, side->runs_along_depth ? l->sizes.group_stride : 1));
    kp_value *row = PLUS(PLUS(side->first, first_row), in_group);
    row = is_multiple(side->size, side->part) ? row : kp_gemm_clamp(b, side, row);
    if (l->offsets)
        return side->operand->line_start(b, side->operand->data, l->t->batch, row);
    return kp_gemm_address(b, side, row, l->step);
}

static kp_value *offset_address(kp_builder *b, const layout *l, kp_value *depth)
{
    return kp_build_address(b, l->offsets, depth, sizeof(int32_t));
}

static void list_offsets(kp_builder *b, const layout *l)
{
    const kp_gemm_operand *operand = l->t->rows.operand;
    kp_value *depth = kp_gemm_open_loop(b, INDEX(0), l->depth_count, 1, 0, NULL);
    kp_value *offset = operand->depth_offset(b, operand->data, PLUS(l->step, depth));

    kp_build_store(b, offset, offset_address(b, l, depth), 0);
    kp_gemm_close_loop(b, 0, NULL);
}

static void multiply_part(kp_builder *b, const layout *l, kp_value *const *rows, kp_value *column,
                          kp_value **sums)
{
    const kp_gemm_tile *t = l->t;
    uint32_t across = t->columns.part / l->lanes;
    uint32_t count = t->rows.part * across;
    kp_value *columns[KP_GEMM_MOST_VECTORS];

    for (uint32_t i = 0; i < count; i++)
        sums[i] = kp_build_zero(b, l->vector);
    kp_value *depth = kp_gemm_open_loop(b, INDEX(0), l->depth_count, 1, count, sums);
    kp_value *line = l->panels ? kp_build_address(b, panel_address(b, l, column, INDEX(0)), depth,
                                                  (uint64_t)t->columns.part * l->bytes)
                               : kp_gemm_address(b, &t->columns, PLUS(t->columns.first, column),
                                                 PLUS(l->step, depth));
    bool is_deep = t->rows.runs_along_depth || l->offsets;
    uint64_t scale = (uint64_t)l->bytes * (is_deep ? 1 : l->sizes.group_stride);
    if (l->offsets)
        depth = kp_build_load(b, KP_I32, offset_address(b, l, depth), 0);
    for (uint32_t j = 0; j < across; j++)
        columns[j] = kp_build_load(b, l->vector, element_at(b, l, line, INDEX(j * l->lanes)), 0);
    for (uint32_t i = 0; i < t->rows.part; i++) {
        kp_value *x = kp_build_load(b, t->sum_type, kp_build_address(b, rows[i], depth, scale), 0);
        x = kp_build_broadcast(b, x, l->lanes);
        for (uint32_t j = 0; j < across; j++)
            sums[i * across + j] = kp_gemm_multiply_add(b, x, columns[j], sums[i * across + j]);
    }
    kp_gemm_close_loop(b, count, sums);
}

/* Each step sums from zero, so that a long k loses no small terms. */
static void keep_part(kp_builder *b, const layout *l, kp_value *memory, kp_value **sums)
{
    uint32_t across = l->t->columns.part / l->lanes;
    uint32_t count = l->t->rows.part * across;
    kp_value *addresses[KP_GEMM_MOST_VECTORS];
    kp_value *totals[KP_GEMM_MOST_VECTORS];

    for (uint32_t i = 0; i < count; i++)
        addresses[i] = element_at(b, l, memory,
                                  INDEX(i / across * l->sizes.sums_stride + i % across * l->lanes));
    kp_build_when(b, IS_INT(l->step, NE, 0));
    for (uint32_t i = 0; i < count; i++)
        totals[i] = kp_gemm_add(b, sums[i], kp_build_load(b, l->vector, addresses[i], 0));
    kp_gemm_close_when(b, count, totals, sums);
    for (uint32_t i = 0; i < count; i++)
        kp_build_store(b, totals[i], addresses[i], 0);
}

/* The loops keep rows in range, and columns too unless the last vector is partial. */
static void write_rows(kp_builder *b, const layout *l, kp_value *first_row, kp_value *memory)
{
    kp_gemm_tile t = *l->t;
    kp_value *rows = WITH_INT(SMIN, MINUS(l->row_count, first_row), t.rows.part);
    kp_value *row = kp_gemm_open_loop(b, INDEX(0), rows, 1, 0, NULL);
    kp_value *column = kp_gemm_open_loop(b, INDEX(0), l->column_count, l->lanes, 0, NULL);
    kp_value *from = element_at(b, l, memory, PLUS(TIMES(row, l->sizes.sums_stride), column));

    row = PLUS(PLUS(t.rows.first, first_row), row);
    column = PLUS(t.columns.first, column);
    t.rows.tile = 1;
    t.columns.tile = l->lanes;
    kp_op *lanes = kp_gemm_open_lanes(b);
    kp_value *sum = kp_build_load(b, t.sum_type, element_at(b, l, from, THREAD()), 0);
    kp_gemm_write(b, &t, row, PLUS(column, THREAD()), sum);
    kp_builder_after(b, lanes);
    kp_gemm_close_loop(b, 0, NULL);
    kp_gemm_close_loop(b, 0, NULL);
}

static void multiply_group(kp_builder *b, const layout *l, kp_value *first_row)
{
    const kp_gemm_tile *t = l->t;
    kp_value *rows[KP_GEMM_MOST_VECTORS];
    kp_value *sums[KP_GEMM_MOST_VECTORS];
    kp_value *in_group = INDEX(0);
    bool has_parts = l->sizes.group_rows > t->rows.part;

    if (has_parts)
        in_group = kp_gemm_open_loop(
            b, in_group, WITH_INT(SMIN, MINUS(l->row_count, first_row), l->sizes.group_rows),
            t->rows.part, 0, NULL);
    kp_value *row = PLUS(first_row, in_group);
    kp_value *kept_row = SELECT(IS_INT(t->depth, SGT, t->plan->tile_k), row, INDEX(0));
    kp_value *memory = element_at(b, l, l->sums, TIMES(kept_row, l->sizes.sums_stride));
    for (uint32_t i = 0; i < t->rows.part; i++)
        rows[i] = row_start(b, l, first_row, PLUS_INT(in_group, i));

    kp_value *column = kp_gemm_open_loop(b, INDEX(0), l->column_count, t->columns.part, 0, NULL);
    multiply_part(b, l, rows, column, sums);
    keep_part(b, l, element_at(b, l, memory, column), sums);
    kp_gemm_close_loop(b, 0, NULL);

    kp_op *last = kp_build_when(b, IS(PLUS_INT(l->step, t->plan->tile_k), SGE, t->depth));
    write_rows(b, l, row, memory);
    kp_builder_after(b, last);
    if (has_parts)
        kp_gemm_close_loop(b, 0, NULL);
}

/* Packing is wasted on columns that are used once, or that already lie like a panel. */
static bool needs_panels(const kp_gemm_tile *t)
{
    const kp_gemm_side *side = &t->columns;
    const kp_gemm_operand *operand = side->operand;

    if (!side->start || side->runs_along_depth || operand->type != t->sum_type ||
        !is_multiple(side->size, side->part))
        return true;
    return t->rows.tile > t->rows.part &&
           (operand->stride.value || operand->stride.count > 2 * (int64_t)side->part);
}

void kp_gemm_build_vectors(kp_builder *b, const kp_gemm_tile *t)
{
    const kp_gemm_side *rows = &t->rows;
    const kp_gemm_side *columns = &t->columns;
    layout l = {
        .t = t,
        .lanes = t->plan->lanes,
        .bytes = kp_type_bytes(t->sum_type),
        .vector = kp_type_vector(t->sum_type, t->plan->lanes),
        .sizes = kp_gemm_size_panels(t->gemm, t->plan),
    };

    l.row_count = kp_gemm_count_in_tile(b, rows->size, rows->extent, rows->first, rows->tile);
    l.column_count =
        kp_gemm_count_in_tile(b, columns->size, columns->extent, columns->first, columns->tile);
    l.panels = needs_panels(t) ? kp_gemm_shared(b, l.sizes.panels_bytes) : NULL;
    l.sums = kp_gemm_shared(b, l.sizes.sums_bytes);
    l.group = l.sizes.group_bytes ? kp_gemm_shared(b, l.sizes.group_bytes) : NULL;
    if (!l.group && rows->operand->line_start)
        l.offsets = kp_gemm_shared(b, t->plan->tile_k * sizeof(int32_t));

    /* With no depth at all, one empty step writes the zeros. */
    l.step = kp_gemm_open_loop(b, INDEX(0), WITH_INT(SMAX, t->depth, 1), t->plan->tile_k, 0, NULL);
    l.depth_count = kp_gemm_count_in_tile(b, t->gemm->k, t->depth, l.step, t->plan->tile_k);
    if (columns->runs_along_depth)
        pack_by_columns(b, &l);
    else if (l.panels)
        pack_by_rows(b, &l);
    if (l.offsets)
        list_offsets(b, &l);
    kp_value *first_row = kp_gemm_open_loop(b, INDEX(0), l.row_count, l.sizes.group_rows, 0, NULL);
    if (l.group)
        copy_group(b, &l, first_row);
    multiply_group(b, &l, first_row);
    kp_gemm_close_loop(b, 0, NULL);
    kp_gemm_close_loop(b, 0, NULL);
}
