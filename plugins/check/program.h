/* A kernel, decoded for the interpreter. */
#ifndef CHECK_PROGRAM_H
#define CHECK_PROGRAM_H

#include "objects.h"

typedef struct check_machine check_machine;
typedef struct check_instruction check_instruction;

/* The threads of a block that run an instruction together, in rising order. Never empty. */
typedef struct check_crew {
    const uint16_t *threads;
    uint32_t count;
} check_crew;

#define EACH_THREAD(thread, crew)                                                            \
    for (uint32_t thread##_index = 0, thread = 0;                                            \
         thread##_index < (crew).count && ((thread) = (crew).threads[thread##_index], true); \
         thread##_index++)

/* Returns false once the launch has failed. */
typedef bool check_handler(check_machine *m, const check_instruction *in, check_crew crew);

/* Where a value is kept: in one row, or in consecutive rows for a vector's lanes. */
typedef struct check_place {
    uint32_t row;
    uint32_t lanes;
} check_place;

typedef struct check_region {
    check_instruction *instructions;
    uint32_t count;
    check_place *arguments;
    check_place *yields; /* the terminator's operands */
    bool meets;          /* it holds an op that all threads of the block must run together */
} check_region;

typedef enum check_access_kind {
    CHECK_READ,
    CHECK_WRITE,
    CHECK_ATOMIC_READ, /* also what is volatile */
    CHECK_ATOMIC_WRITE,
} check_access_kind;

typedef struct check_access {
    check_access_kind kind;
    uint32_t site;  /* its index in the program's sites */
    uint32_t bytes; /* of one element */
    uint32_t alignment;
    uint32_t space; /* of the pointer's type */
    check_place pointer;
    check_place value;
    const check_place *mask; /* or NULL */
    bool is_volatile;
    bool is_copied; /* the loaded value is only stored again */
    bool is_used;
    /* The module's variable that it must stay in, by its offset in the state buffer. */
    int64_t variable_offset;
    uint64_t variable_bytes;
} check_access;

struct check_instruction {
    check_handler *run;
    const kp_op *op;
    uint64_t immediate;
    check_place *operands;
    check_place *results;
    uint32_t operand_count;
    uint32_t result_count;
    check_region *regions; /* for an atomic, one that computes what it stores */
    check_access *access;
    check_object *object;
    bool meets;
    bool may_wait; /* it holds a loop that may spin until another thread acts */
    bool polls;    /* it holds an atomic or volatile read */
};

enum { CHECK_SITE_BITS = 18 };

struct kp_driver_program {
    kp_ir *ir;
    kp_arena *arena;
    const kp_op *kernel;
    check_region body;
    uint32_t row_count;
    uint32_t depth; /* of its regions */
    uint32_t warp_size;
    bool is_whole_block;
    bool has_each_thread;
    bool may_wait;
    /* It has been through another target's passes, which may read more than the source did. */
    bool is_lowered;
    const check_instruction **sites; /* a growing array of the accesses */
    check_object **objects;          /* a growing array */
    check_object *arguments;
    check_object *dynamic_shared;
};

/* Loads what the backend emits: the IR as text. */
kp_status check_program_load(check_objects *objects, const char *text, size_t size,
                             kp_driver_program **program, kp_error **error);
void check_program_destroy(check_objects *objects, kp_driver_program *program);

/* Fills in all but the site. (decode_access.c) */
void check_decode_access(const check_instruction *in, check_access *access);
/* Adds to a module the function whose ops compute what the atomic `op` stores. */
const kp_op *check_build_update(kp_ir *ir, const kp_op *op);

/* The index of the pointer that an op accesses, or -1. (name_objects.c) */
int check_pointer_index(const kp_op *op);
extern const kp_pass check_pass_name_objects;

#endif
