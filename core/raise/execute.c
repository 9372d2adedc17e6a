/* What each op of a kernel does to terms, and the attempts that make up an analysis. */
#include "ir/signature.h"
#include "raise/analysis.h"
#include "raise/cost.h"

#include <string.h>

enum { MOST_OPERANDS = 3, OP_WORK = 100, SHORT_LOOP = 16 };
#define SOME_ADDRESS (INT64_C(1) << 50)

void kp_learn(kp_analysis *r, const kp_op *op, const kp_loop *loop)
{
    const kp_op *key[] = {op, loop->op};

    if (!r->a->refusal || r->has_learnt) {
        r->has_learnt |= !kp_is_learnt(r, op, loop->op);
        kp_map_insert(r->lessons, (const void *)key, sizeof key, r);
    }
    kp_refuse(r->a, "depends on other trips of its loop");
}

bool kp_is_learnt(const kp_analysis *r, const kp_op *op, const kp_op *loop)
{
    const kp_op *key[] = {op, loop};
    return kp_map_find(r->lessons, (const void *)key, sizeof key) != NULL;
}

kp_slot kp_slot_of(kp_algebra *a, kp_term *term)
{
    if (term->form == KP_TERM_CAST)
        return (kp_slot){.term = term->operands.at[0]};
    if (term->form != KP_TERM_CONSTANT || !kp_type_is_int(term->type) || term->type == KP_I1)
        return (kp_slot){.term = term};

    int64_t number = kp_sum_of(term).constant;
    return (kp_slot){.term = number > -KP_INDEX_LIMIT / 4 && number < KP_INDEX_LIMIT / 4
                                 ? kp_number(a, number)
                                 : term};
}

static kp_slot either_pointer(kp_algebra *a, kp_term *condition, kp_slot yes, kp_slot no)
{
    kp_slot *sides = kp_arena_allocate(a->arena, 2, sizeof *sides);

    sides[0] = yes;
    sides[1] = no;
    return (kp_slot){.term = condition, .sides = sides};
}

kp_slot kp_choose(kp_analysis *r, kp_term *condition, kp_slot yes, kp_slot no, kp_type type)
{
    kp_algebra *a = r->a;

    condition = kp_decide(a, condition);
    if (condition == a->no || (condition != a->yes && yes.term->form == KP_TERM_UNDEFINED))
        return no;
    if (condition == a->yes || no.term->form == KP_TERM_UNDEFINED)
        return yes;
    if (yes.memory != no.memory || yes.sides || no.sides) {
        if (!kp_type_is_pointer(type))
            kp_refuse(a, "uses an address as a number");
        return either_pointer(a, condition, yes, no);
    }
    type = yes.memory ? KP_I64 : type;

    kp_term *term =
        kp_type_is_int(type) ? kp_integer_choice(a, condition, yes.term, no.term, type) : NULL;
    if (!term)
        term = kp_select(a, condition, kp_typed(a, yes.term, type), kp_typed(a, no.term, type));
    kp_slot chosen = kp_slot_of(a, term);
    chosen.memory = yes.memory;
    return chosen;
}

static kp_slot operand(const kp_analysis *r, const kp_op *op, uint32_t index)
{
    return *kp_operand_slot(r, op, index);
}

static void execute_if(kp_analysis *r, const kp_op *op)
{
    kp_algebra *a = r->a;
    kp_term *condition = kp_decide(a, operand(r, op, 0).term);

    for (uint32_t i = 0; i < 2; i++) {
        kp_term *taken = i ? kp_not(a, condition) : condition;
        kp_term *context = kp_assume(a, taken);
        if (taken != a->no)
            kp_execute_region(r, op->regions[i]);
        a->context = context;
    }
    for (uint32_t i = 0; i < op->result_count && !a->refusal; i++) {
        a->op = op;
        *kp_slot_at(r, op->results[i]) =
            kp_choose(r, condition, operand(r, op->regions[0]->last, i),
                      operand(r, op->regions[1]->last, i), op->results[i]->type);
    }
}

/* Each thread that the context may let in runs the op once in each trip. */
static double charge(kp_analysis *r, double cost)
{
    kp_terms axes = kp_terms_join(r->a, r->thread_axes, kp_loop_axes(r->a, r->loop));

    for (uint32_t i = 0; i < axes.count; i++) {
        int64_t low = 0;
        int64_t high = axes.at[i]->high;
        if (kp_terms_have(r->a->context->axes, axes.at[i]) &&
            !kp_bounds(r->a, axes.at[i], &low, &high))
            return 0;
        cost *= (double)(high - low + 1);
    }
    r->native_cost += cost;
    return cost;
}

/* Once short loops are unrolled, a load that they repeat can stay in a register, as can a private
 * array. */
static void charge_load(kp_analysis *r, const kp_memory *memory, const kp_term *index)
{
    double repeats = 1;

    for (const kp_loop *loop = r->loop; loop && loop->axis->number <= SHORT_LOOP;
         loop = loop->outer)
        repeats *= kp_terms_have(index->axes, loop->axis) ? 1 : (double)loop->axis->number;
    r->repeated_cost += charge(r, kp_load_cost(memory->space)) *
                        (memory->space == KP_SPACE_PRIVATE ? 1 : 1 - 1 / repeats);
}

static kp_slot execute_load(kp_analysis *r, const kp_op *op)
{
    kp_slot pointer = operand(r, op, 0);
    kp_type type = op->results[0]->type;
    kp_term *index = kp_locate(r, pointer, type, false, 0);

    if (!index)
        return pointer;
    charge_load(r, pointer.memory, index);

    kp_slot loaded = kp_slot_of(r->a, kp_read(r, pointer.memory->version, index, type));
    loaded.version = pointer.memory->space == KP_SPACE_SHARED ? pointer.memory->version : NULL;
    loaded.place = index;
    return loaded;
}

/* Along these axes threads store the same value in the same place, so it only matters if any does.
 */
static kp_terms drop_idle_axes(kp_algebra *a, kp_box *store)
{
    kp_terms idle =
        kp_terms_without(a, store->axes, kp_terms_join(a, store->index->axes, store->value->axes));

    if (!kp_terms_meet(idle, store->mask->axes))
        store->axes = kp_terms_without(a, store->axes, idle);
    return idle;
}

static void execute_store(kp_analysis *r, const kp_op *op, kp_kind combine)
{
    kp_algebra *a = r->a;
    uint32_t at = (uint32_t)kp_op_pointer_index(op);
    kp_slot pointer = operand(r, op, at);
    kp_slot value = operand(r, op, 1 - at);
    kp_type type = kp_operand(op, 1 - at)->type;

    if (kp_type_is_pointer(type)) {
        kp_refuse(a, "stores a pointer");
        return;
    }
    kp_term *index = kp_locate(r, pointer, type, true, combine);
    kp_term *term = kp_typed(a, value.term, type);
    if (combine && op->immediate == KP_ATOMIC_SUB)
        term = kp_combine(a, KP_OP_MUL, term, kp_constant(a, type, UINT64_MAX));
    if (!index)
        return;

    kp_box store = {r->thread_axes, a->context, index, term};
    if (pointer.memory->space != KP_SPACE_PRIVATE && !combine)
        r->accesses[kp_array_count(r->accesses) - 1].idle = drop_idle_axes(a, &store);
    kp_write(r, pointer.memory, store, combine);
}

static void execute_atomic(kp_analysis *r, const kp_op *op)
{
    static const kp_kind kinds[KP_ATOMIC_DEC_WRAP + 1] = {
        [KP_ATOMIC_ADD] = KP_OP_ADD,   [KP_ATOMIC_SUB] = KP_OP_ADD,
        [KP_ATOMIC_AND] = KP_OP_AND,   [KP_ATOMIC_OR] = KP_OP_OR,
        [KP_ATOMIC_XOR] = KP_OP_XOR,   [KP_ATOMIC_MAX] = KP_OP_SMAX,
        [KP_ATOMIC_MIN] = KP_OP_SMIN,  [KP_ATOMIC_UMAX] = KP_OP_UMAX,
        [KP_ATOMIC_UMIN] = KP_OP_UMIN, [KP_ATOMIC_FADD] = KP_OP_FADD,
        [KP_ATOMIC_FMAX] = KP_OP_FMAX, [KP_ATOMIC_FMIN] = KP_OP_FMIN};

    if (op->results[0]->uses || !kinds[op->immediate])
        kp_refuse(r->a, "has a result that depends on the order of threads");
    else
        execute_store(r, op, kinds[op->immediate]);
}

static kp_slot address_of(kp_analysis *r, const kp_op *global)
{
    for (size_t i = 0; i < kp_array_count((void *)r->memories); i++) {
        if (r->memories[i]->global == global)
            return kp_own_part(r, r->memories[i]);
    }
    kp_refuse(r->a, "names a variable that is not known");
    return (kp_slot){.term = r->a->no};
}

static kp_slot execute_address(kp_analysis *r, const kp_op *op)
{
    kp_slot pointer = operand(r, op, 0);
    kp_term *index = operand(r, op, 1).term;
    kp_type type = kp_operand(op, 1)->type;
    kp_term *exact = kp_exact(r->a, index, type, true);

    if (!pointer.memory) {
        kp_refuse(r->a, "has a pointer that comes from no argument or variable");
        return pointer;
    }
    return (kp_slot){.term = kp_add(r->a, pointer.term, (int64_t)op->immediate,
                                    exact ? exact : kp_typed(r->a, index, type)),
                     .memory = pointer.memory};
}

static bool is_null(kp_slot slot)
{
    return kp_is_number(slot.term) && !slot.term->number &&
           (!slot.memory || slot.memory->bytes < 0);
}

static kp_term *compare_pointers(kp_analysis *r, const kp_op *op)
{
    kp_slot x = operand(r, op, 0);
    kp_slot y = operand(r, op, 1);
    kp_term *result = NULL;

    /* An offset may be negative, though an address is not. */
    if (x.memory == y.memory)
        return kp_integer_op(r->a, op,
                             (kp_term *[]){kp_offset(r->a, x.term, SOME_ADDRESS),
                                           kp_offset(r->a, y.term, SOME_ADDRESS)});
    if (op->immediate <= KP_NE && is_null(y) && (is_null(x) || (x.memory && x.memory->bytes >= 0)))
        result = is_null(x) == (op->immediate == KP_EQ) ? r->a->yes : r->a->no;
    return result;
}

static kp_term *execute_arithmetic(kp_analysis *r, const kp_op *op)
{
    kp_algebra *a = r->a;
    kp_type type = op->results[0]->type;
    kp_term *x[MOST_OPERANDS] = {0};
    bool has_pointer = false;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        x[i] = operand(r, op, i).term;
        has_pointer |= operand(r, op, i).memory != NULL;
    }
    kp_term *result = has_pointer ? compare_pointers(r, op) : kp_integer_op(a, op, x);
    if (op->kind == KP_OP_FCOMPARE)
        result = kp_compare_as_float(a, op->immediate, x[0], x[1]);
    if (!result && has_pointer)
        kp_refuse(a, "uses an address as a number");
    if (!result && !a->refusal)
        result = kp_flag_op(a, op, x);
    if (!result && !a->refusal)
        result = kp_combine_threads(r, op->kind, op);
    if (result)
        return result;
    for (uint32_t i = 0; i < op->operand_count; i++)
        x[i] = kp_typed(a, x[i], has_pointer ? KP_I64 : kp_operand(op, i)->type);
    if (has_pointer)
        return x[0];
    charge(r, kp_op_cost(op->kind));
    if (op->kind == KP_OP_MUL_ADD)
        return kp_apply(a, KP_OP_FADD, 0, KP_FLAG_CONTRACT, type,
                        KP_TERMS(x[2], kp_combine(a, KP_OP_FMUL, x[0], x[1])));
    return kp_apply(a, op->kind, op->immediate, op->flags, type, (kp_terms){x, op->operand_count});
}

static kp_slot execute_select(kp_analysis *r, const kp_op *op)
{
    kp_type type = op->results[0]->type;
    kp_slot yes = operand(r, op, 1);
    kp_slot no = operand(r, op, 2);
    kp_slot chosen = kp_choose(r, operand(r, op, 0).term, yes, no, type);
    const kp_term *term = chosen.term;

    /* It may have turned out to be a minimum or a maximum of the two. */
    if (chosen.sides || term->form != KP_TERM_OP || term->operands.count != 2 ||
        term->operands.at[0] != yes.term || term->operands.at[1] != no.term)
        return chosen;

    kp_term *joined = kp_combine_threads(r, term->kind, op);
    return joined ? kp_slot_of(r->a, joined) : chosen;
}

static kp_slot execute_value(kp_analysis *r, const kp_op *op)
{
    kp_algebra *a = r->a;
    kp_type type = op->results[0]->type;

    switch (op->kind) {
    case KP_OP_CONSTANT:
        return kp_slot_of(a, kp_constant(a, type, op->immediate));
    case KP_OP_UNDEFINED:
        return (kp_slot){.term = kp_undefined(a, kp_type_is_pointer(type) ? KP_I64 : type)};
    case KP_OP_NULL_POINTER:
        return (kp_slot){.term = kp_number(a, 0)};
    case KP_OP_THREAD_ID:
        return (kp_slot){.term = r->thread_ids[op->immediate]};
    case KP_OP_BLOCK_ID:
        return (kp_slot){.term = r->block_ids[op->immediate]};
    case KP_OP_THREAD_INDEX:
        return (kp_slot){.term = kp_thread_index(r)};
    case KP_OP_THREAD_INVARIANT:
    case KP_OP_SPACE_CAST:
    case KP_OP_POINTER_TO_INT:
        return operand(r, op, 0);
    case KP_OP_INT_TO_POINTER:
        if (!operand(r, op, 0).memory)
            kp_refuse(a, "makes a pointer of a number");
        return operand(r, op, 0);
    case KP_OP_SELECT:
        return execute_select(r, op);
    case KP_OP_PRIVATE:
        return kp_add_memory(r, (kp_memory){"private memory", .space = KP_SPACE_PRIVATE,
                                            .bytes = (int64_t)op->immediate});
    case KP_OP_DYNAMIC_SHARED:
        return kp_own_part(r, r->memories[0]);
    case KP_OP_ADDRESS_OF:
        return address_of(r, kp_ir_find(kp_op_ir(op), op->symbol));
    case KP_OP_ADDRESS:
        return execute_address(r, op);
    case KP_OP_LOAD:
        return execute_load(r, op);
    case KP_OP_SHUFFLE:
        return kp_execute_shuffle(r, op);
    default:
        if (kp_op_table[op->kind].evaluate)
            return kp_slot_of(a, execute_arithmetic(r, op));
        kp_refuse(a, "has no counterpart among tensor ops");
        return (kp_slot){.term = a->no};
    }
}

static void execute_op(kp_analysis *r, const kp_op *op);

/* Runs the op for each side of a pointer, as an `if` would. */
static void execute_each_side(kp_analysis *r, const kp_op *op, kp_slot *pointer)
{
    kp_algebra *a = r->a;
    kp_slot both = *pointer;
    kp_term *condition = kp_decide(a, both.term);
    kp_slot results[2] = {{.term = a->no}, {.term = a->no}};

    for (uint32_t i = 0; i < 2 && kp_spend(a, OP_WORK); i++) {
        kp_term *taken = i ? kp_not(a, condition) : condition;
        if (taken == a->no)
            continue;
        kp_term *context = kp_assume(a, taken);
        *pointer = both.sides[i];
        execute_op(r, op);
        a->context = context;
        results[i] = op->result_count ? *kp_slot_at(r, op->results[0]) : results[i];
    }
    *pointer = both;
    if (op->result_count && op->results[0]->uses && !a->refusal)
        *kp_slot_at(r, op->results[0]) =
            kp_choose(r, condition, results[0], results[1], op->results[0]->type);
}

kp_term *kp_unknown(kp_algebra *a, const kp_value *value, kp_type type)
{
    kp_loop probe = {.depth = KP_DEEPEST_LOOP + 1, .axis = kp_number(a, 0)};
    return kp_left_by_trip(a, &probe, value, probe.axis, kp_type_is_pointer(type) ? KP_I64 : type);
}

/* False if a probe can run the op. */
static bool pass_over(kp_analysis *r, const kp_op *op)
{
    bool is_opaque = op->kind == KP_OP_LOAD || op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;

    for (uint32_t i = 0; op->kind != KP_OP_IF && i < op->operand_count; i++)
        is_opaque |= kp_is_unknown(operand(r, op, i).term);
    for (uint32_t i = 0; is_opaque && i < op->result_count; i++)
        *kp_slot_at(r, op->results[i]) =
            (kp_slot){.term = kp_unknown(r->a, op->results[i], op->results[i]->type)};
    return is_opaque;
}

static void execute_op(kp_analysis *r, const kp_op *op)
{
    if (r->is_probing && pass_over(r, op))
        return;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (operand(r, op, i).sides && !op->region_count && op->kind != KP_OP_SELECT) {
            execute_each_side(r, op, kp_operand_slot(r, op, i));
            return;
        }
        if (operand(r, op, i).memory && !kp_type_is_pointer(kp_operand(op, i)->type) &&
            op->kind != KP_OP_COMPARE && op->kind != KP_OP_INT_TO_POINTER) {
            kp_refuse(r->a, "uses an address as a number");
            return;
        }
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (kp_type_lanes(op->results[i]->type) || kp_type_description(op->results[i]->type)) {
            kp_refuse(r->a, "works on vectors or matrices");
            return;
        }
    }
    if (op->kind == KP_OP_IF)
        execute_if(r, op);
    else if (op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE)
        kp_execute_loop(r, op);
    else if (op->kind == KP_OP_STORE)
        execute_store(r, op, 0);
    else if (op->kind == KP_OP_ATOMIC)
        execute_atomic(r, op);
    else if (op->kind == KP_OP_BARRIER || op->kind == KP_OP_WARP_BARRIER)
        kp_execute_barrier(r);
    else if (op->result_count == 1)
        *kp_slot_at(r, op->results[0]) = execute_value(r, op);
    else if (op->kind != KP_OP_FENCE)
        kp_refuse(r->a, "has no counterpart among tensor ops");
}

void kp_execute_region(kp_analysis *r, const kp_region *region)
{
    for (const kp_op *op = region->first; op != region->last; op = op->next) {
        r->a->op = op;
        if (!kp_spend(r->a, OP_WORK))
            return;
        execute_op(r, op);
    }
}

static kp_slot bind_parameter(kp_analysis *r, const kp_value *parameter)
{
    const kp_attributes *attributes = &parameter->attributes;
    const char *name = kp_attribute_bytes(attributes, "kp.name", NULL);

    if (!kp_type_is_pointer(parameter->type))
        return (kp_slot){.term = kp_intern(r->a, (kp_term){KP_TERM_SCALAR, .type = parameter->type,
                                                           .object = parameter})};
    if (!kp_attribute_has(attributes, "kp.bytes") && !kp_attribute_has(attributes, "kp.by_value"))
        kp_refuse(r->a, "needs the size of each buffer");
    return kp_add_memory(
        r, (kp_memory){name && *name ? name : "a buffer", parameter,
                       .space = kp_type_space(parameter->type) == KP_SPACE_SHARED ? KP_SPACE_SHARED
                                                                                  : KP_SPACE_GLOBAL,
                       .bytes = kp_attribute_int(attributes, "kp.bytes",
                                                 kp_attribute_int(attributes, "kp.by_value", 0))});
}

static void make_threads(kp_analysis *r)
{
    kp_algebra *a = r->a;
    size_t count = 0;
    const int64_t *grid = kp_attribute_ints(&r->kernel->attributes, "kp.grid", &count);
    uint32_t block[3];

    if (count != 3 || !kp_kernel_fixed_block(r->kernel, block) ||
        kp_attribute_has(&r->kernel->attributes, "kp.whole_block")) {
        kp_refuse(a, "needs a launch with a grid and a block of threads");
        return;
    }
    for (int i = 2; i >= 0; i--) {
        r->grid[i] = grid[i];
        r->block[i] = block[i];
        r->block_ids[i] = kp_new_axis(a, grid[i], 0);
        r->thread_ids[i] = kp_new_axis(a, block[i], 0);
        r->block_axes = kp_terms_join(a, r->block_axes, r->block_ids[i]->axes);
        r->thread_axes = kp_terms_join(a, r->thread_axes, r->block_ids[i]->axes);
        r->thread_axes = kp_terms_join(a, r->thread_axes, r->thread_ids[i]->axes);
    }
    if (kp_points(r->thread_axes) > 0x1p40)
        kp_refuse(a, "has more than 2^40 threads");
}

static void attempt(kp_analysis *r)
{
    const kp_ir *ir = kp_op_ir(r->kernel);
    const kp_region *body = r->kernel->regions[0];

    r->a->op = r->kernel;
    make_threads(r);
    if (r->a->refusal)
        return;
    r->slots = kp_arena_allocate(r->a->arena, ir->value_limit + 1, sizeof *r->slots);
    kp_add_memory(r, (kp_memory){"dynamic shared memory", .space = KP_SPACE_SHARED,
                                 .bytes = kp_attribute_int(&r->kernel->attributes,
                                                           "kp.dynamic_shared_bytes", 0)});
    for (uint32_t i = 0; i < body->argument_count; i++)
        *kp_slot_at(r, body->arguments[i]) = bind_parameter(r, body->arguments[i]);
    KP_EACH_OP (op, &ir->body) {
        if (op->kind == KP_OP_GLOBAL)
            kp_add_memory(r, (kp_memory){op->symbol, .global = op, .space = kp_global_space(op),
                                         .bytes = (int64_t)kp_global_size(op)});
    }
    kp_execute_region(r, body);
    kp_check_races(r);
}

static void forget(kp_analysis *r)
{
    for (size_t i = 0; i < kp_array_count((void *)r->loops); i++) {
        kp_array_free(r->loops[i]->exposed);
        kp_array_free(r->loops[i]->cycles);
    }
    kp_array_free((void *)r->loops);
    kp_array_free((void *)r->memories);
    kp_array_free(r->accesses);
    kp_array_free(r->barriers);
    kp_algebra_close(r->a);
}

void kp_analyse(kp_analysis *r, kp_algebra *a, const kp_op *kernel)
{
    kp_map *lessons = kp_map_create();

    *a = (kp_algebra){0};
    for (;;) {
        *r = (kp_analysis){.a = a, .kernel = kernel, .lessons = lessons};
        kp_algebra_open(a);
        attempt(r);
        if (!r->has_learnt)
            return;
        forget(r);
    }
}

void kp_analysis_close(kp_analysis *r)
{
    forget(r);
    kp_map_free(r->lessons);
}
