/* SSA construction for structured flow. One walk finds the definition that reaches each read,
 * describing merges without building them. Then only the merges that a real use needs are built. */
#include "flow/variables.h"

typedef enum origin {
    ORIGIN_VALUE,
    ORIGIN_UNDEFINED,
    ORIGIN_CONSTANT,
    ORIGIN_NOT,          /* of the condition of `op` */
    ORIGIN_IF,           /* inputs: what the two arms yield */
    ORIGIN_HEAD,         /* inputs: the initial value, and that for the next iteration */
    ORIGIN_FOR_RESULT,   /* input: the head */
    ORIGIN_WHILE_RESULT, /* input: what the condition forwards */
    ORIGIN_WHILE_BODY,   /* input: the result that shares its position */
} origin;

typedef struct definition {
    origin origin;
    uint32_t depth; /* of the region that defines it; 0 if it can be made anywhere */
    kp_type type;
    uint64_t bits;
    kp_op *op;
    struct definition *inputs[2];
    kp_value *value;
} definition;

struct kp_variable {
    definition *start;
    definition *current;
    definition *in_else; /* only while an if is merged */
    size_t stamp;
    size_t last_write;
};

typedef struct binding {
    kp_variable *variable;
    definition *definition;
} binding;

typedef struct carried {
    kp_variable *variable;
    definition *head;
    struct carried *next;
} carried;

/* An operand that waits for its value. */
typedef struct hole {
    kp_op *op;
    uint32_t index;
    definition *definition;
} hole;

struct kp_variables {
    kp_op *function;
    kp_arena *arena;
    kp_map *shared;  /* a definition's fields to the one definition that has them */
    kp_map *carried; /* a loop to its list */
    kp_map *of_value;
    binding *undo;
    kp_op **placeholders;
    hole *holes;
    size_t clock;
};

/* A placeholder is a foreign op with this very string, and its variable as the immediate. */
static const char placeholder_name[] = "kp.variable";

static kp_variable *variable_of(const kp_op *op)
{
    return op->symbol == placeholder_name ? (kp_variable *)(uintptr_t)op->immediate : NULL;
}

static definition *keep(kp_variables *all, definition fields)
{
    definition *kept = kp_arena_allocate(all->arena, 1, sizeof *kept);
    *kept = fields;
    return kept;
}

static definition *share(kp_variables *all, definition fields)
{
    definition *found = kp_map_find(all->shared, &fields, sizeof fields);

    if (!found) {
        found = keep(all, fields);
        kp_map_insert(all->shared, &fields, sizeof fields, found);
    }
    return found;
}

static definition *constant(kp_variables *all, kp_type type, uint64_t bits)
{
    return share(all, (definition){.origin = ORIGIN_CONSTANT, .type = type, .bits = bits});
}

static definition *undefined(kp_variables *all, kp_type type)
{
    return share(all, (definition){.origin = ORIGIN_UNDEFINED, .type = type});
}

kp_variables *kp_variables_create(kp_op *function)
{
    kp_variables *all = kp_allocate(1, sizeof *all);

    all->function = function;
    all->arena = kp_arena_create();
    all->shared = kp_map_create();
    all->carried = kp_map_create();
    all->of_value = kp_map_create();
    return all;
}

void kp_variables_free(kp_variables *variables)
{
    kp_arena_free(variables->arena);
    kp_map_free(variables->shared);
    kp_map_free(variables->carried);
    kp_map_free(variables->of_value);
    kp_array_free(variables->undo);
    kp_array_free(variables->placeholders);
    kp_array_free(variables->holes);
    kp_free(variables);
}

static kp_variable *create_variable(kp_variables *all, definition *start)
{
    kp_variable *variable = kp_arena_allocate(all->arena, 1, sizeof *variable);
    variable->start = start;
    variable->current = start;
    return variable;
}

kp_variable *kp_variable_create(kp_variables *variables, kp_type type)
{
    return create_variable(variables, undefined(variables, type));
}

kp_variable *kp_variable_create_flag(kp_variables *variables)
{
    return create_variable(variables, constant(variables, KP_I1, 0));
}

static kp_op *build_placeholder(kp_builder *b, kp_variable *variable, kp_value *operand)
{
    kp_op *op = kp_build_op(b, KP_OP_FOREIGN, operand != NULL, &operand);
    op->symbol = placeholder_name;
    op->immediate = (uintptr_t)variable;
    return op;
}

kp_value *kp_variable_read(kp_builder *b, kp_variable *variable)
{
    return kp_op_add_result(build_placeholder(b, variable, NULL), variable->start->type);
}

void kp_variable_write(kp_builder *b, kp_variable *variable, kp_value *value)
{
    build_placeholder(b, variable, value);
}

void kp_variable_write_int(kp_builder *b, kp_variable *variable, uint64_t bits)
{
    kp_variable_write(b, variable, kp_build_int(b, variable->start->type, bits));
}

void kp_variable_carry(kp_variables *variables, kp_variable *variable, kp_op *loop)
{
    carried *entry = kp_arena_allocate(variables->arena, 1, sizeof *entry);

    *entry = (carried){variable, NULL, kp_map_get(variables->carried, loop)};
    kp_map_set(variables->carried, loop, entry);
}

typedef struct open_loop {
    kp_op *op;
    size_t start;
    const struct open_loop *outer;
} open_loop;

static void carry_written(kp_variables *all, kp_region *region, const open_loop *loops)
{
    KP_EACH_OP (op, region) {
        kp_variable *variable = variable_of(op);
        open_loop inner = {op, ++all->clock, loops};
        bool is_loop = op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;

        for (uint32_t i = 0; i < op->region_count; i++)
            carry_written(all, op->regions[i], is_loop ? &inner : loops);
        if (!variable || op->result_count)
            continue;
        for (const open_loop *loop = loops; loop && loop->start > variable->last_write;
             loop = loop->outer)
            kp_variable_carry(all, variable, loop->op);
        variable->last_write = all->clock;
    }
}

void kp_variables_carry_written(kp_variables *variables)
{
    carry_written(variables, variables->function->regions[0], NULL);
}

/* Finding definitions */

static definition *definition_of(kp_variables *all, kp_value *value)
{
    if (kp_defined_by(value, KP_OP_CONSTANT))
        return constant(all, value->type, value->op->immediate);
    if (kp_defined_by(value, KP_OP_UNDEFINED))
        return undefined(all, value->type);

    definition *found = kp_map_get(all->of_value, value);
    if (!found) {
        uint32_t depth = kp_region_depth(kp_value_region(value));
        found = keep(all, (definition){.depth = depth, .type = value->type, .value = value});
        kp_map_set(all->of_value, value, found);
    }
    return found;
}

static void assign(kp_variables *all, kp_variable *variable, definition *assigned)
{
    if (variable->current == assigned)
        return;
    KP_PUSH(all->undo, (binding){variable, variable->current});
    variable->current = assigned;
}

/* Undoes the assignments since `mark`, and returns an array with the last to each variable. */
static binding *roll_back(kp_variables *all, size_t mark)
{
    binding *changes = NULL;
    size_t stamp = ++all->clock;

    for (size_t i = kp_array_count(all->undo); i-- > mark;) {
        kp_variable *variable = all->undo[i].variable;
        if (variable->stamp != stamp)
            KP_PUSH(changes, (binding){variable, variable->current});
        variable->stamp = stamp;
        variable->current = all->undo[i].definition;
    }
    kp_array_truncate(all->undo, mark);
    return changes;
}

static definition *derive(kp_variables *all, origin from, kp_op *op, uint32_t depth,
                          definition *first, definition *second)
{
    return share(all, (definition){from, depth, first->type, 0, op, {first, second}, NULL});
}

static definition *merge(kp_variables *all, kp_op *branch, uint32_t depth, definition *yes,
                         definition *no)
{
    if (yes == no || (no->origin == ORIGIN_UNDEFINED && yes->depth <= depth))
        return yes;
    if (yes->origin == ORIGIN_UNDEFINED && no->depth <= depth)
        return no;
    if (yes->type != KP_I1 || yes->origin != ORIGIN_CONSTANT || no->origin != ORIGIN_CONSTANT)
        return derive(all, ORIGIN_IF, branch, depth, yes, no);

    definition *condition = definition_of(all, kp_operand(branch, 0));
    if (yes->bits)
        return condition;
    if (condition->origin == ORIGIN_NOT)
        return condition->inputs[0];
    return derive(all, ORIGIN_NOT, branch, depth, condition, NULL);
}

static void walk(kp_variables *all, kp_region *region, uint32_t depth);

static binding *walk_apart(kp_variables *all, kp_region *region, uint32_t depth)
{
    size_t mark = kp_array_count(all->undo);

    walk(all, region, depth);
    return roll_back(all, mark);
}

static void walk_if(kp_variables *all, kp_op *branch, uint32_t depth)
{
    binding *yes = walk_apart(all, branch->regions[0], depth + 1);
    binding *no = walk_apart(all, branch->regions[1], depth + 1);

    for (size_t i = 0; i < kp_array_count(no); i++)
        no[i].variable->in_else = no[i].definition;
    for (size_t i = 0; i < kp_array_count(yes); i++) {
        kp_variable *variable = yes[i].variable;
        definition *other = variable->in_else ? variable->in_else : variable->current;
        assign(all, variable, merge(all, branch, depth, yes[i].definition, other));
        variable->in_else = NULL;
    }
    for (size_t i = 0; i < kp_array_count(no); i++) {
        kp_variable *variable = no[i].variable;
        if (variable->in_else)
            assign(all, variable, merge(all, branch, depth, variable->current, variable->in_else));
        variable->in_else = NULL;
    }
    kp_array_free(yes);
    kp_array_free(no);
}

static void open_heads(kp_variables *all, kp_op *loop, uint32_t depth)
{
    for (carried *entry = kp_map_get(all->carried, loop); entry; entry = entry->next) {
        definition *initial = entry->variable->current;
        entry->head = keep(
            all, (definition){ORIGIN_HEAD, depth + 1, initial->type, 0, loop, {initial}, NULL});
        assign(all, entry->variable, entry->head);
    }
}

static void close_heads(kp_variables *all, kp_op *loop)
{
    for (carried *entry = kp_map_get(all->carried, loop); entry; entry = entry->next)
        entry->head->inputs[1] = entry->variable->current;
}

static void walk_for(kp_variables *all, kp_op *loop, uint32_t depth)
{
    size_t mark = kp_array_count(all->undo);

    open_heads(all, loop, depth);
    walk(all, loop->regions[0], depth + 1);
    close_heads(all, loop);
    kp_array_free(roll_back(all, mark));
    for (carried *entry = kp_map_get(all->carried, loop); entry; entry = entry->next)
        assign(all, entry->variable,
               derive(all, ORIGIN_FOR_RESULT, loop, depth, entry->head, NULL));
}

static void walk_while(kp_variables *all, kp_op *loop, uint32_t depth)
{
    size_t mark = kp_array_count(all->undo);

    open_heads(all, loop, depth);
    walk(all, loop->regions[0], depth + 1);

    binding *exits = roll_back(all, mark);
    for (size_t i = 0; i < kp_array_count(exits); i++) {
        definition *in_body = exits[i].definition;
        if (in_body->depth > depth) {
            exits[i].definition = derive(all, ORIGIN_WHILE_RESULT, loop, depth, in_body, NULL);
            in_body = derive(all, ORIGIN_WHILE_BODY, loop, depth + 1, exits[i].definition, NULL);
        }
        assign(all, exits[i].variable, in_body);
    }
    walk(all, loop->regions[1], depth + 1);
    close_heads(all, loop);
    kp_array_free(roll_back(all, mark));
    for (size_t i = 0; i < kp_array_count(exits); i++)
        assign(all, exits[i].variable, exits[i].definition);
    kp_array_free(exits);
}

static void walk_placeholder(kp_variables *all, kp_op *op, kp_variable *variable)
{
    KP_PUSH(all->placeholders, op);
    if (op->result_count)
        kp_map_set(all->of_value, op->results[0], variable->current);
    else if (op->operand_count)
        assign(all, variable, definition_of(all, kp_operand(op, 0)));
    else
        assign(all, variable, variable->start);
}

static void walk(kp_variables *all, kp_region *region, uint32_t depth)
{
    KP_EACH_OP (op, region) {
        if (variable_of(op)) {
            walk_placeholder(all, op, variable_of(op));
        } else if (op->kind == KP_OP_IF) {
            walk_if(all, op, depth);
        } else if (op->kind == KP_OP_FOR) {
            walk_for(all, op, depth);
        } else if (op->kind == KP_OP_WHILE) {
            walk_while(all, op, depth);
        } else {
            for (uint32_t i = 0; i < op->region_count; i++)
                kp_array_free(walk_apart(all, op->regions[i], depth + 1));
        }
    }
}

/* Building what is needed */

static void add_hole(kp_variables *all, kp_op *op, definition *wanted)
{
    KP_PUSH(all->holes, (hole){op, op->operand_count, wanted});
    kp_op_add_operand(op, NULL);
}

static kp_value *build_head(kp_variables *all, definition *head)
{
    kp_op *loop = head->op;

    add_hole(all, loop, head->inputs[0]);
    add_hole(all, loop->regions[loop->region_count - 1]->last, head->inputs[1]);
    if (loop->kind == KP_OP_FOR)
        kp_op_add_result(loop, head->type);
    return kp_region_add_argument(loop->regions[0], head->type);
}

static kp_value *build_not(kp_variables *all, definition *inverse)
{
    kp_builder b = kp_before(inverse->op);
    kp_op *op = kp_build_op(&b, KP_OP_XOR, 0, NULL);

    add_hole(all, op, inverse->inputs[0]);
    add_hole(all, op, constant(all, KP_I1, 1));
    return kp_op_add_result(op, KP_I1);
}

static kp_value *value_of(kp_variables *all, definition *wanted);

static kp_value *build(kp_variables *all, definition *wanted)
{
    kp_builder top = kp_at_start(all->function->regions[0]);
    kp_op *op = wanted->op;

    switch (wanted->origin) {
    case ORIGIN_CONSTANT:
        return kp_build_int(&top, wanted->type, wanted->bits);
    case ORIGIN_NOT:
        return build_not(all, wanted);
    case ORIGIN_IF:
        add_hole(all, op->regions[0]->last, wanted->inputs[0]);
        add_hole(all, op->regions[1]->last, wanted->inputs[1]);
        return kp_op_add_result(op, wanted->type);
    case ORIGIN_HEAD:
        return build_head(all, wanted);
    case ORIGIN_FOR_RESULT:
        return kp_op_result(op, value_of(all, wanted->inputs[0])->index - 1);
    case ORIGIN_WHILE_RESULT:
        add_hole(all, op->regions[0]->last, wanted->inputs[0]);
        kp_region_add_argument(op->regions[1], wanted->type);
        return kp_op_add_result(op, wanted->type);
    case ORIGIN_WHILE_BODY:
        return kp_region_argument(op->regions[1], value_of(all, wanted->inputs[0])->index);
    default:
        return kp_build_undefined(&top, wanted->type);
    }
}

static kp_value *value_of(kp_variables *all, definition *wanted)
{
    if (!wanted->value)
        wanted->value = build(all, wanted);
    return wanted->value;
}

/* Erases the writes, and the constants that were there only for them. */
static void erase_writes(kp_variables *all)
{
    for (size_t i = 0; i < kp_array_count(all->placeholders); i++) {
        kp_op *op = all->placeholders[i];
        kp_value *written = op->operand_count ? kp_operand(op, 0) : NULL;

        if (op->result_count)
            continue;
        kp_op_erase(op);
        if (written && !written->uses &&
            (kp_defined_by(written, KP_OP_CONSTANT) || kp_defined_by(written, KP_OP_UNDEFINED)))
            kp_op_erase(written->op);
    }
}

void kp_variables_resolve(kp_variables *variables)
{
    kp_variables *all = variables;

    walk(all, all->function->regions[0], 1);
    erase_writes(all);
    for (size_t i = 0; i < kp_array_count(all->placeholders); i++) {
        kp_op *op = all->placeholders[i];
        if (!op->parent)
            continue;
        if (op->results[0]->uses)
            kp_op_replace(op, value_of(all, kp_map_get(all->of_value, op->results[0])));
        else
            kp_op_erase(op);
    }
    for (size_t i = 0; i < kp_array_count(all->holes); i++) {
        hole next = all->holes[i];
        kp_op_set_operand(next.op, next.index, value_of(all, next.definition));
    }
}
