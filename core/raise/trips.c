/* What the trips of a parallel loop do to memory together. A store is spread over the loop's axis,
 * or accumulates in its element, or leaves what the last trip wrote. */
#include "raise/analysis.h"

void kp_demote(kp_analysis *r, const kp_loop *loop)
{
    kp_learn(r, loop->op, loop);
}

/* A load that may see an earlier trip's store must not look past the start of its own trip. */
static void check_loads(kp_analysis *r, const kp_loop *loop)
{
    const kp_op **carried = NULL;

    for (size_t i = 0; i < kp_array_count(loop->exposed) && !r->a->refusal; i++) {
        const kp_access *load = &loop->exposed[i];
        for (size_t j = kp_array_count(r->accesses); j && r->accesses[j - 1].time >= loop->start;
             j--) {
            const kp_access *store = &r->accesses[j - 1];
            if (store->writes && store->memory == load->memory &&
                kp_trips_may_meet(r, store, load, loop->outer, loop)) {
                KP_PUSH(carried, load->op);
                break;
            }
        }
    }
    for (size_t i = 0; i < kp_array_count((void *)carried); i++)
        kp_learn(r, carried[i], loop);
    kp_array_free((void *)carried);
}

static bool stores_meet(kp_analysis *r, const kp_memory_version *first,
                        const kp_memory_version *second, const kp_loop *apart)
{
    kp_access x = {first->memory, .index = first->store.index, .mask = first->store.mask};
    kp_access y = {first->memory, .index = second->store.index, .mask = second->store.mask};

    return kp_trips_may_meet(r, &x, &y, first->loop->outer, apart);
}

static bool is_carried(const kp_term *term, const kp_loop *loop)
{
    return term->carried >> loop->depth & 1;
}

/* All trips of a store will come before all of the next, so no later one may come first. */
static bool can_spread(kp_analysis *r, kp_memory_version **stores, size_t at)
{
    const kp_memory_version *store = stores[at];

    if (is_carried(store->store.value, store->loop))
        return false;
    for (size_t i = at; i < kp_array_count((void *)stores); i++) {
        if ((!store->combine || store->combine != stores[i]->combine) &&
            stores_meet(r, stores[i], store, store->loop))
            return false;
    }
    return true;
}

static bool stands_alone(kp_analysis *r, kp_memory_version **stores, size_t at)
{
    for (size_t i = 0; i < kp_array_count((void *)stores); i++) {
        if (i != at && stores_meet(r, stores[i], stores[at], NULL))
            return false;
    }
    return true;
}

/* Whether the index alone says which point of the box writes an element. */
static bool has_fixed_writers(kp_algebra *a, kp_box box)
{
    kp_memory_version version = {.store = {box.axes, box.mask, box.index, a->yes}};

    kp_simple_store(a, &version);
    return version.is_ordered && kp_terms_within(version.simple.axes, version.simple.index->axes);
}

/* For a store to the same places in every trip. False if what is left there has no closed form. */
static bool collapse(kp_analysis *r, const kp_memory_version *version, kp_box *store)
{
    kp_algebra *a = r->a;
    const kp_loop *loop = version->loop;
    kp_terms axis = loop->axis->axes;
    kp_type type = store->value->type;
    kp_term *always = kp_apart_from(a, store->mask, axis);
    kp_term *sometimes =
        kp_all(a, kp_terms_without(a, kp_conjuncts(a, store->mask), kp_conjuncts(a, always)));

    a->context = always;
    if (!is_carried(store->value, loop)) {
        store->value =
            kp_substitute(a, store->value, axis, KP_TERMS(kp_number(a, loop->axis->high)));
        return sometimes == a->yes;
    }
    if (sometimes != a->yes &&
        !has_fixed_writers(a, (kp_box){.axes = store->axes, .mask = always, .index = store->index}))
        return false;

    /* An element that no trip reaches keeps its bits. */
    kp_term *ever = kp_reduce(a, KP_OP_OR, (kp_box){axis, a->yes, NULL, sometimes});
    kp_term *start = kp_read(r, version->memory->version, store->index, type);
    store->mask = kp_both(a, always, ever);
    store->value =
        kp_accumulate(a, (kp_box){axis, sometimes, NULL, store->value},
                      kp_left_by_trip(a, loop, version->memory, store->index, type), start);
    return store->value != NULL;
}

static bool close_store(kp_analysis *r, kp_memory_version **stores, size_t at)
{
    const kp_memory_version *version = stores[at];
    const kp_loop *loop = version->loop;
    kp_box store = version->store;

    r->a->op = version->op;
    if (is_carried(store.index, loop) || is_carried(store.mask, loop))
        return false;
    if (can_spread(r, stores, at))
        store.axes = kp_terms_join(r->a, store.axes, loop->axis->axes);
    else if (version->combine || kp_terms_have(store.index->axes, loop->axis) ||
             !stands_alone(r, stores, at) || !collapse(r, version, &store))
        return false;
    kp_write(r, version->memory, store, version->combine);
    /* It stands for stores on both sides of any barrier in the loop. */
    version->memory->version->barriers = UINT32_MAX;
    return true;
}

static void close_memory(kp_analysis *r, kp_loop *loop, kp_memory *memory)
{
    kp_memory_version **stores = NULL;
    kp_memory_version *end = memory->version;
    kp_loop *lost = NULL;

    for (; memory->version->loop == loop && memory->version->previous;
         memory->version = memory->version->previous) {
        KP_PUSH(stores, memory->version);
        if (memory->version->form == KP_VERSION_LOST)
            lost = memory->version->source;
    }
    size_t count = kp_array_count((void *)stores);
    for (size_t i = 0; i < count / 2; i++) {
        kp_memory_version *late = stores[i];
        stores[i] = stores[count - 1 - i];
        stores[count - 1 - i] = late;
    }
    /* Memory that the loop's body declares has ended. */
    for (size_t i = 0; i < count && !lost && !r->a->refusal && memory->version->loop != loop; i++)
        lost = close_store(r, stores, i) ? NULL : loop;
    if (lost && memory->space == KP_SPACE_GLOBAL)
        kp_demote(r, lost);
    if (lost && memory->version->loop != loop)
        kp_add_version(r, memory,
                       (kp_memory_version){KP_VERSION_LOST, .source = lost, .trip_end = end});
    kp_array_free((void *)stores);
}

/* A running sum that each trip stores in the same place leaves the whole sum there. */
static void finish_sums(kp_analysis *r, const kp_loop *loop, const kp_memory *memory,
                        const kp_carry *carry)
{
    kp_algebra *a = r->a;
    kp_memory_version *version = memory->version;
    kp_box *store = &version->store;

    if (version->form != KP_VERSION_STORE || version->loop != loop || version->combine ||
        version->previous->loop == loop || store->value != carry->next ||
        !is_carried(store->value, loop) || kp_terms_have(store->index->axes, loop->axis) ||
        kp_terms_have(store->mask->axes, loop->axis))
        return;

    kp_term *sum = kp_accumulate(a, (kp_box){loop->axis->axes, a->yes, NULL, carry->next},
                                 carry->carried, carry->start);
    store->value = sum ? sum : store->value;
    version->simple.mask = NULL;
}

void kp_close_trips(kp_analysis *r, kp_loop *loop, const kp_carry *carries, uint32_t count)
{
    check_loads(r, loop);
    for (size_t i = 0; i < kp_array_count((void *)r->memories); i++) {
        for (uint32_t j = 0; j < count && !r->a->refusal; j++)
            finish_sums(r, loop, r->memories[i], &carries[j]);
    }
    for (size_t i = 0; i < kp_array_count((void *)r->memories) && !r->a->refusal; i++)
        close_memory(r, loop, r->memories[i]);
    r->a->context = loop->context;
}
