/* Parses the custom forms of the table's tensor ops. */
#include "stablehlo/parse.h"
#include "stablehlo/verify.h"

static void parse_dimension_pair(kp_parser *p, kp_op *op, const char *left, const char *right)
{
    kp_parse_expect(p, "=");
    kp_parse_field_named(p, op, left);
    kp_parse_expect(p, "x");
    kp_parse_field_named(p, op, right);
}

static int64_t parse_bit_count(kp_parser *p, char letter)
{
    if (kp_parse_peek(p) != letter)
        kp_parse_expected(p, "a format such as e5m10");
    kp_parse_advance(p, 1);
    return (int64_t)kp_parse_unsigned(p, INT32_MAX);
}

static void parse_clause(kp_parser *p, kp_op *op)
{
    bool is_product = op->kind == KP_OP_HLO_DOT_GENERAL;

    if (is_product && kp_parse_accept(p, "batching_dims")) {
        parse_dimension_pair(p, op, "lhs_batching_dimensions", "rhs_batching_dimensions");
    } else if (is_product && kp_parse_accept(p, "contracting_dims")) {
        parse_dimension_pair(p, op, "lhs_contracting_dimensions", "rhs_contracting_dimensions");
    } else if (op->kind == KP_OP_HLO_REDUCE_PRECISION) {
        kp_parse_pattern(p, op, "format =");
        kp_attribute_set_int(&op->attributes, "exponent_bits", parse_bit_count(p, 'e'));
        kp_attribute_set_int(&op->attributes, "mantissa_bits", parse_bit_count(p, 'm'));
    } else if (op->kind == KP_OP_HLO_COMPARE) {
        kp_parse_field_named(p, op, op->operand_count ? "compare_type" : "comparison_direction");
    } else if (op->kind == KP_OP_HLO_TOP_K && kp_parse_accept(p, "is_stable")) {
        kp_parse_expect(p, "=");
        kp_parse_literal(p, KP_I1);
    } else {
        kp_parse_keyed_field(p, op);
    }
}

void kp_parse_tensor_operands(kp_parser *p, kp_op *op)
{
    do {
        if (kp_parse_peek(p) == '%')
            kp_parse_operand(p, op);
        else
            parse_clause(p, op);
    } while (kp_parse_accept(p, ","));
}

/* Where no function type is given, the last type stands for the other operands and the result. */
static void parse_types(kp_parser *p, kp_op *op)
{
    uint32_t count = 0;

    kp_parse_pattern(p, op, "$a :");
    if (kp_parse_peek(p) == '(' || !op->operand_count) {
        kp_parse_pattern(p, op, kp_parse_peek(p) == '(' ? "$F" : "$r");
        return;
    }
    do
        kp_parse_operand_type(p, op, count++);
    while (kp_parse_accept(p, ","));
    if (kp_parse_accept(p, "->"))
        kp_parse_result_types(p, op);
    else if (!p->failed && !kp_has_trait(op, KP_EFFECT_WRITES))
        kp_op_add_result(op, TYPE(count - 1));
}

static void parse_ranges(kp_parser *p, kp_op *op)
{
    kp_sizes lists[3] = {0};

    kp_parse_pattern(p, op, "$o [");
    for (bool more = kp_parse_peek(p) != ']'; more;
         more = lists[0].count < KP_MAX_RANK && kp_parse_accept(p, ",")) {
        kp_sizes_add(&lists[0], kp_parse_integer(p, 64));
        kp_parse_expect(p, ":");
        kp_sizes_add(&lists[1], kp_parse_integer(p, 64));
        kp_sizes_add(&lists[2], kp_parse_accept(p, ":") ? kp_parse_integer(p, 64) : 1);
    }
    kp_parse_expect(p, "]");
    for (int i = 0; i < 3; i++)
        kp_attribute_set_ints(&op->attributes, kp_tensor_info_of(op->kind)->fields[i].name,
                              lists[i].at, lists[i].count);
}

static void parse_convolution(kp_parser *p, kp_op *op)
{
    kp_parse_pattern(p, op, "($*) dim_numbers =");
    kp_parse_convolution_layouts(p, op);
    kp_parse_pattern(p, op, ", window = {");
    for (bool more = kp_parse_peek(p) != '}'; more; more = kp_parse_accept(p, ","))
        kp_parse_keyed_field(p, op);
    kp_parse_expect(p, "}");
}

static void build_applied(kp_parser *p, kp_op *op, kp_kind kind, kp_location place)
{
    kp_region *region = kp_op_add_region(op);
    kp_builder b = {.region = region, .location = place};
    kp_type result = op->result_count ? op->results[0]->type : TYPE(0);
    kp_type type = kp_type_tensor(p->ir, kp_tensor_element(result), kp_tensor_is_unsigned(result),
                                  0, &(int64_t){0});
    kp_value *x = kp_region_add_argument(region, type);
    kp_value *y = kp_region_add_argument(region, type);
    kp_value *combined = kp_build_binary(&b, kind, x, y);

    kp_build_op(&b, KP_OP_HLO_RETURN, 1, &combined);
}

/* "reducer(%a: T, %b: T) (%c: U, %d: U) {...}", where the arguments are a, c, b, d. */
static void parse_reducer(kp_parser *p, kp_op *op)
{
    uint32_t count = op->operand_count / 2;
    kp_span *names = kp_allocate(op->operand_count, sizeof *names);
    kp_type *types = kp_allocate(op->operand_count, sizeof *types);
    kp_region *region = kp_op_add_region(op);

    kp_parse_expect(p, "reducer");
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t place = i % 2 * count + i / 2;
        kp_parse_expect(p, i % 2 ? "," : "(");
        names[place] = kp_parse_name(p, '%');
        kp_parse_expect(p, ":");
        types[place] = kp_parse_type(p);
        kp_parse_location(p, &(kp_location){0});
        if (i % 2)
            kp_parse_expect(p, ")");
    }
    for (uint32_t i = 0; i < 2 * count; i++)
        kp_region_add_argument(region, types[i]);
    kp_parse_region(p, region, names);
    kp_free(types);
    kp_free(names);
}

static void parse_reduce(kp_parser *p, kp_op *op)
{
    kp_value **initials = NULL;
    kp_kind applied = KP_OP_FOREIGN;

    do {
        kp_parse_pattern(p, op, "($o init : $o)");
        if (p->failed)
            break;
        KP_PUSH(initials, kp_operand(op, op->operand_count - 1));
        kp_op_remove_operand(op, op->operand_count - 1);
    } while (kp_parse_accept(p, ","));
    for (size_t i = 0; i < kp_array_count(initials); i++)
        kp_op_add_operand(op, initials[i]);
    kp_array_free(initials);

    kp_cursor start = p->cursor;
    if (kp_parse_accept(p, "applies")) {
        applied = kp_kind_named(kp_parse_word_or_string(p));
        if (!(kp_op_table[applied].traits & KP_TRAIT_TENSOR))
            kp_parse_fail(p, start.at, "'applies' needs an element-wise op");
    }
    kp_parse_expect(p, "across");
    kp_parse_keyed_field(p, op);
    kp_parse_pattern(p, op, "$a : $F");
    if (!applied)
        parse_reducer(p, op);
    else if (!p->failed)
        build_applied(p, op, applied,
                      kp_location_make(p->ir, p->file, start.line,
                                       (uint32_t)(start.at - start.line_start) + 1));
}

static void parse_while(kp_parser *p, kp_op *op)
{
    kp_span *names = NULL;

    kp_parse_expect(p, "(");
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
        KP_PUSH(names, kp_parse_name(p, '%'));
        kp_parse_pattern(p, op, "= $o");
    }
    kp_parse_expect(p, ")");
    for (uint32_t i = 0; i < op->operand_count && !p->failed; i++) {
        kp_parse_expect(p, i ? "," : ":");
        kp_parse_operand_type(p, op, i);
        kp_op_add_result(op, TYPE(i));
    }
    if (kp_parse_accept(p, "attributes"))
        kp_parse_pattern(p, op, "$a");
    for (int part = 0; part < 2; part++) {
        kp_region *region = kp_op_add_region(op);
        for (uint32_t i = 0; i < op->result_count; i++)
            kp_region_add_argument(region, op->results[i]->type);
        kp_parse_expect(p, part ? "do" : "cond");
        kp_parse_region(p, region, names);
    }
    kp_array_free(names);
}

static void parse_scan(kp_parser *p, kp_op *op)
{
    kp_parse_pattern(p, op, "($*) inits ($*)");
    kp_parse_keyed_field(p, op);
    if (kp_parse_accept(p, "attributes"))
        kp_parse_pattern(p, op, "$a");
    kp_parse_region(p, kp_op_add_region(op), NULL);
}

static void parse_barrier(kp_parser *p, kp_op *op)
{
    kp_parse_pattern(p, op, "$a");
    kp_parse_pattern(p, op, kp_parse_peek(p) == '(' ? "()" : "$v");
    for (uint32_t i = 0; i < op->operand_count && !p->failed; i++)
        kp_op_add_result(op, TYPE(i));
}

static void parse_return(kp_parser *p, kp_op *op)
{
    if (kp_parse_peek(p) != '%')
        return;
    kp_parse_pattern(p, op, "$*$a :");
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (i)
            kp_parse_expect(p, ",");
        kp_parse_operand_type(p, op, i);
    }
}

void kp_parse_tensor_syntax(kp_parser *p, kp_op *op)
{
    switch (op->kind) {
    case KP_OP_HLO_CONSTANT:
        kp_parse_pattern(p, op, "$a");
        kp_parse_field_named(p, op, "value");
        return;
    case KP_OP_HLO_REDUCE:
        parse_reduce(p, op);
        return;
    case KP_OP_HLO_WHILE:
        parse_while(p, op);
        return;
    case KP_OP_HLO_BARRIER:
        parse_barrier(p, op);
        return;
    case KP_OP_HLO_RETURN:
        parse_return(p, op);
        return;
    case KP_OP_HLO_SLICE:
        parse_ranges(p, op);
        break;
    case KP_OP_HLO_CONVOLUTION:
        parse_convolution(p, op);
        break;
    case KP_OP_HLO_SCAN:
        parse_scan(p, op);
        break;
    case KP_OP_HLO_TOP_K:
        kp_parse_expect(p, "(");
        kp_parse_tensor_operands(p, op);
        kp_parse_expect(p, ")");
        break;
    default:
        kp_parse_tensor_operands(p, op);
    }
    parse_types(p, op);
}
