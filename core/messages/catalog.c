/* A kernel's list of the things that it may report. */
#include "messages/messages.h"

#include <string.h>

/* Keys are hashes, so that kernels compiled apart can share a buffer. */
static uint64_t key_of(const char *entry, size_t size)
{
    return kp_hash_of(entry, size).low | 1;
}

uint64_t kp_catalog_add(kp_op *op, const char *kind, const char *types, const char *text)
{
    kp_op *kernel = kp_op_function(op);
    kp_location location = op->location ? op->location : kernel->location;
    const char *file = kp_location_file(kp_op_ir(op), location);
    kp_text *catalog = kp_text_create();
    size_t start = 0;
    const char *earlier = kp_attribute_bytes(&kernel->attributes, "kp.messages", &start);

    if (earlier)
        kp_text_append(catalog, earlier, start);
    kp_text_format(catalog, "%s%c%s%c%s%c%s%c%s%c%u:%u%c", kind, 0, types, 0, text, 0,
                   kernel->symbol, 0, file ? file : "", 0, kp_location_line(location),
                   kp_location_column(location), 0);

    const char *entry = kp_text_data(catalog) + start;
    uint64_t key = key_of(entry, kp_text_size(catalog) - start);
    kp_bytes rest = {kp_text_data(catalog), start};
    kp_message message;
    uint64_t other;
    while ((other = kp_catalog_next(&rest, &message)) && other != key)
        continue;
    if (!other)
        kp_attribute_set_bytes(&kernel->attributes, "kp.messages", kp_text_data(catalog),
                               kp_text_size(catalog));
    kp_text_free(catalog);
    return key;
}

uint64_t kp_catalog_next(kp_bytes *catalog, kp_message *message)
{
    const char **fields[] = {&message->kind,   &message->types, &message->text,
                             &message->kernel, &message->file,  &message->place};
    const char *entry = catalog->data;

    for (size_t i = 0; i < KP_COUNT_OF(fields); i++) {
        size_t length = catalog->size ? strnlen(catalog->data, catalog->size) : 0;
        if (length == catalog->size)
            return 0;
        *fields[i] = catalog->data;
        catalog->data += length + 1;
        catalog->size -= length + 1;
    }
    return key_of(entry, (size_t)(catalog->data - entry));
}

bool kp_catalog_prints(kp_bytes catalog)
{
    kp_message message;

    while (kp_catalog_next(&catalog, &message)) {
        if (strcmp(message.kind, "printf") == 0)
            return true;
    }
    return false;
}
