/* Finds the classes of pointers with one union-find over the function. */
#include "classes.h"

typedef struct search {
    kp_builder *b;
    kp_type type;
    kp_value **pointers;
    uint32_t *parents; /* by value id; 0 for a root, else the parent's id plus 1 */
    kp_map *starts;    /* by object: the first pointer to its start */
    kp_value **escaped;
    kp_value *from_integer;
} search;

bool vulkan_is_carried(const kp_value *pointer)
{
    const kp_op *op = kp_value_op(pointer);
    return !op || kp_op_region_count(op) > 0 || kp_op_is(op, "arith.select");
}

const kp_op *vulkan_object_of(const kp_op *op)
{
    if (kp_op_is(op, "kp.address_of"))
        return kp_ir_find(kp_op_ir(op), kp_op_symbol(op));
    if (!kp_op_is(op, "kp.dynamic_shared"))
        return kp_op_is(op, "kp.private") ? op : NULL;
    while (!kp_op_is(op, "func.func"))
        op = kp_region_owner(kp_op_parent(op));
    return op;
}

static bool is_blank(const kp_op *op)
{
    return kp_op_is(op, "llvm.mlir.zero") || kp_op_is(op, "llvm.mlir.undef");
}

static bool copy_blank(kp_op *op, void *data)
{
    search *s = data;

    if (!is_blank(op) || kp_value_type(kp_op_result(op, 0)) != s->type)
        return false;
    kp_builder_before(s->b, op);
    for (kp_use *use; (use = kp_value_first_use(kp_op_result(op, 0)));)
        kp_op_set_operand(kp_use_op(use), kp_use_index(use),
                          kp_build_value(s->b, kp_op_kind(op), s->type, 0, 0, NULL));
    kp_op_erase(op);
    return true;
}

static uint32_t root_of(const search *s, const kp_value *pointer)
{
    uint32_t id = kp_value_id(pointer);

    while (s->parents[id]) {
        uint32_t parent = s->parents[id] - 1;
        if (s->parents[parent])
            s->parents[id] = s->parents[parent];
        id = parent;
    }
    return id;
}

static void join(const search *s, const kp_value *x, const kp_value *y)
{
    uint32_t kept = root_of(s, x);
    uint32_t other = root_of(s, y);

    if (kept != other)
        s->parents[other] = kept + 1;
}

static void join_carried(const search *s, const kp_value *pointer, const kp_op *loop,
                         uint32_t index)
{
    bool counts = kp_op_is(loop, "scf.for");

    join(s, pointer, kp_region_argument(kp_op_region(loop, 0), index + counts));
    if (counts)
        join(s, pointer, kp_op_result(loop, index));
}

/* Whether no pointer can be rebuilt from what this use makes of an address. */
static bool hides_address(const kp_use *use)
{
    const kp_op *op = kp_use_op(use);
    uint64_t mask;

    if (kp_op_is(op, "arith.andi"))
        return kp_value_as_uint(kp_op_operand(op, 1), &mask) && mask < 16;
    if (!kp_op_is(op, "arith.trunci"))
        return kp_op_is(op, "arith.cmpi");
    for (use = kp_value_first_use(kp_op_result(op, 0)); use; use = kp_use_next(use)) {
        if (!hides_address(use))
            return false;
    }
    return true;
}

static bool escapes(const kp_op *to_integer)
{
    const kp_use *use = kp_value_first_use(kp_op_result(to_integer, 0));

    while (use && hides_address(use))
        use = kp_use_next(use);
    return use != NULL;
}

static void follow_use(search *s, kp_value *pointer, const kp_op *op, uint32_t index)
{
    const kp_op *owner = kp_region_owner(kp_op_parent(op));

    if (kp_op_is(op, "llvm.getelementptr") || kp_op_is(op, "arith.select")) {
        join(s, pointer, kp_op_result(op, 0));
    } else if (kp_op_is(op, "scf.for") || kp_op_is(op, "scf.while")) {
        join_carried(s, pointer, op, kp_op_is(op, "scf.for") ? index - 3 : index);
    } else if (kp_op_is(op, "scf.condition")) {
        join(s, pointer, kp_op_result(owner, index - 1));
        join(s, pointer, kp_region_argument(kp_op_region(owner, 1), index - 1));
    } else if (kp_op_is(op, "scf.yield") && kp_op_is(owner, "scf.if")) {
        join(s, pointer, kp_op_result(owner, index));
    } else if (kp_op_is(op, "scf.yield")) {
        join_carried(s, pointer, owner, index);
    } else if (kp_op_is(op, "llvm.ptrtoint") && escapes(op)) {
        KP_PUSH(s->escaped, pointer);
    }
}

static void note_pointer(search *s, kp_value *pointer)
{
    if (kp_value_type(pointer) != s->type)
        return;
    KP_PUSH(s->pointers, pointer);
    for (const kp_use *use = kp_value_first_use(pointer); use; use = kp_use_next(use))
        follow_use(s, pointer, kp_use_op(use), kp_use_index(use));

    const kp_op *object = kp_value_op(pointer) ? vulkan_object_of(kp_value_op(pointer)) : NULL;
    if (object) {
        if (!kp_map_get(s->starts, object))
            kp_map_set(s->starts, object, pointer);
        join(s, kp_map_get(s->starts, object), pointer);
    } else if (vulkan_defined_by(pointer, "llvm.inttoptr")) {
        s->from_integer = s->from_integer ? s->from_integer : pointer;
        join(s, s->from_integer, pointer);
    }
}

static void note_region(search *s, const kp_region *region)
{
    for (uint32_t i = 0; i < kp_region_argument_count(region); i++)
        note_pointer(s, kp_region_argument(region, i));
    for (const kp_op *op = kp_region_first(region); op; op = kp_op_next(op)) {
        for (uint32_t i = 0; i < kp_op_region_count(op); i++)
            note_region(s, kp_op_region(op, i));
        for (uint32_t i = 0; i < kp_op_result_count(op); i++)
            note_pointer(s, kp_op_result(op, i));
    }
}

static void add_member(vulkan_class *class, kp_value *pointer)
{
    kp_op *op = kp_value_op(pointer);

    KP_PUSH(class->pointers, pointer);
    if (!vulkan_is_carried(pointer) && !kp_op_is(op, "llvm.getelementptr") && !is_blank(op))
        KP_PUSH(class->sources, op);
    for (const kp_use *use = kp_value_first_use(pointer); use; use = kp_use_next(use)) {
        if (vulkan_access_of(kp_use_op(use)).op)
            KP_PUSH(class->accesses, kp_use_op(use));
    }
}

vulkan_class *vulkan_classes_find(kp_op *function, uint32_t space)
{
    kp_ir *ir = kp_op_ir(function);
    search s = {.b = kp_builder_create(ir), .type = kp_type_pointer(space)};
    vulkan_class *classes = NULL;

    kp_region_walk(kp_op_region(function, 0), copy_blank, &s);
    s.parents = kp_allocate(kp_ir_value_limit(ir), sizeof *s.parents);
    s.starts = kp_map_create();
    note_region(&s, kp_op_region(function, 0));
    for (size_t i = 0; s.from_integer && i < kp_array_count((void *)s.escaped); i++)
        join(&s, s.from_integer, s.escaped[i]);

    size_t *numbers = kp_allocate(kp_ir_value_limit(ir), sizeof *numbers); /* by root, from 1 */
    for (size_t i = 0; i < kp_array_count((void *)s.pointers); i++) {
        size_t *number = &numbers[root_of(&s, s.pointers[i])];
        if (!*number || !classes) {
            KP_PUSH(classes, {0});
            *number = kp_array_count(classes);
        }
        add_member(&classes[*number - 1], s.pointers[i]);
    }
    kp_free(numbers);
    kp_free(s.parents);
    kp_map_free(s.starts);
    kp_array_free((void *)s.pointers);
    kp_array_free((void *)s.escaped);
    return classes;
}

void vulkan_classes_free(vulkan_class *classes)
{
    for (size_t i = 0; i < kp_array_count(classes); i++) {
        kp_array_free((void *)classes[i].pointers);
        kp_array_free((void *)classes[i].sources);
        kp_array_free((void *)classes[i].accesses);
    }
    kp_array_free(classes);
}
