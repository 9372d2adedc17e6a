/* Leaves only the primitives of docs/stablehlo.md, in one sweep from top to bottom. What replaces
 * an op is visited next. stablehlo/decompose.h has the idea, and the rules are beside it. */
#include "passes/passes.h"
#include "stablehlo/decompose.h"

enum { MOST_ELEMENT_OPERANDS = 3 };

typedef struct decomposer {
    kp_step *step;
    const kp_region *elements; /* the enclosing region that works on single elements */
    bool failed;
} decomposer;

static bool replace(kp_op *op, kp_value *value)
{
    kp_op_replace(op, value);
    return true;
}

static bool fold_scalar(kp_op *op)
{
    uint64_t operands[MOST_ELEMENT_OPERANDS] = {0};
    kp_builder b = kp_before(op);
    uint64_t result;

    if (!kp_op_table[op->kind].evaluate || kp_type_is_pointer(op->results[0]->type))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_value_as_uint(kp_operand(op, i), &operands[i]))
            return false;
    }
    return kp_op_evaluate(op, operands, &result) &&
           replace(op, kp_build_int(&b, op->results[0]->type, result));
}

static bool has_uniform_operands(const kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_tensor_is_uniform(kp_operand(op, i)))
            return false;
    }
    return true;
}

static bool moves_elements(const kp_op *op)
{
    return op->kind != KP_OP_HLO_BITCAST && !kp_tensor_info_of(op->kind)->elements;
}

static bool compute_once(kp_op *op)
{
    kp_builder b = kp_before(op);
    kp_value *x[MOST_ELEMENT_OPERANDS] = {0};

    for (uint32_t i = 0; i < op->operand_count; i++)
        x[i] = kp_scalar_of(&b, kp_operand(op, i));
    kp_value *scalar = moves_elements(op) ? x[0] : kp_build_element(&b, op, x);
    return replace(op, kp_build_value(&b, KP_OP_HLO_SPLAT, op->results[0]->type, 0, 1, &scalar));
}

/* Constants go inside, where scalar code can be simplified with them. */
static bool make_map(kp_op *op)
{
    kp_builder b = kp_before(op);
    kp_value *operands[MOST_ELEMENT_OPERANDS];
    kp_value *x[MOST_ELEMENT_OPERANDS] = {0};
    bool is_constant[MOST_ELEMENT_OPERANDS] = {0};
    kp_list shape = kp_shape_of(op->results[0]);
    uint32_t count = 0;
    kp_builder inside;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *operand = kp_operand(op, i);
        is_constant[i] =
            kp_defined_by(operand, KP_OP_HLO_CONSTANT) && kp_tensor_is_uniform(operand);
        if (!is_constant[i])
            operands[count++] = SHAPE(i).count == shape.count
                                    ? operand
                                    : kp_hlo_broadcast(&b, operand, shape, (kp_list){0});
    }

    kp_value *map = kp_hlo_map(&b, op->results[0]->type, count, operands, &inside);
    for (uint32_t i = 0, next = 0; i < op->operand_count; i++)
        x[i] = is_constant[i] ? kp_scalar_of(&inside, kp_operand(op, i))
                              : inside.region->arguments[next++];
    kp_value *element = kp_build_element(&inside, op, x);
    kp_build_yield(&inside, 1, &element);
    return replace(op, map);
}

static bool changes_nothing(const kp_op *op)
{
    kp_list order =
        kp_op_list(op, op->kind == KP_OP_HLO_TRANSPOSE ? "permutation" : "broadcast_dimensions");

    if (TYPE(0) != op->results[0]->type)
        return false;
    for (uint32_t i = 0; i < order.count; i++) {
        if (order.at[i] != i)
            return false;
    }
    if (op->kind == KP_OP_HLO_REVERSE)
        return !kp_op_list(op, "dimensions").count;
    return moves_elements(op) || op->kind == KP_OP_HLO_CONVERT || op->kind == KP_OP_HLO_BITCAST;
}

static bool decompose_uniform_keeper(kp_op *op)
{
    if (changes_nothing(op))
        return replace(op, kp_operand(op, 0));
    if (has_uniform_operands(op))
        return compute_once(op);
    return !moves_elements(op) && make_map(op);
}

static bool refuse(decomposer *d, const kp_op *op, const char *reason)
{
    kp_step_refuse(d->step, op, "'%s' %s", kp_op_name(op), reason);
    d->failed = true;
    return false;
}

/* Whether the op was replaced or changed. */
static bool decompose_op(decomposer *d, kp_op *op)
{
    kp_builder b = kp_before(op);
    uint64_t bits;

    if (!kp_is_tensor_op(op))
        return fold_scalar(op);
    if (kp_keeps_uniform(op))
        return decompose_uniform_keeper(op);
    switch (op->kind) {
    case KP_OP_HLO_SPLAT:
        return kp_value_as_uint(kp_operand(op, 0), &bits) &&
               replace(op, kp_hlo_bits(&b, op->results[0]->type, bits));
    case KP_OP_HLO_READ:
        return has_uniform_operands(op) && replace(op, kp_scalar_of(&b, kp_operand(op, 0)));
    case KP_OP_HLO_WHILE:
        kp_decompose_while(op, d->elements != NULL);
        return true;
    case KP_OP_HLO_IF:
    case KP_OP_HLO_CASE:
        kp_decompose_branch(op, d->elements != NULL);
        return true;
    case KP_OP_HLO_EXPECT_EQ:
    case KP_OP_HLO_EXPECT_ALMOST_EQ:
    case KP_OP_HLO_EXPECT_CLOSE:
        kp_decompose_check(op);
        return true;
    case KP_OP_HLO_RANDOM_BITS:
        return kp_decompose_random_bits(op) || refuse(d, op, "needs 32 or 64 bits for ThreeFry");
    default:
        return kp_decompose_composite(op);
    }
}

static void erase_unused(kp_region *region)
{
    for (kp_op *op = region->last, *previous; op; op = previous) {
        bool is_used = kp_has_trait(op, KP_TRAIT_TERMINATOR) || kp_op_effects(op);
        previous = op->previous;
        for (uint32_t i = 0; i < op->result_count; i++)
            is_used |= op->results[i]->uses != NULL;
        if (!is_used)
            kp_op_erase(op);
    }
}

static bool check_scalar(kp_op *op, void *data)
{
    decomposer *d = data;
    const kp_op *owner = d->elements->owner;

    if (d->failed)
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_region_defines(d->elements, kp_operand(op, i)))
            return refuse(d, owner, "uses a value in its region that is no constant or argument");
    }
    if (kp_is_tensor_op(op) || op->kind == KP_OP_CALL)
        refuse(d, owner, "has an op in its region that does not work element by element");
    return false;
}

static void decompose_region(decomposer *d, kp_region *region);

static void make_scalar_region(decomposer *d, kp_region *region)
{
    const kp_region *outer = d->elements;
    kp_builder b = kp_at_start(region);
    kp_op *end = region->last;

    for (uint32_t i = 0; i < region->argument_count; i++)
        kp_make_scalar(&b, region->arguments[i]);
    b = kp_before(end);
    for (uint32_t i = 0; i < end->operand_count; i++)
        kp_op_set_operand(end, i, kp_scalar_of(&b, kp_operand(end, i)));
    end->kind = KP_OP_YIELD;
    d->elements = region;
    decompose_region(d, region);
    kp_region_walk(region, check_scalar, d);
    d->elements = outer;
}

static void decompose_region(decomposer *d, kp_region *region)
{
    for (kp_op *op = region->first; op && !d->failed;) {
        kp_op *previous = op->previous;
        if (decompose_op(d, op)) {
            op = previous ? previous->next : region->first;
            continue;
        }
        for (uint32_t i = 0; i < op->region_count; i++) {
            kp_region *inner = op->regions[i];
            if (!kp_has_element_regions(op))
                decompose_region(d, inner);
            else if (inner->last->kind == KP_OP_HLO_RETURN)
                make_scalar_region(d, inner);
        }
        op = op->next;
    }
    erase_unused(region);
}

static bool is_on_tensors(kp_op *op, void *unused)
{
    (void)unused;
    return kp_is_tensor_op(op);
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    decomposer d = {.step = step};

    if (!kp_region_walk(function->regions[0], is_on_tensors, NULL))
        return KP_UNCHANGED;
    kp_region_walk(function->regions[0], kp_drop_unchanged_carries, NULL);
    decompose_region(&d, function->regions[0]);
    return d.failed ? KP_FAILED : KP_CHANGED;
}

const kp_pass kp_pass_decompose_tensors = {
    .size = sizeof(kp_pass),
    .name = "decompose-tensors",
    .summary = "Rewrite StableHLO as a few primitives with scalar code inside",
    .run_function = run,
};
