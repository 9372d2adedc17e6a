/* Loads and stores a matrix: a tile at a time where the target can, else an element at a time. */
#include "matrix/lowering.h"

#include <string.h>

enum { LONGEST_SIDE = 64, DRIVER_ALIGNMENT = 16 };

static kp_value *address_at(kp_builder *b, const kp_matrix_memory *memory, kp_value *pointer,
                            kp_value *place, kp_type element)
{
    kp_value *row = kp_build_binary_int(b, KP_OP_USHR, place, 8);
    kp_value *column = kp_build_binary_int(b, KP_OP_AND, place, 0xff);
    kp_value *line = kp_build_resize(b, memory->column_major ? column : row, KP_I64, false);
    kp_value *stride = kp_build_resize(b, memory->stride, KP_I64, false);
    uint32_t bytes = kp_type_bytes(element);

    pointer = kp_build_address(b, pointer, kp_build_binary(b, KP_OP_MUL, line, stride), bytes);
    return kp_build_address(b, pointer, memory->column_major ? row : column, bytes);
}

/* The alignment of any address whose place has no bits beyond those of `place`. */
static uint32_t alignment_at(const kp_matrix_memory *memory, uint32_t place, kp_type element)
{
    uint32_t along = memory->column_major ? KP_PLACE_ROW(place) : KP_PLACE_COLUMN(place);
    uint32_t both = memory->alignment | along * kp_type_bytes(element);
    return both & -both;
}

static void access_tiles(kp_lowering *l, const kp_tiling *t, const kp_matrix_memory *memory,
                         bool is_store, kp_value **elements)
{
    kp_type element = kp_matrix_element(t->type);

    for (uint32_t first = 0; first < t->length; first += t->tile_length) {
        uint32_t place = kp_tile_place(t, first);
        kp_value *pointer =
            address_at(&l->b, memory, memory->pointer, kp_build_int(&l->b, KP_I32, place), element);
        kp_op *op = kp_build_op(&l->b, is_store ? KP_OP_FRAGMENT_STORE : KP_OP_FRAGMENT_LOAD,
                                KP_VALUES(pointer, memory->stride));
        op->immediate = alignment_at(memory, place, element);
        kp_fragment_set_type(op, t->tile);
        if (memory->column_major)
            kp_attribute_set_unit(&op->attributes, "column_major");
        for (uint32_t i = first; i < first + t->tile_length; i++) {
            if (is_store)
                kp_op_add_operand(op, elements[i]);
            else
                elements[i] = kp_op_add_result(op, element);
        }
    }
}

/* A constant array of 0, 1, 2 and so on. */
static kp_value *address_of_counts(kp_lowering *l, kp_type element)
{
    kp_ir *ir = kp_op_ir(l->function);
    char *name = kp_format("kp.matrix_counts.%u", (unsigned)element);
    kp_op *table = kp_ir_find(ir, name);

    if (!table) {
        kp_builder outside = kp_at_start(&ir->body);
        size_t bytes = kp_type_bytes(element);
        char data[LONGEST_SIDE * sizeof(uint32_t)];
        for (uint32_t i = 0; i < LONGEST_SIDE; i++) {
            uint64_t bits = kp_type_is_float(element) ? kp_float_to_bits(element, i) : i;
            memcpy(data + i * bytes, &bits, bytes);
        }
        table = kp_build_global(&outside, name, KP_SPACE_CONSTANT, LONGEST_SIDE * bytes,
                                DRIVER_ALIGNMENT, data);
        kp_attribute_set_unit(&table->attributes, "read_only");
    }
    kp_free(name);
    return kp_build_address_of(&l->b, table);
}

/* Asks the driver for its layout: at a stride of zero, the counts load as each element's column, or
 * its row. Accumulators of all types are laid out alike, so a native one stands in. */
static void load_places(kp_lowering *l, const kp_tiling *t, kp_value **places)
{
    bool is_accumulator = kp_matrix_use(t->type) == KP_MATRIX_ACCUMULATOR;
    kp_type element = is_accumulator ? l->shape->accumulator : kp_matrix_element(t->type);
    kp_tiling one =
        kp_tiling_of(l, kp_type_matrix(kp_matrix_rows(t->tile), kp_matrix_columns(t->tile), element,
                                       kp_matrix_use(t->type)));
    kp_matrix_memory counts = {address_of_counts(l, element), kp_build_zero(&l->b, KP_I32), false,
                               DRIVER_ALIGNMENT};
    kp_value *rows[KP_LONGEST_MATRIX];

    access_tiles(l, &one, &counts, false, places);
    counts.column_major = true;
    access_tiles(l, &one, &counts, false, rows);
    for (uint32_t i = 0; i < one.length; i++) {
        kp_value *row = kp_convert_element(&l->b, rows[i], KP_I32, false);
        places[i] = kp_build_binary(&l->b, KP_OP_OR, kp_build_binary_int(&l->b, KP_OP_SHL, row, 8),
                                    kp_convert_element(&l->b, places[i], KP_I32, false));
    }
}

static void access_elements(kp_lowering *l, const kp_tiling *t, const kp_matrix_memory *memory,
                            bool is_store, kp_value **elements)
{
    kp_builder *b = &l->b;
    kp_type element = kp_matrix_element(t->type);
    kp_value *starts[KP_LONGEST_MATRIX] = {0};
    uint32_t start_count = t->is_known ? 1 : t->tile_length;
    uint32_t varying = t->is_known ? 0 : KP_PLACE(1, 1);

    if (t->is_known)
        starts[0] = kp_build_lane_place(l, t);
    else
        load_places(l, t, starts);
    for (uint32_t i = 0; i < start_count; i++)
        starts[i] = address_at(b, memory, memory->pointer, starts[i], element);
    for (uint32_t i = 0; i < t->lane_bit_count; i++)
        varying |= t->lane_bits[i];

    for (uint32_t i = 0, start = 0; i < t->length;
         i++, start = start + 1 < start_count ? start + 1 : 0) {
        uint32_t place = t->is_known ? kp_element_place(t, i) : kp_tile_place(t, i);
        uint32_t alignment = alignment_at(memory, place | varying, element);
        kp_value *pointer =
            address_at(b, memory, starts[start], kp_build_int(b, KP_I32, place), element);
        if (is_store)
            kp_build_store(b, elements[i], pointer, alignment);
        else
            elements[i] = kp_build_load(b, element, pointer, alignment);
    }
}

static bool has_native_accumulator(const kp_lowering *l, kp_type element)
{
    for (const kp_matrix_shape *const *at = kp_target_shapes(l->expansion->target); *at; at++) {
        if ((*at)->accumulator == element && (*at)->m == l->shape->m && (*at)->n == l->shape->n)
            return true;
    }
    return false;
}

static bool takes_tiles(const kp_lowering *l, const kp_tiling *t, const kp_matrix_memory *memory,
                        bool is_store)
{
    kp_type element = kp_matrix_element(t->type);
    uint32_t space = kp_type_space(memory->pointer->type);

    if (!l->shape || space == KP_SPACE_PRIVATE)
        return false;
    if (t->is_known)
        return kp_accepts(l->expansion, is_store ? KP_OP_FRAGMENT_STORE : KP_OP_FRAGMENT_LOAD, 0);
    return memory->alignment >= DRIVER_ALIGNMENT && space != KP_SPACE_GENERIC &&
           (kp_matrix_use(t->type) != KP_MATRIX_ACCUMULATOR || has_native_accumulator(l, element));
}

void kp_lower_access(kp_lowering *l, const kp_tiling *t, kp_matrix_memory memory, bool is_store,
                     kp_value **elements)
{
    if (takes_tiles(l, t, &memory, is_store))
        access_tiles(l, t, &memory, is_store, elements);
    else
        access_elements(l, t, &memory, is_store, elements);
}
