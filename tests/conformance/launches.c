/* Cases with arguments, buffers or sequences of launches of their own. */
#include "conformance.h"
#include "kernels/layout.h"

#include <string.h>

#define BYTES(object) \
    (&(kp_argument){.size = sizeof(kp_argument), .value = &(object), .bytes = sizeof(object)})
#define CONSTANT(type, v)                          \
    (&(kp_argument){.size = sizeof(kp_argument),   \
                    .flags = KP_ARGUMENT_CONSTANT, \
                    .value = &(type){v},           \
                    .bytes = sizeof(type)})
#define AT(b, words) \
    (&(kp_argument){.size = sizeof(kp_argument), .buffer = (b), .offset = 4 * (words)})

static kp_buffer *input(struct trial *trial)
{
    return trial_buffer(trial, standard_input(), WORDS * sizeof(uint32_t));
}

static kp_buffer *output(struct trial *trial)
{
    return trial_buffer(trial, untouched_output(trial), WORDS * sizeof(uint32_t));
}

static void scalars(struct trial *trial)
{
    const int64_t expected[] = {-5, 0x123456789abcdef, 65000, -10, 1, 7, -300, 200};
    kp_buffer *out = output(trial);

    trial_launch(trial, "cuda.cu", "scalars",
                 LINEAR(1, 8, KP_VALUE(int8_t, -5), KP_VALUE(uint64_t, 0x123456789abcdef),
                        KP_VALUE(uint16_t, 65000), KP_VALUE(double, -2.5), KP_VALUE(bool, true),
                        KP_VALUE(float, 1.75f), KP_VALUE(int16_t, -300), KP_VALUE(uint8_t, 200),
                        KP_BUFFER(out)));
    trial_expect_words(trial, out, (const uint32_t *)expected, 2 * KP_COUNT_OF(expected));
}

static void struct_and_vector_by_value(struct trial *trial)
{
    kp_buffer *in = input(trial), *out = output(trial);
    uint32_t *expected = untouched_output(trial);
    const int32_t vector[] = {3, 0, 0, 11};
    struct {
        int8_t bias;
        double scale;
        uint64_t source;
        uint16_t table[150];
    } settings = {-7, 10.5, in ? kp_buffer_address(in) : 0, {0}};

    for (uint32_t i = 0; i < 150; i++)
        settings.table[i] = 100 * i;
    for (uint32_t t = 0; t < 100; t++)
        expected[t] = (100 * t + 9) + 100 * (t + 1) - 7 + 21 + standard_input()[t] + 33;
    trial_launch(
        trial, "cuda.cu", "by_value",
        LINEAR(1, 100, KP_VALUE(uint8_t, 9), BYTES(settings), BYTES(vector), KP_BUFFER(out)));
    trial_expect_words(trial, out, expected, WORDS);
}

/* Node i holds i and points to node i / 2, but for node 0. */
static void pointer_chasing(struct trial *trial)
{
    uint64_t (*nodes)[2] = kp_arena_allocate(trial->arena, 70, sizeof *nodes);
    kp_buffer *buffer = trial_buffer(trial, NULL, 70 * sizeof *nodes), *out = output(trial);
    uint32_t expected[70] = {0};
    kp_error *error = NULL;

    if (!buffer)
        return;
    for (uint32_t i = 1; i < 70; i++) {
        nodes[i][0] = kp_buffer_address(buffer) + i / 2 * sizeof *nodes;
        nodes[i][1] = i;
        expected[i] = i + expected[i / 2];
    }
    kp_queue_write(trial->queue, buffer, 0, nodes, 70 * sizeof *nodes, &error);
    trial_absorb(trial, &error);
    trial_launch(trial, "cuda.cu", "chase", LINEAR(1, 70, KP_BUFFER(buffer), KP_BUFFER(out)));
    trial_expect_words(trial, out, expected, 70);
}

/* Also passes buffers at an offset, and a null pointer. */
static void constants_change_between_launches(struct trial *trial)
{
    static const int counts[] = {3, 0, 5, 3};
    kp_buffer *in = input(trial), *out = output(trial);
    uint32_t *expected = untouched_output(trial);

    for (uint32_t round = 0; round < KP_COUNT_OF(counts); round++) {
        bool is_null = round == 2;

        for (uint32_t t = 0; t < 33; t++) {
            expected[33 * round + t] = 2 * round;
            for (int i = 0; i < counts[round]; i++)
                expected[33 * round + t] += (is_null ? 1 : standard_input()[7 + i]) * t;
        }
        trial_launch(trial, "cuda.cu", "scaled",
                     LINEAR(1, 33, is_null ? KP_BUFFER(NULL) : AT(in, 7), AT(out, 33 * round),
                            CONSTANT(int, counts[round]), CONSTANT(float, round)));
    }
    trial_expect_words(trial, out, expected, WORDS);
}

static void run_overlapping(uint32_t *in, uint32_t *out, uint32_t *other, uint32_t threads)
{
    for (uint32_t i = 0; i < 8 * threads; i += 8) {
        out[i] = in[i] + 1;
        out[i + 1] = in[i] + in[i + 1];
        other[i + 2] = 7;
        out[i + 2] = in[i + 2] + 2;
        out[i + 3] = in[i + 3] + in[i + 1];
    }
    for (uint32_t i = 0; i < 8 * threads; i++)
        if (i % 8 >= 4)
            out[i] = in[i - 1] + 3;
}

/* Code that was made for distinct, aligned buffers must not serve a later launch without them. */
static void buffers_overlap_in_later_launches(struct trial *trial)
{
    static const struct {
        uint32_t in, out, other, offset;
    } rounds[] = {{0, 1, 2, 0}, {0, 1, 0, 0}, {1, 1, 2, 0}, {0, 2, 1, 1}};
    const uint32_t threads = 33 * 256, words = 8 * (threads + 3 * 256);
    kp_buffer *buffers[3];
    uint32_t *copies[3];

    for (uint32_t i = 0; i < 3; i++) {
        copies[i] = kp_arena_allocate(trial->arena, words, sizeof(uint32_t));
        memcpy(copies[i], standard_input() + 100 * i, words * sizeof(uint32_t));
        if (!(buffers[i] = trial_buffer(trial, copies[i], words * sizeof(uint32_t))))
            return;
    }
    for (uint32_t i = 0; i < KP_COUNT_OF(rounds); i++) {
        uint32_t in = rounds[i].in, out = rounds[i].out, offset = rounds[i].offset;
        uint64_t address = kp_buffer_address(buffers[rounds[i].other]);
        kp_buffer *table = trial_buffer(trial, &address, sizeof address);

        trial_launch(
            trial, "cuda.cu", "overlapping",
            LINEAR(33, 256, AT(buffers[in], offset), AT(buffers[out], offset), KP_BUFFER(table)));
        trial_launch(trial, "cuda.cu", "apart_or_not",
                     LINEAR(33, 256, AT(buffers[in], offset), AT(buffers[out], offset)));
        run_overlapping(copies[in] + offset, copies[out] + offset, copies[rounds[i].other],
                        threads);
        trial_expect_words(trial, buffers[out], copies[out], words);
    }
}

static void empty_grid(struct trial *trial)
{
    kp_buffer *out = output(trial);

    trial_launch(trial, "cuda.cu", "read_counter", LINEAR(0, 8, KP_BUFFER(out)));
    trial_expect_words(trial, out, untouched_output(trial), WORDS);
}

/* The variables are the module's, whatever the kernel or its block shape. */
static void device_variables_persist(struct trial *trial)
{
    const uint32_t expected[] = {5187, 5187, 5187, 3187, 3187, 3187, 187, 187};
    kp_buffer *out = output(trial);

    trial_launch(trial, "cuda.cu", "count_up", LINEAR(4, 6, KP_VALUE(uint32_t, 3)));
    trial_launch(trial, "cuda.cu", "count_up", LINEAR(1, 3, KP_VALUE(uint32_t, 5)));
    trial_launch(trial, "cuda.cu", "read_counter", LINEAR(1, 8, KP_BUFFER(out)));
    trial_expect_words(trial, out, expected, KP_COUNT_OF(expected));
}

/* Axis 3 is past the last, where ids are 0 and sizes are 1. */
static void work_items(struct trial *trial)
{
    const uint32_t grid[] = {2, 3, 2, 1}, block[] = {5, 2, 3, 1}, offset[] = {100, 7, 1, 0};
    kp_buffer *out = output(trial);
    uint32_t *expected = untouched_output(trial);

    for (uint32_t axis = 0; axis < 4; axis++) {
        for (uint32_t i = 0; i < 10 * 6 * 6; i++) {
            uint32_t id = (uint32_t[]){i % 10, i / 10 % 6, i / 60, 0}[axis];
            uint32_t size = block[axis], groups = grid[axis];
            uint32_t words[] = {
                id + offset[axis], id % size, id / size, size * groups, size, groups, 3};

            for (uint32_t k = 0; k < 7; k++)
                expected[axis * SLOT_WORDS + 7 * i + k] = words[k];
        }
        trial_launch(trial, "opencl.cl", "work_items",
                     (kp_launch){.dimensions = 3,
                                 .grid = {grid[0], grid[1], grid[2]},
                                 .block = {block[0], block[1], block[2]},
                                 .global_offset = {offset[0], offset[1], offset[2]},
                                 .arguments = ARGUMENTS(AT(out, axis * SLOT_WORDS),
                                                        KP_VALUE(uint32_t, axis))});
    }
    trial_expect_words(trial, out, expected, WORDS);
}

static void local_arguments(struct trial *trial)
{
    const uint32_t vector[] = {0, 1000, 0, 5};
    kp_buffer *out = output(trial);
    uint32_t *expected = untouched_output(trial);

    for (uint32_t i = 0; i < 99; i++)
        expected[i] = (32 - i % 33) * (1 + 256 + 1000) + i / 33 + 5;
    trial_launch(trial, "opencl.cl", "local_arguments",
                 LINEAR(3, 33, KP_SHARED(33), KP_BUFFER(out), KP_SHARED(33 * 8), BYTES(vector)));
    trial_expect_words(trial, out, expected, WORDS);
}

static void expect_byte(struct trial *trial, kp_buffer *buffer, uint64_t offset, uint8_t expected)
{
    uint8_t byte = *(uint8_t *)trial_read(trial, buffer, offset, 1);

    if (byte != expected)
        trial_fail(trial, "byte 0x%llx is %u, not %u", (unsigned long long)offset, byte, expected);
}

static void past_4_gib(struct trial *trial)
{
    const uint64_t limit = 1ull << 32;
    kp_buffer *buffer = trial_buffer(trial, NULL, limit + 4096);
    kp_error *error = NULL;

    if (!buffer) {
        trial_allow_error(trial, "4294971392 bytes is past the limit of");
        return;
    }
    kp_queue_fill(trial->queue, buffer, 0, 4096, &(uint8_t){0}, 1, &error);
    kp_queue_fill(trial->queue, buffer, limit - 4096, 8192, &(uint8_t){0}, 1, &error);
    trial_absorb(trial, &error);
    trial_launch(trial, "pitfalls.cu", "past_4_gib", LINEAR(1, 1, KP_BUFFER(buffer)));
    expect_byte(trial, buffer, limit + 5, 7);
    expect_byte(trial, buffer, 5, 0);
    trial_launch(trial, "pitfalls.cu", "wrap_at_4_gib",
                 LINEAR(1, 64, KP_BUFFER(buffer), KP_VALUE(uint32_t, -5u)));
    for (uint32_t t = 0; t < 64; t++) {
        expect_byte(trial, buffer, t - 5, 1 + t);
        expect_byte(trial, buffer, 256ull + (t - 5), 101 + t);
    }
}

static const struct launch_case {
    const char *name;
    void (*run)(struct trial *trial);
} launch_cases[] = {
    {"pitfalls/past_4_gib", past_4_gib},
    {"launches/scalars", scalars},
    {"launches/struct_and_vector_by_value", struct_and_vector_by_value},
    {"launches/pointer_chasing", pointer_chasing},
    {"launches/constants_change_between_launches", constants_change_between_launches},
    {"launches/buffers_overlap_in_later_launches", buffers_overlap_in_later_launches},
    {"launches/empty_grid", empty_grid},
    {"launches/device_variables_persist", device_variables_persist},
    {"launches/work_items", work_items},
    {"launches/local_arguments", local_arguments},
};

static void run_launch_case(struct trial *trial, const struct test_case *self)
{
    ((const struct launch_case *)self->data)->run(trial);
}

void add_launch_cases(struct test_case **cases)
{
    for (size_t i = 0; i < KP_COUNT_OF(launch_cases); i++)
        KP_PUSH(*cases, (struct test_case){.name = kp_format("%s", launch_cases[i].name),
                                           .run = run_launch_case,
                                           .data = &launch_cases[i]});
}
