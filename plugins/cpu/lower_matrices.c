/* Turns the ops on square tiles into SIMD code. A warp is one pack by now, so each element of a
 * fragment is a vector of 32 lanes, and together they hold the tile row after row. */
#include "compiler.h"

#include <kernpipe/matrix.h>

enum { LARGEST_SIDE = 16, MOST_VECTORS = LARGEST_SIDE * LARGEST_SIDE / KP_WARP_SIZE };
enum { FACTOR_BYTES = LARGEST_SIDE * LARGEST_SIDE * 4, PLACE_OPERANDS = 2 };

#define SIXTEEN "c0 c1 c2 c3 r0"
#define EIGHT "c0 c1 c2 r0 r1"
#define SHAPE(side, type, layout)                     \
    &(const kp_matrix_shape){sizeof(kp_matrix_shape), \
                             KP_WARP_SIZE,            \
                             side,                    \
                             side,                    \
                             side,                    \
                             KP_MATRIX_IN_SOFTWARE,   \
                             type,                    \
                             type,                    \
                             {layout, layout, layout}}

const kp_matrix_shape *const cpu_matrix_shapes[] = {
    SHAPE(16, KP_F32, SIXTEEN),
    SHAPE(16, KP_I32, SIXTEEN),
    SHAPE(8, KP_F32, EIGHT),
    SHAPE(8, KP_I32, EIGHT),
    NULL,
};

typedef struct lowering {
    kp_builder *b;
    const kp_target *target;
    kp_op *function;
    kp_value *factors; /* private memory for an A and a B */
    uint32_t side;     /* of the op at hand */
    uint32_t count;    /* of the vectors in its tile */
} lowering;

static kp_value *pick(kp_builder *b, kp_value *x, kp_value *y, uint32_t first, uint32_t count)
{
    int64_t lanes[KP_WARP_SIZE];

    for (uint32_t i = 0; i < count; i++)
        lanes[i] = first + i;
    return kp_build_shuffle(b, x, y, count, lanes);
}

static kp_value *row_of(const lowering *l, kp_value *const *vectors, uint32_t row)
{
    kp_value *vector = vectors[row * l->side / KP_WARP_SIZE];
    return pick(l->b, vector, vector, row * l->side % KP_WARP_SIZE, l->side);
}

/* In place: the rows become the first `count` entries. */
static void join_rows(const lowering *l, kp_value **rows)
{
    for (uint32_t lanes = l->side, count = l->side; lanes < KP_WARP_SIZE; lanes *= 2, count /= 2) {
        for (size_t i = 0; i < count / 2; i++)
            rows[i] = pick(l->b, rows[2 * i], rows[2 * i + 1], 0, 2 * lanes);
    }
}

/* Interleaving the two halves rotates each element's index by one bit. */
static void transpose(const lowering *l, kp_value **vectors)
{
    for (uint32_t rotated = 1; rotated < l->side; rotated *= 2) {
        kp_value *next[MOST_VECTORS];
        for (uint32_t i = 0; i < l->count; i++) {
            int64_t lanes[KP_WARP_SIZE];
            for (uint32_t lane = 0; lane < KP_WARP_SIZE; lane++)
                lanes[lane] = lane % 2 * KP_WARP_SIZE + (i % 2 * KP_WARP_SIZE + lane) / 2;
            next[i] = kp_build_shuffle(l->b, vectors[i / 2], vectors[(l->count + i) / 2],
                                       KP_WARP_SIZE, lanes);
        }
        for (uint32_t i = 0; i < l->count; i++)
            vectors[i] = next[i];
    }
}

static kp_value *line_address(kp_builder *b, const kp_op *op, uint32_t line, kp_type element)
{
    kp_value *stride = kp_build_resize(b, kp_op_operand(op, 1), KP_I64, false);
    return kp_build_address(b, kp_op_operand(op, 0), stride,
                            (uint64_t)line * kp_type_bytes(element));
}

static void lower_load(const lowering *l, const kp_op *op, kp_value **results)
{
    kp_type row = kp_type_vector(kp_value_type(kp_op_result(op, 0)), l->side);

    for (uint32_t i = 0; i < l->side; i++)
        results[i] = kp_build_load(l->b, row, line_address(l->b, op, i, kp_type_element(row)), 0);
    join_rows(l, results);
    if (kp_attribute_has(kp_op_attributes(op), "column_major"))
        transpose(l, results);
}

static void lower_store(const lowering *l, const kp_op *op)
{
    kp_type element = kp_type_element(kp_value_type(kp_op_operand(op, PLACE_OPERANDS)));
    kp_value *vectors[MOST_VECTORS] = {0};

    for (uint32_t i = 0; i < l->count; i++)
        vectors[i] = kp_op_operand(op, PLACE_OPERANDS + i);
    if (kp_attribute_has(kp_op_attributes(op), "column_major"))
        transpose(l, vectors);
    for (uint32_t i = 0; i < l->side; i++) {
        kp_value *row = row_of(l, vectors, i);
        kp_build_store(l->b, row, line_address(l->b, op, i, element), 0);
    }
}

static kp_value *mul_add(kp_builder *b, kp_value *x, kp_value *y, kp_value *sum)
{
    kp_value *operands[] = {x, y, sum};

    if (kp_type_is_float(kp_value_type(sum)))
        return kp_build_value(b, kp_kind_named("llvm.intr.fmuladd"), kp_value_type(sum), 0, 3,
                              operands);
    return kp_build_binary(b, kp_kind_named("arith.addi"), sum,
                           kp_build_binary(b, kp_kind_named("arith.muli"), x, y));
}

/* `count` rows stay in registers while k runs. A comes from memory, where a broadcast is free. */
static void multiply_rows(const lowering *l, kp_value **rows, uint32_t first, uint32_t count)
{
    kp_builder *b = l->b;
    kp_type row = kp_value_type(rows[first]);
    uint32_t row_bytes = kp_type_bytes(row);
    kp_value *zero = kp_build_zero(b, KP_I64);
    kp_value *one = kp_build_int(b, KP_I64, 1);
    kp_op *loop = kp_build_for(b, zero, kp_build_int(b, KP_I64, l->side), one, count, rows + first);
    kp_region *body = kp_op_region(loop, 0);
    kp_value *k = kp_region_argument(body, 0);

    kp_builder_at_end(b, body);
    kp_value *column = kp_build_address(b, l->factors, k, row_bytes / l->side);
    kp_value *place = kp_build_address(b, l->factors, k, row_bytes);
    kp_value *right = kp_build_load(b, row, kp_build_offset(b, place, FACTOR_BYTES), row_bytes);
    for (uint32_t i = 0; i < count; i++) {
        place = kp_build_offset(b, column, (int64_t)(first + i) * row_bytes);
        kp_value *left =
            kp_build_broadcast(b, kp_build_load(b, kp_type_element(row), place, 0), l->side);
        rows[first + i] = mul_add(b, left, right, kp_region_argument(body, i + 1));
    }
    kp_build_yield(b, count, rows + first);
    for (uint32_t i = 0; i < count; i++)
        rows[first + i] = kp_op_result(loop, i);
    kp_builder_after(b, loop);
}

static void lower_product(lowering *l, kp_op *op, kp_value **results)
{
    uint32_t held = l->target->vector_registers / 2 * l->target->vector_bits / (32 * l->side);
    kp_value *sums[MOST_VECTORS] = {0};

    if (!l->factors) {
        kp_builder_at_start(l->b, kp_op_region(l->function, 0));
        l->factors = kp_build_private(l->b, (uint64_t)2 * FACTOR_BYTES, CPU_LINE_BYTES);
        kp_builder_before(l->b, op);
    }
    for (uint32_t i = 0; i < l->count; i++) {
        for (uint32_t use = KP_MATRIX_A; use <= KP_MATRIX_B; use++) {
            kp_value *vector = kp_op_operand(op, use * l->count + i);
            int64_t offset = use * FACTOR_BYTES + i * kp_type_bytes(kp_value_type(vector));
            kp_build_store(l->b, vector, kp_build_offset(l->b, l->factors, offset), CPU_LINE_BYTES);
        }
        sums[i] = kp_op_operand(op, KP_MATRIX_ACCUMULATOR * l->count + i);
    }
    for (uint32_t i = 0; i < l->side; i++)
        results[i] = row_of(l, sums, i);
    for (uint32_t first = 0; first < l->side; first += held)
        multiply_rows(l, results, first, held < l->side ? held : l->side);
    join_rows(l, results);
}

static bool visit(kp_op *op, void *data)
{
    lowering *l = data;
    bool is_load = kp_op_is(op, "kp.fragment_load");
    bool is_store = kp_op_is(op, "kp.fragment_store");
    kp_value *results[LARGEST_SIDE] = {0};

    if (!is_load && !is_store && !kp_op_is(op, "kp.fragment_mul_add"))
        return false;
    l->count = is_store ? kp_op_operand_count(op) - PLACE_OPERANDS : kp_op_result_count(op);
    l->side = l->count == MOST_VECTORS ? LARGEST_SIDE : LARGEST_SIDE / 2;
    /* The emitter refuses one that is not of our shapes, or was not packed. */
    if (l->count * KP_WARP_SIZE != l->side * l->side ||
        kp_type_lanes(kp_value_type(is_store ? kp_op_operand(op, PLACE_OPERANDS)
                                             : kp_op_result(op, 0))) != KP_WARP_SIZE)
        return false;
    kp_builder_before(l->b, op);
    if (is_load)
        lower_load(l, op, results);
    else if (is_store)
        lower_store(l, op);
    else
        lower_product(l, op, results);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        kp_value_replace_uses(kp_op_result(op, i), results[i]);
    kp_op_erase(op);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    lowering l = {.b = kp_builder_create(kp_op_ir(function)),
                  .target = kp_step_target(step),
                  .function = function};

    return l.target && l.target->vector_bits && kp_region_walk(kp_op_region(function, 0), visit, &l)
               ? KP_CHANGED
               : KP_UNCHANGED;
}

const kp_pass cpu_pass_lower_matrices = {
    .size = sizeof(kp_pass),
    .name = "cpu-lower-matrices",
    .summary = "Turns matrix tiles into rows of vectors, and multiplies them in registers",
    .run_function = run,
    .phase = "legalize",
    .after = "pack-work-items",
    .backend = "cpu",
};
