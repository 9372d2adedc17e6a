/* The on-disk cache: bundles, found by a key. Any thread and any process may use one at any time.
 * A cache that cannot be read or written only misses, and so does NULL. */
#ifndef KP_CACHE_H
#define KP_CACHE_H

#include "store/bundle.h"

typedef struct kp_cache kp_cache;

/* NULL and 0 ask for the environment's folder and limit. Gives NULL if there is no place for a
 * cache. Touches no file. */
kp_status kp_cache_open(const char *folder, uint64_t limit, kp_cache **cache, kp_error **error);
void kp_cache_close(kp_cache *cache);

/* Adds a field to a key so that no two lists of fields read the same. */
void kp_key_add(kp_text *key, const void *data, size_t size);
/* NULL counts as empty. */
void kp_key_add_string(kp_text *key, const char *string);
void kp_key_add_list(kp_text *key, const char *const *strings);

/* On a hit the bundle points into `arena`, and the caller clears it. An entry whose dependencies
 * have changed is a miss. */
bool kp_cache_find(kp_cache *cache, const kp_text *key, kp_arena *arena, kp_bundle *bundle);
void kp_cache_store(kp_cache *cache, const kp_text *key, const kp_bundle *bundle);

/* What the file holds now. The result keeps `path`. */
kp_dependency kp_dependency_read(const char *path);

#endif
