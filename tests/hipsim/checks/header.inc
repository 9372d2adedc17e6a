/* Reads a simulated gfx942 through AMD's own declarations. */
#define __HIP_PLATFORM_AMD__
#include <assert.h>
#include <hip/hip_runtime_api.h>
#include <string.h>

static int attribute(hipDeviceAttribute_t which)
{
    int value;

    assert(hipDeviceGetAttribute(&value, which, 0) == hipSuccess);
    return value;
}

#define NAMED(error) assert(!strcmp(hipGetErrorName(error), #error))

int main(void)
{
    hipDeviceProp_t device;

    assert(hipGetDeviceProperties(&device, 0) == hipSuccess);
    assert(!strcmp(device.gcnArchName, "gfx942:sramecc+:xnack-"));
    assert(device.major == 9 && device.minor == 4);
    assert(device.warpSize == 64 && attribute(hipDeviceAttributeWarpSize) == 64);
    assert(device.maxThreadsPerBlock == 1024);
    assert(attribute(hipDeviceAttributeMaxThreadsPerBlock) == 1024);
    assert(device.sharedMemPerBlock == 65536);
    assert(attribute(hipDeviceAttributeMaxSharedMemoryPerBlock) == 65536);
    assert(device.multiProcessorCount == attribute(hipDeviceAttributeMultiprocessorCount));
    assert(device.maxGridSize[0] == attribute(hipDeviceAttributeMaxGridDimX));
    assert(device.clockRate == attribute(hipDeviceAttributeClockRate));
    NAMED(hipErrorInvalidConfiguration);
    NAMED(hipErrorNoBinaryForGpu);
    NAMED(hipErrorNotReady);
    NAMED(hipErrorLaunchFailure);
    NAMED(hipErrorHostMemoryAlreadyRegistered);
    return 0;
}
