/* Runs a kernel that the host's compiler built, one thread at a time, to learn its right result. */
#ifndef KP_CONFORMANCE_EMULATOR_H
#define KP_CONFORMANCE_EMULATOR_H

#include "conformance.h"

typedef void host_kernel(const uint32_t *in, uint32_t *out, int n, int t, int g);

struct emulation {
    host_kernel *kernel;
    struct shape grid, block;
    const uint32_t *in;
    uint32_t *out;
    int n;
    bool backwards; /* the order of blocks and of threads */
};

/* Returns false if threads wait for each other for ever. */
bool emulate(const struct emulation *emulation);

/* The rest is for the running kernel. */
extern struct shape threadIdx, blockIdx, blockDim, gridDim;

/* Waits for the threads of the block that have not returned, and counts those that say yes. */
int meet_block(bool yes);
/* Waits for the lanes in `mask` that have not returned, and gives the set of those that say yes. */
uint32_t meet_warp(uint32_t mask, bool yes);

enum shuffle { SHUFFLE_INDEX, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_XOR };
uint64_t shuffle_bits(enum shuffle kind, uint32_t mask, uint64_t bits, int operand, int width);

#endif
