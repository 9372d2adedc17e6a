/* Loads and stores. A load takes its value from the store that wrote its element, by solving that
 * store's index for its axes. This is what sees through tiles in shared and private memory. */
#include "ir/signature.h"
#include "raise/analysis.h"

#include <inttypes.h>
#include <string.h>

/* A value with more loads than the first is left in its memory, as copying it to each reader could
 * double it with each step of a scan. */
enum { MOST_COPIED_LOADS = 16, MOST_ACCESSES = 4096 };

int64_t kp_part_count(const kp_analysis *r, const kp_memory *memory)
{
    if (memory->space == KP_SPACE_PRIVATE)
        return (int64_t)kp_points(r->thread_axes);
    return memory->space == KP_SPACE_SHARED ? (int64_t)kp_points(r->block_axes) : 1;
}

kp_slot kp_own_part(const kp_analysis *r, kp_memory *memory)
{
    kp_terms owners = memory->space == KP_SPACE_PRIVATE  ? r->thread_axes
                      : memory->space == KP_SPACE_SHARED ? r->block_axes
                                                         : (kp_terms){0};
    kp_term *part = kp_number(r->a, 0);

    for (uint32_t i = 0; i < owners.count; i++)
        part = kp_add(r->a, owners.at[i], owners.at[i]->number, part);
    return (kp_slot){.term = kp_scale(r->a, part, memory->bytes), .memory = memory};
}

kp_memory_version *kp_add_version(kp_analysis *r, kp_memory *memory, kp_memory_version fields)
{
    kp_memory_version *version = kp_arena_allocate(r->a->arena, 1, sizeof *version);

    *version = fields;
    version->memory = memory;
    version->previous = memory->version;
    version->loop = r->loop;
    memory->version = version;
    return version;
}

kp_slot kp_add_memory(kp_analysis *r, kp_memory fields)
{
    kp_memory *memory = kp_arena_allocate(r->a->arena, 1, sizeof *memory);
    bool is_local = fields.space == KP_SPACE_SHARED || fields.space == KP_SPACE_PRIVATE;

    *memory = fields;
    kp_add_version(
        r, memory,
        (kp_memory_version){.form = is_local ? KP_VERSION_UNDEFINED : KP_VERSION_INITIAL});
    KP_PUSH(r->memories, memory);
    return kp_own_part(r, memory);
}

const char *kp_constant_data(const kp_memory *memory)
{
    if (memory->parameter)
        return kp_attribute_bytes(&memory->parameter->attributes, "kp.data", NULL);
    if (memory->global && !kp_global_is_state(memory->global))
        return kp_attribute_bytes(&memory->global->attributes, "data", NULL);
    return NULL;
}

static bool is_understood(kp_algebra *a, kp_term *index)
{
    kp_terms facts = kp_conjuncts(a, a->context);

    for (uint32_t i = 0; i < facts.count; i++) {
        if (facts.at[i]->form != KP_TERM_NONNEGATIVE || !kp_is_affine(facts.at[i]->operands.at[0]))
            return false;
    }
    return kp_is_affine(index);
}

/* Where data decides, the kernel must stay in its buffer itself. But that may start before the
 * pointer that it was given. */
static void check_bounds(const kp_analysis *r, const kp_memory *memory, kp_term *index,
                         int64_t size)
{
    kp_algebra *a = r->a;
    int64_t count = memory->bytes / size * kp_part_count(r, memory);
    bool is_inner =
        memory->parameter && kp_attribute_has(&memory->parameter->attributes, "kp.inner");

    if (!count && kp_may_hold(a, a->context))
        kp_refuse(a, "reaches '%s', which is empty", memory->name);
    else if ((is_inner || is_understood(a, index)) && !kp_stays_within(a, index, 0, count - 1))
        kp_refuse(a, "may reach outside the %" PRId64 " elements of '%s'", memory->bytes / size,
                  memory->name);
}

static void check_memory(kp_algebra *a, const kp_memory *memory, kp_type type, bool writes)
{
    if (!memory || memory->bytes < 0)
        kp_refuse(a, "has a pointer that is null, or comes from no argument or variable");
    else if (kp_type_is_pointer(type))
        kp_refuse(a, "takes a pointer from memory");
    else if (memory->type && kp_type_bytes(memory->type) != kp_type_bytes(type))
        kp_refuse(a, "reaches '%s' with elements of a second size", memory->name);
    else if (writes &&
             (kp_constant_data(memory) || (memory->global && memory->space != KP_SPACE_SHARED)))
        kp_refuse(a, "writes the variable '%s'", memory->name);
    else if (memory->global && kp_attribute_has(&memory->global->attributes, "addresses"))
        kp_refuse(a, "reads '%s', which holds addresses", memory->name);
}

kp_term *kp_locate(kp_analysis *r, kp_slot pointer, kp_type type, bool writes, kp_kind combine)
{
    kp_algebra *a = r->a;
    kp_memory *memory = pointer.memory;
    int64_t size = kp_type_bytes(type);
    bool is_field = memory && !writes && kp_constant_data(memory) && kp_is_number(pointer.term) &&
                    !kp_type_is_pointer(type);

    if (!is_field)
        check_memory(a, memory, type, writes);
    if (kp_array_count(r->accesses) == MOST_ACCESSES)
        kp_refuse(a, "comes after %d other accesses", MOST_ACCESSES);
    if (!memory || a->refusal)
        return NULL;

    kp_term *index = kp_quotient(a, pointer.term, size);
    if (kp_scale(a, index, size) != kp_scale(a, pointer.term, 1) ||
        (memory->bytes % size && kp_part_count(r, memory) > 1))
        kp_refuse(a, "may lie between the elements of '%s'", memory->name);
    check_bounds(r, memory, index, size);
    if (!is_field && !memory->type)
        memory->type = type;
    KP_PUSH(r->accesses, (kp_access){memory, a->op, index, a->context, r->loop, r->time++, writes,
                                     .combine = combine});
    return a->refusal ? NULL : index;
}

void kp_simple_store(kp_algebra *a, kp_memory_version *version)
{
    kp_term *context = a->context;

    if (version->simple.mask)
        return;
    a->context = a->yes;
    version->simple = version->store;
    kp_box_simplify(a, &version->simple);
    version->is_ordered = kp_box_order(a, &version->simple);
    a->context = context;
}

/* Gives the condition under which the store wrote that element, and in `point` where. NULL if the
 * store's index cannot be solved for. */
static kp_term *invert(kp_algebra *a, kp_memory_version *version, kp_term *index, kp_terms *point)
{
    const kp_box *box = &version->simple;
    kp_term *context = a->context;

    kp_simple_store(a, version);
    if (!version->is_ordered)
        return NULL;

    kp_term *rest = kp_add(a, index, -1, box->index);
    for (uint32_t i = 0; i < box->axes.count; i++) {
        if (!kp_factor_of(box->index, box->axes.at[i]))
            return NULL;
        rest = kp_add(a, rest, kp_factor_of(box->index, box->axes.at[i]), box->axes.at[i]);
    }
    kp_term *hit = a->yes;
    *point = kp_terms_join(a, box->axes, (kp_terms){0});
    for (uint32_t i = 0; i < box->axes.count; i++) {
        int64_t stride = kp_factor_of(box->index, box->axes.at[i]);
        kp_term *digit = kp_quotient(a, rest, stride);
        rest = kp_add(a, rest, -stride, digit);
        point->at[i] = digit;
        hit = kp_all(a, KP_TERMS(hit, kp_nonnegative(a, digit),
                                 kp_below(a, digit, kp_number(a, box->axes.at[i]->number))));
        a->context = kp_both(a, context, hit);
    }
    hit = kp_both(a, hit, kp_equal(a, rest, kp_number(a, 0)));
    a->context = kp_both(a, context, hit);
    hit = kp_both(a, hit, kp_substitute(a, box->mask, box->axes, *point));
    a->context = context;
    return kp_decide(a, hit);
}

static kp_term *retyped(kp_algebra *a, kp_term *term, kp_type type)
{
    return kp_apply(a, KP_OP_BITCAST, 0, 0, type, KP_TERMS(term));
}

static bool is_in_trip(const kp_memory_version *version)
{
    return version->loop && !version->loop->is_serial;
}

void kp_require_known(kp_analysis *r, const kp_memory_version *version)
{
    for (; version; version = version->previous) {
        if (version->form == KP_VERSION_LOST)
            kp_demote(r, version->source);
    }
}

static kp_term *load_from(kp_analysis *r, const kp_memory_version *version, kp_term *index,
                          kp_type type)
{
    const char *data = kp_constant_data(version->memory);
    size_t size = kp_type_bytes(type);
    uint64_t bits = 0;

    if (version->form == KP_VERSION_UNDEFINED)
        return kp_undefined(r->a, type);
    if (data && kp_is_number(index)) {
        if (index->number >= 0 && index->number < version->memory->bytes / (int64_t)size)
            memcpy(&bits, data + (size_t)index->number * size, size);
        return kp_constant(r->a, type, bits);
    }
    if (r->confine)
        return kp_left_by_trip(r->a, r->confine, version, index, type);
    kp_require_known(r, version);
    if (is_in_trip(version))
        kp_demote(r, version->loop);
    return kp_intern(r->a, (kp_term){KP_TERM_LOAD, .type = type, .object = version,
                                     .operands = KP_TERMS(index),
                                     .depth = version->loop ? version->loop->depth : 0});
}

kp_term *kp_left_by_trip(kp_algebra *a, const kp_loop *loop, const void *object, kp_term *index,
                         kp_type type)
{
    return kp_intern(a, (kp_term){KP_TERM_CARRIED, .type = type, .number = loop->depth,
                                  .object = object, .operands = KP_TERMS(index, loop->axis)});
}

static kp_term *read_past(kp_analysis *r, kp_memory_version *version, kp_loop *loop, kp_term *index,
                          kp_type type);

/* NULL if the store leaves the element alone. */
static kp_term *read_store(kp_analysis *r, kp_memory_version *version, kp_loop *loop,
                           kp_term *index, kp_type type)
{
    kp_algebra *a = r->a;
    const kp_box *store = &version->store;
    kp_access written = {version->memory, .index = store->index, .mask = store->mask};
    kp_access wanted = {version->memory, .index = index, .mask = a->context};
    kp_terms point;

    if (!version->combine && store->index == index && kp_decide(a, store->mask) == a->yes &&
        (!kp_is_scatter(index) || version->memory->space == KP_SPACE_PRIVATE))
        return retyped(a, store->value, type);
    if (!kp_may_meet(r, &wanted, &written, version->loop, NULL))
        return NULL;

    kp_term *hit = version->combine ? NULL : invert(a, version, index, &point);
    if (!hit || (!is_in_trip(version) && store->value->loads > MOST_COPIED_LOADS))
        return load_from(r, version, index, type);
    if (hit == a->no)
        return NULL;

    kp_term *context = kp_assume(a, hit);
    kp_term *value =
        retyped(a, kp_substitute(a, version->simple.value, version->simple.axes, point), type);
    a->context = kp_both(a, context, kp_not(a, hit));
    kp_term *other = hit == a->yes ? value : read_past(r, version->previous, loop, index, type);
    a->context = context;
    value = kp_select(a, hit, value, other);
    return is_in_trip(version) || value->loads <= MOST_COPIED_LOADS
               ? value
               : load_from(r, version, index, type);
}

/* `loop` is the innermost whose trip the search has not left. */
static kp_term *read_past(kp_analysis *r, kp_memory_version *version, kp_loop *loop, kp_term *index,
                          kp_type type)
{
    kp_algebra *a = r->a;
    kp_term *value = NULL;

    for (; !value; version = version->previous) {
        for (; loop && !loop->is_serial && loop != version->loop; loop = loop->outer) {
            if (r->confine || kp_is_learnt(r, a->op, loop->op))
                return kp_left_by_trip(a, loop, version->memory, index, type);
            KP_PUSH(loop->exposed, (kp_access){.memory = version->memory,
                                               .op = a->op,
                                               .index = index,
                                               .mask = a->context});
        }
        if (version->form == KP_VERSION_LOST && !a->refusal)
            value = kp_read_last_trip(r, version, index, type);
        if (version->form != KP_VERSION_STORE || a->refusal)
            return value ? value : load_from(r, version, index, type);
        value = read_store(r, version, loop, index, type);
    }
    return value;
}

kp_term *kp_read(kp_analysis *r, kp_memory_version *version, kp_term *index, kp_type type)
{
    return read_past(r, version, r->loop, index, type);
}
