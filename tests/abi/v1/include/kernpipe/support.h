/* Memory, containers and errors for plugins. Small host allocations abort when they fail. */
#ifndef KERNPIPE_SUPPORT_H
#define KERNPIPE_SUPPORT_H

#include <kernpipe.h>
#include <stdarg.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KP_PRINTF(format, first) __attribute__((__format__(__printf__, format, first)))
#define KP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* Whether a struct that starts with its size is long enough to hold `field`. */
#define KP_HAS_FIELD(pointer, field) \
    ((pointer)->size >= offsetof(__typeof__(*(pointer)), field) + sizeof((pointer)->field))

/* Zeroed and never NULL. Free both with kp_free. */
KP_API void *kp_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
KP_API char *kp_format(const char *format, ...) KP_PRINTF(1, 2) __attribute__((returns_nonnull));
KP_API void kp_free(void *memory);

/* An arena's memory is zeroed, and is freed all at once. */
typedef struct kp_arena kp_arena;
KP_API kp_arena *kp_arena_create(void);
KP_API void *kp_arena_allocate(kp_arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
/* The copy is followed by a zero byte. */
KP_API char *kp_arena_copy(kp_arena *arena, const void *data, size_t size);
KP_API void kp_arena_free(kp_arena *arena);

/* A growing array is a plain `T *` that starts as NULL. Growing may move it. */
KP_API size_t kp_array_count(const void *array);
#ifdef __clang_analyzer__
/* The analyser cannot see that NULL has no elements. */
#define kp_array_count(array) ((array) ? (kp_array_count)(array) : 0)
#endif
/* Adds one zeroed element to the array at `address`, and returns that element. */
KP_API void *kp_array_extend(void *address, size_t element_size) __attribute__((returns_nonnull));
KP_API void kp_array_truncate(void *array, size_t count);
KP_API void kp_array_free(void *array);
#define KP_PUSH(array, ...)                                                                  \
    do {                                                                                     \
        __typeof__(*(array)) kp_pushed = __VA_ARGS__;                                        \
        *(__typeof__(array))kp_array_extend((void *)&(array), sizeof kp_pushed) = kp_pushed; \
    } while (0)

/* A hash map from byte strings, which it copies, to pointers. An absent key reads as NULL. */
typedef struct kp_map kp_map;
KP_API kp_map *kp_map_create(void);
KP_API void *kp_map_find(const kp_map *map, const void *key, size_t size);
KP_API void kp_map_insert(kp_map *map, const void *key, size_t size, void *value);
/* The same, with the pointer itself as the key. */
KP_API void *kp_map_get(const kp_map *map, const void *pointer);
KP_API void kp_map_set(kp_map *map, const void *pointer, void *value);
KP_API void kp_map_free(kp_map *map);

/* A string builder, which also holds binary data. Its data is followed by a zero byte. */
typedef struct kp_text kp_text;
KP_API kp_text *kp_text_create(void);
KP_API void kp_text_append(kp_text *text, const void *data, size_t size);
KP_API void kp_text_add(kp_text *text, const char *string);
KP_API void kp_text_format(kp_text *text, const char *format, ...) KP_PRINTF(2, 3);
KP_API void kp_text_format_list(kp_text *text, const char *format, va_list list) KP_PRINTF(2, 0);
KP_API char *kp_text_data(const kp_text *text);
KP_API size_t kp_text_size(const kp_text *text);
KP_API void kp_text_truncate(kp_text *text, size_t size);
KP_API void kp_text_free(kp_text *text);

/* The path of one of kernpipe's data files: in the first folder of KERNPIPE_DATA_PATH that has it,
 * or else where it is installed. Free it with kp_free. */
KP_API char *kp_data_file(const char *name) __attribute__((returns_nonnull));

/* Runs a program, with no shell, and waits for it. Its descriptor i is a file that starts as
 * files[i], and what it adds to any but the first is added there. There are 3 to 16 files. A name
 * with no slash is looked for in PATH. Both lists are ended by NULL, and a NULL environment is
 * empty. Fails only if the program could not run, or passed its limit on time or memory
 * (docs/limits.md): `wait_status` is waitpid's, 0 for success. */
KP_API kp_status kp_run_tool(const char *const *arguments, const char *const *environment,
                             uint32_t count, kp_text *const *files, int32_t *wait_status,
                             kp_error **error);

/* Both return `status`. An error that is already in *error is kept. */
KP_API kp_status kp_fail(kp_error **error, kp_status status, const char *format, ...)
    KP_PRINTF(3, 4);
KP_API kp_status kp_fail_at(kp_error **error, kp_status status, const char *file, uint32_t line,
                            uint32_t column, const char *format, ...) KP_PRINTF(6, 7);
/* Stores `cause` as the error, or frees it if one is there, and returns its status. */
KP_API kp_status kp_error_pass_on(kp_error *cause, kp_error **error);
/* Adds lines to the end of the error's text, if there is an error. */
KP_API void kp_error_add_note(kp_error **error, const char *format, ...) KP_PRINTF(2, 3);
/* Shows the error's line of `source`, the whole text of its file, unless one is shown already. */
KP_API void kp_error_quote(kp_error **error, const char *source, size_t size);

#ifdef __cplusplus
}
#endif

#endif
