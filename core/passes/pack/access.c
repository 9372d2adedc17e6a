/* Packs loads and stores. */
#include "passes/pack/access.h"

enum { WIDEST_SPACING = 4 };

typedef struct access {
    kp_packer *p;
    const kp_op *op;
    kp_type type;
    int64_t size;
    kp_value *stored; /* the old value, for a store */
} access;

uint32_t kp_lanes_in_register(const kp_group *group, const kp_op *op)
{
    uint32_t lanes = group->tile_side * (uint32_t)sizeof(float) / kp_type_bytes(kp_access_type(op));
    return lanes < group->columns ? lanes : group->columns;
}

static kp_access_kind kind_for_stride(int64_t stride, int64_t size, uint32_t columns)
{
    if (stride == 0)
        return KP_ACCESS_SCALAR;
    if (stride == size || stride == -size)
        return KP_ACCESS_CONSECUTIVE;
    if (stride > 0 && stride % size == 0 && stride / size <= WIDEST_SPACING &&
        columns >= WIDEST_SPACING)
        return KP_ACCESS_SPACED;
    return KP_ACCESS_GATHER;
}

static kp_access_kind classify(const kp_shapes *shapes, const kp_op *op, bool *is_guess,
                               kp_record *record)
{
    const kp_value *pointer = kp_pointer_of(op);
    kp_access_kind kind = KP_ACCESS_GATHER;
    int64_t stride;

    *is_guess = kp_shape_of(shapes, pointer).kind == KP_SHAPE_VARYING;
    if (*is_guess && kp_is_exchange(shapes, op)) {
        *is_guess = false;
        return KP_ACCESS_EXCHANGED;
    }
    if (kp_find_record(shapes, op, record))
        return KP_ACCESS_RECORD;
    if (kp_likely_stride(shapes, pointer, &stride) &&
        !(*is_guess && (shapes->group.columns == 1 || (stride == 0 && op->kind == KP_OP_STORE))))
        kind = kind_for_stride(stride, kp_type_bytes(kp_access_type(op)), shapes->group.columns);
    return kind == KP_ACCESS_GATHER && kp_can_load_tiles(shapes, op) ? KP_ACCESS_TILED : kind;
}

kp_access_kind kp_classify_access(const kp_shapes *shapes, const kp_op *op, bool *is_guess)
{
    return classify(shapes, op, is_guess, &(kp_record){0});
}

kp_value *kp_pack_transfer(kp_packer *p, const kp_op *op, kp_value *pointer, uint32_t lanes,
                           kp_value *value, kp_value *mask)
{
    static const kp_kind kinds[][2] = {{KP_OP_LOAD, KP_OP_STORE},
                                       {KP_OP_MASKED_LOAD, KP_OP_MASKED_STORE},
                                       {KP_OP_GATHER, KP_OP_SCATTER}};
    kp_value *operands[] = {value, pointer, mask};
    bool stores = value != NULL;
    kp_kind kind = kinds[(mask != NULL) + (kp_type_lanes(pointer->type) > 0)][stores];
    kp_op *made = kp_build_op(&p->b, kind, 1U + stores + (mask != NULL), operands + !stores);
    uint64_t size = kp_type_bytes(kp_access_type(op));

    /* A vector's first address is only as aligned as the step to the next. */
    made->immediate = lanes && op->immediate > size ? size : op->immediate;
    if (!p->owns_block || !kp_is_near_pointer(pointer->type))
        made->flags = op->flags;
    return stores ? NULL : kp_op_add_result(made, kp_type_vector(kp_access_type(op), lanes));
}

static kp_value *transfer(const access *a, kp_value *pointer, uint32_t lanes, kp_value *value,
                          kp_value *mask)
{
    return kp_pack_transfer(a->p, a->op, pointer, lanes, value, mask);
}

static kp_value *last_running_lane(kp_packer *p, kp_value *vector, kp_value *mask)
{
    if (!mask)
        return kp_build_extract(&p->b, vector, kp_type_lanes(vector->type) - 1);
    kp_value *above = kp_build_unary(&p->b, KP_OP_LEADING_ZEROS, kp_pack_bits(p, mask));
    return kp_pack_lane(p, vector, kp_build_binary_int(&p->b, KP_OP_XOR, above, 63));
}

static kp_value *scalar_to_store(const access *a, bool per_row, uint32_t row)
{
    kp_packer *p = a->p;
    kp_shape shape = kp_shape_of(p->shapes, a->stored);

    if (kp_shape_is_flat(shape) && (per_row || !shape.per_row))
        return kp_pack_row(p, a->stored, row);
    kp_value *vector = kp_pack_vector(p, a->stored);
    if (!per_row)
        return last_running_lane(p, vector, p->mask);
    return last_running_lane(p, kp_pack_slice(p, vector, row), kp_pack_slice(p, p->mask, row));
}

/* A row with no running lane may hold a wild address. */
static kp_value *access_scalar(const access *a, const kp_pack_rows *rows, uint32_t row)
{
    kp_packer *p = a->p;
    kp_op *guard = NULL;

    if (p->mask && rows->per_row && p->rows > 1) {
        kp_value *bits = kp_build_binary_int(&p->b, KP_OP_AND, kp_pack_bits(p, p->mask),
                                             kp_low_bits(p->columns) << (row * p->columns));
        guard = kp_build_when(&p->b, kp_build_compare_int(&p->b, KP_NE, bits, 0));
    }
    kp_value *loaded = transfer(a, rows->first[row], 0,
                                a->stored ? scalar_to_store(a, rows->per_row, row) : NULL, NULL);
    if (!guard)
        return loaded;
    if (loaded) {
        p->b = kp_before(guard);
        kp_op_add_operand(guard->regions[0]->last, loaded);
        kp_op_add_operand(guard->regions[1]->last, kp_build_undefined(&p->b, a->type));
        loaded = kp_op_add_result(guard, a->type);
    }
    p->b = kp_after(guard);
    return loaded;
}

static kp_value *reversed(kp_packer *p, kp_value *vector)
{
    return vector ? kp_pack_pick(p, vector, p->columns - 1, -1, p->columns) : NULL;
}

static kp_value *access_consecutive(const access *a, kp_value *first, int64_t stride,
                                    kp_value *value, kp_value *mask)
{
    kp_packer *p = a->p;

    if (stride > 0)
        return transfer(a, first, p->columns, value, mask);
    kp_value *lowest = kp_build_offset(&p->b, first, stride * (p->columns - 1));
    return reversed(p, transfer(a, lowest, p->columns, reversed(p, value), reversed(p, mask)));
}

/* Covers the row's stretch of memory with `spacing` vectors. The last one is moved back to end at
 * the last lane's element, so that nothing outside the stretch is touched. */
static kp_value *access_spaced(const access *a, kp_value *first, int64_t spacing, kp_value *value,
                               kp_value *mask)
{
    kp_packer *p = a->p;
    int64_t columns = p->columns;
    kp_type mask_type = kp_type_vector(KP_I1, p->columns);
    kp_value *result = NULL;

    for (int64_t piece = 0; piece < spacing; piece++) {
        int64_t start = piece * columns - (piece == spacing - 1 ? spacing - 1 : 0);
        int64_t owners[KP_MOST_LANES];
        int64_t merge[KP_MOST_LANES];
        for (int64_t i = 0; i < columns; i++) {
            bool is_wanted = (start + i) % spacing == 0 && start + i >= piece * columns;
            owners[i] = is_wanted ? (start + i) / spacing : columns;
            merge[i] = i * spacing / columns == piece ? columns + i * spacing - start : i;
        }

        kp_value *on = NULL;
        if (mask || value)
            on = kp_build_shuffle(&p->b, mask ? mask : kp_build_int(&p->b, mask_type, 1),
                                  kp_build_zero(&p->b, mask_type), p->columns, owners);
        kp_value *spaced = value ? kp_build_shuffle(&p->b, value, value, p->columns, owners) : NULL;
        kp_value *loaded =
            transfer(a, kp_build_offset(&p->b, first, start * a->size), p->columns, spaced, on);
        if (loaded)
            result = kp_build_shuffle(&p->b, result ? result : loaded, loaded, p->columns, merge);
    }
    return result;
}

/* Fills `parts` with what each row loads: a scalar if the stride is 0, else a vector. */
static void access_rows(const access *a, const kp_pack_rows *rows, kp_value **parts)
{
    kp_packer *p = a->p;
    kp_value *values = a->stored && rows->stride ? kp_pack_vector(p, a->stored) : NULL;
    bool rows_agree = !rows->per_row && (rows->stride == 0 || (!p->mask && !a->stored));

    for (uint32_t row = 0; row < p->rows; row++) {
        if (row > 0 && rows_agree)
            parts[row] = parts[0];
        else if (rows->stride == 0)
            parts[row] = access_scalar(a, rows, row);
        else if (rows->stride <= a->size)
            parts[row] =
                access_consecutive(a, rows->first[row], rows->stride, kp_pack_slice(p, values, row),
                                   kp_pack_slice(p, p->mask, row));
        else
            parts[row] =
                access_spaced(a, rows->first[row], rows->stride / a->size,
                              kp_pack_slice(p, values, row), kp_pack_slice(p, p->mask, row));
    }
}

static kp_value *access_rows_as_vector(const access *a, const kp_pack_rows *rows)
{
    kp_value *parts[KP_MOST_ROWS];

    access_rows(a, rows, parts);
    if (a->stored)
        return NULL;
    return rows->stride ? kp_pack_join(a->p, parts, a->p->rows) : kp_pack_spread(a->p, parts, 0);
}

static kp_value *access_anywhere(kp_packer *p, const kp_op *op)
{
    kp_value *mask = p->mask ? p->mask : kp_build_int(&p->b, kp_type_vector(KP_I1, p->lanes), 1);
    /* With no gather instruction, lanes are best reached by constant offsets. */
    bool by_offsets = p->owns_block && !p->mask && !p->shapes->group.has_cheap_masks &&
                      kp_shape_of(p->shapes, kp_pointer_of(op)).kind == KP_SHAPE_STRIDED;
    kp_value *pointers = (by_offsets ? kp_pack_vector : kp_pack_pointers)(p, kp_pointer_of(op));
    kp_value *value = op->kind == KP_OP_STORE ? kp_pack_vector(p, kp_operand(op, 0)) : NULL;

    return kp_pack_transfer(p, op, pointers, p->lanes, value, mask);
}

/* A lone access is a record of length 1. */
static void access_in_rows(const access *a, const kp_record *record, const kp_pack_rows *rows,
                           kp_value **loaded)
{
    if (record->length > 1)
        kp_pack_record(a->p, record, rows, loaded);
    else
        loaded[0] = access_rows_as_vector(a, rows);
}

static void access_each_anywhere(kp_packer *p, const kp_record *record, kp_value **loaded)
{
    for (uint32_t i = 0; i < record->length; i++)
        loaded[i] = record->fields[i] ? access_anywhere(p, record->fields[i]) : loaded[0];
}

static void access_on_a_guess(const access *a, const kp_record *record, kp_value **loaded)
{
    kp_packer *p = a->p;
    kp_pack_rows rows;
    kp_value *is_right = kp_pack_speculate(p, kp_pointer_of(a->op), &rows);
    uint32_t count = a->stored ? 0 : record->length;

    if (record->length > 1
            ? rows.stride != a->size * record->length
            : kind_for_stride(rows.stride, a->size, p->columns) == KP_ACCESS_GATHER) {
        access_each_anywhere(p, record, loaded);
        return;
    }

    kp_op *choice = kp_build_if(&p->b, is_right);
    kp_attribute_set_unit(&choice->attributes, "kp.likely");
    p->b = kp_at_end(choice->regions[0]);
    access_in_rows(a, record, &rows, loaded);
    kp_build_yield(&p->b, count, loaded);
    p->b = kp_at_end(choice->regions[1]);
    access_each_anywhere(p, record, loaded);
    kp_build_yield(&p->b, count, loaded);
    p->b = kp_after(choice);
    for (uint32_t i = 0; i < count; i++)
        loaded[i] = kp_op_add_result(choice, kp_type_vector(a->type, p->lanes));
}

void kp_pack_access(kp_packer *p, const kp_op *op)
{
    access a = {.p = p, .op = op, .type = kp_access_type(op)};
    kp_shape shape = kp_shape_of(p->shapes, kp_pointer_of(op));
    kp_pack_rows rows = {.stride = shape.stride, .per_row = shape.per_row};
    bool is_guess;
    kp_record record;
    kp_access_kind kind = classify(p->shapes, op, &is_guess, &record);
    kp_value *loaded[KP_MOST_FIELDS] = {0};

    if (kind != KP_ACCESS_RECORD)
        record = (kp_record){op, {op}, 1, 1};
    if (op != record.first)
        return;
    /* Lanes that will become scalar code gain nothing from a guess, or from covering gaps. */
    if (!p->owns_block && (is_guess || kind == KP_ACCESS_SPACED))
        kind = KP_ACCESS_GATHER;
    a.size = kp_type_bytes(a.type);
    a.stored = op->kind == KP_OP_STORE ? kp_operand(op, 0) : NULL;
    for (uint32_t row = 0; row < p->rows && shape.kind != KP_SHAPE_VARYING; row++)
        rows.first[row] = kp_pack_row(p, kp_pointer_of(op), row);

    if (kind == KP_ACCESS_SCALAR && !is_guess) {
        access_rows(&a, &rows, loaded);
        if (!a.stored)
            kp_pack_define_flat(p, op->results[0], loaded);
        return;
    }
    if (kind == KP_ACCESS_TILED)
        loaded[0] = kp_pack_read_tile(p, op);
    else if (kind == KP_ACCESS_EXCHANGED)
        loaded[0] = kp_pack_exchange(p, op);
    else if (kind == KP_ACCESS_GATHER)
        loaded[0] = access_anywhere(p, op);
    else if (is_guess)
        access_on_a_guess(&a, &record, loaded);
    else
        access_in_rows(&a, &record, &rows, loaded);
    for (uint32_t i = 0; !a.stored && i < record.length; i++) {
        if (record.fields[i])
            kp_pack_define(p, record.fields[i]->results[0])->vector = loaded[i];
    }
}
