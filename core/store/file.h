/* Whole files, and hashes of their contents. */
#ifndef KP_FILE_H
#define KP_FILE_H

#include <kernpipe/support.h>
#include <sys/stat.h>

/* No source, bundle or cache entry is larger. */
#define KP_MAX_FILE_BYTES (UINT64_C(1) << 31)

typedef struct kp_bytes {
    const char *data;
    size_t size;
} kp_bytes;

typedef struct kp_hash {
    uint64_t low;
    uint64_t high;
} kp_hash;

kp_hash kp_hash_of(const void *data, size_t size);

/* Reads to the end, into memory for kp_free that is followed by a zero byte. Returns 0 or an errno
 * value. */
int kp_file_read(const char *path, char **data, size_t *size);
/* The same for a path that the user did not give, which must be a regular file. */
int kp_file_read_regular(const char *path, char **data, size_t *size);
/* The same for a file that must pass a test, unless that is NULL. */
typedef bool kp_file_test(const struct stat *facts);
int kp_file_read_if(const char *path, kp_file_test *test, char **data, size_t *size);

#endif
