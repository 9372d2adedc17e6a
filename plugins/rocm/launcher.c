/* The launcher's table: devices, their memory and their programs. */
#include "code_object.h"
#include "device.h"
#include "target.h"

#include <stdalign.h>
#include <string.h>
#include <unistd.h>

enum { INTEGRATED_RANK = 30, DISCRETE_RANK = 40 };

struct kp_driver {
    kp_arena *arena;
    hip_runtime hip;
    kp_driver_device *devices;
    const kp_device_info **infos;
};

kp_status rocm_enter(const kp_driver_device *device, int *previous, kp_error **error)
{
    kp_status status = HIP_CALL(device->hip, error, hipGetDevice, previous);

    if (status || *previous == device->ordinal)
        return status;
    return HIP_CALL(device->hip, error, hipSetDevice, device->ordinal);
}

void rocm_leave(const kp_driver_device *device, int previous)
{
    if (previous != device->ordinal)
        device->hip->hipSetDevice(previous);
}

/* The architecture leaves out the target id's settings: code that names none runs with any. */
static kp_status read_names(kp_driver_device *device, kp_arena *arena, kp_error **error)
{
    const hip_runtime *hip = device->hip;
    alignas(max_align_t) char properties[HIP_6_PROPERTIES_BYTES] = {0};
    char *arch = properties + hip->arch_offset;
    kp_status status = hip_check(hip, hip->get_properties(properties, device->ordinal),
                                 "hipGetDeviceProperties", error);

    if (status)
        return status;
    arch[HIP_NAME_BYTES - 1] = '\0';
    arch[strcspn(arch, ":")] = '\0';
    const char *name = *properties ? properties : arch;
    device->info.name = kp_arena_copy(arena, name, strnlen(name, HIP_NAME_BYTES));
    return rocm_describe(arch, arena, &device->info.target, error);
}

static kp_status describe_device(kp_driver_device *device, kp_arena *arena, kp_error **error)
{
    const hip_runtime *hip = device->hip;
    kp_device_info *info = &device->info;
    int is_integrated = 0;
    int units = 0;
    size_t bytes = 0;
    kp_status status = read_names(device, arena, error);

    if (!status)
        status = HIP_CALL(hip, error, hipDeviceTotalMem, &bytes, device->ordinal);
    if (!status)
        status = HIP_CALL(hip, error, hipDeviceGetAttribute, &units,
                          hipDeviceAttributeMultiprocessorCount, device->ordinal);
    if (!status)
        status = HIP_CALL(hip, error, hipDeviceGetAttribute, &is_integrated,
                          hipDeviceAttributeIntegrated, device->ordinal);
    info->size = sizeof *info;
    info->rank = is_integrated ? INTEGRATED_RANK : DISCRETE_RANK;
    info->memory_bytes = bytes;
    info->max_buffer_bytes = bytes;
    info->compute_units = (uint32_t)units;
    return status;
}

static kp_status explain_absence(const hip_runtime *hip, const kp_error *cause, kp_error **error)
{
    static const char node[] = "/dev/kfd";
    const char *hint = "";

    if (access(node, F_OK) != 0)
        hint = "; there is no /dev/kfd, which the amdgpu driver makes";
    else if (access(node, R_OK | W_OK) != 0)
        hint = "; this user may not open /dev/kfd, which usually takes the group 'render'";
    kp_fail(error, KP_ERROR_NO_DEVICE, "%s finds no AMD GPU: %s%s", hip->file,
            cause ? kp_error_message(cause) : "it counts 0 devices", hint);
    return KP_ERROR_NO_DEVICE;
}

/* A device that we cannot compile for is left out. */
static kp_status list_devices(kp_driver *driver, kp_error **error)
{
    const hip_runtime *hip = &driver->hip;
    kp_error *cause = NULL;
    kp_status status = KP_OK;
    size_t usable = 0;
    int count = 0;

    if (HIP_CALL(hip, &cause, hipInit, 0) || HIP_CALL(hip, &cause, hipGetDeviceCount, &count))
        count = 0;
    driver->devices = kp_arena_allocate(driver->arena, (size_t)count, sizeof *driver->devices);
    driver->infos = kp_arena_allocate(driver->arena, (size_t)count + 1, sizeof(kp_device_info *));
    for (int ordinal = 0; ordinal < count; ordinal++) {
        kp_driver_device *device = &driver->devices[usable];
        *device = (kp_driver_device){.hip = hip, .ordinal = ordinal};
        if (describe_device(device, driver->arena, &cause) == KP_OK)
            driver->infos[usable++] = &device->info;
    }
    if (count == 0)
        status = explain_absence(hip, cause, error);
    else if (usable == 0)
        status = kp_fail(error, KP_ERROR_NO_DEVICE, "no GPU of %s can be used: %s", hip->file,
                         kp_error_message(cause));
    kp_error_free(cause);
    return status;
}

static kp_status driver_open(kp_driver **driver, const kp_device_info *const **devices,
                             kp_error **error)
{
    kp_arena *arena = kp_arena_create();
    kp_driver *made = kp_arena_allocate(arena, 1, sizeof *made);
    kp_status status = hip_open(&made->hip, error);

    made->arena = arena;
    if (!status)
        status = list_devices(made, error);
    if (status) {
        kp_arena_free(arena);
        return status;
    }
    *driver = made;
    *devices = made->infos;
    return KP_OK;
}

static void driver_close(kp_driver *driver)
{
    kp_arena_free(driver->arena);
}

static kp_status device_open(kp_driver *driver, uint32_t index, kp_driver_device **device,
                             kp_error **error)
{
    (void)error;
    *device = &driver->devices[index];
    return KP_OK;
}

static void device_close(kp_driver_device *device)
{
    (void)device;
}

/* The size is rounded up because an atomic on a byte works on the word around it. */
static kp_status memory_create(kp_driver_device *device, uint64_t size, void *host,
                               kp_driver_memory **memory, uint64_t *address, kp_error **error)
{
    void *start = NULL;
    kp_status status = DEVICE_CALL(device, error, hipMalloc, &start, (size + 3) / 4 * 4);

    (void)host;
    *memory = start;
    *address = (uintptr_t)start;
    return status;
}

static void memory_destroy(kp_driver_device *device, kp_driver_memory *memory)
{
    DEVICE_CALL(device, NULL, hipFree, memory);
}

static kp_status memory_available(kp_driver_device *device, uint64_t *bytes, kp_error **error)
{
    size_t free_bytes = 0;
    size_t total_bytes;
    kp_status status = DEVICE_CALL(device, error, hipMemGetInfo, &free_bytes, &total_bytes);

    *bytes = free_bytes;
    return status;
}

static void program_destroy(kp_driver_device *device, kp_driver_program *program)
{
    if (program->module)
        DEVICE_CALL(device, NULL, hipModuleUnload, program->module);
    kp_arena_free(program->arena);
}

static kp_status program_load(kp_driver_device *device, const void *binary, uint64_t size,
                              kp_driver_program **program, kp_error **error)
{
    rocm_code_object code;
    kp_status status = rocm_read_code_object(binary, size, &code, error);

    if (status)
        return status;
    kp_arena *arena = kp_arena_create();
    kp_driver_program *loaded = kp_arena_allocate(arena, 1, sizeof *loaded);
    const void *image = memcpy(kp_arena_allocate(arena, size, 1), binary, size);
    hipModule_t module = NULL;

    loaded->arena = arena;
    loaded->name = kp_arena_copy(arena, code.name, code.name_size);
    status = DEVICE_CALL(device, error, hipModuleLoadData, &module, image);
    if (!status) {
        loaded->module = module;
        status = DEVICE_CALL(device, error, hipModuleGetFunction, &loaded->function, module,
                             loaded->name);
    }
    if (status)
        program_destroy(device, loaded);
    else
        *program = loaded;
    return status;
}

const kp_launcher rocm_launcher = {
    .size = sizeof rocm_launcher,
    .driver_open = driver_open,
    .driver_close = driver_close,
    .device_open = device_open,
    .device_close = device_close,
    .memory_create = memory_create,
    .memory_destroy = memory_destroy,
    .memory_available = memory_available,
    .program_load = program_load,
    .program_destroy = program_destroy,
    .queue_create = rocm_queue_create,
    .queue_destroy = rocm_queue_destroy,
    .queue_dispatch = rocm_queue_dispatch,
    .queue_write = rocm_queue_write,
    .queue_read = rocm_queue_read,
    .queue_copy = rocm_queue_copy,
    .queue_fill = rocm_queue_fill,
    .queue_record = rocm_queue_record,
    .queue_after = rocm_queue_after,
    .event_wait = rocm_event_wait,
    .event_elapsed = rocm_event_elapsed,
    .event_destroy = rocm_event_destroy,
};
