/* A job is one workload's arrays, launches and right results, described for any runner. */
#ifndef KP_BENCH_JOB_H
#define KP_BENCH_JOB_H

#include <kernpipe/support.h>

#define MAX_ARGUMENTS 8
#define MAX_ARRAYS 6

enum job_size { SIZE_SMALL, SIZE_NORMAL, SIZE_LARGE };
enum element { ELEMENT_FLOAT, ELEMENT_UINT, ELEMENT_BYTE };

struct array {
    uint32_t index;
    enum element element;
    size_t count;
    size_t bytes;
    union { /* the contents before a run */
        void *data;
        float *floats;
        uint32_t *uints;
        uint8_t *octets;
    };
    double *expected;   /* NULL for an array that is not checked */
    void *result;       /* room for what a run left in such an array */
    double tolerance;   /* relative to the expected value, or to the mean magnitude if larger */
    double stray_rate;  /* the share of elements that may differ, in a chaotic computation */
    size_t row, period; /* of the rows of that length, one in `period` is checked */
    bool restored;      /* a run reads what it writes, so each needs fresh contents */
};

/* An array, or else a scalar of four bytes. */
struct argument {
    const struct array *array;
    union {
        uint32_t bits;
        float real;
    };
};

struct extent {
    uint32_t x, y;
};

struct launch {
    const char *kernel;
    struct extent grid, block;
    uint32_t argument_count;
    struct argument arguments[MAX_ARGUMENTS];
};

struct job {
    enum job_size size;
    uint64_t random;
    uint32_t array_count;
    struct array arrays[MAX_ARRAYS];
    struct launch *launches; /* a growing array */
};

struct workload {
    const char *name; /* also that of its source files */
    void (*describe)(struct job *job);
};

/* Each is ended by a NULL name. The second kind has CUDA sources only. */
extern const struct workload workloads[], more_workloads[];
/* Of the products in `workloads`; 0 leaves it to the size. */
extern size_t product_side;
/* The grid of tiles that covers a rectangle. */
struct extent job_cover(uint32_t width, uint32_t height, struct extent tile);
/* The job's first arrays are two squares, then their product, which this fills in. */
void multiply_squares(struct job *job, size_t n);

uint32_t job_pick(const struct job *job, uint32_t small, uint32_t normal, uint32_t large);
uint32_t job_random(struct job *job);
/* A zeroed array. */
struct array *job_array(struct job *job, enum element element, size_t count);
struct array *job_random_floats(struct job *job, size_t count, float low, float high);
/* An array that starts as all one bits, with zeroed `expected` for the caller to fill in. */
struct array *job_output(struct job *job, enum element element, size_t count, double tolerance);
/* Makes an input an output too, and returns its zeroed `expected`. */
double *job_update(struct array *array, double tolerance);
/* For results that are slow to work out: at the large size, only some rows are checked. */
void job_sample(const struct job *job, struct array *array, size_t row);
void job_launch(struct job *job, struct launch launch);
/* Whether the array's `result` is what it should hold. If not, says why on stderr. */
bool job_check(const struct array *array, const char *label);
void job_free(struct job *job);

/* Calls `work` with each number below `count`, on all processors. */
void in_parallel(size_t count, void (*work)(size_t index, void *data), void *data);

#define ARRAY(a) ((struct argument){.array = (a)})
#define INT(v) ((struct argument){.bits = (v)})
#define FLOAT(v) ((struct argument){.real = (v)})
#define LAUNCH(job, name, grid, block, ...)                                                        \
    job_launch(job,                                                                                \
               (struct launch){name,                                                               \
                               grid,                                                               \
                               block,                                                              \
                               sizeof((struct argument[]){__VA_ARGS__}) / sizeof(struct argument), \
                               {__VA_ARGS__}})

#endif
