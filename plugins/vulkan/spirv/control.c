/* Rules for structured control flow.
 *
 * The IR has no `break`: a branch yields a flag, which the loop then tests. Where nothing with an
 * effect lies between the two, the branch leaves the loop itself. */
#include "emitter.h"

/* lavapipe silently ignores flow that is nested deeper. The IR's own limit is below SPIR-V's. */
#define LAVAPIPE_DEPTH 64u

/* A block that has values for the phis of another. */
typedef struct edge {
    spirv_id from;
    spirv_id *values;
} edge;

typedef struct join {
    spirv_id label;
    edge *edges; /* a growing array */
} join;

/* What the loop would make of one place in its test region: it ends there with `values` if
 * `flag` is `ends_on`. */
typedef struct loop_test {
    join *exit;
    const kp_value *flag;
    bool ends_on;
    uint32_t count;
    const kp_value **values; /* NULL for one that nothing uses */
} loop_test;

static void add_edge(spirv_emitter *e, join *to, uint32_t count, const kp_value *const *values)
{
    edge added = {e->module->block, kp_arena_allocate(e->arena, count, sizeof(spirv_id))};

    for (uint32_t i = 0; i < count; i++)
        added.values[i] = values[i] ? spirv_value(e, values[i]) : 0;
    KP_PUSH(to->edges, added);
}

/* The operands from `first` on, without those whose result in `owner` nothing uses. */
static const kp_value **passed_values(spirv_emitter *e, const kp_op *terminator, uint32_t first,
                                      const kp_op *owner)
{
    uint32_t count = kp_op_result_count(owner);
    const kp_value **values = kp_arena_allocate(e->arena, count, sizeof(kp_value *));

    for (uint32_t i = 0; i < count; i++) {
        if (kp_value_first_use(kp_op_result(owner, i)))
            values[i] = kp_op_operand(terminator, first + i);
    }
    return values;
}

/* Starts the join's block, and gives the op's results their values. */
static void start_join(spirv_emitter *e, join *joined, const kp_op *op)
{
    size_t count = kp_array_count(joined->edges);
    uint32_t *words = kp_allocate(2 * count, sizeof *words);

    spirv_start_block(e->module, joined->label);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++) {
        const kp_value *result = kp_op_result(op, i);
        bool differs = false;
        for (size_t j = 0; j < count; j++) {
            words[2 * j] = joined->edges[j].values[i];
            words[2 * j + 1] = joined->edges[j].from;
            differs |= words[2 * j] != words[0];
        }
        spirv_define(e, result,
                     differs
                         ? spirv_compute(e->module, SpvOpPhi, spirv_type(e, kp_value_type(result)),
                                         2 * (uint32_t)count, words)
                         : words[0]);
    }
    kp_free(words);
    kp_array_free(joined->edges);
}

static void enter(spirv_emitter *e, const kp_op *op)
{
    if (++e->depth > LAVAPIPE_DEPTH && VULKAN_HAS(e->traits, SHALLOW_FLOW))
        spirv_refuse(e, op, "branches and loops nest deeper than the %u levels this driver takes",
                     LAVAPIPE_DEPTH);
}

static void look_through_negation(loop_test *test)
{
    const kp_op *op = kp_value_op(test->flag);
    uint64_t bits;

    if (op && kp_op_is(op, "arith.xori") && kp_value_as_uint(kp_op_operand(op, 1), &bits) && bits) {
        test->flag = kp_op_operand(op, 0);
        test->ends_on = !test->ends_on;
    }
}

/* Whether the loop can end before the op, which comes after a branch. */
static bool can_skip(const kp_op *op, const loop_test *test)
{
    for (uint32_t i = 0; i < test->count; i++) {
        if (test->values[i] && kp_value_op(test->values[i]) == op)
            return false;
    }
    return !kp_op_effects(op);
}

/* The region's scf.if that gives the flag, if it may leave the loop. Lanes that have left a loop
 * need not wait for each other, so a branch that holds warp ops or barriers may not. */
static const kp_op *deciding_branch(const kp_region *region, const loop_test *test)
{
    const kp_op *decider = kp_value_op(test->flag);

    if (!decider || kp_op_parent(decider) != region || !kp_op_is(decider, "scf.if") ||
        kp_op_effects(decider) & (KP_EFFECT_BARRIER | KP_EFFECT_CONVERGENT))
        return NULL;
    for (const kp_op *op = kp_op_next(decider); op != kp_region_last(region); op = kp_op_next(op)) {
        if (!can_skip(op, test))
            return NULL;
    }
    return decider;
}

static const kp_value *seen_from_arm(const kp_value *value, const kp_region *arm)
{
    if (!value || kp_value_op(value) != kp_region_owner(arm))
        return value;
    return kp_op_operand(kp_region_last(arm), kp_value_index(value));
}

static loop_test test_in_arm(spirv_emitter *e, const loop_test *outer, const kp_region *arm)
{
    loop_test test = *outer;

    test.flag = seen_from_arm(outer->flag, arm);
    test.values = kp_arena_allocate(e->arena, test.count, sizeof(kp_value *));
    for (uint32_t i = 0; i < test.count; i++)
        test.values[i] = seen_from_arm(outer->values[i], arm);
    return test;
}

static void translate_branch(spirv_emitter *e, const kp_op *op, const loop_test *test);

static void translate_test(spirv_emitter *e, const kp_region *region, loop_test test)
{
    look_through_negation(&test);
    const kp_op *decider = deciding_branch(region, &test);

    /* A loop that the driver cuts off takes no exit, so a phi after it would have no value. */
    if (!decider || VULKAN_HAS(e->traits, CUTS_LOOPS)) {
        spirv_translate_region(e, region);
        return;
    }
    spirv_translate_ops(e, kp_region_first(region), decider);
    translate_branch(e, decider, &test);
    spirv_translate_ops(e, kp_op_next(decider), kp_region_last(region));
}

/* Returns whether the arm has left the loop. */
static bool translate_deciding_arm(spirv_emitter *e, const kp_region *arm, const loop_test *outer,
                                   bool may_leave)
{
    loop_test test = test_in_arm(e, outer, arm);
    uint64_t flag;

    translate_test(e, arm, test);
    if (!may_leave || !kp_value_as_uint(test.flag, &flag) || (flag != 0) != test.ends_on)
        return false;
    add_edge(e, test.exit, test.count, test.values);
    SPIRV_DO(e->module, SpvOpBranch, test.exit->label);
    return true;
}

/* `test` is NULL unless the branch decides whether its loop ends. */
static void translate_branch(spirv_emitter *e, const kp_op *op, const loop_test *test)
{
    spirv_module *m = e->module;
    spirv_id labels[2];
    join merge = {.label = spirv_new_id(m)};
    bool has_left = false;

    labels[0] = spirv_new_id(m);
    labels[1] = spirv_new_id(m);
    enter(e, op);
    SPIRV_DO(m, SpvOpSelectionMerge, merge.label, SpvSelectionControlMaskNone);
    SPIRV_DO(m, SpvOpBranchConditional, spirv_operand(e, op, 0), labels[0], labels[1]);
    for (uint32_t i = 0; i < 2; i++) {
        const kp_region *arm = kp_op_region(op, i);
        spirv_start_block(m, labels[i]);
        if (test)
            has_left = translate_deciding_arm(e, arm, test, !has_left);
        else
            spirv_translate_region(e, arm);
        if (has_left)
            continue;
        add_edge(e, &merge, kp_op_result_count(op), passed_values(e, kp_region_last(arm), 0, op));
        SPIRV_DO(m, SpvOpBranch, merge.label);
    }
    start_join(e, &merge, op);
    e->depth--;
}

static spirv_id branch(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    (void)detail;
    translate_branch(e, op, NULL);
    return 0;
}

static bool is_compared_across_a_wrap(const kp_value *counter, uint32_t step_flags)
{
    for (const kp_use *use = kp_value_first_use(counter); use; use = kp_use_next(use)) {
        uint64_t predicate = kp_op_immediate(kp_use_op(use));
        if (kp_op_is(kp_use_op(use), "arith.cmpi") && predicate >= KP_SLT &&
            !(step_flags &
              (predicate >= KP_ULT ? KP_FLAG_NO_UNSIGNED_WRAP : KP_FLAG_NO_SIGNED_WRAP)))
            return true;
    }
    return false;
}

/* Mesa works out the trips of a loop whose start it knows as if the counter could not wrap. */
static spirv_id first_value(spirv_emitter *e, const kp_op *loop, uint32_t index)
{
    const kp_value *carried = kp_region_argument(kp_op_region(loop, 0), index);
    const kp_value *next = kp_op_operand(kp_region_last(kp_op_region(loop, 1)), index);
    spirv_id first = spirv_operand(e, loop, index);
    kp_type type = kp_value_type(carried);

    if (!VULKAN_HAS(e->traits, MISCOUNTS_WRAPS) || (type != KP_I32 && type != KP_I64))
        return first;
    if (!kp_value_op(next) && kp_value_region(next) == kp_op_region(loop, 1))
        next = kp_op_operand(kp_region_last(kp_op_region(loop, 0)), kp_value_index(next) + 1);

    const kp_op *step = kp_value_op(next);
    bool may_wrap = step && (kp_op_is(step, "arith.addi") || kp_op_is(step, "arith.subi")) &&
                    (is_compared_across_a_wrap(carried, kp_op_flags(step)) ||
                     is_compared_across_a_wrap(next, kp_op_flags(step)));
    return may_wrap ? spirv_hide(e, first, type) : first;
}

/* Old lavapipe also runs the lanes past a block's end. If they went round a loop more often than
 * the others, their subgroup would miss the last barrier. */
static spirv_id agreed_test(spirv_emitter *e, const kp_op *loop, spirv_id test)
{
    spirv_module *m = e->module;

    if (!VULKAN_HAS(e->traits, OLD_LAVAPIPE) || !VULKAN_HAS(e->traits, VOTE) ||
        !(kp_op_effects(loop) & KP_EFFECT_BARRIER))
        return test;
    spirv_capability(m, SpvCapabilityGroupNonUniformVote);
    return SPIRV_VALUE(m, SpvOpGroupNonUniformAny, spirv_bool_type(m),
                       spirv_u32(m, SpvScopeSubgroup), test);
}

/* Returns where in the code each phi awaits its value from the end of the body. */
static size_t *start_header(spirv_emitter *e, const kp_op *op, spirv_id header, spirv_id latch)
{
    spirv_module *m = e->module;
    size_t *holes = kp_arena_allocate(e->arena, kp_op_operand_count(op), sizeof *holes);
    spirv_id *firsts = kp_arena_allocate(e->arena, kp_op_operand_count(op), sizeof *firsts);
    spirv_id entry = m->block;

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        firsts[i] = first_value(e, op, i);
    SPIRV_DO(m, SpvOpBranch, header);
    spirv_start_block(m, header);
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        const kp_value *carried = kp_region_argument(kp_op_region(op, 0), i);
        spirv_define(e, carried,
                     SPIRV_VALUE(m, SpvOpPhi, spirv_type(e, kp_value_type(carried)), firsts[i],
                                 entry, 0, latch));
        holes[i] = kp_array_count(m->sections[SPIRV_CODE]) - 2;
    }
    return holes;
}

/* Leaves the code in the block that the loop goes on with. */
static void translate_head(spirv_emitter *e, const kp_op *op, join *exit)
{
    spirv_module *m = e->module;
    const kp_op *condition = kp_region_last(kp_op_region(op, 0));
    loop_test test = {exit, kp_op_operand(condition, 0), false, kp_op_result_count(op),
                      passed_values(e, condition, 1, op)};

    translate_test(e, kp_op_region(op, 0), test);
    for (uint32_t i = 0; i < test.count; i++)
        spirv_define(e, kp_region_argument(kp_op_region(op, 1), i),
                     spirv_operand(e, condition, i + 1));
    /* An endless loop keeps its test, so that the block after it has a way in. */
    spirv_id goes_on = spirv_operand(e, condition, 0);
    look_through_negation(&test);
    if (exit->edges && spirv_value(e, test.flag) == spirv_constant(e, KP_I1, !test.ends_on))
        return;
    spirv_id body = spirv_new_id(m);
    add_edge(e, exit, test.count, test.values);
    SPIRV_DO(m, SpvOpBranchConditional, agreed_test(e, op, goes_on), body, exit->label);
    spirv_start_block(m, body);
}

static spirv_id loop(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    const kp_region *body = kp_op_region(op, 1);
    spirv_id header = spirv_new_id(m);
    spirv_id head = spirv_new_id(m);
    spirv_id latch = spirv_new_id(m);
    join exit = {.label = spirv_new_id(m)};
    const size_t *holes = start_header(e, op, header, latch);

    (void)detail;
    enter(e, op);
    SPIRV_DO(m, SpvOpLoopMerge, exit.label, latch,
             kp_attribute_has(kp_op_attributes(op), "kp.unrolled") ? SpvLoopControlDontUnrollMask
                                                                   : SpvLoopControlMaskNone);
    SPIRV_DO(m, SpvOpBranch, head);
    spirv_start_block(m, head);
    translate_head(e, op, &exit);
    spirv_translate_region(e, body);
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        m->sections[SPIRV_CODE][holes[i]] = spirv_operand(e, kp_region_last(body), i);
    SPIRV_DO(m, SpvOpBranch, latch);
    spirv_start_block(m, latch);
    SPIRV_DO(m, SpvOpBranch, header);
    start_join(e, &exit, op);
    e->depth--;
    return 0;
}

const spirv_rule spirv_control_rules[] = {
    {"scf.if", branch, 0},
    {"scf.while", loop, 0},
    {NULL, NULL, 0},
};
