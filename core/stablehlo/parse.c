/* Recognises the ops of StableHLO's dialects. Those that the table lacks are read as others that
 * mean the same, or are refused by name. */
#include "stablehlo/parse.h"
#include "stablehlo/verify.h"

enum { LONGEST_NAME = 63 };

static const struct {
    const char *names; /* each between spaces */
    const char *reason;
} refusals[] = {
    {" complex conj ", "complex numbers are not supported"},
    {" uniform_quantize uniform_dequantize ", "quantised types are not supported"},
    {" fft ", "FFT is not supported"},
    {" all_gather all_reduce all_to_all collective_broadcast collective_permute collective_reduce "
     "reduce_scatter cross-replica-sum partition_id replica_id manual_computation ",
     "collectives are not supported"},
    {" after_all create_token infeed outfeed recv send ", "tokens are not supported"},
    {" set_dimension_size ", "dynamic shapes are not supported"},
    {" cholesky triangular_solve einsum unary_einsum torch_index_select rng ragged_dot ",
     "it is not supported"},
};

static void refuse(kp_parser *p, const char *start, const char *name)
{
    char *spaced = kp_format(" %s ", strchr(name, '.') + 1);

    for (size_t i = 0; i < KP_COUNT_OF(refusals); i++) {
        if (strstr(refusals[i].names, spaced))
            kp_parse_fail(p, start, "cannot run '%s': %s", name, refusals[i].reason);
    }
    kp_free(spaced);
    kp_parse_fail(p, start, "unknown op '%s'", name);
}

void kp_parse_generic_tensor_op(kp_parser *p, kp_op *op)
{
    kp_parse_pattern(p, op, "($*)");
    kp_parse_generic_rest(p, op);
}

/* Each of these reads all after the name. The op has its kind from the table below. */
typedef void reader(kp_parser *p, kp_op *op, const char *start, bool is_generic);

static void read_composite(kp_parser *p, kp_op *op, const char *start, bool is_generic)
{
    kp_cursor back;

    if (is_generic) {
        kp_parse_generic_tensor_op(p, op);
    } else {
        kp_parse_string(p);
        kp_parse_pattern(p, op, kp_parse_peek(p) == '%' ? "$*$a : $F" : "$a : $F");
    }
    if (!kp_parse_revisit(p, &op->attributes, "decomposition", &back)) {
        kp_parse_fail(p, start, "'stablehlo.composite' needs the attribute 'decomposition'");
        return;
    }
    kp_op_set_symbol(op, kp_parse_symbol(p));
    kp_parse_return(p, back);
    op->attributes.first = NULL;
}

/* A reshape to the same shape stands for a hint. */
static kp_kind kind_of_target(const char *target)
{
    static const char hints[] = " Sharding LayoutConstraint annotate_device_placement "
                                "xla.sdy.FuncResultSharding ";
    char *spaced = kp_format(" %s ", target);
    bool is_hint = !strchr(target, ' ') && strstr(hints, spaced);
    kp_kind kind = strncmp(target, "check.", 6) == 0 ? kp_kind_named(target) : KP_OP_FOREIGN;

    kp_free(spaced);
    if (strcmp(target, "mhlo.topk") == 0)
        return KP_OP_HLO_TOP_K;
    if (strncmp(target, "mhlo.", 5) == 0) {
        char *name = kp_format("chlo.%s", target + 5);
        kind = kp_kind_named(name);
        kp_free(name);
    }
    return is_hint ? KP_OP_HLO_RESHAPE : kind;
}

/* As custom calls the checks have no attributes, and looser defaults. */
static void fill_in_call(kp_op *op)
{
    kp_list shape = op->result_count ? kp_shape_of(op->results[0]) : (kp_list){0};

    op->attributes.first = NULL;
    if (op->kind == KP_OP_HLO_TOP_K && shape.count && shape.count <= KP_MAX_RANK)
        kp_attribute_set_int(&op->attributes, "k", shape.at[shape.count - 1]);
    if (op->kind == KP_OP_HLO_EXPECT_CLOSE)
        kp_attribute_set_int(&op->attributes, "max_ulp_difference", 3);
    if (op->kind == KP_OP_HLO_EXPECT_ALMOST_EQ)
        kp_attribute_set_int(&op->attributes, "tolerance", (int64_t)kp_float_to_bits(KP_F64, 1e-3));
}

/* Older tests have `check.eq`, which fails or else gives true. */
static void convert_old_check(kp_op *op)
{
    kp_builder b = kp_before(op);
    kp_op *check = kp_build_op(&b, KP_OP_HLO_EXPECT_ALMOST_EQ, 0, NULL);

    while (op->operand_count) {
        kp_op_add_operand(check, kp_operand(op, 0));
        kp_op_remove_operand(op, 0);
    }
    kp_tensor_op_complete(check);
    op->kind = KP_OP_HLO_CONSTANT;
    op->attributes.first = NULL;
    kp_attribute_set_bytes(&op->attributes, "value", "\1", 1);
}

static void read_custom_call(kp_parser *p, kp_op *op, const char *start, bool is_generic)
{
    if (is_generic) {
        kp_parse_generic_tensor_op(p, op);
    } else {
        kp_attribute_set_string(&op->attributes, "call_target_name", kp_parse_symbol(p));
        kp_parse_pattern(p, op, "($*)$a : $F");
    }

    const char *target = kp_attribute_bytes(&op->attributes, "call_target_name", NULL);
    if (!target)
        kp_parse_fail(p, start, "'stablehlo.custom_call' needs the attribute 'call_target_name'");
    if (!target || p->failed)
        return;
    if (strcmp(target, "check.eq") == 0) {
        convert_old_check(op);
        return;
    }
    op->kind = kind_of_target(target);
    if (op->kind == KP_OP_FOREIGN)
        kp_parse_fail(p, start, "the custom call '%s' is not supported", target);
    fill_in_call(op);
}

static void read_constant_check(kp_parser *p, kp_op *op, const char *start, bool is_generic)
{
    kp_builder b = kp_before(op);
    kp_op *constant = kp_build_op(&b, KP_OP_HLO_CONSTANT, 0, NULL);
    kp_cursor back;

    if (is_generic) {
        kp_parse_generic_tensor_op(p, op);
        if (kp_parse_revisit(p, &op->attributes, "value", &back)) {
            kp_parse_field_named(p, constant, "value");
            kp_parse_return(p, back);
        }
    } else {
        kp_parse_pattern(p, op, "$o,");
        kp_parse_field_named(p, constant, "value");
        if (kp_parse_accept(p, ","))
            kp_parse_keyed_field(p, op);
        kp_parse_pattern(p, op, "$a");
    }
    if (constant->result_count)
        kp_op_add_operand(op, constant->results[0]);
    else
        kp_parse_fail(p, start, "this check needs the attribute 'value'");
}

static void read_sharding(kp_parser *p, kp_op *op, const char *start, bool is_generic)
{
    (void)start;
    if (is_generic) {
        kp_parse_generic_tensor_op(p, op);
        return;
    }
    kp_parse_operand(p, op);
    kp_parse_skip_brackets(p);
    kp_parse_pattern(p, op, "$a : $r");
}

/* Both ops of tuples stay foreign until kp_flatten_tuples. */
static void read_tuple(kp_parser *p, kp_op *op, const char *start, bool is_generic)
{
    (void)start;
    kp_op_set_symbol(op, "stablehlo.tuple");
    if (is_generic)
        kp_parse_generic_tensor_op(p, op);
    else
        kp_parse_pattern(p, op, kp_parse_peek(p) == '%' ? "$*$a : $r" : "$a : $r");
}

static void read_tuple_element(kp_parser *p, kp_op *op, const char *start, bool is_generic)
{
    (void)start;
    kp_op_set_symbol(op, "stablehlo.get_tuple_element");
    if (is_generic) {
        kp_parse_generic_tensor_op(p, op);
        return;
    }
    kp_parse_pattern(p, op, "$o[");
    kp_attribute_set_int(&op->attributes, "index", kp_parse_integer(p, 32));
    kp_parse_pattern(p, op, "]$a : $F");
}

static const struct {
    const char *name;
    kp_kind kind;
    reader *read;
} others[] = {
    {"stablehlo.composite", KP_OP_CALL, read_composite},
    {"stablehlo.custom_call", KP_OP_FOREIGN, read_custom_call},
    {"stablehlo.tuple", KP_OP_FOREIGN, read_tuple},
    {"stablehlo.get_tuple_element", KP_OP_FOREIGN, read_tuple_element},
    {"check.expect_eq_const", KP_OP_HLO_EXPECT_EQ, read_constant_check},
    {"check.expect_almost_eq_const", KP_OP_HLO_EXPECT_ALMOST_EQ, read_constant_check},
    {"check.eq", KP_OP_HLO_EXPECT_EQ, read_constant_check},
    {"check.almost_eq", KP_OP_HLO_EXPECT_ALMOST_EQ, read_constant_check},
    {"sdy.sharding_constraint", KP_OP_HLO_RESHAPE, read_sharding},
    {"sdy.reshard", KP_OP_HLO_RESHAPE, read_sharding},
};

static bool is_of_these_dialects(const char *name)
{
    static const char *const prefixes[] = {"stablehlo.", "chlo.", "check.", "sdy."};

    for (size_t i = 0; i < KP_COUNT_OF(prefixes); i++) {
        if (*name == *prefixes[i] && strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    }
    return false;
}

static void parse_named(kp_parser *p, kp_op *op, const char *start, const char *name)
{
    bool is_generic = *start == '"';

    op->kind = kp_kind_named(name);
    if (op->kind != KP_OP_FOREIGN) {
        (is_generic ? kp_parse_generic_tensor_op : kp_parse_tensor_syntax)(p, op);
        return;
    }
    for (size_t i = 0; i < KP_COUNT_OF(others); i++) {
        if (strcmp(others[i].name, name) == 0) {
            op->kind = others[i].kind;
            others[i].read(p, op, start, is_generic);
            return;
        }
    }
    if (!kp_parse_dynamic_op(p, op, start, name))
        refuse(p, start, name);
}

/* An arith.constant of a tensor type is the same as StableHLO's. */
static bool parse_arith_constant(kp_parser *p, kp_op *op)
{
    kp_cursor start = p->cursor;

    if (!kp_parse_accept(p, "arith.constant"))
        return false;

    kp_cursor value = p->cursor;
    bool is_tensor = kp_parse_accept(p, "dense") || kp_parse_accept(p, "dense_resource");
    if (is_tensor) {
        kp_parse_skip_brackets(p);
        is_tensor = kp_parse_accept(p, ":") && kp_parse_accept(p, "tensor");
    }
    kp_parse_return(p, is_tensor ? value : start);
    if (is_tensor) {
        op->kind = KP_OP_HLO_CONSTANT;
        kp_parse_field_named(p, op, "value");
    }
    return is_tensor;
}

bool kp_parse_tensor_op(kp_parser *p, kp_op *op)
{
    const char *start = p->cursor.at;
    char name[LONGEST_NAME + 1] = {0};

    if (!is_of_these_dialects(start + (*start == '"')))
        return parse_arith_constant(p, op);
    strncpy(name, kp_parse_word_or_string(p), LONGEST_NAME);
    if (!p->failed)
        parse_named(p, op, start, name);
    if (!p->failed && kp_is_tensor_op(op))
        kp_parse_deferred_fields(p, op);
    return true;
}

bool kp_parse_mesh(kp_parser *p)
{
    kp_op ignored = {.attributes.ir = p->ir};

    if (kp_parse_accept(p, "sdy.mesh")) {
        kp_parse_symbol(p);
        kp_parse_expect(p, "=");
        kp_parse_skip_brackets(p);
        /* The resources that end a file also start with a brace. */
        if (strncmp(p->cursor.at, "{-#", 3) != 0)
            kp_parse_pattern(p, &ignored, "$a");
    } else if (kp_parse_accept(p, "\"sdy.mesh\"")) {
        kp_parse_pattern(p, &ignored, "()");
        kp_parse_skip_brackets(p);
        kp_parse_pattern(p, &ignored, "$a : () -> ()");
    } else {
        return false;
    }
    kp_parse_location(p, &(kp_location){0});
    return true;
}
