/* Seeded random functions, with branches, loops, vectors and memory. */
#ifndef KP_TESTS_RANDOM_PROGRAM_H
#define KP_TESTS_RANDOM_PROGRAM_H

#include "ir/ir.h"

enum { RANDOM_LANES = 4 };

uint64_t random_next(uint64_t *state);
/* Mostly values at which arithmetic has its corners. */
uint64_t random_bits(uint64_t *state, kp_type type);
/* The module holds one function. It reads and writes aligned i32s, and its loops are short. */
kp_ir *random_program(uint64_t seed);

#endif
