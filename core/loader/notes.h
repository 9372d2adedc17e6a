/* What can be learnt of a shared object without loading it. */
#ifndef KP_NOTES_H
#define KP_NOTES_H

#include <kernpipe/plugin.h>

typedef struct kp_notes {
    const char *build_id; /* in hexadecimal */
    /* The strings of KP_PLUGIN_OFFERS; both NULL if it has none. */
    const char *backends;
    const char *languages;
} kp_notes;

/* Returns NULL, or why the file cannot be a plugin. A hash stands in for a missing build id. */
const char *kp_notes_of_file(const char *path, kp_arena *arena, kp_notes *notes);
/* Overwrites `notes` with those of the object that this process has loaded from `path`, if any. */
void kp_notes_of_loaded(const char *path, kp_arena *arena, kp_notes *notes);
const char *kp_core_build_id(kp_arena *arena);

#endif
