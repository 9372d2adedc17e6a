/* Proves that accesses do not meet: in different trips of a loop, or in different threads. The
 * second access of a pair gets twins of its axes, and the solver is asked for a common element. */
#include "raise/analysis.h"

enum { TWIN = -5 }; /* a tag that box.c does not use */

kp_terms kp_loop_axes(kp_algebra *a, const kp_loop *loop)
{
    return loop ? kp_terms_join(a, kp_loop_axes(a, loop->outer), KP_TERMS(loop->axis))
                : (kp_terms){0};
}

static kp_term *twin_of(kp_algebra *a, kp_term *axis)
{
    return kp_derived_axis(a, KP_TERMS(axis), TWIN, axis->number);
}

static kp_terms twins_of(kp_algebra *a, kp_terms axes)
{
    kp_terms twins = kp_terms_join(a, axes, (kp_terms){0});

    for (uint32_t i = 0; i < twins.count; i++)
        twins.at[i] = twin_of(a, axes.at[i]);
    return twins;
}

static kp_term *inequalities_of(kp_algebra *a, kp_term *mask)
{
    kp_terms parts = kp_conjuncts(a, mask);
    kp_term *kept = a->yes;

    for (uint32_t i = 0; i < parts.count; i++) {
        if (parts.at[i]->form == KP_TERM_NONNEGATIVE || parts.at[i] == a->no)
            kept = kp_both(a, kept, parts.at[i]);
    }
    return kept;
}

/* The context must be empty. */
static kp_term *meeting(kp_analysis *r, const kp_access *first, const kp_access *second,
                        kp_terms same)
{
    kp_algebra *a = r->a;
    kp_term *mask = inequalities_of(a, second->mask);
    kp_terms axes = kp_terms_without(a, kp_terms_join(a, second->index->axes, mask->axes), same);
    kp_terms twins = twins_of(a, axes);
    kp_term *apart = kp_add(a, first->index, -1, kp_substitute(a, second->index, axes, twins));

    kp_assume(a, kp_both(a, inequalities_of(a, first->mask), kp_substitute(a, mask, axes, twins)));
    kp_term *condition = kp_both(a, a->context, kp_vanishes(a, apart));
    a->context = a->yes;
    return condition;
}

/* How far apart the two accesses may be in each axis and quotient of the second. */
static kp_terms distances_in(kp_algebra *a, kp_term *term, kp_terms found)
{
    if (term->form == KP_TERM_AXIS)
        return term->tag == TWIN
                   ? kp_terms_join(a, found, KP_TERMS(kp_add(a, term, -1, term->operands.at[0])))
                   : found;
    if (term->form == KP_TERM_QUOTIENT) {
        kp_terms axes = kp_terms_join(a, term->axes, (kp_terms){0});
        for (uint32_t i = 0; i < axes.count; i++)
            axes.at[i] = axes.at[i]->tag == TWIN ? axes.at[i]->operands.at[0] : axes.at[i];
        found = kp_terms_join(
            a, found, KP_TERMS(kp_add(a, term, -1, kp_substitute(a, term, term->axes, axes))));
    } else if (term->form != KP_TERM_SUM && term->form != KP_TERM_ALL &&
               term->form != KP_TERM_NONNEGATIVE) {
        return found;
    }
    for (uint32_t i = 0; i < term->operands.count; i++)
        found = distances_in(a, term->operands.at[i], found);
    return found;
}

/* The context must be empty. */
static bool may_hold(kp_algebra *a, kp_term *condition)
{
    if (!kp_may_hold(a, condition))
        return false;
    return !a->solves_in_digits ||
           kp_may_hold_by_cases(a, condition, distances_in(a, condition, (kp_terms){0}));
}

bool kp_may_meet(kp_analysis *r, const kp_access *first, const kp_access *second,
                 const kp_loop *same, const kp_loop *apart)
{
    kp_algebra *a = r->a;
    kp_term *context = a->context;

    a->context = a->yes;
    kp_term *condition = meeting(r, first, second, kp_loop_axes(a, same));
    if (apart)
        condition = kp_both(a, condition, kp_below(a, apart->axis, twin_of(a, apart->axis)));
    bool may = may_hold(a, condition);
    a->context = context;
    return may;
}

bool kp_trips_may_meet(kp_analysis *r, const kp_access *first, const kp_access *second,
                       const kp_loop *same, const kp_loop *apart)
{
    if (!kp_may_meet(r, first, second, same, apart))
        return false;
    r->a->solves_in_digits = true;
    bool may = kp_may_meet(r, first, second, same, apart);
    r->a->solves_in_digits = false;
    return may;
}

/* What of a mask the threads of a block may disagree on. */
static kp_terms divergence_of(const kp_analysis *r, kp_term *mask)
{
    kp_algebra *a = r->a;
    kp_term *uniform = kp_apart_from(a, mask, kp_terms_without(a, r->thread_axes, r->block_axes));

    return kp_terms_without(a, kp_conjuncts(a, mask), kp_conjuncts(a, uniform));
}

/* Threads are at the same barrier when they wait only if one that misses a barrier has left for
 * good. */
void kp_execute_barrier(kp_analysis *r)
{
    kp_algebra *a = r->a;
    size_t count = kp_array_count(r->barriers);
    kp_terms now = divergence_of(r, a->context);
    const kp_loop *outermost = r->loop;

    while (outermost && outermost->outer)
        outermost = outermost->outer;
    while (count && r->barriers[count - 1].op->kind != KP_OP_BARRIER)
        count--;
    if (a->op->kind == KP_OP_BARRIER &&
        ((count && !kp_terms_within(divergence_of(r, r->barriers[count - 1].mask), now)) ||
         (outermost && !kp_terms_within(now, kp_conjuncts(a, outermost->context)))))
        kp_refuse(a, "may not be the one that the block's other threads wait at");
    KP_PUSH(r->barriers,
            (kp_access){.op = a->op, .mask = a->context, .loop = r->loop, .time = r->time++});
}

static bool encloses(const kp_loop *outer, const kp_loop *inner)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

/* Two accesses, of which the first comes first. */
typedef struct pair {
    const kp_access *first;
    const kp_access *second;
    const kp_loop *same;  /* they are in one trip of this and the loops around it */
    const kp_loop *apart; /* and in different trips of this one, if there is one */
} pair;

static bool is_affine_test(const kp_term *condition)
{
    return condition->form == KP_TERM_NONNEGATIVE && kp_is_affine(condition->operands.at[0]);
}

/* The condition under which the two threads may not both pass the barrier. Beyond what both of
 * their masks hold, it may test the block, and the trips of `known` and the loops around it. */
static kp_term *misses(const kp_analysis *r, const kp_access *barrier, const pair *p,
                       const kp_loop *known)
{
    kp_algebra *a = r->a;
    kp_terms needs = kp_conjuncts(a, barrier->mask);
    kp_term *open =
        kp_all(a, kp_terms_join(a, kp_terms_without(a, needs, kp_conjuncts(a, p->first->mask)),
                                kp_terms_without(a, needs, kp_conjuncts(a, p->second->mask))));

    if (open == a->yes)
        return a->no;
    if (!is_affine_test(open) ||
        !kp_terms_within(open->axes, kp_terms_join(a, r->block_axes, kp_loop_axes(a, known))))
        return a->yes;
    return kp_not(a, open);
}

/* Whether it holds between any two points of the axis where it does. */
static bool is_convex(kp_algebra *a, kp_term *mask, const kp_term *axis)
{
    kp_terms parts = kp_conjuncts(a, mask);

    for (uint32_t i = 0; i < parts.count; i++) {
        if (kp_terms_have(parts.at[i]->axes, axis) && !is_affine_test(parts.at[i]))
            return false;
    }
    return true;
}

static kp_term *misses_between_trips(const kp_analysis *r, const kp_access *barrier, const pair *p)
{
    kp_algebra *a = r->a;
    kp_term *axis = p->apart->axis;
    kp_term *twin = twin_of(a, axis);
    kp_term *missed = misses(r, barrier, p, p->apart);

    if (barrier->time > p->first->time)
        return missed;
    if (barrier->time < p->second->time)
        return kp_substitute(a, missed, KP_TERMS(axis), KP_TERMS(twin));
    if (missed != a->no || !is_convex(a, barrier->mask, axis))
        return a->yes;
    return kp_below(a, twin, kp_offset(a, axis, 2));
}

/* For a second access in a loop that starts after the first, with a barrier further down. */
static kp_term *misses_in_first_trip(const kp_analysis *r, const kp_access *barrier, const pair *p)
{
    kp_algebra *a = r->a;
    const kp_loop *loop = barrier->loop;

    if (!loop || loop->outer != p->same || !encloses(loop, p->second->loop))
        return a->yes;

    kp_term *zero = kp_number(a, 0);
    kp_access first = {.mask =
                           kp_substitute(a, barrier->mask, KP_TERMS(loop->axis), KP_TERMS(zero))};
    if (misses(r, &first, p, p->same) != a->no)
        return a->yes;
    return kp_equal(a, twin_of(a, loop->axis), zero);
}

/* The condition under which no barrier of that kind lies between the two. */
static kp_term *lack_of_barrier(const kp_analysis *r, const pair *p, kp_kind kind)
{
    kp_algebra *a = r->a;
    kp_term *lack = a->yes;

    kp_spend(a, kp_array_count(r->barriers));
    for (size_t i = 0; i < kp_array_count(r->barriers) && lack != a->no; i++) {
        const kp_access *barrier = &r->barriers[i];
        if (barrier->op->kind != kind ||
            (p->apart ? !encloses(p->apart, barrier->loop) : barrier->time < p->first->time))
            continue;
        if (p->apart)
            lack = kp_both(a, lack, misses_between_trips(r, barrier, p));
        else if (barrier->time < p->second->time)
            lack = kp_both(a, lack, misses(r, barrier, p, p->same));
        else
            lack = kp_both(a, lack, misses_in_first_trip(r, barrier, p));
    }
    return lack;
}

static bool may_differ(kp_algebra *a, kp_term *condition, kp_terms axes)
{
    if (!axes.count || !kp_may_hold(a, condition))
        return false;
    for (uint32_t i = 0; i < axes.count; i++) {
        kp_term *twin = twin_of(a, axes.at[i]);
        if (may_hold(a, kp_both(a, condition, kp_below(a, axes.at[i], twin))) ||
            may_hold(a, kp_both(a, condition, kp_below(a, twin, axes.at[i]))))
            return true;
    }
    return false;
}

static bool may_cross_warps(const kp_analysis *r, kp_term *condition)
{
    kp_algebra *a = r->a;
    kp_term *warp = kp_quotient(a, kp_thread_index(r), KP_WARP_SIZE);
    kp_term *other = kp_substitute(a, warp, warp->axes, twins_of(a, warp->axes));

    return kp_may_hold(a, kp_both(a, condition, kp_below(a, warp, other))) ||
           kp_may_hold(a, kp_both(a, condition, kp_below(a, other, warp)));
}

static bool may_race(kp_analysis *r, const pair *p)
{
    kp_algebra *a = r->a;
    kp_term *lack = lack_of_barrier(r, p, KP_OP_BARRIER);

    if (lack == a->no)
        return false;

    kp_terms same = kp_terms_join(a, kp_loop_axes(a, p->same), r->block_axes);
    kp_term *condition = kp_both(a, lack, meeting(r, p->first, p->second, same));
    if (p->apart)
        condition = kp_both(a, condition, kp_below(a, p->apart->axis, twin_of(a, p->apart->axis)));
    if (lack_of_barrier(r, p, KP_OP_WARP_BARRIER) == a->no)
        return may_cross_warps(r, condition);

    kp_terms axes = kp_terms_without(a, r->thread_axes, r->block_axes);
    if (p->first == p->second && !p->apart)
        axes = kp_terms_without(a, axes, p->first->idle);
    return may_differ(a, condition, axes);
}

static bool blocks_race(kp_analysis *r, const kp_access *early, const kp_access *late)
{
    kp_algebra *a = r->a;
    kp_term *condition = meeting(r, early, late, (kp_terms){0});
    kp_terms axes = kp_terms_join(a, r->thread_axes, kp_loop_axes(a, early->loop));

    return may_differ(a, condition, r->block_axes) &&
           (early != late || may_differ(a, condition, kp_terms_without(a, axes, early->idle)));
}

static bool pair_races(kp_analysis *r, const kp_access *early, const kp_access *late)
{
    const kp_loop *common = early->loop;

    if (early->memory->space != KP_SPACE_SHARED && blocks_race(r, early, late))
        return true;
    while (!encloses(common, late->loop))
        common = common->outer;
    if (may_race(r, &(pair){.first = early, .second = late, .same = common}))
        return true;
    for (const kp_loop *loop = common; loop; loop = loop->outer) {
        if (may_race(r, &(pair){early, late, loop->outer, loop}) ||
            may_race(r, &(pair){late, early, loop->outer, loop}))
            return true;
    }
    return false;
}

static bool defies_proof(kp_analysis *r, const kp_access *early, const kp_access *late)
{
    if (!pair_races(r, early, late))
        return false;
    r->a->solves_in_digits = true;
    bool races = pair_races(r, early, late);
    r->a->solves_in_digits = false;
    return races;
}

bool kp_is_scatter(kp_term *index)
{
    kp_sum sum = kp_sum_of(index);

    for (uint32_t i = 0; i < sum.count; i++) {
        if (sum.atoms[i]->loads && sum.atoms[i]->axes.count)
            return true;
    }
    return false;
}

void kp_check_races(kp_analysis *r)
{
    kp_algebra *a = r->a;

    for (size_t i = 0; i < kp_array_count(r->accesses) && !a->refusal; i++) {
        const kp_access *late = &r->accesses[i];
        a->op = late->op;
        for (size_t j = 0; j <= i && late->memory->space != KP_SPACE_PRIVATE && !a->refusal; j++) {
            const kp_access *early = &r->accesses[j];
            if (early->memory != late->memory || (!early->writes && !late->writes) ||
                (late->combine && early->combine == late->combine) ||
                (i == j && kp_is_scatter(late->index)) || !defies_proof(r, early, late))
                continue;
            if (i == j)
                kp_refuse(a, "may write one element of '%s' from two threads", late->memory->name);
            else
                kp_refuse(a, "may race with another thread's %s of '%s' in line %u",
                          early->writes ? "write" : "read", late->memory->name,
                          kp_location_line(early->op->location));
        }
    }
}
