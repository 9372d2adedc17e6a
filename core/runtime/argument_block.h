/* The block of bytes that a launch hands to a kernel: these fields, then the kernel's own. */
#ifndef KP_ARGUMENT_BLOCK_H
#define KP_ARGUMENT_BLOCK_H

#include <stdint.h>

typedef struct kp_hidden_arguments {
    uint32_t grid[3];
    uint32_t block[3];
    uint32_t dimensions;
    uint32_t dynamic_shared_bytes;
    uint64_t global_offset[3];
    uint64_t state;    /* the module's variables on this device */
    uint64_t tables;   /* this kernel's read-only data, if the binary cannot hold it */
    uint64_t messages; /* where kernels report to the queue */
} kp_hidden_arguments;

#endif
