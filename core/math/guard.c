/* libclc computes every case of a function and selects among the results. Most inputs never need
 * the dear cases, such as the reduction of a huge angle, so those go behind a branch again. */
#include "math/library.h"

/* In simple ops. A branch must spare more than a test of all lanes and a missed prediction cost. */
enum { WORTH_A_BRANCH = 32, DEAR_OP_COST = 8 };

/* The ops of a region that one side of the selects on one condition alone needs. */
typedef struct arm {
    kp_region *region;
    kp_map *claimed; /* the uses that lie in the arm */
    kp_map *members;
    size_t cost;
} arm;

static size_t cost_of(const kp_op *op)
{
    if (op->kind == KP_OP_CONSTANT || op->kind == KP_OP_BITCAST)
        return 0;
    return op->kind == KP_OP_LOAD || kp_has_trait(op, KP_TRAIT_COSTLY) ? DEAR_OP_COST : 1;
}

/* Loads can move, because a library function reads nothing but constant tables. */
static void claim(arm *side, kp_use *use)
{
    kp_op *op = use->value->op;

    if (!op || op->parent != side->region || op->region_count > 0 || op->kind == KP_OP_CONSTANT ||
        (kp_op_effects(op) & ~KP_EFFECT_READS))
        return;
    kp_map_set(side->claimed, use, use);
    for (const kp_use *other = use->value->uses; other; other = other->next) {
        if (!kp_map_get(side->claimed, other))
            return;
    }
    kp_map_set(side->members, op, op);
    side->cost += cost_of(op);
    for (uint32_t i = 0; i < op->operand_count; i++)
        claim(side, &op->operands[i]);
}

static bool is_needed_by(const kp_op *op, const kp_map *later)
{
    for (const kp_use *use = op->results[0]->uses; use; use = use->next) {
        const kp_op *user = use->op;
        while (user->parent != op->parent)
            user = user->parent->owner;
        if (kp_map_get(later, user))
            return true;
    }
    return false;
}

/* `last`, and the earlier selects on its condition that can wait until it. */
static kp_op **gather_selects(kp_op *last)
{
    const kp_value *condition = kp_operand(last, 0);
    kp_op **selects = NULL;

    KP_PUSH(selects, last);
    if (!condition->uses->next)
        return selects;
    kp_map *between = kp_map_create();
    kp_map_set(between, last, last);
    for (kp_op *op = last->previous; op && op != condition->op; op = op->previous) {
        if (op->kind == KP_OP_SELECT && kp_operand(op, 0) == condition &&
            !is_needed_by(op, between))
            KP_PUSH(selects, op);
        kp_map_set(between, op, op);
    }
    kp_map_free(between);
    return selects;
}

static kp_op *build_branch(kp_op *const *selects, const arm sides[2])
{
    kp_builder b = kp_before(selects[0]);
    kp_op *branch = kp_build_if(&b, kp_operand(selects[0], 0));

    for (uint32_t side = 0; side < 2; side++) {
        b = kp_at_end(branch->regions[side]);
        KP_EACH_OP (op, branch->parent) {
            if (kp_map_get(sides[side].members, op))
                kp_build_move(&b, op);
        }
        kp_op *yield = kp_build_yield(&b, 0, NULL);
        for (size_t i = 0; i < kp_array_count(selects); i++)
            kp_op_add_operand(yield, kp_operand(selects[i], side + 1));
    }
    for (size_t i = 0; i < kp_array_count(selects); i++)
        kp_op_replace(selects[i], kp_op_add_result(branch, selects[i]->results[0]->type));
    return branch;
}

/* Returns the op that stands in the select's place. */
static kp_op *guard(kp_op *select)
{
    kp_op **selects = gather_selects(select);
    arm sides[2];

    for (uint32_t side = 0; side < 2; side++) {
        sides[side] = (arm){select->parent, kp_map_create(), kp_map_create(), 0};
        for (size_t i = 0; i < kp_array_count(selects); i++)
            claim(&sides[side], &selects[i]->operands[side + 1]);
    }
    /* Where one side is a plain value, it is the special case, and the other is always needed. */
    size_t least = sides[0].cost < sides[1].cost ? sides[0].cost : sides[1].cost;
    if (sides[0].cost + sides[1].cost - least >= WORTH_A_BRANCH && least >= DEAR_OP_COST)
        select = build_branch(selects, sides);
    for (uint32_t side = 0; side < 2; side++) {
        kp_map_free(sides[side].claimed);
        kp_map_free(sides[side].members);
    }
    kp_array_free((void *)selects);
    return select;
}

void kp_guard_costly_arms(kp_region *region)
{
    for (kp_op *op = region->last; op; op = op->previous) {
        if (op->kind == KP_OP_SELECT && kp_operand(op, 0)->type == KP_I1)
            op = guard(op);
        for (uint32_t i = 0; i < op->region_count; i++)
            kp_guard_costly_arms(op->regions[i]);
    }
}
