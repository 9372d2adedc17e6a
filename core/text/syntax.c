/* The syntax of each form of op, and MLIR's words for predicates, flags and types. */
#include "text/syntax.h"

#include "tensor/ops.h"

#include <string.h>

static const char arithmetic[] = " $*$f$a : $r";
static const char intrinsic[] = "($*)$a : $F";
static const char comparison[] = " $w, $*$f$a : $0";

static const char *const patterns[] = {
    [KP_FORM_RETURN] = "$a$v",
    [KP_FORM_CALL] = " $s($*)$a : $F",
    [KP_FORM_YIELD] = "$a$v",
    [KP_FORM_CONDITION] = "($o)$a$v",
    [KP_FORM_BARE] = "$a",
    [KP_FORM_CONSTANT] = "$a $c",
    [KP_FORM_NULLARY] = "$a : $r",
    [KP_FORM_INT_UNARY] = arithmetic,
    [KP_FORM_INT_BINARY] = arithmetic,
    [KP_FORM_INT_INTRINSIC] = intrinsic,
    [KP_FORM_INT_COMPARE] = comparison,
    [KP_FORM_SELECT] = " $*$a : $m$r",
    [KP_FORM_FLOAT_UNARY] = arithmetic,
    [KP_FORM_FLOAT_BINARY] = arithmetic,
    [KP_FORM_FLOAT_TERNARY] = arithmetic,
    [KP_FORM_FLOAT_INTRINSIC] = intrinsic,
    [KP_FORM_FLOAT_COMPARE] = comparison,
    [KP_FORM_CAST] = " $*$f$a : $0 to $r",
    [KP_FORM_ADDRESS] = "$I $o[$x]$a : $F, $e",
    [KP_FORM_LOAD] = "$V $*$a : $0 -> $r",
    [KP_FORM_STORE] = "$V $*$a : $0, $1",
    [KP_FORM_ATOMIC] = "$V $w $o, $o monotonic$a : $0, $1",
    [KP_FORM_BROADCAST] = " $*$a : $0 to $r",
    [KP_FORM_FROM_ELEMENTS] = " $*$a : $r",
    [KP_FORM_EXTRACT] = " $o[$o : $1]$a : $0",
    [KP_FORM_INSERT] = " $i[$o : $2]$a : $0",
    [KP_FORM_REARRANGE] = " $* $k$a : $0, $1",
};

const char *kp_form_pattern(kp_form form)
{
    return form < KP_COUNT_OF(patterns) ? patterns[form] : NULL;
}

kp_words kp_immediate_words(kp_kind kind)
{
    static const char *const integer[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                          "sge", "ult", "ule", "ugt", "uge"};
    static const char *const floating[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                           "one",   "ord", "ueq", "ugt", "uge", "ult",
                                           "ule",   "une", "uno", "true"};
    static const char *const atomic[] = {"xchg", "add",  "sub",  "_and",      "_or",
                                         "_xor", "max",  "min",  "umax",      "umin",
                                         "fadd", "fmax", "fmin", "uinc_wrap", "udec_wrap"};

    switch (kind) {
    case KP_OP_COMPARE:
        return (kp_words){integer, KP_COUNT_OF(integer)};
    case KP_OP_FCOMPARE:
        return (kp_words){floating, KP_COUNT_OF(floating)};
    case KP_OP_ATOMIC:
        return (kp_words){atomic, KP_COUNT_OF(atomic)};
    default:
        return (kp_words){NULL, 0};
    }
}

const char *const kp_flag_words[KP_FLAG_COUNT] = {"nsw",      "nuw",     "inbounds", "volatile",
                                                  "contract", "reassoc", "afn",      "arcp"};

uint32_t kp_flags_in_syntax(kp_kind kind)
{
    uint32_t traits = kp_op_table[kind].traits;

    switch (kind) {
    case KP_OP_TRUNCATE:
        return KP_WRAP_FLAGS;
    case KP_OP_FCOMPARE:
    case KP_OP_FEXT:
    case KP_OP_FTRUNCATE:
    case KP_OP_MUL_ADD:
        return KP_FLOAT_FLAGS;
    case KP_OP_ADDRESS:
        return KP_FLAG_IN_BOUNDS;
    case KP_OP_LOAD:
    case KP_OP_STORE:
    case KP_OP_ATOMIC:
        return KP_FLAG_VOLATILE;
    default:
        return (traits & KP_TRAIT_WRAP_FLAGS ? KP_WRAP_FLAGS : 0) |
               (traits & KP_TRAIT_FLOAT_FLAGS ? KP_FLOAT_FLAGS : 0);
    }
}

uint32_t kp_flag_of_attribute(const char *name)
{
    if (strncmp(name, "kp.", 3) != 0)
        return 0;
    for (int i = 0; i < KP_FLAG_COUNT; i++) {
        if (strcmp(name + 3, kp_flag_words[i]) == 0)
            return 1u << i;
    }
    return 0;
}

const char *kp_immediate_attribute(kp_kind kind)
{
    return kp_op_table[kind].immediate ? kp_op_table[kind].immediate : "kp.immediate";
}

const char *kp_symbol_attribute(kp_kind kind)
{
    if (kind == KP_OP_FUNCTION || kind == KP_OP_GLOBAL)
        return "sym_name";
    return kind == KP_OP_CALL || kind == KP_OP_ADDRESS_OF || kind == KP_OP_LAUNCH ? "symbol" : NULL;
}

bool kp_attribute_is_reserved(kp_kind kind, const char *name)
{
    const char *symbol = kp_symbol_attribute(kind);
    return kp_flag_of_attribute(name) || strcmp(name, kp_immediate_attribute(kind)) == 0 ||
           (symbol && strcmp(name, symbol) == 0);
}

static const struct {
    kp_type type;
    char name[5];
} scalars[] = {{KP_I32, "i32"}, {KP_F32, "f32"}, {KP_I64, "i64"}, {KP_I1, "i1"},    {KP_F64, "f64"},
               {KP_I8, "i8"},   {KP_I16, "i16"}, {KP_F16, "f16"}, {KP_BF16, "bf16"}};

const char *kp_scalar_name(kp_type type)
{
    for (size_t i = 0; i < KP_COUNT_OF(scalars); i++) {
        if (scalars[i].type == type)
            return scalars[i].name;
    }
    return NULL;
}

kp_type kp_scalar_named(const char *name, size_t length)
{
    char padded[sizeof scalars[0].name] = {0};

    if (length >= sizeof padded)
        return 0;
    memcpy(padded, name, length);
    for (size_t i = 0; i < KP_COUNT_OF(scalars); i++) {
        if (memcmp(scalars[i].name, padded, sizeof padded) == 0)
            return scalars[i].type;
    }
    return 0;
}

static bool takes_tensor(kp_op *op, void *data)
{
    (void)data;
    return kp_is_tensor_op(op) || (op->operand_count && kp_type_is_tensor(kp_operand(op, 0)->type));
}

kp_implied_programs kp_programs_implied_in(const kp_ir *ir)
{
    KP_EACH_OP (op, &ir->body) {
        if (kp_op_is_program(op))
            return KP_IMPLIES_NONE;
    }
    return kp_region_walk(kp_ir_body(ir), takes_tensor, NULL) ? KP_IMPLIES_ALL : KP_IMPLIES_MAIN;
}

bool kp_is_implied_program(kp_implied_programs implied, const kp_op *function)
{
    return !kp_op_is_kernel(function) &&
           (implied == KP_IMPLIES_ALL ||
            (implied == KP_IMPLIES_MAIN && strcmp(function->symbol, "main") == 0));
}
