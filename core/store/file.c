/* Reads whole files. Their size is the user's choice, so memory may run out. */
#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

kp_hash kp_hash_of(const void *data, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(data, size);
    return (kp_hash){hash.low64, hash.high64};
}

/* `*data` is the caller's to free, also after a failure. */
static int read_to_end(int file, size_t capacity, char **data, size_t *size)
{
    for (;; capacity *= 2) {
        if (capacity > KP_MAX_FILE_BYTES + 2)
            capacity = KP_MAX_FILE_BYTES + 2;
        char *grown = realloc(*data, capacity);
        if (!grown)
            return ENOMEM;
        *data = grown;
        while (*size + 1 < capacity) {
            ssize_t count = read(file, grown + *size, capacity - 1 - *size);
            if (count == 0) {
                grown[*size] = '\0';
                return 0;
            }
            if (count < 0 && errno != EINTR)
                return errno;
            *size += count > 0 ? (size_t)count : 0;
        }
        if (*size > KP_MAX_FILE_BYTES)
            return EFBIG;
    }
}

int kp_file_read_if(const char *path, kp_file_test *test, char **data, size_t *size)
{
    struct stat facts;
    int problem;

    *data = NULL;
    *size = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (test ? O_NONBLOCK : 0));
    if (file < 0)
        return errno;
    if (fstat(file, &facts) != 0)
        problem = errno;
    else if (test && !test(&facts))
        problem = EINVAL;
    else if ((uint64_t)facts.st_size > KP_MAX_FILE_BYTES)
        problem = EFBIG;
    else
        problem = read_to_end(file, (size_t)facts.st_size + 2, data, size);
    close(file);
    if (problem) {
        free(*data);
        *data = NULL;
    }
    return problem;
}

int kp_file_read(const char *path, char **data, size_t *size)
{
    return kp_file_read_if(path, NULL, data, size);
}

static bool is_regular(const struct stat *facts)
{
    return S_ISREG(facts->st_mode);
}

int kp_file_read_regular(const char *path, char **data, size_t *size)
{
    return kp_file_read_if(path, is_regular, data, size);
}
