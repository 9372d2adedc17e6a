/* Reductions: finds them in what a loop carries, and brings nested ones into one box. */
#include "ir/evaluate.h"
#include "raise/term.h"

bool kp_is_associative(kp_kind kind)
{
    return kp_op_table[kind].traits & KP_TRAIT_COMMUTES &&
           !(kp_op_table[kind].traits & KP_TRAIT_TENSOR);
}

static bool is_idempotent(kp_kind kind)
{
    return kind != KP_OP_ADD && kind != KP_OP_MUL && kind != KP_OP_XOR && kind != KP_OP_FADD &&
           kind != KP_OP_FMUL;
}

kp_term *kp_identity(kp_algebra *a, kp_kind kind, kp_type type)
{
    /* A kernel starts its sums from +0. */
    return kp_constant(a, type, kind == KP_OP_FADD ? 0 : kp_identity_of(kind, type));
}

/* Tiles are padded with zeros: where both factors are padding, there is nothing to add. */
static bool absorb_padding(kp_algebra *a, kp_box *box, kp_term *zero)
{
    kp_term **factors = box->value->operands.at;

    for (int i = 0; i < 2; i++) {
        if (!kp_term_is(factors[i], KP_OP_SELECT) || factors[i]->operands.at[2] != zero)
            return false;
    }
    kp_terms left = kp_conjuncts(a, factors[0]->operands.at[0]);
    kp_terms right = kp_conjuncts(a, factors[1]->operands.at[0]);
    kp_terms common = kp_terms_without(a, left, kp_terms_without(a, left, right));
    kp_term *rest[2];
    if (!common.count)
        return false;
    for (int i = 0; i < 2; i++)
        rest[i] = kp_select(a, kp_all(a, kp_terms_without(a, i ? right : left, common)),
                            factors[i]->operands.at[1], zero);
    box->mask = kp_both(a, box->mask, kp_all(a, common));
    box->value = kp_combine(a, box->value->kind, rest[0], rest[1]);
    return true;
}

/* Moves guards and inner reductions from the value into the box. */
static bool absorb(kp_algebra *a, kp_kind kind, kp_box *box)
{
    kp_term *value = box->value;
    kp_term *identity = kp_identity(a, kind, value->type);
    kp_term **x = value->operands.at;

    if (kp_term_is(value, KP_OP_SELECT) && (x[1] == identity || x[2] == identity)) {
        box->mask = kp_both(a, box->mask, x[2] == identity ? x[0] : kp_not(a, x[0]));
        box->value = x[2] == identity ? x[1] : x[2];
        return true;
    }
    if (value->form == KP_TERM_REDUCE && value->kind == kind) {
        kp_terms inner = {x + 2, value->operands.count - 2};
        if (kp_terms_meet(inner, box->axes) || kp_terms_meet(inner, box->mask->axes) ||
            kp_terms_meet(inner, a->context->axes))
            return false;
        *box =
            (kp_box){kp_terms_join(a, box->axes, inner), kp_both(a, box->mask, x[0]), NULL, x[1]};
        return true;
    }
    return ((kind == KP_OP_FADD && kp_term_is(value, KP_OP_FMUL)) ||
            (kind == KP_OP_ADD && kp_term_is(value, KP_OP_MUL))) &&
           absorb_padding(a, box, identity);
}

kp_term *kp_reduce(kp_algebra *a, kp_kind kind, kp_box box)
{
    kp_type type = box.value->type;
    kp_term *identity = kp_identity(a, kind, type);

    do {
        while (!a->refusal && absorb(a, kind, &box))
            continue;
        kp_box_simplify(a, &box);
    } while (!a->refusal && absorb(a, kind, &box));

    if (box.mask == a->no || box.value == identity)
        return identity;
    if (!box.axes.count || (is_idempotent(kind) && !kp_terms_meet(box.axes, box.mask->axes) &&
                            !kp_terms_meet(box.axes, box.value->axes)))
        return kp_select(a, box.mask, box.value, identity);
    /* Each thread's maximum starts from the same bound, which need be taken only once. */
    if (is_idempotent(kind) && box.mask == a->yes && kp_term_is(box.value, kind) &&
        !kp_terms_meet(box.axes, box.value->operands.at[0]->axes)) {
        kp_term *start = box.value->operands.at[0];
        box.value = box.value->operands.at[1];
        return kp_combine(a, kind, start, kp_reduce(a, kind, box));
    }
    kp_terms operands = {
        (kp_term **)kp_arena_allocate(a->arena, box.axes.count + 2, sizeof(void *)),
        box.axes.count + 2};
    operands.at[0] = box.mask;
    operands.at[1] = box.value;
    for (uint32_t i = 0; i < box.axes.count; i++)
        operands.at[2 + i] = box.axes.at[i];
    return kp_intern(a,
                     (kp_term){KP_TERM_REDUCE, .kind = kind, .type = type, .operands = operands});
}

static bool carries(const kp_term *term, const kp_term *carried)
{
    uint64_t depth =
        carried->form == KP_TERM_CARRIED ? UINT64_C(1) << carried->number : carried->carried;
    return term->carried & depth;
}

/* For `if (x > best) best = x` and its like, which pass over a NaN in x; or 0. */
static kp_kind kind_of_contest(const kp_term *select, const kp_term *carried)
{
    kp_term **x = select->operands.at;

    if (!kp_term_is(x[0], KP_OP_FCOMPARE) || x[2] != carried || carries(x[1], carried))
        return 0;

    kp_term **compared = x[0]->operands.at;
    bool is_greater = x[0]->number == KP_FLOAT_OGT || x[0]->number == KP_FLOAT_OGE;
    if (!is_greater && x[0]->number != KP_FLOAT_OLT && x[0]->number != KP_FLOAT_OLE)
        return 0;
    if (compared[0] == x[1] && compared[1] == carried)
        return is_greater ? KP_OP_FMAX : KP_OP_FMIN;
    if (compared[0] == carried && compared[1] == x[1])
        return is_greater ? KP_OP_FMIN : KP_OP_FMAX;
    return 0;
}

typedef struct accumulation {
    kp_algebra *a;
    kp_term *carried;
    kp_kind kind;
    bool is_contest;
} accumulation;

static bool agrees(accumulation *c, kp_kind kind, bool is_contest)
{
    if (!c->kind) {
        c->kind = kind;
        c->is_contest = is_contest;
    }
    return c->kind == kind && c->is_contest == is_contest;
}

static kp_term *increment_of(accumulation *c, kp_term *value);

static kp_term *increment_of_select(accumulation *c, kp_term *value)
{
    kp_term **x = value->operands.at;
    kp_kind contest = kind_of_contest(value, c->carried);

    if (contest)
        return agrees(c, contest, true) ? x[1] : NULL;
    if (carries(x[0], c->carried))
        return NULL;

    kp_term *sides[] = {increment_of(c, x[1]), increment_of(c, x[2])};
    if (!sides[0] || !sides[1] || !c->kind)
        return NULL;
    for (int i = 0; i < 2; i++)
        sides[i] = sides[i] == c->carried ? kp_identity(c->a, c->kind, value->type) : sides[i];
    return kp_select(c->a, x[0], sides[0], sides[1]);
}

/* What is combined with the carried value to give `value`: itself for nothing; or NULL. */
static kp_term *increment_of(accumulation *c, kp_term *value)
{
    kp_algebra *a = c->a;
    kp_term **x = value->operands.at;
    kp_kind kind = value->kind;

    if (value == c->carried)
        return value;
    if (value->form != KP_TERM_OP || !carries(value, c->carried) || !kp_spend(a, 1))
        return NULL;
    if (kind == KP_OP_SELECT)
        return increment_of_select(c, value);

    kp_term *chain = x[0];
    kp_term *part;
    if (kind == KP_OP_FMA) {
        kind = KP_OP_FADD;
        chain = x[2];
        part = kp_combine(a, KP_OP_FMUL, x[0], x[1]);
    } else if (kind == KP_OP_FSUB) {
        kind = KP_OP_FADD;
        part = kp_apply(a, KP_OP_FNEG, 0, 0, value->type, KP_TERMS(x[1]));
    } else if (kind == KP_OP_SUB) {
        kind = KP_OP_ADD;
        part = kp_combine(a, KP_OP_MUL, x[1], kp_constant(a, value->type, UINT64_MAX));
    } else if (kp_is_associative(kind)) {
        chain = x[!carries(x[0], c->carried)];
        part = x[carries(x[0], c->carried)];
    } else {
        return NULL;
    }
    kp_term *before =
        !carries(part, c->carried) && agrees(c, kind, false) ? increment_of(c, chain) : NULL;
    if (!before)
        return NULL;
    return before == c->carried ? part : kp_combine(a, kind, before, part);
}

kp_term *kp_accumulate(kp_algebra *a, kp_box trips, kp_term *carried, kp_term *start)
{
    accumulation c = {.a = a, .carried = carried};

    /* A literal such as 0.5 makes each step one in f64. */
    if (kp_term_is(trips.value, KP_OP_FTRUNCATE) && trips.value->type == KP_F32 &&
        carried->type == KP_F32) {
        trips.value = trips.value->operands.at[0];
        kp_term *wide =
            kp_accumulate(a, trips, kp_apply(a, KP_OP_FEXT, 0, 0, KP_F64, KP_TERMS(carried)),
                          kp_apply(a, KP_OP_FEXT, 0, 0, KP_F64, KP_TERMS(start)));
        return wide ? kp_apply(a, KP_OP_FTRUNCATE, 0, 0, KP_F32, KP_TERMS(wide)) : NULL;
    }
    trips.value = carries(trips.mask, carried) ? NULL : increment_of(&c, trips.value);
    if (!trips.value || trips.value == carried)
        return trips.value ? start : NULL;

    kp_term *total = kp_reduce(a, c.kind, trips);
    if (!c.is_contest)
        return kp_combine(a, c.kind, start, total);
    uint64_t wins = c.kind == KP_OP_FMAX ? KP_FLOAT_OGT : KP_FLOAT_OLT;
    return kp_select(a, kp_apply(a, KP_OP_FCOMPARE, wins, 0, KP_I1, KP_TERMS(total, start)), total,
                     start);
}
