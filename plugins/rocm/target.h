/* The AMD processors that the backend compiles for. */
#ifndef ROCM_TARGET_H
#define ROCM_TARGET_H

#include <kernpipe/plugin.h>

enum { ROCM_MOST_THREADS = 1024 };

/* The settings of a target id, in the order in which it names them. */
enum { ROCM_SRAMECC, ROCM_XNACK, ROCM_SETTING_COUNT };

/* A unit is the four SIMDs that share an LDS: a compute unit, or from gfx10 a pair of them. */
typedef struct rocm_design {
    uint32_t lanes;
    uint32_t most_waves; /* on one SIMD */
    uint32_t vgprs;      /* of one SIMD, for each lane */
    uint32_t vgpr_granule;
    uint32_t unit_lds_bytes;
    uint32_t block_lds_bytes;
} rocm_design;

typedef struct rocm_processor {
    const char *name;
    const rocm_design *design;
    bool has_setting[ROCM_SETTING_COUNT];
    uint32_t oldest_llvm;
} rocm_processor;

typedef struct rocm_target_id {
    const rocm_processor *processor;
    char settings[ROCM_SETTING_COUNT]; /* '+', '-', or 0 for code that suits both */
} rocm_target_id;

typedef struct rocm_resources {
    uint64_t vgprs;
    uint64_t sgprs;
    uint64_t lds_bytes;
    uint64_t block_threads;
} rocm_resources;

kp_status rocm_parse_target_id(const char *text, rocm_target_id *id, kp_error **error);
/* The settings as LLVM's features: "+sramecc,-xnack". */
void rocm_add_features(const rocm_target_id *id, kp_text *features);
kp_status rocm_describe(const char *arch, kp_arena *arena, const kp_target **target,
                        kp_error **error);
/* NULL for a processor with no matrix unit. */
const kp_matrix_shape *const *rocm_matrix_shapes(const rocm_processor *processor);
/* The size of the kernel's largest block. */
uint64_t rocm_most_threads(const kp_op *kernel);
/* How many waves of a kernel one SIMD can hold. */
uint64_t rocm_occupancy(const rocm_design *design, const rocm_resources *used);

#endif
