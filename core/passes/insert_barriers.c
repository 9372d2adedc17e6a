/* Puts a barrier between any two accesses to shared memory by which one thread may see, or
 * overwrite, another's data. Each goes as far out as it can, so a condition that differs between
 * threads is in the way only if both accesses are under it. */
#include "analysis/sharing.h"
#include "passes/passes.h"

/* What a piece of code does on each side of its barriers. Both are growing arrays. */
typedef struct summary {
    kp_access *head; /* may come before its first barrier */
    kp_access *tail; /* may come after its last */
    bool always_waits;
} summary;

typedef struct insertion {
    kp_step *step;
    kp_sharing sharing;
    kp_outcome outcome;
} insertion;

static void append(kp_access **to, const kp_access *from)
{
    for (size_t i = 0; i < kp_array_count(from); i++)
        KP_PUSH(*to, from[i]);
}

static void free_summary(summary *s)
{
    kp_array_free(s->head);
    kp_array_free(s->tail);
}

/* Takes over `next`. */
static void follow_with(summary *s, summary next)
{
    if (!s->always_waits)
        append(&s->head, next.head);
    if (next.always_waits)
        kp_array_truncate(s->tail, 0);
    append(&s->tail, next.tail);
    s->always_waits |= next.always_waits;
    free_summary(&next);
}

static bool is_uniform_control(const insertion *in, const kp_op *op)
{
    return op->kind == KP_OP_FUNCTION || kp_control_is_uniform(&in->sharing.uniformity->shapes, op);
}

static void refuse(insertion *in, const kp_op *control, const kp_op *earlier, const kp_op *later)
{
    if (in->outcome == KP_FAILED)
        return;
    in->outcome = kp_step_refuse(
        in->step, control,
        "the accesses to shared memory on lines %u and %u need a barrier between them, but %s may "
        "differ between threads",
        kp_location_line(earlier->location), kp_location_line(later->location),
        control->kind == KP_OP_IF ? "this condition" : "this loop's count of trips");
    kp_error_add_note(
        kp_step_error(in->step),
        "note: if all threads of a block agree on it, say so with kp_thread_invariant");
}

/* Ends `s` with a barrier before `place`, if its tail needs one before `next`. Those are of the
 * next trip of `loop`, unless that is NULL. */
static void separate(insertion *in, summary *s, const kp_access *next, kp_op *place,
                     const kp_op *loop)
{
    for (size_t j = 0; j < kp_array_count(next); j++) {
        for (size_t i = 0; i < kp_array_count(s->tail); i++) {
            if (!kp_threads_may_meet(&in->sharing, &s->tail[i], &next[j], loop))
                continue;
            for (const kp_region *at = place->parent; at->owner; at = at->owner->parent) {
                if (!is_uniform_control(in, at->owner))
                    refuse(in, at->owner, s->tail[i].op, next[j].op);
            }
            kp_builder b = kp_before(place);
            kp_build_op(&b, KP_OP_BARRIER, 0, NULL);
            in->outcome = in->outcome == KP_FAILED ? KP_FAILED : KP_CHANGED;
            follow_with(s, (summary){.always_waits = true});
            return;
        }
    }
}

static summary visit_region(insertion *in, kp_region *region, bool is_alone);

static summary visit_branch(insertion *in, kp_op *op, bool is_alone)
{
    summary s = visit_region(in, op->regions[0],
                             is_alone || kp_picks_one_thread(&in->sharing, kp_operand(op, 0)));
    summary other = visit_region(in, op->regions[1], is_alone);

    append(&s.head, other.head);
    append(&s.tail, other.tail);
    s.always_waits &= other.always_waits;
    free_summary(&other);
    return s;
}

static summary visit_loop(insertion *in, kp_op *loop, bool is_alone)
{
    kp_region *body = loop->regions[loop->region_count - 1];
    summary test =
        loop->kind == KP_OP_WHILE ? visit_region(in, loop->regions[0], is_alone) : (summary){0};
    summary rest = visit_region(in, body, is_alone);
    summary trip = {.always_waits = test.always_waits};

    append(&trip.head, test.head);
    append(&trip.tail, test.tail);
    if (!is_alone)
        separate(in, &trip, rest.head, body->first, NULL);
    follow_with(&trip, rest);
    if (!is_alone)
        separate(in, &trip, trip.head, body->last, loop);

    /* The loop ends after its test, perhaps the first. */
    follow_with(&trip, test);
    trip.always_waits = test.always_waits;
    return trip;
}

static summary visit_op(insertion *in, kp_op *op, bool is_alone)
{
    summary s = {.always_waits = kp_has_trait(op, KP_EFFECT_BARRIER)};

    if (op->kind == KP_OP_IF)
        return visit_branch(in, op, is_alone);
    if (op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE)
        return visit_loop(in, op, is_alone);
    if ((op->kind == KP_OP_CALL || op->region_count) && in->outcome != KP_FAILED)
        in->outcome =
            kp_step_refuse(in->step, op, "insert-barriers cannot see into '%s'%s", kp_op_name(op),
                           op->kind == KP_OP_CALL ? "; run inline first" : "");
    if (kp_op_pointer_index(op) < 0)
        return s;

    kp_access access = kp_access_of(op);
    if (access.space == KP_SPACE_SHARED || access.space == KP_SPACE_GENERIC) {
        KP_PUSH(s.head, access);
        KP_PUSH(s.tail, access);
    }
    return s;
}

/* `is_alone`: only one thread runs it. */
static summary visit_region(insertion *in, kp_region *region, bool is_alone)
{
    summary s = {0};

    KP_EACH_OP (op, region) {
        summary next = visit_op(in, op, is_alone);
        if (!is_alone)
            separate(in, &s, next.head, op, NULL);
        follow_with(&s, next);
    }
    return s;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    if (!kp_op_is_kernel(function))
        return KP_UNCHANGED;

    insertion in = {step, kp_sharing_of(function, kp_step_uniformity(step, function)),
                    KP_UNCHANGED};
    summary whole = visit_region(&in, function->regions[0], false);
    free_summary(&whole);
    return in.outcome;
}

const kp_pass kp_pass_insert_barriers = {
    .size = sizeof(kp_pass),
    .name = "insert-barriers",
    .summary = "Place the barriers that accesses to shared memory need",
    .run_function = run,
};
