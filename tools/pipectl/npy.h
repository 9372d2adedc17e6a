/* Arrays in NumPy's .npy files. In memory they are always in C order and the host's byte order. */
#ifndef PIPECTL_NPY_H
#define PIPECTL_NPY_H

#include <kernpipe/ir.h>

enum { NPY_MOST_DIMENSIONS = 64 };
#define NPY_HOST_ORDER (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>')

typedef struct element_type {
    const char *name; /* as in kp_parameter_info */
    char kind;        /* NumPy's letter */
    uint32_t bytes;
    kp_type float_type; /* or 0 */
} element_type;

/* Both give NULL if there is none. */
const element_type *element_type_named(const char *name, size_t length);
const element_type *element_type_of_kind(char kind, uint64_t bytes);

typedef struct npy_shape {
    uint32_t rank;
    uint64_t sizes[NPY_MOST_DIMENSIONS];
} npy_shape;

typedef struct npy_array {
    /* The type of every number in an item, which may be complex or a struct; NULL if they differ.
     */
    const element_type *element;
    char *description; /* the header's 'descr', as Python text */
    bool is_utf8;      /* that text; else it is Latin-1 */
    uint64_t item_bytes;
    npy_shape shape;
    uint64_t bytes;
    char *data; /* NULL unless it was read from a file */
} npy_array;

/* An array starts zeroed, and needs npy_clear even after a failure. */
kp_status npy_read(const char *path, npy_array *array, kp_error **error);
/* Describes an array, and allocates no data. */
kp_status npy_describe(const element_type *element, const npy_shape *shape, npy_array *array,
                       kp_error **error);
/* The image of a file for the array, whose last array->bytes are left to fill. Use free. */
kp_status npy_start_file(const npy_array *array, char **image, size_t *size, kp_error **error);
void npy_clear(npy_array *array);

/* For npy.c */

/* Numbers in each item whose bytes must be reversed. */
typedef struct npy_swap {
    uint64_t offset;
    uint64_t count;
    uint32_t bytes;
} npy_swap;

typedef struct npy_storage {
    bool in_fortran_order;
    npy_swap *swaps; /* a growing array */
} npy_storage;

/* Fills all of the array but its bytes and data. It changes `header`, a string. */
kp_status npy_parse_header(char *header, npy_array *array, npy_storage *storage, kp_error **error);
/* False if the product is too large for any memory. */
bool npy_multiply_shape(const npy_shape *shape, uint64_t *product);

#endif
