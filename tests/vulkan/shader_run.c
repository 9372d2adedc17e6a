/* Runs a grid. In a subgroup, the lanes that are at the earliest instruction run together. Blocks
 * are written in the order of their structure, so that is maximal reconvergence. Subgroups take
 * turns of a few blocks each. */
#include "shader.h"

#include <string.h>

enum { BLOCKS_PER_TURN = 5 };

#define EACH_THREAD(t, active, first)                                                      \
    for (uint64_t rest = (active), t; rest && (t = (first) + __builtin_ctzll(rest), true); \
         rest &= rest - 1)

typedef struct group {
    const shader_launch *launch;
    const shader_id *ids;
    shader shader;
    uint32_t id[3];
    uint64_t *registers;
    uint64_t *staged; /* what a block's phis are about to become */
    char *shared;
    char *private;
    const uint32_t **next; /* for each thread; NULL once it has returned */
    uint32_t *block;       /* the label that each thread passed last */
} group;

static uint64_t *part(const group *g, uint32_t id, uint64_t t, uint64_t index)
{
    shader_id *value = &g->shader.ids[id];

    index = value->parts == 1 ? 0 : index;
    if (!value->slot)
        return &value->constant[index];
    return &g->registers[(value->slot + index) * g->shader.threads + t];
}

static uint64_t get(const group *g, uint32_t id, uint64_t t)
{
    return *part(g, id, t, 0);
}

static void pack(const group *g, uint32_t id, uint64_t t, char *to)
{
    for (uint32_t i = 0, bytes = g->ids[id].bits / 8; i < g->ids[id].parts; i++)
        memcpy(to + i * bytes, part(g, id, t, i), bytes);
}

static void unpack(const group *g, uint32_t id, uint64_t t, const char *from)
{
    for (uint32_t i = 0, bytes = g->ids[id].bits / 8; i < g->ids[id].parts; i++) {
        *part(g, id, t, i) = 0;
        memcpy(part(g, id, t, i), from + i * bytes, bytes);
    }
}

/* Memory */

static uint64_t chain(const group *g, const uint32_t *w, uint64_t t)
{
    const shader_id *type = &g->ids[g->ids[g->ids[w[3]].type].words[3]];
    uint64_t address = get(g, w[3], t);

    for (uint32_t i = 4; i < LENGTH(w); i++) {
        uint64_t index = get(g, w[i], t);
        bool is_struct = OPCODE(type->words) == SpvOpTypeStruct;
        const shader_id *inner = &g->ids[type->words[is_struct ? 2 + index : 2]];
        if (!is_struct && index >= type->bytes / inner->bytes)
            shader_fault("index %d is outside its array", (int)index);
        address += is_struct ? type->offsets[index] : index * inner->bytes;
        type = inner;
    }
    return address;
}

/* `operands` are the access's memory operands, or NULL. */
static char *reach(const group *g, uint32_t pointer, uint64_t t, const uint32_t *operands)
{
    const uint32_t *type = g->ids[g->ids[pointer].type].words;
    const shader_id *held = &g->ids[type[3]];
    uint64_t address = get(g, pointer, t);
    bool is_stated = operands && operands[0] & SpvMemoryAccessAlignedMask;

    if (address % (held->bits / 8) || (is_stated && address % operands[1]))
        shader_fault("address %#llx is misaligned", (unsigned long long)address);
    switch (type[2]) {
    case SpvStorageClassWorkgroup:
        return g->shared + address;
    case SpvStorageClassFunction:
        return g->private + t * g->shader.private_bytes + address;
    case SpvStorageClassPushConstant:
        return (char *)g->launch->push + address;
    default:
        return g->launch->locate(address, held->bytes);
    }
}

static void load(const group *g, const uint32_t *w, uint64_t t)
{
    uint32_t own[3] = {(uint32_t)t};
    const void *from = own;

    switch (g->ids[w[3]].built_in) {
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInLocalInvocationIndex:
        break;
    case SpvBuiltInSubgroupLocalInvocationId:
        own[0] %= g->launch->lanes;
        break;
    case SpvBuiltInGlobalInvocationId:
        own[0] += g->id[0] * g->shader.threads;
        own[1] = g->id[1];
        own[2] = g->id[2];
        break;
    case SpvBuiltInWorkgroupId:
        from = g->id;
        break;
    case SpvBuiltInNumWorkgroups:
        from = g->launch->grid;
        break;
    default:
        from = reach(g, w[3], t, LENGTH(w) > 4 ? w + 4 : NULL);
    }
    unpack(g, w[2], t, from);
}

static void atomic(const group *g, const uint32_t *w, uint64_t t)
{
    char *place = reach(g, w[3], t, NULL);
    uint32_t bits = g->ids[w[2]].bits;

    unpack(g, w[2], t, place);
    uint64_t x[3] = {get(g, w[2], t), get(g, w[LENGTH(w) - 1], t)};
    uint64_t updated = x[0];
    if (OPCODE(w) != SpvOpAtomicCompareExchange)
        updated = shader_compute(OPCODE(w), bits, bits, x);
    else if (x[0] == x[1])
        updated = get(g, w[7], t);
    memcpy(place, &updated, bits / 8);
}

/* Values */

static void compute(const group *g, const uint32_t *w, uint64_t t)
{
    bool is_glsl = OPCODE(w) == SpvOpExtInst;
    uint32_t opcode = is_glsl ? SHADER_GLSL + w[4] : OPCODE(w);
    uint32_t first = is_glsl ? 5 : 3;
    const shader_id *result = &g->ids[w[2]];

    for (uint32_t index = 0; index < result->parts; index++) {
        uint64_t x[3] = {0};
        for (uint32_t i = first; i < LENGTH(w) && i < first + 3; i++)
            x[i - first] = *part(g, w[i], t, index);
        *part(g, w[2], t, index) = shader_compute(opcode, result->bits, g->ids[w[first]].bits, x);
    }
}

static void step(const group *g, const uint32_t *w, uint64_t t, uint64_t active)
{
    uint64_t first = t & ~(uint64_t)(g->launch->lanes - 1);
    uint64_t word = 0;
    char bytes[32];

    switch (OPCODE(w)) {
    case SpvOpLoad:
        load(g, w, t);
        break;
    case SpvOpStore:
        pack(g, w[2], t, reach(g, w[1], t, LENGTH(w) > 3 ? w + 3 : NULL));
        break;
    case SpvOpAccessChain:
        *part(g, w[2], t, 0) = chain(g, w, t);
        break;
    case SpvOpAtomicExchange ... SpvOpAtomicXor:
    case SpvOpAtomicFAddEXT:
        atomic(g, w, t);
        break;
    case SpvOpBitcast:
        pack(g, w[3], t, bytes);
        unpack(g, w[2], t, bytes);
        break;
    case SpvOpCompositeConstruct:
        for (uint32_t i = 3; i < LENGTH(w); i++)
            *part(g, w[2], t, i - 3) = get(g, w[i], t);
        break;
    case SpvOpCompositeExtract:
        *part(g, w[2], t, 0) = *part(g, w[3], t, w[4]);
        break;
    case SpvOpVectorExtractDynamic:
        *part(g, w[2], t, 0) = *part(g, w[3], t, get(g, w[4], t));
        break;
    case SpvOpGroupNonUniformShuffle:
        word = get(g, w[5], t);
        *part(g, w[2], t, 0) =
            word < 64 && active >> word & 1 ? get(g, w[4], first + word) : SHADER_RUBBISH;
        break;
    case SpvOpGroupNonUniformBallot:
        EACH_THREAD (other, active, first)
            word |= get(g, w[4], other) << (other - first);
        unpack(g, w[2], t, (const char *)(uint64_t[]){word, 0});
        break;
    default:
        compute(g, w, t);
    }
}

/* Control */

static void jump(const group *g, uint64_t t, uint32_t label)
{
    const uint32_t *start = g->ids[label].words + 2;
    const uint32_t *w;
    uint64_t *staged = g->staged;

    for (w = start; OPCODE(w) == SpvOpPhi; w += LENGTH(w)) {
        uint32_t edge = 3;
        while (w[edge + 1] != g->block[t])
            edge += 2;
        for (uint32_t i = 0; i < g->ids[w[2]].parts; i++)
            *staged++ = *part(g, w[edge], t, i);
    }
    staged = g->staged;
    for (w = start; OPCODE(w) == SpvOpPhi; w += LENGTH(w))
        for (uint32_t i = 0; i < g->ids[w[2]].parts; i++)
            *part(g, w[2], t, i) = *staged++;
    g->block[t] = label;
    g->next[t] = w;
}

static bool is_group_barrier(const group *g, const uint32_t *w)
{
    return OPCODE(w) == SpvOpControlBarrier && get(g, w[1], 0) == SpvScopeWorkgroup;
}

static void run_block(const group *g, const uint32_t *w, uint32_t first, uint64_t active)
{
    for (;; w += LENGTH(w)) {
        uint32_t opcode = OPCODE(w);
        if (opcode == SpvOpReturn || is_group_barrier(g, w)) {
            EACH_THREAD (t, active, first)
                g->next[t] = opcode == SpvOpReturn ? NULL : w;
            return;
        }
        if (opcode == SpvOpBranch || opcode == SpvOpBranchConditional) {
            EACH_THREAD (t, active, first)
                jump(g, t, opcode == SpvOpBranch ? w[1] : w[get(g, w[1], t) ? 2 : 3]);
            return;
        }
        if (opcode == SpvOpVariable || opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge ||
            opcode == SpvOpMemoryBarrier || opcode == SpvOpControlBarrier)
            continue;
        EACH_THREAD (t, active, first)
            step(g, w, t, active);
    }
}

/* Returns false if the subgroup waits at a barrier, or is done. */
static bool advance(const group *g, uint32_t first)
{
    const uint32_t *earliest = NULL;
    uint64_t active = 0;

    for (uint32_t i = 0; i < g->launch->lanes && first + i < g->shader.threads; i++) {
        const uint32_t *next = g->next[first + i];
        if (next && (!earliest || next < earliest)) {
            earliest = next;
            active = 0;
        }
        active |= (uint64_t)(next == earliest) << i;
    }
    if (!earliest || is_group_barrier(g, earliest))
        return false;
    run_block(g, earliest, first, active);
    return true;
}

/* Returns false if all threads have returned. */
static bool pass_barrier(const group *g)
{
    const uint32_t *barrier = g->next[0];

    for (uint32_t t = 0; t < g->shader.threads; t++) {
        if (g->next[t] != barrier)
            shader_fault("thread %u is not at the barrier where thread 0 is", t);
        g->next[t] = barrier ? barrier + LENGTH(barrier) : NULL;
    }
    return barrier != NULL;
}

static void run_group(const group *g)
{
    const shader *s = &g->shader;

    memset(g->shared, SHADER_RUBBISH, s->shared_bytes);
    memset(g->private, SHADER_RUBBISH, (size_t)s->threads * s->private_bytes);
    for (uint32_t t = 0; t < s->threads; t++)
        jump(g, t, s->entry[1]);
    for (bool has_run = true; has_run || pass_barrier(g);) {
        has_run = false;
        for (uint32_t first = 0; first < s->threads; first += g->launch->lanes)
            for (int i = 0; i < BLOCKS_PER_TURN && advance(g, first); i++)
                has_run = true;
    }
}

void shader_run(const shader_launch *launch)
{
    shader s = shader_load(launch);
    group g = {
        .launch = launch,
        .ids = s.ids,
        .shader = s,
        .registers = kp_arena_allocate(s.arena, (size_t)s.slots * s.threads, sizeof(uint64_t)),
        .staged = kp_arena_allocate(s.arena, s.slots, sizeof(uint64_t)),
        .shared = kp_arena_allocate(s.arena, s.shared_bytes + 1, 1),
        .private = kp_arena_allocate(s.arena, s.private_bytes + 1, s.threads),
        .next = kp_arena_allocate(s.arena, s.threads, sizeof(void *)),
        .block = kp_arena_allocate(s.arena, s.threads, sizeof(uint32_t)),
    };

    for (g.id[2] = 0; g.id[2] < launch->grid[2]; g.id[2]++)
        for (g.id[1] = 0; g.id[1] < launch->grid[1]; g.id[1]++)
            for (g.id[0] = 0; g.id[0] < launch->grid[0]; g.id[0]++)
                run_group(&g);
    kp_arena_free(s.arena);
}
