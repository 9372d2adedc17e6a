/* Random kernels with no race and no undefined behaviour, in what C and CUDA share. They use the
 * macros of the conformance suite's mirrored kernels. */
#ifndef KP_FUZZ_GENERATOR_H
#define KP_FUZZ_GENERATOR_H

#include "../../conformance/conformance.h"

/* The slots of `out` that a kernel may write. */
enum { FUZZ_SLOTS = 18 };

typedef struct fuzz_launch {
    struct shape grid, block;
    int n;
} fuzz_launch;

/* Adds the kernel "kSEED". A seed gives the same kernel on every machine. */
fuzz_launch fuzz_generate(uint64_t seed, kp_text *out);

/* The rest is for the generator's two files. */

enum { FUZZ_VARIABLES = 5 };

/* What threads may do with the shared array between two barriers. */
typedef enum fuzz_phase { READ_ANY, WRITE_OWN, UPDATE_ANY } fuzz_phase;

typedef struct fuzz_scope {
    int depth;
    int loops;              /* their counters are i0, i1 and so on */
    uint32_t uniform_loops; /* a bit for each counter on which the block agrees */
    bool is_uniform;        /* every thread that has not returned is here */
    bool may_leave_loop;    /* by break or continue */
    bool must_leave_together;
    int mask; /* the number of the variable that holds the warp's lanes here, or -1 */
    fuzz_phase phase;
    const char *update; /* the one atomic of an UPDATE_ANY phase */
} fuzz_scope;

typedef struct fuzz_writer {
    kp_text *out;
    uint64_t state;
    uint32_t threads;
    uint32_t fields; /* of the record that each thread has in `out` */
    int statements_left;
    int expression_depth;
    int names; /* for those that a statement declares */
    bool has_shared, has_warps, has_returns, has_atomics, has_private;
} fuzz_writer;

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

uint32_t fuzz_below(fuzz_writer *w, uint32_t limit);
const char *fuzz_type(fuzz_writer *w);
/* Writes a template, in which these stand for something random:
 *   @e any expression   @u one on which the block agrees   @c a condition   @k one that is uniform
 *   @v a variable   @t an integer type   @n a number from 1 to 7   @h a hard constant
 *   @i a small int that is not negative, such as a loop's counter   @T the block's threads */
void fuzz_write(fuzz_writer *w, const fuzz_scope *scope, int depth, const char *template);
/* The same for one of the alternatives of a list that NULL ends. */
void fuzz_write_any(fuzz_writer *w, const fuzz_scope *scope, int depth, const char *const *list);

#endif
