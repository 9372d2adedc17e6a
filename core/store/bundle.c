/* Writes and reads bundles. */
#include "store/bundle.h"

#include <endian.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define MAGIC "\x89KPB\r\n\x1a\n"

enum { MAGIC_BYTES = 8, NAMED_MAGIC_BYTES = 4, SIZE_AT = 16, CHECKSUM_AT = 24, HEADER_BYTES = 32 };
enum { SECTION_MODULE = 1, SECTION_BINARY = 2, SECTION_DEPENDENCY = 3 };
enum { SECTION_IS_REQUIRED = 1 };

/* Writing */

static void put_u32(kp_text *out, uint32_t number)
{
    number = htole32(number);
    kp_text_append(out, &number, sizeof number);
}

static void put_u64(kp_text *out, uint64_t number)
{
    number = htole64(number);
    kp_text_append(out, &number, sizeof number);
}

static void patch_u64(kp_text *out, size_t at, uint64_t number)
{
    number = htole64(number);
    memcpy(kp_text_data(out) + at, &number, sizeof number);
}

static void put_bytes(kp_text *out, kp_bytes bytes)
{
    put_u64(out, bytes.size);
    kp_text_append(out, bytes.data, bytes.size);
    kp_text_append(out, "", 1);
}

static void put_string(kp_text *out, const char *string)
{
    put_bytes(out, (kp_bytes){string, strlen(string)});
}

/* Returns where the contents start. */
static size_t open_section(kp_text *out, uint32_t kind, uint32_t flags)
{
    put_u32(out, kind);
    put_u32(out, flags);
    put_u64(out, 0);
    return kp_text_size(out);
}

static void close_section(kp_text *out, size_t start)
{
    patch_u64(out, start - sizeof(uint64_t), kp_text_size(out) - start);
}

static void put_module(kp_text *out, const kp_bundle *bundle)
{
    size_t start = open_section(out, SECTION_MODULE, SECTION_IS_REQUIRED);

    put_string(out, bundle->name);
    put_string(out, bundle->pipeline);
    put_bytes(out, bundle->ir);
    close_section(out, start);
}

static void put_binary(kp_text *out, const kp_binary *binary)
{
    const kp_binary_info *info = &binary->info;
    size_t start = open_section(out, SECTION_BINARY, 0);
    uint32_t figure_count = 0;

    put_string(out, info->backend);
    put_string(out, info->arch);
    put_string(out, binary->build);
    put_string(out, binary->pipeline);
    put_string(out, info->kernel);
    for (int i = 0; i < 3; i++)
        put_u32(out, info->block[i]);
    put_string(out, info->constants);
    put_u32(out, info->max_block_threads);
    put_u64(out, info->shared_bytes);
    put_bytes(out, binary->code);
    put_bytes(out, binary->tables);
    put_bytes(out, binary->catalog);
    while (info->figures[figure_count])
        figure_count++;
    put_u32(out, figure_count);
    for (uint32_t i = 0; i < figure_count; i++) {
        put_string(out, info->figures[i]->name);
        put_u64(out, (uint64_t)info->figures[i]->value);
    }
    close_section(out, start);
}

static void put_dependency(kp_text *out, const kp_dependency *dependency)
{
    size_t start = open_section(out, SECTION_DEPENDENCY, 0);

    put_string(out, dependency->path);
    put_u32(out, dependency->exists);
    put_u64(out, dependency->contents.low);
    put_u64(out, dependency->contents.high);
    close_section(out, start);
}

void kp_bundle_write(const kp_bundle *bundle, kp_text *out)
{
    size_t start = kp_text_size(out);

    kp_text_append(out, MAGIC, MAGIC_BYTES);
    put_u64(out, KP_BUNDLE_VERSION);
    put_u64(out, 0);
    put_u64(out, 0);
    if (bundle->name)
        put_module(out, bundle);
    for (size_t i = 0; i < kp_array_count(bundle->binaries); i++)
        put_binary(out, &bundle->binaries[i]);
    for (size_t i = 0; i < kp_array_count(bundle->dependencies); i++)
        put_dependency(out, &bundle->dependencies[i]);

    size_t size = kp_text_size(out) - start;
    patch_u64(out, start + SIZE_AT, size);
    patch_u64(out, start + CHECKSUM_AT,
              XXH3_64bits(kp_text_data(out) + start + HEADER_BYTES, size - HEADER_BYTES));
}

/* Reading. Past the end a reader gives zeros and empty strings, and is marked as broken. */

typedef struct reader {
    kp_bytes rest;
    bool is_broken;
} reader;

static kp_bytes take(reader *in, uint64_t size)
{
    if (size > in->rest.size) {
        *in = (reader){{"", 0}, true};
        return in->rest;
    }
    kp_bytes taken = {in->rest.data, size};
    in->rest.data += size;
    in->rest.size -= size;
    return taken;
}

static uint64_t take_number(reader *in, size_t size)
{
    uint64_t number = 0;
    kp_bytes bytes = take(in, size);

    memcpy(&number, bytes.data, bytes.size);
    return le64toh(number);
}

static uint32_t take_u32(reader *in)
{
    return (uint32_t)take_number(in, sizeof(uint32_t));
}

static uint64_t take_u64(reader *in)
{
    return take_number(in, sizeof(uint64_t));
}

static kp_bytes take_bytes(reader *in)
{
    kp_bytes bytes = take(in, take_u64(in));

    in->is_broken |= take_number(in, 1) != 0;
    return in->is_broken ? (kp_bytes){"", 0} : bytes;
}

static const char *take_string(reader *in)
{
    return take_bytes(in).data;
}

static void take_module(reader *in, kp_bundle *bundle)
{
    in->is_broken |= bundle->name != NULL;
    bundle->name = take_string(in);
    bundle->pipeline = take_string(in);
    bundle->ir = take_bytes(in);
}

static const kp_figure *const *take_figures(reader *in, kp_arena *arena)
{
    size_t count = take_u32(in);

    if (count > in->rest.size / (2 * sizeof(uint64_t))) {
        in->is_broken = true;
        count = 0;
    }
    const kp_figure **figures = kp_arena_allocate(arena, count + 1, sizeof(kp_figure *));
    for (size_t i = 0; i < count; i++) {
        kp_figure *figure = kp_arena_allocate(arena, 1, sizeof *figure);
        figure->size = sizeof *figure;
        figure->name = take_string(in);
        figure->value = (int64_t)take_u64(in);
        figures[i] = figure;
    }
    return figures;
}

static kp_binary take_binary(reader *in, kp_arena *arena)
{
    kp_binary binary = {.info.size = sizeof binary.info};

    binary.info.backend = take_string(in);
    binary.info.arch = take_string(in);
    binary.build = take_string(in);
    binary.pipeline = take_string(in);
    binary.info.kernel = take_string(in);
    for (int i = 0; i < 3; i++)
        binary.info.block[i] = take_u32(in);
    binary.info.constants = take_string(in);
    binary.info.max_block_threads = take_u32(in);
    binary.info.shared_bytes = take_u64(in);
    binary.code = take_bytes(in);
    binary.tables = take_bytes(in);
    binary.catalog = take_bytes(in);
    binary.info.code_bytes = binary.code.size;
    binary.info.figures = take_figures(in, arena);
    return binary;
}

static kp_dependency take_dependency(reader *in)
{
    kp_dependency dependency = {.path = take_string(in)};

    dependency.exists = take_u32(in) != 0;
    dependency.contents.low = take_u64(in);
    dependency.contents.high = take_u64(in);
    return dependency;
}

static kp_status read_section(const char *file, reader *in, kp_arena *arena, kp_bundle *bundle,
                              kp_error **error)
{
    uint32_t kind = take_u32(in);
    uint32_t flags = take_u32(in);
    reader section = {.rest = take(in, take_u64(in))};

    if (kind == SECTION_MODULE)
        take_module(&section, bundle);
    else if (kind == SECTION_BINARY)
        KP_PUSH(bundle->binaries, take_binary(&section, arena));
    else if (kind == SECTION_DEPENDENCY)
        KP_PUSH(bundle->dependencies, take_dependency(&section));
    else if (flags & SECTION_IS_REQUIRED && !in->is_broken)
        return kp_fail_at(error, KP_ERROR_UNSUPPORTED, file, 0, 0,
                          "the bundle needs a newer kernpipe: it has a required section of kind %u",
                          kind);
    if (in->is_broken || section.is_broken)
        return kp_fail_at(error, KP_ERROR_INVALID, file, 0, 0,
                          "the bundle is damaged: a section of kind %u is malformed", kind);
    return KP_OK;
}

static kp_status read_header(const char *file, reader *in, kp_error **error)
{
    size_t actual_size = in->rest.size;
    kp_bytes magic = take(in, MAGIC_BYTES);
    uint64_t version = take_u64(in);
    uint64_t size = take_u64(in);
    uint64_t checksum = take_u64(in);

    if (in->is_broken)
        return kp_fail_at(error, KP_ERROR_INVALID, file, 0, 0,
                          "the bundle is cut short: it ends inside its header");
    if (memcmp(magic.data, MAGIC, MAGIC_BYTES) != 0 || version == 0)
        return kp_fail_at(error, KP_ERROR_INVALID, file, 0, 0,
                          "the bundle is damaged: its header is wrong (was it copied as text?)");
    if (version > KP_BUNDLE_VERSION)
        return kp_fail_at(error, KP_ERROR_UNSUPPORTED, file, 0, 0,
                          "the bundle needs a newer kernpipe: its format is version %" PRIu64
                          ", and this release reads up to %u",
                          version, KP_BUNDLE_VERSION);
    if (size != actual_size)
        return kp_fail_at(error, KP_ERROR_INVALID, file, 0, 0,
                          "the bundle is %s: it has %zu bytes, and its header says %" PRIu64,
                          size > actual_size ? "cut short" : "damaged", actual_size, size);
    if (checksum != XXH3_64bits(in->rest.data, in->rest.size))
        return kp_fail_at(error, KP_ERROR_INVALID, file, 0, 0,
                          "the bundle is damaged: its checksum does not match");
    return KP_OK;
}

bool kp_is_bundle(kp_bytes data)
{
    size_t size = data.size < NAMED_MAGIC_BYTES ? data.size : NAMED_MAGIC_BYTES;
    return size && memcmp(data.data, MAGIC, size) == 0;
}

kp_status kp_bundle_read(const char *file, kp_bytes data, kp_arena *arena, kp_bundle *bundle,
                         kp_error **error)
{
    reader in = {.rest = data};
    kp_status status = read_header(file, &in, error);

    *bundle = (kp_bundle){.version = KP_BUNDLE_VERSION};
    while (!status && in.rest.size)
        status = read_section(file, &in, arena, bundle, error);
    return status;
}

void kp_bundle_clear(kp_bundle *bundle)
{
    kp_array_free(bundle->binaries);
    kp_array_free(bundle->dependencies);
    *bundle = (kp_bundle){0};
}
