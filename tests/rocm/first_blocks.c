/* The simulator, changed to run only the first block of each launch, so that a huge grid ends. */
#include "../hipsim/runtime/hip.h"

#include <dlfcn.h>
#include <stdint.h>

enum { MOST_BLOCKS_IN_X = 29 };

int hipModuleLaunchKernel(hip_function *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z,
                          unsigned shared_bytes, hip_stream *stream, void **parameters,
                          void **extra)
{
    __typeof__(hipModuleLaunchKernel) *launch = dlsym(RTLD_NEXT, __func__);
    int most;

    if (hipDeviceGetAttribute(&most, MOST_BLOCKS_IN_X, 0) || grid_x > (unsigned)most ||
        (uint64_t)grid_x * block_x > UINT32_MAX)
        return hipErrorInvalidValue;
    return launch(function, 1, grid_y, grid_z, block_x, block_y, block_z, shared_bytes, stream,
                  parameters, extra);
}
