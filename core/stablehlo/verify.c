/* Verifies what all tensor ops have in common, and those that work element by element. */
#include "stablehlo/verify.h"

#include <inttypes.h>

bool kp_verify_tensor(const kp_op *op, kp_error **error, const char *what, uint32_t index,
                      kp_type type, kp_type like, kp_list shape)
{
    kp_description wanted = *kp_type_description(like ? like : type);
    const kp_description *found = kp_type_description(type);

    if (found->element == wanted.element && found->is_unsigned == wanted.is_unsigned &&
        kp_lists_equal((kp_list){found->shape, found->rank}, shape))
        return true;

    kp_text *types = kp_text_create();
    wanted.rank = shape.count;
    wanted.shape = shape.at;
    kp_description_print(&wanted, types);
    kp_text_add(types, ", not ");
    kp_type_print(type, types);
    REJECT("needs %s %u to be %s", what, index, kp_text_data(types));
    kp_text_free(types);
    return false;
}

bool kp_verify_operand(const kp_op *op, kp_error **error, uint32_t index, kp_type like,
                       kp_list shape)
{
    return kp_verify_tensor(op, error, "operand", index, TYPE(index), like, shape);
}

bool kp_verify_result_count(const kp_op *op, kp_error **error, uint32_t count)
{
    return op->result_count == count ||
           REJECT("needs %u result%s, not %u", count, count == 1 ? "" : "s", op->result_count);
}

bool kp_verify_result(const kp_op *op, kp_error **error, kp_type like, kp_list shape)
{
    return kp_verify_result_count(op, error, 1) &&
           kp_verify_tensor(op, error, "result", 0, op->results[0]->type, like, shape);
}

bool kp_verify_dimensions(const kp_op *op, kp_error **error, const char *name, uint32_t rank,
                          uint64_t *used)
{
    int64_t single = kp_op_number(op, name);
    kp_list list = kp_op_list(op, name);
    uint64_t seen = used ? *used : 0;

    list = list.at ? list : (kp_list){&single, 1};
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.at[i] < 0 || list.at[i] >= rank)
            return REJECT("has %" PRId64 " in '%s', where the rank is %u", list.at[i], name, rank);
        if (seen >> list.at[i] & 1)
            return REJECT("uses dimension %" PRId64 " a second time in '%s'", list.at[i], name);
        seen |= UINT64_C(1) << list.at[i];
    }
    if (used)
        *used = seen;
    return true;
}

bool kp_verify_length(const kp_op *op, kp_error **error, const char *name, uint32_t count)
{
    uint32_t found = kp_op_list(op, name).count;
    return found == count || REJECT("needs %u entries in '%s', not %u", count, name, found);
}

static bool is_in_range(const kp_field *field, int64_t number)
{
    int length;

    switch (field->form) {
    case KP_FIELD_F32:
    case KP_FIELD_F64:
        return true;
    case KP_FIELD_FLAG:
    case KP_FIELD_FLAGS:
        return number == 0 || number == 1;
    case KP_FIELD_WORD:
    case KP_FIELD_PRECISION:
        return kp_field_word(field, number, &length) != NULL;
    case KP_FIELD_I32:
        return number >= 0 && number <= INT32_MAX;
    default:
        return number >= (field->form == KP_FIELD_WINDOW ? 1 : -KP_MAX_OBJECT_BYTES) &&
               number <= KP_MAX_OBJECT_BYTES;
    }
}

static bool verify_field(const kp_op *op, kp_error **error, const kp_field *field)
{
    uint32_t form = kp_attribute_form(&op->attributes, field->name);
    uint32_t wanted = field->form >= KP_FIELD_ALGORITHM ? KP_ATTRIBUTE_BYTES
                      : field->form >= KP_FIELD_LIST    ? KP_ATTRIBUTE_INTS
                                                        : KP_ATTRIBUTE_INT;
    int64_t single = kp_op_number(op, field->name);
    kp_list list = form == KP_ATTRIBUTE_INT ? (kp_list){&single, 1} : kp_op_list(op, field->name);
    uint32_t length = kp_field_length(op, field);

    if (form == KP_ATTRIBUTE_ABSENT)
        return field->form == KP_FIELD_ALGORITHM || REJECT("needs the attribute '%s'", field->name);
    if (form != wanted)
        return REJECT("has a value of the wrong kind in '%s'", field->name);
    if (list.count > KP_LONGEST_LIST)
        return REJECT("has too many entries in '%s'", field->name);
    for (uint32_t i = 0; i < list.count; i++) {
        if (!is_in_range(field, list.at[i]))
            return REJECT("cannot have %" PRId64 " in '%s'", list.at[i], field->name);
    }
    return length == KP_ANY_COUNT || kp_verify_length(op, error, field->name, length);
}

static bool verify_region_end(const kp_op *op, kp_error **error, const kp_op *end)
{
    if (!end || (end->kind != KP_OP_HLO_RETURN &&
                 (end->kind != KP_OP_YIELD || !kp_has_element_regions(op))))
        return REJECT("has a region that does not end in 'stablehlo.return'");
    for (uint32_t i = 0; i < end->operand_count; i++) {
        if (!kp_operand(end, i))
            return kp_op_reject(end, error, "has no value for operand %u", i);
    }
    return true;
}

bool kp_verify_tensor_op(const kp_op *op, kp_error **error)
{
    const kp_tensor_info *info = kp_tensor_info_of(op->kind);

    if (info->operands != KP_ANY_COUNT && op->operand_count != info->operands)
        return REJECT("needs %u operand%s, not %u", info->operands, info->operands == 1 ? "" : "s",
                      op->operand_count);
    if (info->regions != KP_ANY_COUNT && op->region_count != info->regions)
        return REJECT("needs %u region%s, not %u", info->regions, info->regions == 1 ? "" : "s",
                      op->region_count);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_type_is_tensor(TYPE(i)) && op->kind != KP_OP_HLO_SPLAT)
            return REJECT("needs operand %u to be a tensor", i);
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (!kp_type_is_tensor(op->results[i]->type) && op->kind != KP_OP_HLO_READ)
            return REJECT("needs result %u to be a tensor", i);
    }
    for (uint32_t i = 0; i < op->region_count; i++) {
        if (!verify_region_end(op, error, op->regions[i]->last))
            return false;
    }
    KP_EACH_FIELD (field, op->kind) {
        if (!verify_field(op, error, field))
            return false;
    }
    return info->rule(op, error);
}

static bool verify_element_class(const kp_op *op, kp_error **error, kp_type type,
                                 const char *letters)
{
    static const char all[] = "bsuf";
    static const char *const names[] = {"bools", "signed integers", "unsigned integers", "floats"};
    kp_type element = kp_tensor_element(type);
    int index = element == KP_I1            ? 0
                : kp_type_is_float(element) ? 3
                                            : 1 + kp_tensor_is_unsigned(type);

    return strchr(letters, all[index]) || REJECT("does not take %s", names[index]);
}

static bool verify_bools(const kp_op *op, kp_error **error, const char *what, kp_type type)
{
    return kp_tensor_element(type) == KP_I1 || REJECT("needs %s 0 to hold i1", what);
}

static bool verify_order(const kp_op *op, kp_error **error)
{
    static const char *const letters[] = {"bsuf", "f", "f", "bsu", "bsu", "f"};
    return verify_element_class(op, error, TYPE(0), letters[kp_op_number(op, "compare_type")]);
}

bool kp_verify_hlo_elements(const kp_op *op, kp_error **error)
{
    const kp_tensor_info *info = kp_tensor_info_of(op->kind);
    bool is_select = op->kind == KP_OP_HLO_SELECT;
    bool is_test = info->is_test || op->kind == KP_OP_HLO_COMPARE;
    uint32_t chief = op->operand_count == 3;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        bool may_be_scalar = is_select ? i == 0 : op->kind == KP_OP_HLO_CLAMP;
        kp_list shape = may_be_scalar && !SHAPE(i).count ? SHAPE(i) : SHAPE(chief);
        if (!kp_verify_operand(op, error, i, is_select && i == 0 ? 0 : TYPE(chief), shape))
            return false;
    }
    if (op->kind == KP_OP_HLO_REDUCE_PRECISION && kp_op_number(op, "exponent_bits") < 1)
        return REJECT("needs at least one bit of exponent");
    return verify_element_class(op, error, TYPE(chief), info->elements) &&
           kp_verify_result(op, error, is_test || op->kind == KP_OP_HLO_CONVERT ? 0 : TYPE(chief),
                            SHAPE(chief)) &&
           (!is_select || verify_bools(op, error, "operand", TYPE(0))) &&
           (!is_test || verify_bools(op, error, "result", op->results[0]->type)) &&
           (op->kind != KP_OP_HLO_COMPARE || verify_order(op, error));
}

bool kp_verify_hlo_constant(const kp_op *op, kp_error **error)
{
    size_t size;

    if (!kp_verify_result_count(op, error, 1))
        return false;
    kp_type type = op->results[0]->type;
    uint32_t bytes = kp_type_bytes(kp_tensor_element(type));
    kp_attribute_bytes(&op->attributes, "value", &size);
    return size == bytes || size == bytes * kp_tensor_count(type) ||
           REJECT("has %zu bytes, which is not what its type needs", size);
}

bool kp_verify_hlo_splat(const kp_op *op, kp_error **error)
{
    if (!kp_verify_result_count(op, error, 1))
        return false;
    kp_type element = kp_tensor_element(op->results[0]->type);
    return TYPE(0) == element || kp_op_reject_type(op, error, "operand", 0, element, TYPE(0));
}

bool kp_verify_hlo_read(const kp_op *op, kp_error **error)
{
    kp_type element = kp_tensor_element(TYPE(0));

    if (kp_tensor_count(TYPE(0)) != 1)
        return REJECT("needs a tensor with one element");
    return kp_verify_result_count(op, error, 1) &&
           (op->results[0]->type == element ||
            kp_op_reject_type(op, error, "result", 0, element, op->results[0]->type));
}

bool kp_verify_hlo_expect(const kp_op *op, kp_error **error)
{
    return kp_verify_result_count(op, error, 0) &&
           kp_verify_operand(op, error, 1, TYPE(0), SHAPE(0));
}

bool kp_verify_hlo_batch_norm(const kp_op *op, kp_error **error)
{
    if (!verify_element_class(op, error, TYPE(0), "f") ||
        !kp_verify_dimensions(op, error, "feature_index", SHAPE(0).count, NULL) ||
        !kp_verify_result_count(op, error, op->kind == KP_OP_HLO_NORM_INFERENCE ? 1 : 3))
        return false;

    kp_list features = {SHAPE(0).at + kp_op_number(op, "feature_index"), 1};
    for (uint32_t i = 1; i < op->operand_count; i++) {
        bool is_whole = op->kind == KP_OP_HLO_NORM_GRADIENT && i == 4;
        if (!kp_verify_operand(op, error, i, TYPE(0), is_whole ? SHAPE(0) : features))
            return false;
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (!kp_verify_tensor(op, error, "result", i, op->results[i]->type, TYPE(0),
                              i ? features : SHAPE(0)))
            return false;
    }
    return true;
}

bool kp_verify_hlo_random_bits(const kp_op *op, kp_error **error)
{
    bool is_three_fry = kp_op_number(op, "rng_algorithm") == KP_RANDOM_THREE_FRY;
    uint64_t words = kp_tensor_count(TYPE(0));

    if (kp_tensor_element(TYPE(0)) != KP_I64 || SHAPE(0).count != 1 || words < 2 ||
        words > (is_three_fry ? 2 : 3))
        return REJECT("needs a state of two 64-bit integers, or for Philox of two or three");
    return kp_verify_result_count(op, error, 2) &&
           kp_verify_tensor(op, error, "result", 0, op->results[0]->type, TYPE(0), SHAPE(0)) &&
           verify_element_class(op, error, op->results[1]->type, "su");
}
