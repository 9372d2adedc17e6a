/* One execution of a loop. counting.c finds its counters and trips, and loops.c runs them. */
#ifndef KP_RAISE_LOOP_RUN_H
#define KP_RAISE_LOOP_RUN_H

#include "raise/analysis.h"

#define KP_MOST_TRIPS INT64_C(0x7fffffff)

/* Both kinds of loop, as a state that is tested and then advanced. An scf.for's starts with its
 * counter. */
typedef struct kp_loop_run {
    kp_analysis *r;
    const kp_op *op;
    bool is_for;
    const kp_region *body;
    kp_value **variables;
    uint32_t count;
    kp_slot *start;
    kp_slot *state;
    int64_t *steps;
    bool *is_counter;   /* it starts as an index and moves by its step */
    bool *is_toggle;    /* a counter that moves back in every other trip */
    int *partners;      /* of a pointer that swaps places with another in each trip; or -1 */
    bool reads_in_test; /* as it does after a `break`, which leaves the whole body there */
    kp_term *upper;
    int64_t trips;   /* the most that any thread takes */
    kp_term *before; /* the points of the axis that come before a thread's first trip */
} kp_loop_run;

kp_loop_run kp_prepare_loop(kp_analysis *r, const kp_op *op);
/* Sets `trips`. False if they cannot be counted. */
bool kp_count_trips(kp_loop_run *l);
void kp_set_counters(const kp_loop_run *l, kp_term *trips);
/* Gives the body its arguments, and returns the condition under which it runs. */
kp_term *kp_test_loop(const kp_loop_run *l);
/* The same for a counted loop, but where `reads_in_test` says so, it leaves memory alone. */
kp_term *kp_foresee_test(const kp_loop_run *l);

#endif
