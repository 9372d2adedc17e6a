/* Decides whether a module needs translating, and translates its ops one by one. */
#include "mlir/import.h"

#include <kernpipe/matrix.h>

/* Vectors are unrolled, so a short text can ask for much. */
enum { MOST_NEW_VALUES = 2000000 };

kp_mlir_shape kp_mlir_shape_of(kp_type type)
{
    const kp_description *d = kp_type_of_family(type, KP_FAMILY_VECTOR);
    kp_mlir_shape shape = {.element = type, .count = 1};

    if (!kp_type_description(type) && kp_type_lanes(type))
        return (kp_mlir_shape){
            kp_type_element(type), true, 1, kp_type_lanes(type), {kp_type_lanes(type)}};
    if (!d)
        return shape;
    shape = (kp_mlir_shape){.element = d->element, .is_vector = true, .rank = d->rank, .count = 1};
    for (uint32_t i = 0; i < d->rank; i++) {
        shape.size[i] = d->shape[i];
        shape.count *= (uint32_t)d->shape[i];
    }
    return shape;
}

kp_type kp_mlir_shaped(kp_ir *ir, const kp_mlir_shape *shape)
{
    if (!shape->is_vector)
        return shape->element;
    if (shape->rank == 1 && !kp_type_description(shape->element))
        return kp_type_vector(shape->element, (uint32_t)shape->size[0]);
    return kp_type_describe(ir, &(kp_description){.family = KP_FAMILY_VECTOR,
                                                  .rank = shape->rank,
                                                  .element = shape->element,
                                                  .shape = shape->size});
}

static _Noreturn void refuse_type(mlir_importer *m, kp_type type)
{
    kp_text *text = kp_text_create();

    kp_type_print(type, text);
    const char *name = kp_arena_copy(m->p->arena, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
    mlir_fail(m, "uses the type %s, which is not supported", name);
}

static mlir_numbers repeated(mlir_importer *m, kp_type type, uint32_t count)
{
    int64_t *types = kp_arena_allocate(m->p->arena, count + 1, sizeof *types);

    for (uint32_t i = 0; i < count; i++)
        types[i] = (int64_t)type;
    return (mlir_numbers){types, count};
}

/* Work is done in order, so a token stands for nothing, and a future for its value. */
static mlir_numbers foreign_parts(mlir_importer *m, kp_type type)
{
    kp_parser p = mlir_text_parser(m->ir, kp_type_description(type)->text);
    kp_type inner = 0;

    if (kp_parse_accept(&p, "!gpu.async.token") || kp_parse_accept(&p, "!async.token"))
        return repeated(m, 0, 0);
    if (kp_parse_accept(&p, "!async.value<"))
        inner = kp_parse_type(&p);
    else if (kp_parse_accept(&p, "!gpu.mma_matrix<"))
        inner = mlir_read_matrix_type(&p);
    kp_map_free(p.aliases);
    if (!inner || p.failed)
        refuse_type(m, type);
    return mlir_parts(m, inner);
}

mlir_numbers mlir_parts(mlir_importer *m, kp_type type)
{
    kp_mlir_shape shape = kp_mlir_shape_of(type);

    if (kp_type_of_family(type, KP_FAMILY_MEMREF))
        return mlir_memref_parts(m, type);
    if (kp_type_of_family(type, KP_FAMILY_FOREIGN))
        return foreign_parts(m, type);
    if (shape.is_vector && kp_type_description(shape.element))
        refuse_type(m, type);
    return repeated(m, shape.element, shape.count);
}

uint32_t mlir_element_bytes(mlir_importer *m, kp_type element)
{
    kp_mlir_shape shape = kp_mlir_shape_of(element);
    uint32_t row = shape.rank ? (uint32_t)shape.size[shape.rank - 1] : 1;

    if (!kp_scalar_name(shape.element) || (shape.is_vector && shape.element == KP_I1))
        refuse_type(m, element);
    /* LLVM pads each row of a vector to a power of two. */
    return shape.count / row * kp_ir_capacity(row) * ((kp_type_bits(shape.element) + 7) / 8);
}

mlir_values mlir_add_arguments(mlir_importer *m, kp_region *region, kp_value *const *sources,
                               uint32_t count)
{
    mlir_values added = {0};

    for (uint32_t i = 0; i < count; i++) {
        mlir_numbers parts = mlir_parts(m, sources[i]->type);
        for (uint32_t j = 0; j < parts.count; j++)
            mlir_push(m, &added, kp_region_add_argument(region, (kp_type)parts.at[j]));
    }
    return added;
}

mlir_values mlir_add_results(mlir_importer *m, kp_op *op)
{
    for (uint32_t i = 0; i < m->op->result_count; i++) {
        mlir_numbers parts = mlir_parts(m, m->op->results[i]->type);
        for (uint32_t j = 0; j < parts.count; j++)
            kp_op_add_result(op, (kp_type)parts.at[j]);
    }
    return (mlir_values){op->results, op->result_count};
}

static const mlir_op *row_of(const kp_op *op)
{
    return op->kind == KP_OP_FOREIGN ? mlir_find_op(op->symbol, strlen(op->symbol)) : NULL;
}

bool mlir_is_terminator(const kp_op *op)
{
    const mlir_op *row = row_of(op);
    return row ? !row->lower : kp_has_trait(op, KP_TRAIT_TERMINATOR);
}

kp_op *mlir_enter(mlir_importer *m, kp_op *op)
{
    kp_op *outer = m->op;

    m->op = op;
    m->b.location = op->location;
    return outer;
}

void mlir_check_size(mlir_importer *m, uint64_t more)
{
    if (more > m->most_values || m->ir->value_limit > m->most_values - more)
        mlir_fail(m, "makes the module too large: it may grow by %d values", MOST_NEW_VALUES);
}

void mlir_lower(mlir_importer *m, kp_op *op)
{
    const mlir_op *row = row_of(op);
    kp_op *outer = mlir_enter(m, op);
    uint32_t outer_variant = m->variant;

    mlir_check_size(m, 0);
    if (mlir_is_terminator(op))
        mlir_fail(m, "must be the last op of its block");
    if (!row && op->kind == KP_OP_FOREIGN && (op->region_count || mlir_knows_dialect(op->symbol)))
        mlir_fail(m, "is an unknown op");
    m->variant = row ? row->variant : 0;
    (row ? row->lower : mlir_lower_native)(m);
    if (op->result_count && !m->bindings[op->results[0]->id].scope)
        mlir_give(m, MLIR_NONE);
    m->variant = outer_variant;
    mlir_enter(m, outer);
}

static bool is_imported_type(kp_type type)
{
    return kp_type_of_family(type, KP_FAMILY_MEMREF) || kp_type_of_family(type, KP_FAMILY_VECTOR);
}

/* The IR's own vector ops are narrower than MLIR's. */
static bool exceeds_own_meaning(const kp_op *op)
{
    size_t count;
    const int64_t *mask = kp_attribute_ints(&op->attributes, "mask", &count);

    if (op->kind == KP_OP_BROADCAST && op->operand_count == 1)
        return kp_mlir_shape_of(kp_operand(op, 0)->type).is_vector;
    if (op->kind != KP_OP_REARRANGE || op->operand_count != 2)
        return op->kind == KP_OP_FOR && kp_attribute_has(&op->attributes, "unsignedCmp");
    for (size_t i = 0; mask && i < count; i++) {
        if (mask[i] == -1)
            return true;
    }
    return kp_operand(op, 0)->type != kp_operand(op, 1)->type;
}

static bool needs_import(kp_op *op, void *data)
{
    (void)data;
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (is_imported_type(op->results[i]->type))
            return true;
    }
    if (op->kind == KP_OP_FOREIGN)
        return mlir_is_block(op) || row_of(op);
    if (op->kind != KP_OP_FUNCTION)
        return op->attributes.first || op->kind == KP_OP_BROADCAST ? exceeds_own_meaning(op)
                                                                   : false;
    for (uint32_t i = 0; i < op->regions[0]->argument_count; i++) {
        if (is_imported_type(op->regions[0]->arguments[i]->type))
            return true;
    }
    return !op->regions[0]->first && mlir_is_helper(op->symbol);
}

static void unwrap_modules(kp_ir *ir)
{
    KP_EACH_OP (module, &ir->body) {
        if (!mlir_is(module, "builtin.module") || module->region_count != 1 || module->result_count)
            continue;
        kp_builder b = kp_before(module);
        KP_EACH_OP (op, module->regions[0])
            kp_build_move(&b, op);
        kp_op_erase(module);
    }
}

static bool translate(mlir_importer *m)
{
    kp_region *source = kp_region_create(m->ir);
    kp_builder b = kp_at_end(source);

    KP_EACH_OP (op, &m->ir->body)
        kp_build_move(&b, op);
    if (setjmp(m->failure))
        return false;
    mlir_lower_module(m, source);
    while (source->last)
        kp_op_erase(source->last);
    return true;
}

void kp_mlir_import(kp_parser *p)
{
    unwrap_modules(p->ir);
    if (!kp_region_walk(&p->ir->body, needs_import, NULL))
        return;

    mlir_importer *m = kp_arena_allocate(p->arena, 1, sizeof *m);
    *m = (mlir_importer){.p = p,
                         .ir = p->ir,
                         .bindings =
                             kp_arena_allocate(p->arena, p->ir->value_limit, sizeof(mlir_binding)),
                         .symbols = kp_map_create(),
                         .names = kp_map_create(),
                         .layouts = kp_map_create(),
                         .most_values = 8 * p->ir->value_limit + MOST_NEW_VALUES};
    p->failed = !translate(m);
    for (size_t i = 0; i < kp_array_count(m->scopes); i++) {
        if (m->scopes[i]->flow)
            kp_flow_free(m->scopes[i]->flow);
        kp_map_free(m->scopes[i]->parameters);
        kp_map_free(m->scopes[i]->blocks);
    }
    kp_array_free(m->scopes);
    kp_array_free(m->definitions);
    kp_map_free(m->layouts);
    kp_map_free(m->names);
    kp_map_free(m->symbols);
}
