/* Cuts what has errors out of a preprocessed CUDA file, so that the rest compiles. */
#ifndef KP_CLANG_REPAIR_H
#define KP_CLANG_REPAIR_H

#include "outline.h"

/* The file that the lines which instantiate kp_source.kernels claim to be. Each has its number. */
#define REQUESTS_FILE "<kernel names>"

typedef struct repair {
    const kp_source *source;
    remarks *remarks;
    const char *first_errors; /* what clang said of the source itself, with its true columns */
    kp_text *text;
    unsigned round;
    kp_map *causes;     /* from a name that was cut out to its fault */
    const fault *fatal; /* one that no kernel may outlive */
} repair;

/* An error, and the tokens that led to it: its own, then each instantiation's from the inside. */
typedef struct complaint {
    const char *message;
    uint32_t *places;       /* a growing array, with 0 for a place in our headers */
    const char **instances; /* the same length: what was instantiated at each place, or NULL */
} complaint;

/* complaints.c. `diagnostics` gives places in the outlined text itself. Returns a growing array. */
complaint *read_complaints(const outline *o, const char *diagnostics);
void free_complaints(complaint *complaints);
const fault *fault_of(const repair *r, const outline *o, const complaint *c);

/* repair.c. With no diagnostics, it cuts what cannot matter. Returns whether the text changed. */
bool repair_text(repair *r, const char *diagnostics);

#endif
