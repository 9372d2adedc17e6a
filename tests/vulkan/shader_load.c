/* Reads a module's types, constants and variables, and gives each value its registers. */
#include "shader.h"

#include <err.h>
#include <stdlib.h>

enum { HEADER_WORDS = 5, MAX_MEMBERS = 128 };

void shader_fault(const char *format, ...)
{
    va_list list;

    va_start(list, format);
    vwarnx(format, list);
    va_end(list);
    abort();
}

static void decorate(shader *s, const uint32_t *w)
{
    shader_id *id = &s->ids[w[1]];

    if (OPCODE(w) == SpvOpMemberDecorate) {
        if (!id->offsets)
            id->offsets = kp_arena_allocate(s->arena, MAX_MEMBERS, sizeof *id->offsets);
        if (w[3] == SpvDecorationOffset)
            id->offsets[w[2]] = w[4];
    } else if (w[2] == SpvDecorationSpecId) {
        id->spec_id = w[3];
    } else if (w[2] == SpvDecorationBuiltIn) {
        id->built_in = w[3];
    }
}

static void declare_type(shader *s, const uint32_t *w)
{
    shader_id *type = &s->ids[w[1]];

    type->words = w;
    type->parts = OPCODE(w) == SpvOpTypeVector ? w[3] : 1;
    if (OPCODE(w) == SpvOpTypeInt || OPCODE(w) == SpvOpTypeFloat)
        type->bits = w[2];
    else if (OPCODE(w) == SpvOpTypeVector)
        type->bits = s->ids[w[2]].bits;
    else
        type->bits = OPCODE(w) == SpvOpTypeBool ? 1 : 64;
    type->bytes = type->parts * type->bits / 8;
    if (OPCODE(w) == SpvOpTypeArray)
        type->bytes = s->ids[w[2]].bytes * (uint32_t)s->ids[w[3]].constant[0];
    if (OPCODE(w) == SpvOpTypeStruct)
        type->bytes = type->offsets[LENGTH(w) - 3] + s->ids[w[LENGTH(w) - 1]].bytes;
}

static shader_id *declare_value(shader *s, const uint32_t *w)
{
    shader_id *value = &s->ids[w[2]];

    value->words = w;
    value->type = w[1];
    value->bits = s->ids[w[1]].bits;
    value->parts = s->ids[w[1]].parts;
    return value;
}

static void declare_constant(shader *s, const shader_launch *launch, const uint32_t *w)
{
    shader_id *value = declare_value(s, w);

    if (OPCODE(w) == SpvOpConstantTrue) {
        value->constant[0] = 1;
    } else if (OPCODE(w) == SpvOpConstant) {
        value->constant[0] = w[3] | (LENGTH(w) > 4 ? (uint64_t)w[4] << 32 : 0);
    } else if (OPCODE(w) == SpvOpSpecConstant) {
        value->constant[0] = launch->constants[value->spec_id];
    } else if (OPCODE(w) == SpvOpSpecConstantOp) {
        uint64_t x[3] = {s->ids[w[4]].constant[0], s->ids[w[5]].constant[0]};
        value->constant[0] = shader_compute(w[3], value->bits, value->bits, x);
    } else {
        for (uint32_t i = 3; i < LENGTH(w); i++)
            value->constant[i - 3] = s->ids[w[i]].constant[0];
    }
    if (value->built_in == SpvBuiltInWorkgroupSize)
        s->threads = (uint32_t)value->constant[0];
}

static void declare_variable(shader *s, const uint32_t *w)
{
    shader_id *variable = declare_value(s, w);
    const shader_id *held = &s->ids[s->ids[w[1]].words[3]];
    uint32_t *used = w[3] == SpvStorageClassWorkgroup ? &s->shared_bytes : &s->private_bytes;

    if (w[3] != SpvStorageClassWorkgroup && w[3] != SpvStorageClassFunction)
        return;
    /* Blocks all start at 0. */
    uint32_t start = OPCODE(held->words) == SpvOpTypeStruct ? 0 : (*used + 15) / 16 * 16;
    variable->constant[0] = start;
    if (*used < start + held->bytes)
        *used = start + held->bytes;
}

static void read_code(shader *s, const uint32_t *w)
{
    switch (OPCODE(w)) {
    case SpvOpLabel:
        s->ids[w[1]].words = w;
        s->entry = s->entry ? s->entry : w;
        break;
    case SpvOpStore:
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge:
    case SpvOpBranch:
    case SpvOpBranchConditional:
    case SpvOpReturn:
    case SpvOpFunctionEnd:
        break;
    default:
        declare_value(s, w)->slot = s->slots;
        s->slots += s->ids[w[2]].parts;
    }
}

shader shader_load(const shader_launch *launch)
{
    shader s = {.arena = kp_arena_create(), .slots = 1};
    const uint32_t *end = launch->code + launch->words;

    s.ids = kp_arena_allocate(s.arena, launch->code[3], sizeof *s.ids);
    for (const uint32_t *w = launch->code + HEADER_WORDS; w < end; w += LENGTH(w)) {
        uint32_t opcode = OPCODE(w);
        if (opcode == SpvOpExecutionMode && w[2] == SpvExecutionModeLocalSize)
            s.threads = w[3];
        else if (opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate)
            decorate(&s, w);
        else if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction)
            declare_type(&s, w);
        else if (opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp)
            declare_constant(&s, launch, w);
        else if (opcode == SpvOpVariable)
            declare_variable(&s, w);
        else if (opcode == SpvOpLabel || s.entry)
            read_code(&s, w);
    }
    return s;
}
