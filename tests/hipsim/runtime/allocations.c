/* Device, pinned and registered memory, with copies and fills. */
#include "runtime.h"

#include <string.h>
#include <sys/mman.h>

/* New memory starts with garbage, but only so much that a huge buffer stays untouched. */
#define GARBAGE_BYTES (1u << 20)
#define GARBAGE 0xd5

/* A copy, or where `from` is NULL a fill. Whatever frees memory finishes these first. */
typedef struct transfer {
    uint8_t *to;
    const uint8_t *from;
    size_t size;
    uint32_t pattern;
    size_t pattern_size;
} transfer;

typedef enum { PAGEABLE, PINNED, ON_DEVICE } residence;

static uint64_t device_bytes_used;

int hipMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    API_CALL;
    *free_bytes = DEVICE_MEMORY - device_bytes_used;
    *total_bytes = DEVICE_MEMORY;
    return hipSuccess;
}

static int allocate(void **memory, size_t size, region_kind kind)
{
    *memory = NULL;
    if (!size)
        return hipSuccess;
    if (size > DEVICE_MEMORY - (kind == REGION_DEVICE ? device_bytes_used : 0))
        return hipErrorOutOfMemory;

    region added = {.size = size, .kind = kind};

    added.data = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (added.data == MAP_FAILED)
        return hipErrorOutOfMemory;
    memset(added.data, GARBAGE, size < GARBAGE_BYTES ? size : GARBAGE_BYTES);
    if (kind == REGION_DEVICE)
        device_bytes_used += size;
    else
        added.address = (uintptr_t)added.data;
    *memory = (void *)(uintptr_t)region_add(added);
    return hipSuccess;
}

static int release(void *memory, region_kind kind)
{
    if (!memory)
        return hipSuccess;
    finish_all_streams();

    const region *found = region_at((uintptr_t)memory);

    if (!found || found->kind != kind || found->address != (uintptr_t)memory)
        misuse("%p is not the start of a live allocation of this kind", memory);
    if (kind == REGION_DEVICE)
        device_bytes_used -= found->size;
    munmap(found->data, found->size);
    region_remove(found->address);
    return hipSuccess;
}

int hipMalloc(void **memory, size_t size)
{
    API_CALL;
    return allocate(memory, size, REGION_DEVICE);
}

int hipFree(void *memory)
{
    API_CALL;
    return release(memory, REGION_DEVICE);
}

int hipHostMalloc(void **memory, size_t size, unsigned flags)
{
    API_CALL;
    (void)flags;
    return allocate(memory, size, REGION_PINNED);
}

int hipHostFree(void *memory)
{
    API_CALL;
    return release(memory, REGION_PINNED);
}

/* The device sees registered memory at an address of its own, at the same place in its page. */
int hipHostRegister(void *memory, size_t size, unsigned flags)
{
    API_CALL;
    (void)flags;
    if (!memory || !size)
        misuse("there is no memory to register");
    if (region_over_host(memory, size))
        return refuse(hipErrorHostMemoryAlreadyRegistered, "part of %p is pinned already", memory);
    region_add((region){.size = size, .data = memory, .kind = REGION_REGISTERED});
    return hipSuccess;
}

int hipHostUnregister(void *memory)
{
    API_CALL;
    finish_all_streams();

    const region *found = region_over_host(memory, 1);

    if (!found || found->kind != REGION_REGISTERED || found->data != memory)
        misuse("%p is not the start of registered memory", memory);
    region_remove(found->address);
    return hipSuccess;
}

int hipHostGetDevicePointer(void **address, void *memory, unsigned flags)
{
    API_CALL;
    const region *found = region_over_host(memory, 1);

    if (!found || flags)
        misuse("it takes pinned memory, and no flags");
    *address = (void *)(uintptr_t)(found->address + ((uint8_t *)memory - found->data));
    return hipSuccess;
}

static uint8_t *locate(const void *pointer, size_t size, residence *where)
{
    uint64_t address = (uintptr_t)pointer;
    const region *found = region_at(address);

    if (!found && (!pointer || was_device_address(address)))
        misuse("%p is outside every live allocation", pointer);
    if (!found) {
        *where = region_over_host(pointer, size) ? PINNED : PAGEABLE;
        return (uint8_t *)pointer;
    }
    if (!region_holds(found, address, size))
        misuse("%zu bytes at %p are out of bounds", size, pointer);
    *where = found->kind == REGION_DEVICE || found->kind == REGION_INTERNAL ? ON_DEVICE : PINNED;
    return found->data + (address - found->address);
}

static void perform_transfer(void *data)
{
    const transfer *job = data;

    if (job->from && !runtime.failure)
        memcpy(job->to, job->from, job->size);
    if (!job->from && !runtime.failure) {
        memcpy(job->to, &job->pattern, job->pattern_size);
        for (size_t done = job->pattern_size; done < job->size; done *= 2)
            memcpy(job->to + done, job->to, done < job->size - done ? done : job->size - done);
    }
    kp_free(data);
}

static int submit(hip_stream *stream, transfer job, bool waits)
{
    transfer *kept = kp_allocate(1, sizeof *kept);

    *kept = job;
    stream_add(stream, perform_transfer, kept);
    if (waits)
        stream_finish(stream);
    return runtime.failure;
}

static void check_direction(residence where, bool said_device, const char *side)
{
    if (where == (said_device ? PAGEABLE : ON_DEVICE))
        misuse("the %s is not %s memory", side, said_device ? "device" : "host");
}

/* HIP documents a copy with pageable memory as synchronous. */
static int copy(void *to, const void *from, size_t size, int kind, hip_stream *stream, bool waits)
{
    residence target;
    residence source;

    if (kind < 0 || kind > hipMemcpyDefault)
        misuse("unknown kind of copy %d", kind);
    if (!size)
        return hipSuccess;

    transfer job = {
        .to = locate(to, size, &target), .from = locate(from, size, &source), .size = size};

    if (kind != hipMemcpyDefault) {
        check_direction(target, kind & hipMemcpyHostToDevice, "destination");
        check_direction(source, kind & hipMemcpyDeviceToHost, "source");
    }
    if ((uintptr_t)job.to < (uintptr_t)job.from + size &&
        (uintptr_t)job.from < (uintptr_t)job.to + size)
        misuse("the source and the destination overlap");
    return submit(stream, job, waits || target == PAGEABLE || source == PAGEABLE);
}

int hipMemcpy(void *to, const void *from, size_t size, int kind)
{
    API_CALL;
    return copy(to, from, size, kind, stream_resolve(NULL), true);
}

int hipMemcpyAsync(void *to, const void *from, size_t size, int kind, hip_stream *stream)
{
    API_CALL;
    return copy(to, from, size, kind, stream_resolve(stream), false);
}

static int fill(void *to, uint32_t pattern, size_t pattern_size, size_t count, hip_stream *stream)
{
    transfer job = {.size = count * pattern_size, .pattern = pattern, .pattern_size = pattern_size};
    residence target;

    stream = stream_resolve(stream);
    if (!count)
        return hipSuccess;
    if ((uintptr_t)to % pattern_size)
        misuse("%p is not aligned to the pattern", to);
    job.to = locate(to, job.size, &target);
    check_direction(target, true, "destination");
    return submit(stream, job, false);
}

int hipMemset(void *to, int value, size_t size)
{
    API_CALL;
    return fill(to, value, 1, size, NULL);
}

int hipMemsetAsync(void *to, int value, size_t size, hip_stream *stream)
{
    API_CALL;
    return fill(to, value, 1, size, stream);
}

int hipMemsetD8Async(void *to, unsigned char value, size_t count, hip_stream *stream)
{
    API_CALL;
    return fill(to, value, sizeof value, count, stream);
}

int hipMemsetD16Async(void *to, unsigned short value, size_t count, hip_stream *stream)
{
    API_CALL;
    return fill(to, value, sizeof value, count, stream);
}

int hipMemsetD32Async(void *to, int value, size_t count, hip_stream *stream)
{
    API_CALL;
    return fill(to, value, sizeof value, count, stream);
}
