/* Packs control flow. Flow that all lanes agree on stays as it is; other flow becomes masks. */
#include "passes/pack/access.h"
#include "passes/pack/costs.h"

/* An unmasked copy of a branch holds copies of those inside it, so the depth is bounded. */
enum { MOST_VERSIONS = 2, SMALL_ARM = 40, LARGEST_VERSIONED_ARM = 1500 };
enum { LARGEST_UNGUARDED_ARM = 12, DEEPEST_CONDITION = 5 };

void kp_pack_region(kp_packer *p, const kp_region *region)
{
    for (const kp_op *op = region->first; op != region->last; op = op->next) {
        p->b.location = op->location;
        kp_pack_op(p, op);
    }
}

/* Control flow carries a packed value as parts: one vector, or a scalar for each distinct row. */

static uint32_t part_count(const kp_packer *p, const kp_value *old)
{
    return kp_shape_of(p->shapes, old).per_row ? p->rows : 1;
}

static bool is_vector(const kp_packer *p, const kp_value *old)
{
    return kp_shape_of(p->shapes, old).kind == KP_SHAPE_VARYING;
}

static kp_type part_type(const kp_packer *p, const kp_value *old)
{
    return kp_type_vector(old->type, is_vector(p, old) ? p->lanes : 0);
}

/* Adds the parts of `old`, in the form that `to` has, to a growing array. */
static void add_parts(kp_packer *p, kp_value ***parts, kp_value *old, const kp_value *to)
{
    for (uint32_t row = 0; row < part_count(p, to); row++)
        KP_PUSH(*parts, is_vector(p, to) ? kp_pack_vector(p, old) : kp_pack_row(p, old, row));
}

/* Defines `count` old values from consecutive parts, and returns the parts that are left. */
static kp_value *const *bind_parts(kp_packer *p, kp_value *const *old, uint32_t count,
                                   kp_value *const *parts)
{
    for (uint32_t i = 0; i < count; i++) {
        kp_packed *packed = kp_pack_define(p, old[i]);
        packed->vector = is_vector(p, old[i]) ? parts[0] : NULL;
        for (uint32_t row = 0; row < p->rows && !packed->vector; row++)
            packed->rows[row] = parts[row % part_count(p, old[i])];
        parts += part_count(p, old[i]);
    }
    return parts;
}

/* The parts of all that a control op or terminator passes on, in a growing array. */
static kp_value **passed_parts(kp_packer *p, const kp_op *op)
{
    kp_value **parts = NULL;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (kp_flows_to(op, i))
            add_parts(p, &parts, kp_operand(op, i), kp_flows_to(op, i));
    }
    return parts;
}

static uint32_t count_of(kp_value *const *parts)
{
    return (uint32_t)kp_array_count(parts);
}

/* Ends a region of a new op, frees the parts, and moves on to what follows that op. */
static void yield_parts(kp_packer *p, kp_value **parts)
{
    kp_op *owner = p->b.region->owner;

    kp_build_yield(&p->b, count_of(parts), parts);
    for (uint32_t i = owner->result_count; owner->kind == KP_OP_IF && i < count_of(parts); i++)
        kp_op_add_result(owner, parts[i]->type);
    kp_array_free(parts);
    p->b = kp_after(owner);
}

static void pack_arm(kp_packer *p, kp_region *into, const kp_region *arm, kp_value *mask)
{
    kp_value *outer_mask = p->mask;

    p->b = kp_at_end(into);
    p->mask = mask;
    kp_pack_region(p, arm);
    yield_parts(p, passed_parts(p, arm->last));
    p->mask = outer_mask;
}

static bool depends_on_data(const kp_value *value, int depth)
{
    const kp_op *op = value->op;

    if (!op || depth == DEEPEST_CONDITION || kp_has_trait(op, KP_EFFECT_READS))
        return op && depth < DEEPEST_CONDITION;
    for (uint32_t i = 0; i < op->operand_count && !op->region_count; i++) {
        if (depends_on_data(kp_operand(op, i), depth + 1))
            return true;
    }
    return false;
}

/* A masked access to a page that is not there takes hundreds of cycles, even with no lane on. */
static bool is_at_hand(const kp_op *access)
{
    bool is_loaded = kp_is_near_pointer(kp_pointer_of(access)->type);

    for (const kp_use *use = kp_pointer_of(access)->uses; use; use = use->next)
        is_loaded |= use->op->kind == KP_OP_LOAD && use->op->parent != access->parent;
    return is_loaded;
}

static bool is_harmless_with_no_lane(const kp_packer *p, const kp_op *op)
{
    bool is_guess;

    if (!kp_is_plain_access(op))
        return kp_has_trait(op, KP_TRAIT_LANEWISE) && !kp_op_effects(op) &&
               !kp_has_trait(op, KP_TRAIT_COSTLY);
    kp_access_kind kind = kp_classify_access(p->shapes, op, &is_guess);
    return (kind == KP_ACCESS_CONSECUTIVE || kind == KP_ACCESS_EXCHANGED) && !is_guess &&
           (p->shapes->group.has_cheap_masks
                ? is_at_hand(op)
                : kp_type_space(kp_pointer_of(op)->type) == KP_SPACE_SHARED);
}

/* A short arm that data chooses costs less to run for no lane than to skip at random. */
static bool runs_unguarded(const kp_packer *p, const kp_region *arm)
{
    if (!p->shapes->group.tile_side || kp_region_size(arm) > LARGEST_UNGUARDED_ARM ||
        !depends_on_data(kp_operand(arm->owner, 0), 0))
        return false;
    for (const kp_op *op = arm->first; op != arm->last; op = op->next) {
        if (op->kind != KP_OP_CONSTANT && !is_harmless_with_no_lane(p, op))
            return false;
    }
    return true;
}

/* Runs an arm for the lanes of `mask` if there are any, and returns the parts that it yields. */
static kp_value **pack_masked_arm(kp_packer *p, const kp_region *arm, kp_value *mask)
{
    if (arm->first == arm->last || runs_unguarded(p, arm)) {
        kp_value *outer_mask = p->mask;
        p->mask = mask;
        kp_pack_region(p, arm);
        p->mask = outer_mask;
        return passed_parts(p, arm->last);
    }

    kp_op *guard = kp_build_if(&p->b, kp_pack_any(p, mask));
    kp_value **skipped = NULL;
    kp_value **parts = NULL;
    pack_arm(p, guard->regions[0], arm, mask);
    p->b = kp_at_end(guard->regions[1]);
    for (uint32_t i = 0; i < guard->result_count; i++) {
        KP_PUSH(skipped, kp_build_undefined(&p->b, guard->results[i]->type));
        KP_PUSH(parts, guard->results[i]);
    }
    yield_parts(p, skipped);
    return parts;
}

static kp_value **pack_both_arms(kp_packer *p, const kp_op *op)
{
    kp_value *condition = kp_pack_vector(p, kp_operand(op, 0));
    kp_value *taken[] = {condition, kp_build_not(&p->b, condition)};
    kp_value **yes = pack_masked_arm(p, op->regions[0], kp_pack_running(p, taken[0]));
    kp_value **no = pack_masked_arm(p, op->regions[1], kp_pack_running(p, taken[1]));
    uint32_t part = 0;

    for (uint32_t i = 0; i < op->result_count; i++) {
        for (uint32_t row = 0; row < part_count(p, op->results[i]); row++, part++) {
            if (kp_defined_by(kp_operand(op->regions[0]->last, i), KP_OP_UNDEFINED))
                yes[part] = no[part];
            else if (!kp_defined_by(kp_operand(op->regions[1]->last, i), KP_OP_UNDEFINED))
                yes[part] = kp_build_select(&p->b, taken[0], yes[part], no[part]);
        }
    }
    kp_array_free(no);
    return yes;
}

static bool is_loop(kp_op *op, void *data)
{
    (void)data;
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

static bool is_access(kp_op *op, void *data)
{
    (void)data;
    return kp_op_pointer_index(op) >= 0;
}

/* Whether to make a copy of an arm for when all lanes take it. */
static bool deserves_version(const kp_packer *p, const kp_op *op, uint32_t arm)
{
    const kp_op *test = kp_defined_by(kp_operand(op, 0), KP_OP_COMPARE);
    kp_region *region = op->regions[arm];

    if (p->mask || p->versions == MOST_VERSIONS || runs_unguarded(p, region) ||
        (test && test->immediate == (arm ? KP_NE : KP_EQ)))
        return false;

    /* Threads that took different copies would not meet. */
    if (!p->owns_block && (kp_op_effects(op) & (KP_EFFECT_CONVERGENT | KP_EFFECT_BARRIER)))
        return false;

    size_t size = kp_region_size(region);
    bool masks_are_cheap = p->target && (p->target->features & KP_FEATURE_CHEAP_MASKS);
    return size <= LARGEST_VERSIONED_ARM && kp_region_walk(region, is_access, NULL) &&
           (!masks_are_cheap || size <= SMALL_ARM || kp_region_walk(region, is_loop, NULL));
}

static void pack_divergent_if(kp_packer *p, const kp_op *op)
{
    uint32_t main_arm = kp_region_size(op->regions[1]) > kp_region_size(op->regions[0]);

    if (!deserves_version(p, op, main_arm)) {
        kp_value **parts = pack_both_arms(p, op);
        bind_parts(p, op->results, op->result_count, parts);
        kp_array_free(parts);
        return;
    }
    kp_op *choice = kp_build_if(&p->b, kp_pack_agreement(p, kp_operand(op, 0), main_arm == 0));
    p->versions++;
    pack_arm(p, choice->regions[0], op->regions[main_arm], NULL);
    p->versions--;
    p->b = kp_at_end(choice->regions[1]);
    yield_parts(p, pack_both_arms(p, op));
    bind_parts(p, op->results, op->result_count, choice->results);
}

void kp_pack_mostly_full(kp_packer *p, kp_region *region)
{
    if (p->shapes->group.has_cheap_masks || !p->shapes->group.tile_side ||
        kp_region_size(region) > LARGEST_VERSIONED_ARM) {
        kp_pack_region(p, region);
        return;
    }
    kp_op *choice = kp_build_if(&p->b, kp_pack_all(p, p->mask));
    pack_arm(p, choice->regions[0], region, NULL);
    pack_arm(p, choice->regions[1], region, p->mask);
}

void kp_pack_if(kp_packer *p, const kp_op *op)
{
    if (!kp_control_is_uniform(p->shapes, op)) {
        pack_divergent_if(p, op);
        return;
    }
    kp_op *branch = kp_build_if(&p->b, kp_pack_row(p, kp_operand(op, 0), 0));
    if (kp_attribute_has(&op->attributes, "kp.likely"))
        kp_attribute_set_unit(&branch->attributes, "kp.likely");
    for (int arm = 0; arm < 2; arm++)
        pack_arm(p, branch->regions[arm], op->regions[arm], p->mask);
    bind_parts(p, op->results, op->result_count, branch->results);
}

/* Its bounds are uniform: the pass has made any other an scf.while. */
static void pack_for(kp_packer *p, const kp_op *op)
{
    const kp_region *body = op->regions[0];
    kp_value *bounds[3];

    for (uint32_t i = 0; i < 3; i++)
        bounds[i] = kp_pack_row(p, kp_operand(op, i), 0);
    kp_value **initial = passed_parts(p, op);
    uint32_t count = count_of(initial);
    kp_value *const *carried = initial;
    kp_op *tiles = NULL;
    if (kp_pack_wants_tiles(p, op)) {
        kp_value *side = kp_build_int(&p->b, bounds[0]->type, p->shapes->group.tile_side);
        tiles = kp_build_for(&p->b, bounds[0], bounds[1], side, count, initial);
        p->b = kp_at_end(tiles->regions[0]);
        carried = bind_parts(p, body->arguments, 1, tiles->regions[0]->arguments);
        bounds[0] = tiles->regions[0]->arguments[0];
        bounds[1] = kp_pack_load_tiles(p, op, bounds[0], bounds[1]);
    }

    kp_op *loop = kp_build_for(&p->b, bounds[0], bounds[1], bounds[2], count, carried);
    kp_array_free(initial);
    bind_parts(p, body->arguments, body->argument_count, loop->regions[0]->arguments);
    pack_arm(p, loop->regions[0], body, p->mask);
    if (tiles) {
        kp_build_yield(&p->b, count, loop->results);
        p->b = kp_after(tiles);
    }
    bind_parts(p, op->results, op->result_count, (tiles ? tiles : loop)->results);
}

/* Starts the new loop with `extra` values carried after the old ones, and enters its first region.
 * Returns the arguments that hold those. */
static kp_value *const *open_while(kp_packer *p, const kp_op *op, kp_value *const *extra)
{
    const kp_region *head = op->regions[0];
    kp_value **initial = passed_parts(p, op);

    for (uint32_t i = 0; i < count_of(extra); i++)
        KP_PUSH(initial, extra[i]);
    kp_op *loop = kp_build_while(&p->b, count_of(initial), initial);
    kp_array_free(initial);
    p->b = kp_at_end(loop->regions[0]);
    return bind_parts(p, head->arguments, head->argument_count, loop->regions[0]->arguments);
}

static void pack_uniform_while(kp_packer *p, const kp_op *op)
{
    const kp_region *body = op->regions[1];
    const kp_op *test = op->regions[0]->last;

    open_while(p, op, NULL);
    kp_op *loop = p->b.region->owner;
    kp_pack_region(p, op->regions[0]);
    kp_value **forwarded = passed_parts(p, test);
    kp_build_condition(&p->b, kp_pack_row(p, kp_operand(test, 0), 0), count_of(forwarded),
                       forwarded);
    kp_array_free(forwarded);
    bind_parts(p, body->arguments, body->argument_count, loop->regions[1]->arguments);
    pack_arm(p, loop->regions[1], body, p->mask);
    bind_parts(p, op->results, op->result_count, loop->results);
}

/* Gives what a loop's test forwards, the lanes that go on, and the results. `carried` has the last
 * two as they were. */
static kp_value **test_running_lanes(kp_packer *p, const kp_op *op, kp_value *const *carried)
{
    const kp_op *test = op->regions[0]->last;
    kp_value **parts = passed_parts(p, test);

    KP_PUSH(parts, kp_pack_running(p, kp_pack_vector(p, kp_operand(test, 0))));
    for (uint32_t i = 0; i < op->result_count; i++)
        KP_PUSH(parts, kp_build_select(&p->b, p->mask, kp_pack_vector(p, kp_operand(test, i + 1)),
                                       carried[i + 1]));
    return parts;
}

/* The loop runs while any lane does. Beside its own values it carries the mask, and each result as
 * it was when its lane last ran the test. */
static void pack_divergent_while(kp_packer *p, const kp_op *op)
{
    const kp_region *body = op->regions[1];
    kp_value *outer_mask = p->mask;
    kp_value **extra = NULL;

    KP_PUSH(extra, p->mask ? p->mask : kp_build_int(&p->b, kp_type_vector(KP_I1, p->lanes), 1));
    for (uint32_t i = 0; i < op->result_count; i++)
        KP_PUSH(extra, kp_build_undefined(&p->b, part_type(p, op->results[i])));
    kp_value *const *carried = open_while(p, op, extra);
    kp_op *loop = p->b.region->owner;
    kp_array_free(extra);

    p->mask = carried[0];
    kp_pack_region(p, op->regions[0]);
    kp_value **forwarded = test_running_lanes(p, op, carried);
    uint32_t own = count_of(forwarded) - op->result_count - 1;
    kp_build_condition(&p->b, kp_pack_any(p, forwarded[own]), count_of(forwarded), forwarded);
    kp_array_free(forwarded);

    p->b = kp_at_end(loop->regions[1]);
    carried = bind_parts(p, body->arguments, body->argument_count, loop->regions[1]->arguments);
    p->mask = carried[0];
    kp_pack_region(p, body);
    kp_value **next = passed_parts(p, body->last);
    for (uint32_t i = 0; i <= op->result_count; i++)
        KP_PUSH(next, carried[i]);
    yield_parts(p, next);
    p->mask = outer_mask;
    bind_parts(p, op->results, op->result_count, loop->results + own + 1);
}

/* Runs trips for as long as all lanes take them, and gives what the last test forwarded, then its
 * condition. */
static kp_op *pack_full_trips(kp_packer *p, const kp_op *op)
{
    const kp_region *body = op->regions[1];
    const kp_op *test = op->regions[0]->last;

    open_while(p, op, NULL);
    kp_op *loop = p->b.region->owner;
    p->versions++;
    kp_pack_region(p, op->regions[0]);
    kp_value **forwarded = passed_parts(p, test);
    KP_PUSH(forwarded, kp_pack_vector(p, kp_operand(test, 0)));
    kp_build_condition(&p->b, kp_pack_agreement(p, kp_operand(test, 0), true), count_of(forwarded),
                       forwarded);
    kp_array_free(forwarded);
    bind_parts(p, body->arguments, body->argument_count, loop->regions[1]->arguments);
    pack_arm(p, loop->regions[1], body, NULL);
    p->versions--;
    return loop;
}

/* The lanes that are left go on from the body. That loop carries the mask and the results too. */
static void pack_full_trips_and_rest(kp_packer *p, const kp_op *op)
{
    const kp_region *head = op->regions[0];
    const kp_region *body = op->regions[1];
    const kp_op *full = pack_full_trips(p, op);
    uint32_t own = full->result_count - 1;
    kp_value **parts = NULL;

    bind_parts(p, body->arguments, body->argument_count, full->results);
    for (uint32_t i = 0; i <= own; i++)
        KP_PUSH(parts, full->results[i]);
    for (uint32_t i = 0; i < op->result_count; i++)
        KP_PUSH(parts, kp_pack_vector(p, body->arguments[i]));
    kp_op *rest = kp_build_while(&p->b, count_of(parts), parts);
    kp_value *const *carried = rest->regions[0]->arguments;
    p->b = kp_at_end(rest->regions[0]);
    kp_build_condition(&p->b, kp_pack_any(p, carried[own]), count_of(parts), carried);
    kp_array_free(parts);

    p->b = kp_at_end(rest->regions[1]);
    carried = bind_parts(p, body->arguments, body->argument_count, rest->regions[1]->arguments);
    p->mask = carried[0];
    kp_pack_region(p, body);
    parts = passed_parts(p, body->last);
    bind_parts(p, head->arguments, head->argument_count, parts);
    kp_array_free(parts);
    kp_pack_region(p, head);
    yield_parts(p, test_running_lanes(p, op, carried));
    p->mask = NULL;
    bind_parts(p, op->results, op->result_count, rest->results + own + 1);
}

void kp_pack_loop(kp_packer *p, const kp_op *op)
{
    if (kp_runs_in_turns(p->shapes, op))
        kp_pack_loop_in_turns(p, op);
    else if (op->kind == KP_OP_FOR)
        pack_for(p, op);
    else if (kp_control_is_uniform(p->shapes, op))
        pack_uniform_while(p, op);
    else if (!p->mask && p->owns_block && p->versions < MOST_VERSIONS &&
             kp_has_full_trips(p->shapes, op))
        pack_full_trips_and_rest(p, op);
    else
        pack_divergent_while(p, op);
}
