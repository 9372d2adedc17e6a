/* The memory of buffers. */
#include "device.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 128,
    HUGE_PAGE_BYTES = 2 << 20,
    SMALLEST_MAPPING = 512 << 10,
    /* Kernels walk several buffers in step. If all began at a huge page, their elements would meet
     * in one cache set, and loads would seem to depend on stores 4 KiB away. The step is odd in
     * lines, so each place differs both within a page and above it. */
    STAGGER_STEP = 4096 + 9 * ALIGNMENT,
    STAGGER_PLACES = 32,
};

static size_t round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static void map_huge_pages(kp_driver_device *device, uint64_t size, kp_driver_memory *memory)
{
    size_t stagger = (size_t)(device->mappings_made++ % STAGGER_PLACES) * STAGGER_STEP;
    size_t length = round_up(size + stagger, (size_t)sysconf(_SC_PAGESIZE));

    if (length < HUGE_PAGE_BYTES)
        length = HUGE_PAGE_BYTES;
    char *mapping = mmap(NULL, length + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return;
    char *start = mapping + (round_up((uintptr_t)mapping, HUGE_PAGE_BYTES) - (uintptr_t)mapping);
    madvise(start, length, MADV_HUGEPAGE);
    *memory = (kp_driver_memory){start + stagger, mapping, length + HUGE_PAGE_BYTES};
}

kp_status cpu_memory_create(kp_driver_device *device, uint64_t size, void *host,
                            kp_driver_memory **memory, uint64_t *address, kp_error **error)
{
    kp_driver_memory made = {.bytes = host};

    if (!host && size < SMALLEST_MAPPING)
        made.bytes = made.owned = aligned_alloc(ALIGNMENT, round_up(size, ALIGNMENT));
    else if (!host && size < SIZE_MAX / 2)
        map_huge_pages(device, size, &made);
    if (!made.bytes)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for a buffer of %" PRIu64 " bytes",
                       size);
    *memory = kp_allocate(1, sizeof **memory);
    **memory = made;
    *address = (uintptr_t)made.bytes;
    return KP_OK;
}

void cpu_memory_destroy(kp_driver_device *device, kp_driver_memory *memory)
{
    (void)device;
    if (memory->mapped_bytes)
        munmap(memory->owned, memory->mapped_bytes);
    else
        free(memory->owned);
    kp_free(memory);
}
