/* Prints the attributes of tensor ops as StableHLO spells them. */
#include "stablehlo/verify.h"
#include "text/syntax.h"

#include <inttypes.h>

/* Larger constants print in hexadecimal, as in MLIR. */
enum { MOST_LISTED = 100, HEX_CHUNK = 4096 };

static void print_numbers(kp_list list, bool as_flags, kp_text *out)
{
    for (uint32_t i = 0; i < list.count; i++) {
        kp_text_add(out, i ? ", " : "");
        if (as_flags)
            kp_text_add(out, list.at[i] ? "true" : "false");
        else
            kp_text_format(out, "%" PRId64, list.at[i]);
    }
}

static void print_array(kp_list list, bool as_flags, kp_text *out)
{
    kp_text_format(out, "array<%s%s", as_flags ? "i1" : "i64", list.count ? ": " : "");
    print_numbers(list, as_flags, out);
    kp_text_add(out, ">");
}

static void print_element(kp_type type, const char **data, kp_text *out)
{
    kp_type element = kp_tensor_element(type);
    uint64_t bits = 0;

    memcpy(&bits, *data, kp_type_bytes(element));
    *data += kp_type_bytes(element);
    if (element == KP_I1)
        kp_text_add(out, bits ? "true" : "false");
    else if (kp_type_is_float(element))
        kp_float_print(element, bits, out);
    else if (kp_tensor_is_unsigned(type))
        kp_text_format(out, "%" PRIu64, bits);
    else
        kp_text_format(out, "%" PRId64, kp_sign_extend(bits, kp_type_bits(element)));
}

static void print_elements(kp_type type, uint32_t dimension, const char **data, kp_text *out)
{
    if (dimension == kp_tensor_rank(type)) {
        print_element(type, data, out);
        return;
    }
    for (int64_t i = 0; i < kp_tensor_shape(type)[dimension]; i++) {
        kp_text_add(out, i ? ", " : "[");
        print_elements(type, dimension + 1, data, out);
    }
    kp_text_add(out, "]");
}

static void print_hexadecimal(const char *data, size_t size, kp_text *out)
{
    static const char digits[] = "0123456789ABCDEF";
    char chunk[HEX_CHUNK];

    kp_text_add(out, "\"0x");
    for (size_t done = 0; done < size;) {
        size_t filled = 0;
        for (; done < size && filled < sizeof chunk; done++) {
            chunk[filled++] = digits[(unsigned char)data[done] >> 4];
            chunk[filled++] = digits[data[done] & 15];
        }
        kp_text_append(out, chunk, filled);
    }
    kp_text_add(out, "\"");
}

/* MLIR's versions disagree on an i1 in hexadecimal, so those are always listed. */
static void print_dense(const kp_op *op, kp_text *out)
{
    kp_type type = op->results[0]->type;
    uint64_t count = kp_tensor_count(type);
    size_t size;
    const char *data = kp_attribute_bytes(&op->attributes, "value", &size);

    kp_text_add(out, "dense<");
    if (count && kp_constant_is_splat(op, &(uint64_t){0}))
        print_element(type, &data, out);
    else if (count > MOST_LISTED && kp_tensor_element(type) != KP_I1)
        print_hexadecimal(data, size, out);
    else if (count)
        print_elements(type, 0, &data, out);
    kp_text_add(out, "> : ");
    kp_type_print(type, out);
}

static void print_word(const kp_field *field, int64_t index, kp_text *out)
{
    int length;
    const char *word = kp_field_word(field, index, &length);

    kp_text_format(out, "#stablehlo<%s %.*s>", field->tag ? field->tag : field->name, length, word);
}

static void print_padding(kp_list list, kp_text *out)
{
    kp_text_add(out, "dense<");
    for (uint32_t i = 0; i < list.count; i += 2)
        kp_text_format(out, "%s[%" PRId64 ", %" PRId64 "]", i ? ", " : "[", list.at[i],
                       list.at[i + 1]);
    kp_text_format(out, "%s> : tensor<%ux2xi64>", list.count ? "]" : "", list.count / 2);
}

static void print_number(const kp_op *op, const kp_field *field, kp_text *out)
{
    int64_t number = kp_op_number(op, field->name);
    kp_type type = field->form == KP_FIELD_F32 ? KP_F32 : KP_F64;

    if (field->form == KP_FIELD_WORD) {
        print_word(field, number, out);
    } else if (field->form == KP_FIELD_FLAG) {
        kp_text_add(out, number ? "true" : "false");
    } else if (field->form == KP_FIELD_F32 || field->form == KP_FIELD_F64) {
        kp_float_print(type, kp_float_to_bits(type, kp_op_float(op, field->name)), out);
        kp_text_format(out, " : %s", kp_scalar_name(type));
    } else {
        kp_text_format(out, "%" PRId64 " : %s", number,
                       field->form == KP_FIELD_I32 ? "i32" : "i64");
    }
}

static void print_field(const kp_op *op, const kp_field *field, kp_text *out)
{
    kp_list list = kp_op_list(op, field->name);

    switch (field->form) {
    case KP_FIELD_LIST:
    case KP_FIELD_WINDOW:
    case KP_FIELD_FLAGS:
        print_array(list, field->form == KP_FIELD_FLAGS, out);
        break;
    case KP_FIELD_PADDING:
        print_padding(list, out);
        break;
    case KP_FIELD_PRECISION:
        for (uint32_t i = 0; i < list.count; i++) {
            kp_text_add(out, i ? ", " : "[");
            print_word(field, list.at[i], out);
        }
        kp_text_add(out, "]");
        break;
    case KP_FIELD_ALGORITHM:
        kp_text_format(out, "#stablehlo.dot_algorithm<%s>",
                       kp_attribute_bytes(&op->attributes, field->name, NULL));
        break;
    case KP_FIELD_DENSE:
        print_dense(op, out);
        break;
    default:
        print_number(op, field, out);
    }
}

/* "[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]" */
static void print_convolution_layouts(const kp_op *op, kp_text *out)
{
    static const char *const openings[] = {"[", "]x[", "]->["};
    const kp_field *fields = kp_tensor_info_of(op->kind)->fields;

    for (int side = 0; side < 3; side++, fields += 3) {
        kp_list spatial = kp_op_list(op, fields[2].name);
        for (uint32_t i = 0; i < spatial.count + 2; i++) {
            kp_text_add(out, i ? ", " : openings[side]);
            if (kp_list_index(spatial, i) >= 0)
                kp_text_format(out, "%d", kp_list_index(spatial, i));
            else
                kp_text_format(out, "%c",
                               (side == 1 ? "io" : "bf")[kp_op_number(op, fields[1].name) == i]);
        }
    }
    kp_text_add(out, "]");
}

static void print_group(const kp_op *op, kp_text *out)
{
    const char *separator = "";

    KP_EACH_FIELD (field, op->kind) {
        kp_list list = kp_op_list(op, field->name);
        if (!field->in_group || (list.at && !list.count))
            continue;
        kp_text_format(out, "%s%s = ", separator, field->name);
        separator = ", ";
        if (!list.at) {
            kp_text_format(out, "%" PRId64, kp_op_number(op, field->name));
            continue;
        }
        kp_text_add(out, "[");
        print_numbers(list, false, out);
        kp_text_add(out, "]");
    }
}

void kp_print_tensor_attributes(const kp_op *op, kp_text *out)
{
    const kp_tensor_info *info = kp_tensor_info_of(op->kind);
    size_t start = kp_text_size(out);

    if (info->group) {
        kp_text_format(out, " {%s = #stablehlo.%s<", info->group, info->group_tag);
        (op->kind == KP_OP_HLO_CONVOLUTION ? print_convolution_layouts : print_group)(op, out);
        kp_text_add(out, ">");
    }
    if (op->kind == KP_OP_HLO_MAP) {
        int64_t all[KP_MAX_RANK];
        for (uint32_t i = 0; i < KP_MAX_RANK; i++)
            all[i] = i;
        kp_text_add(out, " {dimensions = ");
        print_array((kp_list){all, kp_shape_of(op->results[0]).count}, false, out);
    }
    if (op->kind == KP_OP_HLO_SCAN) {
        uint32_t carried = op->operand_count - kp_scan_input_count(op);
        kp_text_format(
            out,
            " {operandSegmentSizes = array<i32: %u, %u>, resultSegmentSizes = array<i32: %u, %u>",
            op->operand_count - carried, carried, op->result_count - carried, carried);
    }
    KP_EACH_FIELD (field, op->kind) {
        if (field->in_group || !kp_attribute_has(&op->attributes, field->name))
            continue;
        kp_text_format(out, "%s%s = ", kp_text_size(out) == start ? " {" : ", ", field->name);
        print_field(op, field, out);
    }
    kp_text_add(out, kp_text_size(out) == start ? "" : "}");
}
