/* Errors, JSON, and files that are written whole or not at all. */
#include "pipectl.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int report_error(kp_error *error)
{
    if (!error)
        return EXIT_DONE;

    int status = kp_error_status(error) == KP_ERROR_NO_DEVICE ? EXIT_NO_DEVICE : EXIT_FAILED;
    (void)fflush(stdout);
    if (!kp_error_file(error))
        (void)fprintf(stderr, "%s: ", program_invocation_short_name);
    (void)fprintf(stderr, "%s\n", kp_error_text(error));
    kp_error_free(error);
    return status;
}

int usage_error(const command *about, const char *format, ...)
{
    const char *program = program_invocation_short_name;
    kp_text *text = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(text, format, list);
    va_end(list);
    (void)fprintf(stderr, "%s: error: %s\nTry '%s%s%s --help'.\n", program, kp_text_data(text),
                  program, about ? " " : "", about ? about->name : "");
    kp_text_free(text);
    return EXIT_USAGE;
}

struct staged_file {
    char *path;
    char *temporary;
};

/* The names of staged files, for the signal handler. None is ever freed. */
static struct leftover {
    struct leftover *next;
    char name[];
} *_Atomic leftovers;

static void remove_leftovers(int number)
{
    for (const struct leftover *each = leftovers; each; each = each->next)
        unlink(each->name);
    (void)raise(number);
}

/* Returns a copy of `name` that is removed if a signal ends the program. */
static char *remove_on_signal(const char *name)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};
    const struct sigaction action = {.sa_handler = remove_leftovers, .sa_flags = SA_RESETHAND};
    struct leftover *added = kp_allocate(1, sizeof *added + strlen(name) + 1);

    memcpy(added->name, name, strlen(name) + 1);
    added->next = leftovers;
    leftovers = added;
    for (size_t i = 0; i < KP_COUNT_OF(signals); i++) {
        struct sigaction earlier;
        if (sigaction(signals[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    return added->name;
}

/* Closes the file. On failure errno says why. */
static bool write_and_close(int file, const char *data, size_t size)
{
    if (file < 0)
        return false;
    for (ssize_t written; size && ((written = write(file, data, size)) > 0 || errno == EINTR);) {
        data += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return close(file) == 0 && size == 0;
}

static mode_t mode_of_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool write_beside(staged_file **staged, const char *path, mode_t mode, const void *data,
                         size_t size)
{
    /* A symbolic link stays, and its target is replaced. */
    char *resolved = realpath(path, NULL);
    char *place = kp_format("%s", resolved ? resolved : path);
    const char *slash = strrchr(place, '/');
    char *pattern = kp_format("%.*s.kernpipe-XXXXXX", slash ? (int)(slash + 1 - place) : 0, place);
    char *temporary = remove_on_signal(pattern);

    kp_free(pattern);
    free(resolved);
    KP_PUSH(*staged, {place, temporary});
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0) {
        temporary[0] = '\0';
        return false;
    }
    /* Some file systems have no modes. */
    (void)fchmod(file, mode);
    return write_and_close(file, data, size);
}

static bool is_standard_output(const struct stat *status)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
           output.st_ino == status->st_ino;
}

kp_status stage_file(staged_file **staged, const char *path, const void *data, size_t size,
                     kp_error **error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool written;

    /* main reports a failure of standard output. */
    if (strcmp(path, "-") == 0 || (exists && is_standard_output(&status))) {
        (void)fwrite(data, 1, size, stdout);
        return KP_OK;
    }
    if (!exists)
        written =
            errno == ENOENT && *path && write_beside(staged, path, mode_of_new_files(), data, size);
    else if (S_ISREG(status.st_mode))
        written = access(path, W_OK) == 0 &&
                  write_beside(staged, path, status.st_mode & 0777, data, size);
    else
        written = write_and_close(open(path, O_WRONLY | O_CLOEXEC), data, size);
    return written
               ? KP_OK
               : kp_fail(error, KP_ERROR_SYSTEM, "cannot write '%s': %s", path, strerror(errno));
}

void finish_files(staged_file *staged, kp_error **error)
{
    for (size_t i = 0; i < kp_array_count(staged); i++) {
        if (!*error && rename(staged[i].temporary, staged[i].path) != 0)
            kp_fail(error, KP_ERROR_SYSTEM, "cannot write '%s': %s", staged[i].path,
                    strerror(errno));
        if (*error)
            unlink(staged[i].temporary);
        kp_free(staged[i].path);
    }
    kp_array_free(staged);
}

int write_output(const invocation *call, const kp_text *text)
{
    const char *path = option_value(call, &option_output);
    staged_file *staged = NULL;
    kp_error *error = NULL;

    stage_file(&staged, path ? path : "-", kp_text_data(text), kp_text_size(text), &error);
    finish_files(staged, &error);
    return report_error(error);
}

/* The length of the UTF-8 character that starts `string`, or 0. Jansson is the judge. */
static size_t character_length(const char *string)
{
    for (size_t length = 1; length <= 4 && string[length - 1]; length++) {
        json_t *character = json_stringn(string, length);
        bool is_valid = character != NULL;
        json_decref(character);
        if (is_valid)
            return length;
    }
    return 0;
}

json_t *json_text(const char *string)
{
    json_t *value = string ? json_string(string) : json_null();
    if (value || !string)
        return value;

    kp_text *clean = kp_text_create();
    while (*string) {
        size_t length = character_length(string);
        kp_text_append(clean, length ? string : "\xef\xbf\xbd", length ? length : 3);
        string += length ? length : 1;
    }
    value = json_string(kp_text_data(clean));
    kp_text_free(clean);
    return value;
}

json_t *json_texts(const char *const *strings)
{
    json_t *array = json_array();
    for (; strings && *strings; strings++)
        json_array_append_new(array, json_text(*strings));
    return array;
}

json_t *sizes_json(const uint32_t sizes[3])
{
    return json_pack("[III]", (json_int_t)sizes[0], (json_int_t)sizes[1], (json_int_t)sizes[2]);
}

void print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(value);
}
