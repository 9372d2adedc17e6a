/* What a memref's type says about its memory, and the addresses that follow from that. */
#include "mlir/import.h"

typedef struct layout {
    uint32_t space;
    bool is_identity; /* dynamic strides then follow from the sizes */
    int64_t offset;
    int64_t strides[KP_MAX_RANK];
} layout;

const kp_description *mlir_memref(mlir_importer *m, kp_type type)
{
    const kp_description *d = kp_type_of_family(type, KP_FAMILY_MEMREF);

    if (!d)
        mlir_fail(m, "needs a memref");
    return d;
}

static int64_t read_stride(kp_parser *p)
{
    return kp_parse_accept(p, "?") ? KP_DYNAMIC : kp_parse_integer(p, 64);
}

static void read_strided(kp_parser *p, uint32_t rank, layout *l)
{
    kp_parse_expect(p, "<");
    kp_parse_expect(p, "[");
    for (uint32_t i = 0; i < rank; i++) {
        if (i)
            kp_parse_expect(p, ",");
        l->strides[i] = read_stride(p);
    }
    kp_parse_expect(p, "]");
    if (kp_parse_accept(p, ",")) {
        kp_parse_expect(p, "offset");
        kp_parse_expect(p, ":");
        l->offset = read_stride(p);
    }
    kp_parse_expect(p, ">");
    l->is_identity = false;
}

/* The map's value where one dimension is 1 and the others 0. Symbols make it dynamic. */
static int64_t probe(mlir_importer *m, mlir_numbers map, uint32_t rank, uint32_t dimension)
{
    int64_t found[2];

    for (int64_t trial = 0; trial < 2; trial++) {
        int64_t ends[2] = {0};
        for (uint32_t step = 0; step < 2; step++) {
            mlir_values inputs = {0};
            for (uint32_t i = 0; i < map.at[0]; i++)
                mlir_push(m, &inputs,
                          mlir_index(m, i < rank ? step && i == dimension : trial * (i + 1)));
            kp_value_as_int(mlir_apply(m, map, inputs).at[0], &ends[step]);
        }
        found[trial] =
            dimension < rank ? (int64_t)((uint64_t)ends[1] - (uint64_t)ends[0]) : ends[0];
    }
    return found[0] == found[1] ? found[0] : KP_DYNAMIC;
}

static void apply_layout_map(mlir_importer *m, mlir_numbers map, uint32_t rank, layout *l)
{
    bool is_identity = map.count == 1 + 2 * rank;
    bool is_linear = map.at[0] >= rank;
    int64_t results = 0;

    for (uint32_t i = 1; i < map.count; i += 2) {
        is_identity &= map.at[i] == MLIR_INPUT && map.at[i + 1] == i / 2;
        is_linear &= map.at[i] <= MLIR_MULTIPLY;
        results += map.at[i] <= MLIR_INPUT ? 1 : -1;
    }
    if (is_identity)
        return;
    mlir_need(m, is_linear && results == 1, "memrefs whose layouts have strides");

    kp_builder outer = m->b;
    m->b = kp_at_end(kp_region_create(m->ir));
    l->is_identity = false;
    l->offset = probe(m, map, rank, rank);
    for (uint32_t i = 0; i < rank; i++)
        l->strides[i] = probe(m, map, rank, i);
    m->b = outer;
}

static bool names_shared_space(kp_span text)
{
    return (text.length && *text.start == '3') || memmem(text.start, text.length, "orkgroup", 8);
}

static const layout *layout_of(mlir_importer *m, kp_type type)
{
    const kp_description *d = mlir_memref(m, type);
    layout *l = kp_map_get(m->layouts, d);
    uint32_t rank = d->rank == KP_UNRANKED ? 0 : d->rank;
    kp_parser p = mlir_text_parser(m->ir, d->text);
    int64_t *program = NULL;

    if (l)
        return l;
    l = kp_arena_allocate(m->p->arena, 1, sizeof *l);
    l->is_identity = true;
    while (kp_parse_accept(&p, ",")) {
        if (kp_parse_accept(&p, "strided"))
            read_strided(&p, rank, l);
        else if (!program && strncmp(p.cursor.at, "affine_map", strlen("affine_map")) == 0)
            mlir_read_map(&p, &program);
        else if (names_shared_space(kp_parse_skip_value(&p)))
            l->space = KP_SPACE_SHARED;
    }
    kp_map_free(p.aliases);

    mlir_numbers map = mlir_keep(m, program);
    mlir_need(m, !p.failed, "memrefs whose layouts fit their shapes");
    if (map.count)
        apply_layout_map(m, map, rank, l);
    mlir_element_bytes(m, d->element);
    kp_map_set(m->layouts, d, l);
    return l;
}

uint32_t mlir_memref_space(mlir_importer *m, kp_type type)
{
    return layout_of(m, type)->space;
}

bool mlir_is_contiguous(mlir_importer *m, kp_type type)
{
    const kp_description *d = mlir_memref(m, type);
    const layout *l = layout_of(m, type);
    int64_t stride = 1;

    if (d->rank == KP_UNRANKED)
        return false;
    for (uint32_t i = d->rank; !l->is_identity && i-- > 0;) {
        if (d->shape[i] != 1 && (stride == KP_DYNAMIC || l->strides[i] != stride))
            return false;
        if (stride == KP_DYNAMIC || d->shape[i] == KP_DYNAMIC ||
            __builtin_mul_overflow(stride, d->shape[i], &stride))
            stride = KP_DYNAMIC;
    }
    return true;
}

/* The sizes, the offset, and any strides, with KP_DYNAMIC for each that is a part of the value. An
 * unranked memref has its rank last. */
static mlir_numbers fields_of(mlir_importer *m, kp_type type)
{
    const kp_description *d = mlir_memref(m, type);
    const layout *l = layout_of(m, type);
    int64_t *fields = NULL;

    if (d->rank == KP_UNRANKED) {
        for (uint32_t i = 0; i < 2 * MLIR_UNRANKED_SIZES + 2; i++)
            KP_PUSH(fields, KP_DYNAMIC);
        return mlir_keep(m, fields);
    }
    for (uint32_t i = 0; i < d->rank; i++)
        KP_PUSH(fields, d->shape[i]);
    KP_PUSH(fields, l->offset);
    for (uint32_t i = 0; i < d->rank && !l->is_identity; i++)
        KP_PUSH(fields, l->strides[i]);
    return mlir_keep(m, fields);
}

mlir_numbers mlir_memref_parts(mlir_importer *m, kp_type type)
{
    mlir_numbers fields = fields_of(m, type);
    int64_t *parts = NULL;

    KP_PUSH(parts, (int64_t)kp_type_pointer(mlir_memref_space(m, type)));
    for (uint32_t i = 0; i < fields.count; i++) {
        if (fields.at[i] == KP_DYNAMIC)
            KP_PUSH(parts, KP_I64);
    }
    return mlir_keep(m, parts);
}

mlir_values mlir_dense_strides(mlir_importer *m, mlir_values sizes)
{
    mlir_values strides = mlir_tail(m, sizes, 0);

    for (uint32_t i = sizes.count; i-- > 0;)
        strides.at[i] = i + 1 == sizes.count ? mlir_index(m, 1)
                                             : mlir_multiply(m, strides.at[i + 1], sizes.at[i + 1]);
    return strides;
}

mlir_view mlir_fresh_view(mlir_importer *m, kp_type type, mlir_values open)
{
    const kp_description *d = mlir_memref(m, type);
    uint32_t rank = d->rank == KP_UNRANKED ? MLIR_UNRANKED_SIZES : d->rank;
    mlir_numbers fields = fields_of(m, type);
    mlir_values all = {0};
    uint32_t next = 0;

    for (uint32_t i = 0; i < fields.count; i++) {
        bool is_open = fields.at[i] == KP_DYNAMIC;
        mlir_need(m, !is_open || (next < open.count && open.at[next]->type == KP_I64),
                  "an index for each dynamic size and symbol");
        mlir_push(m, &all, is_open ? open.at[next++] : mlir_index(m, fields.at[i]));
    }
    mlir_need(m, next == open.count, "an index for each dynamic size and symbol");

    mlir_view view = {.sizes = mlir_slice(m, all, 0, rank),
                      .offset = mlir_tail(m, all, rank).at[0],
                      .rank = d->rank == KP_UNRANKED ? mlir_tail(m, all, 2 * rank + 1).at[0]
                                                     : mlir_index(m, rank),
                      .element = d->element};
    view.strides = all.count > rank + 1 ? mlir_slice(m, all, rank + 1, rank)
                                        : mlir_dense_strides(m, view.sizes);
    return view;
}

mlir_view mlir_unpack(mlir_importer *m, kp_type type, mlir_values parts)
{
    mlir_memref(m, type);

    mlir_view view = mlir_fresh_view(m, type, mlir_tail(m, parts, 1));
    view.base = parts.at[0];
    return view;
}

mlir_view mlir_get_view(mlir_importer *m, uint32_t operand)
{
    return mlir_unpack(m, mlir_type(m, operand), mlir_get(m, operand));
}

static void append_padded(mlir_importer *m, mlir_values *to, mlir_values from, uint32_t count,
                          int64_t padding)
{
    for (uint32_t i = 0; i < count; i++)
        mlir_push(m, to, i < from.count ? from.at[i] : mlir_index(m, padding));
}

mlir_values mlir_pack(mlir_importer *m, kp_type type, const mlir_view *view)
{
    const kp_description *d = mlir_memref(m, type);
    uint32_t rank = d->rank == KP_UNRANKED ? MLIR_UNRANKED_SIZES : d->rank;
    mlir_numbers fields = fields_of(m, type);
    mlir_values all = {0};
    mlir_values parts = {0};

    if (d->rank == KP_UNRANKED)
        mlir_need(m, view->sizes.count <= rank, "a rank of at most 8");
    else
        mlir_need(m, view->sizes.count == rank && view->strides.count == rank, "another rank");
    mlir_need(m, view->element == d->element, "memrefs of one element type");
    append_padded(m, &all, view->sizes, rank, 1);
    mlir_push(m, &all, view->offset);
    append_padded(m, &all, view->strides, rank, 0);
    mlir_push(m, &all, view->rank);
    mlir_push(m, &parts,
              mlir_convert(m, view->base, kp_type_pointer(mlir_memref_space(m, type)), false));
    for (uint32_t i = 0; i < fields.count; i++) {
        if (fields.at[i] == KP_DYNAMIC)
            mlir_push(m, &parts, all.at[i]);
    }
    return parts;
}

void mlir_give_view(mlir_importer *m, const mlir_view *view)
{
    mlir_give(m, mlir_pack(m, mlir_result_type(m, 0), view));
}

kp_value *mlir_element_offset(mlir_importer *m, const mlir_view *view, mlir_values indices)
{
    kp_value *offset = view->offset;

    mlir_need(m, indices.count == view->strides.count, "an index for each dimension");
    for (uint32_t i = 0; i < indices.count; i++)
        offset = mlir_add(m, offset, mlir_multiply(m, indices.at[i], view->strides.at[i]));
    return offset;
}

kp_value *mlir_address(mlir_importer *m, const mlir_view *view, mlir_values indices)
{
    kp_value *offset = mlir_element_offset(m, view, indices);
    return kp_build_address(&m->b, view->base, offset, mlir_element_bytes(m, view->element));
}

kp_value *mlir_view_bytes(mlir_importer *m, const mlir_view *view)
{
    kp_value *is_empty = kp_build_int(&m->b, KP_I1, 0);
    mlir_values last = {0};

    for (uint32_t i = 0; i < view->sizes.count; i++) {
        mlir_push(m, &last, mlir_binary_int(m, KP_OP_SUB, view->sizes.at[i], 1));
        is_empty =
            mlir_binary(m, KP_OP_OR, is_empty, mlir_compare_int(m, KP_EQ, view->sizes.at[i], 0));
    }

    kp_value *count = mlir_binary_int(m, KP_OP_ADD, mlir_element_offset(m, view, last), 1);
    kp_value *bytes = mlir_binary_int(m, KP_OP_MUL, count, mlir_element_bytes(m, view->element));
    return mlir_select(m, is_empty, mlir_index(m, 0), bytes);
}

static kp_value *lane_address(mlir_importer *m, const kp_mlir_shape *shape, kp_value *pointer,
                              uint32_t lane)
{
    uint32_t row = shape->rank ? (uint32_t)shape->size[shape->rank - 1] : 1;
    int64_t place = lane / row * kp_ir_capacity(row) + lane % row;

    return lane ? kp_build_offset(&m->b, pointer, place * mlir_element_bytes(m, shape->element))
                : pointer;
}

/* Memory holds a byte for an i1. */
static kp_type stored_type(kp_type type)
{
    return type == KP_I1 ? KP_I8 : type;
}

mlir_values mlir_load(mlir_importer *m, kp_type type, kp_value *pointer)
{
    kp_mlir_shape shape = kp_mlir_shape_of(type);
    mlir_values lanes = {0};

    for (uint32_t i = 0; i < shape.count; i++) {
        kp_value *from = lane_address(m, &shape, pointer, i);
        kp_value *loaded = kp_build_load(&m->b, stored_type(shape.element), from, 0);
        mlir_push(m, &lanes, mlir_convert(m, loaded, shape.element, false));
    }
    return lanes;
}

void mlir_store(mlir_importer *m, kp_type type, mlir_values lanes, kp_value *pointer)
{
    kp_mlir_shape shape = kp_mlir_shape_of(type);

    mlir_need(m, lanes.count == shape.count && lanes.at[0]->type == shape.element,
              "a value of the memref's element type");
    for (uint32_t i = 0; i < shape.count; i++) {
        kp_value *stored = mlir_convert(m, lanes.at[i], stored_type(shape.element), false);
        kp_build_store(&m->b, stored, lane_address(m, &shape, pointer, i), 0);
    }
}
