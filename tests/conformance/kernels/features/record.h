/* What a feature's kernel hands back, and how the host judges it. Both C and CUDA read this. */
#ifndef KP_CONFORMANCE_RECORD_H
#define KP_CONFORMANCE_RECORD_H

#include <stdint.h>

enum { FEATURE_BLOCKS = 2, FEATURE_WIDTH = 16, FEATURE_HEIGHT = 4, FEATURE_SHARED_BYTES = 256 };
enum { FEATURE_THREADS = FEATURE_BLOCKS * FEATURE_WIDTH * FEATURE_HEIGHT };
/* Each thread has this many records. The one after its last has the line END_OF_RECORDS. */
enum { MOST_RECORDS = 128, END_OF_RECORDS = 999999, SCRATCH_BYTES = 4096 };

/* Floats are given by their bits, so the tolerance is in ulps. */
struct record {
    uint32_t line, tolerance;
    uint64_t found, expected;
};

struct by_value {
    char letter;
    double number;
    short list[3];
    int zero; /* which no compiler can know */
};
#define BY_VALUE {'k', 2.5, {-1, 2, 300}, 0}

/* The host sets the variable `given` to the first, and then expects the second in `taken`. */
#define GIVEN_VALUES {3, 5, 7, 11}
#define TAKEN_VALUES {96, 160, 224, 352}

/* What the kernel `printing` prints, and the condition that `failed_assertion` finds false. */
#define PRINTED_TEXT "-7  1.50 text 10000000000 k\n"
#define FALSE_CONDITION "t != 9 || blockIdx.x == 0"

static inline int is_right(const struct record *r)
{
    uint64_t distance = r->found > r->expected ? r->found - r->expected : r->expected - r->found;
    return r->line != 0 && distance <= r->tolerance;
}

#endif
