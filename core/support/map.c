/* A hash map with open addressing. Keys of up to eight bytes are held in the entry. */
#include <kernpipe/support.h>
#include <string.h>
#include <xxhash.h>

typedef struct map_entry {
    uint32_t hash; /* never 0 in an entry that is in use */
    uint32_t size;
    union {
        char bytes[8];
        const char *copy;
    } key;
    void *value;
} map_entry;

struct kp_map {
    map_entry *entries;
    size_t capacity;
    size_t count;
    kp_arena *keys;
};

static uint32_t hash_of(const void *key, size_t size)
{
    return (uint32_t)XXH3_64bits(key, size) | UINT32_C(1) << 31;
}

static const char *key_of(const map_entry *entry)
{
    return entry->size <= sizeof entry->key ? entry->key.bytes : entry->key.copy;
}

static map_entry *probe(const kp_map *map, uint32_t hash, const void *key, size_t size)
{
    for (size_t i = hash;; i++) {
        map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->hash ||
            (entry->hash == hash && entry->size == size && memcmp(key_of(entry), key, size) == 0))
            return entry;
    }
}

static void grow(kp_map *map)
{
    map_entry *old = map->entries;
    size_t old_capacity = map->capacity;

    map->capacity = old_capacity ? 2 * old_capacity : 16;
    map->entries = kp_allocate(map->capacity, sizeof *old);
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].hash)
            *probe(map, old[i].hash, key_of(&old[i]), old[i].size) = old[i];
    }
    kp_free(old);
}

kp_map *kp_map_create(void)
{
    kp_map *map = kp_allocate(1, sizeof *map);
    map->keys = kp_arena_create();
    grow(map);
    return map;
}

void *kp_map_find(const kp_map *map, const void *key, size_t size)
{
    return probe(map, hash_of(key, size), key, size)->value;
}

void kp_map_insert(kp_map *map, const void *key, size_t size, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);

    uint32_t hash = hash_of(key, size);
    map_entry *entry = probe(map, hash, key, size);
    entry->value = value;
    if (entry->hash)
        return;
    entry->hash = hash;
    entry->size = (uint32_t)size;
    if (size <= sizeof entry->key)
        memcpy(entry->key.bytes, key, size);
    else
        entry->key.copy = kp_arena_copy(map->keys, key, size);
    map->count++;
}

void *kp_map_get(const kp_map *map, const void *pointer)
{
    return kp_map_find(map, &pointer, sizeof pointer);
}

void kp_map_set(kp_map *map, const void *pointer, void *value)
{
    kp_map_insert(map, &pointer, sizeof pointer, value);
}

void kp_map_free(kp_map *map)
{
    if (!map)
        return;
    kp_arena_free(map->keys);
    kp_free(map->entries);
    kp_free(map);
}
