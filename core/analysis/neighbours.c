/* A group stays open until an op gets in its way. */
#include "analysis/neighbours.h"

enum { MOST_GROUPS = 32 };

typedef struct grouping {
    kp_neighbours_visitor *visit;
    void *data;
    kp_access **groups; /* a growing array of growing arrays */
    bool changed;
} grouping;

kp_type kp_access_type(const kp_op *op)
{
    return (op->kind == KP_OP_STORE ? kp_operand(op, 0) : op->results[0])->type;
}

static void close_group(grouping *g, size_t index)
{
    size_t last = kp_array_count(g->groups) - 1;

    g->changed |= g->visit(g->groups[index], kp_array_count(g->groups[index]), g->data);
    kp_array_free(g->groups[index]);
    g->groups[index] = g->groups[last];
    kp_array_truncate(g->groups, last);
}

static bool is_in_the_way(const kp_access *members, const kp_access *access)
{
    /* A group of loads may yet gain a member at any offset. */
    if (members[0].op->kind == KP_OP_LOAD) {
        kp_access anywhere = members[0];
        anywhere.size = 0;
        return access->op->result_count == 0 && kp_may_alias(&anywhere, access);
    }
    for (size_t i = 0; i < kp_array_count(members); i++) {
        if (kp_may_alias(&members[i], access))
            return true;
    }
    return false;
}

static bool can_join(const kp_access *access)
{
    if (access->op->kind != KP_OP_LOAD && access->op->kind != KP_OP_STORE)
        return false;
    kp_type type = kp_access_type(access->op);
    uint32_t space = kp_type_space(access->base->type);
    return !kp_type_lanes(type) && !kp_type_is_pointer(type) && space != KP_SPACE_GENERIC &&
           space != KP_SPACE_PRIVATE;
}

static void add_access(grouping *g, kp_op *op)
{
    kp_access access = kp_access_of(op);

    for (size_t i = kp_array_count(g->groups); i-- > 0;) {
        if (is_in_the_way(g->groups[i], &access) ||
            kp_array_count(g->groups[i]) == KP_MOST_NEIGHBOURS)
            close_group(g, i);
    }
    if (!can_join(&access))
        return;
    for (size_t i = 0; i < kp_array_count(g->groups); i++) {
        const kp_access *first = g->groups[i];
        if (first->base == access.base && first->op->kind == op->kind &&
            kp_access_type(first->op) == kp_access_type(op)) {
            KP_PUSH(g->groups[i], access);
            return;
        }
    }
    if (kp_array_count(g->groups) == MOST_GROUPS)
        close_group(g, 0);
    kp_access *fresh = NULL;
    KP_PUSH(fresh, access);
    KP_PUSH(g->groups, fresh);
}

static bool group_in(kp_op *owner, void *data)
{
    grouping *g = data;

    for (uint32_t i = 0; i < owner->region_count; i++) {
        KP_EACH_OP (op, owner->regions[i]) {
            bool ends_groups =
                !op->next || (kp_op_effects(op) & (KP_EFFECT_READS | KP_EFFECT_WRITES));
            if (kp_is_plain_access(op))
                add_access(g, op);
            else
                while (ends_groups && kp_array_count(g->groups))
                    close_group(g, 0);
        }
    }
    return false;
}

bool kp_visit_neighbours(kp_op *op, kp_neighbours_visitor *visit, void *data)
{
    grouping g = {.visit = visit, .data = data};

    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], group_in, &g);
    group_in(op, &g);
    kp_array_free(g.groups);
    return g.changed;
}
