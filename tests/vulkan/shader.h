/* An interpreter for the SPIR-V that the backend writes, with subgroups of up to 64 lanes. It is as
 * harsh as a GPU: memory starts as rubbish, a stray or misaligned access aborts, f32 denormals are
 * flushed, and f32 division and roots are rough. It trusts a module to be valid. */
#ifndef KP_TESTS_SHADER_H
#define KP_TESTS_SHADER_H

#include <kernpipe/support.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

enum { SHADER_PUSH_BYTES = 256, SHADER_RUBBISH = 0xcd };

typedef struct shader_launch {
    const uint32_t *code;
    size_t words;
    uint32_t constants[2]; /* by SpecId */
    uint32_t grid[3];
    uint32_t lanes;
    char push[SHADER_PUSH_BYTES];
    char *(*locate)(uint64_t address, uint64_t size);
} shader_launch;

void shader_run(const shader_launch *launch);

/* The rest is shared by the interpreter's own files. */

#define OPCODE(words) ((words)[0] & 0xffff)
#define LENGTH(words) ((words)[0] >> 16)

typedef struct shader_id {
    const uint32_t *words; /* the instruction that declares it, or its label */
    uint32_t type;         /* of a value */
    uint32_t bits;         /* of each part of a value or type */
    uint32_t parts;        /* 1 but for a vector */
    uint32_t bytes;        /* of a type */
    uint32_t slot;         /* the first of a value's registers, or 0 for a constant */
    uint64_t constant[4];  /* a variable's is its offset in its storage class */
    uint32_t spec_id;
    uint32_t built_in;
    uint32_t *offsets; /* of a struct's members */
} shader_id;

typedef struct shader {
    kp_arena *arena;
    shader_id *ids;
    const uint32_t *entry; /* the first label */
    uint32_t slots;
    uint32_t threads;
    uint32_t shared_bytes;
    uint32_t private_bytes;
} shader;

_Noreturn void shader_fault(const char *format, ...) KP_PRINTF(1, 2);
shader shader_load(const shader_launch *launch);

/* One part of the result of an instruction that only computes. `from` is the first operand's width.
 * Instructions of GLSL.std.450 are numbered from SHADER_GLSL. */
enum { SHADER_GLSL = 1 << 16 };
uint64_t shader_compute(uint32_t opcode, uint32_t bits, uint32_t from, const uint64_t x[3]);

#endif
