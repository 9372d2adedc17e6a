/* A Vulkan driver with what lavapipe lacks: a discrete GPU's memory types and queue families,
 * sparse binding, a narrow clock, a watchdog, and calls that fail. It copies and fills, but its
 * launches only take time. Work runs no sooner than the host waits for it.
 *
 * With KP_MOCK_LANES=32 it has the features and the name of NVIDIA's driver, and with 64 those of
 * AMD's. It then interprets its launches. */
#ifndef KP_TESTS_MOCK_H
#define KP_TESTS_MOCK_H

#include "shader.h"

#include <stdatomic.h>
#include <vulkan/vk_icd.h>

/* In the order in which they are listed. */
enum { MOCK_OLD, MOCK_INTEGRATED, MOCK_DISCRETE, MOCK_DEVICES };

enum {
    MOCK_SYSTEM_MEMORY,
    MOCK_LOCAL_MEMORY,
    MOCK_INCOHERENT_MEMORY,
    MOCK_UNCACHED_MEMORY,
    MOCK_CACHED_MEMORY,
    MOCK_WINDOW_MEMORY,
    MOCK_MEMORY_TYPES
};

enum {
    MOCK_HEAP_BYTES = 256 << 20,
    MOCK_FREE_BYTES = 200 << 20, /* other programs have the rest */
    MOCK_ALLOCATION_BYTES = 64 << 20,
    MOCK_IMPORT_ALIGNMENT = 4096,
    MOCK_CLOCK_BITS = 36,
    MOCK_TICK_NS = 2,
    MOCK_WATCHDOG_NS = 2000000000,
};

typedef struct mock_gpu {
    /* Set by the test. */
    uint32_t device_count;
    bool lacks_addresses;
    bool refuses_imports;
    VkDriverId driver;
    uint32_t lanes; /* 0 unless it interprets */
    uint64_t launch_ns;
    uint64_t clock;
    _Atomic int64_t calls_to_failure; /* the call that counts this down to 0 fails */
    VkResult failure;

    /* Read by the test. */
    _Atomic bool is_lost;
    _Atomic int64_t objects;
    _Atomic int64_t allocations;
    _Atomic uint64_t bytes[MOCK_MEMORY_TYPES];
    _Atomic uint64_t submissions;
    _Atomic uint64_t launches;
    _Atomic uint64_t longest_submission_ns;
    _Atomic uint64_t compilations;
} mock_gpu;

KP_API extern mock_gpu mock;

/* The rest is shared by the driver's own files. */

typedef struct mock_function {
    const char *name;
    PFN_vkVoidFunction address;
} mock_function;

/* Checks the function's type. */
#define MOCK_FUNCTION(name, function) \
    {"vk" #name, (PFN_vkVoidFunction) _Generic(function, PFN_vk##name: (function))}

/* Both are ended by zeros. */
extern const mock_function mock_object_functions[];
extern const mock_function mock_queue_functions[];

/* Every handle points at one of these. */
typedef struct mock_object {
    VK_LOADER_DATA loader;
    uint64_t number; /* a semaphore's value, memory's type, a buffer's address, a cache's size */
    uint64_t size;
    shader_launch launch; /* what a pipeline fixes, or a command buffer has been told so far */
    char *data;           /* its own */
    char *bytes;          /* of memory: the data, or what it imports */
    bool is_sparse;
    VkSparseMemoryBind *binds;     /* a growing array, like the next two */
    struct mock_command *commands; /* as they were recorded */
    struct mock_object **children;
} mock_object;

#define MOCK(handle) ((mock_object *)(handle))

/* Whether this is the call that fails. */
bool mock_fails(VkResult as);
/* Stores a new object in `handle`, with `size` bytes of data, unless this call fails. */
VkResult mock_create(void *handle, uint64_t size);
void mock_destroy(mock_object *object);
/* The buffer in whose range an address lies, or NULL. */
mock_object *mock_buffer_at(uint64_t address);
/* The struct of that type in a chain, or NULL. */
void *mock_find(const void *chain, VkStructureType type);

#endif
