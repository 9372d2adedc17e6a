/* Reductions as `reduce`, or where they sum products whose factors share only some axes, as
 * `dot_general`. */
#include "raise/cost.h"
#include "raise/emit.h"

enum { MOST_FACTORS = 8, MOST_SUMMANDS = 64, HIGHEST_PRECISION = 2, LEAST_SAVING = 3 };
enum { WAIT_FOR_DEVICE = 10 }; /* in launches */

typedef struct product {
    kp_term *factors[MOST_FACTORS];
    uint32_t count;
} product;

static kp_kind multiplication(kp_type type)
{
    return kp_type_is_float(type) ? KP_OP_FMUL : KP_OP_MUL;
}

/* `room` is how many factors it may become. */
static void factorize(kp_algebra *a, kp_term *term, product *p, uint32_t room)
{
    kp_term **x = term->operands.at;
    uint32_t before = p->count;

    if (room > 1 && kp_term_is(term, multiplication(term->type))) {
        factorize(a, x[0], p, room - 1);
        factorize(a, x[1], p, room - (p->count - before));
    } else if (room > 1 && kp_term_is(term, KP_OP_FEXT) && kp_term_is(x[0], KP_OP_FMUL)) {
        for (int i = 0; i < 2; i++)
            p->factors[p->count++] =
                kp_apply(a, KP_OP_FEXT, 0, 0, term->type, KP_TERMS(x[0]->operands.at[i]));
    } else if (room > 1 && kp_term_is(term, KP_OP_FNEG)) {
        p->factors[p->count++] = kp_constant(a, term->type, kp_float_to_bits(term->type, -1));
        factorize(a, x[0], p, room - 1);
    } else {
        p->factors[p->count++] = term;
    }
}

static kp_term *multiply(kp_algebra *a, const product *p, uint32_t chosen)
{
    kp_type type = p->factors[0]->type;
    kp_term *result = kp_identity(a, multiplication(type), type);

    for (uint32_t i = 0; i < p->count; i++) {
        if (chosen >> i & 1)
            result = kp_combine(a, multiplication(type), result, p->factors[i]);
    }
    return result;
}

/* The two sides of a dot, and what scales its result. */
typedef struct sides {
    kp_term *left;
    kp_term *right;
    kp_term *scale;
    bool is_lopsided; /* only the left one is masked */
} sides;

/* Zero times what the kernel never read could be a NaN, so both sides are masked, unless that would
 * make the right one much larger. Returns their size, or `whole` twice if a dot saves nothing. */
static double mask_sides(kp_algebra *a, kp_box box, double whole, sides *s)
{
    kp_term *zero = kp_constant(a, box.value->type, 0);
    kp_term *left = kp_select(a, box.mask, s->left, zero);
    kp_term *right = kp_select(a, box.mask, s->right, zero);
    double both = kp_points(left->axes) + kp_points(right->axes);
    double one = kp_points(left->axes) + kp_points(s->right->axes);

    s->is_lopsided = LEAST_SAVING * one <= both;
    if (!s->is_lopsided && both >= whole && kp_points(s->left->axes) < whole &&
        kp_points(s->right->axes) < whole && box.mask != a->yes)
        return 2 * whole;
    s->left = left;
    s->right = s->is_lopsided ? s->right : right;
    if (!kp_terms_within(box.axes, s->left->axes) || !kp_terms_within(box.axes, s->right->axes))
        return 2 * whole;
    return s->is_lopsided ? one : both;
}

/* Chooses the smallest sides. False if a dot would save nothing. */
static bool find_sides(kp_algebra *a, kp_box box, sides *found)
{
    double whole = kp_points(kp_terms_join(a, box.value->axes, box.mask->axes));
    double least = 2 * whole;
    product p = {0};
    uint32_t inner = 0;

    factorize(a, box.value, &p, MOST_FACTORS);
    for (uint32_t i = 0; i < p.count; i++)
        inner |= (box.mask != a->yes || kp_terms_meet(p.factors[i]->axes, box.axes)) << i;
    for (uint32_t left = 1; left < inner; left++) {
        if (left & ~inner)
            continue;
        sides each = {multiply(a, &p, left), multiply(a, &p, inner & ~left),
                      .scale = multiply(a, &p, ~inner)};
        double size = mask_sides(a, box, whole, &each);
        if (size < least) {
            least = size;
            *found = each;
        }
    }
    return least < 2 * whole;
}

static void set_places(kp_value *dot, const char *name, kp_terms wanted, kp_terms axes)
{
    kp_sizes places = {0};

    for (uint32_t i = 0; i < wanted.count; i++) {
        for (uint32_t j = 0; j < axes.count; j++) {
            if (axes.at[j] == wanted.at[i])
                kp_sizes_add(&places, j);
        }
    }
    kp_hlo_set_list(dot, name, KP_LIST_OF(places));
}

/* Matrix units take small floats as they are. */
static void keep_narrow(sides *s)
{
    if (s->left->type == KP_F32 && kp_term_is(s->left, KP_OP_FEXT) &&
        kp_term_is(s->right, KP_OP_FEXT) &&
        s->left->operands.at[0]->type == s->right->operands.at[0]->type) {
        s->left = s->left->operands.at[0];
        s->right = s->right->operands.at[0];
    }
}

static kp_spread emit_dot(kp_emitter *e, kp_terms summed, sides s)
{
    kp_algebra *a = e->a;
    kp_type type = s.left->type;
    kp_terms free = kp_dimensions(
        e, kp_terms_without(a, kp_terms_join(a, s.left->axes, s.right->axes), summed));

    keep_narrow(&s);
    /* The result then has the order in which it is stored. */
    bool swaps = free.count && !kp_terms_have(s.right->axes, free.at[free.count - 1]);
    kp_spread left = kp_emit(e, swaps ? s.right : s.left);
    kp_spread right = kp_emit(e, swaps ? s.left : s.right);
    kp_terms rows = kp_terms_without(a, left.axes, right.axes);
    kp_terms columns = kp_terms_without(a, right.axes, left.axes);
    kp_terms batch = kp_terms_without(a, kp_terms_without(a, left.axes, rows), summed);
    kp_terms axes = kp_terms_join(a, kp_terms_join(a, batch, rows), columns);
    kp_value *dot = kp_hlo_op(e->b, KP_OP_HLO_DOT_GENERAL, kp_type_over(e, type, axes),
                              KP_VALUES(left.value, right.value));

    summed = kp_terms_without(a, kp_terms_without(a, left.axes, rows), batch);
    set_places(dot, "lhs_batching_dimensions", batch, left.axes);
    set_places(dot, "rhs_batching_dimensions", batch, right.axes);
    set_places(dot, "lhs_contracting_dimensions", summed, left.axes);
    set_places(dot, "rhs_contracting_dimensions", summed, right.axes);
    kp_hlo_set_list(dot, "precision_config",
                    (kp_list){(int64_t[]){HIGHEST_PRECISION, HIGHEST_PRECISION}, 2});
    e->has_product = true;
    e->launches++;
    e->cost +=
        KP_PRODUCT_COST * kp_points(axes) * kp_points(summed) +
        KP_TRAFFIC_COST * (kp_points(left.axes) + kp_points(right.axes) + 2 * kp_points(axes));
    return (kp_spread){dot, axes};
}

static kp_value *fold(kp_emitter *e, kp_kind kind, kp_spread x, kp_terms kept)
{
    kp_type type = kp_tensor_element(x.value->type);
    kp_value *identity = kp_emit_over(e, kp_identity(e->a, kind, type), (kp_terms){0});
    kp_value *result = kp_hlo_op(e->b, KP_OP_HLO_REDUCE, kp_type_over(e, type, kept),
                                 KP_VALUES(x.value, identity));

    set_places(result, "dimensions", kp_terms_without(e->a, x.axes, kept), x.axes);
    kp_emit_combiner(e, result->op, kind);
    return result;
}

static kp_spread emit_reduce(kp_emitter *e, kp_kind kind, kp_box box, kp_terms free)
{
    kp_term *identity = kp_identity(e->a, kind, box.value->type);
    kp_term *value = kp_select(e->a, box.mask, box.value, identity);
    kp_terms axes = kp_dimensions(e, kp_terms_join(e->a, free, box.axes));
    kp_spread spread = kp_emit(e, value);

    axes = spread.axes.count == axes.count ? spread.axes : axes;
    free = kp_terms_without(e->a, axes, box.axes);
    e->launches++;
    e->cost += kp_points(axes) * kp_load_cost(KP_SPACE_GLOBAL);
    return (kp_spread){fold(e, kind, (kp_spread){kp_align(e, spread, axes), axes}, free), free};
}

/* The sum of a lopsided dot, product by product. Its terms must have been emitted. */
static kp_value *sum_under_mask(kp_emitter *e, kp_box box, sides s, kp_terms kept)
{
    kp_terms axes = kp_terms_join(e->a, kept, box.axes);
    kp_term op = {.kind = KP_OP_FMUL, .type = s.left->type};
    kp_value *factors[] = {kp_emit_over(e, s.left, axes), kp_emit_over(e, s.right, axes)};
    kp_value *choices[] = {kp_emit_over(e, box.mask, axes), kp_emit_elements(e, &op, factors, 2),
                           kp_emit_over(e, kp_constant(e->a, op.type, 0), axes)};

    op.kind = KP_OP_SELECT;
    return fold(e, KP_OP_FADD, (kp_spread){kp_emit_elements(e, &op, choices, 3), axes}, kept);
}

/* A lopsided dot of floats is right only if its right side is finite, which is tested as it runs.
 */
static kp_spread guard_dot(kp_emitter *e, kp_box box, sides s, kp_spread dot)
{
    kp_algebra *a = e->a;
    kp_term *zeros = kp_apply(a, KP_OP_FSUB, 0, 0, s.right->type, KP_TERMS(s.right, s.right));
    kp_term *sum =
        kp_reduce(a, KP_OP_FADD, (kp_box){kp_dimensions(e, zeros->axes), a->yes, NULL, zeros});
    kp_term *is_finite = kp_apply(a, KP_OP_FCOMPARE, KP_FLOAT_ORD, 0, KP_I1, KP_TERMS(sum, sum));
    kp_value *condition = kp_emit_over(e, is_finite, (kp_terms){0});
    kp_builder *outside = e->b;

    kp_emit(e, s.left);
    kp_emit(e, box.mask);
    kp_value *result = kp_hlo_op(e->b, KP_OP_HLO_IF, dot.value->type, 1, &condition);
    for (int i = 0; i < 2; i++) {
        kp_builder inside = kp_at_end(kp_op_add_region(result->op));
        e->b = &inside;
        kp_value *value = i ? sum_under_mask(e, box, s, dot.axes) : dot.value;
        kp_build_op(&inside, KP_OP_HLO_RETURN, 1, &value);
    }
    e->b = outside;
    e->launches += WAIT_FOR_DEVICE;
    return (kp_spread){result, dot.axes};
}

static bool is_split(const kp_term *value, kp_kind add)
{
    return kp_term_is(value, add) || kp_term_is(value, add == KP_OP_FADD ? KP_OP_FSUB : KP_OP_SUB);
}

/* Whether it is a sum of products, each of which would be a dot. */
static bool is_sum_of_dots(kp_algebra *a, kp_kind add, kp_box box, uint32_t *room)
{
    kp_term **x = box.value->operands.at;
    sides s;

    if (!*room)
        return false;
    --*room;
    if (box.value->form == KP_TERM_REDUCE && box.value->kind == add) {
        kp_term *whole = kp_reduce(a, add, box);
        return whole->form == KP_TERM_REDUCE && find_sides(a, kp_box_of(whole), &s);
    }
    if (!is_split(box.value, add))
        return find_sides(a, box, &s);
    return is_sum_of_dots(a, add, (kp_box){box.axes, box.mask, NULL, x[0]}, room) &&
           is_sum_of_dots(a, add, (kp_box){box.axes, box.mask, NULL, x[1]}, room);
}

kp_spread kp_emit_reduction(kp_emitter *e, const kp_term *reduction)
{
    kp_algebra *a = e->a;
    kp_box box = kp_box_of(reduction);
    kp_kind kind = reduction->kind;
    uint32_t room = 2 * MOST_SUMMANDS;
    sides s = {0};

    if ((kind != KP_OP_FADD && kind != KP_OP_ADD) || reduction->type == KP_I1 ||
        !is_sum_of_dots(a, kind, box, &room))
        return emit_reduce(e, kind, box, reduction->axes);

    kp_terms axes = kp_dimensions(e, reduction->axes);
    kp_term *rolled = kp_reroll(a, kind, box);
    if (rolled)
        return (kp_spread){kp_emit_over(e, rolled, axes), axes};
    if (is_split(box.value, kind)) {
        kp_term *parts[2];
        for (int i = 0; i < 2; i++)
            parts[i] =
                kp_reduce(a, kind, (kp_box){box.axes, box.mask, NULL, box.value->operands.at[i]});
        return (kp_spread){
            kp_emit_over(
                e, kp_apply(a, box.value->kind, 0, 0, reduction->type, (kp_terms){parts, 2}), axes),
            axes};
    }
    if (!find_sides(a, box, &s) || !s.left)
        return emit_reduce(e, kind, box, reduction->axes);

    kp_spread dot = emit_dot(e, box.axes, s);
    if (s.is_lopsided && kind == KP_OP_FADD)
        dot = guard_dot(e, box, s, dot);
    axes = dot.axes.count == axes.count ? dot.axes : axes;

    kp_value *operands[] = {kp_align(e, dot, axes), kp_emit_over(e, s.scale, axes)};
    kp_term scaling = {.kind = multiplication(reduction->type), .type = reduction->type};
    if (s.scale == kp_identity(a, scaling.kind, scaling.type))
        return (kp_spread){operands[0], axes};
    return (kp_spread){kp_emit_elements(e, &scaling, operands, 2), axes};
}
