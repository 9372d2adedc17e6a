/* Values that threads hand one another. Where an op joins a thread's value with the same value of
 * a thread a fixed way off, it is a reduction over an axis of two. Step by step those axes merge,
 * so a tree in shared memory or a ladder of shuffles ends as one reduction, however it was written.
 */
#include "raise/analysis.h"

kp_term *kp_thread_index(const kp_analysis *r)
{
    return kp_add(r->a, r->thread_ids[0], r->block[0],
                  kp_add(r->a, r->thread_ids[1], r->block[1], r->thread_ids[2]));
}

static kp_term *value_in_lane(const kp_analysis *r, kp_term *value, kp_term *lane)
{
    kp_algebra *a = r->a;
    kp_term *thread =
        kp_add(a, lane, KP_WARP_SIZE, kp_quotient(a, kp_thread_index(r), KP_WARP_SIZE));
    kp_term *ids[3];

    for (int i = 0; i < 3; i++) {
        ids[i] = kp_remainder(a, thread, r->block[i]);
        thread = kp_quotient(a, thread, r->block[i]);
    }
    return kp_substitute(a, value, KP_TERMS(r->thread_ids[0], r->thread_ids[1], r->thread_ids[2]),
                         (kp_terms){ids, 3});
}

/* The value of that lane; with `kind`, joined with the thread's own. */
static kp_term *fetch(kp_analysis *r, kp_term *value, kp_term *lane, kp_kind kind)
{
    kp_algebra *a = r->a;

    if (kp_term_is(lane, KP_OP_SELECT)) {
        kp_term *sides[2];
        for (int i = 0; i < 2; i++) {
            kp_term *test = lane->operands.at[0];
            kp_term *context = kp_assume(a, i ? kp_not(a, test) : test);
            sides[i] = fetch(r, value, kp_slot_of(a, lane->operands.at[1 + i]).term, kind);
            a->context = context;
        }
        return kp_select(a, lane->operands.at[0], sides[0], sides[1]);
    }
    kp_term *own = kp_remainder(a, kp_thread_index(r), KP_WARP_SIZE);
    lane = kp_remainder(a, lane, KP_WARP_SIZE);
    if (!kind)
        return value_in_lane(r, value, lane);

    /* The two lanes are a constant apart, or differ in one bit. */
    kp_term *way = kp_add(a, lane, -1, own);
    int64_t step = kp_sum_of(way).constant;
    if (step > 0 && !kp_is_number(way)) {
        kp_term *bit = kp_remainder(a, kp_quotient(a, own, step), 2);
        if (way == kp_add(a, kp_number(a, step), -2 * step, bit)) {
            own = kp_add(a, own, -step, bit);
            way = kp_number(a, step);
        }
    }
    if (!step || !kp_is_number(way))
        return kp_combine(a, kind, value, value_in_lane(r, value, lane));

    kp_term *axis = kp_new_axis(a, 2, 0);
    return kp_reduce(
        a, kind,
        (kp_box){axis->axes, a->yes, NULL, value_in_lane(r, value, kp_add(a, own, step, axis))});
}

kp_slot kp_execute_shuffle(kp_analysis *r, const kp_op *op)
{
    kp_slot value = *kp_slot_at(r, kp_operand(op, 0));
    /* The guards around the shuffle may make its lane simpler than where that was computed. */
    kp_term *lane =
        kp_substitute(r->a, kp_slot_at(r, kp_operand(op, 1))->term, r->thread_axes, r->thread_axes);
    kp_term *sent = kp_typed(r->a, value.term, op->results[0]->type);
    kp_slot result = kp_slot_of(r->a, fetch(r, sent, lane, 0));

    result.sent = sent;
    result.place = lane;
    return result;
}

static kp_term *join_in_memory(kp_analysis *r, kp_kind kind, kp_slot own, kp_slot other,
                               kp_type type)
{
    kp_algebra *a = r->a;
    kp_memory_version *version = other.version;
    kp_term *place = own.place;

    /* A thread may keep a copy of what it has stored last. */
    if (own.version != version) {
        place = version->form == KP_VERSION_STORE ? version->store.index : NULL;
        if (!place || !kp_is_number(kp_add(a, other.place, -1, place)))
            return NULL;
        kp_terms axes = r->thread_axes;
        if (kp_substitute(a, kp_read(r, version, place, type), axes, axes) !=
            kp_substitute(a, kp_typed(a, own.term, type), axes, axes))
            return NULL;
    }
    kp_term *way = kp_add(a, other.place, -1, place);
    if (!kp_is_number(way) || !way->number)
        return NULL;

    kp_term *axis = kp_new_axis(a, 2, 0);
    kp_term *index = way->number > 0 ? kp_add(a, place, way->number, axis)
                                     : kp_add(a, other.place, -way->number, axis);
    return kp_reduce(a, kind, (kp_box){axis->axes, a->yes, NULL, kp_read(r, version, index, type)});
}

static bool is_stored(const kp_value *value)
{
    for (const kp_use *use = value->uses; use; use = use->next) {
        if (use->op->kind == KP_OP_STORE)
            return true;
    }
    return false;
}

kp_term *kp_combine_threads(kp_analysis *r, kp_kind kind, const kp_op *op)
{
    kp_type type = op->results[0]->type;

    for (uint32_t i = 0; kp_is_associative(kind) && i < 2; i++) {
        kp_slot own = *kp_slot_at(r, kp_operand(op, op->operand_count - 2 + i));
        kp_slot other = *kp_slot_at(r, kp_operand(op, op->operand_count - 1 - i));
        kp_term *joined = NULL;
        if (other.sent && other.sent == kp_typed(r->a, own.term, type))
            joined = fetch(r, other.sent, other.place, kind);
        else if (other.version && is_stored(op->results[0]))
            joined = join_in_memory(r, kind, own, other, type);
        if (joined)
            return joined;
    }
    return NULL;
}
