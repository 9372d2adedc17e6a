/* Walks a kernel, hands each op to its rule, and writes the binary. */
#include "../compiler.h"
#include "emitter.h"

#include <stdio.h>
#include <string.h>

/* SPIR-V's limit on a module's ids. */
#define MAX_ID 4194302u

static const spirv_rule *const tables[] = {
    spirv_value_rules,  spirv_integer_rules,  spirv_float_rules,  spirv_control_rules,
    spirv_thread_rules, spirv_argument_rules, spirv_memory_rules, spirv_matrix_rules,
};

spirv_id spirv_refuse(spirv_emitter *e, const kp_op *op, const char *format, ...)
{
    va_list list;

    if (e->status)
        return 0;
    kp_text *text = kp_text_create();
    va_start(list, format);
    kp_text_format_list(text, format, list);
    va_end(list);
    e->status = kp_op_fail(op, e->error, KP_ERROR_UNSUPPORTED, "%s", kp_text_data(text));
    kp_text_free(text);
    return 0;
}

static void index_rules(spirv_emitter *e)
{
    e->rules = kp_arena_allocate(e->arena, kp_kind_limit(), sizeof(spirv_rule *));
    for (size_t i = 0; i < KP_COUNT_OF(tables); i++) {
        for (const spirv_rule *rule = tables[i]; rule->op; rule++)
            e->rules[kp_kind_named(rule->op)] = rule;
    }
}

static const spirv_rule *rule_for(const spirv_emitter *e, const kp_op *op)
{
    if (kp_op_kind(op) != KP_KIND_FOREIGN)
        return e->rules[kp_op_kind(op)];
    for (size_t i = 0; i < KP_COUNT_OF(tables); i++) {
        for (const spirv_rule *rule = tables[i]; rule->op; rule++) {
            if (kp_op_is(op, rule->op))
                return rule;
        }
    }
    return NULL;
}

void spirv_translate_ops(spirv_emitter *e, const kp_op *first, const kp_op *end)
{
    for (const kp_op *op = first; op != end && !e->status; op = kp_op_next(op)) {
        const spirv_rule *rule = rule_for(e, op);
        spirv_id id = 0;
        if (rule)
            id = rule->handler(e, op, rule->detail);
        else
            spirv_refuse(e, op, "the pipeline left '%s', which this backend cannot emit",
                         kp_op_name(op));
        if (id && kp_op_result_count(op) == 1)
            spirv_define(e, kp_op_result(op, 0), id);
    }
}

void spirv_translate_region(spirv_emitter *e, const kp_region *region)
{
    spirv_translate_ops(e, kp_region_first(region), kp_region_last(region));
}

spirv_id spirv_dynamic_shared_bytes(spirv_emitter *e)
{
    e->binary.flags |= VULKAN_BINARY_DYNAMIC_SHARED;
    return spirv_specialized(e->module, VULKAN_CONSTANT_DYNAMIC_SHARED_BYTES, 16);
}

static void set_workgroup_size(spirv_emitter *e)
{
    spirv_module *m = e->module;
    const kp_attributes *attributes = kp_op_attributes(e->kernel);
    uint32_t block[3];

    e->binary.items_per_thread = (uint16_t)kp_attribute_int(attributes, "kp.items_per_thread", 1);
    e->binary.workgroup_multiple = 1;
    if (kp_attribute_has(attributes, "kp.whole_subgroups")) {
        e->binary.workgroup_multiple = (uint16_t)e->traits->subgroup_size;
        e->binary.subgroup_size = e->traits->subgroup_size;
    }
    if (kp_kernel_fixed_block(e->kernel, block)) {
        if (block[1] != 1 || block[2] != 1)
            spirv_refuse(e, e->kernel, "the pipeline did not flatten the kernel's block");
        e->binary.workgroup_size = block[0];
        SPIRV_MODE(m, SpvExecutionModeLocalSize, block[0], 1, 1);
        return;
    }
    spirv_id threads =
        spirv_specialized(m, VULKAN_CONSTANT_WORKGROUP_SIZE, e->binary.workgroup_multiple);
    spirv_id one = spirv_u32(m, 1);
    spirv_id size =
        spirv_declare(m, SpvOpSpecConstantComposite, spirv_type(e, kp_type_vector(KP_I32, 3)),
                      SPIRV_WORDS(threads, one, one));
    SPIRV_DECORATE(m, size, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
}

static void translate_kernel(spirv_emitter *e)
{
    const kp_region *body = kp_op_region(e->kernel, 0);

    if (kp_region_argument_count(body) > 0) {
        spirv_refuse(e, e->kernel, "the pipeline did not lower the kernel's parameters");
        return;
    }
    index_rules(e);
    set_workgroup_size(e);
    spirv_arguments_start(e);
    spirv_memory_start(e);
    spirv_translate_region(e, body);
    spirv_write(e->module, SPIRV_CODE, SpvOpReturn, 0, NULL);
    spirv_set_float_controls(e);
    spirv_memory_end(e);
    if (e->module->last_id > MAX_ID)
        spirv_refuse(e, e->kernel, "the kernel needs more than the %u values that SPIR-V allows",
                     MAX_ID);
}

static void write_header(spirv_emitter *e, kp_text *out)
{
    vulkan_binary *binary = &e->binary;

    binary->magic = VULKAN_BINARY_MAGIC;
    binary->features = e->traits->features & ~VULKAN_QUIRKS;
    binary->shared_bytes =
        (uint32_t)kp_attribute_int(kp_op_attributes(e->kernel), "kp.shared_bytes", 0);
    binary->merged_blocks =
        (uint32_t)kp_attribute_int(kp_op_attributes(e->kernel), "kp.merged_blocks", 1);
    binary->piece_count = (uint32_t)kp_array_count(e->pieces);
    snprintf(binary->name, sizeof binary->name, "%s", kp_op_symbol(e->kernel));
    kp_text_append(out, binary, sizeof *binary);
    if (e->pieces)
        kp_text_append(out, e->pieces, binary->piece_count * sizeof *e->pieces);
}

kp_status vulkan_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error)
{
    vulkan_traits traits = vulkan_traits_of(target);
    spirv_module module;
    spirv_emitter e = {.module = &module, .traits = &traits, .kernel = kernel, .error = error};

    e.arena = kp_arena_create();
    e.values = kp_arena_allocate(e.arena, kp_ir_value_limit(kp_op_ir(kernel)), sizeof(spirv_id));
    spirv_module_start(&module);
    translate_kernel(&e);
    if (!e.status) {
        if (strcmp(format, "binary") == 0)
            write_header(&e, out);
        spirv_module_write(&module, "main", out);
        kp_attribute_set_int(kp_op_attributes(kernel), "report.push_constant_bytes",
                             e.binary.push_bytes);
    }
    spirv_module_free(&module);
    kp_array_free(e.pieces);
    kp_arena_free(e.arena);
    return e.status;
}
