/* Translates modules and functions. Nested modules are flattened, and names made unique. */
#include "mlir/import.h"

static const char *joined(mlir_importer *m, const char *path, const char *name, const char *end)
{
    char *text = kp_format("%s%s%s", path, name, end);
    const char *kept = kp_arena_copy(m->p->arena, text, strlen(text));

    kp_free(text);
    return kept;
}

static bool is_taken(const mlir_importer *m, const char *name)
{
    return kp_map_find(m->names, name, strlen(name)) != NULL;
}

static const char *claim_name(mlir_importer *m, const char *wanted)
{
    const char *name = wanted;

    while (is_taken(m, name)) {
        char *suffix = kp_format("_%u", ++m->renamed);
        name = joined(m, "", wanted, suffix);
        kp_free(suffix);
    }
    kp_map_insert(m->names, name, strlen(name), m);
    return name;
}

kp_op *mlir_add_function(mlir_importer *m, const char *name)
{
    kp_builder b = {&m->ir->body, NULL, m->op->location};
    return kp_build_function(&b, claim_name(m, name));
}

kp_op *mlir_add_global(mlir_importer *m, const char *name, uint32_t space, uint64_t size,
                       uint32_t alignment, const void *data)
{
    kp_builder b = {&m->ir->body, NULL, m->op->location};
    return kp_build_global(&b, claim_name(m, name), space, size, alignment, data);
}

static mlir_symbol *look_up(mlir_importer *m, const char *path, const char *name)
{
    const char *whole = joined(m, path, name, "");
    return kp_map_find(m->symbols, whole, strlen(whole));
}

mlir_symbol *mlir_find_symbol(mlir_importer *m, const char *name)
{
    mlir_symbol *symbol = look_up(m, m->scope->path, name);

    if (!symbol)
        mlir_fail(m, "names '%s', which is not defined", name);
    return symbol;
}

static const char *name_of(mlir_importer *m)
{
    if (m->op->kind == KP_OP_FOREIGN)
        return mlir_word(m, "sym_name");
    if (!m->op->symbol)
        mlir_fail(m, "needs a symbol");
    return m->op->symbol;
}

static bool is_module(const kp_op *op)
{
    return mlir_is(op, "gpu.module") || mlir_is(op, "builtin.module") || mlir_is(op, "module");
}

static bool is_function(const kp_op *op)
{
    return op->kind == KP_OP_FUNCTION || mlir_is(op, "gpu.func");
}

static bool is_kernel(const kp_op *op)
{
    return kp_op_is_kernel(op) || kp_attribute_has(&op->attributes, "gpu.kernel") ||
           (op->kind == KP_OP_FOREIGN && kp_attribute_has(&op->attributes, "kernel"));
}

/* A module's own symbols come before those of the modules in it, and so keep their names. */
static void collect(mlir_importer *m, kp_region *module, const char *path, bool is_on_device)
{
    KP_EACH_OP (op, module) {
        mlir_enter(m, op);
        if (is_module(op))
            continue;
        if (!is_function(op) && op->kind != KP_OP_GLOBAL && !mlir_is(op, "memref.global"))
            mlir_fail(m, "belongs inside a function");
        if (look_up(m, path, name_of(m)))
            mlir_fail(m, "defines '%s', as does another op", name_of(m));

        const char *whole = joined(m, path, name_of(m), "");
        mlir_symbol *symbol = kp_arena_allocate(m->p->arena, 1, sizeof *symbol);
        *symbol = (mlir_symbol){op, NULL, path, is_on_device};
        kp_map_insert(m->symbols, whole, strlen(whole), symbol);
        KP_PUSH(m->definitions, symbol);
    }
    KP_EACH_OP (op, module) {
        if (!is_module(op))
            continue;
        mlir_enter(m, op);
        const char *name = mlir_has(m, "sym_name") ? name_of(m) : "";
        collect(m, mlir_region(m, 0), joined(m, path, name, "::"),
                is_on_device || mlir_is(op, "gpu.module"));
    }
}

static void mark_callees(mlir_importer *m, const kp_region *region, const char *path,
                         bool is_on_device, bool *changed)
{
    KP_EACH_OP (op, region) {
        bool is_call = is_on_device && op->kind == KP_OP_CALL && op->symbol;
        mlir_symbol *callee = is_call ? look_up(m, path, op->symbol) : NULL;
        if (callee && !callee->is_on_device)
            callee->is_on_device = *changed = true;
        for (uint32_t i = 0; i < op->region_count; i++)
            mark_callees(m, op->regions[i], path, is_on_device || mlir_is(op, "gpu.launch"),
                         changed);
    }
}

/* A function that a kernel calls must do without the host's ops. */
static void mark_device_functions(mlir_importer *m)
{
    bool changed = true;

    for (int depth = 0; changed && depth < KP_MAX_NESTING; depth++) {
        changed = false;
        for (size_t i = 0; i < kp_array_count(m->definitions); i++) {
            mlir_symbol *symbol = m->definitions[i];
            symbol->is_on_device |= is_kernel(symbol->source);
            if (symbol->source->region_count)
                mark_callees(m, symbol->source->regions[0], symbol->path, symbol->is_on_device,
                             &changed);
        }
    }
}

static uint32_t parameter_count(const kp_op *function)
{
    uint32_t all = function->regions[0]->argument_count;
    uint64_t count = (uint64_t)kp_attribute_int(&function->attributes, "parameters", all);

    return function->kind == KP_OP_FOREIGN && count < all ? (uint32_t)count : all;
}

void mlir_check_arguments(mlir_importer *m, const kp_op *function, uint32_t first, uint32_t count)
{
    if (count != parameter_count(function))
        mlir_fail(m, "needs to pass %u values, not %u", parameter_count(function), count);
    for (uint32_t i = 0; i < count; i++) {
        if (mlir_type(m, first + i) != function->regions[0]->arguments[i]->type)
            mlir_fail(m, "passes the wrong type for parameter %u", i);
    }
}

kp_value *mlir_add_kernel_parameter(kp_op *kernel, kp_type type)
{

    if (type == kp_type_pointer(KP_SPACE_GENERIC))
        type = kp_type_pointer(KP_SPACE_GLOBAL);
    return kp_region_add_argument(kernel->regions[0], type == KP_I1 ? KP_I8 : type);
}

static void add_parameters(mlir_importer *m, kp_op *function, kp_value *source)
{
    const kp_description *memref = kp_type_of_family(source->type, KP_FAMILY_MEMREF);
    mlir_numbers parts = mlir_parts(m, source->type);
    bool is_entry = kp_op_is_kernel(function);

    kp_drop_unread(&source->attributes);
    for (uint32_t i = 0; i < parts.count; i++) {
        kp_type type = (kp_type)parts.at[i];
        kp_value *parameter = is_entry ? mlir_add_kernel_parameter(function, type)
                                       : kp_region_add_argument(function->regions[0], type);
        const char *element = memref ? kp_scalar_name(memref->element) : NULL;
        if (i == 0)
            kp_attributes_copy(&parameter->attributes, &source->attributes);
        if (i == 0 && element && memref->element != KP_I1 && !memref->is_unsigned)
            kp_attribute_set_string(&parameter->attributes, "kp.type", element);
    }
}

static bool can_be_program(const mlir_importer *m, const mlir_symbol *symbol)
{
    const kp_op *function = symbol->lowered;
    const kp_region *body = function->regions[0];
    bool is_public = false;

    for (size_t i = 0; i < kp_array_count(m->p->public_functions) && !is_public; i++)
        is_public = m->p->public_functions[i] == symbol->source;
    for (uint32_t i = 0; i < body->argument_count; i++) {
        kp_type type = body->arguments[i]->type;
        if (type == KP_I1 || (!kp_scalar_name(type) && type != kp_type_pointer(KP_SPACE_GENERIC)))
            return false;
    }
    for (uint32_t i = 0; i < function->result_count; i++) {
        if (function->results[i]->type == KP_I1 || !kp_scalar_name(function->results[i]->type))
            return false;
    }
    return is_public && !symbol->is_on_device;
}

static void declare_function(mlir_importer *m, mlir_symbol *symbol, const char *name)
{
    kp_op *source = symbol->source;
    const kp_region *body = mlir_region(m, 0);
    kp_op *function = mlir_add_function(m, name);
    const char *block = mlir_has(m, "known_block_size") ? "known_block_size" : NULL;

    symbol->lowered = function;
    if (source->kind == KP_OP_FUNCTION) {
        kp_drop_unread(&source->attributes);
        kp_attributes_copy(&function->attributes, &source->attributes);
    }
    if (is_kernel(source))
        kp_attribute_set_unit(&function->attributes, "kp.kernel");
    if (is_kernel(source) && block) {
        mlir_numbers sizes = mlir_list(m, block);
        kp_attribute_set_ints(&function->attributes, "kp.block", sizes.at, sizes.count);
    }
    for (uint32_t i = 0; i < parameter_count(source); i++)
        add_parameters(m, function, body->arguments[i]);
    mlir_add_results(m, function);
    if (can_be_program(m, symbol))
        kp_attribute_set_unit(&function->attributes, "kp.program");
}

static void declare(mlir_importer *m, mlir_symbol *symbol)
{
    mlir_enter(m, symbol->source);

    const char *name = name_of(m);
    if (is_taken(m, name))
        name = joined(m, symbol->path, name, "");
    if (is_function(symbol->source)) {
        declare_function(m, symbol, name);
    } else if (symbol->source->kind == KP_OP_GLOBAL) {
        symbol->lowered = mlir_add_global(m, name, 0, 0, 0, NULL);
        kp_attributes_copy(&symbol->lowered->attributes, &symbol->source->attributes);
    } else {
        symbol->lowered = mlir_lower_global(m, name);
    }
}

static void define_function(mlir_importer *m, const mlir_symbol *symbol)
{
    kp_region *body = symbol->source->regions[0];
    const kp_region *lowered = symbol->lowered->regions[0];
    uint32_t count = parameter_count(symbol->source);
    mlir_values values = {0};

    mlir_enter(m, symbol->source);
    if (!body->first && !mlir_is_helper(name_of(m)))
        return;

    mlir_scope *scope = mlir_open_scope(m, symbol->lowered);
    scope->path = symbol->path;
    scope->is_on_device = symbol->is_on_device;
    for (uint32_t i = 0; i < count; i++) {
        mlir_numbers parts = mlir_parts(m, body->arguments[i]->type);
        for (uint32_t j = 0; j < parts.count; j++)
            mlir_push(m, &values,
                      mlir_convert(m, lowered->arguments[values.count], (kp_type)parts.at[j], 0));
    }
    if (!body->first) {
        mlir_values results = mlir_build_helper(m, name_of(m), values);
        kp_build_return(&m->b, results.count, results.at);
        mlir_close_scope(m, NULL, NULL);
        return;
    }
    mlir_append(m, &values, mlir_attributions(m, body, count));
    mlir_bind(m, body->arguments, body->argument_count, values);
    mlir_close_scope(m, body, m->op->kind == KP_OP_FUNCTION ? "func.return" : "gpu.return");
}

void mlir_lower_module(mlir_importer *m, kp_region *module)
{
    collect(m, module, "", false);
    mark_device_functions(m);
    for (size_t i = 0; i < kp_array_count(m->definitions); i++)
        declare(m, m->definitions[i]);
    for (size_t i = 0; i < kp_array_count(m->definitions); i++) {
        if (is_function(m->definitions[i]->source))
            define_function(m, m->definitions[i]);
    }
}

void mlir_read_attributions(mlir_reader *r)
{
    uint32_t shared = kp_parse_accept(r->p, "workgroup") ? mlir_read_typed_arguments(r) : 0;

    kp_attribute_set_int(&r->op->attributes, "workgroup_attributions", shared);
    if (kp_parse_accept(r->p, "private"))
        mlir_read_typed_arguments(r);
}

static void read_function(mlir_reader *r)
{
    kp_attribute_set_int(&r->op->attributes, "parameters", mlir_read_typed_arguments(r));
    mlir_read(r, "{ -> $R }");
    mlir_read_attributions(r);
    mlir_read(r, "{ kernel $u:gpu.kernel } $A $g");
}

static void read_gpu_module(mlir_reader *r)
{
    if (kp_parse_peek(r->p) == '<')
        kp_parse_skip_brackets(r->p);
    if (kp_parse_peek(r->p) == '[')
        kp_parse_skip_brackets(r->p);
    mlir_read(r, "$A $g");
}

static void read_global(mlir_reader *r)
{
    kp_parse_defer(r->p, &r->op->attributes, "type");
    if (kp_parse_accept(r->p, "="))
        kp_parse_defer(r->p, &r->op->attributes, "initial_value");
    mlir_read(r, "$a");
}

static void refuse_inside(mlir_importer *m)
{
    mlir_fail(m, "belongs at the top of a module");
}

const mlir_op mlir_symbol_ops[] = {
    {"module", "{ $s:sym_name } $A $g", refuse_inside},
    {"builtin.module", "{ $s:sym_name } $A $g", refuse_inside},
    {"gpu.module", "$s:sym_name", refuse_inside, .read = read_gpu_module},
    {"gpu.func", "$s:sym_name", refuse_inside, .read = read_function},
    {"memref.global", "{ $q:sym_visibility } { constant $u:constant } $s:sym_name :", refuse_inside,
     .read = read_global},
    {0},
};
