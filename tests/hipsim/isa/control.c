/* Branches, calls, waits, barriers, traps and the MODE register. */
#include "isa.h"

#include <stdio.h>

enum { ALWAYS, IF_SCC, IF_VCC, IF_EXEC };
enum { INVERTED = 1 };
enum { HARDWARE_REGISTER_MODE = 1, HARDWARE_REGISTER_CYCLES = 29 };

static void run_idle(wave *w, const instruction *in)
{
    (void)in;
    w->launch->idle_instructions++;
}

static void run_set_state(wave *w, const instruction *in)
{
    w->state = in->opcode->variant;
}

static void run_branch(wave *w, const instruction *in)
{
    bool taken = true;

    if (in->opcode->variant == IF_SCC)
        taken = w->s[SCC];
    else if (in->opcode->variant != ALWAYS)
        taken = read_mask(w, in->opcode->variant == IF_VCC ? VCC : EXEC);
    if (taken != (in->opcode->flags == INVERTED))
        w->pc += 4 * (int64_t)(int16_t)in->raw_field;
}

static void run_get_pc(wave *w, const instruction *in)
{
    write_scalar(w, &in->operands[0], w->launch->code->address + w->pc);
}

static void run_set_pc(wave *w, const instruction *in)
{
    w->pc = read_scalar(w, &in->operands[0]) - w->launch->code->address;
}

static void run_swap_pc(wave *w, const instruction *in)
{
    uint64_t target = read_scalar(w, &in->operands[1]);

    run_get_pc(w, in);
    w->pc = target - w->launch->code->address;
}

static void run_call(wave *w, const instruction *in)
{
    run_get_pc(w, in);
    run_branch(w, in);
}

static void wait_for(counter *waited, unsigned outstanding)
{
    if (waited->issued - waited->done > outstanding)
        waited->done = waited->issued - outstanding;
}

/* Scalar loads return in any order, so only a count of zero says that one has arrived. */
static void wait_for_lgkm(wave *w, unsigned outstanding)
{
    wait_for(&w->lds_counter, outstanding);
    if (!outstanding)
        wait_for(&w->scalar_counter, 0);
}

static void run_wait(wave *w, const instruction *in)
{
    uint16_t field = in->raw_field;

    if (w->generation == 9) {
        wait_for(&w->memory_counter, bit_field(field, 0, 4) | bit_field(field, 14, 2) << 4);
        wait_for_lgkm(w, bit_field(field, 8, 4));
    } else {
        wait_for(&w->memory_counter, bit_field(field, 10, 6));
        wait_for_lgkm(w, bit_field(field, 4, 6));
    }
    run_idle(w, in);
}

static void run_wait_memory(wave *w, const instruction *in)
{
    wait_for(&w->memory_counter, in->raw_field);
    run_idle(w, in);
}

static void run_wait_lgkm(wave *w, const instruction *in)
{
    wait_for_lgkm(w, in->raw_field);
    run_idle(w, in);
}

/* With no debugger attached, the handler resumes after a debug trap. */
static void run_trap(wave *w, const instruction *in)
{
    const unsigned debug_trap = 3;

    if (in->raw_field == debug_trap)
        return;
    fprintf(stderr, "hipsim: %s executed %s\n", w->launch->name, in->text);
    w->launch->trapped = true;
    w->state = WAVE_ENDED;
}

static void run_message(wave *w, const instruction *in)
{
    const unsigned release_vector_registers = 3;

    if (w->generation != 11 || in->raw_field != release_vector_registers)
        wave_fault(w, "unknown message");
    run_idle(w, in);
}

/* Clocks count executed instructions, so that runs repeat. */
static void run_clock(wave *w, const instruction *in)
{
    write_scalar(w, &in->operands[0], w->launch->instructions);
    w->state = WAVE_YIELDED;
}

static void run_request(wave *w, const instruction *in)
{
    const unsigned get_real_time = 0x83;

    if (bit_field(in->raw_field, 0, 8) != get_real_time)
        wave_fault(w, "unknown message");
    run_clock(w, in);
}

static void set_mode(wave *w, unsigned offset, uint32_t mask, uint32_t value)
{
    w->mode = (w->mode & ~(mask << offset)) | (value & mask) << offset;
}

static void run_set_mode_field(wave *w, const instruction *in)
{
    set_mode(w, in->opcode->variant, 15, in->raw_field);
}

static uint32_t mode_mask(const wave *w, const instruction *in)
{
    if (bit_field(in->raw_field, 0, 6) != HARDWARE_REGISTER_MODE)
        wave_fault(w, "unknown hardware register");
    return low_bits(bit_field(in->raw_field, 11, 5) + 1);
}

static void run_get_register(wave *w, const instruction *in)
{
    if (bit_field(in->raw_field, 0, 6) == HARDWARE_REGISTER_CYCLES) {
        run_clock(w, in);
        w->s[in->operands[0].index] &= low_bits(20);
        return;
    }
    write_scalar(w, &in->operands[0], w->mode >> bit_field(in->raw_field, 6, 5) & mode_mask(w, in));
}

static bool prepare_set_register(instruction *in, const architecture *target)
{
    (void)target;
    settle_constant(&in->operands[1], TYPE_u32);
    return in->operand_count == 2;
}

static void run_set_register(wave *w, const instruction *in)
{
    set_mode(w, bit_field(in->raw_field, 6, 5), mode_mask(w, in), read_scalar(w, &in->operands[1]));
    if (w->mode >> (MODE_IEEE + 1))
        wave_fault(w, "unknown bits of the MODE register");
}

/* M0 holds the index in its low byte, and in bits 12 to 15 which operands it applies to. */
static void run_index(wave *w, const instruction *in)
{
    w->s[M0] = (w->s[M0] & ~0xffu) | (read_scalar(w, &in->operands[0]) & 0xff);
}

static void run_index_on(wave *w, const instruction *in)
{
    run_index(w, in);
    w->s[M0] = (w->s[M0] & ~0xf000u) | bit_field(in->raw_field, 8, 4) << 12;
    w->indexing = true;
}

static void run_index_off(wave *w, const instruction *in)
{
    (void)in;
    w->indexing = false;
}

#define RAW(function, ...) {.run = function, .modifiers = HAS_RAW_FIELD, __VA_ARGS__}

static const struct {
    const char *names;
    opcode meaning;
} control_opcodes[] = {
    {"nop delay_alu clause waitcnt_depctr waitcnt_vscnt waitcnt_expcnt setprio icache_inv wakeup "
     "set_inst_prefetch_distance dcache_inv dcache_wb dcache_inv_vol gl1_inv",
     RAW(run_idle)},
    {"endpgm", RAW(run_set_state, .variant = WAVE_ENDED)},
    {"barrier", RAW(run_set_state, .variant = WAVE_AT_BARRIER)},
    {"sleep", RAW(run_set_state, .variant = WAVE_YIELDED)},
    {"branch", RAW(run_branch, .variant = ALWAYS)},
    {"cbranch_scc1", RAW(run_branch, .variant = IF_SCC)},
    {"cbranch_scc0", RAW(run_branch, .variant = IF_SCC, .flags = INVERTED)},
    {"cbranch_vccnz", RAW(run_branch, .variant = IF_VCC)},
    {"cbranch_vccz", RAW(run_branch, .variant = IF_VCC, .flags = INVERTED)},
    {"cbranch_execnz", RAW(run_branch, .variant = IF_EXEC)},
    {"cbranch_execz", RAW(run_branch, .variant = IF_EXEC, .flags = INVERTED)},
    {"waitcnt", RAW(run_wait)},
    {"waitcnt_vmcnt", RAW(run_wait_memory)},
    {"waitcnt_lgkmcnt", RAW(run_wait_lgkm)},
    {"trap", RAW(run_trap)},
    {"sendmsg", RAW(run_message)},
    {"round_mode", RAW(run_set_mode_field, .variant = MODE_ROUND_SINGLE)},
    {"denorm_mode", RAW(run_set_mode_field, .variant = MODE_DENORMAL_SINGLE)},
    {"getpc_b64", {.run = run_get_pc}},
    {"setpc_b64", {.run = run_set_pc}},
    {"swappc_b64", {.run = run_swap_pc}},
    {"call_b64", {.run = run_call}},
    {"getreg_b32", {.run = run_get_register}},
    {"setreg_b32 setreg_imm32_b32", {.run = run_set_register, .prepare = prepare_set_register}},
    {"set_gpr_idx_on", {.run = run_index_on}},
    {"set_gpr_idx_idx", {.run = run_index}},
    {"set_gpr_idx_off", {.run = run_index_off}},
    {"sendmsg_rtn_b32 sendmsg_rtn_b64", {.run = run_request}},
    {"memtime memrealtime", {.run = run_clock}},
};

void add_control_opcodes(void)
{
    for (size_t i = 0; i < KP_COUNT_OF(control_opcodes); i++)
        add_opcode("s_", control_opcodes[i].names, control_opcodes[i].meaning);
    add_opcode("v_", "nop", (opcode)RAW(run_idle));
}
