/* Devices and what they say of themselves. */
#include "runtime.h"

#include <stdio.h>
#include <string.h>

#define DEVICE_NAME "hipsim %s"
#define COMPUTE_UNITS 4
#define CLOCK_KHZ 1000000

/* Byte offsets in hipDeviceProp_t. Both layouts start with the name. */
typedef struct properties_layout {
    size_t size;
    size_t total_memory;
    size_t shared_memory;
    size_t warp_size;
    size_t max_threads; /* followed by the limits of block and grid, and the clock rate */
    size_t version;
    size_t compute_units;
    size_t target_id;
} properties_layout;

static const properties_layout old_layout = {792, 256, 264, 276, 280, 328, 336, 396};
static const properties_layout new_layout = {1472, 288, 296, 308, 320, 360, 388, 1160};

static int check_device(int device)
{
    if (device >= 0 && device < runtime.device_count)
        return hipSuccess;
    return refuse(hipErrorInvalidDevice, "there is no device %d", device);
}

static int minor_version(void)
{
    return runtime.architecture->generation == 9 ? 4 : 0;
}

int hipInit(unsigned flags)
{
    API_CALL;
    if (flags)
        misuse("the flags must be 0");
    if (runtime.device_count)
        return hipSuccess;
    return runtime.version < 60000000 ? hipErrorInvalidDevice : hipErrorNoDevice;
}

int hipRuntimeGetVersion(int *version)
{
    API_CALL;
    *version = runtime.version;
    return hipSuccess;
}

int hipGetDeviceCount(int *count)
{
    API_CALL;
    *count = runtime.device_count;
    return *count ? hipSuccess : hipErrorNoDevice;
}

int hipGetDevice(int *device)
{
    API_CALL;
    *device = current_device;
    return hipSuccess;
}

int hipSetDevice(int device)
{
    API_CALL;
    int status = check_device(device);

    if (!status)
        current_device = device;
    return status;
}

int hipDeviceGetAttribute(int *value, int attribute, int device)
{
    API_CALL;
    const int attributes[][2] = {
        {3, true},                                   /* CanMapHostMemory */
        {5, CLOCK_KHZ},                              /* ClockRate */
        {8, true},                                   /* ConcurrentKernels */
        {16, false},                                 /* Integrated */
        {19, 4 << 20},                               /* L2CacheSize */
        {23, (int)runtime.architecture->generation}, /* ComputeCapabilityMajor */
        {24, false},                                 /* ManagedMemory */
        {26, MAX_BLOCK},                             /* MaxBlockDimX */
        {27, MAX_BLOCK},
        {28, MAX_BLOCK},
        {29, INT32_MAX}, /* MaxGridDimX */
        {30, 65536},
        {31, 65536},
        {56, MAX_BLOCK},                        /* MaxThreadsPerBlock */
        {57, 2048},                             /* MaxThreadsPerMultiProcessor */
        {61, minor_version()},                  /* ComputeCapabilityMinor */
        {63, COMPUTE_UNITS},                    /* MultiprocessorCount */
        {67, device},                           /* PciBusId */
        {68, 0},                                /* PciDeviceId */
        {69, 0},                                /* PciDomainID */
        {71, 65536},                            /* MaxRegistersPerBlock */
        {74, MAX_LDS},                          /* MaxSharedMemoryPerBlock */
        {87, (int)runtime.architecture->lanes}, /* WarpSize */
        {10002, MAX_LDS},                       /* MaxSharedMemoryPerMultiprocessor */
    };

    for (size_t i = 0; i < KP_COUNT_OF(attributes); i++) {
        if (attributes[i][0] == attribute) {
            *value = attributes[i][1];
            return check_device(device);
        }
    }
    misuse("attribute %d is not simulated", attribute);
}

int hipDeviceGetName(char *name, int size, int device)
{
    API_CALL;
    snprintf(name, size, DEVICE_NAME, runtime.architecture->name);
    return check_device(device);
}

int hipDeviceTotalMem(size_t *bytes, int device)
{
    API_CALL;
    *bytes = DEVICE_MEMORY;
    return check_device(device);
}

int hipDeviceSetLimit(int limit, size_t value)
{
    API_CALL;
    if (limit != hipLimitStackSize)
        return refuse(hipErrorUnsupportedLimit, "only the stack's size can be set");
    if (value > runtime.architecture->max_scratch)
        return refuse(hipErrorInvalidValue, "a stack of %zu bytes is too large", value);
    runtime.stack_size = value;
    return hipSuccess;
}

static int describe(char *properties, const properties_layout *layout, int device)
{
    const architecture *chip = runtime.architecture;
    const size_t total_memory = DEVICE_MEMORY;
    const size_t shared_memory = MAX_LDS;
    const int limits[] = {MAX_BLOCK, MAX_BLOCK, MAX_BLOCK, MAX_BLOCK,
                          INT32_MAX, 65536,     65536,     CLOCK_KHZ};
    const int version[] = {(int)chip->generation, minor_version()};
    const int compute_units = COMPUTE_UNITS;

    memset(properties, 0, layout->size);
    snprintf(properties, 256, DEVICE_NAME, chip->name);
    snprintf(properties + layout->target_id, 256, "%s", chip->target_id);
    memcpy(properties + layout->total_memory, &total_memory, sizeof total_memory);
    memcpy(properties + layout->shared_memory, &shared_memory, sizeof shared_memory);
    memcpy(properties + layout->warp_size, &chip->lanes, sizeof chip->lanes);
    memcpy(properties + layout->max_threads, limits, sizeof limits);
    memcpy(properties + layout->version, version, sizeof version);
    memcpy(properties + layout->compute_units, &compute_units, sizeof compute_units);
    return check_device(device);
}

int hipGetDeviceProperties(void *properties, int device)
{
    API_CALL;
    return describe(properties, &old_layout, device);
}

int get_new_properties(void *properties, int device)
{
    API_CALL_AS("hipGetDevicePropertiesR0600");
    return describe(properties, &new_layout, device);
}
