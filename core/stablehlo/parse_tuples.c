/* Replaces each tuple by its elements, in signatures too, so that the IR needs no such type. */
#include "stablehlo/parse.h"

enum { DEEPEST_TUPLE = 64 };

typedef struct leaves {
    kp_value **at;
    size_t count;
} leaves;

typedef struct flattener {
    kp_parser *p;
    kp_map *leaves; /* of each tuple */
} flattener;

static bool is_tuple(kp_type type)
{
    const kp_description *foreign = kp_type_of_family(type, KP_FAMILY_FOREIGN);
    return foreign && strncmp(foreign->text, "tuple<", strlen("tuple<")) == 0;
}

static void fail(flattener *f, const kp_op *op, const char *message)
{
    kp_op_fail(op, f->p->error, KP_ERROR_INVALID, "%s", message);
    f->p->failed = true;
}

/* A growing array with the types in a tuple, which the parser has kept as text. */
static kp_type *members_of(flattener *f, const kp_op *op, kp_type tuple)
{
    const char *text = kp_type_description(tuple)->text;
    kp_parser inner = *f->p;
    kp_type *types = NULL;

    /* Aliases are looked up in the file. */
    kp_parse_find_alias(f->p, (kp_span){"", 0});
    inner.aliases = f->p->aliases;
    inner.error = NULL;
    inner.text = text;
    inner.end = text + strlen(text);
    inner.cursor = (kp_cursor){text, text, 1};
    kp_parse_pattern(&inner, NULL, "tuple <");
    for (bool more = kp_parse_peek(&inner) != '>'; more; more = kp_parse_accept(&inner, ","))
        KP_PUSH(types, kp_parse_type(&inner));
    kp_parse_expect(&inner, ">");
    if (inner.failed)
        fail(f, op, "a tuple's type is malformed");
    return types;
}

static void list_leaf_types(flattener *f, const kp_op *op, kp_type type, int depth, kp_type **out)
{
    if (!is_tuple(type)) {
        KP_PUSH(*out, type);
        return;
    }
    if (depth == DEEPEST_TUPLE || kp_array_count(*out) > UINT16_MAX)
        fail(f, op, "a tuple's type is too large");

    kp_type *members = members_of(f, op, type);
    for (size_t i = 0; i < kp_array_count(members) && !f->p->failed; i++)
        list_leaf_types(f, op, members[i], depth + 1, out);
    kp_array_free(members);
}

static void note_leaves(flattener *f, const kp_value *tuple, kp_value *const *values, size_t count)
{
    leaves *entry = kp_arena_allocate(f->p->arena, 1, sizeof *entry);

    *entry = (leaves){kp_arena_allocate(f->p->arena, count, sizeof(kp_value *)), count};
    for (size_t i = 0; i < count; i++)
        entry->at[i] = values[i];
    kp_map_set(f->leaves, tuple, entry);
}

/* The region's arguments; with no region, the op's results. */
static void flatten_definitions(flattener *f, kp_op *op, kp_region *region)
{
    kp_value ***list = region ? &region->arguments : &op->results;
    uint32_t *count = region ? &region->argument_count : &op->result_count;
    kp_value **old = *list;
    uint32_t old_count = *count;

    *list = NULL;
    *count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        uint32_t first = *count;
        kp_type *types = NULL;
        list_leaf_types(f, op, old[i]->type, 0, &types);
        for (size_t j = 0; j < kp_array_count(types); j++)
            region ? kp_region_add_argument(region, types[j]) : kp_op_add_result(op, types[j]);
        kp_array_free(types);
        if (is_tuple(old[i]->type)) {
            note_leaves(f, old[i], *count > first ? *list + first : NULL, *count - first);
        } else if (*list) {
            old[i]->index = first;
            (*list)[first] = old[i];
        }
    }
}

/* A growing array. */
static kp_value **flat_operands(const flattener *f, const kp_op *op)
{
    kp_value **values = NULL;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        const leaves *parts = kp_map_get(f->leaves, kp_operand(op, i));
        for (size_t j = 0; j < (parts ? parts->count : 1); j++)
            KP_PUSH(values, parts ? parts->at[j] : kp_operand(op, i));
    }
    return values;
}

static void dissolve_tuple(flattener *f, kp_op *op, const kp_type *members, kp_value **values)
{
    bool matches = kp_array_count(members) == op->operand_count;

    for (uint32_t i = 0; matches && i < op->operand_count; i++)
        matches = members[i] == kp_operand(op, i)->type ||
                  (is_tuple(members[i]) && is_tuple(kp_operand(op, i)->type));
    if (matches)
        note_leaves(f, op->results[0], values, kp_array_count(values));
    else
        fail(f, op, "'stablehlo.tuple' needs an operand like each element of its result");
}

static void dissolve_element(flattener *f, kp_op *op, const kp_type *members, kp_value **values)
{
    uint64_t index = (uint64_t)kp_attribute_int(&op->attributes, "index", -1);
    kp_type *types = NULL;
    size_t first = 0;

    for (uint64_t i = 0; i <= index && i < kp_array_count(members); i++) {
        first = kp_array_count(types);
        list_leaf_types(f, op, members[i], 0, &types);
    }

    kp_value *result = op->results[0];
    if (index >= kp_array_count(members) || kp_array_count(types) > kp_array_count(values) ||
        (members[index] != result->type && !(is_tuple(members[index]) && is_tuple(result->type))))
        fail(f, op, "'stablehlo.get_tuple_element' finds no element of that index and type");
    else if (is_tuple(result->type))
        note_leaves(f, result, values ? values + first : NULL, kp_array_count(types) - first);
    else if (values)
        kp_value_replace_uses(result, values[first]);
    kp_array_free(types);
}

static void dissolve(flattener *f, kp_op *op, kp_value **values)
{
    bool builds = kp_op_is(op, "stablehlo.tuple");
    bool is_whole = op->result_count == 1 && (builds || op->operand_count == 1);
    kp_type tuple = !is_whole ? 0 : builds ? op->results[0]->type : kp_operand(op, 0)->type;

    if (!is_tuple(tuple)) {
        fail(f, op, "this op needs one tuple and one result");
        return;
    }
    kp_type *members = members_of(f, op, tuple);
    (builds ? dissolve_tuple : dissolve_element)(f, op, members, values);
    kp_array_free(members);
    kp_op_erase(op);
}

static void flatten_region(flattener *f, kp_region *region)
{
    KP_EACH_OP (op, region) {
        if (f->p->failed)
            return;
        kp_value **values = flat_operands(f, op);
        if (kp_op_is(op, "stablehlo.tuple") || kp_op_is(op, "stablehlo.get_tuple_element")) {
            dissolve(f, op, values);
            kp_array_free(values);
            continue;
        }
        while (op->operand_count)
            kp_op_remove_operand(op, op->operand_count - 1);
        for (size_t i = 0; i < kp_array_count(values); i++)
            kp_op_add_operand(op, values[i]);
        kp_array_free(values);
        flatten_definitions(f, op, NULL);
        for (uint32_t i = 0; i < op->region_count; i++) {
            flatten_definitions(f, op, op->regions[i]);
            flatten_region(f, op->regions[i]);
        }
    }
}

static bool mentions_tuple(kp_op *op, void *data)
{
    bool found = op->kind == KP_OP_FOREIGN && op->symbol && strstr(op->symbol, "tuple");

    (void)data;
    for (uint32_t i = 0; i < op->result_count; i++)
        found |= is_tuple(op->results[i]->type);
    for (uint32_t i = 0; op->region_count && i < op->regions[0]->argument_count; i++)
        found |= is_tuple(op->regions[0]->arguments[i]->type);
    return found;
}

void kp_flatten_tuples(kp_parser *p)
{
    if (p->failed || !kp_region_walk(&p->ir->body, mentions_tuple, NULL))
        return;

    flattener f = {p, kp_map_create()};
    flatten_region(&f, &p->ir->body);
    kp_map_free(f.leaves);
}
