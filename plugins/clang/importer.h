/* The importer from LLVM IR.
 *
 * Each LLVM value becomes a list of scalars, its parts. A pointer keeps the narrowest space that
 * it is known to be in, and is cast to the one that LLVM declares only where values meet. What
 * cannot be imported becomes a "kp.unsupported" op, so that only kernels that reach it fail. */
#ifndef KP_CLANG_IMPORTER_H
#define KP_CLANG_IMPORTER_H

#include "frontend.h"

#include <kernpipe/flow.h>
#include <llvm-c/Target.h>

/* An integer with fewer bits than its type is kept zero-extended. One of more than 64 bits has a
 * part for each 64, the lowest first. */
typedef struct part {
    kp_type type;
    uint32_t bits;
    uint64_t offset; /* in memory */
} part;

typedef struct layout {
    uint32_t count;
    part *parts;
    const char *refusal;        /* why no value of the type can be imported, or NULL */
    const char *memory_refusal; /* why none can be loaded or stored */
} layout;

typedef struct importer {
    kp_ir *ir;
    kp_builder *b;
    kp_builder *module_end;
    kp_arena *arena;
    LLVMContextRef context;
    LLVMTargetDataRef data_layout;
    const char *file;
    bool has_spir_spaces;
    bool is_nvptx;
    bool is_library;
    uint32_t float_flags; /* those that every op gets */
    kp_map *layouts;
    kp_map *symbols; /* functions and globals, to their ops */
    kp_map *builtins;
    /* Of the function at hand */
    kp_map *values;
    kp_region *entry;
    kp_location location;
} importer;

#define VALUES(...) \
    (uint32_t)KP_COUNT_OF(((kp_value *[]){__VA_ARGS__})), ((kp_value *[]){__VA_ARGS__})

/* build.c: ops by name */
kp_value *nullary(kp_builder *b, const char *name, kp_type type, uint64_t immediate);
kp_value *unary(kp_builder *b, const char *name, kp_value *x);
kp_value *binary(kp_builder *b, const char *name, kp_value *x, kp_value *y);
kp_value *binary_int(kp_builder *b, const char *name, kp_value *x, uint64_t y);
/* Returns `x` if it has the type already. */
kp_value *cast(kp_builder *b, const char *name, kp_value *x, kp_type type);
kp_value *flagged(kp_value *result, uint32_t flags);
kp_value *resize_float(kp_builder *b, kp_value *x, kp_type type);
kp_value *is_nonzero(kp_builder *b, kp_value *x);
/* Any scalar as an integer of its size, and back. */
kp_value *to_bits(kp_builder *b, kp_value *x);
kp_value *from_bits(kp_builder *b, kp_value *bits, kp_type type);
kp_value *multiply_high(kp_builder *b, kp_value *x, kp_value *y, bool is_signed);
/* One of `count` values, by an index that need not be constant. */
kp_value *choose(kp_builder *b, kp_value *index, kp_value *const *values, uint32_t count);
uint32_t width_of(const kp_value *x);
uint64_t low_bits(uint32_t count);

/* layout.c */
uint32_t import_space(const importer *im, LLVMTypeRef pointer);
const layout *layout_of(importer *im, LLVMTypeRef type);
const layout *layout_of_value(importer *im, LLVMValueRef value);
uint64_t size_of(const importer *im, LLVMTypeRef type);
bool is_vector(LLVMTypeRef type);
/* The number of members of a struct, array or vector, and the type and offset of each. */
uint64_t member_count(LLVMTypeRef type);
LLVMTypeRef member_type(LLVMTypeRef type, uint64_t index);
uint64_t member_offset(const importer *im, LLVMTypeRef type, uint64_t index);

/* values.c. A list of parts is followed by NULL. */
kp_value **new_parts(importer *im, uint32_t count);
kp_value **parts_of(importer *im, LLVMValueRef value);
/* The same, with pointers in the spaces that LLVM declares. */
kp_value **declared_parts_of(importer *im, LLVMValueRef value);
kp_value *scalar_of(importer *im, LLVMValueRef value);
kp_value *to_space(kp_builder *b, kp_value *x, kp_type type);
void refuse(importer *im, const char *format, ...) KP_PRINTF(2, 3);
/* Memory that lives as long as the function. */
kp_value *allocate_private(importer *im, uint64_t size, uint32_t alignment);

/* globals.c */
void import_global(importer *im, LLVMValueRef global);
kp_value *address_of_global(importer *im, LLVMValueRef global);
uint64_t float_constant_bits(importer *im, LLVMValueRef constant);
uint64_t integer_constant_bits(importer *im, LLVMValueRef constant, uint32_t word);

/* names.c. The names are in the arena. */
const char *source_name(importer *im, LLVMValueRef value, bool with_parameters);
const char *unused_symbol(importer *im, const char *name);

/* functions.c */
kp_op *declare_function(importer *im, LLVMValueRef function, const char *symbol);
kp_status import_body(importer *im, LLVMValueRef function, kp_error **error);
kp_location location_of(importer *im, LLVMValueRef value);

/* parameters.c */
void declare_kernel_parameters(importer *im, LLVMValueRef kernel, kp_op *op);
void bind_parameters(importer *im, LLVMValueRef function, kp_op *op);

/* source_types.c: the "kp.type" of a variable or a kernel's parameter. */
const char *variable_type(LLVMValueRef global);
const char *parameter_type(importer *im, LLVMValueRef kernel, unsigned index);

/* instructions.c. An operation is an instruction or a constant expression. Those below that take
 * `out` fill it with the parts of the result, and leave it empty after a refusal. */
kp_value **import_operation(importer *im, LLVMValueRef operation);
uint32_t float_flags_of(const importer *im, LLVMValueRef operation);
LLVMOpcode opcode_of(LLVMValueRef operation);

/* integers.c */
void import_integer_operation(importer *im, LLVMValueRef operation, kp_value **out);
void import_integer_compare(importer *im, LLVMValueRef operation, kp_value **out);
void import_integer_resize(importer *im, LLVMValueRef operation, kp_value **out);
/* The parts of `to`, read from bit `start` of `x` on. Bits outside of `x` are zero. */
void repack(importer *im, const layout *from, kp_value **x, int64_t start, const layout *to,
            kp_value **out);
kp_value *sign_extended(kp_builder *b, kp_value *x, uint32_t bits);
kp_value *zero_extended(kp_builder *b, kp_value *x, uint32_t bits);

/* wide_integers.c: those of more than 64 bits */
void import_wide_operation(importer *im, LLVMValueRef operation, kp_value **out);
void import_wide_conversion(importer *im, LLVMValueRef operation, kp_value **out);
kp_value *compare_wide(importer *im, uint32_t predicate, const layout *type, kp_value **x,
                       kp_value **y);
/* Sets the bits of `out` from `first` up where the top bit of `x` is set. */
void fill_with_sign(importer *im, const layout *from, kp_value **x, uint32_t first,
                    const layout *to, kp_value **out);

/* memory.c */
void import_address(importer *im, LLVMValueRef operation, kp_value **out);
/* What the constant indices of a getelementptr add up to. */
uint64_t constant_offset(importer *im, LLVMValueRef address, uint32_t lane);
void import_load(importer *im, LLVMValueRef load, kp_value **out);
void import_store(importer *im, LLVMValueRef store, kp_value **out);
void import_alloca(importer *im, LLVMValueRef alloca, kp_value **out);
/* The pointer, unless it is to constant memory, which is refused. */
kp_value *writable(importer *im, kp_value *pointer);
kp_value *offset_within(kp_builder *b, kp_value *pointer, uint64_t offset);
void load_parts(importer *im, const layout *type, kp_value *pointer, uint32_t alignment,
                uint32_t flags, kp_value **out);

/* transfers.c */
typedef struct transfer {
    kp_value *to;
    kp_value *from; /* a pointer, or the byte to fill with */
    kp_value *size;
    uint32_t alignment;
    uint32_t flags;
    bool may_overlap;
    LLVMTypeRef contents; /* NULL if unknown */
} transfer;
void build_transfer(importer *im, const transfer *request);

/* atomics.c */
void import_atomic(importer *im, LLVMValueRef instruction, kp_value **out);

/* calls.c */
kp_map *index_builtins(void);
void import_call(importer *im, LLVMValueRef instruction, kp_value **out);

/* builtins_launch.c. Both give NULL unless the pointer is into threadIdx or one of its kin. */
kp_value *load_launch_variable(importer *im, LLVMValueRef pointer);
kp_value *address_of_launch_variable(importer *im, LLVMValueRef global);

#endif
