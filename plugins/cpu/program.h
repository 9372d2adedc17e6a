/* What the launcher needs of the compiler: this host's description, and loaded code. */
#ifndef CPU_PROGRAM_H
#define CPU_PROGRAM_H

#include <kernpipe/plugin.h>

#define CPU_ENTRY_SYMBOL "kp_run_block"
#define CPU_SCRATCH_SYMBOL "kp_scratch_bytes"
#define CPU_SCRATCH_ALIGNMENT 128

typedef struct cpu_program {
    /* Runs all threads of one block. Dynamic shared memory follows the scratch's fixed part. */
    void (*run_block)(const void *arguments, void *scratch, uint32_t x, uint32_t y, uint32_t z);
    uint64_t scratch_bytes;
    void *jit;
} cpu_program;

kp_status cpu_program_load(const void *binary, uint64_t size, cpu_program **program,
                           kp_error **error);
void cpu_program_destroy(cpu_program *program);

/* With `arch` NULL: this host, or the part of it that KERNPIPE_CPU_ARCH names. */
kp_status cpu_describe(const char *arch, kp_arena *arena, const kp_target **target,
                       kp_error **error);

#endif
