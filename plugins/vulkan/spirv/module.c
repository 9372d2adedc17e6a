/* Collects a module's instructions by section, and joins them. */
#include "module.h"

#include <string.h>

#define VERSION_1_5 0x10500u

spirv_id spirv_new_id(spirv_module *m)
{
    return ++m->last_id;
}

static void add_words(uint32_t **to, size_t count, const uint32_t *words)
{
    for (size_t i = 0; i < count; i++)
        KP_PUSH(*to, words[i]);
}

static void add_string(uint32_t **to, const char *string)
{
    size_t size = strlen(string) + 1;

    for (size_t start = 0; start < size; start += 4) {
        uint32_t word = 0;
        for (size_t i = 0; i < 4 && start + i < size; i++)
            word |= (uint32_t)(unsigned char)string[start + i] << 8 * i;
        KP_PUSH(*to, word);
    }
}

/* `type` and `result` are left out where they are 0. */
static void add_instruction(uint32_t **to, SpvOp opcode, spirv_id type, spirv_id result,
                            size_t count, const uint32_t *words)
{
    uint32_t length = 1 + (type != 0) + (result != 0) + (uint32_t)count;

    KP_PUSH(*to, length << SpvWordCountShift | opcode);
    if (type)
        KP_PUSH(*to, type);
    if (result)
        KP_PUSH(*to, result);
    add_words(to, count, words);
}

void spirv_write(spirv_module *m, spirv_section section, SpvOp opcode, uint32_t count,
                 const uint32_t *words)
{
    add_instruction(&m->sections[section], opcode, 0, 0, count, words);
}

/* What is kept for an instruction: 0 when it is first seen. */
static spirv_id *slot_for(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                          const uint32_t *words)
{
    uint32_t *key = NULL;

    add_instruction(&key, opcode, type, 0, count, words);
    size_t size = kp_array_count(key) * sizeof *key;
    spirv_id *slot = kp_map_find(m->interned, key, size);
    if (!slot) {
        slot = kp_arena_allocate(m->arena, 1, sizeof *slot);
        kp_map_insert(m->interned, key, size, slot);
    }
    kp_array_free(key);
    return slot;
}

void spirv_write_once(spirv_module *m, spirv_section section, SpvOp opcode, uint32_t count,
                      const uint32_t *words)
{
    spirv_id *is_written = slot_for(m, opcode, 0, count, words);

    if (!*is_written)
        spirv_write(m, section, opcode, count, words);
    *is_written = true;
}

void spirv_capability(spirv_module *m, SpvCapability capability)
{
    spirv_write_once(m, SPIRV_CAPABILITIES, SpvOpCapability, SPIRV_WORDS(capability));
    m->uses_vulkan_memory_model |= capability == SpvCapabilityVulkanMemoryModel;
}

void spirv_extension(spirv_module *m, const char *name)
{
    uint32_t *words = NULL;

    add_string(&words, name);
    spirv_write_once(m, SPIRV_EXTENSIONS, SpvOpExtension, (uint32_t)kp_array_count(words), words);
    kp_array_free(words);
}

spirv_id spirv_declare(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                       const uint32_t *words)
{
    spirv_id id = spirv_new_id(m);

    add_instruction(&m->sections[SPIRV_GLOBALS], opcode, type, id, count, words);
    return id;
}

spirv_id spirv_intern(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                      const uint32_t *words)
{
    spirv_id *id = slot_for(m, opcode, type, count, words);

    if (!*id)
        *id = spirv_declare(m, opcode, type, count, words);
    return *id;
}

spirv_id spirv_bool_type(spirv_module *m)
{
    return spirv_intern(m, SpvOpTypeBool, 0, 0, NULL);
}

spirv_id spirv_int_type(spirv_module *m, uint32_t bits)
{
    if (bits == 64)
        spirv_capability(m, SpvCapabilityInt64);
    return spirv_intern(m, SpvOpTypeInt, 0, SPIRV_WORDS(bits, 0));
}

spirv_id spirv_float_type(spirv_module *m, uint32_t bits)
{
    if (bits == 64)
        spirv_capability(m, SpvCapabilityFloat64);
    m->float_widths |= bits;
    return spirv_intern(m, SpvOpTypeFloat, 0, SPIRV_WORDS(bits));
}

spirv_id spirv_vector_type(spirv_module *m, spirv_id element, uint32_t lanes)
{
    return spirv_intern(m, SpvOpTypeVector, 0, SPIRV_WORDS(element, lanes));
}

spirv_id spirv_pointer_type(spirv_module *m, SpvStorageClass storage, spirv_id pointee)
{
    return spirv_intern(m, SpvOpTypePointer, 0, SPIRV_WORDS(storage, pointee));
}

spirv_id spirv_u32(spirv_module *m, uint32_t number)
{
    return spirv_intern(m, SpvOpConstant, spirv_int_type(m, 32), SPIRV_WORDS(number));
}

spirv_id spirv_u64(spirv_module *m, uint64_t number)
{
    return spirv_intern(m, SpvOpConstant, spirv_int_type(m, 64),
                        SPIRV_WORDS((uint32_t)number, (uint32_t)(number >> 32)));
}

spirv_id spirv_specialized(spirv_module *m, uint32_t index, uint32_t unspecialized)
{
    spirv_id *id = slot_for(m, SpvOpSpecConstant, 0, SPIRV_WORDS(index));

    if (!*id) {
        *id =
            spirv_declare(m, SpvOpSpecConstant, spirv_int_type(m, 32), SPIRV_WORDS(unspecialized));
        SPIRV_DECORATE(m, *id, SpvDecorationSpecId, index);
    }
    return *id;
}

spirv_id spirv_variable(spirv_module *m, SpvStorageClass storage, spirv_id pointee)
{
    bool is_local = storage == SpvStorageClassFunction;
    spirv_id type = spirv_pointer_type(m, storage, pointee);
    spirv_id id = spirv_new_id(m);

    add_instruction(&m->sections[is_local ? SPIRV_LOCALS : SPIRV_GLOBALS], SpvOpVariable, type, id,
                    SPIRV_WORDS(storage));
    if (!is_local)
        KP_PUSH(m->interface, id);
    return id;
}

spirv_id spirv_built_in(spirv_module *m, SpvBuiltIn built_in, spirv_id type)
{
    spirv_id *variable = slot_for(m, SpvOpVariable, 0, SPIRV_WORDS(built_in));

    if (!*variable) {
        *variable = spirv_variable(m, SpvStorageClassInput, type);
        SPIRV_DECORATE(m, *variable, SpvDecorationBuiltIn, built_in);
    }
    return SPIRV_VALUE(m, SpvOpLoad, type, *variable);
}

spirv_id spirv_compute(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                       const uint32_t *words)
{
    spirv_id id = spirv_new_id(m);

    add_instruction(&m->sections[SPIRV_CODE], opcode, type, id, count, words);
    return id;
}

void spirv_start_block(spirv_module *m, spirv_id label)
{
    SPIRV_DO(m, SpvOpLabel, label);
    m->block = label;
}

void spirv_module_start(spirv_module *m)
{
    uint32_t *name = NULL;

    *m = (spirv_module){.interned = kp_map_create(), .arena = kp_arena_create()};
    spirv_capability(m, SpvCapabilityShader);
    spirv_capability(m, SpvCapabilityPhysicalStorageBufferAddresses);
    m->entry_point = spirv_new_id(m);
    m->glsl = spirv_new_id(m);
    add_string(&name, "GLSL.std.450");
    add_instruction(&m->sections[SPIRV_IMPORTS], SpvOpExtInstImport, 0, m->glsl,
                    kp_array_count(name), name);
    kp_array_free(name);

    spirv_id nothing = spirv_intern(m, SpvOpTypeVoid, 0, 0, NULL);
    spirv_id signature = spirv_intern(m, SpvOpTypeFunction, 0, SPIRV_WORDS(nothing));
    m->block = spirv_new_id(m);
    spirv_write(m, SPIRV_LOCALS, SpvOpFunction,
                SPIRV_WORDS(nothing, m->entry_point, SpvFunctionControlMaskNone, signature));
    spirv_write(m, SPIRV_LOCALS, SpvOpLabel, SPIRV_WORDS(m->block));
}

static void add_entry_point(spirv_module *m, const char *name)
{
    uint32_t *words = NULL;

    spirv_write(
        m, SPIRV_IMPORTS, SpvOpMemoryModel,
        SPIRV_WORDS(SpvAddressingModelPhysicalStorageBuffer64,
                    m->uses_vulkan_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450));
    add_words(&words, SPIRV_WORDS(SpvExecutionModelGLCompute, m->entry_point));
    add_string(&words, name);
    add_words(&words, kp_array_count(m->interface), m->interface);
    spirv_write(m, SPIRV_IMPORTS, SpvOpEntryPoint, (uint32_t)kp_array_count(words), words);
    kp_array_free(words);
}

void spirv_module_write(spirv_module *m, const char *name, kp_text *out)
{
    const uint32_t header[] = {SpvMagicNumber, VERSION_1_5, 0, m->last_id + 1, 0};

    add_entry_point(m, name);
    spirv_write(m, SPIRV_CODE, SpvOpFunctionEnd, 0, NULL);
    kp_text_append(out, header, sizeof header);
    for (size_t i = 0; i < SPIRV_SECTION_COUNT; i++) {
        if (m->sections[i])
            kp_text_append(out, m->sections[i], kp_array_count(m->sections[i]) * sizeof(uint32_t));
    }
}

void spirv_module_free(spirv_module *m)
{
    for (size_t i = 0; i < SPIRV_SECTION_COUNT; i++)
        kp_array_free(m->sections[i]);
    kp_array_free(m->interface);
    kp_map_free(m->interned);
    kp_arena_free(m->arena);
}
