/* Translates a parsed module to the IR. Each value becomes a list of scalars: a vector its lanes,
 * and a memref its pointer and whatever its type leaves open.
 *
 * A failure leaves by longjmp, so all memory comes from the parser's arena. */
#ifndef KP_MLIR_IMPORT_H
#define KP_MLIR_IMPORT_H

#include "mlir/read.h"

#include <kernpipe/flow.h>
#include <setjmp.h>

typedef struct mlir_values {
    kp_value **at;
    uint32_t count;
} mlir_values;

typedef struct mlir_numbers {
    const int64_t *at;
    uint32_t count;
} mlir_numbers;

/* A function that is being built. One that is outlined takes what it uses of `outer` as parameters.
 */
typedef struct mlir_scope {
    struct mlir_scope *outer;
    kp_builder outside; /* the cursor in `outer` */
    kp_op *function;
    const char *path; /* of the module that it is in, as "a::b::" */
    bool is_on_device;
    mlir_values captured; /* an argument for each such parameter */
    kp_map *parameters;
    kp_flow *flow;
    kp_map *blocks;
} mlir_scope;

/* A function or a global. */
typedef struct mlir_symbol {
    kp_op *source;
    kp_op *lowered;
    const char *path;
    bool is_on_device;
} mlir_symbol;

typedef struct mlir_binding {
    mlir_scope *scope;
    mlir_values values;
} mlir_binding;

struct mlir_importer {
    kp_parser *p;
    kp_ir *ir;
    kp_builder b;
    kp_op *op; /* the one that is being translated */
    uint32_t variant;
    mlir_values mask; /* of the vector.mask around it, until it takes that */
    mlir_binding *bindings;
    mlir_scope *scope;
    mlir_scope **scopes; /* a growing array of all */
    mlir_symbol **definitions;
    kp_map *symbols; /* by their paths */
    kp_map *names;   /* that the new module has */
    kp_map *layouts;
    uint32_t renamed;
    uint32_t most_values;
    jmp_buf failure;
};

#define MLIR_LIST(...) \
    ((mlir_values){(kp_value *[]){__VA_ARGS__}, KP_COUNT_OF(((kp_value *[]){__VA_ARGS__}))})
#define MLIR_NONE ((mlir_values){0})

/* The op that is being translated. Each of these fails if the op is not as it expects. */

/* The message follows the op's name. */
_Noreturn void mlir_fail(mlir_importer *m, const char *format, ...) KP_PRINTF(2, 3);

static inline void mlir_need(mlir_importer *m, bool holds, const char *what)
{
    if (!holds)
        mlir_fail(m, "needs %s", what);
}

kp_type mlir_type(mlir_importer *m, uint32_t operand);
kp_type mlir_result_type(mlir_importer *m, uint32_t result);
kp_region *mlir_region(mlir_importer *m, uint32_t region);
mlir_values mlir_get(mlir_importer *m, uint32_t operand);
kp_value *mlir_scalar(mlir_importer *m, uint32_t operand);
/* The values of so many operands, or of all from `first` on. */
mlir_values mlir_range(mlir_importer *m, uint32_t first, uint32_t count);
mlir_values mlir_rest(mlir_importer *m, uint32_t first);
/* The same for operands of the type index. */
mlir_values mlir_indices(mlir_importer *m, uint32_t first, uint32_t count);
uint32_t mlir_segment_start(mlir_importer *m, uint32_t segment);
uint32_t mlir_segment_count(mlir_importer *m, uint32_t segment);
mlir_values mlir_segment(mlir_importer *m, uint32_t segment);
/* Gives values to all results. */
void mlir_give(mlir_importer *m, mlir_values values);
void mlir_give_one(mlir_importer *m, kp_value *value);

bool mlir_has(const mlir_importer *m, const char *name);
int64_t mlir_number(mlir_importer *m, const char *name);
mlir_numbers mlir_list(mlir_importer *m, const char *name);
/* Such a list, with the indices from operand *next on in place of its KP_DYNAMIC entries. */
mlir_values mlir_mixed(mlir_importer *m, const char *name, uint32_t *next);
/* A string, a symbol, or the word of an enumeration. */
const char *mlir_word(mlir_importer *m, const char *name);
/* Which of the words with spaces between it is. */
uint32_t mlir_choice(mlir_importer *m, const char *name, const char *choices);
mlir_numbers mlir_map(mlir_importer *m, const char *name);
/* Ends a detour of the parser, and passes its failure on. */
void mlir_return(mlir_importer *m, kp_cursor back);
/* Moves a growing array to the arena. */
mlir_numbers mlir_keep(mlir_importer *m, int64_t *numbers);

/* Values and regions */

void mlir_push(mlir_importer *m, mlir_values *list, kp_value *value);
void mlir_append(mlir_importer *m, mlir_values *list, mlir_values more);
/* So many of the list, from `first` on. */
mlir_values mlir_slice(mlir_importer *m, mlir_values list, uint32_t first, uint32_t count);
mlir_values mlir_tail(mlir_importer *m, mlir_values list, uint32_t first);
/* The scalar types that stand for a type. */
mlir_numbers mlir_parts(mlir_importer *m, kp_type type);
/* Adds arguments to a region for the parts of these values. */
mlir_values mlir_add_arguments(mlir_importer *m, kp_region *region, kp_value *const *sources,
                               uint32_t count);
/* Adds results to an op for the parts of the translated op's own. */
mlir_values mlir_add_results(mlir_importer *m, kp_op *op);
void mlir_bind(mlir_importer *m, kp_value *const *sources, uint32_t count, mlir_values values);
/* A value of `owner`, as the current scope sees it. */
kp_value *mlir_reach(mlir_importer *m, mlir_scope *owner, kp_value *value);
/* Makes it the op that is being translated, and returns the one that was. */
kp_op *mlir_enter(mlir_importer *m, kp_op *op);
void mlir_lower(mlir_importer *m, kp_op *op);
bool mlir_is_terminator(const kp_op *op);
/* Translates one of the IR's own ops, which may have imported types. */
void mlir_lower_native(mlir_importer *m);
void mlir_lower_nothing(mlir_importer *m);
/* Fails if so many more values would be too many. */
void mlir_check_size(mlir_importer *m, uint64_t more);
/* What follows "!gpu.mma_matrix<", or 0. */
kp_type mlir_read_matrix_type(kp_parser *p);
/* Translates a region at the cursor, and returns what its terminator passes. */
mlir_values mlir_body(mlir_importer *m, kp_region *region, mlir_values arguments,
                      const char *terminator);

/* Functions and symbols */

/* Opens a function with a fresh name, which may use the values of the current scope. */
mlir_scope *mlir_open_scope(mlir_importer *m, kp_op *function);
/* Fills the current function with a region whose arguments are bound, and closes its scope. */
void mlir_close_scope(mlir_importer *m, kp_region *region, const char *terminator);
/* Adds a function or, with a space, a global. Its name is made unique. */
kp_op *mlir_add_function(mlir_importer *m, const char *name);
kp_op *mlir_add_global(mlir_importer *m, const char *name, uint32_t space, uint64_t size,
                       uint32_t alignment, const void *data);
mlir_symbol *mlir_find_symbol(mlir_importer *m, const char *name);
void mlir_lower_module(mlir_importer *m, kp_region *module);
/* Fails unless so many operands from `first` on have the types of the function's parameters. */
void mlir_check_arguments(mlir_importer *m, const kp_op *function, uint32_t first, uint32_t count);
kp_op *mlir_lower_global(mlir_importer *m, const char *name);
/* A kernel takes global pointers, and a byte for an i1. */
kp_value *mlir_add_kernel_parameter(kp_op *kernel, kp_type type);
/* Memory for the arguments of a kernel's region from `first` on. */
mlir_values mlir_attributions(mlir_importer *m, const kp_region *region, uint32_t first);
bool mlir_is_helper(const char *name);
/* Builds the body of the runner's helper that is being translated, and returns its results. */
mlir_values mlir_build_helper(mlir_importer *m, const char *name, mlir_values arguments);
void mlir_print(mlir_importer *m, const char *format, mlir_values values);
/* As the runner prints a number. */
void mlir_print_number(mlir_importer *m, kp_value *x, bool is_unsigned);

/* Building. Arithmetic on constants is folded, so that static sizes stay constants. */

kp_value *mlir_index(mlir_importer *m, int64_t number);
kp_value *mlir_binary(mlir_importer *m, kp_kind kind, kp_value *x, kp_value *y);
kp_value *mlir_binary_int(mlir_importer *m, kp_kind kind, kp_value *x, int64_t y);
/* These two do not wrap. */
kp_value *mlir_add(mlir_importer *m, kp_value *x, kp_value *y);
kp_value *mlir_multiply(mlir_importer *m, kp_value *x, kp_value *y);
kp_value *mlir_compare(mlir_importer *m, uint32_t predicate, kp_value *x, kp_value *y);
kp_value *mlir_compare_int(mlir_importer *m, uint32_t predicate, kp_value *x, int64_t y);
kp_value *mlir_select(mlir_importer *m, kp_value *condition, kp_value *yes, kp_value *no);
/* Between integers, between floats, or between pointers. */
kp_value *mlir_convert(mlir_importer *m, kp_value *x, kp_type type, bool is_signed);
kp_value *mlir_bitcast(mlir_importer *m, kp_value *x, kp_type type);
kp_value *mlir_divide_rounding(mlir_importer *m, kp_value *x, kp_value *y, bool rounds_up);
kp_value *mlir_modulo(mlir_importer *m, kp_value *x, kp_value *y);
kp_value *mlir_pick(mlir_importer *m, mlir_values list, kp_value *index);
/* The lane is an i32. */
kp_value *mlir_lane_id(mlir_importer *m);
kp_value *mlir_shuffle(mlir_importer *m, kp_value *x, kp_value *lane);
/* An id or a size of the launch, as an index. */
kp_value *mlir_launch_value(mlir_importer *m, kp_kind kind, uint32_t dimension);
/* A reduction's step and its neutral value, by any of MLIR's words for it. */
kp_value *mlir_combine(mlir_importer *m, const char *word, kp_value *x, kp_value *y);
kp_value *mlir_neutral(mlir_importer *m, const char *word, kp_type type);
/* The words of an atomic's kinds, by their numbers. */
const char *mlir_atomic_word(mlir_importer *m, int64_t kind);
int64_t mlir_read_atomic_kind(kp_parser *p);
mlir_values mlir_apply(mlir_importer *m, mlir_numbers map, mlir_values inputs);

/* These move the cursor into the op, on to its second region, and out of it. */
kp_op *mlir_begin_for(mlir_importer *m, kp_value *lower, kp_value *upper, kp_value *step,
                      mlir_values initial);
kp_op *mlir_begin_if(mlir_importer *m, kp_value *condition);
void mlir_else(mlir_importer *m, kp_op *op, mlir_values yielded);
mlir_values mlir_end(mlir_importer *m, kp_op *op, mlir_values yielded);
mlir_values mlir_arguments(const kp_region *region);

typedef struct mlir_nest {
    mlir_values counters;
    mlir_values carried;
} mlir_nest;
/* With no lower bounds and steps, they are 0 and 1. */
mlir_nest mlir_begin_nest(mlir_importer *m, mlir_values lower, mlir_values upper, mlir_values steps,
                          mlir_values initial);
mlir_values mlir_end_nest(mlir_importer *m, const mlir_nest *nest, mlir_values yielded);

/* Vectors */

kp_mlir_shape mlir_vector(mlir_importer *m, kp_type type);
void mlir_position(const kp_mlir_shape *shape, uint32_t lane, int64_t position[KP_MAX_RANK]);
uint32_t mlir_lane(mlir_importer *m, const kp_mlir_shape *shape, const int64_t *position);
/* The mask of the vector.mask around the op, with so many lanes; or none. */
mlir_values mlir_take_mask(mlir_importer *m, uint32_t count);
/* For each result of a map, the dimension that it is, or -1 for the constant 0. */
mlir_numbers mlir_projection(mlir_importer *m, mlir_numbers map);

/* Memrefs */

/* An unranked memref has this many sizes and strides: 1 and 0 past its own rank. */
#define MLIR_UNRANKED_SIZES 8u

typedef struct mlir_view {
    kp_value *base;
    kp_value *offset; /* in elements, as are the strides */
    kp_value *rank;
    mlir_values sizes;
    mlir_values strides;
    kp_type element;
} mlir_view;

const kp_description *mlir_memref(mlir_importer *m, kp_type type);
mlir_numbers mlir_memref_parts(mlir_importer *m, kp_type type);
uint32_t mlir_memref_space(mlir_importer *m, kp_type type);
/* Whether the type says that the elements follow one another. */
bool mlir_is_contiguous(mlir_importer *m, kp_type type);
mlir_view mlir_unpack(mlir_importer *m, kp_type type, mlir_values parts);
mlir_view mlir_get_view(mlir_importer *m, uint32_t operand);
mlir_values mlir_pack(mlir_importer *m, kp_type type, const mlir_view *view);
void mlir_give_view(mlir_importer *m, const mlir_view *view);
/* The view of fresh memory of that type, with no base yet. `open` has its dynamic sizes, and then
 * the symbols of its layout. */
mlir_view mlir_fresh_view(mlir_importer *m, kp_type type, mlir_values open);
mlir_values mlir_dense_strides(mlir_importer *m, mlir_values sizes);
uint32_t mlir_element_bytes(mlir_importer *m, kp_type element);
/* From the base to the end of the last element. */
kp_value *mlir_view_bytes(mlir_importer *m, const mlir_view *view);
kp_value *mlir_element_offset(mlir_importer *m, const mlir_view *view, mlir_values indices);
kp_value *mlir_address(mlir_importer *m, const mlir_view *view, mlir_values indices);
/* The lanes of a scalar or a vector in memory. */
mlir_values mlir_load(mlir_importer *m, kp_type type, kp_value *pointer);
void mlir_store(mlir_importer *m, kp_type type, mlir_values lanes, kp_value *pointer);
/* The op's result from memory, and its first operand to memory: one element, or with `spans` a
 * vector of those along the last dimensions. */
mlir_values mlir_read_memory(mlir_importer *m, const mlir_view *view, mlir_values indices,
                             bool spans);
void mlir_write_memory(mlir_importer *m, const mlir_view *view, mlir_values indices, bool spans);
/* Memory of a static size, in shared or private space. */
mlir_values mlir_local_memory(mlir_importer *m, kp_type type, mlir_values open, uint32_t space);
void mlir_fill(mlir_importer *m, kp_type type, const mlir_view *view, mlir_values element);

#endif
