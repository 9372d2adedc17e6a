/* The IR's objects as the core sees them. Read their fields freely; change them through calls. */
#ifndef KP_IR_H
#define KP_IR_H

#include "ir/described.h"
#include "ir/op_table.h"

/* Regions nest no deeper than this, so passes may recurse over them. */
#define KP_MAX_NESTING 256

/* The operands of an scf.for that come before its carried values. */
#define KP_FOR_BOUNDS 3

typedef struct kp_attribute {
    struct kp_attribute *next;
    const char *name;
    uint32_t form;
    int64_t number;
    const void *data;
    size_t count;
} kp_attribute;

struct kp_attributes {
    kp_ir *ir;
    kp_attribute *first;
};

struct kp_use {
    kp_value *value;
    kp_op *op;
    kp_use *next;
    kp_use **link; /* the pointer that points here */
};

struct kp_value {
    kp_type type;
    kp_op *op;         /* for a result */
    kp_region *region; /* for an argument */
    kp_use *uses;
    uint32_t index;
    uint32_t id;
    kp_attributes attributes;
};

struct kp_region {
    kp_ir *ir;
    kp_op *owner;
    kp_op *first;
    kp_op *last;
    kp_value **arguments;
    uint32_t argument_count;
};

struct kp_op {
    kp_kind kind;
    uint32_t flags;
    uint64_t immediate;
    const char *symbol;
    kp_attributes attributes;
    kp_location location;
    kp_region *parent; /* NULL once erased; the memory lasts as long as the module */
    kp_op *previous;
    kp_op *next;
    kp_use *operands; /* these move when one is added or removed */
    kp_value **results;
    kp_region **regions;
    uint32_t operand_count;
    uint32_t result_count;
    uint32_t region_count;
    uint32_t position; /* in the module's body, as of the last kp_ir_number_symbols */
};

struct kp_ir {
    kp_arena *arena;
    kp_region body;
    kp_map *symbols;
    kp_map *types;        /* descriptions, by their text; or NULL */
    const kp_ir *lender;  /* a module that outlives this one, whose data need not be copied */
    const char **files;   /* a growing array */
    kp_map *file_numbers; /* from 1, by name */
    uint32_t value_limit;
};

struct kp_builder {
    kp_region *region;
    kp_op *before; /* NULL at the region's end */
    kp_location location;
};

/* The loop body may erase or move `op`, but not the op after it. */
#define KP_EACH_OP(op, region)                                                    \
    for (kp_op *op = (region)->first, *op##_following = op ? op->next : NULL; op; \
         op = op##_following, op##_following = op ? op->next : NULL)

/* Spells out the count and the array that builder calls take. */
#define KP_VALUES(...) \
    (uint32_t)KP_COUNT_OF(((kp_value *[]){__VA_ARGS__})), ((kp_value *[]){__VA_ARGS__})

/* The operands of a kp.launch that come before the kernel's arguments. */
#define KP_LAUNCH_SIZES 7

static inline kp_builder kp_before(kp_op *op)
{
    return (kp_builder){op->parent, op, op->location};
}

static inline kp_builder kp_after(kp_op *op)
{
    return (kp_builder){op->parent, op->next, op->location};
}

static inline kp_builder kp_at_end(kp_region *region)
{
    return (kp_builder){region, NULL, region->owner ? region->owner->location : 0};
}

static inline kp_builder kp_at_start(kp_region *region)
{
    return (kp_builder){region, region->first, kp_at_end(region).location};
}

static inline kp_value *kp_operand(const kp_op *op, uint32_t index)
{
    return op->operands[index].value;
}

static inline bool kp_has_trait(const kp_op *op, uint32_t traits)
{
    return (kp_op_table[op->kind].traits & traits) != 0;
}

/* The op that defines `value`, if it is of that kind. */
static inline kp_op *kp_defined_by(const kp_value *value, kp_kind kind)
{
    return value->op && value->op->kind == kind ? value->op : NULL;
}

static inline uint64_t kp_low_bits(uint32_t bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline int64_t kp_sign_extend(uint64_t value, uint32_t bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint64_t kp_round_up(uint64_t value, uint64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* A float constant's bits from the nearest value of its type, and back. */
uint64_t kp_float_to_bits(kp_type type, double number);
double kp_float_from_bits(kp_type type, uint64_t bits);

void kp_ir_number_symbols(kp_ir *ir);
/* A module with a function and all that it reaches, in the order of their numbers. It shares the
 * data of attributes, and so must be freed before the function's own. */
kp_ir *kp_ir_extract(const kp_op *function);

/* kp_ir_parse for text that a zero byte follows, which saves a copy. */
kp_status kp_ir_parse_in_place(const char *file, const char *text, size_t size, kp_ir **ir,
                               kp_error **error);

/* A region that belongs to no op. */
kp_region *kp_region_create(kp_ir *ir);
/* Whether `value` is defined in `region`, at any depth. */
bool kp_region_defines(const kp_region *region, const kp_value *value);
/* Counts the ops at every depth. */
size_t kp_region_size(const kp_region *region);
/* How many ops lie around a region: 1 for a function's body. */
uint32_t kp_region_depth(const kp_region *region);
/* How many regions nest in one another, from this one down. */
uint32_t kp_region_height(const kp_region *region);
uint32_t kp_region_effects(const kp_region *region);
/* Moves all of a region but its terminator to the cursor. */
void kp_build_splice(kp_builder *b, kp_region *region);
/* Transposes a square of vectors, whose side is a power of two up to 64. */
void kp_build_transpose(kp_builder *b, uint32_t lanes, kp_value **vectors);
/* The function around `op`. */
kp_op *kp_op_function(const kp_op *op);
/* Whether it lies in the arm that a "kp.likely" branch seldom takes. */
bool kp_op_is_cold(const kp_op *op);
/* Which operand of a memory access is its pointer, or vector of them; -1 for other ops. */
int kp_op_pointer_index(const kp_op *op);
/* Sets `name` to what `source` is in another op of the module, with no copy of its data. */
void kp_attribute_share(kp_attributes *to, const char *name, const kp_attributes *from,
                        const char *source);
bool kp_attributes_equal(const kp_attributes *left, const kp_attributes *right);

/* For the files that implement the objects. */
kp_value *kp_value_create(kp_ir *ir, kp_type type);
void kp_op_unlink(kp_op *op);
/* Returns an arena array with room for one element more than the `count` that it has. */
void *kp_ir_grow(kp_ir *ir, void *array, uint32_t count, size_t element_size);
/* The room that such an array has. */
uint32_t kp_ir_capacity(uint32_t count);

#endif
