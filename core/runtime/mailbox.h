/* A buffer that launches report to, from the first such launch on a queue to the next event. */
#ifndef KP_MAILBOX_H
#define KP_MAILBOX_H

#include "messages/messages.h"
#include "runtime/objects.h"

typedef struct kp_mailbox {
    kp_buffer *buffer;
    const kp_variant **senders; /* a growing array; the queue keeps their modules alive */
    kp_message_header header;   /* the host's copy */
} kp_mailbox;

kp_status kp_mailbox_create(kp_device *device, kp_mailbox **mailbox, kp_error **error);
void kp_mailbox_free(kp_mailbox *mailbox);
void kp_mailbox_add_sender(kp_mailbox *mailbox, const kp_variant *sender);
/* Its launches are done and its header is read. Hands their text to the context's callback, and
 * fails if one of them trapped. */
kp_status kp_mailbox_deliver(const kp_mailbox *mailbox, kp_error **error);

#endif
