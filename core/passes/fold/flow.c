/* Rules for branches and loops. */
#include "passes/fold/fold.h"

enum { MAX_SPECULATED_OPS = 8, MAX_OPS_BETWEEN_BRANCHES = 8, MAX_ADDRESS_OPS = 16 };

/* Puts a region's ops in the place of its owner, whose results become the terminator's last
 * operands. */
static bool replace_with_region(kp_folder *f, kp_op *op, kp_region *region)
{
    uint32_t first = region->last->operand_count - op->result_count;

    kp_build_splice(f->b, region);
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_value_replace_uses(op->results[i], kp_operand(region->last, first + i));
    kp_op_erase(op);
    return true;
}

/* Whether a terminator's operand can be had before the op that owns the region. */
static bool is_at_hand(const kp_value *value, const kp_region *region)
{
    return kp_value_region(value) != region || kp_is_constant(value) ||
           kp_defined_by(value, KP_OP_UNDEFINED);
}

static kp_value *fetch(kp_folder *f, kp_value *value)
{
    uint64_t bits;

    if (kp_value_as_uint(value, &bits))
        return kp_build_int(f->b, value->type, bits);
    return kp_defined_by(value, KP_OP_UNDEFINED) ? kp_build_undefined(f->b, value->type) : value;
}

/* Branches */

static bool decide_branch(kp_folder *f, kp_op *op)
{
    kp_value *condition = kp_operand(op, 0);

    if (kp_is_constant(condition))
        return replace_with_region(f, op, op->regions[kp_has_bits(condition, 0)]);
    if (!kp_complement_of(condition))
        return false;

    kp_region *yes = op->regions[0];
    op->regions[0] = op->regions[1];
    op->regions[1] = yes;
    kp_op_set_operand(op, 0, kp_complement_of(condition));
    return true;
}

static bool select_results(kp_folder *f, kp_op *op)
{
    kp_op *yes = op->regions[0]->last;
    kp_op *no = op->regions[1]->last;
    uint32_t count = op->result_count;

    for (uint32_t i = count; i-- > 0;) {
        if (op->results[i]->uses) {
            if (!is_at_hand(kp_operand(yes, i), yes->parent) ||
                !is_at_hand(kp_operand(no, i), no->parent))
                continue;
            kp_value *x = fetch(f, kp_operand(yes, i));
            kp_value *y = fetch(f, kp_operand(no, i));
            kp_value_replace_uses(op->results[i], kp_build_select(f->b, kp_operand(op, 0), x, y));
        }
        kp_op_remove_operand(yes, i);
        kp_op_remove_operand(no, i);
        kp_op_remove_result(op, i);
    }
    return op->result_count < count;
}

static bool is_cheap(const kp_op *op)
{
    return op->region_count == 0 && !kp_op_effects(op) && !kp_has_trait(op, KP_TRAIT_COSTLY);
}

static bool run_both_arms(kp_folder *f, kp_op *op)
{
    int cost = 0;

    for (uint32_t i = 0; i < 2; i++) {
        for (const kp_op *inner = op->regions[i]->first; inner->next; inner = inner->next) {
            cost += inner->operand_count > 0 && inner->kind != KP_OP_BROADCAST;
            if (!is_cheap(inner) || cost > MAX_SPECULATED_OPS)
                return false;
        }
    }
    kp_build_splice(f->b, op->regions[0]);
    kp_build_splice(f->b, op->regions[1]);
    select_results(f, op);
    kp_op_erase(op);
    return true;
}

/* The nearest earlier branch, if it has this one's condition and all between can move above it. */
static kp_op *twin_before(const kp_op *op)
{
    kp_op *twin = op->previous;

    for (int i = 0; twin && is_cheap(twin) && i < MAX_OPS_BETWEEN_BRANCHES; i++)
        twin = twin->previous;
    if (!twin || twin->kind != KP_OP_IF || kp_operand(twin, 0) != kp_operand(op, 0))
        return NULL;
    for (const kp_op *between = twin->next; between != op; between = between->next) {
        for (uint32_t i = 0; i < between->operand_count; i++) {
            if (kp_operand(between, i)->op == twin)
                return NULL;
        }
    }
    return twin;
}

/* Inside `arm`, the results of the branch that `end` belongs to are the operands of `end`. */
static void forward_results(const kp_op *end, const kp_region *arm)
{
    KP_EACH_OP (op, arm) {
        for (uint32_t i = 0; i < op->operand_count; i++) {
            const kp_value *operand = kp_operand(op, i);
            if (operand->op == end->parent->owner)
                kp_op_set_operand(op, i, kp_operand(end, operand->index));
        }
        for (uint32_t i = 0; i < op->region_count; i++)
            forward_results(end, op->regions[i]);
    }
}

static bool merge_branches(kp_folder *f, kp_op *op)
{
    kp_op *twin = twin_before(op);
    kp_op *old_ends[2];

    if (!twin)
        return false;
    kp_builder above = kp_before(twin);
    while (twin->next != op)
        kp_build_move(&above, twin->next);

    for (uint32_t arm = 0; arm < 2; arm++) {
        kp_op *end = twin->regions[arm]->last;
        kp_builder b = kp_before(end);
        old_ends[arm] = end->previous;
        forward_results(end, op->regions[arm]);
        kp_build_splice(&b, op->regions[arm]);
        for (uint32_t i = 0; i < op->result_count; i++)
            kp_op_add_operand(end, kp_operand(op->regions[arm]->last, i));
    }
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_value_replace_uses(op->results[i], kp_op_add_result(twin, op->results[i]->type));
    kp_op_erase(op);

    for (uint32_t arm = 0; arm < 2; arm++)
        kp_fold_region(f, twin->regions[arm], old_ends[arm]);
    f->resume_after = twin->previous;
    return true;
}

/* Whether the arms work out one value, with cheap ops alone. */
static bool agree(const kp_op *branch, const kp_value *x, const kp_value *y, int *budget)
{
    if (!x->op || !y->op || x->op->parent != branch->regions[0] ||
        y->op->parent != branch->regions[1])
        return x == y;
    if (--*budget < 0 || !is_cheap(x->op) || x->op->kind != y->op->kind || x->type != y->type ||
        x->op->result_count != 1 || x->op->immediate != y->op->immediate ||
        x->op->flags != y->op->flags || x->op->operand_count != y->op->operand_count ||
        (!x->op->operand_count && !kp_is_constant(x)) ||
        !kp_attributes_equal(&x->op->attributes, &y->op->attributes))
        return false;
    for (uint32_t i = 0; i < x->op->operand_count; i++) {
        if (!agree(branch, kp_operand(x->op, i), kp_operand(y->op, i), budget))
            return false;
    }
    return true;
}

static void hoist(kp_folder *f, const kp_region *arm, const kp_value *value)
{
    if (!value->op || value->op->parent != arm)
        return;
    for (uint32_t i = 0; i < value->op->operand_count; i++)
        hoist(f, arm, kp_operand(value->op, i));
    kp_build_move(f->b, value->op);
}

/* Arms that both end with a store to one place only choose its value. */
static bool merge_stores(kp_folder *f, kp_op *op)
{
    kp_op *yes = op->regions[0]->last->previous;
    kp_op *no = op->regions[1]->last->previous;

    if (!yes || !no || yes->kind != KP_OP_STORE || no->kind != KP_OP_STORE || yes->flags ||
        no->flags || yes->immediate != no->immediate ||
        kp_operand(yes, 0)->type != kp_operand(no, 0)->type ||
        !agree(op, kp_operand(yes, 1), kp_operand(no, 1), &(int){MAX_ADDRESS_OPS}))
        return false;

    kp_builder after = kp_after(op);
    hoist(f, op->regions[0], kp_operand(yes, 1));
    kp_op_add_operand(yes->next, kp_operand(yes, 0));
    kp_op_add_operand(no->next, kp_operand(no, 0));
    kp_op_set_operand(yes, 0, kp_op_add_result(op, kp_operand(no, 0)->type));
    kp_build_move(&after, yes);
    kp_op_erase(no);
    return true;
}

/* Counted loops */

/* Bounds on upper - lower. */
static kp_interval span_of(const kp_folder *f, const kp_op *loop)
{
    const kp_value *lower = kp_operand(loop, 0);
    const kp_op *sum = kp_defined_by(kp_operand(loop, 1), KP_OP_ADD);
    kp_interval from = kp_fold_facts(f, loop, 0).as_signed;
    kp_interval to = kp_fold_facts(f, loop, 1).as_signed;

    if (lower == kp_operand(loop, 1))
        return (kp_interval){0, 0};
    if (sum && (sum->flags & KP_FLAG_NO_SIGNED_WRAP) && kp_operand(sum, 0) == lower)
        return kp_fold_facts(f, sum, 1).as_signed;
    return (kp_interval){to.low - from.high, to.high - from.low};
}

/* A loop that never repeats is a branch. */
static bool runs_at_most_once(kp_folder *f, kp_op *op)
{
    kp_interval span = span_of(f, op);
    kp_region *body = op->regions[0];

    if (span.high > kp_wide_max(kp_fold_facts(f, op, 2).as_signed.low, 1))
        return false;

    kp_value *runs = span.low > 0 || span.high <= 0
                         ? kp_build_int(f->b, KP_I1, span.low > 0)
                         : kp_build_compare(f->b, KP_SLT, kp_operand(op, 0), kp_operand(op, 1));
    kp_op *branch = kp_build_if(f->b, runs);
    kp_builder yes = kp_at_end(branch->regions[0]);
    kp_builder no = kp_at_end(branch->regions[1]);
    kp_op *skip = kp_build_yield(&no, 0, NULL);

    kp_value_replace_uses(body->arguments[0], kp_operand(op, 0));
    for (uint32_t i = 0; i < op->result_count; i++) {
        kp_value_replace_uses(body->arguments[i + 1], kp_operand(op, KP_FOR_BOUNDS + i));
        kp_op_add_operand(skip, kp_operand(op, KP_FOR_BOUNDS + i));
        kp_value_replace_uses(op->results[i], kp_op_add_result(branch, op->results[i]->type));
    }
    while (body->first)
        kp_build_move(&yes, body->first);
    kp_op_erase(op);
    return true;
}

static bool stays(const kp_value *next, const kp_value *carried, const kp_value *initial)
{
    return next == carried || kp_are_equal(next, initial) || kp_defined_by(next, KP_OP_UNDEFINED);
}

static bool drop_unchanging_from_for(kp_folder *f, kp_op *op)
{
    kp_region *body = op->regions[0];
    uint32_t count = op->result_count;

    (void)f;
    for (uint32_t i = count; i-- > 0;) {
        kp_value *initial = kp_operand(op, KP_FOR_BOUNDS + i);
        if (!stays(kp_operand(body->last, i), body->arguments[i + 1], initial))
            continue;
        kp_value_replace_uses(body->arguments[i + 1], initial);
        kp_value_replace_uses(op->results[i], initial);
        kp_op_remove_operand(body->last, i);
        kp_op_remove_operand(op, KP_FOR_BOUNDS + i);
        kp_region_remove_argument(body, i + 1);
        kp_op_remove_result(op, i);
    }
    return op->result_count < count;
}

/* Other loops */

static bool never_repeats(kp_folder *f, kp_op *op)
{
    kp_region *head = op->regions[0];

    if (!kp_has_bits(kp_operand(head->last, 0), 0))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++)
        kp_value_replace_uses(head->arguments[i], kp_operand(op, i));
    return replace_with_region(f, op, head);
}

static bool drop_unchanging_from_while(kp_folder *f, kp_op *op)
{
    kp_region *head = op->regions[0];
    kp_region *body = op->regions[1];
    uint32_t count = op->operand_count;

    (void)f;
    for (uint32_t i = count; i-- > 0;) {
        const kp_value *next = kp_operand(body->last, i);
        if (!next->op && next->region == body)
            next = kp_operand(head->last, next->index + 1);
        if (!stays(next, head->arguments[i], kp_operand(op, i)))
            continue;
        kp_value_replace_uses(head->arguments[i], kp_operand(op, i));
        kp_op_remove_operand(body->last, i);
        kp_op_remove_operand(op, i);
        kp_region_remove_argument(head, i);
    }
    return op->operand_count < count;
}

/* What the first region passes on need not go through the loop if it comes from outside, or if
 * it is the condition, which is true in the body and false afterwards. */
static bool drop_known_forwarded(kp_folder *f, kp_op *op)
{
    kp_op *end = op->regions[0]->last;
    kp_region *body = op->regions[1];
    uint32_t count = op->result_count;

    for (uint32_t i = count; i-- > 0;) {
        kp_value *forwarded = kp_operand(end, i + 1);
        bool is_condition = forwarded == kp_operand(end, 0);
        if (!is_condition && !is_at_hand(forwarded, end->parent))
            continue;
        kp_value *inside = is_condition ? kp_build_int(f->b, KP_I1, 1) : fetch(f, forwarded);
        kp_value_replace_uses(body->arguments[i], inside);
        kp_value_replace_uses(op->results[i], is_condition ? kp_build_zero(f->b, KP_I1) : inside);
        kp_op_remove_operand(end, i + 1);
        kp_region_remove_argument(body, i);
        kp_op_remove_result(op, i);
    }
    return op->result_count < count;
}

kp_fold_rules kp_fold_flow = {
    [KP_OP_IF] = {decide_branch, select_results, run_both_arms, merge_branches, merge_stores},
    [KP_OP_FOR] = {runs_at_most_once, drop_unchanging_from_for},
    [KP_OP_WHILE] = {never_repeats, drop_unchanging_from_while, drop_known_forwarded},
};
