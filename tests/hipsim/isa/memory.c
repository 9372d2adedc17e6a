/* Loads, stores and atomics in every address space. Each takes effect at once, and leaves a ticket
 * on its result that only s_waitcnt redeems. */
#include "atomics.h"

#include <inttypes.h>

enum {
    GLOBAL = 1 << 0,
    FLAT = 1 << 1,
    SCRATCH = 1 << 2,
    LDS = 1 << 3,
    LOADS = 1 << 4,
    STORES = 1 << 5,
    SIGNED = 1 << 6,
    LOW_HALF = 1 << 7,
    HIGH_HALF = 1 << 8,
    TWO_PLACES = 1 << 9,
    WIDE_STRIDE = 1 << 10,
    RETURNS = 1 << 11,
    COMPARAND_FIRST = 1 << 12,
};

/* Where prepare_access puts the operands. */
enum { RESULT, ADDRESS, DATA, SECOND_DATA, BASE };

static uint8_t *reach_global(wave *w, uint64_t address, unsigned size, bool writes)
{
    if (!region_holds(&w->recent, address, size)) {
        const region *found = region_at(address);

        if (!found || !region_holds(found, address, size))
            wave_fault(w, "an access at 0x%" PRIx64 " is out of bounds in global memory", address);
        w->recent = *found;
    }

    uint64_t offset = address - w->recent.address;

    if (writes && offset < w->recent.constant_size)
        wave_fault(w, "a write to read-only memory at 0x%" PRIx64, address);
    return w->recent.data + offset;
}

static uint8_t *reach_local(const wave *w, uint32_t space, unsigned lane, uint32_t offset,
                            unsigned size)
{
    uint32_t limit = space == LDS ? w->launch->lds_size : w->launch->scratch_size;

    if ((uint64_t)offset + size > limit) {
        wave_fault(w, "an access at offset %u is out of bounds in %s, which has %u bytes", offset,
                   space == LDS ? "LDS" : "scratch", limit);
    }
    return (space == LDS ? w->lds : w->scratch + (size_t)lane * limit) + offset;
}

/* A flat access picks its aperture before it adds the instruction's offset. Compilers widen a
 * narrow load or atomic to its aligned word, which may end past an allocation of odd size. */
ALWAYS_INLINE uint8_t *reach(wave *w, const instruction *in, unsigned lane, int32_t offset,
                             unsigned size)
{
    uint32_t flags = in->opcode->flags;
    uint64_t base =
        read_lane(w, &in->operands[ADDRESS], lane) + read_scalar(w, &in->operands[BASE]);

    if (size == 4 && !(flags & STORES) && (base + offset) % 4 == 0)
        size = 1;
    if (flags & LDS || (flags & FLAT && base >> 32 == SHARED_APERTURE))
        return reach_local(w, LDS, lane, base + offset, size);
    if (flags & SCRATCH || (flags & FLAT && base >> 32 == PRIVATE_APERTURE))
        return reach_local(w, SCRATCH, lane, base + offset, size);
    return reach_global(w, base + offset, size, !(flags & LOADS));
}

/* gfx11 counts what returns nothing apart. Half-register loads get no ticket, because the other
 * half stays usable. */
static void issue(wave *w, const instruction *in)
{
    const operand *result = &in->operands[RESULT];
    uint32_t flags = in->opcode->flags;
    unsigned count = flags & (LOW_HALF | HIGH_HALF) ? 0 : result->count;

    if (flags & (LDS | FLAT)) {
        w->lds_counter.issued++;
        for (unsigned i = 0; i < count; i++)
            w->lds_ticket[result->index + i] = w->lds_counter.issued;
    }
    if (!(flags & LDS) && (result->count || w->generation == 9)) {
        w->memory_counter.issued++;
        for (unsigned i = 0; i < count; i++)
            w->memory_ticket[result->index + i] = w->memory_counter.issued;
    }
}

static int32_t offset_of(const instruction *in, unsigned place)
{
    const opcode *op = in->opcode;

    if (!(op->flags & TWO_PLACES))
        return in->offsets[0];
    return in->offsets[place] * (int32_t)op->variant * (op->flags & WIDE_STRIDE ? 64 : 1);
}

/* With ECC, which gfx942 has, a load into one half clears the other. */
static uint32_t narrow_load(const wave *w, const opcode *op, const uint8_t *from, uint32_t old)
{
    uint32_t bits = op->variant == 1 ? from[0] : from[0] | (uint32_t)from[1] << 8;
    uint32_t value = integer_part(bits, 8 * op->variant, op->flags & SIGNED);

    if (w->generation == 9)
        old = 0;
    if (op->flags & LOW_HALF)
        return (old & 0xffff0000) | (value & 0xffff);
    return op->flags & HIGH_HALF ? (old & 0xffff) | value << 16 : value;
}

static void run_load(wave *w, const instruction *in)
{
    const opcode *op = in->opcode;
    unsigned size = op->variant;
    unsigned words = size / 4;
    int32_t offsets[] = {offset_of(in, 0), offset_of(in, 1)};
    uint32_t (*target)[MAX_LANES] = &w->v[in->operands[RESULT].index];

    EACH_LANE (lane, read_mask(w, EXEC)) {
        const uint8_t *first = reach(w, in, lane, offsets[0], size);
        const uint8_t *second =
            op->flags & TWO_PLACES ? reach(w, in, lane, offsets[1], size) : NULL;

        if (!words)
            target[0][lane] = narrow_load(w, op, first, target[0][lane]);
        for (size_t i = 0; i < words; i++)
            memcpy(&target[i][lane], first + 4 * i, 4);
        for (size_t i = 0; second && i < words; i++)
            memcpy(&target[words + i][lane], second + 4 * i, 4);
    }
    issue(w, in);
}

static void run_store(wave *w, const instruction *in)
{
    const opcode *op = in->opcode;
    unsigned size = op->variant;

    for (unsigned place = 0; place < (op->flags & TWO_PLACES ? 2 : 1); place++) {
        uint32_t (*data)[MAX_LANES] = &w->v[in->operands[DATA + place].index];
        int32_t offset = offset_of(in, place);

        EACH_LANE (lane, read_mask(w, EXEC)) {
            uint8_t *to = reach(w, in, lane, offset, size);
            uint32_t narrow = data[0][lane] >> (op->flags & HIGH_HALF ? 16 : 0);

            if (size < 4)
                memcpy(to, &narrow, size);
            for (size_t i = 0; i < size / 4; i++)
                memcpy(to + 4 * i, &data[i][lane], 4);
        }
    }
    issue(w, in);
}

static void run_atomic(wave *w, const instruction *in)
{
    const opcode *op = in->opcode;
    const operand *result = &in->operands[RESULT];
    unsigned size = type_width(op->result) / 8;

    EACH_LANE (lane, read_mask(w, EXEC)) {
        uint8_t *place = reach(w, in, lane, in->offsets[0], size);
        uint64_t old = 0;

        if (!(op->flags & (LDS | FLAT)) && (uintptr_t)place & (size - 1))
            wave_fault(w, "an atomic's address is not aligned");
        memcpy(&old, place, size);

        uint64_t updated =
            atomic_result(op->variant, op->result, old, read_lane(w, &in->operands[DATA], lane),
                          read_lane(w, &in->operands[SECOND_DATA], lane));

        memcpy(place, &updated, size);
        for (unsigned i = 0; i < result->count; i++)
            w->v[result->index + i][lane] = old >> 32 * i;
    }
    issue(w, in);
}

/* Compilers widen an aligned scalar load, so only its start must lie within the allocation. */
static void run_scalar_load(wave *w, const instruction *in)
{
    const operand *result = &in->operands[0];
    unsigned size = 4 * result->count;
    uint64_t address =
        (read_scalar(w, &in->operands[1]) + read_scalar(w, &in->operands[2]) + in->offsets[0]) &
        ~3ull;

    memcpy(&w->s[result->index], reach_global(w, address, address % size ? size : 1, false), size);
    w->scalar_counter.issued++;
    for (unsigned i = 0; i < result->count; i++)
        w->scalar_ticket[result->index + i] = w->scalar_counter.issued;
}

/* Memory is always coherent here, but gfx9 counts these as memory operations. */
static void run_cache_control(wave *w, const instruction *in)
{
    (void)in;
    w->memory_counter.issued += w->generation == 9;
}

static bool prepare_access(instruction *in, const architecture *target)
{
    const opcode *op = in->opcode;
    bool atomic = op->run == run_atomic;
    bool two_values = atomic ? op->variant == ATOMIC_COMPARE_SWAP || op->variant == ATOMIC_MASKED_OR
                             : op->flags & STORES && op->flags & TWO_PLACES;
    bool swapped = op->flags & COMPARAND_FIRST;
    operand placed[MAX_OPERANDS] = {0};
    unsigned next = 0;

    (void)target;
    if (op->flags & (LOADS | RETURNS) || (atomic && in->modifiers & HAS_RETURN))
        placed[RESULT] = in->operands[next++];
    placed[ADDRESS] = in->operands[next++];
    if (!(op->flags & LOADS))
        placed[swapped ? SECOND_DATA : DATA] = in->operands[next++];
    if (two_values && op->flags & LDS) {
        placed[swapped ? DATA : SECOND_DATA] = in->operands[next++];
    } else if (two_values) {
        placed[DATA].count /= 2;
        placed[SECOND_DATA] = placed[DATA];
        placed[SECOND_DATA].index += placed[DATA].count;
    }
    if (op->flags & (GLOBAL | SCRATCH))
        placed[BASE] = in->operands[next++];

    bool fits = next == in->operand_count;

    memcpy(in->operands, placed, sizeof placed);
    in->operand_count = BASE + 1;
    in->first_awaited = ADDRESS;
    return fits;
}

static const struct {
    const char *names;     /* after global_, flat_ or scratch_ */
    const char *lds_names; /* after ds_ */
    uint32_t size;
    uint32_t flags;
} transfers[] = {
    {"load_u8 load_ubyte", "load_u8 read_u8", 1, LOADS},
    {"load_i8 load_sbyte", "load_i8 read_i8", 1, LOADS | SIGNED},
    {"load_u16 load_ushort", "load_u16 read_u16", 2, LOADS},
    {"load_i16 load_sshort", "load_i16 read_i16", 2, LOADS | SIGNED},
    {"load_b32 load_dword", "load_b32 read_b32", 4, LOADS},
    {"load_b64 load_dwordx2", "load_b64 read_b64", 8, LOADS},
    {"load_b96 load_dwordx3", "load_b96 read_b96", 12, LOADS},
    {"load_b128 load_dwordx4", "load_b128 read_b128", 16, LOADS},
    {"load_d16_u8 load_ubyte_d16", "load_u8_d16 read_u8_d16", 1, LOADS | LOW_HALF},
    {"load_d16_i8 load_sbyte_d16", "load_i8_d16 read_i8_d16", 1, LOADS | LOW_HALF | SIGNED},
    {"load_d16_b16 load_short_d16", "load_u16_d16 read_u16_d16", 2, LOADS | LOW_HALF},
    {"load_d16_hi_u8 load_ubyte_d16_hi", "load_u8_d16_hi read_u8_d16_hi", 1, LOADS | HIGH_HALF},
    {"load_d16_hi_i8 load_sbyte_d16_hi", "load_i8_d16_hi read_i8_d16_hi", 1,
     LOADS | HIGH_HALF | SIGNED},
    {"load_d16_hi_b16 load_short_d16_hi", "load_u16_d16_hi read_u16_d16_hi", 2, LOADS | HIGH_HALF},
    {"", "load_2addr_b32 read2_b32", 4, LOADS | TWO_PLACES},
    {"", "load_2addr_b64 read2_b64", 8, LOADS | TWO_PLACES},
    {"", "load_2addr_stride64_b32 read2st64_b32", 4, LOADS | TWO_PLACES | WIDE_STRIDE},
    {"", "load_2addr_stride64_b64 read2st64_b64", 8, LOADS | TWO_PLACES | WIDE_STRIDE},
    {"store_b8 store_byte", "store_b8 write_b8", 1, STORES},
    {"store_b16 store_short", "store_b16 write_b16", 2, STORES},
    {"store_b32 store_dword", "store_b32 write_b32", 4, STORES},
    {"store_b64 store_dwordx2", "store_b64 write_b64", 8, STORES},
    {"store_b96 store_dwordx3", "store_b96 write_b96", 12, STORES},
    {"store_b128 store_dwordx4", "store_b128 write_b128", 16, STORES},
    {"store_d16_hi_b8 store_byte_d16_hi", "store_b8_d16_hi write_b8_d16_hi", 1, STORES | HIGH_HALF},
    {"store_d16_hi_b16 store_short_d16_hi", "store_b16_d16_hi write_b16_d16_hi", 2,
     STORES | HIGH_HALF},
    {"", "store_2addr_b32 write2_b32", 4, STORES | TWO_PLACES},
    {"", "store_2addr_b64 write2_b64", 8, STORES | TWO_PLACES},
    {"", "store_2addr_stride64_b32 write2st64_b32", 4, STORES | TWO_PLACES | WIDE_STRIDE},
    {"", "store_2addr_stride64_b64 write2st64_b64", 8, STORES | TWO_PLACES | WIDE_STRIDE},
};

/* Each row stands for a 32-bit and a 64-bit form. LLVM decodes only those that exist. */
static const struct atomic_row {
    const char *name;
    const char *gfx9_name;
    const char *lds_name;
    const char *letters; /* of the type in the name */
    atomic_kind kind;
    value_type type;
    uint32_t flags;
} atomics[] = {
    {"swap", "swap", "storexchg", "b", ATOMIC_SWAP, TYPE_u32, 0},
    {NULL, NULL, "wrxchg", "b", ATOMIC_SWAP, TYPE_u32, 0},
    {"cmpswap", "cmpswap", "cmpstore", "b", ATOMIC_COMPARE_SWAP, TYPE_u32, 0},
    {"cmpswap", NULL, "cmpstore", "f", ATOMIC_COMPARE_SWAP, TYPE_f32, 0},
    {NULL, NULL, "cmpst", "b", ATOMIC_COMPARE_SWAP, TYPE_u32, COMPARAND_FIRST},
    {NULL, NULL, "cmpst", "f", ATOMIC_COMPARE_SWAP, TYPE_f32, COMPARAND_FIRST},
    {"add", "add", "add", "u", ATOMIC_ADD, TYPE_u32, 0},
    {"add", NULL, "add", "f", ATOMIC_ADD, TYPE_f32, 0},
    {"sub", "sub", "sub", "u", ATOMIC_SUBTRACT, TYPE_u32, 0},
    {NULL, NULL, "rsub", "u", ATOMIC_REVERSE_SUBTRACT, TYPE_u32, 0},
    {"csub", NULL, NULL, "u", ATOMIC_CLAMPED_SUBTRACT, TYPE_u32, 0},
    {"min", "smin", "min", "i", ATOMIC_MIN, TYPE_i32, 0},
    {"min", "umin", "min", "u", ATOMIC_MIN, TYPE_u32, 0},
    {"min", NULL, "min", "f", ATOMIC_MIN, TYPE_f32, 0},
    {"max", "smax", "max", "i", ATOMIC_MAX, TYPE_i32, 0},
    {"max", "umax", "max", "u", ATOMIC_MAX, TYPE_u32, 0},
    {"max", NULL, "max", "f", ATOMIC_MAX, TYPE_f32, 0},
    {"and", "and", "and", "b", ATOMIC_AND, TYPE_u32, 0},
    {"or", "or", "or", "b", ATOMIC_OR, TYPE_u32, 0},
    {"xor", "xor", "xor", "b", ATOMIC_XOR, TYPE_u32, 0},
    {NULL, NULL, "mskor", "b", ATOMIC_MASKED_OR, TYPE_u32, 0},
    {"inc", "inc", "inc", "u", ATOMIC_INCREMENT, TYPE_u32, 0},
    {"dec", "dec", "dec", "u", ATOMIC_DECREMENT, TYPE_u32, 0},
    {"pk_add", NULL, "pk_add", "f", ATOMIC_ADD_HALVES, TYPE_u32, 0},
    {"pk_add", NULL, "pk_add", "bf", ATOMIC_ADD_BFLOATS, TYPE_u32, 0},
};

static void add_access(uint32_t space, const char *names, opcode added)
{
    const char *prefix = space == GLOBAL ? "global_"
                         : space == FLAT ? "flat_"
                         : space == LDS  ? "ds_"
                                         : "scratch_";

    added.flags |= space;
    added.prepare = prepare_access;
    added.modifiers = HAS_OFFSET | HAS_CACHE | HAS_RETURN;
    add_opcode(prefix, names, added);
}

static void add_atomic(const struct atomic_row *row, bool wide)
{
    unsigned width = (row->kind >= ATOMIC_ADD_HALVES ? 16 : 32) << wide;
    opcode added = {.run = run_atomic, .variant = row->kind, .flags = row->flags};
    kp_text *names = kp_text_create();

    added.result = row->type + (wide ? TYPE_u64 - TYPE_u32 : 0);
    if (row->name)
        kp_text_format(names, "atomic_%s_%s%u ", row->name, row->letters, width);
    if (row->gfx9_name)
        kp_text_format(names, "atomic_%s%s", row->gfx9_name, wide ? "_x2" : "");
    add_access(GLOBAL, kp_text_data(names), added);
    add_access(FLAT, kp_text_data(names), added);
    for (unsigned returns = 0; returns < 2 && row->lds_name; returns++) {
        kp_text_truncate(names, 0);
        kp_text_format(names, "%s%s_%s%u", row->lds_name, returns ? "_rtn" : "", row->letters,
                       width);
        added.flags |= returns ? RETURNS : 0;
        add_access(LDS, kp_text_data(names), added);
    }
    kp_text_free(names);
}

void add_memory_opcodes(void)
{
    for (size_t i = 0; i < KP_COUNT_OF(transfers); i++) {
        opcode added = {.flags = transfers[i].flags, .variant = transfers[i].size};

        added.run = added.flags & LOADS ? run_load : run_store;
        add_access(GLOBAL, transfers[i].names, added);
        add_access(FLAT, transfers[i].names, added);
        add_access(SCRATCH, transfers[i].names, added);
        add_access(LDS, transfers[i].lds_names, added);
    }
    for (size_t i = 0; i < KP_COUNT_OF(atomics); i++) {
        add_atomic(&atomics[i], false);
        if (atomics[i].kind < ATOMIC_ADD_HALVES)
            add_atomic(&atomics[i], true);
    }
    add_opcode("s_load_", "b32 b64 b128 b256 b512 dword dwordx2 dwordx4 dwordx8 dwordx16",
               (opcode){.run = run_scalar_load, .modifiers = HAS_OFFSET | HAS_CACHE | HAS_RETURN});
    add_opcode("buffer_", "gl0_inv gl1_inv inv wbl2 invl2 wbinvl1 wbinvl1_vol",
               (opcode){.run = run_cache_control, .modifiers = HAS_RAW_FIELD});
}
