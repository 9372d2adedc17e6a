/* The gpu.subgroup_mma_* ops, which become the IR's matrix ops.
 *
 * The IR has no matrices of f64. Those are spread over the warp: a thread's element `i` is number
 * 32 * i + lane, by rows. */
#include "mlir/import.h"

#include <kernpipe/matrix.h>

enum { WIDE_ALIGNMENT = 16, DEEPEST_PROOF = 6, LARGEST_SPREAD = 256 };

static uint32_t read_side(kp_parser *p)
{
    uint32_t side = (uint32_t)kp_parse_unsigned(p, UINT16_MAX);

    if (kp_parse_peek(p) != 'x')
        kp_parse_expected(p, "'x'");
    kp_parse_advance(p, 1);
    return side;
}

kp_type mlir_read_matrix_type(kp_parser *p)
{
    static const char *const uses[] = {"\"AOp\"", "\"BOp\"", "\"COp\""};
    uint32_t rows = read_side(p);
    uint32_t columns = read_side(p);
    uint32_t count = rows * columns;
    kp_type element = kp_parse_type(p);

    kp_parse_expect(p, ",");
    if (element == KP_F64 && count && count <= LARGEST_SPREAD && count % KP_WARP_SIZE == 0)
        return kp_type_vector(element, count / KP_WARP_SIZE);
    for (uint32_t use = 0; use < KP_MATRIX_USES; use++) {
        if (kp_parse_accept(p, uses[use]))
            return kp_type_matrix(rows, columns, element, use);
    }
    return 0;
}

/* The columns of a matrix that is spread, or 0. */
static uint32_t spread_columns(mlir_importer *m, kp_type type)
{
    const kp_description *d = kp_type_of_family(type, KP_FAMILY_FOREIGN);
    kp_parser p = mlir_text_parser(m->ir, d ? d->text : "");

    if (!kp_parse_accept(&p, "!gpu.mma_matrix<") || mlir_parts(m, type).at[0] != KP_F64)
        return 0;
    read_side(&p);
    return read_side(&p);
}

static void find_spread(mlir_importer *m, uint32_t element, uint32_t columns, kp_value **row,
                        kp_value **column)
{
    kp_value *number =
        mlir_binary_int(m, KP_OP_ADD, mlir_lane_id(m), (int64_t)element * KP_WARP_SIZE);

    *row = mlir_binary_int(m, KP_OP_UDIV, number, columns);
    *column = mlir_binary_int(m, KP_OP_UREM, number, columns);
}

static kp_value *spread_address(mlir_importer *m, uint32_t operand, uint32_t element,
                                uint32_t columns)
{
    mlir_view view = mlir_get_view(m, operand);
    kp_value *first = mlir_address(m, &view, mlir_rest(m, operand + 1));
    bool is_transposed = mlir_has(m, "transpose");
    kp_value *major;
    kp_value *minor;

    mlir_need(m, view.element == KP_F64, "a memref of its matrix's elements");
    find_spread(m, element, columns, is_transposed ? &minor : &major,
                is_transposed ? &major : &minor);
    major = mlir_binary_int(m, KP_OP_MUL, mlir_convert(m, major, KP_I64, false),
                            mlir_number(m, "leadDimension"));
    return kp_build_address(&m->b, first, mlir_add(m, major, mlir_convert(m, minor, KP_I64, false)),
                            sizeof(double));
}

static kp_value *read_spread(mlir_importer *m, mlir_values elements, kp_value *number)
{
    mlir_values found = {0};

    for (uint32_t i = 0; i < elements.count; i++)
        mlir_push(m, &found, mlir_shuffle(m, elements.at[i], number));
    return mlir_pick(m, found, mlir_binary_int(m, KP_OP_UDIV, number, KP_WARP_SIZE));
}

static void multiply_spread(mlir_importer *m, uint32_t columns)
{
    uint32_t depth = spread_columns(m, mlir_type(m, 0));
    mlir_values left = mlir_get(m, 0);
    mlir_values right = mlir_get(m, 1);
    mlir_values sums = mlir_tail(m, mlir_get(m, 2), 0);

    mlir_need(m,
              spread_columns(m, mlir_type(m, 1)) == columns &&
                  depth * columns == right.count * KP_WARP_SIZE &&
                  left.count * columns == sums.count * depth,
              "matrices whose shapes and elements agree");
    for (uint32_t i = 0; i < sums.count; i++) {
        kp_value *row;
        kp_value *column;
        find_spread(m, i, columns, &row, &column);
        row = mlir_binary_int(m, KP_OP_MUL, row, depth);
        for (int64_t k = 0; k < depth; k++) {
            kp_value *x = read_spread(m, left, mlir_binary_int(m, KP_OP_ADD, row, k));
            kp_value *y = read_spread(m, right, mlir_binary_int(m, KP_OP_ADD, column, k * columns));
            sums.at[i] =
                kp_build_value(&m->b, KP_OP_MUL_ADD, KP_F64, 0, KP_VALUES(x, y, sums.at[i]));
        }
    }
    mlir_give(m, sums);
}

static kp_value *matrix(mlir_importer *m, uint32_t operand)
{
    mlir_values parts = mlir_get(m, operand);

    mlir_need(m, parts.count == 1 && kp_type_is_matrix(parts.at[0]->type), "a matrix");
    return parts.at[0];
}

static kp_type result_matrix(mlir_importer *m)
{
    mlir_numbers parts = mlir_parts(m, mlir_result_type(m, 0));

    mlir_need(m, parts.count == 1 && kp_type_is_matrix((kp_type)parts.at[0]), "to give a matrix");
    return (kp_type)parts.at[0];
}

static bool is_multiple(const kp_value *x, uint64_t of, int depth)
{
    const kp_op *loop = x->op || x->index ? NULL : x->region->owner;
    uint64_t number;

    if (kp_value_as_uint(x, &number))
        return number % of == 0;
    if (depth++ == DEEPEST_PROOF)
        return false;
    if (loop && loop->kind == KP_OP_FOR)
        return is_multiple(kp_operand(loop, 0), of, depth) &&
               is_multiple(kp_operand(loop, 2), of, depth);
    if (!x->op || (x->op->kind != KP_OP_ADD && x->op->kind != KP_OP_MUL))
        return false;

    bool left = is_multiple(kp_operand(x->op, 0), of, depth);
    bool right = is_multiple(kp_operand(x->op, 1), of, depth);
    return x->op->kind == KP_OP_MUL ? left || right : left && right;
}

/* The memref is that operand, and its indices follow it. */
static kp_value *locate(mlir_importer *m, uint32_t operand, kp_type type, kp_value **stride,
                        uint32_t *alignment)
{
    mlir_view view = mlir_get_view(m, operand);
    kp_value *offset = mlir_element_offset(m, &view, mlir_rest(m, operand + 1));
    uint32_t bytes = mlir_element_bytes(m, view.element);
    kp_mlir_shape element = kp_mlir_shape_of(view.element);
    int64_t leading = mlir_number(m, "leadDimension");

    mlir_need(m, element.element == kp_matrix_element(type), "a memref of its matrix's elements");
    mlir_need(m, leading >= 0 && leading <= INT32_MAX / element.count, "a smaller 'leadDimension'");
    bool is_wide = leading * bytes % WIDE_ALIGNMENT == 0 &&
                   (bytes >= WIDE_ALIGNMENT || is_multiple(offset, WIDE_ALIGNMENT / bytes, 0));
    *alignment = is_wide ? WIDE_ALIGNMENT : 0;
    *stride = kp_build_int(&m->b, KP_I32, (uint64_t)leading * element.count);
    return kp_build_address(&m->b, view.base, offset, bytes);
}

static void load_spread(mlir_importer *m, uint32_t columns)
{
    mlir_values elements = {0};

    for (uint32_t count = mlir_parts(m, mlir_result_type(m, 0)).count; elements.count < count;)
        mlir_append(m, &elements,
                    mlir_load(m, KP_F64, spread_address(m, 0, elements.count, columns)));
    mlir_give(m, elements);
}

static void lower_load(mlir_importer *m)
{
    uint32_t columns = spread_columns(m, mlir_result_type(m, 0));

    if (columns) {
        load_spread(m, columns);
        return;
    }

    kp_type type = result_matrix(m);
    kp_value *stride;
    uint32_t alignment;
    kp_value *pointer = locate(m, 0, type, &stride, &alignment);

    mlir_give_one(
        m, kp_build_matrix_load(&m->b, type, pointer, stride, mlir_has(m, "transpose"), alignment));
}

static void store_whole(mlir_importer *m)
{
    kp_value *stored = matrix(m, 0);
    kp_value *stride;
    uint32_t alignment;
    kp_value *pointer = locate(m, 1, stored->type, &stride, &alignment);

    kp_build_matrix_store(&m->b, stored, pointer, stride, mlir_has(m, "transpose"), alignment);
}

static void lower_store(mlir_importer *m)
{
    uint32_t columns = spread_columns(m, mlir_type(m, 0));
    mlir_values elements = mlir_get(m, 0);

    kp_build_op(&m->b, KP_OP_WARP_BARRIER, 0, NULL);
    if (!columns)
        store_whole(m);
    for (uint32_t i = 0; columns && i < elements.count; i++)
        mlir_store(m, KP_F64, MLIR_LIST(elements.at[i]), spread_address(m, 1, i, columns));
    kp_build_op(&m->b, KP_OP_WARP_BARRIER, 0, NULL);
}

static bool is_unsigned(mlir_importer *m, uint32_t operand)
{
    const kp_description *d = kp_type_description(mlir_type(m, operand));
    return d && strstr(d->text, "xui");
}

/* `a_transpose` and `b_transpose` only repeat how the operands were loaded. */
static void lower_compute(mlir_importer *m)
{
    uint32_t columns = spread_columns(m, mlir_type(m, 2));

    if (columns) {
        multiply_spread(m, columns);
        return;
    }

    kp_value *left = matrix(m, 0);
    kp_value *right = matrix(m, 1);
    kp_value *product = kp_build_matrix_mul_add(&m->b, left, right, matrix(m, 2));

    mlir_need(m, is_unsigned(m, 0) == is_unsigned(m, 1),
              "factors that are both signed or both not");
    if (is_unsigned(m, 0))
        kp_attribute_set_unit(&product->op->attributes, "unsigned");
    mlir_give_one(m, product);
}

static void lower_constant(mlir_importer *m)
{
    mlir_values elements = {0};

    if (!spread_columns(m, mlir_result_type(m, 0))) {
        kp_type type = result_matrix(m);
        mlir_give_one(m, kp_build_matrix_fill(&m->b, type, mlir_scalar(m, 0)));
        return;
    }
    for (uint32_t count = mlir_parts(m, mlir_result_type(m, 0)).count; elements.count < count;)
        mlir_push(m, &elements, mlir_scalar(m, 0));
    mlir_give(m, elements);
}

static mlir_values own_elements(mlir_importer *m, uint32_t operand)
{
    if (spread_columns(m, mlir_type(m, operand)))
        return mlir_tail(m, mlir_get(m, operand), 0);

    kp_value *whole = matrix(m, operand);
    mlir_values elements = {0};

    for (uint32_t i = 0; i < kp_matrix_length(whole->type); i++)
        mlir_push(m, &elements, kp_build_matrix_element(&m->b, whole, i));
    return elements;
}

static void give_elements(mlir_importer *m, mlir_values elements)
{
    if (spread_columns(m, mlir_result_type(m, 0)))
        mlir_give(m, elements);
    else
        mlir_give_one(
            m, kp_build_matrix_from_elements(&m->b, result_matrix(m), elements.count, elements.at));
}

static void lower_elementwise(mlir_importer *m)
{
    enum { NEGATE_FLOAT = 11, NEGATE_INTEGER, RESIZE };
    static const kp_kind kinds[] = {KP_OP_FADD,     KP_OP_FMUL, KP_OP_FSUB, KP_OP_FMAXIMUM,
                                    KP_OP_FMINIMUM, KP_OP_FDIV, KP_OP_ADD,  KP_OP_MUL,
                                    KP_OP_SUB,      KP_OP_SDIV, KP_OP_UDIV};
    uint32_t which = mlir_choice(m, "opType",
                                 "addf mulf subf maxf minf divf addi muli subi divs divu negatef "
                                 "negates extf truncf");

    if (which >= RESIZE) {
        kp_type type = result_matrix(m);
        mlir_give_one(m, kp_build_matrix_convert(&m->b, matrix(m, 0), type));
        return;
    }

    mlir_values x = own_elements(m, 0);
    mlir_values y = which < NEGATE_FLOAT ? own_elements(m, 1) : x;
    mlir_need(m, mlir_type(m, 0) == mlir_type(m, which < NEGATE_FLOAT), "matrices of one type");
    for (uint32_t i = 0; i < x.count; i++)
        x.at[i] = which < NEGATE_FLOAT    ? mlir_binary(m, kinds[which], x.at[i], y.at[i])
                  : which == NEGATE_FLOAT ? kp_build_unary(&m->b, KP_OP_FNEG, x.at[i])
                                          : mlir_binary_int(m, KP_OP_MUL, x.at[i], -1);
    give_elements(m, x);
}

static void lower_extract(mlir_importer *m)
{
    mlir_values elements = own_elements(m, 0);
    mlir_give_one(m, mlir_pick(m, elements, mlir_indices(m, 1, 1).at[0]));
}

static void lower_insert(mlir_importer *m)
{
    mlir_values elements = own_elements(m, 1);
    kp_value *index = mlir_indices(m, 2, 1).at[0];
    kp_value *element = mlir_scalar(m, 0);

    for (uint32_t i = 0; i < elements.count; i++)
        elements.at[i] =
            mlir_select(m, mlir_compare_int(m, KP_EQ, index, i), element, elements.at[i]);
    give_elements(m, elements);
}

const mlir_op mlir_matrix_ops[] = {
    {"gpu.subgroup_mma_load_matrix", "%0 [ *1 ] $a : $t0 -> $r", lower_load},
    {"gpu.subgroup_mma_store_matrix", "%0 , %1 [ *2 ] $a : $t0 , $t1", lower_store},
    {"gpu.subgroup_mma_compute", "%0 , %1 , %2 $a : $t0 , $t1 -> $r", lower_compute},
    {"gpu.subgroup_mma_constant_matrix", "%0 $a : $r", lower_constant},
    {"gpu.subgroup_mma_elementwise", "$w:opType *0 $a : ( $t0 ) -> $R", lower_elementwise},
    {"gpu.subgroup_mma_extract_thread_local", "%0 [ *1 ] $a : $t0 -> $r", lower_extract},
    {"gpu.subgroup_mma_insert_thread_local", "%0 , %1 [ *2 ] $a : $t0 , $t1 -> $r", lower_insert},
    {0},
};
