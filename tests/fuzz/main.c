/* fuzz --target=NAME FILE...: gives each file to one parser. Linked with libFuzzer, whose main
 * replaces this one, it searches for inputs too. */
#include "../folders.h"
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <store/file.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void (*target)(const char *data, size_t size);
static char *folder;

void fuzz_fail(const char *condition, const char *detail)
{
    fprintf(stderr, "fuzz: this does not hold: %s\n%s\n", condition, detail);
    abort();
}

bool accepted(kp_status status, kp_error **error)
{
    REQUIRE(status == (*error ? kp_error_status(*error) : KP_OK), "");
    if (!status)
        return true;
    REQUIRE(status != KP_ERROR_INTERNAL && *kp_error_text(*error), kp_error_text(*error));
    kp_error_free(*error);
    *error = NULL;
    return false;
}

void require_success(kp_status status, kp_error **error)
{
    REQUIRE(status == KP_OK, *error ? kp_error_text(*error) : "");
}

kp_context *fuzz_context(void)
{
    static kp_context *context;
    kp_error *error = NULL;

    if (!context) {
        kp_context_options options = {
            .size = sizeof options, .flags = KP_CONTEXT_NO_CACHE, .plugin_path = fuzz_folder()};
        require_success(kp_context_create(&options, &context, &error), &error);
    }
    return context;
}

static void clean_up(void)
{
    remove_folder(folder);
}

const char *fuzz_folder(void)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = kp_format("%s/kernpipe-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(folder) && atexit(clean_up) == 0, folder);
    }
    return folder;
}

/* Truncating a file instead would make ext4 write it to the disk. */
void write_file(const char *path, const char *data, size_t size)
{
    unlink(path);
    FILE *file = fopen(path, "wbe");

    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, path);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature. */
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    static const struct {
        const char *option;
        void (*run)(const char *data, size_t size);
    } targets[] = {{"--target=bundle", fuzz_bundle},
                   {"--target=cache", fuzz_cache},
                   {"--target=ir", fuzz_ir},
                   {"--target=npy", fuzz_npy},
                   {"--target=pipeline", fuzz_pipeline}};

    for (size_t i = 0; *count > 1 && i < KP_COUNT_OF(targets); i++) {
        if (strcmp((*arguments)[1], targets[i].option) == 0)
            target = targets[i].run;
    }
    if (!target) {
        fprintf(stderr, "Usage: fuzz --target=bundle|cache|ir|npy|pipeline FILE...\n");
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target((const char *)data, size);
    return 0;
}

__attribute__((weak)) int main(int count, char **arguments)
{
    LLVMFuzzerInitialize(&count, &arguments);
    for (int i = 2; i < count; i++) {
        char *data;
        size_t size;
        REQUIRE(kp_file_read(arguments[i], &data, &size) == 0, arguments[i]);
        fprintf(stderr, "%s\n", arguments[i]);

        /* With no zero byte after it, a sanitizer sees a read past the end. */
        char *exact = memcpy(kp_allocate(size, 1), data, size);
        target(exact, size);
        kp_free(exact);
        kp_free(data);
    }
    return 0;
}
