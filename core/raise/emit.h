/* Turns the terms of an analysis into a program of tensor ops. A term becomes a tensor with a
 * dimension for each of its axes, and a memory a tensor of one dimension. */
#ifndef KP_RAISE_EMIT_H
#define KP_RAISE_EMIT_H

#include "raise/analysis.h"
#include "stablehlo/build.h"

typedef struct kp_spread {
    kp_value *value;
    kp_terms axes; /* one for each dimension */
} kp_spread;

typedef struct kp_emitter {
    kp_analysis *r;
    kp_algebra *a;
    kp_ir *ir;
    bool is_standard; /* StableHLO alone, rather than maps of the kernel's own scalar ops */
    kp_map *spreads;  /* from a term */
    kp_map *scalars;  /* from the kernel's parameter to the program's */
    /* What does not change in a serial loop is built before it. */
    kp_builder cursors[KP_DEEPEST_LOOP + 1];
    kp_builder *b;
    uint32_t nesting;
    kp_terms order; /* of the axes of the store that is being built */
    double cost;
    double launches;
    bool has_product;
} kp_emitter;

/* Adds it to the module, even after a refusal. (emit_program.c) */
kp_op *kp_emit_program(kp_emitter *e);
kp_value *kp_emit_version(kp_emitter *e, kp_memory_version *version);

/* (emit_terms.c) */
kp_spread kp_emit(kp_emitter *e, kp_term *term);
/* With exactly those dimensions, among which are the term's. */
kp_value *kp_emit_over(kp_emitter *e, kp_term *term, kp_terms axes);
kp_value *kp_align(kp_emitter *e, kp_spread spread, kp_terms axes);
kp_type kp_type_over(kp_emitter *e, kp_type element, kp_terms axes);
/* Leaves out the counters of serial loops, and puts the rest in the usual order. */
kp_terms kp_dimensions(kp_emitter *e, kp_terms axes);
/* In the narrowest type that holds all its values. */
kp_term *kp_index_as_data(kp_algebra *a, kp_term *index);

/* (emit_memory.c) */
kp_spread kp_emit_load(kp_emitter *e, const kp_term *load);
kp_value *kp_emit_store(kp_emitter *e, kp_memory_version *version, kp_value *before);

/* (emit_reductions.c) */
kp_spread kp_emit_reduction(kp_emitter *e, const kp_term *reduction);

/* (emit_elements.c) */
/* Applies a KP_TERM_OP's op to tensors of one shape. */
kp_value *kp_emit_elements(kp_emitter *e, const kp_term *op, kp_value *const *x, uint32_t count);
/* Gives a reduce or a scatter its region. With no kind, that takes the new value. */
void kp_emit_combiner(kp_emitter *e, kp_op *owner, kp_kind kind);

#endif
