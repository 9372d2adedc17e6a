/* Loops that fetch ahead, into registers or the other half of a double buffer. What a trip finds
 * there is then a function of the trip before alone, and so the trips still run in parallel. */
#include "raise/analysis.h"

typedef struct look_back {
    kp_analysis *r;
    kp_loop *loop;
    const kp_carry *carries;
    uint32_t count;
    kp_map *images;
} look_back;

static bool is_carried(const kp_term *term, const kp_loop *loop)
{
    return term->carried >> loop->depth & 1;
}

static kp_term *at_trip(kp_algebra *a, kp_term *term, kp_term *axis, kp_term *trip)
{
    return kp_substitute(a, term, KP_TERMS(axis), KP_TERMS(trip));
}

static kp_term *read_in_trip(kp_analysis *r, kp_memory_version *end, kp_term *index, kp_type type)
{
    kp_loop *loop = r->loop;
    kp_loop *confine = r->confine;

    r->loop = end->loop;
    r->confine = end->loop;
    kp_term *value = kp_read(r, end, index, type);
    r->loop = loop;
    r->confine = confine;
    return value;
}

kp_term *kp_read_last_trip(kp_analysis *r, const kp_memory_version *lost, kp_term *index,
                           kp_type type)
{
    kp_algebra *a = r->a;
    const kp_loop *loop = lost->trip_end->loop;
    kp_term *last = kp_number(a, loop->axis->high);

    if (is_carried(index, loop) || kp_terms_have(index->axes, loop->axis) ||
        kp_terms_have(a->context->axes, loop->axis))
        return NULL;

    kp_term *context = kp_assume(a, kp_equal(a, loop->axis, last));
    kp_term *value = read_in_trip(r, lost->trip_end, index, type);
    a->context = context;
    value = at_trip(a, value, loop->axis, last);
    return is_carried(value, loop) ? NULL : value;
}

/* The first trip mostly finds what the others' formula would give it. */
static kp_term *choose_by_trip(kp_algebra *a, kp_term *axis, kp_term *later, kp_term *first)
{
    kp_term *zero = kp_number(a, 0);

    if (at_trip(a, later, axis, zero) == at_trip(a, first, axis, zero))
        return later;
    return kp_select(a, kp_below(a, zero, axis), later, first);
}

/* `thread` counts them through the whole grid. */
static kp_term *in_thread(const kp_analysis *r, kp_term *value, kp_term *thread)
{
    kp_terms ids = kp_terms_join(r->a, r->thread_axes, (kp_terms){0});

    for (uint32_t i = ids.count; i-- > 0;) {
        ids.at[i] = kp_remainder(r->a, thread, r->thread_axes.at[i]->number);
        thread = kp_quotient(r->a, thread, r->thread_axes.at[i]->number);
    }
    return kp_substitute(r->a, value, r->thread_axes, ids);
}

static kp_term *found_in_variable(const look_back *l, kp_term *carried, const kp_carry *carry)
{
    kp_algebra *a = l->r->a;
    kp_term *axis = l->loop->axis;
    kp_term *thread = carried->operands.at[0];

    if (is_carried(carry->next, l->loop) && !kp_term_is(carry->next, KP_OP_SELECT))
        return carried;

    kp_term *later = in_thread(l->r, at_trip(a, carry->next, axis, kp_offset(a, axis, -1)), thread);
    if (is_carried(later, l->loop))
        return carried;
    return choose_by_trip(a, axis, later, in_thread(l->r, carry->start, thread));
}

static kp_term *found_in_memory(const look_back *l, kp_term *carried)
{
    kp_algebra *a = l->r->a;
    kp_term *axis = l->loop->axis;
    kp_term *index = carried->operands.at[0];
    kp_term *next = kp_offset(a, axis, 1);
    kp_term *context = a->context;
    kp_memory_version *version = ((const kp_memory *)carried->object)->version;

    if (version->loop != l->loop)
        return carried;
    a->context = a->yes;
    a->context =
        kp_both(a, at_trip(a, context, axis, next), kp_below(a, next, kp_number(a, axis->number)));
    kp_term *later = read_in_trip(l->r, version, at_trip(a, index, axis, next), carried->type);
    a->context = context;
    if (is_carried(later, l->loop))
        return carried;
    while (version && version->loop == l->loop)
        version = version->previous;
    if (!version)
        return carried;

    kp_term *first =
        kp_read(l->r, version, at_trip(a, index, axis, kp_number(a, 0)), carried->type);
    return choose_by_trip(a, axis, at_trip(a, later, axis, kp_offset(a, axis, -1)), first);
}

static kp_term *found(const look_back *l, kp_term *carried)
{
    if (is_carried(carried->operands.at[0], l->loop) || carried->operands.at[1] != l->loop->axis)
        return carried;
    l->r->a->op = carried->origin;
    for (uint32_t i = 0; i < l->count; i++) {
        if (l->carries[i].variable == carried->object)
            return found_in_variable(l, carried, &l->carries[i]);
    }
    return found_in_memory(l, carried);
}

/* An inner loop's first trip may only now prove to be like its others. */
static kp_term *rebuild(kp_algebra *a, const kp_term *term, kp_terms operands)
{
    kp_term **x = operands.at;

    if (kp_term_is(term, KP_OP_SELECT) && x[0]->axes.count == 1 &&
        x[0] == kp_below(a, kp_number(a, 0), x[0]->axes.at[0]))
        return choose_by_trip(a, x[0]->axes.at[0], x[1], x[2]);
    return kp_rebuild(a, term, operands);
}

static kp_term *image_of(const look_back *l, kp_term *term)
{
    kp_algebra *a = l->r->a;
    kp_term *image = is_carried(term, l->loop) && !a->refusal ? kp_map_get(l->images, term) : term;

    if (image)
        return image;
    if (term->form == KP_TERM_CARRIED && term->number == l->loop->depth) {
        image = found(l, term);
    } else {
        kp_terms operands = {
            (kp_term **)kp_arena_allocate(a->arena, term->operands.count, sizeof(kp_term *)),
            term->operands.count};
        bool changes = false;
        for (uint32_t i = 0; i < operands.count; i++) {
            operands.at[i] = image_of(l, term->operands.at[i]);
            changes |= operands.at[i] != term->operands.at[i];
        }
        a->op = term->origin;
        image = changes ? rebuild(a, term, operands) : term;
    }
    kp_map_set(l->images, term, image);
    return image;
}

void kp_see_through_prefetches(kp_analysis *r, kp_loop *loop, kp_term *condition, kp_carry *carries,
                               uint32_t count)
{
    look_back l = {r, loop, carries, count, kp_map_create()};
    kp_term *context = kp_assume(r->a, condition);

    for (size_t i = 0; i < kp_array_count((void *)r->memories); i++) {
        for (kp_memory_version *version = r->memories[i]->version; version && version->loop == loop;
             version = version->previous) {
            if (version->form != KP_VERSION_STORE || !is_carried(version->store.value, loop))
                continue;
            version->store.value = image_of(&l, version->store.value);
            version->simple.mask = NULL;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (carries[i].variable)
            carries[i].next = image_of(&l, carries[i].next);
    }
    r->a->context = context;
    kp_map_free(l.images);
}
