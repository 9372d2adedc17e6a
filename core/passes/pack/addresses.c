/* Addresses with no provable stride. Many have one nearly always: an index that wraps only at 2^32,
 * a clamped one, a quotient. For those a test once for the pack chooses vector accesses. */
#include "passes/pack/packer.h"

enum { MOST_TERMS = 8, GUESS_BUDGET = 48 };

typedef struct term {
    kp_value *index;
    uint64_t scale;
    bool is_signed;
} term;

/* root + the sum of the terms */
typedef struct address_sum {
    kp_value *root;
    term terms[MOST_TERMS];
    uint32_t count;
} address_sum;

static bool is_uniform(const kp_shapes *shapes, const kp_value *value)
{
    return kp_shape_is_uniform(kp_shape_of(shapes, value));
}

static bool is_varying(const kp_shapes *shapes, const kp_value *value)
{
    return kp_shape_of(shapes, value).kind == KP_SHAPE_VARYING;
}

static address_sum take_apart(const kp_shapes *shapes, kp_value *pointer)
{
    address_sum sum = {.root = pointer};

    while (kp_defined_by(sum.root, KP_OP_ADDRESS) && !is_uniform(shapes, sum.root) &&
           sum.count < MOST_TERMS) {
        term *next = &sum.terms[sum.count++];
        next->index = kp_address_index(sum.root->op, &next->is_signed);
        next->scale = sum.root->op->immediate;
        sum.root = kp_operand(sum.root->op, 0);
    }
    return sum;
}

/* The largest power of two up to 8 that divides the scale of every term that differs by lane. */
static uint64_t common_scale(const kp_packer *p, const address_sum *sum)
{
    uint64_t scales = 8;

    for (uint32_t i = 0; i < sum->count; i++)
        scales |= is_uniform(p->shapes, sum->terms[i].index) ? 0 : sum->terms[i].scale;
    return scales & -scales;
}

/* Gathers take one base and a vector of indices, and do best with 32-bit ones. */
kp_value *kp_pack_pointers(kp_packer *p, kp_value *old)
{
    address_sum sum = take_apart(p->shapes, old);
    if (!is_uniform(p->shapes, sum.root) || sum.count == 0)
        return kp_pack_vector(p, old);

    uint64_t scale = common_scale(p, &sum);
    kp_value *base = kp_pack_row(p, sum.root, 0);
    kp_value *total = NULL;
    kp_type type = kp_type_vector(kp_is_near_pointer(old->type) ? KP_I32 : KP_I64, p->lanes);
    for (uint32_t i = sum.count; i-- > 0;) {
        const term *t = &sum.terms[i];
        if (is_uniform(p->shapes, t->index)) {
            base = kp_build_address(&p->b, base, kp_pack_extended_row(p, t->index, 0, t->is_signed),
                                    t->scale);
            continue;
        }
        kp_value *index = kp_build_resize(&p->b, kp_pack_vector(p, t->index), type, t->is_signed);
        if (t->scale != scale)
            index = kp_build_binary_int(&p->b, KP_OP_MUL, index, t->scale / scale);
        total = total ? kp_build_binary(&p->b, KP_OP_ADD, total, index) : index;
    }
    return total ? kp_build_address(&p->b, base, total, scale) : kp_pack_vector(p, old);
}

typedef struct guesser {
    const kp_shapes *shapes;
    int budget;
} guesser;

static bool guess(guesser *g, const kp_value *value, int64_t *stride);

static bool is_small_constant(const guesser *g, const kp_value *value)
{
    enum { USUAL_COLUMNS = 8 };
    const kp_group *group = &g->shapes->group;
    uint64_t columns = group->rows ? group->columns : USUAL_COLUMNS;
    uint64_t constant;

    return kp_value_as_uint(value, &constant) && constant < 2 * columns;
}

static bool guess_binary(guesser *g, const kp_op *op, int64_t x, int64_t y, int64_t *stride)
{
    int64_t constant = 0;
    bool is_constant = kp_value_as_int(kp_operand(op, 1), &constant);

    *stride = x ? x : y;
    if (x == 0 && y == 0)
        return true;
    switch (op->kind) {
    case KP_OP_ADD:
        return !__builtin_add_overflow(x, y, stride);
    case KP_OP_SUB:
        return !__builtin_sub_overflow(x, y, stride);
    case KP_OP_ADDRESS:
        return !__builtin_mul_overflow(y, op->immediate, &y) &&
               !__builtin_add_overflow(x, y, stride);
    case KP_OP_MUL:
        return is_constant && !__builtin_mul_overflow(x, constant, stride);
    case KP_OP_SHL:
        return is_constant && (uint64_t)constant < 32 &&
               !__builtin_mul_overflow(x, INT64_C(1) << constant, stride);
    case KP_OP_SMIN:
    case KP_OP_SMAX:
    case KP_OP_UMIN:
    case KP_OP_UMAX:
    case KP_OP_SELECT:
        return x == y || x == 0 || y == 0;
    case KP_OP_AND:
    case KP_OP_OR:
    case KP_OP_XOR:
    case KP_OP_SREM:
    case KP_OP_UREM:
        return (x == 0 || y == 0) && !is_small_constant(g, kp_operand(op, 1));
    case KP_OP_SDIV:
    case KP_OP_UDIV:
        *stride = 0;
        return y == 0 && !is_small_constant(g, kp_operand(op, 1));
    case KP_OP_SSHR:
    case KP_OP_USHR:
        *stride = 0;
        return y == 0 && (!is_constant || constant > __builtin_ctz(g->shapes->group.columns));
    default:
        return false;
    }
}

static bool guess(guesser *g, const kp_value *value, int64_t *stride)
{
    const kp_op *op = value->op;
    int64_t x;
    int64_t y;

    *stride = kp_shape_of(g->shapes, value).stride;
    if (!is_varying(g->shapes, value))
        return true;
    if (g->budget-- <= 0 || kp_type_is_float(value->type))
        return false;
    if (!op) {
        /* A loop's variable: as it starts, so it probably goes on. */
        const kp_op *loop = value->region->owner;
        if (loop->kind == KP_OP_FOR)
            return guess(g, kp_operand(loop, value->index ? value->index + 2 : 0), stride);
        if (value->region == loop->regions[0])
            return guess(g, kp_operand(loop, value->index), stride);
        return guess(g, kp_operand(loop->regions[0]->last, value->index + 1), stride);
    }
    if (op->kind == KP_OP_LOAD && kp_type_space(kp_operand(op, 0)->type) == KP_SPACE_PRIVATE) {
        /* Most likely a thread's position, kept across a barrier. */
        *stride = kp_type_is_pointer(value->type) ? (int64_t)sizeof(float) : 1;
        return true;
    }
    if (op->kind == KP_OP_IF)
        return guess(g, kp_operand(op->regions[0]->last, value->index), &x) &&
               guess(g, kp_operand(op->regions[1]->last, value->index), &y) &&
               (*stride = x ? x : y, x == y || x == 0 || y == 0);
    if (!kp_has_trait(op, KP_TRAIT_LANEWISE))
        return false;
    if (op->operand_count == 1)
        return guess(g, kp_operand(op, 0), stride);
    return guess(g, kp_operand(op, op->operand_count - 2), &x) &&
           guess(g, kp_operand(op, op->operand_count - 1), &y) && guess_binary(g, op, x, y, stride);
}

bool kp_likely_stride(const kp_shapes *shapes, const kp_value *pointer, int64_t *stride)
{
    return guess(&(guesser){shapes, GUESS_BUDGET}, pointer, stride);
}

static void require(kp_packer *p, kp_value **check, kp_value *condition)
{
    *check = *check ? kp_build_binary(&p->b, KP_OP_AND, *check, condition) : condition;
}

/* Gives the first value of each row and the stride, and checks that the running lanes agree. */
static int64_t speculate_rows(kp_packer *p, kp_value *old, kp_value **first, kp_value **check)
{
    int64_t stride = kp_shape_of(p->shapes, old).stride;

    if (!is_varying(p->shapes, old)) {
        for (uint32_t row = 0; row < p->rows; row++)
            first[row] = kp_pack_row(p, old, row);
        return stride;
    }
    kp_likely_stride(p->shapes, old, &stride);
    kp_value *actual = kp_pack_vector(p, old);
    for (uint32_t row = 0; row < p->rows; row++)
        first[row] = kp_build_extract(&p->b, actual, row * p->columns);

    kp_value *expected = kp_pack_spread(p, first, stride);
    if (kp_type_is_pointer(old->type)) {
        kp_type numbers = kp_type_vector(KP_I64, p->lanes);
        actual = kp_build_cast(&p->b, KP_OP_POINTER_TO_INT, actual, numbers);
        expected = kp_build_cast(&p->b, KP_OP_POINTER_TO_INT, expected, numbers);
    }
    kp_value *wrong = kp_pack_running(p, kp_build_compare(&p->b, KP_NE, actual, expected));
    require(p, check, kp_build_compare_int(&p->b, KP_EQ, kp_pack_bits(p, wrong), 0));
    return stride;
}

static void require_no_wrap(kp_packer *p, kp_value *first, int64_t stride, bool is_signed,
                            kp_value **check)
{
    uint32_t bits = kp_type_bits(first->type);
    uint64_t lowest = is_signed ? UINT64_C(1) << (bits - 1) : 0;
    uint64_t span = (uint64_t)stride * (p->columns - 1);

    if (stride > 0)
        require(p, check,
                kp_build_compare_int(&p->b, is_signed ? KP_SLE : KP_ULE, first, lowest - 1 - span));
    else if (stride < 0)
        require(p, check,
                kp_build_compare_int(&p->b, is_signed ? KP_SGE : KP_UGE, first, lowest - span));
}

static void speculate_term(kp_packer *p, const term *t, kp_pack_rows *rows, kp_value **check)
{
    kp_value *first[KP_MOST_ROWS];
    kp_shape shape = kp_shape_of(p->shapes, t->index);
    bool is_exact = kp_shape_extension(p->shapes, t->index, t->is_signed) != KP_EXTEND_MAY_WRAP;
    int64_t stride = speculate_rows(p, t->index, first, check);

    if (stride > INT32_MAX / KP_MOST_LANES || stride < INT32_MIN / KP_MOST_LANES)
        require(p, check, kp_build_zero(&p->b, KP_I1));
    for (uint32_t row = 0; row < p->rows; row++) {
        if (!is_exact && first[row]->type != KP_I64 && !kp_is_near_pointer(rows->first[row]->type))
            require_no_wrap(p, first[row], stride, t->is_signed, check);
        kp_value *index = is_exact ? kp_pack_extended_row(p, t->index, row, t->is_signed)
                                   : kp_build_resize(&p->b, first[row], KP_I64, t->is_signed);
        rows->first[row] = kp_build_address(&p->b, rows->first[row], index, t->scale);
    }
    rows->stride = (int64_t)((uint64_t)rows->stride + (uint64_t)stride * t->scale);
    rows->per_row |= shape.per_row || shape.kind == KP_SHAPE_VARYING;
}

kp_value *kp_pack_speculate(kp_packer *p, kp_value *pointer, kp_pack_rows *rows)
{
    address_sum sum = take_apart(p->shapes, pointer);
    kp_shape root = kp_shape_of(p->shapes, sum.root);
    kp_value *check = NULL;

    rows->stride = speculate_rows(p, sum.root, rows->first, &check);
    rows->per_row = root.per_row || root.kind == KP_SHAPE_VARYING;
    for (uint32_t i = sum.count; i-- > 0;)
        speculate_term(p, &sum.terms[i], rows, &check);
    return check ? check : kp_build_int(&p->b, KP_I1, 1);
}
