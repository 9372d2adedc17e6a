/* Adds a store to its memory, joined with the one before where that leaves fewer to look through.
 * With no barrier between two stores, the proof that there is no race shows that each element of
 * the joined one still has one writer. */
#include "raise/analysis.h"

enum { MOST_COMPARED_TERMS = 500 };

typedef struct progression {
    kp_algebra *a;
    kp_term *axis;
    int64_t steps;
    int room;
} progression;

/* The term that is `first` at 0 on the axis, and `last` after so many steps, if the two differ only
 * by constants in their indices; or NULL. */
static kp_term *interpolate(progression *p, kp_term *first, kp_term *last)
{
    if (first == last || p->room-- <= 0)
        return first == last ? first : NULL;
    if (!first->type && !last->type) {
        kp_term *way = kp_add(p->a, last, -1, first);
        if (!kp_is_number(way) || way->number % p->steps)
            return NULL;
        return kp_add(p->a, first, way->number / p->steps, p->axis);
    }
    if (first->form != last->form || first->kind != last->kind || first->type != last->type ||
        first->flags != last->flags || first->number != last->number ||
        first->object != last->object || first->operands.count != last->operands.count)
        return NULL;

    kp_terms operands = {
        (kp_term **)kp_arena_allocate(p->a->arena, first->operands.count + 1, sizeof(kp_term *)),
        first->operands.count};
    for (uint32_t i = 0; i < operands.count; i++) {
        operands.at[i] = interpolate(p, first->operands.at[i], last->operands.at[i]);
        if (!operands.at[i])
            return NULL;
    }
    return kp_with_operands(p->a, first, operands);
}

static bool spread_run(kp_algebra *a, const kp_memory_version *last, kp_term *axis, kp_box *store)
{
    progression p = {a, axis, last->run ? last->run->number : 1, MOST_COMPARED_TERMS};

    store->index = interpolate(&p, last->first.index, store->index);
    store->value = interpolate(&p, last->first.value, store->value);
    store->axes = kp_terms_join(a, store->axes, KP_TERMS(axis));
    return store->index && store->value && kp_factor_of(store->index, axis);
}

/* The parts of a vector, or of an array that is cleared, become one store over a new axis, which is
 * returned. In a buffer they must be neighbours, or a slice might become a scatter. */
static kp_term *extend_run(const kp_analysis *r, const kp_memory_version *last, kp_box *store)
{
    kp_algebra *a = r->a;
    kp_box before = *store;
    kp_box after = *store;

    if (!last->first.index || store->mask != last->first.mask ||
        last->barriers != kp_array_count(r->barriers) ||
        store->axes.count != r->thread_axes.count ||
        !kp_terms_within(store->axes, r->thread_axes) || store->index->loads)
        return NULL;
    if (last->run && (!spread_run(a, last, last->run, &before) ||
                      before.index != last->store.index || before.value != last->store.value))
        return NULL;

    kp_term *axis = kp_new_axis(a, last->run ? last->run->number + 1 : 2, 0);
    if (!spread_run(a, last, axis, &after) ||
        (last->memory->space == KP_SPACE_GLOBAL && kp_factor_of(after.index, axis) != 1))
        return NULL;
    *store = after;
    return axis;
}

/* For two stores to the same places. */
static bool coalesce(const kp_analysis *r, const kp_memory_version *last, kp_box *store)
{
    kp_algebra *a = r->a;
    const kp_box *old = &last->store;

    if (old->index != store->index || old->value->type != store->value->type ||
        old->axes.count != store->axes.count || !kp_terms_within(old->axes, store->axes))
        return false;
    if (old->mask == store->mask)
        return true;
    if (last->barriers != kp_array_count(r->barriers) ||
        !kp_terms_within(old->axes, r->thread_axes) || old->axes.count != r->thread_axes.count)
        return false;

    kp_term *context = a->context;
    a->context = kp_either(a, old->mask, store->mask);
    store->value = kp_select(a, store->mask, store->value, old->value);
    store->mask = a->context;
    a->context = context;
    return true;
}

void kp_write(kp_analysis *r, kp_memory *memory, kp_box store, kp_kind combine)
{
    const kp_memory_version *last = memory->version;
    kp_memory_version made = {KP_VERSION_STORE, .op = r->a->op, .combine = combine,
                              .barriers = (uint32_t)kp_array_count(r->barriers)};

    if (last->form == KP_VERSION_STORE && last->loop == r->loop && !combine && !last->combine &&
        (coalesce(r, last, &store) || (made.run = extend_run(r, last, &store))))
        memory->version = last->previous;
    if (made.run)
        made.first = last->first;
    else if (store.axes.count == r->thread_axes.count &&
             kp_terms_within(store.axes, r->thread_axes))
        made.first = store;
    made.store = store;
    kp_add_version(r, memory, made);
}
