/* Runs a kernel on terms, all threads in step. That is one of the orders in which threads may run,
 * and so gives the kernel's result once it is proved that they do not race.
 *
 * A loop is first taken as *parallel*: its body runs once, on an axis for the trips, and its loads
 * see nothing that earlier trips stored. Where that cannot be proved at the loop's end, the
 * analysis notes what it has learnt and starts again. A loop that is no map or reduction is then
 * unrolled, or becomes *serial*. Serial loops are always outside parallel ones. */
#ifndef KP_RAISE_ANALYSIS_H
#define KP_RAISE_ANALYSIS_H

#include "raise/term.h"

enum { KP_DEEPEST_LOOP = 32 };

typedef struct kp_memory_version kp_memory_version;
typedef struct kp_loop kp_loop;

/* Shared memory has a part for each block, and private memory one for each thread. */
typedef struct kp_memory {
    const char *name;
    const kp_value *parameter; /* a buffer has this, and a variable the next */
    const kp_op *global;
    uint32_t space;
    int64_t bytes;    /* of a part */
    kp_type type;     /* of its tensor's elements; set by the first access */
    bool is_variable; /* of a serial loop; `bytes` then counts its one element */
    kp_memory_version *version;
} kp_memory;

typedef enum kp_version_form {
    KP_VERSION_INITIAL,
    KP_VERSION_UNDEFINED,
    KP_VERSION_STORE,
    KP_VERSION_LOST,     /* what the parallel loop `source` left, which has no closed form */
    KP_VERSION_ARGUMENT, /* at the start of a trip of the serial loop `loop` */
    KP_VERSION_RESULT,   /* after the serial loop `source` */
} kp_version_form;

/* What a memory holds at one point of the kernel. */
struct kp_memory_version {
    kp_version_form form;
    kp_memory *memory;
    kp_memory_version *previous;
    kp_loop *loop; /* the innermost around that point */
    kp_loop *source;
    kp_memory_version *trip_end; /* of a lost one: the last in the loop that has just ended */

    const kp_op *op;
    kp_box store;    /* its axes are the threads', and those of loops that have ended */
    kp_kind combine; /* of an atomic */
    uint32_t barriers;
    kp_box first; /* of a run of stores, which this one is over the axis `run` */
    kp_term *run;
    kp_box simple; /* see kp_simple_store */
    bool is_ordered;

    kp_value *tensor;
};

typedef struct kp_access {
    kp_memory *memory;
    const kp_op *op;
    kp_term *index;
    kp_term *mask;
    kp_loop *loop;
    uint32_t time;
    bool writes;
    kp_kind combine;
    kp_terms idle; /* thread axes along which all store the same value in the same place */
} kp_access;

/* A memory that a serial loop changes. */
typedef struct kp_cycle {
    kp_memory_version *argument;
    kp_memory_version *last;
    kp_memory_version *result;
} kp_cycle;

struct kp_loop {
    kp_loop *outer;
    const kp_op *op;
    kp_term *axis;
    kp_term *context; /* around it */
    uint32_t depth;   /* from 1 */
    uint32_t start;   /* a time */
    bool is_serial;
    kp_access *exposed; /* loads that look past the start of their trip; both arrays grow */
    kp_cycle *cycles;
};

/* A value of the kernel. An integer is a typed term, or an index with the same low bits. */
typedef struct kp_slot {
    kp_term *term;
    kp_memory *memory; /* of a pointer, whose term counts bytes */
    /* A pointer into one of two memories has the condition as its term, and these two pointers. */
    const struct kp_slot *sides;
    /* Where another thread's value came from: a load at `place`, or a shuffle of `sent` from the
     * lane `place`. */
    kp_memory_version *version;
    kp_term *sent;
    kp_term *place;
} kp_slot;

typedef struct kp_analysis {
    kp_algebra *a;
    const kp_op *kernel;
    kp_map *lessons; /* they outlast an attempt */
    bool has_learnt;

    kp_term *thread_ids[3];
    kp_term *block_ids[3];
    int64_t block[3];
    int64_t grid[3];
    kp_terms block_axes;
    kp_terms thread_axes; /* with the blocks' */

    kp_slot *slots; /* by the ids of values */
    kp_loop *loop;
    kp_loop *confine; /* a read gives KP_TERM_CARRIED for what this one's trip does not settle */
    bool is_probing;  /* loads and loops give kp_unknown */
    uint32_t time;
    double native_cost;
    double repeated_cost; /* the part of it for loads that enough registers would save */
    kp_memory **memories; /* these four grow */
    kp_loop **loops;
    kp_access *accesses;
    kp_access *barriers; /* of the block, or of a warp */
} kp_analysis;

/* Ops (execute.c) */

/* The kernel has the attributes that `specialize` gives it for a launch. Close it in any case. */
void kp_analyse(kp_analysis *r, kp_algebra *a, const kp_op *kernel);
void kp_analysis_close(kp_analysis *r);
void kp_execute_region(kp_analysis *r, const kp_region *region);
kp_slot kp_choose(kp_analysis *r, kp_term *condition, kp_slot yes, kp_slot no, kp_type type);
kp_slot kp_slot_of(kp_algebra *a, kp_term *term);
/* Notes a fact about an op in a loop, and ends this attempt. */
void kp_learn(kp_analysis *r, const kp_op *op, const kp_loop *loop);
bool kp_is_learnt(const kp_analysis *r, const kp_op *op, const kp_op *loop);

static inline kp_slot *kp_slot_at(const kp_analysis *r, const kp_value *value)
{
    return &r->slots[value->id];
}

static inline kp_slot *kp_operand_slot(const kp_analysis *r, const kp_op *op, uint32_t index)
{
    return kp_slot_at(r, kp_operand(op, index));
}

/* What stands for a value while a loop's trips are counted. No tensor is made of it. */
kp_term *kp_unknown(kp_algebra *a, const kp_value *value, kp_type type);
static inline bool kp_is_unknown(const kp_term *term)
{
    return term->carried >> (KP_DEEPEST_LOOP + 1);
}

/* Integers (integers.c) */

/* The number that an integer stands for, if it is an index that is proved not to wrap; or NULL. */
kp_term *kp_exact(kp_algebra *a, kp_term *term, kp_type type, bool is_signed);
/* The result of an op on indices as an index or a condition; or NULL. */
kp_term *kp_integer_op(kp_algebra *a, const kp_op *op, kp_term *const *x);
/* A comparison of an index, as a float, with a constant; or NULL. */
kp_term *kp_compare_as_float(kp_algebra *a, uint64_t predicate, kp_term *x, const kp_term *y);
/* An op on conditions that were kept in integers, as one on the conditions; or NULL. */
kp_term *kp_flag_op(kp_algebra *a, const kp_op *op, kp_term *const *x);
/* A select of integers that is a minimum or a maximum; or NULL. */
kp_term *kp_integer_choice(kp_algebra *a, kp_term *condition, kp_term *yes, kp_term *no,
                           kp_type type);

/* Memory (memory.c, stores.c) */

/* Returns a pointer to this thread's part. */
kp_slot kp_add_memory(kp_analysis *r, kp_memory fields);
kp_slot kp_own_part(const kp_analysis *r, kp_memory *memory);
int64_t kp_part_count(const kp_analysis *r, const kp_memory *memory);
/* The bytes of a struct by value or of a table; or NULL. */
const char *kp_constant_data(const kp_memory *memory);
kp_memory_version *kp_add_version(kp_analysis *r, kp_memory *memory, kp_memory_version fields);
/* The index of the element that an access of that type reaches, after checks; or NULL. */
kp_term *kp_locate(kp_analysis *r, kp_slot pointer, kp_type type, bool writes, kp_kind combine);
kp_term *kp_read(kp_analysis *r, kp_memory_version *version, kp_term *index, kp_type type);
/* For a version that is to become a tensor. */
void kp_require_known(kp_analysis *r, const kp_memory_version *version);
/* What the loop's last trip left in a memory or a carried value. */
kp_term *kp_left_by_trip(kp_algebra *a, const kp_loop *loop, const void *object, kp_term *index,
                         kp_type type);
void kp_write(kp_analysis *r, kp_memory *memory, kp_box store, kp_kind combine);
/* Sets `simple`, and in `is_ordered` what kp_box_order says of it. */
void kp_simple_store(kp_algebra *a, kp_memory_version *version);

/* Loops (loops.c, prefetch.c, trips.c) */

/* A variable of a parallel loop: at the start of a trip, before the loop, and after a trip. */
typedef struct kp_carry {
    const kp_value *variable;
    kp_term *carried;
    kp_term *start;
    kp_term *next;
} kp_carry;

void kp_execute_loop(kp_analysis *r, const kp_op *op);
/* Where a trip only hands on what the next one needs, puts that in the stores and in each `next`.
 */
void kp_see_through_prefetches(kp_analysis *r, kp_loop *loop, kp_term *condition, kp_carry *carries,
                               uint32_t count);
/* What the last trip left in an element of a version that is lost; or NULL. */
kp_term *kp_read_last_trip(kp_analysis *r, const kp_memory_version *lost, kp_term *index,
                           kp_type type);
/* Checks what a parallel loop has assumed, and gives each memory the stores of all its trips. */
void kp_close_trips(kp_analysis *r, kp_loop *loop, const kp_carry *carries, uint32_t count);
/* Gives up on running the loop in parallel. */
void kp_demote(kp_analysis *r, const kp_loop *loop);

/* Threads together (races.c, exchange.c) */

/* The axes of a loop and of those around it. */
kp_terms kp_loop_axes(kp_algebra *a, const kp_loop *loop);
/* Whether two accesses may reach one element, if they agree on the trips of `same`. With `apart`,
 * the second comes in a later trip of that loop. */
bool kp_may_meet(kp_analysis *r, const kp_access *first, const kp_access *second,
                 const kp_loop *same, const kp_loop *apart);
/* The same with more effort, for where a loop's fate hangs on it. */
bool kp_trips_may_meet(kp_analysis *r, const kp_access *first, const kp_access *second,
                       const kp_loop *same, const kp_loop *apart);
/* Whether it comes from memory. Where two such stores meet, one value is kept, as in the kernel. */
bool kp_is_scatter(kp_term *index);
void kp_execute_barrier(kp_analysis *r);
void kp_check_races(kp_analysis *r);

kp_term *kp_thread_index(const kp_analysis *r);
kp_slot kp_execute_shuffle(kp_analysis *r, const kp_op *op);
/* An op that joins two threads' values, its last operands, by `kind`: as a reduction over both; or
 * NULL. */
kp_term *kp_combine_threads(kp_analysis *r, kp_kind kind, const kp_op *op);

#endif
