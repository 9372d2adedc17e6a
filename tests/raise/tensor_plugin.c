/* A backend that runs only tensor ops, as a TPU's does. Its binary is the StableHLO that it is
 * given, which it interprets. It knows the ops that the tests' kernels are raised to, and refuses
 * others. */
#include <kernpipe/plugin.h>
#include <kernpipe/tensor.h>

#include <math.h>
#include <string.h>

enum { MOST_OPERANDS = 16 };

/* An element is a double, or an integer extended to 64 bits by its type's sign. */
typedef union element {
    double real;
    int64_t whole;
} element;

typedef struct machine {
    kp_arena *arena;
    element **tensors; /* by the ids of values */
    const kp_op *unknown;
} machine;

/* A position in a tensor. */
typedef struct place {
    int64_t at[KP_MAX_RANK];
} place;

static kp_type type_of(const kp_op *op, uint32_t operand)
{
    return kp_value_type(kp_op_operand(op, operand));
}

static element *tensor_of(const machine *m, const kp_op *op, uint32_t operand)
{
    return m->tensors[kp_value_id(kp_op_operand(op, operand))];
}

static bool is_real(kp_type tensor)
{
    return kp_type_is_float(kp_tensor_element(tensor));
}

static const int64_t *list(const kp_op *op, const char *name, size_t *count)
{
    return kp_attribute_ints(kp_op_attributes(op), name, count);
}

static place place_of(kp_type type, uint64_t index)
{
    place p = {0};

    for (uint32_t i = kp_tensor_rank(type); i-- > 0; index /= (uint64_t)kp_tensor_shape(type)[i])
        p.at[i] = (int64_t)(index % (uint64_t)kp_tensor_shape(type)[i]);
    return p;
}

/* -1 outside the tensor. */
static int64_t index_of(kp_type type, const place *p)
{
    int64_t index = 0;

    for (uint32_t i = 0; i < kp_tensor_rank(type); i++) {
        if (p->at[i] < 0 || p->at[i] >= kp_tensor_shape(type)[i])
            return -1;
        index = index * kp_tensor_shape(type)[i] + p->at[i];
    }
    return index;
}

static element fitted(kp_type tensor, element x)
{
    kp_type type = kp_tensor_element(tensor);
    uint32_t spare = 64 - kp_type_bits(type);
    uint64_t high = (uint64_t)x.whole << spare;

    if (is_real(tensor))
        return type == KP_F64 ? x : (element){.real = (float)x.real};
    bool is_unsigned = type == KP_I1 || kp_tensor_is_unsigned(tensor);
    return (element){.whole = is_unsigned ? (int64_t)(high >> spare) : (int64_t)high >> spare};
}

static element decode(kp_type tensor, const void *bytes)
{
    kp_type type = kp_tensor_element(tensor);
    element x = {0};
    float single;

    memcpy(&x, bytes, kp_type_bytes(type));
    if (type == KP_F16) {
        int exponent = (int)(x.whole >> 10 & 31);
        double size = ldexp((double)((x.whole & 1023) | (exponent ? 1024 : 0)),
                            (exponent ? exponent : 1) - 25);
        return (element){.real = x.whole >> 15 ? -size : size};
    }
    memcpy(&single, &x, sizeof single);
    return type == KP_F32 ? (element){.real = single} : fitted(tensor, x);
}

static void encode(kp_type tensor, element x, void *bytes)
{
    kp_type type = kp_tensor_element(tensor);
    float single = (float)x.real;

    memcpy(bytes, type == KP_F32 ? (void *)&single : &x, kp_type_bytes(type));
}

static double maximum(double x, double y)
{
    return isnan(x) || x > y ? x : y;
}

#define RULE(op, result)       \
    if (strcmp(name, op) == 0) \
    return (result)

static double real_op(const char *name, double x, double y, bool *is_known)
{
    static const struct {
        const char *name;
        double (*function)(double);
    } functions[] = {{"abs", fabs},    {"sqrt", sqrt}, {"exponential", exp}, {"log", log},
                     {"floor", floor}, {"tanh", tanh}, {"sine", sin},        {"cosine", cos}};

    for (size_t i = 0; i < KP_COUNT_OF(functions); i++)
        RULE(functions[i].name, functions[i].function(x));
    RULE("add", x + y);
    RULE("subtract", x - y);
    RULE("multiply", x * y);
    RULE("divide", x / y);
    RULE("negate", -x);
    RULE("maximum", maximum(x, y));
    RULE("minimum", -maximum(-x, -y));
    RULE("power", pow(x, y));
    RULE("rsqrt", 1 / sqrt(x));
    *is_known = false;
    return 0;
}

/* Unsigned numbers have fewer than 64 bits here. */
static uint64_t whole_op(const char *name, int64_t x, int64_t y, uint32_t bits, bool *is_known)
{
    uint64_t low = (uint64_t)x << (64 - bits) >> (64 - bits);

    RULE("add", (uint64_t)x + y);
    RULE("subtract", (uint64_t)x - y);
    RULE("multiply", (uint64_t)x * y);
    RULE("divide", y == 0 || y == -1 ? -(uint64_t)x : (uint64_t)(x / y));
    RULE("remainder", y == 0 || y == -1 ? 0 : x % y);
    RULE("negate", -(uint64_t)x);
    RULE("abs", x < 0 ? -(uint64_t)x : (uint64_t)x);
    RULE("maximum", x > y ? x : y);
    RULE("minimum", x < y ? x : y);
    RULE("and", x & y);
    RULE("or", x | y);
    RULE("xor", x ^ y);
    RULE("not", ~x);
    RULE("shift_left", (uint64_t)x << (y & 63));
    RULE("shift_right_arithmetic", x >> (y & 63));
    RULE("shift_right_logical", low >> (y & 63));
    RULE("popcnt", __builtin_popcountll(low));
    *is_known = false;
    return 0;
}

static bool compare(const kp_op *op, element x, element y)
{
    bool is_less = is_real(type_of(op, 0)) ? x.real < y.real : x.whole < y.whole;
    bool is_more = is_real(type_of(op, 0)) ? x.real > y.real : x.whole > y.whole;
    bool is_same = is_real(type_of(op, 0)) ? x.real == y.real : x.whole == y.whole;
    bool answers[] = {is_same, !is_same, is_more || is_same, is_more, is_less || is_same, is_less};

    return answers[kp_attribute_int(kp_op_attributes(op), "comparison_direction", 0)];
}

static element element_wise(machine *m, const kp_op *op, kp_type type, uint64_t i)
{
    const char *name = strchr(kp_op_name(op), '.') + 1;
    element x = tensor_of(m, op, 0)[i];
    element y = tensor_of(m, op, kp_op_operand_count(op) > 1)[i];
    bool was_real = is_real(type_of(op, 0));
    bool is_known = true;

    RULE("reshape", x);
    RULE("select", x.whole ? y : tensor_of(m, op, 2)[i]);
    RULE("compare", (element){.whole = compare(op, x, y)});
    if (strcmp(name, "bitcast_convert") == 0) {
        encode(type_of(op, 0), x, &y);
        return decode(type, &y);
    }
    if (is_real(type))
        RULE("convert", was_real ? x : (element){.real = (double)x.whole});
    RULE("convert", was_real ? (element){.whole = fabs(x.real) < 0x1p63 ? (int64_t)x.real : 0} : x);
    if (was_real)
        x.real = real_op(name, x.real, y.real, &is_known);
    else
        x.whole = (int64_t)whole_op(name, x.whole, y.whole, kp_type_bits(kp_tensor_element(type)),
                                    &is_known);
    m->unknown = is_known ? m->unknown : op;
    return x;
}

/* For an op that only moves elements: where in its first operand a result comes from. */
static bool find_source(const machine *m, const kp_op *op, uint64_t i, place *from)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    place to = place_of(type, i);
    const int64_t *numbers;
    size_t count;

    *from = to;
    if ((numbers = list(op, "broadcast_dimensions", &count)) ||
        kp_op_is(op, "stablehlo.broadcast_in_dim")) {
        for (size_t d = 0; numbers && d < count; d++)
            from->at[d] = to.at[numbers[d]];
    } else if ((numbers = list(op, "permutation", &count))) {
        for (size_t d = 0; d < count; d++)
            from->at[numbers[d]] = to.at[d];
    } else if ((numbers = list(op, "start_indices", &count))) {
        for (size_t d = 0; d < count; d++)
            from->at[d] = numbers[d] + to.at[d] * list(op, "strides", NULL)[d];
    } else if ((numbers = list(op, "edge_padding_low", &count))) {
        for (size_t d = 0; d < count; d++)
            from->at[d] -= numbers[d];
    } else if (kp_op_is(op, "stablehlo.reverse")) {
        numbers = list(op, "dimensions", &count);
        for (size_t d = 0; d < count; d++)
            from->at[numbers[d]] = kp_tensor_shape(type)[numbers[d]] - 1 - to.at[numbers[d]];
    } else if (kp_op_is(op, "stablehlo.gather")) {
        int64_t last = kp_tensor_shape(type_of(op, 0))[0] - 1;
        int64_t index = tensor_of(m, op, 1)[i].whole;
        from->at[0] = index < 0 ? 0 : index > last ? last : index;
    } else {
        return false;
    }
    return true;
}

static bool has(const kp_op *op, const char *name, uint32_t dimension)
{
    size_t count = 0;
    const int64_t *dimensions = list(op, name, &count);

    for (size_t i = 0; i < count; i++) {
        if (dimensions[i] == dimension)
            return true;
    }
    return false;
}

static element dot(const machine *m, const kp_op *op, kp_type type, uint64_t index)
{
    static const char *const batching[] = {"lhs_batching_dimensions", "rhs_batching_dimensions"};
    static const char *const summing[] = {"lhs_contracting_dimensions",
                                          "rhs_contracting_dimensions"};
    place to = place_of(type, index);
    place from[2] = {0};
    size_t batches = 0;
    size_t sums = 0;
    const int64_t *summed[] = {list(op, summing[0], &sums), list(op, summing[1], NULL)};
    element sum = {0};

    list(op, batching[0], &batches);
    for (uint32_t side = 0, next = (uint32_t)batches; side < 2; side++) {
        for (size_t d = 0; d < batches; d++)
            from[side].at[list(op, batching[side], NULL)[d]] = to.at[d];
        for (uint32_t d = 0; d < kp_tensor_rank(type_of(op, side)); d++) {
            if (!has(op, batching[side], d) && !has(op, summing[side], d))
                from[side].at[d] = to.at[next++];
        }
    }
    for (size_t carry = 0; carry < sums;) {
        element x = tensor_of(m, op, 0)[index_of(type_of(op, 0), &from[0])];
        element y = tensor_of(m, op, 1)[index_of(type_of(op, 1), &from[1])];
        if (is_real(type))
            sum.real += x.real * y.real;
        else
            sum.whole = (int64_t)((uint64_t)sum.whole + (uint64_t)x.whole * y.whole);
        for (carry = 0; carry < sums; carry++) {
            int64_t *at = &from[0].at[summed[0][carry]];
            *at = (*at + 1) % kp_tensor_shape(type_of(op, 0))[summed[0][carry]];
            from[1].at[summed[1][carry]] = *at;
            if (*at)
                break;
        }
    }
    return sum;
}

static element compute(machine *m, const kp_op *op, kp_type type, uint64_t i)
{
    size_t size = 0;
    size_t width = kp_type_bytes(kp_tensor_element(type));
    const char *bytes = kp_attribute_bytes(kp_op_attributes(op), "value", &size);
    place from;

    if (bytes)
        return decode(type, size == width ? bytes : bytes + i * width);
    if (kp_op_is(op, "stablehlo.iota"))
        return (element){
            .whole =
                place_of(type, i).at[kp_attribute_int(kp_op_attributes(op), "iota_dimension", 0)]};
    if (kp_op_is(op, "stablehlo.dot_general"))
        return dot(m, op, type, i);
    if (!find_source(m, op, i, &from))
        return element_wise(m, op, type, i);

    int64_t index = index_of(type_of(op, 0), &from);
    return index < 0 ? tensor_of(m, op, 1)[0] : tensor_of(m, op, 0)[index];
}

/* Replaces the tensors in `values` by those that the region returns. */
static void call(machine *m, const kp_region *region, element **values);

static void combine(machine *m, const kp_op *op, element *into, element other)
{
    element *values[] = {into, &other};

    call(m, kp_op_region(op, 0), values);
    *into = *values[0];
}

/* The ops that go through an operand, and change their result as they do. */
static bool accumulate(machine *m, const kp_op *op, kp_type type, element *out)
{
    bool reduces = kp_op_is(op, "stablehlo.reduce");
    bool scatters = kp_op_is(op, "stablehlo.scatter");
    uint32_t source = reduces ? 0 : 1 + scatters;

    if (!reduces && !scatters && !kp_op_is(op, "stablehlo.dynamic_update_slice"))
        return false;
    for (uint64_t i = 0; i < kp_tensor_count(type); i++)
        out[i] = reduces ? tensor_of(m, op, 1)[0] : tensor_of(m, op, 0)[i];
    for (uint64_t i = 0; i < kp_tensor_count(type_of(op, source)); i++) {
        place from = place_of(type_of(op, source), i);
        place to = {{scatters ? tensor_of(m, op, 1)[i].whole : 0}};
        for (uint32_t d = 0, next = 0; !scatters && d < kp_tensor_rank(type_of(op, source)); d++) {
            if (!reduces || !has(op, "dimensions", d))
                to.at[next++] = from.at[d] + (reduces ? 0 : tensor_of(m, op, 2 + d)[0].whole);
        }
        int64_t index = index_of(type, &to);
        if (!reduces && !scatters)
            out[index] = tensor_of(m, op, source)[i];
        else if (index >= 0)
            combine(m, op, &out[index], tensor_of(m, op, source)[i]);
    }
    return true;
}

static void run_branch(machine *m, const kp_op *op)
{
    element *values[MOST_OPERANDS] = {0};

    call(m, kp_op_region(op, !tensor_of(m, op, 0)->whole), values);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        m->tensors[kp_value_id(kp_op_result(op, i))] = values[i];
}

static void run_loop(machine *m, const kp_op *op)
{
    element *values[MOST_OPERANDS] = {0};
    element *test[MOST_OPERANDS];

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        values[i] = tensor_of(m, op, i);
    for (;;) {
        memcpy((void *)test, (void *)values, sizeof test);
        call(m, kp_op_region(op, 0), test);
        if (!test[0]->whole || m->unknown)
            break;
        call(m, kp_op_region(op, 1), values);
    }
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        m->tensors[kp_value_id(kp_op_result(op, i))] = values[i];
}

static void call(machine *m, const kp_region *region, element **values)
{
    const kp_op *end = kp_region_last(region);

    for (uint32_t i = 0; i < kp_region_argument_count(region); i++)
        m->tensors[kp_value_id(kp_region_argument(region, i))] = values[i];
    for (const kp_op *op = kp_region_first(region); op != end; op = kp_op_next(op)) {
        if (kp_op_is(op, "stablehlo.while")) {
            run_loop(m, op);
            continue;
        }
        if (kp_op_is(op, "stablehlo.if")) {
            run_branch(m, op);
            continue;
        }
        kp_type type = kp_value_type(kp_op_result(op, 0));
        element *out = kp_arena_allocate(m->arena, kp_tensor_count(type) + 1, sizeof *out);
        uint64_t count = accumulate(m, op, type, out) ? 0 : kp_tensor_count(type);
        for (uint64_t i = 0; i < count; i++)
            out[i] = fitted(type, compute(m, op, type, i));
        m->tensors[kp_value_id(kp_op_result(op, 0))] = out;
    }
    for (uint32_t i = 0; i < kp_op_operand_count(end); i++)
        values[i] = tensor_of(m, end, i);
}

/* The block has a word for each parameter, then for each result. */
static kp_status run(const kp_dispatch *dispatch, kp_error **error)
{
    const kp_ir *ir = (const kp_ir *)dispatch->program;
    const kp_op *function = kp_region_first(kp_ir_body(ir));
    const kp_region *body = kp_op_region(function, 0);
    char *const *word = (char *const *)dispatch->arguments;
    machine m = {.arena = kp_arena_create()};
    element *values[MOST_OPERANDS] = {0};

    m.tensors = (element **)kp_arena_allocate(m.arena, kp_ir_value_limit(ir), sizeof(element *));
    for (uint32_t i = 0; i < kp_region_argument_count(body); i++, word++) {
        const kp_value *parameter = kp_region_argument(body, i);
        kp_type type = kp_value_type(parameter);
        bool is_here = kp_attribute_has(kp_value_attributes(parameter), "kp.in_block");
        const char *bytes = is_here ? (const char *)word : *word;
        values[i] = kp_arena_allocate(m.arena, kp_tensor_count(type) + 1, sizeof(element));
        for (uint64_t j = 0; j < kp_tensor_count(type); j++)
            values[i][j] = decode(type, bytes + j * kp_type_bytes(kp_tensor_element(type)));
    }
    call(&m, body, values);
    for (uint32_t i = 0; i < kp_op_result_count(function) && values[i]; i++, word++) {
        kp_type type = kp_value_type(kp_op_result(function, i));
        for (uint64_t j = 0; j < kp_tensor_count(type); j++)
            encode(type, values[i][j], *word + j * kp_type_bytes(kp_tensor_element(type)));
    }
    kp_arena_free(m.arena);
    return m.unknown
               ? kp_fail(error, KP_ERROR_UNSUPPORTED, "no rule for '%s'", kp_op_name(m.unknown))
               : KP_OK;
}

static bool is_foreign(kp_op *op, void *error)
{
    if (kp_op_operand_count(op) <= MOST_OPERANDS &&
        (strncmp(kp_op_name(op), "stablehlo.", strlen("stablehlo.")) == 0 ||
         kp_op_is(op, "func.return")))
        return false;
    return kp_op_fail(op, error, KP_ERROR_UNSUPPORTED, "cannot run this '%s'", kp_op_name(op));
}

static kp_status emit(const kp_target *target, kp_op *function, const char *format, kp_text *out,
                      kp_error **error)
{
    (void)target;
    (void)format;
    if (kp_region_argument_count(kp_op_region(function, 0)) > MOST_OPERANDS ||
        kp_region_walk(kp_op_region(function, 0), is_foreign, (void *)error))
        return KP_ERROR_UNSUPPORTED;
    kp_ir_print(kp_op_ir(function), 0, out);
    return KP_OK;
}

static kp_status load(const void *binary, uint64_t size, kp_driver_program **program,
                      kp_error **error)
{
    return kp_ir_parse("binary", binary, size, (kp_ir **)program, error);
}

static void unload(kp_driver_program *program)
{
    kp_ir_free((kp_ir *)program);
}

static kp_status describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    static const kp_target tensors = {.size = sizeof tensors,
                                      .arch = "interpreter",
                                      .execution = KP_EXECUTION_TENSORS,
                                      .subgroup_size = KP_WARP_SIZE,
                                      .max_block_threads = 1024,
                                      .max_shared_bytes = 1 << 16};

    (void)arch;
    (void)arena;
    (void)error;
    *target = &tensors;
    return KP_OK;
}

static const kp_host_runner runner = {
    .size = sizeof runner,
    .device_name = "An interpreter",
    .load = load,
    .unload = unload,
    .run = run,
};

static const kp_backend backend = {
    .size = sizeof backend,
    .name = "tensors",
    .summary = "Interprets StableHLO",
    .describe = describe,
    .emit = emit,
    .runner = &runner,
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "tensors",
    .version = "1.0",
    .backends = (const kp_backend *const[]){&backend, NULL},
};

KP_PLUGIN_OFFERS("tensors", "");
KP_PLUGIN_ENTRY(plugin)
