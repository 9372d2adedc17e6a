/* The cases of the conformance suite, and what they use to run kernels. */
#ifndef KP_CONFORMANCE_H
#define KP_CONFORMANCE_H

#include <kernpipe/support.h>

struct shape {
    uint32_t x, y, z;
};

/* An open device, and the modules that have been loaded for it. */
struct session {
    kp_context *context;
    kp_device *device;
    const char *folder;
    const char *suffix; /* added to a source's name: that of a bundle, or nothing */
    const char *passes; /* a pipeline in place of the device's own, or NULL */
    const char *raise;
    bool plugins_may_refuse;
    kp_map *modules; /* by file name */
    kp_module **loaded;
    kp_text *printed; /* by the kernels of the present case */
};

enum verdict { VERDICT_PASSED, VERDICT_UNSUPPORTED, VERDICT_FAILED };

/* One run of one case. After its first fault, the calls that take it do nothing. */
struct trial {
    struct session *session;
    enum verdict verdict;
    char *reason;
    kp_arena *arena; /* all that follows is released when the case ends */
    kp_queue *queue;
    kp_buffer **buffers;
    struct mapping *mappings;
};

struct test_case {
    char *name;
    void (*run)(struct trial *trial, const struct test_case *self);
    const void *data;
    struct shape grid, block;
    uint32_t variant;
};

/* Each adds to a growing array. */
void add_formula_cases(struct test_case **cases);
void add_mirrored_cases(struct test_case **cases, bool all_shapes, uint32_t turn);
void add_launch_cases(struct test_case **cases);
void add_matrix_cases(struct test_case **cases);
void add_message_cases(struct test_case **cases);
void add_feature_cases(struct test_case **cases);
void add_math_cases(struct test_case **cases, bool measures);

kp_status session_open(struct session *session, const char *backend, uint32_t device,
                       kp_error **error);
void session_close(struct session *session);
/* Loads the file, once. */
kp_module *find_module(struct session *session, const char *file, kp_error **error);
struct trial trial_begin(struct session *session);
void trial_end(struct trial *trial);

void trial_fail(struct trial *trial, const char *format, ...) KP_PRINTF(2, 3);
/* Takes `*error`, if there is one, as the verdict. Returns whether all is still well. */
bool trial_absorb(struct trial *trial, kp_error **error);
/* Passes a case that failed with `text` in its error, which a device may give for the result. */
void trial_allow_error(struct trial *trial, const char *text);
/* A copy of `data`, unless that is NULL. If it is whole pages and the device wraps host memory,
 * pages that trap surround it. */
kp_buffer *trial_buffer(struct trial *trial, const void *data, size_t size);
void trial_launch(struct trial *trial, const char *file, const char *name, kp_launch launch);
/* The bytes live as long as the trial, and are zero after a fault. */
void *trial_read(struct trial *trial, kp_buffer *buffer, uint64_t offset, size_t size);
void trial_expect_words(struct trial *trial, kp_buffer *buffer, const uint32_t *expected,
                        size_t count);

uint32_t next_random(uint64_t *state);
/* The contents that kernels/layout.h describes. */
const uint32_t *standard_input(void);
uint32_t *untouched_output(struct trial *trial);
/* Launches a kernel of (in, out, n) with the case's shapes, and compares all of `out`. */
void trial_standard(struct trial *trial, const char *file, const char *name,
                    const struct test_case *shapes, const kp_argument *n, uint64_t shared_bytes,
                    const uint32_t *expected);

static inline uint32_t shape_size(struct shape shape)
{
    return shape.x * shape.y * shape.z;
}

#define ARGUMENTS(...) ((const kp_argument *const[]){__VA_ARGS__, NULL})
/* A one-dimensional launch. */
#define LINEAR(blocks, threads, ...) \
    ((kp_launch){.dimensions = 1,    \
                 .grid = {blocks},   \
                 .block = {threads}, \
                 .arguments = ARGUMENTS(__VA_ARGS__)})

#endif
