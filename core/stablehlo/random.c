/* rng_bit_generator as a map over the elements' places, with the bits that XLA gives. Both ciphers
 * are from Salmon et al., "Parallel Random Numbers: As Easy as 1, 2, 3", 2011. */
#include "expand/formula.h"
#include "stablehlo/decompose.h"

static void split(kp_builder *b, kp_value *x, kp_value **words)
{
    words[0] = CAST(TRUNCATE, x, KP_I32);
    words[1] = CAST(TRUNCATE, WITH_INT(USHR, x, 32), KP_I32);
}

static kp_value *join(kp_builder *b, kp_value *const *words)
{
    kp_value *low = CAST(ZEXT, words[0], KP_I64);
    return BINARY(OR, low, WITH_INT(SHL, CAST(ZEXT, words[1], KP_I64), 32));
}

static void three_fry(kp_builder *b, kp_value *key, kp_value *counter, kp_value **x)
{
    static const uint8_t turns[] = {13, 15, 26, 6, 17, 29, 16, 24};
    kp_value *keys[3];

    split(b, key, keys);
    split(b, counter, x);
    keys[2] = WITH_INT(XOR, BINARY(XOR, keys[0], keys[1]), 0x1BD11BDA);
    for (int round = 0;; round++) {
        int phase = round / 4;
        if (round % 4 == 0) {
            x[0] = BINARY(ADD, x[0], keys[phase % 3]);
            x[1] = WITH_INT(ADD, BINARY(ADD, x[1], keys[(phase + 1) % 3]), phase);
        }
        if (round == 20)
            return;
        x[0] = BINARY(ADD, x[0], x[1]);
        kp_value *high = WITH_INT(SHL, x[1], turns[round % 8]);
        x[1] = BINARY(XOR, x[0], BINARY(OR, high, WITH_INT(USHR, x[1], 32 - turns[round % 8])));
    }
}

static void philox(kp_builder *b, kp_value *key, kp_value *low, kp_value *high, kp_value **x)
{
    kp_value *keys[2];

    split(b, key, keys);
    split(b, low, x);
    split(b, high, x + 2);
    for (int round = 0; round < 10; round++) {
        kp_value *first[2];
        kp_value *second[2];
        split(b, WITH_INT(MUL, CAST(ZEXT, x[0], KP_I64), 0xD2511F53), first);
        split(b, WITH_INT(MUL, CAST(ZEXT, x[2], KP_I64), 0xCD9E8D57), second);
        x[0] = BINARY(XOR, BINARY(XOR, second[1], x[1]), keys[0]);
        x[1] = second[0];
        x[2] = BINARY(XOR, BINARY(XOR, first[1], x[3]), keys[1]);
        x[3] = first[0];
        keys[0] = WITH_INT(ADD, keys[0], 0x9E3779B9);
        keys[1] = WITH_INT(ADD, keys[1], 0xBB67AE85);
    }
}

/* `x` has the place, the key, and the low and high half of the counter. */
static kp_value *philox_element(kp_builder *b, kp_value *const *x, kp_type type)
{
    kp_value *low = BINARY(ADD, x[2], WITH_INT(USHR, x[0], type == KP_I64 ? 1 : 2));
    kp_value *high = BINARY(ADD, x[3], CAST(ZEXT, IS(low, ULT, x[2]), KP_I64));
    kp_value *is_odd = IS_INT(WITH_INT(AND, x[0], 1), NE, 0);
    kp_value *words[4];

    philox(b, x[1], low, high, words);
    if (type == KP_I64)
        return SELECT(is_odd, join(b, words + 2), join(b, words));
    kp_value *word = SELECT(IS_INT(WITH_INT(AND, x[0], 2), NE, 0),
                            SELECT(is_odd, words[3], words[2]), SELECT(is_odd, words[1], words[0]));
    return kp_build_resize(b, word, type, false);
}

/* ThreeFry's two words are neighbours along the first even dimension, or else the longest. */
typedef struct pairing {
    uint64_t length;
    uint64_t inner; /* the elements between two neighbours */
} pairing;

static pairing pair_up(kp_list shape)
{
    pairing pairs = {1, 1};
    uint32_t along = 0;

    for (uint32_t i = 0; i < shape.count && shape.at[along] % 2; i++) {
        if (shape.at[i] % 2 == 0 || shape.at[i] > shape.at[along])
            along = i;
    }
    for (uint32_t i = along; i < shape.count; i++)
        *(i == along ? &pairs.length : &pairs.inner) *= shape.at[i] ? (uint64_t)shape.at[i] : 1;
    return pairs;
}

static kp_value *three_fry_element(kp_builder *b, kp_value *const *x, kp_type type, pairing pairs)
{
    kp_value *words[2];

    if (type == KP_I64) {
        three_fry(b, x[1], BINARY(ADD, x[2], x[0]), words);
        return join(b, words);
    }

    kp_value *row = WITH_INT(UDIV, x[0], pairs.inner);
    kp_value *along = WITH_INT(UREM, row, pairs.length);
    kp_value *outer = WITH_INT(MUL, WITH_INT(UDIV, row, pairs.length), (pairs.length + 1) / 2);
    kp_value *block = WITH_INT(MUL, BINARY(ADD, outer, WITH_INT(USHR, along, 1)), pairs.inner);
    block = BINARY(ADD, block, WITH_INT(UREM, x[0], pairs.inner));
    three_fry(b, x[1], BINARY(ADD, x[2], block), words);
    return SELECT(IS_INT(WITH_INT(AND, along, 1), NE, 0), words[1], words[0]);
}

static kp_value *state_word(kp_builder *b, kp_value *state, int64_t index, kp_list shape)
{
    kp_value *word = kp_hlo_reshape(b, kp_hlo_slice(b, state, 0, index, 1), (kp_list){0});
    return kp_hlo_broadcast(b, word, shape, (kp_list){0});
}

static kp_value *advance(kp_builder *outside, kp_value *state, uint64_t blocks)
{
    kp_value *inputs[] = {state, kp_hlo_iota(outside, state->type, 0),
                          state_word(outside, state, 1, kp_shape_of(state))};
    kp_builder inside;
    kp_builder *b = &inside;
    kp_value *result = kp_hlo_map(outside, state->type, 3, inputs, b);
    kp_value **x = b->region->arguments;
    kp_value *low = WITH_INT(ADD, x[2], blocks);
    kp_value *carry = BINARY(AND, IS(low, ULT, x[2]), IS_INT(x[1], EQ, 2));
    kp_value *word = SELECT(IS_INT(x[1], EQ, 1), low, BINARY(ADD, x[0], CAST(ZEXT, carry, KP_I64)));

    kp_build_yield(b, 1, &word);
    return result;
}

bool kp_decompose_random_bits(kp_op *op)
{
    kp_builder b = kp_before(op);
    kp_value *state = kp_operand(op, 0);
    kp_value *output = op->results[1];
    kp_type type = kp_tensor_element(output->type);
    bool is_philox = kp_op_number(op, "rng_algorithm") != KP_RANDOM_THREE_FRY;
    uint64_t count = kp_tensor_count(output->type);
    kp_list flat = {&(int64_t){(int64_t)count}, 1};
    pairing pairs = pair_up(kp_shape_of(output));
    kp_builder inside;

    if (!is_philox && kp_type_bits(type) < 32)
        return false;

    kp_value *inputs[] = {kp_hlo_iota(&b, kp_reshaped(state, flat), 0),
                          state_word(&b, state, 0, flat), state_word(&b, state, 1, flat),
                          state_word(&b, state, SHAPE(0).at[0] == 3 ? 2 : 0, flat)};
    kp_value *bits = kp_hlo_map(&b, kp_reshaped(output, flat), 4, inputs, &inside);
    kp_value **x = inside.region->arguments;
    kp_value *element =
        is_philox ? philox_element(&inside, x, type) : three_fry_element(&inside, x, type, pairs);
    kp_build_yield(&inside, 1, &element);

    uint64_t blocks = type == KP_I64 ? count : count / pairs.length * ((pairs.length + 1) / 2);
    if (is_philox)
        blocks = type == KP_I64 ? (count + 1) / 2 : (count + 3) / 4;
    kp_value_replace_uses(op->results[0], advance(&b, state, blocks));
    kp_value_replace_uses(output, kp_hlo_reshape(&b, bits, kp_shape_of(output)));
    kp_op_erase(op);
    return true;
}
