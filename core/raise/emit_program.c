/* The raised program: its parameters, the versions of its memories, and its serial loops. */
#include "ir/signature.h"
#include "raise/emit.h"
#include "text/syntax.h"

#include <kernpipe/plugin.h>

static kp_type declared_type(const kp_memory *memory)
{
    static const kp_type types[] = {KP_I8, KP_I16, KP_I32, KP_I64, KP_F16, KP_BF16, KP_F32, KP_F64};
    const kp_attributes *attributes = memory->parameter ? &memory->parameter->attributes
                                      : memory->global  ? &memory->global->attributes
                                                        : NULL;
    const char *name = attributes ? kp_attribute_bytes(attributes, "kp.type", NULL) : NULL;

    for (size_t i = 0; name && *name && i < KP_COUNT_OF(types); i++) {
        const char *known = kp_scalar_name(types[i]);
        if (strcmp(name, known) == 0 ||
            (*name == 'u' && *known == 'i' && !strcmp(name + 1, known + 1)))
            return types[i];
    }
    return 0;
}

/* `skipped` counts bytes before the memory. */
static kp_type tensor_type(const kp_emitter *e, const kp_memory *memory, int64_t skipped)
{
    kp_type type = declared_type(memory);

    if (memory->type && (!type || kp_type_bytes(type) != kp_type_bytes(memory->type)))
        type = memory->type;
    type = type ? type : KP_I8;

    int64_t size = memory->is_variable ? 1 : kp_type_bytes(type);
    int64_t count;
    if (__builtin_mul_overflow((memory->bytes + skipped) / size, kp_part_count(e->r, memory),
                               &count) ||
        count > KP_INDEX_LIMIT >> 10) {
        kp_refuse(e->a, "needs too large a tensor for '%s'", memory->name);
        count = 1;
    }
    return kp_type_tensor(e->ir, type, false, 1, &count);
}

static kp_value *initial_contents(kp_emitter *e, const kp_memory *memory)
{
    kp_value *constant = kp_hlo_bits(e->b, tensor_type(e, memory, 0), 0);
    const char *data = kp_constant_data(memory);

    if (data)
        kp_attribute_set_bytes(&constant->op->attributes, "value", data,
                               kp_tensor_count(constant->type) *
                                   kp_type_bytes(kp_tensor_element(constant->type)));
    return constant;
}

static void emit_test(kp_region *region, int64_t trips)
{
    kp_builder b = kp_at_end(region);
    kp_value *counter = region->arguments[0];
    kp_value *end = kp_hlo_bits(&b, counter->type, (uint64_t)trips);
    kp_value *goes_on = kp_hlo_op(&b, KP_OP_HLO_COMPARE, kp_retyped(counter, KP_I1, false),
                                  KP_VALUES(counter, end));

    kp_attribute_set_int(&goes_on->op->attributes, "comparison_direction", 1); /* NE */
    kp_build_op(&b, KP_OP_HLO_RETURN, 1, &goes_on);
}

static void emit_trip(kp_emitter *e, const kp_loop *loop, kp_region *body, kp_value **values)
{
    size_t count = kp_array_count(loop->cycles);
    kp_spread *counter = kp_arena_allocate(e->a->arena, 1, sizeof *counter);
    kp_builder *outside = &e->cursors[loop->depth - 1];
    kp_builder *b = &e->cursors[loop->depth];
    kp_builder after = *outside;
    kp_builder sibling = *b;
    double cost = e->cost;
    double launches = e->launches;

    *outside = kp_before(body->owner);
    *b = kp_at_end(body);
    counter->value = body->arguments[0];
    kp_map_set(e->spreads, kp_typed(e->a, loop->axis, KP_I32), counter);
    for (size_t i = 0; i < count; i++)
        loop->cycles[i].argument->tensor = body->arguments[i + 1];
    for (size_t i = 0; i < count; i++)
        values[i + 1] = kp_emit_version(e, loop->cycles[i].last);

    kp_value *one = kp_hlo_bits(b, counter->value->type, 1);
    values[0] = kp_hlo_op(b, KP_OP_HLO_ADD, one->type, KP_VALUES(counter->value, one));
    kp_build_op(b, KP_OP_HLO_RETURN, (uint32_t)count + 1, values);
    *outside = after;
    *b = sibling;
    e->cost = cost + (e->cost - cost) * (double)loop->axis->number;
    e->launches = launches + (e->launches - launches) * (double)loop->axis->number;
}

static void emit_loop(kp_emitter *e, const kp_loop *loop)
{
    uint32_t count = (uint32_t)kp_array_count(loop->cycles) + 1;
    kp_value **values = (kp_value **)kp_arena_allocate(e->a->arena, count, sizeof(kp_value *));

    values[0] = kp_hlo_bits(e->b, kp_type_over(e, KP_I32, (kp_terms){0}), 0);
    for (uint32_t i = 1; i < count; i++)
        values[i] = kp_emit_version(e, loop->cycles[i - 1].argument->previous);

    kp_op *op = kp_build_op(e->b, KP_OP_HLO_WHILE, count, values);
    op->location = loop->op->location;
    kp_region *test = kp_op_add_region(op);
    kp_region *body = kp_op_add_region(op);
    for (uint32_t i = 0; i < count; i++) {
        kp_value *result = kp_op_add_result(op, values[i]->type);
        kp_region_add_argument(test, result->type);
        kp_region_add_argument(body, result->type);
        if (i)
            loop->cycles[i - 1].result->tensor = result;
    }
    emit_test(test, loop->axis->number);
    emit_trip(e, loop, body, values);
}

static void emit_one_version(kp_emitter *e, kp_memory_version *version)
{
    kp_builder *b = e->b;

    e->b = &e->cursors[version->loop ? version->loop->depth : 0];
    if (version->form == KP_VERSION_STORE)
        version->tensor = kp_emit_store(e, version, version->previous->tensor);
    else if (version->form == KP_VERSION_ARGUMENT) /* of a loop that leaves the memory alone */
        version->tensor = version->previous->tensor;
    else if (version->form == KP_VERSION_RESULT)
        emit_loop(e, version->source);
    else
        version->tensor = initial_contents(e, version->memory);
    e->b = b;
}

kp_value *kp_emit_version(kp_emitter *e, kp_memory_version *version)
{
    kp_memory_version **missing = NULL;

    for (kp_memory_version *each = version; each && !each->tensor; each = each->previous)
        KP_PUSH(missing, each);
    for (size_t i = kp_array_count((void *)missing); i-- > 0;) {
        if (!missing[i]->tensor)
            emit_one_version(e, missing[i]);
    }
    kp_array_free((void *)missing);
    return version->tensor;
}

static kp_memory_version *first_version(const kp_memory *memory)
{
    kp_memory_version *version = memory->version;

    while (version->previous)
        version = version->previous;
    return version;
}

static kp_value *add_parameter(kp_op *program, kp_type type, const char *name)
{
    kp_value *parameter = kp_region_add_argument(program->regions[0], type);

    if (name && *name)
        kp_attribute_set_string(&parameter->attributes, "kp.name", name);
    return parameter;
}

/* Each of the kernel's buffers and floats in order, then the variables that it reads. */
static int64_t *add_parameters(kp_emitter *e, kp_op *program)
{
    const kp_region *body = e->r->kernel->regions[0];
    int64_t *sources = NULL;

    for (uint32_t i = 0; i < body->argument_count; i++) {
        const kp_value *old = body->arguments[i];
        const kp_memory *memory = kp_slot_at(e->r, old)->memory;
        const char *name = kp_attribute_bytes(&old->attributes, "kp.name", NULL);
        if (memory
                ? memory->space != KP_SPACE_GLOBAL || memory->bytes < 0 || kp_constant_data(memory)
                : !old->uses && !kp_type_is_float(old->type))
            continue;
        kp_type scalar =
            memory || !e->is_standard ? old->type : kp_type_over(e, old->type, (kp_terms){0});
        kp_value *parameter =
            add_parameter(program, memory ? tensor_type(e, memory, 0) : scalar, name);
        if (memory)
            first_version(memory)->tensor = parameter;
        kp_map_set(e->scalars, old, parameter);
        KP_PUSH(sources, i);
    }
    for (size_t i = 0; i < kp_array_count((void *)e->r->memories); i++) {
        const kp_memory *memory = e->r->memories[i];
        if (!memory->global || !memory->type || !kp_global_is_state(memory->global))
            continue;
        int64_t offset = kp_attribute_int(&memory->global->attributes, "state_offset", 0);
        int64_t skipped = e->is_standard ? 0 : offset % KP_TENSOR_ALIGNMENT;
        kp_value *parameter = add_parameter(program, tensor_type(e, memory, skipped), memory->name);
        int64_t size = kp_type_bytes(memory->type);
        first_version(memory)->tensor =
            skipped ? kp_hlo_slice(e->b, parameter, 0, skipped / size, memory->bytes / size)
                    : parameter;
        KP_PUSH(sources, -1 - (offset - skipped));
    }
    return sources;
}

/* Each buffer that the kernel may write, in order. */
static int64_t *add_results(kp_emitter *e, kp_op *program)
{
    kp_value **results = NULL;
    int64_t *targets = NULL;

    for (size_t i = 0; i < kp_array_count((void *)e->r->memories); i++) {
        const kp_memory *memory = e->r->memories[i];
        if (memory->space != KP_SPACE_GLOBAL || !memory->version->previous)
            continue;
        kp_value *result = kp_emit_version(e, memory->version);
        KP_PUSH(results, result);
        KP_PUSH(targets, first_version(memory)->tensor->index);
        kp_op_add_result(program, result->type);
    }
    kp_build_return(e->b, program->result_count, results);
    kp_array_free((void *)results);
    return targets;
}

static void erase_unused(kp_region *region)
{
    for (kp_op *op = region->last->previous, *previous; op; op = previous) {
        bool is_used = false;
        previous = op->previous;
        for (uint32_t i = 0; i < op->result_count; i++)
            is_used |= op->results[i]->uses != NULL;
        for (uint32_t i = 0; is_used && i < op->region_count; i++)
            erase_unused(op->regions[i]);
        if (!is_used)
            kp_op_erase(op);
    }
}

kp_op *kp_emit_program(kp_emitter *e)
{
    const kp_op *kernel = e->r->kernel;
    kp_builder b = kp_at_end(&e->ir->body);
    char *name = kp_format("%s.raised", kernel->symbol);

    b.location = kernel->location;
    kp_op *program = kp_build_function(&b, name);
    e->spreads = kp_map_create();
    e->scalars = kp_map_create();
    e->cursors[0] = kp_at_end(program->regions[0]);
    e->b = &e->cursors[0];

    int64_t *sources = add_parameters(e, program);
    int64_t *targets = add_results(e, program);
    kp_attribute_set_unit(&program->attributes, "kp.program");
    kp_attribute_set_ints(&program->attributes, "kp.sources", sources, kp_array_count(sources));
    kp_attribute_set_ints(&program->attributes, "kp.targets", targets, kp_array_count(targets));
    erase_unused(program->regions[0]);
    kp_array_free(sources);
    kp_array_free(targets);
    kp_map_free(e->spreads);
    kp_map_free(e->scalars);
    kp_free(name);
    return program;
}
