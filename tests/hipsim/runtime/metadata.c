/* The MessagePack document in a code object's note. */
#include "module.h"

#include <string.h>

typedef enum { NUMBER, STRING, ARRAY, MAP } item_kind;

typedef struct item {
    item_kind kind;
    uint64_t number; /* or a length */
    const char *text;
} item;

typedef struct reader {
    const uint8_t *next;
    const uint8_t *end;
    kp_arena *arena;
    bool failed;
} reader;

static uint64_t read_big_endian(reader *in, unsigned size)
{
    uint64_t number = 0;

    in->failed |= in->end - in->next < size;
    for (unsigned i = 0; i < size && !in->failed; i++)
        number = number << 8 | *in->next++;
    return number;
}

static item read_header(reader *in)
{
    unsigned tag = read_big_endian(in, 1);

    if (tag < 0x80 || tag >= 0xe0)
        return (item){.kind = NUMBER, .number = tag < 0x80 ? tag : tag - 256ull};
    if (tag < 0xa0)
        return (item){.kind = tag < 0x90 ? MAP : ARRAY, .number = tag & 15};
    if (tag < 0xc0)
        return (item){.kind = STRING, .number = tag & 31};
    if (tag < 0xc4)
        return (item){.kind = NUMBER, .number = tag == 0xc3};
    if (tag >= 0xcc && tag < 0xd4)
        return (item){.kind = NUMBER, .number = read_big_endian(in, 1 << tag % 4)};
    if (tag >= 0xd9 && tag < 0xdc)
        return (item){.kind = STRING, .number = read_big_endian(in, 1 << (tag - 0xd9))};
    if (tag >= 0xdc)
        return (item){.kind = tag < 0xde ? ARRAY : MAP,
                      .number = read_big_endian(in, 2 << tag % 2)};
    in->failed = true;
    return (item){.kind = NUMBER};
}

static item read_item(reader *in)
{
    item read = read_header(in);

    in->failed |= read.kind != NUMBER && read.number > (uint64_t)(in->end - in->next);
    if (in->failed)
        return (item){.kind = NUMBER, .text = ""};
    read.text = "";
    if (read.kind == STRING) {
        read.text = kp_arena_copy(in->arena, in->next, read.number);
        in->next += read.number;
    }
    return read;
}

static item expect(reader *in, item_kind kind)
{
    item read = read_item(in);

    in->failed |= read.kind != kind;
    return in->failed ? (item){.text = ""} : read;
}

static void skip_value(reader *in)
{
    for (uint64_t left = 1; left && !in->failed; left--) {
        item read = read_item(in);

        left += read.kind == MAP ? 2 * read.number : read.kind == ARRAY ? read.number : 0;
    }
}

static void read_argument(reader *in, argument *read)
{
    for (uint64_t left = expect(in, MAP).number; left; left--) {
        const char *key = expect(in, STRING).text;

        if (!strcmp(key, ".value_kind"))
            read->kind = expect(in, STRING).text;
        else if (!strcmp(key, ".offset"))
            read->offset = expect(in, NUMBER).number;
        else if (!strcmp(key, ".size"))
            read->size = expect(in, NUMBER).number;
        else
            skip_value(in);
    }
    in->failed |= !read->kind;
}

static uint64_t *number_field(kernel_facts *kernel, const char *key)
{
    const struct {
        const char *key;
        uint64_t *field;
    } fields[] = {
        {".kernarg_segment_size", &kernel->argument_size},
        {".group_segment_fixed_size", &kernel->lds_size},
        {".private_segment_fixed_size", &kernel->scratch_size},
        {".max_flat_workgroup_size", &kernel->max_block},
        {".wavefront_size", &kernel->lanes},
        {".vgpr_count", &kernel->vector_registers},
        {".uses_dynamic_stack", &kernel->dynamic_stack},
    };

    for (size_t i = 0; i < KP_COUNT_OF(fields); i++) {
        if (!strcmp(key, fields[i].key))
            return fields[i].field;
    }
    return NULL;
}

static void read_kernel_field(reader *in, kernel_facts *kernel)
{
    const char *key = expect(in, STRING).text;
    uint64_t *number = number_field(kernel, key);

    if (number) {
        *number = expect(in, NUMBER).number;
    } else if (!strcmp(key, ".name")) {
        kernel->name = expect(in, STRING).text;
    } else if (!strcmp(key, ".symbol")) {
        kernel->symbol = expect(in, STRING).text;
    } else if (!strcmp(key, ".reqd_workgroup_size")) {
        in->failed |= expect(in, ARRAY).number != 3;
        for (unsigned axis = 0; axis < 3; axis++)
            kernel->required_block[axis] = expect(in, NUMBER).number;
    } else if (!strcmp(key, ".args")) {
        kernel->argument_count = expect(in, ARRAY).number;
        kernel->arguments = kp_arena_allocate(in->arena, kernel->argument_count, sizeof(argument));
        for (size_t i = 0; i < kernel->argument_count; i++)
            read_argument(in, &kernel->arguments[i]);
    } else {
        skip_value(in);
    }
}

static void read_kernel(reader *in, kernel_facts **kernels)
{
    kernel_facts kernel = {0};

    for (uint64_t left = expect(in, MAP).number; left; left--)
        read_kernel_field(in, &kernel);
    for (size_t i = 0; i < kernel.argument_count; i++) {
        const argument *place = &kernel.arguments[i];

        in->failed |= place->offset > kernel.argument_size ||
                      place->size > kernel.argument_size - place->offset;
    }
    in->failed |= !kernel.name || !kernel.symbol;
    KP_PUSH(*kernels, kernel);
}

bool read_metadata(const uint8_t *data, size_t size, kp_arena *arena, kernel_facts **kernels)
{
    reader in = {data, data + size, arena, false};

    for (uint64_t left = expect(&in, MAP).number; left; left--) {
        if (strcmp(expect(&in, STRING).text, "amdhsa.kernels") != 0) {
            skip_value(&in);
            continue;
        }
        for (uint64_t count = expect(&in, ARRAY).number; count; count--)
            read_kernel(&in, kernels);
    }
    return !in.failed;
}
