/* Solves for shapes. Each value starts at the most hopeful one and only gets worse, so a loop's
 * counter keeps its stride unless something in the loop spoils it. */
#include "analysis/shapes.h"

typedef struct solver {
    kp_shapes *shapes;
    kp_op **pending;
} solver;

kp_shapes kp_shapes_create(const kp_ir *ir, const kp_ranges *ranges)
{
    kp_shapes shapes = {.ranges = ranges, .limit = ir->value_limit};

    shapes.of = kp_allocate(shapes.limit, sizeof(kp_shape));
    for (uint32_t i = 0; i < shapes.limit; i++)
        shapes.of[i] = KP_UNIFORM_SHAPE;
    return shapes;
}

kp_value *kp_flows_to(const kp_op *op, uint32_t index)
{
    const kp_op *owner = op->parent->owner;

    switch (op->kind) {
    case KP_OP_FOR:
        return index >= 3 ? op->regions[0]->arguments[index - 2] : NULL;
    case KP_OP_WHILE:
        return op->regions[0]->arguments[index];
    case KP_OP_CONDITION:
        return index >= 1 ? owner->regions[1]->arguments[index - 1] : NULL;
    case KP_OP_YIELD:
        if (owner->kind == KP_OP_IF)
            return owner->results[index];
        return owner->regions[0]->arguments[index + (owner->kind == KP_OP_FOR)];
    default:
        return NULL;
    }
}

bool kp_control_is_uniform(const kp_shapes *shapes, const kp_op *op)
{
    uint32_t count = op->kind == KP_OP_FOR ? 3 : 1;

    if (op->kind == KP_OP_WHILE)
        op = op->regions[0]->last;
    for (uint32_t i = 0; i < count; i++) {
        if (!kp_shape_is_uniform(kp_shape_of(shapes, kp_operand(op, i))))
            return false;
    }
    return true;
}

static kp_shape join(kp_shape x, kp_shape y)
{
    if (x.kind < KP_SHAPE_STRIDED || y.kind < KP_SHAPE_STRIDED)
        return x.kind > y.kind ? x : y;
    if (x.kind == KP_SHAPE_VARYING || y.kind == KP_SHAPE_VARYING || x.stride != y.stride)
        return KP_VARYING_SHAPE;

    x.per_row |= y.per_row;
    x.zeros = x.zeros < y.zeros ? x.zeros : y.zeros;
    for (int i = 0; i < 2; i++) {
        if (!y.distributes[i] || (x.distributes[i] && y.distributes[i] > x.distributes[i]))
            x.distributes[i] = y.distributes[i];
    }
    return x;
}

static bool same_shape(kp_shape x, kp_shape y)
{
    return x.kind == y.kind && x.per_row == y.per_row && x.zeros == y.zeros &&
           x.distributes[0] == y.distributes[0] && x.distributes[1] == y.distributes[1];
}

static void revisit_users(solver *s, const kp_value *value)
{
    for (kp_use *use = value->uses; use; use = use->next) {
        KP_PUSH(s->pending, use->op);
        /* An address looks through its index's extension. */
        if (use->op->kind == KP_OP_SEXT || use->op->kind == KP_OP_ZEXT)
            revisit_users(s, use->op->results[0]);
    }
}

static void lower(solver *s, const kp_value *value, kp_shape shape)
{
    kp_shape *known = &s->shapes->of[value->id];

    shape = join(*known, shape);
    if (same_shape(shape, *known))
        return;
    *known = shape;
    revisit_users(s, value);
}

static kp_shape passed_on(const solver *s, const kp_value *value)
{
    kp_shape shape = kp_shape_of(s->shapes, value);

    shape.distributes[0] = 0;
    shape.distributes[1] = 0;
    if (shape.kind == KP_SHAPE_STRIDED && shape.stride == 0 && kp_type_is_int(value->type))
        shape.zeros =
            (uint8_t)__builtin_ctzll(~kp_known_zeros(s->shapes->ranges, value) | UINT64_C(1) << 63);
    return shape;
}

/* Threads that part in a control op leave it with different values. In a pack, an arm that gives
 * no value can agree with the other; a block's threads run apart, and cannot. */
static bool parting_spoils(const solver *s, const kp_op *op, uint32_t index)
{
    if (op->kind != KP_OP_IF || s->shapes->group.rows == 0)
        return true;
    return !kp_defined_by(kp_operand(op->regions[0]->last, index), KP_OP_UNDEFINED) &&
           !kp_defined_by(kp_operand(op->regions[1]->last, index), KP_OP_UNDEFINED);
}

static void visit_counter(solver *s, const kp_op *loop)
{
    kp_shape start = passed_on(s, kp_operand(loop, 0));
    kp_shape step = passed_on(s, kp_operand(loop, 2));

    start.per_row |= step.per_row;
    start.zeros = start.zeros < step.zeros ? start.zeros : step.zeros;
    if (start.kind == KP_SHAPE_UNDEFINED)
        start.kind = KP_SHAPE_STRIDED;
    lower(s, loop->regions[0]->arguments[0], kp_shape_is_flat(step) ? start : KP_VARYING_SHAPE);
}

/* Handles control ops and their terminators. */
static void visit_flow(solver *s, const kp_op *op)
{
    const kp_op *control = op->region_count ? op : op->parent->owner;

    if (control->kind == KP_OP_FUNCTION || control->kind == KP_OP_EACH_THREAD)
        return;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const kp_value *to = kp_flows_to(op, i);
        kp_shape shape = passed_on(s, kp_operand(op, i));
        if (to)
            lower(s, to, shape);
        if (to && (op->kind == KP_OP_CONDITION || control->kind == KP_OP_FOR))
            lower(s, control->results[to->index - (control->kind == KP_OP_FOR)], shape);
    }
    if (op->kind == KP_OP_FOR)
        visit_counter(s, op);
    if (kp_control_is_uniform(s->shapes, control))
        return;
    for (uint32_t i = 0; i < control->result_count; i++) {
        if (parting_spoils(s, control, i))
            lower(s, control->results[i], KP_VARYING_SHAPE);
    }
}

static void visit(solver *s, const kp_op *op)
{
    if ((op->region_count && op->kind != KP_OP_FOREIGN) || kp_has_trait(op, KP_TRAIT_TERMINATOR)) {
        visit_flow(s, op);
        return;
    }
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (kp_shape_of(s->shapes, kp_operand(op, i)).kind == KP_SHAPE_UNSEEN)
            return;
    }
    for (uint32_t i = 0; i < op->result_count; i++)
        lower(s, op->results[i], kp_shape_derive(s->shapes, op));
}

static bool forget(kp_op *op, void *data)
{
    kp_shapes *shapes = data;
    kp_shape start = op->kind == KP_OP_FOREIGN ? KP_VARYING_SHAPE : (kp_shape){0};

    for (uint32_t i = 0; i < op->result_count; i++)
        shapes->of[op->results[i]->id] = start;
    for (uint32_t r = 0; r < op->region_count; r++) {
        for (uint32_t i = 0; i < op->regions[r]->argument_count; i++)
            shapes->of[op->regions[r]->arguments[i]->id] = start;
    }
    return false;
}

/* One sweep in program order settles all but what loops carry back. */
static void sweep(solver *s, const kp_region *region)
{
    KP_EACH_OP (op, region) {
        size_t pending = kp_array_count(s->pending);
        visit(s, op);
        if (!kp_has_trait(op, KP_TRAIT_TERMINATOR))
            kp_array_truncate(s->pending, pending);
        for (uint32_t i = 0; i < op->region_count && op->kind != KP_OP_FOREIGN; i++)
            sweep(s, op->regions[i]);
    }
}

void kp_shapes_solve(kp_shapes *shapes, kp_region *region, const kp_group *group)
{
    solver s = {.shapes = shapes};

    shapes->group = *group;
    kp_region_walk(region, forget, shapes);
    sweep(&s, region);
    for (size_t next = 0; next < kp_array_count(s.pending); next++)
        visit(&s, s.pending[next]);
    kp_array_free(s.pending);
}
