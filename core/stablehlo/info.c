/* Builds the table of tensor ops from tensor/ops.def, and gives their attributes' defaults. */
#include "stablehlo/verify.h"

#define ANY KP_ANY_COUNT
#define RULE(name, count) .rule = kp_verify_hlo_##name, .operands = (count)
#define ELEMENTS(count, letters) RULE(elements, count), .elements = (letters)
#define TEST(count, letters) ELEMENTS(count, letters), .is_test = true
#define GROUP(name, tag) .group = #name, .group_tag = #tag
#define FIELDS(...) .fields = ((const kp_field[]){__VA_ARGS__, {0}})

/* clang-format off */
#define FIELD(text, kind, ...) {.name = (text), .form = KP_FIELD_##kind, __VA_ARGS__}
/* clang-format on */
#define NUMBER(name, short) FIELD(#name, NUMBER, .key = #short)
#define NUMBER_OR(name, number) \
    FIELD(#name, NUMBER, .key = #name, .is_optional = true, .fallback = (number))
#define FLAG(name) FIELD(#name, FLAG, .is_optional = true)
#define LIST(name, short) FIELD(#name, LIST, .key = #short)
#define WINDOW(name, short) FIELD(#name, WINDOW, .key = #short, .is_optional = true, .fallback = 1)
#define GROUP_LIST(name) FIELD(#name, LIST, .key = #name, .is_optional = true, .in_group = true)
#define GROUP_NUMBER(name) FIELD(#name, NUMBER, .key = #name, .is_optional = true, .in_group = true)
#define PADDING FIELD("padding", PADDING, .key = "pad", .is_optional = true)
#define PRECISION                                                                 \
    FIELD("precision_config", PRECISION, .key = "precision", .is_optional = true, \
          .words = "DEFAULT HIGH HIGHEST", .tag = "precision")
#define NORM_FIELDS FIELDS(FIELD("epsilon", F32, ), NUMBER(feature_index, ))

static const kp_tensor_info table[] = {
#define TENSOR(constant, name, traits, ...) {__VA_ARGS__},
#include "tensor/ops.def"
#undef TENSOR
};

const kp_tensor_info *kp_tensor_info_of(kp_kind kind)
{
    return &table[kind - KP_OP_HLO_CONSTANT];
}

const char *kp_field_word(const kp_field *field, int64_t index, int *length)
{
    const char *word = field->words;

    for (; word && index > 0; index--) {
        word = strchr(word, ' ');
        word = word ? word + 1 : NULL;
    }
    *length = word ? (int)strcspn(word, " ") : 0;
    return index ? NULL : word;
}

uint32_t kp_field_length(const kp_op *op, const kp_field *field)
{
    uint32_t rank = op->operand_count ? kp_shape_of(kp_operand(op, 0)).count : 0;

    if (rank > KP_MAX_RANK)
        rank = 0;
    if (op->kind == KP_OP_HLO_CONVOLUTION)
        rank = rank < 2 ? 0 : rank - 2;
    switch (field->form) {
    case KP_FIELD_WINDOW:
    case KP_FIELD_FLAGS:
        return rank;
    case KP_FIELD_PADDING:
        return 2 * rank;
    case KP_FIELD_PRECISION:
        return 2;
    default:
        return KP_ANY_COUNT;
    }
}

static bool is_field(kp_kind kind, const char *name)
{
    KP_EACH_FIELD (field, kind) {
        if (strcmp(field->name, name) == 0)
            return true;
    }
    return false;
}

/* An empty list stands for the default too. */
static void fill_in_list(kp_op *op, const kp_field *field)
{
    int64_t numbers[KP_LONGEST_LIST];
    uint32_t count = kp_field_length(op, field);
    kp_list given = kp_op_list(op, field->name);

    if (kp_attribute_has(&op->attributes, field->name) && (!given.at || given.count))
        return;
    count = count == KP_ANY_COUNT ? 0 : count;
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = (int64_t)field->fallback;
    kp_attribute_set_ints(&op->attributes, field->name, numbers, count);
}

void kp_tensor_op_complete(kp_op *op)
{
    kp_attributes *attributes = &op->attributes;

    for (const kp_attribute *at = attributes->first; at; at = at->next) {
        if (!is_field(op->kind, at->name))
            kp_attribute_remove(attributes, at->name);
    }
    KP_EACH_FIELD (field, op->kind) {
        if (!field->is_optional || field->form == KP_FIELD_ALGORITHM)
            continue;
        if (field->form >= KP_FIELD_LIST)
            fill_in_list(op, field);
        else if (!kp_attribute_has(attributes, field->name))
            kp_attribute_set_int(attributes, field->name,
                                 field->form == KP_FIELD_F64
                                     ? (int64_t)kp_float_to_bits(KP_F64, field->fallback)
                                     : (int64_t)field->fallback);
    }

    int64_t dimension = kp_op_number(op, "dimension");
    if (op->kind == KP_OP_HLO_SORT && dimension < 0 && op->operand_count)
        kp_attribute_set_int(attributes, "dimension",
                             dimension + kp_shape_of(kp_operand(op, 0)).count);
}
