/* What the parser, the printer and the verifier know about each op of tensor/ops.def. */
#ifndef KP_STABLEHLO_INFO_H
#define KP_STABLEHLO_INFO_H

#include "tensor/ops.h"

typedef enum kp_field_form {
    /* Stored as one integer */
    KP_FIELD_NUMBER,
    KP_FIELD_I32,
    KP_FIELD_FLAG,
    KP_FIELD_F32,
    KP_FIELD_F64,
    KP_FIELD_WORD,
    /* As integers. The three after the first have entries for each dimension of a window. */
    KP_FIELD_LIST,
    KP_FIELD_WINDOW,
    KP_FIELD_FLAGS,
    KP_FIELD_PADDING,
    KP_FIELD_PRECISION,
    /* As bytes */
    KP_FIELD_ALGORITHM,
    KP_FIELD_DENSE,
} kp_field_form;

typedef struct kp_field {
    const char *name;
    kp_field_form form;
    const char *key; /* its name in the custom form */
    bool is_optional;
    bool in_group;
    double fallback;
    const char *words; /* an enum's, with a space between */
    const char *tag;   /* an enum's own name, if not the field's */
} kp_field;

typedef bool kp_tensor_rule(const kp_op *op, kp_error **error);

#define KP_ANY_COUNT UINT32_MAX
#define KP_LONGEST_LIST (2 * KP_MAX_RANK)

typedef struct kp_tensor_info {
    kp_tensor_rule *rule;
    uint32_t operands;
    uint32_t regions;
    const char *elements; /* of an element-wise op; else NULL */
    bool is_test;         /* it gives an i1 */
    const char *group;    /* the struct attribute that holds the fields `in_group` */
    const char *group_tag;
    const kp_field *fields; /* ended by one with no name; or NULL */
} kp_tensor_info;

enum {
    KP_DIRECTION_EQ,
    KP_DIRECTION_NE,
    KP_DIRECTION_GE,
    KP_DIRECTION_GT,
    KP_DIRECTION_LE,
    KP_DIRECTION_LT
};
enum {
    KP_ORDER_ANY,
    KP_ORDER_FLOAT,
    KP_ORDER_TOTAL,
    KP_ORDER_SIGNED,
    KP_ORDER_UNSIGNED,
    KP_ORDER_WEAK
};
enum { KP_RANDOM_DEFAULT, KP_RANDOM_THREE_FRY, KP_RANDOM_PHILOX };

const kp_tensor_info *kp_tensor_info_of(kp_kind kind);

#define KP_EACH_FIELD(field, kind) \
    for (const kp_field *field = kp_tensor_info_of(kind)->fields; field && field->name; field++)

/* Word `index` of an enum, and its length; NULL past the last. */
const char *kp_field_word(const kp_field *field, int64_t index, int *length);
/* How many entries the op needs in a list; KP_ANY_COUNT if its form does not say. */
uint32_t kp_field_length(const kp_op *op, const kp_field *field);
/* Drops the attributes that are no fields of the op, and fills in those that have defaults. */
void kp_tensor_op_complete(kp_op *op);

static inline double kp_op_float(const kp_op *op, const char *name)
{
    return kp_float_from_bits(KP_F64, (uint64_t)kp_op_number(op, name));
}

bool kp_verify_tensor_op(const kp_op *op, kp_error **error);
/* The attributes of a well-formed op as StableHLO spells them, after a space and in braces. */
void kp_print_tensor_attributes(const kp_op *op, kp_text *out);

#endif
