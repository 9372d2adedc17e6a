/* The read-modify-write operations, which global memory and LDS share. */
#ifndef HIPSIM_ATOMICS_H
#define HIPSIM_ATOMICS_H

#include "isa.h"

typedef enum {
    ATOMIC_SWAP,
    ATOMIC_COMPARE_SWAP,
    ATOMIC_ADD,
    ATOMIC_SUBTRACT,
    ATOMIC_REVERSE_SUBTRACT,
    ATOMIC_CLAMPED_SUBTRACT,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MASKED_OR,
    ATOMIC_INCREMENT,
    ATOMIC_DECREMENT,
    ATOMIC_ADD_HALVES,
    ATOMIC_ADD_BFLOATS,
} atomic_kind;

/* The value that replaces `old`. `extra` is what a swap compares with, or what a masked or sets. */
uint64_t atomic_result(atomic_kind kind, value_type type, uint64_t old, uint64_t data,
                       uint64_t extra);

#endif
