/* The backend's lowering passes and its emitter. */
#ifndef CPU_COMPILER_H
#define CPU_COMPILER_H

#include <kernpipe/plugin.h>

/* An op that gives the address at its "offset" attribute in the running thread's scratch. */
#define CPU_SCRATCH_OP "cpu.scratch"
/* The kernel's attribute that holds the size of the scratch's fixed part. */
#define CPU_SCRATCH_BYTES "report.scratch_bytes"
/* An op that asks for the cache line at its operand. */
#define CPU_PREFETCH_OP "cpu.prefetch"
#define CPU_LINE_BYTES 64
/* The widest pack that the core makes. */
#define CPU_MOST_LANES 64
/* The kernel's attribute for how many blocks along x one call may run, where that is not 1; and an
 * op that gives the x after the call's last. */
#define CPU_MOST_BLOCKS "cpu.most_blocks"
#define CPU_BLOCKS_END_OP "cpu.blocks_end"

extern const kp_matrix_shape *const cpu_matrix_shapes[];

extern const kp_pass cpu_pass_lower_matrices;
extern const kp_pass cpu_pass_shorten_functions;
extern const kp_pass cpu_pass_join_blocks;
extern const kp_pass cpu_pass_prefetch;
extern const kp_pass cpu_pass_lower_gathers;
extern const kp_pass cpu_pass_lower_masks;
extern const kp_pass cpu_pass_lower_division;
extern const kp_pass cpu_pass_place_memory;

kp_status cpu_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                   kp_error **error);

#endif
