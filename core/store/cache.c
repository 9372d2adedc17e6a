/* The on-disk cache. It takes no locks: an entry appears by a rename, carries its checksum, and
 * is marked as used by its time of modification. */
#include "store/cache.h"

#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SUFFIX ".kpb"
/* This file's length is the cache's size in units. Appending to it is an atomic addition, which
 * spares a store from listing the folder. */
#define TALLY "kernpipe-tally"

enum { UNIT_BYTES = 1024, NAME_DIGITS = 32, DEFAULT_LIMIT = 512 << 20, LARGE_FILE_BYTES = 1 << 20 };

struct kp_cache {
    char *folder;
    uint64_t limit_units;
};

typedef struct entry {
    char *name;
    struct timespec used;
    uint64_t units;
} entry;

static const char *variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

static char *default_folder(void)
{
    const char *place = variable("KERNPIPE_CACHE_DIR");
    if (place)
        return kp_format("%s", place);
    place = variable("XDG_CACHE_HOME");
    if (place && *place == '/')
        return kp_format("%s/kernpipe", place);
    place = variable("HOME");
    return place ? kp_format("%s/.cache/kernpipe", place) : NULL;
}

static kp_status default_limit(uint64_t *limit, kp_error **error)
{
    static const char suffixes[] = "KMG";
    const char *text = variable("KERNPIPE_CACHE_LIMIT");
    char *end;

    *limit = DEFAULT_LIMIT;
    if (!text)
        return KP_OK;
    uint64_t number = strtoull(text, &end, 10);
    const char *suffix = *end ? strchr(suffixes, *end) : NULL;
    uint64_t scale = suffix ? UINT64_C(1024) << 10 * (suffix - suffixes) : 1;
    if (*text < '0' || *text > '9' || end[suffix != NULL] ||
        __builtin_mul_overflow(number, scale, limit))
        return kp_fail(error, KP_ERROR_INVALID,
                       "KERNPIPE_CACHE_LIMIT is '%s', not a size such as 65536, 100M or 2G", text);
    return KP_OK;
}

kp_status kp_cache_open(const char *folder, uint64_t limit, kp_cache **cache, kp_error **error)
{
    kp_status status = limit ? KP_OK : default_limit(&limit, error);

    *cache = NULL;
    if (status || !limit)
        return status;
    char *place = folder && *folder ? kp_format("%s", folder) : default_folder();
    if (!place)
        return KP_OK;
    *cache = kp_allocate(1, sizeof **cache);
    **cache = (kp_cache){place, limit / UNIT_BYTES};
    return KP_OK;
}

void kp_cache_close(kp_cache *cache)
{
    if (!cache)
        return;
    kp_free(cache->folder);
    kp_free(cache);
}

void kp_key_add(kp_text *key, const void *data, size_t size)
{
    kp_text_append(key, &size, sizeof size);
    kp_text_append(key, data, size);
}

void kp_key_add_string(kp_text *key, const char *string)
{
    kp_key_add(key, string, string ? strlen(string) : 0);
}

void kp_key_add_list(kp_text *key, const char *const *strings)
{
    size_t count = 0;

    while (strings && strings[count])
        count++;
    kp_key_add(key, &count, sizeof count);
    for (size_t i = 0; i < count; i++)
        kp_key_add_string(key, strings[i]);
}

static char *entry_path(const kp_cache *cache, const kp_text *key)
{
    kp_hash hash = kp_hash_of(kp_text_data(key), kp_text_size(key));
    return kp_format("%s/%016" PRIx64 "%016" PRIx64 SUFFIX, cache->folder, hash.high, hash.low);
}

/* A program or library may take longer to read than a warm start may last. It is known by its
 * size, its time, and its first page, where linkers put the build id. */
static bool identify_elf(const char *path, kp_hash *hash)
{
    struct {
        struct timespec time;
        off_t size;
        char start[4096];
    } identity = {0};
    struct stat facts;

    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size < LARGE_FILE_BYTES)
        return false;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool is_elf = read(file, identity.start, sizeof identity.start) > 0 &&
                  memcmp(identity.start, ELFMAG, SELFMAG) == 0;
    close(file);
    identity.time = facts.st_mtim;
    identity.size = facts.st_size;
    *hash = kp_hash_of(&identity, sizeof identity);
    return is_elf;
}

kp_dependency kp_dependency_read(const char *path)
{
    kp_dependency dependency = {.path = path};
    kp_hash identity;
    char *data;
    size_t size;

    if (identify_elf(path, &identity))
        return (kp_dependency){path, true, identity};
    dependency.exists = kp_file_read_regular(path, &data, &size) == 0;
    if (dependency.exists)
        dependency.contents = kp_hash_of(data, size);
    kp_free(data);
    return dependency;
}

static bool is_current(const kp_bundle *bundle)
{
    for (size_t i = 0; i < kp_array_count(bundle->dependencies); i++) {
        const kp_dependency *then = &bundle->dependencies[i];
        kp_dependency now = kp_dependency_read(then->path);
        if (now.exists != then->exists ||
            memcmp(&now.contents, &then->contents, sizeof now.contents) != 0)
            return false;
    }
    return true;
}

/* The time that the system would give by itself is too coarse to order entries. */
static void mark_used(const char *path)
{
    struct timespec times[2];

    clock_gettime(CLOCK_REALTIME, &times[0]);
    times[1] = times[0];
    utimensat(AT_FDCWD, path, times, 0);
}

/* An entry is native code, so only its user or root may have had a hand in it. */
static bool is_trusted(const struct stat *facts)
{
    return S_ISREG(facts->st_mode) && (facts->st_uid == geteuid() || facts->st_uid == 0) &&
           !(facts->st_mode & S_IWOTH);
}

bool kp_cache_find(kp_cache *cache, const kp_text *key, kp_arena *arena, kp_bundle *bundle)
{
    char *data;
    size_t size;
    bool found = false;

    *bundle = (kp_bundle){0};
    if (!cache)
        return false;
    char *path = entry_path(cache, key);
    if (kp_file_read_if(path, is_trusted, &data, &size) == 0) {
        kp_bytes copy = {kp_arena_copy(arena, data, size), size};
        found = kp_bundle_read(path, copy, arena, bundle, NULL) == KP_OK && is_current(bundle);
    }
    if (found)
        mark_used(path);
    else
        kp_bundle_clear(bundle);
    kp_free(data);
    kp_free(path);
    return found;
}

static uint64_t units_of(uint64_t bytes)
{
    return (bytes + UNIT_BYTES - 1) / UNIT_BYTES;
}

/* The folder may hold files that are not ours. What a killed writer left behind counts as ours. */
static bool is_entry_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == NAME_DIGITS &&
           strncmp(name + NAME_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

static int compare_use(const void *left, const void *right)
{
    struct timespec a = ((const entry *)left)->used;
    struct timespec b = ((const entry *)right)->used;

    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

/* Least recently used first. */
static entry *list_entries(DIR *folder, int descriptor)
{
    entry *entries = NULL;
    struct stat facts;

    for (const struct dirent *item; (item = readdir(folder));) {
        if (is_entry_name(item->d_name) &&
            fstatat(descriptor, item->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0)
            KP_PUSH(entries, (entry){kp_format("%s", item->d_name), facts.st_mtim,
                                     units_of((uint64_t)facts.st_size)});
    }
    if (entries)
        qsort(entries, kp_array_count(entries), sizeof *entries, compare_use);
    return entries;
}

/* Returns the units that are left. It frees more than it must, so that it runs seldom. */
static uint64_t evict(const kp_cache *cache)
{
    int descriptor = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        close(descriptor);
        return 0;
    }

    entry *entries = list_entries(folder, descriptor);
    uint64_t units = 0;
    for (size_t i = 0; i < kp_array_count(entries); i++)
        units += entries[i].units;
    uint64_t goal = cache->limit_units - (units > cache->limit_units ? cache->limit_units / 8 : 0);
    for (size_t i = 0; i < kp_array_count(entries); i++) {
        if (units > goal && (unlinkat(descriptor, entries[i].name, 0) == 0 || errno == ENOENT))
            units -= entries[i].units;
        kp_free(entries[i].name);
    }
    kp_array_free(entries);
    closedir(folder);
    return units;
}

static bool write_all(int file, const char *data, size_t size)
{
    while (size) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return false;
        data += count;
        size -= (size_t)count;
    }
    return true;
}

static void account_for(const kp_cache *cache, uint64_t units)
{
    char *path = kp_format("%s/" TALLY, cache->folder);
    char *zeros = kp_allocate(units, 1);
    int tally =
        open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
    off_t total = tally >= 0 && write_all(tally, zeros, units) ? lseek(tally, 0, SEEK_CUR) : -1;

    /* A new tally knows nothing of the entries that are there. */
    if (total <= (off_t)units || (uint64_t)total > cache->limit_units) {
        uint64_t left = evict(cache);
        if (tally >= 0 && ftruncate(tally, (off_t)left) != 0)
            unlink(path);
    }
    if (tally >= 0)
        close(tally);
    kp_free(zeros);
    kp_free(path);
}

static void make_folders(const char *folder)
{
    if (mkdir(folder, 0700) == 0 || errno != ENOENT)
        return;

    char *path = kp_format("%s/", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    kp_free(path);
}

static bool replace_file(const char *path, const kp_text *contents)
{
    char *temporary = kp_format("%s.XXXXXX", path);
    int file = mkostemp(temporary, O_CLOEXEC);
    bool written = false;

    if (file >= 0) {
        written = write_all(file, kp_text_data(contents), kp_text_size(contents));
        written = close(file) == 0 && written && rename(temporary, path) == 0;
        if (!written)
            unlink(temporary);
    }
    kp_free(temporary);
    return written;
}

void kp_cache_store(kp_cache *cache, const kp_text *key, const kp_bundle *bundle)
{
    if (!cache)
        return;

    kp_text *contents = kp_text_create();
    char *path = entry_path(cache, key);
    kp_bundle_write(bundle, contents);
    uint64_t units = units_of(kp_text_size(contents));
    if (units <= cache->limit_units) {
        make_folders(cache->folder);
        if (replace_file(path, contents)) {
            mark_used(path);
            account_for(cache, units);
        }
    }
    kp_free(path);
    kp_text_free(contents);
}
