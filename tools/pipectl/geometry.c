/* Turns --grid, --global and --block into the shape of a launch. */
#include "run.h"

#include <inttypes.h>
#include <string.h>

const option_spec option_grid = {"grid", 0, "X[,Y[,Z]]", "the number of blocks"};
const option_spec option_global = {"global", 0, "X[,Y[,Z]]",
                                   "the number of threads, in place of --grid"};
const option_spec option_shared = {"shared", 0, "BYTES", "dynamic shared memory for each block"};

enum { CHOSEN_THREADS = 256, CHOSEN_TILE_WIDTH = 64 };

int read_geometry(const invocation *call, geometry *wanted)
{
    uint32_t block_dimensions;

    *wanted = (geometry){.counts_threads = option_value(call, &option_global) != NULL};
    if (wanted->counts_threads && option_value(call, &option_grid))
        return usage_error(call->command, "give either --grid or --global, not both");

    const option_spec *extent = wanted->counts_threads ? &option_global : &option_grid;
    if (option_sizes(call, extent, wanted->counts_threads ? INT64_MAX : UINT32_MAX, wanted->sizes,
                     &wanted->dimensions) ||
        option_block_shape(call, wanted->block, &block_dimensions))
        return EXIT_USAGE;
    if (!wanted->dimensions)
        wanted->sizes[0] = wanted->sizes[1] = wanted->sizes[2] = wanted->dimensions = 1;
    if (wanted->dimensions < block_dimensions)
        wanted->dimensions = block_dimensions;
    return option_number(call, &option_shared, UINT64_MAX, &wanted->shared_bytes);
}

static uint32_t at_most(uint32_t number, uint32_t limit)
{
    return limit && limit < number ? limit : number;
}

/* The largest divisor up to `limit` that is a multiple of `step`, or 0. */
static uint32_t largest_divisor(uint64_t number, uint32_t limit, uint32_t step)
{
    uint32_t divisor = limit - limit % step;

    while (divisor && number % divisor)
        divisor -= step;
    return divisor;
}

static void choose_block(const uint64_t threads[3], const kp_kernel_info *kernel,
                         const kp_target *target, uint32_t block[3])
{
    uint32_t room =
        at_most(at_most(CHOSEN_THREADS, target->max_block_threads), kernel->max_block_threads);
    bool is_tiled = threads[1] > 1 || threads[2] > 1;

    for (int i = 0; i < 3; i++) {
        uint32_t limit = at_most(room, target->max_block[i]);
        if (i == 0 && is_tiled)
            limit = at_most(limit, CHOSEN_TILE_WIDTH);
        /* Whole warps along x leave no lane idle. */
        block[i] = i == 0 ? largest_divisor(threads[i], limit, KP_WARP_SIZE) : 0;
        if (!block[i])
            block[i] = threads[i] ? largest_divisor(threads[i], limit, 1) : 1;
        room /= block[i];
    }
}

static kp_status count_blocks(const geometry *wanted, const kp_kernel_info *kernel, int axis,
                              kp_launch *launch, kp_error **error)
{
    uint64_t size = wanted->sizes[axis];
    uint32_t unit = wanted->counts_threads ? launch->block[axis] : 1;

    if (size % unit)
        return kp_fail_at(error, KP_ERROR_INVALID, kernel->file, kernel->line, kernel->column,
                          "--global has %" PRIu64 " threads along %c, which blocks of %u do not "
                          "divide; --grid can round them up",
                          size, "xyz"[axis], unit);
    if (size / unit > UINT32_MAX)
        return kp_fail_at(error, KP_ERROR_INVALID, kernel->file, kernel->line, kernel->column,
                          "--global needs %" PRIu64 " blocks along %c, more than a grid can have",
                          size / unit, "xyz"[axis]);
    launch->grid[axis] = (uint32_t)(size / unit);
    return KP_OK;
}

kp_status shape_launch(const geometry *wanted, const kp_kernel_info *kernel,
                       const kp_target *target, kp_launch *launch, kp_error **error)
{
    *launch = (kp_launch){.size = sizeof *launch,
                          .dimensions = wanted->dimensions,
                          .block = {1, 1, 1},
                          .shared_bytes = wanted->shared_bytes};
    if (wanted->block[0])
        memcpy(launch->block, wanted->block, sizeof launch->block);
    else if (kernel->required_block[0])
        memcpy(launch->block, kernel->required_block, sizeof launch->block);
    else if (wanted->counts_threads)
        choose_block(wanted->sizes, kernel, target, launch->block);

    for (int i = 0; i < 3; i++) {
        if (launch->block[i] > 1 && launch->dimensions <= (uint32_t)i)
            launch->dimensions = (uint32_t)i + 1;
        if (count_blocks(wanted, kernel, i, launch, error))
            return KP_ERROR_INVALID;
    }
    return KP_OK;
}
