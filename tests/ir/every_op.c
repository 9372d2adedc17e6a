/* Prints IR for text.sh. With "ops": each op on each mix of types that the verifier accepts. With
 * "constants": floats of each type, with their bits as an attribute. With "names": the table's ops.
 */
#include <kernpipe/builder.h>

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

enum { SCALARS = 13, TYPES = 20, LANES = 2, ALL_FLAGS = 0xff };

static kp_type types[TYPES];

static void list_types(void)
{
    const kp_type scalars[SCALARS] = {KP_I1,
                                      KP_I32,
                                      KP_I64,
                                      KP_F32,
                                      KP_BF16,
                                      kp_type_pointer(KP_SPACE_GENERIC),
                                      kp_type_pointer(KP_SPACE_SHARED),
                                      KP_I8,
                                      KP_I16,
                                      KP_F16,
                                      KP_F64,
                                      kp_type_pointer(KP_SPACE_CONSTANT),
                                      kp_type_pointer(KP_SPACE_PRIVATE)};

    for (int i = 0; i < TYPES; i++)
        types[i] = i < SCALARS ? scalars[i] : kp_type_vector(scalars[i - SCALARS], LANES);
}

/* Starts a function with a parameter of each type, and leaves the cursor before its end. */
static kp_region *start_function(kp_ir *ir, kp_builder **b)
{
    *b = kp_builder_create(ir);
    kp_region *body = kp_op_region(kp_build_function(*b, "f"), 0);

    for (int i = 0; i < TYPES; i++)
        kp_region_add_argument(body, types[i]);
    kp_builder_at_end(*b, body);
    kp_builder_before(*b, kp_build_return(*b, 0, NULL));
    return body;
}

typedef struct search {
    kp_ir *trial;
    kp_region *trial_body;
    kp_op *op;
    kp_builder *out;
    kp_map *parameters; /* from the trial's to the output's */
    uint32_t found;
} search;

static void try_immediates(search *s)
{
    static const uint64_t immediates[] = {0, 4, KP_ATOMIC_FADD};

    for (size_t i = 0; i < KP_COUNT_OF(immediates); i++) {
        kp_op_set_immediate(s->op, immediates[i]);
        if (kp_ir_verify(s->trial, NULL) != KP_OK)
            continue;
        kp_build_clone(s->out, s->op, s->parameters);
        if (s->found++ == 0)
            kp_op_set_flags(kp_build_clone(s->out, s->op, s->parameters), ALL_FLAGS);
    }
}

/* To save time a third operand is like the second, a lane or a mask, and the result is then like
 * one of the first two. */
static void try_types(search *s, uint32_t index)
{
    uint32_t count = kp_op_operand_count(s->op);

    for (uint32_t i = 0; i < TYPES && index < count; i++) {
        kp_value *operand = kp_region_argument(s->trial_body, i);
        if (index == 2 && operand != kp_op_operand(s->op, 1) && types[i] != KP_I32 &&
            kp_type_element(types[i]) != KP_I1)
            continue;
        kp_op_set_operand(s->op, index, operand);
        try_types(s, index + 1);
    }
    if (index < count)
        return;
    if (!kp_op_result_count(s->op)) {
        try_immediates(s);
        return;
    }
    for (uint32_t i = 0; i < TYPES; i++) {
        if (count == 3 && types[i] != kp_value_type(kp_op_operand(s->op, 0)) &&
            types[i] != kp_value_type(kp_op_operand(s->op, 1)))
            continue;
        kp_value_set_type(kp_op_result(s->op, 0), types[i]);
        try_immediates(s);
    }
}

static void try_kind(kp_kind kind, kp_builder *out, const kp_region *out_body)
{
    search s = {.trial = kp_ir_create(), .out = out, .parameters = kp_map_create()};
    kp_builder *b;

    s.trial_body = start_function(s.trial, &b);
    for (uint32_t i = 0; i < TYPES; i++)
        kp_map_set(s.parameters, kp_region_argument(s.trial_body, i),
                   kp_region_argument(out_body, i));
    for (uint32_t shape = 0; shape < 8; shape++) {
        s.op = kp_build_op(b, kind, shape / 2, NULL);
        if (shape % 2)
            kp_op_add_result(s.op, KP_I1);
        if (kp_op_is(s.op, "kp.private"))
            kp_attribute_set_int(kp_op_attributes(s.op), "alignment", 8);
        if (kp_op_is(s.op, "vector.shuffle"))
            kp_attribute_set_ints(kp_op_attributes(s.op), "mask", (int64_t[]){3, 0}, LANES);
        try_types(&s, 0);
        kp_op_erase(s.op);
    }
    kp_map_free(s.parameters);
    kp_ir_free(s.trial);
}

static void add_constant(kp_builder *b, kp_type type, uint64_t bits)
{
    kp_op *op = kp_value_op(kp_build_int(b, type, bits));
    kp_attribute_set_int(kp_op_attributes(op), "bits", (int64_t)kp_op_immediate(op));
}

static void add_constants(kp_builder *b)
{
    static const kp_type floats[] = {KP_F16, KP_BF16, KP_F32, KP_F64};
    uint64_t random = 1;

    for (size_t i = 0; i < KP_COUNT_OF(floats); i++) {
        uint32_t width = kp_type_bits(floats[i]);
        /* Each sign and exponent, with the least and the greatest fractions and another. */
        uint32_t lead = width == 64 ? 12 : 9;
        for (uint64_t top = 0; top < UINT64_C(1) << lead; top++) {
            random = random * 6364136223846793005u + 1442695040888963407u;
            add_constant(b, floats[i], top << (width - lead));
            add_constant(b, floats[i], (top << (width - lead)) + 1);
            add_constant(b, floats[i], (top << (width - lead)) - 1);
            add_constant(b, floats[i], random >> (64 - width));
        }
    }
}

/* Whether the text gives each constant the bits that it had. */
static bool keeps_bits(const kp_text *text)
{
    kp_ir *ir;

    if (kp_ir_parse("constants", kp_text_data(text), kp_text_size(text), &ir, NULL))
        return false;

    kp_op *op = kp_region_first(kp_op_region(kp_ir_find(ir, "f"), 0));
    while (kp_op_immediate(op) == (uint64_t)kp_attribute_int(kp_op_attributes(op), "bits", 1))
        op = kp_op_next(op);
    bool is_kept = kp_op_is(op, "func.return");
    kp_ir_free(ir);
    return is_kept;
}

int main(int count, char **words)
{
    const char *what = count == 2 ? words[1] : "";
    bool wants_constants = strcmp(what, "constants") == 0;
    kp_ir *ir = kp_ir_create();
    kp_text *text = kp_text_create();
    kp_builder *b;

    /* The library must not mind either. */
    (void)setlocale(LC_ALL, "");
    fesetround(FE_UPWARD);

    list_types();
    const kp_region *body = start_function(ir, &b);
    for (kp_kind kind = KP_KIND_FOREIGN + 1; kind < kp_kind_limit(); kind++) {
        /* The rest of the table is on tensors, and has tests of its own. */
        if (kind == kp_kind_named("stablehlo.constant"))
            break;
        if (strcmp(what, "names") == 0)
            kp_text_format(text, "%s\n", kp_kind_name(kind));
        else if (!wants_constants)
            try_kind(kind, b, body);
    }
    if (wants_constants)
        add_constants(b);
    if (!kp_text_size(text))
        kp_ir_print(ir, 0, text);
    printf("%s", kp_text_data(text));

    bool failed = wants_constants && !keeps_bits(text);
    kp_text_free(text);
    kp_ir_free(ir);
    return failed;
}
