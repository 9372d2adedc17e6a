/* What a target accepts, and the loop that expands the rest. */
#include "expand/expand.h"

#include "matrix/matrix.h"
#include "text/syntax.h"

#include <string.h>

enum { ANY_OPERATION = -1 };

struct kp_accepted {
    kp_kind kind;
    const char *name; /* not ended by a zero */
    size_t name_size;
    kp_type type; /* 0 for all */
    int operation;
    bool approximate;
};

static bool spells(const char *word, size_t size, const char *name)
{
    return strlen(name) == size && memcmp(word, name, size) == 0;
}

static bool read_qualifier(kp_accepted *entry, const char *word, size_t size)
{
    kp_type type = kp_scalar_named(word, size);
    kp_words operations = kp_immediate_words(entry->kind);

    if (type) {
        entry->type = type;
        return true;
    }
    for (uint32_t i = 0; i < operations.count; i++) {
        if (spells(word, size, operations.words[i])) {
            entry->operation = (int)i;
            return true;
        }
    }
    entry->approximate = spells(word, size, "approximate");
    return entry->approximate;
}

/* An entry that a newer plugin narrows in a way unknown here must accept nothing. */
static bool read_entry(kp_accepted *entry, const char *text)
{
    size_t size = strcspn(text, ":");
    char *name = kp_format("%.*s", (int)size, text);

    *entry = (kp_accepted){kp_kind_named(name), text, size, 0, ANY_OPERATION, false};
    kp_free(name);
    for (text += size; *text++ == ':'; text += size) {
        size = strcspn(text, ":");
        if (!read_qualifier(entry, text, size))
            return false;
    }
    return true;
}

void kp_expansion_begin(kp_expansion *e, const kp_target *target, kp_error **error)
{
    *e = (kp_expansion){.target = target, .error = error};
    for (size_t i = 0; target && target->ops && target->ops[i]; i++) {
        kp_accepted entry;
        if (read_entry(&entry, target->ops[i]))
            KP_PUSH(e->accepted, entry);
    }
}

void kp_expansion_end(kp_expansion *e)
{
    kp_array_free(e->accepted);
    kp_math_library_close(e->library);
}

static bool is_listed(const kp_expansion *e, const kp_op *op, kp_type type)
{
    for (size_t i = 0; i < kp_array_count(e->accepted); i++) {
        const kp_accepted *entry = &e->accepted[i];
        if (entry->kind == op->kind && (!entry->type || entry->type == kp_type_element(type)) &&
            (entry->operation == ANY_OPERATION || (uint64_t)entry->operation == op->immediate) &&
            (!entry->approximate || (op->flags & KP_FLAG_APPROXIMATE)) &&
            (op->kind != KP_OP_FOREIGN || spells(entry->name, entry->name_size, kp_op_name(op))))
            return true;
    }
    return false;
}

bool kp_accepts(const kp_expansion *e, kp_kind kind, kp_type type)
{
    const kp_op op = {.kind = kind};
    return kp_has_trait(&op, KP_TRAIT_BASE) || is_listed(e, &op, type);
}

bool kp_accepts_op(const kp_expansion *e, const kp_op *op)
{
    kp_type type = op->operand_count ? kp_operand(op, 0)->type : 0;

    if (op->result_count)
        type = op->results[0]->type;
    if (kp_has_trait(op, KP_TRAIT_BASE) &&
        (op->kind != KP_OP_COMPARE_EXCHANGE || type == KP_I32 || type == KP_I64))
        return true;
    if (op->kind == KP_OP_FRAGMENT_MUL_ADD)
        return *kp_target_shapes(e->target) != NULL;
    if (kp_has_trait(op, KP_TRAIT_VECTOR) && (!e->target || e->target->vector_bits))
        return true;
    return is_listed(e, op, type);
}

kp_value *kp_expand_unsupported(kp_expansion *e, kp_op *op)
{
    const char *reason = kp_attribute_bytes(&op->attributes, "reason", NULL);

    kp_op_fail(op, e->error, KP_ERROR_UNSUPPORTED, "%s", reason ? reason : "this is not supported");
    return NULL;
}

kp_outcome kp_expand_region(kp_expansion *e, kp_region *region, kp_chooser *choose)
{
    kp_outcome outcome = KP_UNCHANGED;

    for (kp_op *op = region->first; op;) {
        kp_expander *expand = choose(e, op);
        if (expand) {
            kp_op *previous = op->previous;
            kp_builder b = kp_before(op);
            e->b = &b;
            kp_value *result = expand(e, op);
            e->b = NULL;
            if (result)
                kp_op_replace(op, result);
            if (op->parent)
                return KP_FAILED;
            outcome = KP_CHANGED;
            op = previous ? previous->next : region->first;
            continue;
        }
        for (uint32_t i = 0; i < op->region_count; i++) {
            kp_outcome inner = kp_expand_region(e, op->regions[i], choose);
            if (inner == KP_FAILED)
                return KP_FAILED;
            if (inner == KP_CHANGED)
                outcome = KP_CHANGED;
        }
        op = op->next;
    }
    return outcome;
}
