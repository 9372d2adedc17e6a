/* Positions in tensors, as symbolic sums. They are kept simple and made once, so equal positions
 * are equal pointers, and a position that is taken apart and put together again is itself. */
#ifndef KP_TENSOR_INDEX_H
#define KP_TENSOR_INDEX_H

#include "ir/ir.h"
#include "support/divisors.h"

typedef struct kp_index kp_index;

/* A number from 0 up to `extent`: a variable, or else source / divisor, modulo the extent if it
 * wraps. With a divisor of 0 it is the source itself, used only where that is in range. */
typedef struct kp_atom {
    const kp_index *source;
    int64_t divisor;
    int64_t extent;
    bool wraps;
    size_t number;
} kp_atom;

typedef struct kp_term {
    const kp_atom *atom;
    int64_t factor;
} kp_term;

struct kp_index {
    int64_t constant;
    int64_t low; /* inclusive bounds */
    int64_t high;
    size_t depth; /* of the atoms within atoms */
    size_t count;
    kp_term terms[];
};

typedef struct kp_indices {
    kp_arena *arena;
    kp_map *sums;
    kp_map *atoms;
    size_t atom_count;
} kp_indices;

typedef struct kp_division {
    const kp_index *quotient;
    const kp_index *remainder;
} kp_division;

kp_indices *kp_indices_create(void);
void kp_indices_free(kp_indices *all);

const kp_index *kp_index_constant(kp_indices *all, int64_t number);
/* Equal arguments give the same variable. One with an extent of 1 is the constant 0. */
const kp_index *kp_index_variable(kp_indices *all, const void *owner, const kp_index *place,
                                  uint32_t number, int64_t extent);
/* x + y * factor */
const kp_index *kp_index_add(kp_indices *all, const kp_index *x, const kp_index *y, int64_t factor);
const kp_index *kp_index_shift(kp_indices *all, const kp_index *x, int64_t by);
/* Rounds down. The divisor is positive. */
kp_division kp_index_divide(kp_indices *all, const kp_index *x, int64_t divisor);
/* x, for use only where it is from 0 up to `extent`. */
const kp_index *kp_index_narrow(kp_indices *all, const kp_index *x, int64_t extent);

bool kp_index_uses(const kp_index *x, const kp_index *variable);
/* The sum of the terms that use the variable. */
const kp_index *kp_index_part(kp_indices *all, const kp_index *x, const kp_index *variable);
/* The factor of the variable's own term, or 0. */
int64_t kp_index_factor(const kp_index *x, const kp_index *variable);
/* For how many consecutive values of the variable x moves by one. 0 if it does not. */
int64_t kp_index_run(const kp_index *x, const kp_index *variable);

/* The largest divisor of x that is at most `most`. */
int64_t kp_largest_divisor(int64_t x, int64_t most);

#endif
