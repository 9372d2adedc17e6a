/* Reads an imported op by following its syntax. */
#include "mlir/read.h"

enum { MOST_SEGMENTS = 16, LONGEST_PART = 47 };

static const mlir_op *const tables[] = {mlir_memref_ops,   mlir_arith_ops,  mlir_gpu_ops,
                                        mlir_flow_ops,     mlir_affine_ops, mlir_vector_ops,
                                        mlir_transfer_ops, mlir_view_ops,   mlir_symbol_ops,
                                        mlir_warp_ops,     mlir_matrix_ops, mlir_reduce_ops};

/* The first op whose name starts with the text, and then has the byte `next`. */
static const mlir_op *find_by_start(const char *text, size_t length, char next)
{
    for (size_t i = 0; i < KP_COUNT_OF(tables); i++) {
        for (const mlir_op *row = tables[i]; row->name; row++) {
            if (strncmp(row->name, text, length) == 0 && row->name[length] == next)
                return row;
        }
    }
    return NULL;
}

const mlir_op *mlir_find_op(const char *name, size_t length)
{
    return find_by_start(name, length, '\0');
}

bool mlir_knows_dialect(const char *name)
{
    return find_by_start(name, strcspn(name, "."), '.') != NULL;
}

kp_parser mlir_text_parser(kp_ir *ir, const char *text)
{
    kp_parser p = {.text = text, .end = text + strlen(text), .cursor = {text, text, 1}, .ir = ir};

    p.arena = ir->arena;
    return p;
}

void mlir_read_operand(mlir_reader *r, uint32_t segment)
{
    kp_parse_operand(r->p, r->op);
    KP_PUSH(r->segments, (uint8_t)segment);
}

kp_type mlir_last_type(const mlir_reader *r)
{
    return r->p->failed ? 0 : kp_operand(r->op, r->op->operand_count - 1)->type;
}

static kp_type first_type(const mlir_reader *r, uint32_t segment)
{
    for (uint32_t i = 0; i < kp_array_count(r->segments) && !r->p->failed; i++) {
        if (r->segments[i] == segment)
            return kp_operand(r->op, i)->type;
    }
    return KP_I64;
}

static void read_types(mlir_reader *r, uint32_t segment, uint32_t first)
{
    bool is_first = true;

    for (uint32_t i = first; i < kp_array_count(r->segments); i++) {
        if (r->segments[i] != segment)
            continue;
        if (!is_first)
            kp_parse_expect(r->p, ",");
        kp_parse_operand_type(r->p, r->op, i);
        is_first = false;
    }
}

static void read_operands(mlir_reader *r, uint32_t segment, bool with_types)
{
    for (bool more = kp_parse_peek(r->p) == '%'; more; more = kp_parse_accept(r->p, ",")) {
        mlir_read_operand(r, segment);
        if (!with_types)
            continue;
        kp_parse_expect(r->p, ":");
        kp_parse_operand_type(r->p, r->op, r->op->operand_count - 1);
    }
}

void mlir_read_argument(mlir_reader *r, kp_type type)
{
    KP_PUSH(r->names, kp_parse_name(r->p, '%'));
    KP_PUSH(r->types, type);
}

void mlir_read_counters(mlir_reader *r)
{
    kp_parse_expect(r->p, "(");
    for (bool more = kp_parse_peek(r->p) != ')'; more; more = kp_parse_accept(r->p, ","))
        mlir_read_argument(r, KP_I64);
    kp_parse_expect(r->p, ")");
}

uint32_t mlir_read_typed_arguments(mlir_reader *r)
{
    kp_parser *p = r->p;
    uint32_t count = 0;

    kp_parse_expect(p, "(");
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
        KP_PUSH(r->names, kp_parse_name(p, '%'));
        kp_parse_expect(p, ":");
        KP_PUSH(r->types, kp_parse_type(p));
        kp_parse_attributes(p, &(kp_attributes){.ir = p->ir}, NULL);
        kp_parse_location(p, &(kp_location){0});
        count++;
    }
    kp_parse_expect(p, ")");
    return count;
}

static void read_region(mlir_reader *r)
{
    kp_region *region = kp_op_add_region(r->op);

    for (size_t i = 0; i < kp_array_count(r->types); i++)
        kp_region_add_argument(region, r->types[i]);
    kp_parse_region(r->p, region, r->names);
    kp_array_free(r->names);
    kp_array_free(r->types);
    r->names = NULL;
    r->types = NULL;
}

static int64_t read_integer(kp_parser *p)
{
    if (kp_parse_accept(p, "true"))
        return 1;
    return kp_parse_accept(p, "false") ? 0 : kp_parse_integer(p, 64);
}

static void read_list(kp_parser *p, int64_t **numbers, bool is_inner)
{
    kp_parse_expect(p, "[");
    for (bool more = kp_parse_peek(p) != ']'; more; more = kp_parse_accept(p, ",")) {
        if (kp_parse_peek(p) == '[' && !is_inner) {
            read_list(p, numbers, true);
            KP_PUSH(*numbers, MLIR_GROUP_END);
            continue;
        }
        KP_PUSH(*numbers, read_integer(p));
        if (kp_parse_accept(p, ":"))
            kp_parse_type(p);
    }
    kp_parse_expect(p, "]");
}

void mlir_read_integers(kp_parser *p, int64_t **numbers)
{
    read_list(p, numbers, false);
}

void mlir_set_integers(kp_op *op, const char *name, int64_t *numbers)
{
    kp_attribute_set_ints(&op->attributes, name, numbers, kp_array_count(numbers));
    kp_array_free(numbers);
}

static void read_mixed(mlir_reader *r, uint32_t segment, int64_t **numbers)
{
    kp_parser *p = r->p;
    const char *closing = kp_parse_peek(p) == '(' ? ")" : "]";

    kp_parse_expect(p, *closing == ')' ? "(" : "[");
    for (bool more = kp_parse_peek(p) != *closing; more; more = kp_parse_accept(p, ",")) {
        bool is_operand = kp_parse_peek(p) == '%';
        if (is_operand)
            mlir_read_operand(r, segment);
        KP_PUSH(*numbers, is_operand ? KP_DYNAMIC : kp_parse_integer(p, 64));
    }
    kp_parse_expect(p, closing);
}

char *mlir_read_symbol(kp_parser *p)
{
    char *path = kp_format("%s", kp_parse_symbol(p));

    for (int depth = 0; depth < KP_MAX_NESTING && kp_parse_accept(p, "::"); depth++) {
        char *longer = kp_format("%s::%s", path, kp_parse_symbol(p));
        kp_free(path);
        path = longer;
    }
    return path;
}

/* A successor is kept as the place of its label in the text. */
static void read_label(kp_parser *p, int64_t **places)
{
    KP_PUSH(*places, kp_parse_name(p, '^').start - p->text);
}

void kp_mlir_parse_successors(kp_parser *p, kp_op *op)
{
    int64_t *places = NULL;

    if (!kp_parse_accept(p, "["))
        return;
    do
        read_label(p, &places);
    while (kp_parse_accept(p, ","));
    kp_parse_expect(p, "]");
    mlir_set_integers(op, "^", places);
}

static void read_successor(mlir_reader *r, uint32_t segment)
{
    uint32_t first = r->op->operand_count;

    read_label(r->p, &r->successors);
    if (!kp_parse_accept(r->p, "("))
        return;
    read_operands(r, segment, false);
    kp_parse_expect(r->p, ":");
    read_types(r, segment, first);
    kp_parse_expect(r->p, ")");
}

static void read_map_operands(mlir_reader *r, uint32_t segment)
{
    mlir_read(r, "(");
    read_operands(r, segment, false);
    mlir_read(r, ")");
    if (!kp_parse_accept(r->p, "["))
        return;
    read_operands(r, segment, false);
    mlir_read(r, "]");
}

static void read_attribute(mlir_reader *r, char letter, uint32_t segment, const char *name)
{
    kp_parser *p = r->p;
    kp_attributes *attributes = &r->op->attributes;
    int64_t *numbers = NULL;
    char *symbol;

    switch (letter) {
    case 'u':
        kp_attribute_set_unit(attributes, name);
        return;
    case 'w':
        kp_attribute_set_string(attributes, name, kp_parse_word_or_string(p));
        return;
    case 'n':
        kp_attribute_set_int(attributes, name, read_integer(p));
        return;
    case 'q':
        kp_attribute_set_string(attributes, name, kp_parse_string(p));
        return;
    case 's':
        symbol = mlir_read_symbol(p);
        kp_attribute_set_string(attributes, name, symbol);
        kp_free(symbol);
        return;
    case 'l':
        mlir_read_integers(p, &numbers);
        break;
    case 'm':
        read_mixed(r, segment, &numbers);
        break;
    case 'M':
        mlir_read_map(p, &numbers);
        break;
    default:
        kp_parse_expect(p, "[");
        mlir_read_expressions(r, segment, &numbers);
        kp_parse_expect(p, "]");
    }
    mlir_set_integers(r->op, name, numbers);
}

static void read_async(mlir_reader *r)
{
    const kp_description token = {.family = KP_FAMILY_FOREIGN, .text = "!gpu.async.token"};

    if (kp_parse_accept(r->p, "async"))
        kp_op_add_result(r->op, kp_type_describe(r->p->ir, &token));
    mlir_read(r, "{ [ *0 ] }");
}

static void read_result(mlir_reader *r, char letter, uint32_t segment)
{
    kp_type type = letter == 'r' ? kp_parse_type(r->p) : first_type(r, segment);
    const kp_description *memref = kp_type_of_family(type, KP_FAMILY_MEMREF);

    if (letter == 'e' && memref)
        type = memref->element;
    kp_op_add_result(r->op, letter == 'i' ? KP_I64 : letter == 'b' ? KP_I1 : type);
}

static void read_special(mlir_reader *r, char letter, uint32_t segment)
{
    kp_parser *p = r->p;
    bool has_brackets = kp_parse_peek(p) == '(';

    switch (letter) {
    case 't':
        read_types(r, segment, 0);
        break;
    case 'T':
        kp_parse_type(p);
        break;
    case 'p':
        read_operands(r, segment, true);
        break;
    case '^':
        read_successor(r, segment);
        break;
    case 'o':
        read_map_operands(r, segment);
        break;
    case 'R':
        do
            kp_parse_result_types(p, r->op);
        while (!has_brackets && kp_parse_accept(p, ","));
        break;
    case 'y':
        read_async(r);
        break;
    case 'g':
        read_region(r);
        break;
    case 'a':
    case 'A':
        if (letter == 'a' || kp_parse_accept(p, "attributes"))
            kp_parse_attributes(p, &r->op->attributes, NULL);
        break;
    case 'f':
        if (kp_parse_accept(p, "fastmath"))
            r->op->flags |= kp_parse_flags(p, KP_FLOAT_FLAGS);
        break;
    default:
        read_result(r, letter, segment);
    }
}

static uint32_t segment_of(char digit)
{
    return kp_is_digit(digit) ? (uint32_t)(digit - '0') : (uint32_t)(digit - 'a' + 10);
}

static void read_part(mlir_reader *r, const char *part)
{
    if (*part == '%')
        mlir_read_operand(r, segment_of(part[1]));
    else if (*part == '*')
        read_operands(r, segment_of(part[1]), false);
    else if (*part != '$')
        kp_parse_expect(r->p, part);
    else if (strchr(part, ':'))
        read_attribute(r, part[1], segment_of(part[2]), strchr(part, ':') + 1);
    else
        read_special(r, part[1], segment_of(part[2]));
}

static const char *take_part(const char *syntax, char part[LONGEST_PART + 1])
{
    size_t length = strcspn(syntax, " ");

    memcpy(part, syntax, length);
    part[length] = '\0';
    return syntax + length + (syntax[length] == ' ');
}

/* Reads the first part of a group, if it comes next. */
static bool starts_group(mlir_reader *r, const char *part)
{
    char next = kp_parse_peek(r->p);

    if (!strchr("%*$", *part))
        return kp_parse_accept(r->p, part);

    bool comes_next = *part != '$'     ? next == '%'
                      : part[1] == 'q' ? next == '"'
                      : part[1] == 's' ? next == '@'
                                       : kp_starts_word(next);
    if (comes_next)
        read_part(r, part);
    return comes_next;
}

void mlir_read(mlir_reader *r, const char *syntax)
{
    char part[LONGEST_PART + 1];

    for (uint32_t skipping = 0; *syntax && !r->p->failed;) {
        syntax = take_part(syntax, part);
        if (*part == '}') {
            skipping -= skipping > 0;
        } else if (skipping) {
            skipping += *part == '{';
        } else if (*part == '{') {
            syntax = take_part(syntax, part);
            skipping = !starts_group(r, part);
        } else {
            read_part(r, part);
        }
    }
}

static void sort_operands(const mlir_reader *r)
{
    int64_t sizes[MOST_SEGMENTS] = {0};
    kp_value **sorted = NULL;

    for (uint32_t segment = 0; segment < MOST_SEGMENTS; segment++) {
        for (uint32_t i = 0; i < kp_array_count(r->segments); i++) {
            if (r->segments[i] != segment)
                continue;
            KP_PUSH(sorted, kp_operand(r->op, i));
            sizes[segment]++;
        }
    }
    for (uint32_t i = 0; i < kp_array_count(sorted); i++)
        kp_op_set_operand(r->op, i, sorted[i]);
    kp_attribute_set_ints(&r->op->attributes, "operandSegmentSizes", sizes, MOST_SEGMENTS);
    kp_array_free(sorted);
}

/* The IR's types keep no sign, but printing needs it. */
static void note_sign(const kp_parser *p, kp_op *op, const char *start)
{
    const char *end = p->cursor.at;

    if (p->failed || !mlir_is(op, "vector.print") || !op->operand_count)
        return;
    for (const char *at = strchr(start, ':'); at && at < end; at++) {
        bool starts_type = strchr(" :(<x", *at) != NULL;
        if (*at == '/')
            return;
        if (starts_type && (strncmp(at + 1, "index", 5) == 0 || strncmp(at + 1, "ui", 2) == 0))
            kp_attribute_set_unit(&op->attributes, "unsigned");
    }
}

bool kp_mlir_parse_custom(kp_parser *p, kp_op *op)
{
    kp_span word = kp_parse_peek_word(p);
    const mlir_op *row = mlir_find_op(word.start, word.length);
    mlir_reader r = {.p = p, .op = op};

    if (!row)
        return false;
    kp_op_set_symbol(op, row->name);
    kp_parse_advance(p, word.length);
    mlir_read(&r, row->syntax);
    if (row->read && !p->failed)
        row->read(&r);
    if (!p->failed)
        sort_operands(&r);
    if (r.successors)
        mlir_set_integers(op, "^", r.successors);
    note_sign(p, op, word.start);
    kp_array_free(r.segments);
    kp_array_free(r.names);
    kp_array_free(r.types);
    return true;
}

kp_region *kp_mlir_add_block(kp_region *region, kp_span label)
{
    kp_op *block = kp_build_op(&(kp_builder){.region = region}, KP_OP_FOREIGN, 0, NULL);
    char *name = kp_format("%.*s", (int)label.length, label.start);

    kp_op_set_symbol(block, name);
    kp_free(name);
    return kp_op_add_region(block);
}

bool kp_mlir_lacks_place(const kp_op *op)
{
    return op->kind == KP_OP_FOREIGN && op->symbol && !kp_location_line(op->location) &&
           (op->region_count || mlir_knows_dialect(op->symbol));
}

void kp_mlir_finish_generic(kp_parser *p, kp_op *op, const char *start)
{
    if (!p->failed)
        mlir_read_properties(p, op, start);
    note_sign(p, op, start);
}
