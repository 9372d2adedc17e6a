/* The plugin ABI. docs/plugins.md is the contract.
 *
 * Every struct starts with its size and only grows at the end; zero in a later field means the
 * earlier behaviour. What a call is given lives until it returns, unless a field says otherwise.
 * The side that allocates frees. Any function may be called from several threads at once, except
 * that calls on one queue come one at a time. */
#ifndef KERNPIPE_PLUGIN_H
#define KERNPIPE_PLUGIN_H

#include <kernpipe/pass.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KP_PLUGIN_ABI 1u

/* Frontends */

typedef struct kp_source {
    uint32_t size;
    uint32_t flags;   /* KP_MODULE_* */
    const char *name; /* for messages; quoted includes are looked for beside it */
    const char *language;
    const char *data; /* followed by a zero byte */
    uint64_t data_size;
    const char *const *defines;         /* ended by NULL, and never NULL itself */
    const char *const *include_folders; /* likewise */
    /* The frontend adds the path of each other file that the result depends on, with a zero byte
     * after each. The cache watches them, and also those that are listed but do not exist. */
    kp_text *dependencies;
    const char *const *options; /* both as in kp_module_options, and never NULL themselves */
    const char *const *kernels;
    struct kp_source_cache *cache; /* NULL if there is none */
} kp_source;

/* A frontend may keep what serves many sources, such as precompiled headers, in the cache. `key`
 * holds all that the data depends on, but for the frontend's build and the files in `paths`, which
 * is a list like `dependencies`. A hit adds the data to `out`, and the files to `dependencies`. */
KP_API bool kp_source_recall(const kp_source *source, const kp_text *key, kp_text *out);
KP_API void kp_source_remember(const kp_source *source, const kp_text *key, const kp_text *data,
                               const kp_text *paths);

typedef struct kp_frontend {
    uint32_t size;
    uint32_t flags; /* none yet */
    const char *name;
    const char *const *languages; /* file extensions with no dot, ended by NULL */
    /* Adds the source's functions and globals to an empty module. */
    kp_status (*import)(const kp_source *source, kp_ir *ir, kp_error **error);
    /* Optional. Adds to a cache key what identifies its tools, without starting them. A frontend
     * that lists them as dependencies instead is not loaded when the cache hits. */
    void (*identify)(kp_text *key);
} kp_frontend;

/* Backends. Their objects are the backend's own, and opaque to the core. */

typedef struct kp_driver kp_driver;
typedef struct kp_driver_device kp_driver_device;
typedef struct kp_driver_memory kp_driver_memory;
typedef struct kp_driver_program kp_driver_program;
typedef struct kp_driver_queue kp_driver_queue;
typedef struct kp_driver_event kp_driver_event;

/* A place in the context's cache for what a driver compiles. A key should start with the backend's
 * name. Entries are checksummed, and may go at any time. NULL holds nothing. */
typedef struct kp_store kp_store;
/* On a hit, adds the entry's bytes to `data`. */
KP_API bool kp_store_find(kp_store *store, const void *key, uint64_t key_size, kp_text *data);
KP_API void kp_store_keep(kp_store *store, const void *key, uint64_t key_size, const void *data,
                          uint64_t size);

typedef struct kp_dispatch {
    uint32_t size;
    uint32_t argument_bytes;
    const void *arguments; /* the block that kp.argument reads; copy it */
    kp_driver_program *program;
    uint32_t grid[3]; /* none is 0 */
    uint32_t block[3];
    uint64_t dynamic_shared_bytes;
} kp_dispatch;

/* The core has checked sizes and limits, passes no empty range, and keeps every object alive
 * until the queued work that uses it is done. Any launch may touch any memory of its device. */
typedef struct kp_launcher {
    uint32_t size;
    uint32_t flags; /* none yet */
    /* Lists the devices, ended by NULL, in memory that the driver owns. With none to offer, fails
     * as KP_ERROR_NO_DEVICE and says why. */
    kp_status (*driver_open)(kp_driver **driver, const kp_device_info *const **devices,
                             kp_error **error);
    void (*driver_close)(kp_driver *driver);
    kp_status (*device_open)(kp_driver *driver, uint32_t index, kp_driver_device **device,
                             kp_error **error);
    void (*device_close)(kp_driver_device *device);

    /* `host` is NULL, or memory to wrap on a device that says it can. */
    kp_status (*memory_create)(kp_driver_device *device, uint64_t size, void *host,
                               kp_driver_memory **memory, uint64_t *address, kp_error **error);
    void (*memory_destroy)(kp_driver_device *device, kp_driver_memory *memory);
    kp_status (*memory_available)(kp_driver_device *device, uint64_t *bytes, kp_error **error);

    /* Loads what `emit` made of one kernel. */
    kp_status (*program_load)(kp_driver_device *device, const void *binary, uint64_t size,
                              kp_driver_program **program, kp_error **error);
    void (*program_destroy)(kp_driver_device *device, kp_driver_program *program);

    kp_status (*queue_create)(kp_driver_device *device, kp_driver_queue **queue, kp_error **error);
    /* The queue is idle, and its events are destroyed. */
    void (*queue_destroy)(kp_driver_queue *queue);
    /* Queued work may wait for the next queue_record before it starts. */
    kp_status (*queue_dispatch)(kp_driver_queue *queue, const kp_dispatch *dispatch,
                                kp_error **error);
    kp_status (*queue_write)(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                             const void *host, uint64_t size, kp_error **error);
    kp_status (*queue_read)(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            void *host, uint64_t size, kp_error **error);
    kp_status (*queue_copy)(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                            kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                            kp_error **error);
    kp_status (*queue_fill)(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            uint64_t size, const void *pattern, uint32_t pattern_size,
                            kp_error **error);
    /* Only an event with `timed` set is asked for its time. */
    kp_status (*queue_record)(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                              kp_error **error);
    kp_status (*queue_after)(kp_driver_queue *queue, kp_driver_event *event, kp_error **error);

    /* A timeout of 0 polls. Reports any failure of the work before the event. */
    kp_status (*event_wait)(kp_driver_event *event, uint64_t timeout_ns, kp_error **error);
    /* Both events are done. */
    kp_status (*event_elapsed)(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                               kp_error **error);
    /* The event is done. */
    void (*event_destroy)(kp_driver_event *event);

    /* Optional. Follows device_open where the context has a cache, which outlives the device. */
    void (*device_use_store)(kp_driver_device *device, kp_store *store);
} kp_launcher;

/* In place of a launcher, for code that runs in this process. The core supplies one device, with
 * the backend's default target, and its memory, queues and events. Work runs when it is queued. */
typedef struct kp_host_runner {
    uint32_t size;
    int32_t rank; /* as in kp_device_info; 0 is below every other device */
    const char *device_name;
    /* Loads what `emit` made of one kernel. */
    kp_status (*load)(const void *binary, uint64_t size, kp_driver_program **program,
                      kp_error **error);
    void (*unload)(kp_driver_program *program);
    /* Runs the whole grid. Addresses are the host's, unless there is a `map`. */
    kp_status (*run)(const kp_dispatch *dispatch, kp_error **error);
    /* Optional, as a pair. Gives a buffer's memory the address that kernels see. */
    kp_status (*map)(void *host, uint64_t size, uint64_t *address, kp_error **error);
    void (*unmap)(uint64_t address);
} kp_host_runner;

/* Its device looks for a kernel's faults, and runs IR from any point of another target's pipeline.
 */
#define KP_BACKEND_CHECKS 1u

typedef struct kp_backend {
    uint32_t size;
    uint32_t flags; /* KP_BACKEND_* */
    const char *name;
    const char *summary;
    /* What `emit` can write beside "binary", such as "asm", ended by NULL; or NULL. */
    const char *const *formats;
    /* Describes an architecture, or with `arch` NULL the default one, in memory from `arena`. It
     * takes the name of any of the backend's devices, and needs none to be present. */
    kp_status (*describe)(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error);
    /* `kernel` is the one function of a module that has been through the pipeline. The emitter may
     * give it integer attributes named "report.*" for `pipectl inspect`, and lower its
     * "kp.max_block_threads". */
    kp_status (*emit)(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error);
    const kp_launcher *launcher; /* NULL for a backend that only compiles */
    /* Optional. Adds to a cache key what identifies its tools. */
    void (*identify)(kp_text *key);
    const kp_host_runner *runner; /* with no launcher */
    /* Optional. What a machine needs for it to have a device, and how to get that. */
    const char *remedy;
} kp_backend;

/* Plugins */

/* Constant, and alive while the plugin is loaded. Each list is ended by NULL, or is NULL. */
typedef struct kp_plugin {
    uint32_t size;
    uint32_t abi;
    const char *name;
    const char *version;
    const kp_backend *const *backends;
    const kp_frontend *const *frontends;
    const kp_pass *const *passes;
} kp_plugin;

/* The one function that a plugin exports. It returns a descriptor for an ABI version in the host's
 * range, or NULL to decline, and touches no device. */
KP_API const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi);

/* Defines it for a plugin with one descriptor. */
#define KP_PLUGIN_ENTRY(descriptor)                                                            \
    const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)                 \
    {                                                                                          \
        return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &(descriptor) : 0; \
    }

/* Optional, once in a plugin: KP_PLUGIN_OFFERS("mine", "") or KP_PLUGIN_OFFERS("", "cu hip").
 * It names all of the plugin's backends and languages, and promises that its passes join the
 * pipelines of its own backends alone. The host reads this ELF note without loading the plugin, and
 * then leaves the plugin out of all other work and its cache keys. */
#define KP_NOTE_OWNER "kernpipe"
#define KP_NOTE_OFFERS 1u
#define KP_PLUGIN_OFFERS(backends, languages)                                                      \
    __attribute__((section(".note.kernpipe"), aligned(4), used)) static const struct {             \
        uint32_t header[3];                                                                        \
        char owner[12];                                                                            \
        char text[(sizeof(backends "\0" languages) + 3) / 4 * 4];                                  \
    } kp_plugin_offers = {{sizeof KP_NOTE_OWNER, sizeof(backends "\0" languages), KP_NOTE_OFFERS}, \
                          KP_NOTE_OWNER,                                                           \
                          backends "\0" languages}

#ifdef __cplusplus
}
#endif

#endif
