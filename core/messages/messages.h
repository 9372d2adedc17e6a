/* How kernels report to their queue: printf and traps.
 *
 * A kernel's catalog, which stays on the host, has an entry for each place that reports. The device
 * writes only an entry's key and the values that go with it, to a buffer of the queue's. */
#ifndef KP_MESSAGES_H
#define KP_MESSAGES_H

#include "ir/ir.h"
#include "store/file.h"

/* The buffer: this header, then the records of printf. A record is a key and a slot for each value,
 * then the bytes of its strings, whose slots hold their lengths. All is padded to slots. */
typedef struct kp_message_header {
    uint32_t used; /* above the capacity if records were dropped; a key of 0 then ends the rest */
    uint32_t has_trap;
    uint64_t trap_key;
    uint32_t block[3];
    uint32_t thread[3]; /* UINT32_MAX if unknown */
} kp_message_header;

enum { KP_MESSAGE_SLOT = 8, KP_MESSAGE_CAPACITY = 4 << 20, KP_LONGEST_PRINTED_STRING = 4096 };

/* An entry is these strings, each with its zero byte. */
typedef struct kp_message {
    const char *kind;  /* "printf" or "trap" */
    const char *types; /* of the values: i integer, f f32, d f64, s string */
    const char *text;  /* the format, or the reason */
    const char *kernel;
    const char *file;
    const char *place; /* "line:column" */
} kp_message;

/* Adds an entry for `op` to its kernel's "kp.messages", and returns its key, which is not 0. */
uint64_t kp_catalog_add(kp_op *op, const char *kind, const char *types, const char *text);
/* Takes the first entry off a catalog. Returns its key, or 0 at the end. */
uint64_t kp_catalog_next(kp_bytes *catalog, kp_message *message);
bool kp_catalog_prints(kp_bytes catalog);

/* One % of a format: C's, with OpenCL's vector lengths. */
typedef struct kp_conversion {
    const char *start;
    const char *end;
    char flags[8];
    int width;     /* KP_ABSENT, KP_FROM_VALUE or a number */
    int precision; /* likewise */
    uint32_t lanes;
    uint32_t bits; /* of an integer */
    char letter;   /* 0 if it is not valid */
} kp_conversion;
enum { KP_ABSENT = -1, KP_FROM_VALUE = -2 };

/* Finds the first conversion of `format`, if there is one. */
bool kp_conversion_find(const char *format, kp_conversion *conversion);
/* How many values it takes, those for its width and precision first. */
uint32_t kp_conversion_values(const kp_conversion *conversion);
/* The letter of each operand's type; a pointer is a string where the format prints it as one. Free
 * it with kp_free. */
char *kp_printf_types(const kp_op *op);
/* Prints the record that follows a key, and takes it off `records`. False if it is cut short. */
bool kp_record_print(const kp_message *message, kp_bytes *records, kp_text *out);

#endif
