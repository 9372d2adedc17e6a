/* Built-in functions. One set of tables serves OpenCL C, CUDA, HIP and LLVM's intrinsics: a call to
 * a function with no body is looked up by its name, without mangling or type suffixes. */
#ifndef KP_CLANG_BUILTINS_H
#define KP_CLANG_BUILTINS_H

#include "importer.h"

enum { MAX_BUILTIN_ARGUMENTS = 8 };

typedef struct builtin builtin;

typedef struct call {
    importer *im;
    kp_builder *b;
    LLVMValueRef instruction;
    const builtin *builtin;
    const char *name;
    const char *parameters; /* their mangled types, or empty */
    uint32_t variant;
    uint32_t count;
    kp_value **arguments[MAX_BUILTIN_ARGUMENTS];
    bool is_signed; /* the first argument, or what it points to */
    uint32_t lanes; /* of the result */
    kp_type type;   /* of the result's first part */
    uint32_t flags; /* for float ops */
} call;

/* Traits of a row, beside a variant of its own in the low bits. */
enum {
    VARIANT_MASK = 0xff,
    UNSIGNED = 1 << 8,    /* whatever the mangled name says */
    APPROXIMATE = 1 << 9, /* may be less accurate */
    EXACT = 1 << 10,      /* is never contracted or relaxed */
};

struct builtin {
    const char *names; /* separated by spaces; empty for an overload of the row above */
    /* The result, then each argument: f float, i integer, n either, p pointer, a any, v void. All
     * capitals have one element type. A * stands for any further arguments. */
    const char *signature;
    /* One is set. The first is called for each lane, with scalar arguments repeated, or once if
     * there is no result. */
    kp_value *(*lane)(const call *c, kp_value **x);
    const char *op;
    uint32_t traits;
    void (*whole)(const call *c, kp_value **out);
};

/* Each ends with an empty row. */
extern const builtin launch_builtins[];
extern const builtin group_builtins[];
extern const builtin sub_group_builtins[];
extern const builtin work_group_builtins[];
extern const builtin bit_builtins[];
extern const builtin atomic_builtins[];
extern const builtin integer_builtins[];
extern const builtin math_builtins[];
extern const builtin float_part_builtins[];
extern const builtin conversion_builtins[];
extern const builtin vector_builtins[];
extern const builtin matrix_builtins[];
extern const builtin memory_builtins[];
extern const builtin message_builtins[];

/* A lane of an argument, or the argument itself if it is a scalar. */
kp_value *lane_of(const call *c, uint32_t argument, uint32_t lane);
uint32_t lane_count(const call *c, uint32_t argument);
/* A float op with the call's flags. */
kp_value *float_op(const call *c, const char *name, uint32_t count, kp_value *const *operands);
kp_value *multiply_add(const call *c, kp_value *x, kp_value *y, kp_value *z);
kp_value *float_like(const call *c, const kp_value *model, double number);
kp_value *compare_float(const call *c, uint32_t predicate, kp_value *x, double number);
/* An i1 as the result's type: 1 in a scalar, and all ones in a vector's lane. */
kp_value *truth(const call *c, kp_value *condition);
kp_value *minimum(const call *c, kp_value *x, kp_value *y);
kp_value *maximum(const call *c, kp_value *x, kp_value *y);
kp_value *resize_to_result(const call *c, kp_value *x);
/* Calls the math library's function that the row's op names, or else the call's own name. Where
 * `second` is not NULL, the function also takes a pointer to an int, whose value is put there. */
kp_value *call_library(const call *c, uint32_t count, kp_value **x, kp_value **second);
/* Rounds as the suffix of the call's name says. */
kp_value *round_to_float(const call *c, kp_value *x, kp_type type);
kp_value *thread_index(kp_builder *b);
kp_value *block_threads(kp_builder *b);
void build_fence(kp_builder *b, uint32_t scope);
kp_value *ballot(kp_builder *b, kp_value *vote);
/* Any scalar, from a lane of the warp. */
kp_value *read_lane(kp_builder *b, kp_value *x, kp_value *lane);
/* Looks through a mangled type's pointers, qualifiers and vector to its element. Where there is a
 * vector, its length goes to `lanes`. */
const char *element_code(const char *type, uint32_t *lanes);
bool has_unsigned_element(const char *type);
/* Of bytes, with an optional sum to add them to. */
void integer_dot(const call *c, kp_value **out);

/* Reductions and scans. The last word of the call's name, such as "add", says how to combine. */
enum { REDUCTION, INCLUSIVE_SCAN, EXCLUSIVE_SCAN };
#define EACH_OPERATION(prefix) prefix "add " prefix "min " prefix "max"
kp_value *combine_by_name(const call *c, kp_value *x, kp_value *y);
kp_value *identity_by_name(const call *c);
/* The inclusive scan of each `size` lanes. `previous` lets total_before make it exclusive. */
kp_value *scan_lanes(const call *c, kp_value *x, uint32_t size, kp_value **previous);
kp_value *total_before(const call *c, kp_value *totals, uint32_t size, kp_value *previous);

#endif
