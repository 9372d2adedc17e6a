/* The predicates of arith.cmpi and arith.cmpf as sets of outcomes. */
#include "ir/evaluate.h"

enum {
    LESS = KP_OUTCOME_LESS,
    EQUAL = KP_OUTCOME_EQUAL,
    GREATER = KP_OUTCOME_GREATER,
    UNORDERED = KP_OUTCOME_UNORDERED,
    ORDERED = LESS | EQUAL | GREATER,
};

static const uint8_t int_outcomes[] = {
    [KP_EQ] = EQUAL,    [KP_NE] = LESS | GREATER,   [KP_SLT] = LESS, [KP_SLE] = LESS | EQUAL,
    [KP_SGT] = GREATER, [KP_SGE] = GREATER | EQUAL, [KP_ULT] = LESS, [KP_ULE] = LESS | EQUAL,
    [KP_UGT] = GREATER, [KP_UGE] = GREATER | EQUAL,
};

static const uint8_t float_outcomes[] = {
    [KP_FLOAT_FALSE] = 0,
    [KP_FLOAT_OEQ] = EQUAL,
    [KP_FLOAT_OGT] = GREATER,
    [KP_FLOAT_OGE] = GREATER | EQUAL,
    [KP_FLOAT_OLT] = LESS,
    [KP_FLOAT_OLE] = LESS | EQUAL,
    [KP_FLOAT_ONE] = LESS | GREATER,
    [KP_FLOAT_ORD] = ORDERED,
    [KP_FLOAT_UEQ] = UNORDERED | EQUAL,
    [KP_FLOAT_UGT] = UNORDERED | GREATER,
    [KP_FLOAT_UGE] = UNORDERED | GREATER | EQUAL,
    [KP_FLOAT_ULT] = UNORDERED | LESS,
    [KP_FLOAT_ULE] = UNORDERED | LESS | EQUAL,
    [KP_FLOAT_UNE] = UNORDERED | LESS | GREATER,
    [KP_FLOAT_UNO] = UNORDERED,
    [KP_FLOAT_TRUE] = UNORDERED | ORDERED,
};

uint32_t kp_predicate_outcomes(kp_kind kind, uint32_t predicate)
{
    return kind == KP_OP_COMPARE ? int_outcomes[predicate] : float_outcomes[predicate];
}

/* The predicate with those outcomes, which is unsigned if `like` is. */
static uint32_t with_outcomes(kp_kind kind, uint32_t outcomes, uint32_t like)
{
    uint32_t predicate = kind == KP_OP_COMPARE && like >= KP_ULT ? KP_ULT : 0;
    while (kp_predicate_outcomes(kind, predicate) != outcomes)
        predicate++;
    return predicate;
}

uint32_t kp_predicate_inverse(kp_kind kind, uint32_t predicate)
{
    uint32_t all = kind == KP_OP_COMPARE ? ORDERED : ORDERED | UNORDERED;
    return with_outcomes(kind, kp_predicate_outcomes(kind, predicate) ^ all, predicate);
}

uint32_t kp_predicate_swapped(kp_kind kind, uint32_t predicate)
{
    uint32_t outcomes = kp_predicate_outcomes(kind, predicate);

    if (!(outcomes & LESS) == !(outcomes & GREATER))
        return predicate;
    return with_outcomes(kind, outcomes ^ (LESS | GREATER), predicate);
}
