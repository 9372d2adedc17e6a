/* Adds a store to its memory, joined with the one before where that leaves fewer to look through.
 * With no barrier between two stores, the proof that there is no race shows that each element of
 * the joined one still has one writer. */
#include "raise/analysis.h"

static bool spread_run(kp_algebra *a, const kp_memory_version *last, kp_term *axis, kp_box *store)
{
    int64_t steps = last->run ? last->run->number : 1;

    store->index = kp_interpolate(a, last->first.index, store->index, axis, steps);
    store->value = kp_interpolate(a, last->first.value, store->value, axis, steps);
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

/* Two loop nests over one array have axes of their own. This gives the store the other's. */
static void borrow_axes(kp_algebra *a, const kp_box *other, kp_box *store)
{
    kp_terms own = kp_terms_without(a, store->axes, other->axes);
    kp_terms offered = kp_terms_without(a, other->axes, store->axes);
    kp_terms taken = {0};

    for (uint32_t i = 0; i < own.count; i++) {
        for (uint32_t j = 0; j < offered.count && taken.count == i; j++) {
            if (own.at[i]->number == offered.at[j]->number &&
                kp_factor_of(store->index, own.at[i]) == kp_factor_of(other->index, offered.at[j]))
                taken = kp_terms_join(a, taken, KP_TERMS(offered.at[j]));
        }
    }
    if (!own.count || taken.count != own.count || offered.count != own.count)
        return;

    kp_term *context = a->context;
    a->context = a->yes;
    if (kp_substitute(a, store->index, own, taken) == other->index &&
        kp_substitute(a, store->mask, own, taken) == other->mask)
        *store = (kp_box){other->axes, other->mask, other->index,
                          kp_substitute(a, store->value, own, taken)};
    a->context = context;
}

/* For two stores to the same places. */
static bool coalesce(const kp_analysis *r, const kp_memory_version *last, kp_box *store)
{
    kp_algebra *a = r->a;
    const kp_box *old = &last->store;

    borrow_axes(a, old, store);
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
