/* Parses the attributes of tensor ops, in each spelling that StableHLO has had for them. */
#include "stablehlo/parse.h"
#include "stablehlo/verify.h"

static int64_t parse_number(kp_parser *p)
{
    if (kp_parse_accept(p, "true"))
        return 1;
    return kp_parse_accept(p, "false") ? 0 : kp_parse_integer(p, 64);
}

static void add_entry(kp_parser *p, kp_sizes *list, int64_t number)
{
    if (list->count == KP_LONGEST_LIST)
        kp_parse_fail(p, p->cursor.at, "this list has more than %u entries", KP_LONGEST_LIST);
    else
        kp_sizes_add(list, number);
}

static int64_t parse_word(kp_parser *p, const kp_field *field)
{
    bool is_wrapped = kp_parse_accept(p, "#stablehlo");
    const char *word;
    int length;

    if (is_wrapped) {
        kp_parse_expect(p, "<");
        kp_parse_expect(p, field->tag ? field->tag : field->name);
    }

    kp_span found = kp_parse_peek_word(p);
    for (int64_t i = 0; (word = kp_field_word(field, i, &length)); i++) {
        if (found.length != (size_t)length || memcmp(found.start, word, found.length) != 0)
            continue;
        kp_parse_advance(p, found.length);
        if (is_wrapped)
            kp_parse_expect(p, ">");
        return i;
    }
    char *wanted = kp_format("one of %s", field->words);
    kp_parse_expected(p, wanted);
    kp_free(wanted);
    return 0;
}

static void parse_brackets(kp_parser *p, const kp_field *field, kp_sizes *list, bool has_pairs)
{
    kp_parse_expect(p, "[");
    for (bool more = kp_parse_peek(p) != ']'; more; more = kp_parse_accept(p, ",")) {
        const char *start = p->cursor.at;
        uint32_t before = list->count;
        if (has_pairs)
            parse_brackets(p, field, list, false);
        else
            add_entry(p, list, field->words ? parse_word(p, field) : parse_number(p));
        if (has_pairs && list->count != before + 2)
            kp_parse_fail(p, start, "expected a low and a high padding");
    }
    kp_parse_expect(p, "]");
}

static void parse_dense_list(kp_parser *p, kp_sizes *list)
{
    const char *start = p->cursor.at;
    kp_dense dense;

    kp_parse_dense(p, 0, &dense);
    kp_type element = kp_tensor_element(dense.type);
    if (!kp_type_is_int(element))
        kp_parse_fail(p, start, "expected a tensor of integers");
    for (uint64_t i = 0; !p->failed && i < kp_tensor_count(dense.type); i++) {
        uint64_t bits = kp_dense_element(&dense, element, i);
        add_entry(p, list,
                  element == KP_I1 ? (int64_t)bits : kp_sign_extend(bits, kp_type_bits(element)));
    }
    kp_free(dense.data);
}

static void parse_list(kp_parser *p, kp_op *op, const kp_field *field)
{
    kp_sizes list = {0};

    if (kp_parse_peek(p) == 'd')
        parse_dense_list(p, &list);
    else
        parse_brackets(p, field, &list, field->form == KP_FIELD_PADDING);
    if (field->form == KP_FIELD_PRECISION && list.count == 1)
        kp_sizes_add(&list, list.at[0]);
    kp_attribute_set_ints(&op->attributes, field->name, list.at, list.count);
}

static uint64_t parse_float(kp_parser *p, kp_type type)
{
    uint64_t bits = kp_parse_literal(p, type);

    if (strncmp(p->cursor.at, ": f", 3) == 0) {
        kp_parse_expect(p, ":");
        kp_parse_type(p);
    }
    return kp_float_to_bits(KP_F64, kp_float_from_bits(type, bits));
}

/* The value brings its type, which becomes that of the result. */
static void parse_value(kp_parser *p, kp_op *op)
{
    const char *start = p->cursor.at;
    kp_dense dense;

    kp_parse_tensor_value(p, &dense);
    if (!op->result_count)
        kp_op_add_result(op, dense.type);
    if (op->results[0]->type != dense.type || !kp_type_is_tensor(dense.type))
        kp_parse_fail(p, start, "this value is not a tensor of the result's type");

    kp_type element = kp_tensor_element(dense.type);
    size_t bytes = kp_narrow_width(element, &(bool){0}) ? 1 : kp_type_bytes(element);
    if (!p->failed) {
        bool is_splat =
            dense.size > bytes && memcmp(dense.data, dense.data + bytes, dense.size - bytes) == 0;
        kp_attribute_set_bytes(&op->attributes, "value", dense.data, is_splat ? bytes : dense.size);
    }
    kp_free(dense.data);
}

static void parse_algorithm(kp_parser *p, kp_op *op)
{
    kp_parse_accept(p, "#stablehlo.dot_algorithm");
    if (kp_parse_peek(p) != '<')
        kp_parse_expected(p, "'<'");

    kp_span text = kp_parse_skip_brackets(p);
    if (!p->failed)
        kp_attribute_set_bytes(&op->attributes, "algorithm", text.start + 1, text.length - 2);
}

void kp_parse_field(kp_parser *p, kp_op *op, const kp_field *field)
{
    kp_attributes *attributes = &op->attributes;

    if (field->form == KP_FIELD_DENSE)
        parse_value(p, op);
    else if (field->form == KP_FIELD_ALGORITHM)
        parse_algorithm(p, op);
    else if (field->form >= KP_FIELD_LIST)
        parse_list(p, op, field);
    else if (field->form == KP_FIELD_WORD)
        kp_attribute_set_int(attributes, field->name, parse_word(p, field));
    else if (field->form == KP_FIELD_F32 || field->form == KP_FIELD_F64)
        kp_attribute_set_int(
            attributes, field->name,
            (int64_t)parse_float(p, field->form == KP_FIELD_F32 ? KP_F32 : KP_F64));
    else
        kp_attribute_set_int(attributes, field->name, parse_number(p));
}

void kp_parse_field_named(kp_parser *p, kp_op *op, const char *name)
{
    KP_EACH_FIELD (field, op->kind) {
        if (strcmp(field->name, name) == 0)
            kp_parse_field(p, op, field);
    }
}

void kp_parse_keyed_field(kp_parser *p, kp_op *op)
{
    KP_EACH_FIELD (field, op->kind) {
        if (!field->key || !*field->key || !kp_parse_accept(p, field->key))
            continue;
        kp_parse_expect(p, "=");
        kp_parse_field(p, op, field);
        return;
    }

    char *wanted = kp_format("a field of '%s'", kp_op_name(op));
    kp_parse_expected(p, wanted);
    kp_free(wanted);
}

/* "[b, 0, 1, f]": `fields` are those of the two letters, and the list. The verifier finds a place
 * that is left out, as it stays negative. */
static void parse_layout(kp_parser *p, kp_op *op, const kp_field *fields,
                         const char *const *letters)
{
    int64_t places[2 + KP_MAX_RANK];
    uint32_t count = 0;

    memset(places, -1, sizeof places);
    kp_parse_expect(p, "[");
    do {
        uint64_t role = kp_parse_accept(p, letters[0]) ? 0
                        : kp_parse_accept(p, letters[1])
                            ? 1
                            : 2 + kp_parse_unsigned(p, KP_MAX_RANK - 1);
        places[role] = count++;
    } while (count < KP_MAX_RANK && kp_parse_accept(p, ","));
    kp_parse_expect(p, "]");
    kp_attribute_set_int(&op->attributes, fields[0].name, places[0]);
    kp_attribute_set_int(&op->attributes, fields[1].name, places[1]);
    kp_attribute_set_ints(&op->attributes, fields[2].name, places + 2, count < 2 ? 0 : count - 2);
}

void kp_parse_convolution_layouts(kp_parser *p, kp_op *op)
{
    static const char *const letters[] = {"b", "f", "i", "o"};
    const kp_field *fields = kp_tensor_info_of(op->kind)->fields;

    parse_layout(p, op, fields, letters);
    kp_parse_expect(p, "x");
    parse_layout(p, op, fields + 3, letters + 2);
    kp_parse_expect(p, "->");
    parse_layout(p, op, fields + 6, letters);
}

static void parse_group(kp_parser *p, kp_op *op)
{
    char *tag = kp_format("#stablehlo.%s", kp_tensor_info_of(op->kind)->group_tag);

    kp_parse_expect(p, tag);
    kp_free(tag);
    kp_parse_expect(p, "<");
    if (op->kind == KP_OP_HLO_CONVOLUTION && !kp_parse_accept(p, "raw"))
        kp_parse_convolution_layouts(p, op);
    for (bool more = true; more && kp_parse_peek(p) != '>'; more = kp_parse_accept(p, ","))
        kp_parse_keyed_field(p, op);
    kp_parse_expect(p, ">");
}

void kp_parse_deferred_fields(kp_parser *p, kp_op *op)
{
    const char *group = kp_tensor_info_of(op->kind)->group;
    kp_cursor back;

    if (group && kp_parse_revisit(p, &op->attributes, group, &back)) {
        parse_group(p, op);
        kp_parse_return(p, back);
    }
    KP_EACH_FIELD (field, op->kind) {
        if (!kp_parse_revisit(p, &op->attributes, field->name, &back))
            continue;
        kp_parse_field(p, op, field);
        kp_parse_return(p, back);
    }
    if (!p->failed)
        kp_tensor_op_complete(op);
}
