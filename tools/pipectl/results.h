/* The results that --verify compares. Each is a growing array of arrays, which starts as NULL. */
#ifndef PIPECTL_RESULTS_H
#define PIPECTL_RESULTS_H

#include "run.h"

typedef struct result_array {
    char *name;
    const element_type *element; /* or NULL */
    uint64_t bytes;
    char *data;
} result_array;

/* Waits for the job's queue. The arrays need free_results even after a failure. */
kp_status read_results(const job *work, result_array **arrays, kp_error **error);
void free_results(result_array *arrays);
/* Floats may be rounded differently. Where it returns false, it describes the first difference. */
bool results_agree(const result_array *old, const result_array *new, kp_text *difference);

#endif
