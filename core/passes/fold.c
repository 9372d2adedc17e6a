/* Folds constants and simplifies ops, in one sweep from top to bottom. The rules for each family
 * of ops are in fold/; those here hold for any op. */
#include "passes/fold/fold.h"
#include "passes/passes.h"

enum { MAX_LANEWISE_OPERANDS = 3, MAX_DEPTH = 4 };

static kp_fold_rules *const families[] = {
    &kp_fold_integers, &kp_fold_bits,      &kp_fold_compares, &kp_fold_casts,
    &kp_fold_floats,   &kp_fold_addresses, &kp_fold_vectors,  &kp_fold_flow,
};

static const bool truth_values[] = {false, true};

static bool is_unused(const kp_op *op)
{
    return op->result_count == 1 && !op->results[0]->uses && op->region_count == 0 &&
           !kp_op_effects(op);
}

/* Operands that die with the op go at once, so that rules can count uses. */
static void erase_with_operands(kp_folder *f, kp_op *op, int depth)
{
    kp_op *sources[MAX_LANEWISE_OPERANDS] = {0};
    const kp_region *region = op->parent;

    for (uint32_t i = 0; i < op->operand_count && i < MAX_LANEWISE_OPERANDS; i++)
        sources[i] = kp_operand(op, i)->op;
    if (f->resume_after == op)
        f->resume_after = op->previous;
    kp_op_erase(op);
    for (uint32_t i = 0; i < MAX_LANEWISE_OPERANDS && depth > 0; i++) {
        if (sources[i] && sources[i]->parent == region && is_unused(sources[i]))
            erase_with_operands(f, sources[i], depth - 1);
    }
}

bool kp_fold_to(kp_folder *f, kp_op *op, kp_value *value)
{
    kp_value_replace_uses(op->results[0], value);
    erase_with_operands(f, op, MAX_DEPTH);
    return true;
}

bool kp_fold_to_int(kp_folder *f, kp_op *op, uint64_t bits)
{
    return kp_fold_to(f, op, kp_build_int(f->b, kp_result_type(op), bits));
}

/* An operand that can have only one value here becomes a constant. */
static void substitute_known_operands(kp_folder *f, kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const kp_value *operand = kp_operand(op, i);
        if (!kp_type_is_int(operand->type) || kp_is_constant(operand))
            continue;
        const bool *truth = operand->type == KP_I1 ? kp_map_get(f->truths, operand) : NULL;
        kp_interval bounds = kp_facts_of(f->ranges, operand).as_unsigned;
        if (!truth && bounds.low != bounds.high)
            continue;
        uint64_t bits = truth ? *truth : (uint64_t)bounds.low;
        kp_op_set_operand(op, i, kp_build_int(f->b, operand->type, bits));
        f->changed = true;
    }
}

static bool evaluate_constants(kp_folder *f, kp_op *op)
{
    uint64_t operands[MAX_LANEWISE_OPERANDS] = {0};
    uint64_t result;

    if (!kp_op_table[op->kind].evaluate || kp_type_is_pointer(kp_result_type(op)))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_value_as_uint(kp_operand(op, i), &operands[i]))
            return false;
    }
    return kp_op_evaluate(op, operands, &result) && kp_fold_to_int(f, op, result);
}

static void move_constant_right(kp_folder *f, kp_op *op)
{
    bool compares = op->kind == KP_OP_COMPARE || op->kind == KP_OP_FCOMPARE;
    bool multiplies = op->kind == KP_OP_FMA || op->kind == KP_OP_MUL_ADD;

    if (!compares && !multiplies && !kp_has_trait(op, KP_TRAIT_COMMUTES))
        return;
    kp_value *left = kp_operand(op, 0);
    if (!kp_is_constant(left) || kp_is_constant(kp_operand(op, 1)))
        return;
    kp_op_set_operand(op, 0, kp_operand(op, 1));
    kp_op_set_operand(op, 1, left);
    if (compares)
        op->immediate = kp_predicate_swapped(op->kind, (uint32_t)op->immediate);
    f->changed = true;
}

static void prove_flags(kp_folder *f, kp_op *op)
{
    if (!kp_has_trait(op, KP_TRAIT_WRAP_FLAGS))
        return;
    uint32_t proved = kp_facts_no_wrap(op->kind, kp_fold_facts(f, op, 0), kp_fold_facts(f, op, 1));
    f->changed |= (proved & ~op->flags) != 0;
    op->flags |= proved;
}

static bool apply_rules(kp_folder *f, kp_op *op)
{
    *f->b = kp_before(op);
    substitute_known_operands(f, op);
    if (evaluate_constants(f, op))
        return true;
    move_constant_right(f, op);
    prove_flags(f, op);
    if (kp_has_trait(op, KP_TRAIT_LANEWISE) && kp_type_lanes(kp_result_type(op)) &&
        kp_fold_lanewise(f, op))
        return true;
    if (kp_has_trait(op, KP_TRAIT_HINT) && kp_is_constant(kp_operand(op, 0)))
        return kp_fold_to(f, op, kp_operand(op, 0));

    for (size_t family = 0; family < KP_COUNT_OF(families); family++) {
        kp_fold_rule *const *rules = (*families[family])[op->kind];
        for (int i = 0; i < KP_FOLD_MAX_RULES && rules[i]; i++) {
            if (rules[i](f, op))
                return true;
        }
    }
    return false;
}

/* Notes a condition's value, and what follows from it, in `truths` and in the array `noted`. */
static void assume(kp_folder *f, kp_value *condition, bool truth, kp_value ***noted, int depth)
{
    if (depth == 0 || kp_map_get(f->truths, condition))
        return;
    kp_map_set(f->truths, condition, (void *)&truth_values[truth]);
    KP_PUSH(*noted, condition);

    const kp_op *both = kp_defined_by(condition, truth ? KP_OP_AND : KP_OP_OR);
    for (uint32_t i = 0; both && i < 2; i++)
        assume(f, kp_operand(both, i), truth, noted, depth - 1);
    if (kp_complement_of(condition))
        assume(f, kp_complement_of(condition), !truth, noted, depth - 1);
}

static void enter(kp_folder *f, kp_op *op)
{
    bool is_loop = op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;

    kp_map_set(f->entered, op, op);
    if (is_loop && f->loop_depth == 0)
        kp_ranges_solve(f->ranges, op);
    else if (is_loop)
        kp_ranges_update(f->ranges, op);
    f->loop_depth += is_loop;
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_fold_region(f, op->regions[i], NULL);
    f->loop_depth -= is_loop;
}

/* An op with regions meets the rules before its regions are folded, and again after. */
static bool fold_op(kp_folder *f, kp_op *op)
{
    if (apply_rules(f, op))
        return true;
    if (op->region_count > 0 && !kp_map_get(f->entered, op)) {
        enter(f, op);
        if (apply_rules(f, op))
            return true;
    }
    kp_ranges_update(f->ranges, op);
    return false;
}

static void erase_unused(kp_folder *f, kp_region *region, bool deeply)
{
    for (kp_op *op = region->last, *previous; op; op = previous) {
        previous = op->previous;
        for (uint32_t i = 0; deeply && i < op->region_count; i++)
            erase_unused(f, op->regions[i], true);
        if (is_unused(op)) {
            kp_op_erase(op);
            f->changed = true;
        }
    }
}

void kp_fold_region(kp_folder *f, kp_region *region, kp_op *after)
{
    kp_op *outer_place = f->resume_after;
    kp_value **noted = NULL;
    const kp_op *owner = region->owner;

    if (owner->kind == KP_OP_IF)
        assume(f, kp_operand(owner, 0), region == owner->regions[0], &noted, MAX_DEPTH);
    for (kp_op *op = after ? after->next : region->first; op;) {
        f->resume_after = op->previous;
        if (fold_op(f, op))
            f->changed = true;
        else
            f->resume_after = op;
        op = f->resume_after ? f->resume_after->next : region->first;
    }
    if (!after)
        erase_unused(f, region, false);

    for (size_t i = 0; i < kp_array_count(noted); i++)
        kp_map_set(f->truths, noted[i], NULL);
    kp_array_free(noted);
    f->resume_after = outer_place;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_builder b = {0};
    kp_folder f = {
        .b = &b,
        .ranges = kp_ranges_create(function, kp_step_target(step)),
        .makes_min_max = kp_step_number(step, "min_max") != 0,
        .entered = kp_map_create(),
        .truths = kp_map_create(),
        .split_indices = kp_map_create(),
    };

    if (f.makes_min_max)
        kp_expansion_begin(&f.legal, kp_step_target(step), NULL);
    kp_fold_region(&f, function->regions[0], NULL);
    erase_unused(&f, function->regions[0], true);
    if (f.makes_min_max)
        kp_expansion_end(&f.legal);
    kp_ranges_free(f.ranges);
    kp_map_free(f.entered);
    kp_map_free(f.truths);
    kp_map_free(f.split_indices);
    return kp_changed_if(f.changed);
}

const kp_pass kp_pass_fold = {
    .size = sizeof(kp_pass),
    .name = "fold",
    .summary = "Fold constants, and simplify arithmetic, addresses and branches",
    .run_function = run,
    .options = (const char *const[]){"min_max=0", NULL},
};
