/* The matrix type, its text, and the shapes that a target declares.
 *
 * The handle fits the 16 bits of an element type, so passes take a matrix for an opaque scalar. */
#include "matrix/matrix.h"
#include "text/syntax.h"

#include <stdlib.h>
#include <string.h>

enum { MATRIX = 0x81, ELEMENT_MASK = 0x7f, ROWS_SHIFT = 8, COLUMNS_SHIFT = 10, USE_SHIFT = 12 };
enum { SHORTEST_SIDE = 8, LONGEST_SIDE = 64, FIELD_MASK = 3 };

static const char *const use_names[KP_MATRIX_USES] = {"a", "b", "accumulator"};

static bool is_side(uint32_t side)
{
    return side >= SHORTEST_SIDE && side <= LONGEST_SIDE && (side & (side - 1)) == 0;
}

static kp_type side_field(uint32_t side)
{
    return (kp_type)__builtin_ctz(side / SHORTEST_SIDE);
}

kp_type kp_type_matrix(uint32_t rows, uint32_t columns, kp_type element, uint32_t use)
{
    bool is_element = element == KP_I8 || element == KP_I32 || element == KP_F16 ||
                      element == KP_BF16 || element == KP_F32;

    if (!is_side(rows) || !is_side(columns) || !is_element || use >= KP_MATRIX_USES)
        return 0;
    return MATRIX | element | side_field(rows) << ROWS_SHIFT |
           side_field(columns) << COLUMNS_SHIFT | (kp_type)use << USE_SHIFT;
}

bool kp_type_is_matrix(kp_type type)
{
    return (type & MATRIX) == MATRIX &&
           type == kp_type_matrix(kp_matrix_rows(type), kp_matrix_columns(type),
                                  kp_matrix_element(type), kp_matrix_use(type));
}

uint32_t kp_matrix_rows(kp_type type)
{
    return SHORTEST_SIDE << (type >> ROWS_SHIFT & FIELD_MASK);
}

uint32_t kp_matrix_columns(kp_type type)
{
    return SHORTEST_SIDE << (type >> COLUMNS_SHIFT & FIELD_MASK);
}

kp_type kp_matrix_element(kp_type type)
{
    return type & ELEMENT_MASK;
}

uint32_t kp_matrix_use(kp_type type)
{
    return type >> USE_SHIFT & FIELD_MASK;
}

uint32_t kp_matrix_length(kp_type type)
{
    return kp_matrix_rows(type) * kp_matrix_columns(type) / KP_WARP_SIZE;
}

static void print_sides(kp_type type, kp_text *out)
{
    kp_text_format(out, "%ux%ux%s", kp_matrix_rows(type), kp_matrix_columns(type),
                   kp_scalar_name(kp_matrix_element(type)));
}

void kp_matrix_print(kp_type type, kp_text *out)
{
    kp_text_add(out, "!kp.matrix<");
    print_sides(type, out);
    kp_text_format(out, ", %s>", use_names[kp_matrix_use(type)]);
}

static bool skip(const char **text, const char *word)
{
    *text += strspn(*text, " \t");
    if (strncmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    return true;
}

static uint32_t read_side(const char **text)
{
    char *end;
    unsigned long side = strtoul(*text, &end, 10);

    *text = end;
    return skip(text, "x") && side <= LONGEST_SIDE ? (uint32_t)side : 0;
}

static kp_type read_sides(const char *text, uint32_t use)
{
    uint32_t rows = read_side(&text);
    uint32_t columns = read_side(&text);

    text += strspn(text, " \t");
    return kp_type_matrix(rows, columns, kp_scalar_named(text, strcspn(text, ", \t")), use);
}

kp_type kp_matrix_named(const char *text)
{
    if (!skip(&text, "!kp.matrix<"))
        return 0;
    for (uint32_t use = 0; use < KP_MATRIX_USES; use++) {
        const char *rest = text + strcspn(text, ",");
        if (skip(&rest, ",") && skip(&rest, use_names[use]) && skip(&rest, ">"))
            return read_sides(text, use);
    }
    return 0;
}

kp_type kp_fragment_type(const kp_op *op, uint32_t use)
{
    const char *text =
        use < KP_MATRIX_USES ? kp_attribute_bytes(&op->attributes, use_names[use], NULL) : NULL;
    return text ? read_sides(text, use) : 0;
}

void kp_fragment_set_type(kp_op *op, kp_type tile)
{
    kp_text *text = kp_text_create();

    print_sides(tile, text);
    kp_attribute_set_string(&op->attributes, use_names[kp_matrix_use(tile)], kp_text_data(text));
    kp_text_free(text);
}

const kp_matrix_shape *const *kp_target_shapes(const kp_target *target)
{
    static const kp_matrix_shape *const none[] = {NULL};
    return target && KP_HAS_FIELD(target, matrices) && target->matrices ? target->matrices : none;
}

const kp_matrix_shape *kp_target_matrix_shape(const kp_target *target, kp_type input,
                                              kp_type accumulator)
{
    for (const kp_matrix_shape *const *shape = kp_target_shapes(target); *shape; shape++) {
        if ((*shape)->input == input && (*shape)->accumulator == accumulator &&
            !((*shape)->flags & KP_MATRIX_IN_SOFTWARE))
            return *shape;
    }
    return accumulator == KP_F16 ? kp_target_matrix_shape(target, input, KP_F32) : NULL;
}

uint32_t kp_target_matrix_lanes(const kp_target *target)
{
    for (const kp_matrix_shape *const *shape = kp_target_shapes(target); *shape; shape++) {
        if ((*shape)->lanes == 2 * KP_WARP_SIZE)
            return (*shape)->lanes;
    }
    return KP_WARP_SIZE;
}
