/* What the emitter and the launcher know of a code object, which holds one kernel. */
#ifndef ROCM_CODE_OBJECT_H
#define ROCM_CODE_OBJECT_H

#include <kernpipe/support.h>

/* HIP's limit on a kernel's arguments. */
enum { ROCM_MOST_ARGUMENT_BYTES = 4096 };

/* A grid with too many threads along x is launched in parts. A u32 after the core's argument block
 * holds the id of the part's first block. */
static inline uint64_t rocm_first_block_offset(uint64_t argument_bytes)
{
    return (argument_bytes + 3) / 4 * 4;
}

/* Both point into the file. */
typedef struct rocm_code_object {
    const unsigned char *metadata; /* MessagePack */
    size_t metadata_size;
    const char *name; /* the kernel's, with no zero after it */
    size_t name_size;
} rocm_code_object;

kp_status rocm_read_code_object(const void *file, size_t size, rocm_code_object *code,
                                kp_error **error);
/* The number under a key of the kernel's, such as ".vgpr_count", or 0. */
uint64_t rocm_metadata_number(const rocm_code_object *code, const char *key);

#endif
