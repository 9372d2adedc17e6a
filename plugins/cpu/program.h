/* What the launcher needs of the compiler: this host's description, and loaded code. */
#ifndef CPU_PROGRAM_H
#define CPU_PROGRAM_H

#include <kernpipe/plugin.h>

#define CPU_ENTRY_SYMBOL "kp_run_block"
/* Two 64-bit words: scratch_bytes and most_blocks. */
#define CPU_NEEDS_SYMBOL "kp_needs"
#define CPU_SCRATCH_ALIGNMENT 128
/* Spare bytes after the scratch, and before it where a kernel needs them: the widest access. */
#define CPU_SCRATCH_MARGIN 512

typedef struct cpu_program {
    /* Runs all threads of the blocks from x up to `end`. Dynamic shared memory follows the
     * scratch's fixed part. */
    void (*run_block)(const void *arguments, void *scratch, uint32_t x, uint32_t y, uint32_t z,
                      uint32_t end);
    uint64_t scratch_bytes;
    uint64_t most_blocks; /* for one call */
    void *jit;
} cpu_program;

kp_status cpu_program_load(const void *binary, uint64_t size, cpu_program **program,
                           kp_error **error);
void cpu_program_destroy(cpu_program *program);

/* With `arch` NULL: this host, or the part of it that KERNPIPE_CPU_ARCH names. */
kp_status cpu_describe(const char *arch, kp_arena *arena, const kp_target **target,
                       kp_error **error);

#endif
