/* Writes a SPIR-V module with one compute entry point. It knows nothing of the IR. */
#ifndef VULKAN_SPIRV_MODULE_H
#define VULKAN_SPIRV_MODULE_H

#include <kernpipe/support.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

typedef uint32_t spirv_id; /* 0 is none */

/* A list of words, as the two arguments `count, words`. Words that write instructions themselves
 * would run in the compiler's order of choice, so at most one of them may do so. */
#define SPIRV_WORDS(...) \
    (uint32_t)(sizeof((const uint32_t[]){__VA_ARGS__}) / 4), ((const uint32_t[]){__VA_ARGS__})

/* In the order of the binary. */
typedef enum spirv_section {
    SPIRV_CAPABILITIES,
    SPIRV_EXTENSIONS,
    SPIRV_IMPORTS,
    SPIRV_MODES,
    SPIRV_DECORATIONS,
    SPIRV_GLOBALS, /* types, constants and module variables */
    SPIRV_LOCALS,  /* the function's variables */
    SPIRV_CODE,
    SPIRV_SECTION_COUNT
} spirv_section;

typedef struct spirv_module {
    uint32_t *sections[SPIRV_SECTION_COUNT];
    spirv_id *interface;
    kp_map *interned;
    kp_arena *arena;
    uint32_t float_widths; /* the sum of those in use */
    spirv_id last_id;
    spirv_id entry_point;
    spirv_id glsl;
    spirv_id block;                /* the label of the block being written */
    bool uses_vulkan_memory_model; /* in place of GLSL450 */
} spirv_module;

/* The code starts in an open block, which the caller ends. */
void spirv_module_start(spirv_module *m);
void spirv_module_write(spirv_module *m, const char *name, kp_text *out);
void spirv_module_free(spirv_module *m);

spirv_id spirv_new_id(spirv_module *m);
void spirv_write(spirv_module *m, spirv_section section, SpvOp opcode, uint32_t count,
                 const uint32_t *words);

/* Asking again for any of these is harmless. */
void spirv_capability(spirv_module *m, SpvCapability capability);
void spirv_extension(spirv_module *m, const char *name);
void spirv_write_once(spirv_module *m, spirv_section section, SpvOp opcode, uint32_t count,
                      const uint32_t *words);
#define SPIRV_DECORATE(m, ...) \
    spirv_write_once(m, SPIRV_DECORATIONS, SpvOpDecorate, SPIRV_WORDS(__VA_ARGS__))
#define SPIRV_DECORATE_MEMBER(m, ...) \
    spirv_write_once(m, SPIRV_DECORATIONS, SpvOpMemberDecorate, SPIRV_WORDS(__VA_ARGS__))
#define SPIRV_MODE(m, ...) \
    spirv_write_once(m, SPIRV_MODES, SpvOpExecutionMode, SPIRV_WORDS((m)->entry_point, __VA_ARGS__))

/* Types and constants. Equal requests give the same id, except from spirv_declare, which is for
 * those that get decorations of their own. `type` is 0 where a type is declared. */
spirv_id spirv_declare(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                       const uint32_t *words);
spirv_id spirv_intern(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                      const uint32_t *words);
spirv_id spirv_bool_type(spirv_module *m);
/* Unsigned. With 64 bits these two add their capability; with 8 or 16 the caller adds the one for
 * its use, storage or arithmetic. */
spirv_id spirv_int_type(spirv_module *m, uint32_t bits);
spirv_id spirv_float_type(spirv_module *m, uint32_t bits);
spirv_id spirv_vector_type(spirv_module *m, spirv_id element, uint32_t lanes);
spirv_id spirv_pointer_type(spirv_module *m, SpvStorageClass storage, spirv_id pointee);
spirv_id spirv_u32(spirv_module *m, uint32_t number);
spirv_id spirv_u64(spirv_module *m, uint64_t number);
/* A 32-bit specialisation constant. */
spirv_id spirv_specialized(spirv_module *m, uint32_t index, uint32_t unspecialized);
/* Joins the function's variables or the entry point's interface, by its storage class. */
spirv_id spirv_variable(spirv_module *m, SpvStorageClass storage, spirv_id pointee);

/* Code: an instruction with a result, one with none, and one of GLSL.std.450. */
spirv_id spirv_compute(spirv_module *m, SpvOp opcode, spirv_id type, uint32_t count,
                       const uint32_t *words);
#define SPIRV_VALUE(m, opcode, type, ...) spirv_compute(m, opcode, type, SPIRV_WORDS(__VA_ARGS__))
#define SPIRV_DO(m, opcode, ...) spirv_write(m, SPIRV_CODE, opcode, SPIRV_WORDS(__VA_ARGS__))
#define SPIRV_GLSL(m, instruction, type, ...) \
    SPIRV_VALUE(m, SpvOpExtInst, type, (m)->glsl, instruction, __VA_ARGS__)
void spirv_start_block(spirv_module *m, spirv_id label);
/* Loads an input variable. */
spirv_id spirv_built_in(spirv_module *m, SpvBuiltIn built_in, spirv_id type);

#endif
