/* Checks an op's operand and result types against the signature that op_table.h explains. */
#include "ir/verify.h"

#include <kernpipe/matrix.h>

static const char *const form_signatures[] = {
    [KP_FORM_GLOBAL] = ":",
    [KP_FORM_BARE] = ":",
    [KP_FORM_CONSTANT] = ":n",
    [KP_FORM_INT_UNARY] = "i:i",
    [KP_FORM_INT_BINARY] = "ii:i",
    [KP_FORM_INT_INTRINSIC] = "i:i",
    [KP_FORM_INT_COMPARE] = "ii:b",
    [KP_FORM_SELECT] = "~baa:a",
    [KP_FORM_FLOAT_UNARY] = "f:f",
    [KP_FORM_FLOAT_BINARY] = "ff:f",
    [KP_FORM_FLOAT_TERNARY] = "fff:f",
    [KP_FORM_FLOAT_INTRINSIC] = "fff:f",
    [KP_FORM_FLOAT_COMPARE] = "ff:b",
    [KP_FORM_ADDRESS] = "~p~k:p",
    [KP_FORM_LOAD] = "p:~m",
    [KP_FORM_STORE] = "~mp:",
    [KP_FORM_ATOMIC] = "pm:m",
    [KP_FORM_BROADCAST] = "a:A",
    [KP_FORM_EXTRACT] = "Aw:a",
    [KP_FORM_INSERT] = "Aaw:A",
    [KP_FORM_REARRANGE] = "AA:~A",
};

enum {
    I1 = 1 << 0,
    SMALL_INT = 1 << 1,
    I32 = 1 << 2,
    I64 = 1 << 3,
    F32 = 1 << 4,
    OTHER_FLOAT = 1 << 5,
    SHARED = 1 << 6,
    CONSTANT = 1 << 7,
    PRIVATE = 1 << 8,
    OTHER_POINTER = 1 << 9,
    MATRIX = 1 << 12,
    INT = I1 | SMALL_INT | I32 | I64,
    FLOAT = F32 | OTHER_FLOAT,
    POINTER = SHARED | CONSTANT | PRIVATE | OTHER_POINTER,
    ANY = INT | FLOAT | POINTER,
    LETTERS = 32,
};

/* A letter's number, whatever its case. */
#define LETTER(character) ((character) & (LETTERS - 1))

static const struct {
    uint32_t classes;
    const char *description;
} letters[LETTERS] = {
    [LETTER('a')] = {ANY | MATRIX, "any type"},
    [LETTER('b')] = {I1, "i1"},
    [LETTER('c')] = {CONSTANT, "a constant-space pointer"},
    [LETTER('f')] = {FLOAT, "a float"},
    [LETTER('g')] = {FLOAT, "a float"},
    [LETTER('h')] = {I32 | F32, "i32 or f32"},
    [LETTER('i')] = {INT, "an integer"},
    [LETTER('j')] = {INT, "an integer"},
    [LETTER('k')] = {I32 | I64, "i32 or i64"},
    [LETTER('l')] = {I64, "i64"},
    [LETTER('m')] = {ANY & ~I1, "a type that memory can hold"},
    [LETTER('n')] = {INT | FLOAT, "an integer or a float"},
    [LETTER('o')] = {PRIVATE, "a private pointer"},
    [LETTER('p')] = {POINTER, "a pointer"},
    [LETTER('q')] = {POINTER, "a pointer"},
    [LETTER('s')] = {SHARED, "a shared pointer"},
    [LETTER('u')] = {INT | FLOAT, "an integer or a float"},
    [LETTER('w')] = {I32, "i32"},
};

typedef struct matcher {
    const kp_op *op;
    kp_error **error;
    const char *next;
    bool is_lanewise;
    bool has_lanes;
    uint32_t lanes;
    uint32_t bound_letters;
    kp_type *elements; /* by letter, where it is bound */
} matcher;

static uint32_t pointer_class(uint32_t space)
{
    switch (space) {
    case KP_SPACE_GENERIC:
    case KP_SPACE_GLOBAL:
        return OTHER_POINTER;
    case KP_SPACE_SHARED:
        return SHARED;
    case KP_SPACE_CONSTANT:
        return CONSTANT;
    case KP_SPACE_PRIVATE:
        return PRIVATE;
    default:
        return 0;
    }
}

static uint32_t class_of(kp_type element)
{
    if (kp_type_is_matrix(element))
        return MATRIX;
    switch (element) {
    case KP_I1:
        return I1;
    case KP_I8:
    case KP_I16:
        return SMALL_INT;
    case KP_I32:
        return I32;
    case KP_I64:
        return I64;
    case KP_F32:
        return F32;
    case KP_F16:
    case KP_BF16:
    case KP_F64:
        return OTHER_FLOAT;
    default:
        return kp_type_is_pointer(element) ? pointer_class(kp_type_space(element)) : 0;
    }
}

static bool is_valid_tensor(const kp_description *tensor)
{
    int64_t room = KP_MAX_OBJECT_BYTES / kp_type_bytes(tensor->element);

    if (tensor->rank > KP_MAX_RANK || *tensor->text || !(class_of(tensor->element) & (INT | FLOAT)))
        return false;
    for (uint32_t i = 0; i < tensor->rank; i++) {
        if (tensor->shape[i] < 0 || tensor->shape[i] > room)
            return false;
        room /= tensor->shape[i] ? tensor->shape[i] : 1;
    }
    return true;
}

bool kp_type_is_valid(kp_type type)
{
    const kp_description *tensor = kp_type_of_family(type, KP_FAMILY_TENSOR);
    uint32_t lanes = kp_type_lanes(type);

    if (tensor)
        return is_valid_tensor(tensor);
    if (kp_type_is_matrix(kp_type_element(type)))
        return !lanes;
    return class_of(kp_type_element(type)) && lanes <= KP_MAX_LANES &&
           type == kp_type_vector(type, lanes);
}

static bool reject(const matcher *m, const char *what, uint32_t index, const char *wanted,
                   kp_type type)
{
    kp_text *found = kp_text_create();

    kp_type_print(type, found);
    kp_op_reject(m->op, m->error, "needs %s %u to be %s, not %s", what, index, wanted,
                 kp_text_data(found));
    kp_text_free(found);
    return false;
}

static bool match(matcher *m, const char *what, uint32_t index, kp_type type)
{
    bool is_free = *m->next == '~';
    m->next += is_free;
    bool is_capital = *m->next < 'a';
    int letter = LETTER(*m->next++);
    kp_type element = kp_type_element(type);
    uint32_t lanes = kp_type_lanes(type);

    if (!(class_of(element) & letters[letter].classes))
        return reject(m, what, index, letters[letter].description, type);
    if (is_capital && !lanes)
        return reject(m, what, index, "a vector", type);
    if (!is_capital && !is_free && !m->is_lanewise && lanes)
        return reject(m, what, index, "a scalar", type);

    if (m->bound_letters & 1u << letter)
        element = m->elements[letter];
    m->bound_letters |= 1u << letter;
    m->elements[letter] = element;
    if (!is_free && (is_capital || m->is_lanewise)) {
        lanes = m->has_lanes ? m->lanes : lanes;
        m->has_lanes = true;
        m->lanes = lanes;
    }
    kp_type wanted = kp_type_vector(element, lanes);
    return type == wanted || kp_op_reject_type(m->op, m->error, what, index, wanted, type);
}

static bool has_count(const matcher *m, const char *what, uint32_t count)
{
    uint32_t wanted = 0;

    for (const char *at = m->next; *at >= 'A'; at++)
        wanted += *at != '~';
    return count == wanted || kp_op_reject(m->op, m->error, "needs %u %s%s, not %u", wanted, what,
                                           wanted == 1 ? "" : "s", count);
}

static bool compare_widths(const matcher *m, char relation)
{
    kp_type result = m->op->results[0]->type;
    uint32_t from = kp_type_bits(kp_operand(m->op, 0)->type);
    uint32_t to = kp_type_bits(result);

    if (relation == '<')
        return from < to || reject(m, "result", 0, "wider than the operand", result);
    if (relation == '>')
        return from > to || reject(m, "result", 0, "narrower than the operand", result);
    return from == to || reject(m, "result", 0, "as wide as the operand", result);
}

bool kp_op_verify_signature(const kp_op *op, kp_error **error)
{
    const kp_op_info *info = &kp_op_table[op->kind];
    kp_type elements[LETTERS];
    matcher m = {.op = op, .error = error, .next = info->signature, .elements = elements};

    if (!m.next && info->form < KP_COUNT_OF(form_signatures))
        m.next = form_signatures[info->form];
    if (!m.next)
        return true;
    m.is_lanewise = kp_has_trait(op, KP_TRAIT_LANEWISE | KP_TRAIT_HINT);

    if (!has_count(&m, "operand", op->operand_count))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!match(&m, "operand", i, kp_operand(op, i)->type))
            return false;
    }
    char relation = *m.next++;
    if (!has_count(&m, "result", op->result_count))
        return false;
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (!match(&m, "result", i, op->results[i]->type))
            return false;
    }
    return relation == ':' || compare_widths(&m, relation);
}
