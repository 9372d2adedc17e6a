/* Queues. Commands are recorded into batches, each a command buffer with a number, which the
 * queue's timeline semaphore reaches when the batch is done. */
#ifndef VULKAN_QUEUE_H
#define VULKAN_QUEUE_H

#include "device.h"

enum {
    VULKAN_BATCHES = 64, /* that can be under way; a caller who is further ahead waits */
    /* A driver's watchdog times whole submissions, so a batch ends at the first of these. The count
     * bounds the harm of a guess that is far too low. */
    VULKAN_BATCH_NS = 10000000,
    VULKAN_BATCH_COMMANDS = 128,
    VULKAN_BATCH_STAMPS = 8,
    VULKAN_QUEUE_STAGING_BLOCKS = 16,
};

struct kp_driver_event {
    kp_driver_queue *queue;
    uint64_t batch;
    uint64_t ticks; /* set when the batch is retired */
};

typedef struct vulkan_batch {
    VkCommandBuffer commands;
    uint32_t command_count;
    uint64_t guessed_ns;
    VkPipeline bound;
    bool ends_in_launch;
    bool has_reads;
    VkSemaphore awaited; /* another queue's, or null */
    uint64_t awaited_value;

    vulkan_block *staging;
    uint64_t staged_bytes;

    uint32_t stamp_count;
    kp_driver_event *stamped[VULKAN_BATCH_STAMPS]; /* NULL for the two around a timed launch */
    vulkan_pipeline *timed;
    uint64_t timed_blocks;
    uint64_t timed_arguments;
    uint32_t timed_stamp;

    uint32_t kernel_count;
    const char *kernels[VULKAN_BATCH_COMMANDS];
} vulkan_batch;

/* Bytes that go from staging to the application once the semaphore has the value. */
typedef struct vulkan_read {
    VkSemaphore semaphore;
    uint64_t value;
    const void *from;
    void *to;
    uint64_t size;
    bool has_arrived;
} vulkan_read;

struct kp_driver_queue {
    kp_driver_device *device;
    vulkan_engine *engine;
    VkSemaphore timeline;
    VkCommandPool pool;
    pthread_t sender;
    bool has_sender;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t wake;  /* for the sender */
    bool is_sender_asleep;
    bool is_closing;
    kp_error *failure; /* the first, after which nothing runs */

    uint64_t retired; /* the numbers of batches, from 1 */
    uint64_t submitted;
    vulkan_batch *open; /* number submitted + 1, or NULL */
    vulkan_batch batches[VULKAN_BATCHES];
    uint32_t staging_count;
    uint32_t untimed_launches;
    VkQueryPool stamps;
    vulkan_block *ticks;         /* where batches copy their stamps */
    kp_driver_memory *arguments; /* for a block that push constants cannot hold */
    kp_driver_memory *spill;     /* for private memory that the driver cannot hold */
};

/* batch.c. All of these need the queue's lock. */

/* Sets queue->open. */
kp_status vulkan_batch_open(kp_driver_queue *queue, kp_error **error);
/* Orders the next command of the open batch after all earlier ones. */
void vulkan_batch_order(kp_driver_queue *queue, bool is_launch);
/* Follows each command, and submits a batch that is full. */
kp_status vulkan_batch_count(kp_driver_queue *queue, uint64_t guessed_ns, kp_error **error);
/* Submits the open batch, if there is one. */
kp_status vulkan_batch_submit(kp_driver_queue *queue, kp_error **error);
/* Opens a batch with room for `count` stamps. */
kp_status vulkan_batch_open_for_stamps(kp_driver_queue *queue, uint32_t count, kp_error **error);
/* Takes the time when all earlier commands are done. */
void vulkan_batch_stamp(kp_driver_queue *queue, kp_driver_event *event);
/* Waits for a submitted batch, and retires those that are done. */
kp_status vulkan_batch_wait(kp_driver_queue *queue, uint64_t number, kp_error **error);
kp_status vulkan_batch_drain(kp_driver_queue *queue, kp_error **error);
/* This one needs no lock. Give its result, unless that is VK_TIMEOUT, to the next. */
VkResult vulkan_batch_await(kp_driver_queue *queue, uint64_t number, uint64_t timeout_ns);
kp_status vulkan_batch_retire(kp_driver_queue *queue, VkResult awaited, kp_error **error);
/* Fails if the queue or its device has. */
kp_status vulkan_queue_check(kp_driver_queue *queue, kp_error **error);
int64_t vulkan_ns_between(const vulkan_adapter *adapter, uint64_t start, uint64_t end);

/* queue.c */

kp_status vulkan_queue_create(kp_driver_device *device, kp_driver_queue **queue, kp_error **error);
void vulkan_queue_destroy(kp_driver_queue *queue);
kp_status vulkan_queue_record(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                              kp_error **error);
kp_status vulkan_queue_after(kp_driver_queue *queue, kp_driver_event *event, kp_error **error);
kp_status vulkan_event_wait(kp_driver_event *event, uint64_t timeout_ns, kp_error **error);
kp_status vulkan_event_elapsed(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                               kp_error **error);
void vulkan_event_destroy(kp_driver_event *event);

/* dispatch.c */

kp_status vulkan_queue_dispatch(kp_driver_queue *queue, const kp_dispatch *dispatch,
                                kp_error **error);

/* transfer.c */

kp_status vulkan_queue_write(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                             const void *host, uint64_t size, kp_error **error);
kp_status vulkan_queue_read(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            void *host, uint64_t size, kp_error **error);
kp_status vulkan_queue_copy(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                            kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                            kp_error **error);
kp_status vulkan_queue_fill(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            uint64_t size, const void *pattern, uint32_t pattern_size,
                            kp_error **error);
/* Hands over the reads that have arrived, of every queue, as events can chain them. Those that
 * wait for the semaphore `abandoned` are dropped. */
void vulkan_deliver_reads(kp_driver_device *device, VkSemaphore abandoned);

#endif
