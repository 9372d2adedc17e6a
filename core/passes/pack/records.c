/* Packs accesses to arrays of small records, such as a float4 or a struct. The fields' accesses
 * share whole vectors of memory, which shuffles take apart or put together. */
#include "passes/pack/access.h"

#include <stdlib.h>

enum { SHORTEST_ROW = 4 };

/* How many elements lie between two lanes' records, or 0 if the stride is not that of a record. */
static uint32_t record_length(int64_t stride, uint64_t size)
{
    uint64_t length = (uint64_t)stride / size;
    return length > 1 && length <= KP_MOST_FIELDS && length * size == (uint64_t)stride
               ? (uint32_t)length
               : 0;
}

static int by_offset(const void *x, const void *y)
{
    int64_t left = (int64_t)(*(kp_access *const *)x)->offset;
    int64_t right = (int64_t)(*(kp_access *const *)y)->offset;
    return (left > right) - (left < right);
}

/* `fields` point into one array in the order of the program. */
static void move_together(kp_access *const *fields, size_t count)
{
    const kp_access *place = fields[0];
    bool stores = place->op->kind == KP_OP_STORE;

    for (size_t i = 1; i < count; i++)
        place = (fields[i] > place) == stores ? fields[i] : place;

    kp_builder b = kp_before(place->op);
    kp_value *base = (kp_value *)place->base;
    kp_op *last = NULL;
    for (size_t i = 0; i < count; i++) {
        kp_value *pointer = kp_build_offset(&b, base, (int64_t)fields[i]->offset);
        kp_op_set_operand(fields[i]->op, stores, pointer);
        last = pointer->op;
    }
    for (size_t i = 0; i < count; i++) {
        if (last->next != fields[i]->op) {
            b = kp_after(last);
            kp_build_move(&b, fields[i]->op);
        }
        last = fields[i]->op;
    }
}

static bool collect(kp_access *members, size_t count, void *shapes)
{
    kp_access *sorted[KP_MOST_NEIGHBOURS];
    int64_t stride;

    if (!kp_likely_stride(shapes, members->base, &stride) || !record_length(stride, members->size))
        return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &members[i];
    qsort(sorted, count, sizeof *sorted, by_offset);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end]->offset - sorted[first]->offset < (uint64_t)stride)
            end++;
        if (end - first > 1)
            move_together(sorted + first, end - first);
    }
    return true;
}

void kp_collect_records(const kp_shapes *shapes, kp_op *segment)
{
    kp_visit_neighbours(segment, collect, (void *)shapes);
}

/* How many whole elements `later` lies above `earlier`, or 0 if the two are no such pair. */
static uint64_t elements_between(const kp_op *earlier, const kp_op *later)
{
    if (!earlier || earlier->kind != later->kind || !kp_is_plain_access(earlier) ||
        !kp_is_plain_access(later) || kp_access_type(earlier) != kp_access_type(later))
        return 0;

    kp_access x = kp_access_of((kp_op *)earlier);
    kp_access y = kp_access_of((kp_op *)later);
    uint64_t bytes = y.offset - x.offset;
    return x.base == y.base && bytes % x.size == 0 && (int64_t)bytes > 0 ? bytes / x.size : 0;
}

bool kp_find_record(const kp_shapes *shapes, const kp_op *op, kp_record *record)
{
    const kp_op *next = op;
    int64_t stride;

    if (!shapes->group.tile_side || shapes->group.columns < SHORTEST_ROW ||
        kp_type_is_pointer(kp_access_type(op)) ||
        (!elements_between(op->previous, op) && !elements_between(op, op->next)) ||
        !kp_likely_stride(shapes, kp_access_of((kp_op *)op).base, &stride))
        return false;

    uint32_t length = record_length(stride, kp_type_bytes(kp_access_type(op)));
    if (!length)
        return false;
    /* All of a rising run of accesses must agree on where its records start. */
    for (int i = 0; elements_between(next->previous, next); i++, next = next->previous) {
        if (i == KP_MOST_NEIGHBOURS)
            return false;
    }
    for (bool is_found = false; !is_found;) {
        *record = (kp_record){.first = next, .length = length};
        for (uint64_t field = 0; field < length;) {
            record->fields[field] = next;
            record->count++;
            is_found |= next == op;
            uint64_t step = elements_between(next, next->next);
            field += step ? step : length;
            next = next->next;
        }
    }
    return record->count == length ||
           (shapes->group.has_cheap_masks && record->count > 1 && 3 * record->count >= length);
}

/* Element i of the result is element i * factor of `vectors`, taken as one row, and modulo one less
 * than its length. With a factor of 2 that sorts the even elements before the odd. Each result
 * draws on at least two vectors. */
static void deal(kp_builder *b, kp_value **vectors, uint32_t count, uint32_t lanes, uint32_t factor)
{
    uint32_t last = count * lanes - 1;
    kp_value *dealt[KP_MOST_FIELDS] = {0};

    for (uint32_t to = 0; to < count; to++) {
        int64_t picks[KP_MOST_LANES] = {0};
        for (uint32_t from = 0; from < count; from++) {
            bool gives = false;
            for (uint32_t i = 0; i < lanes; i++) {
                uint32_t place = to * lanes + i;
                uint32_t source = place >= last ? last : place * factor % last;
                if (source / lanes == from)
                    picks[i] = source % lanes + (dealt[to] ? lanes : 0);
                gives |= source / lanes == from;
            }
            if (!gives)
                continue;
            if (!dealt[to]) {
                dealt[to] = vectors[from];
                continue;
            }
            dealt[to] = kp_build_shuffle(b, dealt[to], vectors[from], lanes, picks);
            for (uint32_t i = 0; i < lanes; i++)
                picks[i] = i;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        vectors[i] = dealt[i];
}

/* Between the order of memory and a vector for each field. Small factors take fewest shuffles. */
static void transpose(kp_builder *b, kp_value **vectors, uint32_t count, uint32_t lanes,
                      bool to_memory)
{
    for (uint32_t rest = count, factor = 2; rest > 1; factor++) {
        for (; rest % factor == 0; rest /= factor)
            deal(b, vectors, count, lanes, to_memory ? count * lanes / factor : factor);
    }
}

/* For one vector of memory: the elements that are fields of running lanes, or NULL for all. */
static kp_value *wanted_elements(kp_packer *p, const kp_record *record, uint32_t first_lane,
                                 uint32_t lanes, uint32_t vector)
{
    kp_type type = kp_type_vector(KP_I1, p->lanes);
    int64_t owners[KP_MOST_LANES];

    if (!p->mask && record->count == record->length)
        return NULL;
    for (uint32_t i = 0, element = vector * lanes; i < lanes; i++, element++)
        owners[i] = record->fields[element % record->length] ? first_lane + element / record->length
                                                             : p->lanes;
    kp_value *running = p->mask ? p->mask : kp_build_int(&p->b, type, 1);
    return kp_build_shuffle(&p->b, running, kp_build_zero(&p->b, type), lanes, owners);
}

void kp_pack_record(kp_packer *p, const kp_record *record, const kp_pack_rows *rows,
                    kp_value **loaded)
{
    bool stores = record->first->kind == KP_OP_STORE;
    int64_t size = kp_type_bytes(kp_access_type(record->first));
    uint32_t lanes = kp_lanes_in_register(&p->shapes->group, record->first);
    kp_value *stored[KP_MOST_FIELDS] = {0};
    kp_value *parts[KP_MOST_FIELDS][KP_MOST_LANES];

    for (uint32_t i = 0; stores && i < record->length; i++)
        stored[i] =
            record->fields[i] ? kp_pack_vector(p, kp_operand(record->fields[i], 0)) : stored[0];
    for (uint32_t lane = 0; lane < p->lanes; lane += lanes) {
        kp_value *vectors[KP_MOST_FIELDS] = {0};
        for (uint32_t i = 0; stores && i < record->length; i++)
            vectors[i] = kp_pack_pick(p, stored[i], lane, 1, lanes);
        if (stores)
            transpose(&p->b, vectors, record->length, lanes, true);
        for (uint32_t i = 0; i < record->length; i++) {
            kp_value *pointer =
                kp_build_offset(&p->b, rows->first[lane / p->columns],
                                lane % p->columns * rows->stride + size * i * lanes);
            vectors[i] = kp_pack_transfer(p, record->first, pointer, lanes, vectors[i],
                                          wanted_elements(p, record, lane, lanes, i));
        }
        if (!stores)
            transpose(&p->b, vectors, record->length, lanes, false);
        for (uint32_t i = 0; i < record->length; i++)
            parts[i][lane / lanes] = vectors[i];
    }
    for (uint32_t i = 0; !stores && i < record->length; i++)
        loaded[i] = kp_pack_join(p, parts[i], p->lanes / lanes);
}
