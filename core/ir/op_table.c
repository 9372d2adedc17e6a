/* Builds the op table from ops.def, and finds its rows by name. */
#include "ir/op_table.h"

#include "expand/expand.h"
#include "ir/evaluate.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    READS = KP_EFFECT_READS,
    WRITES = KP_EFFECT_WRITES,
    BARRIER = KP_EFFECT_BARRIER,
    CONVERGENT = KP_EFFECT_CONVERGENT,
    PINNED = KP_EFFECT_PINNED,
    BASE = KP_TRAIT_BASE,
    TERMINATOR = KP_TRAIT_TERMINATOR,
    LANEWISE = KP_TRAIT_LANEWISE,
    COMMUTES = KP_TRAIT_COMMUTES,
    COSTLY = KP_TRAIT_COSTLY,
    VARYING = KP_TRAIT_VARYING,
    UNIFORM = KP_TRAIT_UNIFORM,
    HINT = KP_TRAIT_HINT,
    VECTOR = KP_TRAIT_VECTOR,
    WRAP_FLAGS = KP_TRAIT_WRAP_FLAGS,
    FLOAT_FLAGS = KP_TRAIT_FLOAT_FLAGS,
    ON_TENSORS = KP_TRAIT_TENSOR,
    HOST = KP_TRAIT_HOST,
    MATH = LANEWISE | COSTLY | FLOAT_FLAGS,
};

#define EVALUATE(name) .evaluate = kp_evaluate_##name
#define EXPAND(name) .expand = kp_expand_##name
#define LIBM(function) .evaluate = kp_evaluate_libm, .libm = function

const kp_op_info kp_op_table[KP_OP_LIMIT] = {
#define OP(constant, text, syntax, ...) \
    {.name = text, .form = KP_FORM_##syntax, .traits = __VA_ARGS__},
#include "ir/ops.def"
#undef OP
};

static kp_kind kinds_by_name[KP_OP_LIMIT];
static pthread_once_t kinds_sorted = PTHREAD_ONCE_INIT;

static int compare_name_to_kind(const void *name, const void *kind)
{
    return strcmp(name, kp_op_table[*(const kp_kind *)kind].name);
}

static int compare_kinds(const void *left, const void *right)
{
    return compare_name_to_kind(kp_op_table[*(const kp_kind *)left].name, right);
}

static void sort_kinds(void)
{
    for (kp_kind kind = 0; kind < KP_OP_LIMIT; kind++)
        kinds_by_name[kind] = kind;
    qsort(kinds_by_name, KP_OP_LIMIT, sizeof(kp_kind), compare_kinds);
}

kp_kind kp_kind_named(const char *name)
{
    pthread_once(&kinds_sorted, sort_kinds);
    const kp_kind *found =
        bsearch(name, kinds_by_name, KP_OP_LIMIT, sizeof(kp_kind), compare_name_to_kind);
    return found ? *found : KP_KIND_FOREIGN;
}

const char *kp_kind_name(kp_kind kind)
{
    return kind < KP_OP_LIMIT ? kp_op_table[kind].name : NULL;
}

uint32_t kp_kind_limit(void)
{
    return KP_OP_LIMIT;
}
