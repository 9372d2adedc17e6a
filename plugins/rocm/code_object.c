/* Reads the metadata of the code objects that this plugin writes. They have one kernel, with a
 * plain name, and parameters with none. So a key occurs once, and can simply be searched for. */
#include "code_object.h"

#include <elf.h>
#include <string.h>

/* MessagePack's tags */
enum { SHORT_STRING = 0xa0, LONGEST_SHORT_STRING = 31, UINT_8 = 0xcc, STRING_8 = 0xd9 };

typedef struct cursor {
    const unsigned char *at;
    const unsigned char *end;
} cursor;

static cursor find_value(const rocm_code_object *code, const char *key)
{
    char *packed = kp_format("%c%s", (int)(SHORT_STRING + strlen(key)), key);
    const unsigned char *end = code->metadata + code->metadata_size;
    const unsigned char *found =
        memmem(code->metadata, code->metadata_size, packed, strlen(packed));
    cursor value = {found ? found + strlen(packed) : end, end};

    kp_free(packed);
    return value;
}

static uint64_t read_big_endian(cursor *c, size_t bytes)
{
    uint64_t number = 0;

    for (; bytes > 0 && c->at < c->end; bytes--)
        number = number << 8 | *c->at++;
    return number;
}

uint64_t rocm_metadata_number(const rocm_code_object *code, const char *key)
{
    cursor value = find_value(code, key);
    uint64_t tag = read_big_endian(&value, 1);

    return tag >= UINT_8 && tag < UINT_8 + 4 ? read_big_endian(&value, 1U << (tag - UINT_8)) : tag;
}

static bool read_name(rocm_code_object *code)
{
    cursor value = find_value(code, ".name");
    uint64_t tag = read_big_endian(&value, 1);

    if (tag >= STRING_8 && tag < STRING_8 + 3)
        code->name_size = read_big_endian(&value, 1U << (tag - STRING_8));
    else
        code->name_size = tag & LONGEST_SHORT_STRING;
    code->name = (const char *)value.at;
    return code->name_size > 0 && code->name_size <= (size_t)(value.end - value.at);
}

static bool holds(size_t size, uint64_t offset, uint64_t bytes)
{
    return offset <= size && bytes <= size - offset;
}

static bool find_metadata(const unsigned char *file, size_t size, rocm_code_object *code)
{
    Elf64_Ehdr header;
    Elf64_Phdr segment;

    if (size < sizeof header)
        return false;
    memcpy(&header, file, sizeof header);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_machine != EM_AMDGPU ||
        !holds(size, header.e_phoff, header.e_phnum * sizeof segment))
        return false;
    for (size_t i = 0; i < header.e_phnum; i++) {
        memcpy(&segment, file + header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_type == PT_NOTE && holds(size, segment.p_offset, segment.p_filesz)) {
            code->metadata = file + segment.p_offset;
            code->metadata_size = segment.p_filesz;
            return true;
        }
    }
    return false;
}

kp_status rocm_read_code_object(const void *file, size_t size, rocm_code_object *code,
                                kp_error **error)
{
    if (find_metadata(file, size, code) && read_name(code))
        return KP_OK;
    kp_fail(error, KP_ERROR_INVALID, "this is not an AMD code object with a kernel");
    return KP_ERROR_INVALID;
}
