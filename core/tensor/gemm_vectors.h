/* What the choice of tiles for KP_GEMM_VECTORS shares with the code that follows it. */
#ifndef KP_TENSOR_GEMM_VECTORS_H
#define KP_TENSOR_GEMM_VECTORS_H

#include "tensor/gemm_parts.h"

enum { KP_GEMM_MOST_VECTORS = 32 };

/* A block's memory. Strides count elements. */
typedef struct kp_gemm_panels {
    uint32_t panel_elements;
    uint64_t panels_bytes;
    uint32_t group_rows; /* copied at a time */
    uint32_t group_stride;
    uint64_t group_bytes; /* 0 if the rows are read in place */
    uint32_t sums_stride;
    uint64_t sums_bytes;
} kp_gemm_panels;

kp_gemm_panels kp_gemm_size_panels(const kp_gemm *gemm, const kp_gemm_plan *plan);

#endif
