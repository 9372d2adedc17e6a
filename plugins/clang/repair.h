/* Cuts what has errors out of a preprocessed CUDA file, so that the rest compiles. */
#ifndef KP_CLANG_REPAIR_H
#define KP_CLANG_REPAIR_H

#include "outline.h"

/* The file that the lines which instantiate kp_source.kernels claim to be. Each has its number. */
#define REQUESTS_FILE "<kernel names>"

typedef struct repair {
    const kp_source *source;
    remarks *remarks;
    const char *first_errors; /* what clang said of the source itself, with its true columns */
    kp_text *text;
    unsigned round;
    kp_map *causes;        /* from a name that was cut out to its fault */
    const fault *fatal;    /* one that no kernel may outlive */
    bool delays_templates; /* their bodies must see the whole file */
} repair;

/* Later rounds cut whole functions and templates, which ends any chain of errors. */
enum { CAREFUL_ROUNDS = 7 };

/* The changes of one round. */
typedef struct cuts {
    repair *r;
    outline o;
    bool *is_cut;            /* for each token */
    const char **insertions; /* the same: text to put before it */
    bool has_kernel_templates;
    bool dropped_stand_in;
    bool changed;
} cuts;

/* An error, and the tokens that led to it: its own, then each instantiation's from the inside. */
typedef struct complaint {
    const char *message;
    uint32_t *places;       /* a growing array, with 0 for a place in our headers */
    const char **instances; /* the same length: what was instantiated at each place, or NULL */
    bool is_in_pragma;      /* its place is then the token before that */
    uint32_t *related;      /* growing too: earlier declarations, or variables that a jump passes */
    bool is_put_right;
} complaint;

/* complaints.c. `diagnostics` gives places in the outlined text itself. Returns a growing array. */
complaint *read_complaints(const outline *o, const char *diagnostics);
void free_complaints(complaint *complaints);
const fault *fault_of(const repair *r, const outline *o, const complaint *c);

/* host_code.c. Cuts a launch's argument, a variable's value, or else the innermost statement. */
void cut_statement(cuts *c, uint32_t block, uint32_t place, const fault *why);
/* Cuts a parameter's type, so that the function keeps its body. False if that is of no use. */
bool cut_parameter(cuts *c, const declaration *d, uint32_t place);

/* implied_headers.c */
void write_implied_headers(const char *errors, kp_text *out);

/* vendor_forms.c. Changes what only nvcc or hipcc takes. False if the error is of no such form. */
bool put_right(cuts *c, const complaint *about);

/* repair.c. The replacement, which may be NULL, must outlive the round. */
void cut(cuts *c, uint32_t first, uint32_t end, const char *replacement);
/* Replaces a statement or a value by one that refuses the kernels which reach it. `before` is code
 * to evaluate first, with a comma at its end. */
void cut_and_refuse(cuts *c, uint32_t first, uint32_t end, const fault *why, const char *before,
                    bool is_value);
/* 0 if there is none. */
uint32_t find_token(const outline *o, uint32_t first, uint32_t end, const char *text);
/* With no diagnostics, it cuts what cannot matter. Returns whether the text changed. */
bool repair_text(repair *r, const char *diagnostics);

#endif
