/* Checked access to the operands, results and attributes of the op that is being translated. */
#include "mlir/import.h"

void mlir_fail(mlir_importer *m, const char *format, ...)
{
    kp_text *message = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_op_fail(m->op, m->p->error, KP_ERROR_INVALID, "'%s' %s", kp_op_name(m->op),
               kp_text_data(message));
    kp_text_free(message);
    longjmp(m->failure, 1);
}

void mlir_push(mlir_importer *m, mlir_values *list, kp_value *value)
{
    if (!list->count || list->count == kp_ir_capacity(list->count)) {
        kp_value **grown = (kp_value **)kp_arena_allocate(
            m->p->arena, kp_ir_capacity(list->count + 1), sizeof(kp_value *));
        for (uint32_t i = 0; i < list->count; i++)
            grown[i] = list->at[i];
        list->at = grown;
    }
    list->at[list->count++] = value;
}

void mlir_append(mlir_importer *m, mlir_values *list, mlir_values more)
{
    for (uint32_t i = 0; i < more.count; i++)
        mlir_push(m, list, more.at[i]);
}

mlir_values mlir_slice(mlir_importer *m, mlir_values list, uint32_t first, uint32_t count)
{
    mlir_values slice = {0};

    mlir_need(m, first <= list.count && count <= list.count - first, "more values");
    for (uint32_t i = 0; i < count; i++)
        mlir_push(m, &slice, list.at[first + i]);
    return slice;
}

mlir_values mlir_tail(mlir_importer *m, mlir_values list, uint32_t first)
{
    return mlir_slice(m, list, first, list.count - first);
}

kp_type mlir_type(mlir_importer *m, uint32_t operand)
{
    mlir_need(m, operand < m->op->operand_count, "more operands");
    return kp_operand(m->op, operand)->type;
}

kp_type mlir_result_type(mlir_importer *m, uint32_t result)
{
    mlir_need(m, result < m->op->result_count, "more results");
    return m->op->results[result]->type;
}

kp_region *mlir_region(mlir_importer *m, uint32_t region)
{
    mlir_need(m, region < m->op->region_count, "more regions");
    return m->op->regions[region];
}

kp_value *mlir_reach(mlir_importer *m, mlir_scope *owner, kp_value *value)
{
    mlir_scope *scope = m->scope;

    if (scope == owner)
        return value;
    if (kp_defined_by(value, KP_OP_CONSTANT))
        return kp_build_int(&m->b, value->type, value->op->immediate);
    mlir_need(m, scope->outer != NULL, "operands of its own function");

    bool is_kernel = kp_op_is_kernel(scope->function);
    kp_value *parameter = kp_map_get(scope->parameters, value);
    if (!parameter) {
        kp_builder inside = m->b;
        m->scope = scope->outer;
        m->b = scope->outside;
        mlir_push(m, &scope->captured, mlir_reach(m, owner, value));
        m->scope = scope;
        m->b = inside;
        parameter = is_kernel ? mlir_add_kernel_parameter(scope->function, value->type)
                              : kp_region_add_argument(scope->function->regions[0], value->type);
        kp_map_set(scope->parameters, value, parameter);
    }
    return mlir_convert(m, parameter, value->type, false);
}

mlir_values mlir_get(mlir_importer *m, uint32_t operand)
{
    mlir_values values = {0};

    mlir_type(m, operand);
    const mlir_binding *binding = &m->bindings[kp_operand(m->op, operand)->id];
    if (!binding->scope)
        mlir_fail(m, "uses operand %u where it is not defined", operand);
    if (binding->scope == m->scope)
        return binding->values;
    for (uint32_t i = 0; i < binding->values.count; i++)
        mlir_push(m, &values, mlir_reach(m, binding->scope, binding->values.at[i]));
    return values;
}

kp_value *mlir_scalar(mlir_importer *m, uint32_t operand)
{
    mlir_values values = mlir_get(m, operand);

    if (values.count != 1 || values.at[0]->type != mlir_type(m, operand))
        mlir_fail(m, "needs a scalar as operand %u", operand);
    return values.at[0];
}

mlir_values mlir_range(mlir_importer *m, uint32_t first, uint32_t count)
{
    mlir_values values = {0};

    for (uint32_t i = 0; i < count; i++)
        mlir_append(m, &values, mlir_get(m, first + i));
    return values;
}

mlir_values mlir_rest(mlir_importer *m, uint32_t first)
{
    return mlir_range(m, first, m->op->operand_count - first);
}

mlir_values mlir_indices(mlir_importer *m, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (mlir_type(m, first + i) != KP_I64)
            mlir_fail(m, "needs an index as operand %u", first + i);
    }
    return mlir_range(m, first, count);
}

uint32_t mlir_segment_count(mlir_importer *m, uint32_t segment)
{
    mlir_numbers sizes = mlir_list(m, "operandSegmentSizes");

    mlir_need(m, segment < sizes.count && (uint64_t)sizes.at[segment] <= m->op->operand_count,
              "other 'operandSegmentSizes'");
    return (uint32_t)sizes.at[segment];
}

uint32_t mlir_segment_start(mlir_importer *m, uint32_t segment)
{
    uint32_t start = 0;

    for (uint32_t i = 0; i < segment; i++)
        start += mlir_segment_count(m, i);
    return start;
}

mlir_values mlir_segment(mlir_importer *m, uint32_t segment)
{
    return mlir_range(m, mlir_segment_start(m, segment), mlir_segment_count(m, segment));
}

void mlir_bind(mlir_importer *m, kp_value *const *sources, uint32_t count, mlir_values values)
{
    uint32_t next = 0;

    for (uint32_t i = 0; i < count; i++) {
        mlir_numbers parts = mlir_parts(m, sources[i]->type);
        for (uint32_t j = 0; j < parts.count; j++) {
            if (next + j >= values.count || values.at[next + j]->type != (kp_type)parts.at[j])
                mlir_fail(m, "has the wrong type for %s %u", sources[i]->op ? "result" : "argument",
                          sources[i]->index);
        }
        m->bindings[sources[i]->id] =
            (mlir_binding){m->scope, mlir_slice(m, values, next, parts.count)};
        next += parts.count;
    }
    mlir_need(m, next == values.count, "other results or region arguments");
}

void mlir_give(mlir_importer *m, mlir_values values)
{
    mlir_bind(m, m->op->results, m->op->result_count, values);
}

void mlir_give_one(mlir_importer *m, kp_value *value)
{
    mlir_give(m, MLIR_LIST(value));
}

bool mlir_has(const mlir_importer *m, const char *name)
{
    return kp_attribute_has(&m->op->attributes, name);
}

int64_t mlir_number(mlir_importer *m, const char *name)
{
    if (kp_attribute_form(&m->op->attributes, name) != KP_ATTRIBUTE_INT)
        mlir_fail(m, "needs the integer '%s'", name);
    return kp_attribute_int(&m->op->attributes, name, 0);
}

void mlir_return(mlir_importer *m, kp_cursor back)
{
    kp_parse_return(m->p, back);
    if (m->p->failed)
        longjmp(m->failure, 1);
}

mlir_numbers mlir_keep(mlir_importer *m, int64_t *numbers)
{
    uint32_t count = (uint32_t)kp_array_count(numbers);
    int64_t *kept = kp_arena_allocate(m->p->arena, count + 1, sizeof *kept);

    for (uint32_t i = 0; i < count; i++)
        kept[i] = numbers[i];
    kp_array_free(numbers);
    return (mlir_numbers){kept, count};
}

static void read_dense_integers(kp_parser *p, int64_t **numbers)
{
    kp_dense dense;

    kp_parse_dense(p, 0, &dense);
    if (!p->failed) {
        kp_mlir_shape shape = kp_mlir_shape_of(dense.type);
        bool is_tensor = kp_type_is_tensor(dense.type);
        kp_type element = is_tensor ? kp_tensor_element(dense.type) : shape.element;
        uint64_t count = is_tensor ? kp_tensor_count(dense.type) : shape.count;
        for (uint64_t i = 0; i < count && i <= UINT16_MAX; i++)
            KP_PUSH(*numbers,
                    kp_sign_extend(kp_dense_element(&dense, element, i), kp_type_bits(element)));
    }
    kp_free(dense.data);
}

static mlir_numbers read_numbers(mlir_importer *m, const char *name, bool is_map)
{
    size_t count;
    const int64_t *known = kp_attribute_ints(&m->op->attributes, name, &count);
    int64_t *numbers = NULL;
    kp_cursor back;

    if (kp_attribute_form(&m->op->attributes, name) == KP_ATTRIBUTE_INTS)
        return (mlir_numbers){known, (uint32_t)count};
    if (!kp_parse_revisit(m->p, &m->op->attributes, name, &back))
        mlir_fail(m, "needs the attribute '%s'", name);
    if (is_map)
        mlir_read_map(m->p, &numbers);
    else if (kp_parse_peek(m->p) == '[')
        mlir_read_integers(m->p, &numbers);
    else
        read_dense_integers(m->p, &numbers);

    mlir_numbers kept = mlir_keep(m, numbers);
    mlir_return(m, back);
    return kept;
}

mlir_numbers mlir_list(mlir_importer *m, const char *name)
{
    return read_numbers(m, name, false);
}

mlir_numbers mlir_map(mlir_importer *m, const char *name)
{
    mlir_numbers map = read_numbers(m, name, true);

    mlir_need(m, map.count % 2, "an affine map");
    return map;
}

mlir_values mlir_mixed(mlir_importer *m, const char *name, uint32_t *next)
{
    mlir_numbers list = mlir_list(m, name);
    mlir_values values = {0};

    for (uint32_t i = 0; i < list.count; i++) {
        if (list.at[i] == KP_DYNAMIC)
            mlir_append(m, &values, mlir_indices(m, (*next)++, 1));
        else
            mlir_push(m, &values, mlir_index(m, list.at[i]));
    }
    return values;
}

/* In "#gpu<dim x>" and "#vector.kind<add>", it is the last word. */
static const char *read_word(kp_parser *p)
{
    if (kp_parse_peek(p) == '@') {
        char *symbol = mlir_read_symbol(p);
        const char *kept = kp_arena_copy(p->arena, symbol, strlen(symbol));
        kp_free(symbol);
        return kept;
    }

    kp_span value = kp_parse_skip_value(p);
    size_t end = value.length;
    while (end && !kp_continues_word(value.start[end - 1]))
        end--;
    size_t start = end;
    while (start && kp_continues_word(value.start[start - 1]))
        start--;
    return kp_arena_copy(p->arena, value.start + start, end - start);
}

const char *mlir_word(mlir_importer *m, const char *name)
{
    const char *word = kp_attribute_bytes(&m->op->attributes, name, NULL);
    kp_cursor back;

    if (word)
        return word;
    if (!kp_parse_revisit(m->p, &m->op->attributes, name, &back))
        mlir_fail(m, "needs the attribute '%s'", name);
    word = read_word(m->p);
    mlir_return(m, back);
    return word;
}

uint32_t mlir_choice(mlir_importer *m, const char *name, const char *choices)
{
    const char *word = mlir_word(m, name);
    uint32_t number = 0;

    for (const char *at = choices; *at; number++) {
        size_t length = strcspn(at, " ");
        if (strlen(word) == length && memcmp(word, at, length) == 0)
            return number;
        at += length + (at[length] == ' ');
    }
    mlir_fail(m, "does not know '%s'; the choices are: %s", word, choices);
}
