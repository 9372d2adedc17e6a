/* Faults, and the device's address space. */
#include "machine.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* No host maps anything here, so a host that follows a device pointer crashes. */
#define FIRST_ADDRESS 0x3000fff00000ull
#define PAGE 4096
#define GAP (1ull << 20)

static region *regions; /* sorted by address */
static uint64_t next_address = FIRST_ADDRESS;

void fault(const char *format, ...)
{
    va_list list;

    fputs("hipsim: error: ", stderr);
    va_start(list, format);
    vfprintf(stderr, format, list);
    va_end(list);
    fputc('\n', stderr);
    _exit(FAULT_STATUS);
}

static size_t count_up_to(uint64_t address)
{
    size_t low = 0;
    size_t high = kp_array_count(regions);

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (regions[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t region_add(region added)
{
    if (!added.address) {
        added.address =
            next_address + (added.kind == REGION_REGISTERED ? (uintptr_t)added.data % PAGE : 0);
        next_address += (added.size / GAP + 2) * GAP;
    }

    size_t place = count_up_to(added.address);
    size_t later = kp_array_count(regions) - place;

    KP_PUSH(regions, added);
    memmove(regions + place + 1, regions + place, later * sizeof *regions);
    regions[place] = added;
    return added.address;
}

void region_remove(uint64_t address)
{
    size_t after = count_up_to(address);
    size_t count = kp_array_count(regions);

    if (!after)
        return;
    memmove(regions + after - 1, regions + after, (count - after) * sizeof *regions);
    kp_array_truncate(regions, count - 1);
}

const region *region_at(uint64_t address)
{
    size_t after = count_up_to(address);

    return after && region_holds(&regions[after - 1], address, 1) ? &regions[after - 1] : NULL;
}

const region *region_over_host(const void *data, size_t size)
{
    uintptr_t start = (uintptr_t)data;

    for (size_t i = 0; i < kp_array_count(regions); i++) {
        uintptr_t other = (uintptr_t)regions[i].data;

        if (start < other + regions[i].size && other < start + size)
            return &regions[i];
    }
    return NULL;
}

bool was_device_address(uint64_t address)
{
    return address >= FIRST_ADDRESS && address < next_address;
}
