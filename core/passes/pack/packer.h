/* Rewrites code for one thread as code for a pack of them: a few rows of consecutive threads. A
 * value with a stride becomes one scalar for each row, its first; any other becomes a vector. */
#ifndef KP_PACKER_H
#define KP_PACKER_H

#include "analysis/shapes.h"

enum { KP_MOST_ROWS = 8, KP_MOST_LANES = 64 };

/* A value of the pack. With neither field set it is undefined. */
typedef struct kp_packed {
    kp_value *vector;
    kp_value *rows[KP_MOST_ROWS]; /* all the same value, unless the shape is per_row */
} kp_packed;

typedef struct kp_packer {
    kp_builder b;
    kp_shapes *shapes;
    const kp_target *target;
    uint32_t columns;
    uint32_t rows;
    uint32_t lanes;
    bool owns_block; /* no other thread runs in the block, so its memory needs no atomics */
    kp_packed thread_id[3];
    kp_packed thread_index;

    /* The lanes that are running, or NULL for all. At least one is, but in a short arm
     * that control.c has found harmless. */
    kp_value *mask;
    uint32_t versions; /* how many unmasked copies of a branch are open */
    kp_value *tile_start;
    kp_arena *arena;
    kp_map *values; /* from an old value to its kp_packed; one that is absent is uniform */
} kp_packer;

/* pack_work_items.c, coarsen.c */

/* Readies the packer for one region, whose shapes have been solved for `group`. */
void kp_packer_open(kp_packer *p, kp_region *region, const kp_group *group);
void kp_packer_close(kp_packer *p);
void kp_pack_coarsen(kp_packer *p, kp_op *kernel, const uint32_t block[3], uint32_t lanes);

/* values.c */

kp_packed *kp_pack_define(kp_packer *p, const kp_value *old);
kp_value *kp_pack_row(kp_packer *p, kp_value *old, uint32_t row);
kp_value *kp_pack_vector(kp_packer *p, kp_value *old);
/* The first value of a row as an i64, for a value whose extension cannot wrap. */
kp_value *kp_pack_extended_row(kp_packer *p, kp_value *old, uint32_t row, bool is_signed);
/* Gives `old` a value with no stride, in whichever form its shape needs. */
void kp_pack_define_flat(kp_packer *p, const kp_value *old, kp_value *const *rows);
/* The vector whose rows start at `rows` and step by `stride`. */
kp_value *kp_pack_spread(kp_packer *p, kp_value *const *rows, int64_t stride);
/* A constant vector that holds 0, step, 2 * step... and starts again every `period` lanes. */
kp_value *kp_pack_steps(kp_packer *p, kp_type element, int64_t step, uint32_t period);
/* Joins a power of two of vectors of one type. */
kp_value *kp_pack_join(kp_packer *p, kp_value *const *parts, uint32_t count);
/* `count` lanes of a vector, `step` apart. */
kp_value *kp_pack_pick(kp_packer *p, kp_value *vector, int64_t first, int64_t step, uint32_t count);
kp_value *kp_pack_slice(kp_packer *p, kp_value *vector, uint32_t row);
/* An i64 with a bit for each lane of a mask; NULL is the full one. */
kp_value *kp_pack_bits(kp_packer *p, kp_value *mask);
kp_value *kp_pack_any(kp_packer *p, kp_value *mask);
kp_value *kp_pack_all(kp_packer *p, kp_value *mask);
/* The running lanes among those of `condition`. */
kp_value *kp_pack_running(kp_packer *p, kp_value *condition);
kp_value *kp_pack_lane(kp_packer *p, kp_value *vector, kp_value *lane);

/* agreement.c */

/* An i1 that is true only if a condition is `wanted` in every lane. No mask may be on. */
kp_value *kp_pack_agreement(kp_packer *p, kp_value *condition, bool wanted);

/* control.c */

/* Packs all but the terminator. */
void kp_pack_region(kp_packer *p, const kp_region *region);
/* Packs a segment whose mask is full in all but the last pack of a line. */
void kp_pack_mostly_full(kp_packer *p, kp_region *region);
void kp_pack_if(kp_packer *p, const kp_op *op);
void kp_pack_loop(kp_packer *p, const kp_op *op);

/* ops.c, access.c, atomics.c, warp.c, fragments.c */

void kp_pack_op(kp_packer *p, const kp_op *op);
bool kp_can_pack(const kp_op *op);
void kp_pack_access(kp_packer *p, const kp_op *op);
void kp_pack_atomic(kp_packer *p, const kp_op *op);
void kp_pack_shuffle(kp_packer *p, const kp_op *op);
void kp_pack_ballot(kp_packer *p, const kp_op *op);
void kp_pack_fragment(kp_packer *p, const kp_op *op);

/* turns.c */

/* Memory with a value of that type for each lane, and the place of one in it. */
kp_value *kp_pack_lane_memory(kp_packer *p, kp_type type);
kp_value *kp_pack_lane_address(kp_packer *p, kp_value *memory, kp_value *lane, kp_type type);
/* Enters and leaves a loop over the running lanes. It carries `held`, if any, as its second value.
 */
kp_op *kp_pack_open_turns(kp_packer *p, kp_value *held, kp_value **lane);
void kp_pack_close_turns(kp_packer *p, kp_op *loop, kp_value *held);
bool kp_can_take_turns(const kp_shapes *shapes, const kp_op *loop);
void kp_pack_loop_in_turns(kp_packer *p, const kp_op *op);

/* tiles.c */

bool kp_pack_wants_tiles(const kp_packer *p, const kp_op *loop);
/* Loads for the trips of a loop from `start`, to which its counter is bound, and returns where
 * those trips end. */
kp_value *kp_pack_load_tiles(kp_packer *p, const kp_op *loop, kp_value *start, kp_value *end);
kp_value *kp_pack_read_tile(kp_packer *p, const kp_op *load);

/* addresses.c */

/* Rows of addresses that step by a constant. */
typedef struct kp_pack_rows {
    kp_value *first[KP_MOST_ROWS];
    int64_t stride;
    bool per_row;
} kp_pack_rows;

/* The pointers of all lanes, in the form that a gather does best with. */
kp_value *kp_pack_pointers(kp_packer *p, kp_value *old);
/* The stride in bytes that a varying pointer has most of the time, if there is one. */
bool kp_likely_stride(const kp_shapes *shapes, const kp_value *pointer, int64_t *stride);
/* Fills in the rows for that stride, and returns an i1 that says whether they are right. */
kp_value *kp_pack_speculate(kp_packer *p, kp_value *pointer, kp_pack_rows *rows);

#endif
