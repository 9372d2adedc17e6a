/* Reads ELF notes from a file, or from an object in memory. */
#include "loader/notes.h"

#include "ir/ir.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

typedef ElfW(Ehdr) file_header;
typedef ElfW(Phdr) segment_header;
typedef ElfW(Nhdr) note_header;

/* This library's own, from the linker. */
extern const file_header own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static const char *hexadecimal(kp_arena *arena, const unsigned char *bytes, size_t count)
{
    char *text = kp_arena_allocate(arena, 2 * count + 1, 1);

    for (size_t i = 0; i < count; i++) {
        text[2 * i] = "0123456789abcdef"[bytes[i] >> 4];
        text[2 * i + 1] = "0123456789abcdef"[bytes[i] & 15];
    }
    return text;
}

static bool is_note(const note_header *note, const void *name, const char *owner, uint32_t type)
{
    return note->n_type == type && note->n_namesz == strlen(owner) + 1 &&
           memcmp(name, owner, note->n_namesz) == 0;
}

static void read_segment(const segment_header *segment, const unsigned char *bytes, kp_arena *arena,
                         kp_notes *notes)
{
    uint64_t alignment = segment->p_align == 8 ? 8 : 4;
    note_header note;

    for (uint64_t at = 0; at + sizeof note <= segment->p_filesz;) {
        memcpy(&note, bytes + at, sizeof note);
        const unsigned char *name = bytes + at + sizeof note;
        uint64_t body = kp_round_up(at + sizeof note + note.n_namesz, alignment);
        if (body + note.n_descsz > segment->p_filesz)
            return;
        if (is_note(&note, name, ELF_NOTE_GNU, NT_GNU_BUILD_ID) && note.n_descsz)
            notes->build_id = hexadecimal(arena, bytes + body, note.n_descsz);
        if (is_note(&note, name, KP_NOTE_OWNER, KP_NOTE_OFFERS)) {
            notes->backends = kp_arena_copy(arena, bytes + body, note.n_descsz);
            size_t length = strlen(notes->backends);
            notes->languages = notes->backends + length + (length < note.n_descsz);
        }
        at = kp_round_up(body + note.n_descsz, alignment);
    }
}

static bool fits(uint64_t offset, uint64_t bytes, size_t size)
{
    return offset <= size && bytes <= size - offset;
}

static const char *read_image(const unsigned char *image, size_t size, kp_arena *arena,
                              kp_notes *notes)
{
    const char *cut_short = "the file is cut short";
    file_header header;

    if (memcmp(image, ELFMAG, SELFMAG) != 0)
        return "not an ELF file";
    if (size < sizeof header)
        return cut_short;
    memcpy(&header, image, sizeof header);
    /* Of another machine's file, dlopen says only that it does not exist. */
    if (header.e_type != ET_DYN || header.e_machine != own_header.e_machine ||
        header.e_phentsize != sizeof(segment_header))
        return "not a shared object for this machine";
    if (!fits(header.e_phoff, header.e_phnum * sizeof(segment_header), size))
        return cut_short;

    for (size_t i = 0; i < header.e_phnum; i++) {
        segment_header segment;
        memcpy(&segment, image + header.e_phoff + i * sizeof segment, sizeof segment);
        /* dlopen would map the missing pages, and die of SIGBUS on touching them. */
        if (!fits(segment.p_offset, segment.p_filesz, size))
            return cut_short;
        if (segment.p_type == PT_NOTE)
            read_segment(&segment, image + segment.p_offset, arena, notes);
    }
    if (!notes->build_id) {
        XXH128_canonical_t hash;
        XXH128_canonicalFromHash(&hash, XXH3_128bits(image, size));
        notes->build_id = hexadecimal(arena, hash.digest, sizeof hash.digest);
    }
    return NULL;
}

static const char *read_open_file(int file, kp_arena *arena, kp_notes *notes)
{
    struct stat status;

    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return "not a regular file";
    if (status.st_size < SELFMAG)
        return "not an ELF file";

    size_t size = (size_t)status.st_size;
    void *image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (image == MAP_FAILED)
        return strerrordesc_np(errno);
    const char *problem = read_image(image, size, arena, notes);
    munmap(image, size);
    return problem;
}

const char *kp_notes_of_file(const char *path, kp_arena *arena, kp_notes *notes)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return strerrordesc_np(errno);

    const char *problem = read_open_file(file, arena, notes);
    close(file);
    return problem;
}

typedef struct search {
    const char *path;
    kp_arena *arena;
    kp_notes *notes;
} search;

static int read_if_wanted(struct dl_phdr_info *object, size_t size, void *data)
{
    const search *wanted = data;

    (void)size;
    if (strcmp(object->dlpi_name, wanted->path) != 0)
        return 0;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const segment_header *segment = &object->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives addresses as numbers. */
        const unsigned char *bytes = (const unsigned char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            read_segment(segment, bytes, wanted->arena, wanted->notes);
    }
    return 1;
}

void kp_notes_of_loaded(const char *path, kp_arena *arena, kp_notes *notes)
{
    dl_iterate_phdr(read_if_wanted, &(search){path, arena, notes});
}

const char *kp_core_build_id(kp_arena *arena)
{
    static const char anchor;
    kp_notes notes = {.build_id = PACKAGE_VERSION};
    Dl_info library;

    if (dladdr(&anchor, &library))
        kp_notes_of_loaded(library.dli_fname, arena, &notes);
    return notes.build_id;
}
