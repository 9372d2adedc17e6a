/* Notes on each access the parameter or variable that its pointer comes from, while the IR still
 * shows that. Reports use the name. The module's variables share one buffer, so an access to one of
 * them also gets that variable's bounds. */
#include "program.h"

int check_pointer_index(const kp_op *op)
{
    static const struct {
        const char *name;
        int index;
    } accesses[] = {
        {"llvm.load", 0},      {"llvm.store", 1},      {"llvm.atomicrmw", 0},
        {"kp.masked_load", 0}, {"kp.masked_store", 1}, {"kp.compare_exchange", 0},
        {"kp.gather", 0},      {"kp.scatter", 1},
    };

    for (size_t i = 0; i < KP_COUNT_OF(accesses); i++) {
        if (kp_op_is(op, accesses[i].name))
            return accesses[i].index;
    }
    return -1;
}

static const kp_value *root_of(const kp_value *pointer)
{
    const kp_op *op = kp_value_op(pointer);

    while (op && (kp_op_is(op, "llvm.getelementptr") || kp_op_is(op, "llvm.addrspacecast"))) {
        pointer = kp_op_operand(op, 0);
        op = kp_value_op(pointer);
    }
    return pointer;
}

static bool name_object(kp_op *op, void *data)
{
    int index = check_pointer_index(op);

    (void)data;
    if (index < 0)
        return false;

    const kp_value *root = root_of(kp_op_operand(op, (uint32_t)index));
    const kp_op *source = kp_value_op(root);
    kp_attributes *notes = kp_op_attributes(op);
    const char *name = kp_attribute_bytes(kp_value_attributes(root), "kp.name", NULL);
    if (source && kp_op_is(source, "kp.address_of")) {
        const kp_attributes *global =
            kp_op_attributes(kp_ir_find(kp_op_ir(op), kp_op_symbol(source)));
        if (!kp_attribute_has(global, "state_offset"))
            return false;
        name = kp_op_symbol(source);
        kp_attribute_set_int(notes, "check.offset", kp_attribute_int(global, "state_offset", 0));
        kp_attribute_set_int(notes, "check.size", kp_attribute_int(global, "size", 0));
    }
    if (!name || !*name)
        return false;
    kp_attribute_set_string(notes, "check.name", name);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    (void)step;
    return kp_region_walk(kp_op_region(function, 0), name_object, NULL) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass check_pass_name_objects = {
    .size = sizeof(kp_pass),
    .name = "check-name-objects",
    .summary = "Note on each access the parameter or variable that it is meant for",
    .run_function = run,
    .phase = "legalize",
    .before = "lower-globals",
    .backend = "check",
};
