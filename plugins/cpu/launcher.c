/* The launcher's table, and its one device: the processors that this process may use. */
#include "launcher.h"

#include "device.h"
#include "program.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RANK = 20, MOST_THREADS = 8192 };

struct kp_driver {
    kp_arena *arena;
    kp_device_info info;
    const kp_device_info *devices[2];
};

/* Reads the first line "key : value" of a file in /proc into `line`, and returns the value. */
static const char *read_field(const char *path, const char *key, char *line, int size)
{
    FILE *file = fopen(path, "re");
    const char *value = NULL;

    while (file && !value && fgets(line, size, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        line[strcspn(line, "\n")] = '\0';
        value = line + strlen(key);
        value += strspn(value, " \t:");
    }
    if (file)
        fclose(file);
    return value;
}

static const char *processor_name(kp_arena *arena, const kp_target *target)
{
    char line[256];
    const char *name = read_field("/proc/cpuinfo", "model name", line, sizeof line);
    size_t length = name ? strlen(name) : 0;

    while (length && name[length - 1] == ' ')
        length--;
    return length ? kp_arena_copy(arena, name, length) : target->arch;
}

static kp_status count_threads(uint32_t *count, kp_error **error)
{
    const char *setting = secure_getenv("KERNPIPE_CPU_THREADS");
    cpu_set_t allowed[MOST_THREADS / CPU_SETSIZE];
    char *end;

    if (!setting || !*setting) {
        bool is_known = sched_getaffinity(0, sizeof allowed, allowed) == 0;
        *count = is_known ? (uint32_t)CPU_COUNT_S(sizeof allowed, allowed) : 1;
        return KP_OK;
    }
    long number = strtol(setting, &end, 10);
    if (*end || number < 1 || number > MOST_THREADS)
        return kp_fail(error, KP_ERROR_INVALID,
                       "KERNPIPE_CPU_THREADS is '%s', not a number from 1 to %d", setting,
                       MOST_THREADS);
    *count = (uint32_t)number;
    return KP_OK;
}

static uint64_t bytes_of_pages(int name)
{
    return (uint64_t)sysconf(name) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static kp_status driver_open(kp_driver **driver, const kp_device_info *const **devices,
                             kp_error **error)
{
    kp_arena *arena = kp_arena_create();
    kp_driver *made = kp_arena_allocate(arena, 1, sizeof *made);
    kp_device_info *info = &made->info;
    kp_status status = count_threads(&info->compute_units, error);

    if (!status)
        status = cpu_describe(NULL, arena, &info->target, error);
    if (status) {
        kp_arena_free(arena);
        return status;
    }
    info->size = sizeof *info;
    info->rank = RANK;
    info->name = processor_name(arena, info->target);
    info->memory_bytes = bytes_of_pages(_SC_PHYS_PAGES);
    info->max_buffer_bytes = info->memory_bytes;
    info->flags = KP_DEVICE_WRAPS_HOST_MEMORY;
    made->arena = arena;
    made->devices[0] = info;
    *driver = made;
    *devices = made->devices;
    return KP_OK;
}

static void driver_close(kp_driver *driver)
{
    kp_arena_free(driver->arena);
}

static kp_status device_open(kp_driver *driver, uint32_t index, kp_driver_device **device,
                             kp_error **error)
{
    cpu_pool *pool = cpu_pool_create(driver->devices[index]->compute_units);

    if (!pool)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for the thread pool");
    *device = kp_allocate(1, sizeof **device);
    (*device)->pool = pool;
    return KP_OK;
}

static void device_close(kp_driver_device *device)
{
    cpu_pool_destroy(device->pool);
    kp_free(device);
}

static kp_status memory_available(kp_driver_device *device, uint64_t *bytes, kp_error **error)
{
    char line[256];
    /* Unlike the count of free pages, this has the caches that the system would give up. */
    const char *kibibytes = read_field("/proc/meminfo", "MemAvailable", line, sizeof line);

    (void)device;
    (void)error;
    *bytes = kibibytes ? strtoull(kibibytes, NULL, 10) * 1024 : bytes_of_pages(_SC_AVPHYS_PAGES);
    return KP_OK;
}

static kp_status program_load(kp_driver_device *device, const void *binary, uint64_t size,
                              kp_driver_program **program, kp_error **error)
{
    cpu_program *loaded = NULL;
    kp_status status = cpu_program_load(binary, size, &loaded, error);

    (void)device;
    *program = (kp_driver_program *)loaded;
    return status;
}

static void program_destroy(kp_driver_device *device, kp_driver_program *program)
{
    (void)device;
    cpu_program_destroy((cpu_program *)program);
}

const kp_launcher cpu_launcher = {
    .size = sizeof cpu_launcher,
    .driver_open = driver_open,
    .driver_close = driver_close,
    .device_open = device_open,
    .device_close = device_close,
    .memory_create = cpu_memory_create,
    .memory_destroy = cpu_memory_destroy,
    .memory_available = memory_available,
    .program_load = program_load,
    .program_destroy = program_destroy,
    .queue_create = cpu_queue_create,
    .queue_destroy = cpu_queue_destroy,
    .queue_dispatch = cpu_queue_dispatch,
    .queue_write = cpu_queue_write,
    .queue_read = cpu_queue_read,
    .queue_copy = cpu_queue_copy,
    .queue_fill = cpu_queue_fill,
    .queue_record = cpu_queue_record,
    .queue_after = cpu_queue_after,
    .event_wait = cpu_event_wait,
    .event_elapsed = cpu_event_elapsed,
    .event_destroy = cpu_event_destroy,
};
