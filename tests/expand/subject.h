/* A function of one op, legalised for a target and then interpreted, to see what its expansion
 * computes. Values are bits, zero-extended. */
#ifndef KP_TESTS_SUBJECT_H
#define KP_TESTS_SUBJECT_H

#include <kernpipe/pipeline.h>

typedef struct subject subject;

typedef struct subject_op {
    const char *name; /* of an op, or of a function in the math library */
    kp_type result;
    kp_type operands[4]; /* ended by 0 */
    uint64_t immediate;
} subject_op;

/* Prints the reason and returns NULL on failure. */
subject *subject_create(const subject_op *op, uint32_t features, const char *const *accepted);
/* Takes over a module whose function "f" is the one to run. */
subject *subject_of_module(kp_ir *ir, uint32_t features, const char *const *accepted);
uint64_t subject_run(subject *s, const uint64_t *operands);
/* How many ops of this name are left. */
size_t subject_count(const subject *s, const char *name);
void subject_free(subject *s);

/* The same sequence on every run. */
uint64_t random_bits(void);
/* A float of `type` as a long double, and the nearest f32 or f64 to one. */
long double number_of(kp_type type, uint64_t bits);
uint64_t bits_of(kp_type type, long double number);
/* Zeros, infinities, a NaN, the ends of the ranges, and small whole and halfway numbers. */
enum { SPECIAL_COUNT = 48 };
uint64_t special_bits(kp_type type, size_t index);

#endif
