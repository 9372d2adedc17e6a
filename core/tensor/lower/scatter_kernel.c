/* The kernel that applies updates in place. A thread takes those that may meet in their order. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

static bool find_atomic(kp_kind kind, uint64_t *operation)
{
    static const kp_kind kinds[] = {[KP_ATOMIC_ADD] = KP_OP_ADD,   [KP_ATOMIC_AND] = KP_OP_AND,
                                    [KP_ATOMIC_OR] = KP_OP_OR,     [KP_ATOMIC_XOR] = KP_OP_XOR,
                                    [KP_ATOMIC_MAX] = KP_OP_SMAX,  [KP_ATOMIC_MIN] = KP_OP_SMIN,
                                    [KP_ATOMIC_UMAX] = KP_OP_UMAX, [KP_ATOMIC_UMIN] = KP_OP_UMIN,
                                    [KP_ATOMIC_FADD] = KP_OP_FADD};

    for (*operation = 0; *operation < KP_COUNT_OF(kinds); ++*operation) {
        if (kinds[*operation] == kind)
            return true;
    }
    return false;
}

static void update_atomically(kp_builder *b, kp_kind kind, kp_value *address, kp_value *update)
{
    kp_type word = kp_type_int(kp_type_bits(update->type));
    uint64_t operation;

    if (find_atomic(kind, &operation)) {
        kp_build_value(b, KP_OP_ATOMIC, update->type, operation, KP_VALUES(address, update));
        return;
    }

    kp_value *guess = kp_build_zero(b, word);
    kp_op *loop = kp_build_while(b, 1, &guess);
    kp_builder_at_end(b, loop->regions[0]);
    guess = loop->regions[0]->arguments[0];

    kp_value *wanted = kp_build_binary(
        b, kind, word == update->type ? guess : CAST(BITCAST, guess, update->type), update);
    wanted = word == update->type ? wanted : bits_of(b, wanted);

    kp_value *found =
        kp_build_value(b, KP_OP_COMPARE_EXCHANGE, word, 0, KP_VALUES(address, guess, wanted));
    kp_build_condition(b, IS(found, NE, guess), 1, &found);
    kp_builder_at_end(b, loop->regions[1]);
    kp_build_yield(b, 1, loop->regions[1]->arguments);
    kp_builder_after(b, loop);
}

static void apply_update(kp_draft *d, const kp_node *scatter, const kp_index *at)
{
    kp_builder *b = d->b;
    uint32_t count = scatter->part_count;
    const kp_index *place = kp_moved_index(d->g, scatter, at);
    kp_value **addresses = kp_value_array(d, count);
    kp_value **in = kp_value_array(d, 2 * (size_t)count);
    kp_value **out = kp_value_array(d, count);

    for (uint32_t i = 0; i < count; i++) {
        addresses[i] = kp_element_address(d, scatter->parts[i], place, true);
        in[count + i] = kp_element(d, scatter->operands[count + i], at);
    }
    if (scatter->is_atomic) {
        update_atomically(b, scatter->operation, addresses[0], in[1]);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        in[i] = kp_load_element(b, scatter->parts[i]->type, addresses[i]);
    scatter->rule(b, scatter, in, out);
    for (uint32_t i = 0; i < count; i++)
        kp_store_element(b, out[i], addresses[i]);
}

static int64_t count_threads(const kp_node *scatter)
{
    return scatter->operands[scatter->part_count]->count / scatter->length;
}

static void build_thread(kp_draft *d, const kp_index *position)
{
    kp_builder *b = d->b;
    const kp_node *scatter = d->fusion->leader;
    const kp_index *turn = kp_index_variable(d->g->indices, d->fusion, NULL, 0, scatter->length);
    const kp_index *at = kp_index_add(d->g->indices, position, turn, count_threads(scatter));
    kp_type type = scatter->length > INT32_MAX ? KP_I64 : KP_I32;
    kp_value *first = kp_build_zero(b, type);
    kp_value *end = kp_build_int(b, type, (uint64_t)scatter->length);
    kp_value *is_inside = kp_build_int(b, KP_I1, 1);

    if (d->first_turn) {
        first = kp_build_resize(b, kp_draft_argument(d, d->first_turn), type, true);
        end = PLUS(first, WITH_INT(SMIN, MINUS(end, first), KP_MOST_TURNS));
    }

    kp_region *loop = kp_build_for(b, first, end, kp_build_int(b, type, 1), 0, NULL)->regions[0];
    kp_builder_at_end(b, loop);
    kp_builder_before(b, kp_build_yield(b, 0, NULL));
    kp_bind_variable(d, turn, loop->arguments[0]);
    for (uint32_t i = 0; i < scatter->starts.rank; i++) {
        kp_value *start = kp_element(d, scatter->operands[2 * scatter->part_count + i], at);
        is_inside = BINARY(AND, is_inside, IS_INT(start, SGE, 0));
        kp_bind_variable(d, kp_own_variable(d->g, scatter, at, i), start);
    }
    kp_build_when(b, is_inside);
    apply_update(d, scatter, at);
}

void kp_launch_scatter(kp_host_code *host, const kp_fusion *fusion)
{
    kp_builder *b = &host->b;
    const kp_node *scatter = fusion->leader;
    kp_draft d = kp_draft_open(host, fusion);

    if (!kp_runs_blocks(d.g) && scatter->length > KP_MOST_TURNS) {
        kp_op *loop = kp_build_for(b, kp_build_zero(b, KP_I64),
                                   kp_build_int(b, KP_I64, (uint64_t)scatter->length),
                                   kp_build_int(b, KP_I64, KP_MOST_TURNS), 0, NULL);
        kp_builder_at_end(b, loop->regions[0]);
        kp_builder_before(b, kp_build_yield(b, 0, NULL));
        d.first_turn = loop->regions[0]->arguments[0];
    }
    kp_draft_cover(&d, count_threads(scatter), fusion->size * (double)scatter->length,
                   build_thread);
    kp_draft_launch(&d);
}
