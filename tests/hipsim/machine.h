/* What the runtime and the interpreter share: address space, code objects and dispatches. */
#ifndef HIPSIM_MACHINE_H
#define HIPSIM_MACHINE_H

#include <kernpipe/support.h>

/* The exit status after any fault. */
#define FAULT_STATUS 86

/* Flat addresses with these upper halves reach LDS and scratch. */
#define SHARED_APERTURE 0x10000u
#define PRIVATE_APERTURE 0x20000u

#define MAX_BLOCK 1024u
#define MAX_LDS 65536u

typedef struct architecture {
    const char *name;
    const char *target_id;
    uint32_t elf_machine;
    uint32_t generation;
    uint32_t lanes;
    uint32_t max_scratch; /* bytes a lane */
} architecture;

/* Prints the message and ends the process. */
_Noreturn void fault(const char *format, ...) KP_PRINTF(1, 2);

typedef enum { REGION_DEVICE, REGION_PINNED, REGION_REGISTERED, REGION_INTERNAL } region_kind;

typedef struct region {
    uint64_t address;
    uint64_t size;
    uint8_t *data;
    uint64_t constant_size; /* so many leading bytes are read-only */
    region_kind kind;
} region;

/* Gives the memory an address that was never used before, unless it has one. */
uint64_t region_add(region added);
void region_remove(uint64_t address);
/* These results hold until a region is added or removed. */
const region *region_at(uint64_t address);
const region *region_over_host(const void *data, size_t size);
bool was_device_address(uint64_t address);

static inline bool region_holds(const region *where, uint64_t address, uint64_t size)
{
    uint64_t offset = address - where->address;

    return offset < where->size && size <= where->size - offset;
}

/* A loaded code object. Offsets count from the start of its image. */
typedef struct code {
    const architecture *architecture;
    uint8_t *image;
    uint64_t address;
    uint64_t text_start;
    uint64_t text_end;
    struct instruction **decoded; /* one slot for each word of text */
    kp_arena *arena;
} code;

/* The kernel descriptor, as it lies in a code object. */
typedef struct descriptor {
    uint32_t lds_size;
    uint32_t scratch_size;
    uint32_t argument_size;
    uint32_t reserved0;
    int64_t entry_offset;
    uint32_t reserved1[5];
    uint32_t resources3;
    uint32_t resources1;
    uint32_t resources2;
    uint16_t properties;
    uint16_t preload;
    uint32_t reserved2;
} descriptor;

typedef struct dispatch {
    const char *name;
    code *code;
    descriptor descriptor;
    uint64_t entry;
    uint32_t grid[3];
    uint32_t block[3];
    uint32_t lds_size;
    uint32_t scratch_size;
    uint64_t arguments;
    uint64_t packet;
    uint64_t queue;
    uint64_t instruction_limit;

    uint64_t waves;
    uint64_t instructions;
    uint64_t idle_instructions;
    bool trapped;
} dispatch;

void dispatch_run(dispatch *launch);

static inline uint32_t bit_field(uint64_t value, unsigned offset, unsigned width)
{
    return (value >> offset) & ((1ull << width) - 1);
}

#endif
