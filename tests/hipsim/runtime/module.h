/* Code objects, and what their metadata says of each kernel. */
#ifndef HIPSIM_MODULE_H
#define HIPSIM_MODULE_H

#include "runtime.h"

#include <elf.h>

typedef struct argument {
    const char *kind;
    uint64_t offset;
    uint64_t size;
} argument;

typedef struct kernel_facts {
    const char *name;
    const char *symbol;
    argument *arguments;
    size_t argument_count;
    uint64_t argument_size;
    uint64_t lds_size;
    uint64_t scratch_size;
    uint64_t max_block;
    uint64_t required_block[3];
    uint64_t lanes;
    uint64_t vector_registers;
    uint64_t dynamic_stack;
} kernel_facts;

/* Reads MessagePack into a growing array. Returns false if it is malformed. */
bool read_metadata(const uint8_t *data, size_t size, kp_arena *arena, kernel_facts **kernels);

struct hip_function {
    hip_module *module;
    kernel_facts facts;
    descriptor descriptor;
    uint64_t descriptor_offset;
};

struct hip_module {
    code code;
    int device;
    uint64_t image_size;
    const Elf64_Sym *symbols;
    size_t symbol_count;
    const char *symbol_names;
    hip_function **functions;
    size_t pending_launches;
};

#endif
