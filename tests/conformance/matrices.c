/* Cases for warp matrices. The elements are small integers, so every order of a sum gives exactly
 * what the host's integer loops do. */
#include "conformance.h"

#include <math.h>
#include <string.h>

enum element { F16, BF16, F32, I8, U8, I32 };
enum formula { PRODUCT, ELEMENTS, CHAINED };

static const size_t element_bytes[] = {2, 2, 4, 1, 1, 4};

static const struct product {
    const char *kernel;
    enum element input, output;
    const char *layouts; /* of a, b and c: by rows or by columns */
    struct shape block;
    int n, k, pad;
    enum formula formula;
} products[] = {
    {"f16_rows", F16, F32, "rrr", {96, 1, 1}, 32, 48, 8, PRODUCT},
    {"f16_columns", F16, F32, "ccc", {16, 6, 1}, 32, 48, 8, PRODUCT},
    {"f16_into_f16", F16, F16, "rcr", {96, 1, 1}, 32, 48, 8, PRODUCT},
    {"f16_32x8", F16, F32, "rcr", {96, 1, 1}, 32, 32, 8, PRODUCT},
    {"f16_8x32", F16, F32, "crc", {96, 1, 1}, 32, 32, 8, PRODUCT},
    {"bf16_rows", BF16, F32, "rcr", {96, 1, 1}, 32, 48, 8, PRODUCT},
    {"f32_rows", F32, F32, "rcr", {96, 1, 1}, 32, 48, 8, PRODUCT},
    {"i8_rows", I8, I32, "rcr", {96, 1, 1}, 32, 48, 16, PRODUCT},
    {"u8_deep", U8, I32, "crr", {96, 1, 1}, 32, 64, 16, PRODUCT},
    {"elements", F16, F32, "rrr", {96, 2, 1}, 32, 48, 8, ELEMENTS},
    {"through_shared", F16, F32, "rcr", {64, 1, 1}, 32, 48, 8, PRODUCT},
    {"chained_bf16", BF16, F32, "rrr", {64, 1, 1}, 16, 16, 8, CHAINED},
    {"chained_native", F16, F32, "rrr", {64, 1, 1}, 16, 16, 8, CHAINED},
    {"used_in_a_branch", F16, F32, "rrr", {64, 1, 1}, 16, 16, 8, PRODUCT},
    {"odd_strides", F16, F32, "rcr", {64, 2, 1}, 32, 32, 3, PRODUCT},
};

enum { ROWS = 32 };

struct matrix {
    enum element element;
    int *numbers; /* padding included */
    int row_step, column_step, count;
};

static struct matrix random_matrix(struct trial *trial, enum element element, char layout,
                                   struct shape size, uint64_t *state)
{
    int rows = (int)size.x, columns = (int)size.y, pad = (int)size.z;
    struct matrix m = {element, NULL, columns + pad, 1, rows * (columns + pad)};
    int span = element == I8 || element == U8 ? 256 : 7;

    if (layout == 'c')
        m = (struct matrix){element, NULL, 1, rows + pad, columns * (rows + pad)};
    m.numbers = kp_arena_allocate(trial->arena, m.count, sizeof(int));
    for (int i = 0; i < m.count; i++)
        m.numbers[i] = (int)(next_random(state) % span) - (element == U8 ? 0 : span / 2);
    return m;
}

static int *at(const struct matrix *m, int row, int column)
{
    return &m->numbers[row * m->row_step + column * m->column_step];
}

/* The type holds the number exactly. */
static uint32_t bits_of(enum element element, int number)
{
    float real = (float)number;
    float scaled = ldexpf(fabsf(real), -112);
    uint32_t bits;

    if (element >= I8)
        return (uint32_t)number;
    memcpy(&bits, element == F16 ? &scaled : &real, sizeof bits);
    if (element == F16)
        return bits >> 13 | (number < 0 ? 0x8000 : 0);
    return element == BF16 ? bits >> 16 : bits;
}

static size_t size_of(const struct matrix *m)
{
    return m->count * element_bytes[m->element];
}

static void *encode(struct trial *trial, const struct matrix *m)
{
    char *bytes = kp_arena_allocate(trial->arena, size_of(m), 1);

    for (int i = 0; i < m->count; i++) {
        uint32_t bits = bits_of(m->element, m->numbers[i]);
        memcpy(bytes + i * element_bytes[m->element], &bits, element_bytes[m->element]);
    }
    return bytes;
}

static int dot(const struct matrix *a, const struct matrix *b, int row, int column, int k)
{
    int sum = 0;

    for (int i = 0; i < k; i++)
        sum += *at(a, row, i) * *at(b, i, column);
    return sum;
}

static int expected(const struct product *p, const struct matrix *m, int row, int column)
{
    int sum = dot(&m[0], &m[1], row, column, p->k);
    int old = *at(&m[2], row, column);

    if (p->formula == PRODUCT)
        return sum + old;
    if (p->formula == ELEMENTS)
        return (sum >= 0 ? 2 * sum + 1 : 0) - 3 * old;
    sum = 0;
    for (int i = 0; i < p->k; i++)
        sum += dot(&m[0], &m[1], row, i, p->k) * *at(&m[1], i, column);
    return sum * (row + 1);
}

static void multiply(struct trial *trial, const struct test_case *self)
{
    const struct product *p = self->data;
    const struct shape sizes[] = {{ROWS, p->k, p->pad}, {p->k, p->n, p->pad}, {ROWS, p->n, p->pad}};
    uint64_t state = 1;
    struct matrix m[3];
    kp_buffer *buffers[3];

    for (int i = 0; i < 3; i++) {
        m[i] = random_matrix(trial, i < 2 ? p->input : p->output, p->layouts[i], sizes[i], &state);
        buffers[i] = trial_buffer(trial, encode(trial, &m[i]), size_of(&m[i]));
    }
    trial_launch(trial, "matrices.cu", p->kernel,
                 (kp_launch){.dimensions = 2,
                             .grid = {1, 1},
                             .block = {p->block.x, p->block.y},
                             .arguments = ARGUMENTS(KP_BUFFER(buffers[0]), KP_BUFFER(buffers[1]),
                                                    KP_BUFFER(buffers[2]), KP_VALUE(int, ROWS),
                                                    KP_VALUE(int, p->n), KP_VALUE(int, p->k),
                                                    KP_VALUE(int, p->pad))});
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < p->n; column++)
            *at(&m[2], row, column) = expected(p, m, row, column);
    }
    trial_expect_words(trial, buffers[2], encode(trial, &m[2]), size_of(&m[2]) / sizeof(uint32_t));
}

void add_matrix_cases(struct test_case **cases)
{
    for (size_t i = 0; i < KP_COUNT_OF(products); i++)
        KP_PUSH(*cases, (struct test_case){.name = kp_format("matrices/%s", products[i].kernel),
                                           .run = multiply,
                                           .data = &products[i]});
}
