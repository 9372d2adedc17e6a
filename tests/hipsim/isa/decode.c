/* Turns the text that LLVM's disassembler prints into an instruction that is quick to run. */
#include "isa.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

static kp_map *opcodes;
static kp_arena *opcode_arena;
static LLVMDisasmContextRef disassembler;

void add_opcode(const char *prefix, const char *names, opcode added)
{
    char *kept = kp_arena_copy(opcode_arena, &added, sizeof added);

    while (*names) {
        size_t length = strcspn(names, " ");
        char *name = kp_format("%s%.*s", prefix, (int)length, names);

        kp_map_insert(opcodes, name, strlen(name), kept);
        kp_free(name);
        names += length + strspn(names + length, " ");
    }
}

static void start(const architecture *target)
{
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    disassembler = LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", target->name, NULL, 0, NULL, NULL);
    if (!disassembler)
        fault("LLVM has no disassembler for %s", target->name);
    opcodes = kp_map_create();
    opcode_arena = kp_arena_create();
    add_scalar_opcodes();
    add_control_opcodes();
    add_integer_opcodes();
    add_float_opcodes();
    add_compare_opcodes();
    add_lane_opcodes();
    add_memory_opcodes();
    add_matrix_opcodes();
}

/* Cuts off the next word. Brackets hold a word together. */
static char *next_token(char **cursor)
{
    char *token = *cursor + strspn(*cursor, " \t,");
    char *end = token;

    for (int depth = 0; *end && (depth || !strchr(" \t,", *end)); end++)
        depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
    *cursor = end + (*end != 0);
    *end = 0;
    return *token ? token : NULL;
}

/* An instruction means the same in each of its encodings. */
static const opcode *find_opcode(char *name)
{
    static const char *const encodings[] = {"_dpp", "_sdwa", "_e32", "_e64"};
    static const char dual[] = "v_dual_";

    if (!strncmp(name, dual, strlen(dual))) {
        name += strlen(dual) - 2;
        name[0] = 'v';
    }

    size_t length = strlen(name);

    for (size_t i = 0; i < KP_COUNT_OF(encodings); i++) {
        size_t suffix = strlen(encodings[i]);

        if (length > suffix && !strncmp(name + length - suffix, encodings[i], suffix))
            length -= suffix;
    }
    return kp_map_find(opcodes, name, length);
}

static void raise_top(uint16_t *top, unsigned end)
{
    if (end > *top)
        *top = end;
}

static void note_registers(instruction *whole, const instruction *part)
{
    for (unsigned i = 0; i < part->operand_count; i++) {
        const operand *used = &part->operands[i];
        unsigned end = used->index + used->count;

        if (used->kind == OPERAND_SCALAR && used->index < FLAT_SCRATCH)
            raise_top(&whole->scalar_top, end);
        else if (used->kind == OPERAND_VECTOR && used->index < FIRST_ACCUMULATOR)
            raise_top(&whole->vector_top, end);
        else if (used->kind == OPERAND_VECTOR)
            raise_top(&whole->accumulator_top, end - FIRST_ACCUMULATOR);
    }
}

static void parse(const wave *w, instruction *in, char *text)
{
    const code *program = w->launch->code;
    char *name = next_token(&text);

    in->opcode = name ? find_opcode(name) : NULL;
    if (!in->opcode)
        wave_fault(w, "unknown instruction");
    if (in->opcode->modifiers & HAS_RAW_FIELD)
        return;
    in->select_high = 7;
    for (char *token; (token = next_token(&text));) {
        operand parsed = {0};

        if (in->operand_count < MAX_OPERANDS && parse_operand(token, in, &parsed))
            in->operands[in->operand_count++] = parsed;
        else if (!parse_modifier(token, in, program) || in->modifiers & ~in->opcode->modifiers)
            wave_fault(w, "unknown operand or modifier '%s'", token);
    }
    if (in->opcode->prepare && !in->opcode->prepare(in, program->architecture))
        wave_fault(w, "unknown form of this instruction");
}

instruction *decode(wave *w)
{
    code *program = w->launch->code;
    uint8_t *bytes = program->image + w->pc;
    instruction *in = kp_arena_allocate(program->arena, 1, sizeof *in);
    char text[512];

    if (!disassembler)
        start(program->architecture);
    in->text = "?";
    w->current = in;
    in->size = LLVMDisasmInstruction(disassembler, bytes, program->text_end - w->pc, w->pc, text,
                                     sizeof text);
    if (!in->size)
        wave_fault(w, "unknown instruction: the word does not decode");

    char *line = text + strspn(text, " \t");

    in->text = kp_arena_copy(program->arena, line, strlen(line));
    memcpy(&in->raw_field, bytes, sizeof in->raw_field);

    char *second = strstr(line, "::");

    if (second) {
        *second = 0;
        in->partner = kp_arena_allocate(program->arena, 1, sizeof *in);
        parse(w, in->partner, second + 2);
        note_registers(in, in->partner);
    }
    parse(w, in, line);
    note_registers(in, in);
    return in;
}
