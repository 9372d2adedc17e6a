/* Checks what a plugin says of itself, and copies it into structs of this release's sizes. */
#ifndef KP_DESCRIPTOR_H
#define KP_DESCRIPTOR_H

#include "loader/notes.h"

/* The names of the phases in their order, and the core's passes. Both are ended by NULL. */
extern const char *const kp_phases[];
extern const kp_pass *const kp_core_passes[];

/* Loads a plugin for good. NULL if it is refused. */
const kp_plugin *kp_descriptor_load(const char *path, const kp_notes *notes, kp_arena *arena,
                                    kp_error **error);

/* Whether `word` is one of the words, separated by spaces. */
bool kp_words_hold(const char *words, const char *word);
/* The position of `name` in a list that is ended by NULL or is NULL; -1 if it is not there. */
int kp_list_find(const char *const *list, const char *name);
/* How many characters at the start of `text` can be the name of a backend, pass or option. */
size_t kp_name_length(const char *text);

/* Each gives NULL if the plugin has none. */
const kp_backend *kp_plugin_backend(const kp_plugin *plugin, const char *name);
const kp_frontend *kp_plugin_reader(const kp_plugin *plugin, const char *language);
const kp_pass *kp_passes_find(const kp_pass *const *passes, const char *name);

#endif
