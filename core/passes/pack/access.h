/* The ways to load or store for a pack, from the cheapest to the dearest. */
#ifndef KP_PACK_ACCESS_H
#define KP_PACK_ACCESS_H

#include "analysis/neighbours.h"
#include "passes/pack/packer.h"

enum { KP_MOST_FIELDS = 16 };

typedef enum kp_access_kind {
    KP_ACCESS_SCALAR,      /* one address a row */
    KP_ACCESS_CONSECUTIVE, /* forwards or backwards */
    KP_ACCESS_EXCHANGED,   /* consecutive but for an xor */
    KP_ACCESS_RECORD,      /* a field of consecutive records, along with the others */
    KP_ACCESS_SPACED,      /* every second, third or fourth element */
    KP_ACCESS_TILED,       /* consecutive from trip to trip of a loop */
    KP_ACCESS_GATHER,
} kp_access_kind;

/* Adjacent loads, or stores, that reach into one record for each lane. */
typedef struct kp_record {
    const kp_op *first;                  /* it has the lowest address */
    const kp_op *fields[KP_MOST_FIELDS]; /* NULL where an element is left alone */
    uint32_t length;                     /* in elements, and the stride */
    uint32_t count;                      /* of the ops */
} kp_record;

static inline kp_value *kp_pointer_of(const kp_op *op)
{
    return kp_operand(op, (uint32_t)kp_op_pointer_index(op));
}

/* access.c */

/* Sets *is_guess if the kind holds only after a test, which falls back to a gather. */
kp_access_kind kp_classify_access(const kp_shapes *shapes, const kp_op *op, bool *is_guess);
/* Does the work of `op` for `lanes` elements, or for one with 0, in whichever op the pointer and
 * the mask call for. `value` is NULL for a load. */
kp_value *kp_pack_transfer(kp_packer *p, const kp_op *op, kp_value *pointer, uint32_t lanes,
                           kp_value *value, kp_value *mask);
/* How many lanes of a row fit in a register, for the elements of `op`. */
uint32_t kp_lanes_in_register(const kp_group *group, const kp_op *op);

/* records.c */

/* Moves the accesses to each record together. `shapes` tells strides along x. */
void kp_collect_records(const kp_shapes *shapes, kp_op *segment);
bool kp_find_record(const kp_shapes *shapes, const kp_op *op, kp_record *record);
/* For loads, fills `loaded` with a vector for each field. */
void kp_pack_record(kp_packer *p, const kp_record *record, const kp_pack_rows *rows,
                    kp_value **loaded);

/* exchange.c */

bool kp_is_exchange(const kp_shapes *shapes, const kp_op *op);
kp_value *kp_pack_exchange(kp_packer *p, const kp_op *op);

/* tiles.c */

/* Whether the loop around the access takes it from one element to the next. */
bool kp_access_walks(const kp_op *op);
bool kp_can_load_tiles(const kp_shapes *shapes, const kp_op *load);
/* Whether each row of the pack would load the same tile. */
bool kp_rows_share_tile(const kp_shapes *shapes, const kp_op *load);

#endif
