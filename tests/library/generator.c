/* The GEMM generator's kernels against sums in long double, on the backend of KP_TEST_BACKEND.
 * With arguments, only the cases whose names hold one of them. */
#include "../unit/rig.h"
#include "tensor/gemm.h"

#include <math.h>

enum {
    A_TRANSPOSED = 1 << 0,
    B_TRANSPOSED = 1 << 1,
    C_TRANSPOSED = 1 << 2,
    CALLBACKS = 1 << 3,
    OPEN = 1 << 4,      /* sizes and strides are arguments */
    UNALIGNED = 1 << 5, /* each operand starts one element into its buffer */
    UNSIGNED = 1 << 6,
    LARGE_TILES = 1 << 7, /* chosen as for a device of one compute unit */
    GUARD = 3,            /* elements after each line of the result, which must stay */
};

typedef struct example {
    const char *name;
    int32_t sizes[4]; /* m, n, k, batch */
    kp_type type;
    kp_type sum_type;
    uint32_t flags;
    kp_gemm_plan plan;
} example;

static const example examples[] = {
    {"parts of 8 by 8",
     {132, 72, 28, 1},
     KP_F32,
     KP_F32,
     OPEN,
     {KP_GEMM_THREADS, 128, 64, 8, 8, 8, .buffers = 2}},
    {"odd sizes", {37, 71, 53, 1}, KP_F32, KP_F32, 0, {0}},
    {"whole tiles", {128, 128, 32, 1}, KP_F32, KP_F32, LARGE_TILES, {0}},
    {"large tiles with edges", {132, 140, 44, 1}, KP_F32, KP_F32, LARGE_TILES | OPEN, {0}},
    {"several steps", {20, 40, 1100, 2}, KP_F32, KP_F32, B_TRANSPOSED, {0}},
    {"A transposed", {100, 36, 40, 1}, KP_F32, KP_F32, A_TRANSPOSED, {0}},
    {"all transposed", {33, 50, 19, 3}, KP_F32, KP_F32, 7 | OPEN, {0}},
    {"unaligned", {64, 64, 32, 1}, KP_F32, KP_F32, UNALIGNED, {0}},
    {"callbacks", {45, 70, 75, 2}, KP_F32, KP_F32, CALLBACKS, {0}},
    {"transposed callbacks", {45, 70, 75, 1}, KP_F32, KP_F32, CALLBACKS | 3, {0}},
    {"no depth", {5, 7, 0, 2}, KP_F32, KP_F32, 0, {0}},
    {"no depth at run time", {5, 7, 0, 1}, KP_F32, KP_F32, OPEN, {0}},
    {"one element", {1, 1, 1, 1}, KP_F32, KP_F32, 0, {0}},
    {"ten columns", {64, 10, 128, 1}, KP_F32, KP_F32, 0, {0}},
    {"matrix by vector", {67, 1, 333, 2}, KP_F32, KP_F32, 0, {0}},
    {"vector by matrix", {1, 150, 100, 1}, KP_F32, KP_F32, OPEN, {0}},
    {"columns in place", {2, 256, 70, 1}, KP_F32, KP_F32, 0, {0}},
    {"columns like a panel", {50, 32, 300, 1}, KP_F32, KP_F32, 0, {0}},
    {"transposed by vector", {90, 2, 70, 1}, KP_F32, KP_F32, A_TRANSPOSED, {0}},
    {"long dots", {3, 5, 5000, 1}, KP_F64, KP_F64, B_TRANSPOSED | CALLBACKS, {0}},
    {"f64", {35, 41, 29, 1}, KP_F64, KP_F64, B_TRANSPOSED, {0}},
    {"f32 into f64", {32, 32, 32, 1}, KP_F32, KP_F64, 0, {0}},
    {"f16", {72, 88, 104, 2}, KP_F16, KP_F32, 0, {0}},
    {"f16, odd sizes", {35, 67, 45, 1}, KP_F16, KP_F32, B_TRANSPOSED | OPEN, {0}},
    {"f16, large tiles", {136, 144, 72, 1}, KP_F16, KP_F32, A_TRANSPOSED | LARGE_TILES, {0}},
    {"f16, callbacks", {40, 24, 50, 1}, KP_F16, KP_F32, CALLBACKS | C_TRANSPOSED, {0}},
    {"bf16", {48, 40, 72, 1}, KP_BF16, KP_F32, B_TRANSPOSED, {0}},
    {"f16, one buffer", {40, 48, 56, 1}, KP_F16, KP_F32, 0, {.buffers = 1}},
    {"i8 into i32", {33, 48, 80, 1}, KP_I8, KP_I32, 0, {0}},
    {"u8 into i32", {33, 48, 80, 1}, KP_I8, KP_I32, UNSIGNED | B_TRANSPOSED, {0}},
    {"i8 that wraps", {18, 21, 30, 1}, KP_I8, KP_I8, 0, {0}},
    {"i16 dots", {2, 9, 130, 1}, KP_I16, KP_I16, B_TRANSPOSED, {0}},
    {"i32 into i64", {17, 19, 23, 1}, KP_I32, KP_I64, A_TRANSPOSED, {0}},
    {"one buffer",
     {50, 70, 90, 1},
     KP_F32,
     KP_F32,
     0,
     {KP_GEMM_THREADS, 48, 24, 8, 4, 2, .buffers = 1}},
};

/* A matrix of each batch, on the host and as the kernel sees it. */
typedef struct matrix {
    kp_type type;
    bool is_transposed;
    int64_t stride;
    int64_t batch_stride;
    size_t count;
    char *bytes;
    kp_value *pointer;
} matrix;

static uint64_t random_bits(void)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 32;
}

static matrix make_matrix(const example *e, kp_type type, int rows, int columns, uint32_t flag)
{
    matrix x = {.type = type, .is_transposed = e->flags & flag};
    uint32_t bytes = kp_type_bytes(type);

    x.stride = (x.is_transposed ? rows : columns) + (flag == C_TRANSPOSED ? GUARD : 0);
    x.batch_stride = x.stride * (x.is_transposed ? columns : rows);
    x.count = (size_t)(x.batch_stride * e->sizes[3]);
    x.bytes = kp_allocate(x.count + 1, bytes);
    for (size_t i = 0; i < x.count; i++) {
        uint64_t bits = random_bits();
        if (kp_type_is_float(type))
            bits = kp_float_to_bits(type, (double)bits / 0x1p31 - 1);
        memcpy(x.bytes + i * bytes, &bits, bytes);
    }
    return x;
}

static size_t offset_of(const matrix *x, int batch, int row, int column)
{
    return (size_t)(batch * x->batch_stride +
                    (x->is_transposed ? column * x->stride + row : row * x->stride + column));
}

static uint64_t bits_at(const matrix *x, size_t offset)
{
    uint64_t bits = 0;

    memcpy(&bits, x->bytes + offset * kp_type_bytes(x->type), kp_type_bytes(x->type));
    return bits;
}

static kp_value *build_address(kp_builder *b, const matrix *x, kp_gemm_index at)
{
    kp_value *line = x->is_transposed ? at.column : at.row;
    uint64_t bytes = kp_type_bytes(x->type);
    kp_value *start = kp_build_address(b, x->pointer, at.batch, (uint64_t)x->batch_stride * bytes);

    start = kp_build_address(b, start, line, (uint64_t)x->stride * bytes);
    return kp_build_address(b, start, x->is_transposed ? at.row : at.column, bytes);
}

static kp_value *build_read(kp_builder *b, void *data, kp_gemm_index at)
{
    const matrix *x = data;
    return kp_build_load(b, x->type, build_address(b, x, at), 0);
}

/* Adding shows a result that is written twice, or not at all. */
static void build_write(kp_builder *b, void *data, kp_gemm_index at, kp_value *sum)
{
    kp_kind add = kp_type_is_float(sum->type) ? KP_OP_FADD : KP_OP_ADD;
    kp_build_store(b, kp_build_binary(b, add, build_read(b, data, at), sum),
                   build_address(b, data, at), 0);
}

static kp_gemm_operand describe(const example *e, kp_region *body, matrix *x)
{
    kp_gemm_operand operand = {
        .type = x->type, .is_unsigned = e->flags & UNSIGNED, .is_transposed = x->is_transposed};
    kp_value *stride = kp_region_add_argument(body, KP_I64);

    if (e->flags & CALLBACKS) {
        operand.read = build_read;
        operand.data = x;
        return operand;
    }
    operand.pointer = x->pointer;
    operand.stride = (kp_gemm_number){x->stride, e->flags & OPEN ? stride : NULL};
    operand.batch_stride.count = x->batch_stride;
    return operand;
}

static kp_module *generate(rig r, const example *e, matrix x[3], kp_gemm_plan *plan)
{
    const kp_device_info *device = kp_device_describe(r.device);
    kp_ir *ir = kp_ir_create();
    kp_builder *b = kp_builder_create(ir);
    kp_op *kernel = kp_build_function(b, "product");
    kp_region *body = kernel->regions[0];
    kp_gemm gemm = {.sum_type = e->sum_type,
                    .write = build_write,
                    .data = &x[2],
                    .writes_transposed = x[2].is_transposed};
    kp_gemm_number *sizes[] = {&gemm.m, &gemm.n, &gemm.k, &gemm.batch};
    kp_text *text = kp_text_create();
    kp_module *module;

    kp_attribute_set_unit(&kernel->attributes, "kp.kernel");
    for (int i = 0; i < 3; i++)
        x[i].pointer = kp_region_add_argument(body, kp_type_pointer(KP_SPACE_GLOBAL));
    for (int i = 0; i < 4; i++) {
        kp_value *size = kp_region_add_argument(body, KP_I32);
        *sizes[i] = (kp_gemm_number){e->sizes[i], e->flags & OPEN ? size : NULL};
    }
    gemm.a = describe(e, body, &x[0]);
    gemm.b = describe(e, body, &x[1]);
    MUST(kp_gemm_choose(&gemm, device->target, e->flags & LARGE_TILES ? 1 : 16, plan, &problem));
    kp_builder_at_end(b, body);
    kp_gemm_build(b, &gemm, plan);
    kp_build_return(b, 0, NULL);
    kp_ir_print(ir, 0, text);
    MUST(kp_module_load_memory(r.context, "product.mlir", kp_text_data(text), kp_text_size(text),
                               NULL, &module, &problem));
    kp_text_free(text);
    kp_ir_free(ir);
    return module;
}

static void run(rig r, const example *e, matrix x[3], matrix *result)
{
    kp_gemm_plan plan = e->plan;
    kp_argument arguments[9];
    const kp_argument *list[10] = {0};

    r.module = generate(r, e, x, &plan);
    for (int i = 0; i < 9; i++) {
        list[i] = &arguments[i];
        arguments[i] = (kp_argument){.size = sizeof(kp_argument)};
        if (i >= 3) {
            arguments[i].value = i < 7 ? (const void *)&e->sizes[i - 3] : &x[i - 7].stride;
            arguments[i].bytes = i < 7 ? sizeof(int32_t) : sizeof(int64_t);
            continue;
        }
        uint64_t bytes = kp_type_bytes(x[i].type);
        arguments[i].offset = e->flags & UNALIGNED ? bytes : 0;
        arguments[i].buffer = zeros(r, arguments[i].offset + x[i].count * bytes);
        MUST(kp_queue_write(r.queue, arguments[i].buffer, arguments[i].offset, x[i].bytes,
                            x[i].count * bytes, &problem));
    }
    MUST(launch(
        r, "product",
        &(kp_launch){
            sizeof(kp_launch), 1, {(uint32_t)plan.blocks}, {plan.threads}, .arguments = list}));
    MUST(kp_queue_read(r.queue, arguments[2].buffer, arguments[2].offset, result->bytes,
                       result->count * kp_type_bytes(result->type), &problem));
    finish(r);
    for (int i = 0; i < 3; i++)
        kp_buffer_release(arguments[i].buffer);
    kp_module_release(r.module);
}

static uint64_t integer_at(const example *e, const matrix *x, size_t offset)
{
    uint64_t bits = bits_at(x, offset);
    return e->flags & UNSIGNED ? bits : (uint64_t)kp_sign_extend(bits, kp_type_bits(x->type));
}

static bool is_right(const example *e, const matrix x[3], uint64_t got, const int at[3])
{
    uint64_t whole = bits_at(&x[2], offset_of(&x[2], at[0], at[1], at[2]));
    bool is_float = kp_type_is_float(e->type);
    long double sum = is_float ? kp_float_from_bits(e->sum_type, whole) : 0;
    long double magnitude = 1;

    for (int i = 0; i < e->sizes[2]; i++) {
        size_t left = offset_of(&x[0], at[0], at[1], i);
        size_t right = offset_of(&x[1], at[0], i, at[2]);
        if (!is_float) {
            whole += integer_at(e, &x[0], left) * integer_at(e, &x[1], right);
            continue;
        }
        long double term = (long double)kp_float_from_bits(e->type, bits_at(&x[0], left)) *
                           kp_float_from_bits(e->type, bits_at(&x[1], right));
        sum += term;
        magnitude += fabsl(term);
    }
    if (!is_float)
        return got == (whole & kp_low_bits(kp_type_bits(e->sum_type)));
    return fabsl(kp_float_from_bits(e->sum_type, got) - sum) <=
           magnitude * (e->sum_type == KP_F64 ? 1e-15 : 5e-7);
}

static bool check(const example *e, const matrix x[3], const matrix *result)
{
    for (size_t i = 0; i < result->count; i++) {
        int line = (int)((int64_t)i % result->batch_stride / result->stride);
        int along = (int)((int64_t)i % result->stride);
        int at[] = {(int)((int64_t)i / result->batch_stride), result->is_transposed ? along : line,
                    result->is_transposed ? line : along};
        bool is_guard = along >= result->stride - GUARD;
        if (is_guard ? bits_at(result, i) != bits_at(&x[2], i)
                     : !is_right(e, x, bits_at(result, i), at)) {
            printf("# wrong in matrix %d at row %d, column %d\n", at[0], at[1], at[2]);
            return false;
        }
    }
    return true;
}

static bool passes(rig r, const example *e)
{
    matrix x[] = {make_matrix(e, e->type, e->sizes[0], e->sizes[2], A_TRANSPOSED),
                  make_matrix(e, e->type, e->sizes[2], e->sizes[1], B_TRANSPOSED),
                  make_matrix(e, e->sum_type, e->sizes[0], e->sizes[1], C_TRANSPOSED)};
    matrix result = make_matrix(e, e->sum_type, e->sizes[0], e->sizes[1], C_TRANSPOSED);

    run(r, e, x, &result);
    bool is_good = check(e, x, &result);
    for (int i = 0; i < 3; i++)
        kp_free(x[i].bytes);
    kp_free(result.bytes);
    return is_good;
}

int main(int count, char **words)
{
    rig r = {.context = create_context()};

    if (kp_device_open(r.context, rig_backend(), 0, &r.device, &problem) == KP_ERROR_NO_DEVICE) {
        printf("1..0 # SKIP %s\n", kp_error_message(problem));
        return 0;
    }
    MUST(r.device ? kp_queue_create(r.device, &r.queue, &problem) : KP_ERROR_SYSTEM);
    for (size_t i = 0; i < KP_COUNT_OF(examples); i++) {
        bool is_wanted = count < 2;
        for (int word = 1; word < count; word++)
            is_wanted |= strstr(examples[i].name, words[word]) != NULL;
        if (is_wanted)
            tap_ok(passes(r, &examples[i]), "%s", examples[i].name);
    }
    close_rig(r);
    return tap_done();
}
