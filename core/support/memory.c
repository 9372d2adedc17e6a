/* Heap memory, arenas and growing arrays. */
#include "support/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK_BYTES = 4096, LARGEST_CHUNK_BYTES = 1 << 20 };

/* A larger object has a chunk to itself. AddressSanitizer sees the bounds of those only. */
#ifdef __SANITIZE_ADDRESS__
#define LARGEST_PACKED_BYTES 0
#else
#define LARGEST_PACKED_BYTES FIRST_CHUNK_BYTES
#endif

struct kp_arena {
    char **chunks;
    char *next;
    size_t left;
    size_t chunk_bytes;
};

typedef struct array_header {
    alignas(max_align_t) size_t count;
    size_t capacity;
} array_header;

static void *require(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void *kp_allocate(size_t count, size_t size)
{
    return require(calloc(count ? count : 1, size ? size : 1));
}

void *kp_reallocate(void *memory, size_t count, size_t size)
{
    return require(reallocarray(memory, count, size));
}

void kp_free(void *memory)
{
    free(memory);
}

kp_arena *kp_arena_create(void)
{
    kp_arena *arena = kp_allocate(1, sizeof *arena);
    arena->chunk_bytes = FIRST_CHUNK_BYTES;
    return arena;
}

static char *add_chunk(kp_arena *arena, size_t count, size_t size)
{
    char *chunk = kp_allocate(count, size);
    KP_PUSH(arena->chunks, chunk);
    return chunk;
}

void *kp_arena_allocate(kp_arena *arena, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes) || bytes > LARGEST_PACKED_BYTES)
        return add_chunk(arena, count, size);

    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (bytes > arena->left || !arena->next) {
        arena->next = add_chunk(arena, 1, arena->chunk_bytes);
        arena->left = arena->chunk_bytes;
        if (arena->chunk_bytes < LARGEST_CHUNK_BYTES)
            arena->chunk_bytes *= 2;
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return memory;
}

char *kp_arena_copy(kp_arena *arena, const void *data, size_t size)
{
    char *copy = kp_arena_allocate(arena, size + 1, 1);
    return size ? memcpy(copy, data, size) : copy;
}

void kp_arena_free(kp_arena *arena)
{
    if (!arena)
        return;
    for (size_t i = 0; i < kp_array_count(arena->chunks); i++)
        free(arena->chunks[i]);
    kp_array_free(arena->chunks);
    free(arena);
}

size_t(kp_array_count)(const void *array)
{
    return array ? ((const array_header *)array)[-1].count : 0;
}

void *kp_array_extend(void *address, size_t element_size)
{
    char *array;
    memcpy(&array, address, sizeof array);
    size_t count = kp_array_count(array);
    array_header *header = array ? (array_header *)array - 1 : NULL;

    if (!header || count == header->capacity) {
        size_t capacity = count ? 2 * count : 8;
        header = kp_reallocate(header, 1, sizeof *header + capacity * element_size);
        header->capacity = capacity;
        array = (char *)(header + 1);
        memcpy(address, &array, sizeof array);
    }
    header->count = count + 1;
    return memset(array + count * element_size, 0, element_size);
}

void kp_array_truncate(void *array, size_t count)
{
    if (count < kp_array_count(array))
        ((array_header *)array)[-1].count = count;
}

void kp_array_free(void *array)
{
    if (array)
        free((array_header *)array - 1);
}
