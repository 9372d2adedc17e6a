/* Reads and writes .npy files, in formats 1 to 3. */
#include "npy.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_BYTES = 6, LEAD_BYTES = 8, MOST_HEADER_BYTES = 1 << 20, DATA_ALIGNMENT = 64 };

/* NumPy has no bfloat16 of its own: JAX and ml_dtypes save it as two raw bytes. */
static const element_type element_types[] = {
    {"i8", 'i', 1, 0},         {"i16", 'i', 2, 0},      {"i32", 'i', 4, 0},
    {"i64", 'i', 8, 0},        {"u8", 'u', 1, 0},       {"u16", 'u', 2, 0},
    {"u32", 'u', 4, 0},        {"u64", 'u', 8, 0},      {"bool", 'b', 1, 0},
    {"f16", 'f', 2, KP_F16},   {"f32", 'f', 4, KP_F32}, {"f64", 'f', 8, KP_F64},
    {"bf16", 'V', 2, KP_BF16},
};

const element_type *element_type_named(const char *name, size_t length)
{
    for (size_t i = 0; i < KP_COUNT_OF(element_types); i++) {
        if (strlen(element_types[i].name) == length &&
            memcmp(element_types[i].name, name, length) == 0)
            return &element_types[i];
    }
    return NULL;
}

const element_type *element_type_of_kind(char kind, uint64_t bytes)
{
    for (size_t i = 0; i < KP_COUNT_OF(element_types); i++) {
        if (element_types[i].kind == kind && element_types[i].bytes == bytes)
            return &element_types[i];
    }
    return NULL;
}

static kp_status count_bytes(npy_array *array, kp_error **error)
{
    array->bytes = array->item_bytes;
    if (!npy_multiply_shape(&array->shape, &array->bytes))
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "its shape is too large");
    return KP_OK;
}

static kp_status allocate(uint64_t bytes, char **memory, kp_error **error)
{
    *memory = malloc(bytes ? bytes : 1);
    if (*memory)
        return KP_OK;
    kp_fail(error, KP_ERROR_NO_MEMORY, "there is no room in memory for %" PRIu64 " bytes", bytes);
    return KP_ERROR_NO_MEMORY;
}

static kp_status fail_short_read(FILE *file, const char *cause, kp_error **error)
{
    if (ferror(file)) {
        kp_fail(error, KP_ERROR_SYSTEM, "%s", strerror(errno));
        return KP_ERROR_SYSTEM;
    }
    kp_fail(error, KP_ERROR_INVALID, "%s", cause);
    return KP_ERROR_INVALID;
}

static kp_status read_header(FILE *file, npy_array *array, npy_storage *storage, kp_error **error)
{
    static const char cut[] = "it is cut short, inside its header";
    static const char other[] = "it is not a .npy file";
    unsigned char lead[LEAD_BYTES] = {0};
    unsigned char size[4] = {0};
    size_t got = fread(lead, 1, sizeof lead, file);

    if (got < sizeof lead && memcmp(lead, magic, got < MAGIC_BYTES ? got : MAGIC_BYTES) != 0)
        return fail_short_read(file, other, error);
    if (got < sizeof lead)
        return fail_short_read(file, got ? cut : "it is empty", error);
    if (memcmp(lead, "PK\3\4", 4) == 0)
        return kp_fail(error, KP_ERROR_INVALID, "it is a .npz archive; save one array as .npy");
    if (memcmp(lead, magic, MAGIC_BYTES) != 0)
        return kp_fail(error, KP_ERROR_INVALID, "%s", other);
    if (lead[6] < 1 || lead[6] > 3 || lead[7] != 0)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "its format is %u.%u; 1.0 to 3.0 can be read",
                       lead[6], lead[7]);
    if (fread(size, lead[6] == 1 ? 2 : 4, 1, file) != 1)
        return fail_short_read(file, cut, error);

    size_t length = size[0] | (size_t)size[1] << 8 | (size_t)size[2] << 16 | (size_t)size[3] << 24;
    if (length > MOST_HEADER_BYTES)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "its header is longer than 1 MiB");

    char *header = kp_allocate(length + 1, 1);
    kp_status status = fread(header, 1, length, file) == length
                           ? npy_parse_header(header, array, storage, error)
                           : fail_short_read(file, cut, error);
    kp_free(header);
    array->is_utf8 = lead[6] == 3;
    return status ? status : count_bytes(array, error);
}

static kp_status fail_cut(const npy_array *array, uint64_t found, kp_error **error)
{
    return kp_fail(error, KP_ERROR_INVALID,
                   "it is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes of data", found,
                   array->bytes);
}

static kp_status read_data(FILE *file, npy_array *array, kp_error **error)
{
    struct stat status;

    /* A header may claim more than memory holds. */
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
        (uint64_t)(status.st_size - ftello(file)) < array->bytes)
        return fail_cut(array, (uint64_t)(status.st_size - ftello(file)), error);
    if (allocate(array->bytes, &array->data, error))
        return KP_ERROR_NO_MEMORY;

    size_t got = fread(array->data, 1, array->bytes, file);
    if (got == array->bytes && fgetc(file) != EOF)
        return kp_fail(error, KP_ERROR_INVALID,
                       "it is too long: more follows its %" PRIu64 " bytes of data", array->bytes);
    if (ferror(file))
        return kp_fail(error, KP_ERROR_SYSTEM, "%s", strerror(errno));
    return got < array->bytes ? fail_cut(array, got, error) : KP_OK;
}

static void reverse(char *first, char *last)
{
    for (; first < last; first++, last--) {
        char byte = *first;
        *first = *last;
        *last = byte;
    }
}

static void swap_bytes(const npy_array *array, const npy_swap *swaps)
{
    size_t count = kp_array_count(swaps);

    for (uint64_t item = 0; swaps && item < array->bytes; item += array->item_bytes) {
        for (const npy_swap *swap = swaps; swap < swaps + count; swap++) {
            char *number = array->data + item + swap->offset;
            for (uint64_t i = 0; i < swap->count; i++, number += swap->bytes)
                reverse(number, number + swap->bytes - 1);
        }
    }
}

static kp_status put_in_c_order(npy_array *array, kp_error **error)
{
    const npy_shape *shape = &array->shape;
    uint64_t strides[NPY_MOST_DIMENSIONS];
    uint64_t index[NPY_MOST_DIMENSIONS] = {0};
    uint64_t from = 0;
    char *ordered;

    if (allocate(array->bytes, &ordered, error))
        return KP_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < shape->rank; i++)
        strides[i] = i ? strides[i - 1] * shape->sizes[i - 1] : array->item_bytes;
    for (uint64_t to = 0; to < array->bytes; to += array->item_bytes) {
        memcpy(ordered + to, array->data + from, array->item_bytes);
        for (uint32_t i = shape->rank; i-- > 0;) {
            from += strides[i];
            if (++index[i] < shape->sizes[i])
                break;
            from -= strides[i] * index[i];
            index[i] = 0;
        }
    }
    free(array->data);
    array->data = ordered;
    return KP_OK;
}

kp_status npy_read(const char *path, npy_array *array, kp_error **error)
{
    npy_storage storage = {0};
    kp_error *cause = NULL;
    FILE *file = fopen(path, "rbe");

    if (!file)
        return kp_fail(error, KP_ERROR_SYSTEM, "cannot read '%s': %s", path, strerror(errno));

    kp_status status = read_header(file, array, &storage, &cause);
    if (!status)
        status = read_data(file, array, &cause);
    if (!status)
        swap_bytes(array, storage.swaps);
    if (!status && storage.in_fortran_order)
        status = put_in_c_order(array, &cause);
    if (status)
        kp_fail(error, status, "cannot read '%s': %s", path, kp_error_message(cause));
    kp_error_free(cause);
    kp_array_free(storage.swaps);
    (void)fclose(file);
    return status;
}

kp_status npy_describe(const element_type *element, const npy_shape *shape, npy_array *array,
                       kp_error **error)
{
    int order = element->bytes == 1 || element->kind == 'V' ? '|' : NPY_HOST_ORDER;

    array->element = element;
    array->description = kp_format("'%c%c%u'", order, element->kind, element->bytes);
    array->item_bytes = element->bytes;
    array->shape = *shape;
    return count_bytes(array, error);
}

kp_status npy_start_file(const npy_array *array, char **image, size_t *size, kp_error **error)
{
    kp_text *header = kp_text_create();

    kp_text_format(header, "{'descr': %s, 'fortran_order': False, 'shape': (", array->description);
    for (uint32_t i = 0; i < array->shape.rank; i++)
        kp_text_format(header, "%s%" PRIu64, i ? ", " : "", array->shape.sizes[i]);
    kp_text_add(header, array->shape.rank == 1 ? ",), }" : "), }");

    bool is_long = kp_text_size(header) > UINT16_MAX - DATA_ALIGNMENT;
    int version = array->is_utf8 ? 3 : 1 + is_long;
    size_t start = LEAD_BYTES + (version == 1 ? 2 : 4);
    while ((start + kp_text_size(header) + 1) % DATA_ALIGNMENT)
        kp_text_add(header, " ");
    kp_text_add(header, "\n");

    size_t length = kp_text_size(header);
    unsigned char lead[LEAD_BYTES + 4] = {[MAGIC_BYTES] = (unsigned char)version};
    memcpy(lead, magic, MAGIC_BYTES);
    for (int i = 0; i < 4; i++)
        lead[LEAD_BYTES + i] = (unsigned char)(length >> 8 * i);

    *size = start + length + array->bytes;
    kp_status status = allocate(*size, image, error);
    if (!status) {
        memcpy(*image, lead, start);
        memcpy(*image + start, kp_text_data(header), length);
    }
    kp_text_free(header);
    return status;
}

void npy_clear(npy_array *array)
{
    kp_free(array->description);
    free(array->data);
    *array = (npy_array){0};
}
