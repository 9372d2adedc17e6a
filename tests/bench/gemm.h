/* The benchmark of matrix products: what its peers see. */
#ifndef KP_BENCH_GEMM_H
#define KP_BENCH_GEMM_H

#include <kernpipe/library.h>

typedef enum element_kind { F32, F16, BF16 } element_kind;
enum { A, B, C, SIZES, ARRAYS };

/* C = A B, with a part of B for each group of A's rows. A plain product has one group. */
typedef struct problem {
    const char *name;
    element_kind type;
    int32_t m;
    int32_t n;
    int32_t k;
    int32_t groups;
    bool is_grouped;
    bool transposes[2];
    void *arrays[ARRAYS];
    size_t bytes[ARRAYS];
    kp_buffer *buffers[ARRAYS];
} problem;

typedef struct gemm_peer {
    const char *name;
    /* Gives a line on what was loaded. */
    const char *(*open)(void);
    /* Gives the seconds of the fastest run, and leaves the result in the problem's array. */
    double (*measure)(const problem *p, double seconds);
} gemm_peer;

extern const gemm_peer openblas_peer;
extern const gemm_peer cublas_peer;

static inline size_t element_bytes(const problem *p)
{
    return p->type == F32 ? 4 : 2;
}

double seconds_now(void);
_Noreturn void give_up(const char *format, ...) KP_PRINTF(1, 2);

#endif
