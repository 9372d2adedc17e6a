/* Cases whose right result is a formula: word `i` of the output, for each `i` below a count. */
#include "conformance.h"
#include "kernels/layout.h"

#include <string.h>

struct formula {
    const char *file;
    const char *kernel;
    uint32_t blocks;
    struct shape block;
    int n;
    uint32_t count;
    uint32_t (*word)(const uint32_t *in, uint32_t i);
};

static uint32_t odd_words(const uint32_t *in, uint32_t count)
{
    uint32_t odd = 0;

    for (uint32_t i = 0; i < count; i++)
        odd += in[i] & 1;
    return odd;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    if (value < low)
        return low;
    return value > high ? high : value;
}

static uint32_t negative_bytes_to_one(uint32_t word)
{
    for (uint32_t shift = 0; shift < 32; shift += 8)
        if (word >> shift & 0x80)
            word = (word & ~(0xffu << shift)) | 1u << shift;
    return word;
}

static uint32_t saturated_pair(int x)
{
    return clamp(x, 0, 255) | (clamp(x / 2, -128, 127) & 255) << 8;
}

static uint32_t shifted(uint32_t x, uint32_t count)
{
    uint64_t left = (uint64_t)x << count % 32;

    return (uint32_t)left + (x >> (count + 7) % 32) + (uint32_t)(left | left >> 32);
}

static uint32_t integer_functions(int64_t a, int64_t b)
{
    return clamp(a + b, 0, UINT32_MAX) ^ (a + b) / 2 ^ (uint64_t)a * b >> 32 ^
           (a > b ? a - b : b - a) ^ clamp(a, 99, 1u << 31);
}

/* The 2 that an untouched word holds, and a thousand halves. */
#define F32_502 0x43fb0000u

/* X(file, kernel, blocks, block's width and height, n, count, word i) */
/* clang-format off */
#define FORMULAS(X) \
    X("pitfalls.cu", barriers_under_conditions, 1, 64, 1, 1, 64, 192 - 3 * i) \
    X("pitfalls.cu", barriers_in_an_uneven_loop, 1, 64, 1, 0, 64, 2 + i) \
    X("pitfalls.cu", return_before_a_barrier, 1, 64, 1, 40, 40, 39 - i) \
    X("pitfalls.cu", return_before_a_barrier_loop, 1, 64, 1, 40, 40, 120 - 3 * i) \
    X("pitfalls.cu", warp_across_rows, 1, 6, 4, 0, 24, 23) \
    X("pitfalls.cu", long_loop, 1, 1, 1, 0, 1, 100000) \
    X("pitfalls.cu", division_never_traps, 1, 40, 1, 0, 40, 1) \
    X("pitfalls.cu", path_that_never_returns, 1, 72, 1, 0, 72, i % 36) \
    X("pitfalls.cu", warp_of_32, 1, 96, 1, 0, 96, 496 + 1024 * (i / 32)) \
    X("pitfalls.cu", block_of_384, 1, 384, 1, 0, 1, 384) \
    X("pitfalls.cu", shared_memory_as_bytes, 1, 64, 1, 0, 16, 0x03020100u + 0x04040404u * i) \
    X("pitfalls.cu", pointer_to_either_space, 1, 64, 1, 0, 64, i % 2 ? in[i] : 1000 + i) \
    X("pitfalls.cu", float_atomics, 8, 125, 1, 0, 1, F32_502) \
    X("pitfalls.cu", large_grid, 65792, 1, 1, 0, 65792, 65792) \
    X("pitfalls.cu", math_follows_c, 1, 1, 1, 0, 4, ((int[]){-8, 1, 1, -1})[i] * 4096) \
    X("pitfalls.cu", large_private_arrays, 2, 1024, 1, 0, 2048, \
      in[i % 1024] % 4096 + 3 * (i % 1024)) \
    X("pitfalls.cu", large_private_arrays_in_a_grid, 19, 1024, 1, 2, 19 * 1024, \
      in[i % 1024] % 4096 + i) \
    X("pitfalls.cu", many_conditional_barriers, 1, 64, 1, 0, 64, i + odd_words(in, 64)) \
    X("pitfalls.cu", narrow_fields_keep_their_neighbours, 1, 3, 1, 0, 3, \
      (in[10 - i] & 0xffff) | (in[18 - i] & 0xff) << 16) \
    X("cuda.cu", templates_and_lambdas, 2, 50, 1, 7, 100, \
      49 * in[i] + 7 * in[i + 1] + in[i + 2] + i * i * i) \
    X("cuda.cu", destructors_run_on_every_path, 2, 7, 5, 0, 70, in[i] & 1 ? 1 : 11 + i) \
    X("cuda.cu", shared_memory_of_each_instance, 1, 8, 8, 0, 64, in[i ^ 1] + (i ^ 1)) \
    X("cuda.cu", vectors_in_memory, 2, 64, 1, 101, 404, in[i ^ 3]) \
    X("cuda.cu", vectors_of_three, 2, 33, 1, 0, 198, in[i - i % 3 + (i + 1) % 3]) \
    X("cuda.cu", vectors_of_bytes_through_shared, 1, 100, 1, 0, 100, \
      __builtin_bswap32(in[99 - i])) \
    X("cuda.cu", active_lanes, 1, 10, 7, 0, 70, i < 64 ? UINT32_MAX : 0x3f) \
    X("cuda.cu", restricted, 1, 100, 1, 3, 100, in[i] + in[i + 100] + in[i + 200]) \
    X("opencl_groups.cl", sub_groups_of_32, 1, 14, 5, 0, 70, 0) \
    X("opencl_groups.cl", sub_groups_of_8, 1, 14, 5, 0, 70, 0) \
    X("opencl_groups.cl", sub_groups_with_gaps, 1, 14, 5, 0, 70, 0) \
    X("opencl_groups.cl", work_group_collectives, 2, 14, 5, 0, 140, 0) \
    X("opencl_groups.cl", async_copies, 1, 14, 5, 3, 70, i << 16) \
    X("opencl_groups.cl", address_spaces, 1, 70, 1, 2, 70, 0) \
    X("opencl_groups.cl", c11_atomics, 2, 70, 1, 0, 140, 0) \
    X("opencl.cl", swizzles, 2, 20, 1, 0, 320, i % 2 ? in[i] : in[i + 1] + in[i ^ 6]) \
    X("opencl.cl", unaligned_vectors, 2, 64, 1, 0, 384, in[1 + i - i % 3 + (i + 2) % 3]) \
    X("opencl.cl", vector_element_by_index, 2, 33, 1, 0, 66, \
      in[i] % 4 == i % 4 ? 0 : in[4 * i + in[i] % 4]) \
    X("opencl.cl", vector_comparisons, 2, 64, 1, 0, 128, negative_bytes_to_one(in[i])) \
    X("opencl.cl", saturating_conversions, 4, 64, 1, 0, 256, saturated_pair((int)in[i] >> 22)) \
    X("opencl.cl", shifts_take_the_count_modulo, 2, 50, 1, 0, 100, shifted(in[i], i)) \
    X("opencl.cl", integer_functions, 2, 64, 1, 0, 128, integer_functions(in[i], in[i + 1])) \
    X("opencl.cl", narrow_leading_zeros, 2, 64, 1, 0, 128, \
      (in[i] & 0xff ? __builtin_clz(in[i] << 24) : 0xff) | \
      (in[i] >> 16 ? __builtin_clz(in[i]) : 0xffffu) << 16) \
    X("opencl.cl", byte_in_an_unset_word, 1, 16, 1, 0, 16, in[i] - 20) \
    X("opencl.cl", constant_memory, 2, 33, 1, 9, 66, in[i] + in[9] + i % 7 * (i % 7)) \
    X("opencl.cl", geometry, 1, 100, 1, 0, 100, i * i + 15) \
    X("opencl.cl", required_block, 3, 48, 1, 0, 144, 48)
/* clang-format on */

#define DEFINE_WORD(file, kernel, blocks, width, height, n, count, word) \
    static uint32_t kernel##_word(const uint32_t *in, uint32_t i)        \
    {                                                                    \
        (void)in, (void)i;                                               \
        return word;                                                     \
    }
FORMULAS(DEFINE_WORD)

#define LIST_FORMULA(file, kernel, blocks, width, height, n, count, word) \
    {file, #kernel, blocks, {width, height, 1}, n, count, kernel##_word},
static const struct formula formulas[] = {FORMULAS(LIST_FORMULA)};

static void run_formula(struct trial *trial, const struct test_case *self)
{
    const struct formula *formula = self->data;
    uint32_t *expected = untouched_output(trial);

    for (uint32_t i = 0; i < formula->count; i++)
        expected[i] = formula->word(standard_input(), i);
    trial_standard(trial, formula->file, formula->kernel, self, KP_VALUE(int, formula->n), 0,
                   expected);
    if (strcmp(formula->kernel, "long_loop") == 0)
        trial_allow_error(trial, "loops ran past this driver's limit");
}

void add_formula_cases(struct test_case **cases)
{
    for (const struct formula *f = formulas; f < formulas + KP_COUNT_OF(formulas); f++)
        KP_PUSH(*cases, (struct test_case){.name = kp_format("%.*s/%s", (int)strcspn(f->file, "."),
                                                             f->file, f->kernel),
                                           .run = run_formula,
                                           .data = f,
                                           .grid = {f->blocks, 1, 1},
                                           .block = f->block});
}
