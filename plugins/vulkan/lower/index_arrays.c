/* Turns shared and private pointers into i32 positions in their arrays.
 *
 * A position counts units of a power of two bytes. An access asks for its pointer in units of its
 * own size, and steps that are multiples of that size are added in those units, so an array that
 * keeps one type is indexed with no shifts. Selects, branches and loops carry their class's unit:
 * the largest that all of its pointers are multiples of. */
#include "../compiler.h"
#include "array_layout.h"

#include <inttypes.h>

enum { LARGEST_UNIT = 16 };

typedef struct indexing {
    kp_builder *b;
    const kp_ranges *ranges;
    kp_map *positions; /* by position_key */
    vulkan_layout layout;
    uint32_t space;
    /* Of the class at hand */
    uint32_t array_number;
    const vulkan_array *array;
    uint32_t unit;
} indexing;

typedef struct position_key {
    uint32_t pointer;
    uint32_t unit;
} position_key;

static uint32_t unit_of(uint64_t multiple)
{
    multiple |= LARGEST_UNIT;
    return (uint32_t)(multiple & -multiple);
}

/* The largest unit that a getelementptr's step is a multiple of. */
static uint32_t step_unit(const indexing *x, const kp_op *step)
{
    const kp_value *index = kp_op_operand(step, 1);
    uint64_t bits;

    if (!kp_value_as_uint(index, &bits))
        bits = ~kp_known_zeros(x->ranges, index);
    return unit_of(unit_of(bits) * kp_op_immediate(step));
}

static uint32_t class_unit(const indexing *x, const vulkan_class *class)
{
    uint64_t bits = 0;

    for (size_t i = 0; i < kp_array_count((void *)class->pointers); i++) {
        const kp_op *step = vulkan_defined_by(class->pointers[i], "llvm.getelementptr");
        bits |= step ? step_unit(x, step) : 0;
    }
    for (size_t i = 0; i < kp_array_count((void *)class->sources); i++) {
        const kp_op *object = vulkan_object_of(class->sources[i]);
        bits |= object ? vulkan_layout_offset(&x->layout, object) : 1;
    }
    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++)
        bits |= vulkan_access_of(class->accesses[i]).bytes;
    return unit_of(bits);
}

static kp_value *build_word(kp_builder *b, int64_t number)
{
    return kp_build_int(b, KP_I32, (uint32_t)number);
}

static kp_value *build_sum(kp_builder *b, kp_value *x, kp_value *y)
{
    int64_t left;
    int64_t right;

    if (!kp_value_as_int(x, &left))
        return BINARY("addi", x, y);
    if (kp_value_as_int(y, &right))
        return build_word(b, left + right);
    return left == 0 ? y : BINARY("addi", y, x);
}

/* x * scale / unit, rounded down, in 32 bits. */
static kp_value *build_scaled(kp_builder *b, kp_value *x, uint64_t scale, uint32_t unit)
{
    const kp_op *op = kp_value_op(x);
    int64_t number;

    if (kp_value_as_int(x, &number))
        return build_word(b, (int64_t)((uint64_t)number * scale) >> __builtin_ctz(unit));
    if (op && (kp_op_is(op, "arith.extsi") || kp_op_is(op, "arith.extui")) &&
        kp_value_type(kp_op_operand(op, 0)) == KP_I32)
        x = kp_op_operand(op, 0);
    x = kp_build_resize(b, x, KP_I32, true);

    uint32_t common = unit_of(scale | unit);
    if (common < unit)
        x = WITH_INT("shrsi", x, __builtin_ctz(unit) - __builtin_ctz(common));
    return scale == common ? x : WITH_INT("muli", x, (uint32_t)(scale >> __builtin_ctz(common)));
}

/* Whether the step rounds its pointer down to the unit, as kp_build_word_address does. */
static bool rounds_down(const kp_op *step, uint32_t unit)
{
    const kp_op *negation = vulkan_defined_by(kp_op_operand(step, 1), "arith.subi");
    uint64_t bits;

    if (!negation || kp_op_immediate(step) != 1 ||
        !kp_value_as_uint(kp_op_operand(negation, 0), &bits) || bits != 0)
        return false;
    const kp_op *mask = vulkan_defined_by(kp_op_operand(negation, 1), "arith.andi");
    if (!mask || !kp_value_as_uint(kp_op_operand(mask, 1), &bits) || bits != unit - 1)
        return false;
    const kp_op *low = vulkan_defined_by(kp_op_operand(mask, 0), "arith.trunci");
    const kp_op *address = low ? vulkan_defined_by(kp_op_operand(low, 0), "llvm.ptrtoint") : NULL;
    return address && kp_op_operand(address, 0) == kp_op_operand(step, 0);
}

static void stand_at(const indexing *x, const kp_value *pointer)
{
    if (!kp_value_op(pointer))
        kp_builder_at_start(x->b, kp_value_region(pointer));
    else if (vulkan_is_carried(pointer))
        kp_builder_after(x->b, kp_value_op(pointer));
    else
        kp_builder_before(x->b, kp_value_op(pointer));
}

/* In the class's unit, for a pointer that is no step from another. */
static kp_value *build_origin(const indexing *x, kp_value *pointer)
{
    kp_builder *b = x->b;
    const kp_op *op = kp_value_op(pointer);

    if (vulkan_is_carried(pointer))
        return pointer;
    stand_at(x, pointer);
    if (kp_op_is(op, "llvm.inttoptr"))
        return WITH_INT("subi", build_scaled(b, kp_op_operand(op, 0), 1, 1), x->array->address);
    if (kp_op_is(op, "llvm.mlir.zero"))
        return build_word(b, -(int64_t)(x->array->address / x->unit));

    const kp_op *object = vulkan_object_of(op);
    return build_word(b,
                      object ? (int64_t)(vulkan_layout_offset(&x->layout, object) / x->unit) : 0);
}

static kp_value *known_position(const indexing *x, const kp_value *pointer, uint32_t unit)
{
    position_key key = {kp_value_id(pointer), unit};
    return kp_map_find(x->positions, &key, sizeof key);
}

static kp_value *remember(const indexing *x, const kp_value *pointer, uint32_t unit,
                          kp_value *position)
{
    position_key key = {kp_value_id(pointer), unit};
    kp_map_insert(x->positions, &key, sizeof key, position);
    return position;
}

static kp_value *position_of(const indexing *x, kp_value *pointer, uint32_t unit);

/* For a pointer whose last step, if it has one, is no multiple of the unit. */
static kp_value *build_first_position(const indexing *x, kp_value *pointer, uint32_t unit)
{
    if (unit == x->unit)
        return build_origin(x, pointer);

    const kp_op *step = vulkan_defined_by(pointer, "llvm.getelementptr");
    kp_value *fine =
        position_of(x, step && rounds_down(step, unit) ? kp_op_operand(step, 0) : pointer, x->unit);
    stand_at(x, pointer);
    return build_scaled(x->b, fine, x->unit, unit);
}

/* The pointer is a multiple of the unit. Its position is computed where the pointer is. */
static kp_value *position_of(const indexing *x, kp_value *pointer, uint32_t unit)
{
    kp_op **steps = NULL;
    kp_value *position;

    while (!(position = known_position(x, pointer, unit))) {
        kp_op *step = vulkan_defined_by(pointer, "llvm.getelementptr");
        if (!step || (unit > x->unit && step_unit(x, step) < unit)) {
            position = remember(x, pointer, unit, build_first_position(x, pointer, unit));
            break;
        }
        KP_PUSH(steps, step);
        pointer = kp_op_operand(step, 0);
    }
    for (size_t i = kp_array_count((void *)steps); i-- > 0;) {
        kp_op *step = steps[i];
        kp_builder_before(x->b, step);
        kp_value *distance =
            build_scaled(x->b, kp_op_operand(step, 1), kp_op_immediate(step), unit);
        position = remember(x, kp_op_result(step, 0), unit, build_sum(x->b, position, distance));
    }
    kp_array_free((void *)steps);
    return position;
}

static void index_access(const indexing *x, kp_op *op)
{
    vulkan_access access = vulkan_access_of(op);
    kp_value *index = position_of(x, access.pointer, access.bytes);

    kp_builder_before(x->b, op);
    kp_value *pointer = kp_build_value(x->b, KP_KIND_FOREIGN, kp_type_pointer(x->space),
                                       x->array_number, 1, &index);
    kp_op *element = kp_value_op(pointer);
    kp_op_set_symbol(element, VULKAN_ELEMENT_OP);
    kp_attribute_set_int(kp_op_attributes(element), VULKAN_ARRAY_BYTES, (int64_t)x->array->bytes);
    if (x->array->is_dynamic)
        kp_attribute_set_unit(kp_op_attributes(element), VULKAN_ARRAY_DYNAMIC);
    kp_op_set_operand(op, access.pointer_index, pointer);
}

typedef struct operand {
    kp_op *op;
    uint32_t index;
} operand;

/* The uses that pass a pointer on or read its address. */
static operand *find_other_uses(const vulkan_class *class)
{
    operand *uses = NULL;

    for (size_t i = 0; i < kp_array_count((void *)class->pointers); i++) {
        for (kp_use *use = kp_value_first_use(class->pointers[i]); use; use = kp_use_next(use)) {
            kp_op *op = kp_use_op(use);
            if (!vulkan_access_of(op).op && !kp_op_is(op, "llvm.getelementptr"))
                KP_PUSH(uses, {op, kp_use_index(use)});
        }
    }
    return uses;
}

static void rewrite_use(const indexing *x, operand use)
{
    kp_builder *b = x->b;
    kp_value *position = position_of(x, kp_op_operand(use.op, use.index), x->unit);

    if (!kp_op_is(use.op, "llvm.ptrtoint")) {
        kp_op_set_operand(use.op, use.index, position);
        return;
    }
    kp_builder_before(b, use.op);
    kp_value *offset = build_scaled(b, position, x->unit, 1);
    kp_value *address = build_sum(b, offset, build_word(b, x->array->address));
    kp_op_replace(use.op, kp_build_resize(b, address, KP_I64, true));
}

static void index_class(indexing *x, const vulkan_class *class)
{
    size_t count = kp_array_count((void *)class->pointers);
    operand *uses = find_other_uses(class);

    x->unit = class_unit(x, class);
    for (size_t i = 0; i < count; i++) {
        if (vulkan_is_carried(class->pointers[i]))
            kp_value_set_type(class->pointers[i], KP_I32);
    }
    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++)
        index_access(x, class->accesses[i]);
    for (size_t i = 0; i < kp_array_count(uses); i++)
        rewrite_use(x, uses[i]);
    kp_array_free(uses);
    while (count-- > 0) {
        if (!vulkan_is_carried(class->pointers[count]))
            kp_op_erase(kp_value_op(class->pointers[count]));
    }
}

/* Returns the bytes that the space takes. Dynamic shared memory comes in multiples of 16. */
static uint64_t index_space(indexing *x, kp_op *function, uint32_t space)
{
    vulkan_class *classes = vulkan_classes_find(function, space);
    bool has_one_array = space == KP_SPACE_SHARED &&
                         kp_attribute_has(kp_op_attributes(function), VULKAN_SHARED_VIEWS);
    bool is_dynamic = false;

    x->space = space;
    x->layout = vulkan_layout_make(classes, has_one_array);
    for (uint32_t i = 0; i < kp_array_count(classes); i++) {
        x->array_number = has_one_array ? 0 : i;
        x->array = &x->layout.arrays[x->array_number];
        is_dynamic |= x->array->is_dynamic;
        index_class(x, &classes[i]);
    }
    uint64_t bytes = x->layout.bytes;
    vulkan_layout_free(&x->layout);
    vulkan_classes_free(classes);
    return is_dynamic ? (bytes + 15) / 16 * 16 : bytes;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    indexing x = {
        .b = kp_builder_create(kp_op_ir(function)),
        .ranges = kp_step_ranges(step, function),
        .positions = kp_map_create(),
    };
    uint32_t limit = vulkan_traits_of(kp_step_target(step)).max_shared_bytes;
    uint64_t shared = index_space(&x, function, KP_SPACE_SHARED);

    index_space(&x, function, KP_SPACE_PRIVATE);
    kp_map_free(x.positions);
    kp_attribute_set_int(kp_op_attributes(function), "kp.shared_bytes", (int64_t)shared);
    if (shared <= limit)
        return KP_CHANGED;
    return kp_step_refuse(step, function,
                          "kernel '%s' needs %" PRIu64
                          " bytes of shared memory, and the device has %u",
                          kp_op_symbol(function), shared, limit);
}

const kp_pass vulkan_pass_index_arrays = {
    .size = sizeof(kp_pass),
    .name = "vulkan-index-arrays",
    .summary = "Turns shared and private pointers into indices of arrays",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};
