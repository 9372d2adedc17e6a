/* The gpu.subgroup_mma_* ops, which become the IR's matrix ops. */
#include "mlir/import.h"

#include <kernpipe/matrix.h>

enum { WIDE_ALIGNMENT = 16, DEEPEST_PROOF = 6 };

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
    kp_type element = kp_parse_type(p);

    kp_parse_expect(p, ",");
    for (uint32_t use = 0; use < KP_MATRIX_USES; use++) {
        if (kp_parse_accept(p, uses[use]))
            return kp_type_matrix(rows, columns, element, use);
    }
    return 0;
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
    if (!kp_defined_by(x, KP_OP_ADD) && !kp_defined_by(x, KP_OP_MUL))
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

static void lower_load(mlir_importer *m)
{
    kp_type type = result_matrix(m);
    kp_value *stride;
    uint32_t alignment;
    kp_value *pointer = locate(m, 0, type, &stride, &alignment);

    mlir_give_one(
        m, kp_build_matrix_load(&m->b, type, pointer, stride, mlir_has(m, "transpose"), alignment));
}

static void lower_store(mlir_importer *m)
{
    kp_value *stored = matrix(m, 0);
    kp_value *stride;
    uint32_t alignment;
    kp_value *pointer = locate(m, 1, stored->type, &stride, &alignment);

    kp_build_op(&m->b, KP_OP_WARP_BARRIER, 0, NULL);
    kp_build_matrix_store(&m->b, stored, pointer, stride, mlir_has(m, "transpose"), alignment);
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
    kp_type type = result_matrix(m);
    mlir_give_one(m, kp_build_matrix_fill(&m->b, type, mlir_scalar(m, 0)));
}

static mlir_values own_elements(mlir_importer *m, uint32_t operand)
{
    kp_value *whole = matrix(m, operand);
    mlir_values elements = {0};

    for (uint32_t i = 0; i < kp_matrix_length(whole->type); i++)
        mlir_push(m, &elements, kp_build_matrix_element(&m->b, whole, i));
    return elements;
}

static void give_elements(mlir_importer *m, mlir_values elements)
{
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
    mlir_need(m, matrix(m, 0)->type == matrix(m, which < NEGATE_FLOAT)->type,
              "matrices of one type");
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
    {"gpu.subgroup_mma_elementwise", "$w:opType *0 $a : ( $t0 ) -> $r", lower_elementwise},
    {"gpu.subgroup_mma_extract_thread_local", "%0 [ *1 ] $a : $t0 -> $r", lower_extract},
    {"gpu.subgroup_mma_insert_thread_local", "%0 , %1 [ *2 ] $a : $t0 , $t1 -> $r", lower_insert},
    {0},
};
