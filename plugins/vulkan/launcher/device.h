/* An open device, its memory and its programs. */
#ifndef VULKAN_DEVICE_H
#define VULKAN_DEVICE_H

#include "../binary.h"
#include "adapter.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    VULKAN_MAX_ENGINES = 4,
    VULKAN_ALIGNMENT = 256, /* of a buffer's address and of its padded size */
    VULKAN_STAGING_BYTES = 2 << 20,
};

static inline uint64_t vulkan_least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t vulkan_round_up(uint64_t number, uint64_t multiple)
{
    return (number + multiple - 1) / multiple * multiple;
}

/* These go straight to the driver, past the loader's dispatch. */
/* clang-format off */
#define VULKAN_CALLS(X) \
    X(AllocateCommandBuffers) X(AllocateMemory) X(BeginCommandBuffer) \
    X(BindBufferMemory) X(CmdBindPipeline) X(CmdCopyBuffer) \
    X(CmdCopyQueryPoolResults) X(CmdDispatch) X(CmdFillBuffer) \
    X(CmdPipelineBarrier) X(CmdPushConstants) X(CmdResetQueryPool) \
    X(CmdUpdateBuffer) X(CmdWriteTimestamp) X(CreateComputePipelines) \
    X(EndCommandBuffer) X(GetMemoryHostPointerPropertiesEXT) X(GetSemaphoreCounterValue) \
    X(QueueBindSparse) X(QueueSubmit) X(QueueWaitIdle) \
    X(WaitSemaphores)
/* clang-format on */

typedef struct vulkan_calls {
#define X(name) PFN_vk##name name;
    VULKAN_CALLS(X)
#undef X
} vulkan_calls;

/* One of Vulkan's queues. Several of ours may share it. */
typedef struct vulkan_engine {
    VkQueue handle;
    pthread_mutex_t lock;
    uint32_t users; /* under the device's lock */
} vulkan_engine;

/* A VkBuffer and all of the memory behind it. */
typedef struct vulkan_block {
    VkBuffer buffer;
    VkDeviceMemory *pieces; /* a growing array; more than one if the buffer is sparse */
    uint64_t size;
    uint64_t counted_bytes; /* its part of the device's allocated_bytes */
    uint64_t address;
    char *host; /* where the host sees it, or NULL */
} vulkan_block;

struct kp_driver_memory {
    vulkan_block *block;
    struct vulkan_slab *slab; /* NULL if the block is this buffer's alone */
    uint64_t offset;          /* in the block */
    uint64_t size;
};

struct kp_driver_device {
    const vulkan_adapter *adapter;
    VkDevice handle;
    vulkan_calls vk;
    VkPipelineLayout layout;
    kp_store *store;
    vulkan_engine engines[VULKAN_MAX_ENGINES + 1];
    vulkan_engine *sparse_engine;
    const char *_Atomic loss; /* why the device can no longer be used, or NULL */
    _Atomic uint64_t allocated_bytes;
    _Atomic uint32_t wrapped_count;

    pthread_mutex_t lock; /* for the next group; no other lock is taken under it */
    kp_arena *arena;
    kp_map *names;
    struct vulkan_slab **slabs; /* a growing array, like the next two */
    kp_driver_memory **wrapped;
    vulkan_block **spare_staging;

    pthread_mutex_t read_lock;
    struct vulkan_read *reads; /* a growing array, in the order of queueing */
};

/* device.c */

kp_status vulkan_device_open(const vulkan_adapter *adapter, kp_driver_device **device,
                             kp_error **error);
void vulkan_device_close(kp_driver_device *device);
/* A copy that lives as long as the device. */
const char *vulkan_intern(kp_driver_device *device, const char *text);
const char *vulkan_result_text(VkResult result);
/* Fails with "cannot <action>: <result>". `device` may be NULL; else it remembers being lost. */
kp_status vulkan_fail(kp_driver_device *device, VkResult result, kp_error **error,
                      const char *action, ...) KP_PRINTF(4, 5);
/* The first reason stays. */
void vulkan_mark_lost(kp_driver_device *device, const char *reason);
kp_status vulkan_check_alive(kp_driver_device *device, kp_error **error);

/* block.c */

VkResult vulkan_block_on_device(kp_driver_device *device, uint64_t size, vulkan_block **block);
/* Mapped and coherent. */
VkResult vulkan_block_on_host(kp_driver_device *device, uint64_t size, vulkan_block **block);
/* Both ends are multiples of the adapter's import alignment. */
VkResult vulkan_block_import(kp_driver_device *device, void *host, uint64_t size,
                             vulkan_block **block);
void vulkan_block_destroy(kp_driver_device *device, vulkan_block *block);

/* memory.c */

kp_status vulkan_memory_create(kp_driver_device *device, uint64_t size, void *host,
                               kp_driver_memory **memory, uint64_t *address, kp_error **error);
void vulkan_memory_destroy(kp_driver_device *device, kp_driver_memory *memory);
kp_status vulkan_memory_available(kp_driver_device *device, uint64_t *bytes, kp_error **error);
/* Whether a buffer wraps any of these bytes. */
bool vulkan_is_wrapped(kp_driver_device *device, const void *host, uint64_t size);
bool vulkan_ranges_overlap(const void *a, uint64_t a_size, const void *b, uint64_t b_size);
/* A host block of VULKAN_STAGING_BYTES, from the device's pool. */
VkResult vulkan_staging_take(kp_driver_device *device, vulkan_block **block);
void vulkan_staging_return(kp_driver_device *device, vulkan_block *block);
/* Frees what no buffer uses. */
void vulkan_memory_trim(kp_driver_device *device);

/* program.c */

typedef struct vulkan_pipeline {
    struct vulkan_pipeline *next;
    VkPipeline handle;
    uint32_t constants[2]; /* by VULKAN_CONSTANT_* */
    /* The launch that was timed last, from which the cost of others is guessed. */
    _Atomic uint64_t timed_blocks;    /* 0 before there is one */
    _Atomic uint64_t timed_arguments; /* a hash */
    _Atomic uint64_t timed_ns;
} vulkan_pipeline;

struct kp_driver_program {
    vulkan_binary header;
    const char *name; /* lives as long as the device */
    vulkan_piece *pieces;
    uint32_t *code;
    size_t code_bytes;
    pthread_mutex_t lock;               /* for adding a pipeline */
    vulkan_pipeline *_Atomic pipelines; /* grows at its head, so that a launch needs no lock */
};

kp_status vulkan_program_load(kp_driver_device *device, const void *binary, uint64_t size,
                              kp_driver_program **program, kp_error **error);
void vulkan_program_destroy(kp_driver_device *device, kp_driver_program *program);
kp_status vulkan_pipeline_for(kp_driver_device *device, const kp_dispatch *dispatch,
                              vulkan_pipeline **pipeline, kp_error **error);

#endif
