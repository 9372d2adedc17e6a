/* One call of a program, as the files that run its ops see it. */
#ifndef KP_INTERPRETER_H
#define KP_INTERPRETER_H

#include "program/memory.h"
#include "program/program.h"

typedef struct kp_interpreter {
    const kp_program *program;
    kp_host_memory memory;
    uint64_t *values;  /* by id: zero-extended bits, or a host pointer */
    uint64_t *globals; /* pointers, which are 0 until they are needed */
    uint64_t scratch;
    /* These three have room for the operands of any op. */
    uint64_t *operands;
    kp_argument *arguments;
    const kp_argument **passed;
    const kp_op *failed; /* the op whose error is in `error` */
    kp_error *error;
} kp_interpreter;

/* Runs a region up to its terminator, whose operands are left in `operands`. */
kp_status kp_interpret(kp_interpreter *in, const kp_region *region);
/* Runs an op that uses memory, the queue or the printer. Its operands are in `operands`. */
kp_status kp_interpret_effect(kp_interpreter *in, const kp_op *op, uint64_t *result);

/* The first `size` bytes that memory would hold for a number, and back. */
static inline const void *kp_bytes_of_bits(const uint64_t *bits, uint32_t size)
{
    return (const char *)bits + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - size : 0);
}

static inline uint64_t kp_bits_of_bytes(const void *bytes, uint32_t size)
{
    uint64_t bits = 0;
    memcpy((void *)kp_bytes_of_bits(&bits, size), bytes, size);
    return bits;
}

#endif
