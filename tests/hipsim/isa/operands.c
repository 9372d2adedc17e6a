/* Reads operands and modifiers in the syntax of LLVM's AMDGPU assembler. */
#include "isa.h"

#include <ctype.h>
#include <stdlib.h>

#define SCALAR(place, registers) {.kind = OPERAND_SCALAR, .index = (place), .count = (registers)}
#define CONSTANT(number) {.kind = OPERAND_CONSTANT, .value = (number)}

static const struct {
    const char *name;
    operand meaning;
} named_operands[] = {
    {"off", {.kind = OPERAND_OFF}},
    {"vcc", SCALAR(VCC, 2)},
    {"vcc_lo", SCALAR(VCC, 1)},
    {"vcc_hi", SCALAR(VCC + 1, 1)},
    {"exec", SCALAR(EXEC, 2)},
    {"exec_lo", SCALAR(EXEC, 1)},
    {"exec_hi", SCALAR(EXEC + 1, 1)},
    {"m0", SCALAR(M0, 1)},
    {"src_scc", SCALAR(SCC, 1)},
    {"src_shared_base", CONSTANT((uint64_t)SHARED_APERTURE << 32)},
    {"src_shared_limit", CONSTANT((uint64_t)SHARED_APERTURE << 32 | UINT32_MAX)},
    {"src_private_base", CONSTANT((uint64_t)PRIVATE_APERTURE << 32)},
    {"src_private_limit", CONSTANT((uint64_t)PRIVATE_APERTURE << 32 | UINT32_MAX)},
};

static bool skip(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);

    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

static long read_number(const char **text)
{
    char *end;
    long number = strtol(*text, &end, 0);

    *text = end;
    return number;
}

static bool at_end(const char *text)
{
    return !text[strspn(text, ")|")];
}

static bool parse_register(const char *text, operand *parsed)
{
    unsigned base = 0;

    parsed->kind = OPERAND_VECTOR;
    if (skip(&text, "a")) {
        base = FIRST_ACCUMULATOR;
    } else if (!skip(&text, "v")) {
        parsed->kind = OPERAND_SCALAR;
        if (skip(&text, "ttmp"))
            base = TRAP_TEMPORARIES;
        else if (!skip(&text, "s"))
            return false;
    }

    bool is_range = skip(&text, "[");

    if (!isdigit((unsigned char)*text))
        return false;

    long first = read_number(&text);
    long last = is_range && skip(&text, ":") ? read_number(&text) : first;

    parsed->index = base + first;
    parsed->count = last - first + 1;
    skip(&text, "]");
    if (skip(&text, ".h"))
        parsed->shift = 16;
    skip(&text, ".l");
    return at_end(text);
}

static bool parse_constant(const char *text, operand *parsed)
{
    char *end;

    parsed->kind = OPERAND_CONSTANT;
    if (strchr(text, '.')) {
        parsed->form = WRITTEN_REAL;
        parsed->value = double_bits(strtod(text, &end));
    } else {
        parsed->form = strchr(text, 'x') ? WRITTEN_LITERAL : WRITTEN_INTEGER;
        parsed->value = strtoull(text, &end, 0);
    }
    return at_end(end);
}

bool parse_operand(const char *token, const instruction *in, operand *parsed)
{
    if (skip(&token, "hwreg(") || skip(&token, "gpr_idx(") || skip(&token, "sendmsg(")) {
        *parsed = (operand)CONSTANT(in->raw_field);
        return true;
    }
    if (!strcmp(token, "null")) {
        *parsed = (operand)SCALAR(in->operand_count ? ALWAYS_ZERO : DISCARDED, 2);
        return true;
    }
    parsed->negate = skip(&token, "neg(") ||
                     (token[0] == '-' && !isdigit((unsigned char)token[1]) && skip(&token, "-"));
    parsed->absolute = skip(&token, "|");
    parsed->sign_extend = skip(&token, "sext(");
    skip(&token, "lit(");
    if (isdigit((unsigned char)token[token[0] == '-']))
        return parse_constant(token, parsed);
    for (size_t i = 0; i < KP_COUNT_OF(named_operands); i++) {
        const char *rest = token;

        if (skip(&rest, named_operands[i].name) && at_end(rest)) {
            parsed->kind = named_operands[i].meaning.kind;
            parsed->index = named_operands[i].meaning.index;
            parsed->count = named_operands[i].meaning.count;
            parsed->value = named_operands[i].meaning.value;
            return true;
        }
    }
    return parse_register(token, parsed);
}

void settle_constant(operand *constant, value_type type)
{
    /* LLVM prints 1/(2 pi) with too few digits for a double, and the hardware's is cut short. */
    const uint64_t inverse_two_pi = 0x3fc45f306dc9c882;
    double real = double_value(constant->value);

    if (constant->kind != OPERAND_CONSTANT)
        return;
    if (constant->form == WRITTEN_REAL) {
        if (type == TYPE_f16 || type == TYPE_h16)
            constant->value = half_bits(real);
        else if (type_width(type) < 64)
            constant->value = float_bits((float)real);
        else if (real > 0.15 && real < 0.16)
            constant->value = inverse_two_pi;
    } else if (constant->form == WRITTEN_LITERAL && constant->value <= UINT32_MAX) {
        if (type == TYPE_f64)
            constant->value <<= 32;
        else if (type == TYPE_i64)
            constant->value = sign_extend(constant->value, 32);
    }
    constant->form = WRITTEN_INTEGER;
}

/* Packs a list such as [1,0,1], first item lowest. */
static uint32_t read_list(const char *text, unsigned item_width, uint8_t *count)
{
    uint32_t packed = 0;

    for (*count = 0; skip(&text, "[") || skip(&text, ","); ++*count)
        packed |= (uint32_t)read_number(&text) << (*count * item_width);
    return packed;
}

static bool parse_part(const char *text, operand *selected)
{
    if (!strcmp(text, "DWORD"))
        return true;
    if (skip(&text, "BYTE_"))
        selected->width = 8;
    else if (skip(&text, "WORD_"))
        selected->width = 16;
    selected->shift = selected->width * read_number(&text);
    return selected->width;
}

/* Sources follow the result, and the carry if the instruction writes one. */
static operand *sdwa_source(instruction *in, unsigned number)
{
    bool writes_carry = strstr(in->text, "_co_");

    return &in->operands[1 + writes_carry + number];
}

static bool parse_sdwa(const char *text, instruction *in)
{
    if (skip(&text, "dst_sel:"))
        return parse_part(text, &in->operands[0]);
    if (skip(&text, "src0_sel:"))
        return parse_part(text, sdwa_source(in, 0));
    if (skip(&text, "src1_sel:"))
        return parse_part(text, sdwa_source(in, 1));
    if (!skip(&text, "dst_unused:UNUSED_"))
        return false;
    in->unused = skip(&text, "PAD")    ? UNUSED_PAD
                 : skip(&text, "SEXT") ? UNUSED_SEXT
                                       : UNUSED_PRESERVE;
    return true;
}

/* The lane that `lane` reads under a DPP control: -1 for none, and -2 for an unknown control. */
static int dpp_source(const char *text, int lane)
{
    const char *colon = strchr(text, ':');
    const char *argument = colon ? colon + 1 : "";
    int amount = (int)strtol(argument, NULL, 0);
    int row = lane & ~15;
    int column = lane & 15;
    uint8_t count;

    if (skip(&text, "quad_perm:"))
        return (lane & ~3) + (int)bit_field(read_list(argument, 2, &count), lane % 4 * 2, 2);
    if (skip(&text, "dpp8:"))
        return (lane & ~7) + (int)bit_field(read_list(argument, 3, &count), lane % 8 * 3, 3);
    if (skip(&text, "row_shl:"))
        return column + amount < 16 ? lane + amount : -1;
    if (skip(&text, "row_shr:"))
        return column >= amount ? lane - amount : -1;
    if (skip(&text, "row_ror:"))
        return row + ((column - amount) & 15);
    if (skip(&text, "row_share:") || skip(&text, "row_newbcast:"))
        return row + amount;
    if (skip(&text, "row_xmask:"))
        return lane ^ amount;
    if (skip(&text, "row_mirror"))
        return lane ^ 15;
    if (skip(&text, "row_half_mirror"))
        return lane ^ 7;
    if (skip(&text, "row_bcast:"))
        return amount == 15 ? row - 1 : lane >= 32 ? 31 : -1;
    if (skip(&text, "wave_shl:"))
        return lane < 63 ? lane + 1 : -1;
    if (skip(&text, "wave_shr:"))
        return lane - 1;
    if (skip(&text, "wave_rol:"))
        return (lane + 1) & 63;
    if (skip(&text, "wave_ror:"))
        return (lane - 1) & 63;
    return -2;
}

static void keep_written(lane_pattern *pattern, long mask, unsigned lanes_a_bit)
{
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        if (!has_bit(mask, lane / lanes_a_bit % 4))
            pattern->written &= ~(1ull << lane);
    }
}

static bool parse_dpp(const char *text, instruction *in, const code *program)
{
    if (dpp_source(text, 0) != -2) {
        in->pattern = kp_arena_allocate(program->arena, 1, sizeof *in->pattern);
        in->pattern->written = UINT64_MAX;
        for (int lane = 0; lane < MAX_LANES; lane++)
            in->pattern->source[lane] = (int8_t)dpp_source(text, lane);
        in->pattern->zero_fill = skip(&text, "dpp8:");
        return true;
    }
    if (!in->pattern)
        return false;
    if (skip(&text, "row_mask:"))
        keep_written(in->pattern, read_number(&text), 16);
    else if (skip(&text, "bank_mask:"))
        keep_written(in->pattern, read_number(&text), 4);
    else if (skip(&text, "bound_ctrl:1"))
        in->pattern->zero_fill = true;
    else if (skip(&text, "fi:1"))
        in->pattern->fetch_inactive = true;
    return !*text;
}

static uint32_t parse_word(const char *text, instruction *in)
{
    static const struct {
        const char *name;
        uint32_t group;
        int8_t scale;
    } words[] = {
        {"glc", HAS_RETURN, 0},   {"sc0", HAS_RETURN, 0},  {"sc1", HAS_CACHE, 0},
        {"slc", HAS_CACHE, 0},    {"dlc", HAS_CACHE, 0},   {"nt", HAS_CACHE, 0},
        {"clamp", HAS_CLAMP, 0},  {"mul:2", HAS_SCALE, 1}, {"mul:4", HAS_SCALE, 2},
        {"div:2", HAS_SCALE, -1},
    };

    for (size_t i = 0; i < KP_COUNT_OF(words); i++) {
        if (!strcmp(text, words[i].name)) {
            in->scale = (int8_t)(in->scale + words[i].scale);
            return words[i].group;
        }
    }
    return 0;
}

static uint32_t parse_setting(const char *text, instruction *in)
{
    uint8_t count;

    if (skip(&text, "offset:swizzle("))
        return HAS_OFFSET;
    if (skip(&text, "offset:") || skip(&text, "offset0:")) {
        in->offsets[0] = (int32_t)read_number(&text);
        return HAS_OFFSET;
    }
    if (skip(&text, "offset1:")) {
        in->offsets[1] = (int32_t)read_number(&text);
        return HAS_OFFSET;
    }
    if (skip(&text, "op_sel:")) {
        in->select = read_list(text, 1, &in->select_count);
        return HAS_SELECT;
    }
    if (skip(&text, "op_sel_hi:")) {
        in->select_high = read_list(text, 1, &count);
        return HAS_SELECT_HIGH;
    }
    if (skip(&text, "neg_lo:")) {
        in->negate_low = read_list(text, 1, &count);
        return HAS_NEGATE;
    }
    if (skip(&text, "neg_hi:")) {
        in->negate_high = read_list(text, 1, &count);
        return HAS_NEGATE;
    }
    return parse_word(text, in);
}

bool parse_modifier(const char *token, instruction *in, const code *program)
{
    uint32_t group = parse_setting(token, in);

    if (!group && parse_sdwa(token, in))
        group = HAS_SDWA;
    if (!group && parse_dpp(token, in, program))
        group = HAS_DPP;
    in->modifiers |= group;
    return group;
}
