/* A case for each feature of CUDA and HIP. Its kernel records what it found and what it expected.
 */
#include "conformance.h"
#include "kernels/features/record.h"

#include <inttypes.h>
#include <string.h>

struct feature {
    const char *part;
    const char *kernel;
};

#define FEATURE_CASE(part, kernel) {#part, #kernel},
static const struct feature features[] = {
#include "kernels/features/list.def"
};

static void judge(struct trial *trial, const struct feature *feature, const struct record *records)
{
    for (unsigned thread = 0; thread < FEATURE_THREADS; thread++) {
        const struct record *own = &records[(size_t)thread * MOST_RECORDS];

        for (unsigned i = 0; i < MOST_RECORDS && (!i || own[i].line != END_OF_RECORDS); i++) {
            if (!is_right(&own[i]) || own[i].line == END_OF_RECORDS)
                trial_fail(trial, "line %u of %s: thread %u found %#" PRIx64 ", not %#" PRIx64,
                           own[i].line, feature->part, thread, own[i].found, own[i].expected);
        }
    }
}

static void set_variable(struct trial *trial, const char *file)
{
    static const int given[] = GIVEN_VALUES;
    kp_error *error = NULL;
    kp_module *module = find_module(trial->session, file, &error);

    if (module && trial->queue)
        kp_queue_write_variable(trial->queue, module, "given", 0, given, sizeof given, &error);
    trial_absorb(trial, &error);
}

static void check_variable(struct trial *trial, const char *file)
{
    static const int expected[] = TAKEN_VALUES;
    int *taken = kp_arena_allocate(trial->arena, 1, sizeof expected);
    kp_error *error = NULL;

    if (trial->verdict != VERDICT_PASSED)
        return;
    if (!kp_queue_read_variable(trial->queue, find_module(trial->session, file, NULL), "taken", 0,
                                taken, sizeof expected, &error))
        kp_queue_finish(trial->queue, KP_FOREVER, &error);
    if (trial_absorb(trial, &error) && memcmp(taken, expected, sizeof expected) != 0)
        trial_fail(trial, "'taken' has %d, %d, %d, %d", taken[0], taken[1], taken[2], taken[3]);
}

static void expect_failed_assertion(struct trial *trial)
{
    kp_error *error = NULL;

    if (kp_queue_finish(trial->queue, KP_FOREVER, &error) != KP_ERROR_KERNEL ||
        !strstr(kp_error_message(error), FALSE_CONDITION))
        trial_fail(trial, "the wait gave: %s", error ? kp_error_text(error) : "no error");
    kp_error_free(error);
}

static void run_feature(struct trial *trial, const struct test_case *self)
{
    static const struct by_value value = BY_VALUE;
    const struct feature *feature = self->data;
    const char *file = strcmp(feature->part, "hip") == 0 ? "features.hip" : "features.cu";
    size_t bytes = sizeof(struct record) * FEATURE_THREADS * MOST_RECORDS;
    void *zeros = kp_arena_allocate(trial->arena, bytes, 1);
    kp_buffer *records = trial_buffer(trial, zeros, bytes);
    kp_buffer *scratch = trial_buffer(trial, zeros, SCRATCH_BYTES);
    kp_argument by_value = {.size = sizeof by_value, .value = &value, .bytes = sizeof value};
    bool has_variables = strcmp(feature->kernel, "variables") == 0;

    if (has_variables)
        set_variable(trial, file);
    trial_launch(trial, file, feature->kernel,
                 (kp_launch){.dimensions = 2,
                             .grid = {FEATURE_BLOCKS, 1},
                             .block = {FEATURE_WIDTH, FEATURE_HEIGHT},
                             .arguments = ARGUMENTS(KP_BUFFER(records), KP_VALUE(char, 0),
                                                    &by_value, KP_BUFFER(scratch)),
                             .shared_bytes = FEATURE_SHARED_BYTES});
    if (strcmp(feature->kernel, "failed_assertion") == 0) {
        expect_failed_assertion(trial);
        return;
    }
    judge(trial, feature, trial_read(trial, records, 0, bytes));
    if (has_variables)
        check_variable(trial, file);

    const char *printed = kp_text_data(trial->session->printed);
    if (strcmp(printed, strcmp(feature->kernel, "printing") == 0 ? PRINTED_TEXT : "") != 0)
        trial_fail(trial, "it printed '%.200s'", printed);
}

void add_feature_cases(struct test_case **cases)
{
    for (size_t i = 0; i < KP_COUNT_OF(features); i++)
        KP_PUSH(*cases, {.name = kp_format("features/%s", features[i].kernel),
                         .run = run_feature,
                         .data = &features[i]});
}
