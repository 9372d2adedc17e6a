/* What the emitter hands to the launcher: a vulkan_binary, then its pieces, then the SPIR-V module,
 * whose entry point is "main" and which uses no descriptors.
 *
 * Push constants start with the base block id, three 32-bit words that the kernel adds to
 * WorkgroupId, because the launcher splits grids that the driver cannot take. What follows them is
 * either the pieces, or the address of a copy of the whole argument block. */
#ifndef VULKAN_BINARY_H
#define VULKAN_BINARY_H

#include <stdint.h>

#define VULKAN_BINARY_MAGIC 0x3156504bu /* "KPV1" */

#define VULKAN_PUSH_BASE_BLOCK 0   /* only x is ever split, so the other two are 0 */
#define VULKAN_PUSH_FIRST_PIECE 12 /* no piece goes below this */
#define VULKAN_PUSH_ADDRESS 16     /* the copy is aligned to 128 */
#define VULKAN_PUSH_LIMIT 256

/* Specialisation constants, both of 32 bits. A module need not declare them. */
#define VULKAN_CONSTANT_WORKGROUP_SIZE 0
#define VULKAN_CONSTANT_DYNAMIC_SHARED_BYTES 1 /* a multiple of 16, and at least 16 */

#define VULKAN_BINARY_ARGUMENTS_IN_MEMORY 0x1u
#define VULKAN_BINARY_DYNAMIC_SHARED 0x2u /* the module has that specialisation constant */

typedef struct vulkan_binary {
    uint32_t magic;
    uint32_t flags;    /* VULKAN_BINARY_* */
    uint64_t features; /* VULKAN_FEATURE(...) of each that the module relies on */
    /* 0 where the block shape is open: then it is the threads of a block over `items_per_thread`,
     * rounded up to a multiple of `workgroup_multiple`. */
    uint32_t workgroup_size;
    uint16_t workgroup_multiple; /* the subgroup size under "kp.whole_subgroups", else 1 */
    uint16_t items_per_thread;   /* "kp.items_per_thread", or 1 */
    uint32_t subgroup_size;      /* that the code relies on, or 0 */
    uint32_t shared_bytes;       /* static */
    uint32_t push_bytes;         /* a multiple of 4, with the base block id */
    uint32_t piece_count;
    uint32_t merged_blocks; /* of the grid, along x, that one workgroup runs; 0 is 1 */
    /* Private memory of each invocation that lies in a buffer. Its address is then the last 8
     * bytes of the argument block, which the launcher adds. */
    uint32_t spilled_bytes;
    char name[64]; /* the kernel's, for messages; cut to fit, and ended by a zero byte */
} vulkan_binary;

/* Bytes of the argument block that go into the push constants. Any that lie past the block's end
 * read as zero. */
typedef struct vulkan_piece {
    uint32_t block_offset;
    uint16_t push_offset;
    uint16_t bytes;
} vulkan_piece;

#endif
