/* Turns what kernels reported into text and errors. */
#include "runtime/mailbox.h"

#include <stdlib.h>

kp_status kp_mailbox_create(kp_device *device, kp_mailbox **mailbox, kp_error **error)
{
    kp_buffer *buffer;
    kp_status status =
        kp_buffer_create(device, sizeof(kp_message_header) + KP_MESSAGE_CAPACITY, &buffer, error);

    if (status)
        return status;
    *mailbox = kp_allocate(1, sizeof **mailbox);
    (*mailbox)->buffer = buffer;
    return KP_OK;
}

void kp_mailbox_free(kp_mailbox *mailbox)
{
    if (!mailbox)
        return;
    kp_buffer_release(mailbox->buffer);
    kp_array_free((void *)mailbox->senders);
    kp_free(mailbox);
}

void kp_mailbox_add_sender(kp_mailbox *mailbox, const kp_variant *sender)
{
    for (size_t i = kp_array_count((void *)mailbox->senders); i-- > 0;) {
        if (mailbox->senders[i] == sender)
            return;
    }
    KP_PUSH(mailbox->senders, sender);
}

typedef struct entry {
    kp_message message;
    const kp_module *module;
} entry;

static kp_map *index_catalogs(const kp_mailbox *mailbox, kp_arena *arena)
{
    kp_map *entries = kp_map_create();

    for (size_t i = 0; i < kp_array_count((void *)mailbox->senders); i++) {
        kp_bytes catalog = mailbox->senders[i]->catalog;
        entry next = {.module = mailbox->senders[i]->module};
        for (uint64_t key; (key = kp_catalog_next(&catalog, &next.message));)
            kp_map_insert(entries, &key, sizeof key,
                          memcpy(kp_arena_allocate(arena, 1, sizeof next), &next, sizeof next));
    }
    return entries;
}

static kp_status fail_as_overwritten(kp_error **error)
{
    return kp_fail(error, KP_ERROR_KERNEL, "a kernel wrote over the queue's buffer of messages");
}

/* The owner's queue may have later work, so the records come through another. */
static kp_status fetch(const kp_mailbox *mailbox, void *records, size_t size, kp_error **error)
{
    kp_queue *queue;
    kp_status status = kp_queue_create(mailbox->buffer->device, &queue, error);

    if (!status)
        status =
            kp_queue_read(queue, mailbox->buffer, sizeof mailbox->header, records, size, error);
    if (!status)
        status = kp_queue_finish(queue, KP_FOREVER, error);
    kp_queue_release(queue);
    return status;
}

static kp_status format_records(const kp_map *entries, kp_bytes records, kp_text *out,
                                kp_error **error)
{
    for (uint64_t key; records.size >= sizeof key;) {
        memcpy(&key, records.data, sizeof key);
        if (!key)
            break;
        records.data += sizeof key;
        records.size -= sizeof key;
        const entry *found = kp_map_find(entries, &key, sizeof key);
        if (!found || !kp_record_print(&found->message, &records, out))
            return fail_as_overwritten(error);
    }
    return KP_OK;
}

static kp_status print(const kp_mailbox *mailbox, const kp_map *entries, kp_error **error)
{
    const kp_context *context = mailbox->buffer->device->context;
    bool is_cut = mailbox->header.used > KP_MESSAGE_CAPACITY;
    size_t size = is_cut ? KP_MESSAGE_CAPACITY : mailbox->header.used;

    if (!size || !context->print)
        return KP_OK;

    char *records = kp_allocate(size, 1);
    kp_text *text = kp_text_create();
    kp_status status = fetch(mailbox, records, size, error);
    if (!status)
        status = format_records(entries, (kp_bytes){records, size}, text, error);
    if (is_cut)
        kp_text_format(text, "\n[printf's buffer of %d MiB was full: the rest was dropped]\n",
                       KP_MESSAGE_CAPACITY >> 20);
    if (kp_text_size(text))
        context->print(context->print_data, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
    kp_free(records);
    return status;
}

static kp_status report_trap(const kp_message_header *header, const kp_map *entries,
                             kp_error **error)
{
    const entry *found = kp_map_find(entries, &header->trap_key, sizeof header->trap_key);

    if (!found)
        return fail_as_overwritten(error);

    const kp_message *message = &found->message;
    char *rest;
    uint32_t line = (uint32_t)strtoul(message->place, &rest, 10);
    uint32_t column = (uint32_t)strtoul(rest + (*rest == ':'), NULL, 10);
    kp_text *where = kp_text_create();
    kp_text_format(where, "block %u,%u,%u", header->block[0], header->block[1], header->block[2]);
    if (header->thread[0] != UINT32_MAX)
        kp_text_format(where, ", thread %u,%u,%u", header->thread[0], header->thread[1],
                       header->thread[2]);
    kp_fail_at(error, KP_ERROR_KERNEL, *message->file ? message->file : found->module->name, line,
               column, "kernel '%s' failed in %s: %s", message->kernel, kp_text_data(where),
               message->text);
    kp_module_quote(found->module, error);
    kp_text_free(where);
    return KP_ERROR_KERNEL;
}

kp_status kp_mailbox_deliver(const kp_mailbox *mailbox, kp_error **error)
{
    if (!mailbox->header.used && !mailbox->header.has_trap)
        return KP_OK;

    kp_arena *arena = kp_arena_create();
    kp_map *entries = index_catalogs(mailbox, arena);
    kp_status status = print(mailbox, entries, error);
    if (!status && mailbox->header.has_trap)
        status = report_trap(&mailbox->header, entries, error);
    kp_map_free(entries);
    kp_arena_free(arena);
    return status;
}
